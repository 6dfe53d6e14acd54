// Package systems holds the hot passes over the tables. It does no I/O, reads no clock and takes no lock.
//
// A walk is a series of straight legs. Each is swept against the ground once, when it starts; from then on the
// walker's place is a function of the time, and costs nothing until the leg ends or enters another chunk.
// Walkers do not affect each other, so the outcome is the same however many ticks each Advance covers.
//
//   - The pass: [Walkers.Advance].
//   - Orders: [Walkers.Send], [Walkers.Halt], [Walkers.Hold], [Walkers.Rouse].
//   - Changing the ground under legs that are already swept: [Walkers.Disturb].
//   - Limiting what each owner's walkers cost: [Walkers.SetBudget].
//   - Where a walker is now: [Walkers.Present].
package systems

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
)

type (
	// Walk asks how far a walker gets along a straight line.
	Walk = geom.Walk
	// Leg is the answer to a Walk.
	Leg = geom.Leg
	// Rect is a rectangle on the ground.
	Rect = geom.Rect
)

// Ground judges walks.
type Ground interface {
	Sweep(walk Walk) Leg
}

// Host is the world that walkers are in. Its methods must not create, destroy or reshape entities.
type Host interface {
	// Awake reports whether wanderers in a chunk should stroll.
	Awake(chunk components.Chunk) bool
	// Approach says that a walker with a goal is heading through an area, and returns who it walks as.
	Approach(e ecs.Entity, area Rect) components.OwnerID
	// Moved says that a walker's transform and movement changed, and whether by more than strolling.
	Moved(e ecs.Entity, promised bool)
	// Ended says that a walker has reached its goal, or has been stopped short of it by a cause.
	Ended(e ecs.Entity, cause components.Blocked)
	// Crossed says that a walker entered another chunk. If it returns true, the leg starts anew from there.
	Crossed(e ecs.Entity, from, to components.Chunk) (restart bool)
	// Fall says that a heavy walker has nothing under it down to a height. It is held until the host lets it go.
	Fall(e ecs.Entity, toY float64, at components.Ticks)
	// Steer returns the next point on the way of a routed walker that is at rest, or at last its goal.
	Steer(e ecs.Entity) components.Vec3
	// Reroute says that a routed walker has been stopped. If it returns true, the walker is held.
	Reroute(e ecs.Entity, at components.Ticks) bool
}

// Tables is the data that the systems work on.
type Tables struct {
	World      *ecs.World
	Grid       *grid.Grid
	Transforms *ecs.Component[components.Transform]
	Movements  *ecs.Component[components.Movement]
}

const never = components.Ticks(math.MaxInt64)

// maxLegMeters is how far ahead a walk is swept.
const maxLegMeters = 32

// leg is what the system remembers of a walker's present leg. None of it is stored.
type leg struct {
	aimX, aimZ float64          // the line that was swept, which Target may stop short of
	arrives    components.Ticks // when it reaches Target
	over       components.Ticks // when what follows begins: a wanderer's pause is part of its leg
	chunk      components.Chunk
	seed       uint32
	overshoots bool // the grid's track passes Target in its last tick
	announced  bool // the host last heard that it was on a leg
	resuming   bool // it came from the store in mid-walk, and owes the distance since Movement.Since
	heavy      bool // it falls
	held       bool
	stale      bool // the ground has changed since it was swept
	blocked    components.Blocked
	who        components.OwnerID
}

// Walkers is the wander and movement system.
type Walkers struct {
	Tables
	ground    Ground
	host      Host
	chunkSize float64
	legs      *ecs.Component[leg]
	dues      *ecs.Component[components.Ticks] // when each walker next needs attention; all that a pass scans
	earliest  components.Ticks                 // no due is before this
	walking   int
	budget    Budget
	advanced  components.Ticks // the last Advance's tick
	disturbed []ecs.Entity
	changed   geom.Areas // whose legs have yet to be marked stale
	due       [rowsAtOnce]uint16
	warmth    float64 // never read: it keeps the compiler from dropping the reads that warm the cache
}

// walker is one entity's rows.
type walker struct {
	entity ecs.Entity
	*components.Transform
	*components.Movement
	*leg
	due *components.Ticks
}

// NewWalkers registers the system's own columns.
func NewWalkers(tables Tables, chunkSizeMeters float64, ground Ground, host Host) *Walkers {
	return &Walkers{
		Tables: tables, ground: ground, host: host, chunkSize: chunkSizeMeters, earliest: never, budget: unlimited{},
		legs: ecs.Register[leg](tables.World), dues: ecs.Register[components.Ticks](tables.World),
	}
}

// Mask returns the columns that a walker must be created with.
func (w *Walkers) Mask() ecs.Mask {
	return w.Transforms.Mask() | w.Movements.Mask() | w.legs.Mask() | w.dues.Mask()
}

// Walking returns the number of walkers that are on a leg.
func (w *Walkers) Walking() int { return w.walking }

