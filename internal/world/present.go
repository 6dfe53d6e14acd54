package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// Present is View as of now: a walker's Position is where it has got to, and each rate has run its course.
func (w *World) Present(e ecs.Entity, kinds components.Kind) components.Entity {
	var doc components.Entity
	w.View(e, kinds|components.KindTransform|components.KindMovement, &doc)
	set := &doc.Components
	if set.Movement != nil {
		transform, movement := w.Walkers.Present(e, w.now)
		set.Transform, set.Movement = &transform, &movement
	}
	if w.falling(e) {
		physics := *w.Physics.Get(e)
		physics.VerticalSpeed = components.Round(-physics.Gravity * (w.now - physics.Fall.Value.Since).Seconds())
		set.Transform, set.Physics = &components.Transform{Position: w.Position(e), Yaw: set.Transform.Yaw}, &physics
	}
	if set.Health != nil {
		set.Health = new(set.Health.At(w.now))
	}
	if set.EnergyStorage != nil {
		set.EnergyStorage = new(set.EnergyStorage.At(w.now))
	}
	return doc
}

// Position returns where an entity is now.
func (w *World) Position(e ecs.Entity) components.Vec3 {
	at := w.Transforms.Get(e).Position
	if w.Movements.Get(e) != nil {
		transform, _ := w.Walkers.Present(e, w.now)
		at = transform.Position
	}
	if w.falling(e) {
		at.Y = fallen(w.Physics.Get(e), w.now)
	}
	return at
}
