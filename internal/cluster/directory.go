package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/wire"
)

const (
	longestBeat = 2 * time.Second
	// missedBeats is how many make a realm count as down.
	missedBeats = 3
	// aliveFile, in the world's folder, was last written when the realm last ran with no doubt of its characters.
	aliveFile = "cluster.alive"
)

// listing is the registry's word on a realm, which writes it at each beat.
type listing struct {
	Version int `json:"version"`
	wire.Realm
	Planet components.PlanetID `json:"planet"`
	// Gone is the operator's word, and is for ever.
	Gone bool `json:"gone,omitzero"`
	// RebuiltAt changes when the realm may have raised an entry above another realm's copy.
	RebuiltAt int64 `json:"rebuiltAt,omitzero"`

	at       time.Time
	sequence uint64
}

// directory is the listings as they were last heard.
type directory struct {
	listingsLock sync.Mutex
	listings     map[string]listing
	beatAt       time.Time   // this realm's last that was taken
	beatSequence uint64      // where that was written. Only the beat's goroutine uses it
	unwritable   atomic.Bool // NATS did not store the last beat
}

func (k *Link) goneAfter() time.Duration { return time.Duration(k.settings.GoneSeconds) * time.Second }

func (k *Link) beatEvery() time.Duration { return min(longestBeat, k.goneAfter()/5) }

// longStopped reports whether the realm may have been declared gone since it last ran. That takes GoneSeconds from
// its last beat, so after half of it the answer is no.
func (k *Link) longStopped() bool {
	info, err := os.Stat(filepath.Join(k.DataDir, aliveFile))
	return err != nil || time.Since(info.ModTime()).Abs() > k.goneAfter()/2
}

// markAlive notes that the realm has no doubt of its characters. If that fails, the next start is only more careful.
func (k *Link) markAlive() {
	if !k.gone.Load() {
		_ = os.WriteFile(filepath.Join(k.DataDir, aliveFile), []byte{'\n'}, 0o600)
	}
}

// Realms lists those that are not gone, by name. It asks nothing of NATS.
func (k *Link) Realms() wire.Realms {
	k.listingsLock.Lock()
	defer k.listingsLock.Unlock()
	lately := missedBeats * k.beatEvery()
	list := wire.Realms{
		Here: k.settings.Realm, Linked: k.conn.IsConnected() && time.Since(k.beatAt) < lately && !k.gone.Load(),
	}
	for _, name := range slices.Sorted(maps.Keys(k.listings)) {
		if l := k.listings[name]; !l.Gone {
			l.Up = time.Since(l.at) < lately
			list.Realms = append(list.Realms, l.Realm)
		}
	}
	return list
}

func (k *Link) note(l listing) {
	k.listingsLock.Lock()
	defer k.listingsLock.Unlock()
	if k.listings == nil {
		k.listings = map[string]listing{}
	}
	if name := strings.ToLower(l.Name); !l.at.Before(k.listings[name].at) {
		if name != k.name && l.RebuiltAt != k.listings[name].RebuiltAt {
			k.askForAudit()
		}
		k.listings[name] = l
	}
}

func (k *Link) heard(name string) listing {
	k.listingsLock.Lock()
	defer k.listingsLock.Unlock()
	l := k.listings[name]
	l.Name = cmp.Or(l.Name, name)
	return l
}

// listing reads a realm's from the registry. Its sequence is zero if there is none.
func (r *registry) listing(ctx context.Context, name string) (l listing, err error) {
	found, err := get(ctx, r, realmKeys+name, &l)
	if found != nil {
		l.at, l.sequence = found.Created(), found.Revision()
	}
	return l, err
}

// find returns another realm, given its name as somebody typed it.
func (k *Link) find(ctx context.Context, r *registry, typed string) (name string, l listing, err error) {
	if name = strings.ToLower(strings.TrimSpace(typed)); config.IsRealm(name) {
		l, err = r.listing(ctx, name)
	}
	switch {
	case err != nil:
	case name == "":
		err = wire.Refuse(wire.Invalid, "Realm is missing: give one of the names that /realms lists.")
	case name == k.name:
		err = wire.Refuse(wire.Conflict, "This is the realm %s: name another.", k.settings.Realm)
	case l.sequence == 0:
		err = wire.Refuse(wire.NotFound, "There is no realm %s. /realms lists them.", components.Quote(typed))
	default:
		k.note(l)
	}
	return name, l, err
}

