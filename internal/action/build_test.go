package action_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// camp is a post with a crate 40 m along its X.
func camp(p *testworld.Player) components.BlueprintID {
	return p.Design("Camp", 1, fmt.Sprintf(`"Includes":[{"BlueprintId":"%v","Offset":{"X":40,"Y":0,"Z":0},"Tag":"store"}]`, shipped.Crate))
}

func spawnAt(id components.BlueprintID, x, z, yaw float64) *wire.SpawnBlueprint {
	return &wire.SpawnBlueprint{BlueprintID: id, At: testworld.At(x, z), Yaw: yaw}
}

func TestBuildingNeedsEveryChunkThatTheFootprintTouches(t *testing.T) {
	r := testworld.New(t, "World.RadiusMeters=2000")
	ada, bob := r.Join("ada"), r.Join("bob")
	bob.Claim(midX, midZ) // from 992 to 1024
	block := ada.Design("Block", 4, "")
	ada.Must(spawnAt(block, 990, midZ, 0))
	ada.Refused(spawnAt(block, 990.01, midZ, 0), wire.Forbidden, "Build on chunk (31, 31), which is claimed by bob")
	ada.Refused(spawnAt(block, 990, midZ, 45), wire.Forbidden, "claimed by bob")
	ada.Must(spawnAt(block, 990.4, 990.4, 45)) // its bounds cross the corner, and it does not
	ada.Refused(spawnAt(block, 990.7, 990.7, 45), wire.Forbidden, "claimed by bob")
	ada.Refused(spawnAt(camp(ada), midX-40, midZ, 0), wire.Forbidden, "claimed by bob")
	ada.Refused(spawnAt(block, 65, 0, 0), wire.Forbidden, "common")
	ada.Must(spawnAt(block, 1998, 0, 0))
	ada.Refused(spawnAt(block, 1998.01, 0, 0), wire.OutOfBounds, "World.RadiusMeters (2000)")
	ada.Refused(spawnAt(block, math.MaxFloat64, 0, 0), wire.OutOfBounds, "At is outside")
	ada.Refused(&wire.SpawnBlueprint{BlueprintID: block}, wire.Invalid, "At is missing")
	ada.Refused(&wire.SpawnBlueprint{BlueprintID: block, At: mid, Name: strings.Repeat("é", 65)}, wire.Invalid,
		"MaxNameLength (64)")
	ada.Refused(spawnAt(components.BlueprintID{1}, 100, 100, 0), wire.NotFound, "no design")
}

func TestACompositeIsBuiltMovedHandedOverAndDemolishedAsOne(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	root := r.EntityOf(ada.Must(&wire.SpawnBlueprint{
		BlueprintID: camp(ada), At: &wire.Place{X: 5000, Y: new(3.0), Z: 530}, Yaw: 450, Name: " My\tcamp ",
	}))
	crate := root.Components.Group.Pieces[0]
	piece := ada.Inspect(crate).Components
	if root.Name != "My camp" || *piece.Transform != (components.Transform{Position: components.Vec3{X: 5000, Y: 3,
		Z: 490}, Yaw: 90}) || piece.Group.Root != root.ID || piece.Group.Tag != "store" {
		t.Fatalf("%q has a piece at %+v in %+v", root.Name, piece.Transform, piece.Group)
	}
	r.Restart()
	ada.Must(&wire.PlaceEntity{Entity: crate, At: testworld.At(-9000, 100), Yaw: new(0.0)})
	r.Restart()
	if at := ada.Inspect(crate).Components.Transform.Position; at != (components.Vec3{X: -8960, Y: 1, Z: 100}) {
		t.Fatalf("the piece moved to %v", at)
	}
	bob.Stand(-8970, 100)
	if by := bob.Walk(-8950, 100).Components.Movement.Blocked.Value.Entity; by != crate {
		t.Errorf("a walker was stopped by %v", by)
	}

	ada.Must(&wire.SetPublicAccess{
		Permissions: components.PermitUse | components.PermitHandle | components.PermitDestroy, AccessSubject: thing(crate),
	})
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitModify, AccessSubject: thing(crate)})
	bob.Refused(&wire.DemolishEntity{Entity: crate}, wire.Forbidden, `Destroy on "My camp"`)
	bob.Must(&wire.AnswerPrompt{PromptID: ada.Must(&wire.TransferOwnership{Entity: crate, To: "Bob"}).PromptID, Option: 1})
	if got := bob.Inspect(crate); got.Owner != bob.Owner() || got.Components.Ownership.Public != components.PermitUse ||
		got.Components.Ownership.Grants != nil {
		t.Errorf("the piece belongs to %v, with %+v", got.Owner, got.Components.Ownership)
	}
	if r.World.Owned(ada.Owner()) != 0 || r.World.Owned(bob.Owner()) != 2 {
		t.Errorf("they own %d and %d", r.World.Owned(ada.Owner()), r.World.Owned(bob.Owner()))
	}
	bob.Must(&wire.DemolishEntity{Entity: crate})
	bob.Refused(&wire.DemolishEntity{Entity: root.ID}, wire.NotFound, "no entity")
	if x := bob.Walk(-8950, 100).Components.Transform.Position.X; x != -8950 || r.Holds(bob.Body) != "10 plank" {
		t.Errorf("he got to %v with %s", x, r.Holds(bob.Body))
	}

	events, _, err := r.World.History(history.Query{Kind: components.Some(components.EventEntityDemolished), Limit: 9})
	if err != nil || len(events) != 1 || events[0].Summary != `bob demolished "My camp".` {
		t.Fatalf("the history has %+v, and %v", events, err)
	}
	whole, err := history.Undoable(r.Store, events[0].ID)
	if err != nil || len(whole.Undo.Demolished) != 2 {
		t.Fatalf("the history keeps %+v, and %v", whole, err)
	}
	kept, _ := codec.DecodeEntity(whole.Undo.Demolished[1])
	if kept.ID != crate || kept.Components.Inventory.Stacks[0].Count != 10 {
		t.Errorf("the history keeps %s", whole.Undo.Demolished[1])
	}
}

