package render

import (
	"math"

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
	shade := 0.37 + 0.07*normal.Y + 0.07*sunward + 0.03*normal.Z
	if sunward <= 0 {
		return shade, 0
	}
	brightness = shade + 0.6*sunward
	// A root is near enough to the curve of sRGB.
	return brightness, tone(opaque*(1-math.Sqrt(shade/brightness))) << sunBits
}

// castShadow maps only the faces that are turned from the sun, so that no lit face shades itself.
func (d *daylight) castShadow(face *form.Face, normal vec) {
	if normal.Dot(d.eye.Z) < 0 {
		seen := d.projectFace(face)
		d.fill(&seen, 0, nil, opaque)
	}
}

func (d *daylight) isShaded(place vec) bool {
	at := d.project(place)
	return at.X >= 0 && at.Y >= 0 && at.X < float64(d.width) && at.Y < float64(d.height) &&
		d.nearness[int(at.Y)*d.width+int(at.X)] > float32(at.Z+shadowBias)
}
