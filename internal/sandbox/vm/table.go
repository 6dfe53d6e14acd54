package vm

import "slices"

// Table is a Lua table. Keys 1 to len(array) are in the array, whose last value is never nil, and the key after
// them is never among the nodes: so the length is always at hand. Other keys are visited in the order they came.
type Table struct {
	array []Value
	hash
	// Meta is the metatable, or nil.
	Meta *Table
	// List marks a table that was made from a list, so that it is one again when it is empty.
	List bool
}

// What a table's parts are charged, in bytes. Each is at least what it takes, with the allocator's rounding up.
const (
	tableBytes = 112
	slotBytes  = 24
	nodeBytes  = 48
	indexBytes = 4
)

// cost is what a change took: steps through values, and new memory.
type cost struct{ steps, bytes int }

// Len is Lua's # operator.
func (tb *Table) Len() int { return len(tb.array) }

// Span is how many steps a visit of every key takes.
func (tb *Table) Span() int { return len(tb.array) + len(tb.nodes) }

func (tb *Table) bytes() int {
	return tableBytes + cap(tb.array)*slotBytes + cap(tb.nodes)*nodeBytes + len(tb.index)*indexBytes
}

// Clone copies a table that will not change again, and not what it holds. The copy is charged in full, but shares
// the fields until it is written to, so that the library of every state is in the same few lines of the cache.
func (tb *Table) Clone() *Table {
	twin := *tb
	twin.array, twin.borrowsNodes, twin.borrowsIndex = slices.Clone(tb.array), true, true
	return &twin
}

// Freeze gives up the room that a table which is about to be cloned has for more fields, since clones are charged
// for it.
func (tb *Table) Freeze() { tb.nodes = slices.Clone(tb.nodes) }

// Position is the key as a place in a list, or 0.
func Position(key Value) int {
	if n := key.number(); key.isNumber() && n >= 1 && n < 1<<31 && n == float64(int(n)) {
		return int(n)
	}
	return 0
}

// Get reads a key, with no metamethod.
func (tb *Table) Get(key Value) Value {
	if i := Position(key); i > 0 && i <= len(tb.array) {
		return tb.array[i-1]
	}
	if i := tb.find(key); i >= 0 {
		return tb.nodes[i].value
	}
	return Nil
}

// held gives the place of a value that is not nil, under a position in the array or a short string. Reading it needs
// no metamethod and no charge, and nor does writing another such value there if the table borrows no nodes.
// Otherwise it gives nil, as it also may for a string that shares its hash with another.
func (tb *Table) held(key Value) *Value {
	var place *Value
	if key.isShortString() {
		if i := tb.likely(key); i >= 0 && key.spells(tb.nodes[i].key) {
			place = &tb.nodes[i].value
		}
	} else if i := Position(key); i > 0 && i <= len(tb.array) {
		place = &tb.array[i-1]
	}
	if place == nil || place.IsNil() {
		return nil
	}
	return place
}

// At reads a whole-number key, with no metamethod.
func (tb *Table) At(i int) Value {
	if i > 0 && i <= len(tb.array) {
		return tb.array[i-1]
	}
	if tb.live == 0 {
		return Nil
	}
	return tb.Get(Int(i))
}

// Define writes a field and charges nobody. It is for the tables that a state starts with.
func (tb *Table) Define(name string, value Value) { tb.put(String(name), value) }

// Append is Define for the next position of a list.
func (tb *Table) Append(value Value) { tb.put(Int(len(tb.array)+1), value) }

// Replace changes the value of a key among the nodes, if it is there. That takes no memory, and cannot fail.
func (tb *Table) Replace(key, value Value) {
	if i := tb.find(key); i >= 0 {
		tb.assign(i, value)
	}
}

