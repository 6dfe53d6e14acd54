package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/systems/gravity"
)

// Present is View as of now: a walker's Position is where it has got to, and each rate has run its course.
func (w *World) Present(e ecs.Entity, kinds components.Kind) components.Entity {
	var doc Viewed
	w.View(e, kinds|components.KindTransform|components.KindMovement, &doc)
	return w.bringToNow(e, doc.Entity)
}

// PresentBuiltIn is Present with every built-in component, and none of a plugin's.
func (w *World) PresentBuiltIn(e ecs.Entity) components.Entity {
	doc := Viewed{Entity: components.Entity{Identity: w.Identities.Get(e)}}
	w.ViewComponents(e, components.AllKinds, &doc)
	return w.bringToNow(e, doc.Entity)
}

func (w *World) bringToNow(e ecs.Entity, doc components.Entity) components.Entity {
	set := &doc.Components
	if set.Movement != nil {
		transform, movement := w.Walkers.Present(e, w.now)
		set.Transform, set.Movement = &transform, &movement
	}
	if w.gravity.Falling(e) {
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
	if w.Movements.Has(e) {
		transform, _ := w.Walkers.Present(e, w.now)
		at = transform.Position
	}
	if w.gravity.Falling(e) {
		at.Y = gravity.Height(w.Physics.Get(e), w.now)
	}
	return at
}
