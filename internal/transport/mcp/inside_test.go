package mcp

import (
	"net/http"
	"net/http/httptest"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/gallery"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestAPanicIsAnsweredAndLogged(t *testing.T) {
	r := testworld.New(t)
	d := newTransport(r.Loop, auth.New(r.Loop), gallery.Previewer{}, []tool{
		define("world_break", "", reads, "", "", func(*call, *struct{}) (answer, error) { panic("a secret") }),
	})
	request := httptest.NewRequest(http.MethodPost, "http://localhost/mcp", strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "world_break"}}`))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	answered := httptest.NewRecorder()
	d.ServeHTTP(answered, request)
	if body := answered.Body.String(); !strings.Contains(body, `"isError":true`) ||
		!strings.Contains(body, "fault of its own") || strings.Contains(body, "a secret") {
		t.Errorf("the answer is %s", body)
	}
	if !strings.Contains(r.Log.Take(), "a secret") {
		t.Error("it was not logged")
	}
}

func TestEveryExampleIsAValidCall(t *testing.T) {
	r := testworld.New(t)
	for _, tool := range tools() {
		if tool.example == "" {
			continue
		}
		var given object
		if err := json.Unmarshal([]byte(tool.example), &given); err != nil {
			t.Fatalf("%s: %v", tool.name, err)
		}
		if _, err := tool.shape.cleanObject("", given); err != nil {
			t.Errorf("%s: %v", tool.name, err)
		}
		for _, field := range []string{"source", "script"} {
			if source, has := given[field].(string); has {
				if _, err := r.World.CompileScript("/example.lua", source); err != nil {
					t.Errorf("%s: %v", tool.name, err)
				}
			}
		}
		if given["parts"] != nil {
			given["name"] = "Example"
			if _, problems := design.Admit(encode(given), design.MCP, design.LimitsOf(&r.World.Config),
				r.World.Designs); problems != nil {
				t.Errorf("%s: %v", tool.name, problems)
			}
		}
	}
}

// The reader names the fields that it knows when it meets one that it does not.
func TestThePublishedDesignIsTheOneThatIsRead(t *testing.T) {
	r := testworld.New(t)
	var compare func(s *shape, wrap func(string) string)
	compare = func(s *shape, wrap func(string) string) {
		if s.Items != nil {
			compare(s.Items, func(inner string) string { return wrap("[" + inner + "]") })
		}
		if s.Properties == nil {
			return
		}
		// An entry's fields follow from its shape, and an opening's from its kind.
		var known []string
		odd := wrap(`{"odd": 1}`)
		for _, variant := range append(design.Shorthands(), "cube") {
			for _, opening := range []string{`"kind": "door"`, `"from": [1, 1]`} {
				text := strings.NewReplacer(
					`"parts": [{`, `"parts": [{"shape": "`+variant+`", "from": [0, 0], "to": [4, 4], `,
					`"openings": [{`, `"openings": [{`+opening+", ").Replace(odd)
				_, problems := design.Admit([]byte(text), design.MCP, design.LimitsOf(&r.World.Config), r.World.Designs)
				if found := regexp.MustCompile(`"odd"[^;]*; the fields are ([\w, ]+)`).FindStringSubmatch(problems.Error()); found != nil {
					known = append(known, strings.Split(found[1], ", ")...)
				}
			}
		}
		if slices.Sort(known); !slices.Equal(slices.Compact(known), slices.Sorted(slices.Values(s.fields))) {
			t.Errorf("in %s the reader knows %v, and the schema %v", odd, known, s.fields)
		}
		for name, field := range s.Properties {
			compare(field, func(inner string) string { return wrap(`{"` + name + `": ` + inner + "}") })
		}
	}
	compare(shapeOf(reflect.TypeFor[createArguments]()), func(whole string) string { return whole })
}

func TestSessionsLapseAndAreBounded(t *testing.T) {
	r := testworld.New(t)
	all, now := newSessions(auth.New(r.Loop), time.Hour), r.WallTime()
	start := func(p *testworld.Player) string {
		return all.start(auth.Session{
			Caller: action.Caller{Player: p.ID, Device: p.Tokens[0].ID, Local: true}, Account: &p.Account,
		}, now)
	}
	lives := func(key string) bool {
		s, err := all.resume(key, action.Caller{}, now)
		if s.Local {
			t.Error("a session keeps the standing of the request that began it")
		}
		return err == nil
	}
	ada, bob := r.Join("ada"), r.Join("bob")
	used, unused, others := start(ada), start(ada), start(bob)
	for range 3 * MaxSessionsPerPlayer {
		if start(ada); !lives(used) {
			t.Fatal("a session in use gave way")
		}
	}
	if lives(unused) || !lives(others) || len(all.live.entries) != MaxSessionsPerPlayer+1 {
		t.Errorf("the wrong sessions gave way, and %d are held", len(all.live.entries))
	}
	for range 2 {
		if now = now.Add(time.Hour - time.Second); !lives(used) {
			t.Error("a use did not renew a session")
		}
	}
	if now = now.Add(time.Hour); lives(used) || len(all.live.entries)+len(all.byPlayer) != 0 {
		t.Errorf("after an hour %d sessions of %d players are held", len(all.live.entries), len(all.byPlayer))
	}
}

func TestInboxesAreBoundedInNumber(t *testing.T) {
	all := newInboxes(time.Hour)
	for i := range MaxInboxes + 1 {
		all.open(components.PlayerID{byte(i), byte(i >> 8), 1}, time.Time{})
	}
	if _, held := all.byPlayer.peek(components.PlayerID{0, 0, 1}); held || len(all.byPlayer.entries) != MaxInboxes {
		t.Errorf("%d are held, the oldest among them: %v", len(all.byPlayer.entries), held)
	}
}

func TestAnInboxEqualsAPlainQueue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all, me := newInboxes(time.Hour), components.PlayerID{1}
		for range rapid.IntRange(0, 150).Draw(t, "before") {
			all.deliver(world.Notice{Message: new(wire.Chat)})
		}
		all.open(me, time.Time{})
		var queue []wire.Message
		missed := 0
		speak := func(t *rapid.T) {
			players := rapid.SampledFrom([][]components.PlayerID{nil, {me}, {me, me}, {{2}}}).Draw(t, "to")
			for range rapid.IntRange(0, 130).Draw(t, "lines") {
				line := new(wire.Chat)
				if all.deliver(world.Notice{Message: line, Players: players}); players == nil || players[0] == me {
					queue = append(queue, line)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){"speak": speak, "listen": func(t *rapid.T) {
			over := max(0, len(queue)-MaxInboxLines)
			queue, missed = queue[over:], missed+over
			box := all.peek(me)
			if !slices.Equal(box.unread, queue) || box.missed != missed {
				t.Fatalf("%d unread and %d missed, want %d and %d", len(box.unread), box.missed, len(queue), missed)
			}
			told := rapid.IntRange(0, len(queue)).Draw(t, "told")
			speak(t) // while the answer is worded
			all.consume(me, box.unread[:told], box.missed)
			queue, missed = queue[told:], 0
		}})
	})
}
