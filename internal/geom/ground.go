package geom

import (
	"iter"
	"math"
	"slices"
	"sync/atomic"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
)

// Land is what the ground asks of the world. Call [Ground.Forget] when Known or Fenced changes.
type Land interface {
	// Known reports whether everything that stands in the chunk has been added to the ground.
	Known(chunk components.Chunk) bool
	// Fenced reports whether the chunk might be closed to somebody.
	Fenced(chunk components.Chunk) bool
	// Barrier returns the claim that keeps who out of a fenced chunk, or zero. Scouts call it too.
	Barrier(chunk components.Chunk, who components.OwnerID) components.ClaimID
	// Wild yields the natural obstacles that may reach into a known chunk.
	Wild(chunk components.Chunk) iter.Seq[Obstacle]
}

// OpenLand is a Land that is all known, and has no claim and nothing wild.
type OpenLand struct{}

// Known is always true.
func (OpenLand) Known(components.Chunk) bool { return true }

// Fenced is always false.
func (OpenLand) Fenced(components.Chunk) bool { return false }

// Barrier is always zero.
func (OpenLand) Barrier(components.Chunk, components.OwnerID) (none components.ClaimID) { return none }

// Wild yields nothing.
func (OpenLand) Wild(components.Chunk) iter.Seq[Obstacle] { return func(func(Obstacle) bool) {} }

// Obstacle is a shape standing in the world.
type Obstacle struct {
	Pose
	Shape  *Shape
	Entity components.EntityID
	Wild   bool // it comes from [Land.Wild], so the ground may forget it
	// ShutDoor marks one that a walk asks its [Doors] about.
	ShutDoor bool
}

// Reach returns the ground on which a walker could touch the obstacle.
func (o *Obstacle) Reach() Rect { return o.Bounds(o.Shape.filed) }

const (
	cellsPerSide   = 4
	squaresPerSide = terrain.Points - 1
	squaresPerCell = squaresPerSide / cellsPerSide
)

// Ground indexes obstacles and terrain for sweeps: a tile for each chunk, of 4 by 4 cells that hold their obstacles'
// bounds inline. An obstacle is in every cell that it reaches, so a sweep looks only at the cells on its line.
type Ground struct {
	terrain   *terrain.Terrain
	land      Land
	world     Rect
	chunkSize float64
	cellSize  float64
	tiles     map[components.Chunk]*tile
	recent    *tile
	contacts  []contact // scratch for a sweep
	cache     shapeCache
	work      int
	searches  uint32 // calls of Near
	trims     uint32
}

type tile struct {
	chunk   components.Chunk
	used    atomic.Bool // scouts set it too
	current bool        // ready and fenced are the Land's present answers
	ready   bool        // this chunk and its neighbours, whose parts may overhang, are known
	fenced  bool
	planted bool   // it holds its natural obstacles
	hazards uint16 // a bit for each cell in which the terrain or the world's edge can stop a walker
	patch   *terrain.Patch
	cells   [cellsPerSide * cellsPerSide]cell
}

// use writes only once between trims, so that the cores can share the tile's cache line.
func (t *tile) use() {
	if !t.used.Load() {
		t.used.Store(true)
	}
}

type cell struct {
	obstacles []filedObstacle
	crest     float64 // the highest of its terrain
	removed   int32   // of the obstacles, which stay in the list until they are half of it
	level     bool    // all of its terrain is that high
}

// Standing is an obstacle that has been added to a ground.
type Standing struct {
	Obstacle
	removed bool
	seenBy  uint32 // the last search that yielded it
}

// filedObstacle is small, since a wide thing is in up to 49 cells.
type filedObstacle struct {
	minX, minZ, maxX, maxZ float32 // its reach, rounded outwards
	*Standing
}

func file(o Obstacle) (filed filedObstacle, reach Rect) {
	reach = o.Reach()
	down := func(v float64) float32 { return math.Nextafter32(float32(v), -math.MaxFloat32) }
	up := func(v float64) float32 { return math.Nextafter32(float32(v), math.MaxFloat32) }
	return filedObstacle{down(reach.MinX), down(reach.MinZ), up(reach.MaxX), up(reach.MaxZ), &Standing{Obstacle: o}}, reach
}

func (f *filedObstacle) reach() Rect {
	return Rect{float64(f.minX), float64(f.minZ), float64(f.maxX), float64(f.maxZ)}
}

// NewGround returns bare ground that reaches radiusMeters from the origin along X and Z.
func NewGround(t *terrain.Terrain, land Land, chunkSizeMeters, radiusMeters float64) *Ground {
	return &Ground{
		terrain: t, land: land, world: Around(Vec3{}, radiusMeters), chunkSize: chunkSizeMeters,
		cellSize: chunkSizeMeters / cellsPerSide, tiles: map[components.Chunk]*tile{},
	}
}

