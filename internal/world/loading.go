package world

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wild"
)

// maxRowsOnTheirWay bounds the rows that have been read and are not yet in the tables. A region waits only for those
// that are no larger than itself.
const maxRowsOnTheirWay = 50_000

// load starts to bring a region into memory, or queues it.
func (w *World) load(r *region) {
	rows := w.writes.rowsIn.counts[r.at]
	switch {
	case rows == 0:
		w.settleIn(r)
	case len(w.regions.queue) == 0 && w.mayRead(rows) && rows <= w.roomForRows(idlePercent):
		w.startReading(r)
	default:
		r.stage, w.regions.queue = queued, append(w.regions.queue, r)
	}
}

func (w *World) mayRead(rows int) bool {
	return w.workers.inline || w.rowsOnTheirWay(rows) < maxRowsOnTheirWay
}

// rowsOnTheirWay counts what is being read or entered, of the regions that have up to so many rows.
func (w *World) rowsOnTheirWay(largest int) (rows int) {
	for _, r := range w.regions.coming {
		if all := w.writes.rowsIn.counts[r.at]; all <= largest {
			rows += all
		}
	}
	return rows
}

// serveQueue starts to read the regions that there is room for. Those that somebody waits for go first, and then the
// smallest.
func (w *World) serveQueue() {
	if len(w.regions.queue) == 0 {
		w.memory.lacking.Store(0)
		w.memory.short = false
		return
	}
	rank := func(r *region) int64 {
		if w.awaited(r) {
			return int64(w.writes.rowsIn.counts[r.at]) - 1<<40
		}
		return int64(w.writes.rowsIn.counts[r.at])
	}
	slices.SortStableFunc(w.regions.queue, func(a, b *region) int { return cmp.Compare(rank(a), rank(b)) })
	awaitedRoom, idleRoom, lacking, short := w.roomForRows(readPercent), w.roomForRows(idlePercent), 0, false
	w.regions.queue = slices.DeleteFunc(w.regions.queue, func(r *region) bool {
		rows := w.writes.rowsIn.counts[r.at]
		awaitedRoom, idleRoom = awaitedRoom-rows, idleRoom-rows
		room := idleRoom
		if w.awaited(r) {
			room = awaitedRoom
		}
		short = short || room < 0
		switch {
		case room >= 0 && w.mayRead(rows):
			w.startReading(r)
			return true
		case room >= 0:
			r.refused = false
		case w.awaited(r):
			lacking = -room
		}
		return false
	})
	w.memory.lacking.Store(int64(lacking) * (thingBytes - tableBytes))
	if short && len(w.regions.coming) == 0 && !w.memory.short {
		w.memory.short = true
		w.log.Warn("some regions stay on disk, since World.MemoryBudgetBytes has no room for them",
			"regions", len(w.regions.queue))
	}
}

// awaited reports whether others should be evicted for a queued region.
func (w *World) awaited(r *region) bool { return w.held(r) || r.alarmed }

func (w *World) startReading(r *region) {
	rows, read := w.writes.rowsIn.counts[r.at], cmp.Or(w.regions.spare, new(arrivals))
	r.stage, r.refused, r.alarmed = reading, false, false
	w.regions.coming, w.regions.spare = append(w.regions.coming, r), nil
	var overrides map[components.Chunk]wild.NaturalOverrides
	w.read(func() (err error) {
		if err = w.readRows(r.at, rows, read); err == nil {
			overrides, err = w.readOverrides(r.at)
		}
		return err
	}, func(err error) {
		if err != nil {
			w.retry(r, err)
			return
		}
		maps.Copy(w.overrides, overrides)
		r.stage, r.arrivals, r.retryWait, w.regions.busy = entering, read, 0, append(w.regions.busy, r)
	})
}

// arrived notes that a region is no longer being read or entered.
func (w *World) arrived(r *region) {
	w.regions.coming = slices.DeleteFunc(w.regions.coming, func(other *region) bool { return other == r })
	if r.arrivals != nil && len(w.regions.queue) > 0 && !w.memory.short {
		w.regions.spare = r.arrivals.emptied()
	}
	r.arrivals = nil
}

// maxRetrySeconds is the longest wait before a region that could not be read is read again.
const maxRetrySeconds = 60

// retry closes a region whose reading has failed, for a second at first and for twice as long after each failure.
func (w *World) retry(r *region, err error) {
	w.arrived(r)
	r.stage, r.retryWait = broken, min(max(2*r.retryWait, seconds(1)), seconds(maxRetrySeconds))
	w.log.Error("a region cannot be read, and will be tried again",
		"x", r.at.X, "z", r.at.Z, "inSeconds", int(r.retryWait/PassesPerSecond), "error", err)
	w.chores.Add(w.pass+r.retryWait, func() { w.load(r) })
}

// An entity counts against entitiesPerPass once, and once more for each of these in its row, or in filing its solids.
const enterBytes, enterWork = 2048, time.Microsecond

func (w *World) enter(r *region, budget int, deadline time.Time) (spent int) {
	const perLookAtClock = 256
	for spent < budget && r.arrivals.left() > 0 {
		began := w.Work()
		bytes := w.enterNext(r)
		spent += 1 + bytes/enterBytes + int((w.Work()-began)/enterWork)
		if r.arrivals.left()%perLookAtClock == 0 && !w.workers.inline && w.Clock().After(deadline) {
			spent = budget
		}
	}
	if r.arrivals.left() == 0 {
		w.arrived(r)
		w.settleIn(r)
		for _, body := range r.stranded {
			if w.entities.Alive(body) {
				w.land(body)
			}
		}
		r.stranded = nil
	}
	return min(spent, budget)
}

// enterNext puts the next of a region's things in the tables, and returns the size of its row.
func (w *World) enterNext(r *region) (bytes int) {
	a, bytes := r.arrivals.take()
	r.arrivals.doc = a.doc // a local copy would be moved to the heap
	doc := &r.arrivals.doc
	chunk := w.Grid.ChunkAt(doc.Components.Transform.Position.X, doc.Components.Transform.Position.Z)
	if patch := r.arrivals.patches[chunk]; patch != nil {
		w.Ground.Adopt(chunk, patch)
		delete(r.arrivals.patches, chunk)
	}
	e := w.insert(doc)
	if doc.Owner.Kind == components.OwnerAgent && w.wasRiding(e) {
		r.stranded = append(r.stranded, e)
	}
	if a.pose != nil {
		if d, _ := w.Designs.Get(doc.BlueprintID); d == a.posed {
			w.poses[e] = a.pose
		}
	}
	if len(a.files) > 0 {
		w.Machine(e).Disk.Apply(a.files)
	}
	_, ordered := w.orders.underWay[e]
	*w.filings.Get(e) = filing{stored: true, storedIn: r.at, shown: true, shownIn: chunk, ordered: ordered}
	w.chargeLoaded(e, bytes)
	if obstacle, solid := w.obstacleOf(e); solid {
		w.block(e, obstacle) // no leg has been swept here: the ground is not yet known
	}
	w.systems.loaded(e)
	if ordered {
		w.holdUnder(e)
	}
	return bytes
}
