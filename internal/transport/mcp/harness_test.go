package mcp_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"github.com/throng/throng/components"
	"github.com/throng/throng/docs"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// The limits on what a model must read.
const (
	maxListBytes   = 20_000
	maxAnswerBytes = 4000
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func manualFile(t *testing.T, name string) string {
	t.Helper()
	text, err := docs.Pages.ReadFile(name)
	check(t, err)
	return string(text)
}

// site is a real server on loopback.
type site struct {
	*server.Server
	t *testing.T
}

func serve(t *testing.T, sets ...string) *site {
	t.Helper()
	t.Parallel()
	return serveIn(t, t.TempDir(), sets...)
}

func settingsOf(t *testing.T, dir string, sets ...string) config.Config {
	t.Helper()
	settings, err := config.Load("", dir, testworld.Served(sets...))
	check(t, err)
	return settings
}

func serveIn(t *testing.T, dir string, sets ...string) *site {
	t.Helper()
	s, err := server.Open(server.Options{
		Config: settingsOf(t, dir, sets...), DataDir: dir, Listen: "127.0.0.1:0", AdminListen: "127.0.0.1:0",
		Log: slog.New(slog.DiscardHandler),
	})
	check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var ticking sync.WaitGroup
	ticking.Go(func() { s.Run(ctx) })
	t.Cleanup(func() {
		cancel()
		ticking.Wait()
		check(t, s.Close())
	})
	return &site{s, t}
}

// headers is names and values in turn, which it adds to each request.
type headers []string

func (h headers) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for i := 0; i < len(h); i += 2 {
		if r.Header.Set(h[i], h[i+1]); h[i] == "Host" {
			r.Host = h[i+1]
		}
	}
	r.Close = true
	return http.DefaultTransport.RoundTrip(r)
}

// send makes a plain request.
func (s *site) send(method, path, body string, extra ...string) (status int, answer string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body))
	check(s.t, err)
	response, err := append(headers{"Content-Type", "application/json", "Accept", "application/json, text/event-stream"},
		extra...).RoundTrip(request)
	check(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(s.t, err)
	return response.StatusCode, string(text)
}

// model is the official client, with the session that it passes to each call.
type model struct {
	*sdk.ClientSession
	*site
	name, session, token, body string
}

func (s *site) connect(version string, extra ...string) *model {
	s.t.Helper()
	transport := &sdk.StreamableClientTransport{
		Endpoint: s.URL + "/mcp", HTTPClient: &http.Client{Transport: headers(extra)},
	}
	connected, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(s.t.Context(), transport,
		&sdk.ClientSessionOptions{ProtocolVersion: version})
	check(s.t, err)
	s.t.Cleanup(func() { connected.Close() })
	return &model{ClientSession: connected, site: s}
}

func (s *site) join(name string) *model {
	s.t.Helper()
	m := s.connect("")
	m.adopt(m.must("world_join", `{"loginName": %q}`, name))
	return m
}

func (m *model) adopt(joined told) {
	m.name, m.session, m.token, m.body = joined.at("loginName"), joined.at("session"), joined.at("token"),
		joined.at("body")
}

func (m *model) headers() []string {
	return []string{"X-World-Player", m.name, "X-World-Token", m.token}
}

// told is a tool's answer.
type told struct {
	*sdk.CallToolResult
	t    *testing.T
	tool string
	text string
}

// call takes its arguments as JSON, with figures to fill in if there are any.
func (m *model) call(tool, arguments string, figures ...any) told {
	m.t.Helper()
	if len(figures) > 0 {
		arguments = fmt.Sprintf(arguments, figures...)
	}
	var given map[string]any
	check(m.t, json.Unmarshal([]byte(arguments), &given))
	if m.session != "" {
		given["session"] = m.session
	}
	result, err := m.CallTool(m.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: given})
	check(m.t, err)
	return told{result, m.t, tool, result.Content[0].(*sdk.TextContent).Text}
}

// long expects an answer of any length.
func (m *model) long(tool, arguments string, figures ...any) told {
	m.t.Helper()
	a := m.call(tool, arguments, figures...)
	if a.IsError {
		m.t.Fatalf("%s was refused: %s", tool, a.text)
	}
	return a
}

