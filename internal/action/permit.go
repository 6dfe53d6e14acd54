package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
)

// rights returns what the caller may do with a thing.
func (c *Call) rights(e ecs.Entity) components.Permission {
	if c.account != nil && c.Identities.Get(e).Owner == c.account.Owner() {
		return components.PermitAll
	}
	return components.PermitNone
}

// thing finds an entity over which the caller has some permissions.
func (c *Call) thing(field string, id components.EntityID, want components.Permission) (ecs.Entity, error) {
	if id.IsZero() {
		return ecs.Entity{}, wire.Refuse(wire.Invalid, "%s is missing: give an entity's id.", field)
	}
	e, err := c.Find(id, c.Toll)
	if err != nil {
		return e, err
	}
	return e, c.require(e, want)
}

func (c *Call) require(e ecs.Entity, want components.Permission) error {
	if lacking := want &^ c.rights(e); lacking != 0 {
		return wire.Refuse(wire.Forbidden, "That needs %v on %s, which you do not have.", lacking, c.name(e))
	}
	return nil
}

// name is how a refusal speaks of a thing.
func (c *Call) name(e ecs.Entity) string { return components.Quote(c.Identities.Get(e).Name) }
