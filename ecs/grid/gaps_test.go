package grid_test

import (
	"slices"
	"testing"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
)

func TestGapsHaveARadiusForTheStillAndOneForTheMoving(t *testing.T) {
	w, g := ecs.NewWorld(), grid.New(32)
	well, walker := grid.Gap{Entity: w.Create(0), Squared: 25}, grid.Gap{Entity: w.Create(0), Squared: 100}
	g.PutStill(well.Entity, -3, -4)
	g.PutMoving(walker.Entity, g.ChunkAt(10, 0), grid.Track{X: 20, VX: 1, End: 10})
	for _, c := range []struct {
		still, moving float64
		want          []grid.Gap
	}{
		{5, 10, []grid.Gap{well, walker}}, {10, 9, []grid.Gap{well}}, {-10, 10, []grid.Gap{walker}}, {4, -10, nil},
	} {
		if got := g.Gaps(nil, 0, 0, c.still, c.moving, 0); !slices.Equal(got, c.want) {
			t.Errorf("within %v and %v m: %v, want %v", c.still, c.moving, got, c.want)
		}
	}
}
