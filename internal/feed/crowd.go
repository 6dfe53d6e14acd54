package feed

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

const (
	// shards is how many parts a crowded chunk's entities are divided into, by id. A watcher hears of changes only in
	// the shards that it has been sent, so nothing is kept for it about each entity.
	shards = 256
	// sortingBytes is what it counts against a frame to find one entity's shard.
	sortingBytes = 8
)

type shardSet [shards / 64]uint64

func (s *shardSet) holds(shard int16) bool { return s[shard/64]>>(shard%64)&1 != 0 }
func (s *shardSet) add(shard int16)        { s[shard/64] |= 1 << (shard % 64) }

// firstBeyond returns the first shard that another set lacks, or none.
func (s *shardSet) firstBeyond(other *shardSet) int16 {
	for i := range s {
		if word := s[i] &^ other[i]; word != 0 {
			return int16(64*i + bits.TrailingZeros64(word))
		}
	}
	return none
}

func (s shardSet) complement() shardSet {
	for i := range s {
		s[i] = ^s[i]
	}
	return s
}

// crowd is a chunk that holds too much for one message, for as long as somebody has had only some of it.
type crowd struct {
	fillers  int
	sortedAt int // the frame of the fields below
	entities [shards][]ecs.Entity
	encoded  shardSet
}

// filling is how much of a crowd one watcher has been sent.
type filling struct {
	chunk components.Chunk
	sent  shardSet
}

// shardOf is seeded, so that nobody can pick ids that fill one shard.
func (f *Feed) shardOf(id components.EntityID) int16 {
	return int16(maphash.Comparable(f.shardSeed, id) % shards)
}

// lacks reports whether a watcher is not up to date with a shard of a chunk that it sees.
func (w *Watcher) lacks(chunk components.Chunk, shard int16) bool {
	if w.binary != nil {
		return w.binary.paused > 0 && w.holding(chunk).paused
	}
	for i := 0; shard != none && i < len(w.filling); i++ {
		if w.filling[i].chunk == chunk {
			return !w.filling[i].sent.holds(shard)
		}
	}
	return false
}

func (w *Watcher) has(chunk components.Chunk, shard int16) bool {
	return w.sees(chunk) && !w.lacks(chunk, shard)
}

// Awaits reports whether an entity is in the part of a crowded chunk that the watcher has yet to be sent. It belongs
// on the world's goroutine.
func (w *Watcher) Awaits(chunk components.Chunk, id components.EntityID) bool {
	return w.lacks(chunk, w.feed.shardOf(id))
}

// giveShard gives a watcher a shard of the first crowd that it lacks, if it can. It prefers one already encoded.
func (f *Feed) giveShard(w *Watcher) bool {
	if len(w.filling) == 0 || !w.mayTakeMore() || !f.mayLoad(w) {
		return false
	}
	fill := &w.filling[0]
	c, key := f.crowds[fill.chunk], partKey{fill.chunk, none}
	if c.sortedAt == f.frames {
		key.shard = c.encoded.firstBeyond(&fill.sent)
	}
	if key.shard == none {
		if f.full() {
			return false
		}
		key.shard = new(fill.sent.complement()).firstBeyond(&shardSet{})
		f.parts[key] = f.encodeShard(c, key)
	}
	if p := f.parts[key]; p.index != none {
		plan := f.plan(w)
		plan.rest = append(plan.rest, p.index)
		f.finishGiving(w, p, len(f.frame.pieces[p.index].Bytes))
	}
	fill.sent.add(key.shard)
	if fill.sent.complement() == (shardSet{}) {
		f.stopFilling(w, key.chunk)
	}
	return true
}

func (f *Feed) encodeShard(c *crowd, key partKey) part {
	if c.sortedAt != f.frames {
		f.sort(c, key.chunk)
	}
	c.encoded.add(key.shard)
	p := f.newPart(none)
	for _, e := range c.entities[key.shard] {
		index := f.frame.start(&p.index)
		f.writeWhole(&f.frame.pieces[index], e, key.chunk)
		f.budget -= f.guard(p, e)
	}
	if p.index != none {
		f.budget -= len(f.frame.pieces[p.index].Bytes)
	}
	return p
}

func (f *Feed) sort(c *crowd, chunk components.Chunk) {
	c.sortedAt, c.encoded = f.frames, shardSet{}
	for i := range c.entities {
		c.entities[i] = c.entities[i][:0]
	}
	for e := range f.world.In(chunk) {
		list := &c.entities[f.shardOf(f.world.Identities.Get(e).ID)]
		*list = append(*list, e)
		f.budget -= sortingBytes
	}
}

func (f *Feed) stopFilling(w *Watcher, chunk components.Chunk) {
	if i := slices.IndexFunc(w.filling, func(fill filling) bool { return fill.chunk == chunk }); i >= 0 {
		w.filling = slices.Delete(w.filling, i, i+1)
		f.crowds[chunk].fillers--
	}
}

// forgetCrowds waits for the frame's end, since until then a snapshot with no entities may be given to another watcher.
func (f *Feed) forgetCrowds() {
	for chunk, c := range f.crowds {
		if c.fillers == 0 {
			delete(f.crowds, chunk)
		}
	}
}
