package action

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
)

func inspect(c *Call, r *wire.InspectEntity) (Change, error) {
	switch t, err := c.FindWild(r.Entity, c.Toll); {
	case err != nil:
		return nil, err
	case t != nil:
		return inspectWild(c, t), nil
	}
	e, err := c.thing("Entity", r.Entity, components.PermitNone)
	if err != nil {
		return nil, err
	}
	rights := c.rights(e)
	described, offered := c.describe(e), c.affordances(e, rights)
	return func(result *wire.Result) {
		result.Entity, result.Permissions, result.Affordances = described, &rights, offered
	}, nil
}

// describe encodes a thing as it is now, with as much as the caller may see.
func (c *Call) describe(e ecs.Entity) []byte {
	kinds := components.PublicKinds
	if c.rights(e).Has(components.PermitInspect) {
		kinds = components.AllKinds
	}
	doc := c.Present(e, kinds)
	return codec.AppendEntity(nil, &doc, kinds)
}
