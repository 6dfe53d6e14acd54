package nav

import (
	"math"
	"slices"
	"unsafe"

	"github.com/throng/throng/internal/geom"
)

const (
	tileMeters = 32
	// stepMeters is the spacing of the lattice. A widened solid is thicker, so none fits between four clear steps.
	stepMeters = 0.5
	// lastPoint is the lattice's last row and column, which are also the next tile's first.
	lastPoint = 64
	// portSteps is the most of a border that one port stands for.
	portSteps = 8
)

// Square names a tile's ground.
type Square struct{ X, Z int32 }

// SquareAt returns the square that holds a point.
func SquareAt(x, z float64) Square {
	return Square{int32(math.Floor(x / tileMeters)), int32(math.Floor(z / tileMeters))}
}

// Rect returns the square's ground.
func (s Square) Rect() geom.Rect {
	x, z := s.corner()
	return geom.Rect{MinX: x, MinZ: z, MaxX: x + tileMeters, MaxZ: z + tileMeters}
}

func (s Square) corner() (x, z float64) { return float64(s.X) * tileMeters, float64(s.Z) * tileMeters }

// A side of a tile, and a direction on the lattice.
const (
	east = iota
	north
	west
	south
)

var headings = [4]struct{ x, z int }{east: {1, 0}, north: {0, 1}, west: {-1, 0}, south: {0, -1}}

func opposite(side int) int { return side ^ 2 }

func (s Square) beside(side int) Square {
	return Square{s.X + int32(headings[side].x), s.Z + int32(headings[side].z)}
}

// tile is a map of one square. It never changes once it is made, so a field goes on using an old one until it is solved
// again. Its nodes are its ports, and then some points of each gate.
type tile struct {
	areas  []area
	links  []link // of each area in turn
	nodes  []node
	gates  []gate
	ports  []port    // by side
	sides  [5]uint16 // where each side's ports start
	across []units   // from each port to each
}

// rise is a height above the terrain, in tenths of a metre.
type rise int16

func riseOf(meters float64) rise { return rise(max(min(math.Round(meters*10), 30_000), -30_000)) }

// area is a rectangle of the lattice in which every step is clear, so that any straight walk is.
type area struct {
	x0, z0, x1, z1 uint8
	low, high      rise
	first, end     uint16 // its links
}

// spot is a point of a tile, in half steps.
type spot struct{ x, z uint8 }

func (s spot) meters() (x, z float64) {
	return float64(s.x) * (stepMeters / 2), float64(s.z) * (stepMeters / 2)
}

// link is a node as one of its areas sees it.
type link struct {
	spot
	ref uint16 // the node, doubled, and one more if the area is its second
}

// node is a point between two areas. A port has only a first.
type node struct {
	spot
	areas [2]uint16
	gate  uint16
}

// gate is some steps, side by side, from a first area to a second.
type gate struct {
	x, z   uint8 // where the first of them starts
	more   uint8 // along the first area's edge
	dx, dz int8
}

// port is a stretch of a border that can be walked along.
type port struct {
	low, high, at uint8
	rise          rise
}

// meets reports whether a port and one of the next tile's are the same ground.
func (p *port) meets(q *port, anyHeight bool) bool {
	return p.low <= q.high && q.low <= p.high && (anyHeight || max(p.rise-q.rise, q.rise-p.rise) <= 10)
}

func (t *tile) sideOf(port int) (side int) {
	for port >= int(t.sides[side+1]) {
		side++
	}
	return side
}

func (t *tile) portsOn(side int) []port { return t.ports[t.sides[side]:t.sides[side+1]] }

// sameFromOutside reports whether nothing that a field is solved from differs between two tiles.
func (t *tile) sameFromOutside(o *tile) bool {
	return t.sides == o.sides && slices.Equal(t.ports, o.ports) && slices.Equal(t.across, o.across)
}

func sizeOf[T any](list []T) int { return cap(list) * int(unsafe.Sizeof(list[0])) }

func (t *tile) bytes() int {
	if t == nil || t == openTile {
		return 0
	}
	return int(unsafe.Sizeof(*t)) + sizeOf(t.areas) + sizeOf(t.links) + sizeOf(t.nodes) + sizeOf(t.gates) +
		sizeOf(t.ports) + sizeOf(t.across)
}

// nearest returns the area's point that is nearest to one, in metres from the tile's corner.
func (a *area) nearest(x, z float64) (float64, float64) {
	return clamp(x, float64(a.x0)*stepMeters, float64(a.x1)*stepMeters),
		clamp(z, float64(a.z0)*stepMeters, float64(a.z1)*stepMeters)
}

func clamp(v, low, high float64) float64 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// locate returns the area that a walker stands in or beside, or -1. Areas stop short of what bounds them by up to a
// step.
func (t *tile) locate(x, z float64, height rise) int {
	const within, slack = 0.75, 7
	best, least := -1, within*within
	column, row := int(x/stepMeters), int(z/stepMeters)
	for i := range t.areas {
		a := &t.areas[i]
		if (column+2-int(a.x0))|(int(a.x1)+1-column)|(row+2-int(a.z0))|(int(a.z1)+1-row) < 0 ||
			height < a.low-slack || height > a.high+slack {
			continue
		}
		nearX, nearZ := a.nearest(x, z)
		if gap := (nearX-x)*(nearX-x) + (nearZ-z)*(nearZ-z); gap == 0 {
			return i
		} else if gap < least {
			best, least = i, gap
		}
	}
	return best
}

// anchor returns the area that stands for a goal, or -1. One that is just inside a wall or a tree is reached beside it.
func (t *tile) anchor(x, z, height float64, level bool) int {
	const within = 1.5
	best, least := -1, math.Inf(1)
	for i := range t.areas {
		a := &t.areas[i]
		nearX, nearZ := a.nearest(x, z)
		aside := math.Hypot(nearX-x, nearZ-z)
		above := math.Abs(clamp(height, float64(a.low)/10, float64(a.high)/10) - height)
		if aside <= within && (!level || above <= within) && aside+above < least {
			best, least = i, aside+above
		}
	}
	return best
}
