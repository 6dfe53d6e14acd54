// Package world is the state that one goroutine owns: the tables, the regions that are in memory, and what must
// be written to the store. It never waits for the disk: reads go to workers, and whoever needs one is told to come
// back ([ErrWait]). It decides nothing about who may do what; that is for package action.
//
//   - Entities: [World.Create], [World.Destroy], [World.Find], [World.View].
//   - Natural objects: [World.Wild], [World.FindWild], [World.Fell], [World.Sow].
//   - Orders to walkers: [World.Send], [World.SendRound], [World.Command], [World.Halt].
//   - Land, and the facts that decide rights: [World.PutClaim], [Claims.Subject], [World.Subject].
//   - Computers: [World.Machine], [World.StartProcess], [World.Raise].
//   - Ground that must be in memory: [World.Need], [World.Watch].
//   - The phases that the loop runs: [World.RunDue], [World.Advance], [World.TendRegions], [World.Commit].
//   - What watchers have not been told: [World.DrainChanges].
//
// Accounts, Designs, Terrain, Clock and Config may be read from any goroutine. Nothing else may.
package world

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/walk"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/storage"
	"github.com/throng/throng/systems/gravity"
)

// Passes counts runs of the loop, 20 a second at any speed. What is about the machine rather than the simulation,
// such as how long an idle region stays in memory, is timed in passes.
type Passes int64

// PassesPerSecond is how often the loop runs.
const PassesPerSecond = 20

func seconds(n int) Passes { return Passes(n) * PassesPerSecond }

// World is a world in memory.
type World struct {
	Config   config.Config
	Planet   components.PlanetID
	Terrain  *terrain.Terrain
	Accounts *account.Book
	Designs  *design.Catalogue

	Tables
	Grid    *grid.Grid
	Ground  *geom.Ground
	Walkers *walk.Walkers
	Crowds  *crowd.Crowds

	Random *rand.Rand
	Clock  func() time.Time // the wall clock

	// Listener is shown each notice, for players who have no connection to watch by. It is set before the first
	// pass, and must not block.
	Listener func(Notice)
	// Audiences each report whether a player is listening at one transport. They are set before the first pass.
	Audiences []func(components.PlayerID) bool

	systems   systemRunner
	log       *slog.Logger
	now       components.Ticks
	pass      Passes
	speed     components.SimulationSpeed
	chores    schedule.Queue[Passes, func()]
	timers    schedule.Queue[components.Ticks, timer]
	alarms    map[Region]components.Ticks
	timerWork time.Duration // at this tick
	ids       mint
	eventLog  *history.Log

	obstacles map[ecs.Entity]*geom.Standing
	poses     map[ecs.Entity]*design.Pose // of things whose parts have state, once asked for
	signals   []Signal
	reactions []*Reaction // of this pass
	shapers   shapers
	overrides map[components.Chunk]wild.NaturalOverrides
	regrowth  regrowth

	budget      budget
	orders      moveOrders
	routines    routines
	gravity     *gravity.System
	paths       paths
	rides       rides
	machines    machines
	labels      labels
	looks       lookBuffers
	Processes   Processes
	Agents      Agents
	tokens      tokens
	passages    passages
	Stays       Stays
	Collections Collections
	moderation  moderation
	regions     regions
	memory      memoryUse
	workers     workers
	bodies      bodies
	Claims      Claims
	Prompts     Prompts
	changes     changes
	writes      pendingWrites
	store       *storage.Store

	PlayerGroups PlayerGroups
	Mutes        Mutes
}

// Now returns the simulated time.
func (w *World) Now() components.Ticks { return w.now }

// Inline reports whether the world does at once what it would give to workers. Nothing in it then depends on timing.
func (w *World) Inline() bool { return w.workers.inline }

// Log returns the server's log. It is safe on any goroutine.
func (w *World) Log() *slog.Logger { return w.log }

// Pass returns the number of passes since the world was opened.
func (w *World) Pass() Passes { return w.pass }

// RunDue starts a pass, and does the work that is scheduled for it.
func (w *World) RunDue() {
	w.pass++
	w.timerWork = 0
	for chore, ok := w.chores.Take(w.pass); ok; chore, ok = w.chores.Take(w.pass) {
		chore()
	}
	w.Advance(0)
	w.runRegrowth()
}

// every runs a chore again and again.
func (w *World) every(period Passes, chore func()) {
	var again func()
	again = func() {
		chore()
		w.chores.Add(w.pass+period, again)
	}
	w.chores.Add(w.pass+period, again)
}

// Advance moves the clock on, and the systems with it. It stops at each timer on the way, so what happens does not
// depend on how many ticks it covers, unless there is more to do than a tick's budget allows.
func (w *World) Advance(ticks components.Ticks) { w.store.Yield(func() { w.advance(ticks) }) }

func (w *World) advance(ticks components.Ticks) {
	const inlineStride = 10 // too short for a walker to reach ground that it has only just asked for
	for start, end := w.now, w.now+ticks; ; {
		for w.Walkers.Advance(w.now); w.runTimers(); {
			w.Walkers.Advance(w.now)
		}
		if w.now > start {
			w.stepCrowds()
		}
		if w.workers.inline && len(w.workers.done) > 0 {
			w.TendRegions()
		}
		if w.now == end {
			return
		}
		next := end
		if due, waiting := w.timers.Next(); waiting {
			next = min(next, max(due, w.now+1))
		}
		if w.workers.inline {
			next = min(next, w.now+inlineStride)
		}
		if w.Crowds.Awake() {
			next = w.now + 1
		}
		w.now, w.timerWork = next, 0
		w.renewBudget()
	}
}

// Bounds returns the world's square.
func (w *World) Bounds() geom.Rect {
	return geom.Around(components.Vec3{}, float64(w.Config.World.RadiusMeters))
}

// ChunkSize returns a chunk's side in metres.
func (w *World) ChunkSize() float64 { return float64(w.Config.World.ChunkSizeMeters) }

// ChunkRect returns the ground of a chunk, short of the edges that belong to the next.
func (w *World) ChunkRect(c components.Chunk) geom.Rect { return chunkRect(c, w.ChunkSize()) }

func chunkRect(c components.Chunk, size float64) geom.Rect {
	x, z := float64(c.X)*size, float64(c.Z)*size
	return geom.Rect{MinX: x, MinZ: z, MaxX: x + size - 1e-6, MaxZ: z + size - 1e-6}
}

// Census counts what is in memory.
type Census struct {
	Players, Agents, Entities, Walkers int
	Unloaded, Dormant, Active          int // regions; only those that hold rows count as unloaded
}

// Census counts the world, in constant time.
func (w *World) Census() Census {
	return Census{
		Players: len(w.bodies.present), Agents: len(w.Agents.living), Entities: w.entities.Len(),
		Walkers:  w.Walkers.Walking(),
		Unloaded: w.regions.unloaded, Dormant: w.regions.inMemory - w.regions.active, Active: w.regions.active,
	}
}
