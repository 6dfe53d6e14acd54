package geom

import "math"

// Pose is where a design's own frame lies in the world.
type Pose struct {
	At       Vec3
	sin, cos float64
}

// NewPose returns the frame at a place, turned about Y so that its +Z faces (sin yaw, cos yaw).
func NewPose(at Vec3, yawDegrees float64) Pose {
	sin, cos := math.Sincos(yawDegrees * math.Pi / 180)
	if math.Mod(yawDegrees, 90) == 0 { // exact, so that a square building does not spill over a chunk's edge
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return Pose{at, sin, cos}
}

// ToWorld returns where a point of the frame lies in the world.
func (p *Pose) ToWorld(v Vec3) Vec3 {
	return Vec3{X: p.At.X + v.X*p.cos + v.Z*p.sin, Y: p.At.Y + v.Y, Z: p.At.Z - v.X*p.sin + v.Z*p.cos}
}

// ToLocal returns where a point of the world lies in the frame.
func (p *Pose) ToLocal(v Vec3) Vec3 {
	x, z := p.turnIn(v.X-p.At.X, v.Z-p.At.Z)
	return Vec3{X: x, Y: v.Y - p.At.Y, Z: z}
}

func (p *Pose) turnIn(x, z float64) (localX, localZ float64) {
	return x*p.cos - z*p.sin, x*p.sin + z*p.cos
}

// Corners returns the corners of a rectangle of the frame, in the world and in order round it.
func (p *Pose) Corners(r Rect) [4]Vec3 {
	return [4]Vec3{
		p.ToWorld(Vec3{X: r.MinX, Z: r.MinZ}), p.ToWorld(Vec3{X: r.MaxX, Z: r.MinZ}),
		p.ToWorld(Vec3{X: r.MaxX, Z: r.MaxZ}), p.ToWorld(Vec3{X: r.MinX, Z: r.MaxZ}),
	}
}

// Bounds returns the least rectangle of the world that holds a rectangle of the frame.
func (p *Pose) Bounds(r Rect) Rect {
	c := p.Corners(r)
	return Between(c[0], c[2]).Union(Between(c[1], c[3]))
}
