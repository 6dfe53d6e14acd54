package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/energy"
)

// Powered reports whether a thing has the power that it needs. One that draws none always has.
func (w *World) Powered(e ecs.Entity) bool {
	consumer := w.Consumers.Get(e)
	return consumer == nil || consumer.Powered
}

func (w *World) phaseOf(e ecs.Entity) (phase energy.Phase, wired bool) {
	if battery := w.Batteries.Get(e); battery != nil {
		return energy.PhaseAt(battery.Circuit, w.now), true
	}
	if consumer := w.Consumers.Get(e); consumer != nil {
		return energy.PhaseAt(consumer.Circuit, w.now), true
	}
	return phase, false
}

// energise brings a thing's share of its circuit up to now, and has that done again at the next boundary.
// A boundary is stored by the battery's row, in which it has either happened or not: so it happens once.
func (w *World) energise(e ecs.Entity) {
	phase, wired := w.phaseOf(e)
	if !wired {
		return
	}
	if battery := w.Batteries.Get(e); battery != nil && phase.Share(*battery) != *battery {
		*battery = phase.Share(*battery)
		if w.unshown.Mark(e, ecs.Mask(components.KindEnergyStorage)); !phase.Repeats { // any row of a cycle implies the rest
			w.unsaved.Mark(e, everything)
		}
	}
	if consumer := w.Consumers.Get(e); consumer != nil {
		if consumer.Powered != phase.Powered {
			consumer.Powered = phase.Powered
			w.unshown.Mark(e, ecs.Mask(components.KindEnergyConsumer))
		}
		w.restrain(e, w.now)
	}
	if phase.Until != energy.Never {
		w.appoint(e, phase.Until, w.energise)
	}
}

// boundaryOf returns when a thing's region must wake for it. A cycle wakes nothing, or its region would never sleep.
func (w *World) boundaryOf(e ecs.Entity) (components.Ticks, bool) {
	if w.Batteries.Get(e) == nil {
		return 0, false
	}
	phase, _ := w.phaseOf(e)
	return phase.Until, phase.Until != energy.Never && !phase.Repeats
}

// restrain holds a walker while anything keeps it from walking, and otherwise lets it go as of a tick.
func (w *World) restrain(e ecs.Entity, at components.Ticks) {
	if w.Movements.Get(e) != nil {
		j := w.journeys[w.Identities.Get(e).ID]
		w.Walkers.Hold(e, !w.Powered(e) || w.falling(e) || w.paused[e] || j != nil && !j.Planned, at)
	}
}
