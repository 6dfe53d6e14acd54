package ecs

import (
	"fmt"
	"iter"
	"math/bits"
)

// World holds entities and their components. Make one with [NewWorld].
//
// Every live entity has one row in one table, and its slot names both.
type World struct {
	slots      slots
	alive      int
	components []storage // by bit
	tables     []*Table  // by number; the one at noTable stays empty
	byMask     map[Mask]*Table
	created    *Table // where the latest Create went: runs of one kind skip the map
}

// NewWorld returns a world with no components and no entities.
func NewWorld() *World {
	w := &World{tables: []*Table{noTable: {}}, byMask: map[Mask]*Table{}}
	w.created = w.tableFor(0)
	return w
}

// Create makes an entity that has the zero value of each component in mask.
// It panics if mask has a bit that no component was registered for.
func (w *World) Create(mask Mask) Entity {
	if w.created.mask != mask {
		w.created = w.tableFor(mask)
	}
	t := w.created
	e := w.slots.issue(t.number, uint32(len(t.entities)))
	t.push(e)
	w.alive++
	return e
}

// Destroy ends e. It panics if e is dead.
func (w *World) Destroy(e Entity) {
	at := w.mustFind(e)
	table, row := at.table, at.row
	t := w.tables[table]
	components := t.components
	last := w.closeGap(t, row)
	w.slots.release(at, e.Index())
	w.alive--
	for _, c := range components {
		c.vacate(table, row, last)
	}
	if t.sparse() {
		t.shrink()
	}
}

// Alive reports whether e has been created and not destroyed.
func (w *World) Alive(e Entity) bool { return w.slots.find(e) != nil }

// At returns the live entity whose [Entity.Index] is index, or the zero Entity if there is none.
func (w *World) At(index uint32) Entity {
	if all := w.slots.all; int(index) < len(all) && all[index].table != noTable {
		return newEntity(index, all[index].generation)
	}
	return Entity{}
}

// MaskOf returns the components that e has, or 0 if it is dead.
func (w *World) MaskOf(e Entity) Mask {
	if at := w.slots.find(e); at != nil {
		return w.tables[at.table].mask
	}
	return 0
}

// Len returns the number of live entities.
func (w *World) Len() int { return w.alive }

// Tables yields the tables that have every component in mask and are not empty,
// in the order in which they were first needed. Ranging over it does not allocate.
func (w *World) Tables(mask Mask) iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		for _, t := range w.tables {
			if t.mask.Has(mask) && len(t.entities) > 0 && !yield(t) {
				return
			}
		}
	}
}

func (w *World) mustFind(e Entity) *slot {
	at := w.slots.find(e)
	if at == nil {
		panic(deadError(e))
	}
	return at
}

// deadError puts off wording the panic, which keeps mustFind small enough to inline.
type deadError Entity

func (d deadError) Error() string {
	return fmt.Sprintf("ecs: entity %v is not alive, so it cannot be changed", Entity(d))
}

// tableFor returns the table of exactly mask, making it if need be.
func (w *World) tableFor(mask Mask) *Table {
	if t := w.byMask[mask]; t != nil {
		return t
	}
	if bits.Len64(uint64(mask)) > len(w.components) {
		panic(fmt.Sprintf("ecs: mask %#b has a bit beyond the %d registered components", mask, len(w.components)))
	}
	t := &Table{mask: mask, number: uint32(len(w.tables))}
	for bit, c := range w.components {
		c.addTable()
		if mask.Has(1 << bit) {
			t.components = append(t.components, c)
		}
	}
	w.tables = append(w.tables, t)
	w.byMask[mask] = t
	return t
}

// toggle moves the entity in slot at to the table that differs from its own by
// one component. A component that it loses must have been vacated already, and
// one that it gains is left zero.
func (w *World) toggle(at *slot, bit int) {
	from := w.tables[at.table]
	to := from.neighbours[bit]
	if to == nil {
		to = w.tableFor(from.mask ^ 1<<bit)
		from.neighbours[bit] = to
	}
	row, newRow := at.row, uint32(len(to.entities))
	kept := from.components
	if len(to.components) < len(kept) {
		kept = to.components
	}
	to.push(from.entities[row])
	last := w.closeGap(from, row)
	at.table, at.row = to.number, newRow
	for _, c := range kept {
		c.transfer(from.number, row, last, to.number, newRow)
	}
	if from.sparse() {
		from.shrink()
	}
}

// closeGap gives row to the table's last entity, and returns the row that it
// had. The caller moves its components.
func (w *World) closeGap(t *Table, row uint32) uint32 {
	entities, all := t.entities, w.slots.all
	last := len(entities) - 1
	moved := entities[last]
	t.entities = entities[:last]
	entities[row] = moved
	all[moved.Index()].row = row
	return uint32(last)
}
