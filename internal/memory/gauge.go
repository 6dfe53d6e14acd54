// Package memory says how much memory the process may have and how much it needs, and paces the collector to fit.
// It knows nothing of the world.
package memory

import (
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// codeBytes is about what the program's own text and tables take, which the runtime does not count.
const codeBytes = 32 << 20

// DefaultBudget returns four fifths of the container's limit or of the machine's memory, whichever is less.
func DefaultBudget() int64 {
	least := uint64(math.MaxInt64)
	for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if bytes, err := provider(); err == nil { // an error says that there is no such limit
			least = min(least, bytes)
		}
	}
	return int64(least / 5 * 4)
}

// Limit has the collector work harder rather than let garbage take the process past a budget. A limit that GOMEMLIMIT
// or the program has set is left alone.
func Limit(budgetBytes int64) {
	if debug.SetMemoryLimit(-1) == math.MaxInt64 {
		debug.SetMemoryLimit(budgetBytes - budgetBytes/20 - codeBytes)
	}
}

// Reading is the process's memory in bytes. The heap is as the last collection found it.
type Reading struct {
	Live      int64
	Scannable int64 // of the heap and the stacks: what a collection must read
	Needed    int64 // all but garbage
	Allocated int64 // since the process began
	// Lately is what the caller has seen allocated in the last few seconds, or zero if it does not know.
	Lately int64
}

// Read is quick, and stops no goroutine.
func Read() Reading {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/total:bytes"}, {Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/unused:bytes"},
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		{Name: "/gc/heap/allocs:bytes"},
	}
	metrics.Read(samples)
	bytes := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	besidesHeap := bytes(2) - bytes(3) - bytes(4) - bytes(5) - bytes(6)
	return Reading{Live: bytes(0), Scannable: bytes(1), Needed: bytes(0) + besidesHeap + codeBytes, Allocated: bytes(7)}
}

// FitHeadroom sets how much garbage may gather between collections, unless the operator has set GOGC.
func (r Reading) FitHeadroom() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(r.headroomPercent())
	}
}

// headroomPercent is Go's own 100 for a small heap, and falls to 25 for a large one. A heap that is mostly a crowd has
// less: a collection reads only the memory that holds pointers, so doubling the rest would save next to no time.
func (r Reading) headroomPercent() int {
	const leastBytes, ampleBytes = 8 << 20, 96 << 20
	headroom := max(ampleBytes, r.Live/4)
	if r.Scannable < r.Live/5 {
		headroom = max(r.Scannable, leastBytes, r.Live/10)
	}
	if r.Lately > 0 { // where garbage comes slowly, collections are rare anyway
		headroom = min(headroom, max(r.Lately, leastBytes, r.Live/5))
	}
	return int(min(100*headroom/max(r.Live, 1), 100))
}
