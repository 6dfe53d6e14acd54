// Package storage keeps rows in Pebble, and keeps one promise: a batch is reported durable only once it, and every
// batch before it, is on disk. After a crash the store holds some prefix of the batches, each whole.
// It knows nothing of what the rows mean.
//
//   - Opening a folder, and refusing one that is not ours: [Open], [Format].
//   - Writing, without waiting for the disk: [Store.NewBatch], [Store.Commit], [Store.Durable].
//   - Reading: [Store.Get], [Store.Scan].
package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/bloom"
	"github.com/cockroachdb/pebble/v2/vfs"
)

// The reasons for which Open refuses a folder. It has then changed nothing.
var (
	ErrLocked  = errors.New("is in use by another process")
	ErrForeign = errors.New("is not a Throng store of the right kind")
	ErrNewer   = errors.New("was written by a newer release of Throng")
)

// Options says how to open a store.
type Options struct {
	Format Format
	// Migrations leads from each earlier version to the next: the first from 1 to 2.
	Migrations []Migration
	// Existing refuses a folder that is not yet a store, where Open would make one.
	Existing bool
	// ReadOnly changes no file, so the folder must be a store already. Nothing may be committed.
	ReadOnly bool
	// OldestReadable is the earliest version that ReadOnly opens as it is, unmigrated. Zero is Format's own.
	OldestReadable int
	FS             vfs.FS       // nil is the real file system
	Log            *slog.Logger // nil is the default logger
}

// Store is an open folder. Its methods are safe for concurrent use.
type Store struct {
	db       *pebble.DB
	lock     *pebble.Lock
	format   Format
	readOnly bool
	closing  sync.Once
	closeErr error
	yielding yielding
	writer
}

const (
	cacheBytes    = 8 << 20
	memTableBytes = 8 << 20
)

// Open opens the store in a folder, making both if need be.
func Open(dir string, options Options) (*Store, error) {
	disk, log := cmp.Or(options.FS, vfs.Default), cmp.Or(options.Log, slog.Default())
	found, err := options.Format.claim(disk, dir, options.Existing || options.ReadOnly)
	if err != nil {
		return nil, err
	}
	if options.ReadOnly && found.Version < cmp.Or(options.OldestReadable, options.Format.Version) {
		return nil, fmt.Errorf("%s has format %d, and must be migrated before it can be only read: run this release on "+
			"it once", dir, found.Version)
	}
	s, err := openRows(disk, dir, found, options.ReadOnly, log)
	for err == nil && !options.ReadOnly && s.format.Version < options.Format.Version {
		s, err = s.migrate(disk, dir, options.Migrations, log)
	}
	return s, err
}

// Format returns what the store holds.
func (s *Store) Format() Format { return s.format }

// ReadOnly reports whether the store was opened only to be read.
func (s *Store) ReadOnly() bool { return s.readOnly }

