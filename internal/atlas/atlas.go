// Package atlas draws a square of the world from above: the ground, claimed
// land and buildings. It is handed plain figures, and never reads a live world.
package atlas

import (
	"image"
	"image/color"

	"github.com/throng/throng/internal/terrain"
)

// side is the picture's width and height in pixels.
const side = 512

// Area is the square to draw: its centre, and a side that must be positive.
type Area struct{ X, Z, SideMeters float64 }

// Building is a rectangle about X, Z, given in its own frame and turned about Y
// so that its +Z faces (sin yaw, cos yaw). Its colour is sRGB, and its alpha is ignored.
type Building struct {
	X, Z, YawDegrees       float64
	MinX, MinZ, MaxX, MaxZ float64
	Colour                 color.RGBA
}

// Plot is one claimed chunk. Plots of one colour that share a side are outlined
// as one. Its colour is sRGB, and its alpha is ignored.
type Plot struct {
	MinX, MinZ, MaxX, MaxZ float64
	Colour                 color.RGBA
}

// Draw returns an opaque picture of 512 by 512 pixels, with +X to the right and
// -Z up. Later buildings cover earlier ones, and none is smaller than a pixel.
func Draw(t *terrain.Terrain, area Area, buildings []Building, plots []Plot) *image.RGBA {
	s := sheet{
		RGBA: image.NewRGBA(image.Rect(0, 0, side, side)),
		left: area.X - area.SideMeters/2, top: area.Z - area.SideMeters/2,
		pixelMeters: area.SideMeters / side,
	}
	s.ground(t)
	s.plots(plots)
	for _, b := range buildings {
		s.building(b)
	}
	return s.RGBA
}

// sheet is a picture and its place in the world.
type sheet struct {
	*image.RGBA
	left, top, pixelMeters float64
}

// at converts a place in metres to pixels from the top left corner.
func (s sheet) at(x, z float64) (float64, float64) {
	return (x - s.left) / s.pixelMeters, (z - s.top) / s.pixelMeters
}

// paint lays a colour over a pixel, with an opacity from 0 to 1.
func (s sheet) paint(x, y int, c tone, opacity float64) {
	s.SetRGBA(x, y, toneOf(s.RGBAAt(x, y)).towards(c, opacity).rgba())
}

// tone is an sRGB colour whose channels run from 0 to 255.
type tone struct{ r, g, b float64 }

func toneOf(c color.RGBA) tone { return tone{float64(c.R), float64(c.G), float64(c.B)} }

func (c tone) towards(d tone, t float64) tone {
	return tone{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t}
}

func (c tone) rgba() color.RGBA {
	return color.RGBA{uint8(c.r + 0.5), uint8(c.g + 0.5), uint8(c.b + 0.5), 255}
}

// unit clamps to 0..1, with NaN as 0.
func unit(x float64) float64 {
	if x > 1 {
		return 1
	}
	if x > 0 {
		return x
	}
	return 0
}
