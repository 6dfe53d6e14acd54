package nav

import (
	"math"
	"time"
	"unsafe"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// Goal is what a field leads to, and for whom.
type Goal struct {
	At    geom.Vec3
	Level bool // At.Y says which storey
	Who   components.OwnerID
	// Nearest leads those who cannot reach it as near as is worth the walk: two metres for each that they come nearer.
	Nearest bool
	// TollsBeyondMeters, unless it is zero, has the way avoid busy streets while it is further than this from its end.
	TollsBeyondMeters float64
}

const nearestWeight = 2

// Field is the way to a goal from wherever it has been asked for. Any number of goroutines may steer by it while its
// atlas does nothing.
type Field struct {
	solution
	Goal

	payer   components.PlayerID
	holders int
	place   int   // among the solved
	asked   span  // the goal and the walkers
	margin  int32 // how many squares about them it covers
	wanted  []Square
	pending map[Square]bool // is in wanted

	queued, stale     bool
	steers            int              // since it was last solved
	tolledAt          components.Ticks // when that was
	usedAt, checkedAt components.Ticks
	solvedAt          components.Ticks // first, since it was last evicted
}

// span is a rectangle of squares.
type span struct{ low, high Square }

func (s span) holds(q Square) bool {
	return q.X >= s.low.X && q.X <= s.high.X && q.Z >= s.low.Z && q.Z <= s.high.Z
}

func (s span) with(q Square) span {
	return span{Square{min(s.low.X, q.X), min(s.low.Z, q.Z)}, Square{max(s.high.X, q.X), max(s.high.Z, q.Z)}}
}

func (s span) grown(by int32) span {
	return span{Square{s.low.X - by, s.low.Z - by}, Square{s.high.X + by, s.high.Z + by}}
}

func (s span) within(o span) span {
	return span{
		Square{max(s.low.X, o.low.X), max(s.low.Z, o.low.Z)}, Square{min(s.high.X, o.high.X), min(s.high.Z, o.high.Z)},
	}
}

func (s span) width() int32 { return s.high.X - s.low.X + 1 }

func (s span) count() int { return int(s.width()) * int(s.high.Z-s.low.Z+1) }

func (s span) square(i int) Square {
	return Square{s.low.X + int32(i)%s.width(), s.low.Z + int32(i)/s.width()}
}

// solution is a field as the tiles once were. The zero solution covers nothing.
type solution struct {
	span
	cells    []cell
	ports    []value // of each cell in turn
	goalArea int     // in the goal's tile, or -1
	reach    int32   // the field's margin
	sealed   bool    // to cover more ground would show no other way
	bytes    int
}

// cell is a square of a field.
type cell struct {
	tile     *tile
	known    *known  // nil if it has not been surveyed, and the tile is the open one
	values   []value // of the tile's nodes, once a walker has needed them
	first    int32   // of its ports
	used     bool    // walkers have steered by it, in this solution or an earlier one
	outdated bool    // the ground has changed, so the tile's memory counts as the field's own
}

// current reports whether a cell has the square as it is now.
func (c *cell) current() bool { return c.known != nil && !c.known.dirty && c.known.tile == c.tile }

func (s *solution) index(q Square) int {
	if s.cells == nil || !s.holds(q) {
		return none
	}
	return int((q.Z-s.low.Z)*s.width() + q.X - s.low.X)
}

func (s *solution) cell(q Square) *cell {
	if i := s.index(q); i != none {
		return &s.cells[i]
	}
	return nil
}

func (s *solution) portsOf(c *cell) []value { return s.ports[c.first:][:len(c.tile.ports)] }

func (s *solution) weigh() {
	s.bytes = len(s.cells)*int(unsafe.Sizeof(cell{})) + sizeOf(s.ports)
	for i := range s.cells {
		s.bytes += sizeOf(s.cells[i].values)
	}
}

// endIn returns the point of an area at which the way may end, from its tile's corner, and what ending there adds to
// it.
func (g *Goal) endIn(q Square, a *area) (x, z, meters float64) {
	cornerX, cornerZ := q.corner()
	if x, z = a.nearest(g.At.X-cornerX, g.At.Z-cornerZ); g.Nearest {
		meters = nearestWeight * math.Hypot(cornerX+x-g.At.X, cornerZ+z-g.At.Z)
	}
	return x, z, meters
}

// offerEnd queues the nodes of an area in which the way may end.
func (g *Goal) offerEnd(queue *queue, values []value, q Square, t *tile, a *area) time.Duration {
	endX, endZ, meters := g.endIn(q, a)
	for _, l := range t.links[a.first:a.end] {
		x, z := l.meters()
		queue.offer(values, int(l.ref>>1), unitsOf(meters+math.Hypot(x-endX, z-endZ)), l.ref&1)
	}
	return time.Duration(a.end-a.first) * settleWork
}

// fill returns the values of a cell's nodes, from those of its ports and from the goal.
func (s *solution) fill(queue *queue, goal *Goal, q Square) (values []value, work time.Duration) {
	c := s.cell(q)
	values = unreachedValues(make([]value, len(c.tile.nodes)))
	for i, v := range s.portsOf(c) {
		if v&1 == 1 {
			queue.offer(values, i, v.units(), 1)
		}
	}
	if goal.Nearest {
		for i := range c.tile.areas {
			work += goal.offerEnd(queue, values, q, c.tile, &c.tile.areas[i])
		}
	} else if s.goalArea != none && q == goal.goalSquare() {
		work += goal.offerEnd(queue, values, q, c.tile, &c.tile.areas[s.goalArea])
	}
	return values, work + c.tile.spread(queue, values)
}

func (g *Goal) goalSquare() Square { return SquareAt(g.At.X, g.At.Z) }

// widen has a field cover more ground than a solution does, if that might show a way.
func (f *Field) widen(s *solution) {
	if !s.sealed {
		f.margin, f.stale = max(f.margin, min(3*s.reach, maxMargin)), true
	}
}

// want has a square surveyed before the field is next solved.
func (f *Field) want(q Square) {
	if f.pending == nil {
		f.pending = map[Square]bool{}
	}
	if !f.pending[q] {
		f.pending[q], f.wanted = true, append(f.wanted, q)
	}
}
