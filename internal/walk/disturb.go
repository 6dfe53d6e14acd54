package walk

import (
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// Disturb makes a change to the ground within an area, and sweeps again the legs that pass through it.
// The change may disturb another area, and must not destroy a walker or give it an order.
//
// A leg that the budget has no room for is left stale, and is retraced over the changed ground when there is. Its
// walker is then put back before whatever has come to stand on the leg, even if it had passed.
func (w *Walkers) Disturb(area geom.Rect, now components.Ticks, change func()) {
	// A blocked leg ends just short of its obstacle.
	area = area.Grown(standOffMeters)
	first, hurried := len(w.disturbed), w.budget.Spent()
	for chunk := range w.chunksNear(area) {
		if hurried {
			w.changed.Add(chunk, area)
		} else {
			w.listLegs(chunk, area, now)
		}
	}
	taken := w.disturbed[:first]
	for _, e := range w.disturbed[first:] {
		k := w.load(e)
		k.stale = !w.afford(&k, now)
		if !k.stale {
			w.interrupt(&k, now)
			k.blocked = components.Blocked{}
			w.wait(&k, now, now+1) // in case the budget does not stretch to its next leg
			w.budget.Attended()
			taken = append(taken, e)
		}
		w.store(&k)
	}
	w.disturbed = taken
	change()
	for _, e := range w.disturbed[first:] {
		k := w.load(e)
		if w.afford(&k, now) {
			w.resume(&k, now, now)
			w.budget.Attended()
		}
		w.store(&k)
	}
	w.disturbed = w.disturbed[:first]
}

// chunksNear yields the chunks whose walkers may have a leg through an area: a walker is less than a leg from any
// point of its leg.
func (w *Walkers) chunksNear(area geom.Rect) iter.Seq[components.Chunk] {
	return func(yield func(components.Chunk) bool) {
		near := area.Grown(maxLegMeters + 1)
		from, to := w.Grid.ChunkAt(near.MinX, near.MinZ), w.Grid.ChunkAt(near.MaxX, near.MaxZ)
		for z := from.Z; z <= to.Z; z++ {
			for x := from.X; x <= to.X; x++ {
				if !yield(components.Chunk{X: x, Z: z}) {
					return
				}
			}
		}
	}
}

// listLegs adds to the disturbed those of a chunk's walkers whose legs pass through an area.
func (w *Walkers) listLegs(chunk components.Chunk, area geom.Rect, now components.Ticks) {
	moving := w.Grid.Moving(chunk)
	w.budget.Scanned(len(moving))
	for _, e := range moving {
		// The part of a leg that is behind the walker counts too: its place is found by retracing it.
		target := w.Rows.Target(e)
		if !target.Set || !geom.Between(w.Transforms.Get(e).Position, target.Value).Touches(area) {
			continue
		}
		// One that the budget has held back may have a border still to cross, though its time of arrival has passed.
		s := w.Rows.Load(e)
		if !s.stale && (now < s.arrives || s.chunk != w.chunkAt(target.Value.X, target.Value.Z)) {
			w.disturbed = append(w.disturbed, e)
		}
	}
}

// markStale catches up with the changes that Disturb had no time for, with one look at each chunk however many they
// were.
func (w *Walkers) markStale(now components.Ticks) {
	first := len(w.disturbed)
	for w.changed.Len() > 0 {
		chunk, area := w.changed.Take()
		w.listLegs(chunk, area, min(now, w.advanced))
	}
	for _, e := range w.disturbed[first:] {
		k := w.load(e)
		k.stale, k.due = true, min(k.due, now)
		w.store(&k)
	}
	w.disturbed = w.disturbed[:first]
}
