// Package crowd leads walkers that have been sent somewhere together.
package crowd

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// The bounds of an order.
const (
	// MaxMeters is how far any walker or stop of an order may be from any of its stops, in a straight line.
	MaxMeters       = 2048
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
	Members int       // that still follow it, in memory or not
	Arrived int       `json:",omitzero"`
	Blocked int       `json:",omitzero"`
	Span    geom.Rect // holds its stops, and part of each region that a member has been in
}
