package scripting

import (
	"errors"
	"slices"
	"strings"

	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/world"
)

// maxIDLength is longer than any id as a script sees it.
const maxIDLength = 64

// sleeper is an execution that waits for its timer, or for an event if that comes first.
type sleeper struct {
	execution sandbox.Sleeper
	event     string // empty in schedule.sleep
	about     string // an id that the event must carry, or empty
}

func (p *process) sleep(call *sandbox.Call) (sandbox.Value, error) {
	delay, err := delayArg(call, 1)
	if err != nil || !p.roomForTimer(call) {
		return nil, err
	}
	p.addTimer(call, &timer{sleeper: &sleeper{execution: call.Sleep()}}, delay)
	return nil, nil
}

func (p *process) wait(call *sandbox.Call) (sandbox.Value, error) {
	name, err := eventName(call, 1)
	if err != nil {
		return nil, err
	}
	delay := neverTicks
	if !call.Arg(2).IsNil() {
		if delay, err = delayArg(call, 2); err != nil {
			return nil, err
		}
	}
	about, _ := call.Arg(3).Text()
	if id, isThing := call.Arg(3).Field("id").Text(); isThing {
		about = id
	}
	if !call.Arg(3).IsNil() && (about == "" || len(about) > maxIDLength) {
		return nil, errors.New("what an event is about must be an id or a thing")
	}
	if !p.roomForTimer(call) {
		return nil, nil
	}
	p.addTimer(call, &timer{sleeper: &sleeper{execution: call.Sleep(), event: name, about: strings.Clone(about)}}, delay)
	p.attend()
	return nil, nil
}

// wakesFor says whether a timer is that of an execution that waits for this event.
func (t *timer) wakesFor(e event) bool {
	s := t.sleeper
	return s != nil && s.event == e.name && (s.about == "" || e.carries(s.about))
}

// carries says whether the world put an id among an event's arguments. What a sender chose could pose as any.
func (e event) carries(id string) bool {
	const chatText, scriptData = 2, 0
	chosen := -1
	if e.name == string(world.EventChat) {
		chosen = chatText
	} else if e.bytes > 0 {
		chosen = scriptData
	}
	if e.sight != nil {
		return string(sandbox.Text(e.sight.ID)) == id
	}
	for i, argument := range e.arguments {
		if text, ok := argument.(sandbox.String); ok && i != chosen && string(text) == id {
			return true
		}
	}
	return false
}

// timeUp wakes a sleeper whose timer has rung, and reports whether it did. One whose event has come is left to that,
// since a pass at speed, or a wait for power, may bring both at once.
func (p *process) timeUp(t *timer) bool {
	switch {
	case t.sleeper.event == "":
		p.rouse(t, sandbox.Bool(true))
	case slices.ContainsFunc(p.events, t.wakesFor):
		return false
	default:
		p.rouse(t, nil)
	}
	return true
}

func (p *process) rouse(t *timer, results ...sandbox.Value) {
	p.state.Wake(t.sleeper.execution, results...)
	p.disarm(t)
}
