package shipped

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

const (
	cube     = components.ShapeCube
	beveled  = components.ShapeBeveledCube
	sphere   = components.ShapeSphere
	pyramid  = components.ShapePyramid
	wood     = components.MaterialWood
	stone    = components.MaterialStone
	plaster  = components.MaterialPlaster
	thatch   = components.MaterialThatch
	roofTile = components.MaterialRoofTile
	metal    = components.MaterialMetal
	cloth    = components.MaterialCloth
	skin     = components.MaterialSkin
)

func v(x, y, z float64) components.Vec3 { return components.Vec3{X: x, Y: y, Z: z}.Rounded() }

// sketch is a design being written.
type sketch struct{ *design.Design }

func newSketch(id components.BlueprintID, name, entityType string) sketch {
	return sketch{&design.Design{ID: id, Name: name, EntityType: entityType}}
}

// stroke is the part last added to a sketch. It is good only until the next is added.
type stroke struct{ *design.Part }

// trim adds a part that is only seen.
func (s sketch) trim(id string, shape components.PrimitiveShape, material components.AssetMaterial, at, size components.Vec3) stroke {
	s.Parts = append(s.Parts, design.Part{ID: id, Shape: shape, Material: material, Position: at, Scale: size})
	return stroke{&s.Parts[len(s.Parts)-1]}
}

// solid adds a part that blocks and carries walkers.
func (s sketch) solid(id string, shape components.PrimitiveShape, material components.AssetMaterial, at, size components.Vec3) stroke {
	added := s.trim(id, shape, material, at, size)
	added.Solid = true
	return added
}
