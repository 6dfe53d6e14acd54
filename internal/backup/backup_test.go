package backup_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/storage"
)

var format = storage.Format{Kind: "world", Version: 1}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// filled is a store of a few megabytes, with every kind of byte and an empty row.
func filled(t *testing.T) (store *storage.Store, dir string) {
	t.Helper()
	dir = t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "throng.toml"), []byte("# mine"), 0o600))
	store, err := storage.Open(dir, storage.Options{Format: format})
	must(t, err)
	t.Cleanup(func() { store.Close() })
	batch := store.NewBatch()
	for i := range 3000 {
		batch.Set(fmt.Append([]byte{byte(i)}, i), bytes.Repeat([]byte{byte(i)}, i%1500))
	}
	store.Commit(batch)
	must(t, store.Wait())
	return store, dir
}

func rowsOf(t *testing.T, store *storage.Store) map[string]string {
	rows := map[string]string{}
	must(t, store.Scan(nil, func(key, value []byte) error { rows[string(key)] = string(value); return nil }))
	return rows
}

func TestABackupRestoresToTheSameRowsAndSettings(t *testing.T) {
	store, dir := filled(t)
	file, into := filepath.Join(t.TempDir(), "b"), filepath.Join(t.TempDir(), "a", "b")
	saved, err := backup.Save(t.Context(), file, format, func(out io.Writer) error {
		return backup.Write(t.Context(), out, store, dir)
	})
	must(t, err)
	_, err = backup.Restore(t.Context(), file, into, format)
	must(t, err)
	if _, err := backup.Restore(t.Context(), file, into, format); err == nil ||
		!strings.Contains(err.Error(), "not an empty folder") {
		t.Errorf("restoring over it gave %v", err)
	}
	restored, err := storage.Open(into, storage.Options{Format: format, Existing: true})
	must(t, err)
	defer restored.Close()
	if settings, _ := os.ReadFile(filepath.Join(into, "throng.toml")); !maps.Equal(rowsOf(t, store),
		rowsOf(t, restored)) || saved.Rows != 3000 || string(settings) != "# mine" {
		t.Errorf("%v differs, or its settings are %q", saved, settings)
	}
}

