package terrain

import (
	"iter"
	"sync"
	"sync/atomic"

	"github.com/throng/throng/components"
)

// Point is a point of the mesh, counted from the origin.
type Point struct{ Column, Row int64 }

// Chunk returns the chunk that stores a point. One on a border is stored by the chunk on its high side.
func (p Point) Chunk() components.Chunk {
	return components.Chunk{X: int32(p.Column >> stepBits), Z: int32(p.Row >> stepBits)}
}

// Index returns the place of a point among its chunk's [Lifts].
func (p Point) Index() int { return int(p.Row&(steps-1)*steps + p.Column&(steps-1)) }

// Lifts is how many millimetres each point that a chunk stores is above the landscape, X fastest. One that a terrain
// has been given never changes.
type Lifts [steps * steps]int16

// Change is how far each point of a rectangle of the mesh rises, X fastest.
type Change struct {
	Corner  Point
	Width   int
	RisesMm []int32
}

// Far returns the corner opposite to Corner.
func (c *Change) Far() Point { return c.point(len(c.RisesMm) - 1) }

func (c *Change) point(i int) Point {
	return Point{c.Corner.Column + int64(i%c.Width), c.Corner.Row + int64(i/c.Width)}
}

// Moved yields each point that moves, and by how much.
func (c *Change) Moved() iter.Seq2[Point, int32] {
	return func(yield func(Point, int32) bool) {
		for i, rise := range c.RisesMm {
			if rise != 0 && !yield(c.point(i), rise) {
				return
			}
		}
	}
}

// shaped is the chunks that differ from the landscape.
type shaped struct {
	// marks has a bit for each chunk of a tile of 256 by 256 that repeats, so that untouched ground takes no lock.
	marks   [1 << 10]atomic.Uint64
	mu      sync.RWMutex
	byChunk map[components.Chunk]*Lifts
}

func (s *shaped) mark(chunk components.Chunk) (word *atomic.Uint64, bit uint64) {
	at := uint8(chunk.X)
	return &s.marks[int(uint8(chunk.Z))<<2|int(at>>6)], 1 << (at & 63)
}

// LiftsOf returns how a chunk has been shaped, or nil.
func (t *Terrain) LiftsOf(chunk components.Chunk) *Lifts {
	if word, bit := t.shaped.mark(chunk); word.Load()&bit == 0 {
		return nil
	}
	t.shaped.mu.RLock()
	defer t.shaped.mu.RUnlock()
	return t.shaped.byChunk[chunk]
}

// SetLifts shapes a chunk, or with nil gives it back to the landscape.
func (t *Terrain) SetLifts(chunk components.Chunk, lifts *Lifts) {
	s := &t.shaped
	s.mu.Lock()
	defer s.mu.Unlock()
	if lifts == nil {
		delete(s.byChunk, chunk)
		return
	}
	if s.byChunk == nil {
		s.byChunk = map[components.Chunk]*Lifts{}
	}
	word, bit := s.mark(chunk)
	s.byChunk[chunk] = lifts
	word.Or(bit)
}

// LiftMm returns how far a point is above the landscape.
func (t *Terrain) LiftMm(p Point) int32 {
	if lifts := t.LiftsOf(p.Chunk()); lifts != nil {
		return int32(lifts[p.Index()])
	}
	return 0
}

// LiftNear returns how far the mesh is above the landscape at the point nearest to a place, in metres.
func (t *Terrain) LiftNear(x, z float64) float64 { return float64(t.LiftMm(t.nearest(x, z))) / meter }

// NaturalMm returns the height of a point before any shaping.
func (t *Terrain) NaturalMm(p Point) int32 {
	height, _ := t.point(p.Column, p.Row)
	return height
}

// StepMeters returns the distance between two points of the mesh.
func (t *Terrain) StepMeters() float64 { return float64(t.chunkMm) / (steps * meter) }

// Lift shapes a patch that [Terrain.FillNatural] has made.
func (t *Terrain) Lift(p *Patch, chunk components.Chunk) {
	for beyond := range int32(4) { // its far edges are stored by its neighbours
		across, down := int(beyond&1), int(beyond>>1)
		lifts := t.LiftsOf(components.Chunk{X: chunk.X + int32(across), Z: chunk.Z + int32(down)})
		for j := down * steps; lifts != nil && j < steps+down; j++ {
			for i := across * steps; i < steps+across; i++ {
				p.HeightsMm[j*Points+i] += int32(lifts[j%steps*steps+i%steps])
			}
		}
	}
}

// FillCoarse is Fill for a mesh that has only every so many points of the real one, and chunks as many times as wide.
func (t *Terrain) FillCoarse(p *Patch, chunk components.Chunk, stride int) {
	for i := range int64(len(p.HeightsMm)) {
		at := Point{(int64(chunk.X)*steps + i%Points) * int64(stride), (int64(chunk.Z)*steps + i/Points) * int64(stride)}
		p.HeightsMm[i], p.Biomes[i] = t.point(at.Column, at.Row)
		p.HeightsMm[i] += t.LiftMm(at)
	}
}
