package action_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// trust gives a player all that can be given over some things.
func trust(owner, friend *testworld.Player, things ...components.EntityID) {
	for _, id := range things {
		owner.Must(&wire.GrantAccess{To: friend.LoginName, Permissions: access.Grantable, AccessSubject: thing(id)})
	}
}

// deedsOf returns a player's events, newest first.
func deedsOf(t *testing.T, p *testworld.Player) []history.Event {
	t.Helper()
	p.Step(1)
	events, _, err := p.World.History(history.Query{Actor: components.Some(p.Owner()), Backwards: true, Limit: 5000})
	if err != nil {
		t.Fatal(err)
	}
	return events
}

func operate(t *testing.T, r *testworld.Harness, asked action.Action) {
	t.Helper()
	answered := make(chan wire.Result, 1)
	r.Do(action.Operator, asked, func(result wire.Result) { answered <- result })
	for passes := 0; len(answered) == 0 && passes < 100; passes++ {
		r.Step(1)
	}
	if len(answered) == 0 {
		t.Fatal("the operator was never answered")
	} else if result := <-answered; !result.Success {
		t.Fatal(result.Error)
	}
}

// undoDeeds is a rollback of all but some of a player's oldest events, which stops short of its restarts.
func undoDeeds(t *testing.T, p *testworld.Player, spared int, dry bool, things ...components.EntityID,
) *action.Rollback {
	t.Helper()
	rollback, events := &action.Rollback{Player: p.ID, DryRun: dry}, deedsOf(t, p)
	for _, id := range things {
		operate(t, p.Harness, rollback.Search(id))
	}
	for _, event := range events[:len(events)-spared] {
		if deed, _ := history.Undoable(p.Store, event.ID); deed != nil && action.Undoes(deed.Kind) {
			operate(t, p.Harness, rollback.Undo(deed))
		}
	}
	return rollback
}

// rollBack holds that a dry run changes nothing and says what the real one does, and that a second does nothing.
func rollBack(t *testing.T, p *testworld.Player, spared int, things ...components.EntityID) *action.Rollback {
	t.Helper()
	run := func(dry bool) *action.Rollback {
		rollback := undoDeeds(t, p, spared, dry, things...)
		for _, restart := range rollback.Restarts() {
			operate(t, p.Harness, restart)
		}
		return rollback
	}
	p.Step(2)
	before, dry := p.Hash(), run(true)
	equal(t, "the world after a dry run", p.Hash(), before)
	done := run(false)
	equal(t, "the dry run", dry.String(), "a dry run, which changed nothing: "+done.String())
	equal(t, "a second rollback", run(false).String(), new(action.Rollback).String())
	soundStore(t, p.Harness)
	return done
}

func expectLeft(t *testing.T, done *action.Rollback, words ...string) {
	t.Helper()
	if !slices.EqualFunc(done.Left, words, strings.Contains) {
		t.Errorf("it left %q, want %q", done.Left, words)
	}
}

func running(r *testworld.Harness, machine components.EntityID) (paths string) {
	for _, p := range r.World.Processes.On(machine) {
		paths += string(p.Path)
	}
	return paths
}

