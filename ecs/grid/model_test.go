package grid

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/ecs"
)

// filed is what the model knows of an entity. A still one has a track with no speed.
type filed struct {
	track  Track
	chunk  Chunk
	moving bool
}

// modelled is a grid beside a plain map of what it should hold.
type modelled struct {
	grid         *Grid
	size, origin float64
	now          int64
	handles      []ecs.Entity // two generations of each slot
	things       map[ecs.Entity]filed
	chunks       map[Chunk]bool // every one ever used
}

// coordinate draws from a few chunks about the origin, often on an edge.
func (m *modelled) coordinate(t *rapid.T) float64 {
	chunks := rapid.OneOf(rapid.Float64Range(-2, 2), rapid.SampledFrom([]float64{-1, 0, 1}))
	return m.origin + chunks.Draw(t, "chunks from the origin")*m.size
}

func (m *modelled) put(e ecs.Entity, track Track, moving bool) {
	x, z := track.At(m.now)
	chunk := ChunkAt(x, z, m.size)
	if moving {
		m.grid.PutMoving(e, chunk, track)
	} else {
		m.grid.PutStill(e, x, z)
	}
	for other := range m.things {
		if other.Index() == e.Index() {
			delete(m.things, other)
		}
	}
	m.things[e], m.chunks[chunk] = filed{track, chunk, moving}, true
}

func (m *modelled) putStill(t *rapid.T) {
	m.put(rapid.SampledFrom(m.handles).Draw(t, "entity"), Track{X: m.coordinate(t), Z: m.coordinate(t)}, false)
}

func (m *modelled) putMoving(t *rapid.T) {
	speed := rapid.Float64Range(-m.size/50, m.size/50)
	end := rapid.OneOf(rapid.Int64Range(m.now-10, m.now+100),
		rapid.SampledFrom([]int64{math.MinInt64, m.now - 1<<32 + 50}))
	track := Track{m.coordinate(t), m.coordinate(t), speed.Draw(t, "vx"), speed.Draw(t, "vz"), end.Draw(t, "end")}
	m.put(rapid.SampledFrom(m.handles).Draw(t, "entity"), track, true)
}

func (m *modelled) remove(t *rapid.T) {
	e := rapid.SampledFrom(m.handles).Draw(t, "entity")
	m.grid.Remove(e)
	delete(m.things, e)
}

// advance lets time pass, and tells the grid only of those that crossed.
func (m *modelled) advance(t *rapid.T) {
	m.now += rapid.Int64Range(1, 40).Draw(t, "ticks")
	for _, e := range m.handles {
		if thing, ok := m.things[e]; ok && m.grid.ChunkAt(thing.track.At(m.now)) != thing.chunk {
			m.put(e, thing.track, true)
		}
	}
}

func (m *modelled) checkFiling(t *rapid.T) {
	listed, occupied := 0, map[Chunk]bool{}
	for chunk := range m.chunks {
		listed += len(m.grid.Still(chunk)) + len(m.grid.Moving(chunk))
	}
	for _, e := range m.handles {
		thing, want := m.things[e]
		if chunk, got := m.grid.ChunkOf(e); got != want || chunk != thing.chunk {
			t.Fatalf("ChunkOf(%v) = %v, %v; want %v, %v", e, chunk, got, thing.chunk, want)
		}
		if !want {
			continue
		}
		occupied[thing.chunk] = true
		list := m.grid.Still(thing.chunk)
		if thing.moving {
			list = m.grid.Moving(thing.chunk)
		}
		if !slices.Contains(list, e) {
			t.Fatalf("%v is not listed as %+v", e, thing)
		}
	}
	if m.grid.Len() != len(m.things) || listed != len(m.things) {
		t.Fatalf("Len() = %d and %d are listed, want %d", m.grid.Len(), listed, len(m.things))
	}
	if got := len(m.grid.cells.byChunk); got != len(occupied) {
		t.Fatalf("%d chunks are held, want %d", got, len(occupied))
	}
}

func (m *modelled) checkWithin(t *rapid.T) {
	x, z := m.coordinate(t), m.coordinate(t)
	radius := m.size * rapid.OneOf(rapid.Float64Range(0, 4), rapid.SampledFrom([]float64{0.5, 1, 1e12})).Draw(t, "radius")
	found := map[ecs.Entity]bool{}
	for _, e := range m.grid.Within(nil, x, z, radius, m.now) {
		if _, ok := m.things[e]; !ok || found[e] {
			t.Fatalf("%v was found twice, or is not in the grid", e)
		}
		found[e] = true
	}
	rim := 1e-6 * max(radius, 3*m.size) // no track has more than three chunks to go
	for e, thing := range m.things {
		atX, atZ := thing.track.At(m.now)
		if d := math.Hypot(atX-x, atZ-z); math.Abs(d-radius) > rim && found[e] != (d < radius) {
			t.Fatalf("%v is %v m away and the radius is %v m, yet found = %v", e, d, radius, found[e])
		}
	}
}

func TestGridEqualsAMap(t *testing.T) {
	w := ecs.NewWorld()
	var handles []ecs.Entity
	for range 12 {
		dead := w.Create(0)
		w.Destroy(dead)
		handles = append(handles, dead, w.Create(0))
	}
	rapid.Check(t, func(t *rapid.T) {
		m := &modelled{
			size:    rapid.SampledFrom([]float64{32, 7.3, 1}).Draw(t, "size"),
			origin:  rapid.SampledFrom([]float64{0, 100_000, -100_000}).Draw(t, "origin"),
			now:     rapid.SampledFrom([]int64{0, 1<<31 - 20, 1<<32 - 20, 1 << 60}).Draw(t, "now"),
			handles: handles, things: map[ecs.Entity]filed{}, chunks: map[Chunk]bool{},
		}
		m.grid = New(m.size)
		t.Repeat(map[string]func(*rapid.T){
			"still": m.putStill, "moving": m.putMoving, "remove": m.remove, "advance": m.advance,
			"": func(t *rapid.T) { m.checkFiling(t); m.checkWithin(t) },
		})
	})
}
