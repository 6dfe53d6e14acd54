package action_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

var natural = []string{
	"World.Terrain=Natural", "World.ViewRadiusChunks=1", "World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1",
}

func TestATreeBlocksUntilItIsFelledAndThenStaysGone(t *testing.T) {
	r := testworld.New(t, natural...)
	ada, tree := r.Join("ada"), r.Wild(components.NaturalTree)
	ada.Stand(tree.At.X-3, tree.At.Z)
	w := ada.Watch(true)
	r.Step(4)
	if seen := w.View().Entities[tree.ID]; seen == nil || seen.Persistence != components.PersistenceAggregatable ||
		seen.Components.Visual.Key != fmt.Sprint("tree.", tree.Variant) {
		t.Fatalf("the tree is seen as %+v", seen)
	}
	if blocked := ada.Walk(tree.At.X+3, tree.At.Z).Components.Movement.Blocked.Value; blocked.Entity != tree.ID {
		t.Fatalf("walking into it gave %+v", blocked)
	}
	if refused := ada.Refused(&wire.DemolishEntity{Entity: tree.ID}, wire.Invalid,
		"is natural"); refused.Kind != components.RefusalIsNatural {
		t.Errorf("demolishing it gave %v", refused.Kind)
	}
	ada.Refused(&wire.UseEntity{Entity: tree.ID}, wire.Conflict, "removing it gives")
	ada.Refused(&wire.RenameEntity{Entity: tree.ID, Name: "Mine"}, wire.Invalid, "is natural")
	gained := ada.Must(&wire.RemoveNatural{Entity: tree.ID}).Gained["wood"]
	if r.Step(2); gained < 1 || r.Holds(ada.Body) != fmt.Sprint(gained, " wood") || w.View().Entities[tree.ID] != nil {
		t.Errorf("felling gave %d, and ada holds %s", gained, r.Holds(ada.Body))
	}
	for range 2 {
		ada.Stand(tree.At.X-1, tree.At.Z)
		ada.Refused(&wire.RemoveNatural{Entity: tree.ID}, wire.NotFound, "has been removed")
		if blocked := ada.Walk(tree.At.X+1, tree.At.Z).Components.Movement.Blocked; blocked.Set {
			t.Errorf("its stump blocks: %+v", blocked)
		}
		r.Restart()
	}
	w = ada.Watch(false)
	if r.Step(6); len(w.View().Chunks) != 9 || w.View().Entities[tree.ID] != nil {
		t.Errorf("it is back after a restart, in a view of %d chunks", len(w.View().Chunks))
	}
}

func TestClearingNeedsDestroyOnAClaimAndGivesNothingFromAfar(t *testing.T) {
	r := testworld.New(t, natural...)
	ada, bob, rock := r.Join("ada"), r.Join("bob"), r.Wild(components.NaturalRock)
	here := testworld.At(rock.At.X, rock.At.Z)
	ada.Claim(here.X, here.Z)
	bob.Refused(&wire.RemoveNatural{Entity: rock.ID}, wire.Forbidden, "needs Destroy")
	r.Anonymous().Refused(&wire.RemoveNatural{Entity: rock.ID}, wire.Anonymous, "")
	ada.Must(&wire.GrantAccess{
		To: "bob", Permissions: components.PermitBuild, AccessSubject: wire.AccessSubject{At: here},
	})
	built := bob.Must(&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: here})
	if built.Cleared != 0 || len(built.Findings) == 0 || built.Findings[0].Entity != rock.ID {
		t.Errorf("bob may not clear it, and was told %+v", built)
	}
	if refused := bob.Refused(&wire.RemoveNatural{Entity: r.EntityOf(built).ID}, wire.Invalid,
		"was built"); refused.Kind != components.RefusalIsBuilt {
		t.Errorf("clearing a crate gave %v", refused.Kind)
	}
	for _, harmless := range []*wire.SpawnBlueprint{
		{BlueprintID: shipped.Crate, At: here, DryRun: true}, {BlueprintID: shipped.Sheep, At: here},
		{BlueprintID: shipped.Crate, At: &wire.Place{X: here.X, Y: new(rock.At.Y + 20), Z: here.Z}},
	} {
		ada.Must(harmless)
		ada.Inspect(rock.ID)
	}
	if cleared := ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: here}).Cleared; cleared != 1 {
		t.Errorf("ada's crate cleared %d", cleared)
	}
	ada.Refused(&wire.InspectEntity{Entity: rock.ID}, wire.NotFound, "has been removed")
	if gained := ada.Must(&wire.RemoveNatural{Entity: r.Wild(components.NaturalTree).ID}).Gained; len(gained) > 0 ||
		r.Holds(ada.Body) != "" {
		t.Errorf("from afar ada gained %v", gained)
	}
}

