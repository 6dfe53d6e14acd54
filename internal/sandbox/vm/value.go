package vm

import (
	"hash/maphash"
	"math"
	"unsafe"
)

// Kind is a Lua type.
type Kind uint8

// The types of a script's values.
const (
	KindNil Kind = iota
	KindBool
	KindNumber
	KindString
	KindTable
	KindFunction
	KindThread
)

// Value is any of a script's values, in two words, so that none needs a box. The zero Value is nil.
//
//	kind      ref               bits
//	number    &marks.number     the float
//	boolean   &marks.yes or no  the kind
//	string    its bytes         the kind, 24 bits of hash if it is short, and the length
//	others    the object        the kind
//
// A number may have any bits, so they tell the kind only once ref has ruled a number out. Only this file makes a
// Value from its words or converts ref, and no word is ever changed without the other being right for it.
type Value struct {
	_    [0]func() // Go's == would compare strings by address.
	ref  unsafe.Pointer
	bits uint64
}

const (
	valueBytes  = int(unsafe.Sizeof(Value{}))
	hashShift   = 8
	hashMask    = 1<<24 - 1
	lengthShift = 32
)

var marks struct{ number, yes, no, emptyString byte }

// A script cannot know the seed, so it cannot choose keys that collide. The order of a visit does not depend on it.
var hashSeed = maphash.MakeSeed()

// Nil is Lua's nil.
var Nil Value

// Number makes a number.
func Number(n float64) Value {
	return Value{ref: unsafe.Pointer(&marks.number), bits: math.Float64bits(n)}
}

// Int makes a whole number.
func Int(n int) Value { return Number(float64(n)) }

// Bool makes a boolean.
func Bool(b bool) Value {
	if b {
		return Value{ref: unsafe.Pointer(&marks.yes), bits: uint64(KindBool)}
	}
	return Value{ref: unsafe.Pointer(&marks.no), bits: uint64(KindBool)}
}

// String makes a string, and charges nobody. The text must share its bytes with no longer one, so that its length is
// what it retains.
func String(text string) Value {
	v := Value{ref: unsafe.Pointer(unsafe.StringData(text)), bits: uint64(KindString) | uint64(len(text))<<lengthShift}
	if len(text) == 0 {
		v.ref = unsafe.Pointer(&marks.emptyString)
	}
	if v.isShortString() {
		v.bits |= maphash.String(hashSeed, text) & hashMask << hashShift
	}
	return v
}

// Value is the table as a script holds it.
func (tb *Table) Value() Value { return Value{ref: unsafe.Pointer(tb), bits: uint64(KindTable)} }

// Value is the function as a script holds it.
func (f *Function) Value() Value { return Value{ref: unsafe.Pointer(f), bits: uint64(KindFunction)} }

// Value is the coroutine as a script holds it.
func (co *Coroutine) Value() Value { return Value{ref: unsafe.Pointer(co), bits: uint64(KindThread)} }

// set is assignment. Most change only bits, which spares them the write barrier while Go collects garbage.
func (v *Value) set(to Value) {
	v.bits = to.bits
	if v.ref != to.ref {
		v.ref = to.ref
	}
}

// Kind is the value's type.
func (v Value) Kind() Kind {
	if v.isNumber() {
		return KindNumber
	}
	return Kind(v.bits)
}

var typeNames = [...]Value{
	KindNil: String("nil"), KindBool: String("boolean"), KindNumber: String("number"), KindString: String("string"),
	KindTable: String("table"), KindFunction: String("function"), KindThread: String("thread"),
}

// Type is what Lua's type function answers.
func (v Value) Type() Value { return typeNames[v.Kind()] }

// TypeName is Type in Go.
func (v Value) TypeName() string { return v.Type().text() }

// IsNil says whether the value is nil.
func (v Value) IsNil() bool { return v.ref == nil }

// Truthy says whether a condition would take the value as true.
func (v Value) Truthy() bool { return v.ref != nil && v.ref != unsafe.Pointer(&marks.no) }

// Number is the value if it is a number.
func (v Value) Number() (float64, bool) {
	if !v.isNumber() {
		return 0, false
	}
	return v.number(), true
}

// Text is the value if it is a string.
func (v Value) Text() (string, bool) {
	if !v.is(KindString) {
		return "", false
	}
	return v.text(), true
}

// Table is the value if it is a table.
func (v Value) Table() (*Table, bool) {
	if !v.is(KindTable) {
		return nil, false
	}
	return (*Table)(v.ref), true
}

// Function is the value if it is a function.
func (v Value) Function() (*Function, bool) {
	if !v.is(KindFunction) {
		return nil, false
	}
	return (*Function)(v.ref), true
}

// Coroutine is the value if it is a thread.
func (v Value) Coroutine() (*Coroutine, bool) {
	if !v.is(KindThread) {
		return nil, false
	}
	return (*Coroutine)(v.ref), true
}

// Equal is Lua's rawequal. It charges nobody, and takes time for long strings.
func (v Value) Equal(other Value) bool {
	if v.isNumber() {
		return other.isNumber() && v.number() == other.number()
	}
	return v.ref == other.ref && v.bits == other.bits || v.is(KindString) && v.spells(other)
}

// spells is Equal for a value that is known to be a string.
func (v Value) spells(other Value) bool {
	return v.bits == other.bits && (v.ref == other.ref || !other.isNumber() && v.text() == other.text())
}

func (v Value) isNumber() bool { return v.ref == unsafe.Pointer(&marks.number) }

// is tests for any kind but a number.
func (v Value) is(kind Kind) bool { return Kind(v.bits) == kind && !v.isNumber() }

// isShortString is true of a string that carries its hash, and so costs no more to find or compare than a number.
func (v Value) isShortString() bool {
	return v.is(KindString) && v.bits < bytesPerInstruction<<lengthShift
}

// number, text and shortHash are for a value whose kind has been checked.
func (v Value) number() float64 { return math.Float64frombits(v.bits) }
func (v Value) text() string    { return unsafe.String((*byte)(v.ref), v.bits>>lengthShift) }
func (v Value) shortHash() int  { return int(v.bits >> hashShift & hashMask) }

func (v Value) hash() int {
	switch {
	case v.isShortString():
		return v.shortHash()
	case v.is(KindString):
		return int(maphash.String(hashSeed, v.text()))
	case v.isNumber():
		return int(maphash.Comparable(hashSeed, v.number()))
	}
	return int(maphash.Comparable(hashSeed, v.ref))
}

// address tells objects and strings apart without reading them.
type address unsafe.Pointer

func (v Value) address() address { return address(v.ref) }

func addressOf[T any](object *T) address { return address(object) }
