package backup_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/storage"
)

func TestARegistryIsRestoredWholeAndKeptOutOfFormat1(t *testing.T) {
	registry := bytes.Repeat([]byte("in several parts\n"), 150_000)
	for version, want := range map[int][]byte{1: nil, 2: registry} {
		format, dir, file := storage.Format{Kind: "world", Version: version}, t.TempDir(), filepath.Join(t.TempDir(), "b")
		store, err := storage.Open(dir, storage.Options{Format: format})
		must(t, err)
		save := func(fault error) error {
			_, err := backup.Save(t.Context(), file, format, func(out io.Writer) error {
				return backup.WriteLinked(t.Context(), out, store, dir, func(_ context.Context, out io.Writer) error {
					_, err := out.Write(registry)
					return errors.Join(err, fault)
				})
			})
			return err
		}
		must(t, save(nil))
		if err := save(io.ErrClosedPipe); errors.Is(err, io.ErrClosedPipe) != (want != nil) {
			t.Errorf("in format %d, a registry that fails gave %v", version, err)
		}
		must(t, store.Close())
		into := t.TempDir()
		_, err = backup.Restore(t.Context(), file, into, format)
		must(t, err)
		if got, _ := os.ReadFile(filepath.Join(into, backup.RegistryFile)); !bytes.Equal(got, want) {
			t.Errorf("format %d restored %d bytes of registry, and not %d", version, len(got), len(want))
		}
	}
}
