package grid_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
)

func TestMoversAreThoseInASquareWithWhatIsLeftOfTheirTracks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const now, middle, reach = 1000, 5000.25, 20
		w, g, want := ecs.NewWorld(), grid.New(16), map[ecs.Entity]grid.Mover{}
		g.PutStill(w.Create(0), middle, middle)
		for range rapid.IntRange(0, 100).Draw(t, "movers") {
			whole := func(most int) float64 { return float64(rapid.IntRange(-most, most).Draw(t, "number")) }
			e := w.Create(0)
			track := grid.Track{X: 5000 + whole(40), Z: 5000 + whole(40), VX: whole(1), VZ: whole(1), End: now + int64(whole(9))}
			x, z := track.At(now)
			g.PutMoving(e, g.ChunkAt(x, z), track)
			if math.Abs(x-middle) < reach && math.Abs(z-middle) < reach {
				want[e] = grid.Mover{
					Entity: e, X: float32(x - middle), Z: float32(z - middle), VX: float32(track.VX), VZ: float32(track.VZ),
					TicksLeft: float32(track.End - now),
				}
			}
		}
		got := g.Movers(nil, middle, middle, reach, now)
		for _, m := range got {
			if m != want[m.Entity] {
				t.Fatalf("found %+v, want %+v", m, want[m.Entity])
			}
		}
		if len(got) != len(want) {
			t.Fatalf("found %d of %d", len(got), len(want))
		}
	})
}
