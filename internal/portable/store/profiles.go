package store

import (
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable"
)

// DefaultProfile is the name of the profile that is made with a store.
const DefaultProfile = "default"

// Profile is the person who owns some characters, and their collections.
type Profile struct {
	ID   portable.ProfileID `json:"id"`
	Name string             `json:"name"`
}

func profileKey(name string) []byte { return profileRows.key([]byte(strings.ToLower(name))) }

// Profile returns the profile with a name in any letter case, and makes it if there is none.
func (s *Store) Profile(name string) (p Profile, err error) {
	if name, err = components.CleanName(name); err != nil {
		return p, portable.Malformed.Because("the profile: %v", err)
	}
	err = s.transact(func(t *txn) {
		var found bool
		if p, found = get[Profile](t, profileKey(name)); !found {
			p.Name = name
			p.ID.Mint()
			put(t, profileKey(name), p)
		}
	})
	return p, err
}

// Collection is a profile's set of one kind.
type Collection struct {
	Kind     string        `json:"kind"`
	Revision int           `json:"revision"`
	Hash     portable.Hash `json:"hash"`
	Encoded  []byte        `json:"encoded,omitempty"`
}

// Collections returns a profile's collections.
func (s *Store) Collections(profile portable.ProfileID) (sets portable.Collections, err error) {
	err = s.transact(func(t *txn) { _, sets = t.collections(profile) })
	return sets, err
}

func (t *txn) collections(profile portable.ProfileID) ([]Collection, portable.Collections) {
	stored, sets := scan[Collection](t, collectionRows.key(profile[:])), portable.Collections{}
	for _, c := range stored {
		set, err := portable.DecodeCollection(c.Encoded)
		if t.fail(err); set.Hash(c.Kind) != c.Hash {
			t.fail(portable.HashMismatch.Because("the stored collection %s does not match its hash", c.Kind))
		}
		sets[c.Kind] = set
	}
	return stored, sets
}

// unite adds to a profile's collections. One that gains nothing is not written.
func (t *txn) unite(profile portable.ProfileID, more portable.Collections) {
	stored, sets := t.collections(profile)
	revisions := map[string]int{}
	for _, c := range stored {
		revisions[c.Kind] = c.Revision
	}
	for kind, ids := range more {
		if union, grew := sets[kind].Union(ids); grew {
			revisions[kind]++
			t.fail(portable.CheckKind(kind))
			t.fail(portable.MaxCollections.Check(len(revisions)))
			t.fail(portable.MaxCollectionIDs.Check(len(union)))
			put(t, collectionRows.key(profile[:], []byte(kind)),
				Collection{kind, revisions[kind], union.Hash(kind), union.Encode()})
		}
	}
}
