package action

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func inspect(c *Call, r *wire.InspectEntity) (Change, error) {
	switch t, err := c.FindWild(r.Entity, c.LoadLimiter); {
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
		if result.Order = showOrder(c.SeenOrder(e)); rights.Has(components.PermitProgram) {
			result.Settings = c.settingsOf(e)
		}
		result.Entity, result.Permissions, result.Affordances = described, &rights, offered
		result.Names = c.names(c.Identities.Get(e).Owner, nil)
		if granted := c.Ownerships.Get(e); granted != nil && rights.Has(components.PermitInspect) {
			result.Names = c.names(c.Identities.Get(e).Owner, granted.Grants)
		}
		if subject := c.Subject(e, new(access.Property)); c.actor.Holds(subject.Thing.Owner) {
			c.showAccess(subject, result)
		}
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

// names says what people call an owner and some grantees.
func (c *Call) names(owner components.OwnerID, grants []components.Grant) map[components.OwnerID]string {
	names := map[components.OwnerID]string{owner: c.NameOf(owner)}
	for _, grant := range grants {
		names[grant.To] = c.NameOf(grant.To)
	}
	return names
}

// showClaim describes a claim, with its grants if the caller holds it.
func (c *Call) showClaim(held *world.Claim, result *wire.Result) {
	if result.Claim = c.Describe(held); c.actor.Holds(c.Party(held.Owner)) {
		result.Claim.Grants = held.Grants
	}
	result.Names = c.names(held.Owner, result.Claim.Grants)
}

func inspectLand(c *Call, r *wire.InspectLand) (Change, error) {
	at, err := Locate(c.World, "At", r.At)
	return func(result *wire.Result) {
		chunk := c.Grid.ChunkAt(at.X, at.Z)
		if result.Permissions = new(access.Rights(c.actor, c.Claims.Subject(chunk))); c.Claims.At(chunk) != nil {
			c.showClaim(c.Claims.At(chunk), result)
		}
	}, err
}
