package sandbox

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox/vm"
)

// The bounds of a Value that comes from a script or from JSON.
const (
	// MaxValueDepth is how deeply lists and maps may nest.
	MaxValueDepth = 32
	// MaxValueNodes is how many values there may be in all.
	MaxValueNodes = 16384
	// MaxValueBytes is how long all the strings and keys may be together.
	MaxValueBytes = 256 << 10
)

// Value is plain data: nil, Bool, Number, String, List or Map.
type Value interface{ plain() }

type (
	// Bool is true or false.
	Bool bool
	// Number is any number.
	Number float64
	// String is any bytes.
	String string
	// List becomes a table with keys from 1.
	List []Value
	// Map becomes a table with its keys in sorted order.
	Map map[string]Value
)

func (Bool) plain()   {}
func (Number) plain() {}
func (String) plain() {}
func (List) plain()   {}
func (Map) plain()    {}

// Size is about how many bytes a value takes, for those who keep one on a script's behalf.
func Size(v Value) int {
	bytes := 32
	switch v := v.(type) {
	case String:
		bytes += len(v)
	case List:
		for _, item := range v {
			bytes += Size(item)
		}
	case Map:
		bytes += 320
		for key, item := range v {
			bytes += 32 + len(key) + Size(item)
		}
	}
	return bytes
}

var errTooDeep = fmt.Errorf("the value nests deeper than MaxValueDepth (%d)", MaxValueDepth)

// tally holds a value to the bounds of its size.
type tally struct{ nodes, bytes int }

func (t *tally) add(nodes, bytes int) error {
	if t.nodes += nodes; t.nodes > MaxValueNodes {
		return fmt.Errorf("the value has more parts than MaxValueNodes (%d)", MaxValueNodes)
	}
	if t.bytes += bytes; t.bytes > MaxValueBytes {
		return fmt.Errorf("the value has more text than MaxValueBytes (%d)", MaxValueBytes)
	}
	return nil
}

// pushValues copies values onto the script's stack. It does not park, so the host may reuse them after the Step.
func pushValues(t *vm.Thread, values ...Value) int {
	t.Unbroken = true
	for _, v := range values {
		pushValue(t, v, 0)
	}
	t.Unbroken = false
	return len(values)
}

// pushValue builds on the stack, where a walk finds what is half made.
func pushValue(t *vm.Thread, v Value, depth int) {
	// The host may wrap a script's own value in a few levels more.
	if depth > 2*MaxValueDepth {
		t.Fail(components.ScriptMemoryLimit, "%v", errTooDeep)
	}
	t.Spend(2)
	switch v := v.(type) {
	case nil:
		t.Return(vm.Nil)
	case Bool:
		t.Return(vm.Bool(bool(v)))
	case Number:
		t.Return(vm.Number(float64(v)))
	case String:
		t.Return(t.NewString(string(v)))
	case List:
		tb := t.NewList(len(v))
		t.Return(tb.Value())
		for i, item := range v {
			pushValue(t, item, depth+1)
			t.SetList(tb, i+1, []vm.Value{t.Last()})
			t.Pop()
		}
	case Map:
		tb := t.NewTable(len(v))
		t.Return(tb.Value())
		keys := make([]string, 0, 16)
		for key := range v {
			keys = append(keys, key)
		}
		slices.Sort(keys)
		for _, key := range keys {
			t.Return(t.NewKey(key))
			pushValue(t, v[key], depth+1)
			t.RawSet(tb, t.Arg(t.Count()-1), t.Last())
			t.Keep(t.Count() - 2)
		}
	}
}

// exporter copies a script's value out.
type exporter struct {
	tally
	spend func(instructions int)
	// standIn, if there is one, takes the place of a function, a thread or a number that is not finite.
	standIn Value
	// within are the tables being copied, and path their keys that lead to the value at hand.
	within []*vm.Table
	path   []vm.Value
}

func (e *exporter) export(v vm.Value) (Value, error) {
	text, _ := v.Text()
	e.spend(4 + len(text)/32)
	if err := e.add(1, len(text)); err != nil {
		return nil, err
	}
	switch v.Kind() {
	case vm.KindBool:
		return Bool(v.Truthy()), nil
	case vm.KindString:
		return String(text), nil
	case vm.KindNumber:
		n, _ := v.Number()
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return e.notData("is not a finite number")
		}
		return Number(n), nil
	case vm.KindTable:
		tb, _ := v.Table()
		return e.table(tb)
	case vm.KindFunction, vm.KindThread:
		return e.notData("is a " + v.TypeName() + ", which is not data")
	}
	return nil, nil
}

func (e *exporter) notData(why string) (Value, error) {
	if e.standIn == nil {
		return nil, e.fault(why)
	}
	return e.standIn, nil
}

func (e *exporter) fault(why string) error {
	place := "the value"
	for i, key := range e.path {
		if i == 0 {
			place += " at "
		}
		if name, ok := key.Text(); ok {
			place += "[" + components.Quote(vm.Shorten(name, 256)) + "]"
		} else if n, ok := key.Number(); ok {
			place += "[" + vm.FormatNumber(n) + "]"
		}
	}
	return errors.New(place + " " + why)
}

func (e *exporter) table(tb *vm.Table) (Value, error) {
	if slices.Contains(e.within, tb) {
		return nil, e.fault("contains itself")
	}
	if len(e.within) == MaxValueDepth {
		return nil, errTooDeep
	}
	e.within = append(e.within, tb)
	defer func() { e.within = e.within[:len(e.within)-1] }()
	e.spend(4 + tb.Span()/4)
	count, length := shape(tb)
	// The room that cleared keys leave takes time to pass over, each time that the table is met.
	if err := e.add((tb.Span()-count)/16, 0); err != nil {
		return nil, err
	}
	if length > 0 && length <= 2*count || count == 0 && tb.List {
		return e.list(tb, length)
	}
	return e.fields(tb, count)
}

// shape counts a table's keys, and gives the greatest if all are positions.
func shape(tb *vm.Table) (count, length int) {
	positions := true
	for key, _, next := tb.From(0); !key.IsNil(); key, _, next = tb.From(next) {
		i := vm.Position(key)
		count, length, positions = count+1, max(length, i), positions && i > 0
	}
	if !positions {
		return count, 0
	}
	return count, length
}

func (e *exporter) item(key, value vm.Value) (Value, error) {
	e.path = append(e.path, key)
	item, err := e.export(value)
	e.path = e.path[:len(e.path)-1]
	return item, err
}

func (e *exporter) list(tb *vm.Table, length int) (_ Value, err error) {
	list := make(List, min(length, MaxValueNodes))
	for i := range list {
		if list[i], err = e.item(vm.Int(i+1), tb.At(i+1)); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (e *exporter) fields(tb *vm.Table, count int) (_ Value, err error) {
	fields := make(Map, min(count, 64))
	for key, value, next := tb.From(0); !key.IsNil(); key, value, next = tb.From(next) {
		name, ok := key.Text()
		if n, isNumber := key.Number(); isNumber {
			name = vm.FormatNumber(n)
		} else if !ok {
			return nil, e.fault("has a " + key.TypeName() + " as a key")
		}
		e.spend(4 + len(name)/32)
		if err := e.add(0, len(name)); err != nil {
			return nil, err
		}
		if _, twice := fields[name]; twice {
			return nil, e.fault("has two keys that are spelt " + name)
		}
		if fields[name], err = e.item(key, value); err != nil {
			return nil, err
		}
	}
	return fields, nil
}
