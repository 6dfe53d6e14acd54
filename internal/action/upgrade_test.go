package action_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func including(ids ...components.BlueprintID) string {
	var includes []string
	for i, id := range ids {
		includes = append(includes, fmt.Sprintf(`{"BlueprintId":"%v","Offset":{"X":%d,"Y":0,"Z":0}}`, id, 4+3*i))
	}
	return `"Includes":[` + strings.Join(includes, ",") + "]"
}

// vending is the fields of a machine that has some slots, a stock of cake and two scripts.
func vending(slots int, word string) string {
	return fmt.Sprintf(`"Components":{"computer":{},"script":{"ScriptPath":"/main.lua","AutoStart":true},
		"inventory":{"Slots":%d,"Stacks":[{"Item":"cake","Count":5}]}},"Scripts":[
		{"Path":"/main.lua","Source":"print('%s', fs.read('/note')) events.on('x', print)"},{"Path":"/note","Source":"-- %[2]s"}]`,
		slots, word)
}

func TestAnUpgradeKeepsAllThatItsOwnerHasDone(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Stand(200, 203)
	first := ada.Design("Stall", 1, vending(4, "old"))
	stall := r.EntityOf(ada.Must(&wire.SpawnBlueprint{BlueprintID: first, At: testworld.At(200, 200), Yaw: 30,
		Name: "Mine"})).ID
	ada.Must(&wire.TransferItems{From: ada.Build(shipped.Crate, 202, 203), To: stall, Items: wire.Items{"plank": 2}})
	ada.Must(&wire.ProgramEntity{Entity: stall, Path: "/note", Source: "by hand"})
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitHandle, AccessSubject: thing(stall)})
	ada.Refused(&wire.UpgradeEntity{Entity: stall}, wire.Conflict, "latest revision already")
	watchers, before := []*testworld.Watcher{ada.Watch(false), ada.WatchBinary(false)}, ada.Inspect(stall)
	r.Step(6)

	ada.Design("Stall", 2, vending(4, "middle"))
	latest := ada.Design("Stall", 3, vending(8, "new"))
	offers := func() bool {
		return slices.ContainsFunc(ada.Must(&wire.InspectEntity{Entity: stall}).Affordances, func(a wire.Affordance) bool {
			return a.Action == "upgrade_entity"
		})
	}
	equal(t, "whether an upgrade is offered", offers(), true)
	ada.Must(&wire.UpgradeEntity{Entity: stall})
	r.Step(6)
	r.Prints(stall, "new by hand")
	for _, w := range watchers {
		w.Agrees()
	}
	r.Restart()
	after := ada.Inspect(stall)
	equal(t, "the thing", fmt.Sprint(after.BlueprintID, after.Name, *after.Components.Transform,
		after.Components.Inventory.Slots),
		fmt.Sprint(latest, "Mine", *before.Components.Transform, 8))
	equal(t, "what it holds", r.Holds(stall), "5 cake, 2 plank")
	equal(t, "bob's rights", *bob.Must(&wire.InspectEntity{Entity: stall}).Permissions, components.PermitHandle)
	equal(t, "its processes", len(r.World.Processes.On(stall)), 1)
	equal(t, "whether an upgrade is offered", offers(), false)
	soundStore(t, r)

	ada.Must(&wire.Undo{})
	equal(t, "its design, with the upgrade undone", ada.Inspect(stall).BlueprintID, first)
	equal(t, "its file", ada.File(stall, "/note"), "by hand")
}

func TestAnUpgradeLosesNothingUnasked(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	stall := ada.Build(ada.Design("Stall", 1, vending(4, "old")), 200, 200)
	ada.Must(&wire.ProgramEntity{Entity: stall, Path: "/data/takings", Source: "12"})
	ada.Design("Stall", 1, "")
	refused := ada.Refused(&wire.UpgradeEntity{Entity: stall}, wire.Conflict, "DiscardFiles")
	equal(t, "the files", fmt.Sprint(refused.LostFiles), "[/data/takings]")
	ada.Must(&wire.UpgradeEntity{Entity: stall, DiscardFiles: true})
	equal(t, "her bag and her disk", fmt.Sprint(ada.Holds(ada.Body), ada.World.DiskUsed(ada.ID)), "5 cake0")
	ada.Must(&wire.Undo{})
	equal(t, "what the stall holds again", ada.Holds(stall), "")
	soundStore(t, ada.Harness)
}

