package world

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
)

// Relocate puts a thing down elsewhere, at rest, on ground for which [World.Need] has returned nil.
func (w *World) Relocate(e ecs.Entity, where components.Transform) {
	w.unload(e)
	w.clearAway(e)
	if w.Movements.Has(e) {
		w.Halt(e)
	}
	w.gravity.Ground(e)
	w.unplace(e)
	*w.Transforms.Get(e) = where
	if w.Movements.Get(e).WanderRadiusMeters > 0 {
		w.Movements.Update(e, func(m *components.Movement) { m.Home = where.Position })
	}
	w.place(e)
	w.restrain(e, w.now)
	w.setUp(e)
	w.gravity.WeighLater(e)
	w.changes.unshown.Mark(e, crossed)
	w.Changed(e, components.KindTransform)
}

// Rename changes a thing's name.
func (w *World) Rename(e ecs.Entity, name string) {
	w.amend(e, func(who *components.Identity) { who.Name = name })
}

// HandOver gives a thing another owner. Nothing that the last one allowed goes with it, but for public use.
func (w *World) HandOver(e ecs.Entity, to components.OwnerID) {
	w.rehome(e, to)
	if o := w.Ownerships.Get(e); o != nil {
		*o = components.Ownership{Public: o.Public & components.PermitUse, Sealed: o.Sealed, Handovers: o.Handovers}
	}
	w.desert(e)
	if w.Movements.Has(e) {
		w.Halt(e)
		w.Walkers.WalkAs(e, to)
	}
	w.reassign(e, to)
}

// desert voids the entry of a thing in any machine's list of followers, in memory or not.
func (w *World) desert(e ecs.Entity) {
	if w.Movements.Has(e) {
		next := *cmp.Or(w.Ownerships.Get(e), &components.Ownership{})
		next.Handovers++
		w.Ownerships.Add(e, next)
	}
}

// Reshape gives a body the looks and the speed of a design. One that is walking goes on.
func (w *World) Reshape(body ecs.Entity, d *design.Design) {
	w.dismount(body)
	w.Walkers.Hold(body, true, w.now)
	w.setSpeed(body, speedOf(d))
	w.restrain(body, w.now)
	w.amend(body, func(who *components.Identity) { who.BlueprintID = d.ID })
}

// setSpeed is for a walker at rest.
func (w *World) setSpeed(e ecs.Entity, metersPerSecond float64) {
	w.Movements.Update(e, func(m *components.Movement) { m.SpeedMetersPerSecond = metersPerSecond })
}

func speedOf(d *design.Design) float64 {
	declared := cmp.Or(d.Components.Movement, &components.Movement{})
	return cmp.Or(declared.SpeedMetersPerSecond, components.DefaultWalkSpeedMetersPerSecond)
}

func (w *World) amend(e ecs.Entity, change func(*components.Identity)) {
	who := w.Identities.Get(e)
	w.count(who, -1)
	w.listCopy(e, false)
	w.unlabel(e)
	change(&who)
	w.Identities.set(e, who)
	w.listCopy(e, true)
	w.label(e)
	w.count(who, +1)
	w.changes.unshown.Mark(e, everything)
	w.save(e)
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

// SetParts replaces the state of a thing's parts.
func (w *World) SetParts(e ecs.Entity, parts []components.PartState) {
	solid := func(states []components.PartState) (kept []components.PartState) {
		for _, s := range states {
			if design.Collides(s) {
				kept = append(kept, components.PartState{
					PartID: s.PartID, Hidden: s.Hidden, Offset: s.Offset, Rotation: s.Rotation,
				})
			}
		}
		return kept
	}
	reshaped := !slices.Equal(solid(parts), solid(w.statesOf(e)))
	if w.PartStates.Add(e, components.PartStates{Parts: parts}); len(parts) == 0 {
		w.PartStates.Remove(e)
	}
	w.Changed(e, components.KindPartStates)
	if !reshaped {
		return
	}
	delete(w.poses, e)
	// Both at once, or whoever is walking on the thing would fall between the two.
	old, was := w.obstacles[e]
	next, is := w.obstacleOf(e)
	var areas []geom.Rect
	if was {
		areas = append(areas, old.Reach())
	}
	if is {
		areas = append(areas, next.Reach())
	}
	w.disturb(areas, func() {
		if w.unblock(e); is {
			w.block(e, next)
		}
	})
	for _, area := range areas {
		w.gravity.Unsettle(area)
	}
}

// SetReadouts replaces what a thing shows.
func (w *World) SetReadouts(e ecs.Entity, items []components.Readout) {
	if w.Readouts.Add(e, components.Readouts{Items: items}); len(items) == 0 {
		w.Readouts.Remove(e)
	}
	w.Changed(e, components.KindReadouts)
}
