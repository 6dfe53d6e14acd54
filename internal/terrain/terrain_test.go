package terrain

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

// These digests are part of the format of a saved world. If one changes, the
// ground has moved under every building: mend the code, never the digest.
func TestGroundNeverChanges(t *testing.T) {
	for seed, want := range map[int64]string{
		0:         "a279e1a975d615130a9197d970146668",
		42:        "b63085bf9a4a0a78ddb229dfb9800ae2",
		1<<53 - 1: "925b1756d4234b1bbad2d438233c94b6",
	} {
		ground, digest := New(Natural, seed, 32), sha256.New()
		var p Patch
		// Rings from the common out to the edge of the largest world.
		for _, stride := range []int32{1, 5, 37, 211, 7812} {
			for i := range int32(81) {
				ground.Fill(&p, components.Chunk{X: (i%9 - 4) * stride, Z: (i/9 - 4) * stride})
				if err := binary.Write(digest, binary.LittleEndian, p.HeightsMm[:]); err != nil {
					t.Fatal(err)
				}
				for _, biome := range p.Biomes {
					digest.Write([]byte{byte(biome)})
				}
			}
		}
		if got := fmt.Sprintf("%x", digest.Sum(nil)[:16]); got != want {
			t.Errorf("seed %d has digest %s, want %s", seed, got, want)
		}
	}
}

func TestFlatIsLevelGrassland(t *testing.T) {
	ground := New(Flat, 7, 32)
	var p Patch
	ground.Fill(&p, components.Chunk{X: -900, Z: 31000})
	for i, height := range p.HeightsMm {
		if height != 1000 || p.Biomes[i] != components.BiomeGrassland {
			t.Fatalf("point %d is %v at %d mm", i, p.Biomes[i], height)
		}
	}
	if height := ground.HeightAt(-12.3, 45.6); height != 1 {
		t.Errorf("the ground is at %v m", height)
	}
}

func TestKindTravelsByName(t *testing.T) {
	for kind, name := range map[Kind]string{Natural: "Natural", Flat: "Flat"} {
		text, err := kind.MarshalText()
		back := Kind(9)
		if err != nil || string(text) != name || back.UnmarshalText(text) != nil || back != kind {
			t.Errorf("%s was written %q (%v) and read as %v", name, text, err, back)
		}
	}
	if _, err := Kind(2).MarshalText(); err == nil {
		t.Error("an unknown kind was written")
	}
	if new(Kind).UnmarshalText([]byte("Hilly")) == nil {
		t.Error("an unknown kind was read")
	}
}

// survey is what a grid of samples over a disc found.
type survey struct {
	samples, walkable, level, cliffs int
	biomes                           [8]int
	lowest, highest, steepest        float64
}

func surveyDisc(ground *Terrain, centreX, centreZ, radius, spacing int64) survey {
	s := survey{lowest: math.Inf(1), highest: math.Inf(-1)}
	for dz := -radius; dz <= radius; dz += spacing {
		for dx := -radius; dx <= radius; dx += spacing {
			if dx*dx+dz*dz > radius*radius {
				continue
			}
			x, z := (centreX+dx)*meter, (centreZ+dz)*meter
			here, biome := ground.Sample(x, z)
			east, _ := ground.Sample(x+2*meter, z)
			south, _ := ground.Sample(x, z+2*meter)
			height, slope := float64(here)/meter, math.Hypot(float64(east-here), float64(south-here))/(2*meter)
			s.samples++
			s.biomes[biome]++
			s.lowest, s.highest, s.steepest = min(s.lowest, height), max(s.highest, height), max(s.steepest, slope)
			switch {
			case slope > 1:
				s.cliffs++
			case height > 0 && slope < 0.05:
				s.level++
				fallthrough
			case height >= -1:
				s.walkable++
			}
		}
	}
	return s
}

func (s survey) share(count int) float64 { return float64(count) / float64(s.samples) }

func TestOriginIsAMeadow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := New(Natural, rapid.Int64Range(0, 1<<53-1).Draw(t, "seed"), 32)
		if s := surveyDisc(ground, 0, 0, 64, 8); s.steepest > 0.02 || s.highest-s.lowest > 0.75 {
			t.Errorf("the common is not level: %+v", s)
		}
		if s := surveyDisc(ground, 0, 0, 150, 15); s.biomes[components.BiomeGrassland] != s.samples || s.lowest < 1 ||
			s.steepest > 0.15 {
			t.Errorf("the meadow is not dry, gentle grassland: %+v", s)
		}
		if s := surveyDisc(ground, 0, 0, 600, 60); s.share(s.walkable) < 0.6 {
			t.Errorf("the land about the meadow cannot be walked: %+v", s)
		}
	})
}

func TestCoastOrHillsAreAWalkAway(t *testing.T) {
	for seed := range int64(30) {
		if s := surveyDisc(New(Natural, seed, 32), 0, 0, 1200, 100); s.lowest > 0 && s.highest < 30 {
			t.Errorf("seed %d is featureless: %+v", seed, s)
		}
	}
}

func TestEveryKindOfCountryIsNear(t *testing.T) {
	for seed := range int64(8) {
		ground := New(Natural, seed, 32)
		for _, centre := range []int64{0, -990_000} {
			s := surveyDisc(ground, centre, -centre, 8000, 200)
			for biome, count := range s.biomes {
				if count == 0 {
					t.Errorf("seed %d has no %v about %d", seed, components.BiomeType(biome), centre)
				}
			}
			if s.cliffs == 0 || s.share(s.level) < 0.05 || s.share(s.walkable) < 0.4 {
				t.Errorf("seed %d lacks cliffs, plains or land about %d: %+v", seed, centre, s)
			}
		}
	}
}

func TestGroundIsUnbrokenAndWetOnlyBelowZero(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := New(Natural, rapid.Int64Range(0, 1<<53-1).Draw(t, "seed"), 32)
		reach := rapid.SampledFrom([]int64{500 * meter, 1_000_000 * meter}).Draw(t, "reach")
		x, z := rapid.Int64Range(-reach, reach).Draw(t, "x"), rapid.Int64Range(-reach, reach).Draw(t, "z")
		last, _ := ground.Sample(x, z)
		for i := range int64(2000) {
			height, biome := ground.Sample(x+i*200, z+i*150)
			if (height < 0) != (biome == components.BiomeOcean) || max(height-last, last-height) > 2500 {
				t.Fatalf("step %d of 25 cm goes from %d mm to %v at %d mm", i, last, biome, height)
			}
			last = height
		}
	})
}

func BenchmarkNew(b *testing.B) {
	for seed := int64(0); b.Loop(); seed++ {
		New(Natural, seed, 32)
	}
}
