package shipped

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// bodySlots is the size of a player's or an agent's inventory.
const bodySlots = 32

func settler() *design.Design {
	s := newSketch(Settler, "Settler", "character")
	s.trim("body", beveled, cloth, v(0, 0.75, 0), v(0.45, 1.5, 0.25))
	s.trim("head", sphere, skin, v(0, 1.62, 0), v(0.26, 0.26, 0.26))
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 4}
	s.Components.Inventory = &components.Inventory{Slots: bodySlots}
	return s.Design
}

func townsfolk() *design.Design {
	s := newSketch(Townsfolk, "Townsfolk", "character")
	s.Parts = settler().Parts
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: components.DefaultWalkSpeedMetersPerSecond, WanderRadiusMeters: 16}
	return s.Design
}

func robot() *design.Design {
	s := newSketch(Robot, "Robot", "robot")
	s.trim("body", beveled, metal, v(0, 0.7, 0), v(0.5, 1.4, 0.4))
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 3}
	s.Components.Inventory = &components.Inventory{Slots: bodySlots}
	return s.Design
}
