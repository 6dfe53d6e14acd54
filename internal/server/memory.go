package server

import (
	"cmp"
	"fmt"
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
	lower("Transport.MaxQueuedBytesInAll", &settings.Transport.MaxQueuedBytesInAll, budget/16)
	return nil
}

// watchMemory tells the world what the process needs.
func (s *Server) watchMemory(collectedAt *time.Time) {
	w := s.Loop.World
	if w.MemoryWanted() && time.Since(*collectedAt) > world.CollectEvery {
		runtime.GC()
		*collectedAt = time.Now()
	}
	reading, was := memory.Read(), w.MemoryLow() != nil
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
