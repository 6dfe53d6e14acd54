package figure

import (
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// Outfit colours a figure.
type Outfit struct{ Skin, Hair, Shirt, Trousers components.PartColour }

type vec = components.Vec3

// builder holds a figure's measurements, in metres, and its parts so far.
type builder struct {
	outfit                        Outfit
	height, head, shoulders, hips float64
	leg, arm                      float64
	pelvis, torso                 float64 // their heights, which stack between the legs and the neck
	armWidth                      float64
	parts                         []design.Part
}

// Parts returns a figure with the nearest proportions that can stand up. No part is solid, since things that move
// block nobody. Each hangs from the one nearer the hips, so turning a limb takes the rest of it along.
func Parts(asked Proportions, outfit Outfit) []design.Part {
	p := asked.Clamped()
	h := p.HeightMeters
	b := builder{
		outfit: outfit, height: h, head: h * p.HeadRatio, shoulders: h * p.ShoulderRatio, hips: h * p.HipRatio,
		leg: h * p.LegRatio, arm: h * p.ArmRatio,
	}
	trunk := h - b.leg - 1.1*b.head
	b.pelvis, b.torso, b.armWidth = 0.22*trunk, 0.78*trunk, 0.23*b.shoulders
	b.addTrunk()
	b.addHead()
	for _, side := range [...]struct {
		name string
		sign float64
	}{{left, 1}, {right, -1}} {
		b.addFace(side.name, side.sign)
		b.addArm(side.name, side.sign)
		b.addLeg(side.name, side.sign)
	}
	return b.parts
}

// add appends a part, and tags it if its id is one that an animator looks for.
func (b *builder) add(id, parent string, shape components.PrimitiveShape, material components.AssetMaterial, at,
	size vec) *design.Part {
	part := design.Part{
		ID: id, Parent: parent, Shape: shape, Material: material, Position: at.Rounded(), Scale: size.Rounded(),
	}
	if slices.Contains(Required(), id) || slices.Contains(Limbs(), id) {
		part.Tag = id
	}
	b.parts = append(b.parts, part)
	return &b.parts[len(b.parts)-1]
}

func (b *builder) addSkin(id, parent string, shape components.PrimitiveShape, at, size vec) {
	b.add(id, parent, shape, components.MaterialSkin, at, size).Colour = &b.outfit.Skin
}

func (b *builder) addTrunk() {
	depth, chest := 0.135*b.height, b.shoulders-1.3*b.armWidth
	// The hips reach a little way into the legs and the torso, so that no bevel leaves a notch.
	b.add(Root, "", components.ShapeBeveledCube, components.MaterialCloth,
		vec{Y: b.leg + b.pelvis/2}, vec{X: b.hips, Y: 1.6 * b.pelvis, Z: 0.92 * depth}).Colour = &b.outfit.Trousers
	b.add(Torso, Root, components.ShapeBeveledCube, components.MaterialCloth,
		vec{Y: (b.pelvis + b.torso) / 2}, vec{X: chest, Y: b.torso, Z: depth}).Colour = &b.outfit.Shirt
	b.add("belt", Root, components.ShapeBeveledCube, components.MaterialLeather,
		vec{Y: 0.65 * b.pelvis}, vec{X: max(b.hips, chest) + 0.012, Y: 0.5 * b.pelvis, Z: depth + 0.012})
	b.add("buckle", "belt", components.ShapeCube, components.MaterialGold,
		vec{Z: depth / 2}, vec{X: 0.5 * b.pelvis, Y: 0.4 * b.pelvis, Z: 0.03})
}

func (b *builder) addHead() {
	size := b.head
	b.addSkin("neck", Torso, components.ShapeCylinder, vec{Y: b.torso / 2}, vec{X: 0.36, Y: 0.4, Z: 0.36}.Times(size))
	b.addSkin(Head, Torso, components.ShapeSphere, vec{Y: b.torso/2 + 0.53*size}, vec{X: 1, Y: 1, Z: 1}.Times(size))
	b.addSkin("nose", Head, components.ShapeSphere, vec{Y: -0.1, Z: 0.49}.Times(size),
		vec{X: 0.15, Y: 0.13, Z: 0.15}.Times(size))
	b.add("hair", Head, components.ShapeSphere, components.MaterialLeather,
		vec{Y: 0.12, Z: -0.09}.Times(size), vec{X: 1.07, Y: 0.9, Z: 1.02}.Times(size)).Colour = &b.outfit.Hair
}

func (b *builder) addFace(side string, sign float64) {
	b.add("eye"+side, Head, components.ShapeSphere, components.MaterialDarkMetal,
		vec{X: sign * 0.18, Y: 0.01, Z: 0.45}.Times(b.head), vec{X: 0.11, Y: 0.15, Z: 0.1}.Times(b.head))
	b.add("smile"+side, Head, components.ShapeSphere, components.MaterialBrick,
		vec{X: sign * 0.065, Y: -0.235, Z: 0.43}.Times(b.head),
		vec{X: 0.19, Y: 0.055, Z: 0.085}.Times(b.head)).Rotation = vec{Y: sign * 8, Z: sign * 24}
}

func (b *builder) addArm(side string, sign float64) {
	width, half := b.armWidth, 0.46*b.arm // the hand is the rest
	shoulder := vec{X: sign * (b.shoulders - width) / 2, Y: b.torso/2 - 0.6*width}
	// The arm swings out far enough to pass the hips, however wide they are.
	outDegrees := max(6, math.Round(math.Atan2((b.hips-b.shoulders)/2+width, b.torso)*180/math.Pi))
	sin, cos := math.Sincos(outDegrees * math.Pi / 180)
	upper := b.add(upperArm+side, Torso, components.ShapeCapsule, components.MaterialCloth,
		shoulder.Add(vec{X: sign * sin, Y: -cos}.Times((half-width)/2)), vec{X: width, Y: half, Z: width})
	upper.Rotation.Z, upper.Colour = sign*outDegrees, &b.outfit.Shirt
	b.addSkin(lowerArm+side, upperArm+side, components.ShapeCapsule, vec{Y: 0.7*width - half},
		vec{X: 0.8 * width, Y: half, Z: 0.8 * width})
	b.addSkin("hand"+side, lowerArm+side, components.ShapeSphere, vec{Y: -half / 2},
		vec{X: 0.95, Y: 1.15, Z: 1}.Times(width))
}

func (b *builder) addLeg(side string, sign float64) {
	width, boot := min(0.47*b.hips, 0.11*b.height), 0.065*b.height
	half := (b.leg - boot) / 2
	b.add(upperLeg+side, Root, components.ShapeCapsule, components.MaterialCloth,
		vec{X: sign * 0.255 * b.hips, Y: -(b.pelvis + half) / 2},
		vec{X: width, Y: half + width, Z: width}).Colour = &b.outfit.Trousers
	b.add(lowerLeg+side, upperLeg+side, components.ShapeCapsule, components.MaterialCloth,
		vec{Y: -half}, vec{X: 0.86 * width, Y: half + width, Z: 0.86 * width}).Colour = &b.outfit.Trousers
	b.add("foot"+side, lowerLeg+side, components.ShapeBeveledCube, components.MaterialLeather,
		vec{Y: -(half + boot) / 2, Z: 0.022 * b.height}, vec{X: 0.92 * width, Y: boot, Z: 0.15 * b.height})
}
