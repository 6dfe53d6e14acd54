package vm

import (
	"fmt"
	"strings"
	"time"

	"github.com/throng/throng/components"
)

// Limits bound a script. Every figure must be over zero. The clock ends only a slice, and never an execution: it also
// runs while the process is stopped, starved or collecting garbage, which is no work of the script's.
type Limits struct {
	// Instructions is MaxLuaInstructionsPerExecution.
	Instructions int
	// SliceInstructions and SliceTime each end a slice, whichever comes first.
	SliceInstructions int
	SliceTime         time.Duration
	// RetainedBytes is MaxLuaMemoryBytes.
	RetainedBytes int
	// AllocatedBytes is what one execution may allocate, garbage included.
	AllocatedBytes int
	// StringBytes is the length of the longest string.
	StringBytes int
}

// Rates at which work in Go is charged, so that an instruction's worth takes about 30 ns, as the slower ones do.
const (
	stepsPerInstruction = 8
	bytesPerInstruction = 128
	// clockInstructions is how often the clock is read, for the few instructions whose time varies. After a call of
	// the host's, which may take any time, it is read within hostClockInstructions.
	clockInstructions     = 512
	hostClockInstructions = 64
)

// meter counts one execution. Of the instructions issued at the last checkpoint, fuel are left.
type meter struct {
	fuel, issued   int
	used, sliceEnd int
	exempted       int // of those used, how many the limit does not count
	allocated      int
	scratch        int
	exempting      bool
	sliceBegan     time.Duration
	// Unbroken keeps the execution from parking. Limits still end it.
	Unbroken bool
}

// Spend charges instructions. It may park the execution, or end it.
func (t *Thread) Spend(instructions int) {
	if t.fuel -= instructions; t.fuel < 0 {
		t.checkpoint()
	}
}

// SpendSteps charges for passing over values.
func (t *Thread) SpendSteps(steps int) { t.Spend(steps / stepsPerInstruction) }

// SpendBytes charges for copying, comparing or hashing text.
func (t *Thread) SpendBytes(bytes int) { t.Spend(bytes / bytesPerInstruction) }

// reading is the charge for finding a key.
func reading(key Value) int {
	text, _ := key.Text()
	return len(text) / bytesPerInstruction
}

// Owe charges instructions and bytes, and leaves the consequences to the next Spend and Allocate.
func (t *Thread) Owe(instructions, bytes int) {
	t.fuel -= min(max(instructions, 0), t.Heap.Limits.Instructions+1)
	bytes = min(max(bytes, 0), t.Heap.Limits.AllocatedBytes+1)
	t.allocated += bytes
	t.Heap.charged += bytes
}

// WatchClock brings the next reading of the clock forward, and charges nothing.
func (t *Thread) WatchClock() {
	if spare := t.fuel - hostClockInstructions; spare > 0 {
		t.fuel, t.issued = t.fuel-spare, t.issued-spare
	}
}

// Exempt charges instructions and does some work, which must run none of the script. Both count towards the slice and
// the heap, and not towards what one execution may run or allocate.
func (t *Thread) Exempt(instructions int, work func()) {
	before := t.Settle()
	t.exempting = true
	t.fuel -= instructions
	work()
	t.exempting, t.exempted = false, t.exempted+t.Settle()-before
	t.fuel-- // so that the next Spend looks at the slice
}

// Settle gives the instructions charged so far.
func (t *Thread) Settle() int {
	t.used += t.issued - t.fuel
	t.issued, t.fuel = 0, 0
	return t.used
}

// age reads only the monotonic clock, which is half the work of time.Now.
func (t *Thread) age() time.Duration { return time.Since(t.made) }

func (t *Thread) openSlice() {
	t.sliceBegan = t.age()
	t.sliceEnd = t.Settle() + t.Heap.Limits.SliceInstructions
	t.issue()
}

func (t *Thread) issue() {
	t.issued = max(0, min(clockInstructions, t.sliceEnd-t.used, t.Heap.Limits.Instructions+t.exempted-t.used))
	t.fuel = t.issued
}

