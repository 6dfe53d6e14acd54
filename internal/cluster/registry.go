package cluster

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/wire"
)

// The protocols' versions. Every value and message has one.
const (
	RegistryProtocolVersion = 1
	RelayProtocolVersion    = 1
)

// The buckets, and the prefixes of the registry's keys.
const (
	RegistryBucket = "throng"
	SnapshotBucket = "throng-snapshots"

	realmKeys      = "realm."
	characterKeys  = "character."
	objectSubjects = "$O." + SnapshotBucket + "."
)

// phase is how far a character's latest journey has got.
type phase string

const (
	held     phase = "held"     // it is over
	offered  phase = "offered"  // To may claim the character, or Realm take the offer back: the first swap wins
	arriving phase = "arriving" // Realm has claimed it from From, and will either land it or hand it back
)

// entry is the registry's word on a character.
//
// A character acts only in the realm that Realm names. That realm freezes it, durably, before it writes an entry that
// lets Realm change; and a realm lands it only after a swap of its own has made it Realm. A read may be stale, so
// whatever lets a character act follows a swap, or an entry that only this realm could change.
type entry struct {
	Version int    `json:"version"`
	Realm   string `json:"realm"`
	Phase   phase  `json:"phase"`
	To      string `json:"to,omitzero"`
	From    string `json:"from,omitzero"`
	// Revision rises by one with each journey, whether or not that arrives.
	Revision int           `json:"revision"`
	Hash     portable.Hash `json:"hash,omitzero"`
	Snapshot string        `json:"snapshot,omitzero"` // the last that was committed, if any
	Bytes    int           `json:"bytes,omitzero"`
	// Refusal is why the journey was handed back, if it was.
	Refusal string    `json:"refusal,omitzero"`
	Code    wire.Code `json:"code,omitzero"`
	// Recalled is the last offer that was taken back. If that did land, the registry had been lost or restored.
	Recalled recall `json:"recalled,omitzero"`

	id       portable.CharacterID
	sequence uint64 // zero if there is none
}

type recall struct {
	To       string `json:"to"`
	Revision int    `json:"revision"`
}

// heldBy returns the entry with its journey over.
func (e entry) heldBy(realm string) entry {
	e.Realm, e.Phase, e.To, e.From, e.Refusal, e.Code = realm, held, "", "", "", ""
	return e
}

type registry struct {
	keys      jetstream.KeyValue
	snapshots jetstream.ObjectStore
	chunks    jetstream.Stream // under snapshots
	streams   jetstream.StreamManager
	faults    *faultLog
	timeout   time.Duration // of one exchange
}

// errNotStored marks a write that NATS refused or never answered. A stream whose disk has failed does not answer.
var errNotStored = errors.New("NATS did not store a write")

// wrote logs and marks a write's failure, unless it lost to another swap or was called off.
func (r *registry) wrote(err error) error {
	if err == nil || errors.Is(err, jetstream.ErrKeyRevisionMismatch) || errors.Is(err, context.Canceled) ||
		errors.Is(err, nats.ErrConnectionClosed) {
		return err
	}
	r.faults.report(slog.LevelWarn, "NATS did not store a write: check its disks, its log and Cluster.TimeoutSeconds", err)
	return fmt.Errorf("%w: %w", errNotStored, err)
}

// openRegistry takes the buckets as they are, or makes them: with three replicas if NATS is a cluster.
func openRegistry(ctx context.Context, conn *nats.Conn, faults *faultLog, timeout time.Duration) (*registry, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	replicas := 1
	if conn.ConnectedClusterName() != "" {
		replicas = 3
	}
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(timeout))
	if err != nil {
		return nil, err
	}
	r := &registry{streams: js, faults: faults, timeout: timeout}
	if r.keys, err = js.KeyValue(ctx, RegistryBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		r.keys, err = js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: RegistryBucket, Replicas: replicas})
	}
	if err != nil {
		return nil, err
	}
	if r.snapshots, err = js.ObjectStore(ctx, SnapshotBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		r.snapshots, err = js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: SnapshotBucket, Replicas: replicas})
	}
	if err == nil {
		r.chunks, err = js.Stream(ctx, "OBJ_"+SnapshotBucket)
	}
	return r, err
}

// reached returns the registry, if there is a connection to it.
func (k *Link) reached() (*registry, error) {
	if r := k.registry.Load(); r != nil && k.conn.IsConnected() {
		return r, nil
	}
	return nil, errUnreachable
}

