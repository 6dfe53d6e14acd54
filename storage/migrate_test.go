package storage_test

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/throng/throng/storage"
)

func TestAMigrationCutShortAtAnyPointIsMadeExactlyOnce(t *testing.T) {
	quiet, original := slog.New(slog.DiscardHandler), vfs.NewCrashableMem()
	shout := storage.Rewrite(func(key, value []byte, to *storage.Batch) error {
		to.Set(key, append(slices.Clone(value), '!'))
		return nil
	})
	holds := func(disk vfs.FS, version int, want string) {
		t.Helper()
		s, err := storage.Open("/w", storage.Options{
			Format: storage.Format{Kind: "test", Version: version}, Migrations: []storage.Migration{shout, shout}, FS: disk,
			Log: quiet,
		})
		if err != nil {
			t.Fatal(err)
		}
		if want == "" {
			batch := s.NewBatch()
			batch.Set([]byte("key"), []byte("old"))
			s.Commit(batch)
		} else if got, err := s.Get([]byte("key")); string(got) != want {
			t.Fatalf("format %d holds %q, %v", version, got, err)
		}
		if err := s.Close(); err != nil {
			t.Fatal(err)
		}
	}
	holds(original, 1, "")
	var mu sync.Mutex
	var wrecks []*vfs.MemFS
	holds(errorfs.Wrap(original, errorfs.InjectorFunc(func(op errorfs.Op) error {
		mu.Lock()
		defer mu.Unlock()
		if op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpRename {
			wrecks = append(wrecks, original.CrashClone(vfs.CrashCloneCfg{
				UnsyncedDataPercent: len(wrecks) % 3 * 50, RNG: rand.New(rand.NewPCG(1, uint64(len(wrecks)))),
			}))
		}
		return nil
	})), 3, "old!!")
	if len(wrecks) < 10 {
		t.Fatalf("there were only %d points to cut it at", len(wrecks))
	}
	for _, wreck := range wrecks {
		holds(wreck, 3, "old!!")
	}
	if _, err := storage.Open("/w",
		storage.Options{Format: storage.Format{Kind: "test", Version: 1}, FS: original}); !errors.Is(err, storage.ErrNewer) {
		t.Errorf("the old release gave %v", err)
	}
	file, _ := original.Create("/w/FORMAT", vfs.WriteCategoryUnspecified)
	_, _ = file.Write([]byte("throng test 1\n"))
	holds(original, 1, "old") // the checkpoint
}
