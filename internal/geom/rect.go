package geom

import "math"

// Rect is a rectangle on the ground.
type Rect struct{ MinX, MinZ, MaxX, MaxZ float64 }

// Around returns the square that reaches a distance from a point.
func Around(at Vec3, meters float64) Rect { return Rect{at.X, at.Z, at.X, at.Z}.Grown(meters) }

// Between returns the rectangle with two points at opposite corners.
func Between(a, b Vec3) Rect { return Around(a, 0).Union(Around(b, 0)) }

// Grown returns r with every side moved outwards.
func (r Rect) Grown(meters float64) Rect {
	return Rect{r.MinX - meters, r.MinZ - meters, r.MaxX + meters, r.MaxZ + meters}
}

// Union returns the least rectangle that holds both.
func (r Rect) Union(o Rect) Rect {
	return Rect{min(r.MinX, o.MinX), min(r.MinZ, o.MinZ), max(r.MaxX, o.MaxX), max(r.MaxZ, o.MaxZ)}
}

// Within returns the part of r that is in o. If there is none, it holds no point.
func (r Rect) Within(o Rect) Rect {
	return Rect{max(r.MinX, o.MinX), max(r.MinZ, o.MinZ), min(r.MaxX, o.MaxX), min(r.MaxZ, o.MaxZ)}
}

// Touches reports whether the rectangles share a point.
func (r Rect) Touches(o Rect) bool {
	return r.MinX <= o.MaxX && o.MinX <= r.MaxX && r.MinZ <= o.MaxZ && o.MinZ <= r.MaxZ
}

// Holds reports whether a point is in r or on its edge.
func (r Rect) Holds(x, z float64) bool {
	return x >= r.MinX && x <= r.MaxX && z >= r.MinZ && z <= r.MaxZ
}

// ray is a line on the ground, with its direction inverted for slab tests.
type ray struct{ x, z, perX, perZ float64 }

func newRay(x, z, dirX, dirZ float64) ray { return ray{x, z, invert(dirX), invert(dirZ)} }

// invert stays finite, so that no slab test meets NaN.
func invert(v float64) float64 {
	if math.Abs(v) < 1e-12 {
		return 1e12
	}
	return 1 / v
}

// through returns the distances at which the ray enters and leaves r. It misses if enter > leave.
func (l *ray) through(r *Rect) (enter, leave float64) {
	enter, leave = (r.MinX-l.x)*l.perX, (r.MaxX-l.x)*l.perX
	if l.perX < 0 {
		enter, leave = leave, enter
	}
	near, far := (r.MinZ-l.z)*l.perZ, (r.MaxZ-l.z)*l.perZ
	if l.perZ < 0 {
		near, far = far, near
	}
	return max(enter, near), min(leave, far)
}
