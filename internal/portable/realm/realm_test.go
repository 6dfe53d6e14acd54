package realm_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/realm"
	"github.com/throng/throng/internal/portable/store"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func atHome(t *testing.T) *testworld.Harness {
	return testworld.New(t, "World.StartingCatalogue=Minimal")
}

// abroad makes a world with another id than home's.
func abroad(t *testing.T) *testworld.Harness {
	r := atHome(t)
	r.Recover(vfs.NewCrashableMem())
	return r
}

func openStore(t *testing.T, disk vfs.FS) *store.Store {
	s := must(store.Open("/store", store.Options{FS: disk}))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func folder(disk vfs.FS, s *store.Store, sets ...string) *realm.Folder {
	return &realm.Folder{Dir: "/world", FS: disk, Store: s, Options: world.Options{
		Config: must(config.Load("", "no such folder", sets)), Log: slog.New(slog.DiscardHandler),
	}}
}

// stopped stops a world for the length of a command, and then holds all its rows against each other.
func stopped[T any](t *testing.T, r *testworld.Harness, s *store.Store, command func(*realm.Folder) (T, error)) T {
	t.Helper()
	r.Stop()
	result, err := command(folder(r.Disk, s))
	if err != nil {
		t.Fatal(err)
	}
	r.Recover(r.Disk)
	sound(t, r)
	return result
}

func sound(t *testing.T, r *testworld.Harness) {
	t.Helper()
	if verdict := must(world.Check(context.Background(), r.Store, nil)); len(verdict.Problems) > 0 {
		t.Fatal(verdict)
	}
}

func export(t *testing.T, p *testworld.Player, s *store.Store) realm.Exported {
	t.Helper()
	return stopped(t, p.Harness, s, func(f *realm.Folder) (realm.Exported, error) {
		return f.Export(p.LoginName, portable.ProfileID{})
	})
}

func bring(t *testing.T, p *testworld.Player, s *store.Store, id portable.CharacterID) realm.Imported {
	t.Helper()
	return stopped(t, p.Harness, s, func(f *realm.Folder) (realm.Imported, error) {
		return f.Import(id, p.LoginName, false)
	})
}

// do runs one of the server's own actions on the running world.
func do(r *testworld.Harness, step action.Action) error {
	done := make(chan *wire.Refusal, 1)
	r.Do(action.Caller{}, step, func(result wire.Result) { done <- result.Refusal() })
	for len(done) == 0 {
		r.Step(1)
	}
	if refusal := <-done; refusal != nil {
		return refusal
	}
	return nil
}

func capture(p *testworld.Player) *action.Character {
	captured := new(action.Character)
	must(0, do(p.Harness, action.CaptureCharacter(p.ID, captured)))
	return captured
}

// trade changes what a body holds.
func trade(p *testworld.Player, body components.EntityID, out, in goods.Bundle) {
	p.Must(&wire.StopEntity{})
	e, _ := p.World.Lookup(body)
	p.World.SetInventory(e, must(goods.Trade(*p.World.Inventories.Get(e), out, in)))
	p.Step(1)
}

const brain = `function think(w) return {memory = {born = w.memory.born or w.trigger, ["\255"] = {1, 2}}} end`

func including(ids ...components.BlueprintID) string {
	var includes []string
	for i, id := range ids {
		includes = append(includes, fmt.Sprintf(`{"BlueprintId":"%v","Offset":{"X":%d,"Y":0,"Z":0}}`, id, 3*i+3))
	}
	return `"Includes":[` + strings.Join(includes, ",") + `]`
}

// settle gives a player, far from the common, something of everything that travels.
func settle(ada *testworld.Player) (tin wire.Agent, cart components.BlueprintID) {
	wheel := ada.Join("wright").Design("Wheel", 0.5, "")
	axle := ada.Design("Axle", 0.25, including(wheel)+`,"Components":{"computer":{}},"Scripts":[{"Path":"/main.lua","Source":"print(1)\r\n"}]`)
	cart = ada.Design("Cart", 1, including(axle, shipped.Robot))
	ada.Must(&wire.SetBody{BlueprintID: ada.Must(&wire.CreateBlueprint{Design: []byte(`{"Name":"Ghost","EntityType":"character",
		"Materials":[{"Id":"red","Svg":"<svg viewBox='0 0 1 1'><rect width='1' height='1' fill='#f00'/></svg>"}],
		"Parts":[{"Id":"sheet","Surface":"red","Rotation":{"X":-0,"Y":0.1,"Z":0}}],"Components":{"movement":{"SpeedMetersPerSecond":7}}}`)}).Design.ID})
	ada.Stand(1008, 1008)
	tin = *ada.Must(&wire.CreateAgent{Name: "Tin", Script: brain}).Agent
	ada.Must(&wire.ProgramEntity{Entity: tin.Body, Path: "/notes/today.txt", Source: "sunny"})
	trade(ada, ada.Body, nil, goods.Bundle{"stone": 2, "wood": 3})
	trade(ada, tin.Body, nil, goods.Bundle{"berries": 5})
	ada.World.Collections.Add(world.Collected{Player: ada.ID, Biomes: []uint32{3}, Species: []uint32{513}})
	ada.Step(2)
	return tin, cart
}

// describe says what an account has, with no id.
func describe(p *testworld.Player) string {
	c := capture(p)
	text := fmt.Sprintf("%s %v %v", c.Designs[c.Looks].Name, c.Stacks, c.Collected.Species)
	var parts []string
	for _, pet := range c.Pets {
		parts = append(parts, fmt.Sprintf("; %s %v %s %s%s", pet.Name, pet.Stacks, pet.Files["/notes/today.txt"].Text,
			pet.Memory["born"], pet.Memory["\xff"]))
	}
	for _, d := range c.Own {
		part := "; " + d.Name + map[bool]string{true: "*"}[d.Superseded]
		for _, include := range d.Includes {
			part += "+" + c.Designs[include.BlueprintID].Name
		}
		parts = append(parts, part)
	}
	slices.Sort(parts)
	return text + strings.Join(parts, "")
}

// settled is what settle leaves, in a realm that lacks the wheel. A star marks a superseded design.
const settled = `Ghost [{0 stone 2} {1 wood 3}] [513]; Axle+Wheel; Cart+Axle+Robot; Ghost; Tin [{0 berries 5}] sunny "created"[1,2]; Wheel*`

func has(t *testing.T, p *testworld.Player, want string) {
	t.Helper()
	if got := describe(p); got != want {
		t.Errorf("%s has\n%s\nand not\n%s", p.LoginName, got, want)
	}
}

// revise commits a change that no realm made.
func revise(s *store.Store, id portable.CharacterID, change func(*portable.Character)) store.Summary {
	held, c, err := s.Load(id)
	must(0, err)
	change(c)
	return must(s.Commit(store.Commit{
		Character: c, Expected: held.Revision, Collections: portable.Collections{"mod:hats": {7}},
	}))
}

func addWeather(c *portable.Character) {
	c.Extensions = portable.Extensions{"mod:weather": portable.NewExtension("3.1", []byte{0, 0xff, 7})}
}

// files returns all that is in a folder.
func files(disk vfs.FS, dir string) (all string) {
	for _, name := range slices.Sorted(slices.Values(must(disk.List(dir)))) {
		if path := disk.PathJoin(dir, name); must(disk.Stat(path)).IsDir() {
			all += files(disk, path)
		} else {
			all += path + string(must(io.ReadAll(must(disk.Open(path)))))
		}
	}
	return all
}

func TestACharacterGoesAbroadChangesAndComesHome(t *testing.T) {
	storeDisk := vfs.NewMem()
	s, ada, guest := openStore(t, storeDisk), atHome(t).Join("ada"), abroad(t).Join("guest")
	tin, cart := settle(ada)
	built := ada.Build(cart, 1020, 1020)
	ada.World.PutClaim(&world.Claim{ID: ada.World.NewGUID(), Owner: tin.Owner, Chunks: []components.Chunk{{X: 40, Z: 40}}})
	id := export(t, ada, s).ID
	sent := revise(s, id, addWeather)
	_, c, _ := s.Load(id)
	for _, local := range []fmt.Stringer{ada.ID, ada.Body, tin.ID, tin.Body, cart, shipped.Robot} {
		if strings.Contains(string(must(c.Canonical())), local.String()) {
			t.Errorf("the local id %v travels", local)
		}
	}

	guest.Stand(500, 500)
	if bring(t, guest, s, id); describe(guest) != settled {
		t.Fatalf("the guest has %s", describe(guest))
	}
	there := capture(guest)
	if body := guest.Inspect(guest.Body); there.Pets[0].ID == tin.ID || there.Designs[cart] != nil ||
		body.Name != "guest" ||
		!guest.World.Common().Holds(body.Components.Transform.Position.X, 0) ||
		body.Components.Movement.SpeedMetersPerSecond != 7 {
		t.Errorf("the guest is %+v, with %+v", body, there)
	}
	if again := export(t, guest, s); again.ContentHash != sent.ContentHash || again.Revision != 3 || again.Name != "ada" {
		t.Errorf("it arrived as %v, and left unchanged as %v", sent, again)
	}

	trade(guest, guest.Body, goods.Bundle{"stone": 2}, goods.Bundle{"water": 9})
	guest.Must(&wire.ProgramEntity{
		Entity: guest.World.Agents.OfPlayer(guest.ID)[0].Body, Path: "/notes/today.txt", Source: "rain",
	})
	guest.Must(&wire.CreateAgent{Name: "Zinc", Script: brain})
	guest.Design("Cart", 2, "")
	guest.World.Collections.Add(world.Collected{Player: guest.ID, Species: []uint32{1}})
	guest.Step(2)
	changed := export(t, guest, s)
	if len(changed.Reused) != 1 || !strings.Contains(changed.String(), "Reused: slot 0 of player:") {
		t.Errorf("the export says %v", changed)
	}

	ada.Stop()
	if _, err := folder(ada.Disk, s).Export("ada", portable.ProfileID{}); !errors.Is(err, portable.StaleRevision) {
		t.Errorf("exporting the old copy gave %v", err)
	}
	home := bring(t, ada, s, id)
	has(t, ada, `Ghost [{0 water 9} {1 wood 3}] [1 513]; Axle+Wheel; Cart; Cart*+Axle+Robot; Ghost; Tin [{0 berries 5}] rain "created"[1,2]; Zinc [] `+` "created"[1,2]`)
	if agent := ada.World.Agents.ByOwner(tin.Owner); agent.Removed ||
		ada.World.Claims.At(components.Chunk{X: 40, Z: 40}).Owner != tin.Owner ||
		ada.Inspect(agent.Body).Components.Transform.Position.X < 1000 ||
		ada.Inspect(ada.Body).Components.Transform.Position.X != 1008 || ada.Inspect(built).BlueprintID != cart {
		t.Error("something that was at home has been disturbed")
	}
	last := export(t, ada, s)
	shown := must(s.Show(id))
	if last.ContentHash != changed.ContentHash ||
		string(shown.Character.Extensions["mod:weather"].Payload) != "\x00\xff\x07" ||
		fmt.Sprint(shown.Collections["mod:hats"].IDs, shown.Collections[portable.Biomes].IDs) != "[7] [3]" {
		t.Errorf("it left as %v, and is now\n%v", changed, shown)
	}

	// What was replaced comes back from its file.
	f, saved, err := portable.ReadFile(must(storeDisk.Open(home.Saved[0])))
	must(0, err)
	bring(t, ada, s, must(s.Unpack(portable.ProfileID{}, f, saved)).ID)
	has(t, ada, strings.NewReplacer("; Wheel*", "", "[513]", "[1 513]").Replace(settled))
}

func TestWhatChangesNothingTouchesNoFileOfTheRealm(t *testing.T) {
	s, ada, guest := openStore(t, vfs.NewMem()), atHome(t).Join("ada"), abroad(t).Join("guest")
	guest.Join("other")
	settle(ada)
	ada.Stop()
	guest.Stop()
	home, away := files(ada.Disk, "/world"), files(guest.Disk, "/world")
	id := must(folder(ada.Disk, s).Export("ADA", portable.ProfileID{})).ID
	if !must(folder(ada.Disk, s).Import(id, "ada", false)).Unchanged || files(ada.Disk, "/world") != home {
		t.Error("the realm that it came from has changed")
	}
	if dry := must(folder(guest.Disk, s).Import(id, "guest", true)); dry.Pets != 1 || files(guest.Disk, "/world") != away {
		t.Errorf("a dry run gave %v, or changed the realm", dry)
	}
	must(folder(guest.Disk, s).Import(id, "guest", false))
	away = files(guest.Disk, "/world")
	_, err := folder(guest.Disk, s).Import(id, "other", false)
	if !must(folder(guest.Disk, s).Import(id, "guest", false)).Unchanged || !errors.Is(err, portable.RealmRefused) ||
		files(guest.Disk, "/world") != away {
		t.Errorf("taking a revision again gave %v, or changed the realm", err)
	}
}

func TestAnImportThatFailsACheckWritesNothing(t *testing.T) {
	s, ada, guest := openStore(t, vfs.NewMem()), atHome(t).Join("ada"), abroad(t).Join("guest")
	settle(ada)
	guest.Must(&wire.CreateAgent{Name: "Local", Brain: "lua"})
	guest.Design("Own", 1, "")
	_, good, _ := s.Load(export(t, ada, s).ID)
	planet := guest.World.Planet
	if _, err := folder(guest.Disk, s).Import(good.ID, "guest", false); err == nil ||
		!strings.Contains(err.Error(), "the realm is running") {
		t.Errorf("a running realm gave %v", err)
	}
	guest.Stop()
	before := files(guest.Disk, "/world")
	type character = portable.Character
	add := func(definition string, includes ...portable.Include) func(*character) {
		return func(c *character) {
			c.Designs = append(c.Designs, must(portable.Design{
				Name: "New", Definition: []byte(definition), Includes: includes,
			}.Keyed()))
		}
	}
	for words, wrong := range map[string]struct {
		login, set string
		change     func(*character)
	}{
		"NotFound: the realm has no account": {login: "nobody"},
		"RulesetMismatch: ":                  {change: func(c *character) { c.Ruleset = "hard" }},
		"MissingContent: the realm does not": {change: func(c *character) { c.Looks = "core:throng:design:65537" }},
		"have mod:rail:design:1":             {change: add(`{"Parts":[{}]}`, portable.Include{Design: "mod:rail:design:1"})},
		"entity type must be": {change: func(c *character) {
			add(`{"Parts":[{}]}`)(c)
			c.Looks = c.Designs[4].Key
		}},
		"not have core:throng:design:4":      {change: func(c *character) { c.Looks = "core:throng:design:4" }},
		"does not compile":                   {change: add(`{"Parts":[{}],"Components":{"computer":{}},"Scripts":[{"Path":"/a.lua","Source":"("}]}`)},
		"MaxSidewaysMeters":                  {change: add(`{"Parts":[{"Position":{"X":99,"Y":0,"Z":0}}]}`)},
		"ForeignId: the definition":          {change: add(`{"Parts":[{}],"Author":"world"}`)},
		`RealmRefused: The agent "Tin"`:      {change: func(c *character) { c.Pets[0].Files[2].Data = []byte("function (") }},
		"is a file, and not a folder":        {change: func(c *character) { c.Pets[0].Files[0].Folder = false }},
		"no brain":                           {change: func(c *character) { c.Pets[0].Brain = "oracle" }},
		"is not JSON":                        {change: func(c *character) { c.Pets[0].Memory[0].Value = []byte("{") }},
		"a body has 32":                      {change: func(c *character) { c.Items[0].Slot = 32 }},
		"its health is 101":                  {change: func(c *character) { c.Health = 101 }},
		"2 agents, which is over MaxAgents":  {set: "Limits.MaxAgentsPerPlayer=1"},
		"5 designs, which is over MaxDesign": {set: "Limits.MaxDesignsPerPlayer=4"},
		"are over MaxDesignsPerPlayer (2)":   {set: "Limits.MaxDesignsPerPlayer=2"},
		"MaxDesignBytesPerPlayer (4096)":     {set: "Limits.MaxDesignBytesPerPlayer=4096"},
		"MaxDiskBytesPerPlayer": {set: "Limits.MaxDiskBytesPerPlayer=1024", change: func(c *character) {
			c.Pets[0].Files[4].Data = make([]byte, 1024)
		}},
		"MaxVirtualFilesPerComputer":    {set: "Limits.MaxVirtualFilesPerComputer=4"},
		"MaxAgentMemoryKeys":            {set: "Limits.MaxAgentMemoryKeys=1"},
		"MaxAgentMemoryValueLength (3)": {set: "Limits.MaxAgentMemoryValueLength=3"},
	} {
		c := must(portable.Parse(must(good.Canonical())))
		if c.ID.Mint(); wrong.change != nil {
			wrong.change(c)
		}
		must(s.Commit(store.Commit{Character: c}))
		_, err := folder(guest.Disk, s, strings.Fields(wrong.set)...).Import(c.ID, cmp.Or(wrong.login, "guest"), false)
		if _, named := errors.AsType[portable.Fault](err); !named || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	if files(guest.Disk, "/world") != before || len(must(s.Journal(planet))) > 0 {
		t.Error("something was written")
	}
}

func TestACharacterOverTheDesignQuotaIsExportedAndComesHomeWhole(t *testing.T) {
	s, ada := openStore(t, vfs.NewMem()), atHome(t).Join("ada")
	settle(ada)
	held := ada.World.DesignBytes(ada.ID)
	tight := func() *realm.Folder { return folder(ada.Disk, s, "Limits.MaxDesignBytesPerPlayer=1024") }
	ada.Stop()
	id := must(tight().Export("ada", portable.ProfileID{})).ID
	_, c, err := s.Load(id)
	must(0, err)
	c.ID.Mint() // another character, so that it replaces all that the account has
	must(s.Commit(store.Commit{Character: c}))
	must(tight().Import(c.ID, "ada", false))
	ada.Recover(ada.Disk)
	if got := ada.World.DesignBytes(ada.ID); got != held || held <= 1024 {
		t.Errorf("her designs took %d bytes, and now %d", held, got)
	}
}

func TestANewcomerJoinsWhatTheAccountHasAndCanMoveToAnother(t *testing.T) {
	s, ada, guest := openStore(t, vfs.NewMem()), atHome(t).Join("ada"), abroad(t).Join("guest")
	other := guest.Join("other")
	settle(ada)
	ada.Design("Cart (2)", 4, "")
	guest.Design("Cart", 3, "")
	trade(guest, guest.Body, nil, goods.Bundle{"shell": 1})
	id := export(t, ada, s).ID
	if in := bring(t, guest, s, id); fmt.Sprint(in.Renamed) != "[{Cart Cart (3)}]" || len(in.Saved) != 1 {
		t.Errorf("the import says %v", in)
	}
	has(t, guest, strings.Replace(settled, "Cart", "Cart; Cart (2); Cart (3)", 1))

	revise(s, id, addWeather)
	if in := bring(t, other, s, id); in.Left != "guest" || len(in.Saved) != 1 {
		t.Errorf("the import says %v", in)
	}
	// The wheel was in the realm already, so it stays where it is.
	has(t, guest, "Settler [] [513]; Wheel*")
	has(t, other, strings.NewReplacer("Cart", "Cart (2); Cart", "; Wheel*", "").Replace(settled))
	if retired := must(s.Retired(other.World.Planet, id)); len(retired) != 3 || retired[0].Retired != "character_rebound" {
		t.Errorf("the retired mappings are %v", retired)
	}
	if export(t, guest, s).ID == id {
		t.Error("the account that it left is still the character")
	}
}

func TestAStoredDesignWhoseBarShowsNothingOpensBuildsAndTravels(t *testing.T) {
	s, ada, guest := openStore(t, vfs.NewMem()), atHome(t).Join("ada"), abroad(t).Join("guest")
	plain, _ := ada.World.Designs.Get(ada.Design("Gauge", 1, ""))
	ada.World.PutDesign(&design.Design{
		ID: plain.ID, Name: plain.Name, EntityType: plain.EntityType, Author: plain.Author, Parts: plain.Parts,
		Shows: []components.Readout{{Label: "Fuel", Kind: components.ReadoutBar}},
	})
	ada.Step(1)
	bring(t, guest, s, export(t, ada, s).ID)
	for _, p := range []*testworld.Player{ada, guest} {
		p.Stand(1008, 1008)
		built := p.Build(p.World.DesignsOf(p.ID)[0].ID, 1010, 1010)
		if shown := p.Entities()[built].Components.Readouts; shown == nil || shown.Items[0].Label != "Fuel" {
			t.Errorf("it shows %+v", shown)
		}
	}
}

func TestARealmRestoredFromABackupIsStale(t *testing.T) {
	s, ada := openStore(t, vfs.NewMem()), atHome(t).Join("ada")
	ada.Stop()
	id := must(folder(ada.Disk, s).Export("ada", portable.ProfileID{})).ID
	for range 2 { // from before any marker, and from an older one
		backup := ada.Disk.CrashClone(vfs.CrashCloneCfg{})
		revise(s, id, addWeather)
		must(folder(ada.Disk, s).Import(id, "ada", false))
		if _, err := folder(backup, s).Export("ada", portable.ProfileID{}); !errors.Is(err, portable.StaleRevision) {
			t.Errorf("exporting gave %v", err)
		}
		if must(folder(backup, s).Import(id, "ada", true)).Unchanged {
			t.Error("it is taken to have the newest revision")
		}
	}
}

func TestACharacterMovesBetweenRunningWorlds(t *testing.T) {
	ada, guest := atHome(t).Join("ada"), abroad(t).Join("guest")
	settle(ada)
	var left action.Character
	must(0, do(ada.Harness, action.RemoveCharacter(ada.ID, &left, nil)))
	has(t, ada, "Settler [] [513]")
	c := must(realm.Compose(ada.World, &left, nil, realm.Links{}))
	incoming := realm.Incoming{
		Character: must(portable.Open(must(portable.Seal(c.Character)))), Revision: 1, Collections: c.Collections,
		Replace: true, Newcomer: true,
	}

	guest.Stand(500, 500)
	guest.Must(&wire.MoveEntity{Target: testworld.At(600, 500)})
	overtaken := must(realm.PlanArrival(guest.World, capture(guest), incoming))
	guest.Design("Late", 1, "")
	if err := do(guest.Harness, overtaken.Action); err == nil || err.Error() != action.ErrOvertaken.Error() {
		t.Errorf("a plan that was overtaken gave %v", err)
	}
	plan := must(realm.PlanArrival(guest.World, capture(guest), incoming))
	must(0, do(guest.Harness, plan.Action))
	if at := guest.AtRest(guest.Body).Components.Transform.Position; !guest.World.Common().Holds(at.X, at.Z) {
		t.Errorf("the newcomer is at %v", at)
	}
	// Again, over its living self, which must then think once more.
	incoming.Agents, incoming.Pets[0].Memory = plan.Links.Pets, nil
	must(0, do(guest.Harness, must(realm.PlanArrival(guest.World, capture(guest), incoming)).Action))
	guest.Step(3)
	guest.Recover(guest.Disk.CrashClone(vfs.CrashCloneCfg{}))
	has(t, guest, strings.Replace(settled, "created", "reprogrammed", 1))
	sound(t, ada.Harness)
	sound(t, guest.Harness)
}

func TestNamesThatCannotBeSeenStillTravel(t *testing.T) {
	const blank = "\u3164"
	ada, s := atHome(t).Join("ada"), openStore(t, vfs.NewMem())
	d, _ := ada.World.Designs.Get(ada.Design("Post", 1, ""))
	ada.World.PutDesign(d.As(d.ID, d.Author, blank, false))
	ada.World.CreateAgent(&world.Agent{Master: ada.ID, Name: blank, Brain: "lua"}, components.Vec3{Y: 1})
	ada.Step(1)
	guest := abroad(t).Join("guest")
	bring(t, guest, s, export(t, ada, s).ID)
	if got := capture(guest); got.Own[0].Name != blank || got.Pets[0].Name != blank {
		t.Errorf("the design is %q, and the agent %q", got.Own[0].Name, got.Pets[0].Name)
	}
}
