package world

import (
	"time"

	"github.com/throng/throng/components"
)

// Timers returns how many timers are queued.
func (w *World) Timers() int { return w.timers.Len() }

// OweTicks puts a player's walkers so many ticks' work in debt.
func (w *World) OweTicks(player components.PlayerID, ticks int) {
	w.budget.debts[payer{player: player}] = &debt{at: w.now, owed: time.Duration(ticks) * WalkingWorkPerTick}
}
