package crowd

import (
	"math"
	"slices"
	"time"

	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
)

const (
	// A scene is a square and half of each square about it, in buckets.
	sceneBuckets   = 32
	bucketMeters   = 2
	maxSceneBodies = 16
	sceneMeters    = sceneBuckets * bucketMeters
)

// scene is everything that moves in and about one square, sorted by where it is.
type scene struct {
	made    bool
	middle  geom.Vec2
	found   []grid.Mover
	buckets []uint16 // of each that was found
	movers  []grid.Mover
	bodies  []grid.Mover // some of the players' that are walking
	starts  [sceneBuckets*sceneBuckets + 2]int32
}

func (s *scene) drop() { s.made = false }

func bucket(meters float32) int {
	return min(max(int(int32((meters+sceneMeters/2)*(1.0/bucketMeters))), 0), sceneBuckets-1)
}

// look makes the scene of the planner's square, unless it has been made, and returns a place from its middle.
func (p *planner) look(at geom.Vec2) (x, z float32) {
	s := &p.scene
	if !s.made {
		area := p.square.Rect()
		s.made, s.middle = true, geom.Vec2{X: (area.MinX + area.MaxX) / 2, Z: (area.MinZ + area.MaxZ) / 2}
		s.found = p.crowds.walkers.Grid.Movers(s.found[:0], s.middle.X, s.middle.Z, sceneMeters/2, int64(p.crowds.now))
		s.sort()
		s.bodies = s.bodies[:0]
		for i := 0; len(p.crowds.bodies.list) > 0 && i < len(s.found) && len(s.bodies) < maxSceneBodies; i++ {
			if m := &s.found[i]; p.crowds.bodies.has(m.Entity) && m.TicksLeft > 0 {
				s.bodies = append(s.bodies, *m)
			}
		}
		p.work += sceneWork + 2*time.Duration(len(s.found))*lookWork
	}
	return float32(at.X - s.middle.X), float32(at.Z - s.middle.Z)
}

func (s *scene) sort() {
	clear(s.starts[:])
	s.buckets = slices.Grow(s.buckets[:0], len(s.found))[:len(s.found)]
	for i := range s.found {
		s.buckets[i] = uint16(bucket(s.found[i].Z)*sceneBuckets + bucket(s.found[i].X))
		s.starts[s.buckets[i]+2]++
	}
	sum := int32(0)
	for i, count := range s.starts[:] {
		sum += count
		s.starts[i] = sum
	}
	s.movers = slices.Grow(s.movers[:0], len(s.found))[:len(s.found)]
	for i := range s.found {
		next := &s.starts[s.buckets[i]+1]
		s.movers[*next] = s.found[i]
		*next++
	}
}

// maxRowMovers bounds a look into a pile.
const maxRowMovers = 96

// row returns the movers of one row of buckets, from about one X to another.
func (s *scene) row(row int, fromX, toX float32) []grid.Mover {
	movers := s.movers[s.starts[row*sceneBuckets+bucket(fromX)]:s.starts[row*sceneBuckets+bucket(toX)+1]]
	return movers[:min(len(movers), maxRowMovers)]
}

// legMeters returns how long a leg may be, so that about as many could meet it in a crowd as in an empty street.
func (p *planner) legMeters() float64 {
	const about, side = 4, 2*4 + bucketMeters
	return min(max(3.8*side/math.Sqrt(float64(p.countAbout(p.here, about))), 1.5), maxLegMeters)
}

// countAbout returns how many movers are in the buckets within some metres of a place.
func (p *planner) countAbout(at geom.Vec2, meters float32) (count int) {
	x, z := p.look(at)
	from, to := bucket(x-meters), bucket(x+meters)+1
	for row := bucket(z - meters); row <= bucket(z+meters); row++ {
		count += int(p.scene.starts[row*sceneBuckets+to] - p.scene.starts[row*sceneBuckets+from])
	}
	return count
}

// hasRoom reports whether nobody else stands near a place.
func (p *planner) hasRoom(at geom.Vec2) bool {
	x, z := p.look(at)
	for row := bucket(z - roomMeters); row <= bucket(z+roomMeters); row++ {
		for _, m := range p.scene.row(row, x-roomMeters, x+roomMeters) {
			if dx, dz := m.X-x, m.Z-z; dx*dx+dz*dz < roomMeters*roomMeters && p.other(m.Entity) && p.stays(&m) {
				return false
			}
		}
	}
	return true
}

// arrivedTicks marks in a scene a walker whose plan has just ended its trip.
const arrivedTicks = -forever

// stays reports whether a mover stands, and is not merely waiting to go on.
func (p *planner) stays(m *grid.Mover) bool {
	t := p.crowds.trips.get(m.Entity)
	return m.TicksLeft <= 0 && (t == nil || t.phase == resting || m.TicksLeft == arrivedTicks)
}

// publish shows a plan's move to those of the square who plan after it.
func (p *planner) publish() {
	if !p.scene.made || p.outcome != moves && p.outcome != ends {
		return
	}
	x, z := p.look(p.here)
	for row := bucket(z - 0.01); row <= bucket(z+0.01); row++ {
		movers := p.scene.row(row, x-0.01, x+0.01)
		for i := range movers {
			if m := &movers[i]; m.Entity == p.entity {
				m.VX, m.VZ, m.TicksLeft = 0, 0, -2*beatTicks
				if p.outcome == ends {
					m.TicksLeft = arrivedTicks
				}
				if to := geom.Flat(p.move.To.Value).Sub(p.here); p.move.To.Set {
					step := to.Unit().Times(p.StepMeters)
					m.VX, m.VZ, m.TicksLeft = float32(step.X), float32(step.Z), float32(to.Length()/p.StepMeters)
				}
				return
			}
		}
	}
}
