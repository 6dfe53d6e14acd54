package action

import (
	"maps"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
)

// Search returns the action that notes what a thing holds, if it is the player's, so that items can be taken back
// out of it.
func (r *Rollback) Search(thing components.EntityID) Action {
	return func(c *Call) (Change, error) {
		pieces, err := c.composite(thing, components.PermitNone)
		if refusedAs(err, wire.NotFound) {
			return nothing, nil
		}
		return func(*wire.Result) {
			for _, e := range pieces {
				if who, stock := c.Identities.Get(e), c.Inventories.Get(e); stock != nil && c.belongsTo(who.Owner, r.Player) {
					for _, stack := range stock.Stacks {
						put(&r.stashes, stack.Item, append(r.stashes[stack.Item], who.ID))
					}
				}
			}
		}, err
	}
}

// flow is items that went one way in a deed.
type flow struct {
	from  history.Holder
	to    *history.Holder // nil if they were discarded
	items goods.Bundle
	found goods.Bundle // those that are to go back
}

// returnItems sends back each side of a deal, as far as it is still there.
func (r *Rollback) returnItems(c *Call, event *history.Event) (Change, error) {
	deed, books := event.Undo.Items, r.ledger(c)
	flows := []flow{{from: deed.From, to: deed.To, items: deed.Give}}
	if deed.To != nil {
		flows = append(flows, flow{from: *deed.To, to: &deed.From, items: deed.Take})
	}
	for i, f := range flows {
		if flows[i].found = f.items; f.to != nil {
			// What it was not given back, of what it later parted with, is not made up out of the rest that it holds.
			flows[i].found = r.recall(books, *f.to, f.items.Less(r.short[shortKey(*f.to)]))
		}
	}
	for _, f := range flows {
		if f.from.Own { // where an older deed will look for them first
			f.from.Entity = components.EntityID{}
		}
		if !books.give(f.from, f.found) {
			return r.leave(event, "There is no room for the %v.", f.found), books.err
		}
	}
	return func(result *wire.Result) {
		books.commit()
		if slices.ContainsFunc(flows, func(f flow) bool { return len(f.found) > 0 }) {
			r.ItemMoves++
		}
		for _, f := range flows {
			if missing := f.items.Less(f.found); len(missing) > 0 {
				put(&r.short, shortKey(*f.to), r.short[shortKey(*f.to)].Less(f.items))
				put(&r.short, shortKey(f.from), r.short[shortKey(f.from)].Plus(missing))
				r.leave(event, "The %v that went to %s is no longer there.", missing, c.NameOf(f.to.Owner))(result)
			}
		}
	}, books.err
}

// shortKey counts all that is the player's as one.
func shortKey(end history.Holder) holderKey {
	if end.Own {
		return holderKey{}
	}
	return holderKey{end.Entity, end.Owner}
}

// recall takes as much of some items as it can from where they went. If that was the player's, it goes on to all else
// that is: their body, their agents' and their things.
func (r *Rollback) recall(books *ledger, went history.Holder, items goods.Bundle) (found goods.Bundle) {
	lacking := books.of(went).take(items)
	if !went.Own {
		return items.Less(lacking)
	}
	owners := []components.OwnerID{components.PlayerOwner(r.Player)}
	for _, a := range books.c.Agents.OfPlayer(r.Player) {
		owners = append(owners, a.Owner())
	}
	for i := 0; i < len(owners) && len(lacking) > 0; i++ {
		lacking = books.body(history.Holder{Owner: owners[i]}).take(lacking)
	}
	theirs := func(owner components.OwnerID) bool { return books.c.belongsTo(owner, r.Player) }
	for _, item := range slices.Sorted(maps.Keys(lacking)) {
		for i := 0; i < len(r.stashes[item]) && lacking[item] > 0 && books.err == nil; i++ {
			lacking = books.thing(r.stashes[item][i], theirs).take(lacking)
		}
	}
	return items.Less(lacking)
}

// confiscate takes back what felling gave.
func (r *Rollback) confiscate(c *Call, event *history.Event) (Change, error) {
	books := r.ledger(c)
	missing := books.body(history.Holder{Owner: event.Actor, Player: r.Player}).take(event.Undo.Gained)
	return func(result *wire.Result) {
		books.commit()
		if len(missing) > 0 {
			r.leave(event, "The %v that it gave is no longer carried.", missing)(result)
		}
	}, books.err
}
