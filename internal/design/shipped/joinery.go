package shipped

import (
	"math"
	"strconv"

	"github.com/throng/throng/components"
)

// window sets a window on the face of a wall that looks along a yaw.
func (s sketch) window(id string, at vec, yaw, width, height float64) {
	s.trim(id, cube, wood, at, v(width+0.2, height+0.2, 0.12)).turned(0, yaw, 0).painted(cream)
	s.trim(id+"_pane", cube, glass, v(0, 0, 0.04), v(width, height, 0.08)).on(id).painted(pane)
	s.trim(id+"_mullion", cube, wood, v(0, 0, 0.085), v(0.06, height, 0.04)).on(id).painted(cream)
	s.trim(id+"_transom", cube, wood, v(0, 0, 0.085), v(width, 0.06, 0.04)).on(id).painted(cream)
}

// shutters hangs a pair beside a window of this size.
func (s sketch) shutters(window string, width, height float64, paint colour) {
	for side, x := range sides {
		s.trim(window+"_shutter"+side, cube, wood, v(x*(0.7*width+0.1), 0, 0),
			v(0.4*width, height+0.1, 0.1)).on(window).painted(paint)
	}
}

// flowerBox hangs one under a window of this size.
func (s sketch) flowerBox(window string, width, height float64) {
	box := window + "_box"
	s.trim(box, cube, wood, v(0, -height/2-0.2, 0.12), v(width+0.2, 0.22, 0.26)).on(window)
	s.trim(box+"_leaves", beveled, leaves, v(0, 0.14, 0), v(width+0.1, 0.18, 0.24)).on(box)
	for i, paint := range []colour{red, yellow, red} {
		s.trim(box+numbered("_flower", i), sphere, leaves, v(float64(i-1)*width*0.36, 0.25, 0.06),
			ball(0.17)).on(box).painted(paint)
	}
}

// gable is a pitched roof over a rectangle about the origin. Its ridge runs along Z.
type gable struct {
	eavesY, width, length, rise, overhang float64
	ends, cover                           components.AssetMaterial
}

func (s sketch) roof(g gable) {
	pitch, reach := math.Atan2(g.rise, g.width/2), g.width/2+g.overhang
	slope, thickness := reach/math.Cos(pitch), g.width/40+0.02
	for side, x := range sides {
		s.solid("gable"+side, wedge, g.ends, v(x*g.width/4, g.eavesY+g.rise/2, 0), v(g.length, g.rise, g.width/2)).turned(0,
			x*90, 0)
		s.trim("roof"+side, cube, g.cover, v(x*reach/2, g.eavesY+g.rise-reach/2*math.Tan(pitch)+thickness/4, 0),
			v(slope, thickness, g.length+2*g.overhang)).turned(0, 0, -x*degrees(pitch))
		for i := range 3 { // a lip on each course of tiles
			s.trim(numbered("course"+side, i), cube, g.cover, v(x*slope*(0.26*float64(i)-0.2), thickness/2, 0),
				v(slope/5, thickness/2, g.length+2*g.overhang-0.04)).on("roof"+side).turned(0, 0, x*4)
		}
	}
	s.trim("ridge", cylinder, darkWood, v(0, g.eavesY+g.rise+thickness/3, 0),
		v(1.5*thickness, g.length+2*g.overhang+0.12, 1.5*thickness)).turned(90, 0, 0)
}

func numbered(id string, index int) string { return id + "_" + strconv.Itoa(index+1) }
