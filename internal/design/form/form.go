package form

import (
	"math"

	"github.com/throng/throng/components"
)

// Form is a primitive of some size, somewhere.
type Form struct {
	Shape components.PrimitiveShape
	Size  Vec3   // a ribbon's X is its width and Y its thickness
	Path  []Vec3 // a ribbon's centre line, in the frame
	Frame Frame
}

// bevelShare is how much of its shortest side a beveled cube loses at each edge.
const bevelShare = 0.15

func (f *Form) half() Vec3 {
	half := f.Size.Times(0.5)
	if f.Shape == components.ShapePlane {
		half.Y = 0
	}
	return half
}

func (f *Form) bevel() float64 { return bevelShare * min(f.Size.X, f.Size.Y, f.Size.Z) }

// capHeight is the height of each of a capsule's domes.
func (f *Form) capHeight() float64 { return min(f.Size.X, f.Size.Y, f.Size.Z) / 2 }

// tubeRadius is half the width of a torus's tube, seen from above.
func (f *Form) tubeRadius() float64 { return min(f.Size.Y/2, f.Size.X/4, f.Size.Z/4) }

// IsConvex reports whether the form holds every line between two of its points.
func (f *Form) IsConvex() bool {
	return f.Shape != components.ShapeTorus && f.Shape != components.ShapeRibbon
}

// IsRound reports whether the form is curved, so that faces only approach it.
func (f *Form) IsRound() bool {
	switch f.Shape {
	case components.ShapeSphere, components.ShapeCylinder, components.ShapeCone, components.ShapeCapsule,
		components.ShapeTorus:
		return true
	default:
		return false
	}
}

// Furthest returns the point of the form that lies furthest in a direction. It is exact for round shapes too,
// though the faces of an oval torus fall a little short. It does not serve a ribbon, which is measured by its
// [Form.Sections].
func (f *Form) Furthest(direction Vec3) Vec3 {
	d, h := f.Frame.TurnIn(direction), f.half()
	p := Vec3{X: math.Copysign(h.X, d.X), Y: math.Copysign(h.Y, d.Y), Z: math.Copysign(h.Z, d.Z)}
	switch f.Shape {
	case components.ShapeBeveledCube:
		inset := f.bevel()
		in := p.Sub(Vec3{X: math.Copysign(inset, d.X), Y: math.Copysign(inset, d.Y), Z: math.Copysign(inset, d.Z)})
		p = further(d, Vec3{X: p.X, Y: in.Y, Z: in.Z},
			further(d, Vec3{X: in.X, Y: p.Y, Z: in.Z}, Vec3{X: in.X, Y: in.Y, Z: p.Z}))
	case components.ShapeSphere:
		p = onEllipsoid(h, d)
	case components.ShapeCylinder:
		p = onEllipsoid(Vec3{X: h.X, Z: h.Z}, d).Add(Vec3{Y: p.Y})
	case components.ShapeCone:
		p = further(d, Vec3{Y: h.Y}, onEllipsoid(Vec3{X: h.X, Z: h.Z}, d).Sub(Vec3{Y: h.Y}))
	case components.ShapeCapsule:
		dome := f.capHeight()
		p = onEllipsoid(Vec3{X: h.X, Y: dome, Z: h.Z}, d).Add(Vec3{Y: math.Copysign(h.Y-dome, d.Y)})
	case components.ShapeWedge:
		p = further(d, Vec3{X: p.X, Y: -h.Y, Z: p.Z}, Vec3{X: p.X, Y: h.Y, Z: -h.Z})
	case components.ShapePyramid:
		p = further(d, Vec3{X: p.X, Y: -h.Y, Z: p.Z}, Vec3{Y: h.Y})
	case components.ShapeTorus:
		tube := f.tubeRadius()
		p = onEllipsoid(Vec3{X: h.X - tube, Z: h.Z - tube}, d).Add(onEllipsoid(Vec3{X: tube, Y: h.Y, Z: tube}, d))
	default:
	}
	return f.Frame.Place(p)
}

// Holds reports whether a point is in a convex form, or within about slackMeters of it.
func (f *Form) Holds(point Vec3, slackMeters float64) bool {
	p, h := f.Frame.TurnIn(point.Sub(f.Frame.At)), f.half().Add(Vec3{X: slackMeters, Y: slackMeters, Z: slackMeters})
	// The point's depth behind the nearest side of the box, along each axis.
	x, y, z := h.X-math.Abs(p.X), h.Y-math.Abs(p.Y), h.Z-math.Abs(p.Z)
	if min(x, y, z) < 0 {
		return false
	}
	u, v, w := p.X/h.X, p.Y/h.Y, p.Z/h.Z
	taper := (1-v)/2 + slackMeters/min(h.X, h.Y, h.Z)
	switch f.Shape {
	case components.ShapeBeveledCube:
		return min(x+y, y+z, z+x) >= f.bevel() && x+y+z >= 2*f.bevel()
	case components.ShapeSphere:
		return u*u+v*v+w*w <= 1
	case components.ShapeCylinder:
		return u*u+w*w <= 1
	case components.ShapeCone:
		return u*u+w*w <= taper*taper
	case components.ShapeCapsule:
		v = max(0, 1-y/(f.capHeight()+slackMeters))
		return u*u+v*v+w*w <= 1
	case components.ShapeWedge:
		return v+w <= slackMeters/min(h.Y, h.Z)
	case components.ShapePyramid:
		return max(math.Abs(u), math.Abs(w)) <= taper
	default:
		return true
	}
}

func further(direction, a, b Vec3) Vec3 {
	if direction.Dot(b) > direction.Dot(a) {
		return b
	}
	return a
}

func onEllipsoid(radii, direction Vec3) Vec3 { return stretch(radii, Unit(stretch(radii, direction))) }

func stretch(a, b Vec3) Vec3 { return Vec3{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

// Bounds returns the least box that holds the form.
func (f *Form) Bounds() Box {
	if f.Shape == components.ShapeRibbon {
		return Around(f.Sections().Points...)
	}
	return Around(f.Furthest(Vec3{X: 1}), f.Furthest(Vec3{X: -1}), f.Furthest(Vec3{Y: 1}),
		f.Furthest(Vec3{Y: -1}), f.Furthest(Vec3{Z: 1}), f.Furthest(Vec3{Z: -1}))
}
