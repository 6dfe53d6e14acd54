package scene

import (
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/gltf"
	"github.com/throng/throng/internal/design/mesh"
	"github.com/throng/throng/internal/world"
)

// saplingScale is the size of a tree that has just been planted, beside a grown one.
const saplingScale = 0.2

// nature gives each natural object one node, and each kind one mesh, since a forest has thousands.
type nature struct {
	file   *gltf.File
	meshes map[species]*int
}

type species struct {
	key  string
	bare bool // of its fruit
}

func newNature(f *gltf.File) *nature { return &nature{f, map[species]*int{}} }

// speciesOf returns what a natural object looks like, and its size beside the usual.
func speciesOf(e *world.Exhibit) (kind species, scale float64) {
	kind, scale = species{key: e.Visual.Key}, e.Visual.Scale
	if strings.HasPrefix(kind.key, "tree.") {
		scale *= saplingScale + (1-saplingScale)*e.Grown
	} else {
		kind.bare = e.Grown < 1
	}
	return kind, scale
}

func (n *nature) node(e world.Exhibit) gltf.Node {
	kind, scale := speciesOf(&e)
	if n.meshes[kind] == nil {
		n.meshes[kind] = new(n.file.Mesh(e.Name, n.primitives(kind)...))
	}
	return gltf.Node{
		Name: e.Name, At: e.Transform.Position, Rotation: components.Vec3{Y: e.Transform.Yaw}, Scale: scale,
		Mesh: n.meshes[kind],
	}
}

// primitives joins the parts that differ only in colour.
func (n *nature) primitives(kind species) (primitives []gltf.Primitive) {
	var paints []gltf.Paint
	joined := map[gltf.Paint]*mesh.Mesh{}
	for _, p := range looks().Naturals[kind.key] {
		if p.Fruit && kind.bare {
			continue
		}
		paint := vertexPaint(p.Material, p.Colour.A)
		if !slices.Contains(paints, paint) {
			paints, joined[paint] = append(paints, paint), new(mesh.Mesh)
		}
		joined[paint].Join(p.mesh(), form.NewFrame(p.Position, p.Rotation), rgb(p.Colour))
	}
	for _, paint := range paints {
		primitives = append(primitives,
			gltf.Primitive{Geometry: n.file.Geometry(joined[paint]), Material: n.file.Material(paint)})
	}
	return primitives
}

func (p *naturalPart) mesh() *mesh.Mesh {
	var shape components.PrimitiveShape
	if err := shape.UnmarshalText([]byte(p.Shape)); err != nil {
		return mesh.Lump(p.Scale, p.ID)
	}
	return mesh.Of(shape, p.Scale, p.Path, math.Inf(1))
}

// vertexPaint leaves the colour to a mesh's vertices.
func vertexPaint(material components.AssetMaterial, opacity float64) gltf.Paint {
	return gltf.Paint{Material: material, Colour: components.PartColour{R: 1, G: 1, B: 1, A: opacity}}
}
