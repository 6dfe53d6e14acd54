package admin

import (
	"cmp"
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
		deeds, err := d.deeds(ctx, a, d.Loop.WallTime().Add(-time.Duration(min(order.Seconds, century)*float64(time.Second))))
		undoing := &action.Rollback{Player: a.ID, DryRun: order.DryRun}
		for some := range slices.Chunk(deeds, deedsAtOnce) {
			if err = cmp.Or(err, context.Cause(ctx)); err == nil {
				err = d.undo(undoing, some)
			}
		}
		return Report{Rollback: undoing}, err
	})(d, ctx, order)
}

// deeds lists what a player and their agents have done since a time and is yet to be undone, newest first.
// It keeps only ids, since a demolition may hold a machine's files.
func (d *desk) deeds(ctx context.Context, a *account.Account, since time.Time) (ids []components.EventID, err error) {
	w, actors := d.Loop.World, []components.OwnerID{a.Owner()}
	err = d.look(ctx, func(w *world.World) {
		for _, agent := range w.Agents.OfPlayer(a.ID) {
			actors = append(actors, agent.Owner())
		}
	})
	for i := 0; i < len(actors) && err == nil; i++ {
		query := history.Query{Since: since, Actor: components.Some(actors[i]), Limit: deedsAtOnce}
		for more := true; more && err == nil; more = !query.After.IsZero() {
			var page []history.Event
			page, query.After, err = w.History(query)
			for _, event := range page {
				var agent components.AgentID
				if event.Kind == components.EventAgentRemoved && agent.UnmarshalText([]byte(event.Subject)) == nil {
					actors = append(actors, components.OwnerID{Kind: components.OwnerAgent, ID: agent})
				} else if action.Undoes(event.Kind) {
					ids = append(ids, event.ID)
				}
			}
		}
	}
	slices.SortFunc(ids, func(a, b components.EventID) int { return b.Compare(a) })
	return slices.Compact(ids), err
}

// undo waits for all that it has queued, whatever happens, so that the next rollback finds those marked.
func (d *desk) undo(undoing *action.Rollback, ids []components.EventID) (err error) {
	refusals, queued := make(chan *wire.Refusal, len(ids)), 0
	for i := 0; i < len(ids) && err == nil; i++ {
		var event *history.Event
		if event, err = history.Undoable(d.Store, ids[i]); event != nil {
			queued++
			d.Loop.Do(action.Operator, undoing.Undo(event), func(result wire.Result) { refusals <- result.Refusal() })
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
