package cluster_test

import (
	"crypto/rand"
	"encoding/base64"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func fetch(t *testing.T, url, body string, headers ...string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), map[bool]string{true: "GET", false: "POST"}[body == ""], url,
		strings.NewReader(body))
	check(t, err)
	request.Close = true
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(t, err)
	return string(text)
}

func tool(t *testing.T, r *linked.Realm, p *linked.Traveller, name, arguments string) string {
	t.Helper()
	return fetch(t, r.Server().URL+"/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"`+name+`","arguments":`+arguments+`}}`,
		"Content-Type", "application/json", "Accept", "application/json, text/event-stream", "X-World-Player", p.Name,
		"X-World-Token", p.Token)
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %s", part, text)
		}
	}
}

// all runs tests at once. They mostly wait for ticks, so the limit on parallel tests would only add to their time.
func all(t *testing.T, tests map[string]func(*testing.T)) {
	done := make(chan bool)
	for name, test := range tests {
		go func() { done <- t.Run(name, test) }()
	}
	for range tests {
		<-done
	}
}

func TestLinkedRealms(t *testing.T) {
	t.Parallel()
	all(t, map[string]func(*testing.T){
		"there and back": thereAndBack, "name clash": nameClash, "refusals": refusals, "frozen": frozen, "chat": chat,
		"by MCP":    byMCP,
		"NATS away": natsAway, "gone for good": goneForGood, "old backup": oldBackup, "embedded": embedded, "heavy": heavy,
		"killed at each step": killedAtEachStep,
		"coins":               coins,
		"slow write":          slowWrite,
	})
}

func thereAndBack(t *testing.T) {
	north, south := pair(t)
	ada, s := linked.Born(t, north, "ada")
	has(t, fetch(t, north.Server().URL+"/realms", ""), `"realm":"north","linked":true`, `"name":"South"`,
		`"url":"`+south.Server().URL+`"`, `"up":true`)

	way := s.Must(t, &wire.Travel{Realm: " SOUTH "})
	_, err := s.Try(&wire.Say{Text: "still here?"})
	refused(t, err, wire.Elsewhere, "south")
	_, err = linked.Enter(north.Server().URL, "", "", way.Ticket)
	refused(t, err, wire.Denied, "ticket")
	away, err := linked.Enter(way.URL, "", "", way.Ticket)
	check(t, err)
	whole(t, away, ada)
	_, err = linked.Enter(way.URL, "", "", way.Ticket)
	refused(t, err, wire.Denied, "used")
	_, err = linked.Enter(way.URL, "ada", ada.Token, "")
	refused(t, err, wire.Denied, "do not match")
	_, err = linked.Enter(north.Server().URL, "ada", ada.Token, "")
	refused(t, err, wire.Elsewhere, "realm South, at "+way.URL)
	if _, err = linked.Enter(north.Server().URL, "ada", "wrong", ""); refused(t, err, wire.Denied, "") != (wire.Onward{}) {
		t.Error("a stranger was told the way")
	}

	home := travel(t, away, "north")
	if home.ID != ada.ID {
		t.Errorf("%v came home as %v", ada.ID, home.ID)
	}
	if designs := home.Must(t, &wire.ListBlueprints{Search: "Chest"}).Designs; len(designs) != 1 || designs[0].Superseded {
		t.Errorf("their designs are %+v", designs)
	}
	audit(t, []*linked.Realm{north, south}, ada)
}

//nolint:lll // a raw string cannot be broken
func petComesHome(t *testing.T, north *linked.Realm) {
	s, err := linked.Enter(north.Server().URL, "mason", "", "")
	check(t, err)
	s.Must(t, &wire.CreateBlueprint{Design: []byte(`{"Name":"Post","Parts":[{}]}`)})
	pet := s.Must(t, &wire.CreateAgent{Name: "Hod", Script: `function think(world)
		if world.trigger == "created" then return {actions = {{kind = "spawn_blueprint", blueprint = "Post", x = 0, z = 90}}} end
	end`}).Agent
	linked.Until(t, "the agent has built", func() bool {
		return look(t, north, func(w *world.World) bool { return w.Owned(pet.Owner) == 1 })
	})
	if back := pets(t, travel(t, travel(t, s, "south"), "north"))[0]; back.ID != pet.ID {
		t.Errorf("the agent %v came home as %v, which does not own what it built", pet.ID, back.ID)
	}
}

// look asks something on the world's goroutine.
func look(t *testing.T, r *linked.Realm, holds func(*world.World) bool) (held bool) {
	check(t, r.Server().Loop.Await(t.Context(), action.Operator, func(c *action.Call) (action.Change, error) {
		return func(*wire.Result) { held = holds(c.World) }, nil
	}))
	return held
}

