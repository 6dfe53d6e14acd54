package feed

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/compact"
)

// frame is all that one Publish has for watchers. The tick fills it, the frame sender empties it, and it is used again
// with its buffers, so that a steady crowd allocates nothing.
type frame struct {
	ticks     components.Ticks
	pieces    []piece
	snapshots []snapshot
	plans     []plan
}

// piece is some bytes that any number of watchers are sent.
type piece struct {
	compact.Sections
	packed   []byte // the frame sender's: the bytes as deflate blocks
	form     form
	kind     Kind  // what it counts as in a binary view
	pinned   bool  // it is for one of a watcher's pins
	snapshot int32 // of land
}

type form uint8

const (
	formElements form = iota // of a JSON list, with commas between them
	formMessage              // JSON
	formSections             // binary
	formLand                 // sections that the frame sender has yet to write
)

// emptied returns a piece that has the same buffers.
func (p *piece) emptied() piece {
	clear(p.Needs)
	return piece{Sections: compact.Sections{Bytes: p.Bytes[:0], Needs: p.Needs[:0]}, packed: p.packed[:0], kind: Updates}
}

type snapshot struct {
	piece     // the entities; then, from the frame sender, the whole message
	plot      compact.Plot
	claim     []byte
	area      geom.Rect
	overrides wild.NaturalOverrides
	whole     bool
}

// plan is one watcher's messages, in the order of its fields. All but snapshots are indexes of pieces. A binary view
// has its removals among the entities, and all that depends on its budget in rest, which goes ahead of after.
type plan struct {
	sink              Sink
	binary            *recipient
	landing           bool // rest has land
	waits             bool // it is queued, and a later frame has it written
	before            []int32
	entities, removed []int32 // one world_update
	private           []int32 // follows those entities
	tick              bool    // send it even if it is empty
	after             []int32
	snapshots         []int32
	rest              []int32 // a world_update of shards, and of what is private in them and in the snapshots
	expected          int     // what the sink has been told to expect
}

func (p *plan) updates() bool { return len(p.entities)+len(p.removed)+len(p.private) > 0 }

func (p *plan) arriving() bool {
	return p.landing || p.binary == nil && len(p.snapshots)+len(p.rest) > 0
}

// maxSparePieceBytes keeps one large piece from making every buffer large as they change hands.
const maxSparePieceBytes = 16 << 10

// maxSpareBytes is what a set of reused buffers may keep, however little of it was last used.
const maxSpareBytes = 8 << 20

// usage is how much of some buffers was last filled, and how much they keep.
type usage struct{ used, kept int }

func (u *usage) add(p *piece, live bool) {
	u.kept += cap(p.Bytes) + cap(p.packed)
	if live {
		u.used += len(p.Bytes)
	}
}

func (u *usage) wasteful() bool { return u.kept > max(maxSpareBytes, 8*u.used) }

func (f *frame) reset(now components.Ticks) {
	for i := range f.plans {
		f.plans[i].sink, f.plans[i].binary = nil, nil
	}
	var pieces, snapshots usage
	for i, all := 0, f.pieces[:cap(f.pieces)]; i < len(all); i++ {
		pieces.add(&all[i], i < len(f.pieces))
	}
	for i, all := 0, f.snapshots[:cap(f.snapshots)]; i < len(all); i++ {
		snapshots.add(&all[i].piece, i < len(f.snapshots))
	}
	if pieces.wasteful() {
		f.pieces = nil
	}
	if len(f.snapshots) == 0 || snapshots.wasteful() { // with none, arrivals have ended
		f.snapshots = nil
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
	if cap(p.Bytes) > maxSparePieceBytes && len(p.Bytes) < cap(p.Bytes)/8 {
		*p = piece{}
	}
	*p = p.emptied()
	return index
}

// start returns a piece's index, and makes the piece if there is none yet.
func (f *frame) start(index *int32) int32 {
	if *index == none {
		*index = f.newPiece()
	}
	return *index
}

// sections returns a new binary piece. The pointer is valid until the next piece is made.
func (f *frame) sections(kind Kind) (*piece, int32) {
	index := f.newPiece()
	p := &f.pieces[index]
	p.form, p.kind = formSections, kind
	return p, index
}

func (f *frame) newSnapshot(chunk components.Chunk) int32 {
	s, index := extend(&f.snapshots)
	*s = snapshot{piece: s.emptied(), plot: compact.Plot{Chunk: chunk}}
	return index
}

func (f *frame) newPlan(w *Watcher) int {
	p, index := extend(&f.plans)
	*p = plan{
		sink: w.Sink, before: p.before[:0], entities: p.entities[:0], removed: p.removed[:0],
		after: p.after[:0], snapshots: p.snapshots[:0], private: p.private[:0], rest: p.rest[:0],
	}
	if w.binary != nil {
		p.binary = &w.binary.recipient
	}
	return int(index)
}

func (f *frame) message(m wire.Message) int32 {
	index := f.newPiece()
	p := &f.pieces[index]
	p.Bytes, p.form, p.kind = append(p.Bytes, wire.Encode(m)...), formMessage, Notices
	return index
}

func (f *frame) unload(chunk components.Chunk) int32 {
	index := f.newPiece()
	p := &f.pieces[index]
	p.Bytes = append(codec.AppendChunk(append(p.Bytes, `{"type":"chunk_unload","Chunk":`...), chunk), '}')
	return index
}

// next returns the piece's bytes, ready for another element.
func (p *piece) next() []byte {
	if len(p.Bytes) > 0 {
		return append(p.Bytes, ',')
	}
	return p.Bytes
}
