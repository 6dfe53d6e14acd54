package bench

import (
	"runtime"
	"testing"

	"github.com/throng/throng/internal/populate"
)

var crowd = populate.Plan{Walkers: 100_000, Buildings: 20_000, SideMeters: 1024}

func newCrowd(b *testing.B, terrain string) *scene {
	b.Helper()
	s := newScene(b, crowd, "World.Terrain="+terrain)
	s.queries = queriesPerTick
	s.warm()
	if walking := s.Loop.Stats().Walkers; s.placed.Walkers != crowd.Walkers || walking < crowd.Walkers*95/100 {
		b.Fatalf("%d walkers were placed and %d are walking, of %d", s.placed.Walkers, walking, crowd.Walkers)
	}
	return s
}

// BenchmarkCrowd is a square kilometre of wanderers and huts that nobody watches, on flat ground and then on natural.
func BenchmarkCrowd(b *testing.B) {
	for b.Loop() {
		s := newCrowd(b, "Flat")
		passes, yardstick := s.inPasses()
		must(b, s.Store.Wait())
		written := s.Store.Stats().Bytes
		p50, p99, spanned := s.run()
		record(b, "pass-ms", milliseconds(yardstick))
		record(b, "unpaced-p50/pass", passes, ratio(40))
		record(b, "p50/pass", float64(p50)/float64(yardstick))
		record(b, "p50-ms", milliseconds(p50), guide(8))
		record(b, "p99/p50", float64(p99)/float64(p50), guide(2))
		record(b, "WAL-MB/s", float64(s.Store.Stats().Bytes-written)/1e6/spanned.Seconds(), exactly(0.5))
		record(b, "resident-MB", s.residentBytes()/1e6, exactly(300))
		record(b, "systems-allocs/tick", s.systemsAllocations(), exactly(0))
		s.close()

		s = newCrowd(b, "Natural")
		natural, _, _ := s.run()
		record(b, "natural-huts", float64(s.placed.Buildings))
		record(b, "natural/flat", float64(natural)/float64(p50), ratio(1.5))
		s.close()
	}
}

// systemsAllocations counts as go test -benchmem does, in whole allocations a tick: a chunk's arrays still grow
// on the rare tick that brings it more walkers than it has ever held.
func (s *scene) systemsAllocations() float64 {
	const rounds = 100
	var before, after runtime.MemStats
	var count uint64
	for range rounds {
		s.Loop.Pass()
		s.Loop.Feed.Wait()
		must(s.b, s.Store.Wait())
		runtime.ReadMemStats(&before)
		s.Loop.World.Advance(1)
		runtime.ReadMemStats(&after)
		count += after.Mallocs - before.Mallocs
	}
	return float64(count / rounds)
}
