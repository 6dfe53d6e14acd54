package action_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

const dayTicks = 24 * 60 * 60 * components.TicksPerSecond

func sow(p *testworld.Player, species components.Species, x, z float64) components.EntityID {
	return p.EntityOf(p.Must(&wire.Plant{At: testworld.At(x, z), Species: species})).ID
}

func stands(p *testworld.Player, id components.EntityID) bool {
	return p.Try(&wire.InspectEntity{Entity: id}).Success
}

func TestAPlantedTreeIsSeenBlocksAndGrows(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada := r.Join("ada")
	ada.Claim(midX, midZ)
	ada.Stand(midX-3, midZ)
	watchers := []*testworld.Watcher{ada.Watch(false), ada.WatchBinary(false)}
	r.Step(6)
	pine := sow(ada, components.SpeciesPine, midX, midZ)
	for range 2 {
		r.Step(6)
		for _, w := range watchers {
			if seen := w.View().Entities[pine]; seen == nil || seen.Components.Visual.Key != "tree.1" ||
				seen.Components.Growth.Progress > 0.01 || seen.Components.Transform.Position.Y != 1 {
				t.Fatalf("it is seen as %+v", seen)
			}
		}
		if blocked := ada.Walk(midX+3, midZ).Components.Movement.Blocked.Value; blocked.Entity != pine {
			t.Fatalf("walking into it gave %+v", blocked)
		}
		r.Restart()
		ada.Stand(midX-3, midZ)
		watchers = []*testworld.Watcher{ada.Watch(false), ada.WatchBinary(false)}
	}
	r.World.Advance(dayTicks)
	if gained := ada.Must(&wire.RemoveNatural{Entity: pine}).Gained; gained["wood"] < 3 {
		t.Errorf("grown, it gave %v", gained)
	}
	if blocked := ada.Walk(midX+3, midZ).Components.Movement.Blocked; blocked.Set || stands(ada, pine) {
		t.Errorf("it is still there: %+v", blocked)
	}
}

func TestASaplingGivesNothingEvenAfterAnUndo(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Claim(midX, midZ)
	ada.Stand(midX-3, midZ)
	for _, species := range components.Members[components.Species]() {
		id := sow(ada, species, midX, midZ)
		ada.Refused(&wire.UseEntity{Entity: id}, wire.Conflict, "")
		if ada.Build(shipped.Crate, midX, midZ); stands(ada, id) {
			t.Errorf("a %v outlasts a building", species)
		}
		ada.Must(&wire.Undo{})
		ada.Must(&wire.RemoveNatural{Entity: id})
	}
	if held := r.Holds(ada.Body); held != "" {
		t.Errorf("ada holds %s", held)
	}
	ada.Refused(&wire.Undo{}, wire.NotFound, "felled already")
}

func TestPlantingNeedsAClaimAndRoom(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	here := &wire.Plant{At: mid}
	ada.Refused(here, wire.Forbidden, "needs a claim")
	ada.Refused(&wire.Plant{At: testworld.At(5, 5)}, wire.Forbidden, "common")
	ada.Refused(&wire.Plant{At: mid, Species: 7}, wire.Invalid, "Species")
	ada.Claim(midX, midZ)
	bob.Refused(here, wire.Forbidden, "needs Build")
	bob.Stand(midX, midZ)
	ada.Refused(here, wire.Conflict, "bob")
	bob.Stand(midX-9, midZ)
	ada.Build(shipped.Crate, midX+1.5, midZ)
	ada.Refused(here, wire.Conflict, "Crate")
	ada.Must(&wire.Undo{})
	ada.Must(&wire.Plant{At: mid, DryRun: true})
	oak := sow(ada, components.SpeciesOak, midX, midZ)
	ada.Refused(here, wire.Conflict, "Oak")
	if ada.Must(&wire.Undo{}); stands(ada, oak) {
		t.Error("undo left it")
	}
}

