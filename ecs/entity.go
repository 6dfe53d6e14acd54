package ecs

import (
	"fmt"
	"math"
)

// Entity is a handle to an entity of one [World]. No handle is issued twice, so
// one that outlives its entity stays dead. The zero Entity is never alive.
type Entity struct {
	// One word, generation above index, so that a copy or a comparison is one instruction.
	bits uint64
}

func newEntity(index, generation uint32) Entity {
	return Entity{uint64(generation)<<32 | uint64(index)}
}

// Index returns the number of the entity's slot, for indexing slices kept beside
// the world. Slots are numbered densely from 0, and a dead entity's is reused.
func (e Entity) Index() uint32 { return uint32(e.bits) }

// IsZero reports whether e is the zero Entity.
func (e Entity) IsZero() bool { return e.bits == 0 }

// String returns the slot and its generation, as in "12v3".
func (e Entity) String() string { return fmt.Sprintf("%dv%d", e.Index(), e.generation()) }

func (e Entity) generation() uint32 { return uint32(e.bits >> 32) }

// noTable is the table number of a vacant slot. No component has a column there.
const noTable = 0

// slot says where an entity's row is.
type slot struct {
	generation uint32 // of the latest handle issued for it, counted from 1
	table      uint32
	row        uint32 // while vacant, the next link of the free list
}

// slots issues handles. Vacant slots form a list through their row fields, in
// which a link is an index plus one, and zero is the end.
type slots struct {
	all  []slot
	free uint32
}

// find returns e's slot, or nil if e is dead.
func (s *slots) find(e Entity) *slot {
	if i := int(e.Index()); i < len(s.all) {
		if at := &s.all[i]; at.generation == e.generation() && at.table != noTable {
			return at
		}
	}
	return nil
}

func (s *slots) issue(table, row uint32) Entity {
	if s.free == 0 {
		if n := len(s.all); n == cap(s.all) {
			s.all = resized(s.all, grown(n))[:n]
		}
		s.all = append(s.all, slot{generation: 1, table: table, row: row})
		return newEntity(uint32(len(s.all)-1), 1)
	}
	index := s.free - 1
	at := &s.all[index]
	s.free = at.row
	*at = slot{generation: at.generation + 1, table: table, row: row}
	return newEntity(index, at.generation)
}

// release vacates at, the slot numbered index. One that has used up its
// generations is retired, since reusing it would bring old handles back to life.
func (s *slots) release(at *slot, index uint32) {
	at.table = noTable
	if at.generation < math.MaxUint32 {
		at.row = s.free
		s.free = index + 1
	}
}
