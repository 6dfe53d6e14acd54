package feed

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire/compact"
)

const (
	// A page ends at a multiple of pageSlots, so that views can share it, or sooner once it has pageBytes.
	pageSlots = 256
	pageBytes = 4 << 10
	// What it counts against a frame to write an entity, beside its size, and a leg.
	entityWorkBytes = 512
	legWorkBytes    = 32
	// landBytes is about what a chunk's land takes to send.
	landBytes = 256
	// tickTemplates is how many template numbers are for what the tick writes. The rest are for natural objects.
	tickTemplates = 224
)

// pageKey names what some slots hold, for a view that has had their changes and their legs until two frames.
type pageKey struct {
	*board
	from, to               uint32
	changedAfter, legAfter stamp
	precision              compact.Precision
	first, pinned          bool
}

// page is one that this frame has encoded.
type page struct {
	part
	next  uint32 // the first slot after it
	rough bool   // it has some motion that is
}

// giveLand reports false if the land has yet to be encoded, and the frame is full.
func (f *Feed) giveLand(w *Watcher, chunk components.Chunk) bool {
	b := f.boards[chunk]
	if b == nil || b.sharedAt != f.now || b.land == none {
		if f.full() {
			return false
		}
		b = f.boardOf(chunk)
		b.share(f.now)
		var p *piece
		p, b.land = f.frame.sections(Snapshots)
		p.form, p.snapshot = formLand, f.survey(chunk)
		f.frame.snapshots[p.snapshot].plot = b.Plot
	}
	plan := f.plan(w)
	plan.rest, plan.landing, w.binary.urgentAt = append(plan.rest, b.land), true, f.now
	f.see(w, chunk)
	f.take(w, b)
	w.binary.room -= landBytes
	f.expect(w, landBytes)
	f.loaded(w, landBytes)
	if len(b.slots) == 0 {
		w.binary.finishPass(w.holding(chunk))
	}
	return true
}

// resume reports whether a paused chunk has missed nothing but legs, and if so ends the pause.
func (v *binaryView) resume(h *holding) bool {
	if h.passAt != 0 || h.changedAt > h.pausedAt {
		return false
	}
	h.paused = false
	v.paused--
	return true
}

// finishPass leaves a chunk paused if anything has changed since the pass began. The next pass has only that.
func (v *binaryView) finishPass(h *holding) {
	h.pausedAt, h.motionAt, h.passAt, h.cursor, h.first = h.passAt, h.passAt, 0, 0, false
	v.resume(h)
}

// givePage gives a binary view a page of the nearest paused chunk that it can afford, and reports whether it did. The
// first pass over a chunk is no part of the budget.
func (f *Feed) givePage(w *Watcher) bool {
	v := w.binary
	if v == nil || v.paused == 0 || !w.mayTakeMore() {
		return false
	}
	for i, left := 0, v.paused; left > 0; i++ {
		h := &v.holdings[i]
		if !h.paused {
			continue
		}
		left--
		if h.first && !f.mayLoad(w) || !h.first && (!f.hasTurn(v) || !v.affords(h, min(h.pausedAt, h.motionAt), f.now)) {
			continue
		}
		key := pageKey{
			board: h.board, from: h.cursor, to: (h.cursor/pageSlots + 1) * pageSlots, changedAfter: h.pausedAt,
			legAfter: h.motionAt, precision: compact.Rough, first: h.first,
		}
		if h.exact {
			key.precision = compact.Full
		}
		if _, shared := f.pages[key]; !shared && f.full() {
			continue
		}
		p := f.pageOf(key)
		bytes := f.give(w, p)
		if w.allowance -= bytes; h.first {
			v.room, v.urgentAt = v.room-bytes, f.now
			f.loaded(w, bytes)
		} else {
			v.spend(bytes)
		}
		if p.rough {
			h.blur(min(h.pausedAt, h.motionAt), f.now)
		}
		if h.cursor = p.next; h.passAt == 0 {
			h.passAt = f.now
		}
		if int(h.cursor) >= len(h.slots) {
			v.finishPass(h)
		}
		return true
	}
	return false
}

// give adds a page to a watcher's plan, with what the watcher may inspect there, and returns about their size.
func (f *Feed) give(w *Watcher, p page) (bytes int) {
	if p.index == none {
		return 0
	}
	plan, piece := f.plan(w), &f.frame.pieces[p.index]
	plan.rest = append(plan.rest, p.index)
	bytes = len(piece.Bytes) - piece.TextBytes + w.packed(piece.TextBytes+f.giveGuarded(w, p.part))
	f.expect(w, bytes)
	return bytes
}

func (f *Feed) pageOf(key pageKey) page {
	p, shared := f.pages[key]
	if !shared {
		p = f.encodePage(key)
		f.pages[key] = p
	}
	return p
}

func (f *Feed) encodePage(key pageKey) page {
	p := page{part: f.newPart(none), next: key.from}
	f.scratch = compact.Sections{Bytes: f.scratch.Bytes[:0], Needs: f.scratch.Needs[:0]}
	f.writer.BeginPage(&f.scratch, key.Plot) // not in a piece, which would move as guard adds others
	listed, private := 0, 0
	for ; p.next < min(key.to, uint32(len(key.slots))) && f.writer.Len()+private/packingRatio < pageBytes; p.next++ {
		s := &key.slots[p.next]
		switch changed, empty := s.changedAt > key.changedAfter, s.entity == (ecs.Entity{}); {
		case changed && !empty:
			f.world.View(s.entity, components.PublicKinds, &f.doc)
			f.writer.Entity(p.next, &f.doc.Entity, key.precision)
			private += f.guard(p.part, s.entity)
			f.budget -= entityWorkBytes
		case changed && !key.first:
			f.writer.Empty(p.next)
		case s.movedAt > key.legAfter && s.gait != 0:
			f.writer.Moved(p.next, f.world.Transforms.Get(s.entity), new(f.world.Movements.Get(s.entity)), key.precision)
			f.budget -= legWorkBytes
		default:
			continue
		}
		listed++
		p.rough = p.rough || s.gait != 0 && key.precision == compact.Rough
	}
	f.writer.End()
	f.budget -= len(f.scratch.Bytes) + private + int(p.next-key.from)
	if listed > 0 {
		var piece *piece
		piece, p.index = f.frame.sections(Updates)
		if piece.pinned = key.pinned; key.first {
			piece.kind = Snapshots
		}
		piece.Bytes, piece.TextBytes = append(piece.Bytes, f.scratch.Bytes...), f.scratch.TextBytes
		piece.Needs = append(piece.Needs, f.scratch.Needs...)
	}
	return p
}
