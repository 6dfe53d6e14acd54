// Package schedule orders work that is due later. It knows nothing of what the work is, or of what counts time.
package schedule

import "slices"

// Queue holds events until they are due. Events due at one moment come out in the order that they went in.
// The zero value is empty.
type Queue[Moment ~int64, Event any] struct {
	entries entries[Moment, Event]
	added   uint64
	kept    int // by the last weeding
}

type entry[Moment ~int64, Event any] struct {
	due   Moment
	order uint64
	event Event
}

// Add queues an event.
func (q *Queue[Moment, Event]) Add(due Moment, event Event) {
	q.added++
	q.entries = append(q.entries, entry[Moment, Event]{due, q.added, event})
	q.entries.rise(len(q.entries) - 1)
}

// Next returns when the first event is due.
func (q *Queue[Moment, Event]) Next() (due Moment, ok bool) {
	if len(q.entries) == 0 {
		return 0, false
	}
	return q.entries[0].due, true
}

// Take removes the first event, if it is due by now.
func (q *Queue[Moment, Event]) Take(now Moment) (event Event, ok bool) {
	if due, waiting := q.Next(); !waiting || due > now {
		return event, false
	}
	event = q.entries[0].event
	last := len(q.entries) - 1
	q.entries[0], q.entries[last] = q.entries[last], entry[Moment, Event]{}
	if q.entries = q.entries[:last]; last > 0 {
		q.entries.sink(0)
	}
	return event, true
}

// DeleteFunc removes the events that are no longer wanted.
func (q *Queue[Moment, Event]) DeleteFunc(unwanted func(Event) bool) {
	q.entries = slices.DeleteFunc(q.entries, func(e entry[Moment, Event]) bool { return unwanted(e.event) })
	for i := len(q.entries)/2 - 1; i >= 0; i-- {
		q.entries.sink(i)
	}
}

// Weed is DeleteFunc, done only when the queue has doubled since it last was. Calling it after each Add keeps events
// that were called off, and may be years away, from outnumbering the rest.
func (q *Queue[Moment, Event]) Weed(unwanted func(Event) bool) {
	if len(q.entries) > 2*q.kept+1024 {
		q.DeleteFunc(unwanted)
		q.kept = len(q.entries)
	}
}

// Len returns the number of events waiting.
func (q *Queue[Moment, Event]) Len() int { return len(q.entries) }

// entries is a binary heap. It does without container/heap, which compares and swaps through an interface.
type entries[Moment ~int64, Event any] []entry[Moment, Event]

func (e *entry[Moment, Event]) before(other *entry[Moment, Event]) bool {
	return e.due < other.due || e.due == other.due && e.order < other.order
}

func (e entries[Moment, Event]) rise(i int) {
	moving := e[i]
	for ; i > 0 && moving.before(&e[(i-1)/2]); i = (i - 1) / 2 {
		e[i] = e[(i-1)/2]
	}
	e[i] = moving
}

func (e entries[Moment, Event]) sink(i int) {
	moving := e[i]
	for child := 2*i + 1; child < len(e); i, child = child, 2*child+1 {
		if child+1 < len(e) && e[child+1].before(&e[child]) {
			child++
		}
		if !e[child].before(&moving) {
			break
		}
		e[i] = e[child]
	}
	e[i] = moving
}
