package shipped

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// A building reaches half a metre under the ground, so that it shows no daylight beneath it on a slope.

// hut is built by the thousand, so only its walls and roof are solid.
func hut() *design.Design {
	s := newSketch(Hut, "Hut", "building")
	s.solid("walls", cube, plaster, v(0, 1.05, 0), v(4, 3.1, 4))
	s.solid("roof", pyramid, thatch, v(0, 3.6, 0), v(4.6, 2, 4.6))
	s.trim("eaves", cube, thatch, v(0, 2.52, 0), v(4.6, 0.16, 4.6)).painted(rgb(0.5, 0.32, 0.09))
	s.trim("roof_cap", pyramid, thatch, v(0, 4.3, 0), v(2.2, 0.95, 2.2)).painted(rgb(0.5, 0.32, 0.09))
	s.trim("plinth", cube, stone, v(0, -0.05, 0), v(4.12, 0.9, 4.12))
	for corner, at := range corners {
		s.trim("post"+corner, cube, darkWood, v(at.X*1.96, 1, at.Z*1.96), v(0.26, 3, 0.26))
	}
	s.trim("door_frame", cube, darkWood, v(-0.75, 1.05, 2.04), v(1.24, 2.1, 0.14))
	s.trim("door", cube, wood, v(0, -0.06, 0.05), v(1, 1.98, 0.1)).on("door_frame").painted(teal)
	s.trim("knob", sphere, gold, v(0.34, 0, 0.08), ball(0.11)).on("door")
	s.window("window_front", v(0.9, 1.5, 2), 0, 0.7, 0.7)
	s.flowerBox("window_front", 0.7, 0.7)
	for side, x := range sides {
		s.window("window"+side, v(x*2, 1.5, 0), x*90, 0.9, 0.7)
	}
	s.trim("chimney", cube, brick, v(1.45, 3.5, -0.7), v(0.5, 1.3, 0.5))
	s.trim("chimney_cap", cube, stone, v(0, 0.7, 0), v(0.64, 0.14, 0.64)).on("chimney")
	return s.Design
}

func house() *design.Design {
	s := newSketch(House, "House", "building")
	s.solid("floor", cube, stone, v(0, -0.2, 0), v(8, 0.6, 8))
	s.solid("wall_back", cube, plaster, v(0, 1.6, -3.85), v(8, 3, 0.3))
	s.solid("lintel", cube, plaster, v(0, 2.85, 3.85), v(1.6, 0.5, 0.3))
	s.roof(gable{eavesY: 3.1, width: 8, length: 8, rise: 2.9, overhang: 0.4, ends: plaster, cover: roofTile})
	s.trim("boards", cube, wood, v(0, 0.1, 0), v(7.5, 0.02, 7.5))
	s.trim("rug", cylinder, cloth, v(0, 0.11, 0.8), v(2.6, 0.02, 2.6)).painted(red)
	s.trim("beam", cube, darkWood, v(0, 3.1, 0), v(8.14, 0.22, 8.14))
	for corner, at := range corners {
		s.trim("post"+corner, cube, darkWood, v(at.X*3.94, 1.3, at.Z*3.94), v(0.3, 3.6, 0.3))
	}
	for side, x := range sides {
		s.solid("wall"+side, cube, plaster, v(x*3.85, 1.6, 0), v(0.3, 3, 7.4))
		s.solid("wall_front"+side, cube, plaster, v(x*2.4, 1.6, 3.85), v(3.2, 3, 0.3))
		s.trim("jamb"+side, cube, darkWood, v(x*0.87, 1.35, 3.87), v(0.18, 2.5, 0.46))
		s.window("front"+side, v(x*2.4, 1.75, 4), 0, 1.1, 1.1)
		s.shutters("front"+side, 1.1, 1.1, green)
		s.flowerBox("front"+side, 1.1, 1.1)
		s.window("back"+side, v(x*2, 1.75, -4), 180, 1.1, 1.1)
		for end, z := range ends {
			s.window("side"+end+side, v(x*4, 1.7, z*1.8), x*90, 1.1, 1.1)
			s.shutters("side"+end+side, 1.1, 1.1, green)
		}
	}
	for end, z := range ends {
		s.trim("attic"+end, torus, darkWood, v(0, 4.3, z*4.02), v(1.2, 0.18, 1.2)).turned(90, 0, 0)
		s.trim("attic_pane"+end, cylinder, light, vec{}, v(1, 0.08, 1)).on("attic" + end)
	}
	s.trim("chimney_breast", cube, brick, v(0, 1.55, -3.6), v(2, 2.9, 0.24))
	s.trim("mantel", cube, darkWood, v(0, 1.35, -3.52), v(2.2, 0.14, 0.36))
	s.trim("hearth", cube, darkMetal, v(0, 0.6, -3.5), v(1.1, 1, 0.1))
	s.trim("fire", cone, light, v(0, 0.42, -3.45), v(0.6, 0.62, 0.2)).painted(orange)
	s.trim("porch", wedge, roofTile, v(0, 2.78, 4.19), v(2.3, 0.4, 0.42))
	s.trim("step", cube, stone, v(0, -0.2, 4.19), v(2, 0.56, 0.42))
	s.trim("chimney", cube, brick, v(1.5, 5.5, -3.3), v(0.9, 2.2, 0.9))
	s.trim("chimney_cap", cube, stone, v(0, 1.15, 0), v(1.1, 0.18, 1.1)).on("chimney")
	s.trim("chimney_pot", cylinder, roofTile, v(0, 1.42, 0), v(0.36, 0.42, 0.36)).on("chimney")
	return s.Design
}

