package feed

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
)

// frame is all that one Publish has for watchers. The tick fills it, the courier empties it, and it is used again
// with its buffers, so that a steady crowd allocates nothing.
type frame struct {
	ticks     components.Ticks
	pieces    []piece
	snapshots []snapshot
	plans     []plan
}

// piece is a whole message, or some elements of a JSON list with commas between them.
type piece struct {
	raw    []byte
	packed []byte // the courier's: raw as deflate blocks
}

type snapshot struct {
	piece // the entities; then, from the courier, the whole message
	chunk components.Chunk
	claim []byte
	area  geom.Rect
	scars wild.Scars
	whole bool
}

// plan is one watcher's messages, in the order of its fields. All but snapshots are indexes of pieces.
type plan struct {
	sink              Sink
	before            []int32
	entities, removed []int32 // one world_update
	tick              bool    // send it even if it is empty
	after             []int32
	snapshots         []int32
	private           int32 // joins the world_update, or follows the snapshots if there are any
}

func (p *plan) updates() bool { return len(p.entities)+len(p.removed) > 0 }

// maxSparePieceBytes keeps one large piece from making every buffer large as they change hands.
const maxSparePieceBytes = 16 << 10

func (f *frame) reset(now components.Ticks) {
	for i := range f.plans {
		f.plans[i].sink = nil
	}
	if len(f.snapshots) == 0 {
		f.snapshots = nil // arrivals have ended, so their buffers can go
	}
	f.ticks, f.pieces, f.snapshots, f.plans = now, f.pieces[:0], f.snapshots[:0], f.plans[:0]
}

// extend lengthens a slice by an element that keeps what it last held.
func extend[T any](s *[]T) (*T, int32) {
	n := len(*s)
	*s = slices.Grow(*s, 1)[:n+1]
	return &(*s)[n], int32(n)
}

func (f *frame) newPiece() int32 {
	p, index := extend(&f.pieces)
	if cap(p.raw) > maxSparePieceBytes && len(p.raw) < cap(p.raw)/8 {
		*p = piece{}
	}
	p.raw, p.packed = p.raw[:0], p.packed[:0]
	return index
}

func (f *frame) newSnapshot(chunk components.Chunk) int32 {
	s, index := extend(&f.snapshots)
	*s = snapshot{piece: piece{s.raw[:0], s.packed[:0]}, chunk: chunk}
	return index
}

func (f *frame) newPlan(sink Sink) int {
	p, index := extend(&f.plans)
	*p = plan{
		sink: sink, before: p.before[:0], entities: p.entities[:0], removed: p.removed[:0],
		after: p.after[:0], snapshots: p.snapshots[:0], private: none,
	}
	return int(index)
}

func (f *frame) message(m wire.Message) int32 {
	index := f.newPiece()
	f.pieces[index].raw = append(f.pieces[index].raw, wire.Encode(m)...)
	return index
}

func (f *frame) unload(chunk components.Chunk) int32 {
	index := f.newPiece()
	p := &f.pieces[index]
	p.raw = append(codec.AppendChunk(append(p.raw, `{"type":"chunk_unload","Chunk":`...), chunk), '}')
	return index
}

// next returns the piece's bytes, ready for another element.
func (p *piece) next() []byte {
	if len(p.raw) > 0 {
		return append(p.raw, ',')
	}
	return p.raw
}
