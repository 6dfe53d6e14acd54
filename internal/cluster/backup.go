package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/draft"
	"github.com/throng/throng/storage"
)

// record is one line of a copy of the registry. A later one replaces an earlier one with its key.
type record struct {
	Key   string `json:"key"`
	Value []byte `json:"value"`
	// Snapshot is the one that a character's entry names, and Data its bytes.
	Snapshot string `json:"snapshot,omitzero"`
	Data     []byte `json:"data,omitzero"`
}

// CopyRegistry writes the registry for a backup if this realm hosts it, and otherwise nothing.
func (k *Link) CopyRegistry(ctx context.Context, out io.Writer) error {
	if k.host == nil {
		return nil
	}
	r, err := openRegistry(ctx, k.conn, k.faults, hostPatience)
	if err != nil {
		return err
	}
	return r.copyTo(ctx, out)
}

// StoppedRegistry is [Link.CopyRegistry] for a world's folder in which no NATS is running. NATS writes to what it
// opens, so it is given a draft of its files, in a scratch folder.
func StoppedRegistry(dataDir, scratch string, log *slog.Logger) backup.Registry {
	return func(ctx context.Context, out io.Writer) error {
		restored, err := os.Open(filepath.Join(dataDir, backup.RegistryFile))
		if err == nil { // the world has not run since it was restored
			_, err = io.Copy(out, restored)
			return errors.Join(err, restored.Close())
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		folder := filepath.Join(dataDir, hostFolder)
		if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		path, end, err := draft.Begin(vfs.Default, scratch)
		if err != nil {
			return err
		}
		defer end()
		if err := os.Mkdir(path, 0o700); err != nil {
			return err
		}
		if err := os.CopyFS(path, os.DirFS(folder)); err != nil {
			return err
		}
		return withRegistry(ctx, path, &faultLog{log: log}, func(r *registry) error { return r.copyTo(ctx, out) })
	}
}

// restoreRegistry fills an embedded NATS's folder from what a restore has left, if anything. No realm can reach the
// registry until that file is gone, so an attempt that was cut off is simply made again.
func restoreRegistry(ctx context.Context, dataDir string, faults *faultLog) error {
	in, err := os.Open(filepath.Join(dataDir, backup.RegistryFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	err = withRegistry(ctx, filepath.Join(dataDir, hostFolder), faults, func(r *registry) error { return r.fill(ctx, in) })
	if err = errors.Join(err, in.Close()); err != nil {
		return fmt.Errorf("cannot restore the registry of linked realms from %s: %w", in.Name(), err)
	}
	return errors.Join(os.Remove(in.Name()), storage.SyncFolder(dataDir))
}

// withRegistry runs NATS on a folder for one job, with no listener.
func withRegistry(ctx context.Context, folder string, faults *faultLog, use func(*registry) error) error {
	h := newHost(folder, faults)
	defer h.stop()
	if err := h.start(); err != nil {
		return err
	}
	if err := h.check(); err != nil { // a bucket that cannot be read must not pass for an empty one
		return err
	}
	conn, err := nats.Connect("", nats.InProcessServer(h), nats.NoReconnect())
	if err != nil {
		return err
	}
	defer conn.Close()
	r, err := openRegistry(ctx, conn, faults, hostPatience)
	if err != nil {
		return err
	}
	return use(r)
}

// copyTo follows the bucket's stream to its end. A key that changes meanwhile moves to that end, and is written again,
// so the copy is the registry as it was at the last read.
func (r *registry) copyTo(ctx context.Context, out io.Writer) error {
	const keySubjects = "$KV." + RegistryBucket + "."
	stream, err := r.streams.Stream(ctx, "KV_"+RegistryBucket)
	if err != nil {
		return err
	}
	for next, lines := uint64(1), jsontext.NewEncoder(out); ; {
		message, err := stream.GetMsg(ctx, next, jetstream.WithGetMsgSubject(keySubjects+">"))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		next = message.Sequence + 1
		line := record{Key: strings.TrimPrefix(message.Subject, keySubjects), Value: message.Data}
		if len(line.Value) == 0 { // the marker of a key that an operator has deleted
			continue
		}
		if err := r.attachSnapshot(ctx, &line); err != nil {
			return err
		}
		if err := json.MarshalEncode(lines, &line); err != nil {
			return err
		}
	}
}

func (r *registry) attachSnapshot(ctx context.Context, line *record) error {
	if !strings.HasPrefix(line.Key, characterKeys) {
		return nil
	}
	var e entry
	if err := json.Unmarshal(line.Value, &e); err != nil || e.Snapshot == "" {
		return err
	}
	data, err := r.download(ctx, e)
	if errors.Is(err, jetstream.ErrObjectNotFound) || errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil // a newer entry has replaced it, and is still to be read
	}
	line.Snapshot, line.Data = e.Snapshot, data
	return err
}

// fill writes what copyTo has read.
func (r *registry) fill(ctx context.Context, in io.Reader) error {
	for lines := jsontext.NewDecoder(in); ; {
		var line record
		err := json.UnmarshalDecode(lines, &line)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && line.Snapshot != "" {
			err = r.upload(ctx, line.Snapshot, line.Data)
		}
		if err == nil {
			_, err = r.keys.Put(ctx, line.Key, line.Value)
		}
		if err != nil {
			return err
		}
	}
}
