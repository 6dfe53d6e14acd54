package action_test

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The middle of a chunk, on ground that is level at 1 m.
const plotX, plotZ = 1008.0, 1008.0

func shaping(mode components.TerrainMode, x, z, radius, height float64) *wire.ShapeTerrain {
	return &wire.ShapeTerrain{At: testworld.At(x, z), RadiusMeters: radius, Mode: &mode, Height: &height}
}

func landholder(t *testing.T, sets ...string) *testworld.Player {
	t.Helper()
	ada := testworld.New(t, sets...).Join("ada")
	ada.Claim(plotX, plotZ)
	return ada
}

func groundAt(p *testworld.Player, x, z float64) float64 {
	return components.Round(p.World.Terrain.HeightAt(x, z))
}

func TestEachModeMovesTheGroundAndAllWhoStandOnIt(t *testing.T) {
	ada := landholder(t)
	ada.Stand(plotX, plotZ)
	machine := ada.Machine(plotX+40, plotZ, "")
	watchers := []*testworld.Watcher{ada.Watch(false), ada.Watch(true), ada.WatchBinary(false), ada.WatchBinary(true)}
	for _, c := range []struct {
		asked *wire.ShapeTerrain
		want  float64
	}{
		{shaping(components.TerrainRaise, plotX, plotZ, 3, 6), 7},
		{shaping(components.TerrainLower, plotX, plotZ, 3, 5.5), 1.5},
		{shaping(components.TerrainLevel, plotX, plotZ, 1, 3), 3},
		{shaping(components.TerrainRestore, plotX, plotZ, 32, 0), 1},
		{shaping(components.TerrainLower, plotX, plotZ, 3, 9), -0.95},
		{shaping(components.TerrainLevel, plotX, plotZ, 2, 4), 4},
	} {
		ada.Must(c.asked)
		ada.Seconds(2)
		body := ada.Inspect(ada.Body).Components
		equal(t, "the ground", groundAt(ada, plotX, plotZ), c.want)
		equal(t, "her height", body.Transform.Position.Y, c.want)
		equal(t, "her health", body.Health.Current, 100)
		equal(t, "the border", groundAt(ada, plotX+16, plotZ), 1)
		for _, w := range watchers {
			w.Agrees()
		}
	}
	edge := groundAt(ada, plotX+2, plotZ)
	if ada.Must(shaping(components.TerrainSmooth, plotX, plotZ, 6, 0)); groundAt(ada, plotX+2, plotZ) >= edge {
		t.Errorf("smoothing left the edge at %v", edge)
	}
	ada.Must(&wire.Undo{})
	ada.Restart()
	ada.Run(machine, "print(world.heightAt(1008, 1008))")
	ada.Step(5)
	ada.Prints(machine, "4")
	equal(t, "where she walks down to", ada.Walk(plotX+20, plotZ).Components.Transform.Position.Y, 1)
	equal(t, "and up to", ada.Walk(plotX, plotZ).Components.Transform.Position.Y, 4)
	excerpt, err := world.ReadExcerpt(t.Context(), ada.Store, world.Site{X: plotX, Z: plotZ, RadiusMeters: 8})
	if err != nil || excerpt.Ground().HeightAt(plotX, plotZ) != 4 {
		t.Errorf("an excerpt lacks the shaping: %v", err)
	}
	soundStore(t, ada.Harness)
}

