package feed

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wire"
)

// unloadReshaped takes chunks whose ground has moved from the watchers that take no terrain updates. They are then
// owed a fresh snapshot, like any chunk that they lack.
func (f *Feed) unloadReshaped(chunks []components.Chunk) {
	for _, chunk := range chunks {
		for _, w := range slices.Clone(f.byChunk[chunk]) {
			if !w.TerrainUpdates {
				f.drop(w, chunk)
				w.unseen++
			}
		}
	}
}

// updateReshaped sends the watchers that still see such chunks their heights, and where their natural objects now are.
func (f *Feed) updateReshaped(chunks []components.Chunk) {
	for _, chunk := range chunks {
		if len(f.byChunk[chunk]) == 0 {
			continue
		}
		var patch terrain.Patch
		f.world.Terrain.Fill(&patch, chunk)
		ground, moved := &wire.TerrainUpdate{Chunk: chunk}, &wire.WorldUpdate{Ticks: f.world.Now()}
		for _, millimetres := range patch.HeightsMm {
			ground.Heights = append(ground.Heights, float64(millimetres)/1000)
		}
		for t := range f.world.Wild(f.world.ChunkRect(chunk)) {
			if f.world.Grid.ChunkAt(t.At.X, t.At.Z) == chunk {
				moved.Entities = append(moved.Entities, codec.Append(nil, wire.Changed{
					ID: t.ID, Components: components.Set{Transform: &components.Transform{Position: t.At, Yaw: t.Yaw}},
				}))
			}
		}
		messages := []int32{f.frame.message(ground), f.frame.message(moved)}
		for _, w := range f.byChunk[chunk] {
			p := f.plan(w)
			p.after = append(p.after, messages...)
		}
	}
}
