package bench

import (
	"os"
	"runtime/debug"
	"testing"

	"github.com/prometheus/procfs"
)

// status is Linux's account of this process, which holds the server and the benchmark's own clients.
func status(b *testing.B) procfs.ProcStatus {
	b.Helper()
	self, err := procfs.Self()
	must(b, err)
	found, err := self.NewStatus()
	must(b, err)
	return found
}

func (s *scene) residentBytes() float64 { return float64(status(s.b).VmRSS) }

// peakBytes returns the most that has been resident since resetPeak.
func peakBytes(b *testing.B) float64 { return float64(status(b).VmHWM) }

// resetPeak gives back what earlier work has left, and starts the peak again from there.
func resetPeak(b *testing.B) {
	b.Helper()
	debug.FreeOSMemory()
	debug.FreeOSMemory() // what a pool holds outlasts one collection
	must(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
}
