package storage

import (
	"github.com/cockroachdb/pebble/v2"
)

// Batch is a list of changes that reach the disk together or not at all. It belongs to one goroutine until it is
// committed, and must not be used afterwards. Batches are recycled, so steady writing allocates nothing.
type Batch struct {
	bytes   []byte
	changes []change
	then    []func()
}

type change struct {
	keyEnd, valueEnd int
	kind             pebble.InternalKeyKind
}

// Set writes a row. The bytes are copied.
func (b *Batch) Set(key, value []byte) { b.add(pebble.InternalKeyKindSet, key, value) }

// Delete removes a row.
func (b *Batch) Delete(key []byte) { b.add(pebble.InternalKeyKindDelete, key, nil) }

// Then has a function called, on the writer's goroutine, once this batch and all before it are durable.
// If the store fails first, it is never called. It must not block.
func (b *Batch) Then(release func()) { b.then = append(b.then, release) }

// Len returns the number of changes.
func (b *Batch) Len() int { return len(b.changes) }

func (b *Batch) add(kind pebble.InternalKeyKind, key, value []byte) {
	keyEnd := len(b.bytes) + len(key)
	if more := len(key) + len(value); more > cap(b.bytes)-len(b.bytes) {
		// A very large row would otherwise just fit, and be copied again for the next.
		b.bytes = append(make([]byte, 0, max(len(b.bytes)+more+more/4, cap(b.bytes)*3/2)), b.bytes...)
	}
	b.bytes = append(append(b.bytes, key...), value...)
	b.changes = append(b.changes, change{keyEnd, len(b.bytes), kind})
}

func (b *Batch) copyInto(to *pebble.Batch) {
	start := 0
	for _, c := range b.changes {
		// These fail only on an indexed batch, which this is not.
		if key := b.bytes[start:c.keyEnd]; c.kind == pebble.InternalKeyKindSet {
			_ = to.Set(key, b.bytes[c.keyEnd:c.valueEnd], nil)
		} else {
			_ = to.Delete(key, nil)
		}
		start = c.valueEnd
	}
}

func (b *Batch) reset() {
	clear(b.then)
	b.bytes, b.changes, b.then = b.bytes[:0], b.changes[:0], b.then[:0]
}
