package terrain

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/throng/throng/components"
)

// These sums may never change: a stored world holds only what was done to its ground.
func TestTheGroundAndWhatGrowsOnItNeverChange(t *testing.T) {
	for seed, want := range map[int64]string{
		1:         "3538 objects, a6da37bcd20519734c9bd10c",
		20261225:  "3402 objects, 85440dae63acc4a95eab6fc9",
		1<<53 - 1: "3668 objects, 3b4d83518160190b9a7d24ca",
	} {
		ground, sum, patch, count := New(Natural, seed, 32), sha256.New(), new(Patch), 0
		for i := range int32(200) {
			chunk := components.Chunk{X: (i - 100) * (i%31 + 1), Z: (i*37%200 - 100) * (i%29 + 1)}
			ground.Fill(patch, chunk)
			fmt.Fprint(sum, *patch)
			x, z := float64(chunk.X)*32, float64(chunk.Z)*32
			for o := range ground.Objects(x, z, x+64, z+64) {
				fmt.Fprintln(sum, o.ID, int(o.Kind), o.Variant, o.At, o.Yaw, o.Size, o.Maturity)
				count++
			}
		}
		if got := fmt.Sprintf("%d objects, %.12x", count, sum.Sum(nil)); got != want {
			t.Errorf("seed %d gives %q, want %q", seed, got, want)
		}
	}
}

func TestAnObjectIsFoundByItsIdAndByNoOther(t *testing.T) {
	ground, other, kinds := New(Natural, 1, 32), New(Natural, 2, 32), map[components.Natural]int{}
	for i := range 400 {
		x, z := float64(i%20-10)*900, float64(i/20-10)*900
		for o := range ground.Objects(x, z, x+100, z+100) {
			kinds[o.Natural]++
			if found, ok := ground.Object(o.ID); !ok || found != o || o.At.Y <= 0 {
				t.Fatalf("%+v is found as %+v", o, found)
			}
			if _, ok := other.Object(o.ID); ok {
				t.Fatalf("another seed has %v", o.ID)
			}
			if o.ID[9]++; func() bool { _, ok := ground.Object(o.ID); return ok }() {
				t.Fatalf("%v is not an object's id", o.ID)
			}
		}
	}
	if len(kinds) != 11 {
		t.Errorf("there should be six trees, three rocks, a bush and a spring: %v", kinds)
	}
	for o := range New(Flat, 1, 32).Objects(-200, -200, 200, 200) {
		t.Fatalf("flat ground has %+v", o)
	}
}

func TestNoBiomeIsDenserThanTheShortCutAllows(t *testing.T) {
	for biome, all := range flora {
		var sum uint64
		for _, s := range all {
			sum += s.chance
		}
		if sum > densest {
			t.Errorf("%v adds up to %d", components.BiomeType(biome), sum)
		}
	}
}
