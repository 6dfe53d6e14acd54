// Package memory says how much memory the process may have and how much it needs, and paces the collector to fit.
// It knows nothing of the world.
package memory

import (
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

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
	PerSecond int64 // allocated, of late
}

// Gauge measures the process. The zero value is ready to use.
type Gauge struct {
	readAt               time.Time
	allocated, perSecond int64
}

// Read is quick, and stops no goroutine.
func (g *Gauge) Read() Reading {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/total:bytes"}, {Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/unused:bytes"},
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		{Name: "/gc/heap/allocs:bytes"},
	}
	metrics.Read(samples)
	bytes := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	besidesHeap := bytes(2) - bytes(3) - bytes(4) - bytes(5) - bytes(6)
	if since := time.Since(g.readAt); since > 0 {
		g.perSecond = (g.perSecond + int64(float64(bytes(7)-g.allocated)/since.Seconds())) / 2
	}
	g.readAt, g.allocated = time.Now(), bytes(7)
	return Reading{Live: bytes(0), Scannable: bytes(1), Needed: bytes(0) + besidesHeap + codeBytes, PerSecond: g.perSecond}
}

// FitHeadroom sets how much garbage may gather between collections, unless the operator has set GOGC.
func (r Reading) FitHeadroom() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(r.headroomPercent())
	}
}

// FitTightly is FitHeadroom for a job that would rather be slow than large.
func FitTightly() {
	r := new(Gauge).Read()
	r.Scannable = 0
	r.FitHeadroom()
}

// headroomPercent follows what collecting costs, which is the memory that holds pointers, times how often it is read.
// A crowd holds none and makes little garbage, so doubling its heap, as Go would, saves next to no time.
func (r Reading) headroomPercent() int {
	const (
		leastBytes, ampleBytes = 8 << 20, 96 << 20
		scannedPerSecond       = 32 << 20 // a few percent of a core
	)
	wanted := max(r.Scannable, r.Scannable/1024*r.PerSecond/(scannedPerSecond/1024))
	headroom := max(min(wanted, max(ampleBytes, r.Live/4)), leastBytes, r.Live/10)
	return int(min(100*headroom/max(r.Live, 1), 100))
}
