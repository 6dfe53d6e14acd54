package crowd_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func round(waitSeconds float64, places ...geom.Vec2) (stops []wire.RoutinePlace) {
	for _, at := range places {
		stops = append(stops, wire.RoutinePlace{Place: *testworld.At(at.X, at.Z), WaitSeconds: waitSeconds})
	}
	return stops
}

// watchFor steps the world while somebody sees a place.
func watchFor(r *testworld.Harness, at geom.Vec2, seconds int, each func()) {
	for range seconds * components.TicksPerSecond {
		_ = r.World.Watch(geom.Around(components.Vec3{X: at.X, Z: at.Z}, 0), nil)
		if r.Step(1); each != nil {
			each()
		}
	}
}

// visit is a wait at one of a routine's places.
type visit struct {
	stop, ticks int
	at          geom.Vec2
	blocked     bool
}

func record(r *testworld.Harness, id components.EntityID, visits *[]visit) func() {
	waiting := false
	return func() {
		e, inMemory := r.World.Lookup(id)
		m := r.World.Movements.Get(e)
		if inMemory && !m.Goal.Set && !waiting {
			*visits = append(*visits, visit{m.Stop, 0, geom.Flat(r.World.Position(e)), m.Blocked.Set})
		}
		if waiting = inMemory && !m.Goal.Set; waiting {
			(*visits)[len(*visits)-1].ticks++
		}
	}
}

var corners = []geom.Vec2{{X: 700, Z: 700}, {X: 720, Z: 700}, {X: 700, Z: 700}, {X: 700, Z: 720}}

func TestARoutineGoesRoundItsPlacesInOrderWithItsWaitsAndOutlastsACrash(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ids := squad(ada, 1, 690, 700)
	ada.Must(&wire.SetRoutine{Members: testworld.These(ids...), Places: round(3, corners...)})
	r.Recover(r.Wreck(rand.New(rand.NewPCG(1, 2))))
	var visits []visit
	watchFor(r, corners[0], 60, record(r, ids[0], &visits))
	if len(visits) < 7 {
		t.Fatalf("it made only the visits %+v", visits)
	}
	for i, v := range visits[:len(visits)-1] {
		if v.stop != i%4 || v.at != corners[i%4] || v.ticks < 60 || v.ticks > 68 {
			t.Errorf("visit %d is %+v", i, v)
		}
	}
	sound(t, r)
}

func TestAWalkerThatWaitsLongIsStillThereAfterAnEvictionOrACrash(t *testing.T) {
	for name, lose := range map[string]func(*testworld.Harness){
		"eviction": func(r *testworld.Harness) { r.Seconds(10) },
		"crash": func(r *testworld.Harness) {
			watchFor(r, corners[0], 5*60, nil)
			r.Recover(r.Wreck(rand.New(rand.NewPCG(1, 2))))
		},
	} {
		r := testworld.New(t, "World.RegionIdleSeconds=2", "World.RegionEvictSeconds=4")
		ada := r.Join("ada")
		ids := squad(ada, 1, 660, 700)
		ada.Must(&wire.SetRoutine{Members: testworld.These(ids...), Places: round(3600, corners...)})
		watchFor(r, corners[0], 15, nil)
		lose(r)
		if watchFor(r, corners[0], 1, nil); !slices.Equal(places(r, ids), corners[:1]) {
			t.Errorf("after the %s it is at %v", name, places(r, ids))
		}
	}
}

func TestARandomRoutineVisitsEveryPlaceAndGoesOnPastOneThatItCannotReach(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Build(shipped.Hut, 720, 720)
	stops := []geom.Vec2{corners[0], corners[1], corners[3], {X: 720, Z: 720}}
	ids := squad(ada, 1, 690, 700)
	ada.Must(&wire.SetRoutine{Members: testworld.These(ids...), Places: round(1, stops...), Random: true})
	var visits []visit
	watchFor(r, corners[0], 400, record(r, ids[0], &visits))
	moves := map[[2]int]bool{}
	for i, v := range visits[1:] {
		if moves[[2]int{visits[i].stop, v.stop}] = true; v.stop == visits[i].stop || v.blocked != (v.stop == 3) {
			t.Errorf("after %+v came %+v", visits[i], v)
		}
	}
	if len(moves) < 9 {
		t.Errorf("of twelve moves it made only %v", moves)
	}
}

