package world_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestAPlayerCollectsTheBiomesThatTheyWalkIn(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural", "World.Scripts=false")
	ada, bea := r.Join("ada"), r.Join("bea")
	// A walk of one leg that starts and ends in one biome, and crosses another.
	for z, biomeAt := 100.0, r.World.Terrain.BiomeAt; z < 3000; z += 2 {
		for x := 100.0; x < 400; x += 20 {
			if first := biomeAt(x, z); first != biomeAt(x+20, z) || first == biomeAt(x+10, z) ||
				min(first, biomeAt(x+10, z)) == components.BiomeOcean {
				continue
			}
			bea.Stand(x+10, z)
			ada.Stand(x, z)
			crossed, end := map[uint32]bool{}, ada.Walk(x+20, z).Components.Transform.Position
			for ; x <= end.X; x += 2 {
				crossed[uint32(biomeAt(x, z))] = true
			}
			r.Recover(r.Disk.CrashClone(vfs.CrashCloneCfg{}))
			if got := r.World.Collections.Of(ada.ID).Biomes; len(got) < 2 ||
				!slices.Equal(got, slices.Sorted(maps.Keys(crossed))) {
				t.Errorf("ada crossed %v on the way to %v, and has %v", crossed, end, got)
			}
			if got := r.World.Collections.Of(bea.ID).Biomes; got != nil {
				t.Errorf("bea never walked, and has %v", got)
			}
			return
		}
	}
	t.Fatal("there is no such walk")
}

func TestAPlayerCollectsTheSpeciesThatGiveThemSomething(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural", "World.Scripts=false")
	ada, tree, spring := r.Join("ada"), r.Wild(components.NaturalTree), r.Wild(components.NaturalSpring)
	ada.Must(&wire.RemoveNatural{Entity: r.Wild(components.NaturalRock).ID}) // from afar, which gives nothing
	ada.Stand(spring.At.X-1, spring.At.Z)
	ada.Must(&wire.UseEntity{Entity: spring.ID})
	ada.Stand(tree.At.X-1, tree.At.Z)
	ada.Must(&wire.RemoveNatural{Entity: tree.ID})
	// which name nothing
	r.World.Collections.Add(world.Collected{Player: ada.ID, Biomes: []uint32{8}, Species: []uint32{1024}})
	r.Restart()
	if got := r.World.Collections.Of(ada.ID); fmt.Sprint(got.Species) != fmt.Sprint([]int{tree.Variant,
		3*256 + spring.Variant}) || got.Biomes != nil {
		t.Errorf("ada has %+v", got)
	}
}
