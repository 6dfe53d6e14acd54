package shipped

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

func crate() *design.Design {
	s := newSketch(Crate, "Crate", "container")
	s.solid("box", cube, wood, v(0, 0.45, 0), v(0.9, 0.9, 0.9))
	s.Components.Inventory = &components.Inventory{Slots: 16, Stacks: []components.Stack{{Item: "plank", Count: 10}}}
	return s.Design
}

func hut() *design.Design {
	s := newSketch(Hut, "Hut", "building")
	s.solid("walls", cube, plaster, v(0, 1.05, 0), v(4, 3.1, 4))
	s.solid("roof", pyramid, thatch, v(0, 3.6, 0), v(4.6, 2, 4.6))
	return s.Design
}

func house() *design.Design {
	s := newSketch(House, "House", "building")
	s.solid("floor", cube, stone, v(0, -0.2, 0), v(8, 0.6, 8))
	s.solid("wall_back", cube, plaster, v(0, 1.6, -3.85), v(8, 3, 0.3))
	s.solid("wall_left", cube, plaster, v(3.85, 1.6, 0), v(0.3, 3, 7.4))
	s.solid("wall_right", cube, plaster, v(-3.85, 1.6, 0), v(0.3, 3, 7.4))
	s.solid("wall_front_left", cube, plaster, v(2.4, 1.6, 3.85), v(3.2, 3, 0.3))
	s.solid("wall_front_right", cube, plaster, v(-2.4, 1.6, 3.85), v(3.2, 3, 0.3))
	s.solid("lintel", cube, plaster, v(0, 2.85, 3.85), v(1.6, 0.5, 0.3))
	s.solid("roof", pyramid, roofTile, v(0, 4.4, 0), v(8.8, 2.6, 8.8))
	return s.Design
}
