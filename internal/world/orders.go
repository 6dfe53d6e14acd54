package world

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/sandbox"
)

// Command gives some walkers an order in place of whatever each was doing, and returns its id. The caller fills in the
// order's Player, Stops, Routine, Random and Machine. No walker may be listed twice, and there must be one.
func (w *World) Command(order crowd.Order, walkers []ecs.Entity) components.OrderID {
	order.ID, order.Stops = w.NewGUID(), slices.Clone(order.Stops)
	for i := range order.Stops {
		order.Stops[i].At = order.Stops[i].At.Rounded()
	}
	members := make([]crowd.Member, len(walkers))
	for i, e := range walkers {
		who := w.Identities.Get(e)
		w.endOrders(e)
		if members[i] = (crowd.Member{Entity: e, Owner: who.Owner, Body: playersBody(who)}); order.Random {
			members[i].Stop = w.Random.IntN(len(order.Stops))
		}
		if order.Routine {
			w.endMoveOrder(e)
		} else {
			w.orders.underWay[e] = struct{}{}
		}
	}
	g := w.Crowds.Give(order, members, w.now)
	for _, e := range walkers {
		w.restrain(e, w.now)
		w.steerRiders(e)
	}
	w.fileRoutine(g)
	return order.ID
}

func playersBody(who components.Identity) bool {
	return who.Persistence == components.PersistenceCritical && who.Owner.Kind == components.OwnerPlayer
}

// endOrders ends a walker's ride, route, group order or routine. The caller then gives it something else to do.
func (w *World) endOrders(e ecs.Entity) {
	w.dismount(e)
	w.endPath(w.Identities.Get(e).ID)
	w.Crowds.Leave(e)
}

// OrderOf returns the order that a thing follows, or nil. Its Members count bodies too.
func (w *World) OrderOf(e ecs.Entity) *crowd.Order {
	if g := w.Crowds.GroupOf(e); g != nil {
		return g.Shown()
	}
	return nil
}

// OrdersWithout returns how many orders a player would have if some walkers left theirs.
func (w *World) OrdersWithout(player components.PlayerID, walkers []ecs.Entity) int {
	return w.Crowds.OrdersWithout(player, walkers)
}

// resumeOrder takes up the order of a walker that has come into memory.
func (w *World) resumeOrder(e ecs.Entity, owner components.OwnerID) {
	m := w.Movements.Get(e)
	if !m.Order.IsZero() && w.Crowds.Enter(e, owner, &m) == nil {
		w.Walkers.Halt(e, w.now)
	} else if w.underOrders(e, &m) {
		w.orders.underWay[e] = struct{}{}
	}
}

// underOrders reports whether a walker has a goal that it goes on to unseen.
func (w *World) underOrders(e ecs.Entity, m *components.Movement) bool {
	if m == nil || !m.Goal.Set {
		return false
	}
	g := w.Crowds.GroupOf(e)
	return g == nil || !g.Routine
}

// writeOrders keeps the orders in step with their walkers' rows.
func (w *World) writeOrders() {
	w.Crowds.DrainChanged(func(g *crowd.Group, over bool) {
		if !over {
			w.writes.batch.Set(orderRows.key(g.ID[:]), codec.Append(nil, &g.Order))
			return
		}
		w.writes.batch.Delete(orderRows.key(g.ID[:]))
		if g.Routine {
			w.routines.all = slices.DeleteFunc(w.routines.all, func(other *crowd.Group) bool { return other == g })
		} else if !g.Machine.IsZero() {
			w.Raise(g.Machine, EventGroupArrived, sandbox.Text(g.ID), sandbox.Number(g.Arrived), sandbox.Number(g.Blocked))
		}
	})
}

// saveLed saves an area's led walkers, but for those that were saved as they began to doze.
func (w *World) saveLed(area geom.Rect) {
	for chunk := range w.Chunks(area) {
		for _, e := range w.Grid.Moving(chunk) {
			if w.Crowds.Running(e) {
				w.save(e)
			}
		}
	}
}

// stepCrowds keeps the crowds' work out of the budget of the tick's other walking, since they have their own.
func (w *World) stepCrowds() {
	began := w.Work()
	w.Crowds.Step(w.now, TickWork-w.tickWork())
	w.budget.start += w.Work() - began
}