func TestARollbackReturnsItemsFromWhereverThePlayerKeepsThem(t *testing.T) {
	r := testworld.New(t)
	ada, eve := r.Join("ada"), r.Join("eve")
	box := ada.Build(chest(ada, 4, "gold", 9, "nail", 5, "plank", 7, "salt", 2), 200, 200)
	stash := eve.Build(chest(eve, 4, "dirt", 1), 204, 200)
	trust(ada, eve, box)
	eve.Stand(202, 203)
	eve.Must(&wire.TransferItems{From: stash, Items: wire.Items{"dirt": 1}})
	spared := len(deedsOf(t, eve))

	eve.Must(&wire.TransferItems{From: box, Items: wire.Items{"gold": 6}})
	eve.Must(&wire.TransferItems{To: stash, Items: wire.Items{"gold": 3}})
	eve.Must(&wire.DiscardItems{Items: wire.Items{"gold": 1}})
	eve.Must(&wire.ExchangeItems{To: box, Give: wire.Items{"dirt": 1}, Take: wire.Items{"nail": 5}})
	eve.Must(&wire.DiscardItems{From: box, Items: wire.Items{"plank": 7}})
	eve.Must(&wire.TransferItems{From: box, To: stash, Items: wire.Items{"salt": 2}})
	eve.Must(&wire.DemolishEntity{Entity: box})
	events := deedsOf(t, eve)
	equal(t, "her deeds, of which none is on her own", len(events)-spared, 5)
	for _, event := range events[1:5] {
		equal(t, "what is public", event.Summary, fmt.Sprintf("eve handled the items of %s.",
			strings.TrimSuffix(strings.TrimPrefix(events[0].Summary, "eve demolished "), ".")))
	}
	r.Restart()
	ada.Inspect(stash) // so that a dry run brings nothing into memory
	eve.Inspect(stash)

	expectLeft(t, rollBack(t, eve, spared, stash), "1 dirt", "1 gold")
	expectHolding(t, r, box, "5 gold, 5 nail, 7 plank, 2 salt")
	expectHolding(t, r, ada.Body, "1 dirt, 3 gold")
	expectHolding(t, r, eve.Body, "")
	expectHolding(t, r, stash, "")
}

func TestARollbackDoesNotPayAMemberTwiceForWhatTheyPutIn(t *testing.T) {
	r, ada, bob, _ := foundOakham(t)
	box := ada.Build(chest(ada, 2, "gold", 9), 330, 10)
	bob.Stand(332, 10)
	endow(bob, components.Stack{Item: "gold", Count: 4})
	bob.Must(&wire.TransferItems{To: box, Items: wire.Items{"gold": 4}})
	bob.Must(&wire.TransferItems{From: box, Items: wire.Items{"gold": 4}})
	bob.Must(&wire.DiscardItems{Items: wire.Items{"gold": 4}})
	expectLeft(t, rollBack(t, bob, 0), "4 gold", "4 gold")
	expectHolding(t, r, box, "9 gold")
	expectHolding(t, r, bob.Body, "")
}

func TestItemsThatNoLongerFitGoToTheirOwner(t *testing.T) {
	r := testworld.New(t)
	ada, eve := r.Join("ada"), r.Join("eve")
	box := ada.Build(chest(ada, 1, "gold", 9), 200, 200)
	trust(ada, eve, box)
	eve.Stand(202, 200)
	ada.Stand(202, 200)
	eve.Must(&wire.TransferItems{From: box, Items: wire.Items{"gold": 9}})
	var full []components.Stack
	for i := range 32 {
		full = append(full, components.Stack{Slot: i, Item: fmt.Sprint("i", i), Count: 2})
	}
	endow(ada, full...)
	ada.Must(&wire.TransferItems{To: box, Items: wire.Items{"i0": 1}})
	expectLeft(t, rollBack(t, eve, 0))
	equal(t, "what she is owed", fmt.Sprint(r.World.Accounts.ByID(ada.ID).Owed), "map[gold:9]")
	expectHolding(t, r, eve.Body, "")
}

