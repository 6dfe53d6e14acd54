package design

import (
	"cmp"
	"fmt"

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
	d.Parts = each(o, "Parts", "part", maxParts, readPart)
	nameParts(d.Parts)
	d.Materials = each(o, "Materials", "material", maxMaterials, func(m *object, _ int) Material {
		return Material{ID: m.text(r.either("Id", "name")), SVG: m.verbatim("Svg")}
	})
	d.Includes = each(o, "Includes", "include", maxIncludes, readInclude)
	d.Scripts = each(o, "Scripts", "script", maxScripts, func(s *object, _ int) Script {
		return Script{Path: s.text("Path"), Source: s.verbatim("Source")}
	})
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

func readPart(o *object, _ int) Part {
	p := defaultPart()
	if p.ID = o.text("Id"); p.ID != "" {
		o.where = partLabel(p.ID)
	}
	p.Parent, p.Tag = o.text("Parent"), o.text("Tag")
	p.Shape, p.Material = member(o, "Shape", p.Shape), member(o, "Material", p.Material)
	p.Position = o.vector("Position", p.Position).Rounded()
	p.Rotation = o.vector("Rotation", p.Rotation)
	scale := o.vector("Scale", p.Scale)
	p.Scale = components.Vec3{X: roundSide(scale.X), Y: roundSide(scale.Y), Z: roundSide(scale.Z)}
	p.Colour, p.Surface = readColour(o), readSurface(o)
	for i, point := range o.list("Path", "points in a path", maxPathPoints) {
		p.Path = append(p.Path, o.vectorOf(point, fmt.Sprintf("point %d of the path", i+1), components.Vec3{}).Rounded())
	}
	p.Draped, p.Solid = o.flag("Draped", false), o.flag("Solid", p.Solid)
	return p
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

// nameParts gives each part with no id one that no other has, made from its place in the list.
func nameParts(parts []Part) {
	taken := indexParts(parts)
	for i := range parts {
		for n := i + 1; parts[i].ID == ""; n += len(parts) {
			id := fmt.Sprintf("part_%d", n)
			if _, clash := taken[id]; !clash {
				parts[i].ID = id
			}
		}
	}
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
