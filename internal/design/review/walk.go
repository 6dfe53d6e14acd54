package review

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

const (
	// latticeMeters is the spacing of the places that are tried, which is also a route's.
	latticeMeters = 0.5
	// maxGapLines bounds the lines that are added to the lattice along each axis, to go through narrow gaps.
	maxGapLines = 32
	// maxWalkWork bounds the walking of one review, as the ground counts it.
	maxWalkWork = 40 * time.Millisecond
	// placeWork is what the walk itself takes for each sweep.
	placeWork = 150 * time.Nanosecond

	chunkMeters = 32
)

// flat is level terrain, and its height.
var flat = sync.OnceValues(func() (*terrain.Terrain, float64) {
	level := terrain.New(terrain.Flat, 0, chunkMeters)
	at, _ := geom.NewGround(level, geom.OpenLand{}, chunkMeters, chunkMeters).Surface(vec{}, components.OwnerID{})
	return level, at.Y
})

// walk finds everywhere that a walker gets to from outside a design. It knows the ground only by asking it for sweeps,
// so it obeys the rules of walking without repeating them.
type walk struct {
	ground   *geom.Ground
	groundY  float64
	standing map[*part]*geom.Standing
	parts    map[components.EntityID]*part
	xs, zs   []float64
	heights  [][]float64 // at which each point of the lattice has been reached
	places   []place
	next     int // the first place that has not been walked on from
	ownWork  time.Duration
}

type place struct {
	column, row int
	y           float64
	stoppedBy   *part // something overhead, if there is any such
}

func (in *inspection) newWalk() *walk {
	level, groundY := flat()
	w := &walk{
		ground: geom.NewGround(level, geom.OpenLand{}, chunkMeters, 1e6), groundY: groundY,
		standing: map[*part]*geom.Standing{}, parts: map[components.EntityID]*part{},
	}
	var solids []*part
	for i := range in.parts {
		if p := &in.parts[i]; p.Part.Solid {
			id := components.EntityID{1, byte(i >> 8), byte(i)}
			w.standing[p] = w.ground.Add(geom.Obstacle{Pose: geom.NewPose(vec{Y: groundY}, 0), Shape: p.shape(), Entity: id})
			w.parts[id], solids = p, append(solids, p)
		}
	}
	w.xs = lines(solids, func(v vec) float64 { return v.X }, func(v vec) float64 { return v.Z })
	w.zs = lines(solids, func(v vec) float64 { return v.Z }, func(v vec) float64 { return v.X })
	w.heights = make([][]float64, len(w.xs)*len(w.zs))
	w.visit(place{})
	return w
}

// shape returns what a part blocks. One of many solids makes them only where somebody walks.
func (p *part) shape() *geom.Shape {
	if p.Form.Solids() == 1 {
		return geom.NewShape(p.Form.AppendSolids(nil))
	}
	lazy := geom.Part{Extent: p.Form.Frame.Enclose(p.Form.Own()).Extent(), Weight: p.Form.Solids(), Open: p.Form.Open}
	return geom.NewLazyShape(lazy.Extent, 1, func() []geom.Part { return []geom.Part{lazy} })
}

// lines returns where the lattice lies along one axis: evenly, from clear of the parts on one side to clear of them on
// the other, and down the middle of each gap that a walker fits through and the even lines might miss.
func lines(solids []*part, along, across func(vec) float64) (at []float64) {
	low, high := 0.0, 0.0
	for _, p := range solids {
		low, high = min(low, along(p.Bounds.Min)), max(high, along(p.Bounds.Max))
	}
	for n := math.Floor(low/latticeMeters) - 1; n <= math.Ceil(high/latticeMeters)+1; n++ {
		at = append(at, n*latticeMeters)
	}
	most := len(at) + maxGapLines
	for _, p := range solids {
		for _, q := range solids {
			a, b := &p.Bounds, &q.Bounds
			from, to := along(a.Max)+geom.WalkerRadius, along(b.Min)-geom.WalkerRadius
			if to-from > 0.002 && to-from < latticeMeters+0.002 && len(at) < most && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y &&
				across(a.Min) < across(b.Max)+walkerWidth && across(b.Min) < across(a.Max)+walkerWidth &&
				!slices.ContainsFunc(at, func(line float64) bool { return line > from+slack && line < to-slack }) {
				at = append(at, components.Round((from+to)/2))
			}
		}
	}
	slices.Sort(at)
	return at
}