func TestARoutineCostsNothingUnseenAndRunsAsAWholeWhileAnyOfItIsSeen(t *testing.T) {
	r := testworld.New(t, "World.RegionIdleSeconds=2", "World.RegionEvictSeconds=4")
	ada := r.Join("ada")
	here, there := geom.Vec2{X: 1400, Z: 1300}, geom.Vec2{X: 1700, Z: 1300} // in two regions
	ids := squad(ada, 30, here.X, here.Z)
	ada.Must(&wire.SetRoutine{Members: testworld.These(ids...), Places: round(1, here, there), Random: true})
	watchFor(r, here, 50, nil)
	var left []geom.Vec2
	for range 8 * components.TicksPerSecond {
		if r.Step(1); len(places(r, ids)) == len(ids) {
			left = places(r, ids)
		}
	}
	work, written := r.World.Work(), r.Store.Stats().Bytes
	r.Seconds(60)
	more := r.World.Work() - work
	if len(places(r, ids)) > 0 || more > time.Millisecond || r.Store.Stats().Bytes > written+2000 {
		t.Fatalf("unseen, %d are in memory, and they took %v and %d bytes", len(places(r, ids)), more,
			r.Store.Stats().Bytes-written)
	}
	r.Restart()
	if r.Seconds(2); len(places(r, ids)) > 0 {
		t.Fatal("a restart woke the routine")
	}
	// Whoever sees one end finds them where they were, and they keep coming back from the other.
	watchFor(r, here, 1, nil)
	for i, at := range places(r, ids) {
		if len(left) != len(ids) || at.Sub(left[i]).Length() > 4 {
			t.Fatalf("one is at %v, of those left at %v", at, left)
		}
	}
	var visits []visit
	watchFor(r, here, 340, record(r, ids[0], &visits))
	if len(visits) < 4 {
		t.Errorf("it made only the visits %+v", visits)
	}
	sound(t, r)
}

func TestARoutinesRegionsAreFirstThoseThatItsWalkersAreIn(t *testing.T) {
	r := testworld.New(t, "World.RegionSizeChunks=4")
	ada, bob := r.Join("ada"), r.Join("bob")
	for i := range 25 {
		bob.Build(shipped.Hut, 1300+128*float64(i%5), 1380+128*float64(i/5))
	}
	here, there := geom.Vec2{X: 1350, Z: 1350}, geom.Vec2{X: 1850, Z: 1840}
	ids := squad(ada, 1, here.X, here.Z)
	ada.Must(&wire.SetRoutine{Members: testworld.These(ids...), Places: round(1, there, here)})
	var visits []visit
	if watchFor(r, here, 400, record(r, ids[0], &visits)); len(visits) < 2 {
		t.Errorf("it made only the visits %+v, and is at %v", visits, places(r, ids))
	}
	watchFor(r, here, 120, nil)
	r.Restart()
	if watchFor(r, here, 2, nil); len(places(r, ids)) != 1 || places(r, ids)[0].Sub(here).Length() < 400 {
		t.Errorf("after a restart, with the other end watched, it is at %v", places(r, ids))
	}
}

func TestOnePlayersRoutinesKeepFewRegionsInMemory(t *testing.T) {
	const limit = 3
	r := testworld.New(t, "World.RegionSizeChunks=4", "World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1",
		fmt.Sprint("Limits.MaxWalkingRegionsPerPlayer=", limit))
	ada := r.Join("ada")
	seen := geom.Vec2{X: 5056, Z: 5056}
	for i := range 12 {
		at := seen.Add(geom.Vec2{X: 128 * float64(i+1)})
		ada.Must(&wire.SetRoutine{Members: testworld.These(squad(ada, 1, at.X, at.Z)...), Places: round(3600, at, seen)})
	}
	watchFor(r, seen, 20, nil)
	inMemory := 0
	for _, doc := range r.Entities() {
		if !doc.Components.Movement.Order.IsZero() {
			inMemory++
		}
	}
	if inMemory == 0 || inMemory > limit+2 {
		t.Errorf("the walkers of %d regions are in memory", inMemory)
	}
}

func TestAStrangersOrdersKeepWithinTheirWorkAndMemoryAndHoldUpNobodyElse(t *testing.T) {
	const maxBytes = 2 << 20
	r := testworld.New(t, "World.Terrain=Natural", fmt.Sprint("Limits.MaxFieldBytes=", maxBytes))
	ada, bob := r.Join("ada"), r.Join("bob")
	for i, ids := range slices.Collect(slices.Chunk(squad(bob, 120, 20, 20), 3)) {
		send(bob, ids, testworld.At(1400-70*float64(i), 1400))
	}
	ids, slowest, most := squad(ada, 9, -20, 0), time.Duration(0), 0
	finish(t, r, 20, func() {
		began := r.World.Work()
		r.Step(1)
		slowest, most = max(slowest, r.World.Work()-began), max(most, r.World.Crowds.Atlas.Bytes())
	}, send(ada, ids, testworld.At(-40, 30)))
	arrived(t, ada, ids, r.World.Ground.Floor(-40, 30), 4)
	for range 20 * components.TicksPerSecond {
		r.Step(1)
		most = max(most, r.World.Crowds.Atlas.Bytes())
	}
	// A new field is not evicted for 3 s, so what can be made in that time comes on top.
	if slowest < crowd.MostWork || slowest > 3*crowd.MostWork || most < maxBytes/2 || most > maxBytes+4<<20 {
		t.Errorf("a tick took up to %v, and the fields up to %d bytes", slowest, most)
	}
}
