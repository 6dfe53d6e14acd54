package gallery

import (
	"container/list"
	"sync"
)

// entryBytes is about what an entry costs beside its value, so that even empty values are bounded in number.
const entryBytes = 256

// cache holds values up to a size, and forgets the one longest unused. It is safe for concurrent use.
type cache[K comparable, V any] struct {
	mu              sync.Mutex
	bytes, maxBytes int
	bytesOf         func(V) int
	byKey           map[K]*list.Element
	byUse           list.List // of entry, the latest first
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

func newCache[K comparable, V any](maxBytes int, bytesOf func(V) int) *cache[K, V] {
	return &cache[K, V]{maxBytes: maxBytes, bytesOf: bytesOf, byKey: map[K]*list.Element{}}
}

func (c *cache[K, V]) get(key K) (value V, held bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, held := c.byKey[key]
	if !held {
		return value, false
	}
	c.byUse.MoveToFront(element)
	return element.Value.(entry[K, V]).value, true
}

func (c *cache[K, V]) put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byKey[key] != nil {
		return
	}
	c.byKey[key] = c.byUse.PushFront(entry[K, V]{key, value})
	for c.bytes += entryBytes + c.bytesOf(value); c.bytes > c.maxBytes; {
		oldest := c.byUse.Remove(c.byUse.Back()).(entry[K, V])
		delete(c.byKey, oldest.key)
		c.bytes -= entryBytes + c.bytesOf(oldest.value)
	}
}
