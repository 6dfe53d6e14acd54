package action_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func talliesAgree(t *testing.T, r *testworld.Harness) {
	t.Helper()
	r.Step(1)
	verdict, err := world.Check(t.Context(), r.Store, nil)
	if err != nil || len(verdict.Problems) > 0 {
		t.Fatal(verdict, err)
	}
}

func TestAPlayerOverTheDesignQuotaKeepsAllAndCanOnlyShrink(t *testing.T) {
	r := testworld.New(t, "Limits.MaxDesignBytesPerPlayer=8000")
	ada, bob := r.Join("ada"), r.Join("bob")
	var none components.BlueprintID
	first := ada.Must(post(none, "Post", 1)).Design.ID
	ada.Must(post(none, "Pole", 2))
	ada.Refused(post(none, "Mast", 3), wire.OverLimit, "MaxDesignBytesPerPlayer (8000)")
	bob.Must(post(none, "Mast", 3))
	held := r.World.DesignBytes(ada.ID)

	r.Set("Limits.MaxDesignBytesPerPlayer=1024")
	r.Restart()
	if got := r.World.DesignBytes(ada.ID); got != held {
		t.Errorf("her designs took %d bytes, and after a restart %d", held, got)
	}
	ada.Must(post(first, "A post with a longer name", 4))
	larger := &wire.CreateBlueprint{Design: []byte(`{"Name":"Pole","Parts":[{},{}]}`)}
	ada.Refused(larger, wire.OverLimit, "MaxDesignBytesPerPlayer (1024)")
	ada.Must(&wire.DeleteBlueprint{BlueprintID: first})
	if got := r.World.DesignBytes(ada.ID); got != held/2 {
		t.Errorf("one of two designs takes %d of %d bytes", got, held)
	}
}

func TestOverTheThingQuotaOnlyGrowthIsRefused(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Stand(100, 0)
	bob.Stand(101, 0)
	stocked := ada.Design("Chest", 1, `"Components":{"inventory":{"Slots":4,"Stacks":[{"Item":"pin","Count":9}]}}`)
	chest, crate := ada.Build(stocked, 100, 2), ada.Build(shipped.Crate, 102, 2)
	robot, gift := ada.Build(shipped.Robot, 110, 0), bob.Build(shipped.Crate, 104, 4)
	sign := ada.Design("Sign", 1, `"Components":{"computer":{}}`)
	machine := ada.Build(sign, 98, 2)
	ada.Run(machine, `world.setPart("box", {hidden = true}) world.show({label = "a", text = "b"})`)
	r.Step(3)
	ofChest := wire.AccessSubject{Entity: chest}
	ada.Must(&wire.GrantAccess{AccessSubject: ofChest, To: "bob", Permissions: components.PermitHandle})
	offer := bob.Must(&wire.TransferOwnership{Entity: gift, To: "ada"}).PromptID
	held := r.World.ThingBytes(ada.ID)

	r.Set("Limits.MaxThingBytesPerPlayer=1024")
	r.Restart()
	if got := r.World.ThingBytes(ada.ID); got != held || held <= 1024 {
		t.Fatalf("her things took %d bytes, and after a restart %d", held, got)
	}
	bob.Inspect(bob.Body) // it comes back into the world
	pins, ofCrate := wire.Items{"pin": 9}, wire.AccessSubject{Entity: crate}
	ada.Must(&wire.TransferItems{From: chest, To: crate, Items: pins})
	ada.Must(&wire.TransferItems{From: crate, Items: pins})
	for _, growing := range []wire.Action{
		spawnAt(shipped.Crate, 120, 0, 0),
		&wire.TransferItems{To: chest, Items: pins},
		&wire.GrantAccess{AccessSubject: ofCrate, To: "bob", Permissions: components.PermitUse},
		&wire.RenameEntity{Entity: chest, Name: "A longer name"},
		&wire.AnswerPrompt{PromptID: offer, Option: 1},
		&wire.ProgramEntity{Entity: machine, Path: "/new.txt"},
	} {
		ada.Refused(growing, wire.OverLimit, "MaxThingBytesPerPlayer (1024)")
	}
	bob.Refused(&wire.TransferOwnership{Entity: gift, To: "ada"}, wire.OverLimit, "MaxThingBytesPerPlayer")
	ada.Run(machine, `
		local function try(ok, why) print(ok and "done" or why:match("MaxThingBytesPerPlayer")) end
		try(world.setPart("box", {colour = "#f00"}))
		try(world.show({label = "c", text = "d"}))
		try(world.setPart("box", {hidden = false}))`)
	r.Step(3)
	got := strings.Fields(r.Printed(machine))
	if fmt.Sprint(got) != "[MaxThingBytesPerPlayer MaxThingBytesPerPlayer done]" {
		t.Errorf("the script printed %q", got)
	}
	ada.Must(&wire.RevokeAccess{AccessSubject: ofChest, To: "bob"})
	ada.Must(&wire.PlaceEntity{Entity: crate, At: testworld.At(1000.125, 1000.125)})
	ada.Must(&wire.MoveEntity{Entity: robot, Target: testworld.At(115, 5)})
	ada.Must(&wire.CreateAgent{Name: "Tin", Brain: "dummy"})
	offer = ada.Must(&wire.TransferOwnership{Entity: crate, To: "bob"}).PromptID
	bob.Must(&wire.AnswerPrompt{PromptID: offer, Option: 1})
	talliesAgree(t, r)
	for _, id := range []components.EntityID{chest, robot, machine} {
		ada.Must(&wire.DemolishEntity{Entity: id})
	}
	talliesAgree(t, r)
	if r.World.ThingBytes(ada.ID) != 0 {
		t.Errorf("with nothing built she is charged %d bytes", r.World.ThingBytes(ada.ID))
	}
}

