package tidy

import (
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

// slack is the share of the picture by which a clip may miss its edge, and still be taken to cover it.
const slack = 0.001

// clipped applies an element's clip and mask, where each is an upright rectangle or covers the whole picture.
func (r *reader) clipped(items []*item, n *markup.Node, at context) []*item {
	for _, kind := range [][2]string{{"clip-path", lostClip}, {"mask", lostMask}} {
		value := strings.TrimSpace(n.Attr[kind[0]])
		if len(items) == 0 || value == "" || value == "none" {
			continue
		}
		var edge []point
		if reference, _, ok := markup.Reference(value); ok {
			clip := r.target(reference)
			if clip == nil { // which a browser ignores
				continue
			}
			edge = r.edgeOf(clip, at)
		}
		if box, upright := rectangleOf(edge); upright {
			items = cropped(items, box, at)
		} else if !covers(edge, at) {
			r.drop(kind[1])
		}
	}
	return items
}

// edgeOf returns the outline of a clip that is one shape, or of a mask that is one shape and hides nothing within it.
func (r *reader) edgeOf(clip *markup.Node, at context) []point {
	if clip.Attr["clipPathUnits"] == "objectBoundingBox" || clip.Attr["maskContentUnits"] == "objectBoundingBox" ||
		!r.enter(clip) {
		return nil
	}
	defer delete(r.open, clip)
	at.style, at.unbounded, at.clipping = r.styleAt(clip), true, clip.Name == "clipPath"
	shapes := transformed(r.children(clip, at), markup.ParseTransform(clip.Attr["transform"]))
	if len(shapes) != 1 || shapes[0].outlines == nil || clip.Attr["clip-path"] != "" {
		return nil
	}
	it := shapes[0]
	if it.attr["fill-opacity"] != "1" || it.attr["opacity"] != "" || it.attr["stroke"] != "" || it.painted() ||
		it.attr["fill"] != "#fff" && clip.Attr["mask-type"] != "alpha" {
		return nil
	}
	if lines := it.outlines[0].Flatten(it.zoom * texels); len(lines) == 1 {
		return moved(lines[0].Points, it.transform)
	}
	return nil
}

// rectangleOf returns the bounds of an outline, and whether it fills them.
func rectangleOf(edge []point) (markup.Box, bool) {
	box, area := markup.Bounds([]markup.Line{{Points: edge}}), 0.0
	for i, p := range edge {
		area += p.Sub(box.At).Cross(edge[(i+1)%len(edge)].Sub(box.At)) / 2
	}
	return box, len(edge) >= 4 && math.Abs(math.Abs(area)/(box.Size.X*box.Size.Y)-1) < 1e-5
}

// covers reports whether the whole picture is on the inner side of every side of an outline.
func covers(edge []point, at context) bool {
	inner := markup.Box{At: point{X: slack, Y: slack}, Size: point{X: 1 - 2*slack, Y: 1 - 2*slack}}
	var left, right bool
	for _, corner := range moved(inner.Corners(), at.toPicture.Inverse()) {
		for i, p := range edge {
			side := edge[(i+1)%len(edge)].Sub(p).Cross(corner.Sub(p))
			left, right = left || side < 0, right || side > 0
		}
	}
	return left != right && !at.unbounded
}

// cropped cuts items to a box by putting them in an svg of their own, unless that would hide nothing.
func cropped(items []*item, box markup.Box, at context) []*item {
	if !sane(box.Size.X) || !sane(box.Size.Y) {
		return nil
	}
	crosses := func(it *item) bool {
		if it.outlines == nil {
			return true
		}
		reach := it.reach(it.bounds, box.Unit().Inverse().Mul(it.transform))
		return min(reach.At.X, reach.At.Y) < -1e-9 || max(reach.At.X+reach.Size.X, reach.At.Y+reach.Size.Y) > 1+1e-9
	}
	if covers(box.Corners(), at) || !slices.ContainsFunc(items, crosses) {
		return items
	}
	// A transform on an svg is not honoured everywhere, so a group carries it.
	return []*item{newItem("g", style{}, newItem("svg", style{
		"x": exact(box.At.X), "y": exact(box.At.Y), "width": exact(box.Size.X), "height": exact(box.Size.Y),
		"viewBox": viewBox(box),
	}, items...))}
}
