package crowd

import (
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/nav"
	"github.com/throng/throng/internal/parallel"
)

// The walkers of a square choose their legs on a shared beat, and those of the squares about it on other beats. So one
// look at who is near serves them all, and squares that have the same beat are too far apart to matter to each other.
const beatTicks = 4

func beatOf(q nav.Square) components.Ticks { return components.Ticks(q.X&1 | q.Z&1<<1) }

// The work of a tick, for choosing all players' legs, and as much again for fields. It has the least when the rest of
// the tick has left none to spare.
const (
	MostWork  = 8 * time.Millisecond
	leastWork = 2 * time.Millisecond
)

const (
	firstPlanWork = 6 * time.Microsecond
	ownPlanWork   = 3 * time.Microsecond // but for its sweeps and its looks
	sceneWork     = 4 * time.Microsecond // but for its looks
	recallWork    = time.Microsecond
	lookWork      = 10 * time.Nanosecond
	// scoutWork is the most that a plan's sweeps take on another core. Past it, the world's goroutine makes the plan.
	scoutWork = 20 * time.Microsecond
	// maxPlans bounds a tick's plans, the world's own included.
	maxPlans = 1 << 13
	// batchPlans is how many walkers' memory is asked for together.
	batchPlans = 32
)

// payer is a player, or the world, with the walkers of theirs that need a leg.
type payer struct {
	player   components.PlayerID
	groups   int
	ready    [beatTicks][]ecs.Entity // longest waiting first
	listed   bool                    // among the busy
	left     time.Duration           // of this tick's share; below zero it is a debt
	planWork time.Duration           // what one plan has taken of late
	servedAt components.Ticks        // when the world's goroutine last made one
}

// pass is a tick's plans. The cores make them a square at a time, and change nothing. All that follows is done in the
// order of the squares, so nothing depends on how many cores there are.
type pass struct {
	group    *parallel.Group
	planners [parallel.MaxWorkers]*planner
	alone    *planner // has the ground itself, and may change the fields
	busy     []*payer
	admitted []ecs.Entity
	keys     []uint64
	entities []ecs.Entity // by square, and then nearest to their goals first
	plans    []plan
	jobs     []int // where each square's entities start
	halting  []ecs.Entity
	bodies   bodies
	found    []grid.Mover
}

func (p *pass) init(c *Crowds) {
	p.alone = newPlanner(c, nil)
	p.group = parallel.NewGroup(func(worker, job int) {
		if p.planners[worker] == nil {
			p.planners[worker] = newPlanner(c, c.ground.NewScout(scoutWork))
		}
		for i := job * p.squaresPerJob(); i < min((job+1)*p.squaresPerJob(), len(p.jobs)-1); i++ {
			from, to := p.jobs[i], p.jobs[i+1]
			p.planners[worker].planSquare(p.entities[from:to], p.plans[from:to])
		}
	})
}

// squaresPerJob has one core take squares that lie side by side, whose scenes overlap.
func (p *pass) squaresPerJob() int { return 1 + len(p.jobs)/48 }

// Step gives legs to the walkers that need them. Call it once a tick, after the walkers have been advanced, with the
// work that the tick has to spare.
func (c *Crowds) Step(now components.Ticks, spare time.Duration) {
	c.now = now
	work := min(max(spare, leastWork), MostWork)
	began := c.Work() + c.ground.Work()
	c.Atlas.Tend(now, work)
	work = min(max(spare-(c.Work()+c.ground.Work()-began), leastWork), MostWork)
	if c.Awake() {
		c.wakeSome()
		c.giveWay()
	}
	for asking := range slices.Chunk(c.walkers.Asking(), batchPlans) {
		c.trips.prefetch(asking)
		for _, e := range asking {
			if t := c.trips.get(e); t != nil && !t.dozing {
				c.enqueue(t)
			}
		}
	}
	if c.admit(work); len(c.admitted) == 0 {
		return
	}
	c.sortBySquare()
	c.group.Run((len(c.jobs) - 2 + c.squaresPerJob()) / c.squaresPerJob())
	for from := 0; from < len(c.plans); from += batchPlans {
		batch := c.entities[from:min(from+batchPlans, len(c.plans))]
		c.trips.prefetch(batch)
		c.walkers.PrefetchToLead(batch)
		for i := range batch {
			c.carryOut(&c.plans[from+i])
		}
	}
	c.planAlone()
	for _, e := range c.halting {
		if t := c.trips.get(e); t != nil && c.walkers.Rows.Target(e).Set {
			c.recall(t)
		}
	}
	c.halting = c.halting[:0]
}

func (c *Crowds) enqueue(t *trip) {
	if t.queued {
		return
	}
	p, beat := t.party.payer, beatOf(t.square)
	if t.queued, p.ready[beat] = true, append(p.ready[beat], t.entity); !p.listed {
		p.listed, c.busy = true, append(c.busy, p)
	}
}

func (c *Crowds) recall(t *trip) {
	c.walkers.Recall(t.entity, c.now)
	at := c.walkers.Transforms.Get(t.entity).Position
	t.square = nav.SquareAt(at.X, at.Z)
}

