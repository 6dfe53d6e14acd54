package vm

import "slices"

// Function is a closure, or a builtin if it has no code.
type Function struct {
	proto    *Proto
	upvalues []*upvalue
	builtin  Builtin
	step     Step
}

// upvalue is a variable that closures share. While it is open its value is in a slot of the stack.
type upvalue struct {
	value *Value
	slot  int
	own   Value
}

func closedUpvalue(v Value) *upvalue {
	u := &upvalue{own: v}
	u.value = &u.own
	return u
}

// Load makes the function that runs a chunk.
func (t *Thread) Load(chunk *Chunk) Value {
	t.Heap.charged += chunk.Bytes
	return (&Function{proto: chunk.Main}).Value()
}

// newClosure makes a charged closure inside the running function.
func (t *Thread) newClosure(p *Proto) Value {
	outer, closure := t.frame(), &Function{proto: p, upvalues: make([]*upvalue, len(p.Captures))}
	locals := 0
	for i, c := range p.Captures {
		if c.Local {
			closure.upvalues[i] = t.share(outer.base + int(c.Index))
			locals++
		} else {
			closure.upvalues[i] = outer.function.upvalues[c.Index]
		}
	}
	if locals > 0 {
		t.oweForOpen(locals)
	}
	t.Return(closure.Value())
	t.account(closureBytes+len(p.Captures)*pointerBytes+locals*upvalueBytes, 0)
	return t.Pop()
}

// share gives the open upvalue of one of the running function's slots.
func (s *stack) share(slot int) *upvalue {
	i := len(s.open)
	for i > 0 && s.open[i-1].slot >= slot {
		i--
	}
	if i == len(s.open) || s.open[i].slot != slot {
		s.open = slices.Insert(s.open, i, &upvalue{value: &s.values[slot], slot: slot})
	}
	return s.open[i]
}

// leaveScope is closeFrom, charged.
func (t *Thread) leaveScope(slot int) {
	t.oweForOpen(1)
	t.closeFrom(slot)
}

// plainScope says whether leaveScope would do nothing.
func (s *stack) plainScope(slot int) bool {
	return len(s.open) == 0 || len(s.open) <= fewOpen && s.open[len(s.open)-1].slot < slot
}

// closeFrom gives the upvalues of the slots from one on their own values.
func (s *stack) closeFrom(slot int) {
	for last := len(s.open) - 1; last >= 0 && s.open[last].slot >= slot; last-- {
		u := s.open[last]
		u.own, u.value = *u.value, &u.own
		s.open[last], s.open = nil, s.open[:last]
	}
}

// fewOpen is how many upvalues may be open before searching them is charged.
const fewOpen = 64

// oweForOpen charges for some searches of the open upvalues, and for one more, as if each passed over them all.
func (t *Thread) oweForOpen(searches int) {
	const upvaluesPerInstruction = 16
	if len(t.open) > fewOpen {
		t.fuel -= len(t.open) * (searches + 1) / upvaluesPerInstruction
	}
}
