package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
)

// thingRoom is the rule of MaxThingBytesPerPlayer. What does not add to a player's things is never refused.
func (c *Call) thingRoom(player components.PlayerID, more int) error {
	if limit, total := c.Config.Limits.MaxThingBytesPerPlayer, c.ThingBytes(player)+more; more > 0 && total > limit {
		return wire.Refuse(wire.OverLimit, "The things of %s would take %d bytes, which is over "+
			"MaxThingBytesPerPlayer (%d). Their owner can take some down, or empty them.",
			c.NameOf(components.PlayerOwner(player)), total, limit)
	}
	return nil
}

// growth is how much a change adds to the weight of a thing. It may be negative.
type growth struct {
	thing ecs.Entity
	bytes int
}

// growthOf compares the components that a change replaces with those that it puts in their place.
func (c *Call) growthOf(e ecs.Entity, before, after components.Set) growth {
	return growth{e, c.Weigh(&components.Entity{Components: after}) - c.Weigh(&components.Entity{Components: before})}
}

// growing checks the growths of one change together, and returns the change with its charges.
func (c *Call) growing(change Change, growths ...growth) (Change, error) {
	for _, g := range growths {
		player, charged := c.Payer(c.Identities.Get(g.thing))
		if !charged {
			continue
		}
		more := 0
		for _, other := range growths {
			if payer, charged := c.Payer(c.Identities.Get(other.thing)); charged && payer == player {
				more += other.bytes
			}
		}
		if err := c.thingRoom(player, more); err != nil {
			return nil, err
		}
	}
	return func(result *wire.Result) {
		for _, g := range growths {
			c.Charge(g.thing, g.bytes)
		}
		change(result)
	}, nil
}

// grow makes a change to a thing at once, if there is room for it.
func (c *Call) grow(g growth, change func()) error {
	charged, err := c.growing(func(*wire.Result) { change() }, g)
	if err == nil {
		charged(nil)
	}
	return err
}

// partGrowth weighs only the state that changes, so that it costs the same however many others there are.
func (h *ScriptAPI) partGrowth(e ecs.Entity, state components.PartState) growth {
	alone := func(s components.PartState) (set components.Set) {
		if s != (components.PartState{PartID: s.PartID}) {
			set.PartStates = &components.PartStates{Parts: []components.PartState{s}}
		}
		return set
	}
	return h.call.growthOf(e, alone(h.Part(e, state.PartID)), alone(state))
}

func (c *Call) readoutGrowth(e ecs.Entity, shown []components.Readout) growth {
	next := &components.Readouts{Items: shown}
	return c.growthOf(e, components.Set{Readouts: c.Readouts.Get(e)}, components.Set{Readouts: next})
}

func (c *Call) itemGrowth(e ecs.Entity, next components.Inventory) growth {
	return c.growthOf(e, components.Set{Inventory: c.Inventories.Get(e)}, components.Set{Inventory: &next})
}

// weighPieces weighs the pieces of a thing, which are not yet grouped.
func (c *Call) weighPieces(docs []components.Entity, sites []site) (more int) {
	for i, doc := range docs {
		if len(docs) > 1 {
			doc.Components.Group = &components.Group{Tag: sites[i].Tag}
		}
		if i == 0 && len(docs) > 1 {
			doc.Components.Group.Pieces = make([]components.EntityID, len(docs)-1)
		}
		more += c.Weigh(&doc)
	}
	return more
}

// roomToTake refuses unless a player has room for some pieces that are to become theirs.
func (c *Call) roomToTake(player components.PlayerID, pieces []ecs.Entity) error {
	more := 0
	for _, piece := range pieces {
		if payer, _ := c.Payer(c.Identities.Get(piece)); payer != player {
			more += c.Weight(piece)
		}
	}
	return c.thingRoom(player, more)
}