// must expects an ordinary answer, and so holds every one in these tests to the limit. Pictures do not count.
func (m *model) must(tool, arguments string, figures ...any) told {
	m.t.Helper()
	a := m.long(tool, arguments, figures...)
	words := *a.CallToolResult
	words.Content = words.Content[:1]
	whole, err := words.MarshalJSON()
	if check(m.t, err); len(whole) > maxAnswerBytes {
		m.t.Errorf("%s answered with %d bytes", tool, len(whole))
	}
	return a
}

func (a told) value(path string) any {
	value := a.StructuredContent
	for step := range strings.SplitSeq(path, ".") {
		index, _ := strconv.Atoi(step)
		fields, _ := value.(map[string]any)
		if list, _ := value.([]any); index < len(list) {
			value = list[index]
		} else {
			value = fields[step]
		}
	}
	return value
}

// at returns what the data holds at a path such as lines.0.text, or "". The step # is a length.
func (a told) at(path string) string {
	path, counts := strings.CutSuffix(path, ".#")
	switch value := a.value(path); {
	case counts:
		list, _ := value.([]any)
		return strconv.Itoa(len(list))
	case value == nil:
		return ""
	default:
		return fmt.Sprint(value)
	}
}

func (a told) count(path string) int {
	n, _ := strconv.Atoi(a.at(path))
	return n
}

// has takes paths and the values wanted there, in turn.
func (a told) has(pairs ...string) told {
	a.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := a.at(pairs[i]); got != pairs[i+1] {
			a.t.Errorf("%s: %s is %q, want %q, in:\n%s", a.tool, pairs[i], got, pairs[i+1], a.text)
		}
	}
	return a
}

func (a told) says(parts ...string) told {
	a.t.Helper()
	for _, part := range parts {
		if !strings.Contains(a.text, part) {
			a.t.Errorf("%s does not say %q, in:\n%s", a.tool, part, a.text)
		}
	}
	return a
}

// refused expects a sentence, and then what to do about it.
func (a told) refused(parts ...string) told {
	a.t.Helper()
	if !a.IsError || a.at("hint") == "" || a.text != a.at("error")+"\n"+a.at("hint") {
		a.t.Errorf("%s gave no refusal with a hint, but:\n%s", a.tool, a.text)
	}
	return a.says(parts...)
}

// until calls a tool until its answer says something.
func (m *model) until(part, tool, arguments string, figures ...any) told {
	m.t.Helper()
	for range 200 {
		if a := m.long(tool, arguments, figures...); strings.Contains(a.text, part) {
			return a
		}
	}
	m.t.Fatalf("%s never said %q, but:\n%s", tool, part, m.call(tool, arguments, figures...).text)
	return told{}
}

func (m *model) build(design components.BlueprintID, x, z float64) string {
	m.t.Helper()
	return m.must("world_build", `{"designId": "%v", "x": %v, "z": %v}`, design, x, z).at("entityId")
}

// socket signs the same player in at the other transport, and returns what acts there.
func (m *model) socket() func(wire.Action) *wire.Result {
	m.t.Helper()
	conn, err := client.Dial(m.t.Context(), m.URL, nil)
	check(m.t, err)
	m.t.Cleanup(func() { conn.Close() })
	check(m.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = conn.Hello(m.name, m.token)
	check(m.t, err)
	return func(asked wire.Action) *wire.Result {
		m.t.Helper()
		check(m.t, conn.Send(&wire.ActionRequest{RequestID: "r", Action: asked}))
		for {
			message, err := conn.Receive()
			check(m.t, err)
			if result, ok := message.(*wire.Result); ok {
				return result
			}
		}
	}
}

func guid(t *testing.T, text string) (id [16]byte) {
	t.Helper()
	check(t, (*components.EntityID)(&id).UnmarshalText([]byte(text)))
	return id
}

func jsonOf[T any](t *testing.T, value T) string {
	t.Helper()
	text, err := json.Marshal(value, json.Deterministic(true))
	check(t, err)
	return string(text)
}
