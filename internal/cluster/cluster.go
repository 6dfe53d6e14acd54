// Package cluster links realms over NATS JetStream. Consensus, replication and delivery are NATS's: this package only
// keeps a realm's stays in step with a registry that changes by compare-and-swap. It never runs on the tick.
//
//   - The registry, and the rule that keeps a character in one realm: [entry].
//   - Setting out: [Link.Travel]. Finishing any journey, at either end and after any failure: Link.settle.
//   - A registry or a realm that was lost or restored: Link.audit. The registry in a backup: [Link.CopyRegistry].
//   - One account in every realm: [Link.Amend].
//   - Which realms there are: [Link.Realms]. One that is gone for good: [Link.Reclaim].
package cluster

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	// pause is the time between two tries.
	pause = 50 * time.Millisecond
	// MaxJourneys is how many may be setting out from a realm at once, and how many arriving.
	MaxJourneys = 64
)

// Options is what a link needs beside its world's settings.
type Options struct {
	DataDir string
	URL     string // where the realm listens
	Log     *slog.Logger
	// Reached, if set, is called on a journey's goroutine, so that a test can break something there.
	Reached func(Step)
}

// Step is a point of a journey at which something has just become durable.
type Step string

// Steps lists them in order. The first three and the last are at the realm that is left.
var Steps = []Step{"frozen", "stored", "offered", "claimed", "lodged", "landed", "held", "departed"}

// Link is a realm's side of the cluster. It is a [loop.Link].
type Link struct {
	Options
	loop     *loop.Loop
	world    *world.World
	settings *config.Cluster
	name     string        // in lower case, as every realm's is in the registry
	timeout  time.Duration // of one exchange with NATS or with another realm

	faults   *faultLog
	host     *host // nil unless it is embedded
	conn     *nats.Conn
	registry atomic.Pointer[registry] // nil until it has been reached
	gone     atomic.Bool
	// rebuiltAt is when the realm last raised an entry, or else started, since it may have stopped before telling of one.
	rebuiltAt atomic.Int64
	directory
	tickets    tickets
	keyrings   keyrings
	characters locks[portable.CharacterID] // the holder alone may change a character's stay

	leaving, arriving chan struct{} // an element for each journey
	lines             chan relayed
	unaudited         chan struct{} // asks for an audit

	ctx     context.Context
	stop    context.CancelFunc
	mu      sync.Mutex
	working sync.WaitGroup
}

// Open links a world whose loop has not started. It waits briefly for NATS, and goes on trying if that is away.
func Open(l *loop.Loop, options Options) (*Link, error) {
	k := &Link{
		Options: options, loop: l, world: l.World, settings: &l.World.Config.Cluster,
		name:    strings.ToLower(l.World.Config.Cluster.Realm),
		leaving: make(chan struct{}, MaxJourneys), arriving: make(chan struct{}, MaxJourneys),
		lines:     make(chan relayed, maxWaitingLines),
		unaudited: make(chan struct{}, 1), keyrings: keyrings{due: map[components.PlayerID]int{}},
		faults:  &faultLog{log: options.Log},
		timeout: time.Duration(l.World.Config.Cluster.TimeoutSeconds) * time.Second,
	}
	k.markRebuilt()
	k.URL = strings.TrimSuffix(cmp.Or(k.settings.PublicUrl, k.URL), "/")
	k.ctx, k.stop = context.WithCancel(context.Background())
	if err := k.connect(); err != nil {
		k.Close()
		return nil, err
	}
	l.Link, k.world.Stays.Relay = k, k.relay
	k.world.Stays.Doubt(k.longStopped())
	tried := make(chan struct{})
	k.spawn(func() { k.beat(sync.OnceFunc(func() { close(tried) })) })
	k.spawn(k.sweep)
	k.spawn(k.audit)
	k.spawn(k.sendLines)
	k.spawn(k.shareDue)
	select {
	case <-tried:
	case <-time.After(k.timeout):
	}
	return k, nil
}

// Close abandons the journeys that are under way, which the next start settles.
func (k *Link) Close() {
	k.mu.Lock()
	k.stop()
	k.mu.Unlock()
	if k.conn != nil {
		k.conn.Close()
	}
	k.working.Wait()
	if k.host != nil {
		k.host.stop()
	}
}

// journeyTimeout is how long a caller waits for a journey. One that takes longer is settled all the same.
func (k *Link) journeyTimeout() time.Duration { return 5 * k.timeout }

// spawn runs a job that Close waits for, and reports false if it is too late.
func (k *Link) spawn(job func()) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.ctx.Err() == nil {
		k.working.Go(job)
		return true
	}
	return false
}

// spawnAmong is spawn for one of a bounded number of jobs.
func (k *Link) spawnAmong(room chan struct{}, job func()) error {
	select {
	case room <- struct{}{}:
	default:
		return unavailable("The realm is at MaxJourneys (%d).", MaxJourneys)
	}
	if !k.spawn(func() { defer func() { <-room }(); job() }) {
		return loop.ErrStopping
	}
	return nil
}

// Journeys and relayed lines each have a queue in the loop, under an address that no peer has.
var (
	porter = action.Caller{Address: ratelimit.Address(netip.MustParseAddr("::2"))}
	crier  = action.Caller{Address: ratelimit.Address(netip.MustParseAddr("::3"))}
)

// do returns once a step is on disk. Only a stop cuts the wait short, so while the link runs, an error means that
// the step changed nothing.
func (k *Link) do(step action.Action) error { return k.loop.Await(k.ctx, porter, step) }

func (k *Link) reach(step Step) {
	if k.Reached != nil {
		k.Reached(step)
	}
}

// rest waits, and reports false if the context ended first.
func rest(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func unavailable(format string, figures ...any) *wire.Refusal {
	refusal := wire.Refuse(wire.Unavailable, format, figures...)
	refusal.RetryAfter = time.Second
	return refusal
}

var (
	errUnreachable = unavailable("The registry of linked realms cannot be reached just now, so nobody can travel.")
	errUnwritable  = unavailable("The registry of linked realms takes no writes just now, so nobody can travel. " +
		"NATS may have a full or slow disk, or no majority.")
)

// told keeps a refusal, and words any other failure as NATS being away.
func told(err error) error {
	if _, refused := errors.AsType[*wire.Refusal](err); refused || err == nil {
		return err
	}
	return errUnreachable
}
