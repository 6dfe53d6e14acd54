package systems_test

import (
	"fmt"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/systems"
)

// shore is level ground, with the sea beyond x = 40.
type shore struct{}

func (shore) Sweep(walk systems.Walk) (leg systems.Leg) {
	way := components.Vec3{X: walk.ToX - walk.From.X, Z: walk.ToZ - walk.From.Z}
	if meters := way.Length(); meters > walk.MaxMeters {
		way = way.Times(math.Max(walk.MaxMeters, 0) / meters)
	}
	if room := 40 - walk.From.X; way.X > room {
		way, leg.Blocked.Reason = way.Times(room/way.X), components.BlockWater
	}
	leg.End = walk.From.Add(way).Rounded()
	return leg
}

// lookout reports who enters which chunk.
type lookout struct{}

func (lookout) Awake(components.Chunk) bool                          { return true }
func (lookout) Approach(ecs.Entity, systems.Rect) components.OwnerID { return components.OwnerID{} }
func (lookout) Ended(ecs.Entity, components.Blocked)                 {}
func (lookout) Moved(ecs.Entity, bool)                               {}
func (lookout) Fall(ecs.Entity, float64, components.Ticks)           {}
func (lookout) Steer(ecs.Entity) (next components.Vec3)              { return next }
func (lookout) Reroute(ecs.Entity, components.Ticks) bool            { return false }

func (lookout) Crossed(_ ecs.Entity, _, to components.Chunk) (restart bool) {
	fmt.Println("entered chunk", to)
	return false
}

func Example() {
	const chunkMeters = 32
	world := ecs.NewWorld()
	walkers := systems.NewWalkers(systems.Tables{
		World: world, Grid: grid.New(chunkMeters),
		Transforms: ecs.Register[components.Transform](world), Movements: ecs.Register[components.Movement](world),
	}, chunkMeters, shore{}, lookout{})

	e := world.Create(walkers.Mask())
	walkers.Movements.Get(e).SpeedMetersPerSecond = 4
	walkers.Enter(e, 1)
	walkers.Send(e, components.Vec3{X: 100}, 0)

	for _, now := range []components.Ticks{50, 300} {
		walkers.Advance(now)
		transform, movement := walkers.Present(e, now)
		fmt.Printf("after %v s at x = %v, stopped by %v\n", now.Seconds(), transform.Position.X,
			movement.Blocked.Value.Reason)
	}
	// Output:
	// after 2.5 s at x = 10, stopped by None
	// entered chunk {1 0}
	// after 15 s at x = 40, stopped by Water
}
