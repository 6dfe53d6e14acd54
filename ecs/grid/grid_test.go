package grid

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/ecs"
)

func TestChunkAtRoundsDownAndSaturates(t *testing.T) {
	for _, test := range []struct {
		meters float64
		want   int32
	}{
		{0, 0}, {31.9, 0}, {32, 1}, {-0.1, -1}, {-32, -1}, {-32.1, -2},
		{1e300, math.MaxInt32}, {math.Inf(-1), math.MinInt32}, {math.NaN(), math.MinInt32},
	} {
		if got := ChunkAt(test.meters, 64, 32); got != (Chunk{test.want, 2}) {
			t.Errorf("ChunkAt(%v, 64, 32) = %v, want {%d 2}", test.meters, got, test.want)
		}
	}
}

func TestTrackArrivesAndStays(t *testing.T) {
	const end = 1 << 40
	track := Track{X: 10, Z: 20, VX: 0.5, VZ: -1, End: end}
	for now, want := range map[int64][2]float64{end - 4: {8, 24}, end: {10, 20}, math.MaxInt64: {10, 20}} {
		if x, z := track.At(now); [2]float64{x, z} != want {
			t.Errorf("At(%d) = %v, %v; want %v", now, x, z, want)
		}
	}
}

func TestWithinAtTheExtremes(t *testing.T) {
	w, g := ecs.NewWorld(), New(32)
	before, near, far := w.Create(0), w.Create(0), w.Create(0)
	g.PutStill(near, 32, 4)
	g.PutStill(far, 100_000.001, -100_000)
	for name, test := range map[string]struct {
		x, z, radius float64
		want         []ecs.Entity
	}{
		"on the rim":           {29, 0, 5, []ecs.Entity{near}},
		"no radius":            {32, 4, 0, []ecs.Entity{near}},
		"negative radius":      {32, 4, -1, nil},
		"radius not a number":  {32, 4, math.NaN(), nil},
		"centre not a number":  {math.NaN(), 4, 5, nil},
		"endless radius":       {0, 0, math.Inf(1), []ecs.Entity{near, far}},
		"the outermost chunk":  {1e30, 1e30, 5, nil},
		"just inside far out":  {100_000, -100_000, 0.0011, []ecs.Entity{far}},
		"just outside far out": {100_000, -100_000, 0.0009, nil},
	} {
		got := g.Within([]ecs.Entity{before}, test.x, test.z, test.radius, 0)
		if got[0] != before || !slices.Equal(got[1:], test.want) {
			t.Errorf("%s: got %v, want %v and then %v", name, got, before, test.want)
		}
	}
}

func TestWithinScansPastOneBlock(t *testing.T) {
	for _, count := range []int{blockRows, blockRows + 1, 24*blockRows + 7} {
		w, g := ecs.NewWorld(), New(1024)
		var still, moving []ecs.Entity
		for i := range count {
			still, moving = append(still, w.Create(0)), append(moving, w.Create(0))
			g.PutStill(still[i], float64(i), 0)
			g.PutMoving(moving[i], Chunk{}, Track{X: float64(i + 10), VX: 1, End: 10})
		}
		for _, inside := range []int{count - 1, count} {
			got := g.Within(nil, 0, 0, float64(inside)-0.5, 0)
			if !slices.Equal(got, slices.Concat(still[:inside], moving[:inside])) {
				t.Errorf("of %d pairs, found %d entities, want the first %d pairs", count, len(got), inside)
			}
		}
	}
}

func TestEmptiedChunksAreFreedAndReused(t *testing.T) {
	const count = 3 * maxWarmCells
	w, g := ecs.NewWorld(), New(1)
	for round := range 2 {
		for i := range count {
			g.PutStill(w.Create(0), float64(i), float64(round))
		}
		found := g.Within(nil, 0, 0, 1e9, 0)
		for _, e := range found {
			g.Remove(e)
		}
		warm := 0
		for _, c := range g.cells.all {
			warm += min(cap(c.still.blocks), 1)
		}
		if len(found) != count || len(g.cells.all) != count || len(g.cells.occupied) != 0 || warm != maxWarmCells {
			t.Fatalf("found %d; %d cells, %d occupied, %d with arrays", len(found), len(g.cells.all),
				len(g.cells.occupied), warm)
		}
	}
}

func TestZeroEntityIsNeverInTheGrid(t *testing.T) {
	g, e := New(32), ecs.NewWorld().Create(0)
	g.PutStill(e, 0, 0)
	g.Remove(e)
	g.Remove(ecs.Entity{})
	if _, ok := g.ChunkOf(ecs.Entity{}); ok || g.Len() != 0 {
		t.Errorf("ChunkOf says %v and Len %d", ok, g.Len())
	}
}

func TestMisusePanicsWithTheCause(t *testing.T) {
	for want, call := range map[string]func(){
		"zero Entity": func() { New(32).PutStill(ecs.Entity{}, 0, 0) },
		"not 0":       func() { New(0) },
		"not NaN":     func() { New(math.NaN()) },
		"not +Inf":    func() { New(math.Inf(1)) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic = %q", got)
				}
			}()
			call()
		})
	}
}

func TestCrossingAndQueryingDoNotAllocate(t *testing.T) {
	w, g := ecs.NewWorld(), New(32)
	walker, cart := w.Create(0), w.Create(0)
	var found []ecs.Entity
	x := 0.0
	allocations := testing.AllocsPerRun(10, func() {
		for range 100 {
			x += 20
			g.PutMoving(walker, g.ChunkAt(x, 0), Track{X: x})
			g.PutStill(cart, x, 40)
			found = g.Within(found[:0], x, 20, 25, 0)
		}
	})
	if allocations != 0 || len(found) != 2 {
		t.Errorf("%v allocations a round and %d found, want 0 and 2", allocations, len(found))
	}
}

// BenchmarkWithin times one tick's queries in a crowd: 1,000 of 16 m, over
// 100,000 movers and 20,000 still things on 1,024 m square.
func BenchmarkWithin(b *testing.B) {
	const sideMeters, now = 1024, 1 << 33
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() float64 { return random.Float64() * sideMeters }
	speed := func() float64 { return (random.Float64() - 0.5) / 8 }
	w, g := ecs.NewWorld(), New(32)
	for range 100_000 {
		track := Track{anywhere(), anywhere(), speed(), speed(), now - 50 + random.Int64N(250)}
		g.PutMoving(w.Create(0), g.ChunkAt(track.At(now)), track)
	}
	for range 20_000 {
		g.PutStill(w.Create(0), anywhere(), anywhere())
	}
	var found []ecs.Entity
	total := 0
	b.ReportAllocs()
	for b.Loop() {
		for range 1000 {
			found = g.Within(found[:0], anywhere(), anywhere(), 16, now)
			total += len(found)
		}
	}
	b.ReportMetric(float64(total)/float64(b.N)/1000, "found/query")
}
