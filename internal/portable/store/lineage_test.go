package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/store"
)

// play commits a revision for each health.
func play(s *store.Store, c portable.Character, healths ...float64) {
	for _, c.Health = range healths {
		must(s.Commit(store.Commit{Character: &c, Expected: must(s.Lineage(c.ID)).Revision}))
	}
}

// send carries a character as a file, with no more than some of its ancestors.
func send(from, to *store.Store, id portable.CharacterID, ancestors int) (store.Unpacked, error) {
	_, packed, err := from.Pack(id)
	must(0, err)
	packed.Ancestors = packed.Ancestors[:min(ancestors, len(packed.Ancestors))]
	f, c, err := portable.ReadFile(bytes.NewReader(must(packed.Encode())))
	must(0, err)
	return to.Unpack(portable.ProfileID{}, f, c)
}

const allAncestors = 99

func TestAFileIsTakenOnlyIfItDescendsFromTheStoresRevision(t *testing.T) {
	a, b, third, c := open(t, vfs.NewMem()), open(t, vfs.NewMem()), open(t, vfs.NewMem()), newCharacter()
	must(b.Keep(1))
	play(a, *c, 1)
	must(send(a, b, c.ID, allAncestors))
	must(send(a, third, c.ID, allAncestors))
	play(a, *c, 2)
	for _, health := range []float64{3, 4, 5} {
		play(b, *c, health)
		if _, err := send(b, a, c.ID, allAncestors); !errors.Is(err, portable.StaleRevision) {
			t.Errorf("another history gave %v", err)
		}
	}
	if _, now, _ := a.Load(c.ID); now.Health != 2 {
		t.Errorf("the store has health %v", now.Health)
	}
	must(b.Rollback(c.ID, 4))
	if u := must(send(b, third, c.ID, allAncestors)); u.Revision != 5 || u.Saved != "" {
		t.Errorf("a fast-forward gave %v", u)
	}
	if _, err := send(third, a, c.ID, allAncestors); !errors.Is(err, portable.StaleRevision) {
		t.Errorf("another history, by way of a third store, gave %v", err)
	}
}

func TestWhatAFileCannotShowItDescendsFromIsSaved(t *testing.T) {
	for ancestors := range 2 {
		disk, c := vfs.NewMem(), newCharacter()
		a, b := open(t, disk), open(t, vfs.NewMem())
		must(a.Keep(1))
		play(a, *c, 1, 2)
		play(b, *c, 1, 3, 4, 5)
		u := must(send(b, a, c.ID, ancestors))
		if u.Revision != 4 || u.Replaced != 2 || !strings.Contains(u.String(), "unpack /store/replaced-") {
			t.Fatalf("it gave %v", u)
		}
		f, saved, err := portable.ReadFile(must(disk.Open(u.Saved)))
		must(0, err)
		if back := must(a.Unpack(portable.ProfileID{}, f, saved)); back.ID == c.ID || saved.Health != 2 {
			t.Errorf("what was saved is %v, with health %v", back, saved.Health)
		}
		if got := len(must(a.Lineage(c.ID)).Hashes); got != 1+ancestors {
			t.Errorf("it claims %d revisions", got)
		}
	}
}

// The fixture was written by the first release, and is never made again. Its revisions 2 and 4 were unpacked.
func TestAFormat1StoreOpensWholeAndClaimsOnlyWhatItCanProve(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("../testdata/v1.store")))
	s := must(store.Open(dir, store.Options{}))
	defer s.Close()
	id := must(s.List(must(s.Profile(store.DefaultProfile)).ID))[0].ID
	must(s.Rollback(id, 2))
	shown, line := must(s.Show(id)), must(s.Lineage(id))
	got := fmt.Sprintf("%v %.12s %d %d", kept(s, id), shown.ContentHash, len(shown.Collections), len(line.Hashes))
	if want := "[2 3 4 5 6] f6628596c96c 3 3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
