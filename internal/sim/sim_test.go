package sim_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

var (
	first = flag.Uint64("first", 1, "the first seed")
	seeds = flag.Uint64("seeds", 3, "how many seeds to run")
)

const (
	players       = 4
	gemsEach      = 500
	faultsPerSeed = 6
	leastChecked  = 20
	budgetBytes   = 1_000_000_000
)

// sim is one run. All its choices come from the seed, and nothing in it depends on when a goroutine runs: the disk is
// either waited for, or held still.
type sim struct {
	*testworld.Harness
	t        testworld.T
	random   *rand.Rand
	players  []*testworld.Player
	watchers []*testworld.Watcher
	binary   []*testworld.Watcher
	kit      kit
	drove    drove
	// hasty takes a change for acknowledged as soon as it is made, as a server would that answered before the sync.
	hasty bool

	mu sync.Mutex
	// opening counts the times that the world has been lost. An answer from an earlier one reaches nobody.
	opening            int
	reads, failedReads int
	grove              grove
	club               club
	ledger
}

// run plays a seed. A crowd is the world's own wanderers, who stay awake throughout.
func run(t testworld.T, seed uint64, hasty bool, crowd int) *sim {
	random := rand.New(rand.NewPCG(seed, 0))
	s := &sim{t: t, random: random, hasty: hasty, ledger: newLedger(), Harness: testworld.New(t,
		fmt.Sprint("World.Seed=", seed), "World.Terrain="+[]string{"Flat", "Natural"}[seed%2], "World.ChunkSizeMeters=16",
		"World.RegionSizeChunks=2", "World.RegrowSeconds=2",
		"World.ViewRadiusChunks=1", "World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1", "Chat.PlayerBurst=1000",
		"Limits.MaxLuaInstructionsPerExecution=50000", fmt.Sprint("World.MemoryBudgetBytes=", budgetBytes),
	)}
	s.furnish()
	s.furnishDrove()
	s.drove.owner.Must(&wire.CreateGroup{Name: "Club"})
	s.hinderReads(seed)
	if crowd > 0 {
		s.Reads.EntitiesPerPass = 0
		s.Set("World.KeepAwake=true")
		s.Populate(crowd, components.Vec3{X: 100, Z: 100}, 100)
		s.Restart()
	}
	// Where slow reads have let little be done, it plays on.
	for faults := 0; faults < faultsPerSeed || s.checked < leastChecked && faults < 2*faultsPerSeed; faults++ {
		s.watch()
		if random.IntN(4) == 0 {
			s.World.SetMemoryNeeded(budgetBytes / 100 * int64(75+random.IntN(20)))
			s.play(10+random.IntN(20), true)
			s.World.SetMemoryNeeded(0)
		}
		s.play(20+random.IntN(40), true)
		s.viewsAgree(true)
		s.fault()
		s.audit()
	}
	s.allComesBack()
	return s
}

// hinderReads has most reads take several passes and some fail, and regions come and go a few entities at a time.
func (s *sim) hinderReads(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 1))
	s.Reads.EntitiesPerPass = 2 + random.IntN(20)
	s.Reads.Read = func() (delay world.Passes, err error) {
		if s.reads++; random.IntN(6) == 0 {
			s.failedReads++
			err = errInjected
		}
		return world.Passes(random.IntN(8)), err
	}
}

var errInjected = errors.New("injected")

// allComesBack holds that once the disk has mended, no failed read leaves anything out of reach.
func (s *sim) allComesBack() {
	s.Reads.Read = nil
	s.Step(10)
	s.mu.Lock()
	things := slices.DeleteFunc(slices.Clone(s.things), func(thing made) bool { return s.doomed[thing.id] })
	s.mu.Unlock()
	for _, thing := range things {
		look := &wire.InspectEntity{Entity: thing.id}
		result := s.Anonymous().Try(look)
		for waits := 0; result.RetryAfterSeconds > 0 && waits < 2; waits++ {
			s.Seconds(int(math.Ceil(result.RetryAfterSeconds)))
			result = s.Anonymous().Try(look)
		}
		if !result.Success {
			s.t.Fatalf("%v is out of reach: %s", thing.id, result.Error)
		}
	}
}

