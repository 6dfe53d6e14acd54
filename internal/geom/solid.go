package geom

import (
	"cmp"
	"math"
	"slices"
)

// Solid is a convex part as a walker meets it. It is widened by the walker's radius, which leaves the walker a
// vertical line. Faces that can be walked on are not widened, so feet rest on the surface that is drawn.
// An upright box has no planes at all: its bounds say everything.
type Solid struct {
	Extent
	reach  Rect    // the bounds, widened
	walls  []plane // inside while a*x + b*z + c <= 0
	roofs  []plane // inside below a*x + b*z + c
	floors []plane // inside above a*x + b*z + c
}

type plane struct{ a, b, c float64 }

func (p *plane) at(x, z float64) float64 { return p.a*x + p.b*z + p.c }

// roundingMeters covers the distance between a point on a line and the same point rounded to the millimetre.
const roundingMeters = 0.002

// NewSolid returns the convex solid around the vertices that has a face for each outward normal. Both are in the
// design's own frame. Normals need not be of unit length, and may repeat.
func NewSolid(vertices, normals []Vec3) Solid {
	s := Solid{reach: Around(vertices[0], 0), Extent: Extent{bottom: vertices[0].Y, top: vertices[0].Y}}
	for _, v := range vertices {
		s.reach, s.bottom, s.top = s.reach.Union(Around(v, 0)), min(s.bottom, v.Y), max(s.top, v.Y)
	}
	s.reach = s.reach.Grown(WalkerRadius)
	s.filed = s.reach.Grown(roundingMeters)

	const tiny = 1e-6
	outline := hull(vertices)
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		length := math.Hypot(q.X-p.X, q.Z-p.Z)
		if nx, nz := (q.Z-p.Z)/length, (p.X-q.X)/length; length > tiny && math.Abs(nx*nz) > tiny {
			s.walls = append(s.walls, plane{nx, nz, -nx*p.X - nz*p.Z - WalkerRadius})
		}
	}
	var seen []Vec3
	for _, n := range normals {
		n = n.Times(1 / n.Length())
		sideways := math.Hypot(n.X, n.Z)
		if !n.IsFinite() || sideways < tiny || math.Abs(n.Y) < tiny ||
			slices.ContainsFunc(seen, func(m Vec3) bool { return m.Sub(n).Length() < tiny }) {
			continue
		}
		seen = append(seen, n)
		offset := math.Inf(-1)
		for _, v := range vertices {
			offset = max(offset, n.Dot(v))
		}
		if sideways > n.Y*steepest {
			offset += WalkerRadius * sideways
		}
		if face := (plane{-n.X / n.Y, -n.Z / n.Y, offset / n.Y}); n.Y > 0 {
			s.roofs = append(s.roofs, face)
		} else {
			s.floors = append(s.floors, face)
		}
	}
	return s
}

// hull returns the outline of the points seen from above, turning from +X towards +Z.
func hull(points []Vec3) []Vec3 {
	sorted := slices.SortedFunc(slices.Values(points), func(a, b Vec3) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
	})
	var outline []Vec3
	for range 2 {
		base := len(outline)
		for _, p := range sorted {
			for n := len(outline); n >= base+2; n-- {
				a, b := outline[n-2], outline[n-1]
				if (b.X-a.X)*(p.Z-a.Z)-(b.Z-a.Z)*(p.X-a.X) > 1e-12 {
					break
				}
				outline = outline[:n-1]
			}
			outline = append(outline, p)
		}
		outline = outline[:len(outline)-1]
		slices.Reverse(sorted)
	}
	return outline
}

// span returns the heights between which a walker at (x, z) meets the solid, and whether the upper face is too
// steep to climb. It does not meet it if low > high.
func (s *Solid) span(x, z float64) (low, high float64, steep bool) {
	if !s.reach.Holds(x, z) {
		return 1, 0, false
	}
	for i := range s.walls {
		if s.walls[i].at(x, z) > 0 {
			return 1, 0, false
		}
	}
	low, high = s.bottom, s.top
	for i := range s.floors {
		low = max(low, s.floors[i].at(x, z))
	}
	for i := range s.roofs {
		if p := &s.roofs[i]; p.at(x, z) < high {
			high, steep = p.at(x, z), p.a*p.a+p.b*p.b > steepest*steepest
		}
	}
	return low, high, steep
}

func (s *Solid) planes() int { return len(s.walls) + len(s.roofs) + len(s.floors) }
