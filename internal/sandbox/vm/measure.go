package vm

const (
	closureBytes = 64
	upvalueBytes = 56
	pointerBytes = 8
)

// stringBytes allows for the allocator's rounding up.
func stringBytes(length int) int { return 24 + length + length/8 }

// walker adds up what can be reached. It keeps its own list, since a chain may be as long as memory allows.
type walker struct {
	bytes   int
	seen    map[address]struct{}
	pending []Value
	spend   func(steps int)
}

// walk may park in spend. The script cannot change anything meanwhile, and the host can only let go of holds.
func (h *Heap) walk(t *Thread, spend func(steps int)) int {
	w := walker{seen: make(map[address]struct{}, 256), bytes: len(h.Held) * HeldBytes, spend: func(int) {}}
	for held := range h.Held {
		w.reach(held.Function)
	}
	w.spend = spend
	w.reachAll([]Value{h.Globals.Value(), h.StringMeta.Value(), h.Loaded.Value()})
	w.reachAll(h.Results)
	if t != nil {
		w.bytes += t.scratch + t.stackBytes()
		w.stack(&t.stack)
	}
	for _, sleeper := range h.sleepers {
		w.spend(len(sleeper.values) / 4)
		w.stack(&sleeper.stack)
	}
	for len(w.pending) > 0 {
		last := len(w.pending) - 1
		v := w.pending[last]
		w.pending = w.pending[:last]
		if tb, ok := v.Table(); ok {
			w.table(tb)
		} else if f, ok := v.Function(); ok {
			w.function(f)
		} else if co, ok := v.Coroutine(); ok {
			w.coroutine(co)
		}
	}
	return w.bytes
}

func (w *walker) first(identity address) bool {
	w.spend(stepsPerInstruction)
	before := len(w.seen)
	w.seen[identity] = struct{}{}
	return len(w.seen) > before
}

func (w *walker) reach(v Value) {
	switch v.Kind() {
	case KindString:
		if length := len(v.text()); length > 1 && w.first(v.address()) {
			w.bytes += stringBytes(length)
		}
	case KindTable, KindThread:
		if w.first(v.address()) {
			w.pending = append(w.pending, v)
		}
	case KindFunction:
		f, _ := v.Function()
		if shared := f.proto == nil && len(f.upvalues) == 0; !shared && w.first(v.address()) {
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

func (w *walker) stack(s *stack) {
	clear(s.values[s.top:]) // or dead values would keep memory that is not counted
	clear(s.frames[len(s.frames):cap(s.frames)])
	w.reachAll(s.values[:s.top])
}

func (w *walker) coroutine(co *Coroutine) {
	w.bytes += co.bytes()
	w.reachAll(co.values)
	w.upvalues(co.shared)
}

func (w *walker) upvalues(upvalues []*upvalue) {
	for _, u := range upvalues {
		if w.first(addressOf(u)) {
			w.bytes += upvalueBytes
			w.reach(*u.value)
		}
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
		w.reach(tb.Meta.Value())
	}
}

func (w *walker) function(f *Function) {
	w.bytes += closureBytes + len(f.upvalues)*pointerBytes
	w.upvalues(f.upvalues)
	if f.proto != nil && w.first(addressOf(f.proto.Chunk)) {
		w.bytes += f.proto.Chunk.Bytes
	}
}