// decode checks a value's version before its shape.
func decode[T any](data []byte, known uint64, into *T) error {
	var head struct {
		Version uint64 `json:"version"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return err
	}
	if err := portable.CheckVersion("the protocol of another realm", head.Version, known); err != nil {
		return wire.AsRefusal(err, wire.Conflict)
	}
	return json.Unmarshal(data, into)
}

// get reads a key, and gives nil if there is none.
func get[T any](ctx context.Context, r *registry, key string, into *T) (jetstream.KeyValueEntry, error) {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	found, err := r.keys.Get(ctx, key)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return found, decode(found.Value(), RegistryProtocolVersion, into)
}

// swap writes a key if its sequence is still the one given. After an error it may have been written, or may yet be.
func swap[T any](ctx context.Context, r *registry, key string, value *T, sequence uint64) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	sequence, err := r.keys.Update(ctx, key, codec.Append(nil, value), sequence)
	return sequence, r.wrote(err)
}

func (r *registry) entry(ctx context.Context, id portable.CharacterID) (entry, error) {
	e := entry{id: id}
	found, err := get(ctx, r, characterKeys+id.String(), &e)
	if found != nil {
		e.sequence = found.Revision()
	}
	return e, err
}

// commit replaces the entry that e was made from, and returns it with its new sequence.
func (r *registry) commit(ctx context.Context, e entry) (_ entry, err error) {
	e.Version = RegistryProtocolVersion
	e.sequence, err = swap(ctx, r, characterKeys+e.id.String(), &e, e.sequence)
	return e, err
}

// transferring bounds one try at moving a snapshot, at a megabyte a second.
func (r *registry) transferring(ctx context.Context, bytes int) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, r.timeout+time.Duration(bytes)*time.Microsecond)
}

func (r *registry) upload(ctx context.Context, name string, data []byte) error {
	ctx, cancel := r.transferring(ctx, len(data))
	defer cancel()
	_, err := r.snapshots.PutBytes(ctx, name, data)
	return r.wrote(err)
}

// download asks for an object's chunks one by one. The library's Get makes a consumer for them, which may be placed on
// a server that has just died, and leaks a goroutine if the answer to that is lost.
func (r *registry) download(ctx context.Context, e entry) (data []byte, err error) {
	ctx, cancel := r.transferring(ctx, e.Bytes)
	defer cancel()
	info, err := r.snapshots.GetInfo(ctx, e.Snapshot)
	if err != nil {
		return nil, err
	}
	for next := uint64(1); len(data) < e.Bytes; {
		chunk, err := r.chunks.GetMsg(ctx, next, jetstream.WithGetMsgSubject(objectSubjects+"C."+info.NUID))
		if err != nil {
			return nil, err
		}
		data, next = append(data, chunk.Data...), chunk.Sequence+1
	}
	return data, nil
}

// discard removes a snapshot, and the marker that the object store would keep of it for ever.
func (r *registry) discard(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, 5*r.timeout)
	defer cancel()
	if err := r.snapshots.Delete(ctx, name); err != nil && !errors.Is(err, jetstream.ErrObjectNotFound) {
		return err
	}
	return r.chunks.Purge(
		ctx, jetstream.WithPurgeSubject(objectSubjects+"M."+base64.URLEncoding.EncodeToString([]byte(name))),
	)
}

// each shows every entry of a character.
func (r *registry) each(ctx context.Context, visit func(entry)) error {
	watcher, err := r.keys.Watch(ctx, characterKeys+"*", jetstream.IgnoreDeletes())
	if err != nil {
		return err
	}
	defer dismiss(watcher)
	for found := range watcher.Updates() {
		if found == nil { // all that there was has been shown
			return nil
		}
		e := entry{sequence: found.Revision()}
		if err := errors.Join(e.id.UnmarshalText([]byte(found.Key()[len(characterKeys):])),
			decode(found.Value(), RegistryProtocolVersion, &e)); err != nil {
			return err
		}
		visit(e)
	}
	return errUnreachable
}

// dismiss ends a watcher, whose goroutine would otherwise wait for ever to hand over an update.
func dismiss(watcher jetstream.KeyWatcher) {
	go func() {
		for range watcher.Updates() { // it drains
		}
	}()
	_ = watcher.Stop() // the server forgets an idle one by itself
}
