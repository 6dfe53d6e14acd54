package action

import (
	"cmp"
	"fmt"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func prepareMoveGroup(w *world.World, r *wire.MoveGroup) (Action, error) {
	g, err := readGroup(w, r.Members)
	if err != nil {
		return nil, err
	}
	stop, err := readStop(w, "Target", r.Target, "SpreadMeters", r.SpreadMeters)
	return command(g, crowd.Order{Stops: []crowd.Stop{stop}}), err
}

func prepareRoutine(w *world.World, r *wire.SetRoutine) (Action, error) {
	g, err := readGroup(w, r.Members)
	if err != nil {
		return nil, err
	}
	g.noBody = "be given a routine"
	stops, err := readRound(w, r.Places)
	return command(g, crowd.Order{Stops: stops, Routine: true, Random: r.Random}), err
}

func prepareStopGroup(w *world.World, r *wire.StopGroup) (Action, error) {
	g, err := readGroup(w, r.Members)
	g.mayLackPower = true
	return func(c *Call) (Change, error) {
		members, err := c.members(g)
		return func(result *wire.Result) {
			c.HaltAll(members)
			result.Sent = len(members)
		}, err
	}, err
}

func readStop(w *world.World, field string, place *wire.Place, radiusField string, radiusMeters float64,
) (crowd.Stop, error) {
	at, err := Locate(w, field, place)
	if err = cmp.Or(err, upTo(radiusField, radiusMeters, "MaxSpreadMeters", crowd.MaxSpreadMeters)); err != nil {
		return crowd.Stop{}, err
	}
	return crowd.Stop{At: at, Level: place.Y != nil, RadiusMeters: components.Round(radiusMeters)}, nil
}

func upTo(field string, value float64, limitName string, limit int) error {
	switch {
	case !(value >= 0):
		return wire.Refuse(wire.Invalid, "%s must be 0 or more.", field)
	case value > float64(limit):
		return wire.Refuse(wire.OverLimit, "%s is over %s (%d).", field, limitName, limit)
	}
	return nil
}

func readRound(w *world.World, places []wire.RoutinePlace) ([]crowd.Stop, error) {
	switch {
	case len(places) == 0:
		return nil, wire.Refuse(wire.Invalid, "Places is empty: give at least one. To end a routine, use stop_group.")
	case len(places) > crowd.MaxStops:
		return nil, wire.Refuse(wire.OverLimit, "Places has %d, which is over MaxStops (%d).", len(places), crowd.MaxStops)
	}
	stops := make([]crowd.Stop, len(places))
	for i, place := range places {
		field := fmt.Sprintf("Places[%d]", i)
		stop, err := readStop(w, field, &place.Place, field+".RadiusMeters", place.RadiusMeters)
		err = cmp.Or(err, upTo(field+".WaitSeconds", place.WaitSeconds, "MaxRoutineWaitSeconds", crowd.MaxWaitSeconds))
		if err != nil {
			return nil, err
		}
		if j, meters := outOfRange(stop.At, stops[:i]); j >= 0 {
			return nil, tooFar(field, meters, fmt.Sprintf("Places[%d]", j))
		}
		stop.WaitSeconds = components.Round(place.WaitSeconds)
		stops[i] = stop
	}
	return stops, nil
}

// outOfRange returns the first stop that is too far from a place, or -1.
func outOfRange(at components.Vec3, stops []crowd.Stop) (index int, meters float64) {
	for i := range stops {
		x, z := stops[i].At.X-at.X, stops[i].At.Z-at.Z
		if squared := x*x + z*z; squared > crowd.MaxMeters*crowd.MaxMeters {
			return i, math.Sqrt(squared)
		}
	}
	return -1, 0
}

func tooFar(what string, meters float64, from string) error {
	return wire.Refuse(wire.OverLimit, "%s is %.0f m from %s, which is over MaxGroupMeters (%d).", what,
		math.Ceil(meters), from, crowd.MaxMeters)
}

// command gives a group an order whose stops have been checked.
func command(g group, order crowd.Order) Action {
	return func(c *Call) (Change, error) {
		members, err := c.members(g)
		if err == nil {
			err = c.inRange(members, &order)
		}
		if err != nil {
			return nil, err
		}
		order := order
		if order.Player = c.actor.Player; c.script != nil {
			order.Machine = c.script.machine.ID
		}
		if limit := c.Config.Limits.MaxOrdersPerPlayer; c.OrdersWithout(order.Player, members) >= limit {
			return nil, wire.Refuse(wire.OverLimit,
				"You are at MaxOrdersPerPlayer (%d). Stop a group or a routine, or wait for a group to arrive.", limit)
		}
		return func(result *wire.Result) { result.OrderID, result.Sent = c.Command(order, members), len(members) }, nil
	}
}

const (
	overLooks    = 3  // the work of finding where a walker is, as looks at a thing
	stopsPerLook = 32 // how many distances are worked out in the time of one
)

func (c *Call) inRange(members []ecs.Entity, order *crowd.Order) error {
	// Whoever is within the slack of the first stop is in range of them all. For most, their chunk says so.
	first, slack := order.Stops[0].At, float64(crowd.MaxMeters)
	for _, stop := range order.Stops {
		slack = min(slack, crowd.MaxMeters-along(first, stop.At))
	}
	for _, e := range members {
		ground := c.ground(e)
		if along(first, components.Vec3{X: ground.MinX, Z: ground.MinZ})+2*c.ChunkSize() < slack {
			continue
		}
		c.Spend(overLooks + len(order.Stops)/stopsPerLook)
		switch i, meters := outOfRange(c.Walkers.Over(e, c.Now()), order.Stops); {
		case i >= 0 && order.Routine:
			return tooFar(c.name(e), meters, fmt.Sprintf("Places[%d]", i))
		case i >= 0:
			return tooFar(c.name(e), meters, "Target")
		}
	}
	return nil
}

// SeenOrder returns the order that a thing follows, if it follows one and the caller may inspect it.
func (c *Call) SeenOrder(e ecs.Entity) *crowd.Order {
	if order := c.OrderOf(e); order != nil && c.rights(e).Has(components.PermitInspect) {
		return order
	}
	return nil
}

func showOrder(order *crowd.Order) *wire.Order {
	if order == nil {
		return nil
	}
	shown := &wire.Order{
		ID: order.ID, Routine: order.Routine, Random: order.Random, Machine: order.Machine,
		Sent: order.Sent, Members: order.Members, Arrived: order.Arrived, Blocked: order.Blocked,
	}
	for _, stop := range order.Stops {
		place := wire.Place{X: stop.At.X, Z: stop.At.Z}
		if stop.Level {
			place.Y = new(stop.At.Y)
		}
		shown.Places = append(shown.Places,
			wire.RoutinePlace{Place: place, WaitSeconds: stop.WaitSeconds, RadiusMeters: stop.RadiusMeters})
	}
	return shown
}
