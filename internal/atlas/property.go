package atlas

import (
	"image"
	"math"
)

const (
	plotTint    = 0.22
	plotOutline = 0.85
)

var ink = tone{40, 32, 30}

// plots tints every plot, then outlines the sides that no plot of its colour shares.
func (s sheet) plots(plots []Plot) {
	// A side is a Plot of no width. Chunk borders are whole metres, so they compare exactly.
	sidesOf := func(p Plot) [4]Plot {
		sides := [4]Plot{p, p, p, p}
		sides[0].MaxX, sides[1].MinX, sides[2].MaxZ, sides[3].MinZ = p.MinX, p.MaxX, p.MinZ, p.MaxZ
		return sides
	}
	shared := map[Plot]int{}
	for _, p := range plots {
		if box := s.pixels(p); box.Overlaps(s.Rect.Inset(-2)) {
			s.fill(box, toneOf(p.Colour), plotTint)
			for _, edge := range sidesOf(p) {
				shared[edge]++
			}
		}
	}
	for _, p := range plots {
		box := s.pixels(p)
		strips := [4]image.Rectangle{box, box, box, box}
		strips[0].Max.X, strips[1].Min.X, strips[2].Max.Y, strips[3].Min.Y = box.Min.X+1, box.Max.X-1, box.Min.Y+1,
			box.Max.Y-1
		for i, edge := range sidesOf(p) {
			if shared[edge] == 1 {
				s.fill(strips[i], toneOf(p.Colour), plotOutline)
			}
		}
	}
}

// pixels returns the pixels of a plot: at least one, and none of them a larger neighbour's.
func (s sheet) pixels(p Plot) image.Rectangle {
	left, top := s.at(p.MinX, p.MinZ)
	right, bottom := s.at(p.MaxX, p.MaxZ)
	x, y := pixel(left+0.5), pixel(top+0.5)
	return image.Rect(x, y, max(pixel(right+0.5), x+1), max(pixel(bottom+0.5), y+1))
}

// pixel rounds down, and brings whatever is far off the picture, or NaN, to just off it.
func pixel(x float64) int {
	const margin = 4
	if x > -margin {
		return int(math.Floor(min(x, side+margin)))
	}
	return -margin
}

func (s sheet) fill(box image.Rectangle, c tone, opacity float64) {
	box = box.Intersect(s.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			s.paint(x, y, c, opacity)
		}
	}
}

// building draws a roof with smooth edges and, where there is room, a darker rim.
func (s sheet) building(b Building) {
	sin, cos := math.Sincos(b.YawDegrees * math.Pi / 180)
	midX, midZ := (b.MinX+b.MaxX)/2, (b.MinZ+b.MaxZ)/2
	centreX, centreY := s.at(b.X+midX*cos+midZ*sin, b.Z-midX*sin+midZ*cos)
	// A wall thinner than a pixel is widened to one, so that it shows along its length.
	halfX, halfZ := max((b.MaxX-b.MinX)/s.pixelMeters, 1)/2, max((b.MaxZ-b.MinZ)/s.pixelMeters, 1)/2
	reachX := halfX*math.Abs(cos) + halfZ*math.Abs(sin) + 0.5
	reachY := halfX*math.Abs(sin) + halfZ*math.Abs(cos) + 0.5
	box := image.Rect(pixel(centreX-reachX), pixel(centreY-reachY), pixel(centreX+reachX)+1,
		pixel(centreY+reachY)+1).Intersect(s.Rect)

	roof := toneOf(b.Colour)
	rim := roof.towards(ink, 0.55*unit(min(halfX, halfZ)-1.5))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			dx, dy := float64(x)+0.5-centreX, float64(y)+0.5-centreY
			inside := min(halfX-math.Abs(dx*cos-dy*sin), halfZ-math.Abs(dx*sin+dy*cos))
			if inside > -0.5 {
				s.paint(x, y, rim.towards(roof, unit(inside-0.5)), unit(inside+0.5))
			}
		}
	}
	s.SetRGBA(pixel(centreX), pixel(centreY), roof.rgba())
}
