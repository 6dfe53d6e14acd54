package wire

import "github.com/throng/throng/components"

// Circle is the ground within a distance of a place.
type Circle struct {
	Center       *Place
	RadiusMeters float64
}

// Members names the things of a group: by their ids, or else as all of the caller's that can move within a circle.
type Members struct {
	Entities []components.EntityID `json:",omitzero"`
	Within   *Circle               `json:",omitzero"`
	// Followers stands for both in a script's request: all that are under its machine.
	Followers bool `json:"-"`
}

// Group returns the part of a request that names its things.
func (m *Members) Group() *Members { return m }

// GroupAction is an action on a group.
type GroupAction interface {
	Action
	Group() *Members
}

// MoveGroup sends many things to one place, over which they spread out.
type MoveGroup struct {
	Members
	Target       *Place
	SpreadMeters float64 `json:",omitzero"` // zero is as much as they need
}

// RoutinePlace is one of the places of a routine.
type RoutinePlace struct {
	Place
	WaitSeconds  float64 `json:",omitzero"`
	RadiusMeters float64 `json:",omitzero"` // zero is as much as the things need
}

// SetRoutine has things go round some places for ever: in order, or with Random in any.
type SetRoutine struct {
	Members
	Places []RoutinePlace
	Random bool `json:",omitzero"`
}

// StopGroup halts things, and takes them out of their orders and routines.
type StopGroup struct {
	Members
}

// SetFollowers replaces the things that a machine's scripts may command. An empty list of Entities releases them all.
type SetFollowers struct {
	Machine components.EntityID
	Members
}

// Order is the group's order, or the routine, that a thing follows. An order has one place.
type Order struct {
	ID      components.OrderID `json:"Id"`
	Places  []RoutinePlace
	Routine bool                `json:",omitzero"`
	Random  bool                `json:",omitzero"`
	Machine components.EntityID `json:",omitzero"` // whose script gave it
	Sent    int                 // at first
	Members int                 // that still follow it
	Arrived int
	Blocked int
}

func (*MoveGroup) ActionName() string    { return "move_group" }
func (*SetRoutine) ActionName() string   { return "set_routine" }
func (*SetFollowers) ActionName() string { return "set_followers" }
func (*StopGroup) ActionName() string    { return "stop_group" }
