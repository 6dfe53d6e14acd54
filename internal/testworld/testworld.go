// Package testworld is a whole world for tests: on a disk that can crash and a clock that stands still, stepped by
// hand. Only tests may import it.
package testworld

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/testdisk"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// T is what a harness needs of a test, or of a property's run.
type T interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
}

// Harness is a running world.
type Harness struct {
	*loop.Loop
	Store *storage.Store
	Disk  *vfs.MemFS
	Log   *Log
	// Reads is the trouble that the world's reads meet, through restarts too. They meet none at first.
	Reads world.Hindrance
	// Ticked, if it is set, is called after each pass, once its frame has been delivered.
	Ticked func()

	t        T
	plugins  []engine.Plugin
	sets     []string
	settings config.Config
	openings int
	elapsed  atomic.Int64
	onDisk   atomic.Pointer[func(errorfs.Op) error]
}

// New makes a flat world with no limit on the rate of actions, unless the settings say otherwise.
func New(t T, sets ...string) *Harness {
	t.Helper()
	r := &Harness{t: t, Disk: vfs.NewCrashableMem(), Log: new(Log)}
	r.Set(append([]string{
		"World.Seed=1", "World.Terrain=Flat", "Transport.ActionBurst=1000000", "Transport.RegionWakesPerMinute=1000000",
	}, sets...)...)
	r.open()
	t.Cleanup(r.Stop)
	return r
}

// Set changes settings for the next time that the world is opened.
func (r *Harness) Set(sets ...string) {
	r.t.Helper()
	var err error
	r.sets = append(r.sets, sets...)
	r.settings, err = config.Load("", "no such folder", r.sets)
	r.must(err)
}

// Plug restarts the world with some plugins, in place of any that it had.
func (r *Harness) Plug(plugins ...engine.Plugin) {
	r.t.Helper()
	r.plugins = plugins
	r.Restart()
}

func (r *Harness) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

func (r *Harness) open() {
	r.t.Helper()
	r.openings++
	r.OnDisk(nil)
	log := slog.New(slog.NewTextHandler(r.Log, nil))
	disk := testdisk.Hook(r.Disk, func(op errorfs.Op) error {
		if hook := *r.onDisk.Load(); hook != nil {
			return hook(op)
		}
		return nil
	})
	var err error
	r.Store, err = world.OpenStore("/world", storage.Options{FS: disk, Log: log})
	r.must(err)
	w, err := world.Open(r.Store, world.Options{
		Config: r.settings, Log: log, Plugins: r.plugins, NewTx: action.NewTx, Inline: true, Hindrance: &r.Reads,
		Seed:  sha256.Sum256(fmt.Append(nil, r.openings)),
		Clock: func() time.Time { return time.Unix(1_800_000_000, r.elapsed.Load()) },
	})
	r.must(err)
	r.Loop = loop.New(w, log)
}

func (r *Harness) close() error {
	if r.Loop == nil {
		return nil
	}
	r.Close()
	r.Loop = nil
	return r.Store.Close()
}

// Stop ends the world before the test does, to free its memory.
func (r *Harness) Stop() { _ = r.close() } // a test may have broken the disk

// OnDisk has a function called before each operation on the disk, until the world is next opened. It may fail it.
func (r *Harness) OnDisk(hook func(errorfs.Op) error) { r.onDisk.Store(&hook) }

// Sleep moves the wall clock on, and nothing else.
func (r *Harness) Sleep(d time.Duration) { r.elapsed.Add(int64(d)) }

// Tick makes a pass, and does not wait for the disk.
func (r *Harness) Tick() {
	r.Sleep(loop.Period)
	r.Pass()
	r.Feed.Wait()
	if r.Ticked != nil {
		r.Ticked()
	}
}

// Step makes some passes, each of them durable and delivered.
func (r *Harness) Step(passes int) {
	r.t.Helper()
	for range passes {
		r.Tick()
		r.must(r.Store.Wait())
	}
}

// Seconds is Step, for a time.
func (r *Harness) Seconds(n int) { r.Step(n * world.PassesPerSecond) }

// Restart stops the world cleanly and opens it again.
func (r *Harness) Restart() {
	r.t.Helper()
	r.must(r.close())
	r.open()
}

// Wreck returns the disk as a power cut would leave it now: with any part of what has not been synced.
func (r *Harness) Wreck(random *rand.Rand) *vfs.MemFS {
	return r.Disk.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: random.IntN(3) * 50, RNG: random})
}

// Recover abandons the running world, and opens the one on a wrecked disk.
func (r *Harness) Recover(wreck *vfs.MemFS) {
	r.t.Helper()
	r.OnDisk(nil)
	r.Stop()
	r.Disk = wreck
	r.open()
}

// Hash sums up all that is stored but the clock, and every entity in memory.
func (r *Harness) Hash() string {
	r.t.Helper()
	r.Step(1)
	sum := sha256.New()
	r.must(r.Store.Scan(nil, func(key, value []byte) error {
		if string(key) != "t" {
			sum.Write(fmt.Appendf(nil, "%q %d ", key, len(value)))
			sum.Write(value)
		}
		return nil
	}))
	all := r.Entities()
	for _, id := range slices.SortedFunc(maps.Keys(all), components.EntityID.Compare) {
		sum.Write(codec.Append(nil, all[id]))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Entities returns a copy of every entity in memory.
func (r *Harness) Entities() map[components.EntityID]components.Entity {
	r.t.Helper()
	all := map[components.EntityID]components.Entity{}
	for e := range r.World.All() {
		var live world.Viewed
		r.World.View(e, components.AllKinds, &live)
		copied, err := codec.DecodeEntity(codec.AppendEntity(nil, &live.Entity, components.AllKinds))
		r.must(err)
		all[copied.ID] = copied
	}
	return all
}
