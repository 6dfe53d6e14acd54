package bench

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/throng/throng/internal/populate"
)

// BenchmarkThrong is the crowd at several times its size and the same density: alone, and then with as many more
// queries.
func BenchmarkThrong(b *testing.B) {
	var single time.Duration
	for _, size := range []struct {
		times           int
		peakMB, queried []target
	}{
		{times: 1},
		{times: 5},
		{times: 10, peakMB: []target{exactly(600)}, queried: []target{guide(45)}},
		{times: 20, peakMB: []target{exactly(1200)}},
	} {
		b.Run(fmt.Sprintf("x%d", size.times), func(b *testing.B) {
			for b.Loop() {
				s := newScene(b, populate.Plan{
					Walkers: size.times * crowd.Walkers, Buildings: size.times * crowd.Buildings,
					SideMeters: crowd.SideMeters * math.Sqrt(float64(size.times)),
				}, "World.Terrain=Flat")
				s.warm()
				s.checkWalking(size.times * crowd.Walkers)
				p50, p99, _ := s.run()
				record(b, "p50-ms", milliseconds(p50), guide(50))
				record(b, "p99-ms", milliseconds(p99), guide(50))
				record(b, "one-core-p50-ms", milliseconds(s.onOneCore()))
				s.queries = size.times * queriesPerTick
				queried, _, _ := s.run()
				record(b, "queried-p50-ms", milliseconds(queried), size.queried...)
				if size.times == 1 {
					single = queried
				} else if single > 0 {
					record(b, "cost-an-entity/crowd's", float64(queried)/float64(single)/float64(size.times), ratio(1.5))
				}
				record(b, "resident-MB", s.residentBytes()/1e6)
				s.close()
				record(b, "populate-peak-MB", s.populatedPeakBytes/1e6, size.peakMB...)
				record(b, "serve-peak-MB", peakBytes(b)/1e6, size.peakMB...)
			}
		})
	}
}
