package geom

import (
	"math"

	"github.com/throng/throng/components"
)

// stand puts the walker on the surface at its start, and notes the trouble that it may walk out of.
func (s *sweep) stand(contacts []contact, hazard bool) {
	x, z := s.From.X, s.From.Z
	floor := s.floorAt(x, z)
	support, reach := floor, max(s.From.Y, floor)+StepHeight+slack
	if s.dense != nil {
		support = max(floor, s.From.Y)
	}
	for i := range contacts {
		if c := &contacts[i]; c.first == 0 {
			if low, high, _ := c.span(x, z); low <= high && high <= reach {
				support = max(support, high)
			}
		}
	}
	s.From.Y = components.Round(support)
	if s.at = s.From; hazard {
		s.escaping = s.troubleAt(s.at, support == floor)
	}
	s.plain = support == floor && s.escaping == trouble{}
}

// judge holds the rules of walking. It moves the sweep on to a sample, or says what is in the way.
func (s *sweep) judge(contacts []contact, sample int) components.Blocked {
	x, z := s.point(sample)
	feet := s.at.Y
	floor := s.floorAt(x, z)
	support, onTerrain, climbing := floor, true, false

	ceiling, blocker := math.Inf(1), (*Obstacle)(nil)
	// A dense place is solid from without. One who is in it keeps their height, and walks out through whatever is there.
	if s.dense != nil {
		if !s.escaping.dense {
			return components.Blocked{Reason: components.BlockSolid, Entity: s.dense.Entity}
		}
		support = max(floor, feet)
	}
	s.work += sampleWork + len(contacts)/2
	for i := range contacts {
		c := &contacts[i]
		if sample < c.first || sample > c.last {
			continue
		}
		low, high, steep := c.span(x, z)
		s.work += 1 + c.solid.planes()/4
		switch {
		case low > high || high <= floor:
		case high <= feet+StepHeight+slack:
			if high > support {
				// A steep face is a step if the whole solid is no higher than one.
				climbing = steep && high > feet && c.obstacle.At.Y+c.solid.top > feet+StepHeight+slack && c.rises(s.at, high)
				support, onTerrain = high, false
			}
		case low < ceiling && !s.escaping.dense && !c.engulfs(s.From):
			ceiling, blocker = low, c.obstacle
		}
	}
	to := Vec3{X: x, Y: components.Round(support), Z: z}
	if ceiling < max(to.Y, feet)+Headroom-slack {
		return components.Blocked{Reason: components.BlockSolid, Entity: blocker.Entity}
	}

	found, drops := s.troubleAt(to, onTerrain), to.Y < feet-StepHeight-slack && !s.escaping.steep
	switch border := s.border(found); {
	case border != components.BlockNone:
		return components.Blocked{Reason: border}
	case found.deep && !s.escaping.deep:
		return components.Blocked{Reason: components.BlockWater}
	case found.steep && !s.escaping.steep, climbing, s.Careful && drops:
		return components.Blocked{Reason: components.BlockSlope}
	case s.Heavy && drops:
		to.Y, s.hanging = feet, true
	}
	s.at, s.escaping, s.plain = to, found, onTerrain && found == trouble{}
	return components.Blocked{}
}

// border returns which of the bounds that hold in the air too is being crossed.
func (s *sweep) border(found trouble) components.BlockReason {
	switch {
	case found.outside && !s.escaping.outside:
		return components.BlockWorldEdge
	case !found.barrier.IsZero() && found.barrier != s.escaping.barrier:
		return components.BlockClosedLand
	}
	return components.BlockNone
}

// fly is judge for a flight.
func (s *sweep) fly(x, z float64, sample int) components.Blocked {
	to := Vec3{X: x, Y: s.From.Y, Z: z}
	found := s.troubleAt(to, false)
	if border := s.border(found); sample > 0 && border != components.BlockNone {
		return components.Blocked{Reason: border}
	}
	s.at, s.escaping = to, found
	return components.Blocked{}
}

func (s *sweep) troubleAt(at Vec3, onTerrain bool) trouble {
	g, t := s.ground, s.tile
	found := trouble{outside: !g.world.Holds(at.X, at.Z), deep: at.Y < -WadeDepth, dense: s.dense != nil}
	if onTerrain {
		u, v := g.onPatch(t, at.X, at.Z)
		found.steep = g.steep(t, u, v)
	}
	if t.fenced {
		found.barrier = g.land.Barrier(t.chunk, s.Who)
	}
	return found
}

// span is Solid.span in the world's frame.
func (c *contact) span(x, z float64) (low, high float64, steep bool) {
	o := c.obstacle
	low, high, steep = c.solid.span(o.turnIn(x-o.At.X, z-o.At.Z))
	return low + o.At.Y, high + o.At.Y, steep
}

// rises reports whether the solid is lower than high at the place that a walker comes from. One who walks out of a
// steep solid meets its face from within, on the way down.
func (c *contact) rises(from Vec3, high float64) bool {
	low, before, _ := c.span(from.X, from.Z)
	return low > before || before < high
}

// engulfs reports whether a walker standing at a place overlaps the solid, and so may walk out through it.
func (c *contact) engulfs(feet Vec3) bool {
	low, high, _ := c.span(feet.X, feet.Z)
	return low <= high && high > feet.Y+StepHeight+slack && low < feet.Y+Headroom-slack
}

// Surface returns where a walker put down at a place stands: on the highest surface no more than a step above
// at.Y, or on the terrain. It also reports whether the walker has room there and could have walked there.
func (g *Ground) Surface(at Vec3, who components.OwnerID) (standing Vec3, free bool) {
	s := g.sweepAt(at, who)
	contacts, _ := s.find(0, 0)
	if s.leavesBand(contacts, 0) {
		contacts, _ = s.find(0, 0)
	}
	s.stand(contacts, true)
	g.work += s.work
	for i := range contacts {
		if low, high, _ := contacts[i].span(at.X, at.Z); low <= high && high > s.at.Y+slack && low < s.at.Y+Headroom-slack {
			return s.at, false
		}
	}
	return s.at, s.escaping == trouble{}
}

// sweepAt returns a sweep that has only a start.
func (g *Ground) sweepAt(at Vec3, who components.OwnerID) sweep {
	s := g.newSweep(Walk{From: at, Who: who})
	chunk, index := locate(g.cellAt(at.X, at.Z))
	s.line, s.tile = newRay(at.X, at.Z, 0, 0), g.walkable(chunk)
	s.cell = &s.tile.cells[index]
	return s
}

// Top returns the highest top of a solid at a place that is no higher than at.Y, or minus infinity. It leaves out
// one thing's own solids. A dense place holds up whatever is there.
func (g *Ground) Top(at Vec3, except components.EntityID) float64 {
	s, top := g.sweepAt(at, components.OwnerID{}), math.Inf(-1)
	for more := true; more; more, s.bottomless = top < s.band.low, true {
		contacts, _ := s.find(0, 0)
		if s.dense != nil {
			top = at.Y
		}
		for i := range contacts {
			if low, high, _ := contacts[i].span(at.X, at.Z); low <= high && high <= at.Y &&
				contacts[i].obstacle.Entity != except {
				top = max(top, high)
			}
		}
	}
	g.work += s.work
	return top
}
