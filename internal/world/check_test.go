package world_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// furnished is a world with a row of every kind that players make.
func furnished(t *testing.T) *testworld.Harness {
	r := testworld.New(t, "World.Terrain=Natural")
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Build(shipped.Hamlet, 200, 200)
	ada.Claim(600, 0)
	ada.Run(ada.Machine(300, 0, ""), `events.on("x", print)`)
	ada.Must(&wire.RemoveNatural{Entity: r.Wild(components.NaturalTree).ID})
	ada.Must(&wire.CreateAgent{Name: "Tin", Brain: "dummy"})
	ada.Must(&wire.MoveEntity{Entity: ada.Build(shipped.Robot, 320, 0), Target: testworld.At(400, 50), Route: true})
	bob.Stand(0, 0)
	ada.Stand(1, 0)
	ada.Must(&wire.OfferItems{To: bob.Body, Take: wire.Items{"wood": 1}})
	return r
}

func TestCheckFindsEachRowThatIsLostOrSpoilt(t *testing.T) {
	r := furnished(t)
	problems := func(change func(*storage.Batch)) int {
		batch := r.Store.NewBatch()
		change(batch)
		r.Store.Commit(batch)
		if err := r.Store.Wait(); err != nil {
			t.Fatal(err)
		}
		verdict, err := world.Check(t.Context(), r.Store, nil)
		if err != nil {
			return 1
		}
		return len(verdict.Problems)
	}
	firsts := map[string][2][]byte{}
	_ = r.Store.Scan(nil, func(key, value []byte) error {
		if kind := string(key[:1+bytes.Count(key[:1], []byte("h"))]); firsts[kind][0] == nil {
			firsts[kind] = [2][]byte{slices.Clone(key), slices.Clone(value)}
		}
		return nil
	})
	if len(firsts) < 24 {
		t.Fatalf("there are only the kinds %q", slices.Sorted(maps.Keys(firsts)))
	}
	for kind, row := range firsts {
		key, value := row[0], row[1]
		// Nothing refers to these, so nothing can show that one has gone.
		if !strings.Contains("c p j x X M t K e", kind) && problems(func(b *storage.Batch) { b.Delete(key) }) == 0 {
			t.Errorf("losing a row of %q is not noticed", kind)
		}
		if len(value) > 0 && problems(func(b *storage.Batch) { b.Set(key, append(slices.Clone(value), '}')) }) == 0 {
			t.Errorf("spoiling a row of %q is not noticed", kind)
		}
		if problems(func(b *storage.Batch) { b.Set(key, value) }) > 0 {
			t.Fatalf("a sound world has problems")
		}
	}
	if problems(func(b *storage.Batch) { b.Set([]byte("?"), []byte("1")) }) == 0 {
		t.Errorf("a row of no known kind is not noticed")
	}
}