func TestTheTightestRingOfTreesHoldsNobody(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Claim(midX, midZ)
	ada.Stand(midX, midZ)
	planted := 0
	for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
		if ada.Try(&wire.Plant{At: testworld.At(midX+2*math.Cos(angle), midZ+2*math.Sin(angle))}).Success {
			planted++
		}
	}
	ada.Must(&wire.MoveEntity{Target: testworld.At(midX+7, midZ), Route: true})
	if at := ada.AtRest(ada.Body).Components.Transform.Position; planted < 5 || at.X != midX+7 {
		t.Errorf("among %d trees ada got to %v", planted, at)
	}
}

func TestPlantsAreBoundedAcrossClaimsAndRestarts(t *testing.T) {
	r := testworld.New(t, "Limits.MaxPlantsPerChunk=2", "Limits.MaxPlantsPerPlayer=3")
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Claim(midX, midZ)
	bush := sow(ada, components.SpeciesBush, midX, midZ)
	sow(ada, components.SpeciesOak, midX+3, midZ)
	ada.Stand(midX-1, midZ)
	r.World.Advance(dayTicks)
	ada.Must(&wire.UseEntity{Entity: bush})
	ada.Must(&wire.ReleaseLand{At: mid})
	bob.Claim(midX, midZ)
	bob.Refused(&wire.Plant{At: testworld.At(midX, midZ+3)}, wire.OverLimit, "MaxPlantsPerChunk (2)")
	ada.Claim(midX+64, midZ)
	sow(ada, components.SpeciesOak, midX+64, midZ)
	r.Restart()
	ada.Inspect(bush) // which brings her body back
	another := &wire.Plant{At: testworld.At(midX+67, midZ)}
	ada.Refused(another, wire.OverLimit, "MaxPlantsPerPlayer (3)")
	ada.Must(&wire.RemoveNatural{Entity: bush})
	ada.Must(another)
}

func TestARollbackTakesOutPlantsAndPutsBackThoseFelled(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Claim(midX, midZ)
	ada.Must(&wire.GrantAccess{
		To: "bob", Permissions: components.PermitBuild | components.PermitDestroy, AccessSubject: land(),
	})
	oak := sow(ada, components.SpeciesOak, midX, midZ)
	plantedAt := ada.Inspect(oak).Components.Growth.PlantedAt
	bob.Must(&wire.RemoveNatural{Entity: oak})
	cactus := sow(bob, components.SpeciesCactus, midX, midZ)
	rollback := &action.Rollback{Player: bob.ID}
	kinds := []components.WorldEventKind{components.EventNaturalPlanted, components.EventNaturalRemoved}
	for _, kind := range kinds {
		deed, _, err := history.LastDeed(r.Store, bob.Owner(), kinds, 10)
		if err != nil || deed.Kind != kind || !action.Undoes(kind) {
			t.Fatal(deed, err)
		}
		r.Do(action.Operator, rollback.Undo(deed), func(wire.Result) {})
		r.Step(2)
	}
	if stands(ada, cactus) || ada.Inspect(oak).Components.Growth.PlantedAt != plantedAt {
		t.Errorf("the rollback did this: %v", rollback)
	}
}

func TestAFelledTreeComesBackOnlyWhereItHasRoom(t *testing.T) {
	const wait = 100 * components.TicksPerSecond
	for _, hindrance := range []string{"claim", "building", "body", "planted"} {
		t.Run(hindrance, func(t *testing.T) {
			r := testworld.New(t, "World.Terrain=Natural", "World.ViewRadiusChunks=1", "World.RegrowSeconds=100")
			ada, tree := r.Join("ada"), r.Wild(components.NaturalTree)
			x, z := tree.At.X, tree.At.Z
			ada.Stand(x-3, z)
			w := ada.Watch(false)
			ada.Must(&wire.RemoveNatural{Entity: tree.ID})
			var undo wire.Action
			switch hindrance {
			case "claim":
				ada.Claim(x, z)
				undo = &wire.ReleaseLand{At: testworld.At(x, z)}
			case "building":
				undo = &wire.DemolishEntity{Entity: ada.Build(shipped.Crate, x, z)}
			case "body":
				ada.Stand(x, z)
				undo = &wire.MoveEntity{Target: testworld.At(x-3, z)}
			case "planted":
				ada.Claim(x, z)
				undo = &wire.RemoveNatural{Entity: sow(ada, components.SpeciesBush, x, z)}
				ada.Must(&wire.ReleaseLand{At: testworld.At(x, z)})
			}
			r.World.Advance(wait)
			if r.Step(2); stands(ada, tree.ID) {
				t.Fatal("it is back")
			}
			ada.Must(undo)
			r.World.Advance(wait)
			r.Step(4)
			if seen := w.View().Entities[tree.ID]; seen == nil || seen.Components.Growth.Progress > 0.01 {
				t.Fatalf("it is seen as %+v", seen)
			}
			if blocked := ada.Walk(x+3, z).Components.Movement.Blocked.Value; blocked.Entity != tree.ID {
				t.Errorf("walking into it gave %+v", blocked)
			}
			if gained := ada.Must(&wire.RemoveNatural{Entity: tree.ID}).Gained; len(gained) > 0 {
				t.Errorf("the sapling gave %v", gained)
			}
		})
	}
}

