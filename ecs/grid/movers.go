package grid

import (
	"math"
	"math/bits"
	"slices"

	"github.com/throng/throng/ecs"
)

// Mover is an entity that is filed as moving, as it is at some tick.
type Mover struct {
	Entity ecs.Entity
	X, Z   float32 // from the middle of the square that was asked about
	VX, VZ float32 // in metres a tick, while its track lasts
	// TicksLeft is how long its track goes on. It is below zero once that has ended.
	TicksLeft float32
}

// Movers appends the moving entities that are within a square at tick now, which reaches so far each way from (x, z).
// It looks at every chunk in the square, occupied or not. Several goroutines may call it while none changes the grid.
func (g *Grid) Movers(dst []Mover, x, z, reachMeters float64, now int64) []Mover {
	low, high := g.ChunkAt(x-reachMeters, z-reachMeters), g.ChunkAt(x+reachMeters, z+reachMeters)
	each := func(visit func(*cell)) {
		for row := int64(low.Z); row <= int64(high.Z); row++ {
			for column := int64(low.X); column <= int64(high.X); column++ {
				if c := g.cells.find(Chunk{int32(column), int32(row)}); c != nil {
					visit(c)
				}
			}
		}
	}
	each(func(c *cell) { c.moving.prefetch() })
	each(func(c *cell) {
		fromX, fromZ := g.fromCorner(c.chunk, x, z)
		dst = c.moving.movers(dst, float32(fromX), float32(fromZ), float32(reachMeters), now)
	})
	return dst
}

func (r *rows) movers(dst []Mover, x, z, reach float32, now int64) []Mover {
	dst = slices.Grow(dst, len(r.entities))
	for n := range r.blocks {
		b := &r.blocks[n]
		// Which rows are inside is found with no branch, since none could be predicted.
		var xs, zs [blockRows]float32
		inside := uint32(0)
		for i := range blockRows {
			left := float32(ticksLeft(b.end[i], now) & longestWalk)
			xs[i], zs[i] = b.x[i]-float32(b.vx[i]*left)-x, b.z[i]-float32(b.vz[i]*left)-z
			beyondX, beyondZ := float32(xs[i]*xs[i])-reach*reach, float32(zs[i]*zs[i])-reach*reach
			inside |= (math.Float32bits(beyondX) & math.Float32bits(beyondZ)) >> 31 << i
		}
		entities := r.entities[n*blockRows:]
		for inside &= 1<<min(len(entities), blockRows) - 1; inside != 0; inside &= inside - 1 {
			i := bits.TrailingZeros32(inside) % blockRows
			ticks := float32(max(b.end[i], now-longestWalk) - now)
			dst = append(dst, Mover{entities[i], xs[i], zs[i], b.vx[i], b.vz[i], ticks})
		}
	}
	return dst
}
