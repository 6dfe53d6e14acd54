package agent

import (
	"maps"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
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
	failure    string // of its last thought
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
	if slices.ContainsFunc(m.Results, func(o world.Outcome) bool { return o != spoke }) {
		m.raise(ending)
		m.agents.pool.lookAgain(m, askingPasses)
	}
}
