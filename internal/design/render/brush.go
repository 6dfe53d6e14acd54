package render

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/mesh"
)

const (
	// workPerFace is what making and placing a face costs, against filling one sample.
	workPerFace = 256
	// sectionLight is the brightness of where a part has been cut through.
	sectionLight = 0.25
)

// lighting is the sun and sky of a picture.
type lighting interface {
	// light returns how brightly a face is lit, and the fourth byte of its tone.
	light(unitNormal vec) (brightness float64, sunlit tone)
	// castShadow returns the work that it did on any canvas but the brush's.
	castShadow(face *form.Face, normal vec) (work int)
}

// brush hands the faces of parts to a canvas, through a lens.
type brush struct {
	*canvas
	lens
	lighting  lighting
	cuts      []plane
	mostWork  int
	surfaces  surfaces
	nearPlane []plane // none without perspective

	faces, left, ahead []form.Face // buffers: a part, what the cuts leave of a face, and what of that is before the eye
}

func newBrush(l lens, lighting lighting, mostWork int) brush {
	b := brush{canvas: newCanvas(int(2*l.middleX), int(2*l.middleY)), lens: l, lighting: lighting, mostWork: mostWork}
	if b.surfaces.byID = map[string]*texture{}; l.perspective {
		b.nearPlane = []plane{{l.eye.Z, l.eye.Z.Dot(l.eye.At) - nearMeters}}
	}
	return b
}

// part paints a part's form. A round one gets some number of sides.
func (b *brush) part(p *Part, sides int) {
	b.faces = p.Form.AppendFaces(b.faces[:0], sides)
	laid := wrapping{form: &p.Form, sides: sides, faces: b.faces}
	b.cover(p, laid.corners, laid.triangles())
	if len(b.cuts) == 0 {
		return
	}
	convex := len(b.faces) // faces in a row that make a convex solid
	switch p.Form.Shape {
	case components.ShapeRibbon:
		convex = 4
	case components.ShapeTorus:
		convex /= sides
	}
	for solid := range slices.Chunk(b.faces, convex) {
		b.seal(solid, p)
	}
}

// mesh paints triangles in a part's place.
func (b *brush) mesh(p *Part, m *mesh.Mesh) {
	b.faces = b.faces[:0]
	at := func(i int) vec { return p.Form.Frame.Place(m.Vertices[m.Indices[i]].At) }
	for i := 0; i < len(m.Indices); i += 3 {
		last := at(i + 2)
		b.faces = append(b.faces, form.Face{at(i), at(i + 1), last, last})
	}
	b.cover(p, func(face int) (places [4]uv) {
		for i, index := range m.Indices[3*face:][:3] {
			places[i] = uv{X: m.Vertices[index].U, Y: m.Vertices[index].V}
		}
		return places
	}, [2][3]int{{0, 1, 2}, {0, 2, 3}})
}

// cover paints b.faces. It is told where each face's corners lie on the part's drawing, and how to halve a face.
func (b *brush) cover(p *Part, corners func(face int) [4]uv, halves [2][3]int) {
	surface, opacity := b.surfaces.of(p), p.opacity()
	for i := 0; i < len(b.faces) && b.work < b.mostWork; i++ {
		b.work += workPerFace
		face := &b.faces[i]
		normal := face.Normal()
		b.left = appendClipped(b.left[:0], face, b.cuts)
		b.shadowLeft(normal, opacity)
		if len(b.left) == 0 || !b.faced(face, normal) {
			continue
		}
		light, sunlit := 1.0, tone(0)
		if !p.Glows {
			light, sunlit = b.lighting.light(form.Unit(normal))
		}
		if surface == nil {
			b.fillLeft(sunlit|lit(p.Colour, light), nil, opacity)
			continue
		}
		// A drawing need not lie evenly over four corners, but always does over three.
		places := corners(i)
		for _, c := range halves {
			half := form.Face{face[c[0]], face[c[1]], face[c[2]], face[c[2]]}
			s := b.lay(surface, &half, [3]uv{places[c[0]], places[c[1]], places[c[2]]}, p.tint, light)
			b.work += workPerFace
			b.left = appendClipped(b.left[:0], &half, b.cuts)
			b.fillLeft(sunlit, &s, opacity)
		}
	}
}

func (b *brush) lay(t *texture, triangle *form.Face, places [3]uv, tint components.PartColour, light float64) skin {
	if b.perspective {
		return t.receding(&b.lens, triangle, places, tint, light)
	}
	seen := b.projectFace(triangle)
	return t.over(&seen, places, tint, light)
}

// seal closes a convex solid where it has been cut, in a darker colour.
func (b *brush) seal(solid []form.Face, p *Part) {
	for i, cut := range b.cuts {
		corners := cut.section(solid)
		if len(corners) == 0 || b.work >= b.mostWork {
			continue
		}
		b.work += len(corners) * workPerFace
		b.left = appendPolygon(b.left[:0], corners, slices.Concat(b.cuts[:i], b.cuts[i+1:]))
		b.shadowLeft(cut.outward, p.opacity())
		if b.faced(&form.Face{corners[0]}, cut.outward) {
			b.fillLeft(lit(p.Colour, sectionLight), nil, p.opacity())
		}
	}
}

// shadowLeft casts the shadow of b.left, unless it can be seen through.
func (b *brush) shadowLeft(normal vec, opacity uint32) {
	for i := 0; i < len(b.left) && opacity == opaque; i++ {
		work := b.lighting.castShadow(&b.left[i], normal)
		b.work += work
	}
}

// fillLeft fills b.left.
func (b *brush) fillLeft(t tone, s *skin, opacity uint32) {
	for i := range b.left {
		b.ahead = appendClipped(b.ahead[:0], &b.left[i], b.nearPlane)
		for j := range b.ahead {
			seen := b.projectFace(&b.ahead[j])
			b.fill(&seen, t, s, opacity)
		}
	}
}
