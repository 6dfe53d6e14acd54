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
	halts   ecs.Entity // one that would walk into it, and must choose another leg
	unknown bool       // it has met ground that is not in memory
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
	crowds   *Crowds
	ground   ground
	scout    *geom.Scout // nil on the world's goroutine
	scene    scene
	near     []neighbour
	options  [allSwerves]option
	crowding func(geom.Vec2) float64 // crowdingAt, bound once
	source   *rand.PCG
	random   *rand.Rand

	walk.Follower
	here     geom.Vec2
	party    *party
	riders   []ecs.Entity
	heedless bool // of its neighbours
	walled   bool // the ground has stopped the leg that it most wanted
	missed   bool // and at once
}

func newPlanner(c *Crowds, scout *geom.Scout) *planner {
	p := &planner{crowds: c, ground: c.ground, scout: scout, source: new(rand.PCG)}
	p.crowding = p.crowdingAt
	if p.random = rand.New(p.source); scout != nil {
		p.ground = scout
	}
	return p
}

func (p *planner) planSquare(entities []ecs.Entity, plans []plan) {
	p.scene.drop()
	ground := p.crowds.trips.get(entities[0]).square.Rect()
	p.scout.Begin()
	p.scout.Expect(p.crowds.walkers.Grid.ChunkAt(ground.MinX, ground.MinZ))
	p.scout.Prefetch()
	for batch := range slices.Chunk(entities, batchPlans) {
		p.crowds.trips.prefetch(batch)
		p.crowds.walkers.Prefetch(batch)
		for _, stage := range [...]func(*nav.Field, nav.Square){(*nav.Field).Expect, (*nav.Field).Prefetch} {
			for _, e := range batch {
				if t := p.crowds.trips.get(e); t.field != nil {
					stage(t.field, t.square)
				}
			}
		}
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

func (p *planner) choose(t *trip, into *plan) {
	c := p.crowds
	var asking bool
	p.Follower, asking = c.walkers.Follower(t.entity)
	*into = plan{
		entity: t.entity, progress: t.progress, square: nav.SquareAt(p.At.X, p.At.Z), stop: p.Stop, work: ownPlanWork,
	}
	p.plan, p.here, p.party, p.heedless, p.walled, p.missed = into, geom.Flat(p.At), t.party, t.body, false, false
	p.riders = c.host.Riders(t.entity)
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

// other reports whether a mover is neither the walker nor one that it carries.
func (p *planner) other(e ecs.Entity) bool { return e != p.entity && !slices.Contains(p.riders, e) }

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
