package sim_test

import (
	"maps"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
)

// grove is what has been played with natural objects.
type grove struct {
	felled           []components.EntityID // wild ones
	planted, regrown int
}

// garden has a claim's holder plant on it, or fell something there or on open land.
func (s *sim) garden() {
	p, at := pick(s, s.players...), s.place()
	at.X += float64(16 * s.random.IntN(4))
	if held := s.World.Claims.At(s.World.Grid.ChunkAt(at.X, at.Z)); held != nil {
		for _, holder := range s.players {
			if holder.Owner() == held.Owner {
				p = holder
			}
		}
	}
	if s.random.IntN(3) > 0 {
		asked := &wire.Plant{At: at, Species: pick(s, components.Members[components.Species]()...)}
		s.ask(p, asked, func(wire.Result) { s.grove.planted++ })
		return
	}
	t := pick(s, slices.Collect(s.World.Wild(geom.Around(components.Vec3{X: at.X, Z: at.Z}, 24)))...)
	s.ask(p, &wire.RemoveNatural{Entity: t.ID, DiscardItems: true}, func(wire.Result) {
		if !t.Planted() {
			s.grove.felled = append(s.grove.felled, t.ID)
		}
	})
}

// natureAgrees holds the natural objects that a watcher has against the world's.
func (s *sim) natureAgrees(w *testworld.Watcher) {
	got, want, view := map[components.EntityID]components.Vec3{}, map[components.EntityID]components.Vec3{}, w.View()
	for id, seen := range view.Entities {
		if seen.Natural.Set && s.World.Loaded(seen.Chunk.Value) {
			got[id] = seen.Components.Transform.Position
		}
	}
	for chunk := range view.Chunks {
		for t := range s.World.Wild(s.World.ChunkRect(chunk)) {
			if s.World.Loaded(chunk) {
				want[t.ID] = t.At
			}
		}
	}
	if !maps.Equal(got, want) {
		s.t.Fatalf("a watcher has the natural objects %v, and the world %v", got, want)
	}
}

// natureIsStored holds the overrides on disk against those in memory.
func (s *sim) natureIsStored() {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.Store.Scan([]byte("n"), func(_, row []byte) error {
		var stored wild.NaturalOverride
		err := codec.Decode(row, &stored)
		o, _ := s.World.Terrain.Object(stored.ID)
		if chunk := s.World.Grid.ChunkAt(o.At.X, o.At.Z); s.World.Loaded(chunk) {
			if t, _ := s.World.NaturalOverrides(chunk).Of(o); string(codec.Append(nil, t.Override())) != string(row) {
				s.t.Fatalf("the store has %s, and the world %+v", row, t.Override())
			}
		}
		if stored.Growth != nil && slices.Contains(s.grove.felled, stored.ID) {
			s.grove.regrown++
		}
		return err
	})
	if err != nil {
		s.t.Fatalf("%v", err)
	}
}
