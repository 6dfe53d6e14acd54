package store

import (
	"errors"
	"fmt"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
)

// State is how far an import has got.
type State string

// The states.
const (
	Prepared       State = "prepared"
	Committed      State = "committed"
	Aborted        State = "aborted"
	NeedsAttention State = "needs_attention"
)

// Entry is one import into a realm. Its Binding and Items are the plan: what is recorded once it is committed.
type Entry struct {
	Binding
	Items       []mapping.Mapping `json:"items,omitempty"`
	ContentHash portable.Hash     `json:"contentHash"`
	Login       string            `json:"login"`
	// Before is the marker that the account had until then, if it had one.
	Before string `json:"before,omitzero"`
	State  State  `json:"state"`
	Note   string `json:"note,omitzero"`
}

func (e *Entry) key() []byte { return journalRows.key(e.Realm[:], []byte(e.Nonce)) }

// Prepare journals an import that is about to be made.
func (s *Store) Prepare(e *Entry) error {
	e.State = Prepared
	return s.transact(func(t *txn) { put(t, e.key(), e) })
}

// Journal returns the imports into a realm, in the order of their nonces.
func (s *Store) Journal(realm components.PlanetID) (entries []Entry, err error) {
	err = s.transact(func(t *txn) { entries = scan[Entry](t, journalRows.key(realm[:])) })
	return entries, err
}

// Settle ends a prepared import. A committed one has its plan recorded, and ends any doubt about its account.
// An aborted one replaced nothing, so what it saved is removed.
func (s *Store) Settle(e *Entry, state State, note string) error {
	if state == Aborted {
		if err := s.discard(e); err != nil {
			return err
		}
	}
	return s.transact(func(t *txn) {
		if held, _ := get[Entry](t, e.key()); held.State != Prepared {
			t.fail(fmt.Errorf("the import %s is not %s", e.Nonce, Prepared))
		}
		if state == Committed {
			t.bind(e.Binding, e.Items)
			for _, old := range scan[Entry](t, journalRows.key(e.Realm[:])) {
				if old.State == NeedsAttention && old.Player == e.Player {
					old.State, old.Note = Aborted, old.Note+"; a later import replaced it"
					put(t, old.key(), old)
				}
			}
		}
		if e.State, e.Note = state, note; state != NeedsAttention {
			e.Items = nil // the journal is read whole, so it keeps no plan that is done with
		}
		put(t, e.key(), e)
	})
}

func (e *Entry) savedPrefix() string { return "replaced-" + e.Nonce + "-" }

// Save keeps, in the store's folder, what a prepared import is about to take from an account. It returns the path.
func (s *Store) Save(e *Entry, login string, f *portable.File) (string, error) {
	path := s.disk.PathJoin(s.dir, e.savedPrefix()+login+".character")
	return path, WriteFile(s.disk, path, f)
}

func (s *Store) discard(e *Entry) error {
	names, err := s.disk.List(s.dir)
	for _, name := range names {
		if strings.HasPrefix(name, e.savedPrefix()) {
			err = errors.Join(err, s.disk.Remove(s.disk.PathJoin(s.dir, name)))
		}
	}
	if err != nil {
		return err
	}
	return syncFolder(s.disk, s.dir)
}
