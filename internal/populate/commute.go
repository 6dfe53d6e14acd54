package populate

import (
	"cmp"
	"errors"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/design/shipped"
)

const (
	maxDestinations = 128
	// maxCommuteSideMeters keeps the town's diagonal within crowd.MaxMeters.
	maxCommuteSideMeters = 1440
	triesPerDestination  = 256

	marketRadiusMeters = 12
	marketWaitSeconds  = 30
	// marketBusiness is how many may come to the market in a second and find room to wait there.
	marketBusiness = 3
	maxWaitSeconds = 4
)

// marketAt is in the open square, between the stalls.
var marketAt = components.Vec3{Z: 5}

// chooseDestinations sets up the market, and spreads the other places over the town, one to each cell of a grid.
func (f *filler) chooseDestinations() error {
	count, side := f.plan.Destinations, f.plan.SideMeters
	across := int(math.Ceil(math.Sqrt(float64(count))))
	pitch := side / float64(across)
	radius := components.Round(min(max(pitch/5, 2), 48))
	f.setUpMarket(radius)
	for try := 0; len(f.stops) < count && try < count*triesPerDestination && f.err == nil; try++ {
		cell := len(f.stops) * across * across / count
		along := func(n int) float64 { return (float64(n)+0.2+0.6*f.Random.Float64())*pitch - side/2 }
		x, z := along(cell%across), along(cell/across)
		if try%triesPerDestination >= triesPerDestination/8 { // its cell is all water
			x, z = (f.Random.Float64()-0.5)*side, (f.Random.Float64()-0.5)*side
		}
		if at, ok := f.open(x, z); ok {
			stop := crowd.Stop{At: at, RadiusMeters: radius, WaitSeconds: float64(f.Random.IntN(maxWaitSeconds + 1))}
			f.stops, try = append(f.stops, stop), len(f.stops)*triesPerDestination-1
		}
	}
	if len(f.stops) < 2 {
		return cmp.Or(f.err, errors.New("the ground has no room for two destinations"))
	}
	return f.err
}

func (f *filler) setUpMarket(widestMeters float64) {
	at, ok := f.open(marketAt.X, marketAt.Z)
	if !ok {
		return
	}
	// A trip is about half the town's side. The busier the market, the wider it is.
	tripSeconds := f.plan.SideMeters/2/components.DefaultWalkSpeedMetersPerSecond + marketWaitSeconds
	perSecond := float64(f.plan.Walkers) / float64(f.plan.Destinations) / tripSeconds
	radius := min(marketRadiusMeters*math.Sqrt(max(perSecond/marketBusiness, 1)), max(widestMeters, 8))
	f.stops = append(f.stops, crowd.Stop{At: at, RadiusMeters: components.Round(radius), WaitSeconds: marketWaitSeconds})
	stall, shipping := f.Designs.Get(shipped.Shop)
	for i := 0; shipping && i < 4; i++ {
		side := float64(i%2*2 - 1)
		if at, ok := f.buildable(side*(squareHalfMeters-2.5), 2.5+float64(i/2)*6); ok {
			action.BuildForWorld(f.World, stall, components.Transform{Position: at, Yaw: 180 + side*90})
		}
	}
}

// send gives the newest walkers their routine. All routines with the same places share their flow fields.
func (f *filler) send() {
	if len(f.unsent) > 0 {
		f.Command(crowd.Order{Stops: f.stops, Routine: true, Random: true}, f.unsent)
		f.unsent = f.unsent[:0]
	}
}