// beat lists the realm again and again, and listens for the others. It calls tried after each attempt.
func (k *Link) beat(tried func()) {
	var watcher jetstream.KeyWatcher
	var watchedAt time.Time
	var lastFault string
	for wait := time.Duration(0); rest(k.ctx, wait); tried() {
		r, err := k.announce()
		k.unwritable.Store(errors.Is(err, errNotStored))
		// A watcher that has not heard this realm's own beats has lost its server.
		if lately := missedBeats * k.beatEvery(); err == nil && time.Since(watchedAt) > lately &&
			(watcher == nil || time.Since(k.heard(k.name).at) > lately) {
			if watcher != nil {
				_ = watcher.Stop() // its server may be gone
			}
			watcher, watchedAt = k.watch(r), time.Now()
		}
		if !k.world.Stays.Doubted() {
			k.markAlive()
		}
		switch wait = k.beatEvery(); {
		case err == nil && lastFault != "":
			k.Log.Info("the registry of linked realms answers again")
			k.keyrings.missed.Store(true)
			lastFault = ""
		case err != nil && k.ctx.Err() == nil:
			if wait = min(wait, redialEvery); err.Error() != lastFault {
				k.Log.Warn("this realm is not linked, so travel is refused", "cause", err)
			}
			lastFault = err.Error()
		}
	}
}

// watch returns once it has heard every listing, or has waited long enough. It gives nil if it cannot listen.
func (k *Link) watch(r *registry) jetstream.KeyWatcher {
	ctx, cancel := context.WithCancel(k.ctx)
	late := time.AfterFunc(k.timeout, cancel) // the context is the watcher's for life, so it cannot have a deadline
	watcher, err := r.keys.Watch(ctx, realmKeys+"*", jetstream.IgnoreDeletes())
	if late.Stop(); err != nil {
		cancel()
		return nil
	}
	caughtUp := make(chan struct{})
	k.spawn(func() {
		defer cancel()
		for found := range watcher.Updates() {
			if found == nil {
				close(caughtUp)
			} else if l := (listing{at: found.Created()}); decode(found.Value(), RegistryProtocolVersion, &l) == nil {
				k.note(l)
			}
		}
	})
	select {
	case <-caughtUp:
	case <-ctx.Done():
	case <-time.After(k.timeout):
	}
	return watcher
}

// announce writes the realm's listing. It does so by a swap, so a realm that is declared gone cannot miss that.
func (k *Link) announce() (r *registry, err error) {
	if !k.conn.IsConnected() {
		return nil, errors.New("there is no connection to NATS")
	}
	if r = k.registry.Load(); r == nil {
		if r, err = openRegistry(k.ctx, k.conn, k.faults, k.timeout); err != nil {
			return nil, err
		}
	}
	was, err := r.listing(k.ctx, k.name)
	switch settings, stats := &k.world.Config.World, k.loop.Stats(); {
	case err != nil:
	case was.sequence != 0 && was.Planet != k.world.Planet:
		err = fmt.Errorf("another world, at %s, has the name %s: give this one its own Cluster.Realm", was.URL,
			k.settings.Realm)
	case was.Gone:
		if !k.gone.Load() {
			k.mu.Lock() // against endDoubt
			k.world.Stays.Doubt(true)
			k.gone.Store(true)
			k.mu.Unlock()
			k.Log.Error("this realm was declared gone, so the characters that travelled to it stay frozen")
			k.askForAudit()
		}
	default:
		var sequence uint64
		sequence, err = swap(k.ctx, r, realmKeys+k.name, &listing{
			Version: RegistryProtocolVersion, Planet: k.world.Planet, RebuiltAt: k.rebuiltAt.Load(), Realm: wire.Realm{
				Name: k.settings.Realm, Title: settings.Name, URL: k.URL, Ruleset: settings.Ruleset, Up: true,
				Players: stats.Players, TickP99Ms: float64(stats.P99.Microseconds()) / 1000,
			},
		}, was.sequence)
		if err == nil {
			if was.sequence != k.beatSequence { // the registry may have been lost or restored
				k.recheck()
			}
			k.beatSequence = sequence
		}
	}
	if errors.Is(err, jetstream.ErrNoStreamResponse) || errors.Is(err, nats.ErrNoResponders) {
		_, _ = openRegistry(k.ctx, k.conn, k.faults, k.timeout) // NATS may have lost its disks; the next beat tells
	}
	if err == nil && k.registry.Load() == nil {
		if err = k.subscribe(); err == nil {
			k.registry.Store(r)
			k.recheck()
		}
	}
	if err == nil {
		k.listingsLock.Lock()
		k.beatAt = time.Now()
		k.listingsLock.Unlock()
	}
	return r, err
}
