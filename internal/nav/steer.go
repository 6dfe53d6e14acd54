package nav

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/prefetch"
)

// Status says whether a field has shown a way, and if not, what it lacks.
type Status uint8

// The statuses. [Atlas.Answer] mends Unfilled at once, and Unmapped and Unreached in time.
const (
	Shown       Status = iota
	Unfilled           // a tile's distances have not been worked out
	Unmapped           // the walker's tile has not been surveyed
	Unreached          // no way is known yet
	Unreachable        // there is no way
	OffMap             // the walker is in no area: it is inside something, on closed land or in a narrow place
)

// Walker is who asks the way.
type Walker struct {
	At vector
	// Rise is its height above the terrain.
	Rise float64
	// Seed, unless it is zero, gives it a taste of its own among ways that are about as short, which spreads a crowd.
	Seed uint32
	// LeftMeters and RightMeters are how wide it likes to go of a corner on each side.
	LeftMeters, RightMeters float64
	// Crowding, if it is set, returns how many metres it would go out of its way to avoid a place.
	Crowding func(at vector) float64
	// Aside is where it is bound, from the goal.
	Aside vector
}

// Report is what an atlas is told of a way.
type Report struct {
	Status Status
	square Square
	seed   seed // where a walker that is off the map stands
	// The first port on the way, if one is in sight.
	through *known
	port    int
}

// Way is where to head next.
type Way struct {
	Report
	To vector
	// Turn is 1 if the way turns left there, round a corner, -1 if right, and otherwise 0.
	Turn int8
	// End says that this is where the way ends.
	End bool
	// LeftMeters is about how far the goal is.
	LeftMeters float64
	// Inside is the nearest point of the walker's area.
	Inside vector
}

const (
	// aheadMeters is how far along its way a walker looks.
	aheadMeters = 20
	maxHops     = 24
	// tasteMeters is the most by which a walker's taste makes a way seem longer.
	tasteMeters = 0.6
)

type vector = geom.Vec2

func lattice(x, z int) vector { return vector{X: float64(x), Z: float64(z)} }

// tracer follows a field from area to area.
type tracer struct {
	*Field
	funnel
	seed     uint32
	crowding func(at vector) float64
	square   Square
	cell     *cell
	area     int
	at       vector // from the square's corner
	tip      vector // likewise
}

// Steer returns the way on from where a walker stands. It changes nothing.
func (f *Field) Steer(w *Walker) (way Way) {
	way.square = SquareAt(w.At.X, w.At.Z)
	t := tracer{
		Field: f, funnel: funnel{leftBerth: w.LeftMeters, rightBerth: w.RightMeters}, seed: w.Seed, crowding: w.Crowding,
	}
	if way.Status = t.enter(way.square); way.Status != Shown {
		return way
	}
	x, z := way.square.corner()
	if t.area = t.cell.tile.locate(w.At.X-x, w.At.Z-z, riseOf(w.Rise)); t.area == none {
		way.Status, way.seed = OffMap, newSeed(way.square, w.At, w.Rise)
		return way
	}
	t.tip.X, t.tip.Z = t.cell.tile.areas[t.area].nearest(w.At.X-x, w.At.Z-z)
	t.at, way.Inside = t.tip, t.tip.Add(vector{X: x, Z: z})
	aim := t.follow(&way)
	if way.Status != Shown {
		return way
	}
	if way.End && !f.Nearest {
		way.LeftMeters = aim.Length()
	}
	// On open ground it makes straight for where it is bound, so that a crowd keeps its breadth.
	bound := geom.Flat(f.At).Add(w.Aside).Sub(way.Inside)
	if way.Turn == 0 && !way.End && t.holds(bound) && bound.Dot(aim) > 0.97*bound.Length()*aim.Length() &&
		bound.Length() > 0.97*way.LeftMeters-w.Aside.Length() {
		aim = bound.Times(min(1, aim.Length()/bound.Length()))
	}
	way.To = way.Inside.Add(aim)
	return way
}

// Expect says that a walker in a square is about to steer. [Field.Prefetch] follows.
func (f *Field) Expect(q Square) {
	if c := f.cell(q); c != nil {
		prefetch.All(c)
	}
}

// Prefetch makes it quicker for a walker that is expected to steer.
func (f *Field) Prefetch(q Square) {
	const most = 256
	if c := f.cell(q); c != nil {
		prefetch.Slice(c.values[:min(len(c.values), most)])
	}
}

func (t *tracer) enter(q Square) Status {
	switch t.square, t.cell = q, t.solution.cell(q); {
	case t.cell == nil || t.cell.known == nil:
		return Unmapped
	case t.cell.values == nil:
		return Unfilled
	}
	return Shown
}

// follow returns the point to head for, from the funnel's tip.
func (t *tracer) follow(way *Way) (aim vector) {
	for hop := range maxHops {
		exit, end, meters := t.choose()
		if hop == 0 {
			way.LeftMeters = meters
		}
		if math.IsInf(meters, 1) {
			if hop == 0 {
				way.Status = Unreached
				if t.sealed {
					way.Status = Unreachable
				}
			}
			break
		}
		if exit == none {
			aim, way.End = end.Sub(t.tip), true
			break
		}
		n := &t.cell.tile.nodes[exit>>1]
		t.at.X, t.at.Z = n.meters()
		mapped := true
		if exit>>1 < len(t.cell.tile.ports) {
			aim, mapped = t.leave(exit>>1, way)
		} else {
			aim = t.passGate(n, exit&1, way)
		}
		if way.Turn != 0 || !mapped || aim.Dot(aim) > aheadMeters*aheadMeters {
			break
		}
	}
	if way.Turn == 0 && aim != (vector{}) {
		way.Turn = t.narrow(aim, aim)
	}
	switch way.End = way.End && way.Turn == 0; way.Turn {
	case 1:
		return t.left
	case -1:
		return t.right
	}
	return aim
}

