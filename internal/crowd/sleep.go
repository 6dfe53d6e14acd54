package crowd

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// wakesPerTick spreads out the waking of a town.
const wakesPerTick = 1500

// sleep is the walkers that are not running. They stand, and cost nothing.
type sleep struct {
	dozing map[dormitory][]ecs.Entity // may also hold some that have since woken or gone
	waking []ecs.Entity
	asleep int
}

type dormitory struct {
	group  *Group
	region geom.Region
}

func (c *Crowds) doze(t *trip, at components.Vec3) {
	if !t.dozing {
		where := dormitory{t.party.Group, c.host.RegionAt(at)}
		t.dozing, c.dozing[where] = true, append(c.dozing[where], t.entity)
		c.asleep++
	}
}

func (c *Crowds) wake(t *trip) {
	if t.dozing {
		t.dozing = false
		c.asleep--
	}
}

// Awake reports whether any walker needs [Crowds.Step] to be called at every tick.
func (c *Crowds) Awake() bool { return c.trips.count > c.asleep || len(c.waking) > 0 }

// Running reports whether a thing is led, and is not dozing.
func (c *Crowds) Running(e ecs.Entity) bool {
	t := c.trips.get(e)
	return t != nil && !t.dozing
}

// Rouse has the dozing walkers go on that the host now says are running.
func (c *Crowds) Rouse() {
	gone := func(e ecs.Entity) bool { t := c.trips.get(e); return t == nil || !t.dozing }
	var running []dormitory
	maps.DeleteFunc(c.dozing, func(where dormitory, walkers []ecs.Entity) bool {
		if c.host.Running(where.group, where.region) {
			running = append(running, where)
			return false
		}
		// As a rule they leave together, with their region.
		if gone(walkers[0]) {
			c.dozing[where] = slices.DeleteFunc(walkers, gone)
		}
		return len(c.dozing[where]) == 0
	})
	slices.SortFunc(running, func(a, b dormitory) int {
		return cmp.Or(a.group.ID.Compare(b.group.ID), a.region.Compare(b.region))
	})
	for _, where := range running {
		c.waking = append(c.waking, c.dozing[where]...)
		delete(c.dozing, where)
	}
}

func (c *Crowds) wakeSome() {
	some := c.waking[:min(len(c.waking), wakesPerTick)]
	if c.waking = c.waking[len(some):]; len(c.waking) == 0 {
		c.waking = nil
	}
	for _, e := range some {
		t := c.trips.get(e)
		if t == nil || !t.dozing {
			continue
		}
		// A wait that ran out unseen is taken to be part way through, or a whole market would leave at once.
		if f, _ := c.walkers.Follower(e); t.phase == resting && t.restLeft(c.now) < 0 {
			wait := uint32(t.party.Stops[f.Stop].WaitSeconds * components.TicksPerSecond)
			t.until = uint32(c.now) + f.Seed>>4%(wait+1)
		}
		c.wake(t)
		c.enqueue(t)
	}
}
