package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
)

func spawn(c *Call, r *wire.SpawnBlueprint) (Change, error) {
	d, err := findDesign(c.World, r.BlueprintID)
	if err != nil {
		return nil, err
	}
	var where components.Transform
	if where.Position, err = Locate(c.World, "At", r.At); err != nil {
		return nil, err
	}
	if where.Yaw, err = heading(r.Yaw); err != nil {
		return nil, err
	}
	doc := c.Instance(d, c.account.Owner(), where)
	if r.Name != "" {
		if doc.Name, err = components.CleanName(r.Name); err != nil {
			return nil, wire.AsRefusal(err, wire.Invalid)
		}
	}
	if err := c.Need(geom.Around(where.Position, 0), c.Toll); err != nil {
		return nil, err
	}
	return func(result *wire.Result) {
		doc.ID = c.NewGUID()
		result.Entity = c.describe(c.Create(&doc))
	}, nil
}

func demolish(c *Call, r *wire.DemolishEntity) (Change, error) {
	e, err := c.thing("Entity", r.Entity, components.PermitDestroy)
	if err != nil {
		return nil, err
	}
	if c.Identities.Get(e).Persistence == components.PersistenceCritical {
		return nil, wire.Refuse(wire.Forbidden, "A body is never demolished.")
	}
	return func(*wire.Result) { c.Destroy(e) }, nil
}
