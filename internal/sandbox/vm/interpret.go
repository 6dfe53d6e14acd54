package vm

// interpretAbove runs Lua functions until returns, or a yield, have left only so many frames.
func (t *Thread) interpretAbove(depth int) {
	for len(t.frames) > depth {
		t.advance(t.frame())
	}
}

// refuel is the checkpoint before an instruction that there is no fuel for. It leaves at least enough for that one.
func (t *Thread) refuel(f *frame) {
	f.pc++
	t.markTop(f)
	t.Spend(1)
	f.pc--
	t.fuel++
}

// advance runs a function for as long as its operands are of the common kinds. It returns after anything that may have
// moved the stack or changed the frame. So little is live across a call that the loop stays in the CPU's registers.
func (t *Thread) advance(f *frame) {
	p, r, pc := f.function.proto, t.registers(f), f.pc
	for {
		if t.fuel <= 0 {
			f.pc = pc
			t.refuel(f)
			return
		}
		i := p.Code[pc]
		pc++
		t.fuel--
		switch i.op() {
		case OpMove:
			r[i.a()].set(r[uint8(i.b())])
			continue
		case OpConstant:
			r[i.a()].set(p.Constants[i.w()])
			continue
		case OpBool:
			r[i.a()].set(Bool(i.b() != 0))
			pc += i.c()
			continue
		case OpGetUpvalue:
			r[i.a()].set(*f.function.upvalues[i.b()].value)
			continue
		case OpSetUpvalue:
			f.function.upvalues[i.b()].value.set(r[i.a()])
			continue
		case OpGetGlobal:
			if held := t.Heap.Globals.held(p.Constants[i.w()]); held != nil {
				r[i.a()].set(*held)
				continue
			}
		case OpSetGlobal:
			if tb := t.Heap.Globals; !tb.borrowsNodes && !r[i.a()].IsNil() {
				if held := tb.held(p.Constants[i.w()]); held != nil {
					held.set(r[i.a()])
					continue
				}
			}
		case OpGet:
			if tb, ok := r[uint8(i.b())].Table(); ok {
				if held := tb.held(*p.operand(r, i.c())); held != nil {
					r[i.a()].set(*held)
					continue
				}
			}
		case OpSet:
			if tb, ok := r[i.a()].Table(); ok && !tb.borrowsNodes && !r[uint8(i.c())].IsNil() {
				if held := tb.held(*p.operand(r, i.b())); held != nil {
					held.set(r[uint8(i.c())])
					continue
				}
			}
		case OpAdd:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.isNumber() && y.isNumber() {
				r[i.a()].set(Number(x.number() + y.number()))
				continue
			}
		case OpSubtract:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.isNumber() && y.isNumber() {
				r[i.a()].set(Number(x.number() - y.number()))
				continue
			}
		case OpMultiply:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.isNumber() && y.isNumber() {
				r[i.a()].set(Number(multiply(x.number(), y.number())))
				continue
			}
		case OpDivide:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.isNumber() && y.isNumber() {
				r[i.a()].set(Number(divide(x.number(), y.number())))
				continue
			}
		case OpModulo:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.isNumber() && y.isNumber() {
				r[i.a()].set(Number(modulo(x.number(), y.number())))
				continue
			}
		case OpNegate:
			if x := r[uint8(i.b())]; x.isNumber() {
				r[i.a()].set(Number(-x.number()))
				continue
			}
		case OpNot:
			r[i.a()].set(Bool(!r[uint8(i.b())].Truthy()))
			continue
		case OpLength:
			if tb, ok := r[uint8(i.b())].Table(); ok {
				r[i.a()].set(Int(tb.Len()))
				continue
			}
		case OpJump:
			pc = i.w()
			continue
		case OpEqual:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.equalsPlainly() || y.equalsPlainly() {
				pc = p.branch(pc, x.Equal(*y) == (i.a() != 0))
				continue
			}
		case OpLess:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.isNumber() && y.isNumber() {
				pc = p.branch(pc, x.number() < y.number() == (i.a() != 0))
				continue
			}
		case OpAtMost:
			if x, y := p.operand(r, i.b()), p.operand(r, i.c()); x.isNumber() && y.isNumber() {
				pc = p.branch(pc, x.number() <= y.number() == (i.a() != 0))
				continue
			}
		case OpTest:
			pc = p.branch(pc, r[i.a()].Truthy() == (i.c() != 0))
			continue
		case OpForNext:
			a := uint8(i.a())
			step := r[a+2].number()
			if n, limit := r[a].number()+step, r[a+1].number(); step > 0 && n <= limit || step <= 0 && n >= limit {
				r[a].set(Number(n))
				r[a+3].set(Number(n))
				pc = i.w()
			}
			continue
		case OpCall:
			if function, ok := r[i.a()].Function(); ok && i.b() != 0 {
				slot := f.base + i.a()
				f.pc, t.top = pc, slot+i.b()
				if t.fits(function.proto, slot) {
					t.pushFrame(function, slot, slot+1, i.c()-1)
				} else {
					t.begin(function, slot, i.c()-1)
				}
				return
			}
		case OpReturn:
			if count := i.b() - 1; uint(count) <= 1 && (f.wanted == count || f.wanted == All) && t.plainScope(f.base) {
				t.values[f.slot], t.top, t.frames = r[i.a()], f.slot+count, t.frames[:len(t.frames)-1]
				return
			}
		}
		f.pc = pc
		t.perform(i)
		return
	}
}

// fits says whether a call of a Lua function needs nothing but its frame.
func (s *stack) fits(p *Proto, slot int) bool {
	return p != nil && !p.Variadic && slot+p.Parameters < s.top && slot+p.Registers < len(s.values) &&
		len(s.frames) < MaxCallDepth
}

func (p *Proto) operand(r *registers, x int) *Value {
	if x < ConstantBit {
		return &r[uint8(x)]
	}
	return &p.Constants[x-ConstantBit]
}

// branch gives the instruction that follows a test, whose jump is at pc.
func (p *Proto) branch(pc int, taken bool) int {
	if taken {
		return p.Code[pc].w()
	}
	return pc + 1
}
