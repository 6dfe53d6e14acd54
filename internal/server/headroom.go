package server

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
)

// leastHeadroomBytes keeps a small heap from being collected all the time.
const leastHeadroomBytes = 96 << 20

// fitHeadroom sets how much garbage may gather between collections, unless the operator has set GOGC.
func fitHeadroom() {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(headroomPercent(samples[0].Value.Uint64()))
}

// headroomPercent is Go's own 100 for a small heap, and falls to 25 for a large one. Most of a large heap is text and
// columns, which the collector passes quickly, so doubling it would cost much memory and save little time.
func headroomPercent(liveBytes uint64) int {
	return int(min(max(100*leastHeadroomBytes/max(liveBytes, 1), 25), 100))
}
