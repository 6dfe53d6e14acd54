package geom

import (
	"math"

	"github.com/throng/throng/components"
)

// Clear returns how far a line from a place is sure to be bare ground that stops nobody, up to some metres. It heeds
// only obstacles' bounds, so it is quicker than a sweep, which may well get further. The direction is of
// unit length.
func (g *Ground) Clear(from Vec3, dirX, dirZ, meters float64) float64 {
	clear, work := g.clear(nil, from.X, from.Z, dirX, dirZ, meters)
	g.work += work
	return clear
}

// Floor returns where a sweep would end, at a point up to which the way is [Ground.Clear].
func (g *Ground) Floor(x, z float64) Vec3 { return g.floor(nil, x, z) }

// Clear is [Ground.Clear].
func (s *Scout) Clear(from Vec3, dirX, dirZ, meters float64) float64 {
	clear, work := s.ground.clear(s, from.X, from.Z, dirX, dirZ, meters)
	s.left -= work
	return clear
}

// Floor is [Ground.Floor].
func (s *Scout) Floor(x, z float64) Vec3 { return s.ground.floor(s, x, z) }

// clear goes from cell to cell. It stops where the line is so near a cell's side that rounding could put a sweep's
// sample in a cell that the line does not enter.
func (g *Ground) clear(scout *Scout, x, z, dirX, dirZ, meters float64) (clear float64, work int) {
	line := newRay(x, z, dirX, dirZ)
	cellX, cellZ := g.cellAt(x, z)
	square := g.cellRect(cellX, cellZ)
	if !square.Grown(-roundingMeters).Holds(x, z) {
		return 0, clearCellWork
	}
	for {
		chunk, index := locate(cellX, cellZ)
		t := g.tileFor(scout, chunk)
		work += clearCellWork
		if t == nil || !t.ready || t.fenced || t.hazards&(1<<index) != 0 ||
			len(t.cells[index].obstacles) > maxClearObstacles {
			return clear, work
		}
		work += len(t.cells[index].obstacles)
		meters = line.toNearest(t.cells[index].obstacles, meters)

		toSideX, toSideZ := (square.MaxX-x)*line.perX, (square.MaxZ-z)*line.perZ
		stepX, stepZ := int32(1), int32(1)
		if line.perX < 0 {
			toSideX, stepX = (square.MinX-x)*line.perX, -1
		}
		if line.perZ < 0 {
			toSideZ, stepZ = (square.MinZ-z)*line.perZ, -1
		}
		// It is sure to be in the cell until it nears the side, and crosses that somewhere along it.
		nears, along, low, high := toSideX-roundingMeters*math.Abs(line.perX), z+dirZ*toSideX, square.MinZ, square.MaxZ
		if toSideZ < toSideX {
			nears, along, low, high = toSideZ-roundingMeters*math.Abs(line.perZ), x+dirX*toSideZ, square.MinX, square.MaxX
			cellZ += stepZ
		} else {
			cellX += stepX
		}
		switch {
		case along < low+roundingMeters || along > high-roundingMeters:
			return min(clear, meters), work
		case meters < nears:
			return meters, work
		}
		clear, square = max(nears, clear), g.cellRect(cellX, cellZ)
	}
}

// maxClearObstacles is the most that a cell may hold, and be looked through for clear ground.
const maxClearObstacles = 64

// toNearest returns how far the ray goes before it is within any obstacle's bounds, if that is less than some metres.
func (l *ray) toNearest(obstacles []filedObstacle, meters float64) float64 {
	for i := range obstacles {
		o := &obstacles[i]
		x0, x1 := (float64(o.minX)-l.x)*l.perX, (float64(o.maxX)-l.x)*l.perX
		z0, z1 := (float64(o.minZ)-l.z)*l.perZ, (float64(o.maxZ)-l.z)*l.perZ
		enter, leave := max(min(x0, x1), min(z0, z1), 0), min(max(x0, x1), max(z0, z1))
		// A miss is put far away, since a branch on it could not be predicted.
		meters = min(meters, enter+1e9*max(enter-leave, 0))
	}
	return meters
}

func (g *Ground) floor(scout *Scout, x, z float64) Vec3 {
	at := Vec3{X: components.Round(x), Z: components.Round(z)}
	chunk, index := locate(g.cellAt(at.X, at.Z))
	if t := g.tileFor(scout, chunk); t != nil {
		at.Y = components.Round(g.floorAt(t, &t.cells[index], at.X, at.Z))
	}
	return at
}

// tileFor returns a chunk's tile, ready for use. For a scout it may be nil, and the scout has then failed.
func (g *Ground) tileFor(scout *Scout, chunk components.Chunk) *tile {
	if scout == nil {
		return g.walkable(chunk)
	}
	return scout.walkable(chunk)
}
