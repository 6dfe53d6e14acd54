package config

import (
	"testing"

	"github.com/throng/throng/internal/terrain"
)

var stored = Fixed{Seed: 77, Terrain: terrain.Flat, Ruleset: "hard", ChunkSizeMeters: 64, RegionSizeChunks: 8}

func TestAdoptTakesWhatWasNotGiven(t *testing.T) {
	c, err := load(t, "", "World.Seed=77")
	if err != nil {
		t.Fatal(err)
	}
	if err := c.Adopt(stored); err != nil || c.Fixed() != stored {
		t.Errorf("adopted %+v (%v)", c.Fixed(), err)
	}
}

func TestAdoptRefusesAGivenDefault(t *testing.T) {
	c, err := load(t, "World.Terrain = 'Natural'", "World.Seed=0", "World.Ruleset=standard", "World.ChunkSizeMeters=32",
		"World.RegionSizeChunks=16")
	if err != nil {
		t.Fatal(err)
	}
	before := c
	wantProblems(t, c.Adopt(stored), "World.Seed is 0, but this world was made with 77", "World.ChunkSizeMeters is 32",
		"World.RegionSizeChunks is 16", "World.Terrain is Natural, but this world was made with Flat", "World.Ruleset")
	wantConfig(t, c, nil, before)
}

func TestAdoptRefusesWhatCodeSet(t *testing.T) {
	c := Default()
	c.World.Seed, c.World.RadiusMeters = 0, 100
	wantProblems(t, c.Adopt(stored), "World.Seed is 0", "World.ChunkSizeMeters is 64, but may be at most 33")
}

func TestChooseSeedDrawsOnlyWhenNoneWasGiven(t *testing.T) {
	first, second, given := Default(), Default(), Default()
	given.World.Seed = 0
	for _, c := range []*Config{&first, &second, &given} {
		c.ChooseSeed()
		if c.World.Seed < 0 || c.World.Seed >= 1<<53 {
			t.Errorf("drew %d", c.World.Seed)
		}
	}
	if first.World.Seed == second.World.Seed || given.World.Seed != 0 {
		t.Errorf("the seeds are %d, %d and %d", first.World.Seed, second.World.Seed, given.World.Seed)
	}
}
