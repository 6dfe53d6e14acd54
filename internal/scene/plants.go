package scene

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/mesh"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/world"
)

// plant is a natural object, which may also be a rock or a spring.
type plant struct {
	*specimen
	at                vec
	yawDegrees, scale float64
	meters            float64 // from the middle of the site
}

// specimen is a species at its usual size, ready to draw.
type specimen struct {
	parts []render.Part
	boxes []form.Box // of each part
	box   form.Box
}

// nearLumpPixels is the size from which a lump has all its faces.
const nearLumpPixels = 40

var specimens = sync.OnceValue(func() map[species]*specimen {
	all := map[species]*specimen{}
	for key, parts := range looks().Naturals {
		all[species{key: key}] = newSpecimen(parts)
		all[species{key: key, bare: true}] = newSpecimen(
			slices.DeleteFunc(slices.Clone(parts), func(p naturalPart) bool { return p.Fruit }))
	}
	return all
})

func newSpecimen(parts []naturalPart) *specimen {
	s := new(specimen)
	for _, p := range parts {
		part := render.Part{
			Form: form.Form{Size: p.Scale, Path: p.Path, Frame: form.NewFrame(p.Position, p.Rotation)}, Colour: p.Colour,
		}
		if err := part.Form.Shape.UnmarshalText([]byte(p.Shape)); err != nil {
			near, far := p.mesh(), mesh.FarLump(p.Scale, p.ID)
			part.Form.Shape, part.Mesh = components.ShapeSphere, func(pixels float64) *mesh.Mesh {
				if pixels < nearLumpPixels {
					return far
				}
				return near
			}
		}
		box := part.Form.Bounds()
		s.parts, s.boxes, s.box = append(s.parts, part), append(s.boxes, box), s.box.Union(box)
	}
	return s
}

func (d *drawing) findPlants() {
	v, size := d.vista, float64(d.vista.ChunkSizeMeters)
	ground, area := v.Ground, v.Site.Square()
	for z := math.Floor(area.MinZ / size); z*size <= area.MaxZ; z++ {
		for x := math.Floor(area.MinX / size); x*size <= area.MaxX; x++ {
			for t := range v.Wild(ground, components.Chunk{X: int32(x), Z: int32(z)}) {
				kind, scale := speciesOf(new(world.ExhibitOf(&t, v.Now)))
				d.plants = append(d.plants, plant{specimens()[kind], t.At, t.Yaw, scale, d.fromMiddle(t.At)})
			}
		}
	}
	slices.SortFunc(d.plants, func(a, b plant) int { return cmp.Compare(a.meters, b.meters) })
}

// frame has axes as long as the plant's scale.
func (p *plant) frame() form.Frame {
	f := form.NewFrame(p.at, vec{Y: p.yawDegrees})
	return form.Frame{At: f.At, X: f.X.Times(p.scale), Y: f.Y.Times(p.scale), Z: f.Z.Times(p.scale)}
}

func (d *drawing) paintPlant(p *plant) {
	frame := p.frame()
	ballOf := func(box form.Box) render.Ball {
		ball := render.BallOf(&frame, box)
		ball.RadiusMeters *= p.scale
		return ball
	}
	if !d.canvas.Needs(ballOf(p.box)) {
		return
	} else if d.canvas.Full() {
		d.Partial = true
		return
	}
	for i, part := range p.parts {
		part.Form.Frame = frame.Carry(part.Form.Frame)
		d.canvas.Natural(&part, ballOf(p.boxes[i]))
	}
}
