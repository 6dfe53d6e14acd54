package systems

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// pursue sweeps the next leg towards the goal.
func (w *Walkers) pursue(k walker, at, now components.Ticks) {
	if k.resuming {
		at = k.Since
	}
	if k.held || w.drops(k, at) {
		k.resuming, k.blocked = false, components.Blocked{}
		w.host.Approach(k.entity, geom.Around(k.Position, 0))
		w.wait(k, at, never)
		return
	}
	aim, step := k.Goal.Value, k.step()
	if k.Routed {
		aim = w.host.Steer(k.entity)
	}
	remaining := k.span(aim)
	if remaining == 0 || step <= 0 {
		w.finish(k, components.Blocked{}, at)
		w.host.Ended(k.entity, components.Blocked{})
		return
	}
	// A leg that another follows is a whole number of steps, so that the walk does not stutter.
	meters := max(1, math.Floor(maxLegMeters/step)) * step
	ahead := k.Position.Add(aim.Sub(k.Position).Times(min(1, 2*meters/remaining)))
	k.who = w.host.Approach(k.entity, geom.Between(k.Position, ahead))
	k.aimX, k.aimZ = aim.X, aim.Z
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
		w.host.Moved(k.entity, true)
	case swept.Unknown: // it waits for the ground to load, and asks again each pass
		k.blocked = components.Blocked{}
		w.wait(k, at, now+1)
	default:
		w.giveUp(k, swept.Blocked, at)
	}
}

// heightOver returns the height of a flight towards aim where a sweep of it has ended.
func (k walker) heightOver(swept Leg, aim components.Vec3) float64 {
	whole := distance(k.Position, aim)
	if whole == 0 {
		return aim.Y
	}
	return components.Round(k.Position.Y + (aim.Y-k.Position.Y)*distance(k.Position, swept.End)/whole)
}

// giveUp ends an errand that has been stopped, unless the host will look for another way.
func (w *Walkers) giveUp(k walker, cause components.Blocked, at components.Ticks) {
	if k.Routed && w.host.Reroute(k.entity, at) {
		k.held, k.resuming, k.blocked = true, false, components.Blocked{}
		w.wait(k, at, never)
		return
	}
	w.finish(k, cause, at)
	w.host.Ended(k.entity, cause)
}

// drops reports whether a walker at rest has nothing under it. If so the host has it fall, and it is held.
func (w *Walkers) drops(k walker, at components.Ticks) bool {
	if !k.heavy || k.held || k.Flying {
		return false
	}
	under := w.ground.Sweep(k.retrace(0))
	if k.held = !under.Unknown && under.End.Y < k.Position.Y-geom.StepHeight; k.held {
		w.host.Fall(k.entity, under.End.Y, at)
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
func (w *Walkers) Send(e ecs.Entity, goal components.Vec3, now components.Ticks) {
	w.SendBy(e, goal, Straight, now)
}

// SendBy is Send with a gait.
func (w *Walkers) SendBy(e ecs.Entity, goal components.Vec3, gait Gait, now components.Ticks) {
	k := w.get(e)
	w.settle(k, now)
	k.Goal, k.Blocked = components.Some(goal.Rounded()), components.Optional[components.Blocked]{}
	k.Since, k.resuming, k.Routed, k.Flying = now, false, gait == Routed, gait == Flying
	w.pursue(k, now, now)
	w.host.Moved(e, true)
}

// Halt stops a walker where it is. A wanderer strolls on after a pause.
func (w *Walkers) Halt(e ecs.Entity, now components.Ticks) {
	k := w.get(e)
	w.settle(k, now)
	w.drops(k, now)
	w.finish(k, components.Blocked{}, now)
}

// Hold stops a walker where it is, with its goal, or lets it go on. It may be let go as of a tick that has passed,
// and the next Advance makes up the walk.
func (w *Walkers) Hold(e ecs.Entity, held bool, at components.Ticks) {
	k := w.get(e)
	if k.held == held {
		return
	}
	switch k.held = held; {
	case held:
		w.settle(k, at)
		k.blocked, k.resuming = components.Blocked{}, false
		w.wait(k, at, never)
	case k.Goal.Set:
		w.schedule(k, at)
	default:
		w.Rouse(e, at)
	}
}
