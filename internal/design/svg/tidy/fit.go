package tidy

import (
	"fmt"

	"github.com/throng/throng/internal/design/svg"
)

// attempt is one way to write a picture.
type attempt struct {
	gridLines float64 // at least so many across the picture, to which places are rounded; a browser has 256 texels
	merged    bool
	whole     bool // places are counted in lines of the grid, which saves every decimal point
}

// attempts has the most faithful first.
var attempts = []attempt{
	{20_000, false, false}, {2000, false, false}, {2000, true, false}, {1024, true, true}, {512, true, false},
	{512, true, true}, {256, true, true}, {128, true, true},
}

// coarseGridLines is the finest grid whose rounding may be seen.
const coarseGridLines = 256

// fit writes a picture as faithfully as the validator allows, and reports whether the rounding may be seen.
func (p picture) fit() (text string, coarse bool, err error) {
	// No step of an outline takes less than two bytes, so past this no rounding could help.
	if steps := segments(p.defs) + segments(p.items); steps > svg.MaxBytes/2 {
		return "", false, fmt.Errorf("The drawing is too detailed: its %d points cannot fit in SvgMaterial.MaxBytes (%d). %s",
			steps, svg.MaxBytes, simplify)
	}
	merged := false
	var w *writer
	for _, attempt := range attempts {
		if attempt.merged && !merged {
			for _, def := range p.defs {
				def.children = merge(def.children)
			}
			p.items, merged = merge(p.items), true
		}
		w = &writer{attempt: attempt}
		if w.picture(p); svg.Check(w.String()) == nil {
			return w.String(), attempt.gridLines <= coarseGridLines, nil
		}
	}
	return "", false, w.refusal()
}

// refusal says which of the validator's bounds the picture is over.
func (w *writer) refusal() error {
	switch {
	case w.Len() > svg.MaxBytes:
		return fmt.Errorf("The drawing is too detailed: at its smallest it takes %d bytes, which is over "+
			"SvgMaterial.MaxBytes (%d). %s", w.Len(), svg.MaxBytes, simplify)
	case w.elements > svg.MaxElements:
		return fmt.Errorf("The drawing has more separate shapes and colours than SvgMaterial.MaxElements (%d). %s",
			svg.MaxElements, simplify)
	case w.deepest > svg.MaxDepth:
		return fmt.Errorf("The drawing's clipped and see-through groups are nested deeper than SvgMaterial.MaxDepth (%d). "+
			"Ungroup them in your editor, and save again.", svg.MaxDepth)
	default:
		return fmt.Errorf("One shape is too detailed: it takes more bytes than SvgMaterial.MaxAttributeBytes (%d). "+
			"Simplify it or break it apart in your editor, and save again.", svg.MaxAttributeBytes)
	}
}
