package geom

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/terrain"
)

// column is everything over one point of the ground, found with no cells and no caches.
type column struct {
	x, z, floor          float64
	steep, known, beyond bool
	chunk                components.Chunk
	layers               []layer // one for each solid of the scene
}

type layer struct {
	low, high, top float64
	met, steep     bool
	entity         components.EntityID
}

func (s *scene) column(x, z float64) column {
	c := column{
		x: x, z: z, known: true, beyond: max(math.Abs(x), math.Abs(z)) > s.radius, chunk: grid.ChunkAt(x, z, s.size),
	}
	if s.patches[c.chunk] == nil {
		s.patches[c.chunk] = new(terrain.Patch)
		s.landscape.Fill(s.patches[c.chunk], c.chunk)
	}
	u, v := (x-float64(c.chunk.X)*s.size)*(16/s.size), (z-float64(c.chunk.Z)*s.size)*(16/s.size)
	c.floor, c.steep = s.patches[c.chunk].Height(u, v), s.patches[c.chunk].Slope(u, v) > steepest*s.size/16
	for chunk := range s.unknown {
		if dx, dz := chunk.X-c.chunk.X, chunk.Z-c.chunk.Z; dx*dx <= 1 && dz*dz <= 1 {
			c.known = false
		}
	}
	for _, o := range s.obstacles {
		local := o.ToLocal(Vec3{X: x, Z: z})
		for i := range o.Shape.solids {
			low, high, steep := o.Shape.solids[i].span(local.X, local.Z)
			low, high = low+o.At.Y, high+o.At.Y
			c.layers = append(c.layers, layer{low, high, o.Shape.solids[i].top + o.At.Y, low <= high, steep, o.Entity})
		}
	}
	return c
}

// footing returns the highest surface within a step of the feet, and its layer or -1 for the terrain.
func (c *column) footing(feet float64) (at Vec3, on int) {
	height, on := c.floor, -1
	for i, l := range c.layers {
		if l.met && l.high > height && l.high <= feet+StepHeight+slack {
			height, on = l.high, i
		}
	}
	return Vec3{X: c.x, Y: components.Round(height), Z: c.z}, on
}

func (l layer) overlaps(feet, body float64) bool {
	return l.met && l.high > feet+StepHeight+slack && l.low < body+Headroom-slack
}

func (s *scene) slowTrouble(c *column, at Vec3, on int, who components.OwnerID) trouble {
	return trouble{outside: c.beyond, deep: at.Y < -WadeDepth, steep: on < 0 && c.steep, barrier: s.Barrier(c.chunk, who)}
}

// slowSweep judges every sample against every solid.
func (s *scene) slowSweep(walk Walk) Leg {
	start := s.column(walk.From.X, walk.From.Z)
	if !start.known {
		return Leg{End: walk.From, Unknown: true}
	}
	at, on := start.footing(max(walk.From.Y, start.floor))
	startY, behind, was := at.Y, start, s.slowTrouble(&start, at, on, walk.Who)
	dx, dz := walk.ToX-at.X, walk.ToZ-at.Z
	whole := math.Sqrt(dx*dx + dz*dz)
	length := min(whole, walk.MaxMeters)
	for n := 1.0; n <= math.Ceil(length/sampleMeters); n++ {
		meters := min(n*sampleMeters, length)
		here := s.column(components.Round(walk.From.X+dx/whole*meters), components.Round(walk.From.Z+dz/whole*meters))
		if !here.known {
			return Leg{End: at, Unknown: true}
		}
		to, on := here.footing(at.Y)
		blocked, lowest := components.Blocked{}, math.Inf(1)
		for i, l := range here.layers {
			if l.high > here.floor && l.overlaps(at.Y, max(at.Y, to.Y)) && !start.layers[i].overlaps(startY, startY) &&
				l.low < lowest {
				blocked, lowest = components.Blocked{Reason: components.BlockSolid, Entity: l.entity}, l.low
			}
		}
		climbs := false
		if on >= 0 {
			l, before := here.layers[on], behind.layers[on]
			climbs = l.steep && l.high > at.Y && l.top > at.Y+StepHeight+slack && (!before.met || before.high < l.high)
		}
		is := s.slowTrouble(&here, to, on, walk.Who)
		switch drops := walk.Careful && to.Y < at.Y-StepHeight-slack; {
		case blocked.Reason != components.BlockNone:
		case is.outside && !was.outside:
			blocked.Reason = components.BlockWorldEdge
		case !is.barrier.IsZero() && is.barrier != was.barrier:
			blocked.Reason = components.BlockClosedLand
		case is.deep && !was.deep:
			blocked.Reason = components.BlockWater
		case climbs || (is.steep || drops) && !was.steep:
			blocked.Reason = components.BlockSlope
		default:
			at, behind, was = to, here, is
			continue
		}
		return Leg{End: at, Blocked: blocked}
	}
	return Leg{End: at}
}