func windmill() *design.Design {
	s := newSketch(Windmill, "Windmill", "building")
	s.solid("base", cylinder, stone, v(0, 0.95, 0), v(4.6, 2.9, 4.6))
	s.solid("tower", cylinder, plaster, v(0, 3.7, 0), v(3.9, 2.6, 3.9))
	s.solid("loft", cylinder, plaster, v(0, 6.1, 0), v(3.3, 2.2, 3.3))
	s.trim("gallery", cylinder, darkWood, v(0, 2.45, 0), v(4.9, 0.2, 4.9))
	s.trim("band", cylinder, darkWood, v(0, 5.02, 0), v(4.05, 0.16, 4.05))
	s.trim("cap", cone, roofTile, v(0, 8.35, 0), v(4, 2.3, 4))
	s.trim("finial", sphere, gold, v(0, 9.55, 0), ball(0.32))
	s.trim("door_frame", cube, darkWood, v(0, 1.05, 2.2), v(1.3, 2.1, 0.36))
	s.trim("door", cube, wood, v(0, -0.06, 0.16), v(1.04, 1.98, 0.1)).on("door_frame").painted(red)
	s.trim("knob", sphere, gold, v(0.34, 0, 0.08), ball(0.12)).on("door")
	s.window("window_front", v(0, 3.7, 1.92), 0, 0.55, 0.8)
	for side, x := range sides {
		s.window("window"+side, v(x*1.92, 3.7, 0), x*90, 0.55, 0.8)
	}
	// Turning the hub about Z turns all four sails.
	s.trim("hub", sphere, darkWood, v(0, 6.9, 2.6), ball(0.7)).turned(0, 0, 25).tagged()
	s.trim("axle", cylinder, darkWood, v(0, 0, -0.7), v(0.34, 1.4, 0.34)).on("hub").turned(90, 0, 0)
	for i, at := range []vec{v(0, 2.2, 0), v(-2.2, 0, 0), v(0, -2.2, 0), v(2.2, 0, 0)} {
		spar := numbered("spar", i)
		s.trim(spar, cube, darkWood, at, v(0.15, 4.2, 0.15)).on("hub").turned(0, 0, 90*float64(i))
		s.trim(numbered("sail", i), cube, cloth, v(0.55, 0.4, 0),
			v(1, 3.2, 0.04)).on(spar).painted([]colour{rgb(1, 1, 1), yellow}[i%2])
		for j := range 4 {
			s.trim(numbered(spar+"_batten", j), cube, wood, v(0.55, 1.06*float64(j)-1.19, 0), v(1.08, 0.07, 0.15)).on(spar)
		}
	}
	s.Components.EnergyProducer = &components.EnergyProducer{Watts: 2000}
	s.Components.EnergyStorage = &components.EnergyStorage{CapacityJoules: 7.2e6}
	s.Shows = []components.Readout{{Label: "Charge", Kind: components.ReadoutBar, Source: components.SourceEnergy}}
	s.runs()
	return s.Design
}

