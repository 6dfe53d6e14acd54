package storage

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// Migration fills an empty store of one version from a store of the version before, which it only reads.
type Migration func(from, to *Store) error

// rowsFolder differs for each version. A migration therefore leaves the old rows untouched, as its checkpoint, and
// takes effect at one stroke when the format file is replaced.
func (f Format) rowsFolder() string {
	if f.Version == 1 {
		return "store"
	}
	return "store-" + strconv.Itoa(f.Version)
}

// migrate closes a store, and returns it as of the next version.
func (s *Store) migrate(disk vfs.FS, dir string, migrations []Migration, log *slog.Logger) (to *Store, err error) {
	next := Format{s.format.Kind, s.format.Version + 1}
	defer func() {
		if err = errors.Join(err, s.Close()); err != nil {
			if err = fmt.Errorf("migrating %s to format %d: %w", dir, next.Version, err); to != nil {
				_ = to.Close() // the first error says why
			}
			to = nil
		}
	}()
	if len(migrations) < s.format.Version {
		return nil, errors.New("this release has no migration for it")
	}
	log.Info("migrating; the old rows are kept as a checkpoint, and may be deleted once all is well",
		"format", next.Version, "checkpoint", disk.PathJoin(dir, s.format.rowsFolder()))
	if err := disk.RemoveAll(disk.PathJoin(dir, next.rowsFolder())); err != nil { // what an interrupted one left
		return nil, err
	}
	if to, err = openRows(disk, dir, next, false, log); err != nil {
		return nil, err
	}
	if err := errors.Join(migrations[s.format.Version-1](s, to), to.Wait()); err != nil {
		return to, err
	}
	return to, next.write(disk, dir)
}

// Rewrite is the migration that passes each row through a function, which sets what is to take its place.
func Rewrite(row func(key, value []byte, to *Batch) error) Migration {
	return func(from, to *Store) error {
		batch := to.NewBatch()
		err := from.Scan(nil, func(key, value []byte) error {
			if err := row(key, value, batch); err != nil || len(batch.bytes) < maxSpareBytes {
				return err
			}
			to.Commit(batch)
			batch = to.NewBatch()
			return to.Wait()
		})
		to.Commit(batch)
		return err
	}
}

// Adopt moves the closed store in one folder into another that is unused. The format file goes last, so that an
// interruption leaves no store there.
func Adopt(from, dir string, format Format) error {
	if err := os.Rename(filepath.Join(from, format.rowsFolder()), filepath.Join(dir, format.rowsFolder())); err != nil {
		return err
	}
	if err := syncFolder(vfs.Default, dir); err != nil {
		return err
	}
	return format.write(vfs.Default, dir)
}

// SyncFolder makes the names in a folder outlast a power cut.
func SyncFolder(dir string) error { return syncFolder(vfs.Default, dir) }
