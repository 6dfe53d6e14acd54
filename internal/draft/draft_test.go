package draft_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/draft"
)

func TestAbandonedDraftsGoAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want ...string) {
		t.Helper()
		names, err := vfs.Default.List(folder)
		must(err)
		if !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(want))) {
			t.Errorf("the folder holds %v, want %v", names, want)
		}
	}
	running, endRunning, err := draft.Begin(vfs.Default, folder)
	must(err)
	name := filepath.Base(running)
	for _, file := range []string{name, ".throng-draft-KILLED", ".throng-draft-KILLED.lock", ".notes.draft1"} {
		must(os.WriteFile(filepath.Join(folder, file), nil, 0o600))
	}
	_, end, err := draft.Begin(vfs.Default, folder)
	must(err)
	end()
	expect(name, name+".lock", ".notes.draft1")
	endRunning()
	expect(".notes.draft1")
}
