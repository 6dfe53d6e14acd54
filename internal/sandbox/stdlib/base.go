// Package stdlib is the part of Lua 5.1's library that a script may have: the base functions, string, table, math,
// coroutine and the clock of os. Each charges for its work as it goes, so it can be parked or ended in the middle.
package stdlib

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/sandbox/vm"
)

// MaxResults is how many values unpack and string.byte may give, as in Lua.
const MaxResults = 8000

// Globals makes the globals that states are copied from.
func Globals() *vm.Table {
	globals := tableOf(map[string]vm.Builtin{
		"assert": assert, "error": raise, "pcall": pcall, "xpcall": xpcall, "select": selectArguments, "unpack": unpack,
		"getmetatable": getMetatable, "setmetatable": setMetatable, "tonumber": toNumber,
		"next": next, "pairs": iterate(vm.NewStepper(next, stepEntry), vm.Nil),
		"ipairs":   iterate(vm.NewStepper(nextPosition, stepPosition), vm.Int(0)),
		"tostring": func(t *vm.Thread) int { return t.Return(t.Describe(t.AnyArg(1))) },
		"type":     func(t *vm.Thread) int { return t.Return(t.AnyArg(1).Type()) },
		"rawequal": rawEqual,
		"rawget":   func(t *vm.Thread) int { return t.Return(t.RawGet(t.TableArg(1), t.AnyArg(2))) },
		"rawset":   func(t *vm.Thread) int { t.RawSet(t.TableArg(1), t.AnyArg(2), t.AnyArg(3)); return t.Return(t.Arg(1)) },
	})
	globals.Define("_VERSION", vm.String("Lua 5.1"))
	globals.Define("_G", vm.Bool(true))
	globals.Define("string", stringTable().Value())
	globals.Define("table", tableTable().Value())
	globals.Define("math", mathTable().Value())
	globals.Define("coroutine", coroutineTable().Value())
	return globals
}

// Freeze readies globals for NewHeap. Neither they nor their tables may change afterwards.
func Freeze(globals *vm.Table) {
	globals.Freeze()
	for name, value, place := globals.From(0); !name.IsNil(); name, value, place = globals.From(place) {
		if tb, ok := value.Table(); ok {
			tb.Freeze()
		}
	}
}

// NewHeap copies globals and their tables, so that no script can change another's.
func NewHeap(globals *vm.Table) *vm.Heap {
	h := &vm.Heap{Globals: globals.Clone(), StringMeta: &vm.Table{}, Loaded: &vm.Table{}}
	for name, value, place := globals.From(0); !name.IsNil(); name, value, place = globals.From(place) {
		if tb, ok := value.Table(); ok {
			h.Globals.Replace(name, tb.Clone().Value())
		}
	}
	h.Globals.Define("_G", h.Globals.Value())
	h.StringMeta.Define("__index", h.Globals.Get(vm.String("string")))
	return h
}

func tableOf(functions map[string]vm.Builtin) *vm.Table {
	tb := &vm.Table{}
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		tb.Define(name, vm.NewBuiltin(functions[name]))
	}
	return tb
}

func assert(t *vm.Thread) int {
	if t.AnyArg(1).Truthy() {
		return t.Count()
	}
	if t.Given(2) {
		t.Errorf("%s", t.TextArg(2))
	}
	t.Errorf("assertion failed!")
	return 0
}

func raise(t *vm.Thread) int {
	throwAt(t, t.Arg(1), t.IntArgOr(2, 1))
	return 0
}

// throwAt raises an error, which starts with the place of a level of calls if it is text.
func throwAt(t *vm.Thread, value vm.Value, level int) {
	if text, ok := t.ToText(value); ok && level > 0 {
		value = t.NewString(t.Where(level) + text)
	}
	t.Throw(value)
}

func pcall(t *vm.Thread) int {
	t.AnyArg(1)
	t.Prepend(vm.Bool(true))
	thrown, failed := t.Protect(t.Count()-2, nil)
	if failed {
		return t.Return(vm.Bool(false), thrown)
	}
	return t.Count()
}

func xpcall(t *vm.Thread) int {
	handler := t.AnyArg(2)
	t.Keep(2)
	t.Return(vm.Bool(true), t.Arg(1))
	thrown, failed := t.Protect(0, &handler)
	if failed {
		return t.Return(vm.Bool(false), thrown)
	}
	return t.Count() - 2
}

