package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
	"github.com/google/go-cmp/cmp"
)

// ledger commits numbered batches whose rows depend on each other, so that only a prefix of whole ones looks right.
type ledger struct {
	committed int
	released  atomic.Int64 // how many, for as long as they came in order
}

// changes yields what batch n does. An empty value is a deletion.
func changes(n int, change func(key, value string)) {
	change(fmt.Sprint("own ", n), strings.Repeat("x", 1+n*n*997%40_000)) // some span blocks of the log
	change(fmt.Sprint("own ", n-3), "")
	change(fmt.Sprint("mark ", n), "set")
	change("count", fmt.Sprint(n))
}

func (l *ledger) commit(s *Store) {
	l.committed++
	b, n := s.NewBatch(), l.committed
	changes(n, func(key, value string) {
		if value == "" {
			b.Delete([]byte(key))
		} else {
			b.Set([]byte(key), []byte(value))
		}
	})
	b.Then(func() { l.released.CompareAndSwap(int64(n-1), int64(n)) })
	s.Commit(b)
}

// live opens a store, commits in bursts and closes it, a few times over, until something fails.
func (l *ledger) live(disk vfs.FS) error {
	for range 5 { // enough tables for a compaction
		s, err := openAt(disk, folder)
		if err != nil {
			return err
		}
		for burst := range 4 {
			for range burst {
				l.commit(s)
			}
			if err = s.Wait(); err == nil && l.released.Load() != int64(l.committed) {
				return fmt.Errorf("Wait returned with %d of %d released in order", l.released.Load(), l.committed)
			}
		}
		if _, readErr := s.Get([]byte("count")); readErr != nil {
			return fmt.Errorf("reading: %s", readErr.Error())
		}
		if closeErr := s.Close(); closeErr != nil {
			return closeErr
		} else if err != nil {
			return fmt.Errorf("Close hid this: %s", err.Error())
		}
	}
	return nil
}

// crash is a disk after a power cut, and how many batches had been released before it.
type crash struct {
	disk     *vfs.MemFS
	released int
}

func (l *ledger) crash(disk *vfs.MemFS, random *rand.Rand) crash {
	released := int(l.released.Load())
	return crash{disk.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: 50 * random.IntN(3), RNG: random}), released}
}

func (c crash) check(t *testing.T) {
	t.Helper()
	s, err := openAt(c.disk, folder)
	must(t, err)
	got, want := map[string]string{}, map[string]string{}
	must(t, s.Scan(nil, func(key, value []byte) error {
		got[string(key)] = string(value)
		return nil
	}))
	count, _ := strconv.Atoi(got["count"]) // 0 if there is no such row
	for n := 1; n <= count; n++ {
		changes(n, func(key, value string) {
			if want[key] = value; value == "" {
				delete(want, key)
			}
		})
	}
	if count < c.released || !cmp.Equal(got, want) {
		t.Fatalf("%d batches were released; the store counts %d, and has %d rows for %d", c.released, count, len(got),
			len(want))
	}
	put(t, s, "after")
	must(t, s.Close())
}

func onWrites(disk vfs.FS, each func(op errorfs.Op) error) vfs.FS {
	return errorfs.Wrap(disk, errorfs.InjectorFunc(func(op errorfs.Op) error {
		if op.Kind.ReadOrWrite() == errorfs.OpIsRead {
			return nil
		}
		return each(op)
	}))
}

func isSync(op errorfs.Op) bool {
	return op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpFileSyncData
}

func TestACrashLeavesAPrefixOfWholeBatches(t *testing.T) {
	var l ledger
	var crashes []crash
	var mu sync.Mutex
	seed := rand.Uint64()
	t.Log("seed", seed)
	disk, random := vfs.NewCrashableMem(), rand.New(rand.NewPCG(seed, 0))
	must(t, l.live(onWrites(disk, func(errorfs.Op) error {
		mu.Lock()
		defer mu.Unlock()
		crashes = append(crashes, l.crash(disk, random))
		return nil
	})))
	if t.Log(len(crashes), "crashes"); len(crashes) < 200 {
		t.Fatal("too few")
	}
	for _, c := range append(crashes, l.crash(disk, random)) {
		c.check(t)
	}
}

