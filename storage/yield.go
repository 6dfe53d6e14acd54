package storage

import (
	"sync"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// Yield holds up the store's flushes and compactions while a function runs, which then has every core. Commits and
// reads go on. The function must be short, and must not wait for the store.
func (s *Store) Yield(urgent func()) {
	s.yielding.count(+1)
	defer s.yielding.count(-1)
	urgent()
}

// yielding is the calls of Yield that are under way.
type yielding struct {
	mu    sync.Mutex
	ended sync.Cond
	calls int
	ends  uint64
}

func (y *yielding) count(calls int) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.calls += calls
	if calls < 0 {
		y.ends++
		y.ended.Broadcast()
	}
}

// wait lasts for at most one call, so that the store gets on even if they follow each other with no gap.
func (y *yielding) wait() {
	y.mu.Lock()
	defer y.mu.Unlock()
	for ends := y.ends; y.calls > 0 && y.ends == ends; {
		y.ended.Wait()
	}
}

// yieldingFS stops a flush or a compaction at its next write. They write every few kilobytes.
type yieldingFS struct {
	vfs.FS
	yielding *yielding
}

func (y yieldingFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := y.FS.Create(name, category)
	if err == nil && (category == "pebble-compaction" || category == "pebble-memtable-flush") {
		file = yieldingFile{file, y.yielding}
	}
	return file, err
}

func (y yieldingFS) Unwrap() vfs.FS { return y.FS }

type yieldingFile struct {
	vfs.File
	yielding *yielding
}

func (f yieldingFile) Write(p []byte) (int, error) {
	f.yielding.wait()
	return f.File.Write(p)
}
