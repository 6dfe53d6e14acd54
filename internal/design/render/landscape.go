package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

const (
	// samplesPerPixel is along one side of a pixel.
	samplesPerPixel = 2
	// maxLandscapeWork bounds the opaque parts of one landscape and their shadows, in the units of maxWork.
	maxLandscapeWork = 320 << 20
	// maxClearWork and maxClearParts bound those that can be seen through.
	maxClearWork  = 32 << 20
	maxClearParts = 1 << 14

	horizon tone = 0xcce0ed
	zenith  tone = 0x6fa3dc
	// hazeFrom is the share of the clear distance at which the haze begins.
	hazeFrom = 0.75
)

// Camera is how a landscape is seen.
type Camera struct {
	Eye           form.Frame // as [Looking] gives it
	Width, Height int        // pixels
	// FieldDegrees is the angle from the top of the picture to its bottom. With none there is no perspective, and
	// MetersPerPixel gives the scale.
	FieldDegrees, MetersPerPixel float64
	// Clear is how far the air is clear, along the ground. With no radius it all is.
	Clear Ball
	// Shadows is where there are any.
	Shadows Ball
	// CutAboveY, if there is one, is the height over which the parts that are Built are cut away.
	CutAboveY *float64
}

// FocalPixels is how many pixels a metre spans at a depth of one metre, for a camera with perspective.
func (c *Camera) FocalPixels() float64 {
	return float64(c.Height) / 2 / math.Tan(c.FieldDegrees*math.Pi/360)
}

// Landscape is a picture of ground, water and the parts that stand there. It is given them nearest first, since it
// takes no more once it is Full.
type Landscape struct {
	brush
	camera   Camera
	daylight *daylight
	cutaway  []plane
	water    []puddle
	clear    []clearPart
	// Partial says, after Finish, that some parts that can be seen through were left out.
	Partial bool
}

// puddle is a face of water, which waits until all that it may cover has been painted.
type puddle struct {
	face   form.Face
	colour components.PartColour
}

// clearPart waits in the same way.
type clearPart struct {
	Part
	ball   Ball
	cuts   []plane
	meters float64 // ahead of the eye
}

// NewLandscape returns a picture of the sky.
func NewLandscape(c Camera) *Landscape {
	width, height := c.Width*samplesPerPixel, c.Height*samplesPerPixel
	through := newLens(c.Eye, width, height, samplesPerPixel/c.MetersPerPixel)
	if c.FieldDegrees > 0 {
		through.perspective, through.perMeter = true, samplesPerPixel*c.FocalPixels()
	}
	l := &Landscape{camera: c, daylight: newDaylight(c.Shadows, width)}
	l.brush = newBrush(through, l.daylight, maxLandscapeWork)
	if c.CutAboveY != nil {
		l.cutaway = []plane{{vec{Y: 1}, *c.CutAboveY - cutMeters}}
	}
	for row := range height {
		l.clearRow(row, l.skyAt(row), farthest)
	}
	return l
}

func (l *Landscape) skyAt(row int) tone {
	rise := form.Unit(l.sightline(l.middleX, float64(row))).Y
	return horizon.under(zenith, uint32(opaque*min(max(2*rise, 0), 1)))
}

// Full reports whether the picture has taken all the work that it may.
func (l *Landscape) Full() bool { return l.work >= maxLandscapeWork }

// Sees reports whether any of a ball may be in the picture.
func (l *Landscape) Sees(b Ball) bool { return l.sees(b) }

// Needs reports whether any of a ball, or of its shadow on ground some way below it, may be in the picture.
func (l *Landscape) Needs(b Ball) bool {
	return l.sees(b) || l.daylight.sees(b) &&
		l.sees(Ball{b.Middle.Sub(l.daylight.eye.Z.Times(b.RadiusMeters)), 2 * b.RadiusMeters})
}

// Ground paints a face of the ground, which casts no shadow and is lit as if it faced some way.
func (l *Landscape) Ground(face *form.Face, colour components.PartColour, unitNormal vec) {
	if l.work += workPerFace; l.faced(face, face.Normal()) {
		light, sunlit := l.daylight.light(unitNormal)
		l.left = append(l.left[:0], *face)
		l.fillLeft(sunlit|lit(colour, light), nil, opaque)
	}
}

// Water adds a face of water.
func (l *Landscape) Water(face *form.Face, colour components.PartColour) {
	l.water = append(l.water, puddle{*face, colour})
}

// Built adds a part, within a ball, that the camera's cutaway applies to.
func (l *Landscape) Built(p *Part, within Ball) { l.add(p, within, l.cutaway) }

// Natural adds a part that is never cut.
func (l *Landscape) Natural(p *Part, within Ball) { l.add(p, within, nil) }

func (l *Landscape) add(p *Part, within Ball, cuts []plane) {
	const workPerPart = 64
	switch l.work += workPerPart; {
	case p.opacity() == opaque:
		if l.Needs(within) {
			l.paint(p, within, cuts)
		}
	case !l.sees(within):
	case len(l.clear) == maxClearParts:
		l.Partial = true
	default:
		l.clear = append(l.clear, clearPart{*p, within, cuts, -l.toEye(within.Middle).Z})
	}
}