// heavy carries a snapshot of several chunks, and expects the object store to keep only the last.
func heavy(t *testing.T) {
	nodes := linked.Nodes(t, 1)
	north, south := newRealm(t, "north", nodes), newRealm(t, "south", nodes)
	linked.Link(t, north, south)
	_, s := linked.Born(t, north, "ada")
	noise, body := make([]byte, 45_000), pets(t, s)[0].Body
	for _, path := range []string{"/a", "/b", "/c", "/d"} {
		_, _ = rand.Read(noise)
		s.Must(t, &wire.ProgramEntity{Entity: body, Path: path, Source: base64.StdEncoding.EncodeToString(noise)})
	}
	s = travel(t, travel(t, s, "south"), "north")
	if *s.Must(t, &wire.ReadMachine{Entity: pets(t, s)[0].Body,
		Path: "/d"}).Source != base64.StdEncoding.EncodeToString(noise) {
		t.Error("the agent's file has changed")
	}
	linked.Until(t, "one snapshot is left", func() bool {
		stored, err := nodes[0].Server().Jsz(nil)
		return err == nil && stored.Bytes > 180_000 && stored.Bytes < 2*180_000
	})
}

func nameClash(t *testing.T) {
	const name = "a_name_of_24_characters_"
	north, south := pair(t)
	visitor, s := linked.Born(t, north, name)
	native, err := linked.Enter(south.Server().URL, strings.ToUpper(name), "", "")
	check(t, err)
	defer native.Close()
	for range 2 {
		if s = travel(t, s, "south"); s.LoginName != "a_name_of_24_character-2" || s.ID == native.ID {
			t.Fatalf("the visitor is %+v, and the native %+v", s.Player, native.Player)
		}
		if s = travel(t, s, "north"); s.LoginName != name {
			t.Fatalf("they came home as %s", s.LoginName)
		}
	}
	if other := travel(t, native, "north"); other.ID == visitor.ID || carried(t, other, other.Body, name) != 0 {
		t.Errorf("the native arrived as %+v", other.Player)
	}
	audit(t, []*linked.Realm{north, south}, visitor)
}

func refusals(t *testing.T) {
	nodes := linked.Nodes(t, 1)
	north, south, hard := newRealm(t, "north", nodes), newRealm(t, "south", nodes),
		newRealm(t, "hard", nodes, "World.Ruleset=hard")
	linked.Link(t, north, south, hard)
	ada, s := linked.Born(t, north, "ada")
	s = travel(t, s, "south")
	_, err := order(t, north, "ban", "ada", "for litter")
	check(t, err)
	pet := pets(t, s)[0]
	expect := func(realm string, code wire.Code, part string) {
		t.Helper()
		_, err := s.Try(&wire.Travel{Realm: realm})
		refused(t, err, code, part)
	}
	expect("", wire.Invalid, "Realm is missing")
	expect("south", wire.Conflict, "name another")
	expect("*", wire.NotFound, "no realm")
	expect("west", wire.NotFound, "no realm")
	expect("hard", wire.Conflict, "RulesetMismatch")
	expect("north", wire.Forbidden, "for litter")
	if hard.World().Accounts.ByName("ada") != nil {
		t.Error("a refusal left an account")
	}
	hard.Stop()
	expect("hard", wire.Unavailable, "did not answer")
	if whole(t, s, ada); pets(t, s)[0].Body != pet.Body {
		t.Error("a refusal replaced the agent's body")
	}
	_, err = order(t, north, "unban", "ada", "")
	check(t, err)
	travel(t, s, "north")
	audit(t, []*linked.Realm{north, south}, ada)
}

func frozen(t *testing.T) {
	nodes := linked.Nodes(t, 1)
	north, south := newRealm(t, "north", nodes), newRealm(t, "south", nodes)
	stored, resume := make(chan bool), make(chan bool)
	north.Reached = func(step cluster.Step) {
		if step == "stored" {
			stored <- true
			<-resume
		}
	}
	linked.Link(t, north, south)
	ada, s := linked.Born(t, north, "ada")
	bob, friend := linked.Born(t, north, "bob")
	friend.Must(t, &wire.MoveEntity{Target: new(wire.Place)})
	s.Must(t, &wire.MoveEntity{Target: new(wire.Place)})
	s.Must(t, &wire.GrantAccess{
		To: "bob", Permissions: components.PermitHandle, AccessSubject: wire.AccessSubject{Entity: s.Body},
	})
	linked.Until(t, "they meet", func() bool {
		_, err := friend.Try(&wire.TransferItems{From: s.Body, Items: wire.Items{"ada": 1}})
		return err == nil
	})
	friend.Must(t, &wire.TransferItems{To: s.Body, Items: wire.Items{"ada": 1}})
	second := found(t, ada)

	check(t, s.Send(&wire.ActionRequest{Action: &wire.Travel{Realm: "south"}}))
	<-stored
	_, moved := second.Try(&wire.StopEntity{})
	_, again := second.Try(&wire.Travel{Realm: "south"})
	said := tool(t, north, ada, "world_say", `{"text":"hello"}`)
	_, taken := friend.Try(&wire.TransferItems{From: s.Body, Items: wire.Items{"ada": 1}})
	_, given := friend.Try(&wire.TransferItems{To: s.Body, Items: wire.Items{"bob": 1}})
	waits := look(t, north, func(w *world.World) bool { return w.Silenced(ada.ID) && !w.Silenced(bob.ID) })
	close(resume)
	refused(t, moved, wire.Unavailable, "frozen")
	refused(t, again, wire.Unavailable, "frozen")
	has(t, said, "frozen")
	refused(t, taken, wire.Conflict, "ada")
	if check(t, given); !waits {
		t.Error("the agents and scripts of a frozen player do not wait")
	}
	_, err := linked.Next[*wire.Result](s)
	check(t, err)
	if home := travel(t, found(t, ada), "north"); carried(t, home, home.Body, "bob") != 1 {
		t.Error("what was given to the frozen body is lost")
	}
	audit(t, []*linked.Realm{north, south}, ada)
}

