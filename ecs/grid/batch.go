package grid

import (
	"slices"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/parallel"
)

// Query asks for the entities within a distance of a place.
type Query struct{ X, Z, RadiusMeters float64 }

// queriesPerJob is enough that a job is worth sharing, and few enough that the cores end together.
const queriesPerJob = 32

// batch is the queries that are being answered.
type batch struct {
	group   *parallel.Group
	queries []Query
	order   []uint64 // each query's place on a curve through the chunks, above its number
	now     int64
	answer  func(query int, found []ecs.Entity)
	found   [parallel.MaxWorkers][]ecs.Entity
}

// WithinEach is [Grid.Within] for many queries, on all cores. It calls answer once for each, with what Within would
// return, and returns when all have been answered.
//
// The calls come from several goroutines at once and in no set order. They must not change the grid, nor keep found.
func (g *Grid) WithinEach(queries []Query, now int64, answer func(query int, found []ecs.Entity)) {
	b := &g.batch
	if b.group == nil {
		b.group = parallel.NewGroup(g.answerSome)
	}
	// Neighbours are answered together, so that a chunk comes from memory once for all who ask about it.
	b.queries, b.order, b.now, b.answer = queries, b.order[:0], now, answer
	for i, q := range queries {
		chunk := g.ChunkAt(q.X, q.Z)
		b.order = append(b.order, uint64(spread(chunk.X)|spread(chunk.Z)<<1)<<32|uint64(i))
	}
	slices.Sort(b.order)
	b.group.Run((len(queries) + queriesPerJob - 1) / queriesPerJob)
	b.queries, b.answer = nil, nil
}

func (g *Grid) answerSome(worker, job int) {
	b := &g.batch
	found := b.found[worker]
	for _, key := range b.order[job*queriesPerJob : min((job+1)*queriesPerJob, len(b.order))] {
		i := int(uint32(key))
		found = g.Within(found[:0], b.queries[i].X, b.queries[i].Z, b.queries[i].RadiusMeters, b.now)
		b.answer(i, found)
	}
	b.found[worker] = found
}

// spread moves the low 16 bits of a number to the even places, as a Morton code has them.
func spread(v int32) uint32 {
	x := uint32(uint16(v))
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}
