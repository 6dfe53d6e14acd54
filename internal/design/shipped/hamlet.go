package shipped

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// hamlet is a well and its lanes, and includes all that stands round them.
func hamlet() *design.Design {
	s := newSketch(Hamlet, "Hamlet", "settlement")
	s.trim("green", cylinder, sand, v(0, -0.2, 0), v(7, 0.52, 7))
	s.solid("well", cylinder, stone, v(0, 0.35, 0), v(1.7, 0.7, 1.7))
	s.trim("coping", torus, stone, v(0, 0.75, 0), v(1.9, 0.3, 1.9))
	s.trim("water", cylinder, water, v(0, 0.72, 0), v(1.4, 0.08, 1.4))
	s.trim("well_roof", pyramid, roofTile, v(0, 2.7, 0), v(2.3, 0.9, 2.3))
	s.trim("windlass", cylinder, wood, v(0, 1.7, 0), v(0.16, 1.6, 0.16)).turned(0, 0, 90)
	for side, x := range sides {
		s.trim("well_post"+side, cube, darkWood, v(x*0.8, 1.55, 0), v(0.14, 1.5, 0.14))
	}
	for i, turns := range [][]vec{
		{v(0, 0, -6.6)},
		{v(-8.2, 0, 0)},
		{v(-4.5, 0, -3.5), v(-8, 0, -6), v(-10.5, 0, -8.5)},
		{v(5, 0, -2), v(8, 0, -4), v(9, 0, -6.8)},
		{v(-3, 0, 5), v(-5, 0, 7.2), v(-7.9, 0, 7.8)},
		{v(3, 0, 4), v(4, 0, 8), v(7, 0, 12)},
	} {
		s.ribbon(numbered("lane", i), sand, 1.7, 0.1, append([]vec{{}}, turns...)...).draped()
	}
	include := func(id components.BlueprintID, tag string, x, z, yaw float64) {
		s.Includes = append(s.Includes, design.Include{BlueprintID: id, Offset: v(x, 0, z), Rotation: v(0, yaw, 0), Tag: tag})
	}
	include(House, "house", 0, -11, 0)
	include(Door, "door", 0, -7.15, 0)
	include(FirstShop, "shop", -10, 0, 90)
	include(Windmill, "mill", -12, -10.2, 40)
	include(Hut, "east_hut", 9.8, -8.8, 0)
	include(Hut, "west_hut", -10, 7.1, 90)
	include(Lamp, "north_lamp", 2.2, -4.4, 0)
	include(Lamp, "south_lamp", 0.6, 4.6, 0)
	include(Crate, "store", -8.3, -3.1, 15)
	include(Townsfolk, "villager", 2.4, 0.8, 30)
	include(Townsfolk, "villager", -5.6, 0.2, 270)
	include(Sheep, "flock", 9, 2, 340)
	include(Sheep, "flock", 11.5, 0.4, 60)
	include(Sheep, "flock", 10.4, 4.8, 300)
	return s.Design
}