// dice draws evenly, where rapid's own numbers favour the small.
type dice struct{ *rapid.T }

func (d dice) between(least, most float64) float64 {
	_, part := math.Modf(float64(rapid.Uint32().Draw(d.T, "roll")) * math.Phi)
	return components.Round(least + (most-least)*part)
}

func (d dice) oneIn(n float64) bool { return d.between(0, n) > n-1 }

func pick[T any](d dice, from ...T) T { return from[int(d.between(0, float64(len(from))-0.01))] }

// near favours the edges of cells and chunks, and the millimetres beside them.
func (d dice) near(middle Vec3, cell float64) Vec3 {
	along := func(v float64) float64 {
		if v += d.between(-14, 14); d.oneIn(3) {
			v = math.Round(v/cell)*cell + pick(d, 0, 0, -0.001, 0.001, -0.003, WalkerRadius)
		}
		return components.Round(v)
	}
	return Vec3{X: along(middle.X), Z: along(middle.Z)}
}

func (d dice) solid() Solid {
	x, long, high := d.between(-4, 4), d.between(0.01, 6), pick(d, 0.2, 0.5, d.between(0.1, 4))
	switch pick(d, "block", "block", "wedge", "pyramid", "tumbled") {
	case "block":
		low := pick(d, 0, 0, -1, d.between(0, 2.5))
		return block(x, x+long, low, low+high)
	case "wedge":
		return wedge(x, x+long, high)
	case "pyramid":
		return pyramid(x, long/2, high)
	}
	points := corners(-long/2, long/2, 0, high, -1, 1)
	first, second := NewPose(Vec3{}, d.between(0, 360)), NewPose(Vec3{X: x}, d.between(0, 360))
	for i, p := range points {
		p = first.ToWorld(Vec3{X: p.X, Y: p.Z, Z: p.Y})
		points[i] = second.ToWorld(Vec3{X: p.X, Y: p.Z, Z: p.Y})
	}
	return convex(points...)
}

// scene returns a world and a chunk's corner in it, often by the world's edge or on a shore or a cliff.
func (d dice) scene() (s *scene, middle Vec3) {
	kind, size := pick(d, terrain.Flat, terrain.Natural), pick(d, 32, 32, 10, 48)
	s = newScene(kind, int64(d.between(0, 9)), size, 100_000)
	for range 200 {
		middle = Vec3{X: math.Round(d.between(-200, 200)), Z: math.Round(d.between(-200, 200))}.Times(s.size)
		if c := s.column(middle.X, middle.Z); kind == terrain.Flat || math.Abs(c.floor+WadeDepth) < 0.5 || c.steep {
			break
		}
	}
	if kind == terrain.Flat && d.oneIn(2) {
		d.roughen(s, middle)
	} else if d.oneIn(4) {
		s = newScene(kind, 1, size, max(math.Abs(middle.X), math.Abs(middle.Z))+math.Round(d.between(0, 12)))
	}
	return s, middle
}

// roughen scatters lone pits and peaks, some so low that only one triangle of a square is too steep.
func (d dice) roughen(s *scene, middle Vec3) {
	heights, square := map[Vec3]float64{}, s.size/(terrain.Points-1)
	for range 10 {
		at := d.near(middle, s.size/4).Times(1 / square)
		heights[Vec3{X: math.Round(at.X), Z: math.Round(at.Z)}] = pick(d, -2.5, 0.85*square, 0.85*square, 2*square)
	}
	for i := range 4 {
		s.sculpt(grid.ChunkAt(middle.X-float64(i&1), middle.Z-float64(i>>1), s.size), func(x, z float64) float64 {
			return 1 + heights[Vec3{X: math.Round(x / square), Z: math.Round(z / square)}]
		})
	}
}

// change builds, demolishes, fences, unloads or trims.
func (d dice) change(s *scene, middle Vec3) {
	at := d.near(middle, s.size/4)
	chunk := grid.ChunkAt(at.X, at.Z, s.size)
	if len(s.unknown) > 0 && d.oneIn(2) {
		clear(s.unknown)
		s.Forget(Around(middle, 10*s.size))
	}
	switch roll := d.between(0, 20); {
	case roll < 14:
		at.Y = components.Round(s.column(at.X, at.Z).floor + pick(d, 0, d.between(-1, 1)))
		s.lazy = d.oneIn(2)
		s.build(at, pick(d, 0, 90, -180, d.between(-360, 360), d.between(0, 90)),
			[]Solid{d.solid(), d.solid()}[pick(d, 0, 1):]...)
	case roll < 16 && len(s.obstacles) > 0:
		i := int(d.between(0, float64(len(s.obstacles))-0.01))
		s.Remove(s.standing[i])
		s.obstacles, s.standing = slices.Delete(s.obstacles, i, i+1), slices.Delete(s.standing, i, i+1)
	case roll < 17.5:
		s.claims[chunk] = components.ClaimID{pick[byte](d, 0, 1, 2)}
		s.Forget(Around(at, 0))
	case roll < 18.5:
		gone := components.Chunk{X: chunk.X + pick[int32](d, -1, 0, 1), Z: chunk.Z + pick[int32](d, -2, -1, 1, 2)}
		s.unknown[gone] = true
		s.Forget(Around(Vec3{X: float64(gone.X), Z: float64(gone.Z)}.Times(s.size), 0))
	case !s.sculpted: // the ground would make a trimmed chunk anew from the seed
		s.Trim()
	}
}

