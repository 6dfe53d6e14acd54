package bench

import (
	"flag"
	"slices"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/world"
)

var sampledTrips = flag.Int("trips", 1000, "the trips that the commute follows, before its ticks are timed")

const (
	overlapMeters = 0.45
	// tripTicks is half an hour, which is twice what the longest trip needs.
	tripTicks = 36_000
)

// BenchmarkCommute is the crowd's town, with every walker going from one of 64 places to another for ever. The walkers
// start evenly spread. While the sampled trips are followed they gather into the streams that they then keep to.
func BenchmarkCommute(b *testing.B) {
	for b.Loop() {
		plan := crowd
		plan.Destinations = 64
		commute(b, plan)
	}
}

func commute(b *testing.B, plan populate.Plan) {
	s := newScene(b, plan, "World.Terrain=Flat")
	defer s.close()
	w, began := s.Loop.World, s.Loop.World.Now()
	for s.Loop.Stats().Walkers < plan.Walkers*3/4 && w.Now() < began+tripTicks/10 {
		s.pass()
	}
	record(b, "start-s", (w.Now() - began).Seconds())
	s.warm()
	trips := s.followTrips(*sampledTrips)
	written := s.Store.Stats().Bytes
	p50, p99, spanned := s.run()
	record(b, "p50-ms", milliseconds(p50), guide(20))
	record(b, "p99-ms", milliseconds(p99), guide(50))
	record(b, "WAL-MB/s", float64(s.Store.Stats().Bytes-written)/1e6/spanned.Seconds(), exactly(1))
	record(b, "resident-MB", s.residentBytes()/1e6, target{value: 200, slack: 1.1})
	record(b, "fields-MB", float64(w.Crowds.Atlas.Bytes())/1e6)
	record(b, "one-core-p50-ms", milliseconds(s.onOneCore()))
	const samples = 10
	var overlapping, walking float64
	for range samples {
		for range 21 {
			s.pass()
		}
		overlapping += overlapShare(w, walkersOf(w)) / samples
		walking += float64(s.Loop.Stats().Walkers) / float64(plan.Walkers) / samples
	}
	record(b, "overlapping-%", 100*overlapping, exactly(1))
	record(b, "walking-%", 100*walking, target{value: 80, atLeast: true, slack: 1})
	if *sampledTrips > 0 { // last, since it takes memory of its own
		s.judgeTrips(trips, *sampledTrips)
	}
}

func walkersOf(w *world.World) []ecs.Entity {
	return slices.DeleteFunc(slices.Collect(w.All()), func(e ecs.Entity) bool { return !w.Movements.Has(e) })
}

// overlapShare returns the share of some walkers that have another's centre near their own.
func overlapShare(w *world.World, walkers []ecs.Entity) float64 {
	var near []ecs.Entity
	count := 0
	for _, e := range walkers {
		at := w.Walkers.Over(e, w.Now())
		near = w.Grid.Within(near[:0], at.X, at.Z, overlapMeters, int64(w.Now()))
		if slices.ContainsFunc(near, func(other ecs.Entity) bool { return other != e && w.Movements.Has(other) }) {
			count++
		}
	}
	return float64(count) / float64(max(len(walkers), 1))
}

// sampledTrip is where a walker has been since it left a place.
type sampledTrip struct {
	walker        ecs.Entity
	points        []geom.Vec2
	ticks         int
	over, blocked bool
}

func (t *sampledTrip) follow(w *world.World) {
	at, m := geom.Flat(w.Transforms.Get(t.walker).Position), w.Movements.Get(t.walker)
	if !m.Goal.Set && t.points == nil {
		return
	}
	if t.ticks++; t.points == nil || at != t.points[len(t.points)-1] {
		t.points = append(t.points, at)
	}
	t.over, t.blocked = !m.Goal.Set, m.Blocked.Set
}

// followTrips follows the next walkers to leave a place, until each has reached another.
func (s *scene) followTrips(count int) []*sampledTrip {
	w := s.Loop.World
	waiting, trips, left := walkersOf(w), make([]*sampledTrip, 0, count), count
	for tick := 0; left > 0 && tick < tripTicks; tick++ {
		if len(trips) < count && tick%20 == 0 {
			waiting = slices.DeleteFunc(waiting, func(e ecs.Entity) bool {
				sampled := len(trips) < count && !w.Movements.Get(e).Goal.Set
				if sampled {
					trips = append(trips, &sampledTrip{walker: e})
				}
				return sampled
			})
		}
		s.pass()
		for _, t := range trips {
			if !t.over {
				if t.follow(w); t.over {
					left--
				}
			}
		}
	}
	return trips
}

func (s *scene) judgeTrips(trips []*sampledTrip, count int) {
	town := newHuts(s.Loop.World)
	var walked, shortest, worst, seconds, failed, through float64
	for _, t := range trips {
		if !t.over || t.blocked {
			failed++
			continue
		}
		meters := 0.0
		for i, to := range t.points[1:] {
			if meters += to.Sub(t.points[i]).Length(); !town.clear(t.points[i], to, sampleSlackMeters) {
				through++
			}
		}
		least := town.shortest(t.points[0], t.points[len(t.points)-1])
		walked, shortest, worst = walked+meters, shortest+least, max(worst, meters/least)
		seconds += components.Ticks(t.ticks).Seconds()
	}
	record(s.b, "trips-not-ended", failed+float64(count-len(trips)), exactly(0))
	record(s.b, "legs-through-a-hut", through, exactly(0))
	record(s.b, "length/shortest", walked/shortest, exactly(1.15))
	record(s.b, "worst-length/shortest", worst)
	record(s.b, "trip-m/s", walked/seconds)
}
