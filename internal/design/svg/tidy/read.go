package tidy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

// context is what an element takes from those round it.
type context struct {
	style     style
	viewport  point
	toPicture matrix // onto the unit square, which is the picture or a pattern's tile
	zoom      float64
	unbounded bool // what is outside the unit square may show
	clipping  bool // only outlines matter
}

func (at context) after(m matrix) context {
	at.toPicture, at.zoom = at.toPicture.Mul(m), at.zoom*m.Zoom()
	return at
}

var unitSquare = markup.Box{Size: point{X: 1, Y: 1}}

// sane is false for a size that no arithmetic should be trusted with.
func sane(size float64) bool { return size > 1e-8 && size < 1e12 }

func (r *reader) picture(root *markup.Node) picture {
	view := r.viewOf(root)
	at := context{style: initial, viewport: view.Size, toPicture: markup.Identity, zoom: 1}.after(view.Unit().Inverse())
	items := r.element(root, at)
	if c, ok := markup.ParseColour(cmp.Or(root.Attr["background-color"], root.Attr["background"])); ok && c[3] > 0 {
		colour, opacity := r.colour(cmp.Or(root.Attr["background-color"], root.Attr["background"]), initial)
		paint := style{"fill": colour, "fill-opacity": figure(opacity, 3)}
		items = slices.Insert(items, 0, newShape("rect", paint, markup.Through(view.Corners(), true), at.zoom))
	}
	return picture{view, r.defs, items}
}

// viewOf returns the viewBox, or the page, or one tile of the pattern that fills any page, or else all that is drawn.
func (r *reader) viewOf(root *markup.Node) markup.Box {
	if view, has := root.ViewBox(); has && sane(view.Size.X) && sane(view.Size.Y) {
		return view
	}
	size := root.Pair("width", "height", point{}, point{})
	root.Walk(func(n *markup.Node) {
		if n.Name == "pattern" && n.Attr["patternUnits"] == "userSpaceOnUse" && !(sane(size.X) && sane(size.Y)) &&
			r.expand(n.Attr) {
			tile := markup.Box{Size: n.Pair("width", "height", point{}, point{})}
			size = markup.ParseTransform(n.Attr["patternTransform"]).Mul(tile.Unit()).Stretch()
		}
	})
	if sane(size.X) && sane(size.Y) {
		return markup.Box{Size: size}
	}
	page := markup.Box{Size: point{X: 300, Y: 150}} // a browser's, for a picture of no size
	var drawn []markup.Line
	var measure func([]*item, matrix)
	measure = func(items []*item, m matrix) {
		for _, it := range items {
			measure(it.children, m.Mul(it.transform))
			if it.outlines != nil {
				drawn = append(drawn, markup.Line{Points: it.reach(it.bounds, m.Mul(it.transform)).Corners()})
			}
		}
	}
	measure(r.element(root, context{style: initial, viewport: page.Size, zoom: 1 / page.Size.X, unbounded: true}),
		markup.Identity)
	r.defs, r.servers = nil, map[serverKey]string{}
	if all := markup.Bounds(drawn); sane(all.Size.X) && sane(all.Size.Y) {
		return all
	}
	return page
}

// enter marks an element as being read, unless it must not be. The caller takes the mark off.
func (r *reader) enter(n *markup.Node) bool {
	if len(r.open) > MaxDepth && r.err == nil {
		r.err = errDepth
	}
	if !r.expand(n.Attr) || r.open[n] {
		return false
	}
	r.open[n] = true
	return true
}

func (r *reader) children(n *markup.Node, at context) (items []*item) {
	for _, child := range n.Children {
		items = append(items, r.element(child, at)...)
	}
	return items
}

var drawnElements = strings.Fields("svg g a switch use rect circle ellipse line polyline polygon path")

// element returns what an element draws, in its parent's units.
func (r *reader) element(n *markup.Node, at context) []*item {
	if !r.enter(n) {
		return nil
	}
	defer delete(r.open, n)
	opacity := markup.Share(n.Attr["opacity"], 1)
	if strings.TrimSpace(n.Attr["display"]) == "none" || opacity == 0 && !at.clipping {
		return nil
	}
	if !slices.Contains(drawnElements, n.Name) {
		if loss := lostElements[n.Name]; loss != "" {
			r.drop(loss)
		}
		return nil
	}
	for _, property := range lostProperties {
		if value := n.Attr[property[0]]; value != "" && value != "none" && value != "normal" {
			r.drop(property[1])
		}
	}
	m := r.transformOf(n, at.viewport)
	if at.style = at.style.under(n); n.Name == "use" { // its clip moves with it
		m = m.Mul(markup.Translate(n.Pair("x", "y", at.viewport, point{})))
	}
	if at = at.after(m); !sane(at.zoom) {
		return nil
	}
	items := r.clipped(r.content(n, at), n, at)
	if !at.clipping {
		items = faded(items, opacity)
	}
	return transformed(items, m)
}