func TestAnUpgradeKeepsThePiecesThatStay(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	watcher := ada.WatchBinary(false)
	ada.Stand(200, 205)
	yard := ada.Build(ada.Design("Yard", 1, including(shipped.Crate, shipped.Lamp, shipped.Sheep)), 200, 200)
	was := ada.Inspect(yard).Components.Group.Pieces
	held := ada.Holds(was[0])
	ada.Design("Yard", 1, including(shipped.Sheep, shipped.Crate, shipped.Crate))
	ada.Must(&wire.UpgradeEntity{Entity: was[1]})
	now := ada.Inspect(yard).Components.Group.Pieces
	equal(t, "the sheep and the first crate", fmt.Sprint(now[:2]), fmt.Sprint([]components.EntityID{was[2], was[0]}))
	equal(t, "the crates", ada.Holds(now[1])+"|"+ada.Holds(now[2]), held+"|")
	equal(t, "where the crate is", ada.Inspect(now[1]).Components.Transform.Position.X, 207)
	ada.Refused(&wire.InspectEntity{Entity: was[1]}, wire.NotFound, "")
	ada.Design("Yard", 1, `"Components":{"movement":{"SpeedMetersPerSecond":2}}`)
	ada.Must(&wire.UpgradeEntity{Entity: yard})
	ada.Must(&wire.MoveEntity{Entity: yard, Target: testworld.At(210, 200)})
	equal(t, "where it walks to", ada.AtRest(yard).Components.Transform.Position.X, 210)
	ada.Seconds(2)
	watcher.Agrees()
	equal(t, "what she owns", ada.World.Owned(ada.Owner()), 1)
	soundStore(t, ada.Harness)
}

func TestNobodyFallsThroughAFloorThatIsUpgraded(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	block := ada.Build(ada.Design("Block", 8, ""), 200, 200)
	ada.Must(&wire.ReturnHome{At: &wire.Place{X: 197, Y: new(9.0), Z: 200}})
	ada.Design("Block", 8, `"Components":{"interactable":{"Verb":"Knock"}}`)
	ada.Must(&wire.MoveEntity{Target: &wire.Place{X: 203, Y: new(9.0), Z: 200}})
	ada.Must(&wire.UpgradeEntity{Entity: block})
	equal(t, "where she is", ada.AtRest(ada.Body).Components.Transform.Position, components.Vec3{X: 203, Y: 9, Z: 200})
	ada.Design("Block", 1, "")
	ada.Must(&wire.UpgradeEntity{Entity: block})
	equal(t, "her height with the floor gone", ada.AtRest(ada.Body).Components.Transform.Position.Y, 1)
}

func TestAnUpgradeIsNoWayRoundARule(t *testing.T) {
	r := testworld.New(t, "Limits.MaxEntitiesPerPlayer=2")
	ada, bob := r.Join("ada"), r.Join("bob")
	post := ada.Build(bob.Design("Post", 1, ""), 222, 200)
	bob.Claim(230, 200)
	bob.Design("Post", 8, "")
	ada.Refused(&wire.UpgradeEntity{Entity: post}, wire.Forbidden, "claimed by bob")
	bob.Design("Post", 1, including(shipped.Crate, shipped.Crate))
	ada.Refused(&wire.UpgradeEntity{Entity: post}, wire.OverLimit, "MaxEntitiesPerPlayer")
	bob.Design("Post", 1, vending(1, "sly"))
	bob.Refused(&wire.UpgradeEntity{Entity: post}, wire.Forbidden, "needs Modify")
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitModify, AccessSubject: thing(post)})
	bob.Refused(&wire.UpgradeEntity{Entity: post}, wire.Forbidden, "needs Program")
	bob.Refused(&wire.UpgradeEntity{Entity: post, BlueprintID: shipped.Hut}, wire.Forbidden, "needs Destroy")
	bob.Refused(&wire.UpgradeEntity{Entity: bob.Body}, wire.Forbidden, "never upgraded")
}

func TestCopiesAreFoundWhereverTheySleep(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	first := ada.Design("Post", 1, "")
	far, given := ada.Build(first, 9000, 9000), ada.Build(first, 200, 200)
	bob.Build(first, 300, 200)
	ada.Build(ada.Design("Fence", 1, including(first)), 400, 200)
	near := ada.Build(ada.Design("Post", 2, ""), 210, 200)
	latest := ada.Design("Post", 3, "")
	ada.Build(latest, 220, 200)
	ada.Must(&wire.DemolishEntity{Entity: ada.Build(first, 230, 200)})
	bob.Must(&wire.AnswerPrompt{PromptID: ada.Must(&wire.TransferOwnership{Entity: given, To: "bob"}).PromptID, Option: 1})
	r.Restart()
	outdated := func(p *testworld.Player) (ids []components.EntityID) {
		for _, one := range p.Must(&wire.ListCopies{BlueprintID: latest, Except: latest}).Copies {
			ids = append(ids, one.ID)
		}
		return slices.SortedFunc(slices.Values(ids), components.EntityID.Compare)
	}
	equal(t, "ada's copies", fmt.Sprint(outdated(ada)), fmt.Sprint([]components.EntityID{far, near}))
	equal(t, "bob's copies", len(outdated(bob)), 2)
	for _, id := range outdated(ada) {
		ada.Must(&wire.UpgradeEntity{Entity: id})
	}
	equal(t, "her copies that are left", len(outdated(ada)), 0)
	soundStore(t, r)
}
