package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/draft"
	"github.com/throng/throng/storage"
)

// Save has a backup written to a file, which is then complete or as it was before: the backup goes to a draft, and is
// synced and read back before it takes the name.
func Save(ctx context.Context, file string, format storage.Format, write func(io.Writer) error) (saved Summary,
	err error) {
	path, end, err := draft.Begin(vfs.Default, filepath.Dir(file))
	if err != nil {
		return saved, fmt.Errorf("%s was not written: %w", file, err)
	}
	defer end()
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = errors.Join(write(out), out.Sync(), out.Close())
	}
	if err != nil {
		return saved, fmt.Errorf("%s was not written: %w", file, err)
	}
	if saved, err = new(contents).readFile(ctx, path, format); err == nil {
		err = os.Rename(path, file)
	}
	saved.File = file
	return saved, cmp.Or(err, storage.SyncFolder(filepath.Dir(file)))
}

func (c *contents) readFile(ctx context.Context, file string, newest storage.Format) (Summary, error) {
	in, err := os.Open(file)
	if err != nil {
		return Summary{}, err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return Summary{}, err
	}
	err = c.read(ctx, in, file, newest)
	return Summary{file, c.format.Version, c.rows, info.Size()}, err
}

// Restore makes a store of a backup, in a folder that is empty or absent. All of the backup is checked first, so one
// that is refused has changed nothing. The store keeps the backup's format until it is next opened.
func Restore(ctx context.Context, file, dir string, newest storage.Format) (restored Summary, err error) {
	if storage.CheckUnused(vfs.Default, dir) != nil {
		return restored, fmt.Errorf("%s is not an empty folder, and a backup is restored only into one", dir)
	}
	var c contents
	if restored, err = c.readFile(ctx, file, newest); err != nil {
		return restored, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return restored, err
	}
	path, end, err := draft.Begin(vfs.Default, dir)
	if err != nil {
		return restored, err
	}
	defer end()
	store, err := storage.Open(path, storage.Options{Format: c.format})
	if err != nil {
		return restored, err
	}
	batch := store.NewBatch()
	c = contents{row: func(key, value []byte) { batch.Set(key, value) }, partEnd: func() error {
		store.Commit(batch)
		batch = store.NewBatch()
		return store.Wait()
	}}
	c.registryPart = func(part []byte) error { return appendRegistry(path, part) }
	_, err = c.readFile(ctx, file, newest)
	if err = errors.Join(err, store.Close()); err != nil {
		return restored, err
	}
	// Settings that the operator has put there for this machine stand.
	if _, err := os.Stat(filepath.Join(dir, settingsEntry)); c.settings != nil && errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(filepath.Join(dir, settingsEntry), c.settings, 0o600); err != nil {
			return restored, err
		}
	}
	if c.registryParts > 0 {
		if err := os.Rename(filepath.Join(path, RegistryFile), filepath.Join(dir, RegistryFile)); err != nil {
			return restored, err
		}
	}
	return restored, storage.Adopt(path, dir, c.format)
}
