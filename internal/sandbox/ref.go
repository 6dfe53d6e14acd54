package sandbox

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/sandbox/vm"
)

// Kind is a Lua type, spelt as Lua spells it.
type Kind string

// The types that a script's values have.
const (
	KindNil      Kind = "nil"
	KindBool     Kind = "boolean"
	KindNumber   Kind = "number"
	KindString   Kind = "string"
	KindTable    Kind = "table"
	KindFunction Kind = "function"
	KindThread   Kind = "thread"
)

// Ref looks at a script's value where it lies, and is good until the script runs again. It forgives everything:
// the field of what is no table is nil, and the zero Ref is nil. It runs no metamethod. Inside a [Func], looking is
// charged to the script.
type Ref struct {
	value  vm.Value
	thread *vm.Thread
}

// RefTo lets plain data be read by what reads a script's values.
func RefTo(v Value) Ref { return Ref{value: unowned(v)} }

// unowned makes a value that belongs to no script, and is charged to nobody.
func unowned(v Value) vm.Value {
	table := new(vm.Table)
	switch v := v.(type) {
	case nil:
		return vm.Nil
	case Bool:
		return vm.Bool(bool(v))
	case Number:
		return vm.Number(float64(v))
	case String:
		return vm.String(string(v))
	case List:
		table.List = true
		for _, item := range v {
			table.Append(unowned(item))
		}
	case Map:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table.Define(key, unowned(v[key]))
		}
	}
	return table.Value()
}

func (r Ref) charge(instructions int) {
	if r.thread != nil {
		r.thread.Owe(instructions, 0)
	}
}

// Kind is the value's type.
func (r Ref) Kind() Kind { return Kind(r.value.TypeName()) }

// IsNil says whether there is no value.
func (r Ref) IsNil() bool { return r.value.IsNil() }

// Truthy is false for nil and false, as in a condition.
func (r Ref) Truthy() bool { return r.value.Truthy() }

// Number is the value if it is a number, which may be infinite or NaN.
func (r Ref) Number() (float64, bool) { return r.value.Number() }

// Int is the value if it is a whole number of at most 2^53 in size.
func (r Ref) Int() (int64, bool) {
	if n, ok := r.Number(); ok && isWhole(n) {
		return int64(n), true
	}
	return 0, false
}

func isWhole(n float64) bool { return n == math.Trunc(n) && math.Abs(n) <= 1<<53 }

// Text is the value if it is a string, which may be any bytes.
func (r Ref) Text() (string, bool) {
	text, ok := r.value.Text()
	r.charge(len(text) / 32)
	return text, ok
}

// Field is a table's value under a name.
func (r Ref) Field(name string) Ref {
	r.charge(1)
	if tb, ok := r.value.Table(); ok {
		return Ref{tb.Get(vm.String(name)), r.thread}
	}
	return Ref{}
}

// Len is a table's length as a list, and otherwise 0.
func (r Ref) Len() int {
	if tb, ok := r.value.Table(); ok {
		return tb.Len()
	}
	return 0
}

// Index is a table's value at a position, counting from 1.
func (r Ref) Index(i int) Ref {
	r.charge(1)
	if tb, ok := r.value.Table(); ok {
		return Ref{tb.At(i), r.thread}
	}
	return Ref{}
}

// Pairs visits a table's keys and values: the list, and then the rest in the order of their making.
func (r Ref) Pairs() iter.Seq2[Ref, Ref] {
	return func(yield func(key, value Ref) bool) {
		tb, ok := r.value.Table()
		for place := 0; ok; {
			key, value, next := tb.From(place)
			r.charge(1 + (next-place)/8)
			place, ok = next, !key.IsNil() && yield(Ref{key, r.thread}, Ref{value, r.thread})
		}
	}
}

// Value copies plain data out of the script. A table whose keys are positions, at least half of them filled, is a
// List, and any other a Map, with number keys spelt out. An empty table is a Map, unless it was made from a List.
// The error says where the fault is: a function or thread, a cycle, a number that is not finite, a key of another
// type, or more than MaxValueDepth, MaxValueNodes or MaxValueBytes. What is shared counts each time.
func (r Ref) Value() (Value, error) { return r.ValueWith(nil) }

// ValueWith is Value with a stand-in, unless that is nil, for each function, thread and number that is not finite.
func (r Ref) ValueWith(standIn Value) (Value, error) {
	e := exporter{spend: r.charge, standIn: standIn}
	return e.export(r.value)
}
