package server_test

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

func (s *running) order(order admin.Order) admin.Report {
	s.t.Helper()
	report, err := s.Admin.Send(s.t.Context(), order)
	check(s.t, err)
	return report
}

func (s *running) signIn(p *peer) (*peer, error) {
	again := s.dial(nil)
	again.Player = p.Player
	_, err := again.Hello(p.LoginName, p.Token)
	return again, err
}

func (p *peer) build(id components.BlueprintID, x, z float64) components.EntityID {
	p.t.Helper()
	doc, err := codec.DecodeEntity(p.must(&wire.SpawnBlueprint{BlueprintID: id, At: &wire.Place{X: x, Z: z}}).Entity)
	check(p.t, err)
	return doc.ID
}

func (p *peer) design(text string) components.BlueprintID {
	p.t.Helper()
	return p.must(&wire.CreateBlueprint{Design: []byte(text)}).Design.ID
}

// eventually asks until the world, which runs by itself, has got there.
func (p *peer) eventually(what string, holds func() bool) {
	p.t.Helper()
	for tries := 0; !holds(); tries++ {
		if p.must(&wire.StopEntity{}); tries > 400 {
			p.t.Fatalf("it never came about that %s", what)
		}
	}
}

// sound stops the server, and returns the total of each item in the world.
func (s *running) sound() goods.Bundle {
	s.t.Helper()
	s.stop()
	return itemsIn(s.t, s.dir)
}

func itemsIn(t *testing.T, dir string) goods.Bundle {
	t.Helper()
	store, err := world.OpenStore(dir, storage.Options{Existing: true})
	check(t, err)
	defer store.Close()
	all := goods.Bundle{}
	verdict, err := world.Check(t.Context(), store, func(doc *components.Entity) {
		all.Collect(cmp.Or(doc.Components.Inventory, &components.Inventory{}))
	})
	if err != nil || len(verdict.Problems) > 0 {
		t.Fatal(verdict, err)
	}
	return all
}

const fast = "Transport.ActionBurst=100000"

func TestABanHoldsAtEveryDoorSilencesScriptsAndAgentsAndLasts(t *testing.T) {
	s := serve(t, fast, "World.Speed=10")
	ada, eve := s.join("ada"), s.join("eve")
	eve.must(&wire.SetPublicAccess{Permissions: components.PermitProgram,
		AccessSubject: wire.AccessSubject{Entity: eve.must(&wire.CreateAgent{
			Name: "Imp", Script: `function think(w) print(w.time) return {thinkAgainIn = 0} end`}).Agent.Body}})
	check(t, ada.Send(&wire.AgentListRequest{}))
	imp := next[*wire.AgentList](ada).Agents[0].Body
	eve.must(&wire.ProgramEntity{Entity: imp, Path: "/a", Source: `schedule.every(0, function() print(world.time()) end)`})
	eve.must(&wire.StartScript{Entity: imp, Path: "/a"})
	s.call(http.MethodPut, "/api/accounts/me/passphrase", `{"passphrase":"correct horse"}`, "X-World-Player", "eve",
		"X-World-Token", eve.Token)
	s.order(admin.Order{Command: "ban", Player: "EVE", Text: "for flooding"})
	eve.expectError("eve is banned from this world: for flooding")
	output := func() string { return fmt.Sprint(ada.must(&wire.ReadMachine{Entity: imp}).Machine.Output) }
	for range 2 {
		if _, err := s.signIn(eve); err == nil || !strings.Contains(err.Error(), "banned") {
			t.Errorf("hello gave %v", err)
		}
		s.call(http.MethodPost, "/api/sessions", `{"loginName":"eve","passphrase":"correct horse"}`).expect(t, 401, "banned")
		s.call(http.MethodPost, "/designs/preview", `{}`, "X-World-Player", "eve", "X-World-Token", eve.Token).expect(t, 401,
			"banned")
		if got := s.call(http.MethodPost, "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"world_say","arguments":{"text":"hi"}}}`,
			"Content-Type", "application/json", "Accept", "application/json, text/event-stream", "X-World-Player", "eve",
			"X-World-Token", eve.Token); !strings.Contains(got.body, "banned") {
			t.Errorf("MCP gave %+v", got)
		}
		before := output()
		for range 8 {
			if now := output(); now != before {
				t.Fatalf("her machine went from %s to %s", before, now)
			}
		}
		s.stop()
		s = serveIn(t, s.dir, fast, "World.Speed=10")
		ada, _ = s.signIn(ada)
	}
	s.order(admin.Order{Command: "unban", Player: "eve"})
	ada.eventually("both her script and her agent go on", func() bool {
		return strings.Contains(output(), "{0 Info") && strings.Contains(output(), "{1 Info")
	})
	_, err := s.signIn(eve)
	check(t, err)
}

