// Package crowd leads walkers that have been sent somewhere together, or round a routine. It chooses their legs:
// along a shared flow field, and clear of the legs that their neighbours are already on. It does no I/O and reads no
// clock.
//
//   - Orders: [Crowds.Give], [Crowds.Leave], [Crowds.GroupOf]. What is to be stored: [Crowds.DrainChanged].
//   - Walkers that come into memory and go out of it: [Crowds.Enter], [Crowds.Unload].
//   - The tick: [Crowds.Step]. Those that had nobody to be seen by: [Crowds.Rouse].
package crowd

import (
	"maps"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/nav"
	"github.com/throng/throng/internal/walk"
)

// Host is the world that crowds are in.
type Host interface {
	// Known and Closed are those of [nav.Land].
	Known(area geom.Rect) bool
	Closed(area geom.Rect, who components.OwnerID) uint64
	// Running reports whether a group's walkers in a region should go on. Several goroutines call it at once.
	Running(group *Group, region geom.Region) bool
	// RegionAt returns the region that holds a place. Several goroutines call it at once.
	RegionAt(at components.Vec3) geom.Region
	// Approach says that a walker waits for the ground of an area.
	Approach(area geom.Rect)
	// Stopped says that a walker has come to a stop of its routine, or has been kept from it by a cause.
	Stopped(e ecs.Entity, cause components.Blocked)
	// Bodies appends the players' bodies.
	Bodies(to []ecs.Entity) []ecs.Entity
	// Riders returns the bodies that a walker carries. Several goroutines call it at once.
	Riders(e ecs.Entity) []ecs.Entity
}

// Group is an order that is under way.
type Group struct {
	Order
	// SeenUntil is the host's, for Running.
	SeenUntil int64

	payer   *payer
	parties []*party
	bodies  int
	claimed int // spots at its stop, in the order of arrival
	unsaved bool
	// in counts its walkers in memory. A region whose walkers have left memory with it stays, at zero.
	in map[geom.Region]int
}

// In reports whether a region has any of a group's walkers, in memory or not.
func (g *Group) In(at geom.Region) bool { _, in := g.in[at]; return in }

func (g *Group) left(at geom.Region) {
	if g.in[at] == 0 {
		delete(g.in, at)
	}
}

func (g *Group) listRegions() {
	if g.Routine {
		g.Regions = slices.SortedFunc(maps.Keys(g.in), geom.Region.Compare)
	}
}

// Shown returns the order with every walker among its Members.
func (g *Group) Shown() *Order {
	order := g.Order
	order.Members += g.bodies
	return &order
}

// party is those of a group's walkers in memory that have one owner, and so the same land closed to them.
type party struct {
	*Group
	who     components.OwnerID
	walkers int
	fields  [][2]*nav.Field // by stop: the way there, and the way as near as can be. Each is nil until it is needed.
}

// Crowds is a world's orders and routines.
type Crowds struct {
	walkers *walk.Walkers
	ground  *geom.Ground
	host    Host
	Atlas   *nav.Atlas

	groups  map[components.OrderID]*Group
	changed []*Group
	trips   trips
	payers  map[components.PlayerID]*payer
	sleep
	pass

	now    components.Ticks
	worked time.Duration
}

// New returns crowds with no order, whose fields keep within some memory.
func New(walkers *walk.Walkers, ground *geom.Ground, host Host, maxFieldBytes int) *Crowds {
	c := &Crowds{
		walkers: walkers, ground: ground, host: host,
		groups: map[components.OrderID]*Group{}, payers: map[components.PlayerID]*payer{},
		sleep: sleep{dozing: map[dormitory][]ecs.Entity{}},
	}
	c.Atlas = nav.New(ground, land{c, host}, maxFieldBytes)
	c.pass.init(c)
	return c
}

// Work returns about how long all that the crowds have done should have taken, but for the ground's own part.
func (c *Crowds) Work() time.Duration { return c.worked + c.Atlas.Work() }

// Restore takes up a stored order, before any of its walkers enters.
func (c *Crowds) Restore(order *Order) *Group {
	p := c.payers[order.Player]
	if p == nil {
		p = &payer{player: order.Player, planWork: firstPlanWork}
		c.payers[order.Player] = p
	}
	g := &Group{Order: *order, payer: p, claimed: order.Arrived, in: map[geom.Region]int{}}
	for _, at := range g.Regions {
		g.in[at] = 0
	}
	c.groups[g.ID] = g
	if p.groups++; g.Members == 0 {
		c.change(g)
	}
	return g
}

// Member is a walker as its group must know it.
type Member struct {
	Entity ecs.Entity
	Owner  components.OwnerID
	Body   bool // a player's, which gives way to nobody
	Stop   int  // that it makes for first
}

// Give starts an order, for walkers that follow none. It fills in the counts and the span.
func (c *Crowds) Give(order Order, members []Member, now components.Ticks) *Group {
	order.Sent, order.Span = len(members), geom.Around(order.Stops[0].At, 0)
	g := c.Restore(&order) // which notes it as changed, since it has no members yet
	for _, stop := range g.Stops {
		g.Span = g.Span.Union(geom.Around(stop.At, 0))
	}
	for _, m := range members {
		if m.Body {
			g.bodies++
		} else {
			g.Members++
		}
		c.walkers.Join(m.Entity, g.ID, m.Stop, g.Stops[m.Stop].At, now)
		g.Span = g.Span.Union(geom.Around(c.begin(g, m), 0))
	}
	g.listRegions()
	return g
}

