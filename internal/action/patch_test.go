package action_test

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func adding(id components.BlueprintID, part string) *wire.PatchBlueprint {
	return &wire.PatchBlueprint{BlueprintID: id, Patch: []byte(`{"Add":[{"Id":"` + part + `"}]}`)}
}

func TestOfTwoPatchesAtOnceOneIsRefused(t *testing.T) {
	for _, inUse := range []bool{false, true} {
		r := testworld.New(t)
		ada := r.Join("ada")
		id := ada.Must(post(components.BlueprintID{}, "Post", 0.5)).Design.ID
		if inUse {
			ada.Build(id, 100, 0)
		}
		var results []wire.Result
		for _, part := range []string{"a", "b"} {
			ada.Ask(adding(id, part), func(result wire.Result) { results = append(results, result) })
		}
		r.Step(5)
		if len(results) != 2 || !results[0].Success || results[1].Code != wire.Conflict {
			t.Fatalf("in use %v: %+v", inUse, results)
		}
		both := ada.Must(adding(results[0].Design.ID, "b")).Design.ID
		if parts := ada.Must(&wire.GetBlueprint{BlueprintID: both}).Blueprint.Parts; len(parts) != 3 {
			t.Errorf("in use %v: sent again, it leaves %+v", inUse, parts)
		}
	}
}

func TestAPatchIsOwnedAndCountedAsASaveIs(t *testing.T) {
	r := testworld.New(t, "Limits.MaxDesignsPerPlayer=1")
	ada, bob := r.Join("ada"), r.Join("bob")
	id := ada.Must(post(components.BlueprintID{}, "Post", 0.5)).Design.ID
	if fork := bob.Must(adding(id, "a")).Design; fork.Outcome != components.DesignForked || fork.ID == id {
		t.Errorf("another's patch is %+v", fork)
	}
	if parts := ada.Must(&wire.GetBlueprint{BlueprintID: id}).Blueprint.Parts; len(parts) != 1 {
		t.Errorf("it changed the original to %+v", parts)
	}
	ada.Build(id, 100, 0)
	ada.Refused(adding(id, "a"), wire.OverLimit, "MaxDesignsPerPlayer (1)")
	ada.Refused(&wire.PatchBlueprint{BlueprintID: id}, wire.Invalid, "Patch is missing")
	ada.Refused(adding(components.BlueprintID{9}, "a"), wire.NotFound, "There is no design")
}
