package crowd

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// A walker that cannot get on waits, and its press grows. It keeps its place behind those who are going its way. It
// passes anybody else ever more closely, and at last goes through them, since nothing that moves is solid. So the head
// of a queue always gets on, and no two crowds lock.
const (
	brushPress, squeezePress, throughPress, maxPress = 2, 5, 8, 12

	squeezeMeters = 0.3
	// queueMeters is how near one that is ahead must be for the walker to wait its turn.
	queueMeters = 0.8
	// A walker does not queue behind one that it is so many times as fast as.
	outpaced = 4
	// stuckTicks is the wait after which it heeds nobody, in case some queue is a ring.
	stuckTicks = 90 * components.TicksPerSecond
)

// How long before somebody would walk into it a walker steps aside.
const noticeTicks, bodyNoticeTicks = 10, 30

// squeeze tries for a leg that passes closer than a walker likes.
func (p *planner) squeeze(c *course) bool {
	if p.press < brushPress || p.lost {
		return false
	}
	c.exact, c.short, c.meters = c.exact && c.meters <= 1.5, c.short || c.meters > 1.5, min(c.meters, 1.5)
	var others [maxNeighbours]*neighbour
	count := 0
	for i := range p.near {
		n := &p.near[i]
		switch offset := (geom.Vec2{X: float64(n.x), Z: float64(n.z)}); {
		case offset.Dot(offset) > 2.5*2.5:
		case p.stalled < stuckTicks && p.follows(n, offset, c.direction):
			if offset.Dot(offset) < queueMeters*queueMeters {
				return false
			}
		case !n.body || p.press == maxPress:
			others[count] = n
			count++
		}
	}
	p.work += recallWork
	try := func(meters float32, swerves int) bool {
		for _, n := range others[:count] {
			n.meters = meters
		}
		return p.pick(c, swerves)
	}
	switch {
	case count == 0:
		return false
	case p.press < squeezePress && p.astray < carefulLegs:
		p.press++ // a step aside gets it no nearer
		return try(brushMeters, allSwerves)
	case try(brushMeters, narrowSwerves):
		return true
	}
	if p.press >= squeezePress && try(squeezeMeters, narrowSwerves) {
		return true
	}
	if p.press < throughPress {
		return false
	}
	for _, n := range others[:count] {
		n.ignore()
	}
	return p.pick(c, 1)
}

// follows reports whether a neighbour is going the walker's way, and is ahead. Of any two, at most one is.
func (p *planner) follows(n *neighbour, offset, direction geom.Vec2) bool {
	t := p.crowds.trips.get(n.entity)
	if t == nil || t.phase == resting || t.dozing || t.body || t.pace < paceOf(p.StepMeters/outpaced) {
		return false
	}
	theirs := geom.Vec2{X: float64(t.heading[0]), Z: float64(t.heading[1])}.Times(0.01)
	// One that stands beyond its wait is held, and may be for ever.
	return theirs.Dot(direction) > 0.5 && offset.Dot(theirs.Add(direction)) > 0.1 &&
		(n.hold != forever || t.queued || t.restLeft(p.crowds.now) >= -beatTicks)
}

// wait has a walker stand a little, and longer the longer it has.
func (p *planner) wait() {
	ticks := beatTicks * components.Ticks(min(1+p.press/4+uint8(min(p.stalled/40, 2)), 5))
	p.press = min(p.press+1, maxPress)
	stalled := min(p.stalled+uint16(ticks), math.MaxUint16/2)
	p.stand(ticks)
	p.stalled, p.until = stalled, uint32(p.crowds.now+ticks)
}

// stand has a walker stand for some ticks, unless it must step out of somebody's way.
func (p *planner) stand(ticks components.Ticks) {
	p.gather(geom.Rect{}, float64(min(3+ticks/10, maxLegMeters)))
	first, soonest := -1, float32(forever)
	for i := range p.near {
		at := p.near[i].threat() - noticeTicks
		if p.near[i].body {
			at -= bodyNoticeTicks - noticeTicks
		}
		if at < soonest {
			first, soonest = i, at
		}
	}
	if soonest <= 0 && p.stepAside(first) {
		return
	}
	ticks = min(ticks, components.Ticks(min(max(soonest, 0), 1<<30))+1)
	p.move.Until = p.crowds.now + (ticks+beatTicks-1)/beatTicks*beatTicks
}

// stepAside plans a step off the line of one of the neighbours, if there is room for any. If not, that one is halted
// where it can be.
func (p *planner) stepAside(from int) bool {
	n := p.near[from]
	for i := range p.near {
		p.near[i].meters = min(p.near[i].meters, brushMeters)
	}
	line := geom.Vec2{X: float64(n.vx), Z: float64(n.vz)}.Unit()
	if n.ticks == 0 { // it stands too near
		line = geom.Vec2{X: float64(n.x), Z: float64(n.z)}.Unit().Left()
	}
	aside, off := line.Left(), -geom.Vec2{X: float64(n.x), Z: float64(n.z)}.LeftOf(line)
	if off < 0 {
		aside, off = aside.Times(-1), -off
	}
	clearance := float64(min(n.meters, bodyMeters)) + minLegMeters
	walled, missed := p.walled, p.missed
	away := course{direction: aside, meters: max(clearance-off, 2*minLegMeters), short: true}
	t := p.crowds.trips.get(n.entity)
	stepped := p.pick(&away, allSwerves)
	switch {
	case stepped:
	case n.ticks > 0 && t != nil && !t.body && t.press < squeezePress:
		p.halts = n.entity
	case n.body: // a player's way is cleared even at the cost of a crush
		p.near = p.near[:0]
		stepped = p.pick(&away, narrowSwerves) ||
			p.pick(&course{direction: aside.Times(-1), meters: clearance + off, short: true}, narrowSwerves)
	default:
		p.near[from].ignore()
		stepped = p.pick(&away, usualSwerves)
	}
	p.walled, p.missed = walled, missed
	return stepped
}
