package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxFailedThoughts is how many thoughts in a row may fail before an agent stops until it is reprogrammed.
const MaxFailedThoughts = 5

// arrivalMeters is how near its goal a walker must have stopped to have arrived.
const arrivalMeters = 0.5

// mind is what an agent is in the middle of. None of it is stored.
type mind struct {
	*world.Agent
	agents   *Agents
	isActive bool
	alarmAt  components.Optional[components.Ticks]

	trigger  components.Optional[components.AgentTrigger]
	freeAt   components.Ticks // when it may next think
	thinking bool
	decided  *thought
	edition  int // of its brain, so that the thought of an old one is dropped
	plan     []step
	walk     *step // that it waits for the end of
	lookout

	model *modelMind // nil for a Lua brain
}

func (m *mind) activate() {
	if !m.isActive {
		m.isActive, m.agents.active = true, append(m.agents.active, m)
	}
}

// urgency says which of two triggers a thought is told of. What it has heard is in its table either way.
var urgency = map[components.AgentTrigger]int{
	components.TriggerAsked: 1, components.TriggerSpoken: 2, components.TriggerUsed: 3,
	components.TriggerArrived: 4, components.TriggerBlocked: 4, components.TriggerActionsFinished: 4,
	components.TriggerRestarted: 5, components.TriggerReprogrammed: 6, components.TriggerCreated: 7,
}

// startAfresh drops all that came of the last brain, its failures included.
func (m *mind) startAfresh() {
	m.edition++
	m.plan, m.walk, m.Refusal, m.WakeWithin = nil, nil, "", 0
	m.agents.world.Agents.ClearFailures(m.Agent) // the last brain may have failed again since the file was written
}

func (m *mind) raise(trigger components.AgentTrigger) {
	if m.State != components.AgentFailed {
		if !m.trigger.Set || urgency[trigger] > urgency[m.trigger.Value] {
			m.trigger = components.Some(trigger)
		}
		m.activate()
	}
}

// attend takes an agent as far as it can go now, and reports whether to look again next pass.
func (m *mind) attend() (again bool) {
	if m.agents.world.Silenced(m.Master) {
		return true
	}
	if t := m.decided; t != nil {
		if m.decided, m.thinking = nil, false; t.edition == m.edition {
			m.adopt(t)
		}
	}
	if m.thinking || m.State == components.AgentFailed {
		return false
	}
	m.work()
	now, busy := m.agents.world.Now(), len(m.plan) > 0 || m.walk != nil
	if !busy && !m.trigger.Set && m.WakeAt.Set && m.WakeAt.Value <= now {
		m.trigger = components.Some(components.TriggerTimer)
	}
	m.State = components.AgentWaiting
	stirred := m.trigger.Set || len(m.Unread) > 0
	if stirred && now >= m.freeAt && m.interruptible() {
		if m.model == nil {
			return !m.think()
		}
		m.model.request()
	}
	switch {
	case m.walk != nil:
		m.State = components.AgentMoving
	case busy:
	case stirred && now < m.freeAt:
		m.sleep(m.freeAt)
	case stirred: // the pool looks at it again
	case m.WakeAt.Set:
		m.sleep(m.WakeAt.Value)
	default:
		m.State = components.AgentIdle
	}
	return busy
}

// interruptible reports whether it may think now. Only a walk is long enough to be worth interrupting.
func (m *mind) interruptible() bool { return !m.thinking && (len(m.plan) == 0 || m.walk != nil) }

func (m *mind) sleep(until components.Ticks) {
	if m.alarmAt != components.Some(until) {
		m.alarmAt = components.Some(until)
		m.agents.alarms.Add(until, alarm{m, until})
		m.agents.alarms.Weed(func(a alarm) bool { return a.mind.Removed || a.mind.alarmAt != components.Some(a.at) })
	}
}

// think hands a thought to the thinker, unless the agent's ground is still being read.
func (m *mind) think() bool {
	t, err := m.begin(m.trigger.Value, m.agents.world.Config.Limits.MaxQueryResults)
	if err == nil {
		m.agents.thinker.submit(t)
	}
	return err == nil
}

