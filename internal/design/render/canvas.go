package render

import (
	"image"
	"math"

	"github.com/throng/throng/internal/design/form"
)

// tone is an sRGB colour, as 0xRRGGBB. A fourth byte above those is how much a shadow would darken it, out of opaque.
type tone uint32

const (
	opaque = 256
	// sunBits is where a tone's fourth byte begins.
	sunBits = 24
	// tie is the difference in nearness within which the face that is painted later wins, so that two in one plane
	// do not speckle.
	tie = 0.02
	// farthest is behind everything.
	farthest = -1e18
	// workPerRow is what starting a row of a face costs, against filling one sample.
	workPerRow = 24
)

func (t tone) under(over tone, opacity uint32) tone {
	a, b := tone(opaque-opacity), tone(opacity)
	return (t&0xff00ff*a+over&0xff00ff*b)>>8&0xff00ff | (t&0xff00*a+over&0xff00*b)>>8&0xff00
}

// canvas is a grid of samples, each with the colour and nearness of what is seen there.
type canvas struct {
	width, height int
	tones         []tone // none in a shadow map
	nearness      []float32
	work          int
	from, to      []float64 // for each row, where the face being filled starts and ends
}

func newCanvas(width, height int) *canvas {
	c := newShadowMap(width, height)
	c.tones = make([]tone, width*height)
	return c
}

func newShadowMap(width, height int) *canvas {
	return &canvas{
		width: width, height: height, nearness: make([]float32, width*height), from: make([]float64, height),
		to: make([]float64, height),
	}
}

func (c *canvas) row(row int) ([]tone, []float32) {
	return c.tones[row*c.width:][:c.width], c.nearness[row*c.width:][:c.width]
}

func (c *canvas) clearRow(row int, t tone, nearness float32) {
	tones, near := c.row(row)
	for i := range tones {
		tones[i], near[i] = t, nearness
	}
}

// first returns the first sample whose middle is at or past a coordinate. Two faces that share an edge therefore
// share no sample, and leave none out.
func first(coordinate float64, samples int) int {
	return min(max(int(math.Ceil(coordinate-0.5)), 0), samples)
}

// fill paints a convex face, given in samples, wherever nothing is nearer. A skin takes the place of the tone.
func (c *canvas) fill(face *form.Face, t tone, s *skin, opacity uint32) {
	top, bottom := first(min(face[0].Y, face[1].Y, face[2].Y, face[3].Y), c.height),
		first(max(face[0].Y, face[1].Y, face[2].Y, face[3].Y), c.height)
	normal := face.Normal()
	if top == bottom || math.Abs(normal.Z) < 1e-9 || max(face[0].X, face[1].X, face[2].X, face[3].X) < 0 ||
		min(face[0].X, face[1].X, face[2].X, face[3].X) > float64(c.width) {
		return
	}
	c.trace(face, top, bottom)
	perColumn, perRow := -normal.X/normal.Z, -normal.Y/normal.Z
	for row := top; row < bottom; row++ {
		from, to := first(c.from[row], c.width), first(c.to[row], c.width)
		if c.work += workPerRow; from >= to {
			continue
		}
		if c.work += to - from; s != nil {
			c.work += (to - from) * s.work
		}
		near := c.nearness[row*c.width:][from:to]
		z := face[0].Z + (float64(from)+0.5-face[0].X)*perColumn + (float64(row)+0.5-face[0].Y)*perRow
		if c.tones == nil {
			raise(near, z, perColumn)
			continue
		}
		tones := c.tones[row*c.width:][from:to]
		for i := range near {
			here := float32(z)
			hidden := here+tie < near[i]
			if s != nil && !hidden {
				t = t>>sunBits<<sunBits | s.at(float64(from+i)+0.5, float64(row)+0.5)
			}
			switch {
			case hidden:
			case opacity == opaque:
				tones[i], near[i] = t, here
			default:
				tones[i] = tones[i].under(t, opacity)
			}
			z += perColumn
		}
	}
}

// raise is fill for a row of a shadow map.
func raise(near []float32, z, perColumn float64) {
	for i := range near {
		if here := float32(z); here > near[i] {
			near[i] = here
		}
		z += perColumn
	}
}

// trace finds where a face starts and ends in each of its rows.
func (c *canvas) trace(face *form.Face, top, bottom int) {
	for row := top; row < bottom; row++ {
		c.from[row], c.to[row] = float64(c.width), 0
	}
	for i, a := range face {
		b := face[(i+1)%len(face)]
		if a.Y > b.Y {
			a, b = b, a
		}
		slope := (b.X - a.X) / (b.Y - a.Y)
		for row, end := first(a.Y, c.height), first(b.Y, c.height); row < end; row++ {
			x := a.X + (float64(row)+0.5-a.Y)*slope
			if x < c.from[row] {
				c.from[row] = x
			}
			if x > c.to[row] {
				c.to[row] = x
			}
		}
	}
}

// outline draws a fine line round whatever stands well in front of what is behind it. Without it, a part is lost
// against another of the same colour that faces the same way. Well in front is by over a step, plus a share of the
// sample's own nearness.
func (c *canvas) outline(step, share float32) {
	const ink, strength = 0x1c1814, 84
	for row := 1; row < c.height-1; row++ {
		tones, near := c.row(row)
		above, below := c.nearness[(row-1)*c.width:][:c.width], c.nearness[(row+1)*c.width:][:c.width]
		for i := 1; i < len(near)-1; i++ {
			// Along a flat face, however steep, a sample lies halfway between its neighbours.
			twice, most := 2*near[i], step+share*max(near[i], 0)
			if twice-near[i-1]-near[i+1] > most || twice-above[i]-below[i] > most {
				tones[i] = tones[i].under(ink, strength)
			}
		}
	}
}

// shrink averages each square of fine by fine samples into a pixel.
func (c *canvas) shrink(fine int) *image.RGBA {
	width, height, count := c.width/fine, c.height/fine, tone(fine*fine)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			var redBlue, green tone
			for row := range fine {
				for _, t := range c.tones[(y*fine+row)*c.width+x*fine:][:fine] {
					redBlue, green = redBlue+t&0xff00ff, green+t&0xff00
				}
			}
			pixel := picture.Pix[y*picture.Stride+4*x:][:4]
			pixel[0], pixel[1], pixel[2], pixel[3] = uint8(redBlue>>16/count), uint8(green>>8/count),
				uint8(redBlue&0xffff/count), 255
		}
	}
	return picture
}
