package mcp_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/transport/mcp"
	"github.com/throng/throng/internal/wire"
)

//nolint:lll // a raw string cannot be broken
var (
	alwaysOffered = strings.Fields(`overview guide join look picture inspect history list_designs get_design preview_design survey_route list_agents machine listen`)
	acting        = strings.Fields(`move claim_land release_land return_entity create_design delete_design build place set_body demolish clear_natural use answer
		transfer_items exchange_items discard_items offer_items return_home set_access say write_script start_script stop_script create_agent instruct_agent remove_agent travel
		rename_entity transfer_ownership move_group set_routine stop_group set_followers undo upgrade_entity set_setting
		shape_terrain plant
		patch_design create_group group mute`)
)

func (m *model) offers(want []string) {
	m.t.Helper()
	list, err := m.ListTools(m.t.Context(), nil)
	check(m.t, err)
	var names []string
	for _, tool := range list.Tools {
		name := strings.TrimPrefix(tool.Name, "world_")
		names = append(names, name)
		if reads := slices.Contains(alwaysOffered, name) && name != "join"; tool.Annotations.ReadOnlyHint != reads ||
			!reads && tool.Annotations.DestructiveHint == nil {
			m.t.Errorf("%s is annotated %+v", name, tool.Annotations)
		}
		if gone := removal.MatchString(name); gone && !*tool.Annotations.DestructiveHint {
			m.t.Errorf("%s does not say that it destroys", name)
		}
		schema := tool.InputSchema.(map[string]any)
		m.long("world_guide", `{"topic": %q}`, tool.Name).has("arguments.additionalProperties", "false")
		if schema["properties"].(map[string]any)["session"] == nil {
			m.t.Errorf("%s has the schema %v", name, schema)
		}
	}
	if slices.Sort(names); !slices.Equal(names, slices.Sorted(slices.Values(want))) {
		m.t.Errorf("the tools are %v", names)
	}
}

var removal = regexp.MustCompile("^(demolish|clear|delete|remove|release)")

const listTools = `{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`

func TestTheListIsWholeAndSmall(t *testing.T) {
	s := serve(t)
	s.connect("").offers(slices.Concat(alwaysOffered, acting))
	status, list := s.send(http.MethodPost, "/mcp", listTools)
	if t.Logf("the list is %d bytes", len(list)); status != http.StatusOK || len(list) > maxListBytes {
		t.Errorf("got %d with %d bytes", status, len(list))
	}
	page := manualFile(t, "mcp.md")
	for _, name := range slices.Concat(alwaysOffered, acting) {
		if !strings.Contains(page, "`world_"+name+"`") {
			t.Errorf("the manual leaves out world_%s", name)
		}
	}
}

func TestReadOnlySignsInAndChangesNothing(t *testing.T) {
	s := serve(t, "Mcp.ReadOnly=true")
	m := s.connect("")
	m.offers(alwaysOffered)
	m.call("world_join", `{"loginName": "ada"}`).refused("Mcp.ReadOnly")
	_, account := s.send(http.MethodPost, "/api/accounts", `{"loginName": "ada"}`)
	m.adopt(m.must("world_join", `{"loginName": "ada", %s}`, regexp.MustCompile(`"token":"\w+"`).FindString(account)))
	for _, name := range acting {
		m.call("world_"+name, `{"x": 80, "z": 16}`).refused("Mcp.ReadOnly")
	}
	m.must("world_overview", `{}`).has("readOnly", "true", "you.loginName", "ada", "you.claims.#", "0")
}

func TestItCanBeSwitchedOff(t *testing.T) {
	if status, _ := serve(t, "Mcp.Enabled=false").send(http.MethodPost, "/mcp", listTools); status != http.StatusNotFound {
		t.Errorf("got %d", status)
	}
}

func TestRequestsThatAreRefusedWhole(t *testing.T) {
	s := serve(t, "Transport.PublicHosts=play.example.org,port.example.org:8443", "Mcp.MaxBodyBytes=2048")
	for _, c := range []struct {
		body    string
		headers []string
		status  int
		says    string
	}{
		{listTools, []string{"Origin", s.URL}, 200, "world_join"},
		{listTools, []string{"Host", "LocalHost:7777"}, 200, "world_join"},
		{listTools, []string{"Host", "[::1]:7777"}, 200, "world_join"},
		{listTools, []string{"Host", "Play.example.org:444", "Origin", "https://play.example.org"}, 200, "world_join"},
		{listTools, []string{"Host", "port.example.org:8443"}, 200, "world_join"},
		{listTools, []string{"Host", "port.example.org:1"}, 403, "Transport.PublicHosts"},
		{listTools, []string{"Host", "other.example", "Origin", "http://other.example"}, 403, "Transport.PublicHosts"},
		{listTools, []string{"Origin", "http://other.example"}, 403, "other.example"},
		{listTools, []string{"Origin", "http://localhost:1"}, 403, "localhost:1"},
		{listTools, []string{"Origin", "null"}, 403, "null"},
		{listTools, []string{"MCP-Protocol-Version", "2024-11-05"}, 400, "2025-06-18"},
		{listTools + strings.Repeat(" ", 2048-len(listTools)), nil, 200, "world_join"},
		{listTools + strings.Repeat(" ", 2049-len(listTools)), nil, 413, "Mcp.MaxBodyBytes (2048)"},
		{"\r\n [" + listTools + "]", nil, 400, "batches"},
		{"{", nil, 400, ""},
	} {
		if status, answer := s.send(http.MethodPost, "/mcp", c.body, c.headers...); status != c.status ||
			!strings.Contains(answer, c.says) {
			t.Errorf("%v and %d bytes gave %d %.200s", c.headers, len(c.body), status, answer)
		}
	}
	if status, _ := s.send(http.MethodGet, "/mcp", ""); status != http.StatusMethodNotAllowed {
		t.Errorf("GET gave %d", status)
	}
}

