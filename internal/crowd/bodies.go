package crowd

import (
	"cmp"
	"slices"
	"time"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
)

// bodyTicks is how often each player's way is cleared.
const bodyTicks = 2 * beatTicks

// bodies is the players' bodies, as a list and as a bit at each one's index.
type bodies struct {
	list []ecs.Entity
	bits []uint64
	next int // whose way was last cleared
}

func (b *bodies) has(e ecs.Entity) bool {
	word := int(e.Index() / 64)
	return word < len(b.bits) && b.bits[word]>>(e.Index()%64)&1 != 0
}

func (b *bodies) refresh(host Host) {
	for _, e := range b.list {
		b.bits[e.Index()/64] = 0
	}
	b.list = host.Bodies(b.list[:0])
	slices.SortFunc(b.list, func(p, q ecs.Entity) int { return cmp.Compare(p.Index(), q.Index()) })
	for _, e := range b.list {
		for int(e.Index()/64) >= len(b.bits) {
			b.bits = append(b.bits, 0)
		}
		b.bits[e.Index()/64] |= 1 << (e.Index() % 64)
	}
}

// giveWay recalls the walkers that are about to meet a player, whose legs heed nobody. Where that is much work, each
// player's turn comes less often.
func (c *Crowds) giveWay() {
	const reachMeters = 9
	if c.now%bodyTicks == 0 {
		c.bodies.refresh(c.host)
	}
	list, began := c.bodies.list, c.worked
	for i := int(c.now % bodyTicks); i < len(list) && c.worked-began < leastWork/2; i += bodyTicks {
		c.bodies.next = (c.bodies.next + 1) % len(list)
		body := list[c.bodies.next]
		if !c.walkers.World.Alive(body) {
			continue
		}
		at := c.walkers.Over(body, c.now)
		c.found = c.walkers.Grid.Movers(c.found[:0], at.X, at.Z, reachMeters, int64(c.now))
		scanned := len(c.walkers.Grid.Moving(c.walkers.Grid.ChunkAt(at.X, at.Z)))
		c.worked += recallWork + time.Duration(scanned+4*len(c.found))*lookWork
		own := slices.IndexFunc(c.found, func(m grid.Mover) bool { return m.Entity == body })
		if own < 0 {
			continue
		}
		player := c.found[own]
		for _, m := range c.found {
			t := c.trips.get(m.Entity)
			if t == nil || t.body || t.queued || t.dozing || c.worked-began > leastWork ||
				slices.Contains(c.host.Riders(m.Entity), body) {
				continue
			}
			n := newNeighbour(&player, m.X, m.Z, true)
			n.meters = 0.7 * bodyMeters
			if m.TicksLeft > 0 && t.press < maxPress && n.clearTicks(m.VX, m.VZ) < min(m.TicksLeft, bodyNoticeTicks)-1 ||
				m.TicksLeft <= 0 && n.threat() < bodyNoticeTicks {
				c.recall(t)
				c.worked += recallWork
			}
		}
	}
}
