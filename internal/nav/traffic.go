package nav

import (
	"math"
	"time"

	"github.com/throng/throng/components"
)

// Left to shortest ways, all of a town's traffic takes the few streets that save a metre, and jams them. So a port has
// a toll, which grows with the legs that have been planned through it of late. Those that come the other way count
// twice. The fields take up the tolls at different times, which keeps the traffic from swinging between two streets as
// one.
const (
	// The counts lose a sixteenth each fadeTicks.
	fadeTicks = 5 * components.TicksPerSecond
	tollTicks = 45 * components.TicksPerSecond
	// meterLoad is the count at which a toll is one metre.
	meterLoad = 300
	// busySteers is the use below which a field adds too little to the traffic to be solved again for it.
	busySteers    = 2000
	maxTollMeters = 12
)

func (k *known) count(port int) {
	if port < len(k.traffic) && k.traffic[port] < math.MaxUint16 {
		k.traffic[port]++
	}
}

func (c *cell) traffic(port int) float64 {
	if c.known == nil || c.known.tile != c.tile {
		return 0
	}
	return float64(c.known.traffic[port])
}

func toll(with, against float64) units {
	load := (with + 2*against) / meterLoad
	return unitsOf(min(load*load, maxTollMeters))
}

func (f *Field) needsTolls(now components.Ticks) bool {
	return f.TollsBeyondMeters > 0 && f.steers >= busySteers && now-f.tolledAt >= tollTicks
}

func (a *Atlas) fadeTraffic() {
	if a.now-a.fadedAt < fadeTicks {
		return
	}
	a.fadedAt = a.now
	for _, variants := range a.tiles {
		for _, k := range variants {
			for i, count := range k.traffic {
				k.traffic[i] -= uint16((int(count) + 15) / 16)
			}
		}
	}
	a.worked += time.Duration(len(a.tiles)) * cellWork
}
