package history

import (
	"bytes"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/storage"
)

// Each visits every event, oldest first.
func Each(store *storage.Store, visit func(key, row []byte) error) error {
	return store.Scan(eventPrefix(), visit)
}

// Check reports each way in which the events, their indexes and their extent disagree.
func Check(store *storage.Store, problem func(format string, figures ...any)) error {
	kept, err := readExtent(store)
	if err != nil {
		return err
	}
	found, indexed := extent{First: kept.First, Next: kept.First}, 0
	err = store.Scan([]byte{Space}, func(key, row []byte) error {
		var event Event
		switch {
		case bytes.HasPrefix(key, []byte{Space, actorIndex}), bytes.HasPrefix(key, []byte{Space, guestIndex}),
			bytes.HasPrefix(key, []byte{Space, kindIndex}):
			indexed++
		case !bytes.HasPrefix(key, eventPrefix()):
		case codec.Decode(row, &event) != nil || !bytes.Equal(key, event.keys()[0]):
			problem("the event under %x cannot be read, or is misfiled", key)
		default:
			found.Next, found.Bytes = found.Next+1, found.Bytes+size(event.keys(), row)
			for _, index := range event.keys() {
				if row, err := store.Get(index); err != nil {
					return err
				} else if row == nil {
					problem("event %v is missing from an index", event.ID)
				}
			}
		}
		return nil
	})
	if count := int(found.Next - found.First); found.Next != kept.Next || found.Bytes != kept.Bytes || indexed != 2*count {
		problem("the history has %d events in %d bytes with %d index rows, and says %d in %d", count, found.Bytes, indexed,
			kept.Next-kept.First, kept.Bytes)
	}
	return err
}
