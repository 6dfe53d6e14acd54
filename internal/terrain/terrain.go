// Package terrain makes the ground from a seed: its height and biome at any
// point, the mesh of a chunk that walkers stand on and clients draw, and the
// natural objects on it.
//
// Only how the ground has been shaped is stored, so the rest must come out the same,
// bit for bit, on every platform and in every release. Heights and biomes therefore use integer
// arithmetic alone, and every figure in this package is part of the format of a
// saved world. The package reads no clock, file or random source, and knows
// nothing of what has been built or felled.
package terrain

import (
	"fmt"
	"strings"

	"github.com/throng/throng/components"
)

// Kind is the sort of ground that a world has.
type Kind uint8

// The kinds of ground.
const (
	// Natural is sea, plains, hills and mountains about a level meadow at the origin.
	Natural Kind = iota
	// Flat is grassland, level at 1 m, whatever the seed.
	Flat
)

const flatHeightMm = 1000

var kindNames = [...]string{Natural: "Natural", Flat: "Flat"}

// String returns the kind's name.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("Kind(%d)", k)
	}
	return kindNames[k]
}

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) {
	if int(k) >= len(kindNames) {
		return nil, fmt.Errorf("%d is not a kind of terrain", k)
	}
	return []byte(k.String()), nil
}

// UnmarshalText reads a kind's name in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	for kind, name := range kindNames {
		if strings.EqualFold(name, string(text)) {
			*k = Kind(kind)
			return nil
		}
	}
	return fmt.Errorf("%q is not a kind of terrain: use %s", text, strings.Join(kindNames[:], " or "))
}

// Terrain is the ground of one world. It is safe for concurrent use.
type Terrain struct {
	chunkMm int64
	land    *landscape // nil where the world is flat
	salt    uint64     // of its natural objects
	shaped  shaped
}

// New returns the ground for a seed. The chunk size, which must be positive,
// sets only how finely the mesh follows the landscape.
func New(kind Kind, seed int64, chunkSizeMeters int) *Terrain {
	t := &Terrain{chunkMm: int64(chunkSizeMeters) * meter}
	if kind == Natural {
		d := dice(^seed)
		t.land, t.salt = newLandscape(seed), d.roll()
	}
	return t
}

// Sample returns the landscape's height above the sea and its biome at a point.
// The biome is Ocean exactly where the height is below zero, in lakes too.
// The ground that is walked on, between mesh points and as it has been shaped, is [Terrain.HeightAt].
func (t *Terrain) Sample(xMm, zMm int64) (heightMm int32, biome components.BiomeType) {
	if t.land == nil {
		return flatHeightMm, components.BiomeGrassland
	}
	return t.land.sample(xMm, zMm)
}
