// Package systems moves walkers, for a program that has its own tables. It does no I/O and reads no clock, and calls
// its host and its ground only on the caller's goroutine.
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
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/walk"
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

// Budget shares out the work of walking. What it refuses is put off.
type Budget = walk.Budget

// Gait is how a walker goes to its goal.
type Gait uint8

// The gaits.
const (
	Straight = Gait(walk.Straight)
	Routed   = Gait(walk.Routed) // by way of [Host.Steer]
	Flying   = Gait(walk.Flying)
)

// Walkers is the wander and movement system.
type Walkers struct {
	Tables
	walkers *walk.Walkers
}

// NewWalkers registers the system's own columns.
func NewWalkers(tables Tables, chunkSizeMeters float64, ground Ground, host Host) *Walkers {
	rows := columns{tables.Movements, ecs.Register[walk.Leg](tables.World)}
	return &Walkers{tables, walk.New(
		walk.Tables{World: tables.World, Grid: tables.Grid, Transforms: tables.Transforms, Rows: rows},
		chunkSizeMeters, ground, host)}
}

// Mask returns the columns that a walker must be created with.
func (w *Walkers) Mask() ecs.Mask { return w.walkers.Mask() }

// Walking returns the number of walkers that are on a leg.
func (w *Walkers) Walking() int { return w.walkers.Walking() }

// Enter files a new walker at its Position. One with a Goal goes on from where it was at Movement.Since; any other
// rests until it is sent or roused. The seed decides its strolls.
func (w *Walkers) Enter(e ecs.Entity, seed uint32) { w.walkers.Enter(e, seed) }

// WalkAs says who a walker at rest is to the ground, for its strolls. [Host.Approach] says so for a walk to a goal.
func (w *Walkers) WalkAs(e ecs.Entity, who components.OwnerID) { w.walkers.WalkAs(e, who) }

// Weigh has a walker fall from a drop, where another is at once at the bottom.
func (w *Walkers) Weigh(e ecs.Entity) { w.walkers.Weigh(e) }

// Leave forgets a walker that is about to be destroyed.
func (w *Walkers) Leave(e ecs.Entity) { w.walkers.Leave(e) }

// SetBudget limits the walkers' work. While the budget refuses nothing, they do just as they would with none.
func (w *Walkers) SetBudget(budget Budget) { w.walkers.SetBudget(budget) }

// Advance brings every walker up to now. Call it before anything else is done at a new tick.
func (w *Walkers) Advance(now components.Ticks) { w.walkers.Advance(now) }

// Rouse has a resting wanderer start to stroll.
func (w *Walkers) Rouse(e ecs.Entity, now components.Ticks) { w.walkers.Rouse(e, now) }

// Send starts a walker towards a goal, which is rounded to the millimetre. One with no speed stops at once.
func (w *Walkers) Send(e ecs.Entity, goal components.Vec3, now components.Ticks) {
	w.SendBy(e, goal, Straight, now)
}

// SendBy is Send with a gait.
func (w *Walkers) SendBy(e ecs.Entity, goal components.Vec3, gait Gait, now components.Ticks) {
	w.walkers.Send(e, goal, walk.Gait(gait), now)
}

// Halt stops a walker where it is. A wanderer strolls on after a pause.
func (w *Walkers) Halt(e ecs.Entity, now components.Ticks) { w.walkers.Halt(e, now) }

// Hold stops a walker where it is, with its goal, or lets it go on. It may be let go as of a tick that has passed,
// and the next Advance makes up the walk.
func (w *Walkers) Hold(e ecs.Entity, held bool, at components.Ticks) { w.walkers.Hold(e, held, at) }

// Disturb makes a change to the ground within an area, and sweeps again the legs that pass through it.
// The change may disturb another area, and must not destroy a walker or give it an order.
func (w *Walkers) Disturb(area Rect, now components.Ticks, change func()) {
	w.walkers.Disturb(area, now, change)
}

// Present returns a walker's transform and movement as they would be if its leg began now.
func (w *Walkers) Present(e ecs.Entity, now components.Ticks) (components.Transform, components.Movement) {
	return w.walkers.Present(e, now)
}

// Over returns the point of the ground plane that any entity is over. It costs no sweep, so its Y is not the entity's.
func (w *Walkers) Over(e ecs.Entity, now components.Ticks) components.Vec3 {
	return w.walkers.Over(e, now)
}
