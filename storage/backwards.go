package storage

import "github.com/cockroachdb/pebble/v2"

// ScanBefore is [Store.ScanFrom] backwards: it visits the rows under a prefix whose keys are less than one, greatest
// first. That key must start with the prefix, which must not be empty.
func (s *Store) ScanBefore(prefix, before []byte, visit func(key, value []byte) error) error {
	rows, err := s.db.NewIter(&pebble.IterOptions{LowerBound: prefix, UpperBound: before})
	if err != nil {
		return err
	}
	rows.Last()
	return visitRows(rows, (*pebble.Iterator).Prev, visit)
}
