package shipped

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// road is 16 m long, so that two span a chunk, and its dashes keep their spacing from one length to the next.
func road() *design.Design {
	s := newSketch(Road, "Road", "road")
	s.ribbon("surface", asphalt, 4.4, 0.12, v(0, 0.02, -8), v(0, 0.02, 8)).draped().blocking()
	for side, x := range sides {
		s.ribbon("pavement"+side, concrete, 0.9, 0.24, v(x*2.6, 0.04, -8),
			v(x*2.6, 0.04, 8)).draped().blocking().painted(rgb(0.62, 0.57, 0.48))
		s.ribbon("line"+side, plastic, 0.1, 0.04, v(x*1.9, 0.08, -8), v(x*1.9, 0.08, 8)).draped().painted(yellow)
	}
	for i := range 4 {
		z := 4*float64(i) - 7
		s.ribbon(numbered("dash", i), plastic, 0.18, 0.04, v(0, 0.08, z), v(0, 0.08, z+2)).draped().painted(cream)
	}
	return s.Design
}

func bridge() *design.Design {
	const halfSpan, rise, links, planks = 7.0, 1.4, 8, 20
	s := newSketch(Bridge, "Bridge", "road")
	deckY := func(z float64) float64 { return rise * (1 - z*z/(halfSpan*halfSpan)) }
	arch := func(x, above, reach float64) (path []vec) {
		for i := range links + 1 {
			z := reach * (2*float64(i)/links - 1)
			path = append(path, v(x, deckY(z)+above, z))
		}
		return path
	}
	s.ribbon("deck", darkWood, 3, 0.2, arch(0, -0.04, halfSpan)...).blocking()
	for i := range planks {
		z := halfSpan * (2*(float64(i)+0.5)/planks - 1)
		plank := s.trim(numbered("plank", i), cube, wood, v(0, deckY(z)+0.04, z),
			v(2.9, 0.1, 0.66)).turned(degrees(math.Atan(2*rise*z/(halfSpan*halfSpan))), 0, 0)
		if i%2 == 0 {
			plank.painted(rgb(0.54, 0.32, 0.13))
		}
	}
	for side, x := range sides {
		s.ribbon("girder"+side, wood, 0.24, 0.46, arch(x*1.5, -0.08, halfSpan)...).painted(red)
		s.ribbon("rail"+side, wood, 0.16, 0.12, arch(x*1.5, 1.1, 6.6)...).blocking().painted(red)
		s.ribbon("low_rail"+side, wood, 0.08, 0.08, arch(x*1.5, 0.62, 6.6)...).painted(red)
		for i, foot := range arch(x*1.5, 0.6, 6.6) {
			post := numbered("post"+side, i)
			s.trim(post, cube, wood, foot, v(0.2, 1.4, 0.2)).painted(red)
			s.trim(post+"_cap", sphere, gold, v(0, 0.78, 0), ball(0.24)).on(post)
		}
	}
	for end, z := range ends {
		s.trim("abutment"+end, beveled, stone, v(0, -0.7, z*6.9), v(3.9, 1.64, 1.4))
		s.trim("pier"+end, beveled, stone, v(0, -0.98, z*3.5), v(3.6, 3.9, 0.9))
	}
	return s.Design
}

// tram is open at the sides, so that its riders can be seen on its floor.
func tram() *design.Design {
	s := newSketch(Tram, "Tram", "vehicle")
	s.trim("chassis", beveled, darkMetal, v(0, 0.5, 0), v(1.8, 0.3, 6.3))
	s.trim("floor", cube, wood, v(0, 0.68, 0), v(2.2, 0.12, 6)).painted(pine).Tag = design.SeatTag
	s.trim("roof", beveled, metal, v(0, 3.1, 0), v(2.36, 0.2, 6.3)).painted(green)
	s.trim("clerestory", beveled, metal, v(0, 3.28, 0), v(1.2, 0.3, 4.2)).painted(cream)
	s.trim("pole", cylinder, darkMetal, v(0, 3.93, -0.8), v(0.06, 2, 0.06)).turned(-55, 0, 0)
	s.trim("collector", capsule, gold, v(0, 1, 0), v(0.09, 0.9, 0.09)).on("pole").turned(0, 0, 90)
	for corner, at := range corners {
		s.trim("wheel"+corner, cylinder, darkMetal, v(at.X*0.92, 0.34, at.Z*1.7), v(0.68, 0.2, 0.68)).
			turned(0, 0, -at.X*90).tagged()
		s.trim("hub"+corner, sphere, gold, v(0, 0.1, 0), v(0.28, 0.12, 0.28)).on("wheel" + corner)
		s.trim("side"+corner, cube, metal, v(at.X*1.06, 1.14, at.Z*1.95), v(0.08, 0.8, 2.1)).painted(red)
		s.trim("rail"+corner, cube, gold, v(0, 0.42, 0), v(0.12, 0.06, 2.1)).on("side" + corner)
		for i, z := range []float64{0.95, 2.95} {
			s.trim(numbered("post"+corner, i), cylinder, metal, v(at.X*1.06, 1.88, at.Z*z), v(0.13, 2.32, 0.13)).
				painted(cream)
		}
	}
	for end, z := range ends {
		s.trim("dash"+end, cube, metal, v(0, 1.14, z*2.96), v(2.04, 0.8, 0.08)).painted(red)
		s.trim("rail"+end, cube, gold, v(0, 0.42, 0), v(2, 0.06, 0.12)).on("dash" + end)
		s.trim("lamp_rim"+end, cylinder, gold, v(0, 1.14, z*3.02), v(0.44, 0.14, 0.44)).turned(z*90, 0, 0)
		s.trim("lamp"+end, sphere, light, v(0, 0.07, 0), v(0.34, 0.14, 0.34)).on("lamp_rim" + end)
		s.trim("board"+end, beveled, wood, v(0, 3.33, z*2.9), v(1, 0.32, 0.1)).painted(yellow)
		s.trim("bench"+end, beveled, wood, v(0, 0.96, z*2.6), v(2.06, 0.46, 0.66))
	}
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 6}
	s.usable("Ride", "To the other end of the line")
	return s.Design
}