// slowWrite holds up a snapshot for longer than the default timeout.
func slowWrite(t *testing.T) {
	nodes := linked.Nodes(t, 1)
	north, south := newRealm(t, "north", nodes), newRealm(t, "south", nodes)
	north.Reached = func(step cluster.Step) {
		if step == "frozen" {
			north.Wire(linked.Stalled)
			time.AfterFunc(2500*time.Millisecond, func() { north.Wire(linked.Sound) })
		}
	}
	linked.Link(t, north, south)
	ada, s := linked.Born(t, north, "ada")
	whole(t, travel(t, s, "south"), ada)
}

func chat(t *testing.T) {
	north, south := pair(t, "Chat.PlayerBurst=4", "Chat.PlayerPerMinute=1", "Chat.AgentPerMinute=1")
	_, ada := linked.Born(t, north, "ada")
	_, bob := linked.Born(t, south, "bob")
	_, cyd := linked.Born(t, south, "cyd")
	_, err := order(t, south, "mute", "cyd", "")
	check(t, err)
	_, err = cyd.Try(&wire.Say{Text: "muted", AllRealms: true})
	refused(t, err, wire.Forbidden, "muted")
	cyd = travel(t, cyd, "north")
	cyd.Must(t, &wire.Say{Text: "muted in the south", AllRealms: true})
	_, err = ada.Try(&wire.Say{Scope: components.ChatLocal, Text: "near", AllRealms: true})
	refused(t, err, wire.Invalid, "Public")
	ada.Must(t, &wire.Say{Text: "only here"})
	for _, text := range []string{"one", "two", "three"} {
		ada.Must(t, &wire.Say{Text: text, AllRealms: true})
		line, err := linked.Next[*wire.Chat](bob)
		if check(t, err); line.Text != text || line.Realm != "north" || line.FromName != "ada" {
			t.Errorf("the south heard %+v, and not %s", line, text)
		}
	}
	_, err = ada.Try(&wire.Say{Text: "four", AllRealms: true})
	refused(t, err, wire.RateLimited, "Chat.PlayerPerMinute")
	_, err = travel(t, cyd, "south").Try(&wire.Say{Text: "back"})
	refused(t, err, wire.Forbidden, "muted")
}

func byMCP(t *testing.T) {
	north, south := pair(t)
	ada, _ := linked.Born(t, north, "ada")
	has(t, tool(t, north, ada, "world_travel", `{}`), "This is the realm north", "- South")
	has(t, tool(t, north, ada, "world_travel", `{"realm":"south"}`), `"url":"`+south.Server().URL+`"`, `"ticket":"`)
	has(t, tool(t, north, ada, "world_say", `{"text":"hello"}`), `"code":"elsewhere"`)
	_, ticket, _ := strings.Cut(tool(t, north, ada, "world_join", `{"loginName":"ada","token":"`+ada.Token+`"}`),
		`"ticket":"`)
	ticket, _, _ = strings.Cut(ticket, `"`)
	has(t, tool(t, south, &linked.Traveller{}, "world_join", `{"ticket":"`+ticket+`"}`), "You are ada", `"token":"`)
	petComesHome(t, north)
}

