package world

import (
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// Load is what a region that is in memory holds.
type Load struct {
	Area            geom.Rect
	State           components.RegionState
	Things, Walkers int // the walkers that are stepped: none while it is Dormant
}

// Loads lists the regions in memory that hold anything.
func (w *World) Loads() (loads []Load) {
	for at, r := range w.regions.known {
		load := Load{Area: w.regionRect(at), State: components.RegionDormant}
		for chunk := range w.Chunks(load.Area) {
			if load.Things += len(w.Grid.Still(chunk)) + len(w.Grid.Moving(chunk)); r.active {
				load.State, load.Walkers = components.RegionActive, load.Walkers+len(w.Grid.Moving(chunk))
			}
		}
		if load.Things > 0 {
			loads = append(loads, load)
		}
	}
	return loads
}

// MainOwner returns the player, or the world, that answers for most of what is in an area.
func (w *World) MainOwner(area geom.Rect) (main components.OwnerID, things int) {
	counts := map[components.PlayerID]int{}
	for chunk := range w.Chunks(area) {
		for e := range w.In(chunk) {
			counts[w.OwningPlayer(w.Identities.Get(e).Owner)]++
		}
	}
	for player, count := range counts {
		if count > things {
			if main, things = components.PlayerOwner(player), count; player.IsZero() {
				main = components.OwnerID{}
			}
		}
	}
	return main, things
}

// All yields every process that is alive.
func (t *Processes) All() iter.Seq[*Process] {
	return func(yield func(*Process) bool) {
		for _, list := range t.runBy {
			for _, p := range list {
				if !yield(p) {
					return
				}
			}
		}
	}
}
