package action

import (
	"errors"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

const (
	// MaxUndoLooks is how far back in a player's history undo looks for a deed.
	MaxUndoLooks = 2000
	// looksPerAction is how many of those looks cost one more action.
	looksPerAction = 50
)

var undoable = []components.WorldEventKind{
	components.EventEntityBuilt, components.EventEntityDemolished, components.EventEntityMoved,
	components.EventEntityUpgraded, components.EventTerrainShaped, components.EventNaturalPlanted,
}

// prepareUndo takes its deeds from the history. So doing one stores nothing more, and they outlast a restart. The
// caller's queue waits while the history is read, so no other deed of theirs comes between.
func prepareUndo(_ *world.World, r *wire.Undo) (Action, error) {
	var read world.FreshRead
	var deed *history.Event
	var looked int
	return func(c *Call) (Change, error) {
		actor := c.actor.OwnerID
		if err := c.ReadFresh(&read, func(store *storage.Store) (err error) {
			deed, looked, err = history.LastDeed(store, actor, undoable, MaxUndoLooks)
			return err
		}); err != nil {
			return nil, err
		}
		if deed == nil {
			return nil, wire.Refuse(wire.NotFound, "There is nothing to undo.")
		}
		undone := &wire.Undone{Kind: deed.Kind, Summary: deed.Summary, Skipped: r.Skip}
		change, err := Change(nothing), error(nil)
		if deed.Subject != "" {
			err = undone.Entity.UnmarshalText([]byte(deed.Subject))
		}
		// To change another's thing back is a deed on it too, and may not restore all. So a rollback undoes both.
		var guestDeed *history.Undo
		if !r.Skip && err == nil {
			change, err = c.reverse(deed, undone.Entity, r.DiscardItems, func(_ ecs.Entity, undo *history.Undo) {
				if undo.Owner != nil {
					guestDeed = undo
				}
			})
		}
		if refusal, refused := errors.AsType[*wire.Refusal](err); refused && refusal.RetryAfter == 0 {
			explained := *refusal
			explained.Sentence = deed.Summary + " That cannot be undone now. " + refusal.Sentence + " Skip passes over it."
			explained.Deed, err = undone, &explained
		}
		c.Surcharge += looked / looksPerAction
		return func(result *wire.Result) {
			change(result)
			result.Undone = undone
			if c.MarkUndone(deed.ID, r.Skip || guestDeed != nil); !r.Skip {
				event := history.Event{
					Kind: components.EventDeedUndone, Subject: deed.Subject, Position: deed.Position, Undo: guestDeed,
				}
				c.record(event, "undid this: %s", deed.Summary[:len(deed.Summary)-1])
			}
		}, err
	}, nil
}

// reverse does the opposite of a deed, under the rules that now hold for that, and lets grow back what it felled.
// The opposite of a move or an upgrade reports to done, as any does.
func (c *Call) reverse(deed *history.Event, thing components.EntityID, discard bool,
	done func(ecs.Entity, *history.Undo)) (Change, error) {
	if deed.Kind == components.EventNaturalPlanted {
		return c.unplant(thing)
	}
	if deed.Kind == components.EventTerrainShaped {
		return c.undoShaping(deed)
	}
	regrow, err := c.felledIn(deed.Undo)
	if err != nil {
		return nil, err
	}
	if deed.Kind != components.EventEntityDemolished {
		if _, err := c.Find(thing, c.LoadLimiter); refusedAs(err, wire.NotFound) {
			return nil, wire.Refuse(wire.NotFound, "The thing is no longer there.")
		}
	}
	var change Change
	switch deed.Kind {
	case components.EventEntityBuilt:
		change, err = c.unbuild(thing, deed.Undo, discard)
	case components.EventEntityDemolished:
		change, err = c.restore(deed.Undo)
	case components.EventEntityMoved:
		from := deed.Undo.From
		at := &wire.Place{X: from.Position.X, Y: &from.Position.Y, Z: from.Position.Z}
		change, err = c.place(&wire.PlaceEntity{Entity: thing, At: at, Yaw: &from.Yaw}, done)
	default:
		change, err = c.redesign(&wire.UpgradeEntity{Entity: thing, BlueprintID: deed.Undo.Design, DiscardItems: discard},
			done)
	}
	return func(result *wire.Result) {
		change(result)
		for _, o := range regrow {
			c.Regrow(&o, false)
		}
	}, err
}

// felledIn returns the natural objects that a deed cleared, once their ground is in memory.
func (c *Call) felledIn(undo *history.Undo) (felled []wild.Thing, err error) {
	for _, id := range undo.Felled {
		o, _ := c.Terrain.Object(id)
		t, _ := undo.Overrides.Of(o)
		felled, err = append(felled, t), graver(err, c.Need(geom.Around(o.At, 0), nil))
	}
	return felled, err
}

// unbuild takes down a thing that is still the caller's. The stock that came with it goes with it.
func (c *Call) unbuild(thing components.EntityID, undo *history.Undo, discard bool) (Change, error) {
	pieces, err := c.built(thing, components.PermitNone, "taken down")
	if err != nil {
		return nil, err
	}
	owner := c.Identities.Get(pieces[0]).Owner
	if !c.sharesIn(owner) {
		return nil, wire.Refuse(wire.Forbidden, "It now belongs to %s.", c.NameOf(owner))
	}
	left, bequeath, err := c.bequest(pieces[0], owner, c.contents(pieces).Less(undo.Stocked), discard)
	c.Surcharge = len(pieces) - 1
	return func(result *wire.Result) {
		for _, piece := range pieces {
			c.Destroy(piece)
		}
		bequeath()
		result.Discarded = left
	}, err
}
