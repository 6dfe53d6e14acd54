package feed

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
)

const (
	// frameSnapshotBytes bounds what one frame encodes, and so what arrivals can take of a tick and of the courier.
	frameSnapshotBytes = 6 << 20
	// watcherSnapshotBytes bounds what one frame sends a watcher, before compression.
	watcherSnapshotBytes = 2 << 20
	// terrainBytes is what a chunk counts for with nothing on it, for the work of its terrain.
	terrainBytes = 16 << 10
	// landscapeBytes is that against a frame, where the terrain must be worked out: it keeps the courier within its time.
	landscapeBytes = 48 << 10
)

// sendSnapshots gives watchers the chunks that they lack, nearest first and one each in turn, as fast as each reads.
func (f *Feed) sendSnapshots() {
	limits := &f.world.Config.Transport
	f.hungry = f.hungry[:0]
	for i := range f.watchers {
		w := f.watchers[(f.turn+i)%len(f.watchers)]
		w.tokens = min(w.tokens+float64(limits.ViewChunksPerSecond)/framesPerSecond, float64(limits.ViewChunksPerSecond))
		// Each frame in flight may add an allowance to what is queued, and together they must not fill the queue.
		w.next, w.allowance = 0, min(watcherSnapshotBytes, limits.MaxQueuedBytes/(framesInFlight+1))
		if w.unseen > 0 && w.Sink.Queued() <= w.allowance/4 {
			f.hungry = append(f.hungry, w)
		}
	}
	budget := frameSnapshotBytes
	for fed := true; fed && budget > 0; {
		fed = false
		for _, w := range f.hungry {
			chunk, ok := f.nextUnseen(w)
			if !ok {
				continue
			}
			if _, shared := f.snapshots[chunk]; !shared {
				if budget <= 0 {
					break
				}
				budget -= f.encodeSnapshot(chunk)
				f.turn++
			}
			f.give(w, chunk)
			fed = true
		}
	}
	// When more are arriving than a frame can serve in order, each takes whatever it lacks that another was sent.
	for _, w := range f.hungry {
		for chunk, ok := f.nextUnseen(w); ok; chunk, ok = f.nextUnseen(w) {
			if _, shared := f.snapshots[chunk]; shared {
				f.give(w, chunk)
			} else {
				w.next++
			}
		}
	}
	clear(f.hungry)
}

// nextUnseen returns the nearest chunk that a watcher lacks, if it may be sent one now.
func (f *Feed) nextUnseen(w *Watcher) (components.Chunk, bool) {
	for ; w.tokens >= 1 && w.allowance > 0 && w.unseen > 0 && w.next < len(f.spiral); w.next++ {
		offset, radius := f.spiral[w.next], w.view.side/2
		chunk := components.Chunk{X: w.view.min.X + radius + offset.X, Z: w.view.min.Z + radius + offset.Z}
		if !w.view.holds(chunk) || *w.slot(chunk) {
			continue
		}
		if f.world.Loaded(chunk) {
			return chunk, true
		}
		if !w.refused { // it is on its way, and those beyond it wait their turn
			break
		}
	}
	return components.Chunk{}, false
}

func (f *Feed) encodeSnapshot(chunk components.Chunk) (cost int) {
	index := f.frame.newSnapshot(chunk)
	f.snapshots[chunk] = index
	s := &f.frame.snapshots[index]
	s.claim, s.area, s.scars = f.world.ClaimText(chunk), f.world.ChunkRect(chunk).Within(f.world.Bounds()), f.world.Scars(chunk)
	for e := range f.world.In(chunk) {
		f.world.View(e, components.PublicKinds, &f.doc)
		s.raw = codec.AppendEntity(s.next(), &f.doc, components.PublicKinds)
		if f.world.Kinds(e)&components.PrivateKinds != 0 {
			f.guard(index, e)
		}
	}
	if f.world.Config.World.Terrain == terrain.Natural {
		return len(s.raw) + landscapeBytes
	}
	return len(s.raw) + terrainBytes
}

func (f *Feed) give(w *Watcher, chunk components.Chunk) {
	index := f.snapshots[chunk]
	s, plan := &f.frame.snapshots[index], f.plan(w)
	plan.snapshots = append(plan.snapshots, index)
	*w.slot(chunk), f.byChunk[chunk] = true, append(f.byChunk[chunk], w)
	w.unseen--
	w.tokens--
	w.allowance -= len(s.raw) + terrainBytes
	f.sendGuarded(w, index, chunk)
}
