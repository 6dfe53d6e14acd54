package walk

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// pursue sweeps the next leg towards the goal.
func (w *stepper) pursue(k *walker, at, now components.Ticks) {
	if k.resuming {
		at = k.Since
	}
	if k.held || w.drops(k, at) {
		k.resuming, k.blocked = false, components.Blocked{}
		w.approach(k, geom.Around(k.Position, 0))
		w.wait(k, at, never)
		return
	}
	aim, step := k.Goal.Value, k.step()
	if k.Routed {
		w.tell(k, func(host Host, e ecs.Entity) { aim = host.Steer(e) })
	}
	remaining := k.span(aim)
	if remaining == 0 || step <= 0 {
		w.end(k, components.Blocked{}, at)
		return
	}
	// A leg that another follows is a whole number of steps, so that the walk does not stutter.
	meters := max(1, math.Floor(maxLegMeters/step)) * step
	ahead := k.Position.Add(aim.Sub(k.Position).Times(min(1, 2*meters/remaining)))
	who := w.approach(k, geom.Between(k.Position, ahead))
	k.who, k.aimX, k.aimZ = who, aim.X, aim.Z
	swept := w.ground.Sweep(k.retrace(meters))
	if k.Flying {
		swept.End.Y = k.heightOver(swept, aim)
	}
	switch {
	case k.span(swept.End) > 0:
		k.blocked, k.resuming = swept.Blocked, false
		w.launch(k, swept.End, at)
		k.over = k.arrives
		w.follow(k, at)
		w.moved(k, true)
	case swept.Unknown: // it waits for the ground to load, and asks again each pass
		k.blocked = components.Blocked{}
		w.wait(k, at, now+1)
	default:
		w.giveUp(k, swept.Blocked, at)
	}
}

func (w *stepper) approach(k *walker, area geom.Rect) (who components.OwnerID) {
	w.tell(k, func(host Host, e ecs.Entity) { who = host.Approach(e, area) })
	return who
}

// heightOver returns the height of a flight towards aim where a sweep of it has ended.
func (k *walker) heightOver(swept geom.Leg, aim components.Vec3) float64 {
	whole := distance(k.Position, aim)
	if whole == 0 {
		return aim.Y
	}
	return components.Round(k.Position.Y + (aim.Y-k.Position.Y)*distance(k.Position, swept.End)/whole)
}

// giveUp ends a walk that has been stopped, unless the host will look for another way.
func (w *stepper) giveUp(k *walker, cause components.Blocked, at components.Ticks) {
	var rerouted bool
	if k.Routed {
		w.tell(k, func(host Host, e ecs.Entity) { rerouted = host.Reroute(e, at) })
	}
	if rerouted {
		k.held, k.resuming, k.blocked = true, false, components.Blocked{}
		w.wait(k, at, never)
		return
	}
	w.end(k, cause, at)
}

func (w *stepper) end(k *walker, cause components.Blocked, at components.Ticks) {
	w.finish(k, cause, at)
	w.tell(k, func(host Host, e ecs.Entity) { host.Ended(e, cause) })
}

// drops reports whether a walker at rest has nothing under it. If so the host has it fall, and it is held.
func (w *stepper) drops(k *walker, at components.Ticks) bool {
	if !k.heavy || k.held || k.Flying {
		return false
	}
	under := w.ground.Sweep(k.retrace(0))
	if k.held = !under.Unknown && under.End.Y < k.Position.Y-geom.StepHeight; k.held {
		w.tell(k, func(host Host, e ecs.Entity) { host.Fall(e, under.End.Y, at) })
	}
	return k.held
}

// Gait is how a walker goes to its goal.
type Gait uint8

// The gaits.
const (
	Straight Gait = iota
	Routed        // by way of [Host.Steer]
	Flying
)

// Send starts a walker towards a goal, which is rounded to the millimetre. One with no speed stops at once.
func (w *Walkers) Send(e ecs.Entity, goal components.Vec3, gait Gait, now components.Ticks) {
	k := w.load(e)
	w.settle(&k, now)
	k.Goal, k.Blocked = components.Some(goal.Rounded()), components.Optional[components.Blocked]{}
	k.Order, k.Stop = components.OrderID{}, 0
	k.Since, k.resuming, k.Routed, k.Flying = now, false, gait == Routed, gait == Flying
	w.pursue(&k, now, now)
	w.store(&k)
	w.host.Moved(e, true)
}

// Halt stops a walker where it is. A wanderer strolls on after a pause.
func (w *Walkers) Halt(e ecs.Entity, now components.Ticks) {
	k := w.load(e)
	w.settle(&k, now)
	w.drops(&k, now)
	w.finish(&k, components.Blocked{}, now)
	w.store(&k)
}

// HaltSoon is Halt for one of many. Once the budget is spent the walker stops just the same, but is not yet at rest.
func (w *Walkers) HaltSoon(e ecs.Entity, now components.Ticks) {
	k := w.load(e)
	cut := w.cutShort(&k, now)
	if cut {
		k.dropGoal(k.Target.Value, components.Blocked{})
	}
	if w.store(&k); cut {
		w.host.Moved(e, true)
	} else {
		w.Halt(e, now)
	}
}

// SetHeight puts a walker that is not on a leg higher or lower, with all else as it is.
func (w *Walkers) SetHeight(e ecs.Entity, y float64) {
	k := w.load(e)
	k.Position.Y = y
	w.store(&k)
	w.host.Moved(e, true)
}

// Hold stops a walker where it is, with its goal, or lets it go on. It may be let go as of a tick that has passed,
// and the next Advance makes up the walk.
func (w *Walkers) Hold(e ecs.Entity, held bool, at components.Ticks) {
	k := w.load(e)
	if k.held == held {
		return
	}
	switch k.held = held; {
	case held:
		w.settle(&k, at)
		k.blocked, k.resuming = components.Blocked{}, false
		w.wait(&k, at, never)
	case k.Goal.Set || k.led():
		k.due = at
	default:
		k.rouse(at)
	}
	w.store(&k)
}
