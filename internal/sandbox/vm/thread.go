package vm

import (
	"iter"
	"time"

	"github.com/throng/throng/components"
)

// threadBytes allows for a thread's frames at their most, its first values, and its goroutine at rest.
const threadBytes = MaxCallDepth*80 + 16<<10

const (
	// goStackBytes allows for one level of goDepth, on a stack that Go has just doubled.
	goStackBytes = 2048 * goFrameScale
	// reusableDepth keeps a goroutine with a large stack from sleeping for a script that is not charged for it.
	reusableDepth = 16
)

// Thread is an interpreter with a goroutine to park on. It runs one execution at a time, on any heap, and keeps
// nothing of it afterwards. The goroutine runs only while the caller of Step waits.
type Thread struct {
	stack
	execution

	made   time.Time
	keys   [128]Value
	resume func() (bool, bool)
	stop   func()
	yield  func(finished bool) bool
}

// execution is all that starts afresh.
type execution struct {
	meter
	// Heap is the memory of the script that is running.
	Heap *Heap
	// Failure is what ended the execution, if it did not return.
	Failure *Failure

	body      Builtin
	hostDepth int
	iterators int    // that are being called, each of which takes Go's stack too
	deepest   int    // the greatest goDepth so far. Go gives a stack back only slowly, over several collections.
	handler   *Value // that of the innermost protected call, if it has one
	thrown    Value
	crash     *Crash
	resumed   resumption
	// sleepingBytes is what its heap bears for it while it is asleep, and otherwise zero.
	sleepingBytes int
}

// NewThread makes a thread, which must be closed.
func NewThread() *Thread {
	t := &Thread{stack: stack{values: newValues(firstValues)}, made: time.Now()}
	t.resume, t.stop = iter.Pull(func(yield func(bool) bool) {
		t.yield = yield
		for t.run(); yield(true); {
			t.run()
		}
	})
	return t
}

// Begin readies an execution. Nothing runs until Step.
func (t *Thread) Begin(heap *Heap, body Builtin) {
	t.execution = execution{Heap: heap, body: body}
}

// Step runs one slice, and says whether the execution has ended. A Go panic inside goes on from here, as a *Crash.
func (t *Thread) Step() (ended bool) {
	t.openSlice()
	ended, _ = t.resume()
	t.Settle()
	if t.crash != nil {
		t.stop()
		panic(t.crash)
	}
	return ended
}

// Abandon ends a parked execution. No more of the script runs.
func (t *Thread) Abandon() {
	t.Failure = &Failure{}
	t.resume()
}

// Reusable readies a thread whose execution has ended for another, or says that it has crashed or grown too large.
func (t *Thread) Reusable() bool {
	spoilt := t.crash != nil || t.deepest > reusableDepth
	t.execution = execution{}
	if spoilt || len(t.values) > firstValues {
		return false
	}
	t.forget()
	return true
}

// Close ends the goroutine of a thread that has no execution.
func (t *Thread) Close() { t.stop() }

// Bytes is what the thread takes beside the values on its stack.
func (t *Thread) Bytes() int { return threadBytes + t.stackBytes() }

func (t *Thread) stackBytes() int {
	return (len(t.values)-firstValues)*valueBytes + t.goDepth()*goStackBytes
}

// Park gives up the rest of the slice.
func (t *Thread) Park() {
	t.Settle()
	if !t.yield(false) || t.Failure != nil {
		t.unwind()
	}
}

// outermost is the function of an execution's first frame, in which its body runs.
var outermost Function

func (t *Thread) run() {
	t.pushFrame(&outermost, 0, 0, 0)
	if !t.protect(0, &describeError, func() { t.body(t) }) && t.Failure == nil && t.crash == nil {
		message, _ := t.thrown.Text()
		t.Failure = &Failure{Kind: components.ScriptRuntime, Message: message}
	}
	t.top, t.frames = 0, t.frames[:0]
}
