package vm

// perform does an instruction of the running function in any case that advance leaves to it.
func (t *Thread) perform(i Instruction) {
	f := t.frame()
	t.markTop(f)
	p, r, slot := f.function.proto, t.registers(f), f.base+i.a()
	switch op := i.op(); op {
	case OpNil:
		clear(r[i.a() : i.b()+1])
	case OpGetGlobal:
		t.put(slot, t.Index(t.Heap.Globals.Value(), p.Constants[i.w()]))
	case OpSetGlobal:
		t.setIndex(t.Heap.Globals.Value(), p.Constants[i.w()], r[i.a()])
	case OpGet:
		t.put(slot, t.Index(r[i.b()], *p.operand(r, i.c())))
	case OpSet:
		t.setIndex(r[i.a()], *p.operand(r, i.b()), r[i.c()])
	case OpMethod:
		// The object is on the stack while __index runs, or the script could keep it where no walk would count it.
		object, key := r[i.b()], *p.operand(r, i.c())
		r[i.a()], r[i.a()+1], t.top = key, object, slot+2
		t.put(slot, t.Index(object, key))
	case OpAdd, OpSubtract, OpMultiply, OpDivide, OpModulo, OpPower:
		t.put(slot, t.arithmetic(op, *p.operand(r, i.b()), *p.operand(r, i.c())))
	case OpNegate:
		t.put(slot, t.arithmetic(op, r[i.b()], r[i.b()]))
	case OpLength:
		text, ok := r[i.b()].Text()
		if !ok {
			t.refuseType("get length of", r[i.b()], f.operand(0))
		}
		t.put(slot, Int(len(text)))
	case OpConcat:
		t.concat(slot, p.Concats[i.w()])
	case OpTable:
		t.put(slot, t.construct(slot, &p.Batches[i.w()]))
	case OpClosure:
		t.put(slot, t.newClosure(p.Inner[i.w()]))
	case OpClose:
		t.leaveScope(slot)
	case OpEqual:
		t.branch(t.equal(*p.operand(r, i.b()), *p.operand(r, i.c())) == (i.a() != 0))
	case OpLess, OpAtMost:
		t.branch(t.order(*p.operand(r, i.b()), *p.operand(r, i.c()), op == OpAtMost) == (i.a() != 0))
	case OpForEnter:
		t.enterLoop(slot)
		t.frame().pc = i.w()
	case OpIterate:
		t.branch(t.iterate(slot, i.c()))
	case OpCall:
		function, ok := r[i.a()].Function()
		if !ok {
			function = t.callHandler(slot, f.operand(0))
		}
		t.begin(function, slot, i.c()-1)
	case OpReturn:
		if i.b() == 0 {
			t.fuel -= (t.top - slot) / stepsPerInstruction
			t.leave(slot, t.top-slot)
		} else {
			t.leave(slot, i.b()-1)
		}
	case OpTailCall:
		t.tailCall(slot)
	case OpArguments:
		t.spreadArguments(slot, i.b()-1)
	default:
		panic("vm: an instruction has no general case")
	}
}

// put writes to the stack as it is once the value has been worked out, which may have moved it.
func (s *stack) put(slot int, v Value) { s.values[slot] = v }

func (s *stack) branch(taken bool) {
	f := s.frame()
	f.pc = f.function.proto.branch(f.pc, taken)
}

// enterLoop makes numbers of a loop's start, limit and step, and takes a step back.
func (t *Thread) enterLoop(slot int) {
	for i, part := range [...]string{"initial value", "limit", "step"} {
		n, ok := t.ToNumber(t.values[slot+i])
		if !ok {
			t.refuse("'for' " + part + " must be a number")
		}
		t.put(slot+i, Number(n))
	}
	t.put(slot, Number(t.values[slot].number()-t.values[slot+2].number()))
}

// iterate calls a loop's iterator for so many variables, and says whether the loop goes on.
func (t *Thread) iterate(slot, variables int) bool {
	if variables > 2 || !t.step(slot) {
		t.Return(t.values[slot : slot+3]...)
		t.iterators++
		t.deepest = max(t.deepest, t.goDepth())
		t.complete(slot+3, variables)
		t.iterators--
	}
	t.put(slot+2, t.values[slot+3])
	return !t.values[slot+3].IsNil()
}

// step sets a loop's first two variables without a call, and says whether its iterator could.
func (t *Thread) step(slot int) bool {
	function, isFunction := t.values[slot].Function()
	tb, isTable := t.values[slot+1].Table()
	if !isFunction || !isTable || function.step == nil {
		return false
	}
	key, value, ok := function.step(t, tb, t.values[slot+2])
	if ok {
		t.fuel--
		t.values[slot+3], t.values[slot+4] = key, value
	}
	return ok
}

// construct fills a table with a batch, whose values are on the stack from a slot on, and gives it.
func (t *Thread) construct(slot int, batch *Batch) Value {
	next, end := slot, t.top
	var tb *Table
	if batch.Continues {
		tb, _ = t.values[slot].Table()
		next++
	} else {
		tb = t.NewTable(batch.Keyed)
		t.Return(tb.Value())
	}
	// The values that have no key are gathered in the places of those that are done with.
	list := t.values[next:next]
	for _, field := range batch.Fields {
		switch {
		case !field.Keyed:
			list = append(list, t.values[next])
		case field.Key.IsNil():
			t.RawSet(tb, t.values[next], t.values[next+1])
			next++
		default:
			t.RawSet(tb, field.Key, t.values[next])
		}
		next++
	}
	if list = append(list, t.values[next:end]...); len(list) > 0 {
		t.SetList(tb, batch.First, list)
	}
	return tb.Value()
}
