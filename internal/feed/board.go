package feed

import (
	"hash/maphash"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire/compact"
	"github.com/throng/throng/internal/world"
)

// stamp is a frame's time, in tenths of a second from 1. Frames that are left out are counted too.
// It lasts a run of 13 years.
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
	beats         bool    // far watchers are offered its legs in this frame
	beatAt        stamp   // when they last were before

	sharedAt stamp // the frame of the fields below
	land     int32
	batches  []batch
	routes   []int32 // that lead to it or from it
	starts   []start // of the legs that have begun here, in this frame and the few before it
}

type slot struct {
	entity    ecs.Entity // zero if it is empty
	gait      uint64     // a hash of all about its movement that a leg leaves out; zero if it cannot be sent legs
	changedAt stamp      // in any way but by a leg
	movedAt   stamp
	home      uint32 // a hash of its Home,
	homedAt   stamp  // and when a leg last changed that
	// A leg that only goes on along the last one's line is no news to a rough view until that one is nearly over.
	turnedAt stamp            // when it last had a leg that was
	line     uint32           // a hash of that leg's line,
	endsAt   components.Ticks // and when it ends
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
		b.slots[i] = slot{entity: r.Entity, changedAt: f.now}
		b.slots[i].gait, b.slots[i].home = f.gaitOf(r.Entity)
		f.world.SetSlot(r.Entity, uint32(i))
		if f.world.Movements.Target(r.Entity).Set {
			b.legsPerSecond += 1.0 / strollSeconds
		}
	}
	f.budget -= seatingBytes * len(residents)
	return b
}

// gaitOf returns the hashes for a slot. No leg can take a home away, so whether there is one is part of the gait.
func (f *Feed) gaitOf(e ecs.Entity) (gait uint64, home uint32) {
	m := f.world.Movements.Get(e)
	if !f.world.Movements.Has(e) || !compact.Fits(f.world.Transforms.Get(e), &m, f.world.Now()) {
		return 0, 0
	}
	gait = maphash.Comparable(f.shardSeed, struct {
		components.Movement
		homeless bool
	}{compact.Gait(m), m.Home == components.Vec3{}})
	return gait | 1, uint32(maphash.Comparable(f.shardSeed, m.Home))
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

// passage is what a change did to the boards.
type passage struct {
	binaryRouteKey
	entity           ecs.Entity
	fromSlot, toSlot uint32
	changed          components.Kind // the public ones, unless they go as a leg
}

// refile brings the boards up to date with a change.
func (f *Feed) refile(c *world.Change) (p passage) {
	if len(f.boards) == 0 {
		return p
	}
	if p.entity, p.whole = c.Entity, c.Whole; c.From.Set {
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
			p.recent = s.movedAt > p.from.lastBeat(f.last)
		}
	}
	if p.to == nil {
		return p
	}
	if p.from != p.to {
		p.toSlot = p.to.take(f.now)
		f.world.SetSlot(c.Entity, p.toSlot)
	}
	var asLeg bool
	p.changed = c.Kinds & components.PublicKinds
	if known := p.from != nil && !c.Whole; p.changed&motionKinds != 0 || !known {
		gait, home := f.gaitOf(c.Entity)
		if asLeg = known && gait != 0 && gait == s.gait && p.changed&^motionKinds == 0; asLeg {
			if p.changed = 0; home != s.home {
				s.home, s.homedAt = home, f.now
			}
		} else { // it goes at once to all, and whole, since a view may have missed a leg
			s, p.changed = slot{gait: gait, home: home}, p.changed|f.world.Kinds(c.Entity)&motionKinds
		}
	}
	if s.entity = c.Entity; asLeg {
		f.noteLeg(p.to, &s, p.toSlot, p.from != p.to)
	}
	p.to.slots[p.toSlot], p.to.movedAt = s, max(p.to.movedAt, s.movedAt)
	if p.from != p.to || c.Regranted || !asLeg || c.Kinds&^motionKinds != 0 {
		p.to.change(p.toSlot, f.now)
	}
	return p
}

// share forgets what the board has encoded for earlier frames.
func (b *board) share(now stamp) {
	if b.sharedAt != now {
		b.sharedAt, b.land, b.batches, b.routes = now, none, b.batches[:0], b.routes[:0]
		b.starts = slices.DeleteFunc(b.starts, func(s start) bool { return s.at+maxTurnFrames <= now })
		for i := range b.starts {
			b.starts[i].index = none
		}
	}
}
