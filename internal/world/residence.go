package world

import (
	"cmp"
	"fmt"
	"slices"
	"unique"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/terrain"
)

// entitiesPerPass bounds the entities that one pass takes into memory or out of it.
const entitiesPerPass = 8000

// arrival is a stored entity, decoded by a worker. The first in each chunk brings the chunk's terrain.
type arrival struct {
	doc   components.Entity
	chunk components.Chunk
	patch *terrain.Patch
}

// load starts to bring a region into memory.
func (w *World) load(r *region) {
	rows := w.rowsIn.counts[r.at]
	if r.stage = reading; rows == 0 {
		w.settleIn(r)
		return
	}
	w.read(func() func() {
		arrivals, err := w.readRows(r.at, rows)
		return func() {
			if err != nil {
				r.stage = broken
				w.log.Error("a region cannot be read, and is closed until the server restarts", "x", r.at.X, "z", r.at.Z, "error", err)
				return
			}
			r.stage, r.arrivals, w.busy = entering, arrivals, append(w.busy, r)
		}
	})
}

// readRows runs on a worker. It sorts by chunk, so that neighbours in the world are neighbours in the tables.
func (w *World) readRows(at Region, rows int) ([]arrival, error) {
	arrivals := make([]arrival, 0, rows)
	for _, s := range []space{stillRows, walkerRows} {
		err := w.store.Scan(s.key(at.append(nil)), func(key, value []byte) error {
			doc, err := codec.DecodeEntity(value)
			if err != nil {
				return fmt.Errorf("row %x: %w", key, err)
			}
			doc.Type, doc.Name = unique.Make(doc.Type).Value(), unique.Make(doc.Name).Value()
			p := doc.Components.Transform.Position
			arrivals = append(arrivals, arrival{doc: doc, chunk: w.Grid.ChunkAt(p.X, p.Z)})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(arrivals, func(a, b arrival) int {
		if a.chunk == b.chunk {
			return a.doc.ID.Compare(b.doc.ID)
		}
		return cmp.Or(cmp.Compare(a.chunk.Z, b.chunk.Z), cmp.Compare(a.chunk.X, b.chunk.X))
	})
	for i := range arrivals {
		if a := &arrivals[i]; i == 0 || a.chunk != arrivals[i-1].chunk {
			a.patch = new(terrain.Patch)
			w.Terrain.Fill(a.patch, a.chunk)
		}
	}
	return arrivals, nil
}

// TendRegions takes in what workers have read, and moves regions into and out of memory within a pass's budget.
func (w *World) TendRegions() {
	w.takeReads()
	budget := entitiesPerPass
	if w.inline {
		budget = 1 << 30
	}
	busy := w.busy
	w.busy = w.spareBusy[:0]
	for _, r := range busy {
		if r.stage == leaving && w.store.Durable() >= r.lastSeq {
			r.stage, r.leftAt = dropping, w.pass
		}
		switch r.stage {
		case entering:
			budget -= w.enter(r, budget)
		case dropping:
			budget -= w.drop(r, budget)
		}
		if (r.stage == entering || r.stage == leaving || r.stage == dropping) && w.known[r.at] == r && !slices.Contains(w.busy, r) {
			w.busy = append(w.busy, r)
		}
	}
	clear(busy)
	w.spareBusy = busy
	for _, at := range w.rousing {
		for chunk := range w.Chunks(w.regionRect(at)) {
			for _, e := range w.Grid.Moving(chunk) {
				w.Walkers.Rouse(e, w.now)
			}
		}
	}
	w.rousing = w.rousing[:0]
	w.Walkers.Advance(w.now) // those read in mid-walk make it up before anybody acts on them
}

func (w *World) enter(r *region, budget int) (spent int) {
	spent = min(budget, len(r.arrivals))
	for i := range r.arrivals[:spent] {
		a := &r.arrivals[i]
		if a.patch != nil {
			w.Ground.Adopt(a.chunk, a.patch)
		}
		e := w.insert(&a.doc)
		_, errand := w.errands[e]
		*w.filings.Get(e) = filing{stored: true, storedIn: r.at, shown: true, shownIn: a.chunk, errand: errand}
		if obstacle, solid := w.obstacleOf(e); solid {
			w.block(e, obstacle) // no leg has been swept here: the ground is not yet known
		}
	}
	if r.arrivals = r.arrivals[spent:]; len(r.arrivals) == 0 {
		r.arrivals = nil
		w.settleIn(r)
	}
	return spent
}

// settleIn makes a region resident.
func (w *World) settleIn(r *region) {
	r.stage, r.neededAt = resident, w.pass
	w.inMemory++
	if r.stored {
		r.stored = false
		w.unloaded--
		w.Ground.Forget()
	}
	w.logRegion(r, components.RegionDormant, r.cause)
	if r.wanted {
		w.wake(r, r.cause)
	}
	w.chores.Add(w.pass+seconds(w.Config.World.RegionIdleSeconds), func() { w.idle(r) })
}

// idle lets a resident region doze, and later leave, if nobody has wanted it. It looks again when that could be so.
func (w *World) idle(r *region) {
	settings, rows := &w.Config.World, w.rowsIn.counts[r.at]
	next := r.wantedAt + seconds(settings.RegionIdleSeconds)
	if settings.KeepAwake && rows > 0 {
		next = w.pass + seconds(settings.RegionIdleSeconds)
	}
	if r.active && next <= w.pass {
		// Each wanderer finishes its leg, finds the region asleep and is saved, so the writing is spread out.
		r.active, r.wanted = false, false
		w.active--
		r.neededAt = max(r.neededAt, w.pass)
		why := components.TransitionIdle
		if r.watched {
			why = components.TransitionUnwatched
		}
		w.logRegion(r, components.RegionDormant, why)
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
	w.chores.Add(min(max(next, w.pass+holdEvery), w.pass+seconds(settings.RegionIdleSeconds)), func() { w.idle(r) })
}

// leave starts to evict a region, and reports whether it could.
func (w *World) leave(r *region) bool {
	area := w.regionRect(r.at)
	if w.rowsIn.counts[r.at] == 0 {
		for chunk := range w.Chunks(area) {
			for range w.In(chunk) { // not yet saved
				return false
			}
		}
		w.inMemory--
		delete(w.known, r.at)
		return true
	}
	// Legs that lead into it are cut short at ground that is no longer known. That may bring the region straight back.
	w.Walkers.Disturb(area.Grown(w.ChunkSize()), w.now, func() {
		r.stage, r.lastSeq, w.awaited, w.busy = leaving, w.committed+1, true, append(w.busy, r)
		r.stored = true
		w.inMemory--
		w.unloaded++
		w.Ground.Forget()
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
	}
	w.logRegion(r, components.RegionUnloaded, components.TransitionEvicted)
	if r.neededAt >= r.leftAt || w.rowsIn.counts[r.at] == 0 {
		w.load(r)
	} else {
		delete(w.known, r.at)
	}
	return spent
}

func (w *World) holdUnder(e ecs.Entity) {
	chunk, _ := w.Grid.ChunkOf(e)
	_ = w.Need(w.ChunkRect(chunk), nil) // nothing waits on it
}
