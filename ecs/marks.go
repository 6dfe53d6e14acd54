package ecs

import (
	"slices"

	"github.com/throng/throng/internal/prefetch"
)

// Marks records which entities have changed, and how, until it is drained. Its
// masks may be components or any other bits. The zero value is ready to use,
// and each reader of changes keeps its own.
//
// Marks belong to the handle, not to its slot: they outlive a destroyed entity,
// and never pass to the next one there.
type Marks struct {
	list  []mark // in the order first marked
	spare []mark // takes the marks that are made during a Drain
	// bySlot is the place in list of each slot's newest mark. It is never
	// cleared: a place counts only if the mark there is for that slot.
	bySlot []uint32
	// displaced has the places of marks whose slot was marked again under another handle.
	displaced map[Entity]uint32
	next      [64]Entity // to be visited by a Drain
}

type mark struct {
	entity Entity
	mask   Mask
}

// Mark adds the bits of mask to e's marks. A mask of 0 marks nothing.
func (m *Marks) Mark(e Entity, mask Mask) {
	if mask == 0 {
		return
	}
	if own := m.find(e); own != nil {
		own.mask |= mask
		return
	}
	index := int(e.Index())
	if other := m.newest(e); other != nil {
		if m.displaced == nil {
			m.displaced = map[Entity]uint32{}
		}
		m.displaced[other.entity] = m.bySlot[index]
	}
	if index >= len(m.bySlot) {
		m.bySlot = resized(m.bySlot, grown(index))
	}
	m.bySlot[index] = uint32(len(m.list))
	m.list = append(m.list, mark{e, mask})
}

// Prefetch makes it quicker to mark some entities next.
func (m *Marks) Prefetch(entities []Entity) {
	for _, e := range entities {
		if index := int(e.Index()); index < len(m.bySlot) {
			prefetch.Of(&m.bySlot[index])
		}
	}
}

// Of returns the bits marked for e since the last Drain began.
func (m *Marks) Of(e Entity) Mask {
	if own := m.find(e); own != nil {
		return own.mask
	}
	return 0
}

// Len returns the number of marked entities.
func (m *Marks) Len() int { return len(m.list) }

// Drain clears the marks and calls visit once for each entity that had any, dead
// ones too, in the order first marked. Marks that visit makes wait for the next Drain.
func (m *Marks) Drain(visit func(e Entity, mask Mask)) { m.DrainAhead(func([]Entity) {}, visit) }

// DrainAhead is Drain, and shows ahead each few dozen entities before they are visited, so that it can prefetch what
// visit will need.
func (m *Marks) DrainAhead(ahead func([]Entity), visit func(e Entity, mask Mask)) {
	batch := m.list
	m.list, m.spare = m.spare, nil
	clear(m.displaced)
	for some := range slices.Chunk(batch, len(m.next)) {
		for i := range some {
			m.next[i] = some[i].entity
		}
		ahead(m.next[:len(some)])
		for _, marked := range some {
			visit(marked.entity, marked.mask)
		}
	}
	// The same array takes the next round, so the spare stays as small as what visit marks.
	m.list, m.spare = append(batch[:0], m.list...), m.list[:0]
}

// newest returns the latest mark for e's slot, under whichever handle, or nil.
func (m *Marks) newest(e Entity) *mark {
	if index := int(e.Index()); index < len(m.bySlot) {
		if at := int(m.bySlot[index]); at < len(m.list) && m.list[at].entity.Index() == e.Index() {
			return &m.list[at]
		}
	}
	return nil
}

func (m *Marks) find(e Entity) *mark {
	if newest := m.newest(e); newest == nil || newest.entity == e {
		return newest
	}
	if at, ok := m.displaced[e]; ok {
		return &m.list[at]
	}
	return nil
}
