package action

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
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
	pockets, replace, err := c.Pockets(c.Steward(owner))
	if err != nil {
		return nil, err
	}
	pockets, left := goods.Fill(pockets, held)
	if len(left) > 0 && !r.DiscardItems {
		return nil, wire.Refuse(wire.Conflict, "%s holds more than fits in the inventory of %s. Empty it first, or say DiscardItems.",
			c.name(pieces[0]), c.NameOf(owner))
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
		if len(held) > 0 {
			replace(pockets)
		}
	}, nil
}
