package nav

import (
	"slices"
	"time"
)

// The bounds of a tile, past which the rest of it counts as solid.
const (
	maxAreas = 2048
	maxNodes = 6000
	// maxSidePorts is room for eight storeys.
	maxSidePorts = 64
)

const (
	// maxAreaRise keeps an area to one storey.
	maxAreaRise = 10
	// nodeSteps is the most between two nodes of a gate.
	nodeSteps = 12
)

// openTile is the map of a square in which nothing stops a walker.
var openTile = func() *tile {
	s := &survey{spend: func(time.Duration) {}}
	s.linkBare()
	return s.carve(new(queue))
}()

// carver turns a survey's points into a tile.
type carver struct {
	*survey
	tile
	held [lastPoint + 1][lastPoint + 1]int16 // the points of the area that is growing
}

func (s *survey) carve(q *queue) *tile {
	c := &carver{survey: s}
	// Large squares go first: distances are truest across areas that are about as wide as they are long.
	for side := lastPoint / 2; side > 0; side /= 2 {
		offGrid := uint8(max(side/2-1, 0))
		for i := range s.points {
			if p := &s.points[i]; p.area == none && (p.x|p.z)&offGrid == 0 && len(c.areas) < maxAreas {
				c.growFrom(int16(i), side)
			}
		}
	}
	for side := range headings {
		c.findPorts(side)
	}
	c.findGates()
	c.listLinks()
	t := &tile{
		areas: slices.Clone(c.areas), links: c.links, nodes: slices.Clone(c.nodes), gates: slices.Clone(c.gates),
		ports: slices.Clone(c.ports), sides: c.sides,
	}
	t.measure(q, s.spend)
	return t
}

// growFrom makes as large an area as it can, if a point is the corner of a free square with so many points a side.
func (c *carver) growFrom(i int16, side int) {
	p := &c.points[i]
	a := area{x0: p.x, z0: p.z, x1: p.x, z1: p.z, low: p.rise, high: p.rise}
	c.held[p.z][p.x] = i
	for range side - 1 {
		if !c.grow(&a, east) || !c.grow(&a, north) {
			return
		}
	}
	for stopped := 0; stopped != 1<<len(headings)-1; {
		for heading := range headings {
			if stopped&(1<<heading) == 0 && !c.grow(&a, heading) {
				stopped |= 1 << heading
			}
		}
	}
	for z := a.z0; z <= a.z1; z++ {
		for _, held := range c.held[z][a.x0 : a.x1+1] {
			c.points[held].area = int16(len(c.areas))
		}
	}
	c.areas = append(c.areas, a)
}

// grow adds a row of points to one side of an area, if all are free and joined.
func (c *carver) grow(a *area, heading int) bool {
	grown, edge, along := *a, *a, north
	switch heading {
	case east:
		edge.x0, grown.x1 = a.x1, a.x1+1
	case west:
		edge.x1, grown.x0 = a.x0, a.x0-1
	case north:
		edge.z0, grown.z1, along = a.z1, a.z1+1, east
	case south:
		edge.z1, grown.z0, along = a.z0, a.z0-1, east
	}
	last := int16(none)
	for z := edge.z0; z <= edge.z1; z++ {
		for _, from := range c.held[z][edge.x0 : edge.x1+1] {
			i := c.points[from].next[heading]
			if i == none || c.points[i].area != none || last != none && c.points[last].next[along] != i {
				return false
			}
			p := &c.points[i]
			if grown.low, grown.high = min(grown.low, p.rise), max(grown.high, p.rise); grown.high-grown.low > maxAreaRise {
				return false
			}
			c.held[p.z][p.x], last = i, i
		}
	}
	*a = grown
	return true
}

// findPorts goes by the border alone, so that the tile beyond finds the same.
func (c *carver) findPorts(side int) {
	along := north
	if side == north || side == south {
		along = east
	}
	piece := func(n int) int { return min(n, lastPoint-1) / portSteps }
	for n := range lastPoint + 1 {
		x, z := onSide(side, n)
		for i := c.first[z][x]; i != none; i = c.points[i].above {
			if n > 0 && piece(n-1) == piece(n) && c.points[i].next[opposite(along)] != none {
				continue
			}
			run := append(make([]int16, 0, portSteps+1), i)
			for next := c.points[i].next[along]; next != none && piece(n+len(run)) == piece(n); {
				run, next = append(run, next), c.points[next].next[along]
			}
			middle := &c.points[run[len(run)/2]]
			if middle.area != none && len(c.ports)-int(c.sides[side]) < maxSidePorts {
				c.ports = append(c.ports, port{uint8(n), uint8(n + len(run) - 1), uint8(n + len(run)/2), middle.rise})
				c.nodes = append(c.nodes, node{spot: spot{2 * middle.x, 2 * middle.z}, areas: [2]uint16{uint16(middle.area)}})
			}
		}
	}
	c.sides[side+1] = uint16(len(c.ports))
}

func (c *carver) findGates() {
	for i := range c.points {
		from := &c.points[i]
		for _, heading := range [...]int{east, north} {
			next, along := from.next[heading], north-heading
			if next == none || c.points[next].area == from.area {
				continue
			}
			to := &c.points[next]
			alike := func(i int16) bool {
				return i != none && c.points[i].area == from.area && c.points[i].next[heading] != none &&
					c.points[c.points[i].next[heading]].area == to.area
			}
			if alike(from.next[opposite(along)]) {
				continue
			}
			more := 0
			for beside := from.next[along]; alike(beside); beside = c.points[beside].next[along] {
				more++
			}
			c.addGate(from, to, more)
		}
	}
	for _, ends := range c.diagonals {
		c.addGate(&c.points[ends[0]], &c.points[ends[1]], 0)
	}
}

// addGate puts a node at each end of a gate, which is where a shortest way turns, and some between.
func (c *carver) addGate(from, to *point, more int) {
	if from.area == none || to.area == none || from.area == to.area || len(c.nodes) >= maxNodes {
		return
	}
	g := gate{x: from.x, z: from.z, more: uint8(more), dx: int8(to.x - from.x), dz: int8(to.z - from.z)}
	add := func(halfSteps int) {
		at := spot{from.x + to.x, from.z + to.z}
		if g.dx == 0 {
			at.x += uint8(halfSteps)
		} else {
			at.z += uint8(halfSteps)
		}
		c.nodes = append(c.nodes, node{at, [2]uint16{uint16(from.area), uint16(to.area)}, uint16(len(c.gates))})
	}
	if more < 2 {
		add(more)
	} else {
		parts := (more + nodeSteps - 1) / nodeSteps
		for i := range parts + 1 {
			add(2 * more * i / parts)
		}
	}
	c.gates = append(c.gates, g)
}

func (c *carver) listLinks() {
	each := func(visit func(*area, link)) {
		for i, n := range c.nodes {
			visit(&c.areas[n.areas[0]], link{n.spot, uint16(2 * i)})
			if i >= len(c.ports) {
				visit(&c.areas[n.areas[1]], link{n.spot, uint16(2*i + 1)})
			}
		}
	}
	each(func(a *area, _ link) { a.end++ })
	links := uint16(0)
	for i := range c.areas {
		a := &c.areas[i]
		a.first, a.end, links = links, links, links+a.end
	}
	c.links = make([]link, links)
	each(func(a *area, l link) {
		c.links[a.end] = l
		a.end++
	})
}