func TestAFailedDiskGivesNoFalseSuccess(t *testing.T) {
	isWrite := func(op errorfs.Op) bool { return op.Kind == errorfs.OpFileWrite }
	makes := func(op errorfs.Op) bool { return op.Kind == errorfs.OpCreate || op.Kind == errorfs.OpReuseForWrite }
	for name, c := range map[string]struct {
		file  string
		does  func(errorfs.Op) bool
		after []int64 // how many succeed first
		lasts bool
	}{
		"writing the log":      {".log", isWrite, []int64{0, 1, 4, 9}, false},
		"syncing the log":      {".log", isSync, []int64{0, 1, 2, 3, 4, 5, 6}, false},
		"starting a log":       {".log", makes, []int64{0, 1, 2}, false},
		"making a table":       {".sst", makes, []int64{0, 4}, true},
		"writing a table":      {".sst", isWrite, []int64{0, 3}, true},
		"syncing a table":      {".sst", isSync, []int64{0, 4}, false},
		"writing the manifest": {"MANIFEST", isWrite, []int64{0, 1, 2, 3}, false},
		"syncing anything":     {"", isSync, []int64{0, 2, 3, 5, 7, 8, 9, 11, 19, 22}, false},
		"a full disk": {
			"", func(op errorfs.Op) bool { return isWrite(op) || makes(op) }, []int64{0, 1, 3, 8, 13, 21, 34, 55}, true,
		},
	} {
		for _, after := range c.after {
			t.Run(fmt.Sprint(name, " after ", after), func(t *testing.T) {
				var l ledger
				var seen atomic.Int64
				disk := vfs.NewCrashableMem()
				err := l.live(onWrites(disk, func(op errorfs.Op) error {
					if strings.Contains(op.Path, c.file) && c.does(op) {
						if n := seen.Add(1) - 1; n == after || c.lasts && n > after {
							return syscall.ENOSPC
						}
					}
					return nil
				}))
				if !errors.Is(err, syscall.ENOSPC) {
					t.Fatalf("got %v", err)
				}
				l.crash(disk, rand.New(rand.NewPCG(uint64(after), 0))).check(t)
			})
		}
	}
}

func TestAFailedFlushInTheBackgroundFailsTheStore(t *testing.T) {
	var l ledger
	var tries atomic.Int64
	s, err := openAt(onWrites(vfs.NewMem(), func(op errorfs.Op) error {
		if strings.HasSuffix(op.Path, ".sst") {
			tries.Add(1)
			return syscall.ENOSPC
		}
		return nil
	}), folder)
	must(t, err)
	b := s.NewBatch()
	b.Set([]byte("large"), make([]byte, memTableBytes))
	s.Commit(b)
	<-s.Failed()
	l.commit(s)
	for _, err := range []error{s.Wait(), s.Err(), s.Close()} {
		if !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("got %v", err)
		}
	}
	if !s.Behind() || l.released.Load() != 0 || tries.Load() != 1 {
		t.Errorf("behind: %t; %d released; the flush was tried %d times", s.Behind(), l.released.Load(), tries.Load())
	}
}

func TestASlowSyncReleasesNothingEarlyAndBlocksNoCommit(t *testing.T) {
	for name, c := range map[string]struct{ batches, bytes int }{
		"many":  {maxQueuedBatches - 1, 1},
		"large": {4, maxQueuedBytes / 4},
	} {
		t.Run(name, func(t *testing.T) {
			var slow atomic.Bool
			syncing, proceed := make(chan struct{}), make(chan struct{})
			s := open(t, onWrites(vfs.NewMem(), func(op errorfs.Op) error {
				if isSync(op) && slow.Swap(false) {
					close(syncing)
					<-proceed
				}
				return nil
			}), folder)
			var released, want []int
			commit := func(value []byte) {
				b, n := s.NewBatch(), len(want)+1
				if value != nil {
					b.Set([]byte("row"), value)
				}
				b.Then(func() { released = append(released, n) })
				if want = append(want, n); s.Commit(b) != uint64(n) {
					t.Errorf("batch %d has another number", n)
				}
			}
			slow.Store(true)
			commit([]byte("first"))
			<-syncing
			for range c.batches {
				if s.Behind() {
					t.Errorf("behind after only %d batches", len(want))
				}
				commit(make([]byte, c.bytes))
			}
			behind := s.Behind()
			commit(nil) // an empty batch waits its turn too
			if stats := s.Stats(); !behind || len(released) > 0 || s.Durable() > 0 || stats.Backlog != len(want) ||
				stats.StalledFor <= 0 {
				t.Errorf("behind: %t; released %v; %d durable; %+v", behind, released, s.Durable(), stats)
			}
			close(proceed)
			must(t, s.Wait())
			if stats := s.Stats(); s.Behind() || !slices.Equal(released, want) || stats.Syncs != 2 || stats.Backlog != 0 ||
				stats.StalledFor != 0 {
				t.Errorf("behind: %t; released %v; %+v", s.Behind(), released, stats)
			}
		})
	}
}
