package energy

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

func TestAPhaseIsWhatTickingTheCircuitGives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		watts := rapid.IntRange(0, 8)
		c := components.Circuit{ // in whole joules a tick, so that the plain sums are exact
			MadeWatts: float64(20 * watts.Draw(t, "made")), DrawnWatts: float64(20 * watts.Draw(t, "drawn")),
			CapacityJoules: float64(rapid.IntRange(0, 900).Draw(t, "capacity")), Since: 7,
		}
		battery := components.EnergyStorage{CapacityJoules: c.CapacityJoules, Circuit: c}
		joules, on := 0.0, c.MadeWatts >= c.DrawnWatts
		for now := c.Since; now < 4000; now++ {
			phase := PhaseAt(c, now)
			if got := phase.Share(battery).At(now).Joules; got != joules || phase.Powered != on || now < phase.From ||
				now >= phase.Until {
				t.Fatalf("at %d: %v J in %+v, want %v J and powered %v", now, got, phase, joules, on)
			}
			if joules += c.MadeWatts / 20; on {
				joules -= c.DrawnWatts / 20
			}
			joules = min(max(joules, 0), c.CapacityJoules)
			if short := c.DrawnWatts - c.MadeWatts; short > 0 {
				on = on && joules > 0 || joules == c.CapacityJoules && joules >= short*MinRunSeconds
			}
		}
	})
}