func TestTheChangesOfOnePassCannotPassTheThingQuotaTogether(t *testing.T) {
	const limit = 4000
	r := testworld.New(t, fmt.Sprint("Limits.MaxThingBytesPerPlayer=", limit))
	ada := r.Join("ada")
	ada.Build(shipped.Crate, 100, 0)
	for i := range 40 {
		ada.Ask(spawnAt(shipped.Crate, 100, float64(i)/4, 0), func(wire.Result) {})
	}
	r.Step(40)
	if got := r.World.ThingBytes(ada.ID); got > limit || got < limit-600 {
		t.Errorf("her things take %d bytes", got)
	}
}

func TestOrdinaryPropertyFitsTheQuotas(t *testing.T) {
	r := testworld.New(t)
	ada, limits := r.Join("ada"), r.World.Config.Limits
	for _, id := range []components.BlueprintID{shipped.House, shipped.Crate, shipped.Robot, shipped.Hamlet} {
		things, bytes := r.World.Owned(ada.Owner()), r.World.ThingBytes(ada.ID)
		ada.Build(id, 200, 200)
		each := (r.World.ThingBytes(ada.ID) - bytes) / (r.World.Owned(ada.Owner()) - things)
		if each*limits.MaxEntitiesPerPlayer > limits.MaxThingBytesPerPlayer {
			t.Errorf("a thing of %v takes %d bytes", id, each)
		}
		t.Log(each)
	}
	ordinary, bytes := r.World.Designs.By(components.OwnerID{}), 0
	for i := range limits.MaxDesignsPerPlayer {
		bytes += ordinary[i%len(ordinary)].Bytes()
	}
	t.Log(bytes)
	if bytes > limits.MaxDesignBytesPerPlayer {
		t.Errorf("%d designs like the shipped ones take %d bytes", limits.MaxDesignsPerPlayer, bytes)
	}
}

func TestOnlySoManyOfAPlayersMachinesKeepOutput(t *testing.T) {
	r := testworld.New(t, "Limits.MaxLuaProcessesPerPlayer=1")
	ada := r.Join("ada")
	computer := ada.Design("Box", 1, `"Components":{"computer":{}}`)
	var machines []components.EntityID
	for i := range 3 {
		machines = append(machines, ada.Build(computer, 100, float64(2*i)))
		ada.Run(machines[i], `error("no")`)
		r.Step(3)
	}
	for i, id := range machines {
		m := ada.Must(&wire.ReadMachine{Entity: id}).Machine
		if want := min(i, 1); len(m.Output) != want || len(m.Processes) != want {
			t.Errorf("machine %d shows %+v", i, m)
		}
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestANameDoesNotKeepWhatWasTrimmedFromIt(t *testing.T) {
	const padding = 100_000
	names, before := make([]string, 20), liveHeap()
	for i := range names {
		names[i], _ = components.CleanName("a" + strings.Repeat(" ", padding))
	}
	if held := liveHeap() - before; held > len(names)*padding/2 || names[0] != "a" {
		t.Errorf("%q hold %d bytes", names, held)
	}
}

// BenchmarkAFullThingQuota reports the heap that one account's things hold, for each way of filling the quota.
// The figure includes their rows on the rig's disk, which is in memory.
func BenchmarkAFullThingQuota(b *testing.B) {
	for name, fill := range map[string]func(*components.Set){
		"plain": func(*components.Set) {},
		"parts": func(set *components.Set) {
			set.PartStates = new(components.PartStates)
			for i := range 65 {
				state := components.PartState{PartID: fmt.Sprint(i), Hidden: true}
				set.PartStates.Parts = append(set.PartStates.Parts, state)
			}
		},
		"stacks": func(set *components.Set) {
			set.Inventory = &components.Inventory{Slots: 64}
			for i := range 17 {
				stack := components.Stack{Slot: i, Item: fmt.Sprint("i", i), Count: 1}
				set.Inventory.Stacks = append(set.Inventory.Stacks, stack)
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r := testworld.New(b)
				ada := r.Join("ada")
				d, _ := r.World.Designs.Get(ada.Design("Box", 1, `"Components":{"computer":{}}`))
				ada.Stand(500, 500)
				w, before := r.World, liveHeap()
				things, bytes := w.Config.Limits.MaxEntitiesPerPlayer, w.Config.Limits.MaxThingBytesPerPlayer
				for i := 0; i < things && w.ThingBytes(ada.ID) < bytes; i++ {
					at := components.Vec3{X: 400 + float64(i%150), Z: 400 + float64(i/150)}
					doc := w.Instance(d, ada.Owner(), components.Transform{Position: at})
					doc.ID = w.NewGUID()
					fill(&doc.Components)
					w.Machine(w.Create(&doc))
					if i%500 == 0 {
						r.Step(1)
					}
				}
				r.Step(2)
				b.ReportMetric(float64(liveHeap()-before)/(1<<20), "heap-MiB")
				b.ReportMetric(float64(w.ThingBytes(ada.ID))/(1<<20), "counted-MiB")
				b.ReportMetric(float64(w.Owned(ada.Owner())), "things")
			}
		})
	}
}
