package mesh

import (
	"math"

	"github.com/throng/throng/internal/design/form"
)

// ring is a level cut of a round shape. Its normal has a part that points outwards and one that points up.
type ring struct {
	radius, y, out, up float64
	v                  float64
	shift              float64 // of the drawing, in sides, which centres it on the triangles at a pole
}

// Where a drawing's left and right edges meet, in turns about Y from +Z.
const (
	seamInFront = 0
	seamOnLeft  = -0.25
)

// lathe adds the surface through some rings, which are given from the bottom up.
func (m *Mesh) lathe(rings []ring, sides int, seam float64) {
	m.sheet(sides, len(rings)-1, func(side, row int) Vertex {
		r, u := rings[row], float64(side)/float64(sides)
		sin, cos := math.Sincos(2 * math.Pi * (u + seam))
		return Vertex{
			At:     Vec3{X: r.radius * sin, Y: r.y, Z: r.radius * cos},
			Normal: form.Unit(Vec3{X: r.out * sin, Y: r.up, Z: r.out * cos}),
			U:      u + r.shift/float64(sides), V: r.v,
		}
	})
}

// domed is lathe for rings that begin and end at a pole.
func (m *Mesh) domed(rings []ring, sides int) {
	rings[0].shift, rings[len(rings)-1].shift = -0.5, 0.5
	m.lathe(rings, sides, seamOnLeft)
}

func (m *Mesh) sphere(sides int) {
	rings := make([]ring, int(math.Ceil(float64(sides)*0.6))+1)
	for i := range rings {
		v := float64(i) / float64(len(rings)-1)
		sin, cos := math.Sincos(math.Pi * v)
		rings[i] = ring{radius: sin / 2, y: -cos / 2, out: sin, up: -cos, v: v}
	}
	m.domed(rings, sides)
}

// capsule spreads a drawing evenly from pole to pole.
func (m *Mesh) capsule(radius, straight float64, sides int) {
	steps := sides / 4
	rings := make([]ring, 2*(steps+1))
	for i := range steps + 1 {
		angle := math.Pi / 2 * float64(i) / float64(steps)
		sin, cos := math.Sincos(angle)
		low := ring{
			radius: radius * sin, y: -straight/2 - radius*cos, out: sin, up: -cos,
			v: radius * angle / (math.Pi*radius + straight),
		}
		rings[i], rings[len(rings)-1-i] = low, ring{radius: low.radius, y: -low.y, out: sin, up: cos, v: 1 - low.v}
	}
	m.domed(rings, sides)
}

// barrel adds a unit cylinder, or with no top a cone.
func (m *Mesh) barrel(topRadius float64, sides int) {
	slope := 0.5 - topRadius
	m.lathe([]ring{{radius: 0.5, y: -0.5, out: 1, up: slope}, {radius: topRadius, y: 0.5, out: 1, up: slope, v: 1}},
		sides, seamInFront)
	ends := len(m.Vertices)
	m.lathe([]ring{{y: -0.5, up: -1}, {radius: 0.5, y: -0.5, up: -1}}, sides, seamInFront)
	if topRadius > 0 {
		m.lathe([]ring{{radius: topRadius, y: 0.5, up: 1}, {y: 0.5, up: 1}}, sides, seamInFront)
	}
	for i := ends; i < len(m.Vertices); i++ {
		v := &m.Vertices[i]
		v.U, v.V = 0.5+v.At.Z, 0.5+v.At.X*v.Normal.Y
	}
}

func (m *Mesh) torus(size Vec3, sides int) {
	tube, links, each := min(size.Y/2, size.X/4, size.Z/4), (sides+3)/4*4, max(4, sides/8*4)
	m.sheet(links, each, func(link, corner int) Vertex {
		u, v := float64(link)/float64(links), float64(corner)/float64(each)
		sin, cos := math.Sincos(2 * math.Pi * u)
		down, out := math.Sincos(2 * math.Pi * v)
		inset := tube * (1 - out)
		return Vertex{
			At:     Vec3{X: (size.X/2 - inset) * cos, Y: -size.Y / 2 * down, Z: (size.Z/2 - inset) * sin},
			Normal: form.Unit(Vec3{X: out * cos, Y: -down * 2 * tube / size.Y, Z: out * sin}),
			U:      u, V: v,
		}
	})
}
