package gltf

import (
	"encoding/binary"
	"math"

	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/mesh"
)

// The format's numbers for the types of components, and for what a view holds.
const (
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
	vertexData    = 34962
	indexData     = 34963
)

type accessor struct {
	View          int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
}

// Geometry is triangles that are in a file. Its positions come first, so no other attribute has the index 0.
type Geometry struct {
	Attributes struct {
		Position int `json:"POSITION"`
		Normal   int `json:"NORMAL"`
		Mapping  int `json:"TEXCOORD_0,omitzero"`
		Colour   int `json:"COLOR_0,omitzero"`
	} `json:"attributes"`
	Indices int `json:"indices"`
}

// Primitive is a geometry in a material.
type Primitive struct {
	Geometry
	Material int `json:"material"`
}

// Mesh adds a mesh of at least one primitive.
func (f *File) Mesh(name string, primitives ...Primitive) int {
	return add(&f.meshes, struct {
		Name       string      `json:"name"`
		Primitives []Primitive `json:"primitives"`
	}{name, primitives})
}

// Geometry adds at least one triangle.
func (f *File) Geometry(m *mesh.Mesh) (g Geometry) {
	box := form.Around(m.Vertices[0].At)
	for i := range m.Vertices {
		box = box.Union(form.Around(m.Vertices[i].At))
	}
	low, high := triple(box.Min), triple(box.Max)
	g.Attributes.Position = f.attribute(m, accessor{Type: "VEC3", Min: low[:], Max: high[:]},
		func(v *mesh.Vertex) { f.vector(v.At) })
	g.Attributes.Normal = f.attribute(m, accessor{Type: "VEC3"}, func(v *mesh.Vertex) { f.vector(v.Normal) })
	if m.Coloured {
		g.Attributes.Colour = f.attribute(m, accessor{Type: "VEC3"}, func(v *mesh.Vertex) { f.vector(v.Colour) })
	} else {
		// The format counts from an image's top.
		g.Attributes.Mapping = f.attribute(m, accessor{Type: "VEC2"}, func(v *mesh.Vertex) { f.floats(v.U, 1-v.V) })
	}
	g.Indices = f.indices(m)
	return g
}

func triple(v mesh.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func (f *File) vector(v mesh.Vec3) { f.floats(v.X, v.Y, v.Z) }

func (f *File) floats(values ...float64) {
	for _, value := range values {
		f.buffer = binary.LittleEndian.AppendUint32(f.buffer, math.Float32bits(float32(value)))
	}
}

func (f *File) attribute(m *mesh.Mesh, a accessor, write func(*mesh.Vertex)) int {
	offset := len(f.buffer)
	for i := range m.Vertices {
		write(&m.Vertices[i])
	}
	a.View, a.ComponentType, a.Count = f.view(offset, vertexData), float, len(m.Vertices)
	return add(&f.accessors, a)
}

func (f *File) indices(m *mesh.Mesh) int {
	offset, a := len(f.buffer), accessor{ComponentType: unsignedShort, Count: len(m.Indices), Type: "SCALAR"}
	if len(m.Vertices) > math.MaxUint16 {
		a.ComponentType = unsignedInt
	}
	for _, index := range m.Indices {
		if a.ComponentType == unsignedInt {
			f.buffer = binary.LittleEndian.AppendUint32(f.buffer, index)
		} else {
			f.buffer = binary.LittleEndian.AppendUint16(f.buffer, uint16(index))
		}
	}
	a.View = f.view(offset, indexData)
	return add(&f.accessors, a)
}
