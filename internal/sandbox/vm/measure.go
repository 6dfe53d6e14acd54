package vm

import lua "github.com/yuin/gopher-lua"

const (
	closureBytes = 64
	upvalueBytes = 56
	pointerBytes = 8
)

// stringBytes allows for the box, and for the allocator's rounding up.
func stringBytes(length int) int { return 24 + length + length/8 }

// walker adds up what can be reached. It keeps its own list, since a chain may be as long as memory allows.
type walker struct {
	bytes   int
	seen    map[any]struct{}
	pending []Value
	spend   func(steps int)
}

// walk may park in spend. The script cannot change anything meanwhile, and the host can only let go of holds.
func (h *Heap) walk(t *Thread, spend func(steps int)) int {
	w := walker{seen: make(map[any]struct{}, 256), bytes: len(h.Held) * HeldBytes, spend: func(int) {}}
	for held := range h.Held {
		w.reach(held.Function)
	}
	w.spend = spend
	w.reachAll([]Value{h.Globals, h.StringMeta, h.Loaded})
	w.reachAll(h.Results)
	if t != nil {
		w.bytes += t.scratch + t.stackBytes()
		w.reachAll(*t.stack.registers)
		for f := *t.stack.current; f != nil; f = f.Parent {
			w.reach(f.Fn)
		}
	}
	for len(w.pending) > 0 {
		last := len(w.pending) - 1
		v := w.pending[last]
		w.pending = w.pending[:last]
		switch v := v.(type) {
		case *Table:
			w.table(v)
		case *Function:
			w.function(v)
		}
	}
	return w.bytes
}

func (w *walker) first(identity any) bool {
	w.spend(stepsPerInstruction)
	before := len(w.seen)
	w.seen[identity] = struct{}{}
	return len(w.seen) > before
}

func (w *walker) reach(v Value) {
	switch v := v.(type) {
	case String:
		if len(v) > 1 && w.first(address(v)) {
			w.bytes += stringBytes(len(v))
		}
	case *Table:
		if w.first(v) {
			w.pending = append(w.pending, v)
		}
	case *Function:
		if shared := v.IsG && len(v.Upvalues) == 0; !shared && w.first(v) {
			w.pending = append(w.pending, v)
		}
	}
}

func (w *walker) reachAll(values []Value) {
	w.spend(len(values) / 4)
	for _, v := range values {
		w.reach(v)
	}
}

func (w *walker) table(tb *Table) {
	w.bytes += tb.bytes()
	w.reachAll(tb.array)
	w.spend(len(tb.nodes))
	for _, n := range tb.nodes {
		w.reach(n.key)
		w.reach(n.value)
	}
	if tb.Meta != nil {
		w.reach(tb.Meta)
	}
}

func (w *walker) function(f *Function) {
	w.bytes += closureBytes + len(f.Upvalues)*pointerBytes
	for _, upvalue := range f.Upvalues {
		if w.first(upvalue) {
			w.bytes += upvalueBytes
			w.reach(upvalue.Value())
		}
	}
	if !f.IsG && w.first(notesOf(f).Chunk) {
		w.bytes += notesOf(f).Chunk.Bytes
	}
}

// capture is an upvalue that this execution opened, under so many protected calls.
type capture struct {
	upvalue *lua.Upvalue
	depth   int
}

// seal cuts a closed upvalue's links to its former neighbours and to the stack, which no walk would see.
func seal(upvalue *lua.Upvalue) {
	value := upvalue.Value()
	*upvalue = lua.Upvalue{}
	upvalue.SetValue(detach(value))
}

// pruneCaptures keeps each open upvalue once, and seals the others.
func (t *Thread) pruneCaptures() {
	kept, open := t.captures[:0], map[*lua.Upvalue]bool{}
	for _, c := range t.captures {
		if c.upvalue.IsClosed() {
			seal(c.upvalue)
		} else if !open[c.upvalue] {
			kept, open[c.upvalue] = append(kept, c), true
		}
	}
	clear(t.captures[len(kept):])
	t.captures = kept
}

// capturesFrom gives the place in the list of the first upvalue opened at a depth or under it.
func (t *Thread) capturesFrom(depth int) int {
	i := len(t.captures)
	for i > 0 && t.captures[i-1].depth >= depth {
		i--
	}
	return i
}

// releaseCaptures seals the upvalues of a protected call that has ended.
func (t *Thread) releaseCaptures(depth int) {
	from := t.capturesFrom(depth)
	for _, c := range t.captures[from:] {
		seal(c.upvalue)
	}
	clear(t.captures[from:])
	t.captures = t.captures[:from]
}
