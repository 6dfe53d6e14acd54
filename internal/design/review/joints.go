package review

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

const (
	crackMeters       = 0.002
	crackSquareMeters = 0.05
	// storedMeters is how finely a part is placed. Turned parts that were meant to be flush may be out by less.
	storedMeters = 0.001
	// parallel is the cosine of about a degree, within which two faces face each other.
	parallel = 0.9998
)

// cracks reports each gap between two entries once, since stairs beside a wall have it at every step.
func (in *inspection) cracks() {
	type gap struct {
		entry, other string
		meters       float64
	}
	var gaps []gap
	first, pairs := map[gap][]*part{}, map[gap]int{}
	for a, b := range in.neighbours {
		if meters, found := in.crackBetween(a, b); found {
			g := gap{b.Part.Entry(), a.Part.Entry(), components.Round(meters)}
			if pairs[g]++; pairs[g] == 1 {
				gaps, first[g] = append(gaps, g), []*part{b, a}
			}
		}
	}
	for _, g := range gaps {
		var likewise string
		if pairs[g] > 1 {
			likewise = fmt.Sprintf(" %q has that gap to %q in %d places.", g.entry, g.other, pairs[g])
		}
		in.report(crack, first[g],
			"%s face each other across a gap of %v m, which will show as a crack.%s Move or stretch one until they meet.",
			named(first[g]), g.meters, likewise)
	}
}

func (in *inspection) crackBetween(a, b *part) (gapMeters float64, found bool) {
	for i := range a.facets {
		f := &a.facets[i]
		if f.area < crackSquareMeters-slack || !f.lump.bounds.Near(&b.Bounds, touchMeters+slack) || !in.spend(len(b.facets)) {
			continue
		}
		for j := range b.facets {
			g := &b.facets[j]
			if f.normal.Dot(g.normal) > -parallel || g.area < crackSquareMeters-slack || !f.mayCrackWith(g) {
				continue
			}
			shared := in.overlap(f, g)
			if shared.span().Length() < crackSquareMeters-slack {
				continue
			}
			gap := shared.centre().Dot(g.normal) - g.offset
			if gap > crackMeters-slack && gap < touchMeters+slack && !in.filled(shared, f.normal.Times(gap/2)) {
				return gap, true
			}
		}
	}
	return 0, false
}

// mayCrackWith reports whether any of the facet lies a crack's width in front of the other's plane.
func (f *facet) mayCrackWith(other *facet) bool {
	clears, nears := false, false
	for _, corner := range f.outline {
		gap := corner.Dot(other.normal) - other.offset
		clears, nears = clears || gap > crackMeters-slack, nears || gap < touchMeters+slack
	}
	return clears && nears
}

// filled reports whether other parts stop up the gap that lies beside a patch of a face.
func (in *inspection) filled(patch polygon, aside vec) bool {
	return !slices.ContainsFunc(patch.samples(), func(point vec) bool { return !in.occupied(point.Add(aside)) })
}

func (in *inspection) occupied(point vec) bool {
	in.spend(len(in.parts))
	at := form.Around(point)
	for i := range in.parts {
		if p := &in.parts[i]; p.Bounds.Near(&at, slack) {
			for j := range p.lumps {
				if in.holds(&p.lumps[j], point) {
					return true
				}
			}
		}
	}
	return false
}

func (in *inspection) protrusions() {
	for a, b := range in.neighbours {
		if !in.pokes(b, a) {
			in.pokes(a, b)
		}
	}
}

// pokes reports a part whose end comes just out of a flat side of another, and which starts beyond the opposite side.
func (in *inspection) pokes(p, through *part) bool {
	centre, half := p.Bounds.Centre(), p.Bounds.Size().Times(0.5)
	for i := 0; i < len(through.facets) && in.spend(1); i++ {
		f := &through.facets[i]
		// Quicker to tell than where the part ends: that its bounds fall short of the plane, or its core is well past it.
		n := f.normal
		reach := centre.Dot(n) + math.Abs(n.X)*half.X + math.Abs(n.Y)*half.Y + math.Abs(n.Z)*half.Z
		if reach < f.offset || p.core.Dot(n) > f.offset+touchMeters || !f.lump.bounds.Near(&p.Bounds, 0) {
			continue
		}
		out := in.furthest(p, f.normal).Dot(f.normal) - f.offset
		if out < storedMeters-slack || out > touchMeters-slack {
			continue
		}
		back := f.normal.Times(-1)
		if in.furthest(p, back).Sub(f.lump.furthest(back)).Dot(back) > slack && in.endsOver(p, f) {
			in.report(protrudes, []*part{p, through},
				"%v pokes %v m out of the far side of %v. Shorten it to end inside, or let it stand out by %v m or more.",
				p, components.Round(out), through, touchMeters)
			return true
		}
	}
	return false
}

// endsOver reports whether all of a part's end lies within a facet's outline, as a peg's does and a collar's does not.
func (in *inspection) endsOver(p *part, f *facet) bool {
	for i := range f.outline {
		// Leaning the direction picks, out of a flat end, the corner nearest each edge.
		if !f.outline.covers(in.furthest(p, f.normal.Sub(f.outline.inward(i, f.normal).Times(0.01))), f.normal) {
			return false
		}
	}
	return true
}
