package gallery

import (
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/throng/throng/internal/door/reply"
)

// maxWaiting bounds the requests that are in the studio or queueing for it.
const maxWaiting = 256

// studio is where all costly work is done, a few jobs at a time, so that callers cannot starve the tick.
type studio struct {
	easels  chan struct{}
	waiting atomic.Int32
}

func newStudio(easels int) *studio { return &studio{easels: make(chan struct{}, easels)} }

// work does a job in its turn. If it returns false the job was not done, and the request needs no further answer.
func (s *studio) work(w http.ResponseWriter, r *http.Request, job func()) bool {
	defer s.waiting.Add(-1)
	if s.waiting.Add(1) > maxWaiting {
		w.Header().Set("Retry-After", "1")
		reply.Refuse(w, http.StatusServiceUnavailable, fmt.Sprintf("More designs are waiting to be drawn than MaxWaitingRenders (%d); try again shortly.", maxWaiting))
		return false
	}
	select {
	case s.easels <- struct{}{}:
		defer func() { <-s.easels }()
		job()
		return true
	case <-r.Context().Done():
		reply.Refuse(w, http.StatusServiceUnavailable, "The request ended before its turn came.")
		return false
	}
}

// cached returns what a cache holds, or makes it in the studio.
func cached[K comparable, V any](w http.ResponseWriter, r *http.Request, s *studio, c *cache[K, V], key K, create func() V) (V, bool) {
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