func (w *walk) exhausted() bool { return w.ground.Work()+w.ownWork > maxWalkWork }

func (w *walk) at(p place) vec { return vec{X: w.xs[p.column], Y: p.y, Z: w.zs[p.row]} }

// has reports whether a point of the lattice has been reached at about a height.
func (w *walk) has(p place) bool {
	heights := w.heights[p.row*len(w.xs)+p.column]
	return slices.ContainsFunc(heights, func(y float64) bool { return math.Abs(y-p.y) <= levelMeters })
}

func (w *walk) visit(p place) {
	if heights := &w.heights[p.row*len(w.xs)+p.column]; !w.has(p) {
		*heights, w.places = append(*heights, p.y), append(w.places, p)
	}
}

// spread walks on from every place, as a route does: never over a drop of more than a step.
func (w *walk) spread() {
	for ; w.next < len(w.places) && !w.exhausted(); w.next++ {
		from := w.places[w.next]
		for _, h := range [...]struct{ x, z int }{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			to := place{column: from.column + h.x, row: from.row + h.z, y: from.y}
			if to.column < 0 || to.column >= len(w.xs) || to.row < 0 || to.row >= len(w.zs) || w.has(to) {
				continue
			}
			leg := geom.Leg{End: w.at(from).Add(vec{Y: w.groundY}), Cut: true}
			for leg.Cut && !w.exhausted() {
				w.ownWork += placeWork
				leg = w.ground.Sweep(geom.Walk{
					From: leg.End, ToX: w.xs[to.column], ToZ: w.zs[to.row], MaxMeters: math.Inf(1), Careful: true,
				})
			}
			to.y = leg.End.Y - w.groundY
			switch by, here := w.parts[leg.Blocked.Entity], &w.places[w.next]; {
			case !leg.Cut && leg.Blocked.Reason == components.BlockNone:
				w.visit(to)
			case by != nil && (here.stoppedBy == nil || by.Bounds.Min.Y > here.stoppedBy.Bounds.Min.Y):
				here.stoppedBy = by
			}
		}
	}
}

// open takes some parts away, and walks on from wherever anything was in the way.
func (w *walk) open(parts []*part) {
	for _, p := range parts {
		w.ground.Remove(w.standing[p])
	}
	for i, p := range w.places {
		if p.stoppedBy != nil {
			w.places[i].stoppedBy = nil
			w.places = append(w.places, w.places[i])
		}
	}
	w.spread()
}

// on returns the points of the lattice at which there is room to stand on a surface.
func (w *walk) on(s *surface) (free []place) {
	seen := map[[2]int]bool{}
	for _, top := range s.tops {
		box := &top.facet.lump.bounds
		firstColumn, _ := slices.BinarySearch(w.xs, box.Min.X)
		firstRow, _ := slices.BinarySearch(w.zs, box.Min.Z)
		for column := firstColumn; w.xs[column] <= box.Max.X; column++ {
			for row := firstRow; w.zs[row] <= box.Max.Z && !w.exhausted(); row++ {
				p := place{column: column, row: row, y: top.y}
				w.ownWork += placeWork
				if seen[[2]int{column, row}] || !top.facet.outline.covers(w.at(p), top.facet.normal) {
					continue
				}
				seen[[2]int{column, row}] = true
				if w.has(p) || w.fits(p) {
					free = append(free, p)
				}
			}
		}
	}
	return free
}

func (w *walk) fits(p place) bool {
	at, free := w.ground.Surface(w.at(p).Add(vec{Y: w.groundY}), components.OwnerID{})
	return free && at.Y-w.groundY < p.y+levelMeters
}
