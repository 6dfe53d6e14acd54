package components

import "fmt"

// Ticks is a moment or a span of simulated time, in steps of 50 ms.
type Ticks int64

// TicksPerSecond is the number of ticks in a simulated second.
const TicksPerSecond = 20

// Seconds returns t in simulated seconds.
func (t Ticks) Seconds() float64 { return float64(t) / TicksPerSecond }

// String writes a moment for a person, as "T+1d 14:24:33".
func (t Ticks) String() string {
	s := int64(t / TicksPerSecond)
	return fmt.Sprintf("T+%dd %02d:%02d:%02d", s/86400, s/3600%24, s/60%60, s%60)
}
