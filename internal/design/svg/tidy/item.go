package tidy

import (
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

type (
	point  = markup.Point
	matrix = markup.Matrix
)

// texels is how finely a curve is measured, across the picture.
const texels = 256

// picture is all that is kept of a file.
type picture struct {
	view        markup.Box
	defs, items []*item
}

// item is an element to be written. It inherits nothing: a shape has all of its own paint, and its whole transform
// within the item that holds it. Groups remain only where they fade or clip.
type item struct {
	name      string
	attr      style
	transform matrix
	children  []*item

	// Of a shape:
	outlines []markup.Path // which look the same as one path or as several
	bounds   markup.Box    // of the outline that it was read with
	zoom     float64       // the share of the picture that one of its units spans
}

func newItem(name string, attr style, children ...*item) *item {
	return &item{name: name, attr: attr, transform: markup.Identity, children: children}
}

func newShape(name string, paint style, outline markup.Path, zoom float64) *item {
	it := newItem(name, paint)
	it.outlines, it.bounds, it.zoom = []markup.Path{outline}, outline.Bounds(zoom*texels), zoom
	return it
}

// painted reports whether a shape uses a gradient or a pattern, which may depend on its bounds and its units.
func (it *item) painted() bool {
	return strings.HasPrefix(it.attr["fill"], "url") || strings.HasPrefix(it.attr["stroke"], "url")
}

// reach returns a box that holds a part of this shape and its stroke, after a transform.
func (it *item) reach(box markup.Box, m matrix) markup.Box {
	if it.attr["stroke"] != "" {
		margin := markup.LengthOr(it.attr["stroke-width"], 0, 1) / 2 * 1.5 // a square cap's corner
		if it.attr["stroke-linejoin"] == "" && it.name != "rect" && it.name != "circle" && it.name != "ellipse" {
			margin *= markup.LengthOr(it.attr["stroke-miterlimit"], 0, 4)
		}
		box = markup.Box{At: box.At.Sub(point{X: margin, Y: margin}), Size: box.Size.Add(point{X: 2 * margin, Y: 2 * margin})}
	}
	return markup.Bounds([]markup.Line{{Points: moved(box.Corners(), m)}})
}

func moved(points []point, m matrix) []point {
	for i, p := range points {
		points[i] = m.Apply(p)
	}
	return points
}

// overlap is false for boxes that only touch.
func overlap(a, b markup.Box) bool {
	return a.At.X < b.At.X+b.Size.X && b.At.X < a.At.X+a.Size.X && a.At.Y < b.At.Y+b.Size.Y && b.At.Y < a.At.Y+a.Size.Y
}

func transformed(items []*item, m matrix) []*item {
	for _, it := range items {
		it.transform = m.Mul(it.transform)
	}
	return items
}

// faded returns some items with one opacity.
func faded(items []*item, opacity float64) []*item {
	switch {
	case len(items) == 0 || opacity == 1:
		return items
	case len(items) == 1:
		items[0].attr["opacity"] = figure(opacity*markup.Share(items[0].attr["opacity"], 1), 3)
		return items
	default:
		return []*item{newItem("g", style{"opacity": figure(opacity, 3)}, items...)}
	}
}

// segments counts the steps in the outlines of some items, and any other element as one.
func segments(items []*item) (count int) {
	for _, it := range items {
		if count += segments(it.children); it.outlines == nil {
			count++
		}
		for _, outline := range it.outlines {
			count += len(outline)
		}
	}
	return count
}
