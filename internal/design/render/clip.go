package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/design/form"
)

// plane cuts away all that is further than some distance along a direction.
type plane struct {
	outward vec
	meters  float64
}

func (p plane) beyond(point vec) float64 { return p.outward.Dot(point) - p.meters }

// sidesOf returns the planes of those sides of a box that are not infinitely far.
func sidesOf(b form.Box) []plane {
	return slices.DeleteFunc([]plane{
		{vec{X: 1}, b.Max.X}, {vec{Y: 1}, b.Max.Y}, {vec{Z: 1}, b.Max.Z},
		{vec{X: -1}, -b.Min.X}, {vec{Y: -1}, -b.Min.Y}, {vec{Z: -1}, -b.Min.Z},
	}, func(p plane) bool { return math.IsInf(p.meters, 0) })
}

// crossing returns where an edge passes through the plane, if it does.
func (p plane) crossing(a, b vec) (_ vec, crosses bool) {
	overA, overB := p.beyond(a), p.beyond(b)
	if overA > 0 == (overB > 0) {
		return a, false
	}
	return a.Add(b.Sub(a).Times(overA / (overA - overB))), true
}

// appendClipped appends what some planes leave of a face.
func appendClipped(faces []form.Face, face *form.Face, planes []plane) []form.Face {
	for i, p := range planes {
		if p.beyond(face[0]) <= 0 && p.beyond(face[1]) <= 0 && p.beyond(face[2]) <= 0 && p.beyond(face[3]) <= 0 {
			continue
		}
		left := make([]vec, 0, 2*len(face))
		for j, corner := range face {
			if p.beyond(corner) <= 0 {
				left = append(left, corner)
			}
			if at, crosses := p.crossing(corner, face[(j+1)%len(face)]); crosses {
				left = append(left, at)
			}
		}
		return appendPolygon(faces, left, planes[i+1:])
	}
	return append(faces, *face)
}

// appendPolygon is appendClipped for a convex polygon.
func appendPolygon(faces []form.Face, corners []vec, planes []plane) []form.Face {
	for i := 1; i+1 < len(corners); i += 2 {
		face := form.Face{corners[0], corners[i], corners[i+1], corners[min(i+2, len(corners)-1)]}
		faces = appendClipped(faces, &face, planes)
	}
	return faces
}

// section returns the polygon in which the plane cuts a convex solid, anticlockwise as seen from what is cut away.
func (p plane) section(solid []form.Face) (corners []vec) {
	var sum vec
	for i := range solid {
		for j, corner := range solid[i] {
			if at, crosses := p.crossing(corner, solid[i][(j+1)%len(solid[i])]); crosses {
				corners, sum = append(corners, at), sum.Add(at)
			}
		}
	}
	middle := sum.Times(1 / float64(max(len(corners), 1)))
	right := p.outward.Cross(vec{X: p.outward.Y, Y: p.outward.Z, Z: p.outward.X})
	up := p.outward.Cross(right)
	angle := func(at vec) float64 { return math.Atan2(at.Sub(middle).Dot(up), at.Sub(middle).Dot(right)) }
	slices.SortFunc(corners, func(a, b vec) int { return cmp.Compare(angle(a), angle(b)) })
	return corners
}
