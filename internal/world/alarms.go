package world

import (
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// An entity's scheduled events follow from its row, and are timers only while it is in memory. The store's index of
// them is an alarm for each region.
//
// Invariant: a region's alarm is no later than the first event in it that must wake it. While the region is in memory
// its alarm may be early, which after a crash only wakes it for nothing.

// appoint has something done to an entity at a tick, if it is still in memory.
func (w *World) appoint(e ecs.Entity, due components.Ticks, event func(ecs.Entity)) {
	host{w}.AppointWhile(e, due, event, nil)
}

func (w host) AppointWhile(e ecs.Entity, due components.Ticks, event func(ecs.Entity), wanted func() bool) {
	w.timers.Add(due, timer{entity: e, wanted: wanted, run: func() { event(e) }})
	w.timers.Weed(w.calledOff)
}

func (w *World) calledOff(t timer) bool {
	return t.entity != ecs.Entity{} && !w.entities.Alive(t.entity) || t.wanted != nil && !t.wanted()
}

// timer is work that is due at a tick. If it concerns an entity, it is dropped once that has gone.
type timer struct {
	entity ecs.Entity
	wanted func() bool // if set, it is also dropped once this is false
	run    func()
}

// At has something done at a tick, exactly, whatever the speed. It is not stored.
func (w *World) At(due components.Ticks, run func()) { w.timers.Add(due, timer{run: run}) }

// runTimers reports whether any was due. Those that one tick has no time for are late.
func (w *World) runTimers() (ran bool) {
	for w.timerWork < TickWork {
		t, due := w.timers.Take(w.now)
		if !due {
			break
		}
		began := w.Work()
		if ran = true; t.entity == (ecs.Entity{}) {
			t.run()
		} else if !w.calledOff(t) {
			w.budget.worked += 2 * legWork
			t.run()
		}
		w.timerWork += w.Work() - began + scanWork
	}
	return ran
}

// noteEvent brings a region's alarm forward for a thing whose row is being written there.
func (w *World) noteEvent(e ecs.Entity, at Region) {
	if due, pending := w.systems.nextDue(e); pending {
		if set, isSet := w.alarms[at]; !isSet || due < set {
			w.setAlarm(at, due)
		}
	}
}

func (w *World) setAlarm(at Region, due components.Ticks) {
	w.writes.batch.Set(alarmIndex.key(appendRegion(at, nil)), strconv.AppendInt(nil, int64(due), 10))
	w.arm(at, due)
}

func (w *World) arm(at Region, due components.Ticks) {
	w.alarms[at] = due
	w.At(due, func() {
		if set, isSet := w.alarms[at]; isSet && set == due && w.writes.rowsIn.counts[at] > 0 {
			w.wake(w.dueRegion(at, components.TransitionEventDue), components.TransitionEventDue)
		}
	})
}

// resetAlarm makes the alarm of a region that is in memory exact.
func (w *World) resetAlarm(at Region) {
	set, isSet := w.alarms[at]
	if !isSet {
		return
	}
	first, found := components.Ticks(0), false
	for chunk := range w.Chunks(w.regionRect(at)) {
		for e := range w.In(chunk) {
			if w.plugins.unknown.Get(e) != nil { // the alarm may be for a plugin that is not here to say so
				return
			}
			if due, pending := w.systems.nextDue(e); pending && (!found || due < first) {
				first, found = due, true
			}
		}
	}
	if !found {
		delete(w.alarms, at)
		w.writes.batch.Delete(alarmIndex.key(appendRegion(at, nil)))
	} else if first != set {
		w.setAlarm(at, first)
	}
}

func (w *World) readAlarms() error {
	return w.store.Scan(alarmIndex.key(), func(key, value []byte) error {
		due, err := strconv.ParseInt(string(value), 10, 64)
		w.arm(readRegion(key[1:]), components.Ticks(due))
		return err
	})
}
