package action

import (
	"cmp"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
)

const (
	// MaxClearanceMeters is how far ahead a script may look for what would stop a piece.
	MaxClearanceMeters = 64
	// maxLanes is how many walkers abreast stand for a piece's width.
	maxLanes = 5
)

// Clearance returns how far a piece could go straight towards a place before the front of its bounds met something
// that stops a walker. Ground that is not in memory counts as clear.
func (h *ScriptAPI) Clearance(e ecs.Entity, place wire.Place) (float64, error) {
	c := &h.call
	goal, err := Locate(c.World, "The place", &place)
	if err = cmp.Or(err, c.mobile(e)); err != nil {
		return 0, err
	}
	from, box := c.Position(e), c.Box(e)
	frame := geom.NewPose(from, math.Atan2(goal.X-from.X, goal.Z-from.Z)*180/math.Pi)
	meters, nose := min(along(from, goal), MaxClearanceMeters), max(box.Max.Z, 0)
	width := max(box.Max.X-box.Min.X-2*geom.WalkerRadius, 0)
	lanes := min(1+math.Ceil(width/(2*geom.WalkerRadius)), maxLanes)
	for lane := range int(lanes) {
		x := (box.Min.X+box.Max.X-width)/2 + width*float64(lane)/max(lanes-1, 1)
		start, end := frame.ToWorld(components.Vec3{X: x}), frame.ToWorld(components.Vec3{X: x, Z: meters + nose})
		if stop, blocked := c.firstStop(start.Rounded(), end.Rounded(), c.Identities.Get(e).Owner); blocked {
			meters = max(0, min(meters, along(start, stop)-nose))
		}
	}
	return components.Round(meters), nil
}

// firstStop sweeps one straight line. One that is too cluttered to sweep in a few legs is blocked where they end.
func (c *Call) firstStop(from, to components.Vec3, who components.OwnerID) (at components.Vec3, blocked bool) {
	const maxLegs = 8
	for range maxLegs {
		leg := c.Ground.Sweep(geom.Walk{From: from, ToX: to.X, ToZ: to.Z, MaxMeters: along(from, to), Who: who})
		if from = leg.End; !leg.Cut {
			return from, leg.Blocked.Reason != components.BlockNone
		}
	}
	return from, true
}
