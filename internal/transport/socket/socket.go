// Package socket is the WebSocket transport. It parses, authenticates, hands actions in and words the answers; it holds
// no rule of the world.
//
// A connection has one goroutine, which reads. Its writing is done by a goroutine that lives only while there is
// something to write, so a reader that stalls holds up nobody else.
package socket

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsflate"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/backlog"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
)

// Transport serves /ws.
type Transport struct {
	loop          *loop.Loop
	authenticator *auth.Authenticator
	limits        *config.Transport
	log           *slog.Logger

	ledger   *backlog.Ledger
	meter    *pace.Meter
	encoding sync.Mutex // held for each bulky answer

	ctx     context.Context
	stop    context.CancelCauseFunc
	serving sync.WaitGroup

	mu        sync.Mutex
	open      int
	byAddress ratelimit.Counts
	served    map[*connection]*Visit

	sentBytes, resultBytes atomic.Int64
}

// Stats counts the transport's work since it opened. What is queued and dropped is the ledger's, and so every
// transport's.
type Stats struct {
	Connections            int
	SentBytes, QueuedBytes int64
	ResultBytes            int64 // of answers, among those sent
	Dropped                int64 // readers that fell too far behind
}

// New returns a transport that serves until Close.
func New(l *loop.Loop, g *auth.Authenticator, ledger *backlog.Ledger, meter *pace.Meter, log *slog.Logger) *Transport {
	d := &Transport{
		loop: l, authenticator: g, limits: &l.World.Config.Transport, log: log, served: map[*connection]*Visit{},
	}
	d.ledger, d.meter = ledger, meter
	d.ctx, d.stop = context.WithCancelCause(context.Background())
	return d
}

// Stats is safe on any goroutine.
func (d *Transport) Stats() Stats {
	d.mu.Lock()
	defer d.mu.Unlock()
	queued, dropped := d.ledger.Stats()
	return Stats{d.open, d.sentBytes.Load(), queued, d.resultBytes.Load(), dropped}
}

// Close says goodbye to every connection, and waits for them to end. Results that have been released go out first.
func (d *Transport) Close() {
	d.mu.Lock()
	d.stop(&ending{ws.StatusGoingAway, loop.ErrStopping})
	d.mu.Unlock()
	d.serving.Wait()
}

func (d *Transport) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Upgrade") == "" {
		w.Header().Set("Upgrade", "websocket")
		reply.Refuse(w, http.StatusUpgradeRequired, "This route is a WebSocket: connect to it with a WebSocket client.")
		return
	}
	caller := d.authenticator.Visitor(r)
	if err := d.enter(caller.Address, d.authenticator.IsProxy(r.RemoteAddr)); err != nil {
		d.loop.Refusals.Count(wire.AsRefusal(err, wire.Internal).Code, err.Error())
		reply.Error(w, err)
		return
	}
	compression := wsflate.Extension{Parameters: wsflate.DefaultParameters}
	conn, buffered, _, err := ws.HTTPUpgrader{Negotiate: compression.Negotiate, Timeout: farewellTime}.Upgrade(r, w)
	if err != nil { // the upgrader has answered
		if conn != nil {
			_ = conn.Close()
		}
		d.leave(caller.Address)
		return
	}
	_, deflates := compression.Accepted()
	remote := r.RemoteAddr // behind a proxy, that is not the connection's
	// On a goroutine of its own, so that the request and the HTTP server's deep stack can be freed.
	go func() {
		defer d.leave(caller.Address)
		d.newConnection(conn, buffered.Reader, remote, caller, deflates).serve()
	}()
}

func (d *Transport) enter(address ratelimit.Address, isProxy bool) error {
	if err := d.loop.World.MemoryFull(); err != nil {
		return err
	}
	most := d.limits.MaxConnectionsPerAddress
	if isProxy {
		most = d.limits.MaxConnections
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	var refusal *wire.Refusal
	switch {
	case d.ctx.Err() != nil:
		return loop.ErrStopping
	case d.open >= d.limits.MaxConnections:
		refusal = wire.Refuse(wire.Unavailable, "The server is full: it is at Transport.MaxConnections (%d).",
			d.limits.MaxConnections)
	case !d.byAddress.Enter(address, most):
		refusal = wire.Refuse(wire.RateLimited, "Your address is at Transport.MaxConnectionsPerAddress (%d).",
			d.limits.MaxConnectionsPerAddress)
	default:
		d.open++
		d.serving.Add(1)
		return nil
	}
	refusal.RetryAfter = 10 * time.Second
	return refusal
}

func (d *Transport) leave(address ratelimit.Address) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.open--
	d.byAddress.Leave(address)
	d.serving.Done()
}
