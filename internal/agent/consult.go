package agent

import (
	"maps"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// consult begins a thought.
func (m *modelMind) consult(next cause) (*thought, error) {
	w, pending := m.agents.world, m.trigger
	interrupts := pending.Set && m.followUps > 0 && m.onErrand(false) && !next.person.IsZero() && next.person != m.sponsor
	t, err := m.begin(next.trigger, thingsSeen)
	if err != nil {
		return nil, err
	}
	t.consultation = &consultation{cause: next, pending: pending, interrupts: interrupts, cleared: make(chan bool, 1)}
	t.agent.Past, t.agent.Unread, t.agent.Written = slices.Clone(m.Past), nil, slices.Clone(m.Written)
	for _, line := range m.Unread {
		if line.Awaits == next.person {
			t.agent.Unread = append(t.agent.Unread, line)
		}
	}
	if body, here := w.BodyOf(next.person); here && world.Apart(t.at, w.Position(body)) <= SightMeters {
		t.speakerSeen = new(w.See(body, t.at))
	}
	t.questions = slices.DeleteFunc(t.questions, func(p *world.Prompt) bool {
		return p.Machine.IsZero() && p.Asker.Kind == components.OwnerPlayer && p.Asker.ID != next.person
	})
	return t, nil
}

// settle charges a thought that has ended, whether or not it is still wanted.
func (m *modelMind) settle(t *thought) {
	w := m.agents.world
	w.SettleTokens(m.Agent, t.reserved, t.cost)
	if t.cost > 0 {
		if m.ThoughtAt = w.Clock().Unix(); t.followsUp {
			m.followUps--
		}
	}
	if !m.Removed {
		w.Agents.Save(m.Agent)
	}
}

// fail puts back all that a thought had taken up, and has it tried again after a wait.
func (m *modelMind) fail(t *thought) {
	w := m.agents.world
	if m.hearAgain(t); t.pending.Set {
		m.raise(t.pending.Value)
	}
	m.lookAt = 0
	maps.DeleteFunc(m.setbacks, func(_ components.PlayerID, old setback) bool {
		return !old.until.IsZero() && w.Clock().Sub(old.until) > longestPaidRetry
	})
	if m.setbacks == nil {
		m.setbacks = map[components.PlayerID]setback{}
	}
	person := t.cause.person
	if !t.asked {
		if m.setbacks[person] = (setback{m.setbacks[person].count, w.Clock(), t.estimate}); len(t.answered) > 0 {
			m.agents.pool.excuse(m.Agent, person)
		}
		return
	}
	m.failure, m.Trouble = t.failure, t.failure
	count, longest := m.setbacks[person].count+1, longestFreeRetry
	if t.cost > 0 {
		longest = longestPaidRetry
	}
	m.setbacks[person] = setback{count: count, until: w.Clock().Add(backoff(w, count, longest))}
}

// succeed remembers what a thought heard, and readies the agent for its plan.
func (m *modelMind) succeed(t *thought) {
	w := m.agents.world
	delete(m.setbacks, t.cause.person)
	m.failure, m.Trouble, m.lookAt = "", "", 0
	w.Agents.MarkRead(m.Agent, t.answered)
	for _, line := range t.heard {
		w.Agents.Recollect(m.Agent, line)
	}
	approached := !t.followsUp && (t.trigger == components.TriggerUsed || t.trigger == components.TriggerAsked)
	if m.Answering = t.speaker(w); !t.cause.person.IsZero() {
		m.agentTurns = 0
	} else if approached || len(t.agent.Heard) > 0 {
		m.agentTurns++
	}
	m.makeRoom(t.memories)
	switch acts := slices.ContainsFunc(t.plan, func(s step) bool { return !isSay(s) }); {
	case m.walk != nil && !acts: // a word in passing does not end an errand
		if len(t.plan) > 0 {
			t.plan = slices.Concat(t.plan, []step{*m.walk}, m.plan)
		}
	case t.interrupts && !acts: // nor does one between two of its steps
		m.raise(t.pending.Value)
	case !t.followsUp:
		m.sponsor, m.followUps = t.cause.person, MaxFollowUps
		fallthrough
	default:
		m.Results = nil
	}
}

func isSay(s step) bool {
	_, is := s.asked.(*wire.Say)
	return is
}

// makeRoom forgets what was written longest ago, since a model that cannot see a key cannot remove it.
func (m *modelMind) makeRoom(memories []memory) {
	for _, kept := range memories {
		if m.Written = slices.DeleteFunc(m.Written, func(key string) bool { return key == kept.key }); kept.value != nil {
			m.Written = append(m.Written, kept.key)
		}
	}
	for w := m.agents.world; len(m.Written) > w.Config.Limits.MaxAgentMemoryKeys; m.Written = m.Written[1:] {
		w.Agents.Remember(m.Agent, m.Written[0], nil)
		if i := slices.IndexFunc(memories, func(kept memory) bool { return kept.key == m.Written[0] }); i >= 0 {
			memories[i].value = nil
		}
	}
}

// speak says a line. One that comes too soon waits, since it has been paid for.
func (m *modelMind) speak(act action.Action) (result wire.Result, done bool) {
	w := m.agents.world
	if w.Clock().Before(m.speakAt) {
		return result, false
	}
	if result, done = m.agents.door(m.Agent, act); done && result.Code == wire.RateLimited {
		m.speakAt = w.Clock().Add(result.Refusal().RetryAfter)
		return result, false
	}
	return result, done
}

// planEnded wakes the agent, unless all that it did was to speak: it would then answer itself.
func (m *modelMind) planEnded(ending components.AgentTrigger) {
	spoke := world.Outcome{Kind: new(wire.Say).ActionName()}
	refused := slices.DeleteFunc(slices.Clone(m.Results), func(o world.Outcome) bool { return o.Error == "" })
	if len(refused) > 0 && slices.Equal(refused, m.refused) { // it has been told once, and learnt nothing
		m.followUps = 0
	}
	if m.refused = refused; slices.ContainsFunc(m.Results, func(o world.Outcome) bool { return o != spoke }) {
		m.raise(ending)
		m.agents.pool.lookAgain(m, askingPasses)
	}
}
