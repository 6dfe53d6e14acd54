package world_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

var drowsy = []string{"World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1"}

func watchAt(t *testing.T, r *testworld.Harness, x, z float64) *testworld.Watcher {
	t.Helper()
	w := r.Anonymous().Watch(false)
	if err := w.SetView(components.Some(components.Vec3{X: x, Z: z}), nil); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestARegionWakesDozesAndIsEvicted(t *testing.T) {
	r := testworld.New(t, "World.RegionIdleSeconds=2", "World.RegionEvictSeconds=10", "World.ViewRadiusChunks=1")
	wanderer := r.Join("ada").Build(shipped.Townsfolk, 5376, 256)
	r.Restart()
	expect := func(when string, want world.Census) {
		t.Helper()
		if got := r.World.Census(); got != want {
			t.Fatalf("%s: %+v, want %+v", when, got, want)
		}
	}
	r.Seconds(1)
	expect("at start-up", world.Census{Unloaded: 1})
	w := watchAt(t, r, 5376, 256)
	r.Seconds(6)
	expect("watched", world.Census{Entities: 1, Walkers: 1, Active: 1})
	w.Detach()
	r.Seconds(3)
	r.World.Advance(1000)
	expect("unwatched", world.Census{Entities: 1, Dormant: 1})
	resting := r.Entities()[wanderer].Components.Transform.Position
	r.Seconds(12)
	expect("idle", world.Census{Unloaded: 1})
	if found := r.Anonymous().Inspect(wanderer).Components.Transform.Position; found != resting || found.X == 5376 {
		t.Errorf("the wanderer slept at %v and woke at %v", resting, found)
	}
	expect("touched", world.Census{Entities: 1, Dormant: 1})
}

func TestKeepAwakeStepsWhatNobodyWatches(t *testing.T) {
	r := testworld.New(t, append(drowsy, "World.KeepAwake=true")...)
	r.Join("ada").Build(shipped.Townsfolk, 5376, 256)
	r.Restart()
	r.Seconds(20)
	if got, want := r.World.Census(), (world.Census{Entities: 1, Walkers: 1, Active: 1}); got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestWhatIsBuiltOnEdgesAndSleepingGroundIsKeptOnce(t *testing.T) {
	r := testworld.New(t, drowsy...)
	ada := r.Join("ada")
	built := map[components.EntityID]components.Entity{}
	for range 2 { // the second time, each region is on disk
		for _, x := range []float64{-5120.001, -5120, 5119.999, 5120, 5152, 99_990} {
			for _, z := range []float64{-0.001, 0, 512} {
				id := ada.Build(shipped.Crate, x, z)
				built[id] = ada.Inspect(id)
			}
		}
		r.Seconds(4)
		if left := r.World.Census().Entities; left != 1 {
			t.Fatalf("%d entities are still in memory", left)
		}
	}
	r.Restart()
	for id := range built {
		ada.Inspect(id)
	}
	for _, doc := range built { // the first to be found may have been evicted since
		_ = r.World.Need(geom.Around(doc.Components.Transform.Position, 0), nil)
	}
	r.Step(1)
	got := r.Entities()
	delete(got, ada.Body)
	if diff := cmp.Diff(built, got); diff != "" || r.World.Owned(ada.Owner()) != len(built) {
		t.Errorf("%d are counted, and they differ by:\n%s", r.World.Owned(ada.Owner()), diff)
	}
}

func TestWanderersAtTheCornersOfRegionsAndOfTheWorldNeitherVanishNorMultiply(t *testing.T) {
	const count = 20
	r := testworld.New(t, append(drowsy, "World.RadiusMeters=520", "World.Speed=10", "World.ViewRadiusChunks=1")...)
	ada := r.Join("ada")
	for range count {
		ada.Build(shipped.Townsfolk, 512, -512)
	}
	r.Restart()
	for cycle := range 100 {
		w := watchAt(t, r, 512, -512)
		r.Step(6 + cycle%7)
		if seen, held := len(w.View().Entities), r.World.Census().Entities; seen != count || held != count {
			t.Fatalf("cycle %d: %d are seen and %d are in memory", cycle, seen, held)
		}
		for _, doc := range r.Entities() {
			if p := doc.Components.Transform.Position; !r.World.Bounds().Holds(p.X, p.Z) {
				t.Fatalf("cycle %d: one has left the world, at %v", cycle, p)
			}
		}
		w.Detach()
		if cycle%10 == 9 {
			r.Restart()
		} else if r.Step(20 + cycle%5*20); cycle%5 == 4 && r.World.Census().Entities != 0 {
			t.Fatalf("cycle %d: the regions were not evicted", cycle)
		}
	}
}

func TestAnErrandGoesOnUnwatchedAcrossRegionsAndRestarts(t *testing.T) {
	r := testworld.New(t, append(drowsy, "World.Speed=100")...)
	ada := r.Join("ada")
	wall, robot := ada.Build(shipped.Hut, 6500, 100), ada.Build(shipped.Robot, 5000, 100)
	r.Seconds(4)
	ada.Must(&wire.MoveEntity{Entity: robot, Target: testworld.At(7000, 100)})
	r.Seconds(2)
	r.Restart()
	r.Seconds(15)
	got := r.Anonymous().Inspect(robot).Components
	if x := got.Transform.Position.X; got.Movement.Blocked.Value != (components.Blocked{Reason: components.BlockSolid,
		Entity: wall}) || x < 6497.5 || x > 6497.7 {
		t.Errorf("the robot is at %v with %+v", got.Transform.Position, got.Movement)
	}
}

func TestARegionThatCannotBeReadIsTriedAgainLessAndLessOften(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	cart := ada.Build(shipped.Robot, 5376, 256)
	ada.Must(&wire.MoveEntity{Entity: cart, Target: testworld.At(5376, 276)})
	r.Reads.Read = func() (world.Passes, error) { return 0, errors.New("input/output error") }
	r.Restart()
	r.Seconds(10)
	build := &wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: testworld.At(5380, 256)}
	failures := strings.Count(r.Log.Take(), "a region cannot be read")
	if got := ada.Try(build); got.Code != wire.Unavailable || got.RetryAfterSeconds != 8 || failures != 4 {
		t.Fatalf("after %d failures, building gave %+v", failures, got)
	}
	r.Reads.Read = nil
	r.Seconds(30) // nobody asks for it again
	if at := r.Entities()[cart].Components.Transform; at == nil || at.Position.Z != 276 {
		t.Errorf("the walker is at %v", at)
	}
	ada.Must(build)
}
