package action_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func soundStore(t *testing.T, r *testworld.Harness) {
	t.Helper()
	r.Step(1)
	if verdict, err := world.Check(t.Context(), r.Store, nil); err != nil || len(verdict.Problems) > 0 {
		t.Errorf("the check gave %v, %v", verdict, err)
	}
}

// layout says where each of a player's things is, and what it holds.
func layout(p *testworld.Player) string {
	things := map[string]string{}
	for id, doc := range p.Entities() {
		if doc.Owner == p.Owner() && id != p.Body {
			things[id.String()] = fmt.Sprint(doc.BlueprintID, *doc.Components.Transform, doc.Components.Inventory)
		}
	}
	return fmt.Sprint(things, p.Holds(p.Body))
}

func TestUndoWalksBackThroughManyDeedsAndACrash(t *testing.T) {
	r := testworld.New(t, "World.KeepAwake=true")
	ada, bob, random := r.Join("ada"), r.Join("bob"), rand.New(rand.NewPCG(1, 2))
	ada.Stand(100, 100)
	watchers := []*testworld.Watcher{ada.Watch(false), ada.WatchBinary(false)}
	var before []string
	var things []components.EntityID
	for i := range 120 {
		before = append(before, layout(ada))
		x, z := 80+float64(random.IntN(40)), 80+float64(random.IntN(40))
		switch pick := random.IntN(max(len(things), 1)); {
		case len(things) == 0 || i%2 == 0:
			things = append(things, ada.Build([]components.BlueprintID{shipped.Crate, shipped.Hut, shipped.Tower}[i%3], x, z))
		case i%4 == 1:
			ada.Must(&wire.PlaceEntity{Entity: things[pick], At: testworld.At(x, z), Yaw: new(float64(i))})
		default:
			ada.Must(&wire.DemolishEntity{Entity: things[pick]})
			things = append(things[:pick], things[pick+1:]...)
		}
		bob.Build(shipped.Crate, 300+x, z)
	}
	for i := len(before) - 1; i >= 0; i-- {
		if ada.Must(&wire.Undo{}); i == 60 {
			r.Step(4)
			for _, w := range watchers {
				w.Agrees()
			}
			r.Recover(r.Wreck(random))
			ada.Must(&wire.StopEntity{})
		}
		if got := layout(ada); got != before[i] {
			t.Fatalf("with deed %d undone there is\n%s, not\n%s", i, got, before[i])
		}
	}
	ada.Refused(&wire.Undo{}, wire.NotFound, "nothing to undo")
	equal(t, "what bob owns", r.World.Owned(bob.Owner()), 120)
	soundStore(t, r)
}

func TestUndosThatAreSentTogetherEachTakeOneDeed(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	kept := ada.Build(shipped.Hut, 200, 200)
	for i := range 6 {
		asked := wire.Action(&wire.Undo{})
		if i < 3 {
			asked = &wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: testworld.At(210+float64(i), 200)}
		}
		ada.Ask(asked, func(wire.Result) {})
	}
	ada.Inspect(kept)
	equal(t, "what she owns and holds", fmt.Sprint(ada.World.Owned(ada.Owner()), ada.Holds(ada.Body)), "1")
}

func TestUndoMakesNoItem(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	ada.Stand(200, 203)
	shop, crate := ada.Build(shipped.Shop, 200, 200), ada.Build(shipped.Crate, 203, 203)
	ada.Must(&wire.TransferItems{From: crate, To: shop, Items: wire.Items{"plank": 2}})
	ada.Must(&wire.TransferItems{From: shop, Items: wire.Items{"rope": 50}})
	ada.Must(&wire.DemolishEntity{Entity: shop})
	ada.Must(&wire.DiscardItems{Items: wire.Items{"bread": 900}})
	ada.Must(&wire.Undo{})
	equal(t, "the shop", ada.Holds(shop), "100 bread, 200 lantern, 2 plank, 150 rope")
	equal(t, "her bag", ada.Holds(ada.Body), "50 rope")
	ada.Must(&wire.Undo{})
	ada.Must(&wire.Undo{})
	equal(t, "her bag, with neither built", ada.Holds(ada.Body), "2 plank, 50 rope")
}

