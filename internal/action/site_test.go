package action_test

import (
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func finds(result wire.Result, code string) bool {
	return slices.ContainsFunc(result.Findings, func(f wire.Finding) bool { return f.Code == code })
}

// hillside finds dry ground that falls evenly towards +Z, by between two gradients.
func hillside(r *testworld.Harness, least, most float64) (x, z float64) {
	for i := 0; ; i++ {
		x, z = float64(200+i%400*7), float64(i/400*7)
		height := func(dx, dz float64) float64 { return r.World.Terrain.HeightAt(x+dx, z+dz) }
		fits := func(drop float64) bool { return drop > 4.4*least && drop < 4.4*most }
		if height(0, 8) > 1 && fits(height(0, 0)-height(0, 4.4)) && fits(height(0, -4.4)-height(0, 0)) &&
			math.Abs(height(2, 4)-height(-2, 4)) < 0.2 {
			return x, z
		}
	}
}

func TestAHouseOnASlopeCanBeEnteredOrSaysThatItCannot(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural")
	ada := r.Join("ada")
	x, z := hillside(r, 0.15, 0.2)
	built := ada.Must(spawnAt(shipped.House, x, z, 0))
	house := r.EntityOf(built)
	ada.Stand(x, z+5)
	if stopped := ada.Walk(x, z+1).Components.Movement.Blocked; stopped.Set || finds(built, "entrance") {
		t.Errorf("she met %+v, after %+v", stopped, built.Findings)
	}
	moved := r.EntityOf(ada.Must(&wire.PlaceEntity{Entity: house.ID, At: testworld.At(x, z)}))
	if *moved.Components.Transform != *house.Components.Transform {
		t.Errorf("built at %v, and moved to %v", house.Components.Transform, moved.Components.Transform)
	}
	level := &wire.Place{X: x, Y: new(r.World.Terrain.HeightAt(x, z)), Z: z}
	if got := ada.Must(&wire.PlaceEntity{Entity: house.ID, At: level}); !finds(got, "entrance") {
		t.Errorf("at a height that was asked for, it gave %+v", got.Findings)
	}
	x, z = hillside(r, 0.33, 0.6)
	for _, yaw := range []float64{0, 180} {
		if got := ada.Must(spawnAt(shipped.House, x, z, yaw)); !finds(got, "entrance") {
			t.Errorf("on a steep slope, at %v degrees, it gave %+v", yaw, got.Findings)
		}
	}
}

func TestDryRunsOfMovingAndClaimingChangeNothing(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	hut := ada.Build(shipped.Hut, midX, midZ)
	ada.Build(shipped.Hut, midX+8, midZ)
	chunk, before := r.World.Grid.ChunkAt(midX, midZ), r.Hash()
	for x, overlaps := range map[float64]bool{midX + 1: false, midX + 7: true} {
		got := ada.Must(&wire.PlaceEntity{Entity: hut, At: testworld.At(x, midZ), DryRun: true})
		if finds(got, "overlap") != overlaps {
			t.Errorf("at %v it gave %+v", x, got.Findings)
		}
	}
	ada.Refused(&wire.PlaceEntity{Entity: hut, At: testworld.At(0, 0), DryRun: true}, wire.Forbidden, "common")
	ada.Must(&wire.ClaimLand{Chunks: []components.Chunk{chunk}, DryRun: true})
	bob.Refused(&wire.ClaimLand{Chunks: []components.Chunk{chunk}, DryRun: true}, wire.Conflict, "stands on")
	if r.Hash() != before {
		t.Error("a dry run changed the world")
	}
}

func TestGoingHomeNearAHut(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Build(shipped.Hut, midX, midZ)
	ada.Refused(&wire.ReturnHome{At: mid}, wire.Conflict, "no room")
	ada.Must(&wire.ReturnHome{At: mid, Near: true})
	if at := ada.Inspect(ada.Body).Components.Transform.Position; at.X != midX+4 || at.Z != midZ {
		t.Errorf("she is at %v", at)
	}
}
