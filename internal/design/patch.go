package design

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/lettering"
)

// AdmitPatch is [Admit] for a saved design with some changes. The draft names that design, which is not touched.
// Nothing is forgiven in any spelling, since a change that was left out would look like one that had been made.
func AdmitPatch(base *Design, raw []byte, spelling Spelling, limits Limits, catalogue *Catalogue) (*Draft, Problems) {
	o, problems := parse(raw, spelling, "the patch")
	if problems != nil {
		return nil, problems
	}
	d := new(Design)
	if err := codec.Decode(codec.Append(nil, base.content()), d); err != nil { // a copy that shares nothing
		return nil, Problems{err.Error()}
	}
	d.ID, d.Name, d.EntityType = base.ID, cmp.Or(o.text("Name"), base.Name), cmp.Or(o.text("EntityType"), d.EntityType)
	patchMaterials(o, d)
	p := patcher{expansion: expansion{design: d, count: len(d.Parts), spareDrawings: maxMaterials.count()}}
	for _, part := range d.Parts {
		p.parts = append(p.parts, made{Part: part})
	}
	p.patchParts(o)
	patchScripts(o, d)
	if includes := each(o, "Includes", "include", maxIncludes, readInclude); o.has("Includes") {
		d.Includes = includes
	}
	v := validator{limits: limits, stored: !o.has("Shows") && !o.has("Capability")}
	patchAbilities(o, d)
	if o.finish(); len(o.values) == 0 {
		o.refuse("the patch changes nothing: give some of %s", strings.Join(o.asked, ", "))
	}
	if len(d.Materials) > maxMaterials.count() {
		o.refuse("%d drawings, with those of signs, are over %v", len(d.Materials), maxMaterials)
	}
	return v.admit(d, o.reader, o.spelling, catalogue)
}

type patcher struct {
	expansion
	parts   []made
	changed int // counting a part each time that it is
}

// patchParts removes, then changes, then adds. So an id that is removed can be added again.
func (p *patcher) patchParts(o *object) {
	d := p.design
	unworn := func(m Material) bool {
		return !slices.ContainsFunc(d.Parts, func(part Part) bool { return part.Surface == m.ID })
	}
	spare := slices.DeleteFunc(slices.Clone(d.Materials), func(m Material) bool { return !unworn(m) })
	removed := slices.DeleteFunc(o.texts("Remove", maxParts), func(id string) bool {
		return p.find(o, o.spell("Remove"), id) == nil
	})
	for _, id := range removed {
		p.remove(id)
	}
	for i, value := range o.list("Change", "changes", maxParts) {
		if change, ok := o.object(value, fmt.Sprintf("change %d", i+1), "it"); ok && !p.full {
			p.change(change)
		}
	}
	added, clashes := p.entries(o, "Add", p.parts, 0), map[string]bool{}
	added = slices.DeleteFunc(added, func(part made) bool {
		stem := part.Entry()
		if part.entry == "" { // written out, so it may be meant as one more part of an entry
			stem = part.ID
		} else if !strings.HasPrefix(part.entry, partLabel(stem)) {
			return false
		}
		taken := slices.ContainsFunc(p.parts, func(old made) bool { return old.Names(stem) })
		if taken && !clashes[stem] {
			clashes[stem] = true
			o.refuse("%s is there already: give it to %s instead, or %s it too", partLabel(stem), o.spell("Change"),
				o.spell("Remove"))
		}
		return taken
	})
	o.entries = p.settle(append(p.parts, added...))
	// A drawing goes with the last part that wore it, and so does a sign's old text.
	d.Materials = slices.DeleteFunc(d.Materials, func(m Material) bool { return unworn(m) && !slices.Contains(spare, m) })
}

// find returns the places of the parts that an id names, or refuses it with the ids that there are.
func (p *patcher) find(o *object, where, id string) (found []int) {
	for i := range p.parts {
		if p.parts[i].Names(id) {
			found = append(found, i)
		}
	}
	if found == nil {
		o.problems.add(where, "%s", NoSuchPart(p.design, id))
	}
	return found
}

// NoSuchPart words the refusal of an id that names no part of a design.
func NoSuchPart(d *Design, id string) string {
	const mostNamed = 24
	var stems []string
	for i := range d.Parts {
		stems = append(stems, d.Parts[i].Entry())
	}
	stems = slices.Compact(stems)
	if len(stems) > mostNamed {
		stems = append(stems[:mostNamed], fmt.Sprintf("and %d more", len(stems)-mostNamed))
	}
	return fmt.Sprintf("there is no %s; the ids are %s", partLabel(id), strings.Join(stems, ", "))
}

func (p *patcher) remove(id string) {
	p.parts = slices.DeleteFunc(p.parts, func(part made) bool { return part.Names(id) })
	p.count = len(p.parts)
}

