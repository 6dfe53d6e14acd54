package geom

import "math"

// bandMeters is how far a walker may rise, and half of how far it may drop, before the solids near it are found anew.
// So the other floors of a tower cost it next to nothing.
const bandMeters = 2

// contact is a solid that the samples from first to last may touch.
type contact struct {
	obstacle    *Obstacle
	solid       *Solid
	first, last int
	overhead    bool // it is out of reach of a walker on the cell's terrain
}

// band is the heights between which solids have been gathered.
type band struct {
	low, high   float64
	highestFeet float64 // for which nothing above high matters
}

// find gathers the solids of the present cell for the samples from first to last, or else for first alone, and returns
// the last that they serve. Where even that is too much work, there are none, and the place is dense.
func (s *sweep) find(first, last int) (contacts []contact, served int) {
	base := max(s.cell.crest, s.at.Y)
	s.band = band{s.at.Y - 2*bandMeters, base + bandMeters + StepHeight + Headroom, base + bandMeters}
	if s.bottomless || s.band.low <= s.cell.crest {
		s.band.low = math.Inf(-1)
	}
	s.bottomless, s.dense = false, nil
	if last > first && s.stepwise != s.cell {
		if contacts, over := s.gather(first, last, maxCellWork); over == nil {
			return contacts, last
		}
		s.stepwise = s.cell
	}
	contacts, s.dense = s.gather(first, first, MaxPlaceWork)
	return contacts, first
}

// gather finds the solids in the band that the samples from first to last may touch. If that takes more than some work,
// it gives up, and returns the obstacle that it had got to.
func (s *sweep) gather(first, last, mostWork int) (_ []contact, over *Obstacle) {
	c, scratch, limit := s.cell, &s.ground.contacts, s.work+mostWork
	if s.scout != nil {
		scratch, limit = &s.scout.contacts, s.mostWork
	}
	contacts, near, far := (*scratch)[:0], s.meters(first), s.meters(last)
	for i := range c.obstacles {
		filed := &c.obstacles[i]
		reach := filed.reach()
		if s.work++; s.work > limit {
			return nil, &filed.Obstacle
		}
		if enter, leave := s.line.through(&reach); !overlap(enter, leave, near, far) || filed.removed {
			continue
		}
		o := &filed.Obstacle
		if o.ShutDoor && s.Doors != nil {
			if o = s.Doors.Opened(o); o == nil {
				continue
			}
		}
		x, z := o.turnIn(s.From.X-o.At.X, s.From.Z-o.At.Z)
		dirX, dirZ := o.turnIn(s.dirX, s.dirZ)
		p := probe{newRay(x, z, dirX, dirZ), near, far, s.band.low - o.At.Y, s.band.high - o.At.Y}
		if s.work += obstacleWork; o.Shape.bottom > p.high || o.Shape.top < p.low {
			continue
		}
		headHeight := max(c.crest, s.at.Y) + Headroom - o.At.Y
		s.work += len(o.Shape.solids) + lazyPartWork*o.Shape.parts
		for j := range o.Shape.solids {
			if solid := &o.Shape.solids[j]; p.meets(&solid.Extent) {
				contacts = append(contacts, p.contact(o, solid, headHeight))
				s.work += contactWork
			}
		}
		if o.Shape.parts > 0 && s.work <= limit {
			contacts = s.gatherLazy(contacts, o, &p, headHeight, limit)
		}
		if s.work > limit {
			return nil, o
		}
	}
	*scratch = contacts
	return contacts, nil
}

func (s *sweep) gatherLazy(contacts []contact, o *Obstacle, p *probe, headHeight float64, limit int) []contact {
	if s.scout != nil { // it may not fill the cache
		s.work += s.mostWork
		return contacts
	}
	parts := s.ground.partsOf(o.Shape)
	for i := 0; i < len(parts) && s.work <= limit; i++ {
		part := &parts[i]
		if !p.meets(&part.Extent) {
			continue
		}
		s.work += part.Weight
		extents := s.ground.extentsOf(part)
		for j := range extents {
			if p.meets(&extents[j]) {
				contacts = append(contacts, p.contact(o, s.ground.solidOf(part, j), headHeight))
				s.work += lazySolidWork
			}
		}
	}
	return contacts
}

// probe is a stretch of a sweep's line, and its band, in an obstacle's frame.
type probe struct {
	line      ray
	near, far float64
	low, high float64
}

func (p *probe) meets(e *Extent) bool {
	enter, leave := p.line.through(&e.filed)
	return overlap(enter, leave, p.near, p.far) && e.bottom <= p.high && e.top >= p.low
}

func (p *probe) contact(o *Obstacle, solid *Solid, headHeight float64) contact {
	enter, leave := p.line.through(&solid.filed)
	first, last := math.Ceil(max(enter, 0)/sampleMeters), math.Ceil(min(leave, p.far)/sampleMeters)
	return contact{o, solid, int(first), int(last), solid.bottom > headHeight}
}

func overlap(enter, leave, near, far float64) bool { return max(enter, near) <= min(leave, far) }

// leavesBand reports whether a sample may need solids that have not been gathered: the walker has climbed, or nothing
// in the band holds it up.
func (s *sweep) leavesBand(contacts []contact, sample int) bool {
	if s.at.Y > s.band.highestFeet {
		return true
	}
	if math.IsInf(s.band.low, -1) || s.dense != nil {
		return false
	}
	x, z := s.point(sample)
	s.work += len(contacts)
	for i := range contacts {
		if c := &contacts[i]; c.first <= sample && sample <= c.last {
			if low, high, _ := c.span(x, z); low <= high && s.band.low <= high && high <= s.at.Y+StepHeight+slack {
				return false
			}
		}
	}
	s.bottomless = true
	return true
}
