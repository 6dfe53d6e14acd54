package realm_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/store"
)

func send(from, to *store.Store, id portable.CharacterID) {
	_, f, err := from.Pack(id)
	must(0, err)
	must(to.Unpack(portable.ProfileID{}, &f, must(portable.Open(f.Snapshot))))
}

func TestACopyOfAnotherHistoryIsNeitherExportedNorUnchanged(t *testing.T) {
	a, b, ada := openStore(t, vfs.NewMem()), openStore(t, vfs.NewMem()), atHome(t).Join("ada")
	id := export(t, ada, a).ID
	send(a, b, id)
	revise(a, id, addWeather)
	if in := bring(t, ada, a, id); in.Diverged {
		t.Errorf("the next revision gave %v", in)
	}
	ada.Stop()
	must(b.Keep(1))
	for _, revision := range []string{"behind", "level", "ahead, with the realm's number pruned"} {
		if _, err := folder(ada.Disk, b).Export("ada", portable.ProfileID{}); !errors.Is(err, portable.StaleRevision) {
			t.Errorf("exporting to a store that is %s gave %v", revision, err)
		}
		in := must(folder(ada.Disk, b).Import(id, "ada", true))
		if in.Unchanged || !strings.Contains(in.String(), "does not descend") {
			t.Errorf("importing from a store that is %s gave %v", revision, in)
		}
		revise(b, id, func(c *portable.Character) { c.Health-- })
	}
}

func TestABackupFromBeforeAnExportIsStale(t *testing.T) {
	s, ada := openStore(t, vfs.NewMem()), atHome(t).Join("ada")
	id := export(t, ada, s).ID
	ada.Stop()
	backup := ada.Disk.CrashClone(vfs.CrashCloneCfg{})
	ada.Recover(ada.Disk)
	ada.Seconds(2)
	ada.Design("Cart", 1, "")
	export(t, ada, s)
	if _, err := folder(backup, s).Export("ada", portable.ProfileID{}); !errors.Is(err, portable.StaleRevision) {
		t.Errorf("exporting gave %v", err)
	}
	if in := must(folder(backup, s).Import(id, "ada", false)); in.Unchanged || in.Designs != 1 {
		t.Errorf("importing gave %v", in)
	}
	must(folder(backup, s).Export("ada", portable.ProfileID{}))
}

func TestAnExportSaysWhenItCannotContinueACharacter(t *testing.T) {
	a, b := openStore(t, vfs.NewMem()), openStore(t, vfs.NewMem())
	ada, guest := atHome(t).Join("ada"), abroad(t).Join("guest")
	id := export(t, ada, a).ID
	bring(t, guest, a, id)
	if made := export(t, guest, b); made.ID == id || !strings.Contains(made.String(), "arrived as "+id.String()) {
		t.Errorf("a store that lacks it gave %v", made)
	}
	if made := export(t, guest, a); made.ID != id || !made.ForkedFrom.IsZero() {
		t.Errorf("the store that has it gave %v", made)
	}
}
