package grid

import "github.com/throng/throng/ecs"

// Gap is an entity, and the square of its distance from a place in metres.
type Gap struct {
	Entity  ecs.Entity
	Squared float32
}

// Gaps is [Grid.Within] with each entity's distance, so that a caller can choose
// among a crowd without looking each one up. Those that stand still and those
// that move have a radius each, and a negative one finds none of them. It looks
// at every chunk in reach, occupied or not.
func (g *Grid) Gaps(dst []Gap, x, z, stillMeters, movingMeters float64, now int64) []Gap {
	meters := max(stillMeters, movingMeters)
	low, high := g.ChunkAt(x-meters, z-meters), g.ChunkAt(x+meters, z+meters)
	for row := int64(low.Z); row <= int64(high.Z); row++ {
		for column := int64(low.X); column <= int64(high.X); column++ {
			c := g.cells.find(Chunk{int32(column), int32(row)})
			if c == nil {
				continue
			}
			if q, ok := g.reach(c.chunk, x, z, stillMeters); ok && stillMeters >= 0 {
				dst = c.still.gaps(dst, q, now)
			}
			if q, ok := g.reach(c.chunk, x, z, movingMeters); ok && movingMeters >= 0 {
				dst = c.moving.gaps(dst, q, now)
			}
		}
	}
	return dst
}

func (r *rows) gaps(dst []Gap, q circle, now int64) []Gap {
	for row, e := range r.entities {
		if squared := r.blocks[row/blockRows].squared(row%blockRows, q, now); squared <= q.radiusSquared {
			dst = append(dst, Gap{e, squared})
		}
	}
	return dst
}
