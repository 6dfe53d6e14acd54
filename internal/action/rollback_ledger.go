package action

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
)

// holderKey names a thing, or with no entity an owner's body.
type holderKey struct {
	entity components.EntityID
	owner  components.OwnerID
}

// holder is a copy of an inventory. The zero holder has nothing, and no room.
type holder struct {
	inventory components.Inventory
	owed      goods.Bundle // what is kept for a player until there is room
	changed   bool
	save      func() // nil if there is no such inventory
}

// take removes as much of some items as there is, and returns those that are lacking.
func (h *holder) take(items goods.Bundle) (lacking goods.Bundle) {
	held := goods.Bundle{}
	held.Collect(&h.inventory)
	beyond := items.Less(held)
	h.inventory, _ = goods.Trade(h.inventory, items.Less(beyond), nil) // it holds those
	lacking, h.owed = beyond.Less(h.owed), h.owed.Less(beyond)
	h.changed = h.changed || len(items.Less(lacking)) > 0
	return lacking
}

// fill adds as much of some items as fits, and returns the rest.
func (h *holder) fill(items goods.Bundle) (left goods.Bundle) {
	h.inventory, left = goods.Fill(h.inventory, items)
	h.changed = h.changed || len(items.Less(left)) > 0
	return left
}

// ledger plans the moves of items that undo one deed. It changes nothing until it is committed, which it must not be
// if it has an error.
type ledger struct {
	r      *Rollback
	c      *Call
	open   map[holderKey]*holder
	opened []*holder // in order
	err    error
}

func (r *Rollback) ledger(c *Call) *ledger { return &ledger{r: r, c: c} }

// enter opens a holder. One that is not found is no error: it holds nothing.
func (l *ledger) enter(key holderKey, h *holder, err error) *holder {
	if err != nil {
		if h = new(holder); !refusedAs(err, wire.NotFound) {
			l.err = graver(l.err, err)
		}
	}
	put(&l.open, key, h)
	l.opened = append(l.opened, h)
	return h
}

func (l *ledger) commit() {
	for _, h := range l.opened {
		if h.changed {
			h.save()
		}
	}
}

// of returns an end of a deal, which is empty if it has gone or changed hands.
func (l *ledger) of(end history.Holder) *holder {
	if end.Entity.IsZero() {
		return l.body(end)
	}
	return l.thing(end.Entity, func(owner components.OwnerID) bool { return owner == end.Owner })
}

// thing returns a thing's inventory, if its owner is one that is wanted.
func (l *ledger) thing(id components.EntityID, wanted func(components.OwnerID) bool) *holder {
	p, err := l.r.piece(l.c, id)
	key := holderKey{id, p.Owner}
	switch {
	case err != nil:
		return l.enter(key, nil, err)
	case !wanted(p.Owner) || p.Components.Inventory == nil:
		return new(holder)
	case l.open[key] != nil:
		return l.open[key]
	}
	h := &holder{inventory: *p.Components.Inventory}
	h.save = func() {
		p.Components.Inventory = &h.inventory
		l.r.alter(l.c, p, func(e ecs.Entity) { l.c.SetInventory(e, h.inventory) })
	}
	return l.enter(key, h, nil)
}

func (l *ledger) playerOf(end history.Holder) components.PlayerID {
	return cmp.Or(l.c.OwningPlayer(end.Owner), end.Player)
}

// body returns what an end's owner carries, or if that is no living agent, what their player carries and is owed.
func (l *ledger) body(end history.Holder) *holder {
	c, player := l.c, l.playerOf(end)
	key, a := holderKey{owner: components.PlayerOwner(player)}, c.Accounts.ByID(player)
	if a == nil {
		return new(holder)
	}
	if agent := c.Agents.ByOwner(end.Owner); agent != nil && !agent.Removed {
		key.owner = end.Owner
	}
	if l.open[key] != nil {
		return l.open[key]
	}
	h, isPlayer := new(holder), key.owner.Kind == components.OwnerPlayer
	replace, err := func(components.Inventory) {}, error(nil)
	if c.Stays.Frozen(player) == nil { // or else what they carry is travelling
		h.inventory, replace, err = c.pocketsOf(key.owner, player)
	}
	if rehearsed, changed := l.r.holders[key]; changed {
		h.inventory, h.owed = rehearsed.inventory, rehearsed.owed
	} else if isPlayer {
		h.owed = a.Owed
	}
	h.save = func() {
		if l.r.DryRun {
			put(&l.r.holders, key, *h)
			return
		}
		replace(h.inventory)
		if now := *c.Accounts.ByID(player); isPlayer && len(now.Owed)+len(h.owed) > 0 {
			now.Owed = h.owed
			c.PutAccount(&now)
		}
	}
	return l.enter(key, h, err)
}

// give puts items into an end. What does not fit there goes to its owner's body, and then is owed to their player. It
// reports false if there is no such player.
func (l *ledger) give(end history.Holder, items goods.Bundle) bool {
	if len(items) > 0 {
		items = l.of(end).fill(items)
	}
	if len(items) > 0 {
		items = l.body(end).fill(items)
	}
	if len(items) == 0 {
		return true
	}
	h := l.body(history.Holder{Owner: components.PlayerOwner(l.playerOf(end))})
	if h.save == nil {
		return false
	}
	h.owed, h.changed = h.owed.Plus(h.fill(items)), true
	return true
}
