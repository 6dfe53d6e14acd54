package bench

import (
	"math"

	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/world"
)

const (
	// hutReachMeters is half a hut's side, and a walker's radius.
	hutReachMeters = 2 + geom.WalkerRadius
	// sampleSlackMeters is the most of that radius which a leg may cut off a corner between two of its sweep's samples.
	sampleSlackMeters = 0.051
	hutCellMeters     = 8
	// sightMeters is the longest straight line of a shortest way, which turns only at corners.
	sightMeters = 32
)

// huts is a town as plain squares. It judges walks with none of the server's geometry.
type huts struct {
	centres []geom.Vec2
	byCell  map[[2]int][]int
	sights  map[int][]int // the corners that each corner sees
}

func newHuts(w *world.World) *huts {
	h := &huts{byCell: map[[2]int][]int{}, sights: map[int][]int{}}
	for e := range w.All() {
		if at := geom.Flat(w.Transforms.Get(e).Position); w.Identities.Get(e).BlueprintID == shipped.Hut {
			h.byCell[cellOf(at)], h.centres = append(h.byCell[cellOf(at)], len(h.centres)), append(h.centres, at)
		}
	}
	return h
}

func cellOf(at geom.Vec2) [2]int {
	return [2]int{int(math.Floor(at.X / hutCellMeters)), int(math.Floor(at.Z / hutCellMeters))}
}

func (h *huts) near(a, b geom.Vec2, meters float64) (found []int) {
	low := cellOf(geom.Vec2{X: min(a.X, b.X) - meters, Z: min(a.Z, b.Z) - meters})
	high := cellOf(geom.Vec2{X: max(a.X, b.X) + meters, Z: max(a.Z, b.Z) + meters})
	for x := low[0]; x <= high[0]; x++ {
		for z := low[1]; z <= high[1]; z++ {
			found = append(found, h.byCell[[2]int{x, z}]...)
		}
	}
	return found
}

func (h *huts) clear(a, b geom.Vec2, slack float64) bool {
	return h.clearOf(h.near(a, b, hutReachMeters), a, b, slack)
}

// clearOf reports whether some axis parts a line from each of some huts.
func (h *huts) clearOf(huts []int, a, b geom.Vec2, slack float64) bool {
	half, middle, reach := b.Sub(a).Times(0.5), a.Add(b).Times(0.5), hutReachMeters-slack
	for _, i := range huts {
		if off := h.centres[i].Sub(middle); math.Abs(off.X) < reach+math.Abs(half.X) &&
			math.Abs(off.Z) < reach+math.Abs(half.Z) && math.Abs(off.LeftOf(half)) < reach*(math.Abs(half.X)+math.Abs(half.Z)) {
			return false
		}
	}
	return true
}

func (h *huts) corner(n int) geom.Vec2 {
	return h.centres[n/4].Add(geom.Vec2{X: float64(n%2*2 - 1), Z: float64(n/2%2*2 - 1)}.Times(hutReachMeters))
}

func (h *huts) seenFrom(at geom.Vec2) (corners []int) {
	near := h.near(at, at, sightMeters+hutReachMeters)
	for _, i := range near {
		for n := 4 * i; n < 4*i+4; n++ {
			if h.corner(n).Sub(at).Length() <= sightMeters && h.clearOf(near, at, h.corner(n), 0.001) {
				corners = append(corners, n)
			}
		}
	}
	return corners
}

// shortest is A* over the huts' corners.
func (h *huts) shortest(from, to geom.Vec2) float64 {
	const unit = 1e6
	var open schedule.Queue[int64, int]
	meters, done := map[int]float64{}, map[int]bool{}
	reach := func(at geom.Vec2, so float64, corners []int) {
		for _, n := range corners {
			if was, is := meters[n], so+h.corner(n).Sub(at).Length(); !done[n] && (was == 0 || is < was) {
				meters[n] = is
				open.Add(int64(unit*(is+h.corner(n).Sub(to).Length())), n)
			}
		}
	}
	if h.clear(from, to, 0.001) {
		return to.Sub(from).Length()
	}
	reach(from, 0, h.seenFrom(from))
	for n, more := open.Take(math.MaxInt64); more; n, more = open.Take(math.MaxInt64) {
		at := h.corner(n)
		if left := to.Sub(at).Length(); left <= sightMeters && h.clear(at, to, 0.001) {
			return meters[n] + left
		}
		if h.sights[n] == nil {
			h.sights[n] = h.seenFrom(at)
		}
		if !done[n] {
			done[n] = true
			reach(at, meters[n], h.sights[n])
		}
	}
	return to.Sub(from).Length()
}
