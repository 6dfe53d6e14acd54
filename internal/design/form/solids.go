package form

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

const (
	// solidSides is how many sides a round shape has to a walker.
	solidSides = 8
	// sheetMeters is how thick a plane is to a walker. It lies under the plane, so feet rest on what is drawn.
	sheetMeters = 0.002
)

// Solids returns how many solids AppendSolids appends.
func (f *Form) Solids() int {
	switch f.Shape {
	case components.ShapeRibbon:
		return max(len(f.Path)-1, 0)
	case components.ShapeTorus:
		return solidSides
	default:
		return 1
	}
}

// AppendSolids appends what the form is to a walker: one convex solid, or one a link for a ribbon or a torus.
func (f *Form) AppendSolids(solids []geom.Solid) []geom.Solid {
	plain := *f
	switch f.Shape {
	case components.ShapeRibbon:
		return f.ribbon().AppendSolids(solids)
	case components.ShapeTorus:
		return f.torus(solidSides, 4).AppendSolids(solids)
	case components.ShapePlane:
		plain.Size.Y, plain.Frame.At = sheetMeters, f.Frame.Place(Vec3{Y: -sheetMeters / 2})
		plain.Shape = components.ShapeCube
	case components.ShapeBeveledCube:
		plain.Shape = components.ShapeCube
	default:
	}
	faces := plain.AppendFaces(make([]Face, 0, 6*solidSides), solidSides)
	var vertices []Vec3
	switch {
	case plain.Shape == components.ShapeCube:
		vertices = append(faces[0][:], faces[1][:]...)
	case plain.IsRound():
		vertices = plain.lathe(solidSides).Points
	default:
		for i := range faces {
			vertices = append(vertices, faces[i][:]...)
		}
	}
	return append(solids, geom.NewSolid(vertices, appendNormals(nil, faces)))
}

// AppendSolids appends one solid for each link.
func (s Sections) AppendSolids(solids []geom.Solid) []geom.Solid {
	for i := range s.Links() {
		solids = append(solids, s.solid(i))
	}
	return solids
}

// solid returns one link as a solid. The cuts must have four corners.
func (s Sections) solid(i int) geom.Solid {
	var faces [6]Face
	var normals [len(faces)]Vec3
	link := s.Link(i)
	return geom.NewSolid(link, appendNormals(normals[:0], Sections{link, s.Each}.appendFaces(faces[:0], true)))
}

// Open returns where each link is, and what makes a solid of one.
func (s Sections) Open() ([]geom.Extent, func(int) geom.Solid) {
	extents := make([]geom.Extent, s.Links())
	for i := range extents {
		extents[i] = Around(s.Link(i)...).Extent()
	}
	return extents, s.solid
}

// Open is [Sections.Open] for the solids of any form.
func (f *Form) Open() ([]geom.Extent, func(int) geom.Solid) {
	switch f.Shape {
	case components.ShapeRibbon:
		return f.ribbon().Open()
	case components.ShapeTorus:
		return f.torus(solidSides, 4).Open()
	default:
		return []geom.Extent{f.Frame.Enclose(f.Own()).Extent()}, func(int) geom.Solid { return f.AppendSolids(nil)[0] }
	}
}

// Own returns a box in the form's own frame that holds it and its solids.
func (f *Form) Own() Box {
	if f.Shape == components.ShapeRibbon {
		return (&Form{Shape: f.Shape, Size: f.Size, Path: f.Path, Frame: NewFrame(Vec3{}, Vec3{})}).Bounds()
	}
	half := f.half()
	return Box{half.Times(-1).Sub(Vec3{Y: sheetMeters}), half}
}

// Extent returns where a walker could meet what is in the box.
func (b Box) Extent() geom.Extent { return geom.ExtentOf(b.Min, b.Max) }

func appendNormals(normals []Vec3, faces []Face) []Vec3 {
	for i := range faces {
		if n := Unit(faces[i].Normal()); n != (Vec3{}) {
			normals = append(normals, n)
		}
	}
	return normals
}