func TestUndoKeepsToTheRulesOfTheMoment(t *testing.T) {
	r := testworld.New(t, "Limits.MaxEntitiesPerPlayer=3")
	ada, bob := r.Join("ada"), r.Join("bob")
	first, given, lost := ada.Build(shipped.Hut, 200, 200), ada.Build(shipped.Hut, 300, 200), ada.Build(shipped.Hut, 400,
		200)
	ada.Must(&wire.DemolishEntity{Entity: lost})
	bob.Claim(400, 200)
	if refused := ada.Refused(&wire.Undo{}, wire.Forbidden, "claimed by bob"); refused.Deed.Entity != lost {
		t.Errorf("the refusal is about %+v", refused.Deed)
	}
	bob.Must(&wire.ReleaseLand{At: testworld.At(400, 200)})
	gift := bob.Build(shipped.Hut, 500, 200)
	ada.Must(&wire.AnswerPrompt{PromptID: bob.Must(&wire.TransferOwnership{Entity: gift, To: "ada"}).PromptID, Option: 1})
	ada.Refused(&wire.Undo{}, wire.OverLimit, "MaxEntitiesPerPlayer")
	equal(t, "whether it was skipped", ada.Must(&wire.Undo{Skip: true}).Undone.Skipped, true)
	ada.Refused(&wire.Undo{}, wire.NotFound, "no longer there")
	ada.Must(&wire.Undo{Skip: true})
	bob.Must(&wire.AnswerPrompt{PromptID: ada.Must(&wire.TransferOwnership{Entity: given, To: "bob"}).PromptID, Option: 1})
	ada.Refused(&wire.Undo{}, wire.Forbidden, "now belongs to bob")
	ada.Must(&wire.Undo{Skip: true})
	equal(t, "what was undone", ada.Must(&wire.Undo{}).Undone.Entity, first)
}

func TestUndoBringsBackFilesAccessScriptsAndTrees(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural")
	ada, bob, tree := r.Join("ada"), r.Join("bob"), r.Wild(components.NaturalTree)
	machine := ada.Machine(tree.At.X, tree.At.Z, "")
	ada.Run(machine, `print("up") events.on("x", print)`)
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitProgram, AccessSubject: thing(machine)})
	ada.Must(&wire.DemolishEntity{Entity: machine})
	r.Restart()
	ada.Must(&wire.Undo{})
	r.Step(5)
	r.Prints(machine, "up")
	equal(t, "the file that bob reads", bob.File(machine, "/main.lua"), `print("up") events.on("x", print)`)
	ada.Refused(&wire.InspectEntity{Entity: tree.ID}, wire.NotFound, "")
	ada.Must(&wire.Undo{})
	ada.Inspect(tree.ID)
	soundStore(t, r)
}

func TestAStrangersItemsAreNotTakenToRestoreTheirThing(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	crate := ada.Build(shipped.Crate, 200, 200)
	held := r.Holds(crate)
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitDestroy, AccessSubject: thing(crate)})
	bob.Must(&wire.DemolishEntity{Entity: crate})
	bob.Must(&wire.Undo{})
	equal(t, "the crate, and ada's bag", r.Holds(crate)+"|"+r.Holds(ada.Body), "|"+held)
	equal(t, "its owner", ada.Inspect(crate).Owner, ada.Owner())
}

func TestADemolishedThingComesBackAsItsDesignNowIs(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	id := ada.Design("Post", 1, "")
	post := ada.Build(id, 200, 200)
	ada.Must(&wire.DemolishEntity{Entity: post})
	equal(t, "the design that was replaced", ada.Design("Post", 2, including(shipped.Lamp)), id)
	ada.Must(&wire.Undo{})
	equal(t, "its other pieces", len(ada.Inspect(post).Components.Group.Pieces), 1)
	ada.Must(&wire.DemolishEntity{Entity: post})
	ada.Must(&wire.DeleteBlueprint{BlueprintID: id})
	ada.Refused(&wire.Undo{}, wire.NotFound, "design has since been deleted")
	soundStore(t, ada.Harness)
}
