package mcp

import (
	"cmp"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/world"
)

// HistorySearches is how often an address may search the history. One search may read thousands of rows.
var HistorySearches = ratelimit.Rate{Name: "HistorySearchesPerMinute", Count: 120, Per: time.Minute, Burst: 60}

type historyArguments struct {
	Kind  *member[components.WorldEventKind] `json:"kind"`
	Actor string                             `json:"actor" about:"A login name, an owner id or \"me\"."`
	somewhere
	Radius float64            `json:"radius" range:"1..100000" about:"Metres about x and z. 48 if left out."`
	Before components.EventID `json:"before" about:"An earlier answer's next, to go further back."`
	page
}

type event struct {
	Kind     components.WorldEventKind `json:"kind"`
	At       string                    `json:"at"`
	Subject  string                    `json:"subject,omitzero"`
	Position *point                    `json:"position,omitzero"`
	Summary  string                    `json:"summary"`
}

func (c *call) query(in *historyArguments) (q history.Query, err error) {
	q = history.Query{After: in.Before, Backwards: true, Limit: cmp.Or(in.Limit, maxListed)}
	if in.Kind != nil {
		q.Kind = components.Some(in.Kind.value)
	}
	place, err := in.place()
	switch {
	case err != nil:
		return q, err
	case place != nil:
		q.Only = func(e *history.Event) bool {
			return e.Position.Set && world.Apart(e.Position.Value, components.Vec3{X: place.X, Z: place.Z}) <= cmp.Or(in.Radius,
				defaultLookMeters)
		}
	case in.Radius != 0:
		return q, invalid("A radius needs an x and a z.")
	}
	q.Actor, err = c.somebody(in.Actor)
	return q, err
}

func recall(c *call, in *historyArguments) (answer, error) {
	q, err := c.query(in)
	if err = cmp.Or(err, c.pay(), c.searches.Take(c.Address, c.loop.WallTime())); err != nil {
		return answer{}, err
	}
	found, next, err := c.loop.World.History(q)
	if err != nil {
		return answer{}, err
	}
	return c.fit(len(found), in.Limit, func(n int) answer {
		a, events, more := tell(object{}, "Events, newest first: %d.", n), make([]event, n), next
		for i, e := range found[:n] {
			events[i] = event{Kind: e.Kind, At: e.Ticks.String(), Subject: e.Subject, Summary: e.Summary}
			line := e.Summary
			if e.Actor.Kind == components.OwnerAgent { // it opens with the agent's name, which is free text
				line = quote(line)
			}
			if e.Position.Set {
				events[i].Position = new(pointOf(e.Position.Value))
				line += say(" At %v.", *events[i].Position)
			}
			a.add("- %v: %s %s", e.Ticks, line, e.Subject)
		}
		if a.data["events"], a.foreign = events, n > 0; n < len(found) {
			more = found[n-1].ID
		}
		if !more.IsZero() {
			a.data["next"], a.next = more, say("There may be older ones: call again with before %v.", more)
		}
		return a
	}), nil
}
