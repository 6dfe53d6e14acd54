package sandbox

import "github.com/throng/throng/internal/sandbox/vm"

// sleepInstructions is what it costs to leave an execution and come back to it.
const sleepInstructions = 50

// Sleeper is an execution that has been put to sleep by [Call.Sleep]. The zero one is none.
type Sleeper struct{ thread *vm.Thread }

// Sleep has the execution fall [Asleep] once the Func has returned, which must be with no error. The call's results
// are then those given to [State.Wake]. The state may run other executions meanwhile, and bears this one's memory.
func (c *Call) Sleep() Sleeper {
	c.sleeps = true
	return Sleeper{c.thread}
}

// sleep is the rest of a call that has asked to.
func (s *State) sleep(t *vm.Thread) int {
	s.call = Call{}
	t.Spend(sleepInstructions)
	t.Sleep()
	results := s.arguments
	s.arguments = nil
	return pushValues(t, results...)
}

// Wake is Start for one of the state's sleepers, which is good for one waking. Its limits of instructions and of
// allocation start afresh.
func (s *State) Wake(sleeper Sleeper, results ...Value) {
	if t := sleeper.thread; t == nil || t.Heap != s.heap || !t.Asleep() {
		panic("sandbox: the state has no such sleeper")
	}
	s.start(entry{}, results)
	s.thread = sleeper.thread
	s.thread.Wake()
}
