package tidy

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

// serverKey is a gradient or a pattern, with the viewport that its percentages refer to.
type serverKey struct {
	node     *markup.Node
	viewport point
}

// server returns the new id of a gradient or a pattern, or "" if it cannot paint.
func (r *reader) server(n *markup.Node, at context) string {
	key := serverKey{n, at.viewport}
	if id, known := r.servers[key]; known || n == nil || !r.enter(n) {
		return id
	}
	defer delete(r.open, n)
	var made *item
	switch n.Name {
	case "linearGradient", "radialGradient":
		made = r.gradient(r.inherit(n), at)
	case "pattern":
		made = r.pattern(r.inherit(n), at)
	default:
		r.drop(lostPaint)
	}
	if r.servers[key] = ""; made != nil {
		made.attr["id"] = "p" + strconv.FormatInt(int64(len(r.defs)), 36)
		r.defs, r.servers[key] = append(r.defs, made), made.attr["id"]
	}
	return r.servers[key]
}

// inherit returns a gradient or a pattern with all that it takes from others by href.
func (r *reader) inherit(n *markup.Node) *markup.Node {
	whole := &markup.Node{Name: n.Name, Attr: map[string]string{}}
	for range MaxDepth {
		if n == nil || !r.expand(n.Attr) {
			break
		}
		inherited := maps.Clone(n.Attr)
		maps.Copy(inherited, whole.Attr)
		if whole.Attr = inherited; len(whole.Children) == 0 {
			whole.Children, whole.Parent = n.Children, n
		}
		if r.expand(whole.Attr); n.Attr["href"] == "" {
			break
		}
		n = r.target(n.Attr["href"])
	}
	return whole
}

// measure copies an element's lengths as plain numbers, and its units if they are the shape's own.
func measure(n *markup.Node, units string, viewport point, lengths style) style {
	attr, whole := style{}, point{X: 1, Y: 1}
	if n.Attr[units] == "userSpaceOnUse" {
		attr[units], whole = "userSpaceOnUse", viewport
	}
	for name, otherwise := range lengths {
		of := whole.Diagonal()
		if strings.Contains(name, "x") || name == "width" {
			of = whole.X
		} else if strings.Contains(name, "y") || name == "height" {
			of = whole.Y
		}
		if length, ok := markup.Length(cmp.Or(n.Attr[name], otherwise), of); ok {
			attr[name] = exact(length)
		}
	}
	return attr
}

func (r *reader) gradient(n *markup.Node, at context) *item {
	lengths := style{"x1": "", "y1": "", "x2": "100%", "y2": ""}
	if n.Name == "radialGradient" {
		lengths = style{"cx": "50%", "cy": "50%", "r": "50%", "fx": "", "fy": "", "fr": ""}
	}
	made := newItem(n.Name, measure(n, "gradientUnits", at.viewport, lengths))
	made.attr["gradientTransform"] = transformText(markup.ParseTransform(n.Attr["gradientTransform"]))
	if spread := n.Attr["spreadMethod"]; slices.Contains([]string{"reflect", "repeat"}, spread) {
		made.attr["spreadMethod"] = spread
	}
	inherited := r.styleAt(n.Parent)
	for _, stop := range n.Children {
		if !r.expand(stop.Attr) || stop.Name != "stop" {
			continue
		}
		own := inherited.under(stop)
		if !r.expand(style{"color": own["color"]}) {
			break
		}
		colour, opacity := r.colour(cmp.Or(strings.TrimSpace(stop.Attr["stop-color"]), "black"), own)
		attr := style{"offset": figure(markup.Share(stop.Attr["offset"], 0), 4), "stop-color": colour}
		if opacity *= markup.Share(stop.Attr["stop-opacity"], 1); opacity < 1 {
			attr["stop-opacity"] = figure(opacity, 3)
		}
		made.children = append(made.children, newItem("stop", attr))
	}
	if len(made.children) == 0 {
		return nil
	}
	return made
}

var aspectRatio = regexp.MustCompile(`^(none|xM(in|id|ax)YM(in|id|ax))( meet| slice)?$`)

func (r *reader) pattern(n *markup.Node, at context) *item {
	made := newItem(n.Name, measure(n, "patternUnits", at.viewport, style{"x": "", "y": "", "width": "", "height": ""}))
	m := markup.ParseTransform(n.Attr["patternTransform"])
	made.attr["patternTransform"] = transformText(m)
	size := point{X: markup.LengthOr(made.attr["width"], 0, 0), Y: markup.LengthOr(made.attr["height"], 0, 0)}
	if !sane(size.X) || !sane(size.Y) {
		return nil
	}
	// Any shape may use the tile, at any size, so it is kept as finely as if it filled the picture.
	within := context{style: r.styleAt(n.Parent), viewport: at.viewport, zoom: at.after(m).zoom, unbounded: true}
	if view, has := n.ViewBox(); has {
		made.attr["viewBox"], within.zoom = viewBox(view), view.Unit().Inverse().Zoom()
		made.attr["preserveAspectRatio"] = aspectRatio.FindString(n.Attr["preserveAspectRatio"])
	} else if n.Attr["patternContentUnits"] == "objectBoundingBox" {
		made.attr["patternContentUnits"], within.zoom = "objectBoundingBox", 1
	} else if made.attr["patternUnits"] != "" {
		within.toPicture, within.unbounded = markup.Scale(1/size.X, 1/size.Y), false
		within.zoom = max(within.zoom, within.toPicture.Zoom())
	}
	if made.children = r.children(n, within); len(made.children) == 0 {
		return nil
	}
	return made
}
