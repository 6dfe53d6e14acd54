package gltf

import (
	"math"

	"github.com/throng/throng/internal/design/mesh"
)

// Node is a named place, in its parent's frame.
type Node struct {
	Name, Tag    string
	At, Rotation mesh.Vec3 // in degrees about Y, then X, then Z
	Scale        float64   // 0 stands for 1
	Mesh         *int
	Children     []int // none of which has another parent
}

// extras is what Blender shows as custom properties.
type extras struct {
	Tag string `json:"tag"`
}

// Node adds a node.
func (f *File) Node(n Node) int {
	return add(&f.nodes, struct {
		Name        string     `json:"name"`
		Translation [3]float32 `json:"translation,omitzero"`
		Rotation    [4]float32 `json:"rotation,omitzero"`
		Scale       [3]float32 `json:"scale,omitzero"`
		Mesh        *int       `json:"mesh,omitzero"`
		Children    []int      `json:"children,omitempty"`
		Extras      extras     `json:"extras,omitzero"`
	}{
		n.Name, triple(n.At), quaternion(n.Rotation), triple(mesh.Vec3{X: n.Scale, Y: n.Scale, Z: n.Scale}), n.Mesh,
		n.Children, extras{n.Tag},
	})
}

// quaternion returns zeros, which are left out, for no turn at all.
func quaternion(degrees mesh.Vec3) [4]float32 {
	if degrees == (mesh.Vec3{}) {
		return [4]float32{}
	}
	half := func(degrees float64) (sin, cos float64) { return math.Sincos(math.Mod(degrees, 360) * math.Pi / 360) }
	sx, cx := half(degrees.X)
	sy, cy := half(degrees.Y)
	sz, cz := half(degrees.Z)
	return [4]float32{
		float32(sx*cy*cz + cx*sy*sz), float32(cx*sy*cz - sx*cy*sz), float32(cx*cy*sz - sx*sy*cz),
		float32(cx*cy*cz + sx*sy*sz),
	}
}
