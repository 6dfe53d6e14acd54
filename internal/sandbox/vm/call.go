package vm

import "github.com/throng/throng/components"

// MaxHostDepth is how deeply builtins, metamethods and coroutines may call back into Lua, which takes Go's stack.
const MaxHostDepth = 200

// Call calls the function under the arguments on the stack, and leaves so many results there, or [All].
func (t *Thread) Call(arguments, results int) {
	t.nest()
	t.Spend(1)
	t.complete(t.top-arguments-1, results)
	t.hostDepth--
}

func (t *Thread) nest() {
	if t.hostDepth++; t.hostDepth > MaxHostDepth {
		t.overflow("metamethods, callbacks and coroutines nest deeper than MaxLuaHostDepth", MaxHostDepth)
	}
	t.deepest = max(t.deepest, t.goDepth())
}

// checkCallDepth ends the execution unless there is room for so many calls more.
func (t *Thread) checkCallDepth(more int) {
	if len(t.frames)+more > MaxCallDepth {
		t.overflow("calls nest deeper than MaxLuaCallDepth", MaxCallDepth)
	}
}

func (t *Thread) overflow(why string, limit int) {
	t.Fail(components.ScriptMemoryLimit, "stack overflow: %s (%d)", why, limit)
}

// goDepth is how many of the calls in progress are on Go's stack.
func (t *Thread) goDepth() int { return t.hostDepth + t.iterators }

// Apply calls a function for its first result.
func (t *Thread) Apply(function Value, arguments ...Value) Value {
	t.need(t.top + 1 + len(arguments))
	t.push(function)
	for _, v := range arguments {
		t.push(v)
	}
	t.Call(len(arguments), 1)
	return t.Pop()
}

// complete calls the value in a slot with all that is above it, and returns when that has.
func (t *Thread) complete(slot, wanted int) {
	function, ok := t.values[slot].Function()
	if !ok {
		function = t.callHandler(slot, Name{})
	}
	if t.fits(function.proto, slot) {
		t.pushFrame(function, slot, slot+1, wanted)
	} else {
		t.begin(function, slot, wanted)
	}
	if function.proto != nil {
		t.interpretAbove(len(t.frames) - 1)
	}
}

// callHandler makes the value in a slot the first argument of its __call.
func (t *Thread) callHandler(slot int, name Name) *Function {
	handler, ok := t.Metamethod(t.values[slot], eventCall).Function()
	if !ok {
		t.refuseType("call", t.values[slot], name)
	}
	t.Spend(1 + (t.top-slot)/stepsPerInstruction)
	t.insert(slot, handler.Value())
	return handler
}

// begin calls the function in a slot. A builtin runs to its end, and a Lua function is left for interpretAbove.
func (t *Thread) begin(function *Function, slot, wanted int) {
	t.checkCallDepth(1)
	if function.proto != nil {
		t.pushFrame(function, slot, t.arrange(function.proto, slot), wanted)
		return
	}
	t.pushFrame(function, slot, slot+1, wanted)
	t.Spend(1 + (t.top-slot-1)/stepsPerInstruction)
	scratch := t.scratch
	count := function.builtin(t)
	if t.scratch = scratch; count == yielded {
		return
	}
	t.frames = t.frames[:len(t.frames)-1]
	t.deliver(slot, t.top-count, count, wanted)
}

func (s *stack) pushFrame(function *Function, slot, base, wanted int) {
	// Filling the frame in place is much faster than copying one that has just been written.
	s.frames = append(s.frames, frame{})
	f := s.frame()
	f.function, f.slot, f.base, f.wanted = function, slot, base, wanted
}

// arrange makes the arguments above a slot a function's parameters, and gives the place of its registers.
func (t *Thread) arrange(p *Proto, slot int) (base int) {
	first := slot + 1
	if base = first; p.Variadic {
		base = max(t.top, first+p.Parameters)
	}
	t.need(base + p.Registers)
	for missing := t.top; missing < first+p.Parameters; missing++ {
		t.values[missing] = Value{}
	}
	if p.Variadic {
		parameters := t.values[first : first+p.Parameters]
		copy(t.values[base:], parameters)
		clear(parameters)
	}
	return base
}

// tailCall has the function in a slot take the place of the one that is running.
func (t *Thread) tailCall(slot int) {
	function, ok := t.values[slot].Function()
	if !ok {
		function = t.callHandler(slot, t.frame().operand(0))
	}
	if function.proto == nil {
		// The caller stays until a builtin has returned, since that one's errors are at its line.
		depth := len(t.frames)
		if t.begin(function, slot, All); len(t.frames) < depth {
			return // it has yielded, and restore does the rest
		}
		t.fuel -= (t.top - slot) / stepsPerInstruction
		t.leave(slot, t.top-slot)
		return
	}
	f := t.frame()
	t.leaveScope(f.base)
	t.deliver(f.slot, slot, t.top-slot, All)
	base := t.arrange(function.proto, f.slot)
	f.function, f.base, f.pc, f.tailCalls = function, base, 0, f.tailCalls+1
}

// leave returns some values from the running Lua function.
func (t *Thread) leave(from, count int) {
	f := t.frame()
	t.leaveScope(f.base)
	t.deliver(f.slot, from, count, f.wanted)
	t.frames = t.frames[:len(t.frames)-1]
}

// spreadArguments copies so many of the running function's `...` to a slot.
func (t *Thread) spreadArguments(slot, wanted int) {
	f := t.frame()
	from := f.slot + 1 + f.function.proto.Parameters
	if wanted == All {
		t.fuel -= (f.base - from) / stepsPerInstruction
	}
	t.deliver(slot, from, f.base-from, wanted)
}