// closedTram is not offered for building. It stays for the programs and the characters that name it.
func closedTram() *design.Design {
	s := newSketch(ClosedTram, "Tram", "vehicle")
	s.Superseded = true
	s.trim("chassis", beveled, darkMetal, v(0, 0.5, 0), v(1.8, 0.3, 6.3))
	s.trim("body", beveled, metal, v(0, 1.1, 0), v(2.2, 1.1, 6)).painted(red)
	s.trim("waist", cube, gold, v(0, 1.5, 0), v(2.24, 0.08, 6.04))
	s.trim("cabin", cube, metal, v(0, 2.1, 0), v(2.1, 1.15, 5.9)).painted(cream)
	s.trim("roof", beveled, metal, v(0, 2.78, 0), v(2.36, 0.26, 6.3)).painted(green)
	s.trim("clerestory", beveled, metal, v(0, 3, 0), v(1.2, 0.3, 4.2)).painted(cream).Tag = design.SeatTag
	s.trim("pole", cylinder, darkMetal, v(0, 3.65, -0.8), v(0.06, 2, 0.06)).turned(-55, 0, 0)
	s.trim("collector", capsule, gold, v(0, 1, 0), v(0.09, 0.9, 0.09)).on("pole").turned(0, 0, 90)
	for corner, at := range corners {
		s.trim("wheel"+corner, cylinder, darkMetal, v(at.X*0.92, 0.38, at.Z*1.7), v(0.76, 0.2, 0.76)).turned(0, 0,
			-at.X*90).tagged()
		s.trim("hub"+corner, sphere, gold, v(0, 0.1, 0), v(0.28, 0.12, 0.28)).on("wheel" + corner)
		s.trim("screen"+corner, cube, glass, v(at.X*0.48, 2.13, at.Z*2.95), v(0.82, 0.8, 0.06)).painted(pane)
	}
	for side, x := range sides {
		for i := range 5 {
			s.trim(numbered("window"+side, i), cube, glass, v(x*1.05, 2.13, 1.13*float64(i-2)), v(0.06, 0.8, 0.92)).painted(pane)
		}
		s.trim("plate"+side, cylinder, gold, v(x*1.1, 1.08, 0), v(0.42, 0.05, 0.42)).turned(0, 0, 90)
	}
	for end, z := range ends {
		s.trim("lamp_rim"+end, cylinder, gold, v(0, 1.08, z*3.02), v(0.44, 0.14, 0.44)).turned(z*90, 0, 0)
		s.trim("lamp"+end, sphere, light, v(0, 0.07, 0), v(0.34, 0.14, 0.34)).on("lamp_rim" + end)
		s.trim("board"+end, beveled, wood, v(0, 3.04, z*2.9), v(1, 0.32, 0.1)).painted(yellow)
	}
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 6}
	s.usable("Ride", "To the other end of the line")
	return s.Design
}

// lift is a car that carries its riders through the air, under a balloon.
func lift() *design.Design {
	s := newSketch(Lift, "Lift", "vehicle")
	s.trim("platform", beveled, wood, v(0, 0.09, 0), v(2.2, 0.18, 2.2)).painted(pine).Tag = design.SeatTag
	s.trim("canopy", beveled, metal, v(0, 2.5, 0), v(2.2, 0.14, 2.2)).painted(green)
	s.trim("screen_back", cube, wood, v(0, 0.6, -0.98), v(1.9, 0.9, 0.06)).painted(green)
	s.trim("rail_back", cube, gold, v(0, 1.08, -0.98), v(1.9, 0.08, 0.1))
	for side, x := range sides {
		s.trim("screen"+side, cube, wood, v(x*0.98, 0.6, 0), v(0.06, 0.9, 1.9)).painted(green)
		s.trim("rail"+side, cube, gold, v(x*0.98, 1.08, 0), v(0.1, 0.08, 1.9))
		s.trim("ballast"+side, capsule, sand, v(x*1.13, 0.8, 0), v(0.26, 0.46, 0.32))
	}
	for corner, at := range corners {
		s.trim("post"+corner, cylinder, gold, v(at.X*0.98, 1.3, at.Z*0.98), v(0.11, 2.36, 0.11))
		s.trim("rope"+corner, cylinder, thatch, v(at.X*0.98, 3.3, at.Z*0.98), v(0.04, 1.56, 0.04))
	}
	s.trim("lantern", sphere, light, v(0, 2.32, 0), ball(0.26))
	s.trim("burner", cone, gold, v(0, 2.9, 0), v(1.3, 0.76, 1.3)).turned(180, 0, 0)
	s.trim("balloon", sphere, cloth, v(0, 4.7, 0), v(3.3, 3.3, 3.3)).painted(cream)
	for i := range 4 {
		s.trim(numbered("gore", i), sphere, cloth, vec{}, v(3.5, 3.42, 1.7)).on("balloon").turned(0, 45*float64(i),
			0).painted([]colour{red, yellow}[i%2])
	}
	s.Components.Movement = &components.Movement{SpeedMetersPerSecond: 2}
	s.usable("Ride", "To another floor")
	return s.Design
}