func TestARollbackGivesBackPlacesAndNamesButForLaterChanges(t *testing.T) {
	r := testworld.New(t)
	ada, eve := r.Join("ada"), r.Join("eve")
	yard := ada.Build(ada.Design("Yard", 1, including(shipped.Crate)), 200, 200)
	hut, own := ada.Build(shipped.Hut, 200, 230), eve.Build(shipped.Hut, 200, 260)
	trust(ada, eve, yard, hut)
	spared, crate := len(deedsOf(t, eve)), ada.Inspect(yard).Components.Group.Pieces[0]
	state := func(id components.EntityID) string {
		doc := ada.Inspect(id)
		return fmt.Sprint(doc.Name, *doc.Components.Transform)
	}
	before := state(yard) + state(crate)
	for i, id := range []components.EntityID{yard, yard, hut, own} {
		eve.Must(&wire.PlaceEntity{Entity: id, At: testworld.At(240+20*float64(i), 200), Yaw: new(45.0)})
		eve.Must(&wire.RenameEntity{Entity: id, Name: fmt.Sprint("Junk", i)})
	}
	ada.Must(&wire.PlaceEntity{Entity: hut, At: testworld.At(200, 300)})
	ada.Must(&wire.RenameEntity{Entity: hut, Name: "Home"})
	others := state(hut) + state(own)

	done := rollBack(t, eve, spared)
	expectLeft(t, done, "since been renamed", "since been moved")
	equal(t, "what was undone", fmt.Sprint(done.Placings, done.Renamings), "2 2")
	equal(t, "the yard", state(yard)+state(crate), before)
	equal(t, "the huts", state(hut)+state(own), others)
	equal(t, "her own undo", eve.Must(&wire.Undo{}).Undone.Entity, own)
}

func TestARollbackSendsHomeWhatHasStrolledSinceItWasPlaced(t *testing.T) {
	r := testworld.New(t)
	ada, eve := r.Join("ada"), r.Join("eve")
	sheep := ada.Build(shipped.Sheep, 60, 100)
	trust(ada, eve, sheep)
	ada.Stand(70, 90)
	ada.Watch(false)
	home := ada.Inspect(sheep).Components.Movement.Home
	for _, x := range []float64{80, 100} {
		eve.Must(&wire.PlaceEntity{Entity: sheep, At: testworld.At(x, 100)})
		for tries := 0; ada.Inspect(sheep).Components.Transform.Position.X == x; tries++ {
			if r.World.Advance(20); tries > 200 {
				t.Fatal("it never strolled")
			}
		}
	}
	expectLeft(t, undoDeeds(t, eve, 0, false))
	equal(t, "its home", ada.Inspect(sheep).Components.Movement.Home, home)
}

func TestARollbackRestoresFilesAndThenScripts(t *testing.T) {
	r := testworld.New(t)
	ada, eve := r.Join("ada"), r.Join("eve")
	machine := ada.Machine(200, 200, "")
	write := func(p *testworld.Player, path, text string) {
		p.Must(&wire.ProgramEntity{Entity: machine, Path: path, Source: text})
	}
	write(ada, "/data/secret", "1")
	write(ada, "/note", "first")
	ada.Run(machine, `world.declareSetting{name = "price", kind = "number", default = 3}
		print("good", world.setting("price")) events.on("x", print)`)
	trust(ada, eve, machine)
	files := func() string {
		m := ada.Must(&wire.ReadMachine{Entity: machine}).Machine
		return fmt.Sprint(m.Files, m.Folders)
	}
	before := files()

	eve.Must(&wire.SetSetting{Entity: machine, Name: "price", Value: []byte("0")})
	eve.Must(&wire.DeleteFile{Entity: machine, Path: "/data/secret"})
	eve.Must(&wire.DeleteFile{Entity: machine, Path: "/data"})
	write(eve, "/note", "scrawl")
	write(eve, "/a/b/evil.lua", `events.on("x", print)`)
	eve.Must(&wire.StartScript{Entity: machine, Path: "/a/b/evil.lua"})
	for range 2 {
		eve.Run(machine, `print("evil") events.on("x", print)`)
	}
	write(ada, "/note", "later")
	for _, event := range deedsOf(t, eve) {
		if strings.Contains(event.Summary, "/") || strings.Contains(event.Summary, "price") || event.Undo != nil {
			t.Errorf("the history serves %+v", event)
		}
	}
	r.Step(2)
	r.Printed(machine)

	expectLeft(t, rollBack(t, eve, 0), `"/note" has since been changed`)
	r.Prints(machine, "good 3")
	equal(t, "what runs", running(r, machine), "/main.lua")
	equal(t, "the files", files(), before)
	equal(t, "their text", ada.File(machine, "/data/secret")+ada.File(machine, "/note"), "1later")
}

