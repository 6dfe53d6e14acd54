package world

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
)

// Relocate puts a thing down elsewhere, at rest, on ground for which [World.Need] has returned nil.
func (w *World) Relocate(e ecs.Entity, where components.Transform) {
	w.clearAway(e)
	movement := w.Movements.Get(e)
	if movement != nil {
		w.Walkers.Halt(e, w.now)
	}
	w.unplace(e)
	*w.Transforms.Get(e) = where
	if movement != nil && movement.WanderRadiusMeters > 0 {
		movement.Home = where.Position
	}
	w.place(e)
	w.setUp(e)
	w.unshown.Mark(e, crossed)
	w.Changed(e, components.KindTransform)
}

// Rename changes a thing's name.
func (w *World) Rename(e ecs.Entity, name string) {
	w.amend(e, func(who *components.Identity) { who.Name = name })
}

// HandOver gives a thing another owner. Nothing that the last one allowed goes with it, but for public use.
func (w *World) HandOver(e ecs.Entity, to components.OwnerID) {
	if o := w.Ownerships.Get(e); o != nil {
		*o = components.Ownership{Public: o.Public & components.PermitUse, Sealed: o.Sealed}
	}
	if w.Movements.Get(e) != nil {
		w.Walkers.Halt(e, w.now)
		w.Walkers.WalkAs(e, to)
	}
	w.amend(e, func(who *components.Identity) { who.Owner = to })
}

// Reshape gives a body the looks and the speed of a design. One that is walking goes on.
func (w *World) Reshape(body ecs.Entity, d *design.Design) {
	movement := w.Movements.Get(body)
	goal := movement.Goal
	w.Walkers.Halt(body, w.now)
	if movement.SpeedMetersPerSecond = speedOf(d); goal.Set {
		w.Walkers.Send(body, goal.Value, w.now)
	}
	w.amend(body, func(who *components.Identity) { who.BlueprintID = d.ID })
}

func speedOf(d *design.Design) float64 {
	declared := cmp.Or(d.Components.Movement, &components.Movement{})
	return cmp.Or(declared.SpeedMetersPerSecond, components.DefaultWalkSpeedMetersPerSecond)
}

func (w *World) amend(e ecs.Entity, change func(*components.Identity)) {
	who := w.Identities.Get(e)
	w.count(who, -1)
	change(who)
	w.count(who, +1)
	w.unshown.Mark(e, everything)
	w.unsaved.Mark(e, everything)
}

// SetInventory replaces what a thing holds.
func (w *World) SetInventory(e ecs.Entity, inventory components.Inventory) {
	*w.Inventories.Get(e) = inventory
	w.Changed(e, components.KindInventory)
}

// SetOwnership replaces what a thing's owner lets others do.
func (w *World) SetOwnership(e ecs.Entity, ownership components.Ownership) {
	w.Ownerships.Add(e, ownership)
	w.Changed(e, components.KindOwnership)
}
