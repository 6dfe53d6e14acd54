package action

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func parseDeal(give, take wire.Items, fields string) (deal world.Offer, err error) {
	if len(give)+len(take) == 0 {
		return deal, wire.Refuse(wire.Invalid, `There is nothing to move: name some items in %s, such as {"wood": 3}.`, fields)
	}
	if deal.Give, err = goods.Parse(give); err == nil {
		deal.Take, err = goods.Parse(take)
	}
	return deal, invalid(err)
}

func prepareTransfer(_ *world.World, r *wire.TransferItems) (Action, error) {
	return prepareExchange(r.From, r.To, r.Items, nil, "Items")
}

func prepareSwap(_ *world.World, r *wire.ExchangeItems) (Action, error) {
	return prepareExchange(r.From, r.To, r.Give, r.Take, "Give or Take")
}

func prepareExchange(fromID, toID components.EntityID, give, take wire.Items, fields string) (Action, error) {
	deal, err := parseDeal(give, take, fields)
	return func(c *Call) (Change, error) {
		from, err := c.container(fromID)
		if err != nil {
			return nil, err
		}
		to, err := c.container(toID)
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(c.mayFill(to, deal.Give), c.mayFill(from, deal.Take)); err != nil {
			return nil, err
		}
		move, err := c.swap(from, to, deal)
		return func(result *wire.Result) {
			move(result)
			c.recordItems(deal, from, to)
		}, err
	}, err
}

func prepareDiscard(_ *world.World, r *wire.DiscardItems) (Action, error) {
	deal, err := parseDeal(r.Items, nil, "Items")
	return func(c *Call) (Change, error) {
		e, err := c.container(r.From)
		if err != nil {
			return nil, err
		}
		rest, err := c.trade(e, deal.Give, nil)
		if err != nil {
			return nil, err
		}
		return c.growing(func(result *wire.Result) {
			c.SetInventory(e, rest)
			c.recordItems(deal, e)
			result.Discarded = deal.Give
		}, c.itemGrowth(e, rest))
	}, err
}

// refuseOverflow refuses what would lose items, and lists them for a program that offers to go ahead.
func refuseOverflow(lost goods.Bundle, format string, figures ...any) error {
	refusal := wire.Refuse(wire.Conflict, format, figures...)
	refusal.Overflow = lost
	return refusal
}

// container returns a thing whose items the caller may move from where they stand: the one named, or their body.
func (c *Call) container(id components.EntityID) (ecs.Entity, error) {
	e, err := c.thing("", cmp.Or(id, c.bodyID()), components.PermitNone)
	if err != nil {
		return e, err
	}
	if err := c.require(e, components.PermitHandle); err != nil && c.isBody(e) {
		return e, wire.Refuse(wire.Forbidden, "%v To give to somebody or trade with them, make an offer.", err)
	} else if err != nil {
		return e, err
	}
	return e, cmp.Or(c.holdsItems(e), c.within(c.body, e))
}

func (c *Call) holdsItems(e ecs.Entity) error {
	if c.Inventories.Get(e) == nil {
		return wire.Refuse(wire.Invalid, "%s holds no items: its design has no inventory.", c.name(e))
	}
	return nil
}

// swap checks both ends of a deal between two things that have inventories.
func (c *Call) swap(from, to ecs.Entity, deal world.Offer) (Change, error) {
	if from == to {
		return nil, wire.Refuse(wire.Invalid, "From and To are the same thing, so nothing would move.")
	}
	giver, err := c.trade(from, deal.Give, deal.Take)
	if err != nil {
		return nil, err
	}
	taker, err := c.trade(to, deal.Take, deal.Give)
	if err != nil {
		return nil, err
	}
	return c.growing(func(*wire.Result) {
		c.SetInventory(from, giver)
		c.SetInventory(to, taker)
	}, c.itemGrowth(from, giver), c.itemGrowth(to, taker))
}

// trade is one end of a deal. Its refusal says what a thing holds only to a caller who could find that out anyway.
func (c *Call) trade(e ecs.Entity, out, in goods.Bundle) (components.Inventory, error) {
	next, err := goods.Trade(*c.Inventories.Get(e), out, in)
	switch {
	case err == nil:
		return next, nil
	case c.rights(e)&(components.PermitInspect|components.PermitHandle) == 0:
		return next, wire.Refuse(wire.Conflict, "%s can no longer keep their side of that.", c.name(e))
	}
	return next, wire.Refuse(wire.Conflict, "%s %v.", c.name(e), err)
}
