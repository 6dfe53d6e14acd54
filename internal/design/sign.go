package design

import (
	"image/color"
	"slices"
	"unicode/utf8"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/lettering"
	"github.com/throng/throng/internal/design/svg"
)

// The size of a sign that is given none.
const signLineMeters, signThicknessMeters = 0.5, 0.06

// letter paints a part with its entry's text, or gives a sign other colours. A surface is never mirrored, and is laid
// the right way round on every side, so a sign is one part that reads from both sides however it is copied.
func (x *expansion) letter(o *object, p *Part, isNew bool) {
	text, ink := o.text("Text"), o.colour("Ink")
	var drawing string
	if at := x.material(p.Surface); at >= 0 && !isNew {
		drawing = x.design.Materials[at].SVG
	}
	colours, isSign := lettering.ColoursOf(drawing)
	recoloured := o.has("Colour") || o.has("Color") || o.has("Material")
	switch length := utf8.RuneCountInString(text); {
	case text == "" && !isSign && ink != nil:
		o.problems.add(o.where, "%s is the colour of lettering, so it needs %s", o.spell("Ink"), o.spell("Text"))
		return
	case text == "" && (!isSign || ink == nil && !recoloured):
		return
	case length > maxSignText.count():
		o.refuse("a text of %d characters is over %v", length, maxSignText)
		return
	case o.has("Surface"):
		o.refuse("lettering is a surface, so give %s or %s, and not both", o.spell("Text"), o.spell("Surface"))
		return
	}
	if !isSign || recoloured {
		if isSign && !o.has("Colour") && !o.has("Color") {
			p.Colour = nil
		}
		colours.Board = x.onScreen(o, p.OwnColour())
	}
	if ink != nil {
		colours.Ink = x.onScreen(o, *ink)
	} else if !isSign {
		colours.Ink = inkOn(colours.Board)
	}
	if drawing = lettering.Repaint(drawing, colours); text != "" {
		set, err := x.set(text)
		if err != nil {
			o.refuse("%v", err)
			return
		}
		if height := signLineMeters * float64(set.Lines); isNew && !o.has("Scale") {
			p.Scale = components.Vec3{X: height * set.Aspect(), Y: height, Z: signThicknessMeters}.Rounded()
		}
		const mostAspect = 1000
		drawing = set.Drawing(min(max(p.Scale.X/max(p.Scale.Y, 0.001), 1.0/mostAspect), mostAspect), colours)
	}
	if len(drawing) > svg.MaxBytes {
		o.refuse("its text is too intricate for one drawing: shorten it, or share it between two signs")
		return
	}
	p.Colour, p.Surface = &components.PartColour{R: 1, G: 1, B: 1, A: 1}, x.carry(o, drawing)
	p.Solid = p.Solid && (!isNew || o.has("Solid"))
}

// set lays out a text once, however many parts are given it in a row.
func (x *expansion) set(text string) (_ *lettering.Text, err error) {
	if x.lastSet == nil || x.lastText != text {
		x.lastText = text
		x.lastSet, err = lettering.Set(text)
	}
	return x.lastSet, err
}

// onScreen checks a colour that goes into a drawing, where the validator will not see it.
func (x *expansion) onScreen(o *object, c components.PartColour) color.RGBA {
	var v validator
	if v.colour("", &c); v.Problems != nil {
		o.refuse("%s", v.Problems[0])
	}
	return OnScreen(c)
}

// inkOn returns a colour that can be read on a board.
func inkOn(board color.RGBA) color.RGBA {
	if grey := color.GrayModel.Convert(board).(color.Gray); grey.Y > 160 {
		return color.RGBA{R: 30, G: 22, B: 16}
	}
	return color.RGBA{R: 255, G: 246, B: 220}
}

func (x *expansion) material(id string) int {
	return slices.IndexFunc(x.design.Materials, func(m Material) bool { return m.ID == id })
}

// carry adds a sign's drawing to the design, unless it is there, and returns its name.
func (x *expansion) carry(o *object, drawing string) string {
	d := x.design
	if at := slices.IndexFunc(d.Materials, func(m Material) bool { return m.SVG == drawing }); at >= 0 {
		return d.Materials[at].ID
	}
	if len(d.Materials) >= maxMaterials.count()+x.spareDrawings {
		o.refuse("each different text takes a drawing, and this one would be over %v", maxMaterials)
		return ""
	}
	d.Materials = append(d.Materials, Material{svg.Digest(drawing), drawing})
	return svg.Digest(drawing)
}
