package feed

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire/compact"
)

// maxDealings is how many of the things that a watcher has last dealt with are pinned, beside its body.
const maxDealings = 4

// pin is an entity that a binary view has exactly and at once, whatever its chunk's tier, and even if that is paused.
type pin struct {
	entity ecs.Entity
	toldAt stamp            // the view had it exactly then,
	chunk  components.Chunk // and here
	slot   uint32
}

// DealWith pins a thing in place of the one that was dealt with longest ago. It is safe on any goroutine.
func (w *Watcher) DealWith(id components.EntityID) {
	if w.binary == nil {
		return
	}
	w.feed.mu.Lock()
	defer w.feed.mu.Unlock()
	dealt := w.wish.dealt[:]
	end := slices.Index(dealt, id)
	if end < 0 {
		end = len(dealt) - 1
	}
	copy(dealt[1:], dealt[:end])
	dealt[0] = id
}

// sendPins comes last in a frame, since it undoes whatever else has made a pinned entity rough or removed it.
func (f *Feed) sendPins(w *Watcher) {
	v := w.binary
	if v == nil || v.stalled {
		return
	}
	f.sendPin(w, &v.pins[0], v.body)
	for i, id := range w.wanted.dealt {
		if !id.IsZero() {
			e, _ := f.world.Lookup(id)
			f.sendPin(w, &v.pins[1+i], e)
		}
	}
}

// sendPin takes the zero entity for one that is not in the world.
func (f *Feed) sendPin(w *Watcher, p *pin, e ecs.Entity) {
	was := *p
	*p = pin{}
	if e != (ecs.Entity{}) {
		if chunk, _ := f.world.Grid.ChunkOf(e); w.sees(chunk) {
			*p = pin{e, f.now, chunk, f.world.Slot(e)}
		}
	}
	if p.toldAt == 0 {
		if was.toldAt != 0 && w.sees(was.chunk) {
			f.sendSlot(w, was.chunk, was.slot, was.toldAt) // it has gone from there
		}
		return
	}
	h, index, toldAt := w.holding(p.chunk), p.slot, was.toldAt
	if was.entity != e || h.landedAt > toldAt {
		toldAt = 0
	}
	s := &h.slots[index]
	last := max(s.changedAt, s.movedAt)
	if last > toldAt {
		w.binary.urgentAt = f.now
	}
	switch {
	case f.sendSlot(w, p.chunk, index, toldAt), s.gait == 0:
	case h.blurredAt == f.now && last > h.blurredAfter, last > toldAt && (h.rough || s.movedAt > h.motionAt):
		at := f.encodeLeg(h.board, index)
		f.frame.pieces[at].pinned = true
		plan := f.plan(w)
		plan.rest = append(plan.rest, at)
	}
}

// sendSlot sends what a slot holds if its chunk is paused and it has changed since a frame, and reports whether it did.
func (f *Feed) sendSlot(w *Watcher, chunk components.Chunk, index uint32, since stamp) bool {
	h := w.holding(chunk)
	if !h.paused || int(index) >= len(h.slots) || h.slots[index].changedAt <= max(since, h.pausedAt) {
		return false
	}
	f.give(w, f.pageOf(pageKey{board: h.board, from: index, to: index + 1, precision: compact.Full, pinned: true}))
	return true
}