// paint draws no more of a part than its size in the picture can show.
func (l *Landscape) paint(p *Part, within Ball, cuts []plane) {
	const speckPixels, blockPixels, drawingPixels, bevelPixels = 0.5, 3, 4, 8
	perMeter := l.scale(within) / samplesPerPixel
	pixels, plain := 2*within.RadiusMeters*perMeter, *p
	if l.cuts = cuts; pixels < speckPixels {
		return
	} else if pixels < drawingPixels {
		plain.surface = ""
	}
	f := &plain.Form
	width := max(f.Size.X, f.Size.Z) * perMeter
	if f.Shape == components.ShapeBeveledCube && min(f.Size.X, f.Size.Y, f.Size.Z)*perMeter < bevelPixels ||
		f.IsRound() && width < blockPixels {
		f.Shape = components.ShapeCube
	}
	if p.Mesh != nil {
		m := p.Mesh(pixels)
		l.work += len(m.Vertices) * workPerFace / 2
		l.mesh(&plain, m)
	} else {
		l.part(&plain, 4*min(2+int(math.Sqrt(width)/3), 7))
	}
}

// Finish returns the picture. Nothing may be added afterwards.
func (l *Landscape) Finish() *image.RGBA {
	if l.shade(); l.perspective {
		l.outline(0, 2*outlineSamples/float32(l.perMeter))
	} else {
		l.outline(outlineSamples, 0)
	}
	l.haze()
	light, _ := l.daylight.light(vec{Y: 1})
	for i := range l.water {
		w := &l.water[i]
		l.left = append(l.left[:0], w.face)
		l.fillLeft(lit(w.colour, light), nil, uint32(w.colour.A*float64(opaque-l.hazeAt(w.face[0]))))
	}
	l.paintClear()
	picture := l.shrink(samplesPerPixel)
	deepen(picture)
	return picture
}

// shade darkens what the sun does not reach.
func (l *Landscape) shade() {
	for row := range l.height {
		tones, near := l.row(row)
		way, step := l.sightline(0.5, float64(row)+0.5), l.eye.X.Times(1/l.perMeter)
		for i, t := range tones {
			if sunlit := t >> sunBits; sunlit != 0 {
				tones[i] = t.under(shadowTone, uint32(float64(sunlit)*l.daylight.shadeAt(l.place(way, float64(near[i])))))
			}
			way = way.Add(step)
		}
	}
}

// haze fades what is far into the sky, which hides where the ground ends.
func (l *Landscape) haze() {
	for row := 0; row < l.height && l.camera.Clear.RadiusMeters > 0; row++ {
		tones, near := l.row(row)
		way, step, sky := l.sightline(0.5, float64(row)+0.5), l.eye.X.Times(1/l.perMeter), l.skyAt(row)
		for i, t := range tones {
			if near[i] != farthest {
				if thickness := l.hazeAt(l.place(way, float64(near[i]))); thickness > 0 {
					tones[i] = t.under(sky, thickness)
				}
			}
			way = way.Add(step)
		}
	}
}

func (l *Landscape) hazeAt(place vec) (opacity uint32) {
	air := &l.camera.Clear
	x, z, from := place.X-air.Middle.X, place.Z-air.Middle.Z, hazeFrom*air.RadiusMeters
	if air.RadiusMeters == 0 || x*x+z*z < from*from {
		return 0
	}
	return uint32(opaque * min((math.Sqrt(x*x+z*z)-from)/(air.RadiusMeters-from), 1))
}

// paintClear paints from the back as many of the nearest clear parts as there is work for.
func (l *Landscape) paintClear() {
	slices.SortStableFunc(l.clear, func(a, b clearPart) int { return cmp.Compare(a.meters, b.meters) })
	count := 0
	for work := 0.0; count < len(l.clear) && work < maxClearWork; count++ {
		across := 2 * l.clear[count].ball.RadiusMeters * l.scale(l.clear[count].ball)
		work += min(across*across/2, float64(len(l.tones))) + 6*workPerFace
	}
	l.mostWork = l.work + 2*maxClearWork
	for i := count - 1; i >= 0 && l.work < l.mostWork; i-- {
		p := &l.clear[i]
		p.Colour.A *= 1 - float64(l.hazeAt(p.ball.Middle))/opaque
		l.paint(&p.Part, p.ball, p.cuts)
	}
	l.Partial = l.Partial || count < len(l.clear) || l.work >= l.mostWork
}

// Pixel returns where a place is in the picture, unless it is outside it or over some metres behind what shows there.
func (l *Landscape) Pixel(place vec, behindMeters float64) (_ image.Point, shows bool) {
	at := l.project(place)
	if l.perspective && at.Z <= 0 || !(at.X >= 0 && at.Y >= 0 && at.X < float64(l.width) && at.Y < float64(l.height)) {
		return image.Point{}, false
	}
	near := l.nearness[int(at.Y)*l.width+int(at.X)]
	hidden := float64(near) > at.Z && l.place(l.sightline(at.X, at.Y), float64(near)).Sub(place).Length() > behindMeters
	return image.Pt(int(at.X)/samplesPerPixel, int(at.Y)/samplesPerPixel), !hidden && l.hazeAt(place) < opaque/2
}