func openRows(disk vfs.FS, dir string, format Format, readOnly bool, log *slog.Logger) (*Store, error) {
	rows := disk.PathJoin(dir, format.rowsFolder())
	if err := makeFolder(disk, rows); err != nil {
		return nil, err
	}
	lock, err := pebble.LockDirectory(rows, disk)
	if _, unwritable := errors.AsType[*fs.PathError](err); unwritable {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s %w (%w)", dir, ErrLocked, err)
	}
	s := &Store{lock: lock, format: format, readOnly: readOnly}
	s.failed, s.changed.L, s.yielding.ended.L = make(chan struct{}), &s.mu, &s.yielding.mu
	tuning := &pebble.Options{
		FS: yieldingFS{haltingFS{disk, s.fail}, &s.yielding}, Lock: lock, ReadOnly: readOnly, Logger: pebbleLog{log},
		CacheSize: cacheBytes, MemTableSize: memTableBytes,
		// A crowd's rows change all over the keys, so that each compaction rewrites a whole level. These halve how often.
		L0CompactionThreshold: 8, L0StopWritesThreshold: 24,
		// Pinned, so that a newer Pebble does not upgrade a folder that this release must still open.
		FormatMajorVersion: pebble.FormatValueSeparation,
		EventListener: &pebble.EventListener{
			// The read returns an error. By default it would end the process, and every other row with it.
			DataCorruption: func(info pebble.DataCorruptionInfo) {
				log.Error("a file of the store is damaged", "path", info.Path)
			},
		},
	}
	tuning.Levels[0].FilterPolicy = bloom.FilterPolicy(10)
	tuning.Levels[0].BlockSize = 16 << 10
	err = s.unlessFailed(func() (err error) {
		s.db, err = pebble.Open(rows, tuning)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", rows, s.unlock(err))
	}
	s.start(s.db)
	return s, nil
}

// unlessFailed makes a call to Pebble that writes, and so may never return.
func (s *Store) unlessFailed(call func() error) error {
	done := make(chan error, 1)
	go func() { done <- call() }()
	select {
	case err := <-done:
		return err
	case <-s.failed:
		return s.Err()
	}
}

// unlock releases the folder, unless a failure has left Pebble running in it.
func (s *Store) unlock(cause error) error {
	if s.Err() != nil {
		return cause
	}
	return errors.Join(cause, s.lock.Close())
}

// Get returns a copy of a row, or nil if there is none. It sees durable batches, and may see later ones.
func (s *Store) Get(key []byte) ([]byte, error) {
	value, closer, err := s.db.Get(key)
	if errors.Is(err, pebble.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return append([]byte{}, value...), closer.Close()
}

// Scan visits the rows whose keys start with prefix, in order, as they all were after one batch. The bytes are valid
// only during the visit.
func (s *Store) Scan(prefix []byte, visit func(key, value []byte) error) error {
	return s.ScanFrom(prefix, prefix, visit)
}

// ErrStop may be returned by a visit to end a scan with no error.
var ErrStop = errors.New("stop scanning")

// ScanFrom is Scan, leaving out the keys before from.
func (s *Store) ScanFrom(prefix, from []byte, visit func(key, value []byte) error) error {
	bounds := pebble.IterOptions{UpperBound: after(prefix)}
	if len(prefix) > 0 { // under the race detector, Pebble panics at a key that is empty and not nil
		bounds.LowerBound = prefix
	}
	rows, err := s.db.NewIter(&bounds)
	if err != nil {
		return err
	}
	if len(from) > 0 {
		rows.SeekGE(from)
	} else {
		rows.First()
	}
	return visitRows(rows, (*pebble.Iterator).Next, visit)
}

// visitRows visits the row that an iterator stands at and each that step reaches, and closes the iterator.
func visitRows(rows *pebble.Iterator, step func(*pebble.Iterator) bool, visit func(key, value []byte) error) error {
	var err error
	for ; err == nil && rows.Valid(); step(rows) {
		var value []byte
		if value, err = rows.ValueAndErr(); err == nil {
			err = visit(rows.Key(), value)
		}
	}
	if errors.Is(err, ErrStop) {
		err = nil
	}
	return errors.Join(err, rows.Close())
}

// after returns the least key beyond all that start with prefix, or nil if there is none.
func after(prefix []byte) []byte {
	for i := len(prefix) - 1; i >= 0; i-- {
		if prefix[i] != 0xff {
			end := bytes.Clone(prefix[:i+1])
			end[i]++
			return end
		}
	}
	return nil
}

// Close writes what has been committed and releases the folder. No read may be under way or follow.
// A failed store is left as a crash would leave it, and holds the folder until the process ends.
func (s *Store) Close() error {
	s.closing.Do(func() {
		if s.closeErr = s.stop(); s.closeErr != nil {
			return
		}
		if s.readOnly {
			s.closeErr = s.unlock(s.db.Close())
			return
		}
		// Flushing now spares the next start from replaying the log.
		s.closeErr = s.unlock(s.unlessFailed(func() error { return errors.Join(s.db.Flush(), s.db.Close()) }))
	})
	return s.closeErr
}

// pebbleLog passes Pebble's messages on.
type pebbleLog struct{ log *slog.Logger }

func (l pebbleLog) Infof(format string, args ...any) { l.log.Debug(fmt.Sprintf(format, args...)) }

func (l pebbleLog) Errorf(format string, args ...any) { l.log.Error(fmt.Sprintf(format, args...)) }

// Fatalf must not return: Pebble would carry on as if all were well.
func (l pebbleLog) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