var originWords = strings.NewReplacer("center", "50%", "left", "0", "top", "0", "right", "100%", "bottom", "100%")

func (r *reader) transformOf(n *markup.Node, viewport point) matrix {
	m := markup.ParseTransform(n.Attr["transform"])
	words := strings.Fields(n.Attr["transform-origin"])
	if box := n.Attr["transform-box"]; m != markup.Identity && box != "" && box != "view-box" {
		r.drop(lostStyle)
	}
	if len(words) == 0 {
		return m
	}
	if words = append(words, "center"); words[0] == "top" || words[0] == "bottom" || words[1] == "left" ||
		words[1] == "right" {
		words[0], words[1] = words[1], words[0]
	}
	origin := point{
		X: markup.LengthOr(originWords.Replace(words[0]), viewport.X, 0),
		Y: markup.LengthOr(originWords.Replace(words[1]), viewport.Y, 0),
	}
	return markup.Translate(origin).Mul(m).Mul(markup.Translate(origin.Times(-1)))
}

func (r *reader) content(n *markup.Node, at context) []*item {
	switch {
	case n.Name == "g" || n.Name == "a" || n.Parent == nil:
		return r.children(n, at)
	case n.Name == "svg":
		return r.viewport(n, at)
	case n.Name == "switch":
		for _, child := range n.Children {
			if r.expand(child.Attr) && child.Attr["requiredExtensions"] == "" && child.Attr["systemLanguage"] == "" &&
				(slices.Contains(drawnElements, child.Name) || lostElements[child.Name] != "") {
				return r.element(child, at)
			}
		}
		return nil
	}
	r.children(n, at) // which can only be animation, and is said to be lost
	if n.Name == "use" {
		return r.clone(n, at)
	}
	return r.shape(n, at)
}

func (r *reader) clone(use *markup.Node, at context) []*item {
	original := r.target(use.Attr["href"])
	switch {
	case original == nil || original.Parent == nil:
		return nil
	case original.Name != "symbol" && original.Name != "svg":
		return r.element(original, at)
	case !r.enter(original):
		return nil
	}
	defer delete(r.open, original)
	sized := *original
	sized.Name, sized.Attr = "svg", maps.Clone(original.Attr)
	for _, side := range []string{"width", "height"} {
		sized.Attr[side] = cmp.Or(use.Attr[side], sized.Attr[side])
	}
	return r.element(&sized, at)
}

func (r *reader) viewport(n *markup.Node, at context) []*item {
	box, inward, inner := n.Viewport(at.viewport)
	within := at.after(inward)
	within.viewport = inner
	items := transformed(r.children(n, within), inward)
	if overflow := n.Attr["overflow"]; overflow == "visible" || overflow == "auto" {
		return items
	}
	return cropped(items, box, at)
}

func (r *reader) shape(n *markup.Node, at context) []*item {
	outline := n.Outline(at.viewport)
	if r.points += len(outline); r.points > MaxPoints {
		r.err = cmp.Or(r.err, errPoints)
	}
	if len(outline) < 2 || at.style["visibility"] == "hidden" || at.style["visibility"] == "collapse" ||
		!r.expand(at.style) {
		return nil
	}
	name := "path"
	if n.Name == "rect" || n.Name == "circle" || n.Name == "ellipse" {
		name = n.Name
	} else if at.style.hasMarkers() {
		r.drop(lostMarker)
	}
	var items []*item
	for _, paint := range r.coats(n, at) {
		it := newShape(name, paint, outline, at.zoom)
		if at.unbounded || paint["vector-effect"] != "" || overlap(it.reach(it.bounds, at.toPicture), unitSquare) {
			items = append(items, it)
		}
	}
	return items
}

// coats returns the paint of each element that a shape is written as. It takes two if its stroke is under its fill.
func (r *reader) coats(n *markup.Node, at context) []style {
	if at.clipping {
		return []style{{"fill": "#fff", "fill-opacity": "1"}}
	}
	var fill style
	if n.Name != "line" {
		fill = r.paintOf("fill", at)
	}
	stroke := r.paintOf("stroke", at)
	switch {
	case fill == nil && stroke == nil:
		return nil
	case stroke == nil:
		return []style{fill}
	case n.Attr["vector-effect"] == "non-scaling-stroke":
		stroke["vector-effect"] = "non-scaling-stroke"
	}
	if stroke["fill"] = "none"; fill != nil && at.style.strokeFirst() {
		return []style{stroke, fill}
	}
	maps.Copy(stroke, fill)
	return []style{stroke}
}
