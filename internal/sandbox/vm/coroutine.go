package vm

import "unsafe"

// Coroutine is Lua's thread. It has no goroutine and no stack of its own: it runs on top of whoever resumes it, under
// that execution's meter and limits, and a yield copies its calls out. So a suspended one is only data.
type Coroutine struct {
	state coroutineState
	// These are its calls while it is suspended, with slots that count from its first. Before it has begun there is
	// only its function.
	values []Value
	frames []frame
	// shared were its open upvalues. They are closed meanwhile, so that a closure keeps no more than its own variable.
	shared []*upvalue
	wanted int // of the yield
}

type coroutineState uint8

const (
	suspended coroutineState = iota
	active
	dead
)

// resumption is the innermost coroutine that is running, and where it starts. The zero one is none.
type resumption struct {
	coroutine   *Coroutine
	slot, floor int // its first value and its first frame
	goDepth     int
}

const (
	coroutineBytes = 96
	frameBytes     = int(unsafe.Sizeof(frame{})) * 5 / 4 // with the allocator's rounding up

	// switchInstructions is the least that a resume or a yield costs.
	switchInstructions = 4
	// makingInstructions is for the allocations of a new coroutine, or of a yield that needs more room.
	makingInstructions = 12
	// yielded is what a builtin returns once it has taken its callers off the stack.
	yielded = -1
)

// NewCoroutine makes a charged coroutine of an argument, which must be a Lua function.
func (t *Thread) NewCoroutine(argument int) *Coroutine {
	if f, ok := t.Arg(argument).Function(); !ok || f.proto == nil {
		t.BadArg(argument, "Lua function expected")
	}
	t.Spend(makingInstructions)
	t.Allocate(coroutineBytes + slotBytes)
	return &Coroutine{values: []Value{t.Arg(argument)}}
}

func (co *Coroutine) bytes() int {
	return coroutineBytes + cap(co.values)*slotBytes + cap(co.frames)*frameBytes + cap(co.shared)*2*pointerBytes
}

// Running is the innermost coroutine of this execution's, or nil.
func (t *Thread) Running() *Coroutine { return t.resumed.coroutine }

var statusNames = [...]Value{suspended: String("suspended"), active: String("normal"), dead: String("dead")}

var statusRunning = String("running")

// Status is what coroutine.status answers. One that is part of a sleeping execution is "normal".
func (t *Thread) Status(co *Coroutine) Value {
	if co == t.Running() {
		return statusRunning
	}
	return statusNames[co.state]
}

// Resume hands a coroutine the last so many values of the stack, and leaves in their place what it yields or returns.
// The caller keeps the coroutine where a walk finds it. An error ends the coroutine and is returned, as by Protect.
func (t *Thread) Resume(co *Coroutine, arguments int) (thrown Value, failed bool) {
	if co.state != suspended {
		return t.NewString("cannot resume " + t.Status(co).text() + " coroutine"), true
	}
	t.spendSwitch(len(co.values)+arguments, len(co.frames), len(co.shared))
	slot, outer := t.top-arguments, t.resumed
	co.state = active
	returned := t.protect(slot, nil, func() {
		t.nest()
		t.resumed = resumption{coroutine: co, slot: slot, floor: len(t.frames), goDepth: t.goDepth()}
		t.restore(co, slot)
		t.interpretAbove(t.resumed.floor)
		t.hostDepth--
	})
	if t.resumed = outer; co.state == active {
		*co = Coroutine{state: dead}
	}
	return t.conclude(slot, returned)
}

func (t *Thread) spendSwitch(values, frames, upvalues int) {
	t.Spend(switchInstructions + (values+2*frames+2*upvalues)/stepsPerInstruction)
}

// restore puts a coroutine's calls on the stack at a slot, and gives them the values that were there.
func (t *Thread) restore(co *Coroutine, slot int) {
	t.checkCallDepth(len(co.frames))
	arguments, call := t.top-slot, slot+len(co.values)
	length := call + arguments
	for i := range co.frames {
		length = max(length, slot+co.frames[i].base+co.frames[i].function.proto.Registers)
	}
	t.need(length)
	copy(t.values[call:], t.values[slot:t.top])
	copy(t.values[slot:], co.values)
	t.top, co.values = call+arguments, emptied(co.values)
	if len(co.frames) == 0 {
		function, _ := t.values[slot].Function()
		t.begin(function, slot, All)
		return
	}
	for _, f := range co.frames {
		f.slot, f.base = f.slot+slot, f.base+slot
		t.frames = append(t.frames, f)
	}
	for _, u := range co.shared {
		u.slot += slot
		t.values[u.slot], u.value, u.own = u.own, &t.values[u.slot], Nil
	}
	t.open = append(t.open, co.shared...)
	co.frames, co.shared = emptied(co.frames), emptied(co.shared)
	t.deliver(call, call, arguments, co.wanted)
	if f := t.frame(); f.function.proto.Code[f.pc-1].op() == OpTailCall {
		t.leave(call, arguments)
	}
}

// Yield is the builtin coroutine.yield. As in Lua 5.1, it cannot pass a call that is on Go's stack.
func Yield(t *Thread) int {
	at := t.resumed
	co := at.coroutine
	if co == nil || t.goDepth() != at.goDepth {
		t.Throw(String("attempt to yield across metamethod/C-call boundary"))
	}
	own, firstOpen := *t.frame(), len(t.open)
	for firstOpen > 0 && t.open[firstOpen-1].slot >= at.slot {
		firstOpen--
	}
	values, frames, upvalues := own.slot-at.slot, len(t.frames)-1-at.floor, len(t.open)-firstOpen
	t.spendSwitch(values, frames, upvalues)
	before := co.bytes()
	co.values, co.frames, co.shared = roomFor(co.values, values), roomFor(co.frames, frames), roomFor(co.shared, upvalues)
	if grown := co.bytes() - before; grown > 0 {
		t.Spend(makingInstructions)
		t.account(grown, 0)
	}

	co.state, co.wanted = suspended, own.wanted
	co.values = append(co.values, t.values[at.slot:own.slot]...)
	for _, f := range t.frames[at.floor:][:frames] {
		f.slot, f.base = f.slot-at.slot, f.base-at.slot
		co.frames = append(co.frames, f)
	}
	co.shared = append(co.shared, t.open[firstOpen:]...)
	t.closeFrom(at.slot)
	for _, u := range co.shared {
		u.slot -= at.slot
		co.values[u.slot] = Nil
	}
	t.deliver(at.slot, own.base, t.top-own.base, All)
	t.frames = t.frames[:at.floor]
	return yielded
}

// emptied keeps a slice's room for the next yield, and nothing that was in it.
func emptied[T any](items []T) []T {
	clear(items)
	return items[:0]
}

// roomFor gives an empty slice that holds so many. It grows by half, so that yields at each depth take linear memory.
func roomFor[T any](empty []T, length int) []T {
	if length <= cap(empty) {
		return empty
	}
	return make([]T, 0, max(length, cap(empty)*3/2))
}
