package crowd

import (
	"cmp"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/nav"
)

// The bounds of an order.
const (
	// MaxMeters is how far any walker or stop of an order may be from any of its stops, in a straight line.
	MaxMeters       = nav.MaxMeters
	MaxStops        = 64
	MaxWaitSeconds  = 86_400
	MaxSpreadMeters = 128
)

// Stop is a place that walkers go to, and spread out over.
type Stop struct {
	At           components.Vec3
	Level        bool    `json:",omitzero"` // At.Y says which storey
	RadiusMeters float64 `json:",omitzero"` // zero is as much as the walkers need
	WaitSeconds  float64 `json:",omitzero"`
}

// Order is where some walkers have been sent, as it is stored. Each names it in Movement.Order.
type Order struct {
	ID      components.OrderID  `json:"Id"`
	Player  components.PlayerID `json:",omitzero"` // who pays for it; zero for the world
	Stops   []Stop
	Routine bool                `json:",omitzero"` // the stops are gone round for ever; otherwise there is one
	Random  bool                `json:",omitzero"`
	Machine components.EntityID `json:",omitzero"` // that is told when it is over

	Sent    int       // at first
	Members int       // that still follow it, in memory or not. Players' bodies are left out: theirs ends with a restart.
	Arrived int       `json:",omitzero"`
	Blocked int       `json:",omitzero"`
	Span    geom.Rect // holds its stops, and part of each region that a member has been in
	// Regions has each that a routine's member is in, and perhaps some that they have left.
	Regions []geom.Region `json:",omitempty"`
}

// radius returns how far about a stop the walkers spread.
func (o *Order) radius(stop int) float64 {
	const squareMetersEach, tightest = 1.3, 0.75
	given := o.Stops[stop].RadiusMeters
	if given > 0 && o.Routine { // its walkers are not all there at once
		return given
	}
	needed := math.Sqrt(float64(o.Sent-1) * squareMetersEach / math.Pi)
	return max(cmp.Or(given, needed), tightest*needed)
}
