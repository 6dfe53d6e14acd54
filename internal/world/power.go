package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// Powered reports whether a thing has the power that it needs. One that draws none always has.
func (w *World) Powered(e ecs.Entity) bool {
	consumer := w.Consumers.Get(e)
	return consumer == nil || consumer.Powered
}

// restrain holds a walker while anything keeps it from walking, and otherwise lets it go as of a tick.
func (w *World) restrain(e ecs.Entity, at components.Ticks) {
	if w.Movements.Has(e) {
		j := w.paths.byID[w.Identities.Get(e).ID]
		w.Walkers.Hold(e, !w.Powered(e) || w.gravity.Falling(e) || w.orders.paused[e] || j != nil && !j.Planned, at)
	}
}
