// Package agent has the world's agents think and act. A thought is made off the tick, from a copy of what the agent
// knows. Its actions then go through the same checks as a player's.
package agent

import (
	"slices"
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
	pool    *pool

	minds    map[*world.Agent]*mind
	active   []*mind // to be looked at, in turn
	alarms   schedule.Queue[components.Ticks, alarm]
	lookouts schedule.Queue[world.Passes, *mind]

	deadline time.Time                             // of this pass's phase
	debts    map[components.PlayerID]time.Duration // what a player's agents have taken beyond an equal share
}

// maxDebt is the most that is held against a player, so that a pause of the whole server is soon made up for.
const maxDebt = 250 * time.Millisecond

type alarm struct {
	mind *mind
	at   components.Ticks
}

// New returns agents that start at the first Run.
func New(w *world.World, door Door) *Agents {
	return &Agents{
		world: w, door: door, thinker: newThinker(w), pool: newPool(w), minds: map[*world.Agent]*mind{},
		debts: map[components.PlayerID]time.Duration{},
	}
}

// Run is the agents' phase of a pass. Those that there is no time for go first in the next, but after those of
// players who have kept within their share.
func (a *Agents) Run(budget time.Duration) {
	w := a.world
	a.deadline = w.Clock().Add(budget)
	a.lookAbout(a.deadline.Add(-budget * 3 / 4))
	w.Agents.DrainWakeups(a.stir)
	a.thinker.resume()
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
	a.pool.collect()
	a.settle(budget)
	a.pool.dispatch(a.deadline.Add(-budget / 2))
	began := w.Clock()
	for range len(a.active) {
		if !began.Before(a.deadline) {
			break
		}
		m := a.active[0]
		a.active[0], a.active, m.isActive = nil, a.active[1:], false
		if !m.Removed && m.attend() {
			m.activate()
		}
		now := w.Clock()
		a.debts[m.Master], began = min(a.debts[m.Master]+now.Sub(began), maxDebt), now
	}
}

func (a *Agents) late() bool { return !a.world.Clock().Before(a.deadline) }

// settle takes an equal share of a budget off each debt, and sends the agents of those who still owe to the back.
func (a *Agents) settle(budget time.Duration) {
	share := budget / time.Duration(max(len(a.debts), 1))
	for player, debt := range a.debts {
		if a.debts[player] = debt - share; debt <= share {
			delete(a.debts, player)
		}
	}
	if len(a.debts) == 0 {
		return
	}
	var owing []*mind
	clean := a.active[:0]
	for _, m := range a.active {
		if a.debts[m.Master] > 0 {
			owing = append(owing, m)
		} else {
			clean = append(clean, m)
		}
	}
	a.active = slices.Concat(clean, owing)
}

func (a *Agents) stir(stir world.AgentWakeup) {
	m := a.minds[stir.Agent]
	if stir.Agent.Removed {
		delete(a.minds, stir.Agent)
		return
	}
	if m == nil {
		m = &mind{Agent: stir.Agent, agents: a}
		if a.minds[stir.Agent] = m; m.IsModel() {
			m.model = &modelMind{mind: m}
		}
	}
	if stir.Trigger == components.TriggerReprogrammed {
		m.startAfresh()
	}
	m.keepLookout()
	if m.model != nil {
		m.model.stir(stir)
	} else {
		m.raise(stir.Trigger)
	}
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

// ModelCounts returns what the model has been asked for.
func (a *Agents) ModelCounts() ModelCounts { return a.pool.counts() }

// Close drops every thought. One of Lua's that is under way ends with its turn.
func (a *Agents) Close() {
	a.pool.close()
	a.thinker.close()
}
