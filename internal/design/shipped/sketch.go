package shipped

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

type (
	vec    = components.Vec3
	colour = components.PartColour
)

const (
	cube     = components.ShapeCube
	beveled  = components.ShapeBeveledCube
	sphere   = components.ShapeSphere
	cylinder = components.ShapeCylinder
	cone     = components.ShapeCone
	capsule  = components.ShapeCapsule
	wedge    = components.ShapeWedge
	pyramid  = components.ShapePyramid
	torus    = components.ShapeTorus

	wood      = components.MaterialWood
	darkWood  = components.MaterialDarkWood
	stone     = components.MaterialStone
	brick     = components.MaterialBrick
	concrete  = components.MaterialConcrete
	plaster   = components.MaterialPlaster
	metal     = components.MaterialMetal
	darkMetal = components.MaterialDarkMetal
	gold      = components.MaterialGold
	glass     = components.MaterialGlass
	cloth     = components.MaterialCloth
	leather   = components.MaterialLeather
	plastic   = components.MaterialPlastic
	thatch    = components.MaterialThatch
	roofTile  = components.MaterialRoofTile
	asphalt   = components.MaterialAsphalt
	sand      = components.MaterialSand
	leaves    = components.MaterialLeaves
	water     = components.MaterialWater
	light     = components.MaterialLight
)

func rgb(r, g, b float64) colour { return colour{R: r, G: g, B: b, A: 1} }

// The paints that the catalogue shares, so that its things look well together.
var (
	red    = rgb(0.62, 0.06, 0.04)
	orange = rgb(0.90, 0.30, 0.04)
	yellow = rgb(0.95, 0.66, 0.08)
	green  = rgb(0.04, 0.20, 0.12)
	teal   = rgb(0.04, 0.30, 0.34)
	navy   = rgb(0.02, 0.05, 0.20)
	pane   = rgb(0.26, 0.52, 0.72)
	cream  = rgb(0.95, 0.90, 0.76)
	pine   = rgb(0.62, 0.38, 0.16)
	soot   = rgb(0.045, 0.04, 0.04)
)

func v(x, y, z float64) vec { return vec{X: x, Y: y, Z: z}.Rounded() }

func ball(meters float64) vec { return v(meters, meters, meters) }

// sides names the two sides of a thing that faces +Z, and gives the sign of X on each.
func sides(yield func(string, float64) bool) { _ = yield("_left", 1) && yield("_right", -1) }

// ends names the two ends of a thing that faces +Z, and gives the sign of Z at each.
func ends(yield func(string, float64) bool) { _ = yield("_front", 1) && yield("_back", -1) }

// corners names the four corners of a thing that faces +Z, and gives the signs of X and Z at each.
func corners(yield func(string, vec) bool) {
	for end, z := range ends {
		for side, x := range sides {
			if !yield(end+side, vec{X: x, Z: z}) {
				return
			}
		}
	}
}

func degrees(radians float64) float64 { return components.Round(radians * 180 / math.Pi) }

// sketch is a design being written.
type sketch struct{ *design.Design }

func newSketch(id components.BlueprintID, name, entityType string) sketch {
	return sketch{&design.Design{ID: id, Name: name, EntityType: entityType}}
}

// trim adds a part that is only seen.
func (s sketch) trim(id string, shape components.PrimitiveShape, material components.AssetMaterial, at,
	size vec) stroke {
	s.Parts = append(s.Parts, design.Part{ID: id, Shape: shape, Material: material, Position: at, Scale: size})
	return stroke{&s.Parts[len(s.Parts)-1]}
}

// solid adds a part that blocks and carries walkers.
func (s sketch) solid(id string, shape components.PrimitiveShape, material components.AssetMaterial, at,
	size vec) stroke {
	return s.trim(id, shape, material, at, size).blocking()
}

// ribbon adds a ribbon that is only seen.
func (s sketch) ribbon(id string, material components.AssetMaterial, width, thickness float64, path ...vec) stroke {
	added := s.trim(id, components.ShapeRibbon, material, vec{}, v(width, thickness, 1))
	added.Path = path
	return added
}

// stroke is the part last added to a sketch. It is good only until the next is added.
type stroke struct{ *design.Part }

func (p stroke) blocking() stroke {
	p.Solid = true
	return p
}

func (p stroke) draped() stroke {
	p.Draped = true
	return p
}

func (p stroke) painted(c colour) stroke {
	p.Colour = &c
	return p
}

func (p stroke) turned(x, y, z float64) stroke {
	p.Rotation = v(x, y, z)
	return p
}

// on makes the part's position and rotation its parent's.
func (p stroke) on(parent string) stroke {
	p.Parent = parent
	return p
}

// tagged gives the part its id as a tag, for an animator to find it by.
func (p stroke) tagged() stroke {
	p.Tag = p.ID
	return p
}
