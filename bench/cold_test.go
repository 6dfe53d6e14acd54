//go:build unix

package bench

import (
	"log/slog"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/world"
)

// cold has the crowd's density, so each region holds about 31,000 things.
var cold = populate.Plan{Walkers: 833_334, Buildings: 166_666, SideMeters: 2900}

// BenchmarkCold is a world of a million stored entities that nobody is in: starting it, leaving it be, and waking a
// region.
func BenchmarkCold(b *testing.B) {
	for b.Loop() {
		dir, log := b.TempDir(), slog.New(slog.DiscardHandler)
		settings, err := config.Load("", dir, []string{"World.Seed=1", "World.Terrain=Flat"})
		must(b, err)
		placed, err := populate.Folder(b.Context(), dir, world.Options{Config: settings, Log: log, Seed: [32]byte{1}}, cold)
		must(b, err)
		record(b, "stored", float64(placed.Walkers+placed.Buildings))
		debug.FreeOSMemory()

		s, began := &scene{b: b}, time.Now()
		s.Server, err = server.Open(server.Options{
			Config: settings, DataDir: dir, Listen: "127.0.0.1:0", AdminListen: "127.0.0.1:0", Log: log,
		})
		must(b, err)
		record(b, "listening-ms", milliseconds(time.Since(began)), guide(1000))

		s.run() // the store may still be tidying up after populate
		used := processorTime(b)
		_, _, spanned := s.run()
		record(b, "idle-%core", 100*float64(processorTime(b)-used)/float64(spanned), ratio(1))

		var slowestWake, slowestTick time.Duration
		for i := range 5 {
			middle, before, began := components.Vec3{X: 256 + 512*float64(i%3-1), Z: 256 - 512*float64(i/3)}, s.Loop.Stats(),
				time.Now()
			for s.Loop.World.Census().Active == before.Active {
				_ = s.Loop.World.Watch(geom.Around(middle, 0), nil) // it says to wait until the region is in
				slowestTick = max(slowestTick, s.tick())
			}
			if slowestWake = max(slowestWake, time.Since(began)); s.Loop.Stats().Entities-before.Entities < 30_000 {
				b.Fatalf("the region holds only %d", s.Loop.Stats().Entities-before.Entities)
			}
			for range world.PassesPerSecond {
				slowestTick = max(slowestTick, s.tick())
			}
		}
		record(b, "slowest-wake-ms", milliseconds(slowestWake), guide(300))
		record(b, "slowest-tick-ms", milliseconds(slowestTick), guide(50))
		s.close()
	}
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
