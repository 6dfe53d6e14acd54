// Package form is the geometry of the eleven primitives: how far each reaches, the faces that draw it and the convex
// solids that block a walker. It knows nothing of designs, colours or limits.
package form

import (
	"math"

	"github.com/throng/throng/components"
)

// Vec3 is the world's vector.
type Vec3 = components.Vec3

// Frame is a place and three axes at right angles.
type Frame struct{ At, X, Y, Z Vec3 }

// NewFrame returns the frame at a place, turned in degrees about Y, then its own X, then its own Z.
func NewFrame(at, degrees Vec3) Frame {
	sx, cx := sincos(degrees.X)
	sy, cy := sincos(degrees.Y)
	sz, cz := sincos(degrees.Z)
	return Frame{
		At: at,
		X:  Vec3{X: cy*cz + sy*sx*sz, Y: cx * sz, Z: cy*sx*sz - sy*cz},
		Y:  Vec3{X: sy*sx*cz - cy*sz, Y: cx * cz, Z: sy*sz + cy*sx*cz},
		Z:  Vec3{X: sy * cx, Y: -sx, Z: cy * cx},
	}
}

// sincos is exact at quarter turns, so that a box turned by one is still square to the axes.
func sincos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	sin, cos = math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// Turn returns a direction of the frame as seen from outside it.
func (f *Frame) Turn(v Vec3) Vec3 { return f.X.Times(v.X).Add(f.Y.Times(v.Y)).Add(f.Z.Times(v.Z)) }

// TurnIn returns an outside direction as seen from the frame.
func (f *Frame) TurnIn(v Vec3) Vec3 { return Vec3{X: f.X.Dot(v), Y: f.Y.Dot(v), Z: f.Z.Dot(v)} }

// Place returns where a point of the frame lies outside it.
func (f *Frame) Place(v Vec3) Vec3 { return f.At.Add(f.Turn(v)) }

// Carry returns where a frame inside f lies outside it.
func (f *Frame) Carry(child Frame) Frame {
	return Frame{f.Place(child.At), f.Turn(child.X), f.Turn(child.Y), f.Turn(child.Z)}
}

// Enclose returns the least box outside the frame that holds a box within it.
func (f *Frame) Enclose(b Box) Box {
	abs := func(v Vec3) Vec3 { return Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)} }
	centre, size := f.Place(b.Centre()), b.Size()
	half := abs(f.X).Times(size.X).Add(abs(f.Y).Times(size.Y)).Add(abs(f.Z).Times(size.Z)).Times(0.5)
	return Box{centre.Sub(half), centre.Add(half)}
}

// Unit returns v at length 1, or the zero vector if v has no direction.
func Unit(v Vec3) Vec3 {
	if length := v.Length(); length > 1e-12 {
		return v.Times(1 / length)
	}
	return Vec3{}
}

// Box is a volume square to the axes.
type Box struct{ Min, Max Vec3 }

// Around returns the least box that holds the points, of which there must be one.
func Around(points ...Vec3) Box {
	box := Box{points[0], points[0]}
	for _, p := range points[1:] {
		box = box.Union(Box{p, p})
	}
	return box
}

// Union returns the least box that holds both.
func (b Box) Union(o Box) Box {
	return Box{
		Vec3{X: min(b.Min.X, o.Min.X), Y: min(b.Min.Y, o.Min.Y), Z: min(b.Min.Z, o.Min.Z)},
		Vec3{X: max(b.Max.X, o.Max.X), Y: max(b.Max.Y, o.Max.Y), Z: max(b.Max.Z, o.Max.Z)},
	}
}

// Near reports whether the boxes are within a distance of each other along every axis.
func (b *Box) Near(o *Box, meters float64) bool {
	return b.Min.X <= o.Max.X+meters && o.Min.X <= b.Max.X+meters &&
		b.Min.Y <= o.Max.Y+meters && o.Min.Y <= b.Max.Y+meters &&
		b.Min.Z <= o.Max.Z+meters && o.Min.Z <= b.Max.Z+meters
}

// Size returns the box's three sides.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Centre returns the middle of the box.
func (b Box) Centre() Vec3 { return b.Min.Add(b.Max).Times(0.5) }