// choose returns the link by which to leave the present area, or else the point in it at which the way ends.
func (t *tracer) choose() (exit int, end vector, meters float64) {
	tile, values := t.cell.tile, t.cell.values
	a := &tile.areas[t.area]
	exit, meters = none, math.Inf(1)
	if t.Nearest || t.area == t.goalArea && t.square == t.goalSquare() {
		end.X, end.Z, meters = t.endIn(t.square, a)
		meters += end.Sub(t.at).Length()
	}
	seems, taste := meters, t.seed^uint32(t.square.X*7919+t.square.Z)<<12
	for _, l := range tile.links[a.first:a.end] {
		v := values[l.ref>>1]
		if uint16(v)&1 == l.ref&1 || v == unreached {
			continue
		}
		x, z := l.meters()
		is := v.meters() + (vector{X: x, Z: z}).Sub(t.at).Length()
		liked := is
		if t.seed != 0 {
			mixed := (taste + uint32(l.ref>>1)) * 0x9e3779b1
			liked += float64((mixed^mixed>>15)*0x85ebca6b>>24) * (tasteMeters / 256)
		}
		if liked < seems && t.crowding != nil {
			cornerX, cornerZ := t.square.corner()
			corner, to := vector{X: cornerX, Z: cornerZ}, vector{X: x, Z: z}
			liked += t.crowding(corner.Add(to))
			if is-v.meters() > 5 { // and half way there
				liked += t.crowding(corner.Add(to.Add(t.at).Times(0.5)))
			}
		}
		if liked < seems {
			exit, seems, meters = int(l.ref), liked, is
		}
	}
	return exit, end, meters
}

// passGate goes on into a node's other area, and returns the point at which it comes out.
func (t *tracer) passGate(n *node, from int, way *Way) (aim vector) {
	g := &t.cell.tile.gates[n.gate]
	first, onward := lattice(int(g.x), int(g.z)).Times(stepMeters).Sub(t.tip),
		lattice(int(g.dx), int(g.dz)).Times(stepMeters)
	along := vector{Z: float64(g.more) * stepMeters}
	if g.dx == 0 {
		along = vector{X: along.Z}
	}
	if from == 1 {
		first, onward = first.Add(onward), onward.Times(-1)
	}
	if way.Turn = t.pass(first, first.Add(along), onward); way.Turn == 0 {
		way.Turn = t.pass(first.Add(onward), first.Add(onward).Add(along), onward)
	}
	t.area = int(n.areas[from^1])
	return t.at.Sub(t.tip).Add(onward.Times(0.5))
}

// leave goes on through a port into the next tile, and returns the point at which it does. It reports whether the way
// can be followed there.
func (t *tracer) leave(p int, way *Way) (aim vector, mapped bool) {
	was, side := t.cell, t.cell.tile.sideOf(p)
	own, a := &was.tile.ports[p], &was.tile.areas[t.area]
	onward := lattice(headings[side].x, headings[side].z)
	low, high := a.spanAlong(side)
	if way.through == nil && was.known.tile == was.tile {
		way.through, way.port = was.known, p
	}
	status := t.enter(t.square.beside(side))
	if status == Unfilled {
		way.Status, way.square = Unfilled, t.square
	}
	if status == Shown {
		beyond, best := t.cell.tile, unreached
		for q := int(beyond.sides[opposite(side)]); q < int(beyond.sides[opposite(side)+1]); q++ {
			if v := t.cell.values[q]; v < best && own.meets(&beyond.ports[q], false) {
				best, t.area, mapped = v, int(beyond.nodes[q].areas[0]), true
			}
		}
		if mapped {
			otherLow, otherHigh := beyond.areas[t.area].spanAlong(side)
			low, high = min(max(low, otherLow), own.at), max(min(high, otherHigh), own.at)
		}
	}
	point := func(along uint8) vector {
		x, z := onSide(side, int(along))
		return lattice(x, z).Times(stepMeters).Sub(t.tip)
	}
	way.Turn = t.pass(point(low), point(high), onward)
	// Each has its own place along the port, and comes out clear of the border, on which it could be in either tile.
	along := own.at
	if from, to := max(own.low, low), min(own.high, high); t.seed != 0 {
		along = from + uint8(t.seed>>8%uint32(to-from+1))
	}
	aim = point(along).Add(onward.Times(0.1))
	t.at, t.tip = t.at.Sub(onward.Times(tileMeters)), t.tip.Sub(onward.Times(tileMeters))
	return aim, mapped
}

// spanAlong returns the area's extent in the direction of a side.
func (a *area) spanAlong(side int) (low, high uint8) {
	if side == east || side == west {
		return a.z0, a.z1
	}
	return a.x0, a.x1
}
