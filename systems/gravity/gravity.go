// Package gravity makes a heavy thing fall when what held it up goes, and hurts a body that falls far. A fall is a
// height and a moment, and only its end is work. The server registers it in every world.
package gravity

import (
	"iter"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/walk"
)

const (
	// SafeFallMeters is the furthest that a body falls unhurt, and HurtPerMeter what each metre more takes.
	SafeFallMeters = 4
	HurtPerMeter   = 10

	// restMeters is how far a thing may be from a surface and still rest on it.
	restMeters = 0.05
	// weighingsPerTick and weighingWork bound the looking at things for what holds them up. A taller tower falls in
	// stages.
	weighingsPerTick = 128
	weighingWork     = 2 * time.Millisecond
	// floorWork bounds the search for one thing's floor.
	floorWork = 15 * time.Millisecond
)

// Host is what gravity needs of a world. Only the server implements it.
type Host interface {
	Now() components.Ticks
	Work() time.Duration
	Spend(looks int)
	At(due components.Ticks, run func())
	// AppointWhile has something done to a thing at a tick, unless it has gone or is no longer wanted. Nil always wants
	// it.
	AppointWhile(e ecs.Entity, due components.Ticks, event func(ecs.Entity), wanted func() bool)

	// ChunksOver yields the chunks whose things may reach over an area.
	ChunksOver(geom.Rect) iter.Seq[components.Chunk]
	In(components.Chunk) iter.Seq[ecs.Entity]
	Box(ecs.Entity) geom.Box
	Position(ecs.Entity) components.Vec3
	PlayerOf(ecs.Entity) components.PlayerID
	IDOf(ecs.Entity) components.EntityID
	Riding(ecs.Entity) bool

	Changed(ecs.Entity, components.Kind)
	// Pause holds a walker where it is. Restrain holds it or lets it go, as all that can keep it from walking says.
	Pause(ecs.Entity)
	Restrain(e ecs.Entity, at components.Ticks)
	// ClearAway stops a thing from blocking walkers, and SetUp has it block them again.
	ClearAway(ecs.Entity)
	SetUp(ecs.Entity)
	// Revive returns a body to the common, healed. It reports false if that ground is not yet in memory.
	Revive(body ecs.Entity) bool
}

// Tables is the data that gravity works on.
type Tables struct {
	World      *ecs.World
	Transforms *ecs.Component[components.Transform]
	Movements  *walk.Packed
	Physics    *ecs.Component[components.Physics]
	Healths    *ecs.Component[components.Health]
	Solids     *geom.Ground
	Terrain    *terrain.Terrain
}

// System is the things that are falling, and those that may have lost their support.
type System struct {
	Tables
	host Host

	shaken    geom.Areas // where a solid has come or gone
	unsettled schedule.Turns[components.PlayerID, ecs.Entity]
	weighing  bool // a tick's weighing is scheduled
	queued    map[ecs.Entity]bool
	airborne  map[ecs.Entity]aimNumber // each one's latest
	lastAim   aimNumber
}

// aimNumber tells a fall's timer from those that it had before. The first is 1.
type aimNumber uint64

// Register adds the system.
func Register(r *engine.Registry, host Host, tables Tables) *System {
	s := &System{Tables: tables, host: host, queued: map[ecs.Entity]bool{}, airborne: map[ecs.Entity]aimNumber{}}
	engine.RegisterSystem(r, engine.System{
		Name: "gravity", Follows: []engine.AnyComponent{r.Named("physics")}, Loaded: s.loaded, NextDue: s.nextDue,
		Unloaded: func(_ engine.View, e ecs.Entity) { delete(s.airborne, e) },
	})
	return s
}

func (s *System) loaded(_ engine.View, e ecs.Entity) {
	physics := s.Physics.Get(e)
	if physics.Grounded = !physics.Fall.Set; physics.Fall.Set {
		s.awaitLanding(e)
		s.host.Restrain(e, s.host.Now())
	}
}

func (s *System) nextDue(_ engine.View, e ecs.Entity) (components.Ticks, bool) {
	if !s.Falling(e) {
		return 0, false
	}
	return s.landing(e), true
}

// AnyFalling reports whether anything in memory is in the air.
func (s *System) AnyFalling() bool { return len(s.airborne) > 0 }

// Finish weighs all that waits to be, within some work. What is left then stays where it is until it is next disturbed.
func (s *System) Finish(most time.Duration) {
	for began := s.host.Work(); s.unsettled.Len()+s.shaken.Len() > 0 && s.host.Work()-began < most; {
		s.weighSome()
	}
}
