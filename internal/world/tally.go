package world

import (
	"strconv"

	"github.com/throng/throng/storage"
)

// tally is an index of counts. It is kept whole in memory, and written in the batch of the rows that it counts.
type tally[K comparable] struct {
	space     space
	appendKey func(K, []byte) []byte
	readKey   func([]byte) K
	counts    map[K]int // no count is zero
	unsaved   map[K]struct{}
	scratch   []byte
}

func newTally[K comparable](s space, appendKey func(K, []byte) []byte, readKey func([]byte) K) tally[K] {
	return tally[K]{space: s, appendKey: appendKey, readKey: readKey, counts: map[K]int{}, unsaved: map[K]struct{}{}}
}

func newIDTally[ID ~[16]byte](s space) tally[ID] {
	return newTally(s, func(id ID, b []byte) []byte { return append(b, id[:]...) }, func(b []byte) ID { return ID(b) })
}

func (t *tally[K]) add(key K, n int) {
	if t.counts[key] += n; t.counts[key] == 0 {
		delete(t.counts, key)
	}
	t.unsaved[key] = struct{}{}
}

func (t *tally[K]) read(store *storage.Store) error {
	return store.Scan(t.space.key(), func(key, value []byte) (err error) {
		t.counts[t.readKey(key[1:])], err = strconv.Atoi(string(value))
		return err
	})
}

func (t *tally[K]) write(batch *storage.Batch) {
	for key := range t.unsaved {
		row := t.appendKey(key, append(t.scratch[:0], byte(t.space)))
		if count := t.counts[key]; count == 0 {
			batch.Delete(row)
		} else {
			keyLength := len(row)
			row = strconv.AppendInt(row, int64(count), 10)
			batch.Set(row[:keyLength], row[keyLength:])
		}
		t.scratch = row
	}
	clear(t.unsaved)
}
