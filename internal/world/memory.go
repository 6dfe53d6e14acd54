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
	idlePercent = 65 // no region that nobody waits for is read, if it would go past this
	readPercent = 75 // nor is any other
	lowPercent  = 80 // new work is refused, and regions that nothing holds are evicted
	fullPercent = 90 // scripts and agents wait, and connections are refused
)

const (
	// thingBytes is about what one of a crowd takes in memory, of which tableBytes is its row in a table.
	thingBytes, tableBytes = 340, 140
	// heldPasses is how long a region counts as held, after somebody has needed it.
	heldPasses = 2 * PassesPerSecond
	// CollectEvery is how often memory should be collected and measured while [World.MemoryWanted].
	CollectEvery = time.Second
	// shedEvery leaves time for what one round of evictions has freed to be measured.
	shedEvery = 3 * PassesPerSecond / 2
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

// roomToCopy reports whether the budget could hold a larger copy of a table of some rows, beside the table.
func (w *World) roomToCopy(rows int64) bool { return w.memoryUnder(100) > rows*tableBytes*3/2 }

// roomForRows returns how many more rows fit in a share of the budget, beyond those that are on their way in.
func (w *World) roomForRows(percent int64) int {
	var spare, largest int64
	for table := range w.entities.Tables(0) {
		spare, largest = spare+int64(table.Room()), max(largest, int64(table.Len()+table.Room()))
	}
	// A table's spare rows are counted as needed already. To go beyond them, it must be held twice while it grows.
	bytes := w.memoryUnder(percent)
	rows := min(bytes/(thingBytes-tableBytes), spare)
	if bytes > 0 && w.roomToCopy(largest) {
		rows += (bytes - rows*(thingBytes-tableBytes)) / thingBytes
	}
	return int(min(rows, math.MaxInt32)) - w.rowsOnTheirWay(math.MaxInt)
}

// shed evicts the regions that nothing has held for longest, while memory is low or somebody waits for room.
func (w *World) shed() {
	if w.memory.evicted && slices.ContainsFunc(w.regions.busy, func(r *region) bool { return r.stage != entering }) {
		return
	}
	if w.memory.evicted {
		w.memory.evicted, w.memory.shedAt = false, w.pass+shedEvery
		if w.memory.lacking.Load() == 0 && w.MemoryLow() != nil { // otherwise the next region takes the room
			w.trimTables()
		}
	}
	lacking := w.memory.lacking.Load()
	if w.memoryUnder(lowPercent) < 0 {
		lacking = max(lacking, -w.memoryUnder(readPercent))
	}
	if lacking <= 0 || w.pass < w.memory.shedAt {
		return
	}
	w.memory.shedAt = w.pass + shedEvery
	idle := slices.SortedFunc(maps.Values(w.regions.known), func(a, b *region) int {
		return cmp.Or(cmp.Compare(a.heldAt, b.heldAt), a.at.Compare(b.at))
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
		lacking, w.memory.evicted = lacking-int64(rows)*(thingBytes-tableBytes), true
	}
	freed := w.memory.evicted || w.trimTables()
	for _, r := range w.regions.queue {
		r.refused = !freed
	}
}

func (w *World) held(r *region) bool { return r.heldAt > 0 && w.pass-r.heldAt <= heldPasses }

// trimTables gives back the room that evicted things took, and reports whether there was much of it.
func (w *World) trimTables() (trimmed bool) {
	for table := range w.entities.Tables(0) {
		if room := table.Room(); room > table.Len()/3 {
			table.Trim()
			trimmed = trimmed || table.Room() < room
		}
	}
	return trimmed
}
