// Package energy says how a circuit stands at any moment. A circuit's watts never change, so its whole life follows
// from when it was built, and one that has slept for a month is worked out at once.
//
// A circuit that makes as much as it draws is always powered, and stores what is over. One that makes less is off
// while its battery fills, runs until that is empty, and goes round again. Boundaries fall on whole ticks.
package energy

import (
	"math"

	"github.com/throng/throng/components"
)

// MinRunSeconds is how long a full battery must be able to run a circuit for it to switch on. It bounds how often
// any circuit has a boundary.
const MinRunSeconds = 10

// Never is the end of a phase that has none.
const Never = components.Ticks(math.MaxInt64)

// Phase is a stretch of a circuit's life between two boundaries.
type Phase struct {
	From, Until      components.Ticks
	Joules, NetWatts float64 // stored at From, and the rate from then on
	Powered          bool
	Repeats          bool // the circuit goes round for ever
}

// PhaseAt returns the phase that a circuit is in.
func PhaseAt(c components.Circuit, now components.Ticks) Phase {
	spare := c.MadeWatts - c.DrawnWatts
	filling := Phase{From: c.Since, Until: Never, NetWatts: c.MadeWatts, Powered: spare >= 0}
	if filling.Powered {
		filling.NetWatts = spare
	}
	if filling.NetWatts == 0 || c.CapacityJoules == 0 {
		return Phase{From: c.Since, Until: Never, Powered: filling.Powered}
	}
	fill := ticksFor(c.CapacityJoules, filling.NetWatts)
	if filling.Powered || c.CapacityJoules < -spare*MinRunSeconds {
		if filling.Until = c.Since + fill; now < filling.Until {
			return filling
		}
		return Phase{From: filling.Until, Until: Never, Joules: c.CapacityJoules, Powered: filling.Powered}
	}
	period := fill + ticksFor(c.CapacityJoules, -spare)
	filling.From, filling.Repeats = now-(now-c.Since)%period, true
	if filling.Until = filling.From + fill; now < filling.Until {
		return filling
	}
	return Phase{
		From: filling.Until, Until: filling.From + period, Joules: c.CapacityJoules, NetWatts: spare, Powered: true,
		Repeats: true,
	}
}

func ticksFor(joules, watts float64) components.Ticks {
	const longest = 1 << 50 // so that a trickle cannot overflow the clock
	return components.Ticks(min(max(math.Ceil(joules*components.TicksPerSecond/watts), 1), longest))
}

// Share returns one battery's part of its circuit's charge.
func (p *Phase) Share(battery components.EnergyStorage) components.EnergyStorage {
	battery.Joules, battery.NetWatts, battery.Since = 0, 0, p.From
	if battery.CapacityJoules > 0 {
		battery.NetWatts = p.NetWatts * (battery.CapacityJoules / battery.Circuit.CapacityJoules)
	}
	if p.Joules > 0 { // a phase starts empty or full
		battery.Joules = battery.CapacityJoules
	}
	return battery
}

// Wire joins new things into one circuit. It replaces their components, which they may share with a design.
func Wire(pieces []components.Entity, now components.Ticks) {
	circuit := components.Circuit{Since: now}
	for i := range pieces {
		set := &pieces[i].Components
		if set.EnergyProducer != nil {
			circuit.MadeWatts += set.EnergyProducer.Watts
		}
		if set.EnergyConsumer != nil {
			circuit.DrawnWatts += set.EnergyConsumer.Watts
		}
		if set.EnergyStorage != nil {
			circuit.CapacityJoules += set.EnergyStorage.CapacityJoules
		}
	}
	for i := range pieces {
		set := &pieces[i].Components
		if set.EnergyConsumer != nil {
			set.EnergyConsumer = new(*set.EnergyConsumer)
			set.EnergyConsumer.Circuit = circuit
		}
		if set.EnergyStorage != nil {
			set.EnergyStorage = new(*set.EnergyStorage)
			set.EnergyStorage.Circuit = circuit
		}
	}
}
