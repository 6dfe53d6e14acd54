package vm

import (
	"math"
	"math/bits"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// gateMark is the environment of every gate, which tells it from a function that a script can see.
var gateMark = &lua.LTable{}

func gate(body Builtin) *Function {
	return &Function{IsG: true, Env: gateMark, GFunction: func(l *lua.LState) int { return body(l.Context().(*Thread)) }}
}

type globals struct{}

func (globals) String() string       { return "globals" }
func (globals) Type() lua.LValueType { return lua.LTTable }

// Globals stands in shared code for the globals of whichever script runs it.
var Globals Value = globals{}

func (t *Thread) object() Value {
	object := t.Arg(1)
	if _, ok := object.(globals); ok {
		return t.Heap.Globals
	}
	return object
}

// The gates that compiled code calls by name.
var (
	// LessGate and the three after it compare two values.
	LessGate    = gate(func(t *Thread) int { return t.Return(Bool(t.order(t.Arg(1), t.Arg(2), false))) })
	AtMostGate  = gate(func(t *Thread) int { return t.Return(Bool(t.order(t.Arg(1), t.Arg(2), true))) })
	GreaterGate = gate(func(t *Thread) int { return t.Return(Bool(t.order(t.Arg(2), t.Arg(1), false))) })
	AtLeastGate = gate(func(t *Thread) int { return t.Return(Bool(t.order(t.Arg(2), t.Arg(1), true))) })
	// ModuloGate is %, by Lua 5.1's formula. The conversion keeps the product from being fused with the difference.
	ModuloGate = arithmetic("__mod", func(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) })
	// ForGate makes numbers of a loop's start, limit and step.
	ForGate = gate(prepareLoop)
	// ClosureGate charges for a closure that has just been made.
	ClosureGate = gate(noteClosure)
)

// metamethodGates is the interpreter's metatable for every type. It is only ever read.
var metamethodGates = func() *lua.LTable {
	gates := &lua.LTable{Metatable: Nil}
	for event, handler := range map[string]*Function{
		"__index":    gate(func(t *Thread) int { return t.Return(t.Index(t.object(), t.Arg(2))) }),
		"__newindex": gate(func(t *Thread) int { t.setIndex(t.object(), t.Arg(2), t.Arg(3)); return 0 }),
		"__call":     gate(callObject),
		"__len":      gate(length),
		"__eq":       gate(equal),
		"__add":      arithmetic("__add", func(a, b float64) float64 { return a + b }),
		"__sub":      arithmetic("__sub", func(a, b float64) float64 { return a - b }),
		"__mul":      arithmetic("__mul", func(a, b float64) float64 { return a * b }),
		"__div":      arithmetic("__div", func(a, b float64) float64 { return a / b }),
		"__pow":      arithmetic("__pow", math.Pow),
		"__unm":      arithmetic("__unm", func(a, _ float64) float64 { return -a }),
	} {
		gates.RawSetString(event, handler)
	}
	return gates
}()

func arithmetic(name String, operate func(a, b float64) float64) *Function {
	event := Value(name)
	return gate(func(t *Thread) int {
		a, b := t.Arg(1), t.Arg(t.Count())
		x, firstIsNumber := t.ToNumber(a)
		if y, ok := t.ToNumber(b); ok && firstIsNumber {
			return t.Return(Number(operate(x, y)))
		}
		handler := t.eitherMetamethod(a, b, event)
		if handler == nil && firstIsNumber {
			t.refuseType("perform arithmetic on", b, t.operand(1))
		} else if handler == nil {
			t.refuseType("perform arithmetic on", a, t.operand(0))
		}
		return t.Return(t.Apply(handler, a, b))
	})
}

func callObject(t *Thread) int {
	handler, ok := t.Metamethod(t.Arg(1), eventCall).(*Function)
	if !ok {
		t.refuseType("call", t.Arg(1), t.operand(0))
	}
	t.SpendSteps(t.Count())
	t.L.Insert(handler, 1)
	t.Call(t.Count()-1, lua.MultRet)
	return t.Count()
}

