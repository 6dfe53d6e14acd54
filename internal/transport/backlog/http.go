package backlog

import (
	"net/http"
	"sync"
	"time"

	"github.com/throng/throng/internal/wire"
)

// Count enters the answers of a handler in the ledger, each for as long as it is being written.
func (l *Ledger) Count(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		counted := &answer{ResponseWriter: w}
		counted.reader = l.Open(r.RemoteAddr, counted.drop)
		defer counted.end()
		next.ServeHTTP(counted, r)
	})
}

type answer struct {
	http.ResponseWriter
	reader *Reader

	mu    sync.Mutex
	ended bool // its connection may be serving another request
}

func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func (a *answer) Write(body []byte) (int, error) {
	a.reader.Add(len(body))
	defer a.reader.Add(-len(body))
	a.reader.Enforce()
	return a.ResponseWriter.Write(body)
}

func (a *answer) drop(*wire.Refusal) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.ended {
		_ = http.NewResponseController(a.ResponseWriter).SetWriteDeadline(time.Now()) // fails once it has closed
	}
}

func (a *answer) end() {
	a.reader.Close()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.ended = true
}
