package action

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxHeightMeters is how far above or below sea level a place may be.
const MaxHeightMeters = 8192

// Locate turns a place that a caller gave into a position in the world, on the terrain if it has no height.
// It is safe on any goroutine.
func Locate(w *world.World, field string, place *wire.Place) (components.Vec3, error) {
	if place == nil {
		return components.Vec3{}, wire.Refuse(wire.Invalid,
			`%s is missing: give a position, such as {"X": 10, "Z": -4}.`, field)
	}
	at := components.Vec3{X: place.X, Z: place.Z}
	if place.Y != nil {
		at.Y = *place.Y
	}
	switch {
	case !at.IsFinite():
		return at, wire.Refuse(wire.Invalid, "%s must be finite.", field)
	case !w.Bounds().Holds(at.X, at.Z):
		return at, outside(w, field)
	case math.Abs(at.Y) > MaxHeightMeters:
		return at, wire.Refuse(wire.OutOfBounds, "%s is outside the world: Y is beyond MaxHeightMeters (%d).", field,
			MaxHeightMeters)
	}
	if at = at.Rounded(); place.Y == nil {
		at.Y = components.Round(w.Terrain.HeightAt(at.X, at.Z))
	}
	return at, nil
}

func outside(w *world.World, what string) error {
	return wire.Refuse(wire.OutOfBounds, "%s is outside the world, which reaches World.RadiusMeters (%d) along X and Z.",
		what, w.Config.World.RadiusMeters)
}

// pose is Locate with a yaw, which the world keeps to a thousandth of a degree and under a turn.
func pose(w *world.World, at *wire.Place, yaw float64) (components.Transform, error) {
	if math.IsNaN(yaw) || math.IsInf(yaw, 0) {
		return components.Transform{}, wire.Refuse(wire.Invalid, "Yaw must be finite.")
	}
	position, err := Locate(w, "At", at)
	return components.Transform{Position: position, Yaw: components.Round(math.Mod(yaw, 360))}, err
}
