package store

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
)

// How many revisions of each character are kept.
const (
	DefaultKeep = 20
	MaxKeep     = 1000
)

// Summary is a character as of its canonical revision.
type Summary struct {
	ID          portable.CharacterID `json:"id"`
	Name        string               `json:"name"`
	Revision    int                  `json:"revision"`
	ContentHash portable.Hash        `json:"contentHash"`
	Ruleset     string               `json:"ruleset"`
	Profile     portable.ProfileID   `json:"profile"`
}

// Revision is an entry in a character's history. Its time is for people, and decides nothing.
type Revision struct {
	Revision    int           `json:"revision"`
	ContentHash portable.Hash `json:"contentHash"`
	At          time.Time     `json:"at"`
	Source      string        `json:"source"`
}

// Commit is a new revision, and what is recorded with it.
type Commit struct {
	Character *portable.Character
	// Expected is the revision that it descends from, or 0 for a character that is new.
	Expected int
	// Profile owns a character that is new. Zero is the default one.
	Profile     portable.ProfileID
	Source      string
	Collections portable.Collections
	// Binding, if set, is the account that it was read from, and Items is every stack there.
	Binding *Binding
	Items   []mapping.Mapping
}

// Commit makes the revision after the expected one. If that is not the canonical one, its error is StaleRevision.
func (s *Store) Commit(c Commit) (made Summary, err error) {
	snapshot, err := portable.Seal(c.Character)
	if err != nil {
		return made, err
	}
	err = s.transact(func(t *txn) {
		made = t.summaryOrNew(c.Character, c.Profile)
		if made.Revision != c.Expected {
			t.fail(stale(made, c.Expected))
		}
		t.revise(&made, t.lineage(made.ID).Next(snapshot.Hash()), c.Character, snapshot, c.Source)
		if t.unite(made.Profile, c.Collections); c.Binding != nil {
			b := *c.Binding
			b.Character, b.Revision = made.ID, made.Revision
			t.bind(b, c.Items)
		}
	})
	return made, err
}

// stale refuses a copy that descends from another revision than the canonical one, or with 0 from none of the store's.
func stale(held Summary, expected int) error {
	if expected == 0 {
		return portable.StaleRevision.Because("this copy of %s has diverged from the store's, or was restored from a "+
			"backup: import revision %d, which first saves this copy, or export into another store",
			held.ID, held.Revision)
	}
	advice := "import the newest first"
	if expected > held.Revision {
		advice = "unpack the newest first"
	}
	return portable.StaleRevision.Because(
		"%s: this copy of %s descends from revision %d, and the store is at revision %d",
		advice, held.ID, expected, held.Revision)
}

// lineage is empty for a character that the store lacks.
func (t *txn) lineage(id portable.CharacterID) portable.Lineage {
	line, _ := get[portable.Lineage](t, lineageRows.key(id[:]))
	return line
}

// Lineage returns that of a character's canonical revision. It is empty if the store lacks the character.
func (s *Store) Lineage(id portable.CharacterID) (line portable.Lineage, err error) {
	err = s.transact(func(t *txn) { line = t.lineage(id) })
	return line, err
}

func (t *txn) summaryOrNew(c *portable.Character, profile portable.ProfileID) Summary {
	if held, found := get[Summary](t, characterRows.key(c.ID[:])); found {
		return held
	}
	usual, _ := get[Profile](t, profileKey(DefaultProfile))
	return Summary{ID: c.ID, Ruleset: c.Ruleset, Profile: cmp.Or(profile, usual.ID)}
}

func (t *txn) summary(id portable.CharacterID) Summary {
	held, found := get[Summary](t, characterRows.key(id[:]))
	if !found {
		t.fail(portable.NotFound.Because("the store has no character %v", id))
	}
	return held
}

