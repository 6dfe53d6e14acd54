package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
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
	return func(*wire.Result) { c.Walkers.Send(e, goal, c.Now()) }, nil
}

func stop(c *Call, r *wire.StopEntity) (Change, error) {
	e, err := c.walker(r.Entity)
	if err != nil {
		return nil, err
	}
	return func(*wire.Result) { c.Walkers.Halt(e, c.Now()) }, nil
}

// walker returns a thing that the caller may send about: the one named, or else the caller's body.
func (c *Call) walker(id components.EntityID) (ecs.Entity, error) {
	if id.IsZero() {
		id = c.account.Body
	}
	e, err := c.thing("Entity", id, components.PermitControl)
	if err == nil && c.Movements.Get(e) == nil {
		err = wire.Refuse(wire.Invalid, "%s cannot move: its design has no movement.", c.name(e))
	}
	return e, err
}
