package design

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/svg"
)

// validator judges a design that has been read, cleans its text and fills in its defaults. It never sees how the
// design was spelt, so every door gets the same verdict in the same words.
type validator struct {
	Problems
	design  *Design
	entries []string // see reader
	limits  Limits
	partial bool // some of the design was left unread
	stored  bool // it is not new: see Readmit
}

func (v *validator) check() {
	d := v.design
	var err error
	if d.Name, err = components.CleanName(d.Name); err != nil {
		v.add("", "%v", err)
	}
	v.word("", components.EntityType, d.EntityType)
	v.parts()
	v.materials()
	for i, include := range d.Includes {
		where := "include " + strconv.Itoa(i+1)
		v.atMost(where, "its distance in metres", components.Round(include.Offset.Length()), maxIncludeOffset)
		if include.Rotation.X != 0 || include.Rotation.Z != 0 {
			v.add(where, "it is rotated about X or Z, and a built thing turns only about Y")
		}
		v.tag(where, include.Tag)
	}
	v.components()
	v.scripts()
	v.shows()
}

func (v *validator) word(where string, kind components.Word, text string) {
	if err := kind.Check(text); err != nil {
		v.add(where, "%v", err)
	}
}

// atMost holds a figure between 0 and its bound.
func (v *validator) atMost(where, what string, figure float64, most Bound) {
	switch {
	case figure < 0:
		v.add(where, "%s is %.10g, and must be from 0 to %v", what, figure, most)
	case figure > most.Value:
		v.add(where, "%s is %.10g, which is over %v", what, figure, most)
	}
}

func (v *validator) length(where, what, text string, most Bound) {
	if n := utf8.RuneCountInString(text); n > most.count() {
		v.add(where, "a %s of %d characters is over %v", what, n, most)
	}
}

func (v *validator) tag(where, tag string) {
	v.length(where, "tag", tag, maxTag)
	if strings.ContainsFunc(tag, unicode.IsControl) {
		v.add(where, "a tag may hold no control character")
	}
}

func (v *validator) colour(where string, c *components.PartColour) {
	if c != nil && (min(c.R, c.G, c.B, c.A) < 0 || max(c.R, c.G, c.B, c.A) > 1) {
		v.add(where, "each channel of a colour must be from 0 to 1")
	}
}

func (v *validator) materials() {
	for i, m := range v.design.Materials {
		where, earlier := "material "+components.Quote(m.ID), v.design.Materials[:i]
		twin := slices.IndexFunc(earlier, func(e Material) bool { return e.SVG == m.SVG })
		switch {
		case m.ID == "":
			where = "material " + strconv.Itoa(i+1)
			v.add(where, "it needs a name for parts to call it by")
		case slices.ContainsFunc(earlier, func(e Material) bool { return e.ID == m.ID }):
			v.add("", "%s is carried twice", where)
		case twin >= 0:
			v.add("", "%s is carried twice: it is the same drawing as %s", where, components.Quote(earlier[twin].ID))
		}
		if twin < 0 {
			problems := svg.Check(m.SVG)
			if problems != nil {
				problems[0] += "; to tidy an editor's file, use Import a drawing in the studio, or POST /designs/tidy-svg"
			}
			for _, problem := range problems {
				v.add(where, "%s", problem)
			}
		}
	}
}

func (v *validator) parts() {
	parts := v.design.Parts
	if len(parts) == 0 && !v.partial {
		v.add("", "a design needs at least one part")
	}
	index, placed := indexParts(parts), frames(parts)
	solids, draped := 0, false
	faulty := map[string]bool{} // the parts of one entry share their faults, so only the first to have any is heard
	for i := range parts {
		p, where, faults := &parts[i], partLabel(parts[i].ID), len(v.Problems)
		entry := v.entries[i]
		if faulty[entry] {
			continue
		} else if entry != "" {
			where = entry + ", in " + components.Quote(p.ID)
		}
		v.word(where, components.PartID, p.ID)
		if index[p.ID] != i {
			v.add(where, "an earlier part has the same id")
		}
		v.tag(where, p.Tag)
		v.colour(where, p.Colour)
		if p.Surface != "" && !v.partial && !slices.ContainsFunc(v.design.Materials, func(m Material) bool {
			return m.ID == p.Surface
		}) {
			v.add(where, "its surface %s is not a material that this design carries", components.Quote(p.Surface))
		}
		if min(p.Scale.X, p.Scale.Y, p.Scale.Z) <= 0 {
			v.add(where, "each side of its scale must be over 0, and it is %v by %v by %v", p.Scale.X, p.Scale.Y, p.Scale.Z)
		}
		rooted, drawable := v.ancestry(where, index, i), v.path(where, p)
		shape := p.form(placed[i])
		switch {
		case !measurable(p):
			v.add(where, "its position, scale or path is far beyond %v, %v and %v", v.limits.maxSideways(), maxHeight, maxBelow)
		case rooted && drawable:
			bounds := shape.Bounds()
			v.extents(where, bounds.Min.Rounded(), bounds.Max.Rounded())
		}
		if p.Solid {
			solids, draped = solids+shape.Solids(), draped || p.Draped
		}
		faulty[entry] = entry != "" && len(v.Problems) > faults
	}
	// What follows the ground is worked out for each thing built, on the tick.
	if draped && solids > maxDrapedSolids.count() {
		v.add("", "a design with a solid draped ribbon has %d solid pieces, which is over %v: shorten its paths, or make "+
			"some parts not solid",
			solids, maxDrapedSolids)
	}
}

