package ecs

const (
	// firstRows is the capacity of a table when it takes its first entity.
	firstRows = 8
	// smallRows is the capacity that a table may keep however empty it is.
	smallRows = 1024
	// largeRows is the capacity at which a table stops doubling.
	largeRows = 1 << 19
	// A table gives memory back when less than one row in sparseRatio is in use.
	// The wide gap between that and full keeps a table that swings from thrashing.
	sparseRatio = 16
)

// Table holds the entities that have exactly one set of components.
//
// Each of its columns is cap(entities) long, and zero from len(entities) on: a
// new row needs no writing, and an old one keeps nothing from the collector.
type Table struct {
	mask       Mask
	number     uint32
	peak       int // the greatest capacity that it has had
	entities   []Entity
	components []storage
	neighbours [maxComponents]*Table // by the one bit that differs; filled when first needed
}

// Entities returns the handle of each row, in the order of the columns. The
// caller must not write to it. A structural change to the table makes it stale.
func (t *Table) Entities() []Entity { return t.entities[:len(t.entities):len(t.entities)] }

// Len returns the number of entities in the table.
func (t *Table) Len() int { return len(t.entities) }

// Mask returns the components that every entity in the table has.
func (t *Table) Mask() Mask { return t.mask }

// Room returns how many more entities the table can take before it must grow.
func (t *Table) Room() int { return cap(t.entities) - len(t.entities) }

// Trim gives back most of a large table's spare room, at the cost of copying the table.
func (t *Table) Trim() {
	if rows := len(t.entities); t.Room() > max(rows/32, smallRows) {
		t.resize(max(rows+rows/64, smallRows))
		t.peak = cap(t.entities)
	}
}

// Reserve makes room for more entities, so that the copying is done now and not as they are created.
func (t *Table) Reserve(more int) {
	if rows := len(t.entities); rows+more > cap(t.entities) {
		t.resize(max(rows+more, grown(rows)))
	}
}

func (t *Table) push(e Entity) {
	if len(t.entities) == cap(t.entities) {
		t.grow()
	}
	t.entities = append(t.entities, e)
}

// grow makes room in a full table. Fresh memory is most of what filling one
// costs, so a table that has shrunk goes back towards its peak in longer strides.
func (t *Table) grow() {
	rows := len(t.entities)
	t.resize(max(grown(rows), min(rows*sparseRatio/2, t.peak)))
	t.peak = max(t.peak, cap(t.entities))
}

func (t *Table) sparse() bool { return max(len(t.entities)*sparseRatio, smallRows) < cap(t.entities) }

func (t *Table) shrink() { t.resize(max(2*len(t.entities), smallRows)) }

func (t *Table) resize(capacity int) {
	rows := len(t.entities)
	t.entities = resized(t.entities, capacity)[:rows]
	for _, c := range t.components {
		c.resize(t.number, capacity)
	}
}

// grown returns the capacity that follows a full one. At most a third of a
// large one is spare.
func grown(capacity int) int {
	if capacity < largeRows {
		return max(2*capacity, firstRows)
	}
	return capacity + capacity/2
}

// resized returns a copy of s, cut or padded with zeros to a length and capacity of n.
func resized[T any](s []T, n int) []T {
	next := make([]T, n)
	// The compiler turns a bare make and copy into code that clears the padding by
	// hand. Slicing prevents that, so fresh pages stay untouched until rows need them.
	copy(next[:min(n, len(s))], s)
	return next
}
