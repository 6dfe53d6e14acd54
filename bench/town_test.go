//go:build unix

package bench

import (
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/wire"
)

// BenchmarkTown is everything at once: 300 players among 10,000 wanderers, 1,000 processes and 80 agents. Run long,
// it shows whether anything grows.
func BenchmarkTown(b *testing.B) {
	const keepers, machinesEach, players = 10, 100, 300
	const ticker = `schedule.every(1, function() fs.write("/n", (fs.read("/n") or 0) + 1) world.show{label = "Near", value = #world.nearby{limit = 9}} end)`
	for b.Loop() {
		s := newScene(b, populate.Plan{Walkers: 10_000, Buildings: 1000, SideMeters: 512}, "Transport.ActionBurst=1000")
		for i := range keepers {
			owner := s.join(fmt.Sprint("keeper", i))
			s.machines(owner, i-keepers/2, ticker, machinesEach)
			s.await(agentsPerPlayer, func(reply loop.Reply) {
				for range agentsPerPlayer {
					at := s.freeSpot()
					s.Loop.Act(owner, &wire.CreateAgent{Name: "Stroller", Brain: "dummy", At: &wire.Place{X: at.X, Z: at.Z}}, reply)
				}
			})
		}
		var heap, goroutines, files []float64
		p := s.play(square{players: players, sideMeters: 200, encoding: wire.EncodingBinary}, func(int) {
			live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
			metrics.Read(live)
			open, _ := os.ReadDir("/dev/fd")
			heap, goroutines, files = append(heap, float64(live[0].Value.Uint64())/1e6),
				append(goroutines, float64(runtime.NumGoroutine())), append(files, float64(len(open)))
		})
		if p.stats.Processes < keepers*machinesEach || p.stats.Agents != keepers*agentsPerPlayer {
			b.Fatalf("%d processes and %d agents are left", p.stats.Processes, p.stats.Agents)
		}
		p.record(b)
		record(b, "resident-MB", s.residentBytes()/1e6)
		for i, series := range [][]float64{heap, goroutines, files} {
			// The first quarter is left out, while caches fill.
			name, quarter := []string{"live-heap-MB", "goroutines", "open-files"}[i], len(series)/4
			record(b, name, median(series[3*quarter:]))
			if quarter >= 60 { // in a shorter run they are filling still
				record(b, name+"-last/second-quarter", median(series[3*quarter:])/median(series[quarter:2*quarter]), exactly(1.1))
			}
		}
		s.close()
	}
}

func median(series []float64) float64 { return slices.Sorted(slices.Values(series))[len(series)/2] }
