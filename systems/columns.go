package systems

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/walk"
)

// columns keeps walkers unpacked, so that the program that owns the tables can read and write their movements.
type columns struct {
	movements *ecs.Component[components.Movement]
	legs      *ecs.Component[walk.Leg]
}

func (c columns) Mask() ecs.Mask { return c.movements.Mask() | c.legs.Mask() }

func (c columns) Load(e ecs.Entity) walk.State {
	return walk.State{Movement: *c.movements.Get(e), Leg: *c.legs.Get(e)}
}

func (c columns) Store(e ecs.Entity, s walk.State) {
	*c.movements.Get(e), *c.legs.Get(e) = s.Movement, s.Leg
}

func (c columns) Target(e ecs.Entity) (target components.Optional[components.Vec3]) {
	if m := c.movements.Get(e); m != nil {
		target = m.Target
	}
	return target
}