func (t *Thread) checkpoint() {
	limits := &t.Heap.Limits
	if t.Settle()-t.exempted > limits.Instructions && !t.exempting {
		t.Fail(components.ScriptInstructionLimit, "the script ran more instructions than MaxLuaInstructionsPerExecution (%d)",
			limits.Instructions)
	}
	if !t.Unbroken && (t.used > t.sliceEnd || t.age()-t.sliceBegan > limits.SliceTime) {
		t.Park()
		return
	}
	t.issue()
}

// Allocate charges for memory that is about to be taken. It may park the execution, or end it.
func (t *Thread) Allocate(bytes int) { t.account(bytes, bytes) }

// Reserve charges for memory that the running builtin holds where no walk can find it, until it returns.
func (t *Thread) Reserve(bytes int) {
	t.Allocate(bytes)
	t.scratch += bytes
}

func (t *Thread) pay(c cost) {
	if c != (cost{}) {
		t.SpendSteps(c.steps)
		t.account(c.bytes, 0)
	}
}

// account charges for memory, of which a walk would not yet find the pending part.
func (t *Thread) account(bytes, pending int) {
	h := t.Heap
	h.charged += bytes
	if !t.exempting {
		t.allocated += bytes
	}
	if t.allocated > h.Limits.AllocatedBytes {
		t.Fail(components.ScriptMemoryLimit, "the script allocated more than MaxLuaAllocationBytes (%d) in one execution",
			h.Limits.AllocatedBytes)
	}
	t.SpendBytes(bytes)
	if h.charged <= h.slack {
		return
	}
	h.record(h.walk(t, t.SpendSteps) + pending)
	t.checkHeld(0)
}

// checkHeld ends the execution if the heap, as it has just been measured, has no room for so many bytes more.
func (t *Thread) checkHeld(more int) {
	if h := t.Heap; h.measured+h.sleepingBytes+more > h.allowance {
		t.Fail(components.ScriptMemoryLimit, "the script holds more memory than %s", h.describeAllowance())
	}
}

// CheckLength ends the execution if a string of that length is too long.
func (t *Thread) CheckLength(bytes int) {
	if limit := t.Heap.Limits.StringBytes; bytes > limit {
		t.Fail(components.ScriptMemoryLimit, "a string would be longer than MaxLuaStringBytes (%d)", limit)
	}
}

// AllocateString charges for a string that is about to be made.
func (t *Thread) AllocateString(length int) {
	t.CheckLength(length)
	t.Allocate(stringBytes(length))
}

var oneByteStrings = func() (texts [256]Value) {
	for i := range texts {
		texts[i] = String(string([]byte{byte(i)}))
	}
	return texts
}()

// NewString makes a charged copy of text.
func (t *Thread) NewString(text string) Value {
	if len(text) == 1 {
		return oneByteStrings[text[0]]
	}
	t.AllocateString(len(text))
	return String(strings.Clone(text))
}

// Fail ends the execution, past every pcall.
func (t *Thread) Fail(kind components.ScriptError, format string, figures ...any) {
	t.Failure = &Failure{Kind: kind, Message: t.position() + fmt.Sprintf(format, figures...)}
	t.unwind()
}

// Buffer builds a string of unknown length inside one builtin.
type Buffer struct {
	Thread *Thread
	bytes  []byte
}

// Add appends text.
func (b *Buffer) Add(text string) {
	if need := len(b.bytes) + len(text); need > cap(b.bytes) {
		b.Thread.CheckLength(need)
		capacity := min(max(need, 2*cap(b.bytes), 32), b.Thread.Heap.Limits.StringBytes)
		b.Thread.Reserve(capacity - cap(b.bytes))
		b.bytes = append(make([]byte, 0, capacity), b.bytes...)
	}
	b.bytes = append(b.bytes, text...)
}

// Value gives the string.
func (b *Buffer) Value() Value {
	b.Thread.AllocateString(len(b.bytes))
	return String(string(b.bytes))
}

// Len is how many bytes have been added.
func (b *Buffer) Len() int { return len(b.bytes) }
