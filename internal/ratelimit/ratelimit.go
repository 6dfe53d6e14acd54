// Package ratelimit keeps token buckets by key, in bounded memory. It reads no clock: the time is handed in.
package ratelimit

import (
	"fmt"
	"math"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Rate is a limit, with the name by which a refusal calls it. Its figures must be over zero.
type Rate struct {
	Name  string
	Count int
	Per   time.Duration
	Burst int
}

// Exceeded says that a bucket is empty.
type Exceeded struct {
	Rate Rate
	Wait time.Duration
}

func (e *Exceeded) Error() string {
	return fmt.Sprintf("That is over %s (%d, with %d back to back); try again in %.0f s.",
		e.Rate.Name, e.Rate.Count, e.Rate.Burst, math.Ceil(e.Wait.Seconds()))
}

// maxKeys bounds a table of buckets. While it is full of buckets in use, every further key shares one.
const maxKeys = 1 << 16

// Buckets is a bucket for each key. It is safe for concurrent use.
type Buckets[K comparable] struct {
	rate     Rate
	mu       sync.Mutex
	buckets  map[K]*rate.Limiter
	overflow *rate.Limiter
	sweptAt  time.Time
	latest   time.Time
}

// New returns buckets that start full.
func New[K comparable](limit Rate) *Buckets[K] {
	b := &Buckets[K]{rate: limit, buckets: map[K]*rate.Limiter{}}
	b.overflow = b.fresh()
	return b
}

func (b *Buckets[K]) fresh() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(float64(b.rate.Count)/b.rate.Per.Seconds()), b.rate.Burst)
}

// Take spends a token, or returns an *Exceeded.
func (b *Buckets[K]) Take(key K, now time.Time) error {
	now = b.lock(now)
	defer b.mu.Unlock()
	bucket := b.bucket(key, now)
	if bucket.AllowN(now, 1) {
		return nil
	}
	return b.exceeded(bucket, now)
}

// Check returns what Take would, and spends nothing.
func (b *Buckets[K]) Check(key K, now time.Time) error { return b.holds(key, 1, now) }

// Solvent is Check for a bucket that only must not be in debt.
func (b *Buckets[K]) Solvent(key K, now time.Time) error { return b.holds(key, 0, now) }

func (b *Buckets[K]) holds(key K, tokens float64, now time.Time) error {
	now = b.lock(now)
	defer b.mu.Unlock()
	if bucket := b.bucket(key, now); bucket.TokensAt(now) < tokens {
		return b.exceeded(bucket, now)
	}
	return nil
}

// Charge spends tokens whether or not they are there. The debt is paid off before the next Take succeeds.
func (b *Buckets[K]) Charge(key K, tokens int, now time.Time) {
	now = b.lock(now)
	defer b.mu.Unlock()
	for bucket := b.bucket(key, now); tokens > 0; tokens -= b.rate.Burst {
		bucket.ReserveN(now, min(tokens, b.rate.Burst))
	}
}

// lock returns a time that never goes back. Callers read the clock before they queue here, and a bucket that is
// handed an earlier time refills over the same span twice.
func (b *Buckets[K]) lock(now time.Time) time.Time {
	b.mu.Lock()
	if now.After(b.latest) {
		b.latest = now
	}
	return b.latest
}

func (b *Buckets[K]) exceeded(bucket *rate.Limiter, now time.Time) error {
	return &Exceeded{b.rate, time.Duration((1 - bucket.TokensAt(now)) / float64(bucket.Limit()) * float64(time.Second))}
}

func (b *Buckets[K]) bucket(key K, now time.Time) *rate.Limiter {
	if bucket := b.buckets[key]; bucket != nil {
		return bucket
	}
	if len(b.buckets) >= maxKeys && now.Sub(b.sweptAt) >= time.Second {
		b.sweptAt = now
		for other, bucket := range b.buckets { // a full bucket is the same as none
			if bucket.TokensAt(now) >= float64(b.rate.Burst) {
				delete(b.buckets, other)
			}
		}
	}
	if len(b.buckets) >= maxKeys {
		return b.overflow
	}
	b.buckets[key] = b.fresh()
	return b.buckets[key]
}

// Address is who a caller with no account is taken to be: an IPv4 address, or an IPv6 /64.
type Address netip.Addr

// AddressOf returns the address of a peer given as host:port. Peers that cannot be read share the zero Address.
func AddressOf(remote string) Address {
	peer, _ := netip.ParseAddrPort(remote)
	addr := peer.Addr().Unmap()
	if addr.Is6() {
		addr = netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return Address(addr)
}
