package reply

import (
	"net/http"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

var statuses = map[wire.Code]int{
	wire.Malformed: http.StatusBadRequest, wire.Invalid: http.StatusBadRequest, wire.OutOfBounds: http.StatusBadRequest,
	wire.OverLimit: http.StatusBadRequest, wire.Anonymous: http.StatusUnauthorized, wire.Denied: http.StatusUnauthorized,
	wire.Forbidden: http.StatusForbidden, wire.NotFound: http.StatusNotFound, wire.Conflict: http.StatusConflict,
	wire.OutOfReach: http.StatusConflict, wire.Elsewhere: http.StatusConflict,
	wire.Unavailable: http.StatusServiceUnavailable, wire.Internal: http.StatusInternalServerError,
}

// Error answers with a refusal, under the status that fits its code.
func Error(w http.ResponseWriter, err error) {
	refusal := wire.AsRefusal(err, wire.Internal)
	if refusal.Code == wire.RateLimited {
		TooMany(w, refusal.RetryAfter, refusal.Sentence)
		return
	}
	if refusal.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(refusal.RetryAfter.Seconds())))
	}
	Refuse(w, statuses[refusal.Code], refusal.Sentence)
}

// Routed serves a mux, and refuses an unknown route or method as any other request is refused.
func Routed(mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := mux.Handler(r); pattern == "" {
			w = &unrouted{w, r}
		}
		mux.ServeHTTP(w, r)
	})
}

// unrouted replaces the body of the mux's own answer, and keeps its status and its Allow header.
type unrouted struct {
	http.ResponseWriter
	request *http.Request
}

func (u *unrouted) WriteHeader(status int) {
	sentence := "There is no route " + components.Quote(u.request.URL.Path) + "."
	if status == http.StatusMethodNotAllowed {
		sentence = "That route takes only " + u.Header().Get("Allow") + "."
	}
	Refuse(u.ResponseWriter, status, sentence)
}

func (*unrouted) Write(body []byte) (int, error) { return len(body), nil }
