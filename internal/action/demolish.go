package action

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
)

func demolish(c *Call, r *wire.DemolishEntity) (Change, error) {
	pieces, err := c.built(r.Entity, components.PermitDestroy, "demolished")
	if err != nil {
		return nil, err
	}
	held, owner := goods.Bundle{}, c.Identities.Get(pieces[0]).Owner
	for _, piece := range pieces {
		inventory := c.Inventories.Get(piece)
		if inventory == nil || len(inventory.Stacks) == 0 {
			continue
		}
		if held.Collect(inventory); r.DiscardItems {
			if err := c.require(piece, components.PermitHandle); err != nil {
				return nil, err
			}
		}
	}
	left, bequeath, err := c.bequest(pieces[0], owner, held, r.DiscardItems)
	if err != nil {
		return nil, err
	}
	c.Surcharge = len(pieces) - 1
	return func(result *wire.Result) {
		event := c.about(components.EventEntityDemolished, pieces[0])
		event.Undo, result.Discarded = &history.Undo{Discarded: left}, left
		for _, piece := range pieces {
			doc := c.Present(piece, components.AllKinds)
			event.Undo.Demolished = append(event.Undo.Demolished, codec.AppendEntity(nil, &doc, components.AllKinds))
		}
		c.record(event, "demolished %s", c.name(pieces[0]))
		for _, piece := range pieces {
			c.Destroy(piece)
		}
		bequeath()
	}, nil
}

// bequest checks that what a thing holds can go to an owner's body, and returns what would not fit.
func (c *Call) bequest(e ecs.Entity, heir components.OwnerID, held goods.Bundle, discard bool) (left goods.Bundle, bequeath func(), err error) {
	if len(held) == 0 {
		return nil, func() {}, nil
	}
	pockets, replace, err := c.Pockets(c.Steward(heir))
	if a := c.AgentOf(heir); a != nil && !a.Removed {
		var body ecs.Entity
		if body, err = c.Find(a.Body, c.Toll); err == nil {
			pockets, replace = *c.Inventories.Get(body), func(next components.Inventory) { c.SetInventory(body, next) }
		}
	}
	if err != nil {
		return nil, nil, err
	}
	if pockets, left = goods.Fill(pockets, held); len(left) > 0 && !discard {
		err = wire.Refuse(wire.Conflict, "%s holds more than fits in the inventory of %s. Empty it first, or say DiscardItems.", c.name(e), c.NameOf(heir))
	}
	return left, func() { replace(pockets) }, err
}
