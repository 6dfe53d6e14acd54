package mcp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func walkTools() []tool {
	return []tool{
		define("world_move", "Walk", adds,
			"Walks to x and z; set route and wait. A route goes through doors, and up to y. It moves your body, "+
				"or a thing of yours. Without route it goes straight, and stops at whatever is in the way. "+
				"With wait it answers when the walk ends, or after 25 s: call again to go on waiting. Without, it answers at "+
				"once and the walk goes on.",
			`{"x":80,"z":-10,"route":true,"wait":true}`, move),
		define("world_return_home", "Jump home", adds,
			"Jumps to the common, or to own or free land. Once a minute.",
			`{"x":80,"z":-10}`, returnHome),
		define("world_survey_route", "Survey a route", reads,
			"What hinders a walker or road on a route. It follows straight lines, for water, slopes, obstacles, "+
				"and closed or foreign land. Moves nothing.",
			`{"points":[{"x":0,"z":0},{"x":90,"z":40}]}`, survey),
	}
}

type moveArguments struct {
	somewhere
	Route    bool                `json:"route" about:"Find a way round obstacles, through doors that it may use and up stairs (y picks the storey). For up to 256 m."`
	Wait     bool                `json:"wait" about:"Answer on arrival."`
	Stop     bool                `json:"stop" about:"Stop where it is, in place of x and z."`
	EntityID components.EntityID `json:"entityId" about:"What to move, if not your body."`
}

// progress is how a walker stands.
type progress struct {
	at       components.Vec3
	movement components.Movement
	obstacle string
	atDoor   bool // the obstacle is a shut door
	mayOpen  bool
	paused   bool
}

// progressOf reads a walker that has just been acted on, or with no id the caller's body.
func (c *call) progressOf(id components.EntityID) (progress, error) {
	return read(c, func(w *action.Call) (progress, error) {
		e, err := w.Find(cmp.Or(id, c.Account.Body), w.LoadLimiter)
		if err != nil {
			return progress{}, err
		}
		p := progress{at: w.Position(e), movement: w.Movements.Get(e), paused: w.Speed() == 0}
		if other, built := w.Lookup(p.movement.Blocked.Value.Entity); built {
			p.obstacle, p.atDoor = w.Identities.Get(other).Name, w.AtLeaf(e, other)
			p.mayOpen = w.RightsOf(w.Identities.Get(e).Owner, other).Has(components.PermitUse)
		}
		return p, nil
	})
}

func move(c *call, in *moveArguments) (answer, error) {
	target, err := in.place()
	var asked wire.Action = &wire.MoveEntity{Entity: in.EntityID, Target: target, Route: in.Route}
	switch {
	case err != nil:
		return answer{}, err
	case in.Stop == (target != nil):
		return answer{}, invalid("Give x and z, or else stop.")
	case in.Stop:
		asked = &wire.StopEntity{Entity: in.EntityID}
	}
	seconds := 0.0
	if in.Wait {
		seconds = MaxWaitSeconds
	}
	patience, release, err := c.reserveWait(seconds)
	if err != nil {
		return answer{}, err
	}
	defer release()
	if _, err := c.act(asked); err != nil {
		return answer{}, err
	}
	var p progress
	if err := c.poll(patience, func() (ended bool, err error) {
		p, err = c.progressOf(in.EntityID)
		return !p.movement.Goal.Set || p.paused, err
	}); err != nil {
		return doneUnseen(err), nil
	}
	return p.told(target, in.Route), nil
}

// doneUnseen answers an action that was carried out, where the look at what came of it was refused. It is no error,
// or the caller would do it again.
func doneUnseen(why error) answer {
	return tell(object{}, "It was done.").then("What came of it could not be read. %v", why)
}

var hindrances = map[components.BlockReason]string{
	components.BlockSolid: "something solid", components.BlockSlope: "a steep slope", components.BlockWater: "deep water",
	components.BlockClosedLand: "land that is closed to you", components.BlockWorldEdge: "the edge of the world",
}

