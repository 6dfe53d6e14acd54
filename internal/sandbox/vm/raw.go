package vm

import (
	"math"
	"strings"
)

// NewTable makes a charged table with room for so many fields.
func (t *Thread) NewTable(fields int) *Table {
	tb, c := &Table{}, cost{bytes: tableBytes}
	if fields > 0 {
		tb.rebuild(fields, &c)
	}
	t.Allocate(c.bytes)
	return tb
}

// NewList makes a charged table with room for so many positions, marked as a list.
func (t *Thread) NewList(length int) *Table {
	t.Allocate(tableBytes + length*slotBytes)
	return &Table{array: make([]Value, 0, length), List: true}
}

// NewKey is NewString for a name that many tables are likely to have, which it shares among the last few.
func (t *Thread) NewKey(name string) Value {
	const longestShared = 24
	if len(name) == 0 || len(name) > longestShared {
		return t.NewString(name)
	}
	slot := &t.keys[(len(name)*31+int(name[0])*7+int(name[len(name)-1]))%len(t.keys)]
	if key, _ := slot.Text(); key != name {
		*slot = String(strings.Clone(name))
	}
	t.Allocate(stringBytes(len(name)))
	return *slot
}

// RawGet reads a key, charged, with no metamethod.
func (t *Thread) RawGet(tb *Table, key Value) Value {
	t.Spend(reading(key))
	return tb.Get(key)
}

// RawSet writes a key, charged, with no metamethod.
func (t *Thread) RawSet(tb *Table, key, value Value) {
	t.checkKey(key)
	t.Spend(reading(key))
	t.pay(tb.put(key, value))
}

// SetList writes values from a position on, which must not be far past the end.
func (t *Thread) SetList(tb *Table, first int, values []Value) { t.pay(tb.putList(first, values)) }

func (t *Thread) checkKey(key Value) {
	if n, ok := key.Number(); ok && math.IsNaN(n) {
		t.refuse("table index is NaN")
	} else if key.IsNil() {
		t.refuse("table index is nil")
	}
}

// Shift copies the values from one position to another a step up or down, for a step of 1 or -1.
func (t *Thread) Shift(tb *Table, first, last, step int) {
	if first > last {
		return
	}
	if min(first, first+step) >= 1 && max(last, last+step) <= len(tb.array) {
		copy(tb.array[first+step-1:], tb.array[first-1:last])
		c := cost{steps: (last - first) / 4}
		tb.trim(&c)
		t.pay(c)
		return
	}
	for n := range last - first + 1 {
		i := first + n
		if step > 0 {
			i = last - n
		}
		t.Spend(2)
		t.RawSet(tb, Int(i+step), tb.At(i))
	}
}

// Swap exchanges the values at two positions.
func (t *Thread) Swap(tb *Table, i, j int) {
	a, b := tb.At(i), tb.At(j)
	if min(i, j) >= 1 && max(i, j) < len(tb.array) {
		tb.array[i-1], tb.array[j-1] = b, a
		return
	}
	t.RawSet(tb, Int(i), b)
	t.RawSet(tb, Int(j), a)
}
