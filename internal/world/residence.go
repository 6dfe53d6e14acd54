package world

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// entitiesPerPass bounds the entities that one pass takes into memory or out of it.
const entitiesPerPass = 11_000

// enterTime ends a pass's taking in sooner, on a machine that is slow or busy.
const enterTime = 35 * time.Millisecond

// TendRegions takes in what workers have read, and moves regions into and out of memory within a pass's budget.
func (w *World) TendRegions() {
	for w.moveRegions(); w.workers.inline && len(w.workers.done) > 0; {
		w.moveRegions()
	}
	for _, at := range w.regions.rousing {
		for chunk := range w.Chunks(w.regionRect(at)) {
			for _, e := range w.Grid.Moving(chunk) {
				w.Walkers.Rouse(e, w.now)
			}
		}
	}
	w.regions.rousing = w.regions.rousing[:0]
	w.renewBudget()
	w.Walkers.Advance(w.now) // those read in mid-walk make it up before anybody acts on them
}

func (w *World) moveRegions() {
	budget, deadline := entitiesPerPass, w.Clock().Add(enterTime)
	w.workers.takeReads()
	w.serveQueue()
	w.shed()
	w.makeRoom()
	if w.workers.inline {
		budget = cmp.Or(w.workers.hindrance.EntitiesPerPass, math.MaxInt)
	}
	busy := w.regions.busy
	w.regions.busy = w.regions.spareBusy[:0]
	// The smallest go first, so that a crowded region holds up no other.
	slices.SortStableFunc(busy, func(a, b *region) int {
		return cmp.Compare(w.writes.rowsIn.counts[a.at], w.writes.rowsIn.counts[b.at])
	})
	for _, r := range busy {
		if r.stage == leaving && w.store.Durable() >= r.lastSeq {
			r.stage, r.leftAt = dropping, w.pass
		}
		switch r.stage {
		case entering:
			if !w.awaitsGrowth(min(budget, r.arrivals.left())) {
				budget -= w.enter(r, budget, deadline)
			}
		case dropping:
			budget -= w.drop(r, budget)
		}
		if (r.stage == entering || r.stage == leaving || r.stage == dropping) && w.regions.known[r.at] == r &&
			!slices.Contains(w.regions.busy, r) {
			w.regions.busy = append(w.regions.busy, r)
		}
	}
	clear(busy)
	w.regions.spareBusy = busy
}

// settleIn makes a region resident.
func (w *World) settleIn(r *region) {
	r.stage, r.neededAt = resident, w.pass
	w.regions.inMemory++
	if r.stored {
		r.stored = false
		w.regions.unloaded--
		w.Ground.Forget(w.regionRect(r.at))
		w.resumeRegrowth(r.at)
	}
	w.logRegion(r, components.RegionDormant, r.cause)
	if r.wanted {
		w.wake(r, r.cause)
	}
	r.stays++
	w.idleAt(r, w.pass+seconds(w.Config.World.RegionIdleSeconds))
}

// idleAt has a region looked at, unless it has been evicted by then.
func (w *World) idleAt(r *region, pass Passes) {
	stay := r.stays
	w.chores.Add(pass, func() {
		if r.stage == resident && r.stays == stay {
			w.idle(r)
		}
	})
}

// doze makes an Active region Dormant. Each wanderer finishes its leg, finds the region asleep and is saved, so the
// writing is spread out.
func (w *World) doze(r *region, why components.RegionTransition) {
	r.active, r.wanted = false, false
	w.regions.active--
	r.neededAt = max(r.neededAt, w.pass)
	w.logRegion(r, components.RegionDormant, why)
}

// idle lets a resident region doze, and later leave, if nobody has wanted it. It looks again when that could be so.
func (w *World) idle(r *region) {
	settings, rows := &w.Config.World, w.writes.rowsIn.counts[r.at]
	next := r.wantedAt + seconds(settings.RegionIdleSeconds)
	if settings.KeepAwake && rows > 0 {
		next = w.pass + seconds(settings.RegionIdleSeconds)
	}
	if r.active && next <= w.pass {
		why := components.TransitionIdle
		if r.watched {
			why = components.TransitionUnwatched
		}
		w.doze(r, why)
	}
	if !r.active {
		stay := seconds(settings.RegionEvictSeconds)
		if rows == 0 { // there is nothing to read back, so keeping it saves nothing
			stay = PassesPerSecond
		}
		if next = r.neededAt + stay; next <= w.pass && w.leave(r) {
			return
		}
	}
	w.idleAt(r, min(max(next, w.pass+holdEvery), w.pass+seconds(settings.RegionIdleSeconds)))
}

// leave starts to evict a region, and reports whether it could.
func (w *World) leave(r *region) bool {
	area := w.regionRect(r.at)
	if w.writes.rowsIn.counts[r.at] == 0 {
		for chunk := range w.Chunks(area) {
			for range w.In(chunk) { // not yet saved
				return false
			}
		}
		w.resetAlarm(r.at)
		w.regions.inMemory--
		delete(w.regions.known, r.at)
		return true
	}
	w.resetAlarm(r.at)
	w.saveLed(area)
	// Legs that lead into it are cut short at ground that is no longer known. That may bring the region straight back.
	w.Walkers.Disturb(area.Grown(w.ChunkSize()), w.now, func() {
		r.stage, r.lastSeq, w.writes.awaited, w.regions.busy = leaving, w.writes.committed+1, true, append(w.regions.busy, r)
		r.stored = true
		w.regions.inMemory--
		w.regions.unloaded++
		w.Ground.Forget(w.regionRect(r.at))
	})
	return true
}

func (w *World) drop(r *region, budget int) (spent int) {
	for chunk := range w.Chunks(w.regionRect(r.at)) {
		for _, list := range [...]func(components.Chunk) []ecs.Entity{w.Grid.Still, w.Grid.Moving} {
			for held := list(chunk); len(held) > 0; held = list(chunk) {
				if spent == budget {
					return spent
				}
				e := held[len(held)-1]
				w.unblock(e)
				w.remove(e)
				spent++
			}
		}
		delete(w.overrides, chunk)
		delete(w.regrowth.due, chunk)
	}
	w.logRegion(r, components.RegionUnloaded, components.TransitionEvicted)
	switch {
	case r.neededAt >= r.leftAt || w.writes.rowsIn.counts[r.at] == 0:
		w.load(r)
	case w.Config.World.KeepAwake: // it left for want of memory, and waits for room behind those that are needed
		r.stage, r.wanted, w.regions.queue = queued, true, append(w.regions.queue, r)
	default:
		delete(w.regions.known, r.at)
	}
	return spent
}

func (w *World) holdUnder(e ecs.Entity) {
	chunk, _ := w.Grid.ChunkOf(e)
	_ = w.Need(w.ChunkRect(chunk), nil) // nothing waits on it
}
