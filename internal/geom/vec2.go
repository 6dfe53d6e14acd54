package geom

import "math"

// Vec2 is a point or an offset on the ground plane.
type Vec2 struct{ X, Z float64 }

// Flat returns a vector without its height.
func Flat(v Vec3) Vec2 { return Vec2{v.X, v.Z} }

// Add returns the sum.
func (v Vec2) Add(o Vec2) Vec2 { return Vec2{v.X + o.X, v.Z + o.Z} }

// Sub returns the difference.
func (v Vec2) Sub(o Vec2) Vec2 { return Vec2{v.X - o.X, v.Z - o.Z} }

// Times returns v scaled.
func (v Vec2) Times(by float64) Vec2 { return Vec2{v.X * by, v.Z * by} }

// Dot returns the dot product.
func (v Vec2) Dot(o Vec2) float64 { return v.X*o.X + v.Z*o.Z }

// Length returns how long v is.
func (v Vec2) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v's direction, which is +Z if it has none.
func (v Vec2) Unit() Vec2 {
	if length := v.Length(); length > 0 {
		return v.Times(1 / length)
	}
	return Vec2{Z: 1}
}

// LeftOf is above zero if v is to the left of one who faces along a line, and below if it is to the right.
func (v Vec2) LeftOf(line Vec2) float64 { return line.Z*v.X - line.X*v.Z }

// Left returns v turned a right angle to the left.
func (v Vec2) Left() Vec2 { return Vec2{v.Z, -v.X} }
