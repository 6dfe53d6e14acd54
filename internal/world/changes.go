package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// Marks hold the kinds of component that changed, and these.
const (
	regranted  ecs.Mask = 1 << 61 // the claim under it changed
	crossed    ecs.Mask = 1 << 62
	everything ecs.Mask = 1 << 63
)

// changes is what watchers have not been told.
type changes struct {
	unshown  ecs.Marks
	gone     []Change
	goneAt   map[components.EntityID]int // indexes gone
	change   Change
	notices  []Notice
	reshaped []components.Chunk
}

// Change is how an entity differs from what watchers last heard.
type Change struct {
	Entity    ecs.Entity // zero if it has gone
	ID        components.EntityID
	From, To  components.Optional[components.Chunk] // null before it came, and after it went
	Kinds     components.Kind                       // that changed; of one that has gone, all that it had
	Slot      uint32                                // what [World.SetSlot] last gave it
	Whole     bool                                  // more than its components changed
	Regranted bool                                  // who may inspect it may have changed
}

// Changed notes that some of an entity's components were written, added or removed.
func (w *World) Changed(e ecs.Entity, kinds components.Kind) {
	w.changes.unshown.Mark(e, ecs.Mask(kinds))
	w.save(e)
}

// save has a thing's row written with the next commit, and counts that work now, against whoever causes it.
func (w *World) save(e ecs.Entity) {
	w.writes.unsaved.Mark(e, everything)
	w.budget.worked += w.rowCost(e)
}

func (w *World) show(e ecs.Entity) {
	w.changes.unshown.Mark(e, everything)
	// What leaves and returns between two frames was never gone: a body, or a thing that is made again.
	c, id := &w.changes, w.Identities.Get(e).ID
	if i, left := c.goneAt[id]; left {
		f, last := w.filings.Get(e), len(c.gone)-1
		f.shown, f.shownIn, f.slot = true, c.gone[i].From.Value, c.gone[i].Slot
		c.gone[i], c.goneAt[c.gone[last].ID] = c.gone[last], i
		c.gone = c.gone[:last]
		delete(c.goneAt, id)
	}
}

func (w *World) hide(e ecs.Entity) {
	if f := w.filings.Get(e); f.shown {
		c, id := &w.changes, w.Identities.Get(e).ID
		if c.goneAt == nil {
			c.goneAt = map[components.EntityID]int{}
		}
		c.goneAt[id] = len(c.gone)
		c.gone = append(c.gone, Change{ID: id, From: components.Some(f.shownIn), Kinds: w.Kinds(e), Slot: f.slot})
	}
}

// SetSlot keeps a number for the feed, which comes back with the entity's changes.
func (w *World) SetSlot(e ecs.Entity, slot uint32) { w.filings.Get(e).slot = slot }

// Slot returns what [World.SetSlot] last gave an entity.
func (w *World) Slot(e ecs.Entity) uint32 { return w.filings.Get(e).slot }

// DrainChanges reports each entity that has changed since the last call, once. The visit must change nothing.
// A live entity's ID is left out, since most changes are never looked at.
func (w *World) DrainChanges(visit func(*Change)) {
	for i := range w.changes.gone {
		visit(&w.changes.gone[i])
	}
	w.changes.gone, w.changes.goneAt = w.changes.gone[:0], nil
	w.changes.unshown.DrainAhead(w.filings.Prefetch, func(e ecs.Entity, mask ecs.Mask) {
		f := w.filings.Get(e)
		if f == nil {
			return
		}
		w.changes.change = Change{
			Entity: e, From: components.Optional[components.Chunk]{Value: f.shownIn, Set: f.shown}, Slot: f.slot,
			Kinds: components.Kind(mask) & components.AllKinds, Whole: mask&everything != 0, Regranted: mask&regranted != 0,
		}
		if mask&(crossed|everything) != 0 {
			f.shownIn, _ = w.Grid.ChunkOf(e)
		}
		f.shown, w.changes.change.To = true, components.Some(f.shownIn)
		visit(&w.changes.change)
	})
}
