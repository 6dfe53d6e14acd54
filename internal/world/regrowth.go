package world

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/wild"
)

const (
	// regrowthWorkPerPass bounds what one pass spends on regrowth, but for the object that it is in the middle of.
	regrowthWorkPerPass = time.Millisecond
	// regrowthRetry is how long a chunk waits for somebody to step aside, or for the ground beside it to be read.
	regrowthRetry = 10 * components.TicksPerSecond
	// sowLooks is what storing and announcing one object counts as.
	sowLooks = 500
)

// regrowth is when to look at each chunk in memory that has felled wild trees or bushes. It holds no region in memory
// and wakes none: a chunk on disk catches up once it is read.
type regrowth struct {
	due   map[components.Chunk]components.Ticks
	queue schedule.Queue[components.Ticks, regrowthVisit]
}

type regrowthVisit struct {
	chunk components.Chunk
	due   components.Ticks
}

func (r *regrowth) calledOff(v regrowthVisit) bool {
	due, planned := r.due[v.chunk]
	return !planned || due != v.due
}

// planRegrowth has a chunk looked at no later than a tick.
func (w *World) planRegrowth(chunk components.Chunk, at components.Ticks) {
	r := &w.regrowth
	if due, planned := r.due[chunk]; w.regrowTicks() == 0 || planned && due <= at {
		return
	}
	r.due[chunk] = at
	r.queue.Add(at, regrowthVisit{chunk, at})
	r.queue.Weed(r.calledOff)
}

func (w *World) regrowTicks() components.Ticks {
	return components.Ticks(w.Config.World.RegrowSeconds) * components.TicksPerSecond
}

// resumeRegrowth plans for a region that has come into memory.
func (w *World) resumeRegrowth(at Region) {
	for chunk := range w.Chunks(w.regionRect(at)) {
		for _, override := range w.overrides[chunk] {
			if override.Gone {
				w.planRegrowth(chunk, override.Since+w.regrowTicks())
			}
		}
	}
}

func (w *World) runRegrowth() {
	r := &w.regrowth
	if due, waiting := r.queue.Next(); !waiting || due > w.now {
		return
	}
	for until := w.Work() + regrowthWorkPerPass; w.Work() < until; w.Spend(boxLooks) {
		visit, due := r.queue.Take(w.now)
		if !due {
			return
		}
		if !r.calledOff(visit) {
			delete(r.due, visit.chunk)
			w.regrowIn(visit.chunk, until)
		}
	}
}

func (w *World) regrowIn(chunk components.Chunk, until time.Duration) {
	for at := range w.regionsIn(w.ChunkRect(chunk).Grown(marginChunks * w.ChunkSize())) {
		if !w.loaded(at) { // something there may overhang it
			w.planRegrowth(chunk, w.now+regrowthRetry)
			return
		}
	}
	for _, override := range w.overrides[chunk] {
		due := override.Since + w.regrowTicks()
		switch {
		case !override.Gone:
		case due > w.now || w.Work() >= until:
			if o, _ := w.Terrain.Object(override.ID); wild.Grows(o) {
				w.planRegrowth(chunk, max(due, w.now+1))
			}
		default:
			w.regrowOne(chunk, override)
		}
	}
}

// regrowOne brings back an object whose time has come, as grown as if it had come back on time. One whose place is
// claimed or taken starts its wait again. So does one from format 1, which did not store when it was felled.
func (w *World) regrowOne(chunk components.Chunk, gone wild.NaturalOverride) {
	o, _ := w.Terrain.Object(gone.ID)
	if w.Spend(boxLooks); !wild.Grows(o) {
		return
	}
	w.Spend(sowLooks)
	sapling := wild.Sapling(o, components.PlayerID{}, gone.Since+w.regrowTicks())
	if gone.Since == 0 || w.Claims.At(chunk) != nil || o.At.Y < 0 || w.displaced(&sapling) {
		w.markGone(&sapling)
		return
	}
	switch e, blocked := w.InTheWay(&sapling); {
	case !blocked:
		w.Sow(&sapling)
	case w.Movements.Has(e):
		w.planRegrowth(chunk, w.now+regrowthRetry)
	default:
		w.markGone(&sapling)
	}
}

// markGone stores that a wild object is not there, and starts its wait.
func (w *World) markGone(t *wild.Thing) {
	since := max(w.now, 1)
	if chunk := w.override(t, wild.NaturalOverride{ID: t.ID, Gone: true, Since: since}); wild.Grows(t.Object) {
		w.planRegrowth(chunk, since+w.regrowTicks())
	}
}
