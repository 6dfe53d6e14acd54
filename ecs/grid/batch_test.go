package grid

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/throng/throng/ecs"
)

func TestABatchOfQueriesIsAnsweredAsEachWouldBeOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	g, world, random := New(16), ecs.NewWorld(), rand.New(rand.NewPCG(1, 2))
	along := func() float64 { return random.Float64()*200 - 100 }
	for range 3000 {
		e, x, z := world.Create(0), along(), along()
		g.PutStill(world.Create(0), z, x)
		g.PutMoving(e, g.ChunkAt(x, z), Track{X: x + 1, Z: z})
		if !g.Retrack(e, g.ChunkAt(x, z), Track{X: x, Z: z}) || g.Retrack(e, g.ChunkAt(x+16, z), Track{}) ||
			!slices.Contains(g.Within(nil, x, z, 0.01, 0), e) {
			t.Fatal("a track is replaced only within its chunk")
		}
	}
	for _, cores := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(cores)
		for _, count := range []int{0, 1, 500} {
			queries, got := make([]Query, count), make([][]ecs.Entity, count)
			for i := range queries {
				queries[i] = Query{along(), along(), random.Float64()*30 - 1}
			}
			g.WithinEach(queries, 5, func(i int, found []ecs.Entity) { got[i] = append(got[i], found...) })
			for i, q := range queries {
				if want := g.Within(nil, q.X, q.Z, q.RadiusMeters, 5); !slices.Equal(got[i], want) {
					t.Fatalf("on %d cores %+v finds %d, not %d", cores, q, len(got[i]), len(want))
				}
			}
		}
	}
}
