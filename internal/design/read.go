package design

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/throng/throng/components"
)

// defaultEntityType is the type of a design that names none.
const defaultEntityType = "building"

// either picks a field that the two spellings call by different names.
func (r *reader) either(socket, mcp string) string {
	return [...]string{Socket: socket, MCP: mcp}[r.spelling]
}

func (r *reader) design(o *object) *Design {
	d := &Design{Name: o.text("Name"), EntityType: cmp.Or(o.text("EntityType"), defaultEntityType)}
	o.get("Parts") // to be listed first, though signs add to the materials and so are read after them
	d.Materials = each(o, "Materials", "material", maxMaterials, readMaterial)
	x := expansion{design: d}
	r.entries = x.settle(x.entries(o, "Parts", nil, 0))
	d.Includes = each(o, "Includes", "include", maxIncludes, readInclude)
	d.Scripts = each(o, "Scripts", "script", maxScripts, readScript)
	if r.spelling == MCP {
		o.inside("capability", func(c *object) { readCapability(c, d) })
	} else {
		o.inside("Components", func(c *object) { readComponents(c, &d.Components) })
		d.Shows = each(o, "Shows", "readout", maxReadouts, readReadout)
		// These are the world's to say. They are let through so that a design can be fetched, changed and sent back.
		o.get("Author")
		o.get("Superseded")
	}
	d.ID, _ = o.id(r.either("Id", "designId"))
	o.finish()
	return d
}

func readMaterial(o *object, _ int) Material {
	return Material{ID: o.text(o.either("Id", "name")), SVG: o.verbatim("Svg")}
}

func readScript(o *object, _ int) Script { return Script{o.text("Path"), o.verbatim("Source")} }

// readPart reads the fields that are given over those that a part has.
func readPart(o *object, p *Part) {
	p.Parent, p.Tag = o.textOr("Parent", p.Parent), o.textOr("Tag", p.Tag)
	faults := len(o.problems)
	if p.Shape = member(o, "Shape", p.Shape); len(o.problems) > faults {
		o.problems[faults] += " (or the shorthand " + strings.Join(Shorthands(), ", ") + "; for lettering, give a part text)"
	}
	p.Position = o.vector("Position", p.Position).Rounded()
	p.Rotation = o.vector("Rotation", p.Rotation)
	scale := o.vector("Scale", p.Scale)
	p.Scale = components.Vec3{X: roundSide(scale.X), Y: roundSide(scale.Y), Z: roundSide(scale.Z)}
	readLooks(o, p)
	if o.has("Path") {
		p.Path = nil
	}
	for i, point := range o.list("Path", "points in a path", maxPathPoints) {
		p.Path = append(p.Path, o.vectorOf(point, fmt.Sprintf("point %d of the path", i+1), components.Vec3{}).Rounded())
	}
	p.Draped = o.flag("Draped", p.Draped)
}

func readLooks(o *object, p *Part) {
	p.Material = member(o, "Material", p.Material)
	if colour := readColour(o); o.has("Colour") || o.has("Color") {
		p.Colour = colour
	}
	if surface := readSurface(o); o.has("Surface") {
		p.Surface = surface
	}
	p.Solid = o.flag("Solid", p.Solid)
}

func readColour(o *object) *components.PartColour {
	colour := o.colour("Colour")
	if o.spelling == Socket {
		return colour
	}
	other := o.colour("color")
	if colour != nil && other != nil {
		o.problems.add(o.where, "colour and color are the same field, so give only one")
	}
	return cmp.Or(colour, other)
}

// readSurface has no default to fall back on: a part left unpainted would look like a design that had worked.
func readSurface(o *object) string {
	field := o.spell("Surface")
	if _, isText := o.values[field].(string); !isText && o.values[field] != nil {
		o.unforgiven.add(o.where, "%s must be text, the name of one of the design's materials", field)
	}
	return o.text("Surface")
}

// roundSide rounds to the millimetre, but never a side that is over 0 down to nothing.
func roundSide(meters float64) float64 {
	if meters <= 0 {
		return meters
	}
	return max(components.Round(meters), 0.001)
}

func partLabel(id string) string { return "part " + components.Quote(id) }

func readInclude(o *object, _ int) Include {
	id, readable := o.id(o.either("BlueprintId", "designId"))
	if readable && id.IsZero() {
		o.problems.add(o.where, "it needs the id of the design to include")
	}
	return Include{
		id, o.vector("Offset", components.Vec3{}).Rounded(), o.vector("Rotation", components.Vec3{}), o.text("Tag"),
	}
}

func readReadout(o *object, _ int) components.Readout {
	shown := components.Readout{Label: o.text("Label"), Text: o.text("Text")}
	shown.Source = member(o, "Source", shown.Source)
	shown.Value, shown.Max = o.number("Value", 0), o.number("Max", 0)
	shown.RatePerSecond, shown.Colour = o.number(o.either("RatePerSecond", "rate"), 0), readColour(o)
	switch {
	case o.spelling == Socket:
		o.unset("Since")
	case shown.Text != "":
		shown.Kind = components.ReadoutText
	default:
		shown.Kind = LikelyKind(&shown, o.values["value"] != nil || shown.RatePerSecond != 0)
	}
	shown.Kind = member(o, "Kind", shown.Kind)
	return shown
}

// LikelyKind is the kind of a readout whose author names none.
func LikelyKind(shown *components.Readout, hasNumber bool) components.ReadoutKind {
	switch {
	case shown.Max > 0 || shown.Source != components.SourceGiven:
		return components.ReadoutBar
	case hasNumber:
		return components.ReadoutNumber
	}
	return components.ReadoutText
}
