package grid

import "github.com/throng/throng/ecs"

// circle is a query, measured from a chunk's corner.
type circle struct{ x, z, radiusSquared float32 }

// Within appends to dst every entity that is at most radiusMeters from (x, z) at
// tick now, and returns the result. The order depends only on the calls that the
// grid has had. A negative radius finds nothing, and a huge one costs no more
// than a look at each occupied chunk.
//
// Distances are in float32, so the rim is exact to about a millionth of the
// longest of the radius, a chunk's side and what is left of a track.
func (g *Grid) Within(dst []ecs.Entity, x, z, radiusMeters float64, now int64) []ecs.Entity {
	if !(radiusMeters >= 0) {
		return dst
	}
	low, high := g.ChunkAt(x-radiusMeters, z-radiusMeters), g.ChunkAt(x+radiusMeters, z+radiusMeters)
	across, along := float64(high.X)-float64(low.X)+1, float64(high.Z)-float64(low.Z)+1
	if across*along > float64(len(g.cells.occupied)) {
		for _, number := range g.cells.occupied {
			c := &g.cells.all[number]
			if q, ok := g.reach(c.chunk, x, z, radiusMeters); ok {
				dst = c.within(dst, q, now)
			}
		}
		return dst
	}
	// A few cells are asked for before any is scanned, so that they come from memory together.
	var found [cellsAtOnce]reached
	count := 0
	for row := int64(low.Z); row <= int64(high.Z); row++ {
		for column := int64(low.X); column <= int64(high.X); column++ {
			chunk := Chunk{int32(column), int32(row)}
			if q, ok := g.reach(chunk, x, z, radiusMeters); ok {
				if c := g.cells.find(chunk); c != nil {
					c.still.prefetch()
					c.moving.prefetch()
					found[count] = reached{c, q}
					if count++; count == len(found) {
						dst, count = scanAll(dst, found[:], now), 0
					}
				}
			}
		}
	}
	return scanAll(dst, found[:count], now)
}

const cellsAtOnce = 4

type reached struct {
	cell *cell
	q    circle
}

func scanAll(dst []ecs.Entity, found []reached, now int64) []ecs.Entity {
	for _, f := range found {
		dst = f.cell.within(dst, f.q, now)
	}
	return dst
}

// reach measures a query from chunk's corner, and reports whether it touches the chunk.
func (g *Grid) reach(chunk Chunk, x, z, radiusMeters float64) (circle, bool) {
	x, z = g.fromCorner(chunk, x, z)
	gapX, gapZ := max(-x, x-g.sizeMeters, 0), max(-z, z-g.sizeMeters, 0)
	// A point on a chunk's edge can round to just outside it.
	padded := radiusMeters + g.sizeMeters*1e-6
	return circle{float32(x), float32(z), float32(radiusMeters * radiusMeters)}, gapX*gapX+gapZ*gapZ <= padded*padded
}

func (c *cell) within(dst []ecs.Entity, q circle, now int64) []ecs.Entity {
	return c.moving.within(c.still.within(dst, q, now), q, now)
}
