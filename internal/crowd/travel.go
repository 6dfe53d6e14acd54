package crowd

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/nav"
)

const (
	// maxWalkMeters ends a trip whose way keeps changing.
	maxWalkMeters = 12_000
	// maxMisses is how often the ground may stop a walker that gets no nearer.
	maxMisses = 64
	// carefulLegs is how many legs may bring a walker no nearer before it keeps exactly to the field.
	carefulLegs = 3
	// lostTicks is how long a walker that has got as near as it can waits for a way to open.
	lostTicks = 5 * components.TicksPerSecond
)

func (p *planner) travel() {
	if p.walked/4 > maxWalkMeters || p.misses > maxMisses {
		p.giveUp()
		return
	}
	if p.phase == closing {
		p.close()
		return
	}
	way := p.steer(false, p.here, p.At.Y)
	if p.lost = way.Status == nav.Unreachable; p.lost {
		way = p.steer(true, p.here, p.At.Y)
	}
	p.report = way.Report
	nearest := p.lost && way.End && way.To.Sub(p.here).Length() < 0.3
	switch {
	case p.outcome == deferred:
	case way.Status == nav.OffMap:
		p.feel()
	case way.Status != nav.Shown:
		p.wait()
	case nearest && p.stalled >= lostTicks:
		p.giveUp()
	case p.lost && p.stalled >= lostTicks && p.giveUpIfNear():
	case nearest:
		p.wait()
	case p.lost || !p.drawNear(&way):
		p.follow(&way)
	}
}

// steer asks the way from a place, of the field to the stop or of the one that leads as near as can be.
func (p *planner) steer(nearest bool, from geom.Vec2, height float64) (way nav.Way) {
	stop, held := &p.party.Stops[p.stop], &p.party.fields[p.stop][0]
	if nearest {
		held = &p.party.fields[p.stop][1]
	}
	if *held == nil {
		if !p.alone() {
			return way
		}
		goal := nav.Goal{At: stop.At, Level: stop.Level, Who: p.party.who, Nearest: nearest}
		if p.party.Routine && !nearest {
			goal.TollsBeyondMeters = p.party.radius(p.stop) + 2
		}
		*held = p.crowds.Atlas.Hold(goal, p.party.Player)
	}
	p.field = *held
	asker := nav.Walker{At: from, Rise: height - p.ground.Floor(from.X, from.Z).Y}
	if p.astray < carefulLegs && p.party.Sent > 1 {
		asker.Seed, asker.RightMeters = p.Seed|1, float64(p.Seed>>24)*(berthSpreadMeters/256)
		asker.LeftMeters = leftBerthMeters + asker.RightMeters
		asker.Aside = geom.Vec2{X: float64(int8(p.Seed)), Z: float64(int8(p.Seed >> 8))}.Times(p.party.radius(p.stop) / 256)
		if p.party.Routine {
			asker.Crowding = p.crowding
		}
	}
	for way = p.field.Steer(&asker); way.Status == nav.Unfilled && p.alone(); way = p.field.Steer(&asker) {
		p.crowds.Atlas.Answer(p.field, way.Report)
	}
	return way
}

// A walker goes wide of a corner on its left, which leaves the inside to those who come the other way.
const leftBerthMeters, berthSpreadMeters = 0.45, 0.08

// crowdingAt returns how far a walker would go out of its way to avoid a place.
func (p *planner) crowdingAt(at geom.Vec2) float64 {
	const usual, metersEach, mostMeters = 4, 0.3, 8
	return min(metersEach*float64(max(p.countAbout(at, 1)-usual, 0)), mostMeters)
}

// note keeps track of whether a walker is getting anywhere.
func (p *planner) note(leftMeters float64) {
	switch left := uint16(2*leftMeters) + 1; {
	case p.left == 0:
		p.left = left
	case left+2 <= p.left:
		p.left, p.misses, p.astray = left, 0, 0
	case left > p.left+4*maxLegMeters || p.astray > 2*carefulLegs+4: // the field has changed
		p.left, p.astray = left, 0
	case p.stalled == 0:
		p.astray++
	}
}

// follow takes the way that a field has shown.
func (p *planner) follow(way *nav.Way) {
	p.note(way.LeftMeters)
	switch to := way.To.Sub(p.here); {
	case p.misses%4 == 2 && way.Inside.Sub(p.here).Length() > 0.01: // it has cut a corner
		p.recover(way.Inside, true)
	case p.misses%4 == 3 || p.astray == 2*carefulLegs+2:
		p.recover(p.here.Add(p.anyDirection()), false)
	case p.phase == nearing && !p.lost && to.Length() > way.LeftMeters-float64(p.ring)/2+1:
		p.head(p.here.Add(to.Unit().Times(way.LeftMeters-float64(p.ring)/2+1)), 0, false)
	default:
		p.head(way.To, way.Turn, way.End || p.astray >= carefulLegs)
	}
}

// recover tries for a better place from which to go on. Being kept from it by neighbours is no miss.
func (p *planner) recover(to geom.Vec2, exact bool) {
	if p.head(to, 0, exact); p.move.To.Set && !p.missed {
		p.misses++
	}
}

// feel is for a walker that is off the map. It makes straight for its stop, and after each miss some other way.
func (p *planner) feel() {
	to := geom.Flat(p.party.Stops[p.stop].At)
	p.heedless = p.heedless || p.press >= squeezePress // it is in no queue
	switch {
	case to.Sub(p.here).Length() <= p.party.radius(p.stop)+maxLegMeters && p.sees(to):
		p.setSpot(to)
		p.phase = closing
		p.close()
	case p.misses%2 == 1:
		p.recover(p.here.Add(p.anyDirection().Times(maxLegMeters)), false)
	default:
		// A leg that brings it no nearer counts, or it could step from side to side behind somebody for ever.
		p.head(to, 0, true)
		gained := to.Sub(p.here).Length() - to.Sub(geom.Flat(p.move.To.Value)).Length()
		if p.move.To.Set && gained < minLegMeters {
			p.astray = min(p.astray+1, carefulLegs)
		}
	}
}

func (p *planner) anyDirection() geom.Vec2 {
	return geom.Vec2{X: p.random.NormFloat64(), Z: p.random.NormFloat64()}.Unit()
}

// causeMeters is how far ahead a walker that gives up looks for the reason.
const causeMeters = 96

// inTheWay returns what stops a straight walk to the stop, and whether anything near does.
func (p *planner) inTheWay() (cause components.Blocked, found bool) {
	stop := &p.party.Stops[p.stop]
	leg := p.ground.Sweep(p.Toward(geom.Flat(stop.At), causeMeters))
	switch {
	case leg.Blocked.Reason != components.BlockNone:
		return leg.Blocked, true
	case geom.Flat(leg.End) == geom.Flat(stop.At) && stop.Level: // there is no way up or down
		return components.Blocked{Reason: components.BlockSlope}, true
	}
	return components.Blocked{Reason: components.BlockSolid}, leg.Cut || geom.Flat(leg.End) == geom.Flat(stop.At)
}

func (p *planner) giveUpIfNear() bool {
	cause, found := p.inTheWay()
	if found {
		p.outcome, p.cause = ends, cause
	}
	return found
}

func (p *planner) giveUp() {
	p.outcome = ends
	p.cause, _ = p.inTheWay()
}
