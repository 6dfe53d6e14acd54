package populate

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

const (
	hutHalfMeters = 2
	// minPitchMeters leaves a lane of 2 m between huts.
	minPitchMeters = 6
	// squareHalfMeters is the open ground at the origin, where newcomers appear.
	squareHalfMeters = 12
	pitchRounds      = 8
	triesPerWalker   = 32
)

// lots lays a lattice of streets over the square, as wide apart as leaves enough lots that can be built on.
func (f *filler) lots() (lots []components.Transform) {
	pitch := f.plan.SideMeters / math.Ceil(math.Sqrt(float64(f.plan.Buildings)))
	for range pitchRounds {
		pitch = max(pitch, minPitchMeters)
		if lots = f.lattice(pitch); len(lots) >= f.plan.Buildings || pitch == minPitchMeters || f.err != nil {
			break
		}
		pitch *= min(max(math.Sqrt(float64(len(lots))/float64(f.plan.Buildings)), 0.5), 0.99)
	}
	count := min(len(lots), f.plan.Buildings)
	for i := range count { // the spare lots are spread evenly
		lots[i] = lots[i*len(lots)/count]
	}
	return lots[:count]
}

func (f *filler) lattice(pitch float64) (lots []components.Transform) {
	rows := int(f.plan.SideMeters/pitch + 1e-9)
	for i := 0; i < rows*rows && f.err == nil; i++ {
		along := func(n int) float64 { return (float64(n) - float64(rows-1)/2) * pitch }
		x, z := along(i%rows), along(i/rows)
		if max(math.Abs(x), math.Abs(z)) < squareHalfMeters+hutHalfMeters {
			continue
		}
		if at, ok := f.buildable(x, z); ok { // rows face each other in pairs
			lots = append(lots, components.Transform{Position: at, Yaw: float64(i / rows % 2 * 180)})
		}
	}
	return lots
}

// buildable reports whether a hut's ground is dry, empty and level to within a step of its centre.
func (f *filler) buildable(x, z float64) (components.Vec3, bool) {
	centre, ok := f.open(x, z)
	ok = ok && !f.hamlet.Holds(x, z)
	for i := 0; ok && i < 4; i++ {
		var corner components.Vec3
		corner, ok = f.open(x+float64(i%2*2-1)*hutHalfMeters, z+float64(i/2*2-1)*hutHalfMeters)
		ok = ok && math.Abs(corner.Y-centre.Y) <= geom.StepHeight
	}
	return centre, ok
}

// spots scatters walkers evenly over the open ground. They are returned chunk by chunk.
func (f *filler) spots() []components.Transform {
	spots := make([]components.Transform, 0, f.plan.Walkers)
	taken := map[components.Chunk]int{}
	for try := 0; try < f.plan.Walkers*triesPerWalker && len(spots) < f.plan.Walkers && f.err == nil; try++ {
		at, ok := f.open((f.Random.Float64()-0.5)*f.plan.SideMeters, (f.Random.Float64()-0.5)*f.plan.SideMeters)
		if chunk := f.Grid.ChunkAt(at.X, at.Z); ok && taken[chunk] < f.Room(chunk) {
			taken[chunk]++
			spots = append(spots, components.Transform{Position: at, Yaw: float64(f.Random.IntN(360))})
		}
	}
	slices.SortFunc(spots, func(a, b components.Transform) int {
		p, q := f.Grid.ChunkAt(a.Position.X, a.Position.Z), f.Grid.ChunkAt(b.Position.X, b.Position.Z)
		return cmp.Or(cmp.Compare(p.Z, q.Z), cmp.Compare(p.X, q.X))
	})
	return spots
}
