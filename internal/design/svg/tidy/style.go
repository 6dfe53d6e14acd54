package tidy

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

// style is a set of properties, by name.
type style map[string]string

// initial has every inherited property that bears on the look, as it is where nothing sets it.
var initial = style{
	"fill": "#000", "fill-opacity": "1", "fill-rule": "nonzero", "stroke": "none", "stroke-width": "1",
	"stroke-opacity": "1", "stroke-linecap": "butt", "stroke-linejoin": "miter", "stroke-miterlimit": "4",
	"stroke-dasharray": "none", "stroke-dashoffset": "0", "shape-rendering": "auto", "color": "#000",
	"visibility": "visible", "paint-order": "normal", "marker": "none", "marker-start": "none", "marker-mid": "none",
	"marker-end": "none",
}

// keywords are the values that are written out, for each property that takes a word. Any other is the initial one.
var keywords = map[string][]string{
	"fill-rule": {"evenodd"}, "stroke-linecap": {"round", "square"}, "stroke-linejoin": {"round", "bevel"},
	"shape-rendering": {"crispEdges", "optimizeSpeed"},
}

// under returns the style of an element that inherits this one.
func (s style) under(n *markup.Node) style {
	own, copied := s, false
	for name, value := range n.Attr {
		value = strings.TrimSpace(value)
		if s[name] == "" || value == "" || value == "inherit" || value == "unset" ||
			name == "color" && strings.EqualFold(value, "currentColor") {
			continue
		}
		if !copied {
			own, copied = maps.Clone(s), true
		}
		if own[name] = value; value == "initial" {
			own[name] = initial[name]
		}
	}
	return own
}

// styleAt returns the style of an element where it stands in the file.
func (r *reader) styleAt(n *markup.Node) style {
	if n == nil || !r.expand(n.Attr) {
		return initial
	}
	return r.styleAt(n.Parent).under(n)
}

// paintOf returns what must be written on a shape, for its fill or its stroke, to give it a style. It is nil if that
// paints nothing.
func (r *reader) paintOf(property string, at context) style {
	paint, opacity := r.paint(at.style[property], at)
	opacity *= markup.Share(at.style[property+"-opacity"], 1)
	if paint == "" || opacity == 0 {
		return nil
	}
	written := style{property: paint, property + "-opacity": figure(opacity, 3)}
	for name, words := range keywords {
		if slices.Contains(words, at.style[name]) && (strings.HasPrefix(name, property) || name == "shape-rendering") {
			written[name] = at.style[name]
		}
	}
	if property == "fill" {
		return written
	}
	length := func(text string, otherwise float64) float64 {
		return markup.LengthOr(text, at.viewport.Diagonal(), otherwise)
	}
	width := length(at.style["stroke-width"], 1)
	if width <= 0 {
		return nil
	}
	if written["stroke-width"] = figure(width, 4); written["stroke-linejoin"] == "" {
		written["stroke-miterlimit"] = figure(max(length(at.style["stroke-miterlimit"], 4), 1), 3)
	}
	var dashes []string
	for _, field := range markup.Fields(at.style["stroke-dasharray"]) {
		if length(field, -1) < 0 {
			return written
		}
		dashes = append(dashes, figure(length(field, 0), 6))
	}
	if len(dashes) > 0 {
		written["stroke-dasharray"] = strings.Join(dashes, " ")
		written["stroke-dashoffset"] = figure(length(at.style["stroke-dashoffset"], 0), 6)
	}
	return written
}

// paint returns a colour or a reference, or "" for none.
func (r *reader) paint(text string, at context) (paint string, opacity float64) {
	if reference, fallback, ok := markup.Reference(text); ok {
		if id := r.server(r.target(reference), at); id != "" {
			return "url(#" + id + ")", 1
		}
		text = fallback
	}
	if text == "" || strings.EqualFold(text, "none") {
		return "", 0
	}
	return r.colour(text, at.style)
}

// colour returns a colour as hex digits. One that cannot be read is black.
func (r *reader) colour(text string, s style) (digits string, opacity float64) {
	if strings.EqualFold(text, "currentColor") {
		text = s["color"]
	}
	c, ok := parseColour(text)
	if !ok {
		r.drop(lostPaint)
		c = markup.Colour{3: 1}
	}
	red, green, blue := int(math.Round(c[0]*255)), int(math.Round(c[1]*255)), int(math.Round(c[2]*255))
	if red%17 == 0 && green%17 == 0 && blue%17 == 0 {
		return fmt.Sprintf("#%x%x%x", red/17, green/17, blue/17), c[3]
	}
	return fmt.Sprintf("#%02x%02x%02x", red, green, blue), c[3]
}

func parseColour(text string) (markup.Colour, bool) {
	text, _, _ = strings.Cut(text, "icc-color(") // which follows the same colour in sRGB
	return markup.ParseColour(text)
}

// paintWords are what may stand in place of a colour. An animation's own fill is one of the last two.
var paintWords = []string{"", "none", "currentcolor", "inherit", "initial", "unset", "freeze", "remove"}

// unreadablePaint reports whether a property should be a colour and is not. It then gives way to any that it overrides.
func unreadablePaint(name, value string) bool {
	if name != "fill" && name != "stroke" && name != "stop-color" {
		return false
	}
	value = strings.ToLower(strings.TrimSpace(value))
	_, readable := parseColour(value)
	return !readable && !strings.HasPrefix(value, "url(") && !slices.Contains(paintWords, value)
}

// strokeFirst reports whether a shape's stroke goes under its fill.
func (s style) strokeFirst() bool {
	order := s["paint-order"] + " fill stroke"
	return strings.Index(order, "stroke") < strings.Index(order, "fill")
}

func (s style) hasMarkers() bool {
	return s["marker"] != "none" || s["marker-start"] != "none" || s["marker-mid"] != "none" || s["marker-end"] != "none"
}
