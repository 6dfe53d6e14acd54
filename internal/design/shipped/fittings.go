package shipped

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

func crate() *design.Design {
	s := newSketch(Crate, "Crate", "container")
	s.solid("box", cube, wood, v(0, 0.45, 0), v(0.9, 0.9, 0.9)).painted(pine)
	batten := rgb(0.33, 0.16, 0.06)
	for corner, at := range corners {
		s.trim("post"+corner, cube, wood, v(at.X*0.42, 0.465, at.Z*0.42), v(0.13, 0.93, 0.13)).painted(batten)
	}
	for i, at := range []vec{v(0, 0, 0.44), v(0.44, 0, 0), v(0, 0, -0.44), v(-0.44, 0, 0)} {
		yaw := 90 * float64(i)
		s.trim(numbered("rim", i), cube, wood, v(at.X, 0.41, at.Z), v(0.76, 0.12, 0.07)).on("box").turned(0, yaw,
			0).painted(batten)
		s.trim(numbered("skirt", i), cube, wood, v(at.X, -0.39, at.Z), v(0.76, 0.12, 0.07)).on("box").turned(0, yaw,
			0).painted(batten)
		s.trim(numbered("brace", i), cube, wood, at, v(1.02, 0.11, 0.056)).on("box").turned(0, yaw, 44).painted(batten)
	}
	for i := range 3 {
		s.trim(numbered("seam", i), cube, darkWood, v(0.2*float64(i-1), 0.45, 0), v(0.012, 0.006, 0.82)).on("box")
	}
	s.Components.Inventory = &components.Inventory{Slots: 16, Stacks: []components.Stack{{Item: "plank", Count: 10}}}
	return s.Design
}

func lamp() *design.Design {
	s := newSketch(Lamp, "Lamp", "lamp")
	s.trim("plinth", cylinder, stone, v(0, -0.05, 0), v(0.6, 0.34, 0.6))
	s.solid("post", cylinder, metal, v(0, 1.3, 0), v(0.12, 2.4, 0.12)).painted(green)
	s.trim("foot", capsule, metal, v(0, 0.35, 0), v(0.26, 0.8, 0.26)).painted(green)
	for i, y := range []float64{0.76, 2.34} {
		s.trim(numbered("ring", i), torus, gold, v(0, y, 0), v(0.22, 0.06, 0.22))
	}
	s.trim("cup", pyramid, metal, v(0, 2.48, 0), v(0.46, 0.2, 0.46)).turned(180, 0, 0).painted(green)
	s.trim("light", cube, light, v(0, 2.8, 0), v(0.38, 0.46, 0.38)).tagged()
	for corner, at := range corners {
		s.trim("bar"+corner, cube, metal, v(at.X*0.19, 0, at.Z*0.19), v(0.04, 0.46, 0.04)).on("light").painted(green)
	}
	s.trim("hood", pyramid, metal, v(0, 3.16, 0), v(0.62, 0.28, 0.62)).painted(green)
	s.trim("finial", sphere, gold, v(0, 3.32, 0), ball(0.11))
	s.trim("arm", cylinder, metal, v(0, 2.15, 0), v(0.04, 0.9, 0.04)).turned(0, 0, 90).painted(green)
	for side, x := range sides {
		s.trim("chain"+side, cylinder, darkMetal, v(x*0.4, 2.03, 0), v(0.016, 0.24, 0.016))
		s.trim("basket"+side, cone, wood, v(x*0.4, 1.7, 0), v(0.28, 0.22, 0.28)).turned(180, 0, 0)
		s.trim("leaves"+side, sphere, leaves, v(x*0.4, 1.84, 0), v(0.32, 0.2, 0.32))
		for i, at := range []vec{v(0.1, 0.05, 0.08), v(-0.09, 0.05, 0.09), v(0, 0.06, -0.12)} {
			s.trim(numbered("flower"+side, i), sphere, leaves, at, ball(0.09)).on("leaves" + side).painted(red)
		}
	}
	s.usable("Switch", "Turn it on or off")
	return s.Design
}

func solarPanel() *design.Design {
	s := newSketch(SolarPanel, "Solar Panel", "generator")
	s.trim("footing", beveled, concrete, v(0, -0.05, 0), v(1.3, 0.34, 0.9))
	s.solid("post", cylinder, metal, v(0, 0.75, 0), v(0.16, 1.3, 0.16))
	s.solid("battery", beveled, plastic, v(0.2, 0.33, 0.2), v(0.6, 0.44, 0.36)).painted(orange)
	s.trim("gauge", cube, darkMetal, v(0, 0.03, 0.18), v(0.4, 0.14, 0.02)).on("battery")
	for i := range 3 {
		s.trim(numbered("charge", i), cube, light, v(0.12*float64(i-1), 0, 0.01),
			v(0.09, 0.08, 0.02)).on("gauge").painted(rgb(0.25, 0.95, 0.2))
	}
	s.solid("panel", beveled, plastic, v(0, 1.42, 0), v(2.3, 0.08, 1.5)).turned(32, 0, 0).tagged()
	s.trim("pivot", cylinder, darkMetal, v(0, -0.09, 0), v(0.16, 0.7, 0.16)).on("panel").turned(0, 0, 90)
	for i := range 15 {
		column, row := i%5, i/5
		blue := rgb(navy.R, 0.07+0.015*float64((column+row)%3), 0.28+0.06*float64((column+row)%3))
		s.trim(numbered("cell", i), cube, glass, v(0.44*float64(column-2), 0.04, 0.46*float64(row-1)),
			v(0.41, 0.02, 0.43)).on("panel").painted(blue)
	}
	s.Components.EnergyProducer = &components.EnergyProducer{Watts: 400}
	s.Components.EnergyStorage = &components.EnergyStorage{CapacityJoules: 3.6e6}
	s.Shows = []components.Readout{{Label: "Charge", Kind: components.ReadoutBar, Source: components.SourceEnergy}}
	return s.Design
}

// door fits the House's doorway. Its leaf is one part with all that hangs on it, so that it can be swung or hidden.
func door() *design.Design {
	s := newSketch(Door, "Door", "door")
	s.solid("sill", cube, stone, v(0, -0.1, 0), v(1.9, 0.4, 0.6))
	s.solid("lintel", beveled, darkWood, v(0, 2.5, 0), v(1.9, 0.24, 0.36))
	s.solid("leaf", cube, wood, v(0, 1.24, 0), v(1.3, 2.28, 0.1)).painted(red).tagged()
	for side, x := range sides {
		s.solid("jamb"+side, cube, darkWood, v(x*0.74, 1.25, 0), v(0.18, 2.3, 0.28))
		s.trim("panel"+side, beveled, wood, v(x*0.27, -0.6, 0), v(0.4, 0.7, 0.2)).on("leaf").painted(rgb(0.48, 0.04, 0.03))
	}
	s.trim("porthole", torus, gold, v(0, 0.55, 0), v(0.62, 0.2, 0.62)).on("leaf").turned(90, 0, 0)
	s.trim("pane", cylinder, glass, vec{}, v(0.36, 0.2, 0.36)).on("porthole").painted(pane)
	s.trim("letterbox", beveled, gold, v(0, -0.05, 0.05), v(0.38, 0.1, 0.04)).on("leaf")
	for end, z := range ends {
		s.trim("knob"+end, sphere, gold, v(0.5, -0.08, z*0.1), ball(0.12)).on("leaf")
	}
	s.usable("Open", "It shuts again by itself")
	return s.Design
}
