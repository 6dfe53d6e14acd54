package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
)

const (
	// highestSillMeters is a little under a step, since a walker may come at a doorway from lower ground to one side.
	highestSillMeters = geom.StepHeight - 0.05
	// sunkSillMeters is the step that is left when a building is sunk. It leaves room for a door's own sill.
	sunkSillMeters = 0.3
	// maxSinkMeters keeps the slope behind a sunk building from filling it.
	maxSinkMeters = 1
)

// approach returns how far a design's entrance is above the terrain outside it, and the headroom over that terrain.
func (c *Call) approach(d *design.Design, where components.Transform) (sill, headroom float64, exists bool) {
	way, exists := d.Model().Entrance()
	frame := geom.NewPose(where.Position, where.Yaw)
	outside := frame.ToWorld(way.Outside)
	ground := c.Terrain.HeightAt(outside.X, outside.Z)
	return outside.Y - ground, where.Position.Y + way.LintelY - ground, exists
}

// sunk lowers a building that faces down a slope until it can be walked into, if its height was left to the ground.
// A composite stays, since its other pieces would sink with it.
func (c *Call) sunk(d *design.Design, asked *wire.Place, where components.Transform) components.Transform {
	sill, _, exists := c.approach(d, where)
	sink := sill - sunkSillMeters
	if exists && asked.Y == nil && len(d.Includes) == 0 && sill > highestSillMeters && sink <= maxSinkMeters {
		where.Position.Y = components.Round(where.Position.Y - sink)
	}
	return where
}

// barred says why a site's entrance cannot be walked into from outside, or nothing if it can.
func (c *Call) barred(s *site) string {
	sill, headroom, exists := c.approach(s.Design, s.where)
	at := s.where.Position
	switch {
	case !exists || at.Y > c.Terrain.HeightAt(at.X, at.Z)+geom.StepHeight: // it stands on something else
	case sill > geom.StepHeight:
		return "cannot be entered: its doorway is too high above the ground. Turn it, or find flatter ground"
	case headroom < geom.Headroom:
		return "cannot be entered: the slope blocks its doorway. Turn it, or find flatter ground"
	}
	return ""
}
