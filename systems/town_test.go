package systems

import (
	"iter"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

type (
	vec   = components.Vec3
	ticks = components.Ticks
)

const (
	chunkMeters = 16
	edgeMeters  = 70
)

// town is walkers on level ground at 1 m. It is their Ground, its Land and their Host. A region is 2 by 2 chunks.
type town struct {
	*Walkers
	ground    *geom.Ground
	now       ticks
	folk      []ecs.Entity
	heard     []news // by entity index
	obstacles []*geom.Standing
	built     byte
	closed    map[components.Chunk]bool // to all but the first walker
	unknown   map[components.Chunk]bool
	asleep    bool
	lastSwept Leg
	onMoved   func(e ecs.Entity)
}

// news is what the host has been told of a walker.
type news struct {
	shown, saved state
	chunk        components.Chunk
	moves        int
}

type state struct {
	components.Transform
	components.Movement
}

func newTown() *town {
	w := &town{closed: map[components.Chunk]bool{}, unknown: map[components.Chunk]bool{}, now: 1000}
	w.ground = geom.NewGround(terrain.New(terrain.Flat, 0, chunkMeters), w, chunkMeters, edgeMeters)
	world := ecs.NewWorld()
	w.Walkers = NewWalkers(Tables{
		world, grid.New(chunkMeters), ecs.Register[components.Transform](world), ecs.Register[components.Movement](world),
	}, chunkMeters, w, w)
	return w
}

func ownerOf(e ecs.Entity) components.OwnerID {
	return components.PlayerOwner(components.PlayerID{byte(e.Index())})
}

func regionOf(c components.Chunk) components.Chunk { return components.Chunk{X: c.X >> 1, Z: c.Z >> 1} }

func (w *town) Known(c components.Chunk) bool                    { return !w.unknown[c] }
func (w *town) Fenced(c components.Chunk) bool                   { return w.closed[c] }
func (w *town) Awake(components.Chunk) bool                      { return !w.asleep }
func (w *town) Approach(e ecs.Entity, _ Rect) components.OwnerID { return ownerOf(e) }
func (w *town) Wild(components.Chunk) iter.Seq[geom.Obstacle] {
	return func(func(geom.Obstacle) bool) {}
}
func (w *town) Fall(ecs.Entity, float64, components.Ticks) {}
func (w *town) Steer(e ecs.Entity) components.Vec3         { return w.Movements.Get(e).Goal.Value }
func (w *town) Reroute(ecs.Entity, components.Ticks) bool  { return false }

func (w *town) Barrier(_ components.Chunk, who components.OwnerID) components.ClaimID {
	if who == ownerOf(w.folk[0]) {
		return components.ClaimID{}
	}
	return components.ClaimID{1}
}

func (w *town) Sweep(walk Walk) Leg {
	w.lastSwept = w.ground.Sweep(walk)
	return w.lastSwept
}

func (w *town) Ended(ecs.Entity, components.Blocked) {}

func (w *town) Moved(e ecs.Entity, promised bool) {
	n := &w.heard[e.Index()]
	if n.shown, n.moves = w.row(e), n.moves+1; promised {
		n.saved = n.shown
	}
	if w.onMoved != nil {
		w.onMoved(e)
	}
}

func (w *town) Crossed(e ecs.Entity, from, to components.Chunk) bool {
	if n := &w.heard[e.Index()]; n.chunk == from { // otherwise it stays wrong, for audit to find
		n.chunk = to
	}
	return regionOf(from) != regionOf(to)
}

func (w *town) row(e ecs.Entity) state { return state{*w.Transforms.Get(e), *w.Movements.Get(e)} }

func (w *town) present(e ecs.Entity) (s state) {
	s.Transform, s.Movement = w.Present(e, w.now)
	return s
}

func (w *town) load(s state) ecs.Entity {
	e := w.World.Create(w.Mask())
	*w.Transforms.Get(e), *w.Movements.Get(e) = s.Transform, s.Movement
	w.Enter(e, 77*e.Index())
	w.folk = append(w.folk, e)
	w.heard = append(w.heard, news{shown: w.row(e), chunk: w.Grid.ChunkAt(s.Position.X, s.Position.Z)})
	w.Rouse(e, w.now)
	return e
}

func (w *town) settler(x, z, speed, wanderMeters float64) ecs.Entity {
	at := vec{X: x, Y: 1, Z: z}
	return w.load(state{
		components.Transform{Position: at},
		components.Movement{SpeedMetersPerSecond: speed, WanderRadiusMeters: wanderMeters, Home: at},
	})
}

func (w *town) run(n ticks) {
	w.now += n
	w.Advance(w.now)
}

// build puts up a box with half its width and depth in size.X and size.Z, and its height in size.Y.
func (w *town) build(x, z, yaw float64, size vec) {
	var corners []vec
	for i := range 8 {
		corners = append(corners, vec{X: size.X * float64(i&1*2-1), Y: size.Y * float64(i>>2), Z: size.Z * float64(i&2-1)})
	}
	w.built++
	o := geom.Obstacle{
		Pose: geom.NewPose(vec{X: x, Y: 1, Z: z}, yaw), Entity: components.EntityID{w.built},
		Shape: geom.NewShape([]geom.Solid{geom.NewSolid(corners, nil)}),
	}
	w.Disturb(o.Reach(), w.now, func() { w.obstacles = append(w.obstacles, w.ground.Add(o)) })
}

func (w *town) demolish(i int) {
	w.Disturb(w.obstacles[i].Reach(), w.now, func() { w.ground.Remove(w.obstacles[i]) })
	w.obstacles = slices.Delete(w.obstacles, i, i+1)
}

// toggle closes or opens a chunk, or unloads or loads it.
func (w *town) toggle(set map[components.Chunk]bool, c components.Chunk) {
	middle := vec{X: float64(c.X) + 0.5, Z: float64(c.Z) + 0.5}.Times(chunkMeters)
	w.Disturb(geom.Around(middle, 1.5*chunkMeters), w.now, func() {
		set[c] = !set[c]
		w.ground.Forget(geom.Around(middle, 0))
	})
}

// drawn is where a client that has heard only the news puts a walker.
func (n *news) drawn(now ticks) vec {
	s := n.shown
	if !s.Target.Set {
		return s.Position
	}
	part := s.SpeedMetersPerSecond * (now - s.Since).Seconds() / distance(s.Position, s.Target.Value)
	return s.Position.Add(s.Target.Value.Sub(s.Position).Times(min(part, 1)))
}

// audit holds the tables, the grid, Present and the host's news to each other.
func (w *town) audit(t rapid.TB) {
	t.Helper()
	const rounding = 0.003
	walking := 0
	for i, e := range w.folk {
		w.lastSwept = Leg{}
		n, row, is := &w.heard[i], w.row(e), w.present(e)
		slack, drawn := rounding, n.drawn(w.now)
		if w.lastSwept.Blocked.Reason != components.BlockNone { // it is cutting a corner between two samples
			slack += 0.1
		}
		chunk, _ := w.Grid.ChunkOf(e)
		square := geom.Around(vec{X: float64(chunk.X) + 0.5, Z: float64(chunk.Z) + 0.5}.Times(chunkMeters), chunkMeters/2)
		for fault, found := range [...]bool{
			0: row != n.shown || chunk != n.chunk,
			1: row.Goal != n.saved.Goal || row.Goal.Set && row != n.saved,
			2: distance(drawn, is.Position) > slack || is.Position != is.Position.Rounded(),
			3: !slices.Contains(w.Grid.Within(nil, drawn.X, drawn.Z, rounding, int64(w.now)), e),
			4: !square.Grown(slack).Holds(is.Position.X, is.Position.Z),
			5: regionOf(chunk) != regionOf(w.Grid.ChunkAt(row.Position.X, row.Position.Z)),
		} {
			if found {
				t.Fatalf("tick %d, walker %d: %s\nin chunk %v, drawn at %v\npresent %+v\nrow %+v\nnews %+v", w.now, i,
					auditFaults[fault], chunk, drawn, is, row, *n)
			}
		}
		if row.Target.Set {
			walking++
		}
	}
	if w.Walking() != walking {
		t.Fatalf("Walking is %d, and %d are on a leg", w.Walking(), walking)
	}
}

var auditFaults = [...]string{
	"the host was not told", "a walk to a goal changed with no promise", "Present is not where a client draws it",
	"the grid has it elsewhere", "it is filed in the wrong chunk", "its row is in another region",
}

// roll draws evenly, where rapid's own numbers favour the small.
func roll(t *rapid.T, least, most float64) float64 {
	_, part := math.Modf(float64(rapid.Uint32().Draw(t, "roll")) * math.Phi)
	return components.Round(least + (most-least)*part)
}

func oneOf[T any](t *rapid.T, from ...T) T { return from[int(roll(t, 0, float64(len(from))-0.01))] }

// upheaval returns a random change to the ground, most often in some walker's way.
func upheaval(t *rapid.T, w *town) func(*town) {
	s := w.present(oneOf(t, w.folk...))
	at := s.Position.Add(vec{X: roll(t, -2, 2), Z: roll(t, -2, 2)})
	if s.Target.Set {
		at = at.Add(s.Target.Value.Sub(s.Position).Times(roll(t, -0.3, 1.1))).Rounded()
	}
	switch kind := roll(t, 0, 8); {
	case kind < 1:
		return func(w *town) { w.toggle(w.closed, w.Grid.ChunkAt(at.X, at.Z)) }
	case kind < 3 && len(w.obstacles) > 0:
		i := max(0, len(w.obstacles)-oneOf(t, 1, 1, 2, 5))
		return func(w *town) { w.demolish(i) }
	}
	yaw, size := roll(t, 0, 360), vec{X: roll(t, 0.01, 2), Y: oneOf(t, 0.2, 0.4, 3, 3), Z: roll(t, 1, 6)}
	return func(w *town) { w.build(at.X, at.Z, yaw, size) }
}

func (w *town) expect(t *testing.T, e ecs.Entity, x float64, hasGoal bool) {
	t.Helper()
	if w.audit(t); w.present(e).Position != (vec{X: x, Y: 1}) || w.present(e).Goal.Set != hasGoal {
		t.Fatalf("at tick %d it is %+v, want x = %v and a goal: %t", w.now, w.present(e), x, hasGoal)
	}
}

// distance is measured on the ground plane.
func distance(a, b vec) float64 { return math.Sqrt((b.X-a.X)*(b.X-a.X) + (b.Z-a.Z)*(b.Z-a.Z)) }
