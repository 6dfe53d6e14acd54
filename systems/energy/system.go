package energy

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
)

// Host is what circuits need of a world. Only the server implements it.
type Host interface {
	Now() components.Ticks
	// AppointWhile has something done to a thing at a tick, unless it has gone or is no longer wanted. Nil always wants
	// it.
	AppointWhile(e ecs.Entity, due components.Ticks, event func(ecs.Entity), wanted func() bool)
	// Drifted tells watchers of a component that time has changed. Its row is written only if store is set.
	Drifted(e ecs.Entity, kind components.Kind, store bool)
	// Restrain holds a walker or lets it go, as all that can keep it from walking says.
	Restrain(e ecs.Entity, at components.Ticks)
}

// system keeps each battery and each consumer in step with its circuit.
type system struct {
	host      Host
	batteries *ecs.Component[components.EnergyStorage]
	consumers *ecs.Component[components.EnergyConsumer]
}

// Register adds the system. The server does so in every world.
func Register(r *engine.Registry, host Host,
	batteries *ecs.Component[components.EnergyStorage], consumers *ecs.Component[components.EnergyConsumer],
) {
	s := &system{host, batteries, consumers}
	engine.RegisterSystem(r, engine.System{
		Name: "energy", Follows: []engine.AnyComponent{r.Named("energy_storage"), r.Named("energy_consumer")},
		Loaded: func(_ engine.View, e ecs.Entity) { s.update(e) }, NextDue: s.nextDue,
	})
}

func (s *system) phaseOf(e ecs.Entity) Phase {
	if battery := s.batteries.Get(e); battery != nil {
		return PhaseAt(battery.Circuit, s.host.Now())
	}
	return PhaseAt(s.consumers.Get(e).Circuit, s.host.Now())
}

// update brings a thing's share of its circuit up to now, and has that done again at the next boundary.
// A boundary is stored by the battery's row, in which it has either happened or not: so it happens once.
func (s *system) update(e ecs.Entity) {
	phase := s.phaseOf(e)
	if battery := s.batteries.Get(e); battery != nil && phase.Share(*battery) != *battery {
		*battery = phase.Share(*battery)
		s.host.Drifted(e, components.KindEnergyStorage, !phase.Repeats) // any row of a cycle implies the rest
	}
	if consumer := s.consumers.Get(e); consumer != nil {
		if consumer.Powered != phase.Powered {
			consumer.Powered = phase.Powered
			s.host.Drifted(e, components.KindEnergyConsumer, false)
		}
		s.host.Restrain(e, s.host.Now())
	}
	if phase.Until != Never {
		s.host.AppointWhile(e, phase.Until, s.update, nil)
	}
}

// nextDue leaves out a cycle's boundaries, or its region would never sleep.
func (s *system) nextDue(_ engine.View, e ecs.Entity) (components.Ticks, bool) {
	if s.batteries.Get(e) == nil {
		return 0, false
	}
	phase := s.phaseOf(e)
	return phase.Until, phase.Until != Never && !phase.Repeats
}