// begin starts a thought that sees at most some things. Its errors are those of [world.World.Find].
func (m *mind) begin(trigger components.AgentTrigger, mostSeen int) (*thought, error) {
	w := m.agents.world
	body, err := w.Find(m.Body, nil)
	if err == nil {
		err = w.Need(geom.Around(w.Position(body), SightMeters-w.ChunkSize()), nil)
	}
	if err != nil {
		return nil, err
	}
	m.LastTrigger, m.trigger.Set, m.thinking, m.State = trigger, false, true, components.AgentThinking
	m.freeAt = w.Now() + components.Ticks(w.Config.Limits.MinAgentThinkInterval)*components.TicksPerSecond
	t := &thought{mind: m, edition: m.edition, knowledge: know(w, m.Agent, body, mostSeen)}
	t.newcomers, m.newcomers, m.Heard = m.newcomers, nil, nil
	return t, nil
}

// hearAgain gives back what a thought that came to nothing had heard.
func (m *mind) hearAgain(t *thought) {
	m.newcomers = slices.Concat(t.newcomers, m.newcomers)
	heard := slices.Concat(t.agent.Heard, m.Heard)
	m.Heard = heard[max(0, len(heard)-m.agents.world.Config.Limits.MaxAgentHistory):]
}

// adopt takes in a thought that has been made.
func (m *mind) adopt(t *thought) {
	m.Spent += t.took
	if t.preparing != nil {
		m.plan[0] = *t.preparing
		return
	}
	w := m.agents.world
	defer w.Agents.Save(m.Agent)
	m.State = components.AgentWaiting
	lines := t.printed
	switch {
	case t.failure == "":
		lines = append(lines, m.follow(t)...)
	case m.model != nil:
		m.model.fail(t)
	default:
		m.fail(t)
		lines = append(lines, wire.Line{Level: wire.LevelError, Text: t.failure})
	}
	m.log(t)
	if body, inMemory := w.Lookup(m.Body); inMemory {
		for _, line := range lines {
			w.Print(w.Machine(body), line)
		}
	}
}

// fail has a Lua brain try again, unless it has failed too often.
func (m *mind) fail(t *thought) {
	m.Failures++
	if m.Note = noteOf(t.failure); m.Failures < MaxFailedThoughts {
		m.hearAgain(t)
		m.raise(m.LastTrigger)
		return
	}
	w := m.agents.world
	m.State, m.plan, m.walk, m.trigger.Set = components.AgentFailed, nil, nil, false
	w.Record(history.Event{
		Kind: components.EventScriptFailed, Actor: m.Owner(), Subject: m.Body.String(),
		Summary: "The brain of " + w.NameOf(m.Owner()) + " failed.",
	})
}

// follow takes up what a brain has decided, and says what there was no room for.
func (m *mind) follow(t *thought) []wire.Line {
	m.Failures, m.Note = 0, cmp.Or(t.note, m.Note)
	if t.delay.Set || m.WakeAt.Value <= t.now {
		m.WakeAt = components.Optional[components.Ticks]{Value: m.agents.world.Now() + t.delay.Value, Set: t.delay.Set}
	}
	if t.wakeWithin.Set {
		m.WakeWithin = t.wakeWithin.Value
		m.keepLookout()
	}
	if m.model != nil {
		m.model.succeed(t)
	} else if len(t.plan) > 0 {
		m.Results = nil
	}
	if len(t.plan) > 0 {
		m.plan, m.walk = t.plan, nil
	}
	return m.remember(t.memories)
}

// remember merges what a thought returned, and says what there was no room for.
func (m *mind) remember(memories []memory) (lines []wire.Line) {
	w := m.agents.world
	for _, removals := range []bool{true, false} {
		for _, kept := range memories {
			switch limit := w.Config.Limits.MaxAgentMemoryKeys; {
			case removals != (kept.value == nil):
			case removals || m.Memory[kept.key] != nil || len(m.Memory) < limit:
				w.Agents.Remember(m.Agent, kept.key, kept.value)
			case lines == nil:
				lines = []wire.Line{forgotten(kept.key, fmt.Errorf("the memory is at MaxAgentMemoryKeys (%d)", limit))}
			}
		}
	}
	return lines
}

