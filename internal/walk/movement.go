package walk

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
)

// attend does what is due for a walker at a tick, which may be before now. It always moves the due on or starts a leg.
func (w *stepper) attend(k *walker, at, now components.Ticks) {
	if k.Target.Set {
		began := k.chunk
		x, z := k.pointAt(at)
		// It is where it would be put down, or one that is slow enough would cross a border and be rounded back for ever.
		restart := w.cross(k, components.Round(x), components.Round(z))
		if k.stale || restart && at < k.arrives {
			w.interrupt(k, at)
			w.resume(k, at, now)
			return
		}
		if at < k.over {
			w.follow(k, at)
			return
		}
		if k.led() && !restart { // its next leg follows at once as a rule, so nobody need hear that this one has ended
			if k.ask(); k.overshoots || k.chunk != began {
				k.stand(k.Target.Value)
			}
			return
		}
		w.settle(k, at)
	}
	switch {
	case k.held:
		w.wait(k, at, never)
	case k.led():
		w.wait(k, at, never)
		k.ask()
	case !k.Goal.Set:
		w.wander(k, at)
	case k.blocked.Reason != components.BlockNone:
		w.giveUp(k, k.blocked, at)
	default:
		w.pursue(k, at, now)
	}
}

// wait has a walker stand until a later tick, and says so if it was last seen walking.
func (w *stepper) wait(k *walker, at, until components.Ticks) {
	k.stand(k.Position)
	k.due = until
	if k.announced {
		k.Since, k.announced = at, false
		w.moved(k, k.Goal.Set && !k.led())
	}
}

// dropGoal ends a walk at a place. A wanderer makes its home where it was sent.
func (k *walker) dropGoal(at components.Vec3, cause components.Blocked) {
	if (k.Goal.Set || k.led()) && k.WanderRadiusMeters > 0 {
		k.Home = at
	}
	k.Routed, k.Flying, k.Order, k.Stop = false, false, components.OrderID{}, 0
	k.Goal, k.blocked, k.resuming = components.Optional[components.Vec3]{}, components.Blocked{}, false
	k.Blocked = components.Optional[components.Blocked]{Value: cause, Set: cause.Reason != components.BlockNone}
}

// finish ends a walk that has come to rest.
func (w *stepper) finish(k *walker, cause components.Blocked, at components.Ticks) {
	k.dropGoal(k.Position, cause)
	k.Since = at
	k.stand(k.Position)
	k.due, k.announced = never, false
	if k.WanderRadiusMeters > 0 && !k.held {
		k.due = k.afterPause(at)
	}
	w.moved(k, true)
}

// launch starts a leg from Position. The caller sets when it is over, then has it followed.
func (w *stepper) launch(k *walker, target components.Vec3, at components.Ticks) {
	k.Target, k.Since, k.announced = components.Some(target), at, true
	dx, dz := target.X-k.Position.X, target.Z-k.Position.Z
	meters, step := k.span(target), k.step()
	ticks := min(max(1, math.Ceil((meters-roundingMeters)/step)), maxLegTicks)
	k.arrives, k.overshoots = at+components.Ticks(ticks), ticks*step-meters > roundingMeters
	if dx != 0 || dz != 0 {
		k.Yaw = yawOf(geom.Vec2{X: dx, Z: dz})
	}
}

func yawOf(direction geom.Vec2) float64 {
	return math.Floor(math.Atan2(direction.X, direction.Z)*(180/math.Pi) + 0.5)
}

const (
	// roundingMeters is the most by which rounding a leg's ends changes its length.
	roundingMeters = 0.001
	// maxLegTicks keeps a leg at a speed next to nothing from overflowing the clock. It is over 1,000 years.
	maxLegTicks = 1 << 40
)

// follow files a walker's track in the grid, and sets when it next needs attention.
func (w *stepper) follow(k *walker, at components.Ticks) {
	target := k.Target.Value
	if at >= k.arrives {
		k.stand(target)
		k.due = k.over
		return
	}
	scale := k.step() / k.span(target)
	vx, vz, ticks := (target.X-k.Position.X)*scale, (target.Z-k.Position.Z)*scale, float64(k.arrives-k.Since)
	k.file(grid.Track{X: k.Position.X + vx*ticks, Z: k.Position.Z + vz*ticks, VX: vx, VZ: vz, End: int64(k.arrives)})
	due := k.over
	if k.overshoots {
		due = k.arrives
	}
	if w.chunkAt(target.X, target.Z) != k.chunk {
		// Never late; if it is a tick early, the walker is looked at again.
		leaves := min(w.ticksToEdge(k.Position.X, vx, k.chunk.X), w.ticksToEdge(k.Position.Z, vz, k.chunk.Z), ticks)
		due = max(at+1, k.Since+components.Ticks(math.Ceil(leaves-1e-6)))
	}
	k.due = due
}