func (tb *Table) put(key, value Value) (c cost) {
	switch i := Position(key); {
	case i > 0 && i <= len(tb.array):
		tb.array[i-1] = value
		tb.trim(&c)
	case i == len(tb.array)+1 && !value.IsNil() && !tb.spill(&c):
		tb.take(key)
		tb.push(value, &c)
		tb.absorb(&c)
	default:
		tb.store(key, value, &c)
	}
	return c
}

// putList writes values from a position on. Unlike put, it keeps nils in the array, as a constructor does.
func (tb *Table) putList(first int, values []Value) (c cost) {
	last := first + len(values) - 1
	if last > cap(tb.array) {
		tb.resize(max(last, len(tb.array)*3/2), &c)
	}
	for len(tb.array) < last {
		tb.array = append(tb.array, tb.takeAt(len(tb.array)+1))
		c.steps++
	}
	for i, value := range values {
		tb.array[first-1+i] = value
	}
	tb.absorb(&c)
	tb.trim(&c)
	return c
}

func (tb *Table) push(value Value, c *cost) {
	if n := len(tb.array); n == cap(tb.array) {
		tb.resize(n+max(4, n/2), c)
	}
	tb.array = append(tb.array, value)
}

func (tb *Table) resize(capacity int, c *cost) {
	tb.array = append(make([]Value, 0, capacity), tb.array...)
	c.bytes += capacity * slotBytes
}

// absorb moves to the array the keys that now follow it.
func (tb *Table) absorb(c *cost) {
	for value := tb.takeAt(len(tb.array) + 1); !value.IsNil(); value = tb.takeAt(len(tb.array) + 1) {
		tb.push(value, c)
		c.steps += 8
	}
}

func (tb *Table) takeAt(i int) Value {
	if len(tb.nodes) == 0 {
		return Nil
	}
	return tb.take(Int(i))
}

func (tb *Table) trim(c *cost) {
	n := len(tb.array)
	for ; n > 0 && tb.array[n-1].IsNil(); n-- {
		c.steps++
	}
	if n == len(tb.array) {
		return
	}
	if tb.array = tb.array[:n]; cap(tb.array) > 32 && n < cap(tb.array)/4 {
		tb.resize(2*n, c)
	}
}

// spill moves a full array that is mostly holes to the nodes, so that a queue takes room only for what waits in it.
func (tb *Table) spill(c *cost) bool {
	if len(tb.array) < max(64, cap(tb.array)) {
		return false
	}
	c.steps += len(tb.array)
	holes, firstHole := 0, 0
	for i, value := range slices.Backward(tb.array) {
		if value.IsNil() {
			holes, firstHole = holes+1, i
		}
	}
	if holes < len(tb.array)*3/4 {
		return false
	}
	for i := firstHole; i < len(tb.array); i++ {
		if !tb.array[i].IsNil() {
			tb.store(Int(i+1), tb.array[i], c)
		}
	}
	tb.array = tb.array[:firstHole]
	tb.resize(firstHole, c)
	return true
}

// After gives the place at which a visit goes on after a key, and false for a key that the table never had.
func (tb *Table) After(key Value) (place int, known bool) {
	i := Position(key)
	if key.IsNil() || i > 0 && i <= len(tb.array) {
		return i, true
	}
	if node := tb.find(key); node >= 0 {
		return len(tb.array) + node + 1, true
	}
	// Clearing the key may have shortened the array, or let go of all the nodes.
	if i > 0 && (tb.live > 0 || !tb.emptied) {
		return len(tb.array), true
	}
	return tb.Span(), tb.emptied
}

// From gives the first entry at or after a place, and the place after it. At the end the key is nil.
func (tb *Table) From(place int) (key, value Value, next int) {
	for ; place < len(tb.array); place++ {
		if value := tb.array[place]; !value.IsNil() {
			return Int(place + 1), value, place + 1
		}
	}
	for ; place < tb.Span(); place++ {
		if n := tb.nodes[place-len(tb.array)]; !n.value.IsNil() {
			return n.key, n.value, place + 1
		}
	}
	return Nil, Nil, place
}