func natsAway(t *testing.T) {
	nodes := linked.Nodes(t, 1)
	north, south := newRealm(t, "north", nodes, "Cluster.GoneSeconds=600"),
		newRealm(t, "south", nodes, "Cluster.GoneSeconds=600")
	linked.Link(t, north, south)
	ada, s := linked.Born(t, north, "ada")
	token := travel(t, s, "south").Token
	_, err := order(t, north, "reclaim", "", "south")
	has(t, err.Error(), "Cluster.GoneSeconds (600)")
	nodes[0].Kill()
	south.Stop()
	s, err = linked.Enter(south.Start(linked.Sound).Server().URL, "ada", token, "")
	check(t, err)
	s.Must(t, &wire.Say{Text: "anybody?", AllRealms: true})
	_, err = s.Try(&wire.Travel{Realm: "north"})
	refused(t, err, wire.Unavailable, "registry")
	whole(t, s, ada)
	_, err = ada.Find()
	refused(t, err, wire.Elsewhere, "realm south")
	has(t, fetch(t, south.Server().URL+"/realms", ""), `"linked":false`)
	nodes[0].Start()
	linked.Link(t, north, south)
	travel(t, s, "north")
	audit(t, []*linked.Realm{north, south}, ada)
}

func goneForGood(t *testing.T) {
	north, south := pair(t, "Cluster.GoneSeconds=2")
	ada, s := linked.Born(t, north, "ada")
	bob, _ := linked.Born(t, south, "bob")
	token := travel(t, s, "south").Token
	south.Kill()
	var report string
	var err error
	linked.Until(t, "the south is reclaimed", func() bool {
		report, err = order(t, north, "reclaim", "", "south")
		return err == nil
	})
	has(t, report, "here, as ada", "Of its 1 characters, 1 are now here")
	s = found(t, ada)
	whole(t, s, ada)
	_, err = s.Try(&wire.Travel{Realm: "south"})
	refused(t, err, wire.NotFound, "gone for good")

	// It returns: first where it cannot know, then where it can, and then once more with nobody to ask.
	for _, c := range []struct {
		condition linked.Condition
		code      wire.Code
	}{{linked.Cut, wire.Unavailable}, {linked.Sound, wire.Elsewhere}, {linked.Cut, wire.Elsewhere}} {
		south.Start(c.condition)
		_, err = linked.Enter(south.Server().URL, "ada", token, "")
		refused(t, err, c.code, "Your character is")
		whole(t, found(t, bob), bob)
		if south.Stop(); len(whereabouts([]*linked.Realm{north}, ada)) != 1 {
			t.Error("the north lost the character")
		}
	}
}

func oldBackup(t *testing.T) {
	north, south := pair(t, "Cluster.GoneSeconds=1")
	ada, s := linked.Born(t, north, "ada")
	s = travel(t, s, "south")
	token, backup := s.Token, south.Disk.CrashClone(vfs.CrashCloneCfg{})
	restore := func() {
		south.Stop()
		south.Disk = backup.CrashClone(vfs.CrashCloneCfg{})
		check(t, os.Remove(filepath.Join(south.Dir, "cluster.alive")))
		linked.Link(t, south)
	}
	s = travel(t, s, "north")
	restore()
	_, err := linked.Enter(south.Server().URL, "ada", token, "")
	refused(t, err, wire.Elsewhere, "realm north")

	s.Must(t, &wire.CreateBlueprint{Design: []byte(`{"Name":"Later","Parts":[{}]}`)})
	travel(t, s, "south")
	restore()
	s, err = linked.Enter(south.Server().URL, "ada", token, "")
	check(t, err)
	defer s.Close()
	if whole(t, s, ada); len(s.Must(t, &wire.ListBlueprints{Search: "Later"}).Designs) != 1 {
		t.Error("the backup's copy is back, without the design that was made since")
	}
}

func embedded(t *testing.T) {
	log := new(testworld.Log)
	host := newRealm(t, "host", nil, "Cluster.Embedded=true", "Cluster.Listen=127.0.0.1:0")
	host.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	linked.Link(t, host)
	join := "Cluster.Url=" + host.Server().Link.HostURL()
	guest, stranger, twin := newRealm(t, "guest", nil, join),
		newRealm(t, "stranger", nil, join, "Cluster.Token=guess"), newRealm(t, "Guest", nil, join)
	guest.Log, stranger.Log, twin.Log = host.Log, host.Log, host.Log
	linked.Link(t, host, guest)
	for _, r := range []*linked.Realm{stranger, twin} {
		if r.Start(linked.Sound).Server().Loop.Realms().Linked {
			t.Errorf("%s was let in", r.Name)
		}
	}
	var logged string
	linked.Until(t, "the log says why", func() bool {
		logged += log.Take()
		return strings.Contains(logged, "does not accept Cluster.Token") && strings.Contains(logged, "its own Cluster.Realm")
	})
	ada, s := linked.Born(t, host, "ada")
	travel(t, s, "guest")
	if public := logged + log.Take() + fetch(t, host.Server().URL+"/schema.json", "") +
		fetch(t, host.Server().URL+"/realms", ""); strings.Contains(public, linked.Token) {
		t.Error("the token is in a log or a page")
	}
	audit(t, []*linked.Realm{host, guest}, ada)
}
