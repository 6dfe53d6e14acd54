package gallery

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
)

// maxWaiting bounds the requests that are in the studio or queueing for it.
const maxWaiting = 256

// studio is where all costly work is done, a few jobs at a time, so that callers cannot starve the tick.
type studio struct {
	easels  chan struct{}
	waiting atomic.Int32
}

func newStudio(easels int) *studio { return &studio{easels: make(chan struct{}, easels)} }

// do does a job in its turn and at its caller's expense, or refuses.
func (s *studio) do(ctx context.Context, job func()) error {
	defer s.waiting.Add(-1)
	if s.waiting.Add(1) > maxWaiting {
		refusal := wire.Refuse(wire.Unavailable,
			"More designs are waiting to be drawn than MaxWaitingRenders (%d); try again shortly.", maxWaiting)
		refusal.RetryAfter = time.Second
		return refusal
	}
	select {
	case s.easels <- struct{}{}:
		defer func() { <-s.easels }()
		payer := pace.Of(ctx)
		if err := payer.Check(); err != nil { // its other requests may have run up a debt while this one waited
			return err
		}
		defer payer.Work()()
		job()
		return nil
	case <-ctx.Done():
		return wire.Refuse(wire.Unavailable, "The request ended before its turn came.")
	}
}

// work is do for a request. If it returns false the job was not done, and the request needs no further answer.
func (s *studio) work(w http.ResponseWriter, r *http.Request, job func()) bool {
	err := s.do(r.Context(), job)
	if err != nil {
		reply.Error(w, err)
	}
	return err == nil
}

// cached returns what a cache holds, or makes it in the studio.
func cached[K comparable, V any](w http.ResponseWriter, r *http.Request, s *studio, c *cache[K, V], key K,
	create func() V) (V, bool) {
	value, held := c.get(key)
	if held {
		return value, true
	}
	done := s.work(w, r, func() {
		if value, held = c.get(key); !held { // or someone ahead in the queue has made it
			value = create()
			c.put(key, value)
		}
	})
	return value, done
}
