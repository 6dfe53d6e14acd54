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

// workPerFace is what making and placing a face costs, against filling one sample.
const workPerFace = 256

// painter lights a scene's items and hands their faces to a canvas.
type painter struct {
	*canvas
	scene    *scene
	perMeter float64 // samples
	sun      vec     // the way to it
	noon     vec     // the way to a higher sun, whose shadows are short enough to stay in the picture
	faces    []form.Face
	surfaces surfaces
}

func newPainter(s *scene, side int) *painter {
	p := &painter{canvas: newCanvas(side), scene: s, perMeter: float64(side) / s.meters}
	p.surfaces.byID = map[string]*texture{}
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
	return (p.scene.eye.At.Y-p.scene.groundY)*p.perMeter + (float64(p.side)/2-float64(row)-0.5)*p.scene.eye.Y.Y
}

// fadeUnderground tells, in a view from the side, what the ground would hide from what it would not.
func (p *painter) fadeUnderground() {
	for row := p.side - 1; row >= 0 && !p.scene.overhead && p.aboveGround(row) < 0; row-- {
		tones := p.tones[row*p.side:][:p.side]
		for i, t := range tones {
			tones[i] = t.under(lawn, opaque*5/8)
		}
	}
}

// project returns a point's column, row and nearness, all in samples.
func (p *painter) project(point vec) vec {
	seen, middle := p.scene.eye.TurnIn(point.Sub(p.scene.eye.At)).Times(p.perMeter), float64(p.side)/2
	return vec{X: middle + seen.X, Y: middle - seen.Y, Z: seen.Z}
}

func (p *painter) paint(it *item) {
	placed, colour := it.form(), it.part.Colour
	// A round part has as many sides as its size in the picture can show.
	across := min(max(it.extent.X, it.extent.Y), max(placed.Size.X, placed.Size.Z)*2) / p.scene.meters
	sides := 4 * min(2+int(8*math.Sqrt(across)), 7)
	p.faces = placed.AppendFaces(p.faces[:0], sides)
	surface, laid := p.surfaces.of(it), wrapping{form: &placed, sides: sides, faces: p.faces}
	opacity := uint32(colour.A*opaque + 0.5)
	for i := 0; i < len(p.faces) && p.work < maxWork; i++ {
		p.work += workPerFace
		face := &p.faces[i]
		normal := face.Normal()
		if p.scene.view == Isometric && opacity == opaque && normal.Dot(p.noon) > 0 {
			p.castShadow(face)
		}
		if normal.Dot(p.scene.eye.Z) > 0 {
			light := 1.0
			if it.part.Part.Material != components.MaterialLight {
				light = p.light(form.Unit(normal))
			}
			seen := form.Face{p.project(face[0]), p.project(face[1]), p.project(face[2]), p.project(face[3])}
			if surface == nil {
				p.fill(&seen, lit(colour, light), nil, opacity)
				continue
			}
			// A drawing need not lie evenly over four corners, but always does over three.
			places := laid.corners(i)
			for _, c := range laid.triangles() {
				half := form.Face{seen[c[0]], seen[c[1]], seen[c[2]], seen[c[2]]}
				s := surface.over(&half, [3]uv{places[c[0]], places[c[1]], places[c[2]]}, it.part.Part.OwnColour(), light)
				p.work += workPerFace
				p.fill(&half, 0, &s, opacity)
			}
		}
	}
}

// light returns how brightly the sky and the sun light a face.
func (p *painter) light(normal vec) float64 {
	return 0.49 + 0.16*normal.Y + 0.14*normal.Dot(p.sun) + 0.42*max(0, normal.Dot(p.sun))
}

// castShadow darkens the ground that a face keeps the sun from, and nothing that lies on that ground.
func (p *painter) castShadow(face *form.Face) {
	var flat form.Face
	for i, corner := range face {
		corner = corner.Sub(p.noon.Times(max(corner.Y-p.scene.groundY, 0) / p.noon.Y))
		corner.Y = p.scene.groundY
		flat[i] = p.project(corner).Sub(vec{Z: 2 * tie})
	}
	p.fill(&flat, shadow, nil, opaque)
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
