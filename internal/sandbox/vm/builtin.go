package vm

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Builtin is a function in Go. It finds its arguments on the stack, pushes its results and says how many they are.
type Builtin func(t *Thread) int

// NewBuiltin makes a function that every state may share.
func NewBuiltin(body Builtin) *Function {
	return &Function{IsG: true, GFunction: func(l *lua.LState) int {
		t := l.Context().(*Thread)
		t.Spend(1 + l.GetTop()/stepsPerInstruction)
		scratch := t.scratch
		results := body(t)
		t.scratch = scratch
		return results
	}}
}

// NewIterator makes a charged function for one state, whose body retains the given values and nothing else of size.
func (t *Thread) NewIterator(body Builtin, retains ...Value) *Function {
	t.Allocate(3*closureBytes + len(retains)*upvalueBytes)
	f := NewBuiltin(body)
	for _, value := range retains {
		upvalue := &lua.Upvalue{}
		upvalue.SetValue(value)
		f.Upvalues = append(f.Upvalues, upvalue)
	}
	return f
}

// Load makes the function that runs a chunk.
func (t *Thread) Load(chunk *Chunk) *Function {
	t.Heap.charged += chunk.Bytes
	return &Function{Proto: chunk.Main}
}

// Count is how many values the running builtin has on the stack.
func (t *Thread) Count() int { return t.L.GetTop() }

// Arg is an argument, counting from 1, or Nil.
func (t *Thread) Arg(i int) Value { return t.L.Get(i) }

// Return pushes values, and says how many.
func (t *Thread) Return(values ...Value) int {
	for _, v := range values {
		t.L.Push(v)
	}
	return len(values)
}

// BadArg raises Lua's error for an argument.
func (t *Thread) BadArg(i int, why string) {
	name := t.operand(0)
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
	got := TypeName(t.Arg(i))
	if i > t.Count() {
		got = "no value"
	}
	return fmt.Sprintf("%s expected, got %s", expected, got)
}

// Given says whether an optional argument is there.
func (t *Thread) Given(i int) bool { return !isNil(t.Arg(i)) }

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

// IntArg is NumberArg without its fraction, held within 32 bits so that sums of them cannot overflow.
func (t *Thread) IntArg(i int) int {
	n := t.NumberArg(i)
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
	tb, ok := t.Arg(i).(*Table)
	if !ok {
		t.BadArg(i, t.Mismatch(i, "table"))
	}
	return tb
}

// FunctionArg is an argument that must be a function.
func (t *Thread) FunctionArg(i int) *Function {
	f, ok := t.Arg(i).(*Function)
	if !ok {
		t.BadArg(i, t.Mismatch(i, "function"))
	}
	return f
}

// Describe is Lua's tostring. Tables and functions are told apart by a hash, which gives away no address.
func (t *Thread) Describe(v Value) Value {
	if handler := t.Metamethod(v, EventToString); handler != nil {
		return t.Apply(handler, v)
	}
	switch v.(type) {
	case String:
		return v
	case Number:
		text, _ := t.ToText(v)
		return t.NewString(text)
	case *Table, *Function:
		t.Spend(8)
		return t.NewString(fmt.Sprintf("%s: 0x%014x", TypeName(v), uint64(hashOf(v))>>8))
	}
	return String(v.String())
}
