package shipped

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/figure"
)

// bodySlots is the size of a player's or an agent's inventory.
const bodySlots = 32

func settler() *design.Design {
	s := newSketch(Settler, "Settler", "character")
	build := figure.Default()
	build.HeadRatio, build.ShoulderRatio, build.LegRatio, build.ArmRatio = 0.19, 0.29, 0.42, 0.36
	s.Parts = figure.Parts(build, figure.Outfit{
		Skin: rgb(0.80, 0.48, 0.32), Hair: rgb(0.16, 0.06, 0.02), Shirt: rgb(0.07, 0.27, 0.58),
		Trousers: rgb(0.24, 0.17, 0.10),
	})
	s.trim("hat_brim", cylinder, thatch, v(0, 0.075, -0.005), v(0.52, 0.022, 0.52)).on(figure.Head).turned(-14, 0,
		0).painted(rgb(0.85, 0.62, 0.22))
	s.trim("hat_crown", sphere, thatch, v(0, 0.01, -0.015),
		v(0.36, 0.26, 0.36)).on("hat_brim").painted(rgb(0.85, 0.62, 0.22))
	s.trim("hat_band", torus, cloth, v(0, 0.03, -0.015), v(0.39, 0.05, 0.39)).on("hat_brim").painted(red)
	s.trim("scarf", torus, cloth, v(0, 0.265, 0), v(0.25, 0.075, 0.25)).on(figure.Torso).painted(red)
	s.trim("pack", beveled, leather, v(0, 0, -0.19), v(0.3, 0.36, 0.18)).on(figure.Torso).painted(rgb(0.36, 0.17, 0.06))
	s.trim("bedroll", cylinder, cloth, v(0, 0.22, -0.02), v(0.13, 0.42, 0.13)).on("pack").turned(0, 0,
		90).painted(rgb(0.16, 0.34, 0.14))
	for side, x := range sides {
		s.trim("strap"+side, cube, leather, v(x*0.1, 0.02, 0), v(0.04, 0.42, 0.25)).on(figure.Torso)
	}
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 4}
	s.Components.Inventory = &components.Inventory{Slots: bodySlots}
	return s.Design
}

func townsfolk() *design.Design {
	s := newSketch(Townsfolk, "Townsfolk", "character")
	hair := rgb(0.05, 0.025, 0.02)
	s.Parts = figure.Parts(
		figure.Proportions{
			HeightMeters: 1.62, HeadRatio: 0.2, ShoulderRatio: 0.27, HipRatio: 0.2, LegRatio: 0.42, ArmRatio: 0.35,
		},
		figure.Outfit{Skin: rgb(0.50, 0.26, 0.14), Hair: hair, Shirt: rgb(0.88, 0.50, 0.07), Trousers: teal},
	)
	s.trim("bun", sphere, leather, v(0, 0.19, -0.1), ball(0.15)).on(figure.Head).painted(hair)
	s.trim("collar", torus, cloth, v(0, 0.235, 0), v(0.22, 0.05, 0.21)).on(figure.Torso).painted(cream)
	s.trim("apron", beveled, cloth, v(0, -0.09, 0.115), v(0.25, 0.34, 0.03)).on(figure.Root).painted(cream)
	for i := range 2 {
		s.trim(numbered("button", i), sphere, wood, v(0, 0.1-0.12*float64(i), 0.11), ball(0.035)).on(figure.Torso)
	}
	s.Components.Movement = &components.Movement{
		SpeedMetersPerSecond: components.DefaultWalkSpeedMetersPerSecond, WanderRadiusMeters: 16,
	}
	return s.Design
}

