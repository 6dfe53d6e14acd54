package grid

import (
	"math"
	"slices"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/prefetch"
)

// blockRows is how many rows are scanned at a time: a vector register of float32.
const blockRows = 8

// path is a [Track] that is measured from a chunk's corner.
type path struct {
	x, z, vx, vz float32
	end          int64
}

// block is some paths, field by field. scan_amd64.s knows its layout.
type block struct {
	x, z, vx, vz [blockRows]float32
	end          [blockRows]int64
}

// rows is packed, pointer-free arrays of handles and their paths.
//
// Invariant: entities has capacity for every row of blocks, and a row beyond its length is at NaN, which is inside
// no circle. So a scan can take whole blocks.
type rows struct {
	entities []ecs.Entity
	blocks   []block
}

var nowhere = path{x: float32(math.NaN())}

func (r *rows) get(row uint32) path {
	b, i := &r.blocks[row/blockRows], row%blockRows
	return path{b.x[i], b.z[i], b.vx[i], b.vz[i], b.end[i]}
}

func (r *rows) set(row uint32, p path) {
	b, i := &r.blocks[row/blockRows], row%blockRows
	b.x[i], b.z[i], b.vx[i], b.vz[i], b.end[i] = p.x, p.z, p.vx, p.vz, p.end
}

// push adds a row for e, whose path the caller then sets, and returns its number.
func (r *rows) push(e ecs.Entity) uint32 {
	row := uint32(len(r.entities))
	if row%blockRows == 0 {
		if len(r.blocks) == cap(r.blocks) {
			r.grow()
		}
		r.blocks = append(r.blocks, block{})
		for i := range uint32(blockRows) {
			r.set(row+i, nowhere)
		}
	}
	r.entities = append(r.entities, e)
	return row
}

// grow adds an eighth, where append would double. The size of a chunk's crowd keeps close to its mean.
func (r *rows) grow() {
	blocks := len(r.blocks) + len(r.blocks)/8 + 1
	r.blocks = append(make([]block, 0, blocks), r.blocks...)
	r.entities = append(make([]ecs.Entity, 0, blocks*blockRows), r.entities...)
}

// remove fills row with the last one, and returns the entity that was last.
func (r *rows) remove(row uint32) ecs.Entity {
	last := uint32(len(r.entities) - 1)
	moved := r.entities[last]
	r.entities[row] = moved
	r.set(row, r.get(last))
	r.set(last, nowhere)
	r.entities, r.blocks = r.entities[:last], r.blocks[:(last+blockRows-1)/blockRows]
	return moved
}

// within appends the entities that are inside a circle at tick now.
func (r *rows) within(dst []ecs.Entity, q circle, now int64) []ecs.Entity {
	if len(r.blocks) == 0 {
		return dst
	}
	room := len(r.blocks) * blockRows
	dst = slices.Grow(dst, room)
	return dst[:len(dst)+scan(dst[len(dst):][:room], r.entities[:room], r.blocks, q, now)]
}

// prefetchBlocks bounds what is asked for ahead. The processor follows a longer run by itself.
const prefetchBlocks = 16

// prefetch starts to bring the rows into the cache.
func (r *rows) prefetch() {
	prefetch.Slice(r.blocks[:min(len(r.blocks), prefetchBlocks)])
	prefetch.Slice(r.entities[:min(len(r.entities), prefetchBlocks*blockRows)])
}

// longestWalk masks the ticks that are left of a path to what a vector unit can convert: millions of years.
const longestWalk = 1<<52 - 1

// squared is the square of a row's distance from a circle's middle at tick now.
func (b *block) squared(i int, q circle, now int64) float32 {
	// The conversions forbid a fused multiply and add, so every processor gives the same answer.
	left := float32(ticksLeft(b.end[i], now) & longestWalk)
	dx, dz := b.x[i]-float32(b.vx[i]*left)-q.x, b.z[i]-float32(b.vz[i]*left)-q.z
	return float32(dx*dx) + float32(dz*dz)
}

// scanPlainly copies the entities that are inside the circle to the front of found, and counts them. It has no
// branch that depends on the answer, since none could be predicted.
func scanPlainly(found, entities []ecs.Entity, blocks []block, q circle, now int64) (count int) {
	for n := range blocks {
		b := &blocks[n]
		for i, e := range (*[blockRows]ecs.Entity)(entities[n*blockRows:]) {
			inside := 0
			if b.squared(i, q, now) <= q.radiusSquared {
				inside = 1
			}
			found[count] = e
			count += inside
		}
	}
	return count
}
