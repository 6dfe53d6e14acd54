package feed

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
)

const (
	// frameSnapshotBytes bounds what one frame encodes, and so what arrivals can take of a tick and of the frame sender.
	frameSnapshotBytes = 6 << 20
	// leastSnapshotBytes is what it may encode however late its pass is.
	leastSnapshotBytes = 1 << 20
	// watcherSnapshotBytes bounds what one frame sends a watcher, before compression.
	watcherSnapshotBytes = 2 << 20
	// terrainBytes is what a chunk counts for with nothing on it, for the work of its terrain.
	terrainBytes = 16 << 10
	// landscapeBytes is that against a frame, where the terrain must be worked out: it keeps the frame sender within its
	// time.
	landscapeBytes = 48 << 10
	// packingRatio is about the least that compression divides a snapshot's size by.
	packingRatio = 4
)

// partKey names a chunk's snapshot, or one shard of a crowded chunk.
type partKey struct {
	chunk components.Chunk
	shard int16 // or none
}

// part is a snapshot or a shard that this frame has encoded.
type part struct {
	number int   // its key in guarded
	index  int32 // among the frame's snapshots, or its pieces; none for an empty shard
}

// allowance is what one frame may send a watcher of snapshots and shards. Each frame in flight may add as much to
// what is queued, and together they must not fill the queue.
func (f *Feed) allowance() int {
	return min(watcherSnapshotBytes, f.world.Config.Transport.MaxQueuedBytes/(framesInFlight+1))
}

// sendSnapshots gives watchers the chunks that they lack, nearest first and one each in turn, as fast as each reads.
func (f *Feed) sendSnapshots() {
	perSecond := float64(f.world.Config.Transport.ViewChunksPerSecond)
	f.hungry = f.hungry[:0]
	for i := range f.watchers {
		w := f.watchers[(f.turn+i)%len(f.watchers)]
		w.tokens = min(w.tokens+perSecond*float64(f.elapsed())/framesPerSecond, perSecond)
		w.next, w.allowance, w.credit = 0, f.allowance(), min(w.credit, 0)+f.share.credit
		wanting := w.unseen + len(w.filling)
		if w.binary != nil {
			wanting += w.binary.paused
		}
		if wanting > 0 && w.Sink.Queued() <= w.allowance/4 {
			f.hungry = append(f.hungry, w)
		}
	}
	f.turn++
	for len(f.hungry) > 0 && !f.full() {
		// One that is given nothing has had all that it may, unless the frame has just filled.
		f.hungry = slices.DeleteFunc(f.hungry, func(w *Watcher) bool { return !f.giveNext(w) && !f.full() })
	}
	// When more are arriving than a frame can serve in order, each takes whatever it lacks that another was sent.
	for _, w := range f.hungry {
		for chunk, ok := f.nextUnseen(w); ok; chunk, ok = f.nextUnseen(w) {
			f.giveChunk(w, chunk)
			w.next++
		}
		for more := true; more; {
			more = f.giveShard(w) || f.givePage(w)
		}
	}
	clear(f.hungry)
	f.forgetCrowds()
}

// giveNext reports whether it gave a watcher anything.
func (f *Feed) giveNext(w *Watcher) bool {
	if f.givePage(w) {
		return true
	}
	if chunk, ok := f.nextUnseen(w); ok {
		return f.giveChunk(w, chunk)
	}
	return f.giveShard(w)
}

func (f *Feed) giveChunk(w *Watcher, chunk components.Chunk) bool {
	if w.binary != nil {
		return f.giveLand(w, chunk)
	}
	return f.giveSnapshot(w, chunk)
}

// full reports whether the frame has encoded all that it may for arrivals.
func (f *Feed) full() bool {
	return f.budget <= 0 || f.budget <= frameSnapshotBytes-leastSnapshotBytes && f.late()
}

func (w *Watcher) mayTakeMore() bool {
	return w.allowance > 0 && (w.binary == nil || w.binary.room > 0) && w.Sink.Room()
}

