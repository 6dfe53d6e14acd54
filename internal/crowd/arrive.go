package crowd

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/nav"
)

const (
	// claimMeters is how far outside a stop a walker is given its spot: more than a leg.
	claimMeters = maxLegMeters + 2
	// roomMeters is the least that is left between two who have arrived.
	roomMeters = 0.7
	maxHops    = 24
	spotTries  = 3
	goldenTurn = 0.6180339887
)

// drawNear deals with a walker that is near its stop. It reports false for one that is to follow the field on.
func (p *planner) drawNear(way *nav.Way) bool {
	if p.phase == going {
		if way.LeftMeters > p.party.radius(p.stop)+claimMeters {
			return false
		}
		if !p.alone() {
			return true
		}
		p.claim()
	}
	switch beyond := way.LeftMeters - float64(p.ring)/2; {
	case p.spotted && p.sees(p.spotPlace()):
	case beyond <= 0.3 || beyond < 1.5 && p.astray >= carefulLegs:
		p.setSpot(p.here)
	default:
		return false
	}
	p.phase = closing
	p.close()
	return true
}

func (p *planner) spotPlace() geom.Vec2 {
	at := p.party.Stops[p.stop].At
	return geom.Vec2{X: components.Round(at.X + float64(p.spot[0])), Z: components.Round(at.Z + float64(p.spot[1]))}
}

func (p *planner) setSpot(at geom.Vec2) {
	at = at.Sub(geom.Flat(p.party.Stops[p.stop].At))
	p.spot, p.left = [2]float32{float32(at.X), float32(at.Z)}, 0
}

// claim gives a walker a spot. A group fills its stop from the far side, so that none has to pass through those who
// came first. A routine's walkers come and go, and each takes any.
func (p *planner) claim() {
	g, stop := p.party.Group, &p.party.Stops[p.stop]
	radius, centre := g.radius(p.stop), geom.Flat(stop.At)
	filled, across := p.random.Float64(), p.random.Float64()
	if !g.Routine {
		filled = min((float64(g.claimed)+0.5)/float64(g.Sent), 1)
		_, across = math.Modf(0.5 + float64(g.claimed)*goldenTurn)
		g.claimed++
	}
	p.phase, p.ring = nearing, uint8(min(2*radius*math.Sqrt(filled), math.MaxUint8))
	onward := centre.Sub(p.here).Unit()
	for range spotTries {
		depth := discDepth(filled)
		aside := onward.Times(depth).Add(onward.Left().Times((2*across - 1) * math.Sqrt(1-depth*depth))).Times(radius)
		at, height := centre.Add(aside), stop.At.Y
		if !stop.Level {
			height = p.ground.Floor(at.X, at.Z).Y
		}
		// A spot must be near the stop on foot too, and not only through a wall. A field's distances are rough.
		way := p.steer(false, at, height)
		if way.Status == nav.Shown && way.LeftMeters <= 1.2*aside.Length()+min(radius/2, 5)+1 || way.Status == nav.Unmapped {
			p.setSpot(at)
			p.spotted = true
			return
		}
		filled, across = p.random.Float64(), p.random.Float64()
	}
}

// discDepth returns where a line across the unit disc leaves a share of it beyond: 1 for none, and -1 for all.
func discDepth(share float64) float64 {
	low, high := -1.0, 1.0
	for range 16 {
		if x := (low + high) / 2; math.Acos(x)-x*math.Sqrt(1-x*x) > share*math.Pi {
			low = x
		} else {
			high = x
		}
	}
	return (low + high) / 2
}

// sees reports whether a straight walk reaches a place, on the stop's storey.
func (p *planner) sees(to geom.Vec2) bool {
	stop := &p.party.Stops[p.stop]
	walk := p.Toward(to, math.Inf(1))
	end := p.ground.Sweep(walk).End
	return end.X == walk.ToX && end.Z == walk.ToZ && (!stop.Level || math.Abs(end.Y-stop.At.Y) < geom.Headroom)
}

// close takes a walker to its spot, or to another if somebody stands there.
func (p *planner) close() {
	spot := p.spotPlace()
	meters := spot.Sub(p.here).Length()
	if meters < 0.01 || meters < 1.5 && (p.stalled > 0 || p.astray >= carefulLegs) {
		if p.heedless || p.hops >= maxHops || p.hasRoom(p.here) {
			p.outcome = ends
			return
		}
		spot = p.findRoom()
	} else if meters < 2.5 && !p.heedless && p.hops < maxHops && !p.hasRoom(spot) {
		spot = p.findRoom()
	}
	p.note(spot.Sub(p.here).Length())
	if p.head(spot, 0, true); p.walled {
		p.phase, p.spotted, p.left = nearing, false, 0
	}
}

// findRoom moves a walker's spot to some place in sight: one with room, or else a place from which to look further.
func (p *planner) findRoom() geom.Vec2 {
	const tries = 8
	p.hops++
	from, best, taken := p.spotPlace(), p.here, 0
	for try := range tries {
		at := from.Add(p.anyDirection().Times(min(roomMeters*float64(1+try*int(p.hops+1)/3), maxLegMeters/2)))
		room := p.hasRoom(at)
		if !room {
			taken++
		}
		if (room || taken > tries-2) && p.sees(at) {
			if best = at; room {
				break
			}
		}
	}
	p.setSpot(best)
	return p.spotPlace()
}
