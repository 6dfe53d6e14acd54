// Package grid finds entities by where they are in the XZ plane. It files them
// by square chunk, those that stand still apart from those that move. A mover's
// position is worked out from its [Track] when a query asks, so a tick in which
// it stays in its chunk costs nothing.
//
// It knows nothing of the game. One goroutine owns a grid, and [Grid.WithinEach]
// shares that goroutine's queries among the cores.
package grid

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/prefetch"
)

// Grid files the entities of one world by chunk. Make one with [New].
//
// It holds one entity for each [ecs.Entity.Index]: putting an entity drops any
// other that had the same slot. Putting the zero Entity panics.
type Grid struct {
	sizeMeters float64
	places     []place // by Entity.Index
	count      int
	cells      cells
	batch      batch
}

// place says where an entity's row is. It holds no pointer, so the collector
// skips the whole slice. The zero place is vacant.
type place struct {
	entity ecs.Entity
	cell   uint32
	seat   uint32 // its row, doubled, and one more if it is moving
}

func (p *place) row() uint32 { return p.seat >> 1 }

func (p *place) moving() bool { return p.seat&1 != 0 }

// New returns an empty grid. It panics unless chunkSizeMeters is positive and finite.
func New(chunkSizeMeters float64) *Grid {
	if !(chunkSizeMeters > 0) || math.IsInf(chunkSizeMeters, 1) {
		panic(fmt.Sprintf("grid: a chunk's size must be finite and above 0 m, not %v", chunkSizeMeters))
	}
	return &Grid{sizeMeters: chunkSizeMeters, cells: cells{byChunk: map[Chunk]uint32{}}}
}

// ChunkAt is [ChunkAt] with the grid's chunk size.
func (g *Grid) ChunkAt(x, z float64) Chunk { return ChunkAt(x, z, g.sizeMeters) }

// Len returns the number of entities in the grid.
func (g *Grid) Len() int { return g.count }

// PutStill files e as standing at (x, z), in place of wherever it was.
func (g *Grid) PutStill(e ecs.Entity, x, z float64) {
	chunk := g.ChunkAt(x, z)
	c, row := g.file(e, chunk, false)
	x, z = g.fromCorner(chunk, x, z)
	c.still.set(row, path{x: float32(x), z: float32(z)})
}

// PutMoving files e as following track, in place of wherever it was. The caller
// says which chunk e is in now, and calls again when it crosses into another:
// queries look for it in that chunk alone. The track may end in any chunk.
func (g *Grid) PutMoving(e ecs.Entity, chunk Chunk, track Track) {
	c, row := g.file(e, chunk, true)
	c.moving.set(row, g.pathOf(chunk, track))
}

// Retrack is [Grid.PutMoving] for an entity that is already filed as moving in chunk. For any other it does nothing,
// and reports false. Several goroutines may retrack different entities at once, while none makes any other change or
// a query.
func (g *Grid) Retrack(e ecs.Entity, chunk Chunk, track Track) bool {
	at := g.find(e)
	if at == nil || !at.moving() || g.cells.all[at.cell].chunk != chunk {
		return false
	}
	g.cells.all[at.cell].moving.set(at.row(), g.pathOf(chunk, track))
	return true
}

// Prefetch makes it quicker to put some moving entities next. It changes nothing. A few dozen at a time is best.
func (g *Grid) Prefetch(entities []ecs.Entity) {
	for _, e := range entities {
		if i := int(e.Index()); i < len(g.places) {
			prefetch.Of(&g.places[i])
		}
	}
	for _, e := range entities {
		if at := g.find(e); at != nil {
			prefetch.All(&g.cells.all[at.cell])
		}
	}
	for _, e := range entities {
		if at := g.find(e); at != nil && at.moving() {
			prefetch.All(&g.cells.all[at.cell].moving.blocks[at.row()/blockRows])
		}
	}
}

func (g *Grid) pathOf(chunk Chunk, track Track) path {
	x, z := g.fromCorner(chunk, track.X, track.Z)
	return path{float32(x), float32(z), float32(track.VX), float32(track.VZ), track.End}
}

// Remove takes e out of the grid, if it is there.
func (g *Grid) Remove(e ecs.Entity) {
	if at := g.find(e); at != nil {
		g.vacate(at)
	}
}

// ChunkOf returns the chunk that e is filed in, and whether it is in the grid.
func (g *Grid) ChunkOf(e ecs.Entity) (Chunk, bool) {
	if at := g.find(e); at != nil {
		return g.cells.all[at.cell].chunk, true
	}
	return Chunk{}, false
}

// Still returns the entities that [Grid.PutStill] filed in chunk. The caller must
// not write to the slice, and the next change to the grid makes it stale.
func (g *Grid) Still(chunk Chunk) []ecs.Entity {
	if c := g.cells.find(chunk); c != nil {
		return slices.Clip(c.still.entities)
	}
	return nil
}

// Moving returns the entities that [Grid.PutMoving] filed in chunk, whether or
// not their tracks have ended. The slice is a view like that of [Grid.Still].
func (g *Grid) Moving(chunk Chunk) []ecs.Entity {
	if c := g.cells.find(chunk); c != nil {
		return slices.Clip(c.moving.entities)
	}
	return nil
}

// fromCorner measures a point from the low corner of chunk.
func (g *Grid) fromCorner(chunk Chunk, x, z float64) (dx, dz float64) {
	return x - float64(float64(chunk.X)*g.sizeMeters), z - float64(float64(chunk.Z)*g.sizeMeters)
}

func (g *Grid) find(e ecs.Entity) *place {
	if i := int(e.Index()); i < len(g.places) && g.places[i].entity == e && !e.IsZero() {
		return &g.places[i]
	}
	return nil
}

// file returns e's row among the still or moving things of chunk, moving it there if need be.
func (g *Grid) file(e ecs.Entity, chunk Chunk, moving bool) (c *cell, row uint32) {
	if e.IsZero() {
		panic("grid: the zero Entity cannot be put in a grid")
	}
	for int(e.Index()) >= len(g.places) {
		g.places = append(g.places, place{})
	}
	at := &g.places[e.Index()]
	if !at.entity.IsZero() {
		if c = &g.cells.all[at.cell]; at.entity == e && at.moving() == moving && c.chunk == chunk {
			return c, at.row()
		}
		g.vacate(at)
	}
	number := g.cells.open(chunk)
	c = &g.cells.all[number]
	if moving {
		*at = place{entity: e, cell: number, seat: c.moving.push(e)<<1 | 1}
	} else {
		*at = place{entity: e, cell: number, seat: c.still.push(e) << 1}
	}
	g.count++
	return c, at.row()
}

func (g *Grid) vacate(at *place) {
	c := &g.cells.all[at.cell]
	var moved ecs.Entity
	if at.moving() {
		moved = c.moving.remove(at.row())
	} else {
		moved = c.still.remove(at.row())
	}
	g.places[moved.Index()].seat = at.seat
	if c.empty() {
		g.cells.close(at.cell)
	}
	*at = place{}
	g.count--
}
