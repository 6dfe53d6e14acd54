package vm

import (
	"fmt"
	"runtime/debug"
)

// Crash is a Go panic from inside an execution. It is a fault of the host's, and no script can catch it.
type Crash struct {
	Value any
	Stack []byte
}

func (c *Crash) Error() string { return fmt.Sprintf("%v\n\n%s", c.Value, c.Stack) }

// unwinding is the panic that carries an error or a failure to the nearest protected call. The thread says which.
type unwinding struct{}

func (t *Thread) unwind() { panic(unwinding{}) }

// Protect is Call with all results, but an error ends only the call, and is returned after the handler, if there
// is one, has had it. The handler must be on the stack too.
func (t *Thread) Protect(arguments int, handler *Value) (thrown Value, failed bool) {
	t.Spend(8)
	slot := t.top - arguments - 1
	return t.conclude(slot, t.protect(slot, handler, func() { t.Call(arguments, All) }))
}

// conclude gives the error of protected work, whose results start at a slot, and lets a limit go on unwinding.
func (t *Thread) conclude(slot int, returned bool) (thrown Value, failed bool) {
	if returned {
		t.Spend((t.top - slot) / stepsPerInstruction) // for passing the results on
		return Nil, false
	}
	if t.Failure != nil || t.crash != nil {
		t.unwind()
	}
	thrown, t.thrown = t.thrown, Nil
	return thrown, true
}

// protect does some work, and says whether that returned. If not, it drops the stack from a slot on.
func (t *Thread) protect(slot int, handler *Value, work func()) (returned bool) {
	depth, hostDepth, scratch, unbroken, outer := len(t.frames), t.hostDepth, t.scratch, t.Unbroken, t.handler
	iterators := t.iterators
	defer func() {
		if t.handler = outer; returned {
			return
		}
		if cause := recover(); cause != (unwinding{}) {
			t.crash = &Crash{Value: cause, Stack: debug.Stack()}
		}
		t.closeFrom(slot)
		t.iterators = iterators
		t.top, t.frames, t.hostDepth, t.scratch, t.Unbroken = slot, t.frames[:depth], hostDepth, scratch, unbroken
	}()
	t.handler = handler
	work()
	return true
}

// Throw raises a Lua error.
func (t *Thread) Throw(value Value) {
	const unwindingInstructions = 64
	t.Spend(unwindingInstructions)
	if t.handler != nil {
		value = t.handle(*t.handler, value)
	}
	t.thrown = value
	t.unwind()
}

// handle gives what a handler makes of an error. As in Lua, one that fails is given its own error, until that
// would have nested too deeply.
func (t *Thread) handle(handler, value Value) Value {
	count := t.Count()
	for range MaxHostDepth {
		t.Return(handler, value)
		thrown, failed := t.Protect(1, nil)
		if !failed {
			return t.Arg(count + 1)
		}
		value = thrown
	}
	return String("error in error handling")
}
