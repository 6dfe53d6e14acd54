package ecs

import (
	"os"
	"unsafe"
)

// Growth is [Table.Reserve] in two steps. Most of the time that a large table takes to grow is the operating system's,
// in handing over fresh pages. A Growth leaves that to another goroutine.
type Growth struct {
	table             *Table
	capacity, touched int
	entities          []Entity
	columns           []func() // each puts its new array in place
}

// PlanGrowth returns a growth that makes room for more entities, of which some are coming soon.
func (t *Table) PlanGrowth(more, soon int) *Growth {
	rows := len(t.entities)
	return &Growth{table: t, capacity: max(rows+more, rows+rows/4), touched: rows + min(soon, more)}
}

// Allocate makes the new arrays. It is safe on any goroutine.
func (g *Growth) Allocate() {
	g.entities = allocate[Entity](g.capacity, g.touched)
	for _, c := range g.table.components {
		g.columns = append(g.columns, c.prepare(g.table, g.capacity, g.touched))
	}
}

// Apply follows Allocate, and is a structural change. It does nothing if the table has grown as much meanwhile.
func (g *Growth) Apply() {
	t := g.table
	if cap(t.entities) < g.capacity {
		for _, adopt := range g.columns {
			adopt()
		}
		t.entities = append(g.entities[:0], t.entities...)
	}
	g.entities, g.columns = nil, nil
}

func (c *Component[T]) prepare(t *Table, capacity, touched int) (adopt func()) {
	column := allocate[T](capacity, touched)
	return func() {
		copy(column, c.Column(t))
		c.columns[t.number] = column
	}
}

// allocate returns n zero values, and writes to each page that holds one of the first few.
func allocate[T any](n, touched int) []T {
	values := make([]T, n)
	var zero T
	stride := max(os.Getpagesize()/max(int(unsafe.Sizeof(zero)), 1), 1)
	for i := 0; i < touched; i += stride {
		values[i] = zero
	}
	return values
}
