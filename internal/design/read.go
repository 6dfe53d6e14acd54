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
	p.Colour = o.colour("Colour")
	if o.spelling == MCP {
		other := o.colour("color")
		if p.Colour != nil && other != nil {
			o.problems.add(o.where, "colour and color are the same field, so give only one")
		}
		p.Colour = cmp.Or(p.Colour, other)
	}
	p.Surface = o.text("Surface")
	for i, point := range o.list("Path", "points in a path", maxPathPoints) {
		p.Path = append(p.Path, o.vectorOf(point, fmt.Sprintf("point %d of the path", i+1), components.Vec3{}).Rounded())
	}
	p.Draped, p.Solid = o.flag("Draped", false), o.flag("Solid", p.Solid)
	return p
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
	return Include{id, o.vector("Offset", components.Vec3{}).Rounded(), o.vector("Rotation", components.Vec3{}), o.text("Tag")}
}

func readReadout(o *object, _ int) components.Readout {
	shown := components.Readout{Label: o.text("Label"), Text: o.text("Text")}
	if o.spelling == MCP && shown.Text != "" {
		shown.Kind = components.ReadoutText
	}
	shown.Kind, shown.Source = member(o, "Kind", shown.Kind), member(o, "Source", shown.Source)
	if o.spelling == Socket {
		shown.Value, shown.Max, shown.RatePerSecond = o.number("Value", 0), o.number("Max", 0), o.number("RatePerSecond", 0)
		shown.Colour = o.colour("Colour")
		o.unset("Since")
	}
	return shown
}
