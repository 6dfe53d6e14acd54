package design

import (
	"math"

	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/geom"
)

const (
	// maxHeldSolids is how many solids a design may have and hold them all the time. A larger one's are made only where
	// somebody walks, as are those of any one thing whose parts have been moved or follow the ground.
	maxHeldSolids = 48
	// minDrapeStepMeters is the shortest length that a draped ribbon is cut into: the spacing of the terrain's points.
	minDrapeStepMeters = 2
	// maxDrapeCuts bounds the cuts that draping adds to one thing. Past it the step grows instead.
	maxDrapeCuts = 256
	// drapedWeight is the work of finding where a draped solid is, as a multiple of that for any other.
	drapedWeight = 8
)

// Ground gives the height of the ground, above a design's origin, at a point of the design's frame.
type Ground func(localX, localZ float64) float64

func (m *Model) planDraping() {
	lengths, total := make([]float64, len(m.Parts)), 0.0
	for i := range m.Parts {
		if p := &m.Parts[i]; p.Part.Solid && p.Part.Draped {
			lengths[i] = p.Form.Sections().Length()
			m.Draped, total = true, total+lengths[i]
		}
	}
	m.drapeStepMeters = max(minDrapeStepMeters, total/maxDrapeCuts)
	for i, length := range lengths {
		m.Parts[i].cuts = int16(m.Parts[i].Form.Solids() + int(length/m.drapeStepMeters))
	}
}

func (m *Model) levelShape() *geom.Shape {
	count := 0
	for i := range m.Parts {
		if p := &m.Parts[i]; p.Part.Solid {
			count += p.Form.Solids()
		}
	}
	if count > maxHeldSolids {
		return m.rest.lazyShape(nil)
	}
	solids := make([]geom.Solid, 0, count)
	for i := range m.Parts {
		if p := &m.Parts[i]; p.Part.Solid {
			solids = p.Form.AppendSolids(solids)
		}
	}
	return geom.NewShape(solids)
}

// Shape returns what one thing blocks where it stands, or nil. It takes constant time. The ground is asked later, by
// whoever walks there.
func (p *Pose) Shape(ground Ground) *geom.Shape {
	if len(p.moves) == 0 && !p.model.Draped {
		return p.model.Shape
	}
	return p.lazyShape(ground)
}

func (p *Pose) lazyShape(ground Ground) *geom.Shape {
	if p.solidParts == 0 {
		return nil
	}
	// Listing the parts means going through them all, solid or not.
	return geom.NewLazyShape(p.solidExtent, len(p.model.Parts), func() []geom.Part {
		parts := make([]geom.Part, 0, p.solidParts)
		for i, at := range p.places() {
			if placed := &p.model.Parts[i]; at.solid {
				parts = append(parts, p.model.lazyPart(placed, at.frame, ground))
			}
		}
		return parts
	})
}

func (m *Model) lazyPart(placed *Placed, frame form.Frame, ground Ground) geom.Part {
	shape := placed.Part.form(frame)
	part := geom.Part{Extent: placed.extent(&frame), Weight: shape.Solids(), Open: shape.Open}
	if placed.Part.Draped && ground != nil {
		part.Weight = drapedWeight * int(placed.cuts)
		part.Open = func() ([]geom.Extent, func(int) geom.Solid) {
			return shape.Sections().Draped(m.drapeStepMeters, ground).Open()
		}
	}
	return part
}

// extent returns where a part's solids can be. A draped one's may be at any height.
func (placed *Placed) extent(frame *form.Frame) geom.Extent {
	box := frame.Enclose(placed.own)
	if placed.Part.Draped {
		box.Min.Y, box.Max.Y = math.Inf(-1), math.Inf(1)
	}
	return box.Extent()
}
