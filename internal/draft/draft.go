// Package draft names the hidden files and folders that are written first and then renamed, and removes those that a
// killed process has left. A draft's writer holds a lock beside it, which ends with the process.
package draft

import (
	"crypto/rand"
	"regexp"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	mark       = ".throng-draft-"
	lockSuffix = ".lock"
	// startTime is ample for a writer to go from making its lock to making its draft.
	startTime = time.Minute
)

var lockName = regexp.MustCompile(`^` + regexp.QuoteMeta(mark) + `[A-Z2-7]+` + regexp.QuoteMeta(lockSuffix) + `$`)

// Begin sweeps a folder, and returns an unused path in it. End removes whatever is still at that path.
func Begin(disk vfs.FS, folder string) (path string, end func(), err error) {
	Sweep(disk, folder)
	path = disk.PathJoin(folder, mark+rand.Text())
	end, err = hold(disk, path)
	return path, end, err
}

// hold takes a draft's lock. What cannot be removed at the end is left for a later sweep.
func hold(disk vfs.FS, path string) (end func(), err error) {
	lock, err := disk.Lock(path + lockSuffix)
	if err != nil {
		return nil, err
	}
	return func() {
		err := disk.RemoveAll(path)
		_ = lock.Close()
		if err == nil {
			_ = disk.Remove(path + lockSuffix)
		}
	}, nil
}

// Sweep removes the drafts in a folder that nobody is writing, as far as it can.
func Sweep(disk vfs.FS, folder string) {
	names, _ := disk.List(folder)
	for _, name := range names {
		path := disk.PathJoin(folder, strings.TrimSuffix(name, lockSuffix))
		if !lockName.MatchString(name) || starting(disk, path) {
			continue
		}
		end, err := hold(disk, path)
		if err == nil {
			end()
		}
	}
}

// starting reports whether a writer may have made its lock's file and not yet have locked it.
func starting(disk vfs.FS, path string) bool {
	if _, err := disk.Stat(path); err == nil {
		return false
	}
	lock, err := disk.Stat(path + lockSuffix)
	return err != nil || time.Since(lock.ModTime()) < startTime
}
