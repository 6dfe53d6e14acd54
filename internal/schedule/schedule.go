// Package schedule orders work that is due later. It knows nothing of what the work is, or of what counts time.
package schedule

import (
	"container/heap"
	"slices"
)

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
	heap.Fix(&q.entries, len(q.entries)-1)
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
	heap.Pop(&q.entries)
	return event, true
}

// DeleteFunc removes the events that are no longer wanted.
func (q *Queue[Moment, Event]) DeleteFunc(unwanted func(Event) bool) {
	q.entries = slices.DeleteFunc(q.entries, func(e entry[Moment, Event]) bool { return unwanted(e.event) })
	heap.Init(&q.entries)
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

// entries is a heap.Interface. Entries go in and out through the slice, since passing one as an interface allocates.
type entries[Moment ~int64, Event any] []entry[Moment, Event]

func (e entries[Moment, Event]) Len() int      { return len(e) }
func (e entries[Moment, Event]) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e entries[Moment, Event]) Push(any)      { panic("schedule: entries are appended, not pushed") }

func (e entries[Moment, Event]) Less(i, j int) bool {
	return e[i].due < e[j].due || e[i].due == e[j].due && e[i].order < e[j].order
}

func (e *entries[Moment, Event]) Pop() any {
	last := len(*e) - 1
	clear((*e)[last:])
	*e = (*e)[:last]
	return nil
}
