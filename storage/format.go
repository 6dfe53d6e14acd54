package storage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
)

// Format names what a store holds. It is written in a file of its own, which is read before anything is opened
// for writing, so that a folder that is refused is also untouched.
type Format struct {
	Kind    string // one word
	Version int
}

const (
	formatFile    = "FORMAT"
	formatPattern = "throng %s %d\n"
)

// Exists reports whether a folder has been made into a store.
func Exists(dir string) bool {
	_, err := vfs.Default.Stat(vfs.Default.PathJoin(dir, formatFile))
	return err == nil
}

func (f Format) String() string { return fmt.Sprintf(formatPattern, f.Kind, f.Version) }

// claim returns the folder's format, and gives an unused folder this one if it may.
func (f Format) claim(disk vfs.FS, dir string, existing bool) (Format, error) {
	file, err := disk.Open(disk.PathJoin(dir, formatFile))
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && existing:
		return f, fmt.Errorf("%s %w: it has no %s file", dir, ErrForeign, formatFile)
	case absent:
		if err = CheckUnused(disk, dir); err == nil {
			err = makeFolder(disk, dir)
		}
		if err != nil {
			return f, err
		}
		return f, f.write(disk, dir)
	case err != nil:
		return f, err
	}
	defer file.Close()
	return f.Read(file, dir)
}

// Read reads what String writes, and refuses a format that is not this one or an earlier version of it.
// The error starts with a name.
func (f Format) Read(file io.Reader, name string) (Format, error) {
	var found Format
	_, err := fmt.Fscanf(io.LimitReader(file, 256), formatPattern, &found.Kind, &found.Version)
	switch {
	case err != nil || found.Kind != f.Kind || found.Version < 1:
		return found, fmt.Errorf("%s %w: its %s file does not say \"throng %s\" and a version", name, ErrForeign,
			formatFile, f.Kind)
	case found.Version > f.Version:
		return found, fmt.Errorf("%s %w: it has format %d, and this release reads up to %d", name, ErrNewer, found.Version,
			f.Version)
	}
	return found, nil
}

// CheckUnused returns nil if a folder is absent, or holds nothing that a new store could be confused with.
func CheckUnused(disk vfs.FS, dir string) error {
	names, err := disk.List(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, name := range names {
		// What an operator or a file system puts in a folder before first use.
		expected := []string{".toml", ".log", ".pem", ".crt", ".key", ".creds"}
		if name[0] != '.' && name != "lost+found" && !slices.Contains(expected, strings.ToLower(path.Ext(name))) {
			return fmt.Errorf("%s %w: it holds %q and no %s file; use an empty folder", dir, ErrForeign, name, formatFile)
		}
	}
	return nil
}

func (f Format) write(disk vfs.FS, dir string) error {
	draft := disk.PathJoin(dir, "."+formatFile)
	file, err := disk.Create(draft, vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	_, err = file.Write([]byte(f.String()))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err = disk.Rename(draft, disk.PathJoin(dir, formatFile)); err != nil {
		return err
	}
	return syncFolder(disk, dir)
}

// makeFolder makes a folder and its parents so that they outlast a power cut.
func makeFolder(disk vfs.FS, dir string) error {
	if _, err := disk.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent := disk.PathDir(strings.TrimRight(dir, `/\`))
	if err := makeFolder(disk, parent); err != nil {
		return err
	}
	if err := disk.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return syncFolder(disk, parent)
}

func syncFolder(disk vfs.FS, dir string) error {
	folder, err := disk.OpenDir(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// InUse reports whether a process has the store of a format, or of an earlier version of it, open.
func InUse(dir string, format Format) bool {
	if found, err := format.claim(vfs.Default, dir, true); err == nil {
		format = found
	}
	lock, err := pebble.LockDirectory(vfs.Default.PathJoin(dir, format.rowsFolder()), vfs.Default)
	if err == nil {
		_ = lock.Close() // it ends with the process at the latest
	}
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}
