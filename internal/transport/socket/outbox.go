package socket

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/transport/backlog"
	"github.com/throng/throng/internal/transport/link"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/frames"
)

// outbox is the frames that a connection has yet to be sent. Only close waits for the network.
type outbox struct {
	transport *Transport
	conn      net.Conn
	deflates  bool
	abandon   context.CancelCauseFunc // ends the connection's reading
	reader    *backlog.Reader

	queued   atomic.Int64 // the bytes of pending, and of the write under way
	expected atomic.Int64
	sent     atomic.Int64
	writers  sync.WaitGroup

	mu      sync.Mutex
	pending blocks
	writing bool
	shut    bool // nothing more is taken
	broken  bool // a write failed
	pinger  *time.Timer
	gauge   *link.Gauge // of a binary view
}

func (o *outbox) Deflates() bool { return o.deflates }

func (o *outbox) Queued() int { return int(o.queued.Load()) }

func (o *outbox) Room() bool { return o.reader.Room() }

func (o *outbox) Expect(bytes int) {
	o.expected.Add(int64(bytes))
	o.reader.Expect(bytes)
}

func (o *outbox) QueueBinary(message []byte, deflated bool) { o.queue(ws.OpBinary, message, deflated) }

// measure starts to gauge the link.
func (o *outbox) measure() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.gauge = link.NewGauge()
}

func (o *outbox) Link() feed.Link {
	o.mu.Lock()
	defer o.mu.Unlock()
	return feed.Link{
		BytesPerSecond: o.gauge.BytesPerSecond(), Room: o.gauge.Room() - int(o.expected.Load()),
		Stalled: o.gauge.Stalled(time.Now()) || o.Queued() > o.transport.limits.MaxQueuedBytes/4,
	}
}

func (o *outbox) ponged(payload []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.gauge != nil {
		o.gauge.Answered(payload, time.Now())
	}
}

func (o *outbox) Queue(message []byte, deflated bool) { o.queue(ws.OpText, message, deflated) }

func (o *outbox) control(op ws.OpCode, payload []byte) {
	o.queue(op, payload, false)
	o.Flush()
}

// queue judges the backlog before it adds to it, so that one message over the limit can still reach a good reader.
func (o *outbox) queue(op ws.OpCode, payload []byte, deflated bool) {
	if limit := o.transport.limits.MaxQueuedBytes; o.Queued() > limit {
		o.reader.Drop(wire.Refuse(wire.OverLimit,
			"This connection reads too slowly: what waits for it is over Transport.MaxQueuedBytes (%d).", limit))
	}
	o.mu.Lock()
	if !o.shut {
		o.add(op, payload, deflated)
	}
	o.mu.Unlock()
	o.reader.Enforce()
}

func (o *outbox) add(op ws.OpCode, payload []byte, deflated bool) {
	var room [ws.MaxHeaderSize]byte
	header := frames.AppendHeader(room[:0], op, len(payload), deflated)
	o.pending.push(header, payload)
	o.count(len(header) + len(payload))
	if o.gauge != nil {
		o.gauge.Sent(len(header) + len(payload))
	}
}

func (o *outbox) count(bytes int) {
	o.queued.Add(int64(bytes))
	o.reader.Add(bytes)
}

// drop is how the ledger ends a reader that is too far behind.
func (o *outbox) drop(why *wire.Refusal) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.shut { // or else it is closing, and has its farewell queued
		before := o.pending.bytes
		o.shut = true
		o.pending.cut()
		o.count(o.pending.bytes - before)
		o.abandon(&ending{ws.StatusPolicyViolation, why})
	}
}

func (o *outbox) isShut() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.shut
}

func (o *outbox) Flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.gauge != nil && o.pending.first != nil && !o.shut {
		if probe := o.gauge.Probe(time.Now()); probe != nil {
			o.add(ws.OpPing, probe, false)
		}
	}
	o.startWriting()
}

func (o *outbox) startWriting() {
	if o.pending.first != nil && !o.writing {
		o.writing = true
		o.writers.Add(1)
		go o.write()
	}
}

func (o *outbox) write() {
	defer o.writers.Done()
	o.mu.Lock()
	defer o.mu.Unlock()
	for b := o.pending.popJoined(); b != nil; b = o.pending.popJoined() {
		o.mu.Unlock()
		o.reader.Reached(b.queuedAt)
		sent, err := o.conn.Write(b.bytes)
		o.transport.sentBytes.Add(int64(sent))
		o.sent.Add(int64(sent))
		o.count(-len(b.bytes))
		b.recycle()
		o.mu.Lock()
		if err != nil {
			o.count(-o.pending.bytes)
			o.shut, o.broken, o.pending = true, true, blocks{}
			o.abandon(err)
		}
	}
	o.writing = false
}

// pingEvery gives a client that only watches something to answer, so that it is not taken for idle.
func (o *outbox) pingEvery(period time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.shut {
		o.pinger = time.AfterFunc(period, func() {
			o.control(ws.OpPing, nil)
			o.pingEvery(period)
		})
	}
}

// close sends what is queued and then the ending, and reports whether all of it went. With no ending it sends nothing.
func (o *outbox) close(end *ending) (sent bool) {
	o.mu.Lock()
	if o.pinger != nil {
		o.pinger.Stop()
	}
	deadline := time.Now()
	if o.shut = true; end != nil && !o.broken {
		if end.refusal != nil {
			o.add(ws.OpText, wire.Encode(wire.ErrorOf(end.refusal)), false)
		}
		o.add(ws.OpClose, ws.NewCloseFrameBody(end.status, ""), false)
		deadline = deadline.Add(farewellTime)
	}
	_ = o.conn.SetWriteDeadline(deadline)
	o.startWriting()
	o.mu.Unlock()
	o.writers.Wait()
	return end != nil && !o.broken
}
