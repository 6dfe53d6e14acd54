package world_test

import (
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func route(p *testworld.Player, to *wire.Place) components.Set {
	p.Must(&wire.MoveEntity{Target: to, Route: true})
	return p.AtRest(p.Body).Components
}

func TestARouteLeadsIntoAHouseByItsDoorWhicheverWayItFaces(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	for i := range 24 {
		x, yaw := 200+float64(i)*30.37, float64(i)*15.5
		ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.House, At: testworld.At(x, 0), Yaw: yaw})
		pose := geom.NewPose(components.Vec3{X: x}, yaw)
		from := pose.ToWorld(components.Vec3{X: 1.3, Z: -11})
		ada.Stand(from.X, from.Z)
		if end := route(ada, testworld.At(x, 0)); end.Transform.Position != (components.Vec3{X: x, Y: 1.1}).Rounded() ||
			end.Movement.Blocked.Set || end.Movement.Routed {
			t.Errorf("at yaw %v it ended at %v with %+v", yaw, end.Transform.Position, end.Movement)
		}
	}
}

func TestARouteTakesTheStairsToAHeightThatIsNamed(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Build(stairs(ada, 12), 208, 16)
	ada.Stand(230, 16)
	if end := route(ada, &wire.Place{X: 220, Y: new(7.0), Z: 16}); end.Transform.Position != (components.Vec3{X: 220, Y: 7,
		Z: 16}) {
		t.Errorf("it ended at %v", end.Transform.Position)
	}
}

func TestARouteThatCannotEndSaysWhatStopsIt(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	hut := ada.Build(shipped.Hut, 200, 0)
	ada.Stand(180, 5)
	began := r.World.Now()
	end := route(ada, testworld.At(200, 0))
	if end.Movement.Blocked.Value.Entity != hut ||
		end.Transform.Position.Sub(components.Vec3{X: 200, Y: 1}).Length() > 3 || r.World.Now()-began > 160 {
		t.Errorf("after %d ticks it is at %v with %+v", r.World.Now()-began, end.Transform.Position, end.Movement)
	}
	ada.Refused(&wire.MoveEntity{Target: testworld.At(500, 0), Route: true}, wire.OverLimit, "MaxRouteMeters (256)")
}

func TestARouteGoesRoundClosedLandAndWhatIsBuiltInItsWay(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	bob.Must(&wire.ClaimLand{Chunks: []components.Chunk{{X: 31, Z: 30}, {X: 31, Z: 31}, {X: 31, Z: 32}}})
	bob.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{At: testworld.At(1008, 1008)}})
	ada.Stand(980, 1008)
	ada.Must(&wire.MoveEntity{Target: testworld.At(1100, 1008), Route: true})
	r.Seconds(5)
	r.Restart()
	bob.Build(bob.Design("Block", 24, ""), 1075, 1008)
	bob.Build(bob.Design("Block", 24, ""), 1075, 985)
	bob.Build(bob.Design("Block", 24, ""), 1075, 1031)
	if end := ada.AtRest(ada.Body).Components; end.Transform.Position != (components.Vec3{X: 1100, Y: 1, Z: 1008}) {
		t.Errorf("it ended at %v with %+v", end.Transform.Position, end.Movement)
	}
}

func TestRoutesCrossAForest(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural")
	ada, random, hindered := r.Join("ada"), rand.New(rand.NewPCG(1, 1)), 0
	for found := 0; found < 12; {
		x, z := float64(random.IntN(3000)-1500), float64(random.IntN(3000)-1500)
		_, fromFree := r.World.Ground.Surface(components.Vec3{X: x, Z: z}, ada.Owner())
		_, toFree := r.World.Ground.Surface(components.Vec3{X: x + 120, Z: z}, ada.Owner())
		if !fromFree || !toFree || r.World.Terrain.BiomeAt(x, z) != components.BiomeForest ||
			r.World.Terrain.BiomeAt(x+120, z) != components.BiomeForest {
			continue
		}
		found++
		if ada.Stand(x, z); ada.Walk(x+120, z).Components.Movement.Blocked.Set {
			hindered++
		}
		if end := route(ada, testworld.At(x+120, z)); end.Movement.Blocked.Set {
			t.Errorf("from %v, %v it ended at %v with %+v", x, z, end.Transform.Position, end.Movement)
		}
	}
	if hindered < 4 {
		t.Errorf("only %d straight walks were stopped", hindered)
	}
}
