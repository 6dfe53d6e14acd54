package scripting

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/world"
)

// The bounds on a process's events.
const (
	MaxHandlersPerScript = 64
	MaxEventNameLength   = 64
	// MaxQueuedEvents is how many may wait that scripts raised, or that were only overheard or sensed. What somebody
	// has done to the machine has maxQueuedDeeds places, so that such chatter cannot crowd it out.
	MaxQueuedEvents     = 32
	MaxQueuedEventBytes = 64 << 10
	maxQueuedDeeds      = 256
)

// agenda is what a process listens for, and what has come.
type agenda struct {
	handlers    []*handler
	alarms      []*timer
	lastID      int
	sensing     *timer
	sensed      []ecs.Entity // by index; about world.CrowdThings at most
	sensingCost int          // in instructions, since the turn began

	rung        []*timer
	events      []event
	eventBytes  int
	calling     []*handler // those that have yet to be given the event in hand
	waking      []*timer   // and the sleepers that it has yet to wake
	callingWith []sandbox.Value
	timerLast   bool // timers and events take turns
}

type handler struct {
	name     string
	callback sandbox.Callback
	off      bool
}

type event struct {
	name      string
	arguments []sandbox.Value
	sight     *world.Sight // in place of arguments, whose table is several times the size
	reaction  *world.Reaction
	bytes     int
	from      world.Passes // the first in which it may be handled
}

func (p *process) pending() bool { return len(p.calling)+len(p.waking)+len(p.rung)+len(p.events) > 0 }

// startNext readies the next callback or sleeper that is due, and reports whether there was one.
func (p *process) startNext() bool {
	for {
		eventDue := len(p.events) > 0 && p.events[0].from <= p.world.Pass()
		if len(p.calling)+len(p.waking) == 0 {
			p.react(nil)
		}
		switch {
		case len(p.calling) > 0:
			h := p.calling[0]
			if p.calling = p.calling[1:]; !h.off {
				p.state.StartCallback(h.callback, p.callingWith...)
				return true
			}
		case len(p.waking) > 0:
			t := p.waking[0]
			p.waking = slices.Delete(p.waking, 0, 1)
			p.rouse(t, p.callingWith...)
			return true
		case len(p.rung) > 0 && (!eventDue || !p.timerLast):
			t := p.rung[0]
			if p.rung, p.timerLast = slices.Delete(p.rung, 0, 1), true; p.fire(t) {
				return true
			}
		case eventDue:
			e := p.events[0]
			p.events, p.eventBytes, p.callingWith, p.timerLast = slices.Delete(p.events, 0, 1), p.eventBytes-e.bytes,
				e.arguments, false
			if p.react(e.reaction); e.sight != nil {
				p.callingWith = []sandbox.Value{e.sight.Table()}
			}
			p.calling = slices.DeleteFunc(slices.Clone(p.handlers), func(h *handler) bool { return h.name != e.name })
			for _, t := range p.alarms {
				if t.wakesFor(e) {
					p.waking = append(p.waking, t)
				}
			}
		default:
			p.callingWith = nil
			return false
		}
	}
}

// react finishes with the use or answer in hand, and has what the process does from now on told to another.
func (p *process) react(next *world.Reaction) {
	p.api.Reaction.Await(-1)
	p.api.Reaction = next
}

func (p *process) hears(name string) bool {
	return slices.ContainsFunc(p.handlers, func(h *handler) bool { return h.name == name }) ||
		slices.ContainsFunc(p.alarms, func(t *timer) bool { return t.sleeper != nil && t.sleeper.event == name })
}

// enqueue reports false if a process that wants an event has no room for it. One whose top level is still to run
// may want any.
func (p *process) enqueue(e event, places int) bool {
	p.catchUp()
	if p.settled && !p.hears(e.name) && !p.state.Busy() {
		return true
	}
	if len(p.events) >= places || e.bytes > 0 && p.eventBytes+e.bytes > MaxQueuedEventBytes {
		return false
	}
	p.events, p.eventBytes = append(p.events, e), p.eventBytes+e.bytes
	e.reaction.Await(+1)
	return true
}

func (m *Machines) deliver(signal *world.Signal) {
	places := maxQueuedDeeds
	if signal.Event == world.EventChat {
		places = MaxQueuedEvents
	}
	e := event{name: string(signal.Event), arguments: signal.Arguments, reaction: signal.Reaction}
	if signal.To.IsZero() {
		m.broadcast(e)
	}
	for _, record := range m.world.Processes.On(signal.To) {
		p := m.processes[record]
		if p.enqueue(e, places); p.pending() {
			m.wake(p)
		}
	}
}

