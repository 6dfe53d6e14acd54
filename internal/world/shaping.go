package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
)

// ShapedChunk is how a chunk's ground differs from the seed's, as it is stored. All are in memory, since a height may
// be asked for anywhere. It counts against whoever first shaped it, until all of it is restored.
type ShapedChunk struct {
	Chunk   components.Chunk
	By      components.PlayerID
	LiftsMm *terrain.Lifts
}

func (s *ShapedChunk) key() []byte { return groundRows.key(appendRegion(Region(s.Chunk), nil)) }

type shapers struct {
	byChunk map[components.Chunk]components.PlayerID
	counts  map[components.PlayerID]int
}

// ChunksShaped returns how many shaped chunks count against a player.
func (w *World) ChunksShaped(player components.PlayerID) int { return w.shapers.counts[player] }

func (w *World) fileShaped(s *ShapedChunk) {
	if w.shapers.byChunk == nil {
		w.shapers = shapers{map[components.Chunk]components.PlayerID{}, map[components.PlayerID]int{}}
	}
	if by, was := w.shapers.byChunk[s.Chunk]; was {
		w.shapers.counts[by]--
		delete(w.shapers.byChunk, s.Chunk)
	}
	if w.Terrain.SetLifts(s.Chunk, s.LiftsMm); s.LiftsMm != nil {
		w.shapers.byChunk[s.Chunk] = s.By
		w.shapers.counts[s.By]++
	}
}

// AreaOf returns the rectangle of a change's points.
func (w *World) AreaOf(change *terrain.Change) geom.Rect {
	step, far := w.Terrain.StepMeters(), change.Far()
	return geom.Rect{
		MinX: float64(change.Corner.Column) * step, MinZ: float64(change.Corner.Row) * step,
		MaxX: float64(far.Column) * step, MaxZ: float64(far.Row) * step,
	}
}

// ShapedBy returns the rows that a change would leave. One with no lifts is natural again.
func (w *World) ShapedBy(change *terrain.Change, by components.PlayerID) (rows []*ShapedChunk) {
	for at, rise := range change.Moved() {
		chunk := at.Chunk()
		i := slices.IndexFunc(rows, func(s *ShapedChunk) bool { return s.Chunk == chunk })
		if i < 0 {
			lifts := *cmp.Or(w.Terrain.LiftsOf(chunk), new(terrain.Lifts))
			i, rows = len(rows), append(rows, &ShapedChunk{chunk, cmp.Or(w.shapers.byChunk[chunk], by), &lifts})
		}
		rows[i].LiftsMm[at.Index()] += int16(rise)
	}
	for _, s := range rows {
		if *s.LiftsMm == (terrain.Lifts{}) {
			s.LiftsMm = nil
		}
	}
	return rows
}

// Shape moves ground that is in memory, with whoever stands on it, and returns how many things were there.
func (w *World) Shape(change *terrain.Change, rows []*ShapedChunk) (things int) {
	area := w.AreaOf(change).Grown(w.Terrain.StepMeters() - 0.001)
	var standing []standing
	w.alterGround(area.Grown(wild.ReachMeters), func() {
		standing, things = w.standingIn(area)
		for _, s := range rows {
			if w.fileShaped(s); s.LiftsMm == nil {
				w.writes.batch.Delete(s.key())
			} else {
				w.writes.batch.Set(s.key(), codec.Append(nil, s))
			}
		}
		w.Ground.Resurvey(area.Grown(wild.ReachMeters))
		for _, s := range standing {
			if to, moves := w.carried(s); moves && !w.gravity.Falling(s.walker) {
				w.Walkers.SetHeight(s.walker, to.Y)
			}
		}
	})
	for _, s := range standing {
		if to, moves := w.carried(s); moves && w.gravity.Falling(s.walker) { // the ground has come up to meet it
			w.Relocate(s.walker, components.Transform{Position: to, Yaw: w.Transforms.Get(s.walker).Yaw})
		}
	}
	w.gravity.Unsettle(area)
	for chunk := range w.Chunks(area) {
		if !slices.Contains(w.changes.reshaped, chunk) {
			w.changes.reshaped = append(w.changes.reshaped, chunk)
		}
	}
	return things
}

// standing is a walker that is not on a leg, before its ground moves.
type standing struct {
	walker    ecs.Entity
	at        components.Vec3
	onTerrain bool
}

func (w *World) standingIn(area geom.Rect) (found []standing, things int) {
	const touchingMeters = 0.01
	for chunk := range w.Chunks(area) {
		for e := range w.In(chunk) {
			if things++; !w.Movements.Has(e) || w.Movements.Target(e).Set || w.rides.byRider[e] != nil {
				continue
			}
			if at := w.Position(e); area.Holds(at.X, at.Z) {
				found = append(found, standing{e, at, math.Abs(at.Y-w.Terrain.HeightAt(at.X, at.Z)) <= touchingMeters})
			}
		}
	}
	return found, things
}

// carried returns where the ground has taken a walker that was on it, or that it would have buried.
func (w *World) carried(s standing) (to components.Vec3, moves bool) {
	to = s.at
	if to.Y = components.Round(w.Terrain.HeightAt(to.X, to.Z)); to.Y == s.at.Y || !s.onTerrain && to.Y < s.at.Y {
		return to, false
	}
	to, _ = w.Ground.Surface(to, components.OwnerID{})
	return to, true
}

// DrainReshaped returns the chunks whose ground has moved since the last call.
func (w *World) DrainReshaped() (chunks []components.Chunk) {
	chunks, w.changes.reshaped = w.changes.reshaped, nil
	return chunks
}
