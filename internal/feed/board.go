package feed

import (
	"hash/maphash"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire/compact"
	"github.com/throng/throng/internal/world"
)

// stamp is a frame's number, from 1. It lasts a run of 13 years.
type stamp uint32

const motionKinds = components.KindTransform | components.KindMovement

// seatingBytes is what it counts against a frame to give one entity its slot in a new board.
const seatingBytes = 96

// board is the slots of a chunk, for as long as a binary view holds it. A slot is an entity's short id.
type board struct {
	compact.Plot
	holders int
	slots   []slot
	free    []uint32 // in the order that they were emptied
	// The latest of the slots' stamps.
	changedAt, movedAt stamp

	legs          int     // begun in this second
	legsPerSecond float32 // lately
	stirredAt     stamp   // when a leg last began here
	beatAt        stamp   // when far watchers were last offered its legs

	sharedAt stamp // the frame of the fields below
	land     int32
	batches  []batch
}

type slot struct {
	entity    ecs.Entity // zero if it is empty
	gait      uint64     // a hash of all about its movement that a leg leaves out; zero if it cannot be sent legs
	changedAt stamp      // in any way but by a leg
	movedAt   stamp
}

// strollSeconds is about how long a leg lasts, for a guess at a new board's rate.
const strollSeconds = 6

// boardOf follows the frame's changes, so that each thing is where its watchers believe it to be.
func (f *Feed) boardOf(chunk components.Chunk) *board {
	b := f.boards[chunk]
	if b != nil {
		return b
	}
	area := f.world.ChunkRect(chunk)
	baseMm, _ := f.world.Terrain.Sample(int64((area.MinX+area.MaxX)*500), int64((area.MinZ+area.MaxZ)*500))
	b = &board{Plot: compact.Plot{Chunk: chunk, BaseMm: int64(baseMm)}, changedAt: f.now, stirredAt: f.now}
	f.boards[chunk] = b
	type resident struct {
		id components.EntityID
		ecs.Entity
	}
	var residents []resident
	for e := range f.world.In(chunk) {
		residents = append(residents, resident{f.world.Identities.Get(e).ID, e})
	}
	slices.SortFunc(residents, func(a, b resident) int { return a.id.Compare(b.id) }) // ids in order are shorter
	b.slots = make([]slot, len(residents))
	for i, r := range residents {
		b.slots[i] = slot{entity: r.Entity, gait: f.gaitOf(r.Entity), changedAt: f.now}
		f.world.SetSlot(r.Entity, uint32(i))
		if m := f.world.Movements.Get(r.Entity); m != nil && m.Target.Set {
			b.legsPerSecond += 1.0 / strollSeconds
		}
	}
	f.budget -= seatingBytes * len(residents)
	return b
}

func (f *Feed) gaitOf(e ecs.Entity) uint64 {
	m := f.world.Movements.Get(e)
	if m == nil || !compact.Fits(f.world.Transforms.Get(e), m, f.world.Now()) {
		return 0
	}
	gait := compact.Gait(*m)
	gait.Home = m.Home
	return maphash.Comparable(f.shardSeed, gait) | 1
}

func (b *board) change(index uint32, now stamp) { b.slots[index].changedAt, b.changedAt = now, now }

// take returns an empty slot. It is never one that was emptied in this frame, whose pieces come in no fixed order.
func (b *board) take(now stamp) (index uint32) {
	if len(b.free) > 0 && b.slots[b.free[0]].changedAt < now {
		index, b.free = b.free[0], b.free[1:]
		return index
	}
	b.slots = append(b.slots, slot{})
	return uint32(len(b.slots) - 1)
}

// passage is what a change did to the boards. Either may be nil.
type passage struct {
	from, to         *board
	fromSlot, toSlot uint32
	asLeg, recent    bool // as in [route]
	fits             bool // its motion can be written in binary
}

// refile brings the boards up to date with a change.
func (f *Feed) refile(c *world.Change) (p passage) {
	if len(f.boards) == 0 {
		return p
	}
	if c.From.Set {
		p.from, p.fromSlot, p.toSlot = f.boards[c.From.Value], c.Slot, c.Slot
	}
	if p.to = p.from; c.From != c.To {
		if p.to = nil; c.To.Set {
			p.to = f.boards[c.To.Value]
		}
	}
	var s slot
	if p.from != nil {
		s = p.from.slots[p.fromSlot]
		if p.from != p.to {
			p.from.slots[p.fromSlot], p.from.free = slot{}, append(p.from.free, p.fromSlot)
			p.from.change(p.fromSlot, f.now)
			p.recent = s.movedAt > p.from.beatAt
		}
	}
	if p.to == nil {
		return p
	}
	if p.from != p.to {
		p.toSlot = p.to.take(f.now)
		f.world.SetSlot(c.Entity, p.toSlot)
	}
	moved := c.Kinds&motionKinds != 0
	if known := p.from != nil && !c.Whole; moved || !known {
		gait := f.gaitOf(c.Entity)
		p.asLeg = known && gait != 0 && gait == s.gait && c.Kinds&components.PublicKinds&^motionKinds == 0
		s.gait, s.movedAt = gait, 0 // unless it goes as a leg, it goes at once to all
	}
	if p.asLeg {
		s.movedAt, p.to.stirredAt = f.now, f.now
		p.to.legs++
	}
	s.entity, p.fits = c.Entity, s.gait != 0
	p.to.slots[p.toSlot], p.to.movedAt = s, max(p.to.movedAt, s.movedAt)
	if p.from != p.to || c.Regranted || !p.asLeg || c.Kinds&^motionKinds != 0 {
		p.to.change(p.toSlot, f.now)
	}
	return p
}

// beatFrames is the least time between two of a chunk's beats.
const beatFrames = framesPerSecond / 2

// keepBeats follows the frame's changes. A beat waits a little for a frame in which legs begin, so that it falls into
// step with a chunk's wanderers, who set off together.
func (f *Feed) keepBeats() {
	for _, b := range f.boards {
		if since := f.now - b.beatAt; since >= beatFrames && b.stirredAt == f.now || since >= beatFrames+2 &&
			(b.movedAt > b.beatAt || since >= framesPerSecond) {
			b.beatAt = f.now
		}
		if f.now%framesPerSecond == 0 {
			if b.legsPerSecond, b.legs = (b.legsPerSecond+float32(b.legs))/2, 0; f.now-b.stirredAt > quietFrames {
				b.legsPerSecond = 0
			}
		}
	}
}

// quietFrames is how long after its last leg began a chunk costs nothing, and so is exact for all.
const quietFrames = 2 * framesPerSecond

// share forgets what the board has encoded for earlier frames.
func (b *board) share(now stamp) {
	if b.sharedAt != now {
		b.sharedAt, b.land, b.batches = now, none, b.batches[:0]
	}
}
