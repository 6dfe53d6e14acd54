package world_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

var newFixture = flag.Bool("fixture", false, "write the fixtures of this release's format, which must not exist yet")

func fixtureOf(version int) string { return fmt.Sprint("testdata/format-", version) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFixture(t *testing.T) {
	r, dir := furnished(t), fixtureOf(world.Format.Version)
	must(t, os.Mkdir(dir, 0o700))
	_, err := backup.Save(t.Context(), dir+".tar.zst", world.Format, func(out io.Writer) error {
		return backup.Write(t.Context(), out, r.Store, dir)
	})
	must(t, err)
	r.Stop()
	_, err = vfs.Clone(r.Disk, vfs.Default, "/world", dir)
	must(t, err)
}

// The fixtures are what releases wrote. They are never written again.
func TestAWorldAndABackupOfEveryFormatOpenWhole(t *testing.T) {
	if *newFixture {
		writeFixture(t)
	}
	for version := 1; version <= world.Format.Version; version++ {
		restored := t.TempDir()
		_, err := backup.Restore(t.Context(), fixtureOf(version)+".tar.zst", restored, world.Format)
		must(t, err)
		for _, dir := range []string{fixtureOf(version), restored} {
			r, disk := testworld.New(t, "World.Terrain=Natural"), vfs.NewCrashableMem()
			_, err := vfs.Clone(vfs.Default, disk, dir, "/world")
			must(t, err)
			r.Recover(disk)
			isWhole(t, r)
		}
	}
}

func TestAWorldOfEveryFormatIsReadWithoutBeingMigrated(t *testing.T) {
	for version := 1; version <= world.Format.Version; version++ {
		disk := vfs.NewMem()
		_, err := vfs.Clone(vfs.Default, disk, fixtureOf(version), "/world")
		must(t, err)
		before := disk.String()
		store, err := world.OpenStore("/world", storage.Options{FS: disk, ReadOnly: true})
		must(t, err)
		verdict, err := world.Check(t.Context(), store, nil)
		must(t, errors.Join(err, world.Dump(t.Context(), store, io.Discard), store.Close()))
		if store.Format().Version != version || len(verdict.Problems) > 0 || verdict.Entities != 20 {
			t.Errorf("format %d was read as %v: %v", version, store.Format(), verdict)
		}
		if disk.String() != before {
			t.Errorf("reading format %d changed its folder to\n%v", version, disk)
		}
	}
}

func isWhole(t *testing.T, r *testworld.Harness) {
	t.Helper()
	named := map[string]components.EntityID{}
	verdict, err := world.Check(t.Context(), r.Store, func(doc *components.Entity) { named[doc.Name] = doc.ID })
	events, _, _ := r.World.History(history.Query{Limit: 100})
	if err != nil || len(verdict.Problems) > 0 || verdict.Entities != 20 || len(events) != 10 {
		t.Fatalf("it has %d events, and %v, %v", len(events), verdict, err)
	}
	ada, bob := &testworld.Player{Harness: r, Account: *r.World.Accounts.ByName("ada")},
		&testworld.Player{Harness: r, Account: *r.World.Accounts.ByName("bob")}
	machine, agent := ada.Must(&wire.ReadMachine{Entity: named["Machine"], Path: "/main.lua"}),
		r.World.Agents.OfPlayer(ada.ID)[0]
	if *machine.Source != `events.on("x", print)` || len(machine.Machine.Processes) != 1 || agent.Name != "Tin" ||
		agent.Memory["centre"] == nil {
		t.Errorf("the machine is %+v, and the agent %+v", machine.Machine, agent)
	}
	if bob.Question().Take["wood"] != 1 || r.World.Claims.ChunksHeld(ada.ID) != 1 ||
		bob.Try(&wire.InspectEntity{Entity: r.Wild(components.NaturalTree).ID}).Success {
		t.Errorf("the offer or the claim is gone, or the tree is back")
	}
	if at := ada.AtRest(named["Robot"]).Components.Transform.Position; at.X == 320 {
		t.Errorf("the robot never set off")
	}
	bob.Stand(190, 204)
	bob.Must(&wire.UseEntity{Entity: named["Shop"]})
	if r.Step(2); bob.Question().Question != "What would you like?" {
		t.Errorf("the shop asks %+v", bob.Question())
	}
}

func TestAnOlderWorldKeepsItsTramAndIsOfferedTheNewOne(t *testing.T) {
	r := testworld.New(t)
	lift, _ := r.World.Designs.Get(shipped.Lift)
	old := &design.Design{ID: shipped.ClosedTram, Name: "Tram", EntityType: "vehicle", Parts: lift.Parts}
	r.World.PutDesign(old)
	r.World.DeleteDesign(shipped.Tram)
	r.Step(1)
	r.Restart()
	kept, _ := r.World.Designs.Get(shipped.ClosedTram)
	if _, added := r.World.Designs.Get(shipped.Tram); !added || !kept.Superseded || kept.Digest() != old.Digest() {
		t.Errorf("the new tram is there: %v. The old one is %+v", added, kept)
	}
}

const ordersFixture = "testdata/format-2-orders.tar.zst"

func writeOrdersFixture(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	carts := ada.Carts(6, 300, 300)
	ada.Must(&wire.MoveGroup{Members: testworld.These(carts[:3]...), Target: testworld.At(400, 300)})
	ada.Must(&wire.SetRoutine{Members: testworld.These(carts[3:]...), Places: []wire.RoutinePlace{
		{Place: *testworld.At(310, 300)}, {Place: *testworld.At(300, 400), WaitSeconds: 1000, RadiusMeters: 3},
	}})
	r.Seconds(10)
	saveFixture(t, r, ordersFixture)
}

func saveFixture(t *testing.T, r *testworld.Harness, file string) {
	r.Restart()
	_, err := backup.Save(t.Context(), file, world.Format, func(out io.Writer) error {
		return backup.Write(t.Context(), out, r.Store, t.TempDir())
	})
	must(t, err)
}

// openFixture opens a backup. With -fixture, it first writes one that is not there.
func openFixture(t *testing.T, file string, write func(*testing.T), sets ...string) *testworld.Harness {
	if _, err := os.Stat(file); *newFixture && err != nil {
		write(t)
	}
	restored, disk := t.TempDir(), vfs.NewCrashableMem()
	_, err := backup.Restore(t.Context(), file, restored, world.Format)
	must(t, err)
	_, err = vfs.Clone(vfs.Default, disk, restored, "/world")
	must(t, err)
	r := testworld.New(t, sets...)
	r.Recover(disk)
	return r
}

func TestAStoredOrderAndRoutineGoOn(t *testing.T) {
	r := openFixture(t, ordersFixture, writeOrdersFixture, "World.KeepAwake=true")
	r.Seconds(30)
	sent, waiting := 0, 0
	for _, doc := range r.Entities() {
		at, m := doc.Components.Transform.Position, doc.Components.Movement
		if m.Order.IsZero() && world.Apart(at, components.Vec3{X: 400, Z: 300}) < 3 {
			sent++
		} else if m.Stop == 1 && !m.Goal.Set && world.Apart(at, components.Vec3{X: 300, Z: 400}) < 5 {
			waiting++
		}
	}
	if sent != 3 || waiting != 3 {
		t.Errorf("%d have arrived, and %d wait at the routine's second place", sent, waiting)
	}
}

const modelFixture = "testdata/format-2-model.tar.zst"

func writeModelFixture(t *testing.T) {
	api := fakemodel.New(t)
	api.Always(fakemodel.Answer{Content: `{"actions":[{"kind":"say","text":"Welcome"}],"memory":{"open":"yes"}}`, Tokens: 900})
	r := testworld.New(t, api.Settings()...)
	ada := r.Join("ada")
	made := ada.Must(&wire.CreateAgent{Name: "Keeper", Instructions: "Keep the inn."}).Agent
	for r.World.Agents.ByOwner(made.Owner).Past == nil {
		r.Step(1)
	}
	r.Set("Models.Url=", "Models.Name=")
	r.Restart()
	ada.Must(&wire.Say{Text: "Hello"})
	ada.Must(&wire.OfferItems{To: made.Body, Take: wire.Items{"wood": 1}})
	saveFixture(t, r, modelFixture)
}

func TestAStoredModelOpensWhole(t *testing.T) {
	w := openFixture(t, modelFixture, writeModelFixture).World
	a := w.Agents.Living()[0]
	got := fmt.Sprintf("%s %v %s %s %s %s %d %d %d", a.Instructions, a.Allowed, a.Memory["open"], a.Past[0].Text,
		a.Unread[0].Text, a.Unread[1].Deed, len(w.Prompts.For(a.Owner())), w.TokensToday(a.Master), w.UsageOf(a).Tokens)
	if want := `Keep the inn. Walk, Gather, Trade, Build "yes" Welcome Hello offered 1 900 900`; got != want {
		t.Errorf("it has %s", got)
	}
}

func TestAShopOfTheFirstFormatIsUpgradedAndItsCopiesAreIndexed(t *testing.T) {
	r, disk := testworld.New(t, "World.Terrain=Natural"), vfs.NewCrashableMem()
	_, err := vfs.Clone(vfs.Default, disk, fixtureOf(1), "/world")
	must(t, err)
	r.Recover(disk)
	named := map[string]components.Entity{}
	_, err = world.Check(t.Context(), r.Store, func(doc *components.Entity) { named[doc.Name] = *doc })
	must(t, err)
	keeper, machine := r.Join("keeper"), named["Machine"]
	shop := keeper.Inspect(keeper.Build(shipped.FirstShop, 600, 600))
	if r.Step(10); keeper.Must(&wire.InspectEntity{Entity: shop.ID}).Settings != nil {
		t.Error("the shop that this world stored has been changed")
	}
	keeper.Must(&wire.UpgradeEntity{Entity: shop.ID})
	r.Step(10)
	now := keeper.Must(&wire.InspectEntity{Entity: shop.ID})
	if held := r.EntityOf(now).Components.Inventory; len(now.Settings) != 1 ||
		fmt.Sprint(held) != fmt.Sprint(shop.Components.Inventory) {
		t.Errorf("the shop has the settings %v, and holds %v", now.Settings, held)
	}
	maker := &testworld.Player{Harness: r, Account: *r.World.Accounts.ByID(machine.Owner.ID)}
	if copies := maker.Must(&wire.ListCopies{BlueprintID: machine.BlueprintID}).Copies; len(copies) != 1 {
		t.Errorf("the machine's copies are %v", copies)
	}
}

const landFixture = "testdata/format-2-land.tar.zst"

func writeLandFixture(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Must(&wire.CreateGroup{Name: "Town"})
	ada.Must(&wire.InviteToGroup{Group: "Town", Player: "bob"})
	bob.Must(&wire.JoinGroup{Group: "Town"})
	bob.Must(&wire.MutePlayer{Player: "ada"})
	ada.Must(&wire.ClaimLand{Chunks: []components.Chunk{{X: 10, Z: 10}}, Group: "Town"})
	bob.Must(&wire.Plant{At: testworld.At(336, 336), Species: components.SpeciesBirch})
	bob.Must(&wire.ShapeTerrain{At: testworld.At(336, 336), RadiusMeters: 3, Mode: new(components.TerrainRaise)})
	saveFixture(t, r, landFixture)
}

func TestStoredLandOpensWhole(t *testing.T) {
	r := openFixture(t, landFixture, writeLandFixture)
	bob := &testworld.Player{Harness: r, Account: *r.World.Accounts.ByName("bob")}
	land, at := bob.Must(&wire.InspectLand{At: testworld.At(336, 336)}), components.Vec3{X: 336, Z: 336}
	bob.Stand(at.X+3, at.Z)
	got := fmt.Sprintln(land.Claim.OwnerName, land.Permissions.Has(components.PermitModify))
	for tree := range r.World.Wild(geom.Around(at, 1)) {
		got += fmt.Sprintln(tree.Name(), tree.At.Y)
	}
	if want := "group:Town true\nBirch 1.5\n"; got != want {
		t.Errorf("it has %s", got)
	}
	if bob.Must(&wire.Undo{}); r.World.Terrain.HeightAt(at.X, at.Z) != 1 {
		t.Error("the shaping was not undone")
	}
}
