package grid

import (
	"math"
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

// movers has no branch that depends on whether a row is inside, since none could be predicted.
func (r *rows) movers(dst []Mover, x, z, reach float32, now int64) []Mover {
	count := len(dst)
	dst = slices.Grow(dst, len(r.entities))[:count+len(r.entities)]
	for row, e := range r.entities {
		b, i := &r.blocks[row/blockRows], row%blockRows
		left := float32(ticksLeft(b.end[i], now) & longestWalk)
		dx, dz := b.x[i]-float32(b.vx[i]*left)-x, b.z[i]-float32(b.vz[i]*left)-z
		dst[count] = Mover{e, dx, dz, b.vx[i], b.vz[i], float32(max(b.end[i], now-longestWalk) - now)}
		inside := math.Float32bits(float32(dx*dx)-reach*reach) & math.Float32bits(float32(dz*dz)-reach*reach)
		count += int(inside >> 31)
	}
	return dst[:count]
}
