package design

import (
	"image/color"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/svg"
	"github.com/throng/throng/internal/geom"
)

// Model is a design's own parts where they end up, in its own frame. It leaves out what the design includes.
type Model struct {
	Min, Max components.Vec3
	Colour   color.RGBA  // as seen from above
	Shape    *geom.Shape // on level ground; nil if no part is solid
	Draped   bool        // a solid part follows the ground, so each thing needs a shape of its own
	Parts    []Placed    // in the design's order

	rest            *Pose // with no part moved
	drapeStepMeters float64
}

// Placed is a part with its parents applied.
type Placed struct {
	Part   *Part
	Form   form.Form
	Bounds form.Box
	Colour components.PartColour // its own or its material's, times its surface's swatch

	own    form.Box // in the part's own frame
	parent int16    // or -1
	cuts   int16    // at most how many solids it has when it is draped
}

// Model returns the design's model. It is worked out once, and is safe for concurrent use.
func (d *Design) Model() *Model {
	if d.origin != nil {
		return d.origin.Model()
	}
	d.modelOnce.Do(func() { d.model = newModel(d) })
	return d.model
}

// Bounds returns the least box that holds the model.
func (m *Model) Bounds() form.Box { return form.Box{Min: m.Min, Max: m.Max} }

// Size returns the three sides of its bounds.
func (m *Model) Size() components.Vec3 { return m.Bounds().Size().Rounded() }

func newModel(d *Design) *Model {
	m := &Model{Parts: make([]Placed, len(d.Parts))}
	if len(d.Parts) == 0 {
		m.rest = m.newPose(nil)
		return m
	}
	swatches := make(map[string]components.PartColour, len(d.Materials))
	for _, material := range d.Materials {
		swatches[material.ID] = svg.Swatch(material.SVG)
	}
	index := indexParts(d.Parts)
	for i, frame := range frames(d.Parts) {
		p := &d.Parts[i]
		placed := &m.Parts[i]
		*placed = Placed{Part: p, Form: p.form(frame), Colour: p.BareColour()}
		placed.Bounds, placed.own, placed.parent = placed.Form.Bounds(), placed.Form.Own(), -1
		if parent, exists := index[p.Parent]; exists {
			placed.parent = int16(parent)
		}
		if swatch, painted := swatches[p.Surface]; painted {
			placed.Colour.R *= swatch.R
			placed.Colour.G *= swatch.G
			placed.Colour.B *= swatch.B
		}
	}
	bounds := m.Parts[0].Bounds
	for i := range m.Parts {
		bounds = bounds.Union(m.Parts[i].Bounds)
	}
	m.Min, m.Max = bounds.Min.Rounded(), bounds.Max.Rounded()
	m.rest = m.newPose(nil)
	m.planDraping()
	m.Shape, m.Colour = m.levelShape(), m.fromAbove()
	return m
}

func (p *Part) form(frame form.Frame) form.Form {
	return form.Form{Shape: p.Shape, Size: p.Scale, Path: p.Path, Frame: frame}
}

// frames returns where each part ends up. A chain of parents is followed no further than MaxDepth, so it ends even
// for parts that have yet to be validated.
func frames(parts []Part) []form.Frame {
	index := indexParts(parts)
	own := make([]form.Frame, len(parts))
	for i := range parts {
		own[i] = form.NewFrame(parts[i].Position, parts[i].Rotation)
	}
	placed := slices.Clone(own)
	for i := range parts {
		parent, ok := index[parts[i].Parent]
		for depth := 0; ok && depth < maxDepth.count(); depth++ {
			placed[i] = own[parent].Carry(placed[i])
			parent, ok = index[parts[parent].Parent]
		}
	}
	return placed
}

// indexParts finds the first part with each id.
func indexParts(parts []Part) map[string]int {
	index := make(map[string]int, len(parts))
	for i := range slices.Backward(parts) {
		index[parts[i].ID] = i
	}
	delete(index, "")
	return index
}

// fromAbove averages the highest part over each point of a grid.
func (m *Model) fromAbove() color.RGBA {
	const grid = 8
	var sum components.PartColour
	for cell := range grid * grid {
		x := m.Min.X + (m.Max.X-m.Min.X)*(float64(cell%grid)+0.5)/grid
		z := m.Min.Z + (m.Max.Z-m.Min.Z)*(float64(cell/grid)+0.5)/grid
		var top *Placed
		for i := range m.Parts {
			p, b := &m.Parts[i], &m.Parts[i].Bounds
			if x >= b.Min.X && x <= b.Max.X && z >= b.Min.Z && z <= b.Max.Z && (top == nil || b.Max.Y > top.Bounds.Max.Y) {
				top = p
			}
		}
		if top != nil {
			sum.R, sum.G, sum.B, sum.A = sum.R+top.Colour.R, sum.G+top.Colour.G, sum.B+top.Colour.B, sum.A+1
		}
	}
	if sum.A == 0 {
		return OnScreen(m.Parts[0].Colour)
	}
	return OnScreen(components.PartColour{R: sum.R / sum.A, G: sum.G / sum.A, B: sum.B / sum.A})
}
