package review

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/figure"
	"github.com/throng/throng/internal/design/form"
)

const (
	vanishingMeters = 0.01
	enormousMeters  = 64
)

// sides returns a part's size as it is drawn, from the least up.
func (p *part) sides() [3]float64 {
	size := p.Form.Size
	switch p.Form.Shape {
	case components.ShapePlane:
		size.Y = 0
	case components.ShapeRibbon:
		run := form.Around(p.Form.Path...).Size().Rounded()
		size.Z = max(run.X, run.Y, run.Z)
	default:
	}
	sides := [3]float64{size.X, size.Y, size.Z}
	slices.Sort(sides[:])
	return sides
}

func (in *inspection) sizes() {
	for i := range in.parts {
		p := &in.parts[i]
		sides := p.sides()
		if sides[1] < vanishingMeters {
			in.report(vanishing, []*part{p},
				"%v is %v by %v m across, too thin to see. Make two of its sides at least %v m: scale is in metres.",
				p, sides[0], sides[1], vanishingMeters)
		}
		if sides[2] > enormousMeters {
			in.report(enormous, []*part{p},
				"%v is %v m long. If that is not meant, bring it to %v m or less: scale is the full size, in metres.",
				p, sides[2], enormousMeters)
		}
	}
}

func (in *inspection) lowest() *part {
	lowest := &in.parts[0]
	for i := range in.parts {
		if p := &in.parts[i]; p.Bounds.Min.Y < lowest.Bounds.Min.Y-slack {
			lowest = p
		}
	}
	return lowest
}

func (in *inspection) hovering() {
	if p := in.lowest(); p.Bounds.Min.Y > touchMeters+slack {
		in.report(hovers, []*part{p}, "The lowest part, %v, is %v m above the ground. Lower the whole design by that "+
			"much: a position is a part's centre.",
			p, components.Round(p.Bounds.Min.Y))
	}
}

func (in *inspection) tagged(tag string) *part {
	if at := slices.IndexFunc(in.parts, func(p part) bool { return p.Part.Tag == tag }); at >= 0 {
		return &in.parts[at]
	}
	return nil
}

func (in *inspection) isCharacter() bool {
	return in.tagged(figure.Torso) != nil && in.tagged(figure.Head) != nil &&
		slices.ContainsFunc(figure.Limbs(), func(tag string) bool { return in.tagged(tag) != nil })
}

func (in *inspection) limbs() {
	if !in.isCharacter() {
		return
	}
	for _, tag := range figure.Required() {
		if in.tagged(tag) == nil {
			in.report(limbMissing, []*part{in.tagged(figure.Torso)},
				"This is a character with no part tagged %q. Add one, or tag the part that serves, so that it can be animated.",
				tag)
		}
	}
}