func TestAnAddressBanHoldsAtEveryRouteAndLasts(t *testing.T) {
	s := serve(t)
	watcher := s.join("")
	s.order(admin.Order{Command: "ban", Player: "127.0.0.0/8"})
	watcher.expectError("Your address is banned")
	s.stop()
	s = serveIn(t, s.dir)
	for _, route := range []string{"/", "/ws", "/mcp", "/world"} {
		s.get(route).expect(t, 403, "banned")
	}
	if _, err := s.Admin.Send(t.Context(), admin.Order{Command: "unban", Player: "127.0.0.1"}); err == nil ||
		!strings.Contains(err.Error(), "[127.0.0.0/8]") {
		t.Errorf("lifting another ban gave %v", err)
	}
	s.order(admin.Order{Command: "unban", Player: "127.0.0.0/8"})
	s.get("/world").expect(t, 200)
}

func TestMuteKickResetAndAnnounce(t *testing.T) {
	s := serve(t)
	eve := s.join("eve")
	lamp := eve.build(shipped.Lamp, 100, 0)
	s.order(admin.Order{Command: "mute", Player: "eve"})
	eve.must(&wire.ProgramEntity{Entity: lamp, Path: "/a", Source: `print(world.say("hi"))`})
	eve.must(&wire.StartScript{Entity: lamp, Path: "/a"})
	if said, output := eve.try(&wire.Say{Text: "hi"}),
		eve.must(&wire.ReadMachine{Entity: lamp}).Machine.Output; !strings.Contains(said.Error, "muted") ||
		!strings.Contains(output[0].Text, "muted") {
		t.Errorf("she was told %q, and her script %v", said.Error, output)
	}
	s.order(admin.Order{Command: "announce", Text: "Back in\nfive"})
	if line := next[*wire.Chat](eve); line.FromName != "world" || line.Text != "Back in five" {
		t.Errorf("she heard %+v", line)
	}
	s.order(admin.Order{Command: "unmute", Player: "eve"})
	eve.must(&wire.Say{Text: "hi"})
	s.order(admin.Order{Command: "kick", Player: "eve", Text: "take a breath"})
	eve.expectError("take a breath")
	eve, err := s.signIn(eve)
	check(t, err)
	token := s.order(admin.Order{Command: "reset-token", Player: "eve"}).Token
	eve.expectError("signed out")
	if _, err := s.signIn(eve); err == nil {
		t.Errorf("the old token still opens it")
	}
	eve.Token = token
	_, err = s.signIn(eve)
	check(t, err)
	s.call(http.MethodPost, s.Admin.URL+"/admin/kick", `{"player":"eve"}`).expect(t, 401)
	s.call(http.MethodPost, s.Admin.URL+"/backup", ``).expect(t, 401)
}

func TestAHiddenDesignIsNeitherShownNorBuiltUntilItIsRestored(t *testing.T) {
	s := serve(t)
	eve := s.join("eve")
	rude := eve.design(`{"Name":"Rude","Parts":[{"Id":"rude","Scale":{"X":9,"Y":9,"Z":9}}]}`)
	eve.build(rude, 100, 0)
	s.order(admin.Order{Command: "hide-design", ID: rude.String()})
	s.stop()
	s = serveIn(t, s.dir)
	eve, _ = s.signIn(eve)
	for _, route := range []string{"/designs", "/designs/" + rude.String(), "/designs/" + rude.String() + "/visual.json"} {
		if got := s.get(route); got.status != 200 || strings.Contains(strings.ToLower(got.body), "rude") {
			t.Errorf("%s gave %d, or shows it", route, got.status)
		}
	}
	if got := eve.try(&wire.SpawnBlueprint{BlueprintID: rude, At: &wire.Place{X: 200}}); got.Code != wire.Forbidden {
		t.Errorf("building it gave %+v", got)
	}
	s.order(admin.Order{Command: "hide-design", ID: rude.String(), Undo: true})
	s.get("/designs").expect(t, 200, "Rude")
	eve.build(rude, 200, 0)
	s.sound()
}

