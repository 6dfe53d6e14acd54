package linked

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// Realm is a server that can be killed and started again.
type Realm struct {
	Name, Dir string
	Sets      []string   // its settings, at the next start
	Disk      *vfs.MemFS // nil is the real one, which cannot crash
	Log       *slog.Logger
	Reached   func(cluster.Step)

	t       testing.TB
	cables  []*cable
	mu      sync.Mutex
	running atomic.Pointer[server.Server]
	stop    func()
}

// NewRealm returns a realm that has not started, with a cable to each of some nodes.
func NewRealm(t testing.TB, name string, nodes []*Node, sets ...string) *Realm {
	r := &Realm{
		Name: name, Dir: t.TempDir(), Disk: vfs.NewCrashableMem(), Log: slog.New(slog.DiscardHandler), t: t, stop: func() {},
	}
	var urls []string
	for _, n := range nodes {
		r.cables = append(r.cables, newCable(t, n.address))
		urls = append(urls, "nats://"+r.cables[len(urls)].Addr().String())
	}
	r.Sets = append([]string{
		"World.Terrain=Flat", "World.ViewRadiusChunks=1", "World.StartingCatalogue=Minimal",
		"AccountApi.RegistrationBurst=1000", "AccountApi.FailedSignInBurst=1000",
		"Cluster.Realm=" + name, "Cluster.Token=" + Token, "Cluster.Url=" + strings.Join(urls, ","),
	}, sets...)
	t.Cleanup(r.Stop)
	return r
}

// Server returns the server, or nil while it is down.
func (r *Realm) Server() *server.Server { return r.running.Load() }

// World returns the world of a realm that is up.
func (r *Realm) World() *world.World { return r.Server().Loop.World }

// Wire sets the condition of the realm's way to NATS.
func (r *Realm) Wire(condition Condition) {
	for _, c := range r.cables {
		c.set(condition)
	}
}

func (r *Realm) fs() vfs.FS {
	if r.Disk == nil {
		return nil
	}
	return r.Disk
}

// Start starts a realm that is down, with its cables in some condition.
func (r *Realm) Start(condition Condition) *Realm {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Server() != nil {
		r.Wire(condition)
		return r
	}
	r.stop()
	r.Wire(condition)
	settings, err := config.Load("", r.Dir, r.Sets)
	var s *server.Server
	if err == nil {
		s, err = server.Open(server.Options{
			Config: settings, DataDir: r.Dir, Listen: "127.0.0.1:0", AdminListen: "127.0.0.1:0", Log: r.Log, FS: r.fs(),
			Reached: r.Reached,
		})
	}
	if err != nil {
		r.t.Error(err)
		return r
	}
	ctx, cancel := context.WithCancel(context.Background())
	var ticking sync.WaitGroup
	ticking.Go(func() { s.Run(ctx) })
	r.stop = sync.OnceFunc(func() {
		cancel()
		ticking.Wait()
		if err := s.Close(); err != nil {
			r.t.Error(err)
		}
	})
	r.running.Store(s)
	return r
}

// Kill is a power cut: from this moment nothing reaches NATS, and the next start has only what was synced.
// It may be called from Reached, and does nothing to a realm that is starting or stopping.
func (r *Realm) Kill() {
	if !r.mu.TryLock() {
		return
	}
	defer r.mu.Unlock()
	if r.running.Swap(nil) != nil {
		r.Wire(Cut)
		r.Disk = r.Disk.CrashClone(vfs.CrashCloneCfg{})
		go r.stop()
	}
}

// Stop stops the realm in order.
func (r *Realm) Stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running.Store(nil)
	r.stop()
}

// Rows stops the realm, and opens its store to be read.
func (r *Realm) Rows() *storage.Store {
	r.Stop()
	rows, err := world.OpenStore(r.Dir, storage.Options{FS: r.fs(), Log: r.Log})
	must(r.t, err)
	return rows
}

// Until waits for something to come true, and fails the test if it takes two minutes.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

// Link starts some realms, and waits until each has heard of all.
func Link(t testing.TB, realms ...*Realm) {
	t.Helper()
	var starting sync.WaitGroup
	for _, r := range realms {
		starting.Go(func() { r.Start(Sound) })
	}
	starting.Wait()
	for _, r := range realms {
		Until(t, r.Name+" is linked", func() bool {
			list, known := r.Server().Loop.Realms(), map[string]bool{}
			for _, other := range list.Realms {
				known[other.Name] = true
			}
			for _, other := range realms {
				list.Linked = list.Linked && known[other.Name]
			}
			return list.Linked && !r.World().Stays.Doubted()
		})
	}
}
