package backup

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/draft"
	"github.com/throng/throng/storage"
)

const (
	stampLayout = "20060102-150405"
	extension   = ".tar.zst"
	// locklessDraftMark is in the name of a draft from a release that did not lock them.
	locklessDraftMark = ".draft"
	// RetryAfter is how long a schedule waits after a backup has failed.
	RetryAfter = 10 * time.Minute
)

// Schedule keeps a folder of one world's backups, each named by its time in UTC. It touches no other file but
// abandoned drafts.
type Schedule struct {
	Store           *storage.Store
	Registry        Registry // may be nil
	DataDir, Folder string
	Prefix          string // of the names; it tells this world's from another's
	Every           time.Duration
	Keep            int
	// FloorBytes is the free space that a backup must leave, since the world may share the disk.
	FloorBytes int64
	Log        *slog.Logger

	newest, failures atomic.Int64
}

// Stats returns when the newest backup was made, in Unix seconds, and how many have failed.
func (s *Schedule) Stats() (newest, failures int64) { return s.newest.Load(), s.failures.Load() }

// Run makes backups until the context ends.
func (s *Schedule) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(s.Tend(ctx, time.Now())):
		}
	}
}

// Tend makes a backup if one is due, drops the oldest, and returns how long to wait.
func (s *Schedule) Tend(ctx context.Context, now time.Time) time.Duration {
	made, err := s.list()
	// One from the future, after a clock was set back, must not put off the next.
	past := slices.DeleteFunc(slices.Clone(made), now.Before)
	if len(past) > 0 {
		if s.newest.Store(past[len(past)-1].Unix()); now.Sub(past[len(past)-1]) < s.Every {
			return s.Every - now.Sub(past[len(past)-1])
		}
	}
	var saved Summary
	if err == nil {
		saved, err = Save(ctx, s.file(now), s.Store.Format(), func(out io.Writer) error {
			return WriteLinked(ctx, sparing{out, s}, s.Store, s.DataDir, s.Registry)
		})
	}
	if err != nil {
		if ctx.Err() == nil {
			s.failures.Add(1)
			s.Log.Error("the scheduled backup failed, and the older ones are kept", "error", err)
		}
		return RetryAfter
	}
	s.newest.Store(now.Unix())
	s.Log.Info("backed up", "file", saved.File, "rows", saved.Rows, "bytes", saved.Bytes)
	for _, old := range made[:max(0, len(made)+1-s.Keep)] {
		if err := os.Remove(s.file(old)); err != nil {
			s.Log.Warn("an old backup cannot be removed", "error", err)
		}
	}
	return s.Every
}

func (s *Schedule) file(at time.Time) string {
	return filepath.Join(s.Folder, s.Prefix+at.UTC().Format(stampLayout)+extension)
}

// list returns the times of the backups, oldest first, and removes the drafts that a crash has left.
func (s *Schedule) list() (made []time.Time, err error) {
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return nil, err
	}
	draft.Sweep(vfs.Default, s.Folder)
	entries, err := os.ReadDir(s.Folder)
	for _, entry := range entries {
		stamp, ours := strings.CutPrefix(entry.Name(), s.Prefix)
		if at, err := time.Parse(stampLayout+extension, stamp); ours && err == nil {
			made = append(made, at)
		} else if strings.HasPrefix(entry.Name(), "."+s.Prefix) && strings.Contains(entry.Name(), locklessDraftMark) {
			_ = os.Remove(filepath.Join(s.Folder, entry.Name())) // it is tried again next time
		}
	}
	return made, err
}

type sparing struct {
	io.Writer
	schedule *Schedule
}

func (w sparing) Write(p []byte) (int, error) {
	if usage, err := vfs.Default.GetDiskUsage(w.schedule.Folder); err == nil &&
		usage.AvailBytes < uint64(w.schedule.FloorBytes)+uint64(len(p)) {
		return 0, fmt.Errorf("it would leave less free than World.DiskFloorBytes (%d)", w.schedule.FloorBytes)
	}
	return w.Writer.Write(p)
}