// work goes on with the plan until a step must wait, or the phase has had its time.
func (m *mind) work() {
	w := m.agents.world
	for stepped := false; m.walk != nil || len(m.plan) > 0; {
		outcome, walked := world.Outcome{Kind: new(wire.MoveEntity).ActionName()}, true
		var shown *wire.Decision
		if m.walk != nil {
			walk := m.walk.asked.(*wire.MoveEntity)
			e, inMemory := w.Lookup(cmp.Or(walk.Entity, m.Body))
			if inMemory && w.Movements.Get(e).Goal.Set {
				return
			}
			outcome.Error, shown, m.walk = m.shortfall(walk.Target, e, inMemory), m.walk.shown, nil
		} else {
			next := m.plan[0]
			if next.prepared == nil && next.refusal == nil {
				m.thinking = true
				known := knowledge{agent: *m.Agent}
				m.agents.thinker.submit(&thought{mind: m, edition: m.edition, knowledge: known, preparing: new(next)})
				return
			}
			if stepped && m.agents.late() {
				return
			}
			result, done := m.perform(next)
			if !done {
				return
			}
			stepped, m.plan[0] = true, step{}
			_, isWalk := next.asked.(*wire.MoveEntity)
			if m.plan = m.plan[1:]; isWalk && result.Success {
				m.walk = &next
				continue
			}
			outcome, walked, shown = outcomeOf(next.asked, &result), isWalk, next.shown
		}
		shown.Done, shown.Error = outcome.Error == "", noteOf(outcome.Error)
		m.Results = append(m.Results[max(0, len(m.Results)+1-w.Config.Limits.MaxAgentHistory):], outcome)
		m.Refusal = cmp.Or(outcome.Error, m.Refusal)
		ending := components.TriggerActionsFinished
		if walked && outcome.Error != "" {
			m.plan, ending = nil, components.TriggerBlocked
		} else if walked {
			ending = components.TriggerArrived
		}
		if len(m.plan) == 0 {
			if !slices.ContainsFunc(m.Results, func(o world.Outcome) bool { return o.Error != "" }) {
				m.Refusal = ""
			}
			if m.model != nil {
				m.model.planEnded(ending)
			} else {
				m.raise(ending)
			}
			w.Agents.Save(m.Agent)
		}
	}
}

// shortfall says why a walk that has ended did not arrive, if it did not.
func (m *mind) shortfall(target *wire.Place, e ecs.Entity, inMemory bool) string {
	w := m.agents.world
	switch {
	case inMemory && w.Movements.Get(e).Blocked.Set:
		return fmt.Sprintf("The way is blocked: %v.", w.Movements.Get(e).Blocked.Value.Reason)
	case !inMemory || world.Apart(w.Position(e), components.Vec3{X: target.X, Z: target.Z}) > arrivalMeters:
		return "The walk was stopped."
	}
	return ""
}

func (m *mind) perform(next step) (wire.Result, bool) {
	w := m.agents.world
	// A design is found by name only now, since an earlier step may have saved it.
	if build, isBuild := next.asked.(*wire.SpawnBlueprint); isBuild && next.designName != "" {
		known := designsOf(w, m.Agent)
		if i := slices.IndexFunc(known, func(d *design.Design) bool {
			return strings.EqualFold(d.Name, next.designName)
		}); i >= 0 {
			build.BlueprintID = known[i].ID
		} else {
			next.refusal = wire.Refuse(wire.NotFound, "There is no design %s among the agent's, its player's and the world's.",
				components.Quote(next.designName))
		}
	}
	act := next.prepared
	if next.refusal != nil {
		act = func(*action.Call) (action.Change, error) { return nil, next.refusal }
	}
	if isSay(next) && m.model != nil {
		return m.model.speak(act)
	}
	return m.agents.door(m.Agent, act)
}

func outcomeOf(asked wire.Action, result *wire.Result) world.Outcome {
	const mostKept = 1000 // characters; a design may have thousands of problems
	result.PointOn(new(wire.RemoveNatural).ActionName(), new(wire.DemolishEntity).ActionName())
	outcome := world.Outcome{Kind: asked.ActionName(), Error: clip(result.Error, mostKept)}
	if doc, err := codec.DecodeEntity(result.Entity); err == nil {
		outcome.Entity = doc.ID
	}
	outcome.Order, outcome.Sent = result.OrderID, result.Sent
	if result.Design != nil {
		outcome.Design = result.Design.ID
	}
	return outcome
}
