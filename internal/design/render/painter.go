package render

import (
	"math"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
)

const (
	sky    tone = 0xe4eff4
	lawn   tone = 0xd3e3c3
	shadow tone = 0xb2c7a6
)

// painter lights a design's scene, and stands it on a lawn.
type painter struct {
	brush
	scene *scene
	sun   vec // the way to it
	noon  vec // the way to a higher sun, whose shadows are short enough to stay in the picture
}

func newPainter(s *scene, side int) *painter {
	p := &painter{scene: s}
	p.brush = newBrush(newLens(s.eye, side, side, float64(side)/s.meters), p, maxWork)
	p.cuts = sidesOf(s.kept)
	// The sun keeps behind the viewer's left shoulder, so that every view is lit and no two sides look alike.
	behind := s.eye.X.Cross(vec{Y: 1})
	bearing := behind.Sub(s.eye.X.Times(0.7))
	p.sun, p.noon = form.Unit(bearing.Add(vec{Y: 1.35})), bearing.Add(vec{Y: 3.5})
	for row := range side {
		switch above := p.aboveGround(row); {
		case s.overhead:
			p.clearRow(row, lawn, float32(-above/s.eye.Z.Y-2*tie))
		case above < 0:
			p.clearRow(row, lawn, farthest)
		default:
			p.clearRow(row, sky, farthest)
		}
	}
	return p
}

// aboveGround returns how high a row's line of sight passes the middle of the scene, in samples.
func (p *painter) aboveGround(row int) float64 {
	return (p.scene.eye.At.Y-p.scene.groundY)*p.perMeter + (p.middleY-float64(row)-0.5)*p.scene.eye.Y.Y
}

// fadeUnderground tells, in a view from the side, what the ground would hide from what it would not.
func (p *painter) fadeUnderground() {
	for row := p.height - 1; row >= 0 && !p.scene.overhead && p.aboveGround(row) < 0; row-- {
		tones, _ := p.row(row)
		for i, t := range tones {
			tones[i] = t.under(lawn, opaque*5/8)
		}
	}
}

func (p *painter) paint(it *item) {
	part := it.placed()
	// A round part has as many sides as its size in the picture can show.
	across := min(max(it.extent.X, it.extent.Y), max(part.Form.Size.X, part.Form.Size.Z)*2) / p.scene.meters
	p.part(&part, 4*min(2+int(8*math.Sqrt(across)), 7))
}

func (p *painter) light(normal vec) (brightness float64, sunlit tone) {
	return 0.49 + 0.16*normal.Y + 0.14*normal.Dot(p.sun) + 0.42*max(0, normal.Dot(p.sun)), 0
}

// castShadow darkens the ground that a face keeps the sun from, and nothing that lies on that ground.
func (p *painter) castShadow(face *form.Face, normal vec) (work int) {
	if !p.scene.shadowed || normal.Dot(p.noon) <= 0 {
		return 0
	}
	var flat form.Face
	for i, corner := range face {
		corner = corner.Sub(p.noon.Times(max(corner.Y-p.scene.groundY, 0) / p.noon.Y))
		corner.Y = p.scene.groundY
		flat[i] = p.project(corner).Sub(vec{Z: 2 * tie})
	}
	p.fill(&flat, shadow, nil, opaque)
	return 0
}

// gamma is design.OnScreen for one channel, as a table.
var gamma = sync.OnceValue(func() *[4096]tone {
	var table [4096]tone
	for i := range table {
		table[i] = tone(design.OnScreen(components.PartColour{R: float64(i) / float64(len(table)-1)}).R)
	}
	return &table
})

func lit(c components.PartColour, light float64) tone {
	table := gamma()
	channel := func(linear float64) tone { return table[int(min(linear*light, 1)*float64(len(table)-1)+0.5)] }
	return channel(c.R)<<16 | channel(c.G)<<8 | channel(c.B)
}
