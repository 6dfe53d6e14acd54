package grid_test

import (
	"fmt"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
)

func Example() {
	w, g := ecs.NewWorld(), grid.New(32)
	well, walker := w.Create(0), w.Create(0)
	names := map[ecs.Entity]string{well: "well", walker: "walker"}

	g.PutStill(well, 20, 5)
	walk := grid.Track{X: 19, Z: 5, VX: 0.1, End: 100}
	g.PutMoving(walker, g.ChunkAt(walk.At(0)), walk)

	for _, now := range []int64{0, 90} {
		for _, e := range g.Within(nil, 20, 5, 3, now) {
			fmt.Println("tick", now, names[e])
		}
	}
	// Output:
	// tick 0 well
	// tick 90 well
	// tick 90 walker
}