func TestTopNamesWhatIsCostlyAndWhose(t *testing.T) {
	s := serve(t)
	eve := s.join("eve")
	eve.build(shipped.Lamp, 100, 0)
	hog := eve.build(shipped.Lamp, 102, 0)
	eve.must(&wire.ProgramEntity{
		Entity: hog, Path: "/hog.lua", Source: `schedule.every(0, function() for i = 1, 1e5 do end end)`,
	})
	eve.must(&wire.StartScript{Entity: hog, Path: "/hog.lua"})
	eve.must(&wire.CreateAgent{Name: "Imp", Brain: "dummy"})
	eve.try(&wire.ClaimLand{Chunks: action.ChunksAbout(&wire.Place{X: 900}, 9, 32)})
	top := s.order(admin.Order{Command: "top", Seconds: 0.3}).Top
	if top.Scripts[0].Name != hog.String() || top.Scripts[0].Amount <= 0 ||
		top.Scripts[0].Owner+top.Agents[0].Owner+top.Regions[0].Owner+top.Connections[0].Owner != "eveeveeveeve" {
		t.Errorf("%v", top)
	}
	s.get(s.Admin.URL+"/metrics").expect(t, 200, `throng_refusals_total{code="limit",limit="MaxChunksPerClaim"} 1`, "throng_processes 3", `phase="scripts"`)
}

