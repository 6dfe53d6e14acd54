package history

import (
	"cmp"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/storage"
)

// Log writes a world's history. It belongs to the world's goroutine.
type Log struct {
	store    *storage.Store
	maxAge   time.Duration
	maxBytes int64
	extent   extent
	unsaved  bool
	oldest   time.Time // no event is before this
}

// Open returns the log in a store.
func Open(store *storage.Store, days int, maxBytes int64) (*Log, error) {
	kept, err := readExtent(store)
	return &Log{store: store, maxAge: time.Duration(days) * 24 * time.Hour, maxBytes: maxBytes, extent: kept}, err
}

func readExtent(store *storage.Store) (extent, error) {
	kept := extent{First: 1, Next: 1}
	row, err := store.Get([]byte{Space, extentRow})
	if row != nil {
		err = codec.Decode(row, &kept)
	}
	return kept, err
}

// Append numbers an event, in the first bytes of its id, and writes it. It returns the size of its row.
func (l *Log) Append(batch *storage.Batch, event *Event) (rowBytes int) {
	l.extent.Next.append(event.ID[:0])
	if event.Time = event.Time.UTC().Truncate(time.Millisecond); event.Time.Before(l.extent.Latest) {
		event.Time = l.extent.Latest
	}
	keys, row := event.keys(), codec.Encode(event, event.roughBytes())
	batch.Set(keys[0], row)
	batch.Set(keys[1], nil)
	batch.Set(keys[2], nil)
	l.extent.Next++
	l.extent.Bytes += size(keys, row)
	l.extent.Latest, l.unsaved = event.Time, true
	return len(row)
}

// skippedMark is the value of the mark of a deed that its actor has passed over. The operator can still roll it back.
const skippedMark = "s"

// MarkUndone notes that an event has been undone or skipped, so that it never is again.
func (l *Log) MarkUndone(batch *storage.Batch, id components.EventID, skipped bool) {
	var mark []byte
	if skipped {
		mark = []byte(skippedMark)
	}
	if n := readNumber(id[:]); n >= l.extent.First {
		batch.Set(undoneKey(n), mark)
	}
}

// Undoable returns an event, or nil if it has been rolled back or pruned.
func Undoable(store *storage.Store, id components.EventID) (*Event, error) {
	if undone, err := store.Get(undoneKey(readNumber(id[:]))); undone != nil && string(undone) != skippedMark ||
		err != nil {
		return nil, err
	}
	return whole(store, readNumber(id[:]))
}

// whole returns an event with its Undo, or nil if it has been pruned.
func whole(store *storage.Store, n number) (*Event, error) {
	row, err := store.Get(n.append(eventPrefix()))
	if row == nil {
		return nil, err
	}
	event := new(Event)
	return event, codec.Decode(row, event)
}

// LastDeed returns an actor's newest event that is of some kinds and has not been undone, or nil. It looks through at
// most some events, and says how many that was.
func LastDeed(store *storage.Store, actor components.OwnerID, kinds []components.WorldEventKind, most int,
) (deed *Event, looked int, err error) {
	kept, err := readExtent(store)
	if err != nil {
		return nil, 0, err
	}
	prefix := actorPrefix(actorIndex, actor)
	err = store.ScanBefore(prefix, kept.Next.append(prefix), func(key, _ []byte) error {
		if looked++; looked > most {
			return storage.ErrStop
		}
		n := readNumber(key[len(prefix):])
		if mark, err := store.Get(undoneKey(n)); mark != nil || err != nil {
			return err
		}
		for _, kind := range kinds {
			listed, err := store.Get(n.append(kindPrefix(kind)))
			if listed != nil {
				deed, err = whole(store, n)
			}
			if listed != nil || err != nil {
				return cmp.Or(err, storage.ErrStop)
			}
		}
		return nil
	})
	return deed, looked, err
}

// Seal ends the log's part of a batch.
func (l *Log) Seal(batch *storage.Batch) {
	if l.unsaved {
		batch.Set([]byte{Space, extentRow}, codec.Append(nil, l.extent))
		l.unsaved = false
	}
}

// maxPruned bounds the events that one batch deletes.
const maxPruned = 2000

// Pruning is old events on their way out. One must be finished before the next is begun.
type Pruning struct {
	log    *Log
	from   number
	excess int64
	before time.Time

	keys   [][3][]byte
	bytes  int64
	oldest time.Time
}

// Prune begins a pruning, or returns nil if the history is within its bounds.
func (l *Log) Prune(now time.Time) *Pruning {
	p := &Pruning{
		log: l, from: l.extent.First, excess: l.extent.Bytes - l.maxBytes, before: now.Add(-l.maxAge), oldest: l.oldest,
	}
	if l.extent.First == l.extent.Next || p.excess <= 0 && !l.oldest.Before(p.before) {
		return nil
	}
	return p
}

// Find reads the events that are to go. It waits for the disk, so it is for a worker.
func (p *Pruning) Find() error {
	return p.log.store.ScanFrom(eventPrefix(), p.from.append(eventPrefix()), func(_, row []byte) error {
		event, err := decodeHead(row)
		if err != nil {
			return err
		}
		if p.oldest = event.Time; len(p.keys) == maxPruned || p.bytes >= p.excess && !event.Time.Before(p.before) {
			return storage.ErrStop
		}
		p.keys, p.bytes = append(p.keys, event.keys()), p.bytes+size(event.keys(), row)
		return nil
	})
}

// Finish deletes what was found, and reports whether there may be more.
func (p *Pruning) Finish(batch *storage.Batch) (more bool) {
	l := p.log
	for _, keys := range p.keys {
		for _, key := range keys {
			batch.Delete(key)
		}
		batch.Delete(undoneKey(readNumber(keys[0][len(eventPrefix()):])))
		l.unsaved = true
	}
	l.extent.First += number(len(p.keys))
	l.extent.Bytes -= p.bytes
	l.oldest = p.oldest
	return len(p.keys) == maxPruned
}
