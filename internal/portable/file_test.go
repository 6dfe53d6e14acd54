package portable_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/throng/throng/internal/portable"
)

// fixture was written by the first release. It is never made again: every later one must read it.
func fixture() []byte { return must(os.ReadFile("testdata/v1.character")) }

func read(data []byte) error {
	_, _, err := portable.ReadFile(bytes.NewReader(data))
	return err
}

func TestAVersion1FileIsRead(t *testing.T) {
	f, c, err := portable.ReadFile(bytes.NewReader(fixture()))
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(c.ID, c.Name, f.Revision, must(portable.Seal(c)).Hash(), len(c.Items), len(c.Pets), len(c.Designs),
		hex.EncodeToString(c.Extensions["mod:weather"].Payload), f.Collections)
	if want := "01a2b15e-5aad-78be-8017-0c9f8293ae89 ada 2 " +
		"f6628596c96c28a48977e5154655312de4099775723d1028ec281bc773ec9349 " +
		"3 1 4 00ff07 map[mod:hats:[7] throng:biomes:[3] throng:species:[513]]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if !bytes.Equal(must(f.Encode()), fixture()) {
		t.Error("it is written differently")
	}
}

func TestAFileThatIsCutOrDamagedAnywhereIsRefused(t *testing.T) {
	refusesDamage(t, fixture())
	refusesDamage(t, fixture2())
}

func refusesDamage(t *testing.T, whole []byte) {
	for i := range whole {
		refusedAs(t, read(whole[:i]), portable.Truncated, "ends too soon")
		damaged := slices.Clone(whole)
		if damaged[i] ^= 0x10; !isNamed(read(damaged)) {
			t.Fatalf("damage at byte %d gave %v", i, read(damaged))
		}
	}
	refusedAs(t, read(append(whole, '\n')), portable.Malformed, "past its end")
}

func isNamed(err error) bool {
	_, named := errors.AsType[portable.Fault](err)
	return named
}

func TestAFileThatIsNotOursSaysWhy(t *testing.T) {
	whole := string(fixture())
	refusedAs(t, read([]byte(`{"name":"ada"}`)), portable.NotACharacter, "not made by")
	refusedAs(t, read([]byte("throng character\r\n\n\x03anything")), portable.NewerVersion, "the file has format 3")
	for _, asText := range []string{strings.ReplaceAll(whole, "\r\n", "\n"), strings.ReplaceAll(whole, "\n", "\r\n"),
		"\uFEFF" + whole} {
		refusedAs(t, read([]byte(asText)), portable.NotACharacter, "took it for text")
	}
	sealed := must(portable.Seal(sample()))
	inFile := func(s portable.Snapshot) error {
		return read(must((&portable.File{Revision: 1, Snapshot: s}).Encode()))
	}
	refusedAs(t, inFile(append([]byte{2}, "anything"...)), portable.NewerVersion, "the snapshot has format 2")
	refusedAs(t, inFile(sealed[:len(sealed)-9]), portable.Truncated, "the snapshot")
	refusedAs(t, inFile(slices.Concat(sealed[:1], make([]byte, 32), sealed[33:])), portable.HashMismatch, "content hash")
	refusedAs(t, inFile(slices.Concat(sealed[:33], make([]byte, 8<<20+1))), portable.OverLimit, "MaxCompressedBytes")
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return len(p), nil }

func TestWhatIsFarTooLargeIsRefusedInBoundedMemory(t *testing.T) {
	head := must(portable.Seal(sample()))[:33]
	open := func(payload []byte) func() error {
		s := slices.Concat(head, payload)
		return func() error {
			_, err := portable.Open(s)
			return err
		}
	}
	// A frame with a 128 KiB window, of blocks that each repeat one byte that often: 128 GiB from 4 MiB.
	const magic = "\x28\xb5\x2f\xfd"
	endless := magic + "\x00\x38" + strings.Repeat("\x02\x00\x10 ", 1<<20)
	small := must(zstd.NewWriter(nil)).EncodeAll(make([]byte, 4096), nil)
	for name, c := range map[string]struct {
		refuse func() error
		fault  portable.Fault
	}{
		"one frame":         {open([]byte(endless)), portable.DecompressionBomb},
		"many frames":       {open(bytes.Repeat(small, 100_000)), portable.DecompressionBomb},
		"a window of 2 TiB": {open([]byte(magic + "\x00\xf8\x01\x00\x00")), portable.DecompressionBomb},
		"a size of 1 TiB": {
			open([]byte(magic + "\xe0\x00\x00\x00\x00\x00\x01\x00\x00\x01\x00\x00")), portable.DecompressionBomb,
		},
		"a file with no end": {func() error {
			_, _, err := portable.ReadFile(io.MultiReader(bytes.NewReader(fixture()), zeros{}))
			return err
		}, portable.OverLimit},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		refusedAs(t, c.refuse(), c.fault, "(16777216)")
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 100<<20 {
			t.Errorf("%s took %d MiB", name, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}

func TestTheManualStatesEveryLimit(t *testing.T) {
	manual := string(must(os.ReadFile("../../docs/portable.md")))
	for _, l := range portable.Limits() {
		if row := fmt.Sprintf("| `%s` | %d | %s |", l.Name, l.Value, l.About); !strings.Contains(manual, row) {
			t.Errorf("docs/portable.md lacks the row\n%s", row)
		}
	}
}

// Each reader either refuses by name, or accepts exactly what the writer would write.

func accepted(t *testing.T, err error) bool {
	if err != nil && !isNamed(err) {
		t.Fatalf("a refusal has no name: %v", err)
	}
	return err == nil
}

func FuzzFile(f *testing.F) {
	f.Add(fixture()[:len(fixture())-sha256.Size])
	f.Add(fixture2()[:len(fixture2())-sha256.Size])
	f.Fuzz(func(t *testing.T, data []byte) {
		accepted(t, read(data))
		sum := sha256.Sum256(data) // which the fuzzer could not find
		data = slices.Concat(data, sum[:])
		if file, _, err := portable.ReadFile(bytes.NewReader(data)); accepted(t, err) &&
			!bytes.Equal(must(file.Encode()), data) {
			t.Fatal("it is written differently")
		}
	})
}

func FuzzSnapshot(f *testing.F) {
	f.Add([]byte(must(portable.Seal(sample()))))
	f.Add([]byte(envelope(must(sample().Canonical()), zstd.WithEncoderCRC(false), zstd.WithNoEntropyCompression(true))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if c, err := portable.Open(data); accepted(t, err) &&
			must(portable.Seal(c)).Hash() != portable.Snapshot(data).Hash() {
			t.Fatal("it hashes differently")
		}
	})
}

func FuzzParse(f *testing.F) {
	_, c, _ := portable.ReadFile(bytes.NewReader(fixture()))
	f.Add(must(c.Canonical()))
	f.Add(must(sample().Canonical()))
	f.Fuzz(func(t *testing.T, text []byte) {
		if c, err := portable.Parse(text); accepted(t, err) &&
			!bytes.Equal(must(must(portable.Open(must(portable.Seal(c)))).Canonical()), text) {
			t.Fatal("it changes on its way through a snapshot")
		}
	})
}

func FuzzCollection(f *testing.F) {
	f.Add(portable.Collection{0, 5, 305, 1 << 31}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if c, err := portable.DecodeCollection(data); accepted(t, err) {
			if set, _ := (portable.Collection{}).Union(c); !bytes.Equal(set.Encode(), data) {
				t.Fatalf("%v is not a set in its one spelling", c)
			}
		}
	})
}