func (w *Walkers) get(e ecs.Entity) walker {
	return walker{e, w.Transforms.Get(e), w.Movements.Get(e), w.legs.Get(e), w.dues.Get(e)}
}

// Enter files a new walker at its Position. One with a Goal goes on from where it was at Movement.Since; any other
// rests until it is sent or roused. The seed decides its strolls.
func (w *Walkers) Enter(e ecs.Entity, seed uint32) {
	k := w.get(e)
	*k.leg = leg{seed: seed, chunk: w.Grid.ChunkAt(k.Position.X, k.Position.Z), resuming: k.Goal.Set}
	k.Target, *k.due = components.Optional[components.Vec3]{}, never
	w.stand(k, k.Position)
	if k.Goal.Set {
		w.schedule(k, k.Since)
	}
}

// WalkAs says who a walker at rest is to the ground, for its strolls. [Host.Approach] says so for an errand.
func (w *Walkers) WalkAs(e ecs.Entity, who components.OwnerID) { w.legs.Get(e).who = who }

// Weigh has a walker fall from a drop, where another is at once at the bottom.
func (w *Walkers) Weigh(e ecs.Entity) { w.legs.Get(e).heavy = true }

// Leave forgets a walker that is about to be destroyed.
func (w *Walkers) Leave(e ecs.Entity) {
	if w.Movements.Get(e).Target.Set {
		w.walking--
	}
	w.Grid.Remove(e)
}

// Advance brings every walker up to now. Call it before anything else is done at a new tick.
func (w *Walkers) Advance(now components.Ticks) {
	w.markStale(now)
	if w.advanced = now; now < w.earliest {
		return
	}
	w.earliest = never
	for table := range w.World.Tables(w.Mask()) {
		entities, transforms, movements, legs := table.Entities(), w.Transforms.Column(table), w.Movements.Column(table),
			w.legs.Column(table)
		dues := w.dues.Column(table)
		for from := 0; from < len(dues); from += rowsAtOnce {
			rows, soonest := dueRows(&w.due, dues[from:min(from+rowsAtOnce, len(dues))], now)
			w.earliest = min(w.earliest, soonest)
			// Reading the rows in a tight loop overlaps their cache misses, which attending to each would take in turn.
			for _, offset := range rows {
				row := from + int(offset)
				filed, _ := w.Grid.ChunkOf(entities[row])
				w.warmth += transforms[row].Yaw + movements[row].SpeedMetersPerSecond + movements[row].Home.X +
					legs[row].aimX + float64(legs[row].who.Kind) + float64(filed.X)
			}
			for _, offset := range rows {
				row := from + int(offset)
				k := walker{entities[row], &transforms[row], &movements[row], &legs[row], &dues[row]}
				for dues[row] <= now && w.afford(k, now) {
					w.attend(k, dues[row], now)
					w.budget.Attended()
				}
				w.earliest = min(w.earliest, dues[row])
			}
		}
	}
}

// rowsAtOnce is how many rows are searched for due walkers before those are attended to.
const rowsAtOnce = 4096

// dueRows lists the rows that are due by now, and returns a tick before which none of the others is.
//
//go:noinline
func dueRows(list *[rowsAtOnce]uint16, dues []components.Ticks, now components.Ticks) (rows []uint16,
	soonest components.Ticks) {
	count, soonest := uint(0), never
	for row, due := range dues {
		list[count%rowsAtOnce] = uint16(row)
		count += uint(uint64(due-now-1) >> 63)
		soonest = min(soonest, due)
	}
	return list[:count], soonest
}

// Rouse has a resting wanderer start to stroll.
func (w *Walkers) Rouse(e ecs.Entity, now components.Ticks) {
	if k := w.get(e); *k.due == never && k.WanderRadiusMeters > 0 && !k.held {
		// Spread over a leg's length, so that a crowd that wakes together does not go on in step.
		w.schedule(k, w.afterPause(k, now+components.Ticks(k.seed%rouseSpreadTicks)))
	}
}

// Present returns a walker's transform and movement as they would be if its leg began now. Once the budget is spent,
// its height is taken to be between those of the leg's ends.
func (w *Walkers) Present(e ecs.Entity, now components.Ticks) (components.Transform, components.Movement) {
	k := w.get(e)
	transform, movement := *k.Transform, *k.Movement
	if k.Target.Set {
		if movement.Since = now; w.budget.Spent() {
			transform.Position = k.straightTo(now)
		} else {
			transform.Position = w.place(k, now)
		}
		if now >= k.arrives {
			movement.Target = components.Optional[components.Vec3]{}
		}
	}
	return transform, movement
}

// Over returns the point of the ground plane that any entity is over. It costs no sweep, so its Y is not the entity's.
func (w *Walkers) Over(e ecs.Entity, now components.Ticks) components.Vec3 {
	at := w.Transforms.Get(e).Position
	if m := w.Movements.Get(e); m != nil && m.Target.Set {
		at.X, at.Z = w.get(e).pointAt(now)
	}
	return at
}