func TestWhoIsCalling(t *testing.T) {
	s := serve(t)
	nobody := s.connect("")
	nobody.must("world_look", `{}`).has("you", "", "ground.x", "0")
	nobody.must("world_preview_design", `{"designId": "%v", "views": ["Isometric"]}`, shipped.Crate).hasPictures(1)
	for tool, arguments := range map[string]string{
		"world_say": `{"text": "hi"}`, "world_listen": `{}`, "world_move": `{"x": 1, "z": 1, "wait": true}`,
		"world_return_home":    `{}`,
		"world_preview_design": `{"parts": [{}]}`, "world_history": `{"actor": "me"}`,
	} {
		nobody.call(tool, arguments).refused("world_join").has("code", "anonymous")
	}

	ada, bob := s.join("ada"), s.join("bob")
	nobody.call("world_join", `{"loginName": "ADA"}`).refused("is taken")
	nobody.call("world_join", `{"loginName": "ada", "token": %q}`, bob.token).refused("do not match")
	s.connect("", "X-World-Player", "ada", "X-World-Token", bob.token).call("world_look", `{}`).refused("do not match")
	byHeaders := s.connect("", ada.headers()...)
	byHeaders.must("world_look", `{}`).has("you.loginName", "ada", "entities.0.type", "player", "entities.0.entityId",
		bob.body)
	byHeaders.session = bob.session
	byHeaders.must("world_overview", `{}`).has("you.loginName", "bob")
	byHeaders.session = "guess"
	byHeaders.call("world_overview", `{}`).refused("session", "world_join")
	byHeaders.must("world_join", `{"loginName": "ada", "token": %q}`, ada.token).has("body", ada.body, "token", "")

	// A second device signs the first out, and with it a call that is waiting.
	find := func(field, text string) string { return regexp.MustCompile(`"` + field + `":"[^"]+"`).FindString(text) }
	_, code := s.send(http.MethodPost, "/api/devices/code", "{}", ada.headers()...)
	_, device := s.send(http.MethodPost, "/api/devices/claim", "{"+find("code", code)+"}")
	second := s.connect("")
	second.adopt(second.must("world_join", `{"loginName": "ada", %s}`, find("token", device)))
	second.token = strings.Split(find("token", device), `"`)[3]
	waits := make(chan told)
	for range mcp.MaxWaitsPerPlayer + 1 {
		go func() { waits <- ada.call("world_listen", `{"waitSeconds": 25}`) }()
	}
	(<-waits).refused("MaxWaitsPerPlayer (4)")
	if status, answer := s.send(http.MethodDelete, "/api/accounts/me/tokens", "", second.headers()...); status >= 300 {
		t.Errorf("revoking gave %d %s", status, answer)
	}
	for range mcp.MaxWaitsPerPlayer {
		(<-waits).refused("revoked")
	}
	ada.call("world_say", `{"text": "still here"}`).refused("revoked")
	second.must("world_listen", `{"waitSeconds": 0.01}`).says("Nothing has been said")
}

func TestEveryCallIsRationed(t *testing.T) {
	s := serve(t, "Transport.ActionsPerSecond=1", "Transport.ActionBurst=6", "Transport.PreviewsPerMinute=2")
	ada, bob, cyd := s.join("ada"), s.join("bob"), s.join("cyd")
	if status, answer := s.send(http.MethodPost, "/designs/preview", `{"name": "A", "parts": [{}]}`,
		ada.headers()...); status != http.StatusOK {
		t.Fatalf("the gallery gave %d %s", status, answer)
	}
	ada.must("world_preview_design", `{"parts": [{}]}`)
	ada.call("world_preview_design", `{"parts": [{}]}`).refused("Transport.PreviewsPerMinute")

	runsOut := func(what string, try func() string) {
		t.Helper()
		for range 30 {
			if strings.Contains(try(), "Transport.ActionsPerSecond") {
				return
			}
		}
		t.Errorf("%s is never rationed", what)
	}
	runsOut("the guide", func() string { return bob.call("world_guide", `{}`).text })
	cyd.socket()(&wire.SurveyRoute{Points: []wire.Place{{}, {X: 1000}}}) // which runs up half a minute's debt
	cyd.call("world_look", `{}`).refused("Transport.ActionsPerSecond").has("code", "rate_limited")
	runsOut("rubbish", func() string { return ada.call("world_look", `{"rubbish": 1}`).text })
	runsOut("the list", func() string { _, answer := s.send(http.MethodPost, "/mcp", listTools); return answer })
}
