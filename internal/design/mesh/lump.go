package mesh

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/design/form"
)

// Lump returns the rough ball of which rocks and foliage are made. Its seed, which is ASCII, decides its dents.
func Lump(size Vec3, seed string) *Mesh { return lump(size, seed, true) }

// FarLump is Lump with a quarter of the triangles.
func FarLump(size Vec3, seed string) *Mesh { return lump(size.Times(1.08), seed, false) }

func lump(size Vec3, seed string, fine bool) *Mesh {
	m := new(Mesh)
	add := func(corners ...Vec3) {
		first := len(m.Vertices)
		for _, corner := range corners {
			m.Vertices = append(m.Vertices, Vertex{At: dented(form.Unit(corner).Times(0.53), seed)})
		}
		m.Triangle(first, first+1, first+2)
	}
	for _, face := range icosahedron() {
		a, b, c := face[0], face[1], face[2]
		if !fine {
			add(a, b, c)
			continue
		}
		ab, bc, ca := a.Add(b), b.Add(c), c.Add(a)
		add(a, ab, ca)
		add(b, bc, ab)
		add(c, ca, bc)
		add(ab, bc, ca)
	}
	m.shade()
	m.stretch(size)
	return m
}

func dented(p Vec3, seed string) Vec3 {
	var hash uint32
	whole := func(meters float64) int { return int(math.Round(99 * meters)) }
	for _, letter := range fmt.Appendf(nil, "%d,%d,%d%s", whole(p.X), whole(p.Y), whole(p.Z), seed) {
		hash = (hash ^ uint32(letter)) * 0x9e3779b1
	}
	return p.Times(0.88 + 0.2*float64(hash)/(1<<32))
}

// icosahedron finds its faces among the corners of three golden rectangles: any three that are neighbours make one.
func icosahedron() (faces [][3]Vec3) {
	var corners []Vec3
	for _, short := range [...]float64{-1, 1} {
		for _, long := range [...]float64{-math.Phi, math.Phi} {
			corners = append(corners, Vec3{X: short, Y: long}, Vec3{Y: short, Z: long}, Vec3{Z: short, X: long})
		}
	}
	for i, a := range corners {
		for _, b := range corners[:i] {
			for _, c := range corners[:i] {
				if min(a.Dot(b), b.Dot(c), c.Dot(a)) > 0 && b.Sub(a).Cross(c.Sub(a)).Dot(a) > 0 {
					faces = append(faces, [3]Vec3{a, b, c})
				}
			}
		}
	}
	return faces
}