// Add makes an obstacle block and carry walkers.
func (g *Ground) Add(o Obstacle) *Standing {
	filed, reach := file(o)
	g.eachCell(reach, func(c *cell) { c.obstacles = append(c.obstacles, filed) })
	return filed.Standing
}

// Remove takes out an obstacle, in a time that does not depend on how many stand with it.
func (g *Ground) Remove(o *Standing) {
	o.removed = true
	g.eachCell(o.Reach(), func(c *cell) {
		if c.removed++; 2*int(c.removed) > len(c.obstacles) {
			g.weed(c, func(held filedObstacle) bool { return held.removed })
		}
	})
}

// Uproot takes out a natural obstacle.
func (g *Ground) Uproot(o Obstacle) {
	g.eachCell(o.Reach(), func(c *cell) {
		g.weed(c, func(held filedObstacle) bool { return held.removed || held.Entity == o.Entity })
	})
}

func (g *Ground) weed(c *cell, gone func(filedObstacle) bool) {
	g.work += len(c.obstacles)
	c.obstacles, c.removed = slices.DeleteFunc(c.obstacles, gone), 0
	if len(c.obstacles) <= cap(c.obstacles)/4 {
		c.obstacles = append([]filedObstacle(nil), c.obstacles...)
	}
}

// Near yields, once each, the built things whose solids may reach into an area.
func (g *Ground) Near(area Rect) iter.Seq[components.EntityID] {
	return func(yield func(components.EntityID) bool) {
		more := true
		g.searches++
		g.eachCell(area, func(c *cell) {
			for i := 0; more && i < len(c.obstacles); i++ {
				g.work++
				if o := &c.obstacles[i]; o.reach().Touches(area) && !o.Wild && !o.removed && o.seenBy != g.searches {
					o.seenBy = g.searches
					more = yield(o.Entity)
				}
			}
		})
	}
}

// Forget drops what the ground remembers of its Land's answers for the chunks of an area.
func (g *Ground) Forget(area Rect) {
	area = area.Grown(g.chunkSize) // a tile is ready only if its neighbours are known
	from, _ := locate(g.cellAt(area.MinX, area.MinZ))
	to, _ := locate(g.cellAt(area.MaxX, area.MaxZ))
	if int64(to.X-from.X)*int64(to.Z-from.Z) > int64(len(g.tiles)) {
		for chunk, t := range g.tiles {
			t.current = t.current && (chunk.X < from.X || chunk.X > to.X || chunk.Z < from.Z || chunk.Z > to.Z)
		}
		return
	}
	for z := from.Z; z <= to.Z; z++ {
		for x := from.X; x <= to.X; x++ {
			if t := g.tiles[components.Chunk{X: x, Z: z}]; t != nil {
				t.current = false
			}
		}
	}
}

// Resurvey drops the terrain and the natural obstacles of an area's chunks, after the ground there has moved.
func (g *Ground) Resurvey(area Rect) {
	from, _ := locate(g.cellAt(area.MinX, area.MinZ))
	to, _ := locate(g.cellAt(area.MaxX, area.MaxZ))
	for z := from.Z; z <= to.Z; z++ {
		for x := from.X; x <= to.X; x++ {
			t := g.tile(components.Chunk{X: x, Z: z})
			t.patch, t.hazards, t.planted = nil, 0, false
			for i := range t.cells {
				g.weed(&t.cells[i], func(held filedObstacle) bool { return held.removed || held.Wild })
			}
		}
	}
}

// Adopt takes a chunk's terrain from a worker, which saves generating it at first use.
func (g *Ground) Adopt(chunk components.Chunk, patch *terrain.Patch) {
	if t := g.tile(chunk); t.patch == nil {
		t.use()
		g.survey(t, patch)
	}
}

// Trim frees the tiles that hold nothing built and that nothing has walked on since the last Trim, and all that has
// been worked out of lazy shapes.
func (g *Ground) Trim() {
	for chunk, t := range g.tiles {
		used := t.used.Swap(false)
		if !used && !slices.ContainsFunc(t.cells[:], cell.builtOn) {
			delete(g.tiles, chunk)
		}
	}
	g.recent, g.cache = nil, shapeCache{}
	g.trims++
}

func (c cell) builtOn() bool {
	return slices.ContainsFunc(c.obstacles, func(o filedObstacle) bool { return !o.Wild && !o.removed })
}

func (g *Ground) cellAt(x, z float64) (cellX, cellZ int32) {
	return int32(math.Floor(x / g.cellSize)), int32(math.Floor(z / g.cellSize))
}

func locate(cellX, cellZ int32) (chunk components.Chunk, index int) {
	return components.Chunk{X: cellX >> 2, Z: cellZ >> 2}, int(cellZ&3*cellsPerSide + cellX&3)
}

