package feed

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire/compact"
	"github.com/throng/throng/internal/world"
)

// binaryRoute is a frame's changes that go to the same binary views in the same way. A crowd has many routes and many
// views, so each view looks through its boards' routes, which stay in the cache, and not each route through the views.
type binaryRoute struct {
	binaryRouteKey
	changes []passage
	pieces  [wants]int32 // none until somebody wants it
}

type binaryRouteKey struct {
	from, to *board // either may be nil
	whole    bool
	recent   bool // they have moved since the last beat of the chunk that they leave
}

// want is what a view needs of a route's changes.
type want uint8

const (
	wantsChange  want = iota // it knew the entities, and still sees them
	wantsFull                // that, and their motions exactly
	wantsRough               // that, and their motions roughly
	wantsWhole               // they are new to it
	wantsRemoval             // it no longer sees them
	wants
)

// routeBinary brings the boards up to date with a change, and files it for their holders unless it is only a leg.
func (f *Feed) routeBinary(c *world.Change) {
	p := f.refile(c)
	if p.from == nil && p.to == nil || p.from == p.to && p.changed == 0 && !p.whole {
		return
	}
	index, known := f.binaryRouteAt[p.binaryRouteKey]
	if !known {
		var r *binaryRoute
		r, index = extend(&f.binaryRoutes)
		*r = binaryRoute{p.binaryRouteKey, r.changes[:0], [wants]int32{none, none, none, none, none}}
		f.binaryRouteAt[p.binaryRouteKey] = index
		for _, b := range [...]*board{p.from, p.to} {
			if b == nil {
				continue
			}
			if b.share(f.now); len(b.routes) == 0 {
				f.routed = append(f.routed, b)
			}
			if len(b.routes) == 0 || b.routes[len(b.routes)-1] != index {
				b.routes = append(b.routes, index)
			}
		}
	}
	r := &f.binaryRoutes[index]
	r.changes = append(r.changes, p)
}

// forgetRoutes lets go of the boards that the last frame's routes name.
func (f *Feed) forgetRoutes() {
	for i := range f.binaryRoutes {
		r := &f.binaryRoutes[i]
		clear(r.changes)
		if r.binaryRouteKey = (binaryRouteKey{}); cap(r.changes) > 64 {
			r.changes = nil
		}
	}
	clear(f.routed)
	f.binaryRoutes, f.routed = f.binaryRoutes[:0], f.routed[:0]
	clear(f.binaryRouteAt)
}

// live returns a view's holding of a board, or nil if it has none or that is paused.
func (w *Watcher) live(b *board) *holding {
	if b == nil {
		return nil
	}
	v := w.binary
	if i := int(v.index[w.cell(b.Chunk)]); i < len(v.holdings) && v.holdings[i].board == b && !v.holdings[i].paused {
		return &v.holdings[i]
	}
	return nil
}

// sendChanges gives a binary view all but the legs of the chunks that are not paused.
func (f *Feed) sendChanges(w *Watcher) {
	if holdings := w.binary.holdings; len(holdings) < len(f.routed) {
		for i := range holdings {
			if h := &holdings[i]; h.sharedAt == f.now && len(h.routes) > 0 && !h.paused {
				f.sendRoutes(w, h)
			}
		}
		return
	}
	for _, b := range f.routed {
		if h := w.live(b); h != nil {
			f.sendRoutes(w, h)
		}
	}
}

func (f *Feed) sendRoutes(w *Watcher, h *holding) {
	plan := f.plan(w)
	for _, index := range h.routes {
		r, wanted := &f.binaryRoutes[index], wantsRemoval
		if r.to == h.board {
			wanted = r.wantedBy(w.live(r.from), h, f.now)
		} else if w.live(r.to) != nil {
			continue
		}
		if r.pieces[wanted] == none {
			r.pieces[wanted] = f.encodeRoute(r, wanted)
		}
		plan.entities = append(plan.entities, r.pieces[wanted])
	}
}

// wantedBy keeps what a view has of an entity as fresh and as exact as the rest of the chunk that it enters.
func (r *binaryRoute) wantedBy(from, to *holding, now stamp) want {
	if from == nil || r.whole {
		return wantsWhole
	}
	late := from.motionAt < to.motionAt && (r.recent || from.motionAt < from.beatAt)
	if from == to || !late && !from.rough {
		return wantsChange
	}
	if to.exact {
		return wantsFull
	}
	if to.blur(now-1, now); late {
		return wantsRough
	}
	return wantsChange
}

func (f *Feed) encodeRoute(r *binaryRoute, wanted want) int32 {
	piece, index := f.frame.sections(Updates)
	for i := range r.changes {
		switch p := &r.changes[i]; wanted {
		case wantsRemoval:
			f.writer.BeginPage(&piece.Sections, r.from.Plot)
			f.writer.Empty(p.fromSlot)
			f.writer.End()
		case wantsWhole:
			f.world.View(p.entity, components.PublicKinds, &f.doc)
			f.writer.BeginPage(&piece.Sections, r.to.Plot)
			f.writer.Entity(p.toSlot, &f.doc.Entity, compact.Full)
			f.writer.End()
		default:
			if r.from != r.to {
				piece.kind = Motion
				f.writeCrossing(&piece.Sections, p, wanted)
			}
			if p.changed != 0 {
				f.record = f.appendChanged(appendID(f.record[:0], f.world.Identities.Get(p.entity).ID), p.entity, p.changed)
				f.writer.BeginRecords(&piece.Sections, len(f.record))
				piece.Bytes = append(piece.Bytes, f.record...)
			}
		}
	}
	return index
}

func (f *Feed) writeCrossing(into *compact.Sections, p *passage, wanted want) {
	s, movement, precision := &p.to.slots[p.toSlot], new(f.world.Movements.Get(p.entity)), compact.Full
	if wanted == wantsRough {
		precision = compact.Rough
	}
	// A leg that has just begun follows with the chunk's others.
	if wanted == wantsChange || s.gait == 0 || wanted == wantsRough && s.turnedAt == f.now ||
		wanted == wantsFull && s.movedAt == f.now && movement.Home == (components.Vec3{}) {
		movement = nil
	}
	crossing := compact.Crossing{From: p.from.Plot, To: p.to.Plot, FromSlot: p.fromSlot, ToSlot: p.toSlot}
	f.writer.Cross(into, crossing, f.world.Transforms.Get(p.entity), movement, precision)
}
