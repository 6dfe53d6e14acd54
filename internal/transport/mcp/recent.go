package mcp

import (
	"container/list"
	"time"
)

// recent is a map that forgets what has gone unused for a time, and at its bound what has been unused the longest.
// Its owner locks it.
type recent[K comparable, V any] struct {
	lifetime time.Duration
	most     int
	forgot   func(K, V)

	entries map[K]*list.Element
	order   list.List // of *use, the least recent first
}

type use[K comparable, V any] struct {
	key   K
	value V
	at    time.Time
}

func newRecent[K comparable, V any](lifetime time.Duration, most int, forgot func(K, V)) *recent[K, V] {
	return &recent[K, V]{lifetime: lifetime, most: most, forgot: forgot, entries: map[K]*list.Element{}}
}

// peek does not count as a use.
func (r *recent[K, V]) peek(key K) (value V, held bool) {
	if e := r.entries[key]; e != nil {
		return e.Value.(*use[K, V]).value, true
	}
	return value, false
}

func (r *recent[K, V]) use(key K, now time.Time) (value V, held bool) {
	r.trim(now)
	if e := r.entries[key]; e != nil {
		e.Value.(*use[K, V]).at = now
		r.order.MoveToBack(e)
	}
	return r.peek(key)
}

// add takes a key that is not held.
func (r *recent[K, V]) add(key K, value V, now time.Time) {
	r.entries[key] = r.order.PushBack(&use[K, V]{key, value, now})
	r.trim(now)
}

func (r *recent[K, V]) forget(key K) {
	gone := r.order.Remove(r.entries[key]).(*use[K, V])
	delete(r.entries, key)
	r.forgot(key, gone.value)
}

func (r *recent[K, V]) trim(now time.Time) {
	for r.order.Len() > 0 {
		oldest := r.order.Front().Value.(*use[K, V])
		if r.order.Len() <= r.most && now.Sub(oldest.at) < r.lifetime {
			return
		}
		r.forget(oldest.key)
	}
}
