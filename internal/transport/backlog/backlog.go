// Package backlog counts what waits to be sent to readers at every transport, and bounds it for each address and for
// the server.
//
// Each of those is a pool with a limit. Over half of it, readers that are behind are dropped, furthest first, so that
// they cannot take the room of the rest. From three quarters, what can wait is held back at its source. Only at the
// limit itself can a reader be dropped that is not yet behind.
package backlog

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
)

const (
	// Patience is how long bytes may wait before their reader counts as behind.
	Patience = 2 * time.Second
	// reviewEvery spaces the searches of a pool that is within its limit.
	reviewEvery = 100 * time.Millisecond
)

// Ledger is every reader of a server. It is safe for concurrent use.
type Ledger struct {
	limits  *config.Transport
	proxies ratelimit.Networks
	all     *pool
	dropped atomic.Int64

	mu        sync.Mutex // guards byAddress, and each pool's readers and reviewedAt
	byAddress map[ratelimit.Address]*pool
}

type pool struct {
	setting         string
	limit           int64
	bytes, expected atomic.Int64
	reviewedAt      time.Time
	readers         map[*Reader]struct{}
}

func newPool(setting string, limit int) *pool {
	return &pool{setting: setting, limit: int64(limit), readers: map[*Reader]struct{}{}}
}

// New returns an empty ledger.
func New(limits *config.Transport) *Ledger {
	return &Ledger{
		limits: limits, proxies: ratelimit.ParseNetworks(limits.TrustedProxies), byAddress: map[ratelimit.Address]*pool{},
		all: newPool("Transport.MaxQueuedBytesInAll", limits.MaxQueuedBytesInAll),
	}
}

// Stats returns the bytes that wait, and how many readers have been dropped.
func (l *Ledger) Stats() (bytes, dropped int64) { return l.all.bytes.Load(), l.dropped.Load() }

// Reader is one connection's or one answer's entry in the ledger.
type Reader struct {
	ledger  *Ledger
	address ratelimit.Address
	pools   []*pool // its address's first
	drop    func(*wire.Refusal)

	mu              sync.Mutex
	bytes, expected int64
	since           time.Time // when the oldest of the bytes was queued
	closed          bool
}

// Open enters a reader at a peer, given as host:port. Drop is called at most once, from some reader's Enforce or
// Drop. It must let go of what waits, and not block.
func (l *Ledger) Open(remote string, drop func(*wire.Refusal)) *Reader {
	r := &Reader{ledger: l, address: ratelimit.AddressOf(remote), pools: []*pool{l.all}, drop: drop}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.proxies.Hold(remote) {
		if l.byAddress[r.address] == nil {
			l.byAddress[r.address] = newPool("Transport.MaxQueuedBytesPerAddress", l.limits.MaxQueuedBytesPerAddress)
		}
		r.pools = []*pool{l.byAddress[r.address], l.all}
	}
	for _, p := range r.pools {
		p.readers[r] = struct{}{}
	}
	return r
}

// Add counts bytes that have begun to wait, or with a negative count have ceased to.
func (r *Reader) Add(bytes int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bytes == 0 && bytes > 0 {
		r.since = time.Now()
	}
	r.count(int64(bytes), 0)
}

// Reached says when the oldest of the bytes that still wait was queued.
func (r *Reader) Reached(queuedAt time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.since = queuedAt
}

// Expect takes room for bytes that are on their way, or with a negative count gives it back.
func (r *Reader) Expect(bytes int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count(0, int64(bytes))
}

func (r *Reader) count(bytes, expected int64) {
	if r.closed {
		return
	}
	r.bytes, r.expected = r.bytes+bytes, r.expected+expected
	for _, p := range r.pools {
		p.bytes.Add(bytes)
		p.expected.Add(expected)
	}
}

// Room reports whether something that could as well wait may be queued now.
func (r *Reader) Room() bool {
	return !slices.ContainsFunc(r.pools, func(p *pool) bool { return p.bytes.Load()+p.expected.Load() >= p.limit/4*3 })
}

// Close takes the reader and all its bytes out of the ledger. It may be called again.
func (r *Reader) Close() {
	r.ledger.mu.Lock()
	defer r.ledger.mu.Unlock()
	r.leave()
}

// leave reports false if the reader had left already. It needs the ledger's lock.
func (r *Reader) leave() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	r.count(-r.bytes, -r.expected)
	r.closed = true
	for _, p := range r.pools {
		delete(p.readers, r)
		if p != r.ledger.all && len(p.readers) == 0 {
			delete(r.ledger.byAddress, r.address)
		}
	}
	return true
}

// Drop drops the reader for a reason of its transport's.
func (r *Reader) Drop(why *wire.Refusal) {
	r.ledger.mu.Lock()
	left := r.leave()
	r.ledger.mu.Unlock()
	if left {
		r.ledger.dropped.Add(1)
		r.drop(why)
	}
}

// Enforce drops whoever must go from the reader's pools. The caller must hold no lock that a drop takes.
func (r *Reader) Enforce() {
	for _, p := range r.pools {
		if p.bytes.Load() <= p.limit/2 {
			continue
		}
		for _, loser := range r.ledger.shed(p, time.Now()) {
			r.ledger.dropped.Add(1)
			loser.drop(wire.Refuse(wire.OverLimit,
				"This connection reads too slowly: it is among the furthest behind, and %s (%d) is running out.",
				p.setting, p.limit))
		}
	}
}

// shed takes readers out of a pool, and returns them. How far one is behind is its bytes times their wait, since
// neither a large message that has just come nor a few bytes that are stuck make a reader worth dropping.
func (l *Ledger) shed(p *pool, now time.Time) (losers []*Reader) {
	l.mu.Lock()
	defer l.mu.Unlock()
	full := p.bytes.Load() > p.limit
	if !full && now.Sub(p.reviewedAt) < reviewEvery {
		return nil
	}
	p.reviewedAt = now
	type standing struct {
		*Reader
		behind      bool
		byteSeconds float64
	}
	var waiting []standing
	for r := range p.readers {
		r.mu.Lock()
		if wait := now.Sub(r.since); r.bytes > 0 {
			waiting = append(waiting, standing{r, wait >= Patience, float64(r.bytes) * max(wait, reviewEvery).Seconds()})
		}
		r.mu.Unlock()
	}
	slices.SortFunc(waiting, func(a, b standing) int { return cmp.Compare(b.byteSeconds, a.byteSeconds) })
	for _, s := range waiting {
		if s.behind && p.bytes.Load() > p.limit/2 {
			s.leave()
			losers = append(losers, s.Reader)
		}
	}
	// Going a little under the limit spares the next message another search.
	for _, s := range waiting {
		if full && !s.behind && p.bytes.Load() > p.limit/8*7 {
			s.leave()
			losers = append(losers, s.Reader)
		}
	}
	return losers
}