func TestRollbackUndoesAVandalsNightAndMakesOrLosesNothing(t *testing.T) {
	s := serve(t, fast, "World.Terrain=Natural", "World.Seed=1")
	ada, eve := s.join("ada"), s.join("eve")
	var tree terrain.Object
	for o := range s.Loop.World.Terrain.Objects(80, 80, 400, 400) {
		if o.Kind == components.NaturalTree {
			tree = o
		}
	}
	stock := func(name string, from, to int) components.BlueprintID {
		var stacks []string
		for i := from; i < to; i++ {
			stacks = append(stacks, fmt.Sprintf(`{"Item":"i%d","Count":2}`, i))
		}
		return ada.design(fmt.Sprintf(`{"Name":%q,"Parts":[{}],"Components":{"computer":{},"inventory":{"Slots":16,"Stacks":[%s]}}}`, name, strings.Join(stacks, ",")))
	}
	// Ada's pockets fill up, so the vandal can discard what the third chest holds.
	var chests []components.EntityID
	for i := range 3 {
		chests = append(chests, ada.build(stock(fmt.Sprint("Chest", i), 16*i, 16*i+16), -200, float64(4*i)))
		ada.must(&wire.GrantAccess{
			To: "eve", Permissions: components.PermitDestroy | components.PermitHandle,
			AccessSubject: wire.AccessSubject{Entity: chests[i]},
		})
	}
	ada.must(&wire.ProgramEntity{Entity: chests[0], Path: "/a", Source: `events.on("x", print)`})
	ada.must(&wire.StartScript{Entity: chests[0], Path: "/a"})
	kept := ada.build(shipped.Hut, -300, 0)

	imp := eve.must(&wire.CreateAgent{Name: "Imp", Script: fmt.Sprintf(`function think(w) if w.trigger == "created" then return {actions = {
		{kind = "spawn_blueprint", blueprint = "Hut", x = -250, z = 50}, {kind = "claim_land", x = -250, z = 50}, {kind = "remove_natural", entity = %q}}} end end`, tree.ID),
		At: &wire.Place{X: tree.At.X + 2, Z: tree.At.Z}}).Agent
	eve.eventually("the tree is felled", func() bool { return !eve.try(&wire.InspectEntity{Entity: tree.ID}).Success })
	eve.must(&wire.RemoveAgent{Agent: imp.ID})
	for _, chest := range chests {
		eve.must(&wire.DemolishEntity{Entity: chest, DiscardItems: true})
	}
	eve.must(&wire.DemolishEntity{Entity: eve.build(shipped.Hut, -400, 0)})
	gift, wall := eve.build(shipped.Hut, -410, 0), eve.build(shipped.Crate, -420, 0)
	ada.must(&wire.AnswerPrompt{PromptID: eve.must(&wire.TransferOwnership{Entity: gift, To: "ada"}).PromptID, Option: 1})

	stands := func(id components.EntityID) bool { return ada.try(&wire.InspectEntity{Entity: id}).Success }
	dry := s.order(admin.Order{Command: "rollback", Player: "eve", Seconds: 7200, DryRun: true}).Rollback
	if !stands(wall) || stands(chests[0]) ||
		s.order(admin.Order{Command: "rollback", Player: "eve", Seconds: 1e-6}).Rollback.TakenDown > 0 {
		t.Fatalf("a dry run, or one of no time, changed something")
	}
	done := s.order(admin.Order{Command: "rollback", Player: "eve", Seconds: 7200}).Rollback
	if done.TakenDown != 3 || done.PutBack != 4 || done.Regrown < 1 || done.Released != 1 || len(done.Left) != 1 ||
		!strings.HasSuffix(dry.String(), ": "+done.String()) {
		t.Errorf("the dry run said %v, and the real one %v", dry, done)
	}
	if again := s.order(admin.Order{Command: "rollback", Player: "eve",
		Seconds: 7200}).Rollback; again.String() != new(action.Rollback).String() {
		t.Errorf("a second did %v", again)
	}
	machine := ada.must(&wire.ReadMachine{Entity: chests[0]}).Machine
	if stands(wall) || !stands(gift) || !stands(kept) || !stands(tree.ID) || len(machine.Files) != 1 ||
		len(machine.Processes) != 1 || ada.must(&wire.InspectLand{At: &wire.Place{X: -250, Z: 50}}).Claim != nil {
		t.Errorf("the world is not as it was; the chest has %+v", machine)
	}
	items := s.sound()
	for i := range 48 {
		if items[fmt.Sprint("i", i)] != 2 || items["plank"] != 10+10 || // the hamlet has a crate too
			items["wood"] != 0 {
			t.Fatalf("the world holds %v", items)
		}
	}
}

func TestWhatTheOperatorDemolishesIsKeptForAnOwnerWithNoRoom(t *testing.T) {
	s := serve(t)
	eve := s.join("eve")
	for i := range 3 {
		var stacks []string
		for j := range 16 {
			stacks = append(stacks, fmt.Sprintf(`{"Item":"i%d-%d"}`, i, j))
		}
		chest := eve.design(fmt.Sprintf(`{"Name":"C%d","Parts":[{}],"Components":{"inventory":{"Slots":16,"Stacks":[%s]}}}`, i, strings.Join(stacks, ",")))
		s.order(admin.Order{Command: "demolish", ID: eve.build(chest, 100, 0).String()})
	}
	eve.must(&wire.ClaimLand{Chunks: []components.Chunk{{X: 9}}})
	s.order(admin.Order{Command: "release", X: 9 * 32})
	eve.must(&wire.ClaimLand{Chunks: []components.Chunk{{X: 9}}})
	eve.must(&wire.ReturnHome{At: &wire.Place{X: 300, Z: 9}})
	eve.must(&wire.TransferItems{To: eve.build(shipped.Crate, 302, 9), Items: wire.Items{"i0-0": 1, "i0-1": 1}})
	s.stop()
	s = serveIn(t, s.dir)
	_, err := s.signIn(eve)
	check(t, err)
	if owed, items := s.Loop.World.Accounts.ByName("eve").Owed, s.sound(); len(owed) != 14 || len(items) != 34+1 {
		t.Errorf("she is owed %v, and the world holds %v", owed, items)
	}
}
