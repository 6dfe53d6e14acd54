package vm

import (
	"fmt"
	"math"
	"strconv"
)

// Builtin is a function in Go. It finds its arguments on the stack, pushes its results and says how many they are.
type Builtin func(t *Thread) int

// NewBuiltin makes a function that every state may share.
func NewBuiltin(body Builtin) Value { return (&Function{builtin: body}).Value() }

// Step gives the entry of a table that follows a key, or a nil key at the end. It leaves to its builtin a key that
// it cannot take, and then says false.
type Step func(t *Thread, tb *Table, previous Value) (key, value Value, ok bool)

// NewStepper is NewBuiltin for a function that visits a table. A for loop takes its step, which needs no frame.
func NewStepper(body Builtin, step Step) Value { return (&Function{builtin: body, step: step}).Value() }

// NewIterator makes a charged function for one state, whose body retains the given values and nothing else of size.
func (t *Thread) NewIterator(body Builtin, retains ...Value) Value {
	t.Allocate(3*closureBytes + len(retains)*upvalueBytes)
	f := &Function{builtin: body}
	for _, value := range retains {
		f.upvalues = append(f.upvalues, closedUpvalue(value))
	}
	return f.Value()
}

// BadArg raises Lua's error for an argument.
func (t *Thread) BadArg(i int, why string) {
	name := t.calledAs()
	switch name.Kind {
	case "":
		name.Text = "?"
	case "method":
		if i--; i == 0 {
			t.Errorf("calling '%s' on bad self (%s)", name.Text, why)
		}
	}
	t.Errorf("bad argument #%d to '%s' (%s)", i, name.Text, why)
}

// Mismatch says what an argument should have been, and was.
func (t *Thread) Mismatch(i int, expected string) string {
	got := t.Arg(i).TypeName()
	if i > t.Count() {
		got = "no value"
	}
	return fmt.Sprintf("%s expected, got %s", expected, got)
}

// Given says whether an optional argument is there.
func (t *Thread) Given(i int) bool { return !t.Arg(i).IsNil() }

// AnyArg is an argument that may be nil, but not missing.
func (t *Thread) AnyArg(i int) Value {
	if i > t.Count() {
		t.BadArg(i, "value expected")
	}
	return t.Arg(i)
}

// NumberArg is an argument that must be a number, or spell one.
func (t *Thread) NumberArg(i int) float64 {
	n, ok := t.ToNumber(t.Arg(i))
	if !ok {
		t.BadArg(i, t.Mismatch(i, "number"))
	}
	return n
}

// IntArg is NumberArg made Whole.
func (t *Thread) IntArg(i int) int { return Whole(t.NumberArg(i)) }

// Whole is a number without its fraction, held within 32 bits so that sums of them cannot overflow.
func Whole(n float64) int {
	if math.IsNaN(n) {
		return 0
	}
	return int(max(math.MinInt32, min(n, math.MaxInt32)))
}

// IntArgOr is IntArg for an optional argument.
func (t *Thread) IntArgOr(i, otherwise int) int {
	if !t.Given(i) {
		return otherwise
	}
	return t.IntArg(i)
}

// TextArg is an argument that must be a string or a number.
func (t *Thread) TextArg(i int) string {
	text, ok := t.ToText(t.Arg(i))
	if !ok {
		t.BadArg(i, t.Mismatch(i, "string"))
	}
	return text
}

// TableArg is an argument that must be a table.
func (t *Thread) TableArg(i int) *Table {
	tb, ok := t.Arg(i).Table()
	if !ok {
		t.BadArg(i, t.Mismatch(i, "table"))
	}
	return tb
}

// FunctionArg is an argument that must be a function.
func (t *Thread) FunctionArg(i int) Value {
	if !t.Arg(i).is(KindFunction) {
		t.BadArg(i, t.Mismatch(i, "function"))
	}
	return t.Arg(i)
}

// Describe is Lua's tostring. Objects are told apart by a hash, which gives away no address.
func (t *Thread) Describe(v Value) Value {
	if handler := t.Metamethod(v, EventToString); !handler.IsNil() {
		return t.Apply(handler, v)
	}
	switch v.Kind() {
	case KindNil:
		return v.Type()
	case KindBool:
		return String(strconv.FormatBool(v.Truthy()))
	case KindNumber:
		text, _ := t.ToText(v)
		return t.NewString(text)
	case KindString:
		return v
	}
	t.Spend(8)
	return t.NewString(fmt.Sprintf("%s: 0x%014x", v.TypeName(), uint64(v.hash())>>8))
}
