package crowd

import (
	"math"
	"slices"
	"time"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
)

// How near a walker lets its centre come to another's, in metres.
const (
	passMeters  = 0.48
	standMeters = 0.6 // to one that stands, so a queue has room to move
	brushMeters = 0.46
	bodyMeters  = 1
)

const (
	// A neighbour whose leg has ended is taken to stand there for holdTicks, and then to be somewhere unknown. It chooses
	// its next leg knowing of this one.
	holdTicks = 8
	// A leg ends leadTicks before it would meet one that is moving, which leaves time to step aside.
	leadTicks     = 4
	maxNeighbours = 96
	forever       = math.MaxFloat32
)

// neighbour is a mover as a walker sees it from where it stands.
type neighbour struct {
	x, z, vx, vz float32
	ticks, hold  float32 // for which it walks, and then stands
	meters       float32 // to be kept from it
	body         bool
	entity       ecs.Entity
}

func newNeighbour(m *grid.Mover, x, z float32, body bool) neighbour {
	n := neighbour{m.X - x, m.Z - z, m.VX, m.VZ, above(m.TicksLeft, 0), holdTicks, passMeters, body, m.Entity}
	if m.TicksLeft < -beatTicks {
		n.hold, n.meters = forever, standMeters
	}
	if body {
		n.hold, n.meters = forever, bodyMeters
	}
	return n
}

// gather lists those whose legs pass through a rectangle about the walker, and that are within some metres of it.
func (p *planner) gather(area geom.Rect, meters float64) {
	if p.near = p.near[:0]; p.heedless {
		return
	}
	x, z := p.look(p.here)
	area = area.Grown(bodyMeters)
	minX, minZ, maxX, maxZ := x+float32(area.MinX), z+float32(area.MinZ), x+float32(area.MaxX), z+float32(area.MaxZ)
	reach, looks := float32(meters), 0
	for row := bucket(minZ - reach); row <= bucket(maxZ+reach); row++ {
		movers := p.scene.row(row, minX-reach, maxX+reach)
		looks += len(movers)
		for i := range movers {
			m := &movers[i]
			left := above(m.TicksLeft, 0)
			endX, endZ := m.X+m.VX*left, m.Z+m.VZ*left
			// The sign bit is set where both ends of its leg are beyond one side.
			outside := sign(m.X-minX)&sign(endX-minX) | sign(maxX-m.X)&sign(maxX-endX) |
				sign(m.Z-minZ)&sign(endZ-minZ) | sign(maxZ-m.Z)&sign(maxZ-endZ)
			if outside == 0 && p.other(m.Entity) && len(p.near) < maxNeighbours {
				p.near = append(p.near, newNeighbour(m, x, z, p.crowds.bodies.has(m.Entity)))
			}
		}
	}
	for i := range p.scene.bodies { // players are quick, and so are seen from further off
		m := &p.scene.bodies[i]
		listed := slices.ContainsFunc(p.near, func(n neighbour) bool { return n.entity == m.Entity })
		if len(p.near) < maxNeighbours && !listed && p.other(m.Entity) {
			p.near = append(p.near, newNeighbour(m, x, z, true))
		}
	}
	p.work += time.Duration(looks) * lookWork / 2
}

func sign(v float32) uint32 { return math.Float32bits(v) >> 31 }

func above(v, least float32) float32 {
	if v < least {
		return least
	}
	return v
}

// contact returns when a point that starts at (x, z) and moves steadily first comes within a distance of the origin.
// One that is within it already must be drawing away.
func contact(x, z, vx, vz, meters float32) float32 {
	const partingTicks, partingMeters = 6, 0.04
	gap, closing := x*x+z*z-meters*meters, -(x*vx + z*vz)
	if gap < 0 {
		if speed := vx*vx + vz*vz; closing <= 0 && partingTicks*(speed*partingTicks-2*closing) > partingMeters {
			return forever
		}
		return 0
	}
	if square := closing*closing - (vx*vx+vz*vz)*gap; closing > 0 && square > 0 {
		return gap / (closing + float32(math.Sqrt(float64(square))))
	}
	return forever
}

// clearTicks returns for how long a walker may keep to a velocity, for all that one neighbour will do.
func (n *neighbour) clearTicks(vx, vz float32) float32 {
	wx, wz := n.vx-vx, n.vz-vz
	if n.ticks > 0 {
		if at := contact(n.x, n.z, wx, wz, n.meters); at <= n.ticks {
			return at - leadTicks
		}
	}
	if at := contact(n.x+wx*n.ticks, n.z+wz*n.ticks, -vx, -vz, n.meters); at < n.hold {
		return n.ticks + at
	}
	return forever
}

// clearTicks returns for how long the walker may go in a direction, up to some ticks.
func (p *planner) clearTicks(direction geom.Vec2, ticks float64) float64 {
	vx, vz, most := float32(direction.X*p.StepMeters), float32(direction.Z*p.StepMeters), float32(ticks)
	least, useless, speed := most, float32(minLegMeters/p.StepMeters), vx*vx+vz*vz
	for i := range p.near {
		// Most are nowhere near its line. One test passes them over, since each branch would be a guess.
		n := &p.near[i]
		wx, wz, room := n.vx-vx, n.vz-vz, n.meters*n.meters
		gap, closing := n.x*n.x+n.z*n.z-room, n.x*wx+n.z*wz
		endX, endZ := n.x+wx*n.ticks, n.z+wz*n.ticks
		endGap, endClosing := endX*endX+endZ*endZ-room, endX*vx+endZ*vz
		p.work += lookWork / 2
		if sign(gap)|sign(endGap)|sign(closing)&sign((wx*wx+wz*wz)*gap-closing*closing)|
			sign(-endClosing)&sign(speed*endGap-endClosing*endClosing) == 0 {
			continue
		}
		if clear := n.clearTicks(vx, vz); clear < least {
			if least = clear; least < useless {
				break
			}
		}
	}
	if least == most {
		return ticks
	}
	return float64(least)
}

func (n *neighbour) ignore() { *n = neighbour{x: sceneMeters} }

// threat returns when a neighbour will walk into the walker if that stands. For one that stands too near, that is now.
func (n *neighbour) threat() float32 {
	meters := float32(brushMeters)
	if n.body {
		meters = 0.8 * bodyMeters
	}
	if at := contact(n.x, n.z, n.vx, n.vz, meters); at <= n.ticks && (n.ticks > 0 || !n.body) {
		return at
	}
	return forever
}