func TestACompositeCostsAnActionAPieceAndMayOverdraw(t *testing.T) {
	ada := testworld.New(t, "Transport.ActionBurst=2", "Transport.ActionsPerSecond=1").Join("ada")
	ada.Build(shipped.Hamlet, midX, midZ)
	if got := ada.Try(&wire.StopEntity{}); got.Code != wire.RateLimited || got.RetryAfterSeconds < 2 {
		t.Errorf("the next action gave %+v", got)
	}
}

func TestAFullChunkRefusesBuildingAndNotWalkers(t *testing.T) {
	r := testworld.New(t, "Limits.MaxEntitiesPerChunk=2", "Limits.MaxEntitiesPerPlayer=4")
	ada, bob := r.Join("ada"), r.Join("bob")
	inside, outside := ada.Build(shipped.Crate, midX, midZ+5), ada.Build(shipped.Crate, 2000, 0)
	ada.Build(shipped.Crate, midX, midZ+8)
	ada.Refused(spawnAt(shipped.Crate, midX, midZ, 0), wire.OverLimit, "MaxEntitiesPerChunk (2)")
	ada.Refused(&wire.PlaceEntity{Entity: outside, At: mid}, wire.OverLimit, "MaxEntitiesPerChunk (2)")
	bob.Refused(spawnAt(camp(bob), midX-40, midZ, 0), wire.OverLimit, "MaxEntitiesPerChunk (2)")
	bob.Stand(midX-30, midZ)
	if x := bob.Walk(midX, midZ).Components.Transform.Position.X; x != midX || r.World.Census().Entities != 5 {
		t.Errorf("he got to %v, in a world of %+v", x, r.World.Census())
	}
	ada.Must(&wire.PlaceEntity{Entity: inside, At: testworld.At(midX+3, midZ)})
	ada.Refused(spawnAt(camp(ada), 3000, 0, 0), wire.OverLimit, "MaxEntitiesPerPlayer (4)")
	ada.Build(shipped.Crate, 3000, 0)
	bob.Refused(&wire.TransferOwnership{Entity: bob.Build(shipped.Crate, 4000, 0), To: "ada"}, wire.OverLimit,
		"MaxEntitiesPerPlayer (4)")
}

func TestADryRunReportsWhatBuildingWouldAndBuildsNothing(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural")
	ada := r.Join("ada")
	hut := ada.Build(shipped.Hut, 80, 0)
	search := func(fits func(low, high float64) bool) *wire.Place {
		for x := 100.0; ; x += 20 {
			if a, b := r.World.Terrain.HeightAt(x-2, 0), r.World.Terrain.HeightAt(x+2, 0); fits(min(a, b), max(a, b)) {
				return testworld.At(x, 0)
			}
		}
	}
	for code, at := range map[string]*wire.Place{
		"overlap":       testworld.At(83, 0),
		"water":         search(func(_, high float64) bool { return high < -1 }),
		"uneven_ground": search(func(low, high float64) bool { return high-low > 1 }),
	} {
		before := r.Hash()
		dry := ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.Hut, At: at, DryRun: true})
		i := slices.IndexFunc(dry.Findings, func(f wire.Finding) bool { return f.Code == code })
		if i < 0 || code == "overlap" && dry.Findings[i].Entity != hut || dry.Entity != nil || r.Hash() != before {
			t.Errorf("a dry run for %s gave %+v", code, dry)
		}
		if wet := ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.Hut, At: at}); !slices.Equal(wet.Findings,
			dry.Findings) {
			t.Errorf("building gave %+v", wet.Findings)
		}
	}
	if got := ada.Must(spawnAt(shipped.Hut, 80, 4.7, 0)).Findings; len(got) != 0 {
		t.Errorf("a hut beside another gave %+v", got)
	}
}

func TestABodyIsNeverTakenDownOrMovedOrGivenAway(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	r.Join("bob")
	for _, asked := range []wire.Action{
		&wire.DemolishEntity{Entity: ada.Body}, &wire.PlaceEntity{Entity: ada.Body, At: mid},
		&wire.TransferOwnership{Entity: ada.Body, To: "bob"}, &wire.RenameEntity{Entity: ada.Body, Name: "bob"},
	} {
		ada.Refused(asked, wire.Forbidden, "A body ")
	}
}
