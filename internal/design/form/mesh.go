package form

import (
	"math"

	"github.com/throng/throng/components"
)

// Face is a flat quadrilateral, wound anticlockwise as seen from outside. A triangle repeats a corner.
type Face [4]Vec3

// Normal returns the outward direction, as long as twice the face's area.
func (f *Face) Normal() Vec3 { return f[2].Sub(f[0]).Cross(f[3].Sub(f[1])) }

// AppendFaces appends the form's surface. A round shape gets that many sides, which must be a multiple of four.
func (f *Form) AppendFaces(faces []Face, sides int) []Face {
	switch {
	case f.Shape == components.ShapeRibbon:
		return f.ribbon().appendFaces(faces, true)
	case f.Shape == components.ShapeTorus:
		return f.torus(sides, max(4, sides/8*4)).appendFaces(faces, false)
	case f.IsRound():
		return f.lathe(sides).appendFaces(faces, false)
	}
	first := len(faces)
	faces = f.appendFlat(faces)
	for i := first; i < len(faces); i++ {
		for j, p := range faces[i] {
			faces[i][j] = f.Frame.Place(p)
		}
	}
	return faces
}

func (s Sections) appendFaces(faces []Face, capped bool) []Face {
	for i := range s.Links() {
		faces = s.appendLinkFaces(faces, i)
	}
	if capped {
		first, last := s.Points, s.Points[len(s.Points)-4:]
		faces = append(faces, Face{first[3], first[2], first[1], first[0]}, Face(last))
	}
	return faces
}

func (s Sections) appendLinkFaces(faces []Face, i int) []Face {
	link := s.Link(i)
	for j := range s.Each {
		next := (j + 1) % s.Each
		faces = append(faces, Face{link[j], link[next], link[s.Each+next], link[s.Each+j]})
	}
	return faces
}

// lathe cuts a round convex shape into level rings, from the bottom up.
func (f *Form) lathe(sides int) Sections {
	type ring struct{ radius, y float64 }
	h := f.half()
	var rings []ring
	switch f.Shape {
	case components.ShapeCylinder:
		rings = []ring{{0, -h.Y}, {1, -h.Y}, {1, h.Y}, {0, h.Y}}
	case components.ShapeCone:
		rings = []ring{{0, -h.Y}, {1, -h.Y}, {0, h.Y}}
	default:
		dome, steps := h.Y, sides/4
		if f.Shape == components.ShapeCapsule {
			dome = f.capHeight()
		}
		for i := range steps + 1 {
			sin, cos := math.Sincos(math.Pi / 2 * float64(i) / float64(steps))
			rings = append(rings, ring{sin, dome - h.Y - dome*cos})
		}
		for i := steps; i >= 0; i-- {
			if i < steps || dome < h.Y {
				rings = append(rings, ring{rings[i].radius, -rings[i].y})
			}
		}
	}
	points, round := make([]Vec3, 0, len(rings)*sides), circle(sides)
	for _, r := range rings {
		for _, a := range round {
			points = append(points, f.Frame.Place(Vec3{X: h.X * r.radius * a.sin, Y: r.y, Z: h.Z * r.radius * a.cos}))
		}
	}
	return Sections{points, sides}
}

// appendFlat appends the faces of a shape with no curve, in its own frame.
func (f *Form) appendFlat(faces []Face) []Face {
	h := f.half()
	var low, high Face
	for i, corner := range [4]Vec3{{X: -1, Z: 1}, {X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: -1}} {
		low[i], high[i] = stretch(h, corner).Sub(Vec3{Y: h.Y}), stretch(h, corner).Add(Vec3{Y: h.Y})
	}
	faces = append(faces, Face{low[3], low[2], low[1], low[0]})
	switch f.Shape {
	case components.ShapeBeveledCube:
		return appendBeveled(faces[:len(faces)-1], h, f.bevel())
	case components.ShapePlane:
		return append(faces, high)
	case components.ShapeWedge:
		return append(faces, Face{low[0], low[1], high[2], high[3]}, Face{low[1], low[2], high[2], high[2]},
			Face{low[2], low[3], high[3], high[2]}, Face{low[3], low[0], high[3], high[3]})
	case components.ShapePyramid:
		high = Face{{Y: h.Y}, {Y: h.Y}, {Y: h.Y}, {Y: h.Y}}
	default:
		faces = append(faces, high)
	}
	for i := range 4 {
		faces = append(faces, Face{low[i], low[(i+1)%4], high[(i+1)%4], high[i]})
	}
	return faces
}

// appendBeveled appends six sides, twelve edges and eight corners.
func appendBeveled(faces []Face, half Vec3, bevel float64) []Face {
	// at is the point nearest a corner of the box on the side that faces along an axis.
	at := func(corner [3]float64, axis int) Vec3 {
		reach := [3]float64{half.X - bevel, half.Y - bevel, half.Z - bevel}
		reach[axis] += bevel
		return Vec3{X: corner[0] * reach[0], Y: corner[1] * reach[1], Z: corner[2] * reach[2]}
	}
	add := func(face Face) {
		if face.Normal().Dot(face[0]) < 0 {
			face[1], face[3] = face[3], face[1]
		}
		faces = append(faces, face)
	}
	for u := range 3 {
		v, w := (u+1)%3, (u+2)%3
		corner := func(a, b, c float64) (signs [3]float64) {
			signs[u], signs[v], signs[w] = a, b, c
			return signs
		}
		for _, a := range [2]float64{-1, 1} {
			add(Face{at(corner(a, -1, -1), u), at(corner(a, 1, -1), u), at(corner(a, 1, 1), u), at(corner(a, -1, 1), u)})
			for _, b := range [2]float64{-1, 1} {
				near, far := corner(a, b, -1), corner(a, b, 1)
				add(Face{at(near, u), at(near, v), at(far, v), at(far, u)})
				if u == 0 {
					add(Face{at(near, u), at(near, v), at(near, w), at(near, w)})
					add(Face{at(far, u), at(far, v), at(far, w), at(far, w)})
				}
			}
		}
	}
	return faces
}
