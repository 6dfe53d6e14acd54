package testworld

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/wire"
)

// Crowd puts down many things of some designs in turn, past every limit. The place is each one's, by its number.
func (p *Player) Crowd(count int, place func(i int) (x, z float64), designs ...components.BlueprintID) {
	p.t.Helper()
	put := func(c *action.Call) (action.Change, error) {
		spots := make([]components.Vec3, count)
		for i := range spots {
			x, z := place(i)
			spots[i] = components.Vec3{X: x, Y: c.Terrain.HeightAt(x, z), Z: z}.Rounded()
			if err := c.Need(geom.Around(spots[i], 0), nil); err != nil {
				return nil, err
			}
		}
		return func(*wire.Result) {
			for i, at := range spots {
				d, _ := c.Designs.Get(designs[i%len(designs)])
				doc := c.Instance(d, p.Owner(), components.Transform{Position: at})
				doc.ID = c.NewGUID()
				c.Create(&doc)
			}
		}, nil
	}
	result := p.await(func(reply loop.Reply) { p.Do(action.Caller{Player: p.ID}, put, reply) })
	if !result.Success {
		p.t.Fatalf("the crowd was refused: %s", result.Error)
	}
}

// Populate puts the world's own wanderers in rows over a square, from its low corner, and returns the first.
func (r *Harness) Populate(count int, corner components.Vec3, sideMeters float64) (first components.EntityID) {
	r.t.Helper()
	w, across := r.World, int(math.Ceil(math.Sqrt(float64(count))))
	for w.Need(geom.Between(corner, corner.Add(components.Vec3{X: sideMeters, Z: sideMeters})), nil) != nil {
		r.Step(1)
	}
	d, _ := w.Designs.Get(shipped.Townsfolk)
	for i := range count {
		at := corner.Add(components.Vec3{X: float64(i % across), Z: float64(i / across)}.Times(sideMeters / float64(across)))
		at.Y = w.Terrain.HeightAt(at.X, at.Z)
		doc := w.Instance(d, components.OwnerID{}, components.Transform{Position: at})
		doc.ID = w.NewGUID()
		w.Create(&doc)
		if i == 0 {
			first = doc.ID
		}
	}
	r.Step(1)
	return first
}
