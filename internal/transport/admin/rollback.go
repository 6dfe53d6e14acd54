package admin

import (
	"context"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// deedsAtOnce is how many undoings wait for the tick together.
const deedsAtOnce = 256

func (d *desk) rollback(ctx context.Context, order Order) (Report, error) {
	return ofPlayer(func(d *desk, ctx context.Context, order Order, a *account.Account) (Report, error) {
		const century = 100 * 365 * 24 * 3600
		if order.Seconds <= 0 {
			return Report{}, wire.Refuse(wire.Invalid, "Say how far back to go.")
		}
		d.undoing.Lock()
		defer d.undoing.Unlock()
		undoing := &action.Rollback{Player: a.ID, DryRun: order.DryRun}
		err := d.rollBack(ctx, undoing, a, d.Loop.WallTime().Add(-time.Duration(min(order.Seconds,
			century)*float64(time.Second))))
		return Report{Rollback: undoing}, err
	})(d, ctx, order)
}

func (d *desk) rollBack(ctx context.Context, undoing *action.Rollback, a *account.Account, since time.Time) error {
	deeds, things, err := d.deeds(ctx, a, since)
	if err == nil {
		err = d.carryOut(ctx, len(things), func(i int) (action.Action, error) { return undoing.Search(things[i]), nil })
	}
	if err == nil {
		err = d.carryOut(ctx, len(deeds), func(i int) (action.Action, error) {
			event, err := history.Undoable(d.Store, deeds[i])
			if event == nil {
				return nil, err
			}
			return undoing.Undo(event), err
		})
	}
	if err != nil {
		return err
	}
	restarts := undoing.Restarts()
	return d.carryOut(ctx, len(restarts), func(i int) (action.Action, error) { return restarts[i], nil })
}

// deeds lists what a player and their agents have done since a time, newest first. It keeps only ids, since a
// demolition may hold a machine's files. If they have handled another's items, it also lists the things that they have
// built or taken over at any time, which may hold those.
func (d *desk) deeds(ctx context.Context, a *account.Account, since time.Time) (ids []components.EventID,
	things []components.EntityID, err error) {
	w, actors, handled := d.Loop.World, []components.OwnerID{a.Owner()}, false
	err = d.look(ctx, func(w *world.World) {
		for _, agent := range w.Agents.OfPlayer(a.ID) {
			actors = append(actors, agent.Owner())
		}
	})
	for i := 0; i < len(actors) && err == nil; i++ {
		query := history.Query{Actor: components.Some(actors[i]), Limit: deedsAtOnce}
		for more := true; more && err == nil; more = !query.After.IsZero() {
			var page []history.Event
			page, query.After, err = w.History(query)
			for _, event := range page {
				var agent components.AgentID
				var thing components.EntityID
				switch subject := []byte(event.Subject); {
				case event.Kind == components.EventAgentRemoved && agent.UnmarshalText(subject) == nil:
					actors = append(actors, components.OwnerID{Kind: components.OwnerAgent, ID: agent})
				case (event.Kind == components.EventEntityBuilt || event.Kind == components.EventOwnerChanged) &&
					thing.UnmarshalText(subject) == nil:
					things = append(things, thing)
				}
				if action.Undoes(event.Kind) && !event.Time.Before(since) {
					ids, handled = append(ids, event.ID), handled || event.Kind == components.EventItemsHandled
				}
			}
		}
	}
	if !handled {
		things = nil
	}
	slices.SortFunc(ids, func(a, b components.EventID) int { return b.Compare(a) })
	return slices.Compact(ids), things, err
}

// carryOut performs some actions in order, until one is refused. It passes over those that are nil.
func (d *desk) carryOut(ctx context.Context, count int, nth func(int) (action.Action, error)) (err error) {
	for from := 0; from < count && err == nil; from += deedsAtOnce {
		if err = context.Cause(ctx); err == nil {
			err = d.together(from, min(from+deedsAtOnce, count), nth)
		}
	}
	return err
}

// together waits for all that it has queued, whatever happens, so that the next rollback finds those marked.
func (d *desk) together(from, to int, nth func(int) (action.Action, error)) (err error) {
	refusals, queued := make(chan *wire.Refusal, to-from), 0
	for i := from; i < to && err == nil; i++ {
		var next action.Action
		if next, err = nth(i); next != nil && err == nil {
			queued++
			d.Loop.Do(action.Operator, next, func(result wire.Result) { refusals <- result.Refusal() })
		}
	}
	for range queued {
		select {
		case refusal := <-refusals:
			if refusal != nil && err == nil {
				err = refusal
			}
		case <-d.Store.Failed():
			return d.Store.Err()
		}
	}
	return err
}
