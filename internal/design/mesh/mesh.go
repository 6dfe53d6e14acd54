// Package mesh makes the triangles of a part as the browser draws it from close by, with the same normals and the
// same mapping of a drawing. Package form has the faces that are measured and walked on, which need neither.
package mesh

import (
	"slices"

	"github.com/throng/throng/internal/design/form"
)

// Vec3 is the world's vector.
type Vec3 = form.Vec3

// Vertex is a corner of some triangles.
type Vertex struct {
	At, Normal Vec3
	U, V       float64 // from a drawing's bottom left corner
	Colour     Vec3    // linear red, green and blue, in a mesh that is Coloured
}

// Mesh is triangles that are wound anticlockwise as seen from outside.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Coloured bool
}

// leastArea, in square metres, is far below that of any triangle of the smallest part, and above rounding error.
const leastArea = 1e-14

// Triangle joins three vertices, unless they lie on one line, as two of a sphere's do at its pole.
func (m *Mesh) Triangle(a, b, c int) {
	if m.across(uint32(a), uint32(b), uint32(c)).Length() > leastArea {
		m.Indices = append(m.Indices, uint32(a), uint32(b), uint32(c))
	}
}

// across returns a triangle's outward direction, as long as twice its area.
func (m *Mesh) across(a, b, c uint32) Vec3 {
	from := m.Vertices[a].At
	return m.Vertices[b].At.Sub(from).Cross(m.Vertices[c].At.Sub(from))
}

// sheet adds a grid of cells. Seen from outside, its columns run to the right and its rows upwards.
func (m *Mesh) sheet(columns, rows int, vertex func(column, row int) Vertex) {
	m.Vertices, m.Indices = slices.Grow(m.Vertices, (columns+1)*(rows+1)), slices.Grow(m.Indices, 6*columns*rows)
	for row := range rows + 1 {
		for column := range columns + 1 {
			here := len(m.Vertices)
			m.Vertices = append(m.Vertices, vertex(column, row))
			if below := here - columns - 1; row > 0 && column > 0 {
				m.Triangle(here-1, below-1, here)
				m.Triangle(below-1, below, here)
			}
		}
	}
}

// shade gives each vertex the mean direction of the triangles that share it.
func (m *Mesh) shade() {
	for i := 0; i < len(m.Indices); i += 3 {
		corners := m.Indices[i : i+3]
		normal := m.across(corners[0], corners[1], corners[2])
		for _, corner := range corners {
			m.Vertices[corner].Normal = m.Vertices[corner].Normal.Add(normal)
		}
	}
	for i := range m.Vertices {
		v := &m.Vertices[i]
		if v.Normal = form.Unit(v.Normal); v.Normal == (Vec3{}) { // the two sides of a hairpin cancel out
			v.Normal.Y = 1
		}
	}
}

// stretch scales the mesh along each axis.
func (m *Mesh) stretch(by Vec3) {
	for i := range m.Vertices {
		v := &m.Vertices[i]
		v.At = Vec3{X: v.At.X * by.X, Y: v.At.Y * by.Y, Z: v.At.Z * by.Z}
		v.Normal = form.Unit(Vec3{X: v.Normal.X / by.X, Y: v.Normal.Y / by.Y, Z: v.Normal.Z / by.Z})
	}
}

// Join adds a mesh that lies in a frame, in one colour.
func (m *Mesh) Join(other *Mesh, frame form.Frame, colour Vec3) {
	m.Coloured = true
	for _, index := range other.Indices {
		m.Indices = append(m.Indices, index+uint32(len(m.Vertices)))
	}
	for _, v := range other.Vertices {
		m.Vertices = append(m.Vertices, Vertex{At: frame.Place(v.At), Normal: frame.Turn(v.Normal), Colour: colour})
	}
}
