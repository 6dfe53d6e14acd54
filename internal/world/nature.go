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

// Natural objects are not in the tables. They are worked out when asked for, from the terrain and from the scars of
// the regions that are in memory.

// Scars returns what has been done to the natural objects of a chunk that is in memory.
func (w *World) Scars(chunk components.Chunk) wild.Scars { return w.scars[chunk] }

// Wild yields the natural objects that stand in an area that is in memory.
func (w *World) Wild(area geom.Rect) iter.Seq[wild.Thing] {
	return func(yield func(wild.Thing) bool) {
		for o := range w.Terrain.Objects(area.MinX, area.MinZ, area.MaxX, area.MaxZ) {
			if t, stands := w.scars[w.Grid.ChunkAt(o.At.X, o.At.Z)].Of(o); stands && w.Bounds().Holds(o.At.X, o.At.Z) && !yield(t) {
				return
			}
		}
	}
}

// FindWild returns the natural object with an id, or nil if the id is not that of one. Its errors are those of [World.Find].
func (w *World) FindWild(id components.EntityID, toll Toll) (*wild.Thing, error) {
	o, natural := w.Terrain.Object(id)
	if !natural || !w.Bounds().Holds(o.At.X, o.At.Z) {
		return nil, nil
	}
	if err := w.Need(geom.Around(o.At, 0), toll); err != nil {
		return nil, err
	}
	t, stands := w.scars[w.Grid.ChunkAt(o.At.X, o.At.Z)].Of(o)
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

// Fell removes natural objects for good.
func (w *World) Fell(things ...wild.Thing) {
	news := map[components.Chunk]*wire.WorldUpdate{}
	for _, t := range things {
		chunk := w.scar(&t, wild.Scar{ID: t.ID, Gone: true})
		if obstacle, solid := t.Obstacle(); solid {
			w.Walkers.Disturb(obstacle.Reach(), w.now, func() { w.Ground.Uproot(obstacle) })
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
func (w *World) Gathered(t *wild.Thing, scar wild.Scar) {
	changed := struct {
		ID         components.EntityID `json:"Id"`
		Components components.Set
	}{t.ID, components.Set{Growth: scar.Growth, Water: scar.Water}}
	news := &wire.WorldUpdate{Ticks: w.now, Entities: []jsontext.Value{codec.Append(nil, changed)}}
	w.Announce(Notice{Message: news, Chunks: []components.Chunk{w.scar(t, scar)}})
}

func (w *World) scar(t *wild.Thing, scar wild.Scar) components.Chunk {
	chunk := w.Grid.ChunkAt(t.At.X, t.At.Z)
	at := w.regionOf(chunk)
	w.occupy(at)
	scars, added := w.scars[chunk].With(scar)
	if w.scars[chunk] = scars; added {
		w.rowsIn.add(at, +1)
	}
	w.batch.Set(scarRows.key(at.append(nil), scar.ID[:]), codec.Append(nil, scar))
	return chunk
}

// readScars runs on a worker.
func (w *World) readScars(at Region) (map[components.Chunk]wild.Scars, error) {
	scars := map[components.Chunk]wild.Scars{}
	return scars, scanPrefix(w.store, scarRows.key(at.append(nil)), func(scar *wild.Scar) {
		if o, exists := w.Terrain.Object(scar.ID); exists {
			chunk := w.Grid.ChunkAt(o.At.X, o.At.Z)
			scars[chunk] = append(scars[chunk], *scar) // the keys are in the order of the ids
		}
	})
}
