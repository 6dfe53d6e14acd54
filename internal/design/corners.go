package design

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

// meetMeters is how near two things are if they meet, after both have been rounded to the millimetre.
const meetMeters = 0.002

type line struct{ from, to components.Vec3 }

// neighbours is what a wall is fitted to: the parts that are made before it, and all the walls of its list.
type neighbours struct {
	before []made
	walls  []line
}

// reach returns where a wall really ends. It stops at the face of an earlier one that it meets square on, so that no
// two faces share a plane and flicker. Otherwise it runs on, to fill a corner.
func (w *wall) reach(near neighbours, end, outwards, height float64) float64 {
	const thickestMeters = 1
	point := form.Around(components.Vec3{X: end, Y: height})
	for i := range near.before {
		p := &near.before[i]
		if p.Parent != w.like.Parent || p.Shape != components.ShapeCube || p.Rotation.X != 0 || p.Rotation.Z != 0 ||
			math.Abs(math.Remainder(p.Rotation.Y-w.yaw, 90)) > 0.01 {
			continue
		}
		frame := form.NewFrame(w.frame.TurnIn(p.Position.Sub(w.frame.At)), components.Vec3{Y: p.Rotation.Y - w.yaw})
		box := frame.Enclose(form.Box{Min: p.Scale.Times(-0.5), Max: p.Scale.Times(0.5)})
		inLine := box.Size().Z < w.thickness+meetMeters && min(end-box.Min.X, box.Max.X-end) <= w.thickness
		if box.Near(&point, meetMeters) && box.Min.Y < height-meetMeters && (inLine || box.Size().X <= thickestMeters) {
			if outwards > 0 {
				return box.Min.X
			}
			return box.Max.X
		}
	}
	return end + outwards*w.runOn(near.walls, end)
}

// runOn is half a wall's thickness, or at a slanting corner as much as stays within the other wall.
func (w *wall) runOn(walls []line, end float64) float64 {
	meters, corner := w.thickness/2, w.frame.Place(components.Vec3{X: end})
	for _, other := range walls {
		other.to.Y = other.from.Y
		way := form.Unit(w.frame.TurnIn(other.to.Sub(other.from)))
		if cos, sin := math.Abs(way.X), math.Abs(way.Z); min(cos, sin) > 0.001 &&
			min(other.from.Sub(corner).Length(), other.to.Sub(corner).Length()) < meetMeters {
			meters = min(meters, w.thickness/2*(1-cos)/sin-meetMeters)
		}
	}
	return meters
}