func eventName(call *sandbox.Call, i int) (string, error) {
	name, _ := call.Arg(i).Text()
	switch {
	case strings.TrimSpace(name) == "":
		return "", errors.New("an event needs a name")
	case len(name) > MaxEventNameLength:
		return "", fmt.Errorf("an event's name is over MaxEventNameLength (%d)", MaxEventNameLength)
	}
	return strings.Clone(name), nil
}

func (p *process) on(call *sandbox.Call) (sandbox.Value, error) {
	name, err := eventName(call, 1)
	switch {
	case err != nil:
		return nil, err
	case len(p.handlers) >= MaxHandlersPerScript:
		return nil, fmt.Errorf("this script already has MaxHandlersPerScript (%d)", MaxHandlersPerScript)
	}
	p.handlers = append(p.handlers, &handler{name: name, callback: call.Hold(2)})
	p.attend()
	return sandbox.Bool(true), nil
}

func (p *process) off(call *sandbox.Call) (sandbox.Value, error) {
	name, err := eventName(call, 1)
	if err != nil {
		return nil, err
	}
	before := len(p.handlers)
	p.handlers = slices.DeleteFunc(p.handlers, func(h *handler) bool {
		if h.off = h.name == name && (call.Arg(2).IsNil() || h.callback.Is(call.Arg(2))); h.off {
			p.state.Release(h.callback)
		}
		return h.off
	})
	p.attend()
	return sandbox.Bool(len(p.handlers) < before), nil
}

// attend keeps up the two events that cost something to listen for.
func (p *process) attend() {
	p.listen(p.hears(string(world.EventChat)))
	if p.sensing == nil && p.hears(string(world.EventSensed)) && p.world.Sensors.Get(p.machine.Entity) != nil {
		p.sensing = &timer{process: p, start: float64(p.world.Now()) - senseTicks, period: senseTicks}
		p.arm(p.sensing, p.world.Now())
	}
}

// senseTicks is how often a sensor looks about.
const senseTicks = 10

// sense raises an event for each thing that moves and has come into range. One that finds no room waits for the next
// look.
func (p *process) sense() {
	w, at := p.world, p.here()
	byIndex := func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) }
	near, considered := w.Movers(p.machine.Entity, p.api.SightMeters())
	sensed := make([]ecs.Entity, 0, min(len(near), len(p.sensed)+MaxQueuedEvents))
	for _, e := range near {
		if i, found := slices.BinarySearchFunc(p.sensed, e, byIndex); !found || p.sensed[i] != e {
			if len(p.events) >= MaxQueuedEvents {
				continue
			}
			p.enqueue(event{name: string(world.EventSensed), sight: new(w.See(e, at))}, MaxQueuedEvents)
		}
		sensed = append(sensed, e)
	}
	slices.SortFunc(sensed, byIndex)
	p.sensed, p.sensingCost = sensed, p.sensingCost+sightCost+passingCost(considered)
}

func (p *process) emit(call *sandbox.Call) (sandbox.Value, error) {
	return p.raise(p.machine.ID, call, 1)
}

func (p *process) send(call *sandbox.Call) (sandbox.Value, error) {
	id, err := entityArg(call, 1)
	if err == nil {
		err = p.api.Addressee(id)
	}
	if err != nil {
		return nil, err
	}
	return p.raise(id, call, 2)
}

// raise queues the event that two arguments name and hold, for the next pass.
func (p *process) raise(to components.EntityID, call *sandbox.Call, first int) (sandbox.Value, error) {
	name, err := eventName(call, first)
	if err != nil {
		return nil, err
	}
	if slices.Contains(world.Events(), world.Event(name)) {
		return nil, fmt.Errorf("only the world raises %s", name)
	}
	data, owner := call.Value(first+1), p.world.Identities.Get(p.machine.Entity).Owner
	arguments := []sandbox.Value{data, sandbox.Text(p.machine.ID), sandbox.Text(owner)}
	e := event{name: name, arguments: arguments, bytes: sandbox.Size(data), from: p.world.Pass() + 1}
	for _, record := range p.world.Processes.On(to) {
		other := p.processes[record]
		if call.Charge(10); !other.enqueue(e, MaxQueuedEvents) {
			err = fmt.Errorf("a process there is at MaxQueuedEvents (%d) or MaxQueuedEventBytes (%d)", MaxQueuedEvents,
				MaxQueuedEventBytes)
		} else if other.pending() {
			p.rest(other)
		}
	}
	return done(err)
}
