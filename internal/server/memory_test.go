package server

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/throng/throng/internal/config"
)

func TestABudgetTypedInMegabytesIsRefusedByName(t *testing.T) {
	options := Options{Config: config.Default(), DataDir: t.TempDir()}
	options.Config.World.MemoryBudgetBytes = 600
	if _, err := Open(options); err == nil || !strings.Contains(err.Error(), "World.MemoryBudgetBytes is 600 bytes") {
		t.Errorf("opening gave %v", err)
	}
}

func TestWithNoBudgetTheMachineGivesOneThatBoundsScriptsAndReaders(t *testing.T) {
	options := Options{Config: config.Default(), Log: slog.New(slog.DiscardHandler)}
	settings := &options.Config
	settings.Limits.MaxLuaMemoryBytesTotal, settings.Transport.MaxQueuedBytesInAll = 1<<60, 1<<60
	err := options.fitToMemory()
	budget := int(settings.World.MemoryBudgetBytes)
	if err != nil || budget < leastBudgetBytes || budget > 1<<50 || settings.Limits.MaxLuaMemoryBytesTotal != budget/3 ||
		settings.Transport.MaxQueuedBytesInAll != budget/16 {
		t.Errorf("the budget is %d, with %d and %d: %v", budget, settings.Limits.MaxLuaMemoryBytesTotal,
			settings.Transport.MaxQueuedBytesInAll, err)
	}
}
