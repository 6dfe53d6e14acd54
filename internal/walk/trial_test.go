package walk

import (
	"iter"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

const (
	chunkMeters = 16
	halfMeters  = 150
)

// town is walkers among boxes and steps on natural terrain, and is their land, host and scouts. A region is 4 by 4
// chunks, one chunk is closed, and one strip is asleep.
type town struct {
	*Walkers
	packed   *Packed
	ground   *geom.Ground
	random   *rand.Rand
	folk     []ecs.Entity
	heard    []news // by entity index
	attended int    // on the world's goroutine
}

type news struct {
	strolls, promises int
	chunk             components.Chunk
}

func newTown(seed uint64, walkers int, scouts bool) *town {
	w, world := &town{random: rand.New(rand.NewPCG(seed, 0))}, ecs.NewWorld()
	w.ground = geom.NewGround(terrain.New(terrain.Natural, int64(seed), chunkMeters), w, chunkMeters, halfMeters)
	w.packed = NewPacked(world)
	w.Walkers = New(Tables{world, grid.New(chunkMeters), ecs.Register[components.Transform](world), w.packed},
		chunkMeters, w.ground, w)
	w.SetBudget(w)
	if scouts {
		w.UseScouts(w)
	}
	for range 600 {
		w.build(0)
	}
	for len(w.folk) < walkers {
		at, free := w.ground.Surface(w.somewhere(), components.OwnerID{})
		if !free {
			continue
		}
		e := world.Create(w.Mask())
		w.Transforms.Get(e).Position = at
		w.packed.Set(e, components.Movement{
			SpeedMetersPerSecond: float64(2 + len(w.folk)%3), WanderRadiusMeters: 16, Home: at,
		})
		w.Enter(e, w.random.Uint32())
		if len(w.folk)%7 == 0 {
			w.Weigh(e)
		}
		w.Rouse(e, 0)
		w.folk, w.heard = append(w.folk, e), append(w.heard, news{chunk: w.chunkAt(at.X, at.Z)})
	}
	return w
}

func (w *town) somewhere() components.Vec3 {
	along := func() float64 { return (w.random.Float64()*2 - 1) * halfMeters }
	return components.Vec3{X: along(), Z: along()}.Rounded()
}

func (w *town) build(now components.Ticks) {
	at, _ := w.ground.Surface(w.somewhere(), components.OwnerID{})
	var corners []components.Vec3
	for i, height := 0, []float64{0.3, 3}[w.random.IntN(2)]; i < 8; i++ {
		corners = append(corners, components.Vec3{X: float64(i&1*4 - 2), Y: height * float64(i>>2), Z: float64(i&2 - 1)})
	}
	o := geom.Obstacle{
		Pose: geom.NewPose(at, w.random.Float64()*360), Shape: geom.NewShape([]geom.Solid{geom.NewSolid(corners, nil)}),
	}
	w.Disturb(o.Reach(), now, func() { w.ground.Add(o) })
}

func (w *town) Known(components.Chunk) bool    { return true }
func (w *town) Fenced(c components.Chunk) bool { return c == components.Chunk{X: 1, Z: 1} }
func (w *town) Barrier(components.Chunk, components.OwnerID) components.ClaimID {
	return components.ClaimID{1}
}
func (w *town) Wild(components.Chunk) iter.Seq[geom.Obstacle] {
	return slices.Values([]geom.Obstacle(nil))
}

func (w *town) Awake(c components.Chunk) bool                           { return c.X>>2 != 2 }
func (w *town) Approach(ecs.Entity, geom.Rect) (who components.OwnerID) { return who }
func (w *town) Ended(ecs.Entity, components.Blocked)                    {}
func (w *town) Fall(ecs.Entity, float64, components.Ticks)              {}
func (w *town) Steer(e ecs.Entity) components.Vec3                      { return w.packed.Get(e).Goal.Value }
func (w *town) Reroute(ecs.Entity, components.Ticks) bool               { return false }

func (w *town) Moved(e ecs.Entity, promised bool) {
	if n := &w.heard[e.Index()]; promised {
		n.promises++
	} else {
		n.strolls++
	}
}

func (w *town) Crossed(e ecs.Entity, from, to components.Chunk) bool {
	if n := &w.heard[e.Index()]; n.chunk == from { // otherwise it stays wrong
		n.chunk = to
	}
	return w.Restarts(from, to)
}

func (w *town) NewScout() *geom.Scout      { return w.ground.NewScout(5 * time.Microsecond) }
func (w *town) Free(components.Chunk) bool { return true }
func (w *town) Prefetch([]ecs.Entity)      {}
func (w *town) Restarts(from, to components.Chunk) bool {
	return from.X>>2 != to.X>>2 || from.Z>>2 != to.Z>>2
}

func (w *town) Delay(components.OwnerID, components.Chunk) components.Ticks { return 0 }
func (w *town) Attended()                                                   { w.attended++ }
func (w *town) Scanned(int)                                                 {}
func (w *town) Spent() bool                                                 { return false }

// step is a tick, in which something is built and somebody is sent somewhere.
func (w *town) step(now components.Ticks) {
	w.Advance(now)
	w.build(now)
	w.Send(w.folk[w.random.IntN(len(w.folk))], w.somewhere(), Straight, now)
	if now%100 == 0 {
		w.ground.Trim()
		w.ground.Forget(geom.Around(components.Vec3{}, 40))
	}
}

func TestTrialsOnAnyNumberOfCoresEndAsThePlainPassDoes(t *testing.T) {
	const walkers, ticks = 2*blockRows + 100, 250
	run := func(cores int, scouts bool) *town {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		w := newTown(3, walkers, scouts)
		for now := range components.Ticks(ticks) {
			w.step(now)
		}
		return w
	}
	everyone := func(w *town) []ecs.Entity { return w.Grid.Within(nil, 0, 0, 100, ticks) }
	plain, first := run(1, false), run(1, true)
	for _, w := range []*town{first, run(2, true), run(8, true)} {
		for i, e := range w.folk {
			chunk, _ := w.Grid.ChunkOf(e)
			if w.load(e) != plain.load(e) || w.heard[i] != plain.heard[i] || chunk != w.heard[i].chunk {
				t.Fatalf("walker %d, filed in %v:\n got %+v %+v\nwant %+v %+v", i, chunk, w.load(e), w.heard[i],
					plain.load(e), plain.heard[i])
			}
		}
		if w.Walking() != plain.Walking() || len(everyone(w)) != len(everyone(plain)) {
			t.Errorf("%d walk and %d are near, not %d and %d", w.Walking(), len(everyone(w)), plain.Walking(),
				len(everyone(plain)))
		}
		if !slices.Equal(everyone(w), everyone(first)) || w.attended != first.attended {
			t.Error("the order of the grid, or what was left to the world's goroutine, depends on the cores")
		}
	}
	if first.attended > plain.attended/2 {
		t.Errorf("trials left %d of %d events", first.attended, plain.attended)
	}
}

func TestAStrollEndsWhereASweepOfItWould(t *testing.T) {
	onSteps := 0
	for seed := range uint64(6) {
		w := newTown(seed, 1500, true)
		for now := components.Ticks(0); now < 600; now += 40 {
			w.Advance(now)
			for _, e := range w.folk {
				k := w.load(e)
				if !k.Target.Set {
					continue
				}
				swept := w.ground.Sweep(k.retrace(k.step() * float64(k.arrives-k.Since)))
				if _, free := w.ground.Surface(k.Target.Value, k.who); !free || swept.End.Sub(k.Target.Value).Length() > 0.11 {
					t.Fatalf("seed %d: %+v is swept as %+v, and its end is free: %t", seed, k, swept, free)
				}
				if bare := w.ground.Floor(swept.End.X, swept.End.Z); math.Abs(swept.End.Y-bare.Y) > 0.1 {
					onSteps++
				}
			}
		}
	}
	if onSteps == 0 {
		t.Error("no stroll has ended on a step")
	}
}

func TestACrowdSharesItsManners(t *testing.T) {
	w := newTown(1, 1000, true)
	w.Advance(500)
	if manners := w.packed.manners.Len(); manners != 6 { // three speeds, heavy or not
		t.Errorf("there are %d", manners)
	}
}
