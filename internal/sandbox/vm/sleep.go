package vm

import "slices"

// sleeperBytes allows for a thread, its first values, and its goroutine at rest.
const sleeperBytes = 18 << 10

// Sleep parks the execution until Wake, and lets others run on its heap meanwhile. The heap bears all that it holds.
func (t *Thread) Sleep() {
	h := t.Heap
	if cap(t.frames) > 2*len(t.frames)+8 {
		t.frames = slices.Clone(t.frames)
	}
	fixed := sleeperBytes + cap(t.frames)*frameBytes + (t.deepest-t.goDepth())*goStackBytes
	bytes := fixed + t.scratch + t.stackBytes()
	if h.Retained()+bytes > h.allowance {
		h.record(h.walk(t, t.SpendSteps))
		t.checkHeld(fixed)
	}
	t.sleepingBytes = bytes
	h.sleepers, h.sleepingBytes = append(h.sleepers, t), h.sleepingBytes+bytes
	h.plan()
	t.Park()
}

// Asleep says whether the execution is in Sleep, and has not been woken.
func (t *Thread) Asleep() bool { return t.sleepingBytes > 0 }

// Wake has the next Step go on from Sleep, with nothing yet run or allocated. No other execution may be under way.
func (t *Thread) Wake() {
	h := t.Heap
	i := slices.Index(h.sleepers, t)
	h.sleepers, h.sleepingBytes = slices.Delete(h.sleepers, i, i+1), h.sleepingBytes-t.sleepingBytes
	h.plan()
	t.sleepingBytes, t.meter = 0, meter{scratch: t.scratch}
}

// Sleeper gives one of the threads that are asleep on the heap, or nil.
func (h *Heap) Sleeper() *Thread {
	if len(h.sleepers) == 0 {
		return nil
	}
	return h.sleepers[len(h.sleepers)-1]
}
