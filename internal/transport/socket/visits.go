package socket

import (
	"time"

	"github.com/gobwas/ws"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// Visit is an open connection, as the operator sees it.
type Visit struct {
	Remote                 string              // host:port
	Player                 components.PlayerID // zero if it only watches
	Since                  time.Time
	SentBytes, QueuedBytes int64
	Messages               int64 // received
}

// note is called by a connection's own goroutine, as it opens and once it has said hello.
func (d *Transport) note(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.served[c] = &Visit{Remote: c.remote, Player: c.caller.Player, Since: time.Now()}
}

func (d *Transport) forget(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.served, c)
}

// Visits lists the open connections.
func (d *Transport) Visits() (visits []Visit) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for c, v := range d.served {
		visits = append(visits, Visit{
			v.Remote, v.Player, v.Since, c.outbox.sent.Load(), c.outbox.queued.Load(), c.messages.Load(),
		})
	}
	return visits
}

// End closes some connections, tells each why, and returns how many there were.
func (d *Transport) End(unwanted func(Visit) bool, why *wire.Refusal) (ended int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for c, v := range d.served {
		if unwanted(*v) {
			c.outbox.abandon(&ending{ws.StatusPolicyViolation, why})
			ended++
		}
	}
	return ended
}
