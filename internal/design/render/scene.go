package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
)

// scene is what a picture shows, framed.
type scene struct {
	view     View
	eye      form.Frame // At is the middle of the picture
	meters   float64    // across the picture
	groundY  float64
	overhead bool   // the eye is above the ground, which hides what is under it; from the side it is cut away
	items    []item // in the order to paint them
}

// item is one part of one piece.
type item struct {
	part   *design.Placed
	design *design.Design
	piece  *form.Frame
	extent vec     // along the eye's axes
	depth  float64 // of its middle, towards the viewer
}

func (it *item) form() form.Form {
	placed := it.part.Form
	placed.Frame = it.piece.Carry(placed.Frame)
	return placed
}

// margin is the share of the picture that is left empty on each side.
const margin = 0.08

func newScene(pieces []design.Piece, view View) *scene {
	s := &scene{view: view, eye: view.eye()}
	s.overhead = s.eye.Z.Y > 0
	low, high, count := math.Inf(1), math.Inf(-1), 0
	for _, piece := range pieces {
		m := piece.Design.Model()
		low, high, count = min(low, m.Min.Y+piece.Offset.Y), max(high, m.Max.Y+piece.Offset.Y), count+len(m.Parts)
	}
	if high <= 0 { // or the picture would be of bare ground
		s.groundY = low
	}
	s.items = make([]item, 0, count)
	var all form.Box
	for _, piece := range pieces {
		frame, parts := form.NewFrame(piece.Offset, vec{Y: piece.YawDegrees}), piece.Design.Model().Parts
		for i := range parts {
			it := item{part: &parts[i], design: piece.Design, piece: &frame}
			seen := s.seen(&it)
			it.extent, it.depth = seen.Size(), seen.Centre().Z
			if len(s.items) == 0 {
				all = seen
			}
			all, s.items = all.Union(seen), append(s.items, it)
		}
	}
	s.eye.At = s.eye.Turn(all.Centre())
	s.meters = max(all.Size().X, all.Size().Y, 0.01) / (1 - 2*margin)
	slices.SortStableFunc(s.items, paintingOrder)
	return s
}

// seen returns the bounds of as much of an item as shows, along the eye's axes.
func (s *scene) seen(it *item) form.Box {
	var points [8]vec
	if b := &it.part.Bounds; it.part.Form.Shape == components.ShapeRibbon {
		for i := range points {
			points[i] = it.piece.Place(vec{
				X: [2]float64{b.Min.X, b.Max.X}[i&1], Y: [2]float64{b.Min.Y, b.Max.Y}[i>>1&1],
				Z: [2]float64{b.Min.Z, b.Max.Z}[i>>2],
			})
		}
	} else {
		placed := it.form()
		for i, axis := range [...]vec{s.eye.X, s.eye.Y, s.eye.Z} {
			points[2*i], points[2*i+1] = placed.Furthest(axis), placed.Furthest(axis.Times(-1))
		}
		points[6], points[7] = points[0], points[0]
	}
	for i, p := range points {
		if s.overhead {
			p.Y = max(p.Y, s.groundY)
		}
		points[i] = s.eye.TurnIn(p)
	}
	return form.Around(points[:]...)
}

// paintingOrder puts the opaque first, from the largest down, and then what can be seen through, from the back.
func paintingOrder(a, b item) int {
	switch aClear, bClear := a.part.Colour.A < 1, b.part.Colour.A < 1; {
	case aClear && bClear:
		return cmp.Compare(a.depth, b.depth)
	case aClear:
		return 1
	case bClear:
		return -1
	default:
		return cmp.Compare(b.extent.X*b.extent.Y, a.extent.X*a.extent.Y)
	}
}

// coverage returns how many times over the items might fill the picture, counting a surface by its cost.
func (s *scene) coverage() (times float64) {
	for i := range s.items {
		share := s.items[i].extent.X * s.items[i].extent.Y / (s.meters * s.meters)
		if times += share; s.items[i].part.Part.Surface != "" {
			times += share * workPerTexel
		}
	}
	return times
}
