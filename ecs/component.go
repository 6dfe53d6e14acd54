package ecs

import (
	"fmt"

	"github.com/throng/throng/internal/prefetch"
)

// storage is what a table needs of a [Component], whatever its type.
// Tables are named by number, and last is the last row in use.
type storage interface {
	addTable()
	resize(table uint32, capacity int)
	// prepare is resize in two steps, of which the first reads nothing of the world.
	prepare(t *Table, capacity, touched int) (adopt func())
	// vacate moves the last value into row, and zeroes the place that it came from.
	vacate(table, row, last uint32)
	// transfer copies row to another table, and then vacates it.
	transfer(table, row, last, newTable, newRow uint32)
}

// Component holds one kind of value for the entities of one world.
type Component[T any] struct {
	slots   *slots
	columns [][]T // by table number; nil where the table lacks the component
	world   *World
	bit     int
}

// Register adds a component of type T to w, which may already have entities.
// Each call makes a distinct component, even for the same T. It panics if w
// already has 64.
func Register[T any](w *World) *Component[T] {
	if len(w.components) == maxComponents {
		panic(fmt.Sprintf("ecs: a world can have at most %d components", maxComponents))
	}
	c := &Component[T]{slots: &w.slots, columns: make([][]T, len(w.tables)), world: w, bit: len(w.components)}
	w.components = append(w.components, c)
	return c
}

// Mask returns the set that holds only this component.
func (c *Component[T]) Mask() Mask { return 1 << c.bit }

// Get returns e's value, or nil if e is dead or lacks the component. A
// structural change to e's table makes the pointer stale.
func (c *Component[T]) Get(e Entity) *T {
	// Written out so that it inlines. A vacant slot fails the last test, as noTable has no columns.
	if all, i := c.slots.all, int(uint32(e.bits)); i < len(all) {
		if at := &all[i]; at.generation == uint32(e.bits>>32) {
			if column := c.columns[at.table]; int(at.row) < len(column) {
				return &column[at.row]
			}
		}
	}
	return nil
}

// Prefetch makes it quicker to get the values of some entities next. A few dozen at a time is best.
func (c *Component[T]) Prefetch(entities []Entity) {
	for _, e := range entities {
		if i := int(e.Index()); i < len(c.slots.all) {
			prefetch.Of(&c.slots.all[i])
		}
	}
	for _, e := range entities {
		if value := c.Get(e); value != nil {
			prefetch.Of(value)
		}
	}
}

// Add sets e's value. If e lacked the component, it moves to another table.
// It panics if e is dead.
func (c *Component[T]) Add(e Entity, value T) {
	at := c.world.mustFind(e)
	if c.columns[at.table] == nil {
		c.world.toggle(at, c.bit)
	}
	c.columns[at.table][at.row] = value
}

// Remove takes the component from e, which moves to another table. It does
// nothing if e lacks the component, and panics if e is dead.
func (c *Component[T]) Remove(e Entity) {
	at := c.world.mustFind(e)
	if c.columns[at.table] != nil {
		c.vacate(at.table, at.row, uint32(c.world.tables[at.table].Len()-1))
		c.world.toggle(at, c.bit)
	}
}

// Column returns the component's values in t, in the order of [Table.Entities],
// or nil if t lacks it. The caller may write to them. A structural change to t
// makes the slice stale.
func (c *Component[T]) Column(t *Table) []T {
	column := c.columns[t.number]
	if column == nil {
		return nil
	}
	return column[:len(t.entities):len(t.entities)]
}

func (c *Component[T]) addTable() { c.columns = append(c.columns, nil) }

func (c *Component[T]) resize(table uint32, capacity int) {
	c.columns[table] = resized(c.columns[table], capacity)
}

func (c *Component[T]) vacate(table, row, last uint32) {
	var zero T
	column := c.columns[table]
	column[row] = column[last]
	column[last] = zero
}

func (c *Component[T]) transfer(table, row, last, newTable, newRow uint32) {
	c.columns[newTable][newRow] = c.columns[table][row]
	c.vacate(table, row, last)
}
