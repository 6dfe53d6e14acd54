package feed

import "github.com/throng/throng/internal/wire/compact"

// batch is some of a chunk's legs, as this frame has encoded them.
type batch struct {
	batchKey
	count int
	index int32 // none until somebody can take it
}

// batchKey names the legs that began after a frame. With an end, it names the walkers that may have been sent rough
// between the two, and have begun no leg since.
type batchKey struct {
	since, end stamp
	precision  compact.Precision
}

func (k *batchKey) holds(s *slot) bool {
	if k.end == 0 {
		return s.movedAt > k.since && s.gait != 0
	}
	return max(s.movedAt, s.changedAt) > k.since && s.movedAt <= k.end && s.gait != 0
}

// refineFrames is how long a chunk is exact before the rough legs that are left in it are sent again. In a crowd, most
// have been replaced by then.
const refineFrames = 2 * framesPerSecond

// legBytes is about what a leg takes at each precision.
var legBytes = [...]int{compact.Exact: exactLegBytes, compact.Full: exactLegBytes + 4, compact.Rough: 6}

// sendLegs gives a binary view the legs of its exact and its close chunks at once, and those of the rest on their beats.
func (f *Feed) sendLegs(w *Watcher) {
	v := w.binary
	if v.stalled {
		return
	}
	if (f.frames+v.turn)%tierFrames == 0 {
		f.chooseTiers(w)
	}
	for i := range v.holdings {
		h := &v.holdings[i]
		if h.paused && !v.resume(h) {
			continue
		}
		switch {
		case h.movedAt <= h.motionAt:
			h.motionAt = f.now
		case !h.exact && h.meters > nearMeters && !h.beats, !v.affords(h, h.motionAt, f.now):
			continue
		default:
			f.giveLegs(w, h, batchKey{since: h.motionAt, precision: h.precision()})
		}
		if h.exact && h.rough && !h.paused && f.now >= h.exactSince+refineFrames && v.affords(h, h.roughAfter, f.now) {
			f.giveLegs(w, h, batchKey{h.roughAfter, h.exactSince, compact.Full})
		}
	}
}

func (h *holding) precision() compact.Precision {
	switch {
	case !h.exact:
		return compact.Rough
	case h.rough: // the view may lack the walker's home
		return compact.Full
	}
	return compact.Exact
}

func (f *Feed) giveLegs(w *Watcher, h *holding, key batchKey) {
	v, b := w.binary, f.batchOf(h.board, key)
	if key.end != 0 {
		h.rough = false
	}
	if b.count*legBytes[key.precision] > max(pageBytes, v.rate/2) { // it goes page by page
		if v.pause(h, f.now); key.end != 0 {
			h.pausedAt, h.motionAt = key.since, key.since
		}
		return
	}
	if h.motionAt = f.now; b.count == 0 {
		return
	}
	if key.precision == compact.Rough {
		h.blur(key.since, f.now)
	}
	if b.index == none {
		f.encodeBatch(h.board, b)
	}
	plan := f.plan(w)
	plan.rest = append(plan.rest, b.index)
	v.spend(len(f.frame.pieces[b.index].Bytes))
}

func (f *Feed) batchOf(b *board, key batchKey) *batch {
	b.share(f.now)
	for i := range b.batches {
		if b.batches[i].batchKey == key {
			return &b.batches[i]
		}
	}
	found := batch{batchKey: key, index: none}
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