func (g *Ground) cellRect(cellX, cellZ int32) Rect {
	x, z := float64(cellX)*g.cellSize, float64(cellZ)*g.cellSize
	return Rect{x, z, x + g.cellSize, z + g.cellSize}
}

func (g *Ground) eachCell(area Rect, visit func(*cell)) {
	fromX, fromZ := g.cellAt(area.MinX, area.MinZ)
	toX, toZ := g.cellAt(area.MaxX, area.MaxZ)
	for z := fromZ; z <= toZ; z++ {
		for x := fromX; x <= toX; x++ {
			chunk, index := locate(x, z)
			visit(&g.tile(chunk).cells[index])
			g.work += fileWork
		}
	}
}

func (g *Ground) tile(chunk components.Chunk) *tile {
	if g.recent != nil && g.recent.chunk == chunk {
		return g.recent
	}
	t := g.tiles[chunk]
	if t == nil {
		t = &tile{chunk: chunk}
		g.tiles[chunk] = t
	}
	g.recent = t
	return t
}

// walkable returns a chunk's tile with its terrain and its Land's answers in place.
func (g *Ground) walkable(chunk components.Chunk) *tile {
	t := g.tile(chunk)
	t.use()
	if !t.current {
		t.current, t.ready, t.fenced = true, true, g.land.Fenced(chunk)
		for i := range int32(9) {
			t.ready = t.ready && g.land.Known(components.Chunk{X: chunk.X + i%3 - 1, Z: chunk.Z + i/3 - 1})
		}
	}
	if t.patch == nil {
		patch := new(terrain.Patch)
		g.terrain.Fill(patch, chunk)
		g.work += fillTileWork
		g.survey(t, patch)
	}
	if t.ready && !t.planted {
		g.plant(t)
	}
	return t
}

func (g *Ground) plant(t *tile) {
	t.planted = true
	for o := range g.land.Wild(t.chunk) {
		filed, reach := file(o)
		g.work += plantWork
		for index := range int32(len(t.cells)) {
			if reach.Touches(g.cellRect(t.chunk.X*cellsPerSide+index%cellsPerSide, t.chunk.Z*cellsPerSide+index/cellsPerSide)) {
				t.cells[index].obstacles = append(t.cells[index].obstacles, filed)
			}
		}
	}
}

// survey marks the cells in which a sweep must look at every sample of the terrain. A square's neighbours count
// too, since a point on a cell's edge may be read from either side.
func (g *Ground) survey(t *tile, patch *terrain.Patch) {
	t.patch = patch
	mark := func(u, v int) {
		clamp := func(i int) int { return min(max(i, 0), squaresPerSide-1) / squaresPerCell }
		for i := range 9 {
			t.hazards |= 1 << (clamp(v+i/3-1)*cellsPerSide + clamp(u+i%3-1))
		}
	}
	for i := range squaresPerSide * squaresPerSide {
		u, v := i%squaresPerSide, i/squaresPerSide
		corner := patch.HeightsMm[v*terrain.Points+u:]
		lowest := float64(min(corner[0], corner[1], corner[terrain.Points], corner[terrain.Points+1])) / 1000
		if lowest <= -WadeDepth || g.steep(t, float64(u)+0.75, float64(v)+0.25) ||
			g.steep(t, float64(u)+0.25, float64(v)+0.75) {
			mark(u, v)
		}
	}
	for index := range int32(len(t.cells)) {
		u, v := index%cellsPerSide, index/cellsPerSide
		if g.world.Union(g.cellRect(t.chunk.X*cellsPerSide+u, t.chunk.Z*cellsPerSide+v)) != g.world {
			t.hazards |= 1 << index
		}
		trough, crest := int32(math.MaxInt32), int32(math.MinInt32)
		for row := range int32(squaresPerCell + 1) {
			heights := patch.HeightsMm[(v*squaresPerCell+row)*terrain.Points+u*squaresPerCell:][:squaresPerCell+1]
			trough, crest = min(trough, slices.Min(heights)), max(crest, slices.Max(heights))
		}
		t.cells[index].crest, t.cells[index].level = float64(crest)/1000, trough == crest
	}
}

// onPatch returns a point of the world in its tile's terrain coordinates.
func (g *Ground) onPatch(t *tile, x, z float64) (u, v float64) {
	perMeter := squaresPerSide / g.chunkSize
	return (x - float64(t.chunk.X)*g.chunkSize) * perMeter, (z - float64(t.chunk.Z)*g.chunkSize) * perMeter
}

func (g *Ground) steep(t *tile, u, v float64) bool {
	return t.patch.Slope(u, v) > steepest*g.chunkSize/squaresPerSide
}