func shop() *design.Design {
	s := newSketch(Shop, "Shop", "building")
	s.solid("floor", cube, stone, v(0, -0.2, 0.2), v(4.2, 0.6, 3.6))
	s.solid("wall_back", cube, plaster, v(0, 1.55, -1.4), v(4, 2.9, 0.2))
	s.solid("counter", cube, wood, v(0, 0.55, 1.2), v(3.6, 0.9, 0.6)).painted(green)
	s.trim("counter_top", cube, wood, v(0, 0.48, 0.05), v(3.6, 0.08, 0.86)).on("counter").painted(pine)
	s.roof(gable{eavesY: 3, width: 4, length: 3, rise: 1.4, overhang: 0.3, ends: plaster, cover: roofTile})
	for side, x := range sides {
		s.solid("wall"+side, cube, plaster, v(x*1.9, 1.55, 0.1), v(0.2, 2.9, 2.8))
		s.trim("post"+side, cube, darkWood, v(x*1.92, 1.55, 1.46), v(0.28, 2.9, 0.2))
		s.window("window"+side, v(x*2, 1.7, -0.1), x*90, 0.8, 0.8)
		s.shutters("window"+side, 0.8, 0.8, green)
	}
	for i := range 7 {
		stripe, paint := numbered("awning", i), []colour{red, cream}[i%2]
		s.trim(stripe, cube, cloth, v(0.51*float64(i-3), 2.8, 1.95), v(0.51, 0.05, 1.1)).turned(24, 0, 0).painted(paint)
		s.trim(stripe+"_flap", cube, cloth, v(0, -0.09, 0.58), v(0.51, 0.22, 0.03)).on(stripe).turned(-24, 0,
			0).painted(paint)
	}
	s.trim("sign", cylinder, wood, v(0, 3.55, 1.52), v(0.8, 0.1, 0.8)).turned(90, 0, 0).painted(green)
	s.trim("coin", torus, gold, v(0, 0.06, 0), v(0.5, 0.12, 0.5)).on("sign")
	s.trim("shelf", cube, wood, v(0, 1.6, -1.12), v(3.6, 0.06, 0.4))
	for i, paint := range []colour{red, yellow, rgb(0.25, 0.55, 0.08)} {
		tray := numbered("tray", i)
		s.trim(tray, cube, wood, v(1.1*float64(i-1), 1.14, 1.32), v(0.86, 0.16, 0.56))
		for j := range 6 {
			s.trim(numbered(tray+"_fruit", j), sphere, leaves, v(0.26*float64(j%3-1), 0.14, 0.25*float64(j/3)-0.125),
				ball(0.25)).on(tray).painted(paint)
		}
		s.trim(numbered("jar", i), capsule, glass, v(1.1*float64(i-1), 0.19, 0),
			v(0.26, 0.38, 0.26)).on("shelf").painted(paint)
	}
	s.Components.Inventory = &components.Inventory{Slots: 32, Stacks: []components.Stack{
		{Item: "bread", Count: 1000}, {Slot: 1, Item: "lantern", Count: 200}, {Slot: 2, Item: "rope", Count: 200},
	}}
	s.usable("Trade", "See what its keeper has for sale")
	return s.Design
}

// tower has a gallery at each height where a Lift stops. Its Lift is in the middle, so both stand on the same ground.
func tower() *design.Design {
	s := newSketch(Tower, "Tower", "building")
	for corner, at := range corners {
		s.solid("pillar"+corner, cube, stone, v(at.X*4.2, 3.6, at.Z*4.2), v(0.7, 10.2, 0.7))
		s.trim("cap"+corner, pyramid, roofTile, v(0, 5.5, 0), v(1.1, 0.8, 1.1)).on("pillar" + corner)
	}
	for storey, y := range []float64{3.5, 7} {
		for i, out := range []vec{v(0, 0, 1), v(1, 0, 0), v(0, 0, -1), v(-1, 0, 0)} {
			deck := numbered(numbered("deck", storey), i)
			// Two sides run the whole length, and the other two fit between them.
			length := []float64{8.8, 3.8}[i%2]
			s.solid(deck, cube, wood, v(out.X*3.15, y-0.15, out.Z*3.15), v(length, 0.3, 2.5)).
				turned(0, 90*float64(i), 0).painted(pine)
			s.solid(deck+"_parapet", cube, plaster, v(0, 0.6, 1.1), v(7.8, 0.9, 0.2)).on(deck)
			s.trim(deck+"_coping", cube, darkWood, v(0, 1.09, 1.1), v(7.8, 0.1, 0.3)).on(deck)
			s.solid(deck+"_guard", cube, wood, v(0, 0.55, -1.21), v(3.8, 0.8, 0.08)).on(deck).painted(green)
		}
	}
	s.Includes = []design.Include{{BlueprintID: Lift, Tag: "lift"}}
	return s.Design
}
