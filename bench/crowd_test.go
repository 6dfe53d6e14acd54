package bench

import (
	"context"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/world"
)

var crowd = populate.Plan{Walkers: 100_000, Buildings: 20_000, SideMeters: 1024}

func newCrowd(b *testing.B, terrain string) *scene {
	b.Helper()
	s := newScene(b, crowd, "World.Terrain="+terrain)
	s.queries = queriesPerTick
	s.warm()
	s.checkWalking(crowd.Walkers)
	return s
}

func (s *scene) checkWalking(walkers int) {
	s.b.Helper()
	if walking := s.Loop.Stats().Walkers; s.placed.Walkers != walkers || walking < walkers*95/100 {
		s.b.Fatalf("%d walkers were placed and %d are walking, of %d", s.placed.Walkers, walking, walkers)
	}
}

// BenchmarkCrowd is a square kilometre of wanderers and huts that nobody watches, on flat ground and then on natural.
func BenchmarkCrowd(b *testing.B) {
	for b.Loop() {
		s := newCrowd(b, "Flat")
		written := s.Store.Stats().Bytes
		p50, p99, spanned := s.run()
		written, resident := s.Store.Stats().Bytes-written, s.residentBytes() // before the yardstick's slices count too
		yardsticks, yardstick := s.inYardsticks()
		record(b, "yardstick-ms", milliseconds(yardstick))
		record(b, "unpaced-p50/yardstick", yardsticks, ratio(40))
		record(b, "p50/yardstick", float64(p50)/float64(yardstick))
		record(b, "p50-ms", milliseconds(p50), guide(3.5))
		record(b, "p99/p50", float64(p99)/float64(p50), guide(2))
		record(b, "WAL-MB/s", float64(written)/1e6/spanned.Seconds(), exactly(0.5))
		record(b, "resident-MB", resident/1e6, target{value: 120, slack: 1.1}) // it moves with when pages are given back
		record(b, "one-core-p50-ms", milliseconds(s.onOneCore()))
		record(b, "systems-allocs/tick", s.systemsAllocations(), exactly(0))
		s.close()

		s = newCrowd(b, "Natural")
		natural, _, _ := s.run()
		record(b, "natural-huts", float64(s.placed.Buildings))
		record(b, "natural/flat", float64(natural)/float64(p50), ratio(1.5))
		s.close()
	}
}

// systemsAllocations returns the median over some ticks. The count is the whole process's, so a tick that meets the
// store's background work has others' allocations in it; and a chunk's arrays grow when it holds more than ever before.
func (s *scene) systemsAllocations() float64 {
	var before, after runtime.MemStats
	counts := make([]uint64, 101)
	for i := range counts {
		s.Loop.Pass()
		s.Loop.Feed.Wait()
		must(s.b, s.Store.Wait())
		runtime.ReadMemStats(&before)
		s.Loop.World.Advance(1)
		runtime.ReadMemStats(&after)
		counts[i] = after.Mallocs - before.Mallocs
	}
	slices.Sort(counts)
	return float64(counts[len(counts)/2])
}

// BenchmarkBackup is the crowd while it is backed up again and again.
func BenchmarkBackup(b *testing.B) {
	for b.Loop() {
		s, made := newCrowd(b, "Flat"), 0
		ctx, stop := context.WithCancel(b.Context())
		var saving sync.WaitGroup
		var saved backup.Summary
		saving.Go(func() {
			for file := filepath.Join(b.TempDir(), "backup"); ctx.Err() == nil; made++ {
				var err error
				if saved, err = backup.Save(b.Context(), file, world.Format, func(out io.Writer) error {
					return s.Admin.Backup(b.Context(), out)
				}); err != nil {
					b.Error(err)
					return
				}
			}
		})
		late := s.Loop.Stats().LatePasses
		_, p99, spanned := s.run()
		stop()
		saving.Wait()
		record(b, "p99-ms", milliseconds(p99))
		record(b, "late-ticks", float64(s.Loop.Stats().LatePasses-late), guide(0))
		record(b, "seconds-a-backup", spanned.Seconds()/float64(made))
		record(b, "backup-MB", float64(saved.Bytes)/1e6)
		s.close()
	}
}
