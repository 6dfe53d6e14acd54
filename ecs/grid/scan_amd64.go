//go:build !purego

package grid

import (
	"golang.org/x/sys/cpu"

	"github.com/throng/throng/ecs"
)

// scan is scanPlainly, a block at a time where the processor can. found and entities have a place for each row.
func scan(found, entities []ecs.Entity, blocks []block, q circle, now int64) int {
	if !cpu.X86.HasAVX2 {
		return scanPlainly(found, entities, blocks, q, now)
	}
	return scanAVX2(&found[0], &entities[0], &blocks[0], len(blocks), &q, now, &packings)
}

//go:noescape
func scanAVX2(found, entities *ecs.Entity, blocks *block, count int, q *circle, now int64, packings *[16][8]uint32) int

// packings has, for each choice among four handles, the permutation of 32-bit halves that brings them to the front.
var packings = func() (table [16][8]uint32) {
	for chosen := range table {
		next := 0
		for handle := range uint32(4) {
			if chosen>>handle&1 == 1 {
				table[chosen][next], table[chosen][next+1] = 2*handle, 2*handle+1
				next += 2
			}
		}
	}
	return table
}()
