package render

import (
	"image"
	"math"
	"slices"

	"github.com/throng/throng/internal/design/form"
)

const (
	// The sun stands where the browser's does, in web/src/draw/stage.ts.
	sunBearingDegrees, sunPitchDegrees = 46, 46
	// shadowBias is how many samples nearer to the sun a thing must be to shade another.
	shadowBias = 1.5
	// shadowTone is what a shadow darkens towards.
	shadowTone tone = 0x000614
)

// daylight is the lighting of a landscape. Its shadows are a map of what is nearest to the sun.
type daylight struct {
	*canvas
	lens
}

// newDaylight casts shadows within a ball, on a map of some samples a side.
func newDaylight(within Ball, side int) *daylight {
	sun := Looking(within.Middle, sunBearingDegrees, sunPitchDegrees)
	d := &daylight{newShadowMap(side, side), newLens(sun, side, side, float64(side)/(2*within.RadiusMeters))}
	for i := range d.nearness {
		d.nearness[i] = farthest
	}
	return d
}

func (d *daylight) light(normal vec) (brightness float64, sunlit tone) {
	sunward := normal.Dot(d.eye.Z)
	// No two walls of a room are as bright as each other.
	shade := 0.38 + 0.06*normal.Y + 0.06*sunward + 0.07*normal.Z
	if sunward <= 0 {
		return shade, 0
	}
	brightness = shade + 0.6*sunward
	// A root is near enough to the curve of sRGB.
	return brightness, tone(opaque*(1-math.Sqrt(shade/brightness))) << sunBits
}

// deepen takes a little grey out of each pixel, as the browser's neutral tone mapping does.
func deepen(picture *image.RGBA) {
	const most = 0.04
	linear, table := linearOf(), gamma()
	var grey [256]uint16 // by a pixel's weakest channel
	for i := range grey {
		short := max(1-float64(linear[i])/float64(len(table)-1)/(2*most), 0)
		grey[i] = min(uint16(most*(1-short*short)*float64(len(table)-1)), linear[i])
	}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		less := grey[min(pixel[0], pixel[1], pixel[2])]
		for c := range pixel[:3] {
			pixel[c] = uint8(table[linear[pixel[c]]-less])
		}
	}
}

// castShadow maps only the faces that are turned from the sun, so that no lit face shades itself.
func (d *daylight) castShadow(face *form.Face, normal vec) (work int) {
	if d.work = 0; normal.Dot(d.eye.Z) < 0 {
		seen := d.projectFace(face)
		d.fill(&seen, 0, nil, opaque)
	}
	return d.work
}

// shadeAt returns how much of the sun is kept from a place, from 0 to 1. It blends the four nearest samples, or the
// edge of a shadow would be a staircase.
func (d *daylight) shadeAt(place vec) (share float64) {
	at := d.project(place)
	x, y, z := at.X-0.5, at.Y-0.5, float32(at.Z+shadowBias)
	if !(x >= 0 && y >= 0 && x < float64(d.width-1) && y < float64(d.height-1)) {
		return 0
	}
	column, row := int(x), int(y)
	x, y = x-float64(column), y-float64(row)
	near := d.nearness[row*d.width+column:]
	for i, weight := range [...]float64{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y} {
		if near[i>>1*d.width+i&1] > z {
			share += weight
		}
	}
	return share
}
