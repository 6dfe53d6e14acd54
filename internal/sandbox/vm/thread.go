package vm

import (
	"context"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/throng/throng/components"
)

const (
	// MaxCallDepth is how deeply calls may nest. A tail call does not count.
	MaxCallDepth = 1000
	// MaxHostDepth is how deeply builtins and metamethods may call back into Lua, which takes Go's stack.
	MaxHostDepth = 200
	// MaxStackValues is how many arguments, locals and results all the calls in progress may hold.
	MaxStackValues = 16384

	firstRegisters = 256
	// threadBytes is a thread's frames, and its goroutine at rest.
	threadBytes = MaxCallDepth*80 + 16<<10
)

// Thread is an interpreter with a goroutine to park on. It runs one execution at a time, on any heap, and keeps
// nothing of it afterwards. The goroutine runs only while the caller of Step waits.
type Thread struct {
	context.Context // The interpreter calls only Done.
	// L is the interpreter, for its stack of arguments and results.
	L *lua.LState
	execution

	keys   [128]Value
	stack  stack
	lowest *frame
	resume func() (bool, bool)
	stop   func()
	yield  func(finished bool) bool
}

// execution is all that starts afresh.
type execution struct {
	meter
	// Heap is the memory of the script that is running.
	Heap *Heap
	// Failure is what ended the execution, if it did not return.
	Failure *Failure

	body      Builtin
	hostDepth int
	guards    []guard
	captures  []capture
	open      int // at least as many as the upvalues that are open
	unwinding bool
	thrown    Value
	crash     *Crash
}

// NewThread makes a thread, which must be closed.
func NewThread() *Thread {
	t := &Thread{Context: context.Background(), L: lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: MaxCallDepth,
		RegistrySize: firstRegisters, RegistryGrowStep: 1024, RegistryMaxSize: MaxStackValues,
	})}
	t.L.SetContext(t)
	t.stack = peek(t.L)
	for _, sample := range []Value{Nil, lua.LTrue, Number(0), String(""), &Function{}, &Table{}} {
		t.L.SetMetatable(sample, metamethodGates)
	}
	t.resume, t.stop = iter.Pull(func(yield func(bool) bool) {
		t.yield = yield
		for t.run(); yield(true); {
			t.run()
		}
	})
	return t
}

// Begin readies an execution. Nothing runs until Step.
func (t *Thread) Begin(heap *Heap, body Builtin) {
	t.execution = execution{Heap: heap, body: body, guards: t.guards[:0]}
}

// Step runs one slice, and says whether the execution has ended. A Go panic inside goes on from here, as a *Crash.
func (t *Thread) Step() (ended bool) {
	t.openSlice()
	ended, _ = t.resume()
	t.Settle()
	if t.crash != nil {
		t.stop()
		panic(t.crash)
	}
	return ended
}

// Abandon ends a parked execution. No more of the script runs.
func (t *Thread) Abandon() {
	t.Failure = &Failure{}
	t.resume()
}

// Reusable readies a thread whose execution has ended for another, or says that it has grown too large to keep.
func (t *Thread) Reusable() bool {
	t.execution = execution{guards: t.guards[:0]}
	if len(*t.stack.registers) > firstRegisters {
		return false
	}
	t.stack.forget(t.lowest)
	return true
}

// Close ends the goroutine of a thread that has no execution.
func (t *Thread) Close() { t.stop() }

// Bytes is what the thread takes beside the values on its stack.
func (t *Thread) Bytes() int { return threadBytes + t.stackBytes() }

func (t *Thread) stackBytes() int {
	const goStackBytes = 2048
	return (len(*t.stack.registers)-firstRegisters)*slotBytes + t.hostDepth*goStackBytes
}

// Park gives up the rest of the slice.
func (t *Thread) Park() {
	t.Settle()
	if !t.yield(false) || t.Failure != nil {
		t.unwind()
	}
}

var runBody = gate(func(t *Thread) int {
	t.lowest = (*t.stack.current).Parent
	return t.body(t)
})

func (t *Thread) run() {
	t.L.Push(runBody)
	if !t.protect(0, describeError) && t.Failure == nil && t.crash == nil {
		t.Failure = &Failure{Kind: components.ScriptRuntime, Message: t.thrown.String()}
	}
	t.L.SetTop(0)
	t.releaseCaptures(0)
}
