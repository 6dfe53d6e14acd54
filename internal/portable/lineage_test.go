package portable_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/throng/throng/internal/portable"
)

// fixture2 is the first file with ancestors. It is never made again.
func fixture2() []byte { return must(os.ReadFile("testdata/v2.character")) }

func TestAVersion2FileIsRead(t *testing.T) {
	f, c, err := portable.ReadFile(bytes.NewReader(fixture2()))
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("%s %d %.12s %d", c.Name, f.Revision, f.Ancestors, len(f.Collections))
	if got != "ada 4 [f6628596c96c f6628596c96c] 3" || !bytes.Equal(must(f.Encode()), fixture2()) {
		t.Errorf("it is read as %s, or written differently", got)
	}
	f.Revision = 2
	refusedAs(t, read(must(f.Encode())), portable.Malformed, "2 ancestors of revision 2")
	f.Revision, f.Ancestors = 9999, make([]portable.Hash, portable.MaxAncestors.Value+1)
	refusedAs(t, read(must(f.Encode())), portable.OverLimit, "MaxAncestors")
}

func TestALineageKeepsTheNewestAncestorsThatItKnows(t *testing.T) {
	type hashes = []portable.Hash
	older := portable.Lineage{Revision: 3, Hashes: hashes{{3}, {2}, {1}}}
	for known := 2; known <= 4; known++ {
		whole := older.Next(portable.Hash{4})
		got := portable.Lineage{Revision: 4, Hashes: whole.Hashes[:known]}.Extend(older)
		if !slices.Equal(got.Hashes, whole.Hashes) {
			t.Errorf("knowing %d gave %.2s", known, got.Hashes)
		}
	}
	full := portable.Lineage{Revision: 9999, Hashes: make(hashes, 1+portable.MaxAncestors.Value)}
	if next := full.Next(portable.Hash{1}).Extend(full); len(next.Hashes) != len(full.Hashes) || next.Hashes[0][0] != 1 {
		t.Errorf("it has %d hashes", len(next.Hashes))
	}
}
