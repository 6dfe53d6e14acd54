package world

import (
	"errors"
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// ErrWait says that something is being read from the store, and that the caller should ask again next pass.
var ErrWait = errors.New("the world is loading what this needs")

// RegionLoadLimiter is asked before a region is read from disk on somebody's behalf. An error refuses the read.
type RegionLoadLimiter func() error

// regions is which ground is in memory.
//
// Invariant: an entity in memory stands in a region that has a record, and its row, if it has one, is in such a
// region too. A region with no record has no entity in memory; if it also has no rows, it is as good as loaded.
type regions struct {
	known                      map[Region]*region
	busy                       []*region // entering, leaving or dropping, oldest first
	spareBusy                  []*region
	rousing                    []Region // woken, and yet to have their wanderers set off
	queue                      []*region
	coming                     []*region  // reading or entering
	spare                      *arrivals  // for the next that is read
	growing                    *ecs.Table // whose new arrays a worker is making
	unloaded, inMemory, active int
}

// stage is how far a region is into memory. Only at resident is it Dormant or Active, and fit to be changed.
type stage uint8

const (
	queued   stage = iota // it waits for its turn to be read, or for memory
	reading               // a worker is decoding its rows
	entering              // its entities go into the tables, some each pass
	resident
	leaving  // untouched, and waiting for its last batch to be durable; needing it brings it straight back
	dropping // its entities come out of the tables, some each pass; needing it has it read again
	broken   // its rows could not be read, and it waits to be tried again
)

type region struct {
	at     Region
	stage  stage
	active bool
	stored bool                        // it is counted among the unloaded
	cause  components.RegionTransition // of its next change of state
	// The passes at which it was last needed in memory, and last wanted Active.
	neededAt, wantedAt Passes
	wanted             bool
	watched            bool // by the last one who wanted it

	heldAt  Passes // by an action, a watcher, a body, a process or a walk; zero if it never was
	alarmed bool   // an event is due or a walk is under way in it, and it has yet to be read
	refused bool   // there is no memory for it, and nothing to evict
	stays   int    // how often it has become resident

	arrivals  *arrivals
	stranded  []ecs.Entity // riders that have arrived, and are set down once all the ground is there
	retryWait Passes       // after the last failure to read it
	lastSeq   uint64       // the batch that must be durable before it is dropped
	leftAt    Passes
}

// holdEvery is how often those who keep regions in memory say so. It is under the shortest idle time.
const holdEvery = PassesPerSecond / 2

// marginChunks is how far beyond an area the ground must be loaded: parts overhang their chunk, and whether a
// chunk's ground is known depends on its neighbours.
const marginChunks = 2

func floorDiv(a, b int32) int32 { return (a - (a%b+b)%b) / b }

func (w *World) regionOf(chunk components.Chunk) Region {
	size := int32(w.Config.World.RegionSizeChunks)
	return Region{X: floorDiv(chunk.X, size), Z: floorDiv(chunk.Z, size)}
}

func (w *World) regionAt(p components.Vec3) Region { return w.regionOf(w.Grid.ChunkAt(p.X, p.Z)) }

func (w *World) regionRect(at Region) geom.Rect {
	size := int32(w.Config.World.RegionSizeChunks)
	first := components.Chunk{X: at.X * size, Z: at.Z * size}
	return w.ChunkRect(first).Union(w.ChunkRect(components.Chunk{X: first.X + size - 1, Z: first.Z + size - 1}))
}

// regionsNear yields the regions that an area and its margin touch. It is safe on any goroutine.
func (w *World) regionsNear(area geom.Rect) iter.Seq[Region] {
	return w.regionsIn(area.Grown(marginChunks * w.ChunkSize()))
}

func (w *World) regionsIn(area geom.Rect) iter.Seq[Region] {
	return func(yield func(Region) bool) {
		from, to := w.regionAt(components.Vec3{X: area.MinX, Z: area.MinZ}),
			w.regionAt(components.Vec3{X: area.MaxX, Z: area.MaxZ})
		for z := from.Z; z <= to.Z; z++ {
			for x := from.X; x <= to.X; x++ {
				if !yield(Region{X: x, Z: z}) {
					return
				}
			}
		}
	}
}

func (w *World) loaded(at Region) bool {
	if r := w.regions.known[at]; r != nil {
		return r.stage == resident
	}
	return w.writes.rowsIn.counts[at] == 0
}

// Loaded reports whether all that stands in a chunk is in memory.
func (w *World) Loaded(chunk components.Chunk) bool { return w.loaded(w.regionOf(chunk)) }

// Need keeps an area and its margin in memory, and starts to read what is not. It returns nil if all is there,
// [ErrWait] if it will be, and otherwise a refusal. The load limiter may be nil.
func (w *World) Need(area geom.Rect, loadLimiter RegionLoadLimiter) error {
	return w.hold(area, loadLimiter, components.TransitionTouched)
}

// Watch is Need for ground that somebody can see, which must also be stepped. It holds for a second.
func (w *World) Watch(area geom.Rect, loadLimiter RegionLoadLimiter) error {
	return w.hold(area, loadLimiter, components.TransitionWatched)
}

func (w *World) hold(area geom.Rect, loadLimiter RegionLoadLimiter, why components.RegionTransition) (err error) {
	for at := range w.regionsNear(area) {
		if w.wouldRead(at) && loadLimiter != nil {
			if refusal := loadLimiter(); refusal != nil {
				err = refusal
				continue
			}
		}
		r := w.holdRegion(at, why)
		if why == components.TransitionWatched {
			w.wake(r, why)
		}
		switch {
		case r.stage == broken:
			err = unreadable("The ground there could not be read from the store", r.retryWait)
		case r.stage == queued && r.refused:
			err = w.memoryRefusal("so the ground there cannot be loaded")
		case r.stage != resident && err == nil:
			err = ErrWait
		}
	}
	return err
}

// wouldRead reports whether holding a region would have it read from the store, where otherwise it might not be.
func (w *World) wouldRead(at Region) bool {
	if r := w.regions.known[at]; r != nil {
		return r.stage == queued && !w.awaited(r)
	}
	return w.writes.rowsIn.counts[at] > 0
}

// holdRegion is region, for somebody who needs it even if memory is short.
func (w *World) holdRegion(at Region, why components.RegionTransition) *region {
	r := w.region(at, why)
	r.heldAt = max(w.pass, 1)
	return r
}

// dueRegion is region, for work that asks only once. Others are evicted for it if need be.
func (w *World) dueRegion(at Region, why components.RegionTransition) *region {
	r := w.region(at, why)
	r.alarmed = r.stage == queued || r.stage == dropping || r.stage == broken
	return r
}

// region returns a region's record, on its way into memory if it is not there.
func (w *World) region(at Region, why components.RegionTransition) *region {
	r := w.regions.known[at]
	if r == nil {
		r = &region{at: at, cause: why, stored: w.writes.rowsIn.counts[at] > 0}
		w.regions.known[at] = r
		w.load(r)
	}
	if r.neededAt = w.pass; r.stage == leaving {
		r.cause = why
		w.settleIn(r)
	}
	return r
}

// occupy gives a record to the region that an entity has come into. It brings back none that is being evicted.
func (w *World) occupy(at Region) {
	if r := w.regions.known[at]; r == nil || w.Config.World.KeepAwake && r.stage == resident {
		if r = w.region(at, components.TransitionTouched); w.Config.World.KeepAwake {
			w.wake(r, components.TransitionTouched)
		}
	}
}

// wake has a region stepped, now or as soon as it is in memory.
func (w *World) wake(r *region, why components.RegionTransition) {
	r.wanted, r.wantedAt, r.watched = true, w.pass, why == components.TransitionWatched
	if r.stage == resident && !r.active {
		r.active = true
		w.regions.active++
		w.logRegion(r, components.RegionActive, why)
		// Waking may be asked for in the middle of a pass over the walkers, so they are roused after it.
		w.regions.rousing = append(w.regions.rousing, r.at)
	}
}

func (w *World) logRegion(r *region, state components.RegionState, why components.RegionTransition) {
	if w.writes.rowsIn.counts[r.at] > 0 {
		w.log.Info("region", "x", r.at.X, "z", r.at.Z, "state", state, "reason", why)
	}
}

// holdRegions keeps in memory the ground under bodies, walkers with a goal and live processes.
func (w *World) holdRegions() {
	for _, p := range w.bodies.present {
		w.holdUnder(p.body)
	}
	w.holdMoveOrders()
	w.holdRoutines()
	if w.Config.World.Scripts && len(w.Processes.runBy) > 0 {
		w.holdMachines()
	}
}
