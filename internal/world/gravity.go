package world

import (
	"math"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/schedule"
)

const (
	// SafeFallMeters is the furthest that a body falls unhurt, and HurtPerMeter what each metre more takes.
	SafeFallMeters = 4
	HurtPerMeter   = 10

	// restMeters is how far a thing may be from a surface and still rest on it.
	restMeters = 0.05
	// weighingsPerTick and weighingWork bound the looking at things for what holds them up. A taller tower falls in stages.
	weighingsPerTick = 128
	weighingWork     = 2 * time.Millisecond
)

// gravity is the things that may have lost their support. A fall is a height and a moment, and only its end is work.
type gravity struct {
	shaken    geom.Areas // where a solid has come or gone
	unsettled schedule.Turns[components.PlayerID, ecs.Entity]
	weighing  bool // a tick's weighing is scheduled
	queued    map[ecs.Entity]bool
	airborne  map[ecs.Entity]aimNumber // each one's latest
	lastAim   aimNumber
}

// aimNumber tells a fall's timer from those that it had before. The first is 1.
type aimNumber uint64

func (w *World) falling(e ecs.Entity) bool {
	physics := w.Physics.Get(e)
	return physics != nil && physics.Fall.Set
}

// unsettle has the heavy things in an area looked at, after a solid has come or gone there.
func (w *World) unsettle(area geom.Rect) {
	for chunk := range w.Chunks(area.Grown(w.OverhangMeters())) {
		w.shaken.Add(chunk, area)
	}
	w.weighAt(w.now)
}

// findUnsettled queues a chunk's heavy things that are in an area.
func (w *World) findUnsettled(chunk components.Chunk, area geom.Rect) {
	for e := range w.In(chunk) {
		if w.Spend(1); w.Physics.Get(e) == nil || w.queued[e] {
			continue
		}
		if m := w.Movements.Get(e); m == nil {
			w.Spend(5)
			if box := w.Box(e); box.Footprint().Touches(area) {
				w.weighLater(e)
			}
		} else if at := w.restingPlace(e, m); area.Holds(at.X, at.Z) {
			w.weighLater(e)
		}
	}
}

// restingPlace returns where a walker is or will next be at rest. One in mid-leg is for Disturb to deal with.
func (w *World) restingPlace(e ecs.Entity, m *components.Movement) components.Vec3 {
	if m.Target.Set {
		return m.Target.Value
	}
	return w.Transforms.Get(e).Position
}

func (w *World) weighLater(e ecs.Entity) {
	if w.Physics.Get(e) == nil || w.queued[e] {
		return
	}
	w.queued[e] = true
	w.unsettled.Add(w.Steward(w.Identities.Get(e).Owner), e)
	w.weighAt(w.now)
}

func (w *World) weighAt(tick components.Ticks) {
	if !w.weighing {
		w.weighing = true
		w.At(tick, w.weighSome)
	}
}

// weighSome is a tick's weighing, in which players take turns.
func (w *World) weighSome() {
	searched, weighed := time.Duration(0), time.Duration(0)
	for count := 0; count < weighingsPerTick && weighed < weighingWork; count++ {
		began := w.Work()
		for w.shaken.Len() > 0 && searched+w.Work()-began < weighingWork {
			w.findUnsettled(w.shaken.Take())
		}
		searched, began = searched+w.Work()-began, w.Work()
		if w.unsettled.Len() == 0 {
			break
		}
		w.unsettled.Serve(func(e ecs.Entity) bool {
			if w.entities.Alive(e) {
				w.weigh(e)
			}
			delete(w.queued, e)
			return true
		})
		weighed += w.Work() - began
	}
	if w.weighing = false; w.unsettled.Len()+w.shaken.Len() > 0 {
		w.weighAt(w.now + 1)
	}
}

// weigh starts a thing's fall if nothing holds it up, or aims its fall anew.
func (w *World) weigh(e ecs.Entity) {
	at := w.Position(e)
	if m := w.Movements.Get(e); m != nil && (m.Flying || w.rides[e] != nil) {
		return
	}
	if physics := w.Physics.Get(e); physics.Fall.Set {
		// What has just landed under it is looked for from where it was a tick ago.
		at.Y = fallen(physics, w.now-1) + restMeters
		if floor := min(w.floorUnder(e, at), physics.Fall.Value.FromY); floor != physics.Fall.Value.ToY {
			physics.Fall.Value.ToY = floor
			w.aim(e)
		}
	} else if floor := w.floorUnder(e, at); floor < at.Y-restMeters {
		if w.Movements.Get(e) != nil {
			w.Walkers.Hold(e, true, w.now)
		}
		w.fall(e, floor, w.now)
		w.clearAway(e)
	}
}

