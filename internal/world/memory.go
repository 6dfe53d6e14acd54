package world

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// What happens as the process needs more of World.MemoryBudgetBytes, in percent. The rest is for garbage, and for what
// is under way.
const (
	readPercent = 75 // no region is read that would go past this
	lowPercent  = 80 // new work is refused, and regions that nothing holds are evicted
	fullPercent = 90 // scripts and agents wait, and connections are refused
)

const (
	// thingBytes is about what one of a crowd takes in memory, of which tableBytes is its row in a table.
	thingBytes, tableBytes = 340, 140
	// heldPasses is how long a region counts as held, after somebody has needed it.
	heldPasses = 2 * PassesPerSecond
	// shedEvery leaves time for what one round of evictions has freed to be measured.
	shedEvery = 3 * PassesPerSecond
)

// memoryUse is what the world knows of the process's memory.
type memoryUse struct {
	needed  atomic.Int64 // zero if nobody measures it
	lacking atomic.Int64 // bytes, for the regions that somebody is waiting for

	short   bool // some queued region has no room
	shedAt  Passes
	evicted bool // since the tables were last trimmed
}

// SetMemoryNeeded says what the process takes, garbage aside. It is safe on any goroutine.
func (w *World) SetMemoryNeeded(bytes int64) { w.memory.needed.Store(bytes) }

// MemoryNeeded returns what SetMemoryNeeded was last told. It is safe on any goroutine.
func (w *World) MemoryNeeded() int64 { return w.memory.needed.Load() }

// MemoryWanted reports whether anything is waiting for memory to be freed. It is safe on any goroutine.
func (w *World) MemoryWanted() bool {
	return w.memory.lacking.Load() > 0 || w.memoryUnder(lowPercent) < 0
}

// memoryUnder returns how far the process is under a share of its budget.
func (w *World) memoryUnder(percent int64) int64 {
	if needed := w.memory.needed.Load(); needed > 0 {
		return w.Config.World.MemoryBudgetBytes/100*percent - needed
	}
	return math.MaxInt64 / 2
}

// MemoryLow returns a refusal while nothing more should be taken on. It is safe on any goroutine.
func (w *World) MemoryLow() error { return w.refuseOver(lowPercent, "so nothing can be added") }

// MemoryFull returns a refusal while even what has been taken on should wait. It is safe on any goroutine.
func (w *World) MemoryFull() error { return w.refuseOver(fullPercent, "so it takes no more visitors") }

func (w *World) refuseOver(percent int64, outcome string) error {
	if w.memoryUnder(percent) >= 0 {
		return nil
	}
	return w.memoryRefusal(outcome)
}

func (w *World) memoryRefusal(outcome string) error {
	return &wire.Refusal{Code: wire.Unavailable, RetryAfter: 10 * time.Second, Sentence: fmt.Sprintf(
		"The server's memory is near World.MemoryBudgetBytes (%d), %s for now.", w.Config.World.MemoryBudgetBytes, outcome)}
}

// roomForRows returns how many more rows may be read, beyond those that are on their way in.
func (w *World) roomForRows() int {
	bytes := w.memoryUnder(readPercent)
	for table := range w.entities.Tables(0) {
		bytes += int64(table.Room()) * tableBytes // it is counted as needed already
	}
	return int(min(bytes/thingBytes, math.MaxInt32)) - w.rowsOnTheirWay(math.MaxInt)
}

// shed evicts the regions that nothing has held for longest, while memory is low or somebody waits for room.
func (w *World) shed() {
	lacking := max(w.memory.lacking.Load(), -w.memoryUnder(lowPercent))
	if len(w.regions.busy) > 0 || w.pass < w.memory.shedAt || lacking <= 0 && !w.memory.evicted {
		return
	}
	w.memory.shedAt = w.pass + shedEvery
	if w.memory.evicted {
		w.memory.evicted = false
		w.trimTables()
		return
	}
	idle := slices.SortedFunc(maps.Values(w.regions.known), func(a, b *region) int {
		return cmp.Or(cmp.Compare(a.heldAt, b.heldAt), a.at.compare(b.at))
	})
	for _, r := range idle {
		rows := w.writes.rowsIn.counts[r.at]
		if lacking <= 0 || r.stage != resident || rows == 0 || w.held(r) {
			continue
		}
		if r.active {
			w.doze(r, components.TransitionEvicted)
		}
		r.neededAt, r.wanted = w.pass-1, false
		w.leave(r)
		lacking, w.memory.evicted = lacking-int64(rows)*thingBytes, true
	}
	for _, r := range w.regions.queue {
		r.refused = !w.memory.evicted
	}
}

func (w *World) held(r *region) bool { return r.heldAt > 0 && w.pass-r.heldAt <= heldPasses }

// trimTables gives back the room that evicted things took, if memory is low. Otherwise the next region will take it.
func (w *World) trimTables() {
	if w.MemoryLow() != nil {
		for table := range w.entities.Tables(0) {
			table.Trim()
		}
		w.Ground.Trim()
	}
}