// repacked passes each entry of a backup through a function, which may write others in its place.
func repacked(t *testing.T, good []byte, change func(name string, content []byte, put func(string, []byte))) []byte {
	var out bytes.Buffer
	unpacker, _ := zstd.NewReader(bytes.NewReader(good))
	defer unpacker.Close()
	packer, _ := zstd.NewWriter(&out)
	from, to := tar.NewReader(unpacker), tar.NewWriter(packer)
	for header, err := from.Next(); err == nil; header, err = from.Next() {
		content, _ := io.ReadAll(from)
		change(header.Name, content, func(name string, content []byte) {
			must(t, to.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
			_, _ = to.Write(content)
		})
	}
	must(t, errors.Join(to.Close(), packer.Close()))
	return out.Bytes()
}

func TestABadBackupIsRefusedByNameWithNothingChanged(t *testing.T) {
	store, dir := filled(t)
	var written bytes.Buffer
	must(t, backup.Write(t.Context(), &written, store, dir))
	good := written.Bytes()
	with := func(entry, newName string, edit func([]byte) []byte) []byte {
		return repacked(t, good, func(name string, content []byte, put func(string, []byte)) {
			if name != entry {
				put(name, content)
			} else if newName != "" {
				put(newName, edit(content))
			}
		})
	}
	flipped := func(b []byte) []byte {
		b = slices.Clone(b)
		b[len(b)-2] ^= 1
		return b
	}
	for _, c := range []struct {
		words string
		file  []byte
	}{
		{"is cut short", nil}, {"is cut short", good[:len(good)/2]}, {"is cut short", good[:len(good)-1]},
		{"is cut short", with("SHA256SUMS", "", nil)},
		{"has been altered", flipped(good)}, {"has been altered", with("rows/000001", "rows/000001", flipped)},
		{"has been altered", with("rows/000002", "", nil)},
		{"has been altered", with("throng.toml", "throng.toml", flipped)},
		{"has been altered", with("rows/000001", "rows/000001", func(b []byte) []byte { return b[:len(b)-1] })},
		{"leaves its folder", with("throng.toml", "../throng.toml", slices.Clone)},
		{"leaves its folder", with("FORMAT", "/etc/FORMAT", slices.Clone)},
		{"newer release", with("FORMAT", "FORMAT", func([]byte) []byte { return []byte("throng world 2\n") })},
		{"is not a Throng backup", []byte("a letter to a friend")},
		{"is not a Throng backup", with("FORMAT", "photo.jpg", slices.Clone)},
	} {
		parent := t.TempDir()
		must(t, os.WriteFile(filepath.Join(parent, "b"), c.file, 0o600))
		_, err := backup.Restore(t.Context(), filepath.Join(parent, "b"), filepath.Join(parent, "world"), format)
		if left, _ := os.ReadDir(parent); err == nil || !strings.Contains(err.Error(), c.words) || len(left) != 1 {
			t.Errorf("for %q it gave %v, and left %v", c.words, err, left)
		}
	}
}

// cramped is a disk with little room.
type cramped struct {
	io.Writer
	room int
}

func (c *cramped) Write(p []byte) (int, error) {
	if c.room -= len(p); c.room < 0 {
		return 0, errors.New("no space left on device")
	}
	return c.Writer.Write(p)
}

func TestABackupThatFailsLeavesTheLastOneWhole(t *testing.T) {
	store, dir := filled(t)
	file := filepath.Join(t.TempDir(), "b")
	saved, err := backup.Save(t.Context(), file, format, func(out io.Writer) error {
		return backup.Write(t.Context(), out, store, dir)
	})
	must(t, err)
	before, _ := os.ReadFile(file)
	for words, write := range map[string]func(io.Writer) error{
		"no space left": func(out io.Writer) error {
			return backup.Write(t.Context(), &cramped{out, int(saved.Bytes) / 2}, store, dir)
		},
		"cut short": func(out io.Writer) error { _, err := out.Write(before[:99]); return err },
	} {
		_, err := backup.Save(t.Context(), file, format, write)
		after, _ := os.ReadFile(file)
		if left, _ := os.ReadDir(filepath.Dir(file)); err == nil || !strings.Contains(err.Error(), words) || len(left) != 1 ||
			!bytes.Equal(before, after) {
			t.Errorf("it gave %v, and left %v", err, left)
		}
	}
}

func TestAScheduleKeepsTheNewestAndTouchesNothingElse(t *testing.T) {
	store, dir := filled(t)
	s := &backup.Schedule{
		Store: store, DataDir: dir, Folder: t.TempDir(), Prefix: "w-", Every: 6 * time.Hour, Keep: 2,
		Log: slog.New(slog.DiscardHandler),
	}
	for _, name := range []string{"other-20200101-000000.tar.zst", "w-keep.tar.zst", ".w-20200101-000000.tar.zst.draft1"} {
		must(t, os.WriteFile(filepath.Join(s.Folder, name), nil, 0o600))
	}
	start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, step := range []struct{ hour, wait time.Duration }{{0, 6}, {2, 4}, {6, 6}, {13, 6}} {
		if wait := s.Tend(t.Context(), start.Add(step.hour*time.Hour)); wait != step.wait*time.Hour {
			t.Errorf("at hour %d it waits %v", step.hour, wait)
		}
	}
	s.FloorBytes = 1 << 62
	wait := s.Tend(t.Context(), start.Add(24*time.Hour))
	left, _ := fs.Glob(os.DirFS(s.Folder), "*")
	if _, failures := s.Stats(); wait != backup.RetryAfter || failures != 1 ||
		strings.Join(left, " ") != "other-20200101-000000.tar.zst w-20300101-060000.tar.zst w-20300101-130000.tar.zst "+
			"w-keep.tar.zst" {
		t.Errorf("after %d failures it holds %v", failures, left)
	}
}
