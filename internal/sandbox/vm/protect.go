package vm

import (
	"fmt"
	"runtime/debug"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/throng/throng/components"
)

// Crash is a Go panic from inside an execution. It is a fault of the host's, and no script can catch it.
type Crash struct {
	Value any
	Stack []byte
}

func (c *Crash) Error() string { return fmt.Sprintf("%v\n\n%s", c.Value, c.Stack) }

// guard is a protected call in progress. Its handler is nil, or on the stack.
type guard struct{ handler Value }

// unwound is the one panic that the library sees. Having a traceback, it is not given another, which would take
// time for every tail call.
var unwound = &lua.ApiError{Type: lua.ApiErrorRun, Object: Nil, StackTrace: "none"}

// unlink does nothing, and in returning takes the upvalues above it off the interpreter's list.
var unlink = &Function{Proto: &lua.FunctionProto{
	NumUsedRegisters: 1, Code: []uint32{uint32(lua.OP_RETURN)<<26 | 1}, DbgSourcePositions: []int{0},
	Constants: []Value{&Notes{Chunk: &Chunk{}, Sites: []Site{{}}}},
}}

// Call calls the function under the arguments on the stack, and leaves results there: all of them for -1.
func (t *Thread) Call(arguments, results int) {
	if t.hostDepth++; t.hostDepth > MaxHostDepth {
		t.Fail(components.ScriptMemoryLimit,
			"stack overflow: metamethods and callbacks nest deeper than MaxLuaHostDepth (%d)", MaxHostDepth)
	}
	t.Spend(1)
	t.L.Call(arguments, results)
	t.hostDepth--
}

// Apply calls a function for its first result.
func (t *Thread) Apply(function Value, arguments ...Value) Value {
	t.Return(function)
	t.Call(t.Return(arguments...), 1)
	result := t.L.Get(-1)
	t.L.Pop(1)
	return result
}

// Protect is Call with all results, but an error ends only the call, and is returned after the handler, if there
// is one, has had it. It is nil if there was no error.
func (t *Thread) Protect(arguments int, handler Value) (thrown Value) {
	t.Spend(8)
	// The library takes errors back into its own hands until the guard's frame is entered.
	if (*t.stack.current).Idx+1 == MaxCallDepth {
		t.failCallDepth()
	}
	if t.protect(arguments, handler) {
		return nil
	}
	if t.Failure != nil || t.crash != nil {
		t.unwind()
	}
	thrown, t.thrown = t.thrown, nil
	return thrown
}

func (t *Thread) protect(arguments int, handler Value) bool {
	hostDepth, scratch, unbroken := t.hostDepth, t.scratch, t.Unbroken
	t.L.Insert(guardGate, t.L.GetTop()-arguments)
	t.guards = append(t.guards, guard{handler})
	depth := len(t.guards)
	err := t.L.PCall(arguments+1, lua.MultRet, nil)
	clear(t.guards[depth-1:])
	t.guards = t.guards[:depth-1]
	t.hostDepth, t.scratch, t.Unbroken, t.unwinding = hostDepth, scratch, unbroken, false
	if err != nil && t.capturesFrom(depth) < len(t.captures) {
		t.L.RemoveContext()
		t.L.Push(unlink)
		t.L.Call(0, 0)
		t.L.SetContext(t)
	}
	t.releaseCaptures(depth)
	return err == nil
}

var guardGate *Function

func init() { guardGate = gate(guarded) }

// guarded is the first frame of a protected call, and the last to be unwound while the stack is still whole.
func guarded(t *Thread) int {
	t.L.Panic = overflow
	depth, returned := len(t.guards), false
	defer func() {
		if returned {
			return
		}
		// The library would close either every upvalue or none.
		for _, c := range t.captures[t.capturesFrom(depth):] {
			c.upvalue.Close()
		}
		if !t.unwinding {
			if value := recover(); value != nil {
				t.panicked(value)
			}
		}
	}()
	t.Call(t.L.GetTop()-1, lua.MultRet)
	returned = true
	return t.L.GetTop()
}

// panicked takes a panic that is not one of unwind's.
func (t *Thread) panicked(value any) {
	// When the stack overflows in a tail call, the library panics as it looks for the line of instruction -1.
	if f := *t.stack.current; !f.Fn.IsG && f.Pc == 0 {
		t.FailStackValues()
	}
	t.crash = &Crash{Value: value, Stack: debug.Stack()}
	t.unwind()
}

func (t *Thread) unwind() {
	t.unwinding = true
	panic(unwound)
}

// overflow takes the only two errors that the interpreter itself can raise in the code that it is given.
func overflow(l *lua.LState) {
	t := l.Context().(*Thread)
	switch message := l.Get(-1).String(); {
	case strings.HasSuffix(message, "stack overflow"):
		t.failCallDepth()
	case strings.HasSuffix(message, "registry overflow"):
		t.FailStackValues()
	default:
		panic("the interpreter raised " + message)
	}
}

func (t *Thread) failCallDepth() {
	t.Fail(components.ScriptMemoryLimit, "stack overflow: calls nest deeper than MaxLuaCallDepth (%d)", MaxCallDepth)
}

// FailStackValues ends an execution that needs too long a stack.
func (t *Thread) FailStackValues() {
	t.Fail(components.ScriptMemoryLimit, "stack overflow: calls hold more values than MaxLuaStackValues (%d)",
		MaxStackValues)
}

// Throw raises a Lua error.
func (t *Thread) Throw(value Value) {
	const unwindingInstructions = 64
	t.Spend(unwindingInstructions)
	if handler := t.guards[len(t.guards)-1].handler; handler != nil {
		value = t.handle(handler, value)
	}
	t.thrown = value
	t.unwind()
}

// handle gives what a handler makes of an error. As in Lua, one that fails is given its own error, until that
// would have nested too deeply.
func (t *Thread) handle(handler, value Value) Value {
	top := t.Count()
	for range MaxHostDepth {
		t.Return(handler, value)
		if value = t.Protect(1, nil); value == nil {
			return t.Arg(top + 1)
		}
	}
	return String("error in error handling")
}
