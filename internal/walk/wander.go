package walk

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

const (
	minStrollMeters = 4   // where there is room
	standOffMeters  = 0.5 // from whatever ends a stroll, so that most ways on are open
	strollTries     = 16
	// One stroll in so many goes wherever there is a way, such as through a door or over a step. The rest keep to open
	// ground if they can, which takes no sweep.
	ventureOneIn = 16

	// The wanderers of 4 by 4 chunks set off on a shared beat. Their sweeps then find the obstacles there in the cache,
	// and their news fills one frame well enough to compress, which halves what a watcher of a crowd is sent.
	beatShift        = 2
	beatTicks        = 10
	rouseSpreadTicks = 8 * beatTicks
)

// wander starts a resting wanderer on a stroll about its home.
func (w *stepper) wander(k *walker, at components.Ticks) {
	if k.WanderRadiusMeters <= 0 || k.SpeedMetersPerSecond <= 0 || !w.host.Awake(k.chunk) {
		w.finish(k, components.Blocked{}, at)
		k.due = never
		return
	}
	random := uint64(k.seed)<<32 ^ uint64(at)
	if w.open != nil && next(&random)%ventureOneIn != 0 {
		if target, found := w.findOpenStroll(k, &random); found {
			w.stroll(k, target, at)
			return
		}
	}
	w.stroll(k, w.findStroll(k, &random), at)
}

// aim points a wanderer at some place about its home, and returns how far that is.
func (k *walker) aim(random *uint64) float64 {
	x, z := inDisc(random)
	k.aimX = components.Round(k.Home.X + x*k.WanderRadiusMeters)
	k.aimZ = components.Round(k.Home.Z + z*k.WanderRadiusMeters)
	return distance(k.Position, components.Vec3{X: k.aimX, Z: k.aimZ})
}

// findOpenStroll looks for a stroll of full length that keeps outside every obstacle's bounds.
func (w *stepper) findOpenStroll(k *walker, random *uint64) (target components.Vec3, found bool) {
	for range strollTries {
		aimed := k.aim(random)
		if aimed < minStrollMeters {
			continue
		}
		dirX, dirZ, meters := (k.aimX-k.Position.X)/aimed, (k.aimZ-k.Position.Z)/aimed, min(aimed, maxLegMeters)
		clear := w.open.Clear(k.Position, dirX, dirZ, meters)
		if clear == 0 { // it is not on open ground
			break
		}
		if clear < meters {
			meters = clear - standOffMeters
		}
		if meters = k.wholeSteps(meters); meters >= minStrollMeters {
			return w.open.Floor(k.Position.X+dirX*meters, k.Position.Z+dirZ*meters), true
		}
	}
	return target, false
}

// findStroll sweeps for a stroll of full length, or else for the longest.
func (w *stepper) findStroll(k *walker, random *uint64) components.Vec3 {
	var best geom.Walk
	var bestMeters float64
	for range strollTries {
		aimed := k.aim(random)
		if aimed <= bestMeters {
			continue
		}
		walk := k.retrace(k.wholeSteps(min(aimed, maxLegMeters)))
		swept := w.ground.Sweep(walk)
		if swept.Unknown || swept.Cut || swept.Blocked.Reason != components.BlockNone {
			walk.MaxMeters = k.wholeSteps(distance(k.Position, swept.End) - standOffMeters)
		} else if walk.MaxMeters >= minStrollMeters {
			return swept.End
		}
		if walk.MaxMeters > bestMeters {
			if best, bestMeters = walk, walk.MaxMeters; bestMeters >= minStrollMeters {
				break
			}
		}
		if w.budget.Spent() {
			break
		}
	}
	k.aimX, k.aimZ = best.ToX, best.ToZ
	return w.ground.Sweep(k.retrace(bestMeters)).End
}

// stroll starts a wanderer's leg to a place that has been swept to, or has it wait if that is where it stands.
func (w *stepper) stroll(k *walker, target components.Vec3, at components.Ticks) {
	if distance(k.Position, target) == 0 {
		w.wait(k, at, k.afterPause(at))
		return
	}
	k.Blocked = components.Optional[components.Blocked]{}
	w.launch(k, target, at)
	k.over = k.onBeat(w.chunkAt(target.X, target.Z), k.arrives)
	w.follow(k, at)
	w.moved(k, false)
}

// rouse has a wanderer that has nothing to wait for start to stroll.
func (k *walker) rouse(now components.Ticks) {
	if k.due == never && k.WanderRadiusMeters > 0 && !k.held && !k.led() {
		// Spread over a leg's length, so that a crowd that wakes together does not go on in step.
		k.due = k.afterPause(now + components.Ticks(k.seed%rouseSpreadTicks))
	}
}

func (k *walker) afterPause(from components.Ticks) components.Ticks { return k.onBeat(k.chunk, from) }

// onBeat returns one of a chunk's next two beats after a tick, so a pause is at most a second.
func (k *walker) onBeat(chunk components.Chunk, after components.Ticks) components.Ticks {
	phase := components.Ticks(uint32(chunk.X>>beatShift*3+chunk.Z>>beatShift*7) % beatTicks)
	random := uint64(k.seed)<<32 ^ uint64(after)
	return after + beatTicks - (after+phase)%beatTicks + beatTicks*components.Ticks(next(&random)>>63)
}

// wholeSteps shortens a distance to what is walked in a whole number of ticks.
func (k *walker) wholeSteps(meters float64) float64 { return math.Floor(meters/k.step()) * k.step() }

// inDisc returns a point of the unit disc, evenly.
func inDisc(random *uint64) (x, z float64) {
	for {
		bits := next(random)
		if x, z = float64(int32(bits))/(1<<31), float64(int32(bits>>32))/(1<<31); x*x+z*z <= 1 {
			return x, z
		}
	}
}

// next is SplitMix64. Seeded by the walker and the tick, it gives strolls that do not depend on the order of rows.
func next(state *uint64) uint64 {
	*state += 0x9e3779b97f4a7c15
	x := (*state ^ *state>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
