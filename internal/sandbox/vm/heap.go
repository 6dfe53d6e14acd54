package vm

import (
	"fmt"
	"math/rand/v2"
)

// Heap is what one script keeps between executions.
type Heap struct {
	Limits Limits
	// Owner is whom the host's functions act for.
	Owner any
	// Globals, the metatable of strings, and Loaded, the modules by name, are the script's own.
	Globals, StringMeta, Loaded *Table
	// Held are the functions that the host means to call, and Results what the last execution returned.
	Held    map[*Held]struct{}
	Results []Value
	// Random is the source of math.random.
	Random rand.PCG

	// At most measured+charged bytes are retained. The next walk is due when charged passes slack.
	measured, charged, slack int
	allowance                int
	limitName                string
	limitBytes               int

	// The sleepers' threads take sleepingBytes. What their stacks reach is measured with the rest.
	sleepers      []*Thread
	sleepingBytes int
}

// Held is one hold of the host's on a function. Its heap is nil once it has been released.
type Held struct {
	Function Value
	Heap     *Heap
}

// HeldBytes is the charge for a hold, with the timer or handler that the host keeps for it.
const HeldBytes = 128

// leastSlackBytes spares a small heap from being walked at every turn.
const leastSlackBytes = 16 << 10

// Retained is an upper bound on the heap's bytes, within twice the last measure and 16 KiB.
func (h *Heap) Retained() int { return h.measured + h.charged + h.sleepingBytes }

// Measure walks the heap, and the stack of its parked thread if it has one.
func (h *Heap) Measure(parked *Thread) int {
	h.record(h.walk(parked, func(int) {}))
	return h.measured
}

// Assume sets the size of a new heap, which is the same as that of the one it was copied from.
func (h *Heap) Assume(bytes int) {
	h.measured = bytes
	h.Allow(h.Limits.RetainedBytes, "", 0)
}

// Allow sets what may be retained. Below the heap's own limit, a failure names the given one.
func (h *Heap) Allow(bytes int, limitName string, limitBytes int) {
	if bytes >= h.Limits.RetainedBytes {
		bytes, limitName, limitBytes = h.Limits.RetainedBytes, "MaxLuaMemoryBytes", h.Limits.RetainedBytes
	}
	h.allowance, h.limitName, h.limitBytes = bytes, limitName, limitBytes
	h.plan()
}

func (h *Heap) describeAllowance() string {
	return fmt.Sprintf("%s (%d) allows", h.limitName, h.limitBytes)
}

func (h *Heap) record(bytes int) {
	h.measured, h.charged = bytes, 0
	h.plan()
}

// plan lets a heap pass its allowance by an eighth, or one that is nearly full would be walked at each allocation.
func (h *Heap) plan() {
	h.slack = 0
	if room := h.allowance - h.measured - h.sleepingBytes; room >= 0 {
		h.slack = min(max(h.measured, leastSlackBytes), max(room, h.allowance/8))
	}
}
