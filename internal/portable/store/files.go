package store

import (
	"crypto/rand"
	"errors"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/portable"
)

// Pack returns a character's canonical revision as a file, with its profile's collections.
func (s *Store) Pack(id portable.CharacterID) (held Summary, f portable.File, err error) {
	err = s.transact(func(t *txn) {
		held = t.summary(id)
		f.Revision = held.Revision
		f.Snapshot, _ = t.open(id, held.Revision)
		_, f.Collections = t.collections(held.Profile)
	})
	return held, f, err
}

// Unpack takes in what [portable.ReadFile] returned, at the file's own revision. If the store has that very one, only
// the collections can change. If it has a later one, or another with that number, the error is StaleRevision.
func (s *Store) Unpack(profile portable.ProfileID, f *portable.File, c *portable.Character) (held Summary, err error) {
	err = s.transact(func(t *txn) {
		held = t.summaryOrNew(c, profile)
		switch {
		case f.Revision > held.Revision:
			t.revise(&held, f.Revision, c, f.Snapshot, "unpacked")
		case f.Revision < held.Revision:
			t.fail(portable.StaleRevision.Because("the file holds revision %d of %v, and the store is at revision %d", f.Revision, c.ID, held.Revision))
		case f.Snapshot.Hash() != held.ContentHash:
			t.fail(portable.StaleRevision.Because("the file and the store each hold another revision %d of %v", f.Revision, c.ID))
		}
		t.unite(held.Profile, f.Collections)
	})
	return held, err
}

// WriteFile writes a packed file so that a crash or a full disk leaves either all of it or what was there.
func WriteFile(disk vfs.FS, path string, f *portable.File) error {
	data, err := f.Encode()
	if err != nil {
		return err
	}
	draft := path + "." + rand.Text()
	file, err := disk.Create(draft, vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = disk.Rename(draft, path)
	}
	if err != nil {
		return errors.Join(err, disk.Remove(draft))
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
