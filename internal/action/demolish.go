package action

import (
	"cmp"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/disk"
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
	undo, files := c.keepsake(pieces)
	undo.Version, undo.Owner = c.designOf(pieces[0]).Version(), c.otherOwner(pieces[0])
	c.Surcharge = len(pieces) - 1 + files/bytesPerAction
	return func(result *wire.Result) {
		event := c.about(components.EventEntityDemolished, pieces[0])
		event.Undo, undo.Discarded, result.Discarded = undo, left, left
		c.record(event, "demolished %s", c.name(pieces[0]))
		for _, piece := range pieces {
			c.Destroy(piece)
		}
		bequeath()
	}, nil
}

// contents returns all that some pieces hold.
func (c *Call) contents(pieces []ecs.Entity) goods.Bundle {
	held := goods.Bundle{}
	for _, piece := range pieces {
		held.Collect(cmp.Or(c.Inventories.Get(piece), &components.Inventory{}))
	}
	return held
}

// keepsake returns what it would take to put some pieces back, and the size of their files.
func (c *Call) keepsake(pieces []ecs.Entity) (undo *history.Undo, fileBytes int) {
	undo = new(history.Undo)
	for _, piece := range pieces {
		doc := c.Present(piece, components.AllKinds)
		undo.Demolished = append(undo.Demolished, codec.AppendEntity(nil, &doc, components.AllKinds))
		if m := c.Machine(piece); m != nil {
			undo.Machines = append(undo.Machines, keptMachine(m.ID, m.Disk, c.processesOn(m.ID)))
			fileBytes += m.Disk.Stored()
		}
	}
	return undo, fileBytes
}

func keptMachine(id components.EntityID, files *disk.Disk, running []history.Process) history.Machine {
	kept := history.Machine{Entity: id, Rows: map[string][]byte{}}
	for _, path := range files.Rowed() {
		kept.Rows[string(path)] = files.Row(path)
	}
	for _, p := range running {
		kept.Running = append(kept.Running, p.Path)
	}
	return kept
}

// bequest checks that what a thing holds can go to an owner's body, and returns what would not fit.
func (c *Call) bequest(e ecs.Entity, heir components.OwnerID, held goods.Bundle, discard bool) (left goods.Bundle,
	bequeath func(), err error) {
	if len(held) == 0 {
		return nil, func() {}, nil
	}
	pockets, replace, err := c.pocketsOf(heir, c.OwningPlayer(heir))
	if err != nil {
		return nil, nil, err
	}
	if pockets, left = goods.Fill(pockets, held); len(left) > 0 && !discard {
		if c.OwningPlayer(heir) != c.actor.Player {
			left = nil // it would show what somebody else carries
		}
		err = refuseOverflow(left, "%s holds more than fits in the inventory of %s. "+
			"Empty it first, or say DiscardItems.", c.name(e), c.NameOf(heir))
	}
	return left, func() { replace(pockets) }, err
}

// pocketsOf returns what an agent's body holds, or if the owner is no living agent, what a player's does.
func (c *Call) pocketsOf(owner components.OwnerID, player components.PlayerID) (held components.Inventory,
	replace func(components.Inventory), err error) {
	a := c.Agents.ByOwner(owner)
	if a == nil || a.Removed {
		return c.Pockets(player)
	}
	body, err := c.Find(a.Body, c.LoadLimiter)
	if err != nil {
		return held, nil, err
	}
	return *c.Inventories.Get(body), func(next components.Inventory) { c.SetInventory(body, next) }, nil
}
