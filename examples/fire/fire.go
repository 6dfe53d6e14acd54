package main

import (
	"errors"

	"github.com/throng/throng/components"
	"github.com/throng/throng/engine"
)

const (
	burnTicks    = 30 * components.TicksPerSecond
	spreadTicks  = 5 * components.TicksPerSecond
	spreadMeters = 8
	label        = "On fire"
)

// Fire is on a thing that is burning. All that its system needs is here, so a fire goes on after a restart.
type Fire struct {
	Lighter   components.OwnerID
	SpreadsAt components.Ticks
	OutAt     components.Ticks
}

// Ignite is the fields of the action.
type Ignite struct {
	Entity components.EntityID `about:"The thing to set on fire."`
}

// Plugin adds fire to a world.
func Plugin(r *engine.Registry) {
	m := mechanic{engine.RegisterComponent[Fire](r, "fire", engine.Public)}
	engine.RegisterSystem(r, engine.System{
		Name: "fire", Follows: []engine.AnyComponent{m.fires}, NextDue: m.nextDue, Tick: m.tick,
	})
	engine.RegisterAction(r, engine.Action{
		Name:  "ignite",
		About: "Sets a built thing on fire. It burns down in 30 s, and the fire spreads to what you could also destroy.",
		Needs: components.PermitDestroy, Verb: "Ignite", Offered: m.flammable, Agents: true,
	}, m.ignite)
}

type mechanic struct{ fires *engine.Component[Fire] }

func (m mechanic) flammable(v engine.View, e engine.Entity) bool {
	_, burning := m.fires.Get(v, e)
	isBody := v.Thing(e).Persistence == components.PersistenceCritical
	return !burning && !isBody
}

func (m mechanic) ignite(v engine.View, caller engine.Caller, request Ignite) (func(engine.Tx), error) {
	e, _ := v.Lookup(request.Entity) // the engine has found it, and checked Needs
	if !m.flammable(v, e) {
		return nil, errors.New("that cannot catch fire, or already has: choose something else")
	}
	return func(tx engine.Tx) { m.light(tx, e, caller.Owner()) }, nil
}

func (m mechanic) light(tx engine.Tx, e engine.Entity, lighter components.OwnerID) {
	m.fires.Set(tx, e, Fire{Lighter: lighter, SpreadsAt: tx.Now() + spreadTicks, OutAt: tx.Now() + burnTicks})
	// The client runs the bar down by itself. A thing with no room for one more caption burns all the same.
	_ = tx.Show(e, components.Readout{
		Label: label, Kind: components.ReadoutBar, Value: 1, Max: 1,
		RatePerSecond: -1 / components.Ticks(burnTicks).Seconds(),
		Colour:        &components.PartColour{R: 1, G: 0.25, A: 1},
	})
}

func (m mechanic) nextDue(v engine.View, e engine.Entity) (components.Ticks, bool) {
	fire, burning := m.fires.Get(v, e)
	return min(fire.SpreadsAt, fire.OutAt), burning
}

func (m mechanic) tick(tx engine.Tx, e engine.Entity) {
	fire, _ := m.fires.Get(tx, e)
	if tx.Now() >= fire.OutAt {
		m.fires.Remove(tx, e)
		tx.Hide(e, label)
		// It still stands if its lighter may no longer destroy it, or if its owner has no room for what it holds.
		_ = tx.Demolish(e, fire.Lighter)
		return
	}
	fire.SpreadsAt = tx.Now() + spreadTicks
	m.fires.Set(tx, e, fire)
	for _, other := range tx.Near(tx.Thing(e).Components.Transform.Position, spreadMeters) {
		if m.flammable(tx, other) && tx.Rights(fire.Lighter, other).Has(components.PermitDestroy) {
			m.light(tx, other, fire.Lighter)
		}
	}
}
