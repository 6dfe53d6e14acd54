package geom

import (
	"iter"

	"github.com/throng/throng/components"
)

// Rough yields rectangles outside which an area is bare ground that does not stop a walker. They may overlap.
func (g *Ground) Rough(area Rect, who components.OwnerID) iter.Seq[Rect] {
	return func(yield func(Rect) bool) {
		area := area.Grown(roundingMeters)
		fromX, fromZ := g.cellAt(area.MinX, area.MinZ)
		toX, toZ := g.cellAt(area.MaxX, area.MaxZ)
		for z := fromZ; z <= toZ; z++ {
			for x := fromX; x <= toX; x++ {
				chunk, index := locate(x, z)
				t, square := g.walkable(chunk), g.cellRect(x, z).Grown(roundingMeters)
				obstacles := t.cells[index].obstacles
				g.work += clearCellWork + min(len(obstacles), maxClearObstacles)*fileWork
				if !t.ready || t.hazards&(1<<index) != 0 || len(obstacles) > maxClearObstacles ||
					t.fenced && !g.land.Barrier(chunk, who).IsZero() {
					if !yield(square) {
						return
					}
					continue
				}
				for i := range obstacles {
					o := &obstacles[i]
					if reach := o.reach().Within(square); !o.removed && reach.Touches(area) && !yield(reach) {
						return
					}
				}
			}
		}
	}
}