func TestABushRipensAndASpringRefills(t *testing.T) {
	r := testworld.New(t, natural...)
	ada, bush, spring := r.Join("ada"), r.Wild(components.NaturalBush), r.Wild(components.NaturalSpring)
	pick := &wire.UseEntity{Entity: bush.ID}
	ada.Refused(pick, wire.OutOfReach, "ReachMeters")
	ada.Stand(bush.At.X+1, bush.At.Z)
	w := ada.Watch(false)
	r.Step(4)
	picked := ada.Must(pick).Ticks
	r.Step(2)
	if seen := w.View().Entities[bush.ID].Components.Growth; seen.PlantedAt != picked {
		t.Errorf("a watcher sees %+v", seen)
	}
	r.Restart()
	ada.Inspect(bush.ID)
	r.World.Advance(picked + 10*60*20 - 10 - r.World.Now())
	ada.Refused(pick, wire.Conflict, "not ripe for another 1 s")
	r.World.Advance(10)
	ada.Must(pick)

	ada.Stand(spring.At.X+1, spring.At.Z)
	r.SetSpeed(components.SpeedPaused)
	for range 20 {
		ada.Must(&wire.UseEntity{Entity: spring.ID})
	}
	ada.Refused(&wire.UseEntity{Entity: spring.ID}, wire.Conflict, "run dry for another 10 s")
	r.World.Advance(50 * 20)
	if litres := ada.Inspect(spring.ID).Components.Water.Litres; litres != 5 ||
		r.Holds(ada.Body) != "6 berries, 20 water" {
		t.Errorf("the spring has %v litres, and ada holds %s", litres, r.Holds(ada.Body))
	}
}

func TestASurveySaysWhatIsOnTheWay(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	hut := ada.Build(shipped.Hut, 960, midZ)
	bob.Claim(midX, midZ)
	bob.Claim(midX+64, midZ)
	bob.Must(&wire.SetPublicAccess{AccessSubject: land()})
	var got []string
	for _, f := range ada.Must(&wire.SurveyRoute{Points: []wire.Place{*testworld.At(940, midZ),
		*testworld.At(1100, midZ)}}).Findings {
		got = append(got, fmt.Sprintf("%v %s %.0f %v", f.Severity, f.Code, f.At.X, f.Entity == hut))
	}
	if diff := cmp.Diff([]string{"Blocker obstacle 958 true", "Blocker closed_land 992 false",
		"Note foreign_land 1056 false"}, got); diff != "" {
		t.Error(diff)
	}
	ada.Refused(&wire.SurveyRoute{Points: []wire.Place{*mid}}, wire.Invalid, "at least two")
	ada.Refused(&wire.SurveyRoute{Points: []wire.Place{*mid, *testworld.At(0, 0)}}, wire.OverLimit,
		"MaxSurveyMeters (1024)")
	ada.Refused(&wire.SurveyRoute{Points: make([]wire.Place, 65)}, wire.OverLimit, "MaxSurveyPoints (64)")
}
