package terrain

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

func TestTrianglesSplitAlongTheDiagonal(t *testing.T) {
	var p Patch
	p.HeightsMm[2*Points+4] = 4000 // the (1,0) corner of square 3, 2
	p.HeightsMm[3*Points+4] = 1000 // its (1,1) corner
	p.HeightsMm[0], p.HeightsMm[Points*Points-1] = -2000, 7000
	for _, c := range []struct{ u, v, height, slope float64 }{
		{3.75, 2.25, 2.25, 5},
		{3.5, 2.5, 0.5, 5},
		{3.25, 2.75, 0.25, 1},
		{16, 16, 7, 7},
		{99, math.Inf(1), 7, 7},
		{-5, math.NaN(), -2, 2},
	} {
		if height, slope := p.Height(c.u, c.v), p.Slope(c.u, c.v); height != c.height || slope != c.slope {
			t.Errorf("got height %v and slope %v for %+v", height, slope, c)
		}
	}
}

func TestEveryViewOfTheGroundAgrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(8, 128).Draw(t, "size")
		ground := New(Natural, rapid.Int64Range(0, 1<<53-1).Draw(t, "seed"), size)
		index := rapid.Int32Range(int32(-1_000_000/size), int32(1_000_000/size))
		chunk := components.Chunk{X: index.Draw(t, "x"), Z: index.Draw(t, "z")}
		place := func(chunk int32, step float64) float64 { return (float64(chunk) + step/16) * float64(size) }

		var p, east, south Patch
		ground.Fill(&p, chunk)
		ground.Fill(&east, components.Chunk{X: chunk.X + 1, Z: chunk.Z})
		ground.Fill(&south, components.Chunk{X: chunk.X, Z: chunk.Z + 1})
		for i := range Points {
			if p.HeightsMm[i*Points+16] != east.HeightsMm[i*Points] || p.HeightsMm[16*Points+i] != south.HeightsMm[i] {
				t.Fatalf("a seam opens at point %d", i)
			}
		}
		for at, want := range p.HeightsMm {
			x, z := place(chunk.X, float64(at%Points)), place(chunk.Z, float64(at/Points))
			height, biome := ground.Sample(int64(math.Floor(x*1000)), int64(math.Floor(z*1000)))
			if height != want || biome != p.Biomes[at] || ground.BiomeAt(x-0.2, z+0.2) != biome {
				t.Fatalf("point %d is %v at %d mm, but samples as %v at %d mm", at, p.Biomes[at], want, biome, height)
			}
		}
		for range 10 {
			u, v := rapid.Float64Range(0, 16).Draw(t, "u"), rapid.Float64Range(0, 16).Draw(t, "v")
			if got, want := ground.HeightAt(place(chunk.X, u), place(chunk.Z, v)), p.Height(u, v); math.Abs(got-want) > 1e-6 {
				t.Fatalf("HeightAt is %v, and the patch's height %v", got, want)
			}
		}
	})
}

func TestFillAllocatesNothing(t *testing.T) {
	ground, p := New(Natural, 1, 32), new(Patch)
	if n := testing.AllocsPerRun(10, func() { ground.Fill(p, components.Chunk{X: 3, Z: -4}) }); n != 0 {
		t.Errorf("Fill allocates %v times", n)
	}
}

// BenchmarkFill takes chunks from all over 13 km of sea, plains and mountains.
func BenchmarkFill(b *testing.B) {
	ground, p := New(Natural, 1, 32), new(Patch)
	b.ReportAllocs()
	for i := int32(0); b.Loop(); i++ {
		ground.Fill(p, components.Chunk{X: i*7%400 - 200, Z: i*13%397 - 200})
	}
}

func BenchmarkPatchHeight(b *testing.B) {
	var p Patch
	New(Natural, 1, 32).Fill(&p, components.Chunk{})
	for i := 0; b.Loop(); i++ {
		p.Height(float64(i&255)/16, float64(i>>3&255)/16)
	}
}
