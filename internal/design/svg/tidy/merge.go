package tidy

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/design/svg"
	"github.com/throng/throng/internal/design/svg/markup"
)

// merge joins shapes of the same paint into one, wherever that cannot change the look. A shape may move back to join
// an earlier one, but never past anything that it overlaps.
func merge(items []*item) (kept []*item) {
	var reaches [][]markup.Box // of the shapes in each of kept
	var looks []string         // the transform and paint of each
	barrier := 0               // nothing moves back to before this
	for next, it := range items {
		if len(kept) > svg.MaxElements { // it can no longer fit, and looking back gets dearer
			return append(kept, items[next:]...)
		}
		if !it.movable() {
			it.children = merge(it.children)
			kept, looks, reaches = append(kept, it), append(looks, ""), append(reaches, nil)
			barrier = len(kept)
			continue
		}
		if it.bakeable() {
			it.bake()
		}
		reach, host := it.reach(it.outlines[0].Bounds(it.zoom*texels), it.transform), -1
		hair := point{X: 1e-5, Y: 1e-5}.Times(it.transform.Zoom() / it.zoom) // neighbours overlap by rounding errors
		reach, it.outlines = markup.Box{At: reach.At.Add(hair), Size: reach.Size.Sub(hair.Times(2))}, it.pieces()
		look := fmt.Sprint(it.transform, it.attr)
		for i := len(kept) - 1; i >= barrier; i-- {
			touches := slices.ContainsFunc(reaches[i], func(b markup.Box) bool { return overlap(b, reach) })
			if looks[i] == look && (!touches || it.plainStroke()) {
				host = i
			}
			if touches || host >= 0 {
				break
			}
		}
		if host < 0 {
			kept, looks, reaches = append(kept, it), append(looks, look), append(reaches, []markup.Box{reach})
			continue
		}
		kept[host].name, kept[host].outlines = "path", append(kept[host].outlines, it.outlines...)
		reaches[host] = append(reaches[host], reach)
	}
	return kept
}

// movable reports whether an item is a shape whose paint depends on neither its bounds nor the screen.
func (it *item) movable() bool {
	return it.outlines != nil && !it.painted() && it.attr["vector-effect"] == ""
}

// bakeable reports whether a shape's paint is also free of its units, but for the width of its stroke.
func (it *item) bakeable() bool { return it.movable() && it.attr["stroke-dasharray"] == "" }

// plainStroke reports whether a shape is only an opaque line, which looks the same drawn over itself.
func (it *item) plainStroke() bool {
	return it.attr["fill"] == "none" && it.attr["stroke-opacity"] == "1" && it.attr["opacity"] == ""
}

// bake moves a transform into the outline, if it keeps angles and so leaves strokes and arcs their form.
func (it *item) bake() {
	m, scale := it.transform, it.transform.Zoom()
	mirrored := math.Hypot(m[0]+m[3], m[1]-m[2]) < 1e-6*scale
	if m == markup.Identity || !mirrored && math.Hypot(m[0]-m[3], m[1]+m[2]) > 1e-6*scale {
		return
	}
	outlines := make([]markup.Path, len(it.outlines)) // copies, since another item may share them
	for i, outline := range it.outlines {
		for _, s := range outline {
			if s.To = m.Apply(s.To); s.Op == 'A' {
				if mirrored {
					s.Sweep, s.Degrees = !s.Sweep, -s.Degrees
				}
				s.C1, s.Degrees = s.C1.Times(scale), s.Degrees+math.Atan2(m[1], m[0])*180/math.Pi
			} else {
				s.C1, s.C2 = m.Apply(s.C1), m.Apply(s.C2)
			}
			outlines[i] = append(outlines[i], s)
		}
	}
	if width, stroked := markup.Length(it.attr["stroke-width"], 0); stroked {
		it.attr["stroke-width"] = figure(width*scale, 4)
	}
	if m[1] != 0 || m[2] != 0 {
		it.name = "path"
	}
	it.outlines, it.transform, it.zoom = outlines, markup.Identity, it.zoom/scale
}

// pieces splits a shape's outline as far as it can be, so that one too long for an attribute can take several. Parts
// that overlap stay together, since one may be a hole in another.
func (it *item) pieces() (pieces []markup.Path) {
	var parts []markup.Path
	for _, s := range it.outlines[0] {
		if s.Op == 'M' {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], s)
	}
	if it.plainStroke() {
		return parts
	}
	reaches := make([]markup.Box, len(parts))
	for i, part := range parts {
		reaches[i] = it.reach(part.Bounds(it.zoom*texels), markup.Identity)
	}
	taken := make([]bool, len(parts))
	for first := range parts {
		if taken[first] {
			continue
		}
		members := []int{first}
		for next := 0; next < len(members); next++ {
			for other := first + 1; other < len(parts); other++ {
				if !taken[other] && overlap(reaches[members[next]], reaches[other]) {
					taken[other], members = true, append(members, other)
				}
			}
		}
		slices.Sort(members)
		var piece markup.Path
		for _, i := range members {
			piece = append(piece, parts[i]...)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
