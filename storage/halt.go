package storage

import (
	"strings"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// haltingFS keeps failed writes from Pebble, which answers them by panicking on goroutines of its own, by unlocking
// a mutex twice, or by retrying in a tight loop while commits block. The store fails instead, and the goroutine that
// wrote stops for good. Pebble holds no lock that a read needs while it writes, so reads go on.
type haltingFS struct {
	vfs.FS
	fail halt
}

type halt func(cause error)

// on returns only if err is nil.
func (fail halt) on(err error) error {
	if err != nil {
		fail(err)
		select {}
	}
	return nil
}

func (fail halt) guard(file vfs.File, err error) (vfs.File, error) {
	return haltingFile{file, fail}, fail.on(err)
}

func (h haltingFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	// Pebble points a marker at a new manifest before it syncs the folder, and a power cut may keep the marker alone.
	if strings.HasPrefix(h.PathBase(name), "marker.") {
		_ = h.fail.on(syncFolder(h.FS, h.PathDir(name)))
	}
	return h.fail.guard(h.FS.Create(name, category))
}

func (h haltingFS) ReuseForWrite(from, to string, category vfs.DiskWriteCategory) (vfs.File, error) {
	return h.fail.guard(h.FS.ReuseForWrite(from, to, category))
}

func (h haltingFS) OpenDir(name string) (vfs.File, error) { return h.fail.guard(h.FS.OpenDir(name)) }

func (h haltingFS) Unwrap() vfs.FS { return h.FS }

type haltingFile struct {
	vfs.File
	fail halt
}

func (f haltingFile) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, f.fail.on(err)
}

func (f haltingFile) SyncTo(length int64) (fullSync bool, err error) {
	fullSync, err = f.File.SyncTo(length)
	return fullSync, f.fail.on(err)
}

func (f haltingFile) Sync() error     { return f.fail.on(f.File.Sync()) }
func (f haltingFile) SyncData() error { return f.fail.on(f.File.SyncData()) }
func (f haltingFile) Close() error    { return f.fail.on(f.File.Close()) }
