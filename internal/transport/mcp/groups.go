package mcp

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

func groupTools() []tool {
	return []tool{
		define("world_move_group", "Send a group", adds,
			"Sends many things of yours to x and z. Up to 2 km away, they find a way round, keep apart and spread out there.",
			`{"within":{"x":80,"z":0,"radius":30},"x":300,"z":40}`, moveGroup),
		define("world_set_routine", "Set a routine", adds,
			"Has your things go round places for ever. It needs no script. Any later move or stop ends it.",
			`{"within":{"x":80,"z":0,"radius":30},"places":[{"x":80,"z":0,"waitSeconds":20},{"x":120,"z":9}]}`, setRoutine),
		define("world_stop_group", "Stop a group", adds, "Halts things of yours. Their orders and routines end.", "",
			stopGroup),
		define("world_set_followers", "Put things under a machine", destroys,
			"Lets a machine command these things. They replace any before. An empty entityIds releases all. "+
				"See world_guide, topic lua, section groups.", "", setFollowers),
	}
}

// several names the things of a group.
type several struct {
	EntityIDs []components.EntityID `json:"entityIds"`
	Within    *struct {
		X      float64 `json:"x" is:"needed"`
		Z      float64 `json:"z" is:"needed"`
		Radius float64 `json:"radius" is:"needed"`
	} `json:"within" about:"In place of entityIds: all of yours that can move in this circle, but for bodies."`
}

func (s *several) members() (wire.Members, error) {
	named := wire.Members{Entities: s.EntityIDs}
	if (s.Within == nil) == (s.EntityIDs == nil) {
		return named, invalid("Give either entityIds or within.")
	}
	if in := s.Within; in != nil {
		named.Within = &wire.Circle{Center: &wire.Place{X: in.X, Z: in.Z}, RadiusMeters: in.Radius}
	}
	return named, nil
}

// actOn carries out an action for the things that are named.
func (c *call) actOn(s *several, asked wire.GroupAction) (_ wire.Result, err error) {
	if *asked.Group(), err = s.members(); err != nil {
		return wire.Result{}, err
	}
	return c.act(asked)
}

func things(count int) string {
	if count == 1 {
		return "1 thing"
	}
	return say("%d things", count)
}

type moveGroupArguments struct {
	several
	position
	Spread float64 `json:"spread" about:"The radius that they stand in, in metres. As needed if left out."`
}

func moveGroup(c *call, in *moveGroupArguments) (answer, error) {
	result, err := c.actOn(&in.several, &wire.MoveGroup{Target: in.place(), SpreadMeters: in.Spread})
	return tell(object{"orderId": result.OrderID, "sent": result.Sent}, "Sent %s to x %v, z %v, as order %v.",
			things(result.Sent), in.X, in.Z, result.OrderID).
			then("world_inspect on one that is under way counts those that have arrived. world_look shows the blocked."),
		err
}

// stop is a place of a routine.
type stop struct {
	X           float64  `json:"x" is:"needed"`
	Z           float64  `json:"z" is:"needed"`
	Y           *float64 `json:"y,omitzero" about:"Picks a storey."`
	WaitSeconds float64  `json:"waitSeconds,omitzero"`
	Radius      float64  `json:"radius,omitzero" about:"Metres to spread over."`
}

type routineArguments struct {
	several
	Places []stop `json:"places" is:"needed" about:"1 to 64."`
	Random bool   `json:"random" about:"Each picks its next place at random."`
}

func setRoutine(c *call, in *routineArguments) (answer, error) {
	asked := &wire.SetRoutine{Random: in.Random}
	for _, p := range in.Places {
		asked.Places = append(asked.Places, wire.RoutinePlace{
			Place: wire.Place{X: p.X, Y: p.Y, Z: p.Z}, WaitSeconds: p.WaitSeconds, RadiusMeters: p.Radius,
		})
	}
	result, err := c.actOn(&in.several, asked)
	return tell(object{"orderId": result.OrderID, "sent": result.Sent}, "Gave %s the routine %v.", things(result.Sent),
		result.OrderID).then("It goes on until world_stop_group, or another move."), err
}

func stopGroup(c *call, in *several) (answer, error) {
	result, err := c.actOn(in, new(wire.StopGroup))
	return tell(object{"stopped": result.Sent}, "Stopped %s.", things(result.Sent)), err
}

type followersArguments struct {
	MachineID components.EntityID `json:"machineId" is:"needed"`
	several
}

func setFollowers(c *call, in *followersArguments) (answer, error) {
	result, err := c.actOn(&in.several, &wire.SetFollowers{Machine: in.MachineID})
	return tell(object{"followers": result.Sent}, "It now has %s under it.", things(result.Sent)), err
}

// maxStopsTold is how many of a routine's places a short answer has.
const maxStopsTold = 8

// tellOrder adds the order or the routine that a thing follows.
func (a *answer) tellOrder(order *wire.Order, next int, full bool) {
	if order == nil {
		return
	}
	var places []stop
	for _, p := range order.Places {
		if full || len(places) < maxStopsTold {
			places = append(places, stop{p.X, p.Z, p.Y, p.WaitSeconds, p.RadiusMeters})
		}
	}
	told := object{"orderId": order.ID, "routine": order.Routine, "places": places, "members": order.Members}
	if a.data["order"] = told; !order.Routine {
		told["sent"], told["arrived"], told["blocked"] = order.Sent, order.Arrived, order.Blocked
		a.add("It follows order %v, to x %v, z %v. Of %d sent, %d are under way, %d have arrived and %d are blocked.",
			order.ID, places[0].X, places[0].Z, order.Sent, order.Members, order.Arrived, order.Blocked)
		return
	}
	told["random"], told["placeCount"], told["place"] = order.Random, len(order.Places), next+1
	a.add("It follows routine %v, which has %s, %s, and is bound for or at place %d of %d: %s", order.ID,
		things(order.Members), map[bool]string{false: "in order", true: "at random"}[order.Random], next+1,
		len(order.Places), encode(places))
	if len(places) < len(order.Places) {
		a.add("Set full to have the other places.")
	}
}
