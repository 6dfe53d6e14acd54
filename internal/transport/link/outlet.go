package link

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"
)

// turnBytes is what a connection writes in one turn under a limit, so that a small message waits for little.
const turnBytes = 4 << 10

// Outlet counts what a listener's connections write, and holds all of it to a rate.
type Outlet struct {
	limiter *rate.Limiter // or nil
	sent    atomic.Int64
}

// NewOutlet takes zero for no limit.
func NewOutlet(bytesPerSecond int) *Outlet {
	if bytesPerSecond == 0 {
		return new(Outlet)
	}
	return &Outlet{limiter: rate.NewLimiter(rate.Limit(bytesPerSecond), max(turnBytes, bytesPerSecond/5))}
}

// Sent returns the bytes written so far.
func (o *Outlet) Sent() int64 { return o.sent.Load() }

// Meter returns a connection whose writes go through the outlet.
func (o *Outlet) Meter(conn net.Conn) net.Conn {
	if o.limiter == nil {
		return counted{conn, o}
	}
	c := &limited{counted: counted{conn, o}}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

type counted struct {
	net.Conn
	outlet *Outlet
}

func (c counted) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	c.outlet.sent.Add(int64(n))
	return n, err
}

// limited waits for its turns. A write deadline is seen at the end of a wait, and closing ends one at once.
type limited struct {
	counted
	ctx     context.Context
	cancel  context.CancelFunc
	writing sync.Mutex // keeps one write's turns together
}

func (c *limited) Write(p []byte) (written int, err error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	for turn := range slices.Chunk(p, turnBytes) {
		if c.outlet.limiter.WaitN(c.ctx, len(turn)) != nil {
			return written, net.ErrClosed
		}
		n, err := c.counted.Write(turn)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (c *limited) Close() error {
	c.cancel()
	return c.Conn.Close()
}