func (p *progress) told(target *wire.Place, routed bool) answer {
	const nearEnoughMeters = 0.05
	at, left, blocked := pointOf(p.at), 0.0, p.movement.Blocked
	if target != nil {
		left = centimetres(world.Apart(p.at, components.Vec3{X: target.X, Z: target.Z}))
	}
	state := func(name string) object { return object{"state": name, "position": at, "metersLeft": left} }
	switch speed := p.movement.SpeedMetersPerSecond; {
	case p.movement.Goal.Set:
		a := tell(state("walking"), "Walking: now at %v, with %v m to go at %v m/s.", at, left, speed)
		if a.data["speed"] = speed; p.paused {
			return a.then("The world's clock is paused, so nothing moves.")
		}
		return a.then("To know when it ends, call again with wait set.")
	case blocked.Set && target != nil:
		cause := hindrances[blocked.Value.Reason]
		a := answer{data: state("blocked"), foreign: p.obstacle != "", next: "Set route to go round."}
		if a.data["reason"] = word(blocked.Value.Reason); p.obstacle != "" {
			cause, a.data["obstacleName"] = quote(p.obstacle), p.obstacle
		}
		if id := blocked.Value.Entity; !id.IsZero() {
			cause, a.data["obstacle"] = say("%s (%v)", cause, id), id
		}
		if p.atDoor {
			cause, a.data["shutDoor"] = "the shut door of "+cause, true
		}
		switch a.add("Blocked by %s at %v, %v m short.", cause, at, left); {
		case p.atDoor && !p.mayOpen:
			a.next = "You may not use it. Its owner can grant you use."
		case p.atDoor && routed:
			a.next = "It did not open. world_use says why, or what it asks."
		case p.atDoor:
			a.next = "Set route to open it on the way, or call world_use."
		case routed:
			a.next = say("No way goes nearer. Things can be used from %d m away. If you are shut in, world_return_home jumps "+
				"to any unclaimed place.",
				action.ReachMeters)
			if target.Y != nil {
				a.next = say("y is above the sea, and you stand at y %v. %s", at.Y, a.next)
			}
		}
		return a
	case target == nil || left > nearEnoughMeters:
		return tell(state("stopped"), "Stopped at %v.", at)
	}
	return tell(state("arrived"), "Arrived at %v, y %v.", at, at.Y)
}

func returnHome(c *call, in *somewhere) (answer, error) {
	place, err := in.place()
	if err == nil {
		_, err = c.act(&wire.ReturnHome{At: place})
	}
	if err != nil {
		return answer{}, err
	}
	p, err := c.progressOf(components.EntityID{})
	if err != nil {
		return doneUnseen(err), nil
	}
	return tell(object{"position": pointOf(p.at)}, "You are at %v.", pointOf(p.at)), nil
}

type surveyArguments struct {
	Points []position `json:"points" is:"needed" about:"2 to 64 places, at most 1,024 m in all."`
	page
}

func survey(c *call, in *surveyArguments) (answer, error) {
	asked := new(wire.SurveyRoute)
	for _, p := range in.Points {
		asked.Points = append(asked.Points, *p.place())
	}
	result, err := c.act(asked)
	if err != nil {
		return answer{}, err
	}
	open := !slices.ContainsFunc(result.Findings, func(f wire.Finding) bool {
		return f.Severity == components.RouteBlocker
	})
	return c.fit(len(result.Findings), in.Limit, func(n int) answer {
		a := tell(object{"walkable": open}, "The route %s be walked in straight lines.",
			map[bool]string{true: "can", false: "cannot"}[open])
		a.note(result.Findings[:n])
		a.leftOut(len(result.Findings)-n, "give a limit.")
		return a
	}), nil
}

// finding is something about a site or a route.
type finding struct {
	Severity components.RouteSeverity `json:"severity"`
	Code     string                   `json:"code"`
	At       point                    `json:"at"`
	EntityID components.EntityID      `json:"entityId,omitzero"`
	Message  string                   `json:"message"`
}

func withID(message string, about components.EntityID) string {
	if about.IsZero() {
		return message
	}
	return say("%s (%v)", message, about)
}

func (a *answer) note(findings []wire.Finding) {
	told := make([]finding, len(findings))
	for i, f := range findings {
		told[i] = finding{f.Severity, f.Code, pointOf(f.At), f.Entity, f.Message}
		line := say("- %v at %v: %s", f.Severity, told[i].At, withID(f.Message, f.Entity))
		a.lines, a.foreign = append(a.lines, line), a.foreign || strings.Contains(f.Message, `"`)
	}
	a.data["findings"] = told
}
