package review

import (
	"math"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
)

type vec = components.Vec3

// part is a placed part, cut into what the checks measure.
type part struct {
	*design.Placed
	core   vec // a point that it reaches to or past in every direction
	lumps  []lump
	facets []facet
}

func (p *part) String() string { return strconv.Quote(p.Part.ID) }

// lump is something convex: a whole part, or one link of a ribbon or a torus.
type lump struct {
	form    *form.Form // nil for a link
	corners []vec      // of a link
	bounds  form.Box
}

// facet is a flat side of a lump.
type facet struct {
	outline polygon
	normal  vec     // of length 1, outwards
	offset  float64 // of its plane from the origin, along the normal
	area    float64
	lump    *lump
}

func partsOf(m *design.Model) []part {
	parts := make([]part, len(m.Parts))
	for i := range parts {
		p := &parts[i]
		p.Placed = &m.Parts[i]
		if p.Form.IsConvex() {
			p.lumps = []lump{{form: &p.Form, bounds: p.Bounds}}
			p.core = p.Form.Frame.At
		} else {
			sections := p.Form.Sections()
			p.core = polygon(sections.Points).centre()
			p.lumps = make([]lump, sections.Links())
			for j := range p.lumps {
				p.lumps[j] = lump{corners: sections.Link(j), bounds: form.Around(sections.Link(j)...)}
			}
		}
		p.findFacets()
	}
	return parts
}

func (p *part) findFacets() {
	switch shape := p.Form.Shape; {
	case shape == components.ShapeCylinder:
		p.addFacet(p.disc(1), 0)
		p.addFacet(p.disc(-1), 0)
	case shape == components.ShapeCone:
		p.addFacet(p.disc(-1), 0)
	case !p.Form.IsRound():
		faces := p.Form.AppendFaces(nil, 0)
		p.facets = make([]facet, 0, len(faces))
		for i := range faces {
			// A ribbon has four faces for each link, then its two ends.
			link := min(i/4, len(p.lumps)-1)
			if i == len(faces)-2 {
				link = 0
			}
			p.addFacet(faces[i][:], link)
		}
	}
}

// disc returns the top or the bottom of a round part.
func (p *part) disc(sign float64) polygon {
	outline, half := make(polygon, 16), p.Form.Size.Times(0.5)
	for i := range outline {
		sin, cos := math.Sincos(sign * 2 * math.Pi * float64(i) / float64(len(outline)))
		outline[i] = p.Form.Frame.Place(vec{X: half.X * sin, Y: sign * half.Y, Z: half.Z * cos})
	}
	return outline
}

func (p *part) addFacet(outline polygon, lump int) {
	span := outline.span()
	if normal := form.Unit(span); normal != (vec{}) {
		p.facets = append(p.facets, facet{outline, normal, normal.Dot(outline.centre()), span.Length(), &p.lumps[lump]})
	}
}

func (l *lump) furthest(direction vec) vec {
	if l.form != nil {
		return l.form.Furthest(direction)
	}
	best, reach := l.corners[0], math.Inf(-1)
	for _, corner := range l.corners {
		if along := corner.Dot(direction); along > reach {
			best, reach = corner, along
		}
	}
	return best
}

// The cost of the two measurements that every check rests on.
const (
	stepsToReach   = 6
	stepsToMeasure = 128
)

func (in *inspection) furthest(p *part, direction vec) vec {
	if p.Form.Shape != components.ShapeRibbon {
		in.spend(stepsToReach)
		return p.Form.Furthest(direction)
	}
	in.spend(stepsToReach * len(p.lumps))
	best := p.lumps[0].furthest(direction)
	for i := 1; i < len(p.lumps); i++ {
		if point := p.lumps[i].furthest(direction); point.Dot(direction) > best.Dot(direction) {
			best = point
		}
	}
	return best
}

// near reports whether two lumps come within a distance of each other.
func (in *inspection) near(a, b *lump, meters float64) bool {
	if in.spend(1); !a.bounds.Near(&b.bounds, meters) {
		return false
	}
	in.spend(stepsToMeasure)
	return within(a, b, meters)
}

// holds reports whether a point is in a lump, or on it.
func (in *inspection) holds(l *lump, point vec) bool {
	if l.form != nil {
		in.spend(stepsToReach)
		return l.form.Holds(point, slack)
	}
	return in.near(l, &lump{corners: []vec{point}, bounds: form.Around(point)}, slack)
}

// neighbours yields each pair of parts whose bounds touch, once, for as long as the review may go on.
func (in *inspection) neighbours(yield func(a, b *part) bool) {
	for i := range in.parts {
		for j := range i {
			if a, b := &in.parts[j], &in.parts[i]; a.Bounds.Near(&b.Bounds, touchMeters+slack) &&
				(!in.spend(1) || !yield(a, b)) {
				return
			}
		}
	}
}
