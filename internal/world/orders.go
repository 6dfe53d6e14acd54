package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/crowd"
)

// Command gives some walkers an order in place of whatever each was doing, and returns its id. The caller fills in the
// order's Player, Stops, Routine, Random and Machine. No walker may be listed twice, and there must be one.
func (w *World) Command(order crowd.Order, walkers []ecs.Entity) components.OrderID {
	for _, e := range walkers {
		w.SendRound(e, order.Stops[0].At, order.Stops[0].Level)
	}
	return w.NewGUID()
}

// OrderOf returns the order that a thing follows, or nil. It is only to be read.
func (w *World) OrderOf(ecs.Entity) *crowd.Order { return nil }

// OrdersWithout returns how many orders a player would have if some walkers left theirs.
func (w *World) OrdersWithout(components.PlayerID, []ecs.Entity) int { return 0 }
