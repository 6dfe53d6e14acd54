package action

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/route"
	"github.com/throng/throng/internal/walk"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func move(c *Call, r *wire.MoveEntity) (Change, error) {
	goal, err := Locate(c.World, "Target", r.Target)
	if err != nil {
		return nil, err
	}
	e, err := c.walker(r.Entity)
	if err != nil {
		return nil, err
	}
	if err := c.powered(e); err != nil {
		return nil, err
	}
	if r.Route {
		return func(*wire.Result) { c.SendRound(e, goal, r.Target.Y != nil) }, c.mayRoute(e, goal)
	}
	return func(*wire.Result) { c.Send(e, goal, walk.Straight) }, nil
}

// MaxRoutesPlanning is how many of one player's walkers may wait for a route at once.
const MaxRoutesPlanning = 16

func (c *Call) mayRoute(e ecs.Entity, goal components.Vec3) error {
	trip := route.Trip{From: c.Position(e), To: goal}
	if meters := along(trip.From, goal); meters > route.MaxMeters {
		return wire.Refuse(wire.OverLimit, "Target is %.0f m away, which for a Route is over MaxRouteMeters (%d).",
			math.Ceil(meters), route.MaxMeters)
	}
	if c.Planning(c.actor.Player, e) >= MaxRoutesPlanning {
		return wire.Refuse(wire.OverLimit, "You are at MaxRoutesPlanning (%d). Wait for one of your walkers to set off.",
			MaxRoutesPlanning)
	}
	return c.Need(trip.Area(), c.LoadLimiter)
}

func stop(c *Call, r *wire.StopEntity) (Change, error) {
	e, err := c.walker(r.Entity)
	if err != nil {
		return nil, err
	}
	return func(*wire.Result) { c.Halt(e) }, nil
}

func returnHome(c *Call, r *wire.ReturnHome) (Change, error) {
	spot, err := c.homeSpot(r.At, r.Near)
	if err != nil {
		return nil, err
	}
	return func(*wire.Result) {
		c.Relocate(c.body, components.Transform{Position: spot, Yaw: c.Transforms.Get(c.body).Yaw})
	}, c.RateLimits.homecomings.Take(c.actor.OwnerID, c.WallTime)
}

var errNoRoom = wire.Refuse(wire.Conflict,
	"There is no room to stand at At: it is in something solid, in deep water or too steep.")

func (c *Call) homeSpot(place *wire.Place, near bool) (spot components.Vec3, err error) {
	if place == nil {
		if err = c.Need(c.Common(), nil); err == nil {
			spot = c.SpotOnCommon()
		}
		return spot, err
	}
	at, err := Locate(c.World, "At", place)
	if err != nil {
		return spot, err
	}
	// Any unclaimed place will do, so that no wall or ring of closed land can shut a player in.
	if chunk := c.Grid.ChunkAt(at.X, at.Z); c.Claims.At(chunk) != nil && !c.holds(chunk) && !c.memberOn(chunk) {
		return spot, wire.Refuse(wire.Forbidden,
			"At must be on a claim of your own, or on unclaimed land, and chunk (%d, %d) is %s.",
			chunk.X, chunk.Z, c.whose(c.Claims.At(chunk).Owner))
	}
	if err := c.Need(geom.Around(at, 0), c.LoadLimiter); err != nil {
		return spot, err
	}
	spot, free := c.Ground.Surface(at, c.actor.OwnerID)
	switch {
	case free:
		return spot, nil
	case near:
		return c.roomNear(at)
	}
	return spot, errNoRoom
}

// roomNear finds the nearest place with room to stand, in the chunk that holds a place.
func (c *Call) roomNear(at components.Vec3) (components.Vec3, error) {
	const strides = 16 // across a chunk
	chunk, began := c.Grid.ChunkAt(at.X, at.Z), c.Work()
	if err := c.Need(c.ChunkRect(chunk), c.LoadLimiter); err != nil {
		return at, err
	}
	for offset := range rings(strides) {
		if c.Work()-began > world.TickWork {
			break
		}
		there := at.Add(components.Vec3{X: float64(offset.X), Z: float64(offset.Z)}.Times(c.ChunkSize() / strides))
		if c.Grid.ChunkAt(there.X, there.Z) != chunk || !c.Bounds().Holds(there.X, there.Z) {
			continue
		}
		there.Y = c.Terrain.HeightAt(there.X, there.Z)
		if spot, free := c.Ground.Surface(there.Rounded(), c.actor.OwnerID); free {
			return spot, nil
		}
	}
	return at, errNoRoom
}

// walker returns a thing that the caller may send about: the one named, or else the caller's body.
func (c *Call) walker(id components.EntityID) (ecs.Entity, error) {
	if id.IsZero() {
		id = c.bodyID()
	}
	e, err := c.thing("Entity", id, components.PermitControl)
	if err != nil {
		return e, err
	}
	return e, c.mobile(e)
}

func (c *Call) mobile(e ecs.Entity) error {
	if !c.Movements.Has(e) {
		return wire.Refuse(wire.Invalid, "%s cannot move: its design has no movement.", c.name(e))
	}
	return nil
}

func (c *Call) powered(e ecs.Entity) error {
	if !c.Powered(e) {
		return wire.Refuse(wire.Conflict, "%s has no power, so it cannot move or be used.", c.name(e))
	}
	return nil
}
