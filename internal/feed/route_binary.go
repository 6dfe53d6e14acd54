package feed

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire/compact"
	"github.com/throng/throng/internal/world"
)

// binaryPieces is where a route's changes are written for binary views, or none.
type binaryPieces struct {
	known   [3]int32 // for those who knew the entity and still see it, by what they need of its motion
	seated  int32    // for those to whom it is new
	emptied int32    // for those who no longer see it
}

// What a view needs of the motion of an entity that crosses from one of its chunks to another.
const (
	needsNothing = iota
	needsFull
	needsRough
)

// openBinary puts a route's piece in the plan of a watcher that sees where the route leads, if it needs one.
func (f *Feed) openBinary(w *Watcher, key *route, p *binaryPieces) {
	crosses := key.from != key.to
	if key.asLeg && !crosses || w.lacks(key.to, key.shard) {
		return
	}
	index, kind := &p.seated, Updates
	if key.knew(w) {
		if index = &p.known[needsNothing]; crosses {
			index, kind = &p.known[needs(w.holding(key.from), w.holding(key.to), key.recent)], Motion
		}
	}
	plan := f.plan(w)
	plan.entities = append(plan.entities, f.frame.startSections(index, kind))
}

// needs keeps what a view has of an entity as fresh and as exact as the rest of the chunk that it enters.
func needs(from, to *holding, recent bool) int {
	late := from.motionAt < to.motionAt && (recent || from.motionAt < from.beatAt)
	switch {
	case (to.exact || !to.rough) && (late || from.rough):
		return needsFull
	case late:
		return needsRough
	}
	return needsNothing
}

func (f *Feed) writeBinary(c *world.Change, way passage, p binaryPieces) {
	if p == noPieces.binary {
		return
	}
	into := func(index int32) *compact.Sections { return &f.frame.pieces[index].Sections }
	if p.emptied != none {
		f.writer.BeginPage(into(p.emptied), way.from.Plot)
		f.writer.Empty(way.fromSlot)
		f.writer.End()
	}
	if p.seated != none {
		f.world.View(c.Entity, components.PublicKinds, &f.doc)
		f.writer.BeginPage(into(p.seated), way.to.Plot)
		f.writer.Entity(way.toSlot, &f.doc, compact.Full)
		f.writer.End()
	}
	for need, index := range p.known {
		if index != none {
			f.writeKnown(into(index), c, way, need)
		}
	}
}

func (f *Feed) writeKnown(into *compact.Sections, c *world.Change, way passage, need int) {
	if way.from != way.to {
		var movement *components.Movement
		if need != needsNothing && way.fits {
			movement = f.world.Movements.Get(c.Entity)
		}
		precision := [...]compact.Precision{needsFull: compact.Full, needsRough: compact.Rough}[need]
		f.writer.Cross(into, compact.Crossing{From: way.from.Plot, To: way.to.Plot, FromSlot: way.fromSlot, ToSlot: way.toSlot},
			f.world.Transforms.Get(c.Entity), movement, precision)
	}
	public := c.Kinds & components.PublicKinds
	if public == 0 || way.asLeg {
		return
	}
	if public&motionKinds != 0 { // the view may have missed a leg, and will be sent none in its place
		public |= f.world.Kinds(c.Entity) & motionKinds
	}
	f.record = f.appendChanged(appendID(f.record[:0], f.idOf(c)), c.Entity, public)
	f.writer.BeginRecords(into, len(f.record))
	into.Bytes = append(into.Bytes, f.record...)
}