// begin gives a walker at rest a trip, and returns where it is.
func (c *Crowds) begin(g *Group, m Member) components.Vec3 {
	place := c.walkers.Transforms.Get(m.Entity).Position
	g.in[c.host.RegionAt(place)]++
	at := slices.IndexFunc(g.parties, func(p *party) bool { return p.who == m.Owner })
	if at < 0 {
		at = len(g.parties)
		g.parties = append(g.parties, &party{Group: g, who: m.Owner, fields: make([][2]*nav.Field, len(g.Stops))})
	}
	g.parties[at].walkers++
	f, _ := c.walkers.Follower(m.Entity)
	c.trips.put(trip{
		entity: m.Entity, party: g.parties[at], body: m.Body, square: nav.SquareAt(place.X, place.Z),
		pace: paceOf(f.StepMeters),
	})
	return place
}

// Enter takes up a walker that has come into memory with an order, and returns its group. It dozes until it is roused.
// If there is no such order or stop, the result is nil, and the caller must halt the walker.
func (c *Crowds) Enter(e ecs.Entity, owner components.OwnerID, m *components.Movement) *Group {
	g := c.groups[m.Order]
	if g == nil || m.Stop < 0 || m.Stop >= len(g.Stops) {
		return nil
	}
	at := c.begin(g, Member{Entity: e, Owner: owner})
	t := c.trips.get(e)
	if !m.Goal.Set {
		t.rest(m.Since, g.Stops[m.Stop].WaitSeconds, m.Blocked.Set)
	}
	c.doze(t, at)
	return g
}

// regionOf goes by the start of a walker's leg, which restarts at a region's border.
func (c *Crowds) regionOf(e ecs.Entity) geom.Region {
	return c.host.RegionAt(c.walkers.Transforms.Get(e).Position)
}

// Unload forgets a walker that is leaving memory, and keeps its order.
func (c *Crowds) Unload(e ecs.Entity) {
	t := c.trips.get(e)
	if t == nil {
		return
	}
	p := t.party
	p.in[c.regionOf(e)]--
	c.wake(t)
	c.trips.remove(e)
	if p.walkers--; p.walkers == 0 {
		p.parties = slices.DeleteFunc(p.parties, func(other *party) bool { return other == p })
		for _, fields := range p.fields {
			for _, f := range fields {
				if f != nil {
					c.Atlas.Release(f)
				}
			}
		}
	}
}

// Leave takes a walker out of its order, if it has one. The caller then halts, sends or destroys it.
func (c *Crowds) Leave(e ecs.Entity) {
	if t := c.trips.get(e); t != nil {
		if t.body {
			t.party.bodies--
		} else {
			t.party.Members--
		}
		g := t.party.Group
		c.change(g)
		c.Unload(e)
		g.left(c.regionOf(e))
	}
}

// Crossed says that a walker has come from one region into another, which covers an area, at a chunk of it.
func (c *Crowds) Crossed(e ecs.Entity, from, to geom.Region, area, chunk geom.Rect) {
	t := c.trips.get(e)
	if t == nil {
		return
	}
	g := t.party.Group
	g.in[from]--
	g.in[to]++
	// The region that it has left is listed too, so going to and fro over a border stores nothing.
	if g.Routine && !slices.Contains(g.Regions, to) {
		if g.listRegions(); !g.Span.Touches(area) {
			g.Span = g.Span.Union(chunk)
		}
		c.change(g)
	}
	g.left(from)
}

func (c *Crowds) change(g *Group) {
	if !g.unsaved {
		g.unsaved, c.changed = true, append(c.changed, g)
	}
}

// DrainChanged reports each group whose order has changed since the last call, and whether it is over.
func (c *Crowds) DrainChanged(visit func(g *Group, over bool)) {
	for _, g := range c.changed {
		over := g.Members+g.bodies == 0
		g.unsaved = false
		if visit(g, over); over {
			delete(c.groups, g.ID)
			if g.payer.groups--; g.payer.groups == 0 && !g.payer.listed {
				delete(c.payers, g.Player)
			}
		}
	}
	clear(c.changed)
	c.changed = c.changed[:0]
}

// GroupOf returns the group that a thing is in, or nil.
func (c *Crowds) GroupOf(e ecs.Entity) *Group {
	if t := c.trips.get(e); t != nil {
		return t.party.Group
	}
	return nil
}

// OrdersWithout returns how many orders a player would have if some walkers left theirs.
func (c *Crowds) OrdersWithout(player components.PlayerID, walkers []ecs.Entity) int {
	p := c.payers[player]
	if p == nil {
		return 0
	}
	orders, leaving := p.groups, map[*Group]int{}
	for _, g := range c.changed {
		leaving[g] = 0
	}
	for _, e := range walkers {
		if g := c.GroupOf(e); g != nil {
			leaving[g]++
		}
	}
	for g, count := range leaving {
		if g.payer == p && count == g.Members+g.bodies {
			orders--
		}
	}
	return orders
}

// land is the crowds as the atlas sees them.
type land struct {
	*Crowds
	Host
}

// Turned recalls a field's walkers within an area, which would otherwise walk out their legs first.
func (c land) Turned(field *nav.Field, area geom.Rect) (work time.Duration) {
	reach := (area.MaxX - area.MinX) / 2
	c.found = c.walkers.Grid.Movers(c.found[:0], area.MinX+reach, area.MinZ+reach, reach, int64(c.now))
	for _, m := range c.found {
		if t := c.trips.get(m.Entity); t != nil && t.field == field && t.phase < closing && !t.queued && !t.dozing {
			c.recall(t)
			work += recallWork
		}
	}
	return work + time.Duration(len(c.found))*lookWork
}
