package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/wire"
)

func TestRollbackUndoesWhatATrustedFriendAndHerAgentDid(t *testing.T) {
	s := serve(t, fast)
	ada, eve := s.join("ada"), s.join("eve")
	safe := ada.build(ada.design(`{"Name":"Safe","Parts":[{}],"Components":{"computer":{},
		"inventory":{"Slots":4,"Stacks":[{"Item":"sapphire","Count":9}]}}}`), 200, 200)
	const source = `events.on("password", print)`
	ada.must(&wire.ProgramEntity{Entity: safe, Path: "/vault.lua", Source: source})
	ada.must(&wire.StartScript{Entity: safe, Path: "/vault.lua"})
	ada.must(&wire.SetPublicAccess{Permissions: access.Grantable, AccessSubject: wire.AccessSubject{Entity: safe}})
	state := func() string {
		doc, err := codec.DecodeEntity(ada.must(&wire.InspectEntity{Entity: safe}).Entity)
		check(t, err)
		held := goods.Bundle{}
		held.Collect(doc.Components.Inventory)
		return fmt.Sprint(doc.Name, *doc.Components.Transform, held)
	}
	before := state()

	eve.must(&wire.ReturnHome{At: &wire.Place{X: 202, Z: 200}})
	eve.must(&wire.CreateAgent{Name: "Imp", At: &wire.Place{X: 203, Z: 200}, Script: fmt.Sprintf(`function think(w)
		if w.trigger == "created" then return {actions = {{kind = "exchange_items", to = %q, take = {sapphire = 2}}}} end
		end`, safe)})
	eve.eventually("her agent has taken some", func() bool { return state() != before })
	eve.must(&wire.TransferItems{From: safe, Items: wire.Items{"sapphire": 7}})
	eve.must(&wire.TransferItems{To: eve.build(shipped.Crate, 204, 202), Items: wire.Items{"sapphire": 3}})
	eve.must(&wire.ProgramEntity{Entity: safe, Path: "/vault.lua", Source: "-- gone"})
	eve.must(&wire.StopScript{Entity: safe})
	eve.must(&wire.RenameEntity{Entity: safe, Name: "Junk"})
	eve.must(&wire.PlaceEntity{Entity: safe, At: &wire.Place{X: 900, Z: 900}})
	s.order(admin.Order{Command: "ban", Player: "eve"})
	served := s.call(http.MethodGet, "/events?limit=100", "").body
	if !strings.Contains(served, "eve handled the items of") || strings.Contains(served, "sapphire") ||
		strings.Contains(served, "vault") || strings.Contains(served, "Undo") {
		t.Errorf("the history is served as %s", served)
	}

	order, vandalised := admin.Order{Command: "rollback", Player: "eve", Seconds: 7200, DryRun: true}, state()
	dry := s.order(order).Rollback
	if order.DryRun = false; state() != vandalised {
		t.Error("a dry run changed the safe")
	}
	const want = "1 taken down, 0 put back, 0 regrown, 0 claims released, 2 moves of items taken back, " +
		"1 placings taken back, 1 renamings taken back, 1 changes to files taken back, " +
		"1 starts and stops of scripts taken back"
	if done := s.order(order).Rollback; done.String() != want || !strings.HasSuffix(dry.String(), ": "+want) {
		t.Errorf("the dry run said %v, and the real one %v", dry, done)
	}
	if again := s.order(order).Rollback; again.String() != new(action.Rollback).String() {
		t.Errorf("a second did %v", again)
	}
	read := ada.must(&wire.ReadMachine{Entity: safe, Path: "/vault.lua"})
	if now := state(); now != before || *read.Source != source || !slices.ContainsFunc(read.Machine.Processes,
		func(p wire.Process) bool { return p.State != components.ProcessStopped }) {
		t.Errorf("the safe is %s and was %s, and has %q and %+v", now, before, *read.Source, read.Machine.Processes)
	}
	if items := s.sound(); items["sapphire"] != 9 {
		t.Errorf("the world holds %v", items)
	}
}
