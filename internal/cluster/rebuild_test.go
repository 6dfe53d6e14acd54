package cluster_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func newHost(t *testing.T, sets ...string) *linked.Realm {
	return newRealm(t, "host", nil, append(sets, "Cluster.Embedded=true", "Cluster.Listen=127.0.0.1:0")...)
}

// keep notes a realm's rows. Its function stops the realm, and puts them back.
func keep(t *testing.T, r *linked.Realm) (restore func()) {
	rows := r.Disk.CrashClone(vfs.CrashCloneCfg{})
	return func() {
		r.Stop()
		r.Disk = rows
		check(t, os.Remove(filepath.Join(r.Dir, "cluster.alive")))
	}
}

// progress makes a design, by which onlyIn tells the character from an older copy.
func progress(t *testing.T, s *linked.Session) *linked.Session {
	s.Must(t, &wire.CreateBlueprint{Design: []byte(`{"Name":"Later","Parts":[{}]}`)})
	return s
}

// onlyIn waits until a traveller can act in one realm alone, and expects them whole there, with some later designs.
func onlyIn(t *testing.T, holder, other *linked.Realm, p *linked.Traveller, later int) *linked.Session {
	t.Helper()
	linked.Until(t, p.Name+" is only in "+holder.Name, func() bool {
		homes := whereabouts([]*linked.Realm{holder, other}, p)
		return len(homes) == 1 && homes[0] == holder.Name
	})
	s := found(t, p)
	whole(t, s, p)
	own := 0
	for _, d := range s.Must(t, &wire.ListBlueprints{Search: "Later"}).Designs {
		if d.Author == s.Owner {
			own++
		}
	}
	if own != later {
		t.Errorf("%s has %d later designs, and not %d", p.Name, own, later)
	}
	return s
}

func TestRestores(t *testing.T) {
	t.Parallel()
	all(t, map[string]func(*testing.T){
		"first journey after the backup": firstJourneyAfterBackup, "lost registry": lostRegistry,
		"registry in mid-journey": func(t *testing.T) { restoredOffer(t, false) },
		"host in mid-journey":     func(t *testing.T) { restoredOffer(t, true) },
		"running host":            func(t *testing.T) { restoredHost(t, saveRunning) },
		"stopped host":            func(t *testing.T) { restoredHost(t, saveStopped) },
		"scheduled":               func(t *testing.T) { restoredHost(t, saveOnSchedule) },
	})
}

func firstJourneyAfterBackup(t *testing.T) {
	north, south := pair(t)
	ada, left := linked.Born(t, north, "ada")
	bob, returned := linked.Born(t, north, "bob")
	cyd, _ := linked.Born(t, north, "cyd")
	restore := keep(t, north)
	progress(t, travel(t, left, "south"))
	travel(t, progress(t, travel(t, returned, "south")), "north")
	restore()
	linked.Link(t, north)
	onlyIn(t, north, south, cyd, 0)
	onlyIn(t, north, south, bob, 1)
	if home := travel(t, onlyIn(t, south, north, ada, 1), "north"); home.ID != ada.ID {
		t.Errorf("ada came home as %s", home.LoginName)
	}
	audit(t, []*linked.Realm{north, south}, ada, bob, cyd)
}

// lostRegistry lets the stale copies be the first in the new registry.
func lostRegistry(t *testing.T) {
	nodes := linked.Nodes(t, 1)
	north, south := newRealm(t, "north", nodes, "Cluster.GoneSeconds=1"),
		newRealm(t, "south", nodes, "Cluster.GoneSeconds=1")
	linked.Link(t, north, south)
	ada, veteran := linked.Born(t, north, "ada")
	bob, novice := linked.Born(t, north, "bob")
	veteran = travel(t, travel(t, veteran, "south"), "north")
	restore := keep(t, north)
	progress(t, travel(t, veteran, "south"))
	progress(t, travel(t, novice, "south"))
	restore()
	south.Wire(linked.Cut)
	nodes[0].Kill()
	check(t, os.RemoveAll(nodes[0].Folder()))
	nodes[0].Start()
	linked.Link(t, north)
	linked.Link(t, north, south)
	for _, p := range []*linked.Traveller{ada, bob} {
		travel(t, onlyIn(t, south, north, p, 1), "north")
	}
	audit(t, []*linked.Realm{north, south}, ada, bob)
}

// save backs up a running realm.
func save(t *testing.T, r *linked.Realm, file string) error {
	_, err := backup.Save(t.Context(), file, world.Format, func(out io.Writer) error {
		return r.Server().Admin.Backup(t.Context(), out)
	})
	return err
}

