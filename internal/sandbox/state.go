package sandbox

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox/vm"
)

// Status is how a slice ended.
type Status uint8

// The ways in which a slice ends.
const (
	// Finished is an execution that returned. See [State.Results].
	Finished Status = iota
	// Parked is one that goes on at the next Step.
	Parked
	// Failed is one that raised an error or met a limit. The state keeps what the script had done, and may run again.
	Failed
	// Asleep is one that [Call.Sleep] has set aside. The state is no longer Busy.
	Asleep
)

// Outcome is what one Step did.
type Outcome struct {
	Status Status
	// Waiting says that the execution is parked by [ErrNotReady].
	Waiting bool
	// Kind and Message say why it failed: Runtime, InstructionLimit or MemoryLimit, or NotFound from
	// StartGlobal. The message gives the file and line, and a limit's name and value.
	Kind    components.ScriptError
	Message string
	// Instructions is what this slice was charged.
	Instructions int
}

// State is the memory of one script, and its execution if it has one.
type State struct {
	owner   any
	heap    *vm.Heap
	threads *threads

	// An execution has an entry from its start, and a thread from its first Step.
	entry     entry
	arguments []Value
	busy      bool
	thread    *vm.Thread
	waiting   bool
	call      Call
}

// entry is one of three things to call.
type entry struct {
	program  *Program
	function vm.Value
	global   string
}

// Start readies the top level of a program as the state's execution. The state must not be Busy. The arguments
// are read by the first Step, and must not change until then.
func (s *State) Start(program *Program, arguments ...Value) {
	s.start(entry{program: program}, arguments)
}

// StartCallback is Start for a function that the state holds. It may be released as soon as this returns.
func (s *State) StartCallback(callback Callback, arguments ...Value) {
	if !s.holds(callback) {
		panic("sandbox: the state does not hold this callback")
	}
	s.start(entry{function: callback.held.Function}, arguments)
}

// StartGlobal is Start for a global function. If there is none of that name, the execution fails as NotFound.
func (s *State) StartGlobal(name string, arguments ...Value) { s.start(entry{global: name}, arguments) }

func (s *State) start(e entry, arguments []Value) {
	if s.busy || s.heap.Globals == nil {
		panic("sandbox: the state is busy or closed")
	}
	s.entry, s.arguments, s.busy, s.heap.Results = e, arguments, true, nil
}

// Busy says whether an execution has been started and has not ended.
func (s *State) Busy() bool { return s.busy }

// Step runs one slice of the execution. The state must be Busy.
func (s *State) Step() Outcome {
	if !s.busy {
		panic("sandbox: the state has no execution")
	}
	if s.thread == nil {
		s.thread = s.threads.take()
		s.thread.Begin(s.heap, enter)
	}
	t := s.thread
	before := t.Settle()
	ended := t.Step()
	outcome := Outcome{Status: Parked, Waiting: s.waiting, Instructions: t.Settle() - before}
	if t.Asleep() {
		outcome.Status, s.thread = Asleep, nil
		s.end()
	}
	if !ended {
		return outcome
	}
	if outcome.Status = Finished; t.Failure != nil {
		outcome.Status, outcome.Kind, outcome.Message = Failed, t.Failure.Kind, t.Failure.Message
	}
	s.end()
	return outcome
}

// enter is the body of every execution.
func enter(t *vm.Thread) int {
	s := t.Heap.Owner.(*State)
	switch e := s.entry; {
	case e.program != nil:
		t.Return(t.Load(e.program.chunk))
	case !e.function.IsNil():
		t.Return(e.function)
	default:
		function := t.Heap.Globals.Get(vm.String(e.global))
		if function.Kind() != vm.KindFunction {
			t.Fail(components.ScriptNotFound, "the script defines no function %s", e.global)
		}
		t.Return(function)
	}
	count := pushValues(t, s.arguments...)
	s.entry, s.arguments = entry{}, nil
	t.Call(count, vm.All)
	for i := range t.Count() {
		t.Heap.Results = append(t.Heap.Results, t.Arg(i+1))
	}
	return 0
}

func (s *State) end() {
	if s.thread != nil {
		s.threads.give(s.thread)
	}
	s.entry, s.arguments, s.busy, s.thread, s.waiting, s.call = entry{}, nil, false, nil, false, Call{}
}

// Results are what the last execution returned, if it finished. Read them before the next is started.
func (s *State) Results() []Ref {
	results := make([]Ref, len(s.heap.Results))
	for i, v := range s.heap.Results {
		results[i] = Ref{value: v}
	}
	return results
}

// Result is the first of the Results, or nil.
func (s *State) Result() Ref {
	if len(s.heap.Results) == 0 {
		return Ref{}
	}
	return Ref{value: s.heap.Results[0]}
}

// Global looks at a global variable.
func (s *State) Global(name string) Ref { return Ref{value: s.heap.Globals.Value()}.Field(name) }

// Abandon ends the execution, if there is one, and runs no more of it.
func (s *State) Abandon() {
	if s.thread != nil {
		s.thread.Abandon()
	}
	s.end()
}

// Close abandons the execution and the sleepers, and lets go of all memory. Afterwards Close, Abandon, Release, Busy
// and Retained are harmless, and nothing else may be called.
func (s *State) Close() {
	s.Abandon()
	for t := s.heap.Sleeper(); t != nil; t = s.heap.Sleeper() {
		s.Wake(Sleeper{t})
		s.Abandon()
	}
	for held := range s.heap.Held {
		*held = vm.Held{} // or a Callback that outlives the state would keep its memory
	}
	s.heap = &vm.Heap{}
}

// Callback is a hold on a script's function, from [Call.Hold]. Holds can be compared, and the zero one is none.
type Callback struct{ held *vm.Held }

// Is says whether the held function is the one referred to.
func (c Callback) Is(function Ref) bool {
	return c.held != nil && !function.IsNil() && function.value.Equal(c.held.Function)
}

func (s *State) holds(c Callback) bool { return c.held != nil && c.held.Heap == s.heap }

// Release lets go of a hold. Doing so twice is harmless.
func (s *State) Release(callback Callback) {
	if s.holds(callback) {
		delete(s.heap.Held, callback.held)
		*callback.held = vm.Held{}
	}
}

// Retained estimates the state's bytes at no cost. It counts garbage since the last measure, so it errs upwards:
// to about twice the truth and 16 KiB. A parked execution adds about 100 KB, which its allowance does not bear.
func (s *State) Retained() int {
	if s.thread != nil {
		return s.heap.Retained() + s.thread.Bytes()
	}
	return s.heap.Retained()
}

// Measure is Retained after a walk, which drops the garbage from it. That takes up to a millisecond for each MiB.
func (s *State) Measure() int {
	s.heap.Measure(s.thread)
	return s.Retained()
}

// Allow sets how many bytes the state may retain from now on, up to its own limit, and costs nothing. A script
// found to hold more fails with a message that names the given limit and its value, such as an owner's total.
func (s *State) Allow(bytes int, limitName string, limitValue int) {
	s.heap.Allow(bytes, limitName, limitValue)
}
