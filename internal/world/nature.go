package world

import (
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
)

// Natural objects are not in the tables. They are worked out when asked for, from the terrain and from the overrides of
// the regions that are in memory.

// NaturalOverrides returns what has been done to the natural objects of a chunk that is in memory.
func (w *World) NaturalOverrides(chunk components.Chunk) wild.NaturalOverrides {
	return w.overrides[chunk]
}

// Wild yields the natural objects that stand in an area that is in memory.
func (w *World) Wild(area geom.Rect) iter.Seq[wild.Thing] {
	return func(yield func(wild.Thing) bool) {
		for o := range w.Terrain.Objects(area.MinX, area.MinZ, area.MaxX, area.MaxZ) {
			if t, stands := w.overrides[w.Grid.ChunkAt(o.At.X, o.At.Z)].Of(o); stands && w.Bounds().Holds(o.At.X, o.At.Z) &&
				!yield(t) {
				return
			}
		}
		if len(w.overrides) > 0 {
			w.planted(area)(yield)
		}
	}
}

func (w *World) planted(area geom.Rect) iter.Seq[wild.Thing] {
	return func(yield func(wild.Thing) bool) {
		for chunk := range w.Chunks(area) {
			for t := range w.overrides[chunk].Planted(w.Terrain, area) {
				if !yield(t) {
					return
				}
			}
		}
	}
}

// FindWild returns the natural object with an id, or nil if the id is not that of one. Its errors are those of
// [World.Find].
func (w *World) FindWild(id components.EntityID, loadLimiter RegionLoadLimiter) (*wild.Thing, error) {
	o, natural := w.Terrain.Object(id)
	if !natural || !w.Bounds().Holds(o.At.X, o.At.Z) {
		return nil, nil
	}
	if err := w.Need(geom.Around(o.At, 0), loadLimiter); err != nil {
		return nil, err
	}
	t, stands := w.overrides[w.Grid.ChunkAt(o.At.X, o.At.Z)].Of(o)
	if !stands {
		return nil, wire.Refuse(wire.NotFound, "There is no entity %v: it has been removed.", id)
	}
	return &t, nil
}

// Under returns the natural objects that a thing with some bounds would stand on. A draped one follows the ground.
func (w *World) Under(box geom.Box, draped bool) (found []wild.Thing) {
	for t := range w.Wild(box.Footprint().Grown(wild.ReachMeters)) {
		other := t.Box()
		if other.Min.Y = -geom.StepHeight; draped {
			other.At.Y = box.At.Y
		}
		if box.Overlaps(&other) {
			found = append(found, t)
		}
	}
	return found
}

// Fell removes natural objects. A planted one leaves no row behind.
func (w *World) Fell(things ...wild.Thing) {
	news := map[components.Chunk]*wire.WorldUpdate{}
	for _, t := range things {
		chunk := w.Grid.ChunkAt(t.At.X, t.At.Z)
		if t.Planted() {
			w.dropOverride(&t)
			w.writes.plants.add(t.Override().Planter, -1)
		} else {
			w.markGone(&t)
		}
		if obstacle, solid := t.Obstacle(); solid {
			w.alterGround(obstacle.Reach(), func() { w.Ground.Uproot(obstacle) })
			w.gravity.Unsettle(obstacle.Reach())
		}
		if news[chunk] == nil {
			news[chunk] = &wire.WorldUpdate{Ticks: w.now}
			w.Announce(Notice{Message: news[chunk], Chunks: []components.Chunk{chunk}})
		}
		news[chunk].Removed = append(news[chunk].Removed, t.ID)
	}
}

// Gathered notes what using a natural object has left of it.
func (w *World) Gathered(t *wild.Thing, override wild.NaturalOverride) {
	w.announceWild(w.override(t, override), struct {
		ID         components.EntityID `json:"Id"`
		Components components.Set
	}{t.ID, components.Set{Growth: override.Growth, Water: override.Water}})
}

// announceWild tells a chunk's watchers of an entity, or of some of one.
func (w *World) announceWild(chunk components.Chunk, entity any) {
	news := &wire.WorldUpdate{Ticks: w.now, Entities: []jsontext.Value{codec.Append(nil, entity)}}
	w.Announce(Notice{Message: news, Chunks: []components.Chunk{chunk}})
}

// dropOverride forgets an override that the object has.
func (w *World) dropOverride(t *wild.Thing) {
	chunk := w.Grid.ChunkAt(t.At.X, t.At.Z)
	at := w.regionOf(chunk)
	if w.overrides[chunk] = w.overrides[chunk].Without(t.ID); len(w.overrides[chunk]) == 0 {
		delete(w.overrides, chunk)
	}
	w.writes.rowsIn.add(at, -1)
	w.writes.batch.Delete(overrideRows.key(appendRegion(at, nil), t.ID[:]))
}

func (w *World) override(t *wild.Thing, override wild.NaturalOverride) components.Chunk {
	chunk := w.Grid.ChunkAt(t.At.X, t.At.Z)
	at := w.regionOf(chunk)
	w.occupy(at)
	overrides, added := w.overrides[chunk].With(override)
	if w.overrides[chunk] = overrides; added {
		w.writes.rowsIn.add(at, +1)
	}
	w.writes.batch.Set(overrideRows.key(appendRegion(at, nil), override.ID[:]), codec.Append(nil, override))
	return chunk
}

// readOverrides runs on a worker.
func (w *World) readOverrides(at Region) (map[components.Chunk]wild.NaturalOverrides, error) {
	overrides := map[components.Chunk]wild.NaturalOverrides{}
	return overrides, scanPrefix(w.store, overrideRows.key(appendRegion(at, nil)), func(override *wild.NaturalOverride) {
		if o, exists := w.Terrain.Object(override.ID); exists {
			chunk := w.Grid.ChunkAt(o.At.X, o.At.Z)
			overrides[chunk] = append(overrides[chunk], *override) // the keys are in the order of the ids
		}
	})
}
