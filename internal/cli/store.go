package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// withStore opens a stopped world's store to read it, in whichever format it has.
func withStore(data dataDir, use func(*storage.Store) error) error {
	store, err := world.OpenStore(string(data), storage.Options{ReadOnly: true})
	if errors.Is(err, storage.ErrLocked) {
		return fmt.Errorf("%w; stop the server, or restore a backup into another folder and use that", err)
	} else if err != nil {
		return err
	}
	return errors.Join(use(store), store.Close())
}

type backupCommand struct {
	File string `arg:"" help:"Where to write it, such as world.tar.zst."`
	reporting
}

func (c *backupCommand) Run(ctx context.Context, data dataDir) error {
	bar := progress(-1, "backing up")
	saved, err := backup.Save(ctx, c.File, world.Format, func(out io.Writer) error {
		out = io.MultiWriter(out, bar)
		contact, err := admin.Find(string(data))
		if errors.Is(err, admin.ErrNotRunning) {
			registry := cluster.StoppedRegistry(string(data), filepath.Dir(c.File), slog.Default())
			return withStore(data, func(store *storage.Store) error {
				return backup.WriteLinked(ctx, out, store, string(data), registry)
			})
		} else if err != nil {
			return err
		}
		return contact.Backup(ctx, out)
	})
	if _ = bar.Finish(); err != nil {
		return err
	}
	return report(c.reporting, saved)
}

type restoreCommand struct {
	File string `arg:"" help:"A backup."`
	reporting
}

func (c *restoreCommand) Run(ctx context.Context, data dataDir) error {
	bar := progress(-1, "restoring")
	restored, err := backup.Restore(ctx, c.File, string(data), world.Format)
	if _ = bar.Finish(); err != nil {
		return err
	}
	return report(c.reporting, restored)
}

type checkCommand struct{ reporting }

func (c *checkCommand) Run(ctx context.Context, data dataDir) error {
	return withStore(data, func(store *storage.Store) error {
		bar := progress(-1, "checking")
		verdict, err := world.Check(ctx, store, func(*components.Entity) { _ = bar.Add(1) })
		if _ = bar.Finish(); err != nil {
			return err
		}
		if err := report(c.reporting, verdict); err != nil || len(verdict.Problems) == 0 {
			return err
		}
		return fmt.Errorf("the world in %s has problems", data)
	})
}

type dumpCommand struct{}

func (*dumpCommand) Run(ctx context.Context, data dataDir) error {
	return withStore(data, func(store *storage.Store) error { return world.Dump(ctx, store, os.Stdout) })
}