func TestRegrowthWakesNoRegionAndCatchesUp(t *testing.T) {
	for seconds, returns := range map[int]bool{100: true, 0: false, 1_000_000: false} {
		r := testworld.New(t, append(slices.Clip(natural), fmt.Sprint("World.RegrowSeconds=", seconds))...)
		ada, rock := r.Join("ada"), r.Wild(components.NaturalRock)
		var far components.EntityID
		for o := range r.World.Terrain.Objects(2100, 2100, 4000, 4000) {
			if far = o.ID; o.Kind == components.NaturalTree {
				break
			}
		}
		ada.Must(&wire.RemoveNatural{Entity: rock.ID})
		ada.Must(&wire.RemoveNatural{Entity: far})
		r.Seconds(4)
		r.World.Advance(dayTicks / 2)
		if r.Step(2); r.World.Census().Unloaded != 1 {
			t.Fatalf("the regions are %+v", r.World.Census())
		}
		stands(ada, far) // which has it read
		if r.Step(2); stands(ada, far) != returns || stands(ada, rock.ID) {
			t.Fatalf("with %d s, the tree stands: %v", seconds, !returns)
		}
		if returns && math.Abs(ada.Inspect(far).Components.Growth.Progress-0.5) > 0.01 {
			t.Errorf("after half a day it has grown %+v", ada.Inspect(far).Components.Growth)
		}
	}
}

func TestAPlantedTreeStandsOnTheGroundAsItIsShaped(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada := r.Join("ada")
	ada.Claim(midX, midZ)
	ada.Stand(midX-3, midZ)
	w, oak := ada.Watch(false), sow(ada, components.SpeciesOak, midX, midZ)
	ada.Must(&wire.ShapeTerrain{At: mid, RadiusMeters: 5, Mode: new(components.TerrainRaise), Height: new(2.0)})
	r.Step(6)
	if y := w.View().Entities[oak].Components.Transform.Position.Y; y != 3 {
		t.Errorf("a watcher has it at %v", y)
	}
	if blocked := ada.Walk(midX+3, midZ).Components.Movement.Blocked.Value; blocked.Entity != oak {
		t.Errorf("walking into it gave %+v", blocked)
	}
	if r.Restart(); ada.Inspect(oak).Components.Transform.Position.Y != 3 {
		t.Errorf("after a restart it is %+v", ada.Inspect(oak).Components.Transform)
	}
}

func TestWhatFormatOneStoredAsGoneStartsItsWaitWhenItIsRead(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural", "World.RegrowSeconds=100")
	ada, tree := r.Join("ada"), r.Wild(components.NaturalTree)
	r.World.Advance(dayTicks)
	ada.Must(&wire.RemoveNatural{Entity: tree.ID})
	batch := r.Store.NewBatch()
	err := r.Store.Scan([]byte("n"), func(key, _ []byte) error {
		batch.Set(key, fmt.Appendf(nil, `{"Id":"%v","Gone":true}`, tree.ID))
		return nil
	})
	if r.Store.Commit(batch); err != nil {
		t.Fatal(err)
	}
	r.Restart()
	stands(ada, tree.ID) // which has it read
	if r.Step(2); stands(ada, tree.ID) {
		t.Fatal("it is back at once")
	}
	r.World.Advance(100 * components.TicksPerSecond)
	if r.Step(2); !stands(ada, tree.ID) {
		t.Error("it stays gone")
	}
}