// floorUnder returns the height at which a thing would rest: a walker by its feet, any other on the highest solid
// under its bounds.
func (w *World) floorUnder(e ecs.Entity, at components.Vec3) float64 {
	if w.Movements.Get(e) != nil {
		standing, _ := w.Ground.Surface(at, components.OwnerID{})
		return standing.Y
	}
	box, floor := w.Box(e), w.Terrain.HeightAt(at.X, at.Z)
	for i, began := 0, w.Work(); i < 9 && floor < at.Y-restMeters; i++ {
		if w.Work()-began > TickWork {
			return at.Y // among so many solids, it is taken to be held
		}
		p := box.ToWorld(components.Vec3{
			X: box.Min.X + (box.Max.X-box.Min.X)*float64(i%3)/2, Z: box.Min.Z + (box.Max.Z-box.Min.Z)*float64(i/3)/2,
		})
		p.Y = at.Y + restMeters
		floor = max(floor, w.Ground.Top(p, w.Identities.Get(e).ID))
	}
	return components.Round(floor)
}

func (w *World) fall(e ecs.Entity, toY float64, at components.Ticks) {
	w.Physics.Get(e).Fall = components.Some(components.Fall{FromY: w.Transforms.Get(e).Position.Y, ToY: toY, Since: at})
	w.aim(e)
}

// aim has a falling thing land.
func (w *World) aim(e ecs.Entity) {
	w.Physics.Get(e).Grounded = false
	w.Changed(e, components.KindPhysics)
	w.awaitLanding(e)
}

// awaitLanding gives a falling thing its timer, in place of any that it had.
func (w *World) awaitLanding(e ecs.Entity) {
	w.lastAim++
	w.airborne[e] = w.lastAim
	w.addTimer(w.landing(e), timer{entity: e, aim: w.lastAim, run: func() { w.alight(e) }})
}

func (w *World) landing(e ecs.Entity) components.Ticks {
	physics := w.Physics.Get(e)
	fall := physics.Fall.Value
	return fall.Since + max(1, components.Ticks(math.Ceil(math.Sqrt(2*(fall.FromY-fall.ToY)/physics.Gravity)*components.TicksPerSecond)))
}

// fallen returns the height of a falling thing.
func fallen(physics *components.Physics, now components.Ticks) float64 {
	fall := physics.Fall.Value
	seconds := max(0, now-fall.Since).Seconds()
	return max(fall.ToY, components.Round(fall.FromY-physics.Gravity*seconds*seconds/2))
}

func (w *World) alight(e ecs.Entity) {
	if !w.falling(e) || w.landing(e) > w.now { // it was put down elsewhere, or aimed anew
		return
	}
	at, fall := w.landing(e), w.Physics.Get(e).Fall.Value
	if hurt := (fall.FromY - fall.ToY - SafeFallMeters) * HurtPerMeter; hurt > 0 && w.Healths.Get(e) != nil {
		health := w.Healths.Get(e).At(at)
		if health.Current = components.Round(health.Current - hurt); health.Current <= 0 {
			w.revive(e)
			return
		}
		*w.Healths.Get(e) = health
		w.Changed(e, components.KindHealth)
	}
	w.Transforms.Get(e).Position.Y = fall.ToY
	w.ground(e)
	w.Changed(e, components.KindTransform)
	w.restrain(e, at)
	w.setUp(e)
}

// ground ends a thing's fall, if it has one.
func (w *World) ground(e ecs.Entity) {
	if w.falling(e) {
		physics := w.Physics.Get(e)
		physics.Fall, physics.Grounded = components.Optional[components.Fall]{}, true
		delete(w.airborne, e)
		w.Changed(e, components.KindPhysics)
	}
}

// revive returns a body whose health has run out to the common, healed, as soon as that is in memory.
func (w *World) revive(body ecs.Entity) {
	if w.Need(w.Common(), nil) != nil {
		w.appoint(body, w.now+1, w.alight)
		return
	}
	health := w.Healths.Get(body)
	health.Current, health.Since = health.Max, w.now
	w.Changed(body, components.KindHealth)
	w.Relocate(body, components.Transform{Position: w.SpotOnCommon(), Yaw: w.Transforms.Get(body).Yaw})
}