func selectArguments(t *vm.Thread) int {
	count := t.Count()
	if text, ok := t.Arg(1).Text(); ok && strings.HasPrefix(text, "#") {
		return t.Return(vm.Int(count - 1))
	}
	i := t.IntArg(1)
	if i < 0 {
		i += count
	}
	if i < 1 {
		t.BadArg(1, "index out of range")
	}
	return max(count-i, 0)
}

func unpack(t *vm.Thread) int {
	tb := t.TableArg(1)
	first, last := t.IntArgOr(2, 1), t.IntArgOr(3, tb.Len())
	count := max(last-first+1, 0)
	if count > MaxResults {
		t.Errorf("too many results to unpack: over MaxLuaResults (%d)", MaxResults)
	}
	t.Spend(count / 4)
	for i := range count {
		t.Return(tb.At(first + i))
	}
	return count
}

func rawEqual(t *vm.Thread) int {
	a, b := t.AnyArg(1), t.AnyArg(2)
	if text, ok := a.Text(); ok {
		t.SpendBytes(len(text))
	}
	return t.Return(vm.Bool(a.Equal(b)))
}

func getMetatable(t *vm.Thread) int {
	if shown := t.Metamethod(t.AnyArg(1), vm.EventMetatable); !shown.IsNil() {
		return t.Return(shown)
	}
	if meta := t.Metatable(t.Arg(1)); meta != nil {
		return t.Return(meta.Value())
	}
	return t.Return(vm.Nil)
}

func setMetatable(t *vm.Thread) int {
	tb := t.TableArg(1)
	meta, ok := t.Arg(2).Table()
	if !ok && (t.Given(2) || t.Count() < 2) {
		t.BadArg(2, "nil or table expected")
	}
	if !t.Metamethod(tb.Value(), vm.EventMetatable).IsNil() {
		t.Errorf("cannot change a protected metatable")
	}
	tb.Meta = meta
	return t.Return(tb.Value())
}

func toNumber(t *vm.Thread) int {
	var n float64
	var ok bool
	if base := t.IntArgOr(2, 10); base == 10 {
		n, ok = t.ToNumber(t.AnyArg(1))
	} else {
		text := t.TextArg(1)
		if base < 2 || base > 36 {
			t.BadArg(2, "base out of range")
		}
		t.Spend(len(text) / 2)
		n, ok = parseInBase(text, base)
	}
	if !ok {
		return t.Return(vm.Nil)
	}
	return t.Return(vm.Number(n))
}

// parseInBase is C's strtoul, which wraps a negative number round and stops at the greatest.
func parseInBase(text string, base int) (float64, bool) {
	text, negative := strings.CutPrefix(strings.Trim(text, vm.Spaces), "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	if base == 16 && len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		text = text[2:]
	}
	n, err := strconv.ParseUint(text, base, 64)
	if negative && err == nil {
		n = -n
	}
	return float64(n), err == nil || errors.Is(err, strconv.ErrRange)
}

func iterate(step, start vm.Value) vm.Builtin {
	return func(t *vm.Thread) int { return t.Return(step, t.TableArg(1).Value(), start) }
}

func next(t *vm.Thread) int {
	if key, value := nextEntry(t, t.TableArg(1), t.Arg(2)); !key.IsNil() {
		return t.Return(key, value)
	}
	return t.Return(vm.Nil)
}

func nextEntry(t *vm.Thread, tb *vm.Table, previous vm.Value) (key, value vm.Value) {
	if text, ok := previous.Text(); ok {
		t.SpendBytes(len(text))
	}
	place, known := tb.After(previous)
	if !known {
		t.Throw(vm.String("invalid key to 'next'"))
	}
	key, value, after := tb.From(place)
	t.SpendSteps(after - place)
	return key, value
}

func stepEntry(t *vm.Thread, tb *vm.Table, previous vm.Value) (key, value vm.Value, ok bool) {
	key, value = nextEntry(t, tb, previous)
	return key, value, true
}

func nextPosition(t *vm.Thread) int {
	previous := t.IntArg(2)
	if key, value := entryAt(t.TableArg(1), previous+1); !key.IsNil() {
		return t.Return(key, value)
	}
	return 0
}

func stepPosition(_ *vm.Thread, tb *vm.Table, previous vm.Value) (key, value vm.Value, ok bool) {
	i := vm.Position(previous)
	key, value = entryAt(tb, i+1)
	return key, value, i > 0
}

func entryAt(tb *vm.Table, i int) (key, value vm.Value) {
	if value = tb.At(i); value.IsNil() {
		return vm.Nil, vm.Nil
	}
	return vm.Int(i), value
}
