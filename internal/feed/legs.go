package feed

import "github.com/throng/throng/internal/wire/compact"

// batch is the legs of a chunk that began after some frame, as this frame has encoded them. At full precision it also
// has the walkers that changed in other ways, which puts right all that was sent rough.
type batch struct {
	since     stamp
	precision compact.Precision
	count     int
	index     int32 // none until somebody can take it
}

func (b *batch) holds(s *slot) bool {
	return (s.movedAt > b.since || b.precision == compact.Full && s.changedAt > b.since) && s.gait != 0
}

// legBytes is about what a leg takes at each precision.
var legBytes = [...]int{compact.Exact: exactLegBytes, compact.Full: exactLegBytes + 4, compact.Rough: 6}

// sendLegs gives a binary view the legs of its near chunks at once, and those of its far chunks on their beats.
func (f *Feed) sendLegs(w *Watcher) {
	v := w.binary
	if v == nil || v.stalled {
		return
	}
	if (f.frames-w.admittedAt)%tierFrames == 0 {
		f.chooseTiers(w)
	}
	for i := range v.holdings {
		h := &v.holdings[i]
		if h.paused && !v.resume(h) {
			continue
		}
		switch {
		case h.near && h.rough && v.affords(h, h.exactAt, f.now):
			f.giveLegs(w, h, h.exactAt, compact.Full)
		case h.movedAt <= h.motionAt:
			h.motionAt = f.now
		case !v.affords(h, h.motionAt, f.now):
		case h.near:
			f.giveLegs(w, h, h.motionAt, compact.Exact)
		case h.beatAt == f.now:
			f.giveLegs(w, h, h.motionAt, compact.Rough)
		}
	}
}

func (f *Feed) giveLegs(w *Watcher, h *holding, since stamp, precision compact.Precision) {
	v, b := w.binary, f.batchOf(h.board, since, precision)
	if b.count*legBytes[precision] > max(pageBytes, v.rate/2) { // it goes page by page
		if v.pause(h, f.now); precision == compact.Full {
			h.pausedAt, h.motionAt, h.rough = since, since, false
		}
		return
	}
	if h.motionAt = f.now; precision == compact.Full {
		h.rough = false
	}
	if b.count == 0 {
		return
	}
	if precision == compact.Rough {
		h.blur(since, f.now)
	}
	if b.index == none {
		f.encodeBatch(h.board, b)
	}
	plan := f.plan(w)
	plan.rest = append(plan.rest, b.index)
	v.spend(len(f.frame.pieces[b.index].Bytes))
}

func (f *Feed) batchOf(b *board, since stamp, precision compact.Precision) *batch {
	b.share(f.now)
	for i := range b.batches {
		if b.batches[i].since == since && b.batches[i].precision == precision {
			return &b.batches[i]
		}
	}
	found := batch{since: since, precision: precision, index: none}
	for i := range b.slots {
		if found.holds(&b.slots[i]) {
			found.count++
		}
	}
	b.batches = append(b.batches, found)
	return &b.batches[len(b.batches)-1]
}

func (f *Feed) encodeBatch(b *board, legs *batch) {
	var p *piece
	p, legs.index = f.frame.sections(Motion)
	f.writer.BeginLegs(&p.Sections, b.Plot)
	for i := range b.slots {
		if s := &b.slots[i]; legs.holds(s) {
			f.writer.Leg(uint32(i), f.world.Transforms.Get(s.entity), f.world.Movements.Get(s.entity), legs.precision)
		}
	}
	f.writer.End()
}
