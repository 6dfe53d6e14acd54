package loop_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// promises is what players have been told. A thing whose fate is being decided is in no map.
type promises struct {
	standing map[components.EntityID]bool // false: demolished
	sent     map[components.EntityID]components.Vec3
	names    map[string]bool
}

func (p promises) clone() promises {
	return promises{maps.Clone(p.standing), maps.Clone(p.sent), maps.Clone(p.names)}
}

func TestEveryAcknowledgedActionOutlivesTwoHundredCrashes(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	robots := []components.EntityID{ada.Build(shipped.Robot, 500, 3000), ada.Build(shipped.Robot, -510, -3000)}
	told := promises{map[components.EntityID]bool{}, map[components.EntityID]components.Vec3{}, map[string]bool{}}
	checked := 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var mu sync.Mutex
		var wreck *vfs.MemFS
		live, operations := told.clone(), 1+random.IntN(12)
		r.OnDisk(func(errorfs.Op) error { // the power goes just before some write or sync
			mu.Lock()
			defer mu.Unlock()
			if operations--; operations == 0 {
				told, wreck = live.clone(), r.Wreck(rand.New(rand.NewPCG(seed, 1)))
			}
			return nil
		})
		note := func(keep func(wire.Result)) func(wire.Result) {
			return func(result wire.Result) {
				mu.Lock()
				defer mu.Unlock()
				if result.Success {
					keep(result)
				}
			}
		}
		var crates []components.EntityID
		for id, standing := range told.standing {
			if standing {
				crates = append(crates, id)
			}
		}
		for round, crashed := 0, false; !crashed; round++ {
			name, at := fmt.Sprintf("p%d-%d", seed, round), testworld.At(random.Float64()*3000-1500, 600)
			r.Do(action.Caller{}, action.Register(name, account.Token{}), note(func(wire.Result) { live.names[name] = true }))
			ada.Ask(&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: at}, note(func(result wire.Result) {
				doc, _ := codec.DecodeEntity(result.Entity)
				live.standing[doc.ID] = true
			}))
			mu.Lock()
			if round < len(crates) {
				delete(live.standing, crates[round])
				ada.Ask(&wire.DemolishEntity{Entity: crates[round], DiscardItems: true}, note(func(wire.Result) {
					live.standing[crates[round]] = false
				}))
			}
			if round < len(robots) {
				delete(live.sent, robots[round])
				goal := components.Vec3{X: at.X, Y: 1, Z: 3000 - 6000*float64(round)}.Rounded()
				ada.Ask(&wire.MoveEntity{Entity: robots[round], Target: testworld.At(goal.X, goal.Z)}, note(func(wire.Result) {
					live.sent[robots[round]] = goal
				}))
			}
			crashed = wreck != nil
			mu.Unlock()
			if r.Tick(); round%2 == 1 {
				r.Step(1)
			}
		}
		r.Recover(wreck)
		checked += told.check(t, r, seed)
	}
	if checked < 1000 {
		t.Errorf("only %d promises were checked", checked)
	}
}

// check holds the world to the promises, and forgets those that nothing can change again.
func (p promises) check(t *testing.T, r *testworld.Harness, seed uint64) (checked int) {
	t.Helper()
	checked = len(p.standing) + len(p.sent) + len(p.names)
	for id, standing := range p.standing {
		if result := r.Anonymous().Try(&wire.InspectEntity{Entity: id}); result.Success != standing ||
			!standing && result.Code != wire.NotFound {
			t.Fatalf("seed %d: %v should be standing: %v; got %+v", seed, id, standing, result)
		}
	}
	for id, goal := range p.sent {
		if got := r.Anonymous().Inspect(id).Components; got.Movement.Goal.Value != goal && got.Transform.Position != goal {
			t.Fatalf("seed %d: a robot sent to %v has %+v", seed, goal, got.Movement)
		}
	}
	for name := range p.names {
		if r.World.Accounts.ByName(name) == nil {
			t.Fatalf("seed %d: %s has no account", seed, name)
		}
	}
	maps.DeleteFunc(p.standing, func(_ components.EntityID, standing bool) bool { return !standing })
	clear(p.names)
	return checked
}

func isSync(op errorfs.Op) bool {
	return op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpFileSyncData || op.Kind == errorfs.OpFileSyncTo
}

func TestAStalledDiskHoldsResultsButNotWalkers(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Walk(0, 0)
	w := ada.Watch(false)
	unstall := make(chan struct{})
	r.OnDisk(func(op errorfs.Op) error {
		if isSync(op) {
			<-unstall
		}
		return nil
	})
	var succeeded atomic.Int64
	var refusal atomic.Pointer[string]
	asked := int64(0)
	for ; refusal.Load() == nil && asked < 1000; asked++ {
		ada.Ask(&wire.MoveEntity{Target: testworld.At(1000, 0)}, func(result wire.Result) {
			if result.Success {
				succeeded.Add(1)
			} else {
				refusal.Store(&result.Error)
			}
		})
		r.Tick()
	}
	for range 400 {
		r.Tick()
	}
	early, seen := succeeded.Load(), w.View().Entities[ada.Body].Components.Transform.Position
	close(unstall)
	r.Step(2)
	if early != 0 || seen.X < 64 {
		t.Errorf("%d results came before the sync, and the walker was seen to reach %v", early, seen)
	}
	if why := refusal.Load(); why == nil || !strings.Contains(*why, "disk has fallen behind") ||
		succeeded.Load() != asked-1 {
		t.Errorf("of %d actions, %d succeeded and the refusal was %v", asked, succeeded.Load(), why)
	}
	ada.Must(&wire.StopEntity{})
}

func TestAFullDiskReportsNoSuccessAndTheWorldReopens(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	hut := ada.Build(shipped.Hut, 200, 200)
	r.OnDisk(func(op errorfs.Op) error {
		if op.Kind == errorfs.OpFileWrite {
			return errors.New("no space left on device")
		}
		return nil
	})
	ada.Ask(&wire.DemolishEntity{Entity: hut}, func(result wire.Result) {
		t.Errorf("the demolition was answered: %+v", result)
	})
	r.Tick()
	if err := r.Store.Wait(); err == nil || !strings.Contains(err.Error(), "no space left") {
		t.Fatalf("the store said %v", err)
	}
	r.Recover(r.Wreck(rand.New(rand.NewPCG(1, 1))))
	ada.Inspect(hut)
}
