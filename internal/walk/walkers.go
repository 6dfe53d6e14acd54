// Package walk moves walkers. It does no I/O and reads no clock.
//
// A walk is a series of straight legs. Each is swept against the ground once, when it starts; from then on the
// walker's place is a function of the time, and costs nothing until the leg ends or enters another chunk.
// Walkers do not affect each other, so the outcome is the same however many ticks each Advance covers.
//
//   - The pass: [Walkers.Advance], and on all cores [Walkers.UseScouts].
//   - Orders: [Walkers.Send], [Walkers.Halt], [Walkers.Hold], [Walkers.Rouse].
//   - Walkers whose legs another chooses: [Walkers.Join], [Walkers.Asking], [Walkers.Lead].
//   - Changing the ground under legs that are already swept: [Walkers.Disturb].
//   - Limiting what each owner's walkers cost: [Walkers.SetBudget].
//   - Where a walker is now: [Walkers.Present].
//   - How walkers are kept: [Rows], [Packed].
package walk

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
)

// Ground judges walks.
type Ground interface {
	Sweep(walk geom.Walk) geom.Leg
}

// openGround is a Ground that can find the way through the open with no sweep.
type openGround interface {
	Clear(from components.Vec3, dirX, dirZ, meters float64) float64
	Floor(x, z float64) components.Vec3
}

// Host is the world that walkers are in. Its methods must not create, destroy or reshape entities. Package systems,
// which publishes it, says what each means.
type Host interface {
	Awake(chunk components.Chunk) bool
	Approach(e ecs.Entity, area geom.Rect) components.OwnerID
	Moved(e ecs.Entity, promised bool)
	Ended(e ecs.Entity, cause components.Blocked)
	Crossed(e ecs.Entity, from, to components.Chunk) (restart bool)
	Fall(e ecs.Entity, toY float64, at components.Ticks)
	Steer(e ecs.Entity) components.Vec3
	Reroute(e ecs.Entity, at components.Ticks) bool
}

// Tables is the data that walkers are kept in.
type Tables struct {
	World      *ecs.World
	Grid       *grid.Grid
	Transforms *ecs.Component[components.Transform]
	Rows       Rows
}

const never = components.Ticks(math.MaxInt64)

// maxLegMeters is how far ahead a walk is swept.
const maxLegMeters = 32

// Walkers is the wander and movement system.
type Walkers struct {
	stepper
	Tables
	dues      *ecs.Component[components.Ticks] // when each walker next needs attention; all that a pass scans
	earliest  components.Ticks                 // no due is before this
	walking   int
	advanced  components.Ticks // the last Advance's tick
	disturbed []ecs.Entity
	changed   geom.Areas // whose legs have yet to be marked stale
	asking    []ecs.Entity
	round     round
}

// New registers the system's own column.
func New(tables Tables, chunkSizeMeters float64, ground Ground, host Host) *Walkers {
	w := &Walkers{Tables: tables, earliest: never, dues: ecs.Register[components.Ticks](tables.World)}
	w.stepper = stepper{ground: ground, host: host, budget: unlimited{}, chunkSize: chunkSizeMeters, tables: w}
	w.open, _ = ground.(openGround)
	w.round.init(w)
	return w
}

// Mask returns the columns that a walker must be created with.
func (w *Walkers) Mask() ecs.Mask { return w.Transforms.Mask() | w.Rows.Mask() | w.dues.Mask() }

// Walking returns the number of walkers that are on a leg.
func (w *Walkers) Walking() int { return w.walking }

// Enter files a new walker at its Position. One with a Goal and no Order goes on from where it was at Movement.Since;
// any other rests until it is sent, roused or recalled. The seed decides its strolls.
func (w *Walkers) Enter(e ecs.Entity, seed uint32) {
	k := w.load(e)
	k.Leg = Leg{seed: seed, chunk: w.chunkAt(k.Position.X, k.Position.Z), resuming: k.Goal.Set && !k.led()}
	k.Target, k.counted, k.due = components.Optional[components.Vec3]{}, false, never
	k.stand(k.Position)
	if k.resuming {
		k.due = k.Since
	}
	w.store(&k)
}

// WalkAs says who a walker at rest is to the ground, for its strolls. Host.Approach says so for a walk to a goal.
func (w *Walkers) WalkAs(e ecs.Entity, who components.OwnerID) {
	s := w.Rows.Load(e)
	s.who = who
	w.Rows.Store(e, s)
}

// Weigh has a walker fall from a drop, where another is at once at the bottom.
func (w *Walkers) Weigh(e ecs.Entity) {
	s := w.Rows.Load(e)
	s.heavy = true
	w.Rows.Store(e, s)
}

// Leave forgets a walker that is about to be destroyed.
func (w *Walkers) Leave(e ecs.Entity) {
	if w.Rows.Target(e).Set {
		w.walking--
	}
	w.Grid.Remove(e)
}

// Rouse has a resting wanderer start to stroll.
func (w *Walkers) Rouse(e ecs.Entity, now components.Ticks) {
	if *w.dues.Get(e) == never {
		k := w.load(e)
		k.rouse(now)
		w.store(&k)
	}
}

// Present returns a walker's transform and movement as they would be if its leg began now. Once the budget is spent,
// its height is taken to be between those of the leg's ends.
func (w *Walkers) Present(e ecs.Entity, now components.Ticks) (components.Transform, components.Movement) {
	k := walker{Transform: *w.Transforms.Get(e), State: w.Rows.Load(e)}
	if k.Target.Set {
		if w.budget.Spent() {
			k.Position = k.straightTo(now)
		} else {
			k.Position = w.place(&k, now)
		}
		if k.Since = now; now >= k.arrives {
			k.Target = components.Optional[components.Vec3]{}
		}
	}
	return k.Transform, k.Movement
}

// Over returns the point of the ground plane that any entity is over. It costs no sweep, so its Y is not the entity's.
func (w *Walkers) Over(e ecs.Entity, now components.Ticks) components.Vec3 {
	at := w.Transforms.Get(e).Position
	if w.Rows.Target(e).Set {
		k := walker{Transform: components.Transform{Position: at}, State: w.Rows.Load(e)}
		at.X, at.Z = k.pointAt(now)
	}
	return at
}
