package socket

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"

	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/frames"
)

// outbox is the frames that a connection has yet to be sent. Only close waits for the network.
type outbox struct {
	door     *Door
	conn     net.Conn
	deflates bool
	abandon  context.CancelCauseFunc // ends the connection's reading

	queued  atomic.Int64 // the bytes of pending, and of the write under way
	sent    atomic.Int64
	writers sync.WaitGroup

	mu      sync.Mutex
	pending *[]byte // whole frames; nil if there are none
	writing bool
	shut    bool // nothing more is taken
	broken  bool // a write failed
	pinger  *time.Timer
}

// Buffers are shared among connections, since most have nothing to send most of the time.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

const maxPooledBytes = 256 << 10

func (o *outbox) Deflates() bool { return o.deflates }

func (o *outbox) Queued() int { return int(o.queued.Load()) }

func (o *outbox) Queue(message []byte, deflated bool) { o.queue(ws.OpText, message, deflated) }

func (o *outbox) control(op ws.OpCode, payload []byte) {
	o.queue(op, payload, false)
	o.Flush()
}

// queue judges the backlog before it adds to it, so that one message over the limit can still reach a good reader.
func (o *outbox) queue(op ws.OpCode, payload []byte, deflated bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch limit := o.door.limits.MaxQueuedBytes; {
	case o.shut:
	case o.Queued() > limit:
		o.shut = true
		o.discard()
		o.door.dropped.Add(1)
		o.abandon(&ending{ws.StatusPolicyViolation, wire.Refuse(wire.OverLimit,
			"This connection reads too slowly: what waits for it is over Transport.MaxQueuedBytes (%d).", limit)})
	default:
		o.add(op, payload, deflated)
	}
}

func (o *outbox) add(op ws.OpCode, payload []byte, deflated bool) {
	if o.pending == nil {
		o.pending = buffers.Get().(*[]byte)
	}
	before := len(*o.pending)
	*o.pending = frames.Append(*o.pending, op, payload, deflated)
	o.queued.Add(int64(len(*o.pending) - before))
}

func (o *outbox) discard() {
	if o.pending != nil {
		o.release(o.pending)
		o.pending = nil
	}
}

func (o *outbox) release(buffer *[]byte) {
	o.queued.Add(-int64(len(*buffer)))
	if *buffer = (*buffer)[:0]; cap(*buffer) <= maxPooledBytes {
		buffers.Put(buffer)
	}
}

func (o *outbox) Flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.startWriting()
}

func (o *outbox) startWriting() {
	if o.pending != nil && !o.writing {
		o.writing = true
		o.writers.Add(1)
		go o.write()
	}
}

func (o *outbox) write() {
	defer o.writers.Done()
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.pending != nil {
		buffer := o.pending
		o.pending = nil
		o.mu.Unlock()
		sent, err := o.conn.Write(*buffer)
		o.door.sentBytes.Add(int64(sent))
		o.sent.Add(int64(sent))
		o.release(buffer)
		o.mu.Lock()
		if err != nil {
			o.shut, o.broken = true, true
			o.discard()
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
