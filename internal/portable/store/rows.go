package store

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/storage"
)

// space is the first byte of a key. Ids are their 16 bytes, numbers are 4, and values are JSON unless said.
type space byte

const (
	keepRow        space = 'k' // history_keep
	profileRows    space = 'p' // + name in lower case
	characterRows  space = 'c' // + character
	revisionRows   space = 'h' // + character + revision
	lineageRows    space = 'l' // + character: it outlasts the revisions that are pruned
	snapshotRows   space = 's' // + character + revision: the envelope
	collectionRows space = 'n' // + profile + kind
	bindingRows    space = 'b' // + realm + character
	accountIndex   space = 'a' // + realm + player: the character that is bound there
	activeRows     space = 'i' // + realm + character + holder + slot
	retiredRows    space = 'r' // + realm + character + number
	journalRows    space = 'j' // + realm + nonce
)

func (s space) key(parts ...[]byte) []byte {
	return append([]byte{byte(s)}, slices.Concat(parts...)...)
}

func number(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }

// txn has the store to itself. It does not see its own writes, and none of them is made if anything fails.
type txn struct {
	rows  *storage.Store
	batch *storage.Batch
	err   error
}

func (s *Store) transact(work func(*txn)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := txn{rows: s.rows, batch: s.rows.NewBatch()}
	if work(&t); t.err != nil || t.batch.Len() == 0 {
		return t.err
	}
	s.rows.Commit(t.batch)
	return s.rows.Wait()
}

// fail keeps the first error that is not nil.
func (t *txn) fail(err error) { t.err = cmp.Or(t.err, err) }

func put[T any](t *txn, key []byte, value T) { t.batch.Set(key, codec.Append(nil, value)) }

func get[T any](t *txn, key []byte) (value T, found bool) {
	row, err := t.rows.Get(key)
	if t.fail(err); row != nil {
		t.fail(decode(key, row, &value))
	}
	return value, row != nil
}

func scan[T any](t *txn, prefix []byte) (values []T) {
	t.fail(t.rows.Scan(prefix, func(key, row []byte) error {
		values = append(values, *new(T))
		return decode(key, row, &values[len(values)-1])
	}))
	return values
}

func decode[T any](key, row []byte, into *T) error {
	if err := codec.Decode(row, into); err != nil {
		return fmt.Errorf("row %x of the store: %w", key, err)
	}
	return nil
}
