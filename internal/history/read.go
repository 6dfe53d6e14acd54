package history

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/storage"
)

// Query picks events. Its zero fields pick all.
type Query struct {
	After components.EventID
	Since time.Time
	Actor components.Optional[components.OwnerID]
	Kind  components.Optional[components.WorldEventKind]
	Limit int // must be over zero
	// Backwards puts the newest first, and After then goes on in that order. Since does not apply.
	Backwards bool
	Only      func(*Event) bool
}

const (
	// maxLooks bounds the rows that one page reads, where an actor has many events and few are of the kind.
	maxLooks = 10_000
	// maxLookBytes ends a page whose rows are large, as those of demolished machines can be.
	maxLookBytes = 16 << 20
)

// Read returns a page of events, oldest first and with no Undo. If there may be more, next is the After that
// continues it.
func Read(store *storage.Store, q Query) (page []Event, next components.EventID, err error) {
	kept, err := readExtent(store)
	if err != nil {
		return nil, next, err
	}
	from := max(kept.First, readNumber(q.After[:])+1)
	if !q.Since.IsZero() && from < kept.Next {
		from += number(sort.Search(int(kept.Next-from), func(i int) bool {
			event, _, failed := get(store, from+number(i))
			if failed != nil {
				err = failed
			}
			return event != nil && !event.Time.Before(q.Since)
		}))
	}
	if err != nil {
		return nil, next, err
	}
	if q.Backwards {
		from = cmp.Or(readNumber(q.After[:]), kept.Next)
	}
	switch {
	case q.Actor.Set:
		return q.readActor(store, from, kept.Next)
	case q.Kind.Set:
		return q.read(store, kindPrefix(q.Kind.Value), from, kept.Next)
	}
	return q.read(store, eventPrefix(), from, kept.Next)
}

// readActor merges a page from each of an actor's indexes, as far as both have been read.
func (q Query) readActor(store *storage.Store, from, end number) (page []Event, next components.EventID, err error) {
	order := components.EventID.Compare
	if q.Backwards {
		order = func(a, b components.EventID) int { return b.Compare(a) }
	}
	for _, index := range []byte{actorIndex, guestIndex} {
		some, reached, err := q.read(store, actorPrefix(index, q.Actor.Value), from, end)
		if err != nil {
			return nil, next, err
		}
		page = append(page, some...)
		if next.IsZero() || !reached.IsZero() && order(reached, next) < 0 {
			next = reached
		}
	}
	page = slices.DeleteFunc(page, func(e Event) bool { return !next.IsZero() && order(e.ID, next) > 0 })
	slices.SortFunc(page, func(a, b Event) int { return order(a.ID, b.ID) })
	if len(page) > q.Limit {
		page, next = page[:q.Limit], page[q.Limit-1].ID
	}
	return page, next, nil
}

// read returns a page from one index. It leaves out the events from end on, which were stored after the query began.
func (q Query) read(store *storage.Store, prefix []byte, from, end number,
) (page []Event, next components.EventID, err error) {
	var last components.EventID
	looks, lookBytes := 0, 0
	scan := store.ScanFrom
	if q.Backwards {
		scan = store.ScanBefore
	}
	err = scan(prefix, from.append(prefix), func(key, _ []byte) error {
		n := readNumber(key[len(prefix):])
		if n >= end && !q.Backwards {
			return storage.ErrStop
		}
		if looks++; len(page) == q.Limit || looks > maxLooks || lookBytes > maxLookBytes {
			next = last
			return storage.ErrStop
		}
		event, rowBytes, err := get(store, n)
		lookBytes += rowBytes
		if event == nil { // it has just been pruned
			return err
		}
		if last = event.ID; (!q.Kind.Set || event.Kind == q.Kind.Value) && (q.Only == nil || q.Only(event)) {
			page = append(page, *event)
		}
		return err
	})
	return page, next, err
}

func get(store *storage.Store, n number) (head *Event, rowBytes int, err error) {
	row, err := store.Get(n.append(eventPrefix()))
	if row == nil {
		return nil, 0, err
	}
	head, err = decodeHead(row)
	return head, len(row), err
}
