package render

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/mesh"
)

// Part is a primitive as it is to be drawn.
type Part struct {
	Form   form.Form
	Colour components.PartColour // with the average of its drawing, if it has one
	Glows  bool
	// Mesh, if there is one, gives triangles in the form's frame to draw in place of the form. It is asked only for a
	// part that shows, and is told how many pixels across that is.
	Mesh func(pixels float64) *mesh.Mesh

	tint     components.PartColour // of its drawing
	surface  string
	drawings []design.Material
}

// PartOf returns one of a design's parts, in a frame.
func PartOf(d *design.Design, placed *design.Placed, frame form.Frame) Part {
	p := Part{
		Form: placed.Form, Colour: placed.Colour, Glows: placed.Part.Material == components.MaterialLight,
		tint: placed.Part.OwnColour(), surface: placed.Part.Surface, drawings: d.Materials,
	}
	p.Form.Frame = frame
	return p
}

// Recolour gives the part a colour in place of its own.
func (p *Part) Recolour(c components.PartColour) {
	drawn := func(average, tint float64) float64 {
		if tint == 0 { // which says nothing of the drawing
			return 1
		}
		return average / tint
	}
	p.Colour, p.tint = components.PartColour{
		R: c.R * drawn(p.Colour.R, p.tint.R), G: c.G * drawn(p.Colour.G, p.tint.G), B: c.B * drawn(p.Colour.B, p.tint.B),
		A: c.A,
	}, c
}

func (p *Part) opacity() uint32 { return uint32(p.Colour.A*opaque + 0.5) }
