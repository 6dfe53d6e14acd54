package gravity

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// Unsettle has the heavy things in an area looked at, after a solid has come or gone there.
func (s *System) Unsettle(area geom.Rect) {
	for chunk := range s.host.ChunksOver(area) {
		s.shaken.Add(chunk, area)
	}
	s.weighAt(s.host.Now())
}

// findUnsettled queues a chunk's heavy things that are in an area.
func (s *System) findUnsettled(chunk components.Chunk, area geom.Rect) {
	for e := range s.host.In(chunk) {
		if s.host.Spend(1); s.Physics.Get(e) == nil || s.queued[e] {
			continue
		}
		if !s.Movements.Has(e) {
			s.host.Spend(5)
			if box := s.host.Box(e); box.Footprint().Touches(area) {
				s.WeighLater(e)
			}
		} else if at := s.restingPlace(e); area.Holds(at.X, at.Z) {
			s.WeighLater(e)
		}
	}
}

// restingPlace returns where a walker is or will next be at rest. One in mid-leg is for Disturb to deal with.
func (s *System) restingPlace(e ecs.Entity) components.Vec3 {
	if target := s.Movements.Target(e); target.Set {
		return target.Value
	}
	return s.Transforms.Get(e).Position
}

// WeighLater has a thing looked at for what holds it up.
func (s *System) WeighLater(e ecs.Entity) {
	if s.Physics.Get(e) == nil || s.queued[e] {
		return
	}
	s.queued[e] = true
	s.unsettled.Add(s.host.PlayerOf(e), e)
	s.weighAt(s.host.Now())
}

func (s *System) weighAt(tick components.Ticks) {
	if !s.weighing {
		s.weighing = true
		s.host.At(tick, s.weighSome)
	}
}

// weighSome is a tick's weighing, in which players take turns.
func (s *System) weighSome() {
	searched, weighed := time.Duration(0), time.Duration(0)
	for count := 0; count < weighingsPerTick && weighed < weighingWork; count++ {
		began := s.host.Work()
		for s.shaken.Len() > 0 && searched+s.host.Work()-began < weighingWork {
			s.findUnsettled(s.shaken.Take())
		}
		searched, began = searched+s.host.Work()-began, s.host.Work()
		if s.unsettled.Len() == 0 {
			break
		}
		s.unsettled.Serve(func(e ecs.Entity) bool {
			if s.World.Alive(e) {
				s.weigh(e)
			}
			delete(s.queued, e)
			return true
		})
		weighed += s.host.Work() - began
	}
	if s.weighing = false; s.unsettled.Len()+s.shaken.Len() > 0 {
		s.weighAt(s.host.Now() + 1)
	}
}

// weigh starts a thing's fall if nothing holds it up, or aims its fall anew.
func (s *System) weigh(e ecs.Entity) {
	at := s.host.Position(e)
	if s.Movements.Get(e).Flying || s.host.Riding(e) {
		return
	}
	if physics := s.Physics.Get(e); physics.Fall.Set {
		// What has just landed under it is looked for from where it was a tick ago.
		at.Y = Height(physics, s.host.Now()-1) + restMeters
		if floor := min(s.floorUnder(e, at), physics.Fall.Value.FromY); floor != physics.Fall.Value.ToY {
			physics.Fall.Value.ToY = floor
			s.aim(e)
		}
	} else if floor := s.floorUnder(e, at); floor < at.Y-restMeters {
		if s.Movements.Has(e) {
			s.host.Pause(e)
		}
		s.Fall(e, floor, s.host.Now())
		s.host.ClearAway(e)
	}
}

// floorUnder returns the height at which a thing would rest: a walker by its feet, any other on the highest solid
// under its bounds.
func (s *System) floorUnder(e ecs.Entity, at components.Vec3) float64 {
	if s.Movements.Has(e) {
		standing, _ := s.Solids.Surface(at, components.OwnerID{})
		return standing.Y
	}
	box, floor := s.host.Box(e), s.Terrain.HeightAt(at.X, at.Z)
	for i, began := 0, s.host.Work(); i < 9 && floor < at.Y-restMeters; i++ {
		if s.host.Work()-began > floorWork {
			return at.Y // among so many solids, it is taken to be held
		}
		p := box.ToWorld(components.Vec3{
			X: box.Min.X + (box.Max.X-box.Min.X)*float64(i%3)/2, Z: box.Min.Z + (box.Max.Z-box.Min.Z)*float64(i/3)/2,
		})
		p.Y = at.Y + restMeters
		floor = max(floor, s.Solids.Top(p, s.host.IDOf(e)))
	}
	return components.Round(floor)
}