func robot() *design.Design {
	s := newSketch(Robot, "Robot", "robot")
	glow := rgb(0.2, 0.95, 0.85)
	s.trim(figure.Root, beveled, darkMetal, v(0, 0.58, 0), v(0.36, 0.16, 0.26)).tagged()
	s.trim(figure.Torso, beveled, plastic, v(0, 0.28, 0), v(0.52, 0.46, 0.38)).on(figure.Root).tagged()
	s.trim("panel", beveled, plastic, v(0, 0, 0.19), v(0.3, 0.22, 0.04)).on(figure.Torso).painted(orange)
	s.trim("dial", cylinder, light, v(0, 0, 0.02), v(0.11, 0.03, 0.11)).on("panel").turned(90, 0, 0).painted(glow)
	s.trim("battery", beveled, plastic, v(0, 0, -0.23), v(0.3, 0.3, 0.14)).on(figure.Torso).painted(orange)
	s.trim("neck", cylinder, darkMetal, v(0, 0.26, 0), v(0.14, 0.14, 0.14)).on(figure.Torso)
	s.trim(figure.Head, beveled, plastic, v(0, 0.48, 0), v(0.54, 0.38, 0.4)).on(figure.Torso).tagged()
	s.trim("visor", beveled, darkMetal, v(0, 0, 0.18), v(0.41, 0.24, 0.08)).on(figure.Head)
	s.trim("smile", cube, light, v(0, -0.07, 0.04), v(0.08, 0.016, 0.02)).on("visor").painted(glow)
	s.trim("aerial", cylinder, metal, v(0, 0.26, 0), v(0.025, 0.18, 0.025)).on(figure.Head)
	s.trim("aerial_tip", sphere, light, v(0, 0.11, 0), ball(0.08)).on("aerial").painted(orange)
	for side, x := range sides {
		s.trim("eye"+side, sphere, light, v(x*0.1, 0.02, 0.04), v(0.07, 0.1, 0.03)).on("visor").painted(glow)
		s.trim("ear"+side, cylinder, plastic, v(x*0.28, 0, 0), v(0.17, 0.07, 0.17)).on(figure.Head).turned(0, 0,
			90).painted(orange)
		s.trim("shoulder"+side, sphere, plastic, v(x*0.3, 0.13, 0), ball(0.16)).on(figure.Torso).painted(orange)
		s.trim("upper_arm"+side, capsule, darkMetal, v(x*0.335, 0.02, 0), v(0.08, 0.26, 0.08)).on(figure.Torso).turned(0, 0,
			x*10).tagged()
		s.trim("lower_arm"+side, capsule, plastic, v(0, -0.2, 0), v(0.13, 0.24, 0.13)).on("upper_arm" + side).tagged()
		s.trim("hand"+side, sphere, darkMetal, v(0, -0.14, 0), ball(0.11)).on("lower_arm" + side)
		s.trim("upper_leg"+side, capsule, darkMetal, v(x*0.11, -0.16, 0), v(0.1, 0.28, 0.1)).on(figure.Root).tagged()
		s.trim("lower_leg"+side, capsule, plastic, v(0, -0.21, 0), v(0.16, 0.32, 0.16)).on("upper_leg" + side).tagged()
		s.trim("foot"+side, beveled, plastic, v(0, -0.16, 0.04), v(0.18, 0.1, 0.28)).on("lower_leg" + side).painted(orange)
	}
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 3}
	s.Components.Physics = &components.Physics{MassKilograms: 90, Gravity: components.EarthGravity}
	s.Components.Inventory = &components.Inventory{Slots: bodySlots}
	return s.Design
}

func sheep() *design.Design {
	s := newSketch(Sheep, "Sheep", "animal")
	wool := rgb(0.96, 0.93, 0.86)
	s.trim(figure.Torso, sphere, cloth, v(0, 0.62, 0), v(0.74, 0.66, 1.02)).painted(wool).tagged()
	for corner, at := range corners {
		s.trim("curl"+corner, sphere, cloth, v(at.X*0.2, 0.03, at.Z*0.24), ball(0.46)).on(figure.Torso).painted(wool)
		s.trim("leg"+corner, cylinder, leather, v(at.X*0.18, -0.4, at.Z*0.25),
			v(0.1, 0.44, 0.1)).on(figure.Torso).painted(soot).tagged()
	}
	for end, z := range ends {
		s.trim("curl"+end, sphere, cloth, v(0, 0.19, z*0.18), ball(0.42)).on(figure.Torso).painted(wool)
	}
	s.trim("tail", sphere, cloth, v(0, 0.1, -0.54), ball(0.18)).on(figure.Torso).painted(wool)
	s.trim(figure.Head, sphere, leather, v(0, 0.2, 0.57), v(0.3, 0.31, 0.4)).on(figure.Torso).turned(20, 0,
		0).painted(soot).tagged()
	s.trim("forelock", sphere, cloth, v(0, 0.14, -0.05), v(0.27, 0.17, 0.25)).on(figure.Head).painted(wool)
	s.trim("nose", sphere, leather, v(0, 0.01, 0.19), v(0.08, 0.05, 0.04)).on(figure.Head).painted(rgb(0.8, 0.36, 0.36))
	s.trim("bell", sphere, gold, v(0, -0.02, 0.51), ball(0.1)).on(figure.Torso)
	for side, x := range sides {
		s.trim("curl"+side, sphere, cloth, v(x*0.23, 0.07, 0), ball(0.42)).on(figure.Torso).painted(wool)
		s.trim("ear"+side, sphere, leather, v(x*0.2, 0.04, -0.05), v(0.2, 0.07, 0.1)).on(figure.Head).turned(0, 0,
			-x*20).painted(soot)
		s.trim("eye"+side, sphere, plastic, v(x*0.075, 0.08, 0.11), ball(0.075)).on(figure.Head).painted(rgb(1, 1, 1))
		s.trim("pupil"+side, sphere, darkMetal, v(x*0.006, 0.008, 0.026), ball(0.04)).on("eye" + side)
	}
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 0.8, WanderRadiusMeters: 8}
	s.Components.Physics = &components.Physics{MassKilograms: 60, Gravity: components.EarthGravity}
	return s.Design
}
