package review

import (
	"slices"

	"github.com/throng/throng/internal/design/form"
)

func (in *inspection) burials() {
	// The later of two parts that are exactly alike is the buried one, and hides nothing itself.
	hidden := map[*part]bool{}
	for i := range slices.Backward(in.parts) {
		p := &in.parts[i]
		if p.Bounds.Max.Y < slack && p.Bounds.Min.Y < -slack {
			in.report(buried, []*part{p},
				"%v is wholly below the ground, where nobody will see it. Raise it above y = 0, or remove it.", p)
			continue
		}
		for j := 0; j < len(in.parts) && in.spend(1); j++ {
			if cover := &in.parts[j]; cover != p && cover.Colour.A == 1 && encloses(&cover.Bounds, &p.Bounds) &&
				!hidden[cover] && in.inside(p, cover) {
				hidden[p] = true
				in.report(buried, []*part{p, cover},
					"%v is wholly inside %v, where nobody will see it. Move it so that it stands proud, or remove it.", p, cover)
				break
			}
		}
	}
}

func encloses(outer, inner *form.Box) bool {
	below, above := inner.Min.Sub(outer.Min), outer.Max.Sub(inner.Max)
	return min(below.X, below.Y, below.Z, above.X, above.Y, above.Z) >= -slack
}

// inside reports whether one lump of the cover holds all of a part. That is exact if either has only flat sides.
// A round part in a round cover is tried at the corners of its mesh.
func (in *inspection) inside(p, cover *part) bool {
	const sides = 16
	for i := range cover.lumps {
		l := &cover.lumps[i]
		if in.spend(1); !encloses(&l.bounds, &p.Bounds) {
			continue
		}
		escapes := func(point vec) bool { return !in.holds(l, point) }
		if escapes(in.furthest(p, p.Bounds.Centre().Sub(l.bounds.Centre()))) ||
			slices.ContainsFunc(cover.facets, func(f facet) bool { return f.lump == l && escapes(in.furthest(p, f.normal)) }) {
			continue
		}
		faces := p.Form.AppendFaces(nil, sides)
		in.spend(stepsToReach * len(faces))
		if !slices.ContainsFunc(faces, func(f form.Face) bool { return slices.ContainsFunc(f[:], escapes) }) {
			return true
		}
	}
	return false
}
