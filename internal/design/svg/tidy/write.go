package tidy

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/design/svg"
	"github.com/throng/throng/internal/design/svg/markup"
)

// maxSharingDepth bounds the groups that are made only to share attributes.
const maxSharingDepth = 5

// writer writes a picture on one grid. Every value is a number or a word of this package's, so none needs escaping.
type writer struct {
	strings.Builder
	attempt
	elements, deepest int
}

// tag is an element as it is written.
type tag struct {
	name     string
	attr     style
	children []tag
}

func (w *writer) picture(p picture) {
	root := tag{"svg", style{"xmlns": markup.Namespace, "viewBox": viewBox(p.view)}, nil}
	if len(p.defs) > 0 {
		root.children = []tag{{"defs", nil, w.tags(p.defs)}}
	}
	root.children = append(root.children, w.tags(p.items)...)
	w.write(root, 1)
}

func (w *writer) tags(items []*item) (tags []tag) {
	for _, it := range items {
		if w.whole && it.bakeable() && it.transform == markup.Identity {
			it = it.onGrid(w.gridLines)
		}
		for _, attr := range w.geometry(it) {
			maps.Copy(attr, it.attr)
			attr["transform"] = transformText(it.transform)
			maps.DeleteFunc(attr, func(name, value string) bool { return value == "" || value == initial[name] })
			tags = append(tags, tag{it.name, attr, w.tags(it.children)})
		}
	}
	return tags
}

// onGrid returns a shape that looks the same, whose unit is one line of a grid.
func (it *item) onGrid(lines float64) *item {
	scaled, k := *it, lines*it.zoom
	scaled.attr, scaled.transform = maps.Clone(it.attr), markup.Scale(k, k)
	scaled.bake()
	scaled.transform = markup.Scale(1/k, 1/k)
	return &scaled
}

// geometry returns the outline of each element that an item is written as.
func (w *writer) geometry(it *item) (each []style) {
	if it.outlines == nil {
		return []style{{}}
	}
	places := placesFor(it.zoom * w.gridLines)
	if it.name != "path" {
		return []style{measures(it.name, it.outlines[0], places)}
	}
	d := pathData{places: places}
	for _, outline := range it.outlines {
		before := len(d.text)
		if d.add(outline); len(d.text) > svg.MaxAttributeBytes && before > 0 {
			each, d = append(each, style{"d": string(d.text[:before])}), pathData{places: places}
			d.add(outline)
		}
	}
	return append(each, style{"d": string(d.text)})
}

// measures gives an upright rect, circle or ellipse its own attributes back.
func measures(name string, outline markup.Path, places int) style {
	var ends []point
	var radii point
	for _, s := range outline {
		if ends = append(ends, s.To); s.Op == 'A' {
			radii = s.C1
		}
	}
	box, attr := markup.Bounds([]markup.Line{{Points: ends}}), style{}
	set := func(x, y string, p point, places int) { attr[x], attr[y] = decimal(p.X, places), decimal(p.Y, places) }
	if name == "rect" {
		set("x", "y", rounded(box.At, places), places)
		set("width", "height", rounded(box.At.Add(box.Size), places).Sub(rounded(box.At, places)), places)
	} else {
		set("cx", "cy", box.At.Add(box.Size.Times(0.5)), places)
	}
	if name == "circle" {
		attr["r"] = decimal(radii.X, places+1)
	} else {
		set("rx", "ry", radii, places+1)
	}
	maps.DeleteFunc(attr, func(_, value string) bool { return value == "0" })
	return attr
}

func (w *writer) write(t tag, depth int) {
	w.elements, w.deepest = w.elements+1, max(w.deepest, depth)
	w.WriteString("<" + t.name)
	for _, name := range slices.Sorted(maps.Keys(t.attr)) {
		w.WriteString(" " + name + `="` + t.attr[name] + `"`)
	}
	if len(t.children) == 0 {
		w.WriteString("/>")
		return
	}
	w.WriteString(">")
	for rest := t.children; len(rest) > 0; {
		next, count := rest[0], 1
		if depth < maxSharingDepth {
			next, count = shared(rest)
		}
		w.write(next, depth+1)
		rest = rest[count:]
	}
	w.WriteString("</" + t.name + ">")
}

// shared returns the first tag, or a group of the first few that carries what they have in common if that is shorter.
func shared(tags []tag) (first tag, count int) {
	runs, best := map[string]int{}, len("<g></g>")
	for _, name := range slices.Sorted(maps.Keys(tags[0].attr)) {
		if initial[name] == "" && name != "transform" {
			continue
		}
		for runs[name] < len(tags) && tags[runs[name]].attr[name] == tags[0].attr[name] {
			runs[name]++
		}
		if saved := (runs[name] - 1) * (len(name+` =""`) + len(tags[0].attr[name])); saved > best {
			best, count = saved, runs[name]
		}
	}
	if count == 0 {
		return tags[0], 1
	}
	group := tag{"g", style{}, tags[:count]}
	for name, run := range runs {
		if run >= count {
			group.attr[name] = tags[0].attr[name]
			for _, member := range group.children {
				delete(member.attr, name)
			}
		}
	}
	return group, count
}
