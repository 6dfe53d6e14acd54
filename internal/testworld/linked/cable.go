// Package linked is realms and NATS servers for tests and benchmarks. All are real and on loopback, joined by cables
// that can be cut, stalled and slowed.
package linked

import (
	"io"
	"net"
	"sync"
	"testing"
	"time"
)

// Condition is the state of a cable.
type Condition int

// The conditions.
const (
	Sound   Condition = iota
	Cut               // its connections are closed, and new ones too
	Stalled           // it holds what it is sent, and delivers that late, even if the sender has given up
	Slow              // it delays everything by Lag
)

// Lag is a slow cable's delay, each way.
const Lag = 150 * time.Millisecond

// cable is a TCP proxy.
type cable struct {
	net.Listener
	mu        sync.Mutex
	changed   sync.Cond
	condition Condition
	conns     map[net.Conn]bool
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCable(t testing.TB, target func() string) *cable {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	c := &cable{Listener: listener, conns: map[net.Conn]bool{}}
	c.changed.L = &c.mu
	t.Cleanup(func() {
		listener.Close()
		c.set(Cut)
	})
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go c.join(near, target())
		}
	}()
	return c
}

func (c *cable) set(condition Condition) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.condition = condition; condition == Cut {
		for conn := range c.conns {
			conn.Close()
		}
		clear(c.conns)
	}
	c.changed.Broadcast()
}

func (c *cable) join(near net.Conn, target string) {
	defer near.Close()
	if target == "" {
		return
	}
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	c.mu.Lock()
	cut := c.condition == Cut
	c.conns[near], c.conns[far] = true, true
	c.mu.Unlock()
	if !cut {
		go func() {
			_, _ = io.Copy(strand{c, near}, far)
			_ = near.(*net.TCPConn).CloseWrite()
		}()
		_, _ = io.Copy(strand{c, far}, near)
	}
}

// strand is one direction of a connection.
type strand struct {
	*cable
	to net.Conn
}

func (s strand) Write(b []byte) (int, error) {
	s.mu.Lock()
	for s.condition == Stalled {
		s.changed.Wait()
	}
	slow := s.condition == Slow
	s.mu.Unlock()
	if slow {
		time.Sleep(Lag)
	}
	return s.to.Write(b)
}
