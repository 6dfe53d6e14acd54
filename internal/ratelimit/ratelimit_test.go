package ratelimit

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var (
	start = time.Unix(1_000_000, 0)
	limit = Rate{Name: "SaysPerMinute", Count: 30, Per: time.Minute, Burst: 3} // a token every 2 s
)

// drain takes all that a key has at a moment, and returns how many that was and how long it must then wait.
func drain(t *testing.T, b *Buckets[int], key int, after time.Duration) (taken int, wait time.Duration) {
	t.Helper()
	for ; taken <= limit.Burst; taken++ {
		checked, err := b.Check(key, start.Add(after)), b.Take(key, start.Add(after))
		if (checked == nil) != (err == nil) {
			t.Fatalf("Check gives %v, and Take %v", checked, err)
		}
		if exceeded, ok := errors.AsType[*Exceeded](err); ok {
			return taken, exceeded.Wait.Round(time.Millisecond)
		}
	}
	return taken, 0
}

func TestABucketRefillsAndMayBeOverdrawn(t *testing.T) {
	const s, ms = time.Second, time.Millisecond
	b := New[int](limit)
	for i, c := range []struct {
		key, charge int
		after       time.Duration
		taken       int
		wait        time.Duration
	}{
		{1, 0, 0, 3, 2 * s},
		{2, 0, 0, 3, 2 * s},
		{1, 0, 1999 * ms, 0, ms},
		{1, 0, 2 * s, 1, 2 * s},
		{1, 0, 100 * s, 3, 2 * s}, // never more than the burst
		{2, 10, 100 * s, 0, 16 * s},
		{2, 0, 115 * s, 0, s},
		{2, 0, 116 * s, 1, 2 * s},
		{3, 1, 116 * s, 2, 2 * s},
	} {
		b.Charge(c.key, c.charge, start.Add(c.after))
		if taken, wait := drain(t, b, c.key, c.after); taken != c.taken || wait != c.wait {
			t.Errorf("row %d: took %d, and must wait %v", i, taken, wait)
		}
	}
	const want = "That is over SaysPerMinute (30, with 3 back to back); try again in 2 s."
	if err := b.Take(3, start.Add(116*s+900*ms)); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestCallersOutOfOrderGainNothing(t *testing.T) {
	b := New[int](limit)
	var taken atomic.Int64
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for i := range 100 {
				if b.Take(1, start.Add(time.Duration(1-i%2)*4*time.Second)) == nil {
					taken.Add(1)
				}
			}
		})
	}
	if callers.Wait(); taken.Load() != 3 {
		t.Errorf("took %d", taken.Load())
	}
}

func TestAFloodOfKeysIsBoundedAndForgivesNoDebt(t *testing.T) {
	b, taken := New[int](limit), 0
	b.Charge(-1, 100, start)
	for key := range maxKeys + 1000 {
		if b.Take(key, start) == nil {
			taken++
		}
	}
	if len(b.buckets) != maxKeys || taken != maxKeys-1+limit.Burst {
		t.Fatalf("%d buckets gave %d tokens", len(b.buckets), taken)
	}
	newcomer, _ := drain(t, b, -2, 2*time.Second)
	if debtor, _ := drain(t, b, -1, 2*time.Second); newcomer != 3 || debtor != 0 || len(b.buckets) != 2 {
		t.Errorf("later a newcomer takes %d and the debtor %d, with %d buckets kept", newcomer, debtor, len(b.buckets))
	}
}

func TestWhoSharesAnAddress(t *testing.T) {
	groups := [][]string{
		{"192.0.2.1:1", "192.0.2.1:2", "[::ffff:192.0.2.1]:3"},
		{"192.0.2.2:1", "[::ffff:192.0.2.2]:1"},
		{"[2001:db8:0:1::]:1", "[2001:db8:0:1:ffff:ffff:ffff:ffff]:2"},
		{"[2001:db8::ffff:ffff:ffff:ffff]:1"},
		{"[fe80::1%eth0]:1", "[fe80::2%eth1]:1"},
		{"", "pipe"},
	}
	groupOf := map[Address]int{}
	for i, group := range groups {
		groupOf[AddressOf(group[0])] = i + 1
	}
	for i, group := range groups {
		for _, peer := range group {
			if got := groupOf[AddressOf(peer)]; got != i+1 {
				t.Errorf("%q is in group %d, want %d", peer, got, i+1)
			}
		}
	}
}
