// Package link is about how fast bytes may leave: what the way to one reader carries ([Gauge]), and what the operator
// allows in all ([Outlet]).
package link

import (
	"encoding/binary"
	"slices"
	"time"
)

const (
	firstRate = 128_000
	leastRate = 1000
	mostRate  = 8_000_000
	// A window is what the link carries in its round trip and queueTime.
	queueTime   = 300 * time.Millisecond
	leastWindow = 4 << 10

	probeEvery = time.Second
	// How far a round trip is over the shortest says whether bytes are waiting on the way.
	clearDelay   = 100 * time.Millisecond
	crowdedDelay = 250 * time.Millisecond
	stalledDelay = time.Second
	// tripDrift lets the shortest round trip grow by so much a probe, for a link that has become longer.
	tripDrift = time.Millisecond
	// maxProbes bounds what is kept for a reader that does not answer.
	maxProbes = 16
)

// Gauge measures the way to a reader by pings, which a WebSocket client answers as it reaches them. That sees through
// the buffers of systems and proxies, as the state of our own socket cannot. It is not safe for concurrent use.
type Gauge struct {
	sent, read int64
	readAt     time.Time
	probes     []probe // unanswered, oldest first
	last       probe
	trip       time.Duration // the shortest
	rate       float64       // bytes a second
	slowedAt   int64         // what had been sent when the rate was last cut
	payload    [binary.MaxVarintLen64]byte
}

type probe struct {
	sent int64
	at   time.Time
}

// NewGauge returns the gauge of a link of which nothing is known.
func NewGauge() *Gauge { return &Gauge{rate: firstRate} }

// Sent counts bytes that have been queued.
func (g *Gauge) Sent(bytes int) { g.sent += int64(bytes) }

// Probe returns the payload of a ping to send now, or nil if none is due. It is valid until the next call.
func (g *Gauge) Probe(now time.Time) []byte {
	if g.sent-g.last.sent < g.window()/2 && now.Sub(g.last.at) < probeEvery {
		return nil
	}
	if g.last = (probe{g.sent, now}); len(g.probes) == maxProbes {
		g.probes = slices.Delete(g.probes, 1, 2) // the oldest says how overdue the reader is
	}
	g.probes = append(g.probes, g.last)
	return binary.AppendUvarint(g.payload[:0], uint64(g.sent))
}

// Answered takes in a pong, which also stands for those before it. One that answers no probe is ignored.
func (g *Gauge) Answered(payload []byte, now time.Time) {
	sent, _ := binary.Uvarint(payload)
	i := slices.IndexFunc(g.probes, func(p probe) bool { return uint64(p.sent) == sent })
	if i < 0 {
		return
	}
	p, trip := g.probes[i], now.Sub(g.probes[i].at)
	g.probes = slices.Delete(g.probes, 0, i+1)
	if g.readAt.IsZero() {
		g.trip, g.readAt = trip, p.at
	}
	g.trip = min(trip, g.trip+tripDrift)
	carried := float64(p.sent-g.read) / max(now.Sub(g.readAt), clearDelay).Seconds()
	switch delay := trip - g.trip; {
	case delay < clearDelay:
		g.rate = max(g.rate, min(2*carried, 2*g.rate, mostRate), min(1.1*g.rate, firstRate))
	case delay > crowdedDelay && p.sent > g.slowedAt:
		g.rate, g.slowedAt = max(0.85*min(carried, g.rate), g.rate/8, leastRate), g.sent
	}
	g.read, g.readAt = p.sent, now
}

// BytesPerSecond returns what the link is thought to carry.
func (g *Gauge) BytesPerSecond() int { return int(g.rate) }

func (g *Gauge) window() int64 { return max(leastWindow, int64(g.rate*(g.trip+queueTime).Seconds())) }

// Room returns the bytes that could be sent now without waiting long on the way. It may be negative.
func (g *Gauge) Room() int { return int(g.window() - (g.sent - g.read)) }

// Stalled reports whether a probe is long overdue.
func (g *Gauge) Stalled(now time.Time) bool {
	return len(g.probes) > 0 && now.Sub(g.probes[0].at) > g.trip+stalledDelay
}
