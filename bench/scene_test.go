package bench

import (
	"log/slog"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/world"
)

const (
	queriesPerTick    = 1000
	queryRadiusMeters = 16
	// warmTicks lets every wanderer set off, and end a few legs, before anything is measured.
	warmTicks = 600
	syncTicks = 10
)

// scene is a real server whose loop the benchmark steps, so that it can time each tick and add queries to it.
type scene struct {
	*server.Server
	b          *testing.B
	dir        string
	placed     populate.Placed
	sideMeters float64
	queries    int
	random     *rand.Rand
	asked      []grid.Query
	found      []int // by each query
	due        time.Time
	beforeTick func()

	populatedPeakBytes float64
}

// newScene populates a world, stops it and serves it, as an operator would.
func newScene(b *testing.B, plan populate.Plan, sets ...string) *scene {
	b.Helper()
	dir, log := b.TempDir(), slog.New(slog.DiscardHandler)
	settings, err := config.Load("", dir, append([]string{
		"World.Seed=1", "World.KeepAwake=true", "Transport.MaxConnectionsPerAddress=10000",
		"AccountApi.RegistrationBurst=10000", "AccountApi.RegistrationsPerMinute=10000",
	}, sets...))
	must(b, err)
	resetPeak(b)
	s := &scene{b: b, dir: dir, sideMeters: plan.SideMeters, random: rand.New(rand.NewPCG(1, 2))}
	if plan.Walkers+plan.Buildings > 0 {
		s.placed, err = populate.Folder(b.Context(), dir, world.Options{Config: settings, Log: log, Seed: [32]byte{1}}, plan)
		must(b, err)
	}
	s.populatedPeakBytes = peakBytes(b)
	s.open(settings)
	for s.Loop.Stats().Unloaded > 0 {
		s.tick()
	}
	return s
}

func (s *scene) open(settings config.Config) {
	resetPeak(s.b)
	var err error
	s.Server, err = server.Open(server.Options{
		Config: settings, DataDir: s.dir, Listen: "127.0.0.1:0", AdminListen: "127.0.0.1:0",
		Log: slog.New(slog.DiscardHandler),
	})
	must(s.b, err)
}

// reopen restarts the server with the default settings, but for some.
func (s *scene) reopen(sets ...string) {
	s.close()
	s.Server = nil
	settings, err := config.Load("", s.dir, sets)
	must(s.b, err)
	s.open(settings)
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (s *scene) close() { must(s.b, s.Close()) }

func (s *scene) warm() {
	for range warmTicks {
		s.pass()
	}
}

// pass is a tick that waits only for the disk.
func (s *scene) pass() {
	s.Loop.Pass()
	if s.Store.Behind() || s.Loop.World.Pass()%syncTicks == 0 {
		must(s.b, s.Store.Wait())
	}
}

// tick waits for its turn at 20 Hz, as in service: between ticks the caches go cold, and other goroutines run.
func (s *scene) tick() time.Duration {
	time.Sleep(time.Until(s.due))
	if s.due = s.due.Add(loop.Period); time.Until(s.due) < 0 {
		s.due = time.Now().Add(loop.Period)
	}
	if s.beforeTick != nil {
		s.beforeTick()
	}
	return s.work()
}

// work is one tick and its queries.
func (s *scene) work() time.Duration {
	start := time.Now()
	s.Loop.Pass()
	s.asked, s.found = s.asked[:0], slices.Grow(s.found[:0], s.queries)[:s.queries]
	for range s.queries {
		x, z := (s.random.Float64()-0.5)*s.sideMeters, (s.random.Float64()-0.5)*s.sideMeters
		s.asked = append(s.asked, grid.Query{X: x, Z: z, RadiusMeters: queryRadiusMeters})
	}
	w := s.Loop.World
	w.Grid.WithinEach(s.asked, int64(w.Now()), func(query int, found []ecs.Entity) { s.found[query] = len(found) })
	return time.Since(start)
}

// run returns the median and the 99th percentile of the measured ticks, and the time that they spanned.
func (s *scene) run() (p50, p99, spanned time.Duration) {
	times, start := make([]time.Duration, *ticks), time.Now()
	for i := range times {
		times[i] = s.tick()
	}
	slices.Sort(times)
	return times[len(times)/2], times[(len(times)-1)*99/100], time.Since(start)
}

// onOneCore returns the median tick with one core for the whole process.
func (s *scene) onOneCore() time.Duration {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p50, _, _ := s.run()
	return p50
}

// inYardsticks returns the median tick as a multiple of the yardstick. Both run back to back, in short turns, so that
// both have warm caches and meet the same noise.
func (s *scene) inYardsticks() (p50 float64, yardstick time.Duration) {
	const ticksPerTurn = 20
	var ratios []float64
	var yardsticks []time.Duration
	for range *ticks / ticksPerTurn {
		yardsticks = append(yardsticks, yardstickDuration())
		for range ticksPerTurn {
			ratios = append(ratios, float64(s.work())/float64(yardsticks[len(yardsticks)-1]))
		}
	}
	slices.Sort(ratios)
	slices.Sort(yardsticks)
	return ratios[len(ratios)/2], yardsticks[len(yardsticks)/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