func TestShapingIsRefusedByName(t *testing.T) {
	ada := landholder(t, "Limits.MaxShapedChunksPerPlayer=1")
	raise := func(x float64) *wire.ShapeTerrain { return shaping(components.TerrainRaise, x, plotZ, 3, 1) }
	ada.Refused(raise(plotX+64), wire.Forbidden, "unclaimed")
	ada.Join("bob").Refused(raise(plotX), wire.Forbidden, "Modify")
	ada.Refused(&wire.ShapeTerrain{At: testworld.At(plotX, plotZ), RadiusMeters: 3}, wire.Invalid, "Mode is missing")
	ada.Refused(shaping(components.TerrainRaise, plotX, plotZ, 33, 1), wire.OverLimit, "ChunkSizeMeters")
	ada.Refused(shaping(components.TerrainLower, plotX, plotZ, 3, -1), wire.Invalid, "how far")
	dry := raise(plotX)
	dry.DryRun = true
	foreseen := ada.Must(dry).Shaped.Heights
	equal(t, "the ground after a dry run", groundAt(ada, plotX, plotZ), 1)
	equal(t, "the points", ada.Must(raise(plotX)).Shaped.Points, len(foreseen))
	for _, at := range foreseen {
		equal(t, "a point", groundAt(ada, at.X, at.Z), at.Y)
	}
	ada.Claim(plotX+64, plotZ)
	ada.Restart()
	ada.Inspect(ada.Body) // which brings it back
	ada.Refused(raise(plotX+64), wire.OverLimit, "MaxShapedChunksPerPlayer (1)")
	ada.Must(shaping(components.TerrainRestore, plotX, plotZ, 32, 0))
	ada.Must(raise(plotX + 64))
}

func TestWhatIsBuiltKeepsItsFootingAndIsOfferedALevelSite(t *testing.T) {
	ada := landholder(t)
	ada.Must(shaping(components.TerrainRaise, plotX-6, plotZ, 2, 4))
	trial := &wire.SpawnBlueprint{BlueprintID: shipped.Hut, At: testworld.At(plotX, plotZ), DryRun: true}
	offer := ada.Must(trial).Levelling
	// Sent together, so that the build is prepared before the ground has moved.
	ada.Ask(shaping(components.TerrainLevel, offer.At.X, offer.At.Z, offer.RadiusMeters, 2), func(wire.Result) {})
	built := ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.Hut, At: testworld.At(plotX, plotZ)})
	if len(built.Findings) > 0 || built.Levelling != nil || ada.EntityOf(built).Components.Transform.Position.Y != 2 {
		t.Errorf("the hut is %s, with %v", built.Entity, built.Findings)
	}
	for _, mode := range []components.TerrainMode{components.TerrainRaise, components.TerrainLower} {
		if ada.Must(shaping(mode, plotX, plotZ, 10, 1.5)).Shaped.Held == 0 || groundAt(ada, plotX+2, plotZ+2) != 2 {
			t.Errorf("%v moved the ground under it to %v", mode, groundAt(ada, plotX+2, plotZ+2))
		}
	}
	ada.Must(&wire.Undo{})
	ada.Must(&wire.Undo{})
	ada.Must(&wire.Undo{Skip: true})
	ada.Refused(&wire.Undo{}, wire.Conflict, "built on")
}

func TestARollbackTakesBackAFriendsShaping(t *testing.T) {
	ada := landholder(t)
	bob, land := ada.Join("bob"), wire.AccessSubject{At: testworld.At(plotX, plotZ)}
	ada.Must(shaping(components.TerrainRaise, plotX, plotZ, 5, 2))
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitModify, AccessSubject: land})
	bob.Must(shaping(components.TerrainLower, plotX+2, plotZ, 4, 3))
	bob.Must(shaping(components.TerrainSmooth, plotX, plotZ, 9, 0))
	ada.Must(&wire.RevokeAccess{To: "bob", AccessSubject: land})
	bob.Refused(&wire.Undo{}, wire.Forbidden, "Modify")
	events, _, err := ada.World.History(history.Query{
		Actor: components.Some(bob.Owner()), Kind: components.Some(components.EventTerrainShaped), Backwards: true, Limit: 9,
	})
	rollback := &action.Rollback{Player: bob.ID}
	for _, event := range events {
		deed, _ := history.Undoable(ada.Store, event.ID)
		ada.Do(action.Operator, rollback.Undo(deed), func(wire.Result) {})
	}
	if ada.Step(5); err != nil || rollback.Reshaped != 2 || rollback.Left != nil {
		t.Errorf("the rollback gave %v, %v", rollback, err)
	}
	equal(t, "the ground", groundAt(ada, plotX+2, plotZ), 3)
}
