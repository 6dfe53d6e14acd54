// Package intern keeps one copy of a value that many things have in common. Each holds a 4-byte number in its place,
// which the collector need not follow.
package intern

import (
	"hash/maphash"
)

// Ref names a value in a [Pool]. Zero names the zero value, which is always there.
type Ref uint32

// Pool holds each value once, for as long as anything refers to it. Refs are dense, and depend only on the order of the
// calls. The zero Pool is ready to use. Any number of goroutines may call Get while none changes the pool.
type Pool[T comparable] struct {
	entries []entry[T] // by Ref-1
	byHash  map[uint64]Ref
	free    Ref
	latest  Ref // a crowd comes in runs of one value, which need no hash
	zero    T
}

type entry[T comparable] struct {
	value T
	users uint32
	next  Ref // with the same hash, or while it has no users, on the free list
}

var seed = maphash.MakeSeed()

// Get returns a value, which is only to be read, and only until the pool next changes.
func (p *Pool[T]) Get(ref Ref) *T {
	if ref == 0 {
		return &p.zero
	}
	return &p.entries[ref-1].value
}

// Hold returns the Ref of a value, which is kept until each Hold has had its Release. The value must equal itself, as
// one that holds a NaN does not.
func (p *Pool[T]) Hold(value T) Ref {
	if value == p.zero {
		return 0
	}
	if *p.Get(p.latest) != value {
		p.latest = p.find(value)
	}
	p.entries[p.latest-1].users++
	return p.latest
}

// find returns a value's entry, which it adds with no users if there is none.
func (p *Pool[T]) find(value T) Ref {
	hash := maphash.Comparable(seed, value)
	first := p.byHash[hash]
	for ref := first; ref != 0; ref = p.entries[ref-1].next {
		if p.entries[ref-1].value == value {
			return ref
		}
	}
	if p.free == 0 {
		p.entries = append(p.entries, entry[T]{})
		p.free = Ref(len(p.entries))
	}
	if p.byHash == nil {
		p.byHash = map[uint64]Ref{}
	}
	ref := p.free
	p.free = p.entries[ref-1].next
	p.entries[ref-1], p.byHash[hash] = entry[T]{value: value, next: first}, ref
	return ref
}

// Release undoes one Hold.
func (p *Pool[T]) Release(ref Ref) {
	if ref == 0 {
		return
	}
	held := &p.entries[ref-1]
	held.users--
	if held.users > 0 {
		return
	}
	hash := maphash.Comparable(seed, held.value)
	first := p.byHash[hash]
	link := &first
	for *link != ref {
		link = &p.entries[*link-1].next
	}
	*link = held.next
	if first == 0 {
		delete(p.byHash, hash)
	} else {
		p.byHash[hash] = first
	}
	*held, p.free = entry[T]{next: p.free}, ref
}

// Swap is Hold and then Release, and costs only a comparison if the value is the same.
func (p *Pool[T]) Swap(old Ref, value T) Ref {
	if *p.Get(old) == value {
		return old
	}
	ref := p.Hold(value)
	p.Release(old)
	return ref
}

// Len returns the number of different values that are held, the zero value aside.
func (p *Pool[T]) Len() (values int) {
	for i := range p.entries {
		if p.entries[i].users > 0 {
			values++
		}
	}
	return values
}