func TestSweepEqualsTheSlowSweep(t *testing.T) {
	endings := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		d := dice{t}
		s, middle := d.scene()
		var from Vec3
		for i := range 30 {
			d.change(s, middle)
			if i == 0 || d.oneIn(2) { // otherwise from where the last walk ended: against a wall, or on a roof
				from = d.near(middle, s.size/4)
				from.Y = components.Round(s.column(from.X, from.Z).floor + pick(d, 0, 0, d.between(-2, 5)))
			}
			to, hair := d.near(middle, s.size/4), pick(d, 0, 0.001, -0.001, 0.003)
			walk := Walk{
				From: from, ToX: pick(d, to.X, to.X, from.X+hair), ToZ: pick(d, to.Z, to.Z, from.Z+hair),
				MaxMeters: pick(d, 32, 32, d.between(0, 20), d.between(-0.1, 0.3)), Who: pick(d, stranger, stranger, landlord),
				Careful: d.oneIn(3),
			}
			got, want := s.Sweep(walk), s.slowSweep(walk)
			if got != want {
				t.Fatalf("%+v\n got %+v\nwant %+v", walk, got, want)
			}
			_, wasFree := s.Surface(from, walk.Who)
			if standing, free := s.Surface(got.End, walk.Who); wasFree && !got.Unknown && (!free || standing != got.End) {
				t.Fatalf("%+v ends at %v, where Surface gives %v and free %t", walk, got.End, standing, free)
			}
			if from = got.End; got.Unknown {
				endings["unknown ground"]++
			} else {
				endings[got.Blocked.Reason.String()]++
			}
		}
	})
	if t.Log(endings); !t.Failed() && len(endings) != len(components.Members[components.BlockReason]())+1 {
		t.Errorf("the scenes do not end walks in every way: %v", endings)
	}
}

// The slow sweep shares Solid.span, so this holds solids to a box's own measurements.
func TestAThinWallIsNeverPassedAndIsMetAtTheRadius(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, s := dice{t}, level()
		thick, inDesign, inWorld := pick(d, 0, 0.001, d.between(0, 0.5)), pick(d, 0, d.between(0, 360)),
			pick(d, 0, d.between(0, 360))
		at, turn := d.near(Vec3{X: -32}, 8), NewPose(Vec3{}, inDesign)
		points := corners(-thick/2, thick/2, 1, 4, -20, 20)
		for i := range points {
			points[i] = turn.ToWorld(points[i])
		}
		wall, frame := s.build(at, inWorld, convex(points...)), NewPose(at, inDesign+inWorld)
		from := frame.ToWorld(Vec3{X: -d.between(0.6, 9), Y: 1, Z: d.between(-15, 15)}).Rounded()
		to, stride := frame.ToWorld(Vec3{X: d.between(0, 9), Z: d.between(-15, 15)}), pick(d, 0.07, 0.6, 600)
		var leg Leg
		for range 600 { // it keeps on pushing after it is stopped
			leg = s.Sweep(Walk{From: from, ToX: to.X, ToZ: to.Z, MaxMeters: stride})
			from = leg.End
		}
		gap := -frame.ToLocal(from).X - thick/2
		if leg.Blocked != (components.Blocked{Reason: components.BlockSolid, Entity: wall.Entity}) || gap < 0.3-1e-6 ||
			gap > 0.402 {
			t.Fatalf("%+v is %.4f m from the wall", leg, gap)
		}
	})
}

func TestAWallIsMetWhereOnlyRoundingTouchesIt(t *testing.T) {
	s := level()
	s.build(Vec3{Y: 1}, 0, convex(corners(7, 8, 0, 3, 2, 3.0001)...))
	ending{solid, 6.7, 1}.check(t, s.Sweep(Walk{From: Vec3{Y: 1, Z: 3.301}, ToX: 12, ToZ: 3.3, MaxMeters: 32}))
}

func TestASweepAllocatesNothing(t *testing.T) {
	s := level()
	s.build(Vec3{Y: 1}, 30, wedge(-2, 2, 0.4), block(9, 10, 0, 3))
	if n := testing.AllocsPerRun(20, func() {
		s.Sweep(Walk{From: Vec3{X: -9, Y: 1, Z: 5}, ToX: 18, ToZ: -10, MaxMeters: 32})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
