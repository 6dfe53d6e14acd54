package storage

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
)

const (
	folder      = "/data/world"
	openerEnvar = "THRONG_TEST_OPEN"
)

var format = Format{Kind: "world", Version: 2}

// TestMain is also the second process, which opens a folder and says how that went.
func TestMain(m *testing.M) {
	if dir := os.Getenv(openerEnvar); dir != "" {
		_, err := openAt(nil, dir)
		fmt.Printf("locked: %t, opened: %t", errors.Is(err, ErrLocked), err == nil)
		return
	}
	m.Run()
}

func openAt(disk vfs.FS, dir string) (*Store, error) {
	return Open(dir, Options{
		Format: format, Migrations: []Migration{func(_, _ *Store) error { return nil }}, FS: disk,
		Log: slog.New(slog.DiscardHandler),
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns a store that must close cleanly, and leave no goroutine, when the test ends.
func open(t *testing.T, disk vfs.FS, dir string) *Store {
	t.Helper()
	others := goleak.IgnoreCurrent()
	s, err := openAt(disk, dir)
	must(t, err)
	t.Cleanup(func() {
		must(t, s.Close())
		goleak.VerifyNone(t, others)
	})
	return s
}

func put(t *testing.T, s *Store, keys ...string) {
	t.Helper()
	b := s.NewBatch()
	for _, key := range keys {
		b.Set([]byte(key), []byte("of "+key))
	}
	s.Commit(b)
	must(t, s.Wait())
}

func TestChangesApplyInOrderAndOutlastClose(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "world") + "/"
	if Exists(dir) {
		t.Fatal("it exists before it is made")
	}
	s := open(t, nil, dir)
	put(t, s, "kept", "deleted", "again")
	b, scratch := s.NewBatch(), []byte("again")
	b.Delete([]byte("deleted"))
	b.Delete(scratch)
	b.Set(scratch, scratch)
	b.Set([]byte("empty"), nil)
	clear(scratch)
	s.Commit(b)
	must(t, s.Close())
	if s.Commit(s.NewBatch()); s.Wait() == nil || s.Durable() != 2 || !Exists(dir) {
		t.Errorf("after Close and a third batch, Wait gives %v and %d are durable", s.Wait(), s.Durable())
	}
	s = open(t, nil, dir)
	for key, want := range map[string][]byte{"kept": []byte("of kept"), "again": []byte("again"), "empty": {},
		"deleted": nil} {
		if got, err := s.Get([]byte(key)); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%s is %#v, %v", key, got, err)
		}
	}
}

func TestScanBounds(t *testing.T) {
	s := open(t, vfs.NewMem(), folder)
	const all = "a a\x00 ab a\xff a\xff\xff b \xff \xff\xffz"
	put(t, s, strings.Split(all, " ")...)
	broken := errors.New("broken")
	for _, c := range []struct {
		prefix, from, want string
		answer, wantErr    error
	}{
		{want: all},
		{prefix: "a", want: "a a\x00 ab a\xff a\xff\xff"},
		{prefix: "a\xff", want: "a\xff a\xff\xff"},
		{prefix: "\xff\xff", want: "\xff\xffz"},
		{prefix: "c"},
		{prefix: "a", from: "ab", want: "ab a\xff a\xff\xff"},
		{prefix: "b", from: "a", want: "b"},
		{prefix: "a", from: "b"},
		{prefix: "a", want: "a", answer: ErrStop},
		{prefix: "a", want: "a", answer: broken, wantErr: broken},
	} {
		scan := s.Scan
		if c.from != "" {
			scan = func(prefix []byte, visit func(_, _ []byte) error) error {
				return s.ScanFrom(prefix, []byte(c.from), visit)
			}
		}
		var values []string
		err := scan([]byte(c.prefix), func(key, value []byte) error {
			values = append(values, strings.Replace(string(value), "of "+string(key), string(key), 1))
			return c.answer
		})
		if got := strings.Join(values, " "); got != c.want || !errors.Is(err, c.wantErr) {
			t.Errorf("%q from %q: got %q and %v, want %q", c.prefix, c.from, got, err, c.want)
		}
	}
}

func TestASecondOpenerIsRefused(t *testing.T) {
	dir := t.TempDir()
	elsewhere := func(want string) {
		t.Helper()
		other := exec.CommandContext(t.Context(), os.Args[0])
		other.Env = append(os.Environ(), openerEnvar+"="+dir, "GORACE=atexit_sleep_ms=0")
		if got, err := other.Output(); err != nil || string(got) != want {
			t.Errorf("another process says %q, %v", got, err)
		}
	}
	s := open(t, nil, dir)
	if _, err := openAt(nil, dir); !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), dir) {
		t.Errorf("this process gets %v", err)
	}
	elsewhere("locked: true, opened: false")
	put(t, s, "unharmed")
	must(t, s.Close())
	elsewhere("locked: false, opened: true")
}

func TestALockThatCannotBeMadeIsNotCalledTaken(t *testing.T) {
	dir := t.TempDir()
	must(t, format.write(vfs.Default, dir))
	must(t, os.MkdirAll(filepath.Join(dir, format.rowsFolder(), "LOCK"), 0o700))
	if _, err := openAt(nil, dir); err == nil || errors.Is(err, ErrLocked) {
		t.Errorf("got %v", err)
	}
}

func TestWhichFoldersAreTaken(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       error
	}{
		{"FORMAT", "throng world 2\n", nil},
		{"FORMAT", "throng world 2\r\n", nil},
		{"FORMAT", "throng world 1\n", nil},
		{"FORMAT", "throng world 3\n", ErrNewer},
		{"FORMAT", "throng world 0\n", ErrForeign},
		{"FORMAT", "throng characters 1\n", ErrForeign},
		{"FORMAT", "", ErrForeign},
		{"thesis.txt", "mine", ErrForeign},
		{"throng.toml", "", nil},
		{"SERVER.LOG", "", nil},
		{".FORMAT", "thro", nil},
	} {
		t.Run(c.name+" "+c.text, func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, c.name), []byte(c.text), 0o600))
			if c.want == nil {
				put(t, open(t, nil, dir), "row")
				return
			}
			_, err := openAt(nil, dir)
			entries, _ := os.ReadDir(dir)
			if text, _ := os.ReadFile(filepath.Join(dir, c.name)); !errors.Is(err, c.want) || len(entries) != 1 ||
				string(text) != c.text {
				t.Errorf("got %v, and it left %v with %q", err, entries, text)
			}
		})
	}
}

func TestADamagedTableIsAnErrorAndNotACrash(t *testing.T) {
	dir := t.TempDir()
	s := open(t, nil, dir)
	put(t, s, "row")
	must(t, s.Close())
	tables, _ := fs.Glob(os.DirFS(dir), format.rowsFolder()+"/*.sst")
	table := filepath.Join(dir, tables[0])
	data, err := os.ReadFile(table)
	must(t, err)
	must(t, os.WriteFile(table, bytes.Replace(data, []byte("of row"), []byte("rotted"), 1), 0o600))
	if value, err := open(t, nil, dir).Get([]byte("row")); err == nil {
		t.Errorf("it reads as %q", value)
	}
}
