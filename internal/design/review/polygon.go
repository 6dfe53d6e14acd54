package review

import (
	"math"

	"github.com/throng/throng/internal/design/form"
)

// polygon is flat and convex, and wound anticlockwise about its normal. A corner may repeat.
type polygon []vec

// span returns the normal, as long as the area.
func (p polygon) span() (sum vec) {
	for i := 2; i < len(p); i++ {
		sum = sum.Add(p[i-1].Sub(p[0]).Cross(p[i].Sub(p[0])))
	}
	return sum.Times(0.5)
}

func (p polygon) centre() (sum vec) {
	for _, corner := range p {
		sum = sum.Add(corner)
	}
	return sum.Times(1 / float64(len(p)))
}

// inward returns the direction into the polygon from the edge that starts at a corner, or zero if it has no length.
func (p polygon) inward(corner int, normal vec) vec {
	return form.Unit(normal.Cross(p[(corner+1)%len(p)].Sub(p[corner])))
}

// over returns as much of the polygon as lies over or under a facet.
func (p polygon) over(f *facet) polygon {
	for i, start := range f.outline {
		inward, kept := f.outline.inward(i, f.normal), make(polygon, 0, len(p)+1)
		for j, from := range p {
			to := p[(j+1)%len(p)]
			here, there := from.Sub(start).Dot(inward), to.Sub(start).Dot(inward)
			if here >= 0 {
				kept = append(kept, from)
			}
			if here*there < 0 {
				kept = append(kept, from.Add(to.Sub(from).Times(here/(here-there))))
			}
		}
		p = kept
	}
	return p
}

// covers reports whether a point lies over or under the polygon.
func (p polygon) covers(point, normal vec) bool {
	for i, start := range p {
		if point.Sub(start).Dot(p.inward(i, normal)) < -slack {
			return false
		}
	}
	return true
}

// widths returns the least and the greatest distance across the polygon, square to one of its edges.
func (p polygon) widths(normal vec) (least, most float64) {
	least = math.Inf(1)
	for i, start := range p {
		if inward := p.inward(i, normal); inward != (vec{}) {
			across := 0.0
			for _, corner := range p {
				across = max(across, corner.Sub(start).Dot(inward))
			}
			least, most = min(least, across), max(most, across)
		}
	}
	return least, most
}

// samples returns the middle of the polygon, and a point well towards each corner.
func (p polygon) samples() []vec {
	centre := p.centre()
	points := append(make([]vec, 0, len(p)+1), centre)
	for _, corner := range p {
		points = append(points, centre.Add(corner.Sub(centre).Times(0.8)))
	}
	return points
}

// overlap returns the piece of one facet that lies over another.
func (in *inspection) overlap(a, b *facet) polygon {
	in.spend(8 * len(a.outline) * len(b.outline))
	return a.outline.over(b)
}
