package components

import (
	"math"

	"github.com/throng/throng/ecs/grid"
)

// Chunk is a square of the world's grid, found by floor division of X and Z.
type Chunk = grid.Chunk

// Vec3 is a point or a size in metres, or three angles in degrees. Y is up, and the axes are right-handed.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Times returns v scaled by k.
func (v Vec3) Times(k float64) Vec3 { return Vec3{v.X * k, v.Y * k, v.Z * k} }

// Dot returns the scalar product.
func (v Vec3) Dot(w Vec3) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the vector product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Length returns the distance from the origin.
func (v Vec3) Length() float64 { return math.Sqrt(v.Dot(v)) }

// IsFinite reports whether v holds neither NaN nor an infinity.
func (v Vec3) IsFinite() bool { return v.X*0+v.Y*0+v.Z*0 == 0 }

// Rounded returns v to the millimetre.
func (v Vec3) Rounded() Vec3 { return Vec3{Round(v.X), Round(v.Y), Round(v.Z)} }

// Round returns x to three decimals, and never as a negative zero. Lengths are rounded as they enter the world,
// so that memory, the store and every client hold the same number.
func Round(x float64) float64 {
	if math.Abs(x) >= 1e12 { // too coarse for thousandths, and a finite number must not overflow here
		return x
	}
	return math.Floor(x*1000+0.5) / 1000
}
