package world

import (
	"math"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

const (
	// variantsPerKind spaces the numbers of species.
	variantsPerKind = 256
	// treadMeters is how often a leg is looked at for its biome.
	treadMeters = 2
)

// Collected is what a player has come across, as it is stored. Each list ascends, only grows, and is never changed
// in place.
type Collected struct {
	Player  components.PlayerID
	Biomes  []uint32 `json:",omitempty"` // walked in
	Species []uint32 `json:",omitempty"` // gathered from
}

type Collections struct {
	writes   *pendingWrites
	byPlayer map[components.PlayerID]Collected
	treading map[components.PlayerID]components.Vec3 // the start of the leg that a player's body is on
}

// The bounds on a collection's numbers.
var (
	biomeCount   = uint32(len(components.Members[components.BiomeType]()))
	speciesCount = uint32(len(components.Members[components.NaturalObjectKind]()) * variantsPerKind)
)

func (w *World) readCollections() error {
	w.Collections = Collections{&w.writes, map[components.PlayerID]Collected{}, map[components.PlayerID]components.Vec3{}}
	return scanRows(w.store, collectionRows, func(c *Collected) { w.Collections.byPlayer[c.Player] = *c })
}

// Of returns what a player has come across.
func (k *Collections) Of(player components.PlayerID) Collected { return k.byPlayer[player] }

// Add adds to a player's collections, and writes only if something is new. It leaves out the numbers, from an
// ascending list, that mean nothing here.
func (k *Collections) Add(more Collected) {
	had := k.byPlayer[more.Player]
	has := Collected{
		more.Player, including(had.Biomes, more.Biomes, biomeCount), including(had.Species, more.Species, speciesCount),
	}
	if len(has.Biomes)+len(has.Species) > len(had.Biomes)+len(had.Species) {
		k.byPlayer[has.Player] = has
		k.writes.batch.Set(collectionRows.key(has.Player[:]), codec.Append(nil, has))
	}
}

func including(set, more []uint32, bound uint32) []uint32 {
	known, _ := slices.BinarySearch(more, bound)
	for _, id := range more[:known] {
		if at, held := slices.BinarySearch(set, id); !held {
			set = slices.Insert(slices.Clip(set), at, id)
		}
	}
	return set
}

// AddSpecies notes that a player has gathered from a natural object. The zero player is nobody.
func (k *Collections) AddSpecies(player components.PlayerID, species components.Natural) {
	if !player.IsZero() {
		k.Add(Collected{Player: player, Species: []uint32{uint32(int(species.Kind)*variantsPerKind + species.Variant)}})
	}
}

// tread is told whenever a walker with a goal starts or ends a leg. If that is a player's body, it collects the biomes
// along the leg that has been walked.
func (w *World) tread(e ecs.Entity) {
	who := w.Identities.Get(e)
	if !playersBody(who) {
		return
	}
	player, to, m := components.PlayerID(who.Owner.ID), w.Transforms.Get(e).Position, w.Movements.Get(e)
	if from, walked := w.Collections.treading[player]; walked &&
		len(w.Collections.byPlayer[player].Biomes) < int(biomeCount) {
		steps := math.Ceil(Apart(from, to) / treadMeters)
		for step := 0.0; step <= steps && steps > 0; step++ {
			at := from.Add(to.Sub(from).Times(step / steps))
			w.Collections.Add(Collected{Player: player, Biomes: []uint32{uint32(w.Terrain.BiomeAt(at.X, at.Z))}})
		}
	}
	if delete(w.Collections.treading, player); m.Target.Set && !m.Flying {
		w.Collections.treading[player] = to
	}
}
