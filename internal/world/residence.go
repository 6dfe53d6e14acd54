package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
)

// entitiesPerPass bounds the entities that one pass takes into memory or out of it.
const entitiesPerPass = 11_000

// enterTime ends a pass's taking in sooner, on a machine that is slow or busy.
const enterTime = 35 * time.Millisecond

// arrival is a stored entity, decoded by a worker. The first in each chunk brings the chunk's terrain.
type arrival struct {
	doc   components.Entity
	chunk components.Chunk
	patch *terrain.Patch
	files disk.Edit
	pose  *design.Pose
	posed *design.Design // of which pose is one, and which may have been hidden since
	bytes int            // of its row
}

// load starts to bring a region into memory.
func (w *World) load(r *region) {
	rows := w.writes.rowsIn.counts[r.at]
	if r.stage = reading; rows == 0 {
		w.settleIn(r)
		return
	}
	w.regions.expected = max(w.regions.expected, rows)
	var arrivals []*arrival
	var overrides map[components.Chunk]wild.NaturalOverrides
	w.read(func() (err error) {
		if arrivals, err = w.readRows(r.at, rows); err == nil {
			overrides, err = w.readOverrides(r.at)
		}
		return err
	}, func(err error) {
		if err != nil {
			w.retry(r, err)
			return
		}
		maps.Copy(w.overrides, overrides)
		r.stage, r.arrivals, r.retryWait, w.regions.busy = entering, arrivals, 0, append(w.regions.busy, r)
	})
}

// maxRetrySeconds is the longest wait before a region that could not be read is read again.
const maxRetrySeconds = 60

// retry closes a region whose reading has failed, for a second at first and for twice as long after each failure.
func (w *World) retry(r *region, err error) {
	r.stage, r.retryWait = broken, min(max(2*r.retryWait, seconds(1)), seconds(maxRetrySeconds))
	w.log.Error("a region cannot be read, and will be tried again",
		"x", r.at.X, "z", r.at.Z, "inSeconds", int(r.retryWait/PassesPerSecond), "error", err)
	w.chores.Add(w.pass+r.retryWait, func() { w.load(r) })
}

// readRows runs on a worker. It sorts by chunk, so that neighbours in the world are neighbours in the tables.
func (w *World) readRows(at Region, rows int) ([]*arrival, error) {
	byChunk := map[components.Chunk][]*arrival{}
	for _, s := range []space{stillRows, walkerRows} {
		err := w.store.Scan(s.key(at.append(nil)), func(key, value []byte) error {
			doc, err := codec.DecodeEntity(value)
			if err != nil {
				return fmt.Errorf("row %x: %w", key, err)
			}
			p := doc.Components.Transform.Position
			chunk := w.Grid.ChunkAt(p.X, p.Z)
			a := &arrival{doc: doc, chunk: chunk, bytes: len(value)}
			if states := doc.Components.PartStates; states != nil {
				if d, built := w.Designs.Get(doc.BlueprintID); built {
					a.pose, a.posed = d.Posed(states.Parts), d
				}
			}
			if byChunk[chunk] = append(byChunk[chunk], a); doc.Components.Computer != nil {
				a.files, err = w.readFiles(doc.ID)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	arrivals := make([]*arrival, 0, rows)
	for chunk := range w.Chunks(w.regionRect(at)) {
		if found := byChunk[chunk]; found != nil {
			found[0].patch, arrivals = new(terrain.Patch), append(arrivals, found...)
			w.Terrain.Fill(found[0].patch, chunk)
			delete(byChunk, chunk)
		}
	}
	if len(byChunk) > 0 {
		return nil, errors.New("a row is filed under a region that it does not stand in")
	}
	return arrivals, nil
}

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
	w.workers.takeReads()
	budget, deadline := entitiesPerPass, w.Clock().Add(enterTime)
	// growing a large table takes most of a pass, so it is done while the worker reads
	if w.regions.expected > 0 && len(w.regions.busy) == 0 {
		for table := range w.entities.Tables(0) {
			if table.Len() > w.regions.expected {
				table.Reserve(w.regions.expected)
			}
		}
	}
	w.regions.expected = 0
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
			budget -= w.enter(r, budget, deadline)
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

// An entity counts against entitiesPerPass once, and once more for each of these in its row, or in filing its solids.
const enterBytes, enterWork = 2048, time.Microsecond

func (w *World) enter(r *region, budget int, deadline time.Time) (spent int) {
	const perLookAtClock = 256
	for ; spent < budget && len(r.arrivals) > 0; r.arrivals = r.arrivals[1:] {
		a, began := r.arrivals[0], w.Work()
		if a.patch != nil {
			w.Ground.Adopt(a.chunk, a.patch)
		}
		e := w.insert(&a.doc)
		if a.pose != nil {
			if d, _ := w.Designs.Get(a.doc.BlueprintID); d == a.posed {
				w.poses[e] = a.pose
			}
		}
		if len(a.files) > 0 {
			w.Machine(e).Disk.Apply(a.files)
		}
		_, ordered := w.orders.underWay[e]
		*w.filings.Get(e) = filing{stored: true, storedIn: r.at, shown: true, shownIn: a.chunk, ordered: ordered}
		w.chargeLoaded(e, a.bytes)
		if obstacle, solid := w.obstacleOf(e); solid {
			w.block(e, obstacle) // no leg has been swept here: the ground is not yet known
		}
		if w.systems.loaded(e); ordered {
			w.holdUnder(e)
		}
		spent += 1 + a.bytes/enterBytes + int((w.Work()-began)/enterWork)
		if len(r.arrivals)%perLookAtClock == 0 && !w.workers.inline && w.Clock().After(deadline) {
			spent = budget
		}
	}
	if len(r.arrivals) == 0 {
		r.arrivals = nil
		w.settleIn(r)
	}
	return min(spent, budget)
}

// settleIn makes a region resident.
func (w *World) settleIn(r *region) {
	r.stage, r.neededAt = resident, w.pass
	w.regions.inMemory++
	if r.stored {
		r.stored = false
		w.regions.unloaded--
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
	settings, rows := &w.Config.World, w.writes.rowsIn.counts[r.at]
	next := r.wantedAt + seconds(settings.RegionIdleSeconds)
	if settings.KeepAwake && rows > 0 {
		next = w.pass + seconds(settings.RegionIdleSeconds)
	}
	if r.active && next <= w.pass {
		// Each wanderer finishes its leg, finds the region asleep and is saved, so the writing is spread out.
		r.active, r.wanted = false, false
		w.regions.active--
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
	// Legs that lead into it are cut short at ground that is no longer known. That may bring the region straight back.
	w.Walkers.Disturb(area.Grown(w.ChunkSize()), w.now, func() {
		r.stage, r.lastSeq, w.writes.awaited, w.regions.busy = leaving, w.writes.committed+1, true, append(w.regions.busy, r)
		r.stored = true
		w.regions.inMemory--
		w.regions.unloaded++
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
		delete(w.overrides, chunk)
	}
	w.logRegion(r, components.RegionUnloaded, components.TransitionEvicted)
	if r.neededAt >= r.leftAt || w.writes.rowsIn.counts[r.at] == 0 {
		w.load(r)
	} else {
		delete(w.regions.known, r.at)
	}
	return spent
}

func (w *World) holdUnder(e ecs.Entity) {
	chunk, _ := w.Grid.ChunkOf(e)
	_ = w.Need(w.ChunkRect(chunk), nil) // nothing waits on it
}
