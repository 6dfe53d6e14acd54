package server_test

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"go.uber.org/goleak"

	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// running is a real server on loopback.
type running struct {
	*server.Server
	t    *testing.T
	dir  string
	stop func()
}

func serve(t *testing.T, sets ...string) *running {
	t.Helper()
	t.Parallel()
	return serveIn(t, t.TempDir(), sets...)
}

func serveIn(t *testing.T, dir string, sets ...string) *running {
	t.Helper()
	return serveWith(t, server.Options{DataDir: dir}, sets...)
}

func serveWith(t *testing.T, options server.Options, sets ...string) *running {
	t.Helper()
	dir := options.DataDir
	settings, err := config.Load("", dir, testworld.Served(sets...))
	check(t, err)
	options.Config, options.Listen, options.AdminListen, options.Log = settings, "127.0.0.1:0", "127.0.0.1:0",
		cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	s, err := server.Open(options)
	check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var ticking sync.WaitGroup
	ticking.Go(func() { s.Run(ctx) })
	stop := sync.OnceFunc(func() {
		cancel()
		ticking.Wait()
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return &running{s, t, dir, stop}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// call makes a request. Its headers are names and values in turn.
func (s *running) call(method, url, body string, headers ...string) answer {
	s.t.Helper()
	if strings.HasPrefix(url, "/") {
		url = s.URL + url
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, url, strings.NewReader(body))
	check(s.t, err)
	request.Close = true
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	check(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(s.t, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (s *running) get(url string, headers ...string) answer {
	s.t.Helper()
	return s.call(http.MethodGet, url, "", headers...)
}

func (a answer) expect(t *testing.T, status int, parts ...string) {
	t.Helper()
	for _, part := range append(parts, "") {
		if a.status != status || !strings.Contains(a.body, part) {
			t.Errorf("got %d %.300s; want %d with %q", a.status, a.body, status, part)
		}
	}
}

type peer struct {
	*client.Conn
	*wire.Player
	t    *testing.T
	view client.View
}

func (s *running) dial(header http.Header) *peer {
	s.t.Helper()
	conn, err := client.Dial(s.t.Context(), s.URL, header)
	check(s.t, err)
	s.t.Cleanup(func() { conn.Close() })
	check(s.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	return &peer{Conn: conn, t: s.t}
}

// join registers, or with no name only watches.
func (s *running) join(loginName string) *peer {
	s.t.Helper()
	p := s.dial(nil)
	bootstrap, err := p.Hello(loginName, "")
	check(s.t, err)
	p.Player = bootstrap.Player
	return p
}

func (p *peer) say(text string) {
	p.t.Helper()
	check(p.t, p.SendFrame(ws.NewTextFrame([]byte(text))))
}

// next returns the next message of a type. It fails on an error that it is not waiting for.
func next[M wire.Message](p *peer) M {
	p.t.Helper()
	for {
		message, err := p.Receive()
		check(p.t, err)
		check(p.t, p.view.Apply(message))
		if m, ok := message.(M); ok {
			return m
		} else if refusal, ok := message.(*wire.Error); ok {
			p.t.Fatalf("the server said: %s", refusal.Message)
		}
	}
}

func (p *peer) try(asked wire.Action) *wire.Result {
	p.t.Helper()
	check(p.t, p.Send(&wire.ActionRequest{RequestID: "r", Action: asked}))
	return next[*wire.Result](p)
}

func (p *peer) must(asked wire.Action) *wire.Result {
	p.t.Helper()
	result := p.try(asked)
	if !result.Success {
		p.t.Fatalf("%s was refused: %s", asked.ActionName(), result.Error)
	}
	return result
}

func (p *peer) expectError(part string) {
	p.t.Helper()
	if got := next[*wire.Error](p); !strings.Contains(got.Message, part) {
		p.t.Errorf("the error is %q, without %q", got.Message, part)
	}
}

func (p *peer) expectClose(status ws.StatusCode) {
	p.t.Helper()
	if message, err := p.Receive(); err != (client.Closed{Status: status}) { //nolint:errorlint // never wrapped
		p.t.Errorf("got %v and %v, want a close with %d", message, err, status)
	}
}
