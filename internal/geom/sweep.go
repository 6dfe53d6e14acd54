package geom

import (
	"math"

	"github.com/throng/throng/components"
)

// sampleMeters is the spacing of the points at which a walk is judged. A widened solid is at least six samples
// thick, so nothing is stepped over, whatever the walker's speed.
const sampleMeters = 0.1

// Walk asks how far a walker gets along a straight line.
type Walk struct {
	From      Vec3
	ToX, ToZ  float64
	MaxMeters float64 // go no further than this
	Who       components.OwnerID
	Careful   bool // stop at a drop of more than a step, as at a slope
	Heavy     bool // stop in the air just past such a drop, from where the walker falls
	Flies     bool // heed only closed land and the world's edge, and keep the height
	Doors     Doors
}

// Doors lets a walk that is only planned pass doors that are shut.
type Doors interface {
	// Opened returns what stands in a shut door's place, which may be the same obstacle or nil.
	Opened(shut *Obstacle) *Obstacle
}

// Leg is the answer to a Walk. End is always a point that was judged, to the millimetre: a walker that rests only
// at such points can never creep into a wall.
type Leg struct {
	End     Vec3
	Blocked components.Blocked // its Reason is BlockNone if nothing was in the way
	Unknown bool               // it ended at ground that is not loaded
	Cut     bool               // it ended early, at least a sample on, because it had done as much work as one sweep may
}

// sweep is a Walk under way. Sample 0 is the start, and sample count is the end.
type sweep struct {
	Walk
	ground     *Ground
	scout      *Scout // whose sweep it is, if it is not the ground's own
	dirX, dirZ float64
	line       ray
	tile       *tile // that the sweep has reached
	cell       *cell
	length     float64
	count      int
	at         Vec3 // the last sample that was passed
	// plain is true when at is on bare terrain and nothing is being escaped. Then the samples that touch no solid
	// or hazard need not be judged.
	plain    bool
	escaping trouble
	hanging  bool // at is in the air

	work       int
	mostWork   int // after which it is cut short
	band       band
	bottomless bool      // the next band must reach down to the terrain
	stepwise   *cell     // one that is gone through a sample at a time
	dense      *Obstacle // one of those that make the present sample's place dense, if it is
}

// trouble is the ways in which a place stops walkers, solids aside. One who starts in trouble may walk out of it.
type trouble struct {
	outside, deep, steep, dense bool
	barrier                     components.ClaimID
}

// Sweep follows a walk until it ends or is stopped. It starts on the [Ground.Surface] at From, since things may
// have been built or demolished under a walker at rest.
func (g *Ground) Sweep(walk Walk) Leg {
	s := g.newSweep(walk)
	leg := s.run()
	g.work += s.work
	return leg
}

func (g *Ground) newSweep(walk Walk) sweep {
	if g.cache.bytes > maxShapeCacheBytes {
		g.cache = shapeCache{}
	}
	return sweep{Walk: walk, ground: g, at: walk.From, work: sweepStartWork, mostWork: maxSweepWork}
}

func (s *sweep) run() Leg {
	g, walk := s.ground, &s.Walk
	dx, dz := walk.ToX-walk.From.X, walk.ToZ-walk.From.Z
	if length := math.Sqrt(dx*dx + dz*dz); length > 0 && walk.MaxMeters > 0 {
		s.dirX, s.dirZ, s.length = dx/length, dz/length, min(length, walk.MaxMeters)
		s.count = int(math.Ceil(s.length / sampleMeters))
	}
	s.line = newRay(walk.From.X, walk.From.Z, s.dirX, s.dirZ)
	for next := 0; next <= s.count; {
		x, z := s.point(next)
		cellX, cellZ := g.cellAt(x, z)
		chunk, index := locate(cellX, cellZ)
		t := g.tileFor(s.scout, chunk)
		if t == nil || !t.ready {
			return Leg{End: s.at, Unknown: true}
		}
		s.tile, s.cell = t, &t.cells[index]
		if walk.Flies {
			if blocked := s.fly(x, z, next); blocked.Reason != components.BlockNone {
				return Leg{End: s.at, Blocked: blocked}
			}
			s.work += sampleWork
			next++
			continue
		}
		contacts, last := s.find(next, s.lastWithin(g.cellRect(cellX, cellZ), x, z, next))
		hazard := t.fenced || t.hazards&(1<<index) != 0 || s.dense != nil
		if next == 0 {
			if s.leavesBand(contacts, 0) {
				continue
			}
			s.stand(contacts, hazard)
			next++
		}
		for ; next <= last; next++ {
			if s.plain && !hazard {
				if next = s.skip(contacts, next, last); next > last {
					break
				}
			}
			if s.leavesBand(contacts, next) {
				break
			}
			if blocked := s.judge(contacts, next); blocked.Reason != components.BlockNone || s.hanging {
				return Leg{End: s.at, Blocked: blocked}
			}
			if s.work > s.mostWork {
				return Leg{End: s.at, Cut: next < s.count}
			}
		}
		if s.work > s.mostWork && next > 1 {
			return Leg{End: s.at, Cut: next <= s.count}
		}
	}
	return Leg{End: s.at}
}

func (s *sweep) meters(sample int) float64 { return min(float64(sample)*sampleMeters, s.length) }

func (s *sweep) point(sample int) (x, z float64) {
	meters := s.meters(sample)
	return components.Round(s.From.X + s.dirX*meters), components.Round(s.From.Z + s.dirZ*meters)
}

// floorAt returns the terrain's height at a point of the present cell.
func (s *sweep) floorAt(x, z float64) float64 { return s.ground.floorAt(s.tile, s.cell, x, z) }

func (g *Ground) floorAt(t *tile, c *cell, x, z float64) float64 {
	if c.level {
		return c.crest
	}
	return t.patch.Height(g.onPatch(t, x, z))
}

// lastWithin returns the last sample that is sure to be in the cell, given one at (x, z) that is.
func (s *sweep) lastWithin(cell Rect, x, z float64, sample int) int {
	if !cell.Grown(-2*roundingMeters).Holds(x, z) {
		return sample
	}
	inner := cell.Grown(-roundingMeters)
	if _, leave := s.line.through(&inner); leave < s.length {
		return max(sample, int(leave/sampleMeters))
	}
	return s.count
}

// skip passes the samples that touch nothing, and returns the next that must be judged, or last + 1.
func (s *sweep) skip(contacts []contact, next, last int) int {
	to := last + 1
	s.work += len(contacts)
	for i := range contacts {
		if c := &contacts[i]; c.last >= next && !c.overhead {
			to = min(to, max(c.first, next))
		}
	}
	if to > next {
		x, z := s.point(to - 1)
		s.at = Vec3{X: x, Y: components.Round(s.floorAt(x, z)), Z: z}
	}
	return to
}
