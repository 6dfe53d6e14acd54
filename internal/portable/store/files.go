package store

import (
	"errors"
	"fmt"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/draft"
	"github.com/throng/throng/internal/portable"
)

// Pack returns a character's canonical revision as a file, with its profile's collections.
func (s *Store) Pack(id portable.CharacterID) (held Summary, f portable.File, err error) {
	err = s.transact(func(t *txn) {
		held = t.summary(id)
		f.Revision = held.Revision
		f.Snapshot, _ = t.open(id, held.Revision)
		_, f.Collections = t.collections(held.Profile)
		if line := t.lineage(id); t.err == nil {
			f.Ancestors = line.Hashes[1:]
		}
	})
	return held, f, err
}

// unpackedSource is the source of a revision that came from a file.
const unpackedSource = "unpacked"

// Unpacked is what the store holds after taking a file.
type Unpacked struct {
	Summary
	// Replaced is the revision that the file could not show it descends from, and Saved is the file that now holds it.
	Replaced int    `json:"replaced,omitzero"`
	Saved    string `json:"saved,omitzero"`
}

// Unpack takes in what [portable.ReadFile] returned, at the file's own revision. If the store has that very one, it
// gains only collections and ancestors. If it has a later one, or one that the file has diverged from, the error is
// StaleRevision. If the file's ancestors stop short of the store's revision, that one is first saved.
func (s *Store) Unpack(profile portable.ProfileID, f *portable.File, c *portable.Character) (u Unpacked, err error) {
	const keepBoth = "To keep both, unpack it with --as-new"
	err = s.transact(func(t *txn) {
		was := t.summaryOrNew(c, profile)
		line := f.Lineage().Extend(t.lineage(c.ID))
		descent := line.From(was.Revision, was.ContentHash)
		u.Summary = was
		switch {
		case f.Revision < was.Revision:
			t.fail(portable.StaleRevision.Because(
				"the file holds revision %d of %v, and the store is at revision %d. %s",
				f.Revision, c.ID, was.Revision, keepBoth))
		case descent == portable.Diverges:
			t.fail(portable.StaleRevision.Because(
				"the file and the store have diverged: each has another revision %d of %v. %s",
				was.Revision, c.ID, keepBoth))
		case f.Revision == was.Revision:
			put(t, lineageRows.key(c.ID[:]), line)
		default:
			t.revise(&u.Summary, line, c, f.Snapshot, unpackedSource)
		}
		t.unite(was.Profile, f.Collections)
		if t.err == nil && descent == portable.Unproven && was.Revision > 0 && was.ContentHash != u.ContentHash {
			u.Replaced, u.Saved = was.Revision, s.saveRevision(t, was)
		}
	})
	return u, err
}

// saveRevision writes a revision into the store's folder, where no pruning reaches it, and returns the path.
func (s *Store) saveRevision(t *txn, held Summary) string {
	_, c := t.open(held.ID, held.Revision)
	if c == nil {
		return ""
	}
	f, err := AsNew(c, nil)
	path := s.disk.PathJoin(s.dir, fmt.Sprintf("replaced-%v-%d.character", held.ID, held.Revision))
	if err == nil {
		err = WriteFile(s.disk, path, f)
	}
	t.fail(err)
	return path
}

// AsNew gives a character a new id, and returns the file of its first revision.
func AsNew(c *portable.Character, collections portable.Collections) (*portable.File, error) {
	c.ID.Mint()
	snapshot, err := portable.Seal(c)
	return &portable.File{Revision: 1, Snapshot: snapshot, Collections: collections}, err
}

// WriteFile writes a packed file so that a crash or a full disk leaves either all of it or what was there.
func WriteFile(disk vfs.FS, path string, f *portable.File) error {
	data, err := f.Encode()
	if err != nil {
		return err
	}
	drafted, end, err := draft.Begin(disk, disk.PathDir(path))
	if err != nil {
		return err
	}
	defer end()
	file, err := disk.Create(drafted, vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = disk.Rename(drafted, path)
	}
	if err != nil {
		return err
	}
	return syncFolder(disk, disk.PathDir(path))
}

func syncFolder(disk vfs.FS, dir string) error {
	folder, err := disk.OpenDir(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