// admit takes from each player's line as many as their share of some work should pay for. Those who ask for least are
// served first, and what they leave goes to the rest. The world's own are not counted.
func (c *Crowds) admit(work time.Duration) {
	beat := c.now % beatTicks
	c.busy = slices.DeleteFunc(c.busy, func(p *payer) bool {
		p.listed = p.left < 0 || slices.ContainsFunc(p.ready[:], func(line []ecs.Entity) bool { return len(line) > 0 })
		if !p.listed && p.groups == 0 {
			delete(c.payers, p.player)
		}
		return !p.listed
	})
	asks := func(p *payer) time.Duration { return time.Duration(len(p.ready[beat]))*p.planWork - min(p.left, 0) }
	slices.SortStableFunc(c.busy, func(a, b *payer) int { return int(asks(a) - asks(b)) })
	c.admitted = c.admitted[:0]
	for i, p := range c.busy {
		line, count := p.ready[beat], maxPlans-len(c.admitted)
		if p.player.IsZero() {
			p.left = MostWork
		} else {
			share := work / time.Duration(len(c.busy)-i)
			work -= min(share, asks(p))
			p.left = min(p.left, 0) + share
			count = min(count, int((max(p.left, 0)+p.planWork-1)/p.planWork))
		}
		for _, e := range line[:min(count, len(line))] {
			// One that has had another order since it was listed may be in a second line.
			if t := c.trips.get(e); t != nil && t.queued && t.party.payer == p && beatOf(t.square) == beat {
				t.queued, c.admitted = false, append(c.admitted, e)
			}
		}
		p.ready[beat] = slices.Delete(line, 0, min(count, len(line)))
	}
}

func (c *Crowds) sortBySquare() {
	c.keys, c.entities, c.jobs = c.keys[:0], c.entities[:0], c.jobs[:0]
	for i, e := range c.admitted {
		t := c.trips.get(e)
		c.keys = append(c.keys, uint64(uint16(t.square.Z))<<48|uint64(uint16(t.square.X))<<32|uint64(t.left)<<16|uint64(i))
	}
	slices.Sort(c.keys)
	for i, key := range c.keys {
		if i == 0 || key>>32 != c.keys[i-1]>>32 {
			c.jobs = append(c.jobs, i)
		}
		c.entities = append(c.entities, c.admitted[uint16(key)])
	}
	c.jobs, c.plans = append(c.jobs, len(c.keys)), slices.Grow(c.plans[:0], len(c.keys))[:len(c.keys)]
}

// planAlone makes the plans that the other cores could not, for as long as their players' shares last.
func (c *Crowds) planAlone() {
	for job := range len(c.jobs) - 1 {
		c.alone.scene.drop()
		for i := c.jobs[job]; i < c.jobs[job+1]; i++ {
			p := &c.plans[i]
			if p.outcome != deferred {
				continue
			}
			t := c.trips.get(c.entities[i])
			if t.party.payer.left < 0 && t.party.payer.servedAt == c.now {
				c.enqueue(t)
				continue
			}
			began := c.ground.Work() + c.Atlas.Work()
			c.alone.choose(t, p)
			c.alone.publish()
			t.party.payer.left -= c.ground.Work() + c.Atlas.Work() - began
			t.party.payer.servedAt = c.now
			c.carryOut(p)
		}
	}
}

// carryOut does what a plan says.
func (c *Crowds) carryOut(p *plan) {
	t := c.trips.get(p.entity)
	payer := t.party.payer
	if c.worked += p.work; !payer.player.IsZero() {
		payer.left -= p.work
		payer.planWork += (p.work - payer.planWork) / 16
	}
	if p.outcome == deferred || p.outcome == dropped {
		return
	}
	t.progress, t.field, t.square = p.progress, p.field, p.square
	if p.field != nil {
		c.Atlas.Answer(p.field, p.report)
	}
	if !p.halts.IsZero() {
		c.halting, payer.left = append(c.halting, p.halts), payer.left-recallWork
	}
	if p.lost { // it looks for a way there too, so that field is kept up to date
		c.Atlas.Answer(t.party.fields[p.stop][0], nav.Report{})
	}
	if p.unknown || p.report.Status == nav.Unmapped {
		c.host.Approach(p.square.Rect())
	}
	switch p.outcome {
	case offBeat:
		c.enqueue(t)
	case dozes:
		c.walkers.Lead(p.entity, &p.move, c.now)
		c.doze(t, c.walkers.Transforms.Get(p.entity).Position)
	case ends:
		c.end(t, p)
	default:
		c.walkers.Lead(p.entity, &p.move, c.now)
	}
}

// end is for a walker that has come to its stop, or has given up on it.
func (c *Crowds) end(t *trip, p *plan) {
	g, e, blocked := t.party.Group, t.entity, p.cause.Reason != components.BlockNone
	if g.Routine {
		seconds := g.Stops[p.stop].WaitSeconds
		if t.walked == 0 { // it was there already, and so may well be at the next stop too
			seconds = max(seconds, 1)
		}
		t.rest(c.now, seconds, blocked)
		c.walkers.Redirect(e, p.stop, components.Optional[components.Vec3]{}, p.cause)
		p.move.Until = c.now + beatTicks
		c.walkers.Lead(e, &p.move, c.now)
		c.host.Stopped(e, p.cause)
		return
	}
	if blocked {
		g.Blocked++
	} else {
		g.Arrived++
	}
	c.Leave(e)
	c.walkers.Dismiss(e, p.cause, c.now)
}
