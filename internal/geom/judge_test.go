package geom

import (
	"math"
	"testing"

	"github.com/throng/throng/components"
)

const (
	arrives = components.BlockNone
	solid   = components.BlockSolid
	slope   = components.BlockSlope
	water   = components.BlockWater
	closed  = components.BlockClosedLand
	edge    = components.BlockWorldEdge
)

// ending is where along the X axis a walk ends, to within a sample short of x.
type ending struct {
	why  components.BlockReason
	x, y float64
}

func (want ending) check(t *testing.T, got Leg) {
	t.Helper()
	exact := want.why != arrives || got.End.X == want.x
	if !exact || got.Unknown || got.Blocked.Reason != want.why || got.Blocked.Entity.IsZero() == (want.why == solid) ||
		math.Abs(got.End.X-want.x) > 0.1001 || math.Abs(got.End.Y-want.y) > 0.001 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func stairs(rise, tread float64) (steps []Solid) {
	for i := range 6 {
		steps = append(steps, block(5+float64(i)*tread, 20, 0, float64(i+1)*rise))
	}
	return steps
}

func doorway(width, height float64) []Solid {
	return []Solid{
		convex(corners(5, 5.2, 0, 3, -3, -width/2)...), convex(corners(5, 5.2, 0, 3, width/2, 3)...),
		block(5, 5.2, height, 3),
	}
}

// Each walk goes from x = 0 to x = 12. Heights are above the level ground.
func TestWalkingAmongSolids(t *testing.T) {
	for name, c := range map[string]struct {
		solids  []Solid
		fromY   float64
		careful bool
		want    ending
	}{
		"a step of 0.5 m":   {solids: []Solid{block(5, 20, 0, 0.5)}, want: ending{arrives, 12, 0.5}},
		"a step of 0.505 m": {solids: []Solid{block(5, 20, 0, 0.505)}, want: ending{solid, 4.7, 0}},
		"the highest surface in a step": {
			solids: []Solid{block(5, 20, 0, 0.4), block(5, 20, 0, 0.2)}, want: ending{arrives, 12, 0.4},
		},
		"a buried solid":      {solids: []Solid{block(5, 20, -3, -0.1)}, want: ending{arrives, 12, 0}},
		"a door 1.9 m high":   {solids: doorway(1, 1.9), want: ending{arrives, 12, 0}},
		"a door 1.895 m high": {solids: doorway(1, 1.895), want: ending{solid, 4.7, 0}},
		"a door 0.602 m wide": {solids: doorway(0.602, 2), want: ending{arrives, 12, 0}},
		"a door 0.598 m wide": {solids: doorway(0.598, 2), want: ending{solid, 4.7, 0}},
		"1.9 m over a threshold": {
			solids: append(doorway(1, 2.1), block(5, 6, 0, 0.2)), want: ending{arrives, 12, 0},
		},
		"1.8 m over a threshold": {solids: append(doorway(1, 2), block(5, 6, 0, 0.2)), want: ending{solid, 4.7, 0}},
		"stairs":                 {solids: stairs(0.18, 0.25), want: ending{arrives, 12, 1.08}},
		"stairs of 0.5 m":        {solids: stairs(0.5, 0.3), want: ending{arrives, 12, 3}},
		"stairs of 0.51 m":       {solids: stairs(0.51, 0.3), want: ending{solid, 4.7, 0}},
		"a ramp of 45 degrees":   {solids: []Solid{wedge(5, 8, 3), block(8, 20, 0, 3)}, want: ending{arrives, 12, 3}},
		"a ramp of 46 degrees": {
			solids: []Solid{wedge(5, 8, 3.107), block(8, 20, 0, 3.107)}, want: ending{slope, 4.7, 0},
		},
		"feet rest on a ramp as drawn": {solids: []Solid{wedge(4, 20, 4)}, want: ending{arrives, 12, 2}},
		"a steep kerb within a step": {
			solids: []Solid{wedge(5, 5.2, 0.5), block(5.2, 20, 0, 0.5)}, want: ending{arrives, 12, 0.5},
		},
		"the back of a ramp": {solids: []Solid{wedge(11, 5, 2)}, want: ending{solid, 4.7, 0}},
		"down a steep face":  {solids: []Solid{pyramid(0, 2, 6)}, fromY: 6, want: ending{arrives, 12, 0}},
		"under a bridge":     {solids: []Solid{block(-5, 20, 2.5, 2.7)}, want: ending{arrives, 12, 0}},
		"over a bridge and a wall": {
			solids: []Solid{block(-5, 20, 2.5, 2.7), block(5, 6, 0, 2.5)}, fromY: 2.7, want: ending{arrives, 12, 2.7},
		},
		"off a ledge": {solids: []Solid{block(-5, 5, 0, 3)}, fromY: 3, want: ending{arrives, 12, 0}},
		"carefully off 0.5 m": {
			solids: []Solid{block(-5, 5, 0, 0.5)}, fromY: 0.5, careful: true, want: ending{arrives, 12, 0},
		},
		"carefully off 0.505 m": {
			solids: []Solid{block(-5, 5, 0, 0.505)}, fromY: 0.505, careful: true, want: ending{slope, 5.3, 0.505},
		},
		"carefully, with the floor gone": {
			solids: []Solid{block(-9, -5, 0, 3)}, fromY: 3, careful: true, want: ending{arrives, 12, 0},
		},
		"out of a wall": {solids: []Solid{block(-1, 3, 0, 3)}, want: ending{arrives, 12, 0}},
		"out of a wall, into the next": {
			solids: []Solid{block(-1, 3, 0, 3), block(3, 6, 0, 3)}, want: ending{solid, 2.7, 0},
		},
		"out of a steep pyramid":        {solids: []Solid{pyramid(0, 2, 3)}, want: ending{arrives, 12, 0}},
		"out of a steep pyramid's foot": {solids: []Solid{pyramid(-2, 2, 3)}, want: ending{arrives, 12, 0}},
		"out of a floor under a shelf": {
			solids: []Solid{block(-3, 3, 0, 0.3), block(-3, 3, 2, 2.2)}, want: ending{arrives, 12, 0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := level()
			s.build(Vec3{Y: 1}, 0, c.solids...)
			leg := s.Sweep(Walk{From: Vec3{Y: 1 + c.fromY}, ToX: 12, MaxMeters: 32, Careful: c.careful})
			leg.End.Y--
			c.want.check(t, leg)
		})
	}
}

// Each walk goes along z = 1 to x = 30, over ground that is level at 1 m up to x = 10.
func TestWalkingOverTerrain(t *testing.T) {
	bank := func(perMeter, height float64) func(x, z float64) float64 {
		return func(x, _ float64) float64 {
			return 1 + math.Copysign(min(max(x-10, 0)*perMeter, math.Abs(height)), height)
		}
	}
	river := func(x, _ float64) float64 { return min(1, math.Abs(x-18)/2-3) }
	for name, c := range map[string]struct {
		height func(x, z float64) float64
		solids []Solid
		fromX  float64
		want   ending
	}{
		"up 45 degrees":     {height: bank(1, 8), want: ending{arrives, 30, 9}},
		"up 45.3 degrees":   {height: bank(1.01, 8), want: ending{slope, 10, 1}},
		"down 45.3 degrees": {height: bank(1.01, -2.02), want: ending{slope, 10, 1}},
		"along a steep side": {
			height: func(x, z float64) float64 { return 1 + min(max(x-10, 0), 2)*z }, want: ending{slope, 10, 1},
		},
		"off a steep slope":  {height: bank(2, 8), fromX: 11, want: ending{arrives, 30, 9}},
		"water 1 m deep":     {height: bank(0.5, -2), want: ending{arrives, 30, -1}},
		"water 1.001 m deep": {height: bank(0.5, -2.001), want: ending{water, 15, -1}},
		"a river":            {height: river, want: ending{water, 14, -1}},
		"out of a river":     {height: river, fromX: 17, want: ending{arrives, 30, 1}},
		"a bridge":           {height: river, solids: []Solid{block(9, 27, 1, 1.2)}, want: ending{arrives, 30, 1}},
		"half a bridge":      {height: river, solids: []Solid{block(9, 18, 1, 1.2)}, want: ending{water, 18.3, 1.2}},
		"a ramp up to a cliff": {height: bank(2, 4), solids: []Solid{convex(append(corners(2, 12, 1, 1, 0, 2),
			corners(10, 12, 5, 5, 0, 2)...)...)}, want: ending{arrives, 30, 5}},
	} {
		t.Run(name, func(t *testing.T) {
			s := level()
			s.sculpt(components.Chunk{}, c.height)
			if c.solids != nil {
				s.build(Vec3{}, 0, c.solids...)
			}
			c.want.check(t, s.Sweep(Walk{From: Vec3{X: c.fromX, Y: c.height(c.fromX, 1), Z: 1}, ToX: 30, ToZ: 1, MaxMeters: 32}))
		})
	}
}

// One claim holds -64 <= x < 0 and another -96 <= x < -64. The world ends at 100 m.
func TestWalkingOverBorders(t *testing.T) {
	s := level()
	s.claims = map[components.Chunk]components.ClaimID{{X: -1}: {1}, {X: -2}: {1}, {X: -3}: {2}}
	for name, c := range map[string]struct {
		who           components.OwnerID
		from, to, end float64
		why           components.BlockReason
	}{
		"up to closed land":        {stranger, 5, 0, 0, arrives},
		"into closed land":         {stranger, 5, -0.001, 0, closed},
		"into one's own":           {landlord, 5, -70, -70, arrives},
		"out of closed land":       {stranger, -60, 5, 5, arrives},
		"out of it, into the next": {stranger, -5, -70, -64, closed},
		"up to the edge":           {stranger, 90, 100, 100, arrives},
		"over the edge":            {stranger, 90, 100.001, 100, edge},
		"over the other edge":      {landlord, -90, -110, -100, edge},
		"in from beyond the edge":  {stranger, 110, 90, 90, arrives},
	} {
		want := Leg{End: Vec3{X: c.end, Y: 1, Z: 1}, Blocked: components.Blocked{Reason: c.why}}
		if got := s.Sweep(Walk{From: Vec3{X: c.from, Y: 1, Z: 1}, ToX: c.to, ToZ: 1, MaxMeters: 200,
			Who: c.who}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestAWalkEndsAChunkShortOfUnknownGround(t *testing.T) {
	s := level()
	s.unknown[components.Chunk{X: 2, Z: -1}] = true
	check := func(from, end float64, unknown bool) {
		t.Helper()
		if got := s.Sweep(Walk{From: Vec3{X: from, Y: 1}, ToX: 50, MaxMeters: 50}); got != (Leg{End: Vec3{X: end, Y: 1},
			Unknown: unknown}) {
			t.Errorf("from %v: got %+v, want it to end at %v", from, got, end)
		}
	}
	check(20, 31.9, true)
	check(40, 40, true)
	clear(s.unknown)
	s.Forget(s.world)
	check(20, 50, false)
}

func TestSurface(t *testing.T) {
	s := level()
	s.claims[components.Chunk{X: 1}] = components.ClaimID{1}
	s.build(Vec3{Y: 1}, 0, block(0, 4, 0, 0.5), block(2, 8, 3, 3.2), block(6, 8, 0, 1), block(-1, 0, 0, 0.9))
	for _, c := range []struct {
		x, y, wantY float64
		free        bool
	}{
		{-5, -20, 1, true}, {-5, 20, 1, true}, {1, 1, 1.5, true}, {0, 1, 1.5, false}, {3, 3.69, 1.5, true},
		{3, 3.7, 4.2, true},
		{5.699, 1, 1, true}, {5.701, 1, 1, false}, {7, 2, 2, true}, {40, 1, 1, false}, {101, 1, 1, false},
	} {
		if got, free := s.Surface(Vec3{X: c.x, Y: c.y}, stranger); got != (Vec3{X: c.x, Y: c.wantY}) || free != c.free {
			t.Errorf("%+v: got %v, free %t", c, got, free)
		}
	}
}

func TestTrimFreesOnlyWhatIsBareAndUnwalked(t *testing.T) {
	s := level()
	s.build(Vec3{X: 48, Z: 16}, 0, block(0, 1, 0, 3))
	s.Remove(s.build(Vec3{X: -48, Z: 16}, 0, block(0, 1, 0, 3)))
	s.Surface(Vec3{}, stranger)
	for _, want := range []int{2, 1, 1} {
		if s.Trim(); len(s.tiles) != want {
			t.Fatalf("%d tiles are left, want %d", len(s.tiles), want)
		}
	}
}

func TestAQuarterTurnIsExactAndFacesPlusX(t *testing.T) {
	pose := NewPose(Vec3{X: 32, Y: 1}, 90)
	if got := pose.ToWorld(Vec3{Z: 2}); got != (Vec3{X: 34, Y: 1}) || pose.ToLocal(got) != (Vec3{Z: 2}) {
		t.Errorf("2 m ahead is %v, and back again %v", got, pose.ToLocal(got))
	}
	if got := pose.Bounds(Rect{-1000, 0, 0, 2}); got != (Rect{32, 0, 34, 1000}) {
		t.Errorf("bounds %v", got)
	}
}