// nextUnseen returns the nearest chunk that a watcher lacks, if it may be sent one now.
func (f *Feed) nextUnseen(w *Watcher) (components.Chunk, bool) {
	if !w.mayTakeMore() || !f.mayLoad(w) {
		return components.Chunk{}, false
	}
	for ; w.tokens >= 1 && w.unseen > 0 && w.next < len(f.spiral); w.next++ {
		offset, radius := f.spiral[w.next], w.view.side/2
		chunk := components.Chunk{X: w.view.min.X + radius + offset.X, Z: w.view.min.Z + radius + offset.Z}
		if !w.view.holds(chunk) || w.seen[w.cell(chunk)] {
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

// giveSnapshot reports false if the snapshot has yet to be encoded, and the frame is full.
func (f *Feed) giveSnapshot(w *Watcher, chunk components.Chunk) bool {
	key := partKey{chunk, none}
	p, shared := f.parts[key]
	if !shared {
		if f.full() {
			return false
		}
		p = f.encodeSnapshot(chunk)
		f.parts[key] = p
	}
	plan := f.plan(w)
	plan.snapshots = append(plan.snapshots, p.index)
	f.see(w, chunk)
	if c := f.crowds[chunk]; c != nil {
		c.fillers++
		w.filling = append(w.filling, filling{chunk: chunk})
	}
	f.finishGiving(w, p, len(f.frame.snapshots[p.index].Bytes)+terrainBytes)
	return true
}

// finishGiving adds what a watcher may inspect in a part, and counts all of the part against the watcher.
func (f *Feed) finishGiving(w *Watcher, p part, bytes int) {
	bytes += f.giveGuarded(w, p)
	w.allowance -= bytes
	f.expect(w, w.packed(bytes))
	f.loaded(w, w.packed(bytes))
}

// packed returns about how large some JSON is as it travels.
func (w *Watcher) packed(bytes int) int {
	if w.Sink.Deflates() {
		return bytes / packingRatio
	}
	return bytes
}

func (f *Feed) expect(w *Watcher, bytes int) {
	f.plan(w).expected += bytes
	w.Sink.Expect(bytes)
}

// giveGuarded adds what a watcher may inspect in a part, and returns its size.
func (f *Feed) giveGuarded(w *Watcher, p part) (bytes int) {
	plan := f.plan(w)
	lists := [2][]int32{f.guarded[guardedFor{part: p.number}]}
	if !w.Player.IsZero() {
		lists[1] = f.guarded[guardedFor{p.number, w.Player}]
	}
	for _, list := range lists {
		for _, index := range list {
			plan.rest = append(plan.rest, index)
			bytes += len(f.frame.pieces[index].Bytes)
		}
	}
	return bytes
}

func (f *Feed) newPart(index int32) part {
	clear(f.circlePieces)
	f.lastPart++
	return part{f.lastPart, index}
}

// survey notes what the frame sender needs in order to write a chunk's terrain, claim and natural objects.
func (f *Feed) survey(chunk components.Chunk) int32 {
	f.turn++
	index := f.frame.newSnapshot(chunk)
	s := &f.frame.snapshots[index]
	s.claim, s.overrides = f.world.Claims.Text(chunk), f.world.NaturalOverrides(chunk)
	s.area = f.world.ChunkRect(chunk).Within(f.world.Bounds())
	if f.world.Config.World.Terrain == terrain.Natural {
		f.budget -= landscapeBytes
	} else {
		f.budget -= terrainBytes
	}
	return index
}

// encodeSnapshot leaves the entities out if they are over half of an allowance: the chunk is then crowded.
func (f *Feed) encodeSnapshot(chunk components.Chunk) part {
	p := f.newPart(f.survey(chunk))
	s := &f.frame.snapshots[p.index]
	if f.crowds[chunk] != nil {
		return p
	}
	private, most := 0, f.allowance()/2
	for e := range f.world.In(chunk) {
		f.world.View(e, components.PublicKinds, &f.doc)
		s.Bytes = codec.AppendEntity(s.next(), &f.doc.Entity, components.PublicKinds)
		private += f.guard(p, e)
		if len(s.Bytes)+private > most {
			f.budget -= len(s.Bytes) + private
			f.crowds[chunk], s.Bytes = new(crowd), s.Bytes[:0]
			p.number = none // nothing that has been guarded goes with it
			return p
		}
	}
	f.budget -= len(s.Bytes) + private
	return p
}
