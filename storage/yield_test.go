package storage

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/cockroachdb/pebble/v2/vfs"
)

func TestOnlyFlushesAndCompactionsYieldAndOnlyToOneCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s Store
		s.yielding.ended.L = &s.yielding.mu
		disk := yieldingFS{vfs.NewMem(), &s.yielding}
		var written atomic.Int32
		s.Yield(func() {
			s.Yield(func() {
				for _, category := range []vfs.DiskWriteCategory{"pebble-wal", "pebble-compaction", "pebble-memtable-flush"} {
					go func() {
						if file, err := disk.Create(string(category), category); err == nil {
							_, _ = file.Write([]byte{1})
							written.Add(1)
						}
					}()
				}
				if synctest.Wait(); written.Load() != 1 {
					t.Errorf("%d were written during the call", written.Load())
				}
			})
			if synctest.Wait(); written.Load() != 3 {
				t.Errorf("%d were written after it", written.Load())
			}
		})
	})
}
