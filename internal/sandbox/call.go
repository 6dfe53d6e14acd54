package sandbox

import (
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/internal/sandbox/vm"
)

// hostCallInstructions is the least that a call of the host's costs.
const hostCallInstructions = 10

// Call is one call of a [Func], and is good until that returns. Arguments count from 1.
//
// Text, Number, Int, Table, Value and Hold do not return if the argument is unfit: the Func ends there, and the
// script gets `nil, "bad argument #1 to 'fs.read' (string expected, got nil)"`. So read the arguments before
// changing anything. Arg never refuses.
type Call struct {
	thread *vm.Thread
	name   string
	more   []Value
	holds  []Callback
	delay  int
	sleeps bool
}

// badArgument ends a Func early.
type badArgument struct{ error }

func hostFunction(name string, body func(*Call) (Value, error)) vm.Value {
	return vm.NewBuiltin(func(t *vm.Thread) int {
		t.Spend(hostCallInstructions)
		s := t.Heap.Owner.(*State)
		c := &s.call
		*c = Call{thread: t, name: name}
		value, err := c.run(body)
		for errors.Is(err, ErrNotReady) {
			t.Exempt(c.delay, func() {})
			s.waiting = true
			t.Park()
			s.waiting, *c = false, Call{thread: t, name: name}
			value, err = c.run(body)
		}
		if c.sleeps {
			return s.sleep(t)
		}
		t.WatchClock()
		if err != nil {
			value, c.more = nil, []Value{String(err.Error())}
		}
		var count int
		push := func() { count = pushValues(t, value) + pushValues(t, c.more...) }
		if c.delay > 0 {
			t.Exempt(c.delay, push)
		} else {
			push()
		}
		*c = Call{}
		t.Allocate(0)
		return count
	})
}

func (c *Call) run(body func(*Call) (Value, error)) (value Value, err error) {
	defer func() {
		failure := recover()
		if bad, ok := failure.(badArgument); ok {
			for _, hold := range c.holds {
				c.State().Release(hold)
			}
			err = bad.error
		} else if failure != nil {
			panic(failure)
		}
	}()
	return body(c)
}

func (c *Call) refuse(i int, why string) {
	c.Charge(64)
	panic(badArgument{fmt.Errorf("bad argument #%d to '%s' (%s)", i, c.name, why)})
}

// State is the state that is calling.
func (c *Call) State() *State { return c.thread.Heap.Owner.(*State) }

// Count is how many arguments there are.
func (c *Call) Count() int { return c.thread.Count() }

// Arg looks at an argument, which is nil if there is none.
func (c *Call) Arg(i int) Ref { return Ref{value: c.thread.Arg(i), thread: c.thread} }

// Text is an argument that must be a string, or a number, which is spelt out. It may be any bytes, and is charged
// for one pass over them.
func (c *Call) Text(i int) string {
	if n, ok := c.Arg(i).Number(); ok {
		return vm.FormatNumber(n)
	}
	text, ok := c.Arg(i).Text()
	if !ok {
		c.refuse(i, c.thread.Mismatch(i, "string"))
	}
	return text
}

// Number is an argument that must be a finite number, or a string that spells one.
func (c *Call) Number(i int) float64 {
	n, ok := c.Arg(i).Number()
	if text, isText := c.Arg(i).Text(); isText && len(text) <= 64 {
		n, ok = vm.ParseNumber(text)
		c.Charge(vm.ParsingCost(text, n))
	}
	if !ok {
		c.refuse(i, c.thread.Mismatch(i, "number"))
	}
	if math.IsNaN(n) || math.IsInf(n, 0) {
		c.refuse(i, "finite number expected, got "+vm.FormatNumber(n))
	}
	return n
}

// Int is Number for one that must be whole, and at most 2^53 in size.
func (c *Call) Int(i int) int64 {
	n := c.Number(i)
	if !isWhole(n) {
		c.refuse(i, "whole number expected, got "+vm.FormatNumber(n))
	}
	return int64(n)
}

// Table is an argument that must be a table.
func (c *Call) Table(i int) Ref {
	if c.Arg(i).Kind() != KindTable {
		c.refuse(i, c.thread.Mismatch(i, "table"))
	}
	return c.Arg(i)
}

// Value is an argument that must be plain data, as [Ref.Value] has it. A missing one is nil.
func (c *Call) Value(i int) Value {
	value, err := c.Arg(i).Value()
	if err != nil {
		c.refuse(i, err.Error())
	}
	return value
}

// Hold keeps an argument that must be a function, and all that it reaches, in the state's memory until
// [State.Release]. If a later argument is refused, the hold is released.
func (c *Call) Hold(i int) Callback {
	function := c.thread.Arg(i)
	if function.Kind() != vm.KindFunction {
		c.refuse(i, c.thread.Mismatch(i, "function"))
	}
	heap, callback := c.thread.Heap, Callback{&vm.Held{Function: function, Heap: c.thread.Heap}}
	if heap.Held == nil {
		heap.Held = map[*vm.Held]struct{}{}
	}
	heap.Held[callback.held] = struct{}{}
	c.holds = append(c.holds, callback)
	c.ChargeBytes(vm.HeldBytes)
	return callback
}

// Charge adds the function's own work to the execution's instructions, of which one is worth about 30 ns.
// The call itself, its arguments and its results are charged already. A limit takes effect after the Func returns.
func (c *Call) Charge(instructions int) { c.thread.Owe(instructions, 0) }

// Delay is Charge for work whose size others decide, such as passing over a crowd. It counts towards the slice and
// [Outcome.Instructions], and not towards the execution's limits. The same then holds for the call's results.
func (c *Call) Delay(instructions int) { c.delay += instructions }

// ChargeBytes adds to what the execution has allocated.
func (c *Call) ChargeBytes(bytes int) { c.thread.Owe(0, bytes) }

// Also adds results after the one that the Func returns.
func (c *Call) Also(values ...Value) { c.more = append(c.more, values...) }
