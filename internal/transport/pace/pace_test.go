package pace_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/transport/pace"
)

func site(work time.Duration, bytes int) func(remote string) *httptest.ResponseRecorder {
	limits, body := config.Default().Transport, make([]byte, bytes)
	handler := pace.New(&limits).Charge(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		done := pace.Of(r.Context()).Work()
		time.Sleep(work)
		done()
		_, _ = w.Write(body)
	}))
	return func(remote string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
		r.RemoteAddr = remote
		handler.ServeHTTP(w, r)
		return w
	}
}

// The clock in these tests is synctest's, so their times are exact.
func TestATownOfTheLargestDesignsComesAtOnceAndAFloodAtItsRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const work = 5 * time.Millisecond
		get := site(work, 500_000)
		take := func(remote string, count int) time.Duration {
			began := time.Now()
			for range count {
				if w := get(remote); w.Code != http.StatusOK {
					t.Fatal(w.Body)
				}
			}
			return time.Since(began)
		}
		if took := take("192.0.2.1:1", 300); took != 300*work {
			t.Errorf("a town took %v", took)
		}
		take("192.0.2.1:1", 500)
		if took := take("192.0.2.1:1", 100); took.Round(100*time.Millisecond) != 7600*time.Millisecond {
			t.Errorf("1.52 s of work took %v, at a fifth of a core", took)
		}
		if took := take("192.0.2.2:1", 1); took != work {
			t.Errorf("another address waited %v", took)
		}
	})
}

func TestADebtTooLongToWaitOutIsRefusedByName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		get := site(20*time.Second, 0)
		get("192.0.2.1:1")
		w := get("192.0.2.1:1")
		if w.Code != http.StatusTooManyRequests || w.Header().Get("Retry-After") != "51" ||
			!strings.Contains(w.Body.String(), "Transport.WorkMillisecondsPerSecond") {
			t.Error(w.Code, w.Header(), w.Body)
		}
	})
}
