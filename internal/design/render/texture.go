package render

import (
	"math"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/svg/markup"
	"github.com/throng/throng/internal/design/svg/raster"
)

const (
	// textureBits gives the side of a texture, which is the browser's.
	textureBits = 8
	textureSide = 1 << textureBits
	// workPerTexel is what reading a texture adds to filling one sample.
	workPerTexel = 3
	// workPerRecedingTexel is the same in perspective.
	workPerRecedingTexel = 8
	// workPerTexture is what making one costs beside drawing it, in the rasteriser's units.
	workPerTexture = 8 * textureSide * textureSide
)

// texel is linear red, green and blue, each an index of the gamma table.
type texel [3]uint16

// texture is a drawing at each size from textureSide down to one texel, its rows from the top.
type texture struct {
	levels [][]texel // none if the drawing was too much work
	work   int
}

// linearOf gives the index in the gamma table of each level of sRGB.
var linearOf = sync.OnceValue(func() *[256]uint16 {
	var linear [256]uint16
	for i := range linear {
		linear[i] = uint16(markup.Linear(float64(i)/255)*float64(len(gamma())-1) + 0.5)
	}
	return &linear
})

func newTexture(drawing string) *texture {
	picture, work := raster.DrawCounted(drawing, textureSide)
	t := &texture{work: work + workPerTexture}
	if work > raster.MaxWork(textureSide) {
		return t
	}
	linear := linearOf()
	level := make([]texel, textureSide*textureSide)
	for i := range level {
		level[i] = texel{linear[picture.Pix[4*i]], linear[picture.Pix[4*i+1]], linear[picture.Pix[4*i+2]]}
	}
	t.levels = append(t.levels, level)
	for side := textureSide / 2; side > 0; side /= 2 {
		half := make([]texel, side*side)
		for i := range half {
			at := i/side*4*side + i%side*2
			for c := range half[i] {
				half[i][c] = (level[at][c] + level[at+1][c] + level[at+2*side][c] + level[at+2*side+1][c] + 2) / 4
			}
		}
		t.levels, level = append(t.levels, half), half
	}
	return t
}

// skin is a texture laid over one triangle of a picture, tinted and lit.
type skin struct {
	texels   []texel
	bits     int
	toTexels markup.Matrix
	divisor  *vec // in perspective: what toTexels is divided by, as a factor of x, one of y and a constant
	tint     [3]float32
	gamma    *[4096]tone
	work     int // for each sample
}

// over lays the texture on a triangle, at the size whose texels are nearest to its samples.
func (t *texture) over(triangle *form.Face, places [3]uv, colour components.PartColour, light float64) skin {
	a, b, c := triangle[0], triangle[1].Sub(triangle[0]), triangle[2].Sub(triangle[0])
	u, v := places[1].Sub(places[0]), places[2].Sub(places[0])
	toUV := markup.Matrix{u.X, u.Y, v.X, v.Y, places[0].X, places[0].Y}.Mul(
		markup.Matrix{b.X, b.Y, c.X, c.Y, a.X, a.Y}.Inverse())
	return t.skin(toUV, toUV.Zoom(), colour, light)
}

// receding is over for a lens with perspective. The triangle is in the world, and may reach behind the eye.
func (t *texture) receding(l *lens, triangle *form.Face, places [3]uv, colour components.PartColour,
	light float64) skin {
	a, b, c := l.toEye(triangle[0]), l.toEye(triangle[1]), l.toEye(triangle[2])
	// Where a line of sight meets the triangle, each corner weighs as the line's product with one of these.
	var u, v, sum vec
	for i, n := range [3]vec{b.Cross(c), c.Cross(a), a.Cross(b)} {
		weight := vec{X: n.X, Y: -n.Y, Z: n.Y*l.middleY - n.X*l.middleX - n.Z*l.perMeter}
		u, v, sum = u.Add(weight.Times(places[i].X)), v.Add(weight.Times(places[i].Y)), sum.Add(weight)
	}
	p, q := places[1].Sub(places[0]), places[2].Sub(places[0])
	perMeter := math.Sqrt(math.Abs(p.X*q.Y-p.Y*q.X) / triangle.Normal().Length())
	s := t.skin(markup.Matrix{u.X, v.X, u.Y, v.Y, u.Z, v.Z}, perMeter*-(a.Z+b.Z+c.Z)/3/l.perMeter, colour, light)
	s.divisor, s.work = &sum, workPerRecedingTexel
	return s
}

// skin is given how much of the drawing's side one sample spans.
func (t *texture) skin(toUV markup.Matrix, span float64, colour components.PartColour, light float64) skin {
	level := 0
	for across := span * textureSide; across >= 2 && level < textureBits; across /= 2 {
		level++
	}
	side := float64(int(textureSide) >> level)
	return skin{
		texels: t.levels[level], bits: textureBits - level, toTexels: markup.Scale(side, -side).Mul(toUV), gamma: gamma(),
		tint: [3]float32{float32(colour.R * light), float32(colour.G * light), float32(colour.B * light)},
		work: workPerTexel,
	}
}

func (s *skin) at(x, y float64) tone {
	p, mask := s.toTexels.Apply(uv{X: x, Y: y}), 1<<s.bits-1
	if d := s.divisor; d != nil {
		by := 1 / (d.X*x + d.Y*y + d.Z)
		p = uv{X: p.X * by, Y: p.Y * by}
	}
	t := &s.texels[int(math.Floor(p.Y))&mask<<s.bits|int(math.Floor(p.X))&mask]
	channel := func(c int) tone { return s.gamma[min(int(float32(t[c])*s.tint[c]+0.5), len(s.gamma)-1)] }
	return channel(0)<<16 | channel(1)<<8 | channel(2)
}
