package walk

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// A walker with an Order is led: it chooses no leg for itself. When it needs one it is listed in [Walkers.Asking], and
// stands until [Walkers.Lead] says what it does next.
func (s *State) led() bool { return !s.Order.IsZero() }

// ask lists a walker as needing a leg.
func (k *walker) ask() { k.due, k.asks = never, true }

// Asking returns the led walkers that have come to need a leg since the last call. The next Advance makes it stale.
func (w *Walkers) Asking() []ecs.Entity {
	asking := w.asking
	w.asking = w.asking[:0]
	return asking
}

// Join stops a walker where it is, and has it led towards a goal.
func (w *Walkers) Join(e ecs.Entity, order components.OrderID, stop int, goal components.Vec3, now components.Ticks) {
	k := w.load(e)
	if !w.cutShort(&k, now) {
		w.settle(&k, now)
		k.Since, k.announced = now, false
		k.stand(k.Position)
		k.ask()
	}
	k.Order, k.Stop, k.Goal, k.Blocked = order, stop, components.Some(goal), components.Optional[components.Blocked]{}
	k.Routed, k.Flying, k.resuming, k.blocked = true, false, false, components.Blocked{}
	w.store(&k)
	w.host.Moved(e, true)
}

// Follower is a led walker that is at rest.
type Follower struct {
	At         components.Vec3
	StepMeters float64 // in a tick
	Stop       int
	Seed       uint32
	who        components.OwnerID
	heavy      bool
}

// Toward returns the walk that would be a follower's leg.
func (f *Follower) Toward(to geom.Vec2, meters float64) geom.Walk {
	return geom.Walk{
		From: f.At, ToX: components.Round(to.X), ToZ: components.Round(to.Z), MaxMeters: meters, Who: f.who,
		Careful: true, Heavy: f.heavy,
	}
}

// Follower describes a walker, and reports whether it needs a leg. Several goroutines may call it at once.
func (w *Walkers) Follower(e ecs.Entity) (f Follower, asking bool) {
	k := w.load(e)
	if k.Target.Set {
		k.Position = k.Target.Value
	}
	return Follower{k.Position, k.step(), k.Stop, k.seed, k.who, k.heavy}, k.led() && k.due == never && !k.held
}

// Move is what a follower does next.
type Move struct {
	// To is the end of a leg that has been swept towards Aim. Without one it stands, and asks again at Until, unless that
	// is zero.
	To    components.Optional[components.Vec3]
	Aim   geom.Vec2
	Until components.Ticks
	// Facing, unless it is zero, is the direction in which one that stands wants to go.
	Facing geom.Vec2
	// Promised has it saved.
	Promised bool
}

// turnDegrees is how far off its way one that stands may face. Each turn is news for watchers.
const turnDegrees = 30

// Lead gives a follower its move.
func (w *Walkers) Lead(e ecs.Entity, move *Move, now components.Ticks) {
	k := w.load(e)
	w.settle(&k, now)
	changed := move.Promised || move.To.Set || k.announced
	if move.To.Set {
		k.aimX, k.aimZ = move.Aim.X, move.Aim.Z
		w.launch(&k, move.To.Value, now)
		k.over = k.arrives
		w.follow(&k, now)
	} else {
		if k.stand(k.Position); k.announced {
			k.Since, k.announced = now, false
		}
		if yaw := yawOf(move.Facing); move.Facing != (geom.Vec2{}) && math.Abs(math.Remainder(yaw-k.Yaw, 360)) > turnDegrees {
			k.Yaw, changed = yaw, true
		}
		if k.due = move.Until; move.Until == 0 {
			k.due = never
		}
	}
	if w.store(&k); changed {
		w.host.Moved(e, move.Promised)
	}
}

// Redirect changes where a follower is bound. With no goal it waits at its stop, or short of it for a cause.
// [Walkers.Lead] follows.
func (w *Walkers) Redirect(e ecs.Entity, stop int, goal components.Optional[components.Vec3],
	cause components.Blocked) {
	s := w.Rows.Load(e)
	s.Stop, s.Goal, s.Routed, s.announced = stop, goal, goal.Set, true
	s.Blocked = components.Optional[components.Blocked]{Value: cause, Set: cause.Reason != components.BlockNone}
	w.Rows.Store(e, s)
}

// Dismiss ends a follower's order: it has arrived, or has been stopped by a cause.
func (w *Walkers) Dismiss(e ecs.Entity, cause components.Blocked, now components.Ticks) {
	k := w.load(e)
	w.settle(&k, now)
	w.end(&k, cause, now)
	w.store(&k)
}

// Recall has a led walker stop where it is, and ask for another leg.
func (w *Walkers) Recall(e ecs.Entity, now components.Ticks) {
	k := w.load(e)
	if !k.held && !w.cutShort(&k, now) {
		w.settle(&k, now)
		w.wait(&k, now, never)
		k.ask()
	}
	w.store(&k)
}

// carryOn sweeps again what is left of a led walker's leg, which others have planned theirs by.
func (w *stepper) carryOn(k *walker, at components.Ticks) {
	end := w.ground.Sweep(k.retrace(maxLegMeters)).End
	if distance(k.Position, end) == 0 {
		w.wait(k, at, never)
		k.ask()
		return
	}
	w.launch(k, end, at)
	k.over = k.arrives
	w.follow(k, at)
	w.moved(k, false)
}

// Prefetch makes it quicker to describe some followers next. The rows must be [Packed].
func (w *Walkers) Prefetch(followers []ecs.Entity) {
	w.round.packed.rows.Prefetch(followers)
	w.Transforms.Prefetch(followers)
	w.dues.Prefetch(followers)
}

// PrefetchToLead makes it quicker to lead some followers next.
func (w *Walkers) PrefetchToLead(followers []ecs.Entity) {
	w.Prefetch(followers)
	w.Grid.Prefetch(followers)
	w.round.scouts.Prefetch(followers)
}
