package sim_test

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// drove is some carts that only their owner ever commands, so what they follow is what that player was last told.
type drove struct {
	owner       *testworld.Player
	carts       []components.EntityID
	asked, told int
	order       components.OrderID
	target      *wire.Place // nil for a routine
	checked     int
}

// The drove's ground is far from the village, on the corner of four regions.
const droveX, droveZ = -64, 128

func (s *sim) furnishDrove() {
	s.drove.owner = s.Join("drover")
	s.drove.carts = s.drove.owner.Carts(5, droveX, droveZ)
}

func (s *sim) drive() {
	d := &s.drove
	place := func() *wire.Place {
		return testworld.At(droveX+float64(s.random.IntN(41)-20), droveZ+float64(s.random.IntN(41)-20))
	}
	target := place()
	var asked wire.Action = &wire.MoveGroup{Members: testworld.These(d.carts...), Target: target}
	if s.random.IntN(2) == 0 {
		asked, target = &wire.SetRoutine{
			Members: testworld.These(d.carts...), Random: s.random.IntN(2) == 0,
			Places: []wire.RoutinePlace{{Place: *target}, {Place: *place(), WaitSeconds: 1}, {Place: *place()}},
		}, nil
	}
	d.asked++
	number := d.asked
	s.ask(d.owner, asked, func(result wire.Result) { d.told, d.order, d.target = number, result.OrderID, target })
}

// ordersHold holds that the last order is still followed, or has been carried out. It is called with the lock held.
func (s *sim) ordersHold(stored map[components.EntityID]components.Entity) {
	d := &s.drove
	if d.told == 0 || d.told < d.asked { // a later one may or may not have been taken
		return
	}
	for _, id := range d.carts {
		set := stored[id].Components
		m, at := set.Movement, geom.Flat(set.Transform.Position)
		if m.Order != d.order && (d.target == nil || !m.Order.IsZero() ||
			!m.Blocked.Set && at.Sub(geom.Vec2{X: d.target.X, Z: d.target.Z}).Length() > 8) {
			s.t.Fatalf("order %v to %+v was acknowledged, and %v is at %v with %+v", d.order, d.target, id, at, *m)
		}
	}
	d.checked++
}
