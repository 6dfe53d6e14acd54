// Package agent has the world's agents think and act. A thought is made off the tick, from a copy of what the agent
// knows. Its actions then go through the same checks as a player's.
package agent

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Door carries out an agent's action on the world's goroutine, or reports that it must be tried again next pass.
type Door func(*world.Agent, action.Action) (result wire.Result, done bool)

// Agents belongs to the world's goroutine.
type Agents struct {
	world   *world.World
	door    Door
	thinker *thinker

	minds  map[*world.Agent]*mind
	active []*mind // to be looked at, in turn
	alarms schedule.Queue[components.Ticks, alarm]
}

type alarm struct {
	mind *mind
	at   components.Ticks
}

// New returns agents that start at the first Run.
func New(w *world.World, door Door) *Agents {
	return &Agents{world: w, door: door, thinker: newThinker(w), minds: map[*world.Agent]*mind{}}
}

// Run is the agents' phase of a pass. Those that there is no time for go first in the next.
func (a *Agents) Run(budget time.Duration) {
	w := a.world
	deadline := w.Clock().Add(budget)
	w.DrainStirs(a.stir)
	for _, t := range a.thinker.finished() {
		t.mind.decided = t
		t.mind.activate()
	}
	for due, ok := a.alarms.Take(w.Now()); ok; due, ok = a.alarms.Take(w.Now()) {
		if due.mind.alarmAt == components.Some(due.at) {
			due.mind.alarmAt.Set = false
			due.mind.activate()
		}
	}
	for range len(a.active) {
		if !w.Clock().Before(deadline) {
			break
		}
		m := a.active[0]
		a.active[0], a.active, m.isActive = nil, a.active[1:], false
		if !m.Removed && m.attend() {
			m.activate()
		}
	}
}

func (a *Agents) stir(stir world.Stir) {
	m := a.minds[stir.Agent]
	if stir.Agent.Removed {
		delete(a.minds, stir.Agent)
		return
	}
	if m == nil {
		m = &mind{Agent: stir.Agent, agents: a}
		a.minds[stir.Agent] = m
	}
	if stir.Trigger == components.TriggerReprogrammed {
		m.startAfresh()
	}
	m.raise(stir.Trigger)
}

// Queued returns how many thoughts are yet to be made.
func (a *Agents) Queued() (thoughts int) {
	a.thinker.mu.Lock()
	defer a.thinker.mu.Unlock()
	for _, line := range a.thinker.waiting {
		thoughts += len(line)
	}
	return thoughts
}

// Close drops every thought. One that is under way ends with its turn.
func (a *Agents) Close() { a.thinker.close() }
