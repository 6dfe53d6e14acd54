package crowd

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/nav"
	"github.com/throng/throng/internal/walk"
)

type outcome uint8

const (
	moves    outcome = iota // it walks or waits
	deferred                // only the world's goroutine can say
	dropped                 // it needs no leg after all
	offBeat                 // it is in another square than was thought
	dozes
	ends
)

// plan is what a walker is to do next, and what it will remember.
type plan struct {
	entity ecs.Entity
	progress
	outcome outcome
	move    walk.Move
	square  nav.Square
	field   *nav.Field
	report  nav.Report
	stop    int
	cause   components.Blocked
	work    time.Duration
}

// ground is the ground itself, or a scout.
type ground interface {
	Sweep(geom.Walk) geom.Leg
	Floor(x, z float64) geom.Vec3
}

// planner makes plans, one at a time.
type planner struct {
	*plan
	crowds *Crowds
	ground ground
	scout  *geom.Scout // nil on the world's goroutine
	scene  scene
	near   []neighbour
	source *rand.PCG
	random *rand.Rand

	walk.Follower
	here   geom.Vec2
	party  *party
	body   bool
	walled components.Blocked // what the ground said to the leg that it most wanted
}

func newPlanner(c *Crowds, scout *geom.Scout) *planner {
	p := &planner{crowds: c, ground: c.ground, scout: scout, source: new(rand.PCG)}
	if p.random = rand.New(p.source); scout != nil {
		p.ground = scout
	}
	return p
}

func (p *planner) planSquare(entities []ecs.Entity, plans []plan) {
	p.scene.drop()
	for batch := range slices.Chunk(entities, batchPlans) {
		p.crowds.trips.prefetch(batch)
		p.crowds.walkers.Prefetch(batch)
		for i, e := range batch {
			p.scout.Begin()
			p.choose(p.crowds.trips.get(e), &plans[i])
			if p.work += p.scout.Work(); p.scout.Failed() {
				p.outcome = deferred
			}
			p.publish()
		}
		plans = plans[len(batch):]
	}
}

// alone reports whether the plan may change what others share. If not, it is put off until it may.
func (p *planner) alone() bool {
	if p.scout != nil {
		p.outcome = deferred
	}
	return p.scout == nil
}

const (
	// maxWalkMeters ends a trip whose way keeps changing.
	maxWalkMeters = 12_000
	// maxMisses is how often the ground may stop a walker that gets no nearer.
	maxMisses = 40
	// lostTicks is how long a walker that has got as near as it can waits for a way to open.
	lostTicks = 5 * components.TicksPerSecond
)

func (p *planner) choose(t *trip, into *plan) {
	c := p.crowds
	var asking bool
	p.Follower, asking = c.walkers.Follower(t.entity)
	*into = plan{
		entity: t.entity, progress: t.progress, square: nav.SquareAt(p.At.X, p.At.Z), stop: p.Stop, work: ownPlanWork,
	}
	p.plan, p.here, p.party, p.body, p.walled = into, geom.Flat(p.At), t.party, t.body, components.Blocked{}
	p.source.Seed(uint64(p.Seed), uint64(c.now))
	switch {
	case !asking:
		p.outcome = dropped
	case p.square != t.square:
		p.outcome = offBeat
	case !c.host.Running(p.party.Group, c.host.RegionAt(p.At)):
		p.outcome, p.move.Promised = dozes, true
	case p.phase == resting && t.restLeft(c.now) > 0:
		p.stand(t.restLeft(c.now))
	case p.phase == resting:
		p.setOff()
	default:
		p.travel()
	}
}

// setOff starts for a routine's next stop.
func (p *planner) setOff() {
	if !p.alone() {
		return
	}
	stops, onward := p.party.Stops, 1
	if p.party.Random && len(stops) > 2 {
		onward += p.random.IntN(len(stops) - 1)
	}
	p.stop, p.progress = (p.stop+onward)%len(stops), progress{}
	p.crowds.walkers.Redirect(p.entity, p.stop, components.Some(stops[p.stop].At), components.Blocked{})
	p.travel()
}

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
	switch {
	case p.outcome == deferred:
	case way.Status == nav.OffMap:
		p.feel()
	case way.Status != nav.Shown:
		p.wait()
	case p.lost && p.stalled >= lostTicks && p.giveUpIfNear():
	case p.lost && way.End && way.To.Sub(p.here).Length() < 0.3:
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
		*held = p.crowds.Atlas.Hold(goal, p.party.Player)
	}
	p.field = *held
	asker := nav.Walker{
		At: from, Rise: height - p.ground.Floor(from.X, from.Z).Y, BerthMeters: float64(p.Seed>>24) * (maxBerthMeters / 256),
	}
	if !p.astray && p.party.Sent > 1 {
		radius := p.party.radius(p.stop)
		asker.Seed, asker.Aside = p.Seed|1, geom.Vec2{X: float64(int8(p.Seed)), Z: float64(int8(p.Seed >> 8))}.Times(radius/256)
	}
	for way = p.field.Steer(&asker); way.Status == nav.Unfilled && p.alone(); way = p.field.Steer(&asker) {
		p.crowds.Atlas.Answer(p.field, way.Report)
	}
	return way
}

// maxBerthMeters is the widest of corners that any walker likes to go.
const maxBerthMeters = 0.6

// follow takes the way that a field has shown.
func (p *planner) follow(way *nav.Way) {
	left := uint16(2 * way.LeftMeters)
	if p.astray = left >= p.left && p.left > 0 && p.stalled == 0; max(left, p.left)-min(left, p.left) > 1 {
		p.left, p.misses = left, 0
	}
	switch to := way.To.Sub(p.here); {
	case p.misses%4 == 1 && way.Inside.Sub(p.here).Length() > 0.01: // it has cut a corner
		p.misses++
		p.head(way.Inside, 0, true)
	case p.misses%4 == 3:
		p.misses++
		p.head(p.here.Add(p.anyDirection()), 0, false)
	case p.phase == nearing && !p.lost && to.Length() > way.LeftMeters-float64(p.ring)/2+1:
		p.head(p.here.Add(to.Unit().Times(way.LeftMeters-float64(p.ring)/2+1)), 0, false)
	default:
		p.head(way.To, way.Turn, way.End)
	}
}

// feel is for a walker that is off the map. It makes straight for its stop, and after each miss some other way.
func (p *planner) feel() {
	to := geom.Flat(p.party.Stops[p.stop].At)
	switch {
	case to.Sub(p.here).Length() <= p.party.radius(p.stop)+0.01 && p.misses > 0, to == p.here:
		p.giveUp()
	case p.misses%2 == 1:
		p.misses++
		p.head(p.here.Add(p.anyDirection().Times(maxLegMeters)), 0, false)
	default:
		p.head(to, 0, true)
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
