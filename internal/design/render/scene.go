package render

import (
	"cmp"

	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
)

// scene is what a picture shows, framed.
type scene struct {
	shadowed bool       // the view is neither level nor from straight above, so the ground shows shadows
	kept     form.Box   // what a cutaway leaves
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

func (it *item) placed() Part { return PartOf(it.design, it.part, it.piece.Carry(it.part.Form.Frame)) }

// margin is the share of the picture that is left empty on each side.
const margin = 0.08

func newScene(pieces []design.Piece, view View, options Options) *scene {
	bearing, pitch := options.Angles(view)
	s := &scene{eye: Looking(vec{}, bearing, pitch), overhead: pitch > 0, shadowed: pitch > 0 && pitch < 90}
	var whole form.Box
	count := 0
	for _, piece := range pieces {
		m, frame := piece.Design.Model(), form.NewFrame(piece.Offset, vec{Y: piece.YawDegrees})
		if box := frame.Enclose(m.Bounds()); count == 0 {
			whole = box
		} else if len(m.Parts) > 0 {
			whole = whole.Union(box)
		}
		count += len(m.Parts)
	}
	if s.kept = options.kept(whole, s.eye); whole.Max.Y <= 0 { // or the picture would be of bare ground
		s.groundY = whole.Min.Y
	}
	s.items = make([]item, 0, count)
	var all form.Box
	for _, piece := range pieces {
		frame, parts := form.NewFrame(piece.Offset, vec{Y: piece.YawDegrees}), piece.Design.Model().Parts
		for i := range parts {
			it := item{part: &parts[i], design: piece.Design, piece: &frame}
			seen, shows := s.seen(&it)
			if !shows {
				continue
			}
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
func (s *scene) seen(it *item) (_ form.Box, shows bool) {
	var points [8]vec
	whole := it.piece.Enclose(it.part.Bounds)
	switch left := overlap(whole, s.kept); {
	case !whole.Near(&s.kept, 0):
		return left, false
	case left != whole:
		points = corners(left)
	case it.part.Form.Shape == components.ShapeRibbon:
		for i, corner := range corners(it.part.Bounds) {
			points[i] = it.piece.Place(corner)
		}
	default:
		placed := it.placed().Form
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
	return form.Around(points[:]...), true
}

func corners(b form.Box) (points [8]vec) {
	for i := range points {
		points[i] = vec{
			X: [2]float64{b.Min.X, b.Max.X}[i&1], Y: [2]float64{b.Min.Y, b.Max.Y}[i>>1&1], Z: [2]float64{b.Min.Z, b.Max.Z}[i>>2],
		}
	}
	return points
}

func overlap(a, b form.Box) form.Box {
	return form.Box{
		Min: vec{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y), Z: max(a.Min.Z, b.Min.Z)},
		Max: vec{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y), Z: min(a.Max.Z, b.Max.Z)},
	}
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
