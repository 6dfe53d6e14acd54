package action_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func post(id components.BlueprintID, name string, height float64) *wire.CreateBlueprint {
	return &wire.CreateBlueprint{Design: fmt.Appendf(nil,
		`{"Id":"%v","Name":%q,"Parts":[{"Position":{"X":0,"Y":%v,"Z":0}}]}`, id, name, height)}
}

func TestTheOutcomesOfSavingOutlastARestart(t *testing.T) {
	r := testworld.New(t, "Limits.MaxDesignsPerPlayer=2")
	ada, bob := r.Join("ada"), r.Join("bob")
	w := r.Anonymous().Watch(false)
	var none components.BlueprintID
	save := func(p *testworld.Player, asked wire.Action, want components.DesignSaveOutcome) *wire.SavedDesign {
		t.Helper()
		got := p.Must(asked).Design
		if got.Outcome != want {
			t.Fatalf("the outcome is %+v, want %v", got, want)
		}
		return got
	}
	first := save(ada, post(none, "Post", 3), components.DesignCreated)
	if len(first.Findings) != 1 || first.Findings[0].Code != "hovers" {
		t.Errorf("the review is %+v", first.Findings)
	}
	if same := save(ada, post(none, "Pole", 3), components.DesignUnchanged); same.ID != first.ID || same.Name != "Post" ||
		same.NameAsked != "Pole" {
		t.Errorf("the same design is %+v", same)
	}
	save(ada, post(none, "Post", 0.5), components.DesignReplaced)
	standing := ada.Build(first.ID, 100, 0)
	second := save(ada, post(none, "Post", 0.4), components.DesignRevised)
	fork := save(bob, post(second.ID, "Post", 0.3), components.DesignForked)
	ada.Refused(post(none, "Third", 0.2), wire.OverLimit, "MaxDesignsPerPlayer (2)")
	save(bob, &wire.DeleteBlueprint{BlueprintID: fork.ID}, components.DesignDeleted)
	r.Step(2)
	if told := testworld.News[*wire.DesignUpdate](w); len(told) != 2 || told[0].ID != first.ID || told[1].ID != fork.ID {
		t.Errorf("a watcher was told of %v", told)
	}

	r.Restart()
	listed := r.Anonymous().Must(&wire.ListBlueprints{Search: "POST"}).Designs
	if len(listed) != 2 || slices.ContainsFunc(listed, func(d wire.DesignSummary) bool {
		return d.Superseded != (d.ID == first.ID)
	}) {
		t.Errorf("the catalogue has %+v", listed)
	}
	ada.Inspect(ada.Body)
	ada.Refused(&wire.DeleteBlueprint{BlueprintID: first.ID}, wire.Conflict, "something is built from it")
	ada.Refused(&wire.GetBlueprint{BlueprintID: fork.ID}, wire.NotFound, "no design")
	ada.Must(&wire.DemolishEntity{Entity: standing})
	save(ada, &wire.DeleteBlueprint{BlueprintID: first.ID}, components.DesignDeleted)
}

func TestEveryShippedDesignCanBeFetchedSentBackAndBuilt(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	for i, listed := range ada.Must(&wire.ListBlueprints{}).Designs {
		fetched := ada.Must(&wire.GetBlueprint{BlueprintID: listed.ID}).Blueprint
		if got := ada.Must(&wire.CreateBlueprint{Design: codec.Append(nil,
			fetched)}).Design; got.Outcome != components.DesignUnchanged || got.ID != listed.ID {
			t.Errorf("%s came back as %+v", listed.Name, got)
		}
		ada.Build(listed.ID, 1000+200*float64(i), 0)
	}
}

func TestARefusedDesignListsEveryProblem(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	got := ada.Refused(&wire.CreateBlueprint{Design: []byte(`{"Parts":[{"Shape":"Blob"}],"Components":{"health":{}}}`)},
		wire.Invalid, "3 problems")
	if len(got.Problems) != 3 {
		t.Errorf("the problems are %q", got.Problems)
	}
	ada.Refused(&wire.CreateBlueprint{}, wire.Invalid, "Design is missing")
}

func TestANewBodyChangesLooksAndSpeedOnly(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Refused(&wire.SetBody{BlueprintID: shipped.Hut}, wire.Invalid, `must be "character"`)
	ada.Must(&wire.DemolishEntity{Entity: ada.Build(shipped.Crate, 100, 0)})
	ada.Stand(0, 0)
	ada.Must(&wire.MoveEntity{Target: testworld.At(0, 500)})
	ada.Must(&wire.SetBody{BlueprintID: shipped.Townsfolk})
	r.Seconds(10)
	r.Restart()
	got := ada.Inspect(ada.Body)
	if m, z := got.Components.Movement, got.Components.Transform.Position.Z; got.BlueprintID != shipped.Townsfolk ||
		m.WanderRadiusMeters != 0 || z < 14 || z > 15 ||
		got.Name != "ada" || r.Holds(ada.Body) != "10 plank" || r.World.BuiltFrom(shipped.Settler) {
		t.Errorf("the body is %+v at %v with %+v", got.Identity, z, m)
	}
}
