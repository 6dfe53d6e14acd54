package geom

import "math"

// Box is the bounds of a thing, in its own frame, and where that frame lies.
type Box struct {
	Pose
	Min, Max Vec3
}

// grazeMeters is how far two outlines may cross and still only touch, as rounded neighbours do.
const grazeMeters = 0.001

func (b *Box) outline() Rect { return Between(b.Min, b.Max) }

// Footprint returns the least rectangle of the world that holds the box.
func (b *Box) Footprint() Rect { return b.Bounds(b.outline()) }

// Including returns the least box in the same frame that also holds some other bounds.
func (b *Box) Including(low, high Vec3) Box {
	return Box{
		Pose: b.Pose,
		Min:  Vec3{X: min(b.Min.X, low.X), Y: min(b.Min.Y, low.Y), Z: min(b.Min.Z, low.Z)},
		Max:  Vec3{X: max(b.Max.X, high.X), Y: max(b.Max.Y, high.Y), Z: max(b.Max.Z, high.Z)},
	}
}

// Covers reports whether the box, seen from above, lies partly on a rectangle of the world.
func (b *Box) Covers(r Rect) bool {
	other := Box{Pose: NewPose(Vec3{}, 0), Min: Vec3{X: r.MinX, Z: r.MinZ}, Max: Vec3{X: r.MaxX, Z: r.MaxZ}}
	return b.shades(&other) && other.shades(b)
}

// Overlaps reports whether two boxes share some space.
func (b *Box) Overlaps(other *Box) bool {
	return b.At.Y+b.Min.Y < other.At.Y+other.Max.Y-grazeMeters && other.At.Y+other.Min.Y < b.At.Y+b.Max.Y-grazeMeters &&
		b.shades(other) && other.shades(b)
}

// shades reports whether neither of this box's own axes separates it from the other.
func (b *Box) shades(other *Box) bool {
	c := other.Corners(other.outline())
	seen := Between(b.ToLocal(c[0]), b.ToLocal(c[2])).Union(Between(b.ToLocal(c[1]), b.ToLocal(c[3])))
	return seen.Touches(b.outline().Grown(-grazeMeters))
}

// Distance returns how far a point is from the box, which is zero inside it.
func (b *Box) Distance(point Vec3) float64 {
	p := b.ToLocal(point)
	gap := func(at, low, high float64) float64 { return math.Max(0, math.Max(low-at, at-high)) }
	return Vec3{X: gap(p.X, b.Min.X, b.Max.X), Y: gap(p.Y, b.Min.Y, b.Max.Y), Z: gap(p.Z, b.Min.Z, b.Max.Z)}.Length()
}
