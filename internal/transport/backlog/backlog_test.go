package backlog_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/transport/backlog"
	"github.com/throng/throng/internal/wire"
)

type books struct {
	*backlog.Ledger
	dropped []string
	why     string
}

func newBooks() *books {
	return &books{Ledger: backlog.New(&config.Transport{MaxQueuedBytesPerAddress: 1000, MaxQueuedBytesInAll: 4000})}
}

func (b *books) queue(name string, address, bytes int) *backlog.Reader {
	r := b.Open(fmt.Sprintf("192.0.2.%d:1", address), func(why *wire.Refusal) {
		b.dropped, b.why = append(b.dropped, name), why.Sentence
	})
	r.Add(bytes)
	r.Enforce()
	return r
}

func (b *books) expect(t *testing.T, bytes int64, setting string, dropped ...string) {
	t.Helper()
	if held, _ := b.Stats(); held != bytes || !slices.Equal(b.dropped, dropped) || !strings.Contains(b.why, setting) {
		t.Errorf("%d bytes wait, and %v were dropped: %s", held, b.dropped, b.why)
	}
}

func TestTheFurthestBehindGoFirstAndThoseThatKeepUpStay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBooks()
		b.queue("slight", 1, 10)
		b.queue("stalled", 1, 300)
		b.queue("elsewhere", 2, 450)
		time.Sleep(backlog.Patience)
		b.queue("healthy", 1, 400)
		b.expect(t, 860, "MaxQueuedBytesPerAddress", "stalled")
		for i := range 3 {
			b.queue("healthy", 3+i, 460)
		}
		b.expect(t, 1790, "MaxQueuedBytesInAll", "stalled", "elsewhere")
	})
}

func TestTheLimitHoldsBeforeAnybodyIsBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBooks()
		small := b.queue("small", 1, 100)
		b.queue("large", 1, 600)
		small.Expect(50)
		if small.Room() || !b.queue("elsewhere", 2, 0).Room() {
			t.Error("the room is not the address's own")
		}
		b.expect(t, 700, "")
		b.queue("more", 1, 400)
		b.expect(t, 500, "MaxQueuedBytesPerAddress", "large")
		small.Close()
		small.Add(-100)
		b.expect(t, 400, "", "large")
	})
}

func TestAnAnswerThatIsNotReadIsCountedAndEnded(t *testing.T) {
	ledger := backlog.New(&config.Transport{MaxQueuedBytesPerAddress: 48 << 20, MaxQueuedBytesInAll: 1 << 30})
	body, ended := make([]byte, 32<<20), make(chan error, 2)
	site := httptest.NewServer(ledger.Count(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, err := w.Write(body)
		ended <- err
	})))
	defer site.Close()
	for range 2 {
		response, err := site.Client().Get(site.URL)
		if err == nil { // the second may be the one that is ended
			defer response.Body.Close()
		}
	}
	if err := <-ended; err == nil {
		t.Error("an answer was written to somebody who reads nothing")
	}
	if bytes, dropped := ledger.Stats(); bytes != 32<<20 || dropped != 1 {
		t.Errorf("%d bytes wait, after %d were dropped", bytes, dropped)
	}
}
