package crowd

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/nav"
)

const (
	// maxLegMeters keeps a leg within its walker's scene.
	maxLegMeters = 10
	// minLegMeters is the least that is worth setting off for.
	minLegMeters = 0.25
	// saveMeters is how far a group's walker goes between saves, and so how far a crash can set it back.
	saveMeters = 32
)

// swerve is one of the directions that a walker tries, from the one that it wants.
type swerve struct {
	ahead, left float64
	worth       float64 // beside going straight
	meters      float64 // that it is kept to, at most
}

// swerves are in order of worth. The right is a little better than the left, so that two who meet pass.
var swerves = func() (all []swerve) {
	for _, s := range [...]struct{ degrees, worth, meters float64 }{
		{0, 1, maxLegMeters + 1}, {9, 0.93, 6}, {20, 0.78, 3.5}, {38, 0.49, 2}, {62, 0.16, 1.2}, {90, 0.02, 0.8},
	} {
		left, ahead := math.Sincos(s.degrees * math.Pi / 180)
		if all = append(all, swerve{ahead, -left, s.worth, s.meters}); s.degrees > 0 {
			all = append(all, swerve{ahead, left, 0.96 * s.worth, s.meters})
		}
	}
	return all
}()

// How many of the swerves a walker tries.
const narrowSwerves, usualSwerves, allSwerves = 5, 9, 11

// course is where a walker wants to go.
type course struct {
	direction geom.Vec2
	meters    float64
	turn      int8 // at its end, round a corner
	exact     bool // it is to end there, and not a step sooner or later
	short     bool // it falls short of where the walker is heading, so the leg may as well
}

// head plans a leg towards a point that keeps clear of the neighbours' legs, or else a wait.
func (p *planner) head(to geom.Vec2, turn int8, exact bool) {
	line := to.Sub(p.here)
	c := course{direction: line.Unit(), meters: line.Length(), turn: turn, exact: exact, short: turn == 0 && !exact}
	if most := p.legMeters(); c.meters > most+1 {
		c.meters, c.exact, c.short = most, false, true
	}
	p.heading = [2]int8{int8(100 * c.direction.X), int8(100 * c.direction.Z)}
	ahead := c.direction.Times(c.meters + leadTicks*p.StepMeters)
	p.gather(geom.Between(geom.Vec3{}, geom.Vec3{X: ahead.X, Z: ahead.Z}).Grown(0.6), 0.8*c.meters)
	switch {
	case c.meters < 0.002:
		p.missed = true
		p.wait()
	case p.astray >= carefulLegs && p.pick(&c, narrowSwerves): // wider ones have only led it to and fro
	case p.astray < carefulLegs && p.pick(&c, usualSwerves):
		p.press -= min(p.press, 2)
	case !p.squeeze(&c):
		p.move.Facing, p.missed = c.direction, p.missed || p.stalled > 2*stuckTicks
		p.wait()
	}
	if p.missed {
		p.misses++
	}
}

// option is a swerve while it is weighed. Its worth is the most that it can turn out to have.
type option struct {
	worth, ticks, wanted float64
	direction            geom.Vec2
	known                uint8 // 1 once it has been held against the neighbours, and 2 against the ground too
	leg                  geom.Leg
	aim                  geom.Vec2
}

// pick takes the best of so many swerves, if any gets anywhere. It looks into one only while that could be the best.
func (p *planner) pick(c *course, count int) bool {
	options := &p.options
	for i := range count {
		options[i].worth, options[i].known = swerves[i].worth, 0
		if !c.short && swerves[i].left*float64(c.turn) > 0 {
			options[i].worth *= 0.6 // the corner is on that side
		}
	}
	for {
		best := 0
		for i := 1; i < count; i++ {
			if options[i].worth > options[best].worth {
				best = i
			}
		}
		o, s := &options[best], &swerves[best]
		switch o.known++; {
		case o.worth == 0:
			return false
		case o.known == 1:
			o.direction = c.direction.Times(s.ahead).Add(c.direction.Left().Times(s.left))
			if o.wanted = c.meters / p.StepMeters; best > 0 {
				o.wanted = min(max(c.meters, 2*minLegMeters), s.meters) / p.StepMeters
			}
			o.ticks = o.wanted
			p.shorten(o, p.clearTicks(o.direction, o.wanted))
		case o.known == 2:
			p.sweep(o, c, best == 0)
		default:
			p.walk(o)
			return true
		}
	}
}

// shorten lets an option last no more than some ticks.
func (p *planner) shorten(o *option, ticks float64) {
	switch {
	case ticks >= o.ticks:
	case ticks < 1 || ticks*p.StepMeters < minLegMeters:
		o.worth = 0
	default:
		o.worth, o.ticks = o.worth*ticks/o.ticks, ticks
	}
}

// sweep holds an option against the ground. Its leg ends on a beat where it can, so that the next follows at once.
func (p *planner) sweep(o *option, c *course, straight bool) {
	whole := straight && o.ticks == o.wanted && !c.short
	o.aim = p.here.Add(o.direction.Times(2 * maxLegMeters))
	try := func(meters float64) bool {
		o.leg = p.ground.Sweep(p.Toward(o.aim, meters))
		p.unknown = p.unknown || o.leg.Unknown
		return o.leg.Blocked.Reason == components.BlockNone && !o.leg.Unknown && o.leg.End != p.At
	}
	if whole && !c.exact {
		if meters := p.onBeat(o, math.Ceil(o.ticks), true); meters-c.meters < 2*minLegMeters && try(meters) {
			return
		}
	}
	if whole {
		if o.aim = p.here.Add(o.direction.Times(c.meters)); try(c.meters + 1) {
			return
		}
	} else if try(p.onBeat(o, o.ticks, false)) {
		return
	}
	got := geom.Flat(o.leg.End).Sub(p.here).Length()
	if straight && o.leg.Blocked.Reason != components.BlockNone {
		p.walled, p.missed = true, got < 3*minLegMeters
	}
	if p.shorten(o, min((got-minLegMeters)/p.StepMeters, o.ticks-1e-3)); o.worth > 0 && !try(p.onBeat(o, o.ticks, false)) {
		o.worth = 0
	}
}

// onBeat returns the length of a leg that is about so many ticks, and ends on the beat of the square that it ends in.
func (p *planner) onBeat(o *option, ticks float64, longer bool) (meters float64) {
	end := p.here.Add(o.direction.Times(ticks * p.StepMeters))
	whole := components.Ticks(min(ticks, 1<<40))
	late := (p.crowds.now + whole - beatOf(nav.SquareAt(end.X, end.Z))) & (beatTicks - 1)
	switch {
	case longer && late > 0:
		whole += beatTicks - late
	case whole > late:
		whole -= late
	case whole == 0:
		return ticks * p.StepMeters
	}
	return float64(whole) * p.StepMeters
}

func (p *planner) walk(o *option) {
	was := p.walked
	p.walked += uint16(4*geom.Flat(o.leg.End).Sub(p.here).Length() + 0.5)
	p.move.To, p.move.Aim = components.Some(o.leg.End), geom.Flat(geom.Vec3{X: o.aim.X, Z: o.aim.Z}.Rounded())
	p.move.Promised = !p.party.Routine &&
		(was/(4*saveMeters) != p.walked/(4*saveMeters) || p.crowds.trips.get(p.entity).body)
	p.stalled, p.square = 0, nav.SquareAt(o.leg.End.X, o.leg.End.Z)
}