// ancestry reports whether a part's parents lead to one that has none.
func (v *validator) ancestry(where string, index map[string]int, start int) bool {
	parts, depth := v.design.Parts, 0
	for at := start; parts[at].Parent != ""; depth++ {
		parent, exists := index[parts[at].Parent]
		switch {
		case !exists && depth == 0 && !v.partial:
			v.add(where, "its parent %s is not a part of this design", components.Quote(parts[at].Parent))
		case !exists || depth > len(parts): // the fault is an ancestor's, and is listed there
		case parent == start && depth == 0:
			v.add(where, "it is its own parent")
		case parent == start:
			v.add(where, "its parents form a cycle that leads back to it")
		default:
			at = parent
			continue
		}
		return false
	}
	if depth > maxDepth.count() {
		v.add(where, "the %d parents above it are over %v", depth, maxDepth)
	}
	return depth <= maxDepth.count()
}

// path reports whether a part has the path that its shape needs.
func (v *validator) path(where string, p *Part) bool {
	if p.Shape != components.ShapeRibbon {
		if len(p.Path) > 0 {
			v.add(where, "only a Ribbon may have a path")
		}
		if p.Draped {
			v.add(where, "only a Ribbon may be draped")
		}
		return true
	}
	if len(p.Path) < 2 {
		v.add(where, "a Ribbon needs a path of at least 2 points")
		return false
	}
	for i := 1; i < len(p.Path); i++ {
		if p.Path[i].Sub(p.Path[i-1]).Length() < minPathStep.Value-1e-9 {
			v.add(where, "points %d and %d of its path are closer than %v", i, i+1, minPathStep)
		}
	}
	return true
}

// measurable reports whether a part's figures are small enough that its geometry cannot overflow.
func measurable(p *Part) bool {
	vast := func(v components.Vec3) bool { return !v.IsFinite() || v.Length() > 1e9 }
	return !vast(p.Position) && !vast(p.Scale) && !slices.ContainsFunc(p.Path, vast)
}

func (v *validator) extents(where string, low, high components.Vec3) {
	if sideways := max(-low.X, high.X, -low.Z, high.Z); sideways > v.limits.maxSideways().Value {
		v.add(where,
			"it ends up %v m sideways from the origin, which is over %v, half a chunk: build anything wider from includes",
			sideways, v.limits.maxSideways())
	}
	if high.Y > maxHeight.Value {
		v.add(where, "it ends up %v m above the origin, which is over %v", high.Y, maxHeight)
	}
	if -low.Y > maxBelow.Value {
		v.add(where, "it ends up %v m below the origin, which is over %v", -low.Y, maxBelow)
	}
}

// CheckBody returns nil if a design can be worn as a body, and otherwise says why not.
func CheckBody(d *Design) error {
	var problems Problems
	if d.EntityType != "character" {
		problems.add("", "a body's entity type must be \"character\", and this is %s", components.Quote(d.EntityType))
	}
	m := d.Model()
	// The origin counts, or a small body could be drawn far from where its wearer stands.
	size := form.Around(m.Min, m.Max, components.Vec3{}).Size().Rounded()
	if max(size.X, size.Y, size.Z) > maxBodySize.Value {
		problems.add("", "a body of %v by %v by %v m, with its origin, is over %v", size.X, size.Y, size.Z, maxBodySize)
	}
	if len(d.Includes) > 0 {
		problems.add("", "a body is one thing, so it cannot include other designs")
	}
	if problems != nil {
		return problems
	}
	return nil
}