func (p *patcher) change(o *object) {
	id := o.text("Id")
	if id == "" {
		o.refuse("it needs the %s of the part to change", o.spell("Id"))
		return
	}
	found := p.find(o, o.where, id)
	if found == nil {
		return
	}
	o.where = partLabel(id)
	if p.changed += len(found); p.changed > maxPatchedParts.count() {
		o.refuse("with it, the changes reach more parts than %v", maxPatchedParts)
		p.full = true
		return
	}
	defer o.finish()
	if shorthandOf(o) != "" {
		p.remove(id)
		p.parts = slices.Insert(p.parts, found[0], p.entry(o, id, neighbours{before: p.parts}, 0)...)
		return
	}
	original := slices.IndexFunc(p.parts, func(part made) bool { return part.ID == id })
	for _, field := range []string{"Shape", "Position", "Rotation", "Scale", "Path", "From", "To", "Openings"} {
		if original < 0 && o.has(field) {
			o.refuse("it is %d parts, which have no one %s: give %s to shift them, or the whole entry again with its %s",
				len(found), o.spell(field), o.spell("Move"), o.spell("Shape"))
			o.values = nil
			return
		}
	}
	hasSigns := slices.ContainsFunc(found, func(at int) bool { return p.isSign(&p.parts[at].Part) })
	signsOnly := hasSigns && (o.has("Text") || o.has("Ink"))
	if o.has("Text") && !hasSigns && original < 0 {
		o.refuse("it has no sign: add a part with that %s", o.spell("Text"))
		o.values = nil
		return
	}
	by, faults := o.offset("Move"), len(o.problems)
	for _, at := range found {
		part, was := &p.parts[at].Part, p.parts[at].Part
		readPart(o, part)
		if original >= 0 && at != original { // a copy keeps its place
			part.Parent, part.Position, part.Rotation, part.Path = was.Parent, was.Position, was.Rotation, was.Path
		}
		if signsOnly && p.isSign(&was) || !signsOnly && !isFitting(&was, id) {
			p.letter(o, part, false)
		} else {
			part.Material, part.Colour, part.Surface = was.Material, was.Colour, was.Surface
		}
		if parent := (Part{ID: was.Parent}); !parent.Names(id) {
			part.Position = part.Position.Add(by).Rounded()
		} else {
			part.Parent = was.Parent
		}
		if len(o.problems) > faults {
			break
		}
	}
	o.get("Text")
	o.get("Ink")
}

// isFitting reports whether a part is one of an entry's panes, door leaves, floor or gables. Those keep their looks
// unless they are named themselves.
func isFitting(part *Part, id string) bool {
	return slices.ContainsFunc(strings.Split(strings.TrimPrefix(part.ID, id), joint), func(word string) bool {
		word, _, _ = strings.Cut(word, "_")
		return word == doorFitting || word == paneFitting || word == floorFitting || word == gableFitting
	})
}

func (p *patcher) isSign(part *Part) bool {
	at := p.material(part.Surface)
	if at < 0 {
		return false
	}
	_, isLettering := lettering.ColoursOf(p.design.Materials[at].SVG)
	return isLettering
}

// texts reads a list of ids or paths.
func (o *object) texts(field string, most Bound) (texts []string) {
	for _, value := range o.list(field, "names", most) {
		if text, ok := value.(string); ok {
			texts = append(texts, strings.TrimSpace(text))
		} else {
			o.refuse("%s must hold text, not %s", o.spell(field), kindOf(value))
		}
	}
	return texts
}

// patchMaterials adds drawings. One that has the name of a drawing that is there takes its place.
func patchMaterials(o *object, d *Design) {
	for _, m := range each(o, "Materials", "material", maxMaterials, readMaterial) {
		// The design may have the drawing already, under its digest.
		for _, old := range d.Materials {
			for i := range d.Parts {
				if old.SVG == m.SVG && d.Parts[i].Surface == old.ID {
					d.Parts[i].Surface = m.ID
				}
			}
		}
		d.Materials = append(slices.DeleteFunc(d.Materials, func(old Material) bool {
			return old.ID == m.ID || old.SVG == m.SVG
		}), m)
	}
}

func patchScripts(o *object, d *Design) {
	find := func(path string) int {
		return slices.IndexFunc(d.Scripts, func(s Script) bool { return s.Path == path })
	}
	for _, path := range o.texts("RemoveScripts", maxScripts) {
		if at := find(path); at >= 0 {
			d.Scripts = slices.Delete(d.Scripts, at, at+1)
		} else {
			o.refuse("%s: there is no script %s", o.spell("RemoveScripts"), components.Quote(path))
		}
	}
	for _, script := range each(o, "Scripts", "script", maxScripts, readScript) {
		if at := find(script.Path); at >= 0 {
			d.Scripts[at] = script
		} else {
			d.Scripts = append(d.Scripts, script)
		}
	}
	if len(d.Scripts) > maxScripts.count() {
		o.refuse("%d scripts are over %v", len(d.Scripts), maxScripts)
	}
}

// patchAbilities changes the fields of a capability that are given, or in the socket's spelling whole components.
func patchAbilities(o *object, d *Design) {
	if o.spelling == MCP {
		o.inside("capability", func(c *object) { readCapability(c, d) })
		return
	}
	o.inside("Components", func(c *object) {
		d.Components = components.Set{}
		readComponents(c, &d.Components)
	})
	if shows := each(o, "Shows", "readout", maxReadouts, readReadout); o.has("Shows") {
		d.Shows = shows
	}
}
