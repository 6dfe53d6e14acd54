// Package store keeps a person's portable characters on their own machine: revisions, collections, what each realm
// knows them as, and the journal of imports. It never touches a realm.
//
// Each method that changes anything is one atomic batch, on disk before it returns.
//
//   - Revisions: [Store.Commit], [Store.Rollback], [Store.Keep], [Store.Load], [Store.History], [Store.Lineage].
//   - Files: [Store.Pack], [Store.Unpack].
//   - Realms: [Store.BindingOf], [Store.Active]; [Store.Prepare], [Store.Settle], [Store.Journal].
package store

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/storage"
)

// Format is the format of a store's folder. Any change to its keys or rows needs a new version and a migration.
var Format = storage.Format{Kind: "portable", Version: 2}

// Options says how to open a store.
type Options struct {
	FS vfs.FS // nil is the real file system
	// Patience is how long to wait for another process to close it.
	Patience time.Duration
}

// Store is an open folder. Its methods are safe for concurrent use.
type Store struct {
	mu   sync.Mutex
	rows *storage.Store
	disk vfs.FS
	dir  string
}

// DefaultDir returns where a user's store is, unless they name another.
func DefaultDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "throng", "portable"), err
}

// Open opens a store, making it if need be. One that is foreign or newer is refused, and left untouched.
func Open(dir string, options Options) (s *Store, err error) {
	s = &Store{disk: cmp.Or(options.FS, vfs.Default), dir: dir}
	for deadline := time.Now().Add(options.Patience); ; time.Sleep(20 * time.Millisecond) {
		s.rows, err = storage.Open(dir, storage.Options{Format: Format, Migrations: migrations, FS: s.disk})
		if !errors.Is(err, storage.ErrLocked) || time.Now().After(deadline) {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	if _, err := s.Profile(DefaultProfile); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close releases the folder.
func (s *Store) Close() error { return s.rows.Close() }