// replace restores a host in a new folder, and links its guest to that.
func replace(t *testing.T, host, guest *linked.Realm, file string) {
	guest.Stop()
	host.Stop()
	host.Dir = t.TempDir()
	_, err := backup.Restore(t.Context(), file, host.Dir, world.Format)
	check(t, err)
	relink(t, host, guest)
}

// relink lets a host settle all that it can before its guest is back.
func relink(t *testing.T, host, guest *linked.Realm) {
	linked.Link(t, host)
	linked.Until(t, "the host has settled", func() bool { return len(host.World().Stays.In(world.Leaving)) == 0 })
	guest.Sets = append(guest.Sets, "Cluster.Url="+host.Server().Link.HostURL())
	linked.Link(t, host, guest)
}

func hostAndGuest(t *testing.T, reached func(*linked.Realm, cluster.Step)) (host, guest *linked.Realm) {
	host = newHost(t)
	host.Disk, host.Reached = nil, func(step cluster.Step) { reached(host, step) }
	linked.Link(t, host)
	guest = newRealm(t, "guest", nil, "Cluster.Url="+host.Server().Link.HostURL())
	linked.Link(t, host, guest)
	return host, guest
}

// Each of these backs up a host, and leaves it linked to its guest.

func saveRunning(t *testing.T, host, _ *linked.Realm, file string) { check(t, save(t, host, file)) }

func saveStopped(t *testing.T, host, guest *linked.Realm, file string) {
	rows := host.Rows()
	_, err := backup.Save(t.Context(), file, world.Format, func(out io.Writer) error {
		registry := cluster.StoppedRegistry(host.Dir, filepath.Dir(file), host.Log)
		return backup.WriteLinked(t.Context(), out, rows, host.Dir, registry)
	})
	check(t, err)
	check(t, rows.Close())
	replace(t, host, guest, file)
}

// saveOnSchedule takes the backup that is due at a start, which races with the opening of the link.
func saveOnSchedule(t *testing.T, host, guest *linked.Realm, file string) {
	folder, sets := t.TempDir(), host.Sets
	guest.Stop()
	host.Stop()
	host.Sets = append(host.Sets, "Backup.Folder="+folder)
	relink(t, host, guest)
	host.Sets = sets
	linked.Until(t, "the host has backed up", func() bool {
		made, _ := filepath.Glob(filepath.Join(folder, "throng-*.tar.zst"))
		return len(made) == 1 && os.Rename(made[0], file) == nil
	})
}

func restoredHost(t *testing.T, saveTo func(t *testing.T, host, guest *linked.Realm, file string)) {
	host, guest := hostAndGuest(t, func(*linked.Realm, cluster.Step) {})
	ada, s := linked.Born(t, host, "ada")
	bob, other := linked.Born(t, host, "bob")
	travel(t, progress(t, s), "guest")
	travel(t, travel(t, other, "guest"), "host")
	file := filepath.Join(t.TempDir(), "backup")
	saveTo(t, host, guest, file)
	travel(t, found(t, ada), "host")
	progress(t, travel(t, found(t, bob), "guest"))
	replace(t, host, guest, file)
	// No realm has a copy of ada now, so she can only come from the snapshot in the backup.
	onlyIn(t, host, guest, ada, 1)
	travel(t, onlyIn(t, guest, host, bob, 1), "host")
	audit(t, []*linked.Realm{host, guest}, ada, bob)
}

// restoredOffer puts back the registry, with or without the host's rows, as it was in the middle of a journey.
func restoredOffer(t *testing.T, withRows bool) {
	file, saved := filepath.Join(t.TempDir(), "backup"), make(chan error, 1)
	host, guest := hostAndGuest(t, func(host *linked.Realm, step cluster.Step) {
		if step == "offered" {
			saved <- save(t, host, file)
		}
	})
	ada, s := linked.Born(t, host, "ada")
	progress(t, travel(t, s, "guest"))
	check(t, <-saved)
	guest.Stop()
	host.Stop()
	restored := t.TempDir()
	_, err := backup.Restore(t.Context(), file, restored, world.Format)
	check(t, err)
	if withRows {
		host.Dir = restored
	} else {
		check(t, os.RemoveAll(filepath.Join(host.Dir, "nats")))
		check(t, os.Rename(filepath.Join(restored, backup.RegistryFile), filepath.Join(host.Dir, backup.RegistryFile)))
	}
	relink(t, host, guest)
	travel(t, onlyIn(t, guest, host, ada, 1), "host")
	audit(t, []*linked.Realm{host, guest}, ada)
}
