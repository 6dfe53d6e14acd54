package world

import (
	"maps"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/sandbox"
)

// Event is the name of something that only the world may tell a script.
type Event string

// The world's events.
const (
	EventChat     Event = "chat"
	EventUse      Event = "use"
	EventAnswer   Event = "answer"
	EventTraded   Event = "traded"
	EventDeclined Event = "declined"
	EventArrived  Event = "arrived"
	EventBlocked  Event = "blocked"
	EventSensed   Event = "sensed"

	EventGroupArrived   Event = "groupArrived"
	EventSettingChanged Event = "settingChanged"
)

// Events lists the world's events.
func Events() []Event {
	return []Event{
		EventChat, EventUse, EventAnswer, EventTraded, EventDeclined, EventArrived, EventBlocked, EventSensed,
		EventGroupArrived, EventSettingChanged,
	}
}

// Signal is an event for the processes of one machine, or with no To for all that listen.
type Signal struct {
	To        components.EntityID
	Event     Event
	Arguments []sandbox.Value
	Reaction  *Reaction
}

// Raise queues a signal, if any process could take it.
func (w *World) Raise(to components.EntityID, event Event, arguments ...sandbox.Value) {
	w.RaiseFor(nil, to, event, arguments...)
}

// DrainSignals reports each signal since the last call, in order.
func (w *World) DrainSignals(visit func(*Signal)) {
	for i := range w.signals {
		visit(&w.signals[i])
	}
	clear(w.signals)
	w.signals = w.signals[:0]
}

// Minders returns the machines that are told what happens to a thing: its own, and that of its composite's root.
func (w *World) Minders(e ecs.Entity) (minders []*Machine) {
	if len(w.Processes.running) == 0 {
		return nil
	}
	id := w.Identities.Get(e).ID
	if w.Processes.running[id] != nil {
		minders = append(minders, w.Machine(e))
	}
	if group := w.Groups.Get(e); group != nil && group.Root != id && w.Processes.running[group.Root] != nil {
		if root, inMemory := w.Lookup(group.Root); inMemory {
			minders = append(minders, w.Machine(root))
		}
	}
	return minders
}

func (w host) Ended(e ecs.Entity, cause components.Blocked) {
	for _, m := range w.Minders(e) {
		if what := sandbox.Text(w.Identities.Get(e).ID); cause.Reason == components.BlockNone {
			w.Raise(m.ID, EventArrived, what)
		} else if cause.Entity.IsZero() {
			w.Raise(m.ID, EventBlocked, sandbox.Word(cause.Reason), nil, what)
		} else {
			w.Raise(m.ID, EventBlocked, sandbox.Word(cause.Reason), sandbox.Text(cause.Entity), what)
		}
	}
}

// Consent is what somebody has let a machine do, by using or answering it. It is not stored.
type Consent struct {
	Through components.EntityID // the piece that they used
	Asked   int                 // questions since
	Gifts   int                 // slots of theirs that it has filled since
	Agreed  bool                // they answered, and have not been carried since

	until components.Ticks
}

// GiveConsent notes that somebody has just used a machine or answered it.
func (w *World) GiveConsent(m *Machine, who components.OwnerID, consent Consent) {
	if m.consents == nil {
		m.consents = map[components.OwnerID]*Consent{}
	}
	if n := len(m.consents); m.consents[who] == nil && n&(n-1) == 0 { // each time that they have doubled
		maps.DeleteFunc(m.consents, func(_ components.OwnerID, d *Consent) bool { return d.until <= w.now })
	}
	consent.until = w.lifetime()
	m.consents[who] = &consent
}

// Consent returns what somebody has let a machine do, or nil.
func (w *World) Consent(m *Machine, who components.OwnerID) *Consent {
	if d := m.consents[who]; d != nil && d.until > w.now {
		return d
	}
	return nil
}
