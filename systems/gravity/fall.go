package gravity

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// Falling reports whether a thing is in the air.
func (s *System) Falling(e ecs.Entity) bool {
	physics := s.Physics.Get(e)
	return physics != nil && physics.Fall.Set
}

// Fall starts a thing on its way down to a height.
func (s *System) Fall(e ecs.Entity, toY float64, at components.Ticks) {
	s.Physics.Get(e).Fall = components.Some(components.Fall{FromY: s.Transforms.Get(e).Position.Y, ToY: toY, Since: at})
	s.aim(e)
}

// aim has a falling thing land.
func (s *System) aim(e ecs.Entity) {
	s.Physics.Get(e).Grounded = false
	s.host.Changed(e, components.KindPhysics)
	s.awaitLanding(e)
}

// awaitLanding gives a falling thing its timer, in place of any that it had.
func (s *System) awaitLanding(e ecs.Entity) {
	s.lastAim++
	s.airborne[e] = s.lastAim
	aim := s.lastAim
	s.host.AppointWhile(e, s.landing(e), s.land, func() bool { return s.airborne[e] == aim })
}

func (s *System) landing(e ecs.Entity) components.Ticks {
	physics := s.Physics.Get(e)
	fall := physics.Fall.Value
	return fall.Since + max(
		1, components.Ticks(math.Ceil(math.Sqrt(2*(fall.FromY-fall.ToY)/physics.Gravity)*components.TicksPerSecond)),
	)
}

// Height returns the height of a falling thing.
func Height(physics *components.Physics, now components.Ticks) float64 {
	fall := physics.Fall.Value
	seconds := max(0, now-fall.Since).Seconds()
	return max(fall.ToY, components.Round(fall.FromY-physics.Gravity*seconds*seconds/2))
}

func (s *System) land(e ecs.Entity) {
	if !s.Falling(e) || s.landing(e) > s.host.Now() { // it was put down elsewhere, or aimed anew
		return
	}
	at, fall := s.landing(e), s.Physics.Get(e).Fall.Value
	if hurt := (fall.FromY - fall.ToY - SafeFallMeters) * HurtPerMeter; hurt > 0 && s.Healths.Get(e) != nil {
		health := s.Healths.Get(e).At(at)
		if health.Current = components.Round(health.Current - hurt); health.Current <= 0 {
			if !s.host.Revive(e) {
				s.host.AppointWhile(e, s.host.Now()+1, s.land, nil)
			}
			return
		}
		*s.Healths.Get(e) = health
		s.host.Changed(e, components.KindHealth)
	}
	s.Transforms.Get(e).Position.Y = fall.ToY
	s.Ground(e)
	s.host.Changed(e, components.KindTransform)
	s.host.Restrain(e, at)
	s.host.SetUp(e)
}

// Ground ends a thing's fall, if it has one.
func (s *System) Ground(e ecs.Entity) {
	if s.Falling(e) {
		physics := s.Physics.Get(e)
		physics.Fall, physics.Grounded = components.Optional[components.Fall]{}, true
		delete(s.airborne, e)
		s.host.Changed(e, components.KindPhysics)
	}
}
