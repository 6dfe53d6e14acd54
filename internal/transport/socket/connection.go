package socket

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/frames"
)

const (
	// farewellTime bounds each step of closing a connection.
	farewellTime = time.Second

	// A connection is read no faster than a few times what it may do, so that a flood of pings or of rubbish costs
	// little. A frame costs one token, and one more for each paceBytes.
	paceBytes      = 4 << 10
	paceMultiplier = 4
	leastPace      = 200
)

// ending is why the server closes a connection: a status, and what the client is told first, if anything.
type ending struct {
	status  ws.StatusCode
	refusal *wire.Refusal
}

func (*ending) Error() string { return "the connection is being closed" }

// connection is one client. But for its outbox and its answers, it belongs to the goroutine that reads it.
type connection struct {
	*Transport
	remote   string // the visitor's host:port
	conn     net.Conn
	reader   *frames.Reader
	pace     *rate.Limiter
	outbox   outbox
	answers  answers
	messages atomic.Int64
	ctx      context.Context

	caller  action.Caller
	watcher *feed.Watcher // nil until hello is answered
}

func (d *Transport) newConnection(conn net.Conn, source io.Reader, remote string, caller action.Caller,
	deflates bool) *connection {
	c := &connection{Transport: d, conn: conn, remote: remote, caller: caller}
	c.outbox = outbox{transport: d, conn: conn, deflates: deflates}
	c.ctx, c.outbox.abandon = context.WithCancelCause(d.ctx)
	c.outbox.reader = d.ledger.Open(remote, c.outbox.drop)
	c.answers = answers{outbox: &c.outbox, payer: d.meter.Payer(remote), room: semaphore.NewWeighted(maxUnansweredBytes)}
	c.pace = rate.NewLimiter(
		rate.Limit(max(leastPace, paceMultiplier*float64(d.limits.ActionsPerSecond))),
		paceMultiplier*max(leastPace, d.limits.ActionBurst)+d.limits.MaxMessageBytes/paceBytes)
	side := ws.StateServerSide
	if deflates {
		side |= ws.StateExtended
	}
	c.reader = frames.NewReader(source, side, d.limits.MaxMessageBytes, c)
	return c
}

func (c *connection) serve() {
	defer c.conn.Close()
	defer c.outbox.abandon(nil)
	defer c.outbox.reader.Close()
	c.note(c)
	defer c.forget(c)
	_ = c.conn.SetReadDeadline(time.Now().Add(time.Duration(c.limits.HelloSeconds) * time.Second))
	unwatch := context.AfterFunc(c.ctx, func() { _ = c.conn.SetReadDeadline(time.Now()) })
	err := c.read()
	unwatch()
	if c.watcher != nil {
		c.watcher.Detach()
	}
	end := c.explain(err)
	if end != nil {
		c.answers.wait()
	}
	if c.outbox.close(end) {
		// Closing with bytes unread resets the connection, and the client may then never see why it ended.
		if tcp, ok := c.conn.(interface{ CloseWrite() error }); ok {
			_ = tcp.CloseWrite()
		}
		_ = c.conn.SetReadDeadline(time.Now().Add(farewellTime))
		if _, err := io.CopyN(io.Discard, c.conn, 2*int64(c.limits.MaxMessageBytes)); err == nil {
			time.Sleep(farewellTime) // it is flooding: reading on would only cost us, and closing would bring it straight back
		}
	}
}

func (c *connection) read() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("a connection panicked", "cause", cause, "stack", string(debug.Stack()))
			err = &ending{
				ws.StatusInternalServerError, wire.Refuse(wire.Internal, "The server met a fault of its own while reading that."),
			}
		}
	}()
	for err == nil {
		var message frames.Message
		var text []byte
		if message, err = c.reader.Next(); err == nil {
			text, err = c.reader.Text(message)
		}
		if err == nil && message.Deflated {
			err = c.pace.WaitN(c.ctx, len(text)/paceBytes)
		}
		if err == nil {
			c.messages.Add(1)
			err = c.receive(text, message.Binary)
		}
	}
	return err
}

// explain returns what to tell a client of why the reading ended, or nil if it has gone.
func (c *connection) explain(err error) *ending {
	if c.ctx.Err() != nil {
		err = context.Cause(c.ctx)
	}
	if end, ok := errors.AsType[*ending](err); ok {
		return end
	}
	_, broken := errors.AsType[ws.ProtocolError](err)
	switch timedOut := errors.Is(err, os.ErrDeadlineExceeded); {
	case errors.Is(err, frames.ErrTooLarge):
		return &ending{ws.StatusMessageTooBig, wire.Refuse(wire.OverLimit,
			"A message is over Transport.MaxMessageBytes (%d).", c.limits.MaxMessageBytes)}
	case broken || errors.Is(err, frames.ErrNotDeflate):
		return &ending{ws.StatusProtocolError, wire.Refuse(wire.Malformed, "Malformed frame: %v.", err)}
	case timedOut && c.watcher == nil:
		return &ending{ws.StatusPolicyViolation, wire.Refuse(wire.OverLimit,
			"No hello came within Transport.HelloSeconds (%d).", c.limits.HelloSeconds)}
	case timedOut:
		return &ending{ws.StatusPolicyViolation, wire.Refuse(wire.OverLimit,
			"Nothing came, not even a pong, within Transport.IdleSeconds (%d).", c.limits.IdleSeconds)}
	}
	return nil
}

// Frame paces the reading. Once a client has said hello, any frame shows that it is still there.
func (c *connection) Frame(size int) error {
	if err := c.pace.WaitN(c.ctx, 1+size/paceBytes); err != nil || c.watcher == nil {
		return err
	}
	return c.stillThere()
}

func (c *connection) idleTime() time.Duration {
	return time.Duration(c.limits.IdleSeconds) * time.Second
}

func (c *connection) stillThere() error {
	_ = c.conn.SetReadDeadline(time.Now().Add(c.idleTime()))
	return c.ctx.Err() // if it has just ended, the deadline that was to wake the reader has been overwritten
}

// Control answers a ping or a close, and notes a pong.
func (c *connection) Control(op ws.OpCode, payload []byte) error {
	switch op {
	case ws.OpPing:
		c.outbox.control(ws.OpPong, payload)
	case ws.OpPong:
		c.outbox.ponged(payload)
	case ws.OpClose:
		return &ending{status: ws.StatusNormalClosure}
	}
	return nil
}