func TestAnInterruptedRollbackStillStartsWhatWasStopped(t *testing.T) {
	r := testworld.New(t)
	ada, eve := r.Join("ada"), r.Join("eve")
	machine := ada.Machine(200, 200, "")
	ada.Run(machine, `events.on("x", print)`)
	trust(ada, eve, machine)
	eve.Must(&wire.StopScript{Entity: machine})
	undoDeeds(t, eve, 0, false)
	r.Restart()
	ada.Inspect(machine)
	expectLeft(t, rollBack(t, eve, 0))
	equal(t, "what runs", running(r, machine), "/main.lua")
}

func TestARollbackGivesBackAllThatAnUpgradeLost(t *testing.T) {
	for _, undoneByHer := range []bool{false, true} {
		r := testworld.New(t)
		ada, eve := r.Join("ada"), r.Join("eve")
		design := ada.Design("Stall", 1, vending(4, "old")+","+including(shipped.Lamp))
		stall := ada.Build(design, 200, 200)
		pieces := fmt.Sprint(ada.Inspect(stall).Components.Group.Pieces)
		ada.Must(&wire.ProgramEntity{Entity: stall, Path: "/note", Source: "by hand"})
		trust(ada, eve, stall)
		var full []components.Stack
		for i := range 32 {
			full = append(full, components.Stack{Slot: i, Item: fmt.Sprint("i", i), Count: 1})
		}
		endow(ada, full...)
		eve.Must(&wire.RenameEntity{Entity: stall, Name: "Junk"})
		eve.Must(&wire.UpgradeEntity{
			Entity: stall, BlueprintID: eve.Design("Block", 2, ""), DiscardFiles: true, DiscardItems: true,
		})
		if undoneByHer {
			eve.Must(&wire.Undo{})
		}

		expectLeft(t, rollBack(t, eve, 0))
		now := ada.Inspect(stall)
		equal(t, "the stall", fmt.Sprint(now.BlueprintID, now.Name, now.Components.Group.Pieces),
			fmt.Sprint(design, "Stall")+pieces)
		expectHolding(t, r, stall, "5 cake")
		equal(t, "what runs", running(r, stall), "/main.lua")
		r.Prints(stall, "old by hand")
	}
}

func TestOnlyAGuestPaysForWhatTheHistoryKeeps(t *testing.T) {
	r := testworld.New(t)
	ada, eve := r.Join("ada"), r.Join("eve")
	machine := ada.Machine(200, 200, "")
	trust(ada, eve, machine)
	surcharge := func(p *testworld.Player, text string) (actions int) {
		caller := action.Caller{Player: p.ID}
		write, err := action.Prepare(r.World, caller, &wire.ProgramEntity{Entity: machine, Path: "/big", Source: text})
		if err != nil {
			t.Fatal(err)
		}
		r.Do(caller, func(c *action.Call) (action.Change, error) {
			change, err := write(c)
			return func(result *wire.Result) {
				change(result)
				actions = c.Surcharge
			}, err
		}, func(wire.Result) {})
		equal(t, "the file", ada.File(machine, "/big") == text, true)
		return actions
	}
	const size = 6000
	events := len(deedsOf(t, ada))
	surcharge(ada, strings.Repeat("a", size))
	equal(t, "the owner's surcharge", surcharge(ada, strings.Repeat("b", size)), 0)
	equal(t, "her events", len(deedsOf(t, ada)), events)
	if actions := surcharge(eve, "x"); actions < size/action.HistoryBytesPerAction {
		t.Errorf("a write over %d bytes cost %d more actions", size, actions)
	}
}

func TestAGuestsDeedsDoNotShortenTheirUndo(t *testing.T) {
	r := testworld.New(t)
	eve := r.Join("eve")
	hut := eve.Build(shipped.Hut, 200, 200)
	for range action.MaxUndoLooks {
		r.World.Record(history.Event{Kind: components.EventItemsHandled, Actor: eve.Owner()})
	}
	equal(t, "what she undoes", eve.Must(&wire.Undo{}).Undone.Entity, hut)
}
