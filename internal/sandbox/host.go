package sandbox

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/throng/throng/internal/sandbox/stdlib"
	"github.com/throng/throng/internal/sandbox/vm"
)

// Limits bound one state. Start from [DefaultLimits]: every figure must be over zero. A test that must not depend
// on the machine's speed sets SliceTime to an hour.
type Limits = vm.Limits

// DefaultLimits are the shipped figures.
func DefaultLimits() Limits {
	return Limits{
		Instructions: 1_000_000, SliceInstructions: 10_000, SliceTime: time.Millisecond,
		RetainedBytes: 1 << 20, AllocatedBytes: 8 << 20, StringBytes: 256 << 10,
	}
}

// LimitsFor is DefaultLimits with another limit of instructions. What an execution may allocate rises with that, since
// a longer one makes more garbage.
func LimitsFor(instructions int) Limits {
	limits := DefaultLimits()
	limits.AllocatedBytes = max(limits.AllocatedBytes, limits.AllocatedBytes*instructions/limits.Instructions)
	limits.Instructions = instructions
	return limits
}

// Func is a function of the host's, called for the owner of a state. The script gets its value, or for an error
// `nil, "reason"`. It is never parked or ended halfway, but by the argument readers of [Call]. It may Release
// callbacks and Start other states, but not Step, Abandon or Close its own. A panic goes on from Step as a [*Crash].
// One that returns [ErrNotReady] is called again.
type Func[T any] func(owner T, call *Call) (Value, error)

// Crash is a Go panic from inside an execution, with the stack on which it happened.
type Crash = vm.Crash

// Library is what scripts get beside Lua's own functions. Every part may be left out.
type Library[T any] struct {
	// Tables are global tables of functions, such as fs.read.
	Tables map[string]map[string]Func[T]
	// Print takes what one call of print wrote: valid UTF-8, cut after MaxPrintBytes, with no newline added.
	Print func(owner T, line string)
	// Require finds a module. With [ErrNotReady] the execution parks, and each later Step asks again. Any other
	// error is raised in the script, but see [ErrNotFound]. A name that has been loaded is not asked for again.
	Require func(owner T, name string) (*Program, error)
	// Clock adds os.time, os.clock, os.date and os.difftime. It gives the seconds since 1970 began.
	Clock func(owner T) float64
	// JSON adds json.encode and json.decode.
	JSON bool
}

// Host makes states that share a library, and keeps the threads that they run on.
type Host[T any] struct {
	globals   *vm.Table
	baseBytes int
	threads   threads
}

// NewHost makes a host. Close it after its states.
func NewHost[T any](library Library[T]) *Host[T] {
	h := &Host[T]{globals: stdlib.Globals()}
	for _, name := range slices.Sorted(maps.Keys(library.Tables)) {
		h.globals.Define(name, hostTable(name, library.Tables[name]).Value())
	}
	if library.Clock != nil {
		h.globals.Define("os", stdlib.OS(func(t *vm.Thread) float64 { return library.Clock(ownerOf[T](t)) }).Value())
	}
	if library.JSON {
		h.globals.Define("json", jsonTable().Value())
	}
	if library.Print != nil {
		h.globals.Define("print", printer(func(t *vm.Thread, line string) { library.Print(ownerOf[T](t), line) }))
	}
	if library.Require != nil {
		h.globals.Define("require", requirer(func(t *vm.Thread, name string) (*Program, error) {
			return library.Require(ownerOf[T](t), name)
		}))
	}
	stdlib.Freeze(h.globals)
	h.baseBytes = stdlib.NewHeap(h.globals).Measure(nil)
	return h
}

func ownerOf[T any](t *vm.Thread) T {
	owner, _ := t.Heap.Owner.(*State).owner.(T)
	return owner
}

func hostTable[T any](table string, functions map[string]Func[T]) *vm.Table {
	tb := &vm.Table{}
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		function := functions[name]
		tb.Define(name, hostFunction(table+"."+name, func(c *Call) (Value, error) {
			return function(ownerOf[T](c.thread), c)
		}))
	}
	return tb
}

// NewState makes a state, whose host functions get the owner. It has no goroutine but for a parked or sleeping
// execution.
func (h *Host[T]) NewState(owner T, limits Limits, seed uint64) *State {
	s := &State{owner: owner, threads: &h.threads, heap: stdlib.NewHeap(h.globals)}
	s.heap.Owner, s.heap.Limits = s, limits
	s.heap.Random.Seed(seed, 0)
	s.heap.Assume(h.baseBytes)
	return s
}

// Close ends the host's idle goroutines. That of a parked state ends when the state is closed, before or after.
func (h *Host[T]) Close() {
	h.threads.mutex.Lock()
	defer h.threads.mutex.Unlock()
	for _, t := range h.threads.idle {
		t.Close()
	}
	h.threads.idle, h.threads.closed = nil, true
}

const maxIdleThreads = 16

type threads struct {
	mutex  sync.Mutex
	idle   []*vm.Thread
	closed bool
}

func (p *threads) take() *vm.Thread {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return vm.NewThread()
	}
	t := p.idle[last]
	p.idle = slices.Delete(p.idle, last, last+1)
	return t
}

func (p *threads) give(t *vm.Thread) {
	reusable := t.Reusable()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if reusable && !p.closed && len(p.idle) < maxIdleThreads {
		p.idle = append(p.idle, t)
	} else {
		t.Close()
	}
}
