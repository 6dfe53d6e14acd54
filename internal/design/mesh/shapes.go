package mesh

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

// thinnestMeters is the least side of a part, and the thickness of a plane. Less would leave normals no direction.
const thinnestMeters = 0.001

var unitSize = Vec3{X: 1, Y: 1, Z: 1}

// Of returns a primitive in its own frame. A ribbon is cut across every stepMeters, which may be infinite.
func Of(shape components.PrimitiveShape, size Vec3, path []Vec3, stepMeters float64) *Mesh {
	m, sides := new(Mesh), sidesOf(size)
	size = Vec3{X: max(size.X, thinnestMeters), Y: max(size.Y, thinnestMeters), Z: max(size.Z, thinnestMeters)}
	switch shape {
	case components.ShapeRibbon:
		m.ribbon(size, path, stepMeters)
		return m
	case components.ShapeBeveledCube:
		m.beveled(size)
		return m
	case components.ShapeTorus:
		m.torus(size, sides)
		return m
	case components.ShapeCapsule:
		width := min(size.X, size.Y, size.Z)
		m.capsule(width/2, size.Y-width, sides)
		size = Vec3{X: size.X / width, Y: 1, Z: size.Z / width}
	case components.ShapeSphere:
		m.sphere(sides)
	case components.ShapeCylinder:
		m.barrel(0.5, sides)
	case components.ShapeCone:
		m.barrel(0, sides)
	case components.ShapePlane:
		m.faceted(components.ShapeCube)
		size.Y = thinnestMeters
	default:
		m.faceted(shape)
	}
	m.stretch(size)
	return m
}

// sidesOf is how many sides a round shape has. It is even.
func sidesOf(size Vec3) int {
	switch width := max(size.X, size.Z); {
	case width > 1.5:
		return 28
	case width > 0.25:
		return 16
	default:
		return 10
	}
}

// faceted adds a unit shape of flat faces, and lays a drawing once over each.
func (m *Mesh) faceted(shape components.PrimitiveShape) {
	for _, face := range facesOf(shape, unitSize) {
		first, normal := len(m.Vertices), form.Unit(face.Normal())
		for _, at := range face {
			v := Vertex{At: at, Normal: normal, V: 0.5 + at.Y}
			switch {
			case math.Abs(normal.Y) > 0.9:
				v.U, v.V = 0.5+at.X, 0.5-at.Z*math.Copysign(1, normal.Y)
			case math.Abs(normal.X) > math.Abs(normal.Z)+1e-9:
				v.U = 0.5 - at.Z*math.Copysign(1, normal.X)
			default:
				v.U = 0.5 + at.X*math.Copysign(1, normal.Z)
			}
			m.Vertices = append(m.Vertices, v)
		}
		m.Triangle(first, first+1, first+2)
		m.Triangle(first, first+2, first+3)
	}
}

func facesOf(shape components.PrimitiveShape, size Vec3) []form.Face {
	f := form.Form{Shape: shape, Size: size, Frame: form.NewFrame(Vec3{}, Vec3{})}
	return f.AppendFaces(nil, 0)
}

// beveled keeps the unit shape's normals and mapping, since a bevel is as wide on a long side as on a short one.
func (m *Mesh) beveled(size Vec3) {
	m.faceted(components.ShapeBeveledCube)
	for i, face := range facesOf(components.ShapeBeveledCube, size) {
		for j, at := range face {
			m.Vertices[i*len(face)+j].At = at
		}
	}
}
