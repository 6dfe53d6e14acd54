package action

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

func useAffordance(use *components.Interactable) wire.Affordance {
	return wire.Affordance{
		Verb: use.Verb, Action: new(wire.UseEntity).ActionName(), Audience: components.AudiencePlay, Subject: "Entity",
	}
}

func use(c *Call, r *wire.UseEntity) (Change, error) {
	switch t, err := c.FindWild(r.Entity, c.LoadLimiter); {
	case err != nil:
		return nil, err
	case t != nil:
		return gather(c, t)
	}
	e, err := c.thing("Entity", r.Entity, components.PermitNone)
	if err != nil {
		return nil, err
	}
	if c.Interactables.Get(e) == nil {
		return nil, wire.Refuse(wire.Invalid, "%s cannot be used: its design is not interactable.", c.name(e))
	}
	return func(result *wire.Result) { c.operate(e, c.React(c.actor.OwnerID, result)) },
		cmp.Or(c.require(e, components.PermitUse), c.within(c.body, e), c.powered(e))
}
