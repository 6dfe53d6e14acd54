package feed_test

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// gather builds many things in the chunk at (128, 0).
func gather(p *testworld.Player, design components.BlueprintID, count int) {
	for i := range count {
		at := testworld.At(132+float64(i%100)/4, 4+float64(i/100%100)/4)
		p.Ask(&wire.SpawnBlueprint{BlueprintID: design, At: at}, func(wire.Result) {})
		if i%2000 == 1999 {
			p.Inspect(p.Body) // it waits for the rest
		}
	}
	p.Inspect(p.Body)
}

func TestACrowdedChunkComesInBoundedMessagesAndWhole(t *testing.T) {
	const walkers, allowance = 1500, 64 << 10
	r := testworld.New(t, "World.ViewRadiusChunks=1", "Transport.MaxQueuedBytes=262144")
	ada := r.Join("ada")
	gather(ada, shipped.Townsfolk, walkers)
	early, late := ada.Watch(true), r.Anonymous().Watch(false)
	look(t, early, 144, 16, 1)
	late.Cramped = true
	look(t, late, 144, 16, 1)
	frames(r, 4)
	early.AgreesSoFar()
	if held := len(early.View().Entities); held == 0 || held >= walkers || len(late.View().Chunks) > 0 {
		t.Errorf("one watcher holds %d things, and one with no room %d chunks", held, len(late.View().Chunks))
	}
	late.Cramped = false
	frames(r, 16)
	for _, w := range []*testworld.Watcher{early, late} {
		w.Agrees()
		if held := len(w.View().Entities); held < walkers || w.Largest > 2*allowance {
			t.Errorf("%d things came, in messages of up to %d bytes", held, w.Largest)
		}
	}
}

func TestAChangeOfClaimShowsAndHidesItsThingsOverSeveralFrames(t *testing.T) {
	const crates = 8000
	r := testworld.New(t, "World.ViewRadiusChunks=1", "Limits.MaxEntitiesPerChunk=8000")
	ada := r.Join("ada")
	ada.Claim(144, 16)
	gather(ada, shipped.Crate, crates)
	w := r.Anonymous().Watch(false)
	look(t, w, 144, 16, 0)
	frames(r, 4)
	shown := func() (count int) {
		for _, seen := range w.View().Entities {
			if seen.Components.Inventory != nil {
				count++
			}
		}
		return count
	}
	land := wire.AccessSubject{At: testworld.At(144, 16)}
	for _, step := range []struct {
		public components.Permission
		want   int
	}{{components.PermitUse | components.PermitInspect, crates}, {components.PermitUse, 0}} {
		ada.Ask(&wire.SetPublicAccess{Permissions: step.public, AccessSubject: land}, func(wire.Result) {})
		frames(r, 1)
		if count := shown(); count == 0 || count == crates {
			t.Errorf("after one frame, %d inventories are shown", count)
		}
		newcomer := r.Anonymous().Watch(false)
		look(t, newcomer, 144, 16, 0)
		frames(r, 4)
		if count := shown(); count != step.want {
			t.Errorf("%d inventories are shown, want %d", count, step.want)
		}
		newcomer.Agrees()
		newcomer.Detach()
	}
}