func (s *sim) play(passes int, durably bool) {
	for range passes {
		for range s.random.IntN(4) {
			s.act()
		}
		if s.random.IntN(25) == 0 {
			s.drive()
		}
		if s.random.IntN(4) == 0 {
			s.garden()
		}
		if durably {
			s.Step(1)
		} else {
			s.Tick()
		}
	}
}

func (s *sim) watch() {
	s.watchers, s.binary = nil, nil
	for _, p := range append(slices.Clone(s.players), s.Anonymous()) {
		deflates := s.random.IntN(2) == 0
		s.watchers, s.binary = append(s.watchers, p.Watch(deflates)), append(s.binary, p.WatchBinary(deflates))
	}
}

func (s *sim) viewsAgree(durably bool) {
	s.play(2-int(s.World.Pass()%2), durably) // to the end of a frame
	for _, w := range s.watchers {
		w.Agrees()
		s.natureAgrees(w)
	}
	// Each binary view in turn is on a link that has stalled, and then on one that is thin.
	for i, w := range s.binary {
		w.AgreesSoFar()
		switch w.Link = testworld.FastLink; (int(s.World.Pass())/8 + i) % 4 {
		case 0:
			w.Link.Stalled = true
		case 1:
			w.Link.BytesPerSecond, w.Link.Room = 500, 100
		}
	}
}

func isSync(op errorfs.Op) bool {
	return op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpFileSyncData || op.Kind == errorfs.OpFileSyncTo
}

// fault plays on while something goes wrong with the disk, and has the world go on afterwards.
func (s *sim) fault() {
	kind, met, resume := s.random.IntN(6), make(chan struct{}), make(chan struct{})
	if kind == 0 {
		s.Restart()
		return
	}
	const slow, powerCut, cutBeforeWrite, syncFails, full = 1, 2, 3, 4, 5
	meet := sync.OnceFunc(func() { close(met) })
	s.OnDisk(func(op errorfs.Op) error {
		if atWrite := kind == cutBeforeWrite || kind == full; !strings.HasSuffix(op.Path, ".log") ||
			atWrite && op.Kind != errorfs.OpFileWrite || !atWrite && !isSync(op) {
			return nil
		}
		if meet(); kind == syncFails || kind == full {
			return errors.New("no space left on device")
		}
		<-resume
		return nil
	})
	s.build(s.players[0])
	s.awaitFault(met)
	if kind == syncFails || kind == full {
		<-s.Store.Failed()
	}
	s.play(s.random.IntN(30), false)
	if s.viewsAgree(false); kind == slow {
		close(resume)
		s.OnDisk(nil)
		if err := s.Store.Wait(); err != nil { // or an undo that waits for the disk would race with the next pass
			s.t.Fatalf("%v", err)
		}
		s.Step(1)
		return
	}
	wreck := s.Disk.CrashClone(vfs.CrashCloneCfg{
		UnsyncedDataPercent: 100 * s.random.IntN(2), RNG: rand.New(rand.NewPCG(1, 1)),
	})
	s.mu.Lock()
	s.opening++
	s.mu.Unlock()
	close(resume)
	s.Recover(wreck)
}

// awaitFault ticks until a batch has reached the disk's fault. One that writes nothing goes through without, so a
// player changes bodies meanwhile.
func (s *sim) awaitFault(met <-chan struct{}) {
	const mostTicks = 100
	bodies := []wire.SetBody{{BlueprintID: shipped.Settler}, {BlueprintID: shipped.Townsfolk}}
	for tick := range mostTicks {
		s.ask(s.players[0], &bodies[tick%len(bodies)], nil)
		s.Tick()
		passed := make(chan struct{})
		store := s.Store
		go func() {
			if store.Wait() == nil {
				close(passed)
			}
		}()
		select {
		case <-met:
			return
		case <-passed:
		}
	}
	s.t.Fatalf("nothing was written in %d ticks", mostTicks)
}

