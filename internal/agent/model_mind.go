package agent

import (
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/world"
)

const (
	// MaxFollowUps is how many thoughts may follow one without a pause, to see an errand through.
	MaxFollowUps = 6
	// MaxAgentTurns is how many thoughts in a row other agents' talk, greetings and offers may cause.
	MaxAgentTurns = 3

	// askingPasses is the time that a machine is given to put its question, so that one thought sees both that and the
	// end of the plan that used it.
	askingPasses = 5
	// The longest waits after thoughts that failed for nothing, and at a cost.
	longestFreeRetry, longestPaidRetry = time.Minute, time.Hour
)

// modelMind decides when an agent may think with the model, and at whose expense. None of it is stored.
//
// Every thought has a cause: a person whose lines it answers, or nobody. It reads no other person's, so each is charged
// for their own, and a line that makes the model fail holds up only its speaker.
type modelMind struct {
	*mind
	queued [lanes]bool
	lookAt world.Passes

	sponsor    components.PlayerID // the cause of the errand that it is on
	followUps  int                 // that the errand has left
	agentTurns int
	setbacks   map[components.PlayerID]setback
	refused    []world.Outcome // of its last plan
	failure    string          // of its last thought
	speakAt    time.Time
}

// setback is the failures in a row of the thoughts of one cause, or the size of one that could not be paid for.
type setback struct {
	count  int
	until  time.Time
	tokens int64 // that there was no room for
}

// cause is why a model would think now.
type cause struct {
	person    components.PlayerID
	trigger   components.AgentTrigger
	followsUp bool
}

// backoff is the wait after some failures in a row: half a second, doubled each time, less up to a quarter at random.
func backoff(w *world.World, failures int, longest time.Duration) time.Duration {
	wait := min(time.Second/4<<min(failures, 20), longest)
	return wait - time.Duration(w.Random.Int64N(int64(wait/4)))
}

func (m *modelMind) stir(wakeup world.AgentWakeup) {
	w, person := m.agents.world, wakeup.By
	switch wakeup.Trigger {
	case components.TriggerReprogrammed:
		m.setbacks = nil
	case components.TriggerSpoken, components.TriggerUsed, components.TriggerAsked:
		byMachine := wakeup.Trigger == components.TriggerAsked && m.questioned()
		if person.IsZero() && !byMachine && m.agentTurns >= MaxAgentTurns && !m.rested(w.Config.Models.AloneSeconds) {
			return
		}
	}
	if person.IsZero() {
		m.raise(wakeup.Trigger)
	} else if m.activate(); m.tokenRoom(person) != nil {
		m.agents.pool.excuse(m.Agent, person)
	}
	if failed, has := m.setbacks[person]; has && !person.IsZero() { // they pay for another try
		m.setbacks[person] = setback{count: failed.count, tokens: failed.tokens}
	}
	if !person.IsZero() || wakeup.Trigger != components.TriggerSpoken {
		m.lookAt = 0
	}
}

func (m *modelMind) rested(seconds int) bool {
	since := m.agents.world.Clock().Unix() - m.ThoughtAt
	return since >= int64(seconds) || since < -int64(seconds) // a clock that is set back does not stop it for good
}

// request queues the agent for a thought if it may have one, and otherwise has it looked at again.
func (m *modelMind) request() {
	p := m.agents.pool
	if m.queued[answers] || p.world.Pass() < m.lookAt {
		return
	}
	if next, may := m.nextCause(); may {
		p.enqueue(m, next)
	}
	p.lookAgain(m, world.PassesPerSecond)
}

// nextCause picks what to think about: its player's word, then the visitor who has waited longest, then the rest.
func (m *modelMind) nextCause() (next cause, may bool) {
	w := m.agents.world
	if m.Trouble = m.failure; w.Config.Models.Url == "" {
		m.Trouble = "This world has no language model, so it does not think here."
		return next, false
	}
	own, triggered := m.trigger.Value, m.trigger.Set
	if triggered && (own == components.TriggerCreated || own == components.TriggerReprogrammed) && m.open(m.Master) {
		return cause{person: m.Master, trigger: own}, true
	}
	for _, masters := range []bool{true, false} {
		var last components.PlayerID
		for _, line := range m.Unread {
			if (line.Awaits == m.Master) == masters && line.Awaits != last && m.open(line.Awaits) {
				return cause{person: line.Awaits, trigger: world.TriggerOf(line.Deed)}, true
			}
			last = line.Awaits
		}
	}
	if !triggered {
		return next, false
	}
	near, pause := m.agents.pool.audience.sees(w, m.Agent), w.Config.Models.AloneSeconds
	if near {
		pause = w.Config.Models.IdleSeconds
	}
	if m.followUps > 0 && m.onErrand(near) && m.open(m.sponsor) {
		return cause{m.sponsor, own, true}, true
	}
	return cause{trigger: own}, m.rested(pause) && m.open(components.PlayerID{})
}

// onErrand reports whether its trigger goes on from its last thought. A machine asks only one who has just used it, and
// does not wait long.
func (m *modelMind) onErrand(near bool) bool {
	if m.questioned() {
		return true
	}
	switch m.trigger.Value {
	case components.TriggerArrived, components.TriggerBlocked, components.TriggerActionsFinished:
		return !m.sponsor.IsZero()
	case components.TriggerTimer:
		return !m.sponsor.IsZero() && near
	}
	return false
}

// questioned reports whether a machine waits for its answer.
func (m *modelMind) questioned() bool {
	open := m.agents.world.Prompts.For(m.Owner())
	return slices.ContainsFunc(open, func(p *world.Prompt) bool { return !p.Machine.IsZero() })
}

// tokenRoom says why a thought of some cause could not be paid for. Its size is known only once one has been worded.
func (m *modelMind) tokenRoom(person components.PlayerID) error {
	return m.agents.world.TokenRoom(m.Master, person, m.setbacks[person].tokens)
}

// open reports whether a thought of some cause could be paid for, and is not waiting to be tried again.
func (m *modelMind) open(person components.PlayerID) bool {
	w := m.agents.world
	if err := m.tokenRoom(person); err != nil {
		if m.Trouble == m.failure { // the cause that was tried first matters most
			m.Trouble = err.Error()
		}
		return false
	}
	failed, has := m.setbacks[person]
	return !has || !w.Clock().Before(failed.until)
}
