package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
)

// The length of a page of events.
const (
	defaultEvents    = 100
	MaxEventsPerPage = 500
)

// EventPages is how often an address may read a page of events.
var EventPages = ratelimit.Rate{Name: "EventPagesPerSecond", Count: 20, Per: time.Second, Burst: 200}

type event struct {
	ID       components.EventID        `json:"id"`
	Kind     components.WorldEventKind `json:"kind"`
	AtTicks  components.Ticks          `json:"atTicks"`
	At       string                    `json:"at"`
	Time     time.Time                 `json:"time"`
	Actor    components.OwnerID        `json:"actor"`
	Subject  string                    `json:"subject"`
	Position *position                 `json:"position"`
	Summary  string                    `json:"summary"`
}

type position struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

type eventPage struct {
	Events []event             `json:"events"`
	Next   *components.EventID `json:"next"`
}

func (d *transport) events(w http.ResponseWriter, r *http.Request) {
	if page, err := d.eventPage(r); err != nil {
		reply.Error(w, err)
	} else {
		reply.JSON(w, http.StatusOK, page)
	}
}

func (d *transport) eventPage(r *http.Request) (page eventPage, err error) {
	query := history.Query{Limit: defaultEvents}
	if after := r.URL.Query().Get("after"); after != "" && query.After.UnmarshalText([]byte(after)) != nil {
		return page, wire.Refuse(wire.Invalid, "after must be an event's id, not %s.", components.Quote(after))
	}
	if limit := r.URL.Query().Get("limit"); limit != "" {
		if query.Limit, err = strconv.Atoi(limit); err != nil || query.Limit < 1 || query.Limit > MaxEventsPerPage {
			return page, wire.Refuse(wire.OverLimit, "limit must be a whole number from 1 to MaxEventsPerPage (%d).",
				MaxEventsPerPage)
		}
	}
	if err := d.eventPages.Take(ratelimit.AddressOf(r.RemoteAddr), d.loop.WallTime()); err != nil {
		return page, err
	}
	defer pace.Of(r.Context()).Work()()
	found, next, err := d.loop.World.History(query)
	if !next.IsZero() {
		page.Next = &next
	}
	for _, e := range found {
		told := event{e.ID, e.Kind, e.Ticks, e.Ticks.String(), e.Time, e.Actor, e.Subject, nil, e.Summary}
		if e.Position.Set {
			told.Position = (*position)(&e.Position.Value)
		}
		page.Events = append(page.Events, told)
	}
	return page, err
}