// audit holds the store against itself, against what players were told, and against what is in memory.
func (s *sim) audit() {
	s.Step(3)
	stored, gems := map[components.EntityID]components.Entity{}, 0
	verdict, err := world.Check(context.Background(), s.Store, func(doc *components.Entity) {
		held := goods.Bundle{}
		held.Collect(cmp.Or(doc.Components.Inventory, &components.Inventory{}))
		stored[doc.ID], gems = *doc, gems+held["gem"]
	})
	if err != nil || len(verdict.Problems) > 0 || gems != players*gemsEach {
		s.t.Fatalf("there are %d gems of %d: %v %v", gems, players*gemsEach, verdict, err)
	}
	for e := range s.World.All() {
		var live world.Viewed
		s.World.View(e, components.KindInventory|components.KindOwnership|components.KindPartStates, &live)
		row, at := stored[live.ID], s.World.Walkers.Over(e, s.World.Now())
		if chunk, _ := s.World.Grid.ChunkOf(e); !s.World.ChunkRect(chunk).Grown(0.01).Holds(at.X, at.Z) {
			s.t.Fatalf("%s is at %v, and the grid has it in %v", live.Name, at, chunk)
		}
		if m := row.Components.Movement; m != nil && m.Order != s.World.Movements.Get(e).Order {
			s.t.Fatalf("%s follows order %v, and the store has %v", live.Name, s.World.Movements.Get(e).Order, m.Order)
		}
		if kinds := live.Components.Kinds(); !bytes.Equal(codec.AppendEntity(nil, &live.Entity, kinds),
			codec.AppendEntity(nil, &row, kinds)) {
			s.t.Fatalf("the tables have %s, and the store %s", codec.Append(nil, live), codec.Append(nil, row))
		}
	}
	s.natureIsStored()
	s.promisesHold(stored)
}

func TestSimulation(t *testing.T) {
	reads, failedReads, orders := 0, 0, 0
	planted, regrown := 0, 0
	for seed := *first; seed < *first+*seeds; seed++ {
		passed := t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := run(t, seed, false, 0)
			t.Logf("seed %d ends as %s", seed, s.endState()) // for comparing two versions of the code
			reads, failedReads, orders = reads+s.reads, failedReads+s.failedReads, orders+s.drove.checked
			planted, regrown = planted+s.grove.planted, regrown+s.grove.regrown
			if s.checked < leastChecked {
				t.Errorf("only %d promises were checked", s.checked)
			}
		})
		if !passed {
			t.Fatalf("to repeat it: go test ./internal/sim -run Simulation -first %d -seeds 1", seed)
		}
	}
	t.Logf("%d reads, of which %d failed; %d orders checked", reads, failedReads, orders)
	if *seeds > 1 && (failedReads == 0 || orders == 0) {
		t.Error("no read failed, or no order was checked")
	}
	if t.Logf("%d planted, %d seen regrown", planted, regrown); *seeds > 1 && (planted == 0 || regrown == 0) {
		t.Error("nothing was planted, or nothing grew back")
	}
}

// endState sums up the stored world, but for its accounts, whose tokens are random.
func (s *sim) endState() string {
	s.Restart()
	sum := sha256.New()
	err := s.Store.Scan(nil, func(key, value []byte) error {
		if key[0] != 'a' {
			sum.Write(fmt.Appendf(nil, "%q %q", key, value))
		}
		return nil
	})
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func TestASeedAlwaysEndsTheSame(t *testing.T) {
	if a, b := run(t, 8, false, 0).Entities(), run(t, 8, false, 0).Entities(); !reflect.DeepEqual(a, b) {
		t.Errorf("two runs end with %d and %d entities, which differ", len(a), len(b))
	}
}

func TestASeedEndsTheSameOnAnyNumberOfCores(t *testing.T) {
	const crowd = 8500 // three jobs' worth
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	ends := map[string][]int{}
	for _, cores := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(cores)
		s := run(t, *first+1, false, crowd)
		s.SetSpeed(components.SpeedNormal) // play may have left it paused
		s.Seconds(6)
		if walking := s.World.Census().Walkers; walking < crowd/2 {
			t.Fatalf("only %d are walking", walking)
		}
		end := s.endState()
		ends[end] = append(ends[end], cores)
	}
	if len(ends) > 1 {
		t.Errorf("the ends, by cores, are %v", ends)
	}
}

// doomed is a test that is meant to fail.
type doomed struct{ *testing.T }

type failure string

func (doomed) Fatalf(format string, args ...any) { panic(failure(fmt.Sprintf(format, args...))) }

func TestItFailsWhenResultsAreReleasedBeforeTheSync(t *testing.T) {
	defer func() {
		if cause, _ := recover().(failure); !strings.Contains(string(cause), "was acknowledged") {
			t.Errorf("it ended with %q", cause)
		}
	}()
	run(doomed{t}, 2, true, 0)
}
