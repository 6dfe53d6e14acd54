package earthwork_test

import (
	"cmp"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/earthwork"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

func apply(ground *terrain.Terrain, change *terrain.Change) {
	if change == nil {
		return
	}
	for at, rise := range change.Moved() {
		lifts := *cmp.Or(ground.LiftsOf(at.Chunk()), new(terrain.Lifts))
		lifts[at.Index()] += int16(rise)
		ground.SetLifts(at.Chunk(), &lifts)
	}
}

func TestAnyShapingKeepsToItsLandAndLeavesItWalkable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{16, 25, 32}).Draw(t, "size")
		ground := terrain.New(terrain.Natural, rapid.Int64Range(1, 9).Draw(t, "seed"), size)
		home := components.Chunk{X: rapid.Int32Range(-200, 200).Draw(t, "x"), Z: rapid.Int32Range(-200, 200).Draw(t, "z")}
		own := func(c components.Chunk) bool { // an L of three
			return c == home || c == components.Chunk{X: home.X + 1, Z: home.Z} ||
				c == components.Chunk{X: home.X, Z: home.Z + 1}
		}
		side := float64(size)
		var changes []*terrain.Change
		for range rapid.IntRange(1, 8).Draw(t, "strokes") {
			at := components.Vec3{
				X: (float64(home.X) + rapid.Float64Range(0, 2).Draw(t, "across")) * side,
				Z: (float64(home.Z) + rapid.Float64Range(0, 2).Draw(t, "down")) * side,
			}
			mode := rapid.SampledFrom(components.Members[components.TerrainMode]()).Draw(t, "mode")
			radius, meters := rapid.Float64Range(0.1, side).Draw(t, "radius"), rapid.Float64Range(0.1, 24).Draw(t, "meters")
			plan := earthwork.New(ground, geom.Around(at, radius+side/2))
			plan.ConfineToChunks(own)
			plan.Ask(mode, at, radius, meters)
			if change, _ := plan.Solve(); change != nil {
				apply(ground, change)
				changes = append(changes, change)
			}
		}
		for i := range int32(16) {
			chunk := components.Chunk{X: home.X - 1 + i%4, Z: home.Z - 1 + i/4}
			holdsTheRules(t, ground, chunk, own(chunk))
		}
		for i := range changes {
			change, step := changes[len(changes)-1-i], ground.StepMeters()
			plan := earthwork.New(ground, geom.Rect{
				MinX: float64(change.Corner.Column) * step, MinZ: float64(change.Corner.Row) * step,
				MaxX: float64(change.Far().Column) * step, MaxZ: float64(change.Far().Row) * step,
			})
			plan.AskBack(change)
			back, held := plan.Solve()
			if apply(ground, back); held > 0 {
				t.Fatalf("%d points could not be taken back", held)
			}
		}
		for i := range int32(4) {
			holdsTheRules(t, ground, components.Chunk{X: home.X + i%2, Z: home.Z + i/2}, false)
		}
	})
}

func holdsTheRules(t *rapid.T, ground *terrain.Terrain, chunk components.Chunk, mayDiffer bool) {
	var natural, shaped terrain.Patch
	ground.FillNatural(&natural, chunk)
	if ground.Fill(&shaped, chunk); !mayDiffer && shaped != natural {
		t.Fatalf("chunk %v is not as it was made", chunk)
	}
	step := ground.StepMeters()
	for i, was := range natural.HeightsMm {
		is, u, v := shaped.HeightsMm[i], float64(i%terrain.Points), float64(i/terrain.Points)
		if max(is-was, was-is) > earthwork.MaxMeters*1000 || is < was && is <= -geom.WadeDepth*1000 {
			t.Fatalf("a point went from %d to %d", was, is)
		}
		at := ground.HeightAt((float64(chunk.X)*16+u)*step, (float64(chunk.Z)*16+v)*step)
		if math.Abs(at-float64(is)/1000) > 1e-6 {
			t.Fatalf("a point is at %d mm in its patch, and at %v m alone", is, at)
		}
		for _, in := range [][2]float64{{0.75, 0.25}, {0.25, 0.75}} {
			if u, v := u+in[0], v+in[1]; natural.Slope(u, v) <= step && shaped.Slope(u, v) > step {
				t.Fatalf("a slope went from %v to %v", natural.Slope(u, v)/step, shaped.Slope(u, v)/step)
			}
		}
	}
}

// BenchmarkLargestPlan levels a circle of the greatest radius, on natural ground.
func BenchmarkLargestPlan(b *testing.B) {
	ground, at := terrain.New(terrain.Natural, 7, 32), components.Vec3{X: 900, Z: 900}
	for b.Loop() {
		plan := earthwork.New(ground, geom.Around(at, 48))
		plan.Ask(components.TerrainLevel, at, 32, ground.HeightAt(at.X, at.Z)+3)
		plan.Solve()
	}
}
