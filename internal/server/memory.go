package server

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/internal/world"
)

// leastBudgetBytes is enough for an empty world and a few players.
const leastBudgetBytes = 128_000_000

// fitToMemory settles the budget, and lowers the limits that would let one kind of thing take most of it.
func (o *Options) fitToMemory() error {
	settings := &o.Config
	if given := settings.World.MemoryBudgetBytes; given > 0 && given < leastBudgetBytes {
		return fmt.Errorf("World.MemoryBudgetBytes is %d bytes, and a server needs at least %d", given, leastBudgetBytes)
	}
	budget := cmp.Or(settings.World.MemoryBudgetBytes, memory.DefaultBudget())
	settings.World.MemoryBudgetBytes = budget
	memory.Limit(budget)
	lower := func(name string, limit *int, most int64) {
		if int64(*limit) > most {
			*limit = int(most)
			o.Log.Info("a limit is lowered to fit World.MemoryBudgetBytes", "limit", name, "bytes", most)
		}
	}
	lower("Limits.MaxLuaMemoryBytesTotal", &settings.Limits.MaxLuaMemoryBytesTotal, budget/3)
	lower("Limits.MaxFieldBytes", &settings.Limits.MaxFieldBytes, budget/8)
	lower("Transport.MaxQueuedBytesInAll", &settings.Transport.MaxQueuedBytesInAll, budget/16)
	return nil
}

// memoryWatch is what watchMemory remembers.
type memoryWatch struct {
	collectedAt, readAt time.Time
	last                memory.Reading
}

// latelySeconds is about how long what has been allocated counts towards the collector's headroom.
const latelySeconds = 5

// watchMemory tells the world what the process needs.
func (s *Server) watchMemory(watch *memoryWatch) {
	w := s.Loop.World
	if w.MemoryWanted() && time.Since(watch.collectedAt) > world.CollectEvery {
		runtime.GC()
		watch.collectedAt = time.Now()
	}
	reading, was := memory.Read(), w.MemoryLow() != nil
	kept := math.Exp(-time.Since(watch.readAt).Seconds() / latelySeconds)
	reading.Lately = int64(float64(watch.last.Lately)*kept) + reading.Allocated - watch.last.Allocated
	watch.last, watch.readAt = reading, time.Now()
	reading.FitHeadroom()
	w.SetMemoryNeeded(reading.Needed)
	switch low := w.MemoryLow() != nil; {
	case low && !was:
		s.options.Log.Warn("memory is near World.MemoryBudgetBytes, so regions are evicted and new work is refused",
			"neededBytes", reading.Needed, "budgetBytes", w.Config.World.MemoryBudgetBytes)
	case was && !low:
		s.options.Log.Info("memory has room again", "neededBytes", reading.Needed)
	}
}
