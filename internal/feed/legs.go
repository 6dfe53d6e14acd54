package feed

import "github.com/throng/throng/internal/wire/compact"

// batch is some of a chunk's legs, as this frame has encoded them.
type batch struct {
	batchKey
	bytes int   // about
	index int32 // none until somebody can take it
}

// batchKey names the legs that began after a frame. With an end, it names the walkers that may have been sent rough
// between the two, and have begun no leg since.
type batchKey struct {
	since, end stamp
	precision  compact.Precision
}

func (k *batchKey) holds(s *slot) bool {
	if k.precision == compact.Rough {
		return s.turnedAt > k.since
	}
	if k.end == 0 {
		return s.movedAt > k.since && s.gait != 0
	}
	return max(s.movedAt, s.changedAt) > k.since && s.movedAt <= k.end && s.gait != 0
}

func (k *batchKey) bytesOf(s *slot) int {
	if s.endsAt == 0 {
		return max(legBytes[k.precision], restBytes)
	}
	return legBytes[k.precision]
}

// precisionOf adds a home that has changed to an exact leg.
func (k *batchKey) precisionOf(s *slot) compact.Precision {
	if k.precision == compact.Exact && s.homedAt > k.since {
		return compact.Full
	}
	return k.precision
}

// refineFrames is how long a chunk is exact before the rough legs that are left in it are sent again. In a crowd, most
// have been replaced by then.
const refineFrames = 2 * framesPerSecond

// legBytes is about what a leg takes at each precision.
var legBytes = [...]int{compact.Exact: exactLegBytes, compact.Full: exactLegBytes + 4, compact.Rough: 6}

// restBytes is the least for a walker at rest, whose place is always exact.
const restBytes = 10

// savingFrames is how long a view may save up for a chunk's legs.
const savingFrames = 3 * framesPerSecond

// sendLegs gives a binary view the legs of its exact and its close chunks at once, and the rest on their beats.
func (f *Feed) sendLegs(w *Watcher) {
	v := w.binary
	if v.stalled || !f.hasTurn(v) {
		return
	}
	f.findEye(w)
	if v.closeLeft = closeLegs * int(f.turnFrames()); f.now >= v.tiersAt {
		v.tiersAt = f.now + tierFrames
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
		case !h.exact && h.meters > nearMeters && !f.beatsInTurn(h.board), !v.affords(h, h.motionAt, f.now):
			continue
		default:
			since := h.motionAt
			if h.exact && f.batchOf(h.board, h.news()).bytes > max(pageBytes, v.rate/8) { // a crowd has set off at once
				h.exact = false
			}
			f.giveLegs(w, h, h.news())
			if !h.exact && h.meters <= nearMeters && !h.paused {
				f.giveClosest(w, h, since)
			}
		}
		if h.exact && h.rough && !h.paused && f.now >= h.exactSince+refineFrames && v.affords(h, h.roughAfter, f.now) {
			f.giveLegs(w, h, batchKey{h.roughAfter, h.exactSince, compact.Full})
		}
	}
}

// news names the legs that the view has not had.
func (h *holding) news() batchKey { return batchKey{since: h.motionAt, precision: h.precision()} }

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
	payable := v.canPay(b.bytes)
	if !payable && key.end == 0 && b.bytes <= v.rate && f.now-key.since < savingFrames {
		return // a pause would take whatever walks into the chunk out of view
	}
	if key.end != 0 {
		h.rough = false
	}
	if !payable && b.bytes > v.rate/2 { // it goes page by page
		if v.pause(h, f.now); key.end != 0 {
			h.pausedAt, h.motionAt = key.since, key.since
		}
		return
	}
	if key.precision == compact.Rough {
		h.blur(key.since, f.now)
	}
	if h.motionAt = f.now; b.bytes == 0 {
		return
	}
	if b.index == none {
		f.encodeBatch(h.board, b)
	}
	plan := f.plan(w)
	plan.rest = append(plan.rest, b.index)
	v.spend(len(f.frame.pieces[b.index].Bytes))
}

// Of a chunk that is too busy to be exact, legs that begin within closeMeters of the eye still are, up to closeLegs in
// a frame.
const (
	closeMeters = 3
	closeLegs   = 4
)

// giveClosest follows a chunk's rough legs.
func (f *Feed) giveClosest(w *Watcher, h *holding, since stamp) {
	v := w.binary
	x, z := float32(v.eye.X-f.world.ChunkSize()*float64(h.X)), float32(v.eye.Z-f.world.ChunkSize()*float64(h.Z))
	for i := 0; i < len(h.starts) && v.closeLeft > 0 && v.left > 0; i++ {
		s := &h.starts[i]
		if (s.x-x)*(s.x-x)+(s.z-z)*(s.z-z) > closeMeters*closeMeters || s.at <= since {
			continue
		}
		if held := &h.slots[s.slot]; held.movedAt != s.at || held.entity == v.body {
			continue
		}
		if s.index == none {
			s.index = f.encodeLeg(h.board, s.slot)
		}
		plan := f.plan(w)
		plan.rest = append(plan.rest, s.index)
		v.spend(len(f.frame.pieces[s.index].Bytes))
		v.closeLeft--
	}
}

// encodeLeg returns a piece that has one walker's motion in full.
func (f *Feed) encodeLeg(b *board, slot uint32) int32 {
	p, index := f.frame.sections(Motion)
	e := b.slots[slot].entity
	f.writer.BeginLegs(&p.Sections, b.Plot)
	f.writer.Leg(slot, f.world.Transforms.Get(e), new(f.world.Movements.Get(e)), compact.Full)
	f.writer.End()
	return index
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
			found.bytes += key.bytesOf(&b.slots[i])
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
			t, m := f.world.Transforms.Get(s.entity), f.world.Movements.Get(s.entity)
			f.writer.Leg(uint32(i), t, &m, legs.precisionOf(s))
		}
	}
	f.writer.End()
}
