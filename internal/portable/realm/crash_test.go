package realm_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/realm"
	"github.com/throng/throng/internal/portable/store"
	"github.com/throng/throng/internal/testdisk"
	"github.com/throng/throng/internal/testworld"
)

// wrecks imports a character over a guest who holds a shell, with the realm and the store on one disk. It returns that
// disk as a power cut would leave it on either side of each sync of a batch or a saved file.
func wrecks(t *testing.T) (guest *testworld.Player, id portable.CharacterID, disks []*vfs.MemFS) {
	ada := atHome(t).Join("ada")
	guest = abroad(t).Join("guest")
	settle(ada)
	trade(guest, guest.Body, nil, goods.Bundle{"shell": 1})
	guest.Stop()

	var mu sync.Mutex
	var watching bool
	disk, random := guest.Disk, rand.New(rand.NewPCG(1, 2))
	watched := testdisk.Hook(disk, func(op errorfs.Op) error {
		mu.Lock()
		defer mu.Unlock()
		isOurs := strings.HasPrefix(op.Path, "/store") || strings.HasSuffix(op.Path, ".log")
		if watching && isOurs && (op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpFileSyncData) {
			for _, kept := range []int{0, 100} {
				disks = append(disks, disk.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: kept, RNG: random}))
			}
		}
		return nil
	})
	watch := func(on bool) {
		mu.Lock()
		defer mu.Unlock()
		watching = on
	}
	s := openStore(t, watched)
	id = export(t, ada, s).ID
	watch(true)
	must(folder(watched, s).Import(id, "guest", false))
	watch(false)
	return guest, id, append(disks, disk.CrashClone(vfs.CrashCloneCfg{}))
}

func TestACrashAtEachStepOfAnImportLeavesOneCharacterOrNone(t *testing.T) {
	guest, id, disks := wrecks(t)
	endings := map[string]int{}
	for step, disk := range disks {
		s := openStore(t, disk)
		recovered := must(folder(disk, s).Recover())
		guest.Recover(disk)
		sound(t, guest.Harness)
		planet, got := guest.World.Planet, describe(guest)
		journal, bound := must(s.Journal(planet)), must(s.Binding(planet, id)) != nil
		saved := strings.Count(strings.Join(must(disk.List("/store")), " "), "replaced-")
		ending := "unbegun"
		if len(journal) > 0 {
			ending = string(journal[0].State) + map[bool]string{true: " by recovery"}[len(recovered.Settled) > 0]
		}
		endings[ending]++
		switch mapped := len(must(s.Active(planet, id))); {
		case strings.HasPrefix(ending, "committed") && got == settled && bound && mapped == 3 && saved == 1:
		case (ending == "unbegun" || ending == "aborted by recovery") && got == "Settler [{0 shell 1}] []" && !bound &&
			mapped+saved == 0:
		default:
			t.Fatalf("at step %d it is %s, with %d mappings and %d saved files, and the guest has %s", step, ending, mapped,
				saved, got)
		}
		if endings[ending] == 1 { // trying again gives one, either way
			if in := bring(t, guest, s, id); in.Unchanged != bound || describe(guest) != settled {
				t.Fatalf("after step %d, trying again gave %v, and the guest has %s", step, in, describe(guest))
			}
		}
		must(0, s.Close())
	}
	if t.Log(endings); len(endings) != 4 {
		t.Error("the crashes did not reach every step")
	}
}

func TestAMarkerThatIsNeitherNeedsAttentionUntilTheNextImport(t *testing.T) {
	s, other, ada := openStore(t, vfs.NewMem()), openStore(t, vfs.NewMem()), atHome(t).Join("ada")
	id, planet := export(t, ada, s).ID, ada.World.Planet
	must(0, s.Prepare(&store.Entry{
		Binding: store.Binding{Character: id, Realm: planet, Player: ada.ID, Nonce: "cut off"}, Login: "ada",
	}))
	// Before this store can recover, another imports into the same account.
	bring(t, ada, other, revise(other, export(t, ada, other).ID, addWeather).ID)
	ada.Stop()
	f := folder(ada.Disk, s)
	if _, err := f.Export("ada", portable.ProfileID{}); !errors.Is(err, portable.NeedsAttention) ||
		len(must(f.Recover()).NeedAttention) != 1 {
		t.Fatalf("exporting gave %v", err)
	}
	if in := must(f.Import(id, "ada", false)); in.Unchanged || len(must(f.Recover()).NeedAttention) != 0 ||
		must(f.Export("ada", portable.ProfileID{})).ID != id {
		t.Errorf("importing gave %v, and left %v", in, must(f.Recover()))
	}
}

// shared lets one world serve every run of a fuzz target, in which F.Helper may not be called.
type shared struct{ *testing.F }

func (shared) Helper() {}

// FuzzArrival has a realm take in any character that can be read. Each is refused by name, or can leave again.
func FuzzArrival(f *testing.F) {
	_, c, err := portable.ReadFile(must(vfs.Default.Open("../testdata/v1.character")))
	must(0, err)
	for _, d := range c.Designs {
		f.Add([]byte(d.Definition), "/notes", []byte("[1]"), 2, 50.5)
	}
	guest := testworld.New(shared{f}, "World.Scripts=false").Join("guest")
	there := capture(guest)
	f.Fuzz(func(t *testing.T, definition []byte, path string, data []byte, slot int, health float64) {
		c := must(portable.Parse(must(c.Canonical())))
		d, _ := portable.Design{Name: "New", Definition: definition}.Keyed()
		c.Designs, c.Items[0].Slot, c.Health = append(c.Designs, d), slot, health
		c.Pets[0].Files, c.Pets[0].Memory[0].Value = append(c.Pets[0].Files,
			portable.PetFile{Path: path + "/new", Data: data}), data
		text, err := c.Canonical()
		if err != nil {
			return
		}
		plan, err := realm.PlanArrival(guest.World, there,
			realm.Incoming{Character: must(portable.Parse(text)), Replace: true})
		if _, named := errors.AsType[portable.Fault](err); named {
			return
		}
		must(0, errors.Join(err, do(guest.Harness, plan.Action)))
		there = capture(guest)
		if again := must(realm.Compose(guest.World, there, c,
			plan.Links)); len(must(portable.Open(must(portable.Seal(again.Character)))).Items) != len(c.Items) {
			t.Fatalf("it leaves with %v", again.Items)
		}
	})
}
