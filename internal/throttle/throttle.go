// Package throttle is a slow link on loopback, for tests and benchmarks. Like a real one with large buffers, it takes
// all that the server sends at once, so the server's socket never fills.
package throttle

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

// Link is a proxy to one server.
type Link struct {
	// URL stands for the server's.
	URL string
	// BytesPerSecond is the rate towards each client. At zero nothing passes, as when packets are being lost.
	BytesPerSecond atomic.Int64
	// MostWaiting is the most bytes that have waited on one connection.
	MostWaiting atomic.Int64

	delay time.Duration
}

const (
	packetBytes = 1400
	maxPackets  = 1 << 14
)

// Open starts a link that adds a delay to what the server sends. It lasts as long as the context.
func Open(ctx context.Context, server string, bytesPerSecond int, delay time.Duration) (*Link, error) {
	address, err := url.Parse(server)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	l := &Link{URL: "http://" + listener.Addr().String(), delay: delay}
	l.BytesPerSecond.Store(int64(bytesPerSecond))
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go l.carry(ctx, near, address.Host)
		}
	}()
	return l, nil
}

type packet struct {
	bytes []byte
	due   time.Time
}

func (l *Link) carry(ctx context.Context, near net.Conn, server string) {
	defer near.Close()
	far, err := net.Dial("tcp", server)
	if err != nil {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(ctx, func() { _, _ = far.Close(), near.Close() })
	packets := make(chan packet, maxPackets)
	var waiting atomic.Int64
	var copying sync.WaitGroup
	copying.Go(func() {
		_, _ = io.Copy(far, near) // either end's going ends the link
		stop()
	})
	copying.Go(func() {
		defer close(packets)
		buffer := make([]byte, packetBytes)
		for n, err := far.Read(buffer); err == nil; n, err = far.Read(buffer) {
			l.MostWaiting.Store(max(l.MostWaiting.Load(), waiting.Add(int64(n))))
			packets <- packet{bytes.Clone(buffer[:n]), time.Now().Add(l.delay)}
		}
	})
	var free time.Time
	for p := range packets {
		rate := l.BytesPerSecond.Load()
		for ; rate == 0 && ctx.Err() == nil; rate = l.BytesPerSecond.Load() {
			time.Sleep(10 * time.Millisecond)
			free = time.Now()
		}
		if ctx.Err() != nil {
			continue
		}
		if free.Before(p.due) {
			free = p.due
		}
		free = free.Add(time.Duration(len(p.bytes)) * time.Second / time.Duration(rate))
		time.Sleep(time.Until(free))
		_, _ = near.Write(p.bytes) // the copy the other way sees that it has gone
		waiting.Add(-int64(len(p.bytes)))
	}
	stop()
	copying.Wait()
}