func length(t *Thread) int {
	tb, ok := t.Arg(1).(*Table)
	if !ok {
		t.refuseType("get length of", t.Arg(1), t.operand(0))
	}
	return t.Return(Int(tb.Len()))
}

func equal(t *Thread) int {
	a, b := t.Arg(1), t.Arg(2)
	handler := t.sharedMetamethod(a, b, eventEqual)
	return t.Return(Bool(handler != nil && Truthy(t.Apply(handler, a, b))))
}

func prepareLoop(t *Thread) int {
	for i, part := range [...]string{"initial value", "limit", "step"} {
		if _, ok := t.Arg(i + 1).(Number); ok {
			continue
		}
		n, ok := t.ToNumber(t.Arg(i + 1))
		if !ok {
			t.refuse("'for' " + part + " must be a number")
		}
		t.L.Replace(i+1, Number(n))
	}
	return 3
}

func noteClosure(t *Thread) int {
	closure := t.Arg(1).(*Function)
	bytes, opens := closureBytes+len(closure.Upvalues)*pointerBytes, notesOf(closure).Opens
	for i, upvalue := range closure.Upvalues {
		if opens>>i&1 != 0 {
			t.captures = append(t.captures, capture{upvalue, len(t.guards)})
			bytes += upvalueBytes
		}
	}
	if found := bits.OnesCount64(opens); found > 0 {
		t.open += found
		t.oweWalks(found)
	}
	t.account(bytes, 0)
	return 1
}

// ConcatGate makes the gate of one chain of .. operators, whose operands have the given names.
func ConcatGate(names []Name) *Function {
	return gate(func(t *Thread) int {
		for last := t.Count(); last > 1; last = t.Count() {
			first := last + 1
			for first > 1 && lua.LVCanConvToString(t.Arg(first-1)) {
				first--
			}
			var joined Value
			if first < last {
				joined = t.join(first, last)
			} else {
				first = last - 1
				joined = t.concatObjects(t.Arg(first), t.Arg(last), names[first-1:])
			}
			t.L.SetTop(first)
			t.L.Replace(first, joined)
		}
		return 1
	})
}

func (t *Thread) join(first, last int) Value {
	pieces, length := make([]string, 0, 8), 0
	for i := first; i <= last; i++ {
		piece, _ := t.ToText(t.Arg(i))
		pieces, length = append(pieces, piece), length+len(piece)
	}
	t.AllocateString(length)
	return String(strings.Join(pieces, ""))
}

func (t *Thread) concatObjects(a, b Value, names []Name) Value {
	handler := t.eitherMetamethod(a, b, eventConcat)
	if handler == nil && lua.LVCanConvToString(a) {
		t.refuseType("concatenate", b, names[1])
	} else if handler == nil {
		t.refuseType("concatenate", a, names[0])
	}
	return t.Apply(handler, a, b)
}

// Batch is some of a constructor's fields.
type Batch struct {
	// Fields is how many of the whole constructor's have keys.
	Fields int
	// Continues says that the table comes as the first argument, and is not to be made.
	Continues bool
	// First is the position of the first value that has no key.
	First int
	// Keys has one for each field: a constant, Nil if the key comes before the value as an argument, or Go's nil
	// if there is none. Arguments beyond them have none either.
	Keys []Value
}

// ConstructorGate makes the gate that fills a table with a batch, and returns it.
func ConstructorGate(batch Batch) *Function {
	return gate(func(t *Thread) int {
		next, count := 1, t.Count()
		if batch.Continues {
			next++
			t.Return(t.Arg(1))
		} else {
			t.Return(t.NewTable(batch.Fields))
		}
		tb, list := t.L.Get(-1).(*Table), make([]Value, 0, 16)
		for _, key := range batch.Keys {
			if key == Nil {
				key, next = t.Arg(next), next+1
			}
			if key == nil {
				list = append(list, t.Arg(next))
			} else {
				t.RawSet(tb, key, t.Arg(next))
			}
			next++
		}
		for ; next <= count; next++ {
			list = append(list, t.Arg(next))
		}
		if len(list) > 0 {
			t.SetList(tb, batch.First, list)
		}
		return 1
	})
}
