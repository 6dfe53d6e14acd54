package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
)

// boxLooks is what working out a thing's bounds counts as.
const boxLooks = 8

// RoomToPlant refuses a planted object that its chunk or its planter has no room for.
func (w *World) RoomToPlant(t *wild.Thing) error {
	limits, chunk := &w.Config.Limits, w.Grid.ChunkAt(t.At.X, t.At.Z)
	switch {
	case w.overrides[chunk].CountPlanted() >= limits.MaxPlantsPerChunk:
		return wire.Refuse(wire.OverLimit, "Chunk (%d, %d) would hold more than MaxPlantsPerChunk (%d). Fell one first.",
			chunk.X, chunk.Z, limits.MaxPlantsPerChunk)
	case w.writes.plants.counts[t.Override().Planter] >= limits.MaxPlantsPerPlayer:
		return wire.Refuse(wire.OverLimit, "You would have planted more than MaxPlantsPerPlayer (%d). Fell one first.",
			limits.MaxPlantsPerPlayer)
	}
	return nil
}

// Crowding returns a natural object that is too near for another to grow, or nil.
func (w *World) Crowding(t *wild.Thing) *wild.Thing {
	for other := range w.Wild(geom.Around(t.At, 2*wild.ReachMeters)) {
		if w.Spend(boxLooks); t.Crowds(&other) {
			return &other
		}
	}
	return nil
}

// InTheWay returns what keeps a sapling from growing, at whatever height: a building, or else something that moves and
// would be caught in its trunk. The ground about it must be in memory.
func (w *World) InTheWay(t *wild.Thing) (found ecs.Entity, blocked bool) {
	body := t.Box()
	own, passage := body.Footprint(), body.Footprint()
	if t.Solid() {
		passage = own.Grown(wild.PassageMeters)
	}
	for _, e := range w.Grid.Within(nil, t.At.X, t.At.Z, w.OverhangMeters()+2*wild.ReachMeters, int64(w.now)) {
		w.Spend(boxLooks)
		if !w.Movements.Has(e) {
			// A road or a rug blocks nobody, so a tree may stand close beside it.
			if box := w.Box(e); box.Covers(own) || w.obstacles[e] != nil && box.Covers(passage) {
				return e, true
			}
		} else if at := w.Walkers.Over(e, w.now); t.Solid() && own.Grown(geom.WalkerRadius).Holds(at.X, at.Z) {
			found, blocked = e, true
		}
	}
	return found, blocked
}

// Sow makes a natural object stand where it did not, on ground that is in memory.
func (w *World) Sow(t *wild.Thing) {
	chunk, override := w.Grid.ChunkAt(t.At.X, t.At.Z), t.Override()
	if override.ID.IsZero() {
		w.dropOverride(t)
	} else {
		w.override(t, override)
	}
	if !override.Planter.IsZero() {
		w.writes.plants.add(override.Planter, +1)
	}
	if obstacle, solid := t.Obstacle(); solid {
		w.alterGround(obstacle.Reach(), func() { w.Ground.Add(obstacle) })
	}
	w.announceWild(chunk, struct {
		components.Entity
		Chunk components.Chunk
	}{t.Entity(w.now), chunk})
}

// Regrow brings back a natural object as it was when it was removed, on ground that is in memory. It reports false if
// the object is there, something has taken its place, or it was planted and there is no room for one more.
func (w *World) Regrow(t *wild.Thing, dryRun bool) bool {
	if _, stands := w.overrides[w.Grid.ChunkAt(t.At.X, t.At.Z)].Of(t.Object); stands {
		return false
	}
	if dryRun {
		return true // what is in its way now may be gone by then
	}
	planted := !t.Override().Planter.IsZero()
	if planted && (w.RoomToPlant(t) != nil || w.Crowding(t) != nil) || w.displaced(t) {
		return false
	}
	for id := range w.Ground.Near(geom.Around(t.At, wild.ReachMeters)) {
		if e, built := w.Lookup(id); built {
			if box, own := w.Box(e), t.Box(); box.Overlaps(&own) {
				return false
			}
		}
	}
	w.Sow(t)
	return true
}

// displaced reports whether something has been planted too near the place of a wild object.
func (w *World) displaced(t *wild.Thing) bool {
	for other := range w.planted(geom.Around(t.At, 2*wild.ReachMeters)) {
		if t.Crowds(&other) {
			return true
		}
	}
	return false
}
