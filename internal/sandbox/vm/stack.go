package vm

const (
	// MaxCallDepth is how deeply calls may nest. A tail call does not count.
	MaxCallDepth = 1000
	// MaxStackValues is how many arguments, locals and results all the calls in progress may hold.
	MaxStackValues = 16384

	firstValues = 256
	// All asks a call for as many results as it has.
	All = -1
)

// registers are all that an instruction can name, so that naming one needs no check of bounds.
type registers [256]Value

// stack is the calls in progress.
//
// Values at and above top are dead: nothing clears them until a walk does. The interpreter's loop leaves top out of
// date, and sets it before anything that may push, charge or fail. Any push may move the values and the frames.
type stack struct {
	values []Value // with the capacity for one set of registers more
	top    int
	frames []frame
	open   []*upvalue // by slot
}

// frame is one call. Its function is in slot, where its results will go, and its registers or a builtin's arguments
// start at base. Between the two are the arguments of a function with `...`.
type frame struct {
	function   *Function
	slot, base int
	pc         int // the instruction after the one in progress
	wanted     int
	tailCalls  int
}

func newValues(length int) []Value { return make([]Value, length, length+len(registers{})) }

func (s *stack) frame() *frame { return &s.frames[len(s.frames)-1] }

func (s *stack) registers(f *frame) *registers {
	return (*registers)(s.values[f.base : f.base+len(registers{})])
}

// markTop sets top for the instruction that a Lua function has in progress.
func (s *stack) markTop(f *frame) {
	if p := f.function.proto; !p.takesOpenList(p.Code[f.pc-1]) {
		s.top = f.base + p.Sites[f.pc-1].live()
	}
}

// forget clears what calls have left behind, so that an idle thread retains nothing.
func (s *stack) forget() {
	clear(s.values)
	clear(s.frames[:cap(s.frames)])
}

// need makes the stack at least so long.
func (t *Thread) need(length int) {
	if length > len(t.values) {
		t.grow(length)
	}
}

func (t *Thread) grow(length int) {
	if length > MaxStackValues {
		t.overflow("calls hold more values than MaxLuaStackValues", MaxStackValues)
	}
	values := newValues(min(length+length/4, MaxStackValues))
	copy(values, t.values)
	t.values = values
	for _, u := range t.open {
		u.value = &values[u.slot]
	}
}

// Count is how many values the running builtin has on the stack.
func (t *Thread) Count() int { return t.top - t.frame().base }

// Arg is an argument, counting from 1, or Nil.
func (t *Thread) Arg(i int) Value {
	if slot := t.frame().base + i - 1; i > 0 && slot < t.top {
		return t.values[slot]
	}
	return Value{}
}

// Return pushes values, and says how many.
func (t *Thread) Return(values ...Value) int {
	t.need(t.top + len(values))
	for _, v := range values {
		t.push(v)
	}
	return len(values)
}

// push is for a value that need has made room for.
func (s *stack) push(v Value) {
	s.values[s.top] = v
	s.top++
}

// Last is the value at the top of the stack.
func (t *Thread) Last() Value { return t.values[t.top-1] }

// Pop takes the last value off the stack. No walk finds it from then on.
func (t *Thread) Pop() Value {
	t.top--
	return t.values[t.top]
}

// Keep drops all but the running builtin's first so many values.
func (t *Thread) Keep(count int) { t.top = min(t.top, t.frame().base+count) }

// Replace changes one of the running builtin's values, counting from 1.
func (t *Thread) Replace(i int, v Value) { t.values[t.frame().base+i-1] = v }

// Prepend puts a value before the running builtin's others.
func (t *Thread) Prepend(v Value) { t.insert(t.frame().base, v) }

func (t *Thread) insert(slot int, v Value) {
	t.Return(v)
	copy(t.values[slot+1:t.top], t.values[slot:])
	t.values[slot] = v
}

// deliver copies some values to a slot, cut or filled with nil to as many as are wanted, and ends the stack there.
func (t *Thread) deliver(slot, from, count, wanted int) {
	if wanted == All {
		wanted = count
	}
	t.need(slot + wanted)
	to := t.values[slot : slot+wanted]
	if wanted == 1 && count > 0 {
		to[0] = t.values[from]
	} else if wanted > 0 {
		clear(to[copy(to, t.values[from:from+count]):])
	}
	t.top = slot + wanted
}
