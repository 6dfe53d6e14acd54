package gallery

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestTheCacheForgetsWhatWasLongestUnused(t *testing.T) {
	c := newCache[string](2*entryBytes+5, func(size int) int { return size })
	holds := func(key string) bool {
		_, held := c.get(key)
		return held
	}
	c.put("a", 2)
	c.put("b", 3)
	if !holds("b") || !holds("a") {
		t.Fatal("a full cache lost an entry")
	}
	if c.put("c", 1); holds("b") || !holds("a") || !holds("c") {
		t.Error("the wrong entry went")
	}
	if c.put("vast", 1<<20); holds("vast") || c.bytes != 0 {
		t.Errorf("the cache holds %d bytes", c.bytes)
	}
}

func TestTheStudioWorksInTurnAndMakesEachThingOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, c := newStudio(1), newCache[string](1<<20, func(int) int { return 0 })
		var started, answered atomic.Int32
		finish := make(chan struct{})
		ask := func(ctx context.Context, key string) {
			go func() {
				if _, ok := cached(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil), s, c, key,
					func() int {
						started.Add(1)
						<-finish
						return 1
					}); ok {
					answered.Add(1)
				}
			}()
			synctest.Wait()
		}
		impatient, leave := context.WithCancel(t.Context())
		ask(t.Context(), "a")
		ask(t.Context(), "a")
		ask(t.Context(), "b")
		ask(impatient, "c")
		leave()
		if synctest.Wait(); started.Load() != 1 || s.waiting.Load() != 3 {
			t.Errorf("%d jobs are under way at one easel, with %d requests in all", started.Load(), s.waiting.Load())
		}
		close(finish)
		if synctest.Wait(); started.Load() != 2 || answered.Load() != 3 {
			t.Errorf("%d jobs answered %d requests, want 2 for 3", started.Load(), answered.Load())
		}
	})
}