// revise makes a snapshot the canonical one.
func (t *txn) revise(
	s *Summary, line portable.Lineage, c *portable.Character, snapshot portable.Snapshot, source string,
) {
	revision := line.Revision
	if c.Ruleset != s.Ruleset {
		t.fail(portable.RulesetMismatch.Because("%s has the ruleset %s, which can never become %s", s.ID, s.Ruleset,
			c.Ruleset))
	}
	t.fail(portable.MaxRevision.Check(revision))
	s.Name, s.Revision, s.ContentHash = c.Name, revision, snapshot.Hash()
	put(t, characterRows.key(s.ID[:]), s)
	put(t, lineageRows.key(s.ID[:]), line)
	put(t, revisionRows.key(s.ID[:], number(revision)),
		Revision{revision, s.ContentHash, time.Now().UTC().Truncate(time.Second), source})
	t.batch.Set(snapshotRows.key(s.ID[:], number(revision)), snapshot)
	keep, _ := get[int](t, keepRow.key())
	t.prune(s.ID, cmp.Or(keep, DefaultKeep)-1)
}

// prune leaves the newest few of the revisions that were there before this transaction.
func (t *txn) prune(id portable.CharacterID, keep int) (pruned int) {
	history := scan[Revision](t, revisionRows.key(id[:]))
	for ; pruned < len(history)-max(keep, 0); pruned++ {
		t.batch.Delete(revisionRows.key(id[:], number(history[pruned].Revision)))
		t.batch.Delete(snapshotRows.key(id[:], number(history[pruned].Revision)))
	}
	return pruned
}

// CheckKeep refuses a number of revisions that cannot be kept.
func CheckKeep(revisions int) error {
	if revisions < 1 || revisions > MaxKeep {
		return fmt.Errorf("history_keep must be from 1 to %d, not %d", MaxKeep, revisions)
	}
	return nil
}

// Keep sets history_keep, and prunes every character to it.
func (s *Store) Keep(revisions int) (kept Kept, err error) {
	kept.HistoryKeep = revisions
	err = s.transact(func(t *txn) {
		t.fail(CheckKeep(revisions))
		put(t, keepRow.key(), revisions)
		for _, c := range scan[Summary](t, characterRows.key()) {
			kept.Pruned += t.prune(c.ID, revisions)
		}
	})
	return kept, err
}

// open returns a revision, checked. The character is nil only if the transaction has failed.
func (t *txn) open(id portable.CharacterID, revision int) (portable.Snapshot, *portable.Character) {
	snapshot, err := t.rows.Get(snapshotRows.key(id[:], number(revision)))
	if t.fail(err); snapshot == nil || revision < 1 || revision > portable.MaxRevision.Value {
		t.fail(portable.NotFound.Because("the store has no revision %d of %v: it was never made here, or has been pruned",
			revision, id))
		return nil, nil
	}
	c, err := portable.Open(snapshot)
	t.fail(err)
	return snapshot, c
}

// Rollback makes a new revision that equals an old one.
func (s *Store) Rollback(id portable.CharacterID, to int) (made Summary, err error) {
	err = s.transact(func(t *txn) {
		made = t.summary(id)
		if snapshot, c := t.open(id, to); c != nil {
			t.revise(&made, t.lineage(id).Next(snapshot.Hash()), c, snapshot, fmt.Sprintf("rollback to %d", to))
		}
	})
	return made, err
}

// Load returns the canonical revision of a character.
func (s *Store) Load(id portable.CharacterID) (held Summary, c *portable.Character, err error) {
	err = s.transact(func(t *txn) {
		held = t.summary(id)
		_, c = t.open(id, held.Revision)
	})
	return held, c, err
}

// History returns the revisions of a character that are kept, oldest first.
func (s *Store) History(id portable.CharacterID) (history History, err error) {
	err = s.transact(func(t *txn) {
		t.summary(id)
		history = scan[Revision](t, revisionRows.key(id[:]))
	})
	return history, err
}

// List returns a profile's characters, in the order of their ids.
func (s *Store) List(profile portable.ProfileID) (list Summaries, err error) {
	err = s.transact(func(t *txn) { list = scan[Summary](t, characterRows.key()) })
	return slices.DeleteFunc(list, func(c Summary) bool { return c.Profile != profile }), err
}