func (w *stepper) ticksToEdge(from, perTick float64, chunk int32) float64 {
	switch {
	case perTick > 0:
		return (float64(chunk+1)*w.chunkSize - roundingMeters/2 - from) / perTick
	case perTick < 0:
		return (float64(chunk)*w.chunkSize - roundingMeters/2 - from) / perTick
	}
	return math.Inf(1)
}

// cross notes the chunk of a walker's place, and reports whether the host wants its leg restarted.
func (w *stepper) cross(k *walker, x, z float64) (restart bool) {
	from := k.chunk
	k.chunk = w.chunkAt(x, z)
	if k.chunk == from {
		return false
	}
	to := k.chunk
	w.tell(k, func(host Host, e ecs.Entity) { restart = host.Crossed(e, from, to) })
	if restart && k.Target.Set && k.Target.Value.X == x && k.Target.Value.Z == z {
		k.over = k.arrives // nothing is left to restart, but Position must be in the new chunk: skip the pause
	}
	return restart
}

// settle ends the present leg where the walker is at a tick. The caller files it in the grid.
func (w *stepper) settle(k *walker, at components.Ticks) {
	if k.Target.Set {
		k.Position, k.Target = w.place(k, at), components.Optional[components.Vec3]{}
		k.stale = false
		w.cross(k, k.Position.X, k.Position.Z)
	}
}

// cutShort ends a walker's leg where it has got to, if the budget has no room for the sweep that settling takes.
// The leg is left stale, so that the walker is put on the ground there in its owner's turn.
func (w *stepper) cutShort(k *walker, at components.Ticks) bool {
	if !k.Target.Set || k.Flying || at >= k.arrives && !k.stale || !w.budget.Spent() {
		return false
	}
	k.Target.Value, k.stale, k.due = k.straightTo(at), true, min(k.due, at)
	if k.arrives = min(k.arrives, at); distance(k.Position, k.Target.Value) == 0 {
		k.Target, k.stale = components.Optional[components.Vec3]{}, false
		return false
	}
	k.over = k.arrives
	k.stand(k.Target.Value)
	return true
}

// interrupt settles a walker, and remembers for resume where its leg would have ended.
func (w *stepper) interrupt(k *walker, at components.Ticks) {
	target := k.Target.Value
	w.settle(k, at)
	k.aimX, k.aimZ = target.X, target.Z
}

func (w *stepper) resume(k *walker, at, now components.Ticks) {
	switch {
	case k.Goal.Set && !k.led():
		w.pursue(k, at, now)
	case w.drops(k, at):
		w.wait(k, at, never)
	case k.led():
		w.carryOn(k, at)
	default:
		w.stroll(k, w.ground.Sweep(k.retrace(maxLegMeters)).End, at)
	}
}

// place returns where a walker on a leg is. Only a sweep knows its height, and gives a point that is fit to rest at.
func (w *stepper) place(k *walker, at components.Ticks) components.Vec3 {
	switch {
	case k.Flying || at >= k.arrives && !k.stale:
		return k.straightTo(at)
	case k.stale:
		return w.ground.Sweep(k.retrace(min(k.step()*float64(at-k.Since), k.span(k.Target.Value)))).End
	}
	return w.ground.Sweep(k.retrace(k.step() * float64(at-k.Since))).End
}

// straightTo returns where a walker on a leg would be if the leg were a straight line in height too.
func (k *walker) straightTo(at components.Ticks) components.Vec3 {
	target := k.Target.Value
	if at >= k.arrives {
		return target
	}
	return k.Position.Add(target.Sub(k.Position).Times(k.step() * float64(at-k.Since) / k.span(target))).Rounded()
}

// retrace returns the walk along the leg's line, for a distance.
func (k *walker) retrace(meters float64) geom.Walk {
	return geom.Walk{
		From: k.Position, ToX: k.aimX, ToZ: k.aimZ, MaxMeters: meters, Who: k.who, Careful: !k.Goal.Set || k.led(),
		Heavy: k.heavy, Flies: k.Flying,
	}
}

// step returns the metres walked in a tick.
func (k *walker) step() float64 { return k.SpeedMetersPerSecond / components.TicksPerSecond }

func (k *walker) pointAt(at components.Ticks) (x, z float64) {
	target := k.Target.Value
	if at >= k.arrives {
		return target.X, target.Z
	}
	part := k.step() * float64(at-k.Since) / k.span(target)
	return k.Position.X + (target.X-k.Position.X)*part, k.Position.Z + (target.Z-k.Position.Z)*part
}

// span returns the length of a leg: through the air for a flight, and otherwise on the ground plane.
func (k *walker) span(target components.Vec3) float64 {
	if k.Flying {
		return target.Sub(k.Position).Length()
	}
	return distance(k.Position, target)
}

// distance is measured on the ground plane.
func distance(a, b components.Vec3) float64 {
	dx, dz := b.X-a.X, b.Z-a.Z
	return math.Sqrt(dx*dx + dz*dz)
}
