package world_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestABodyLeavesAfterFiveMinutesAndComesBackWhereItWas(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	stood := ada.Walk(700, -3).Components.Transform.Position
	r.Seconds(299)
	if r.World.Census().Players != 1 {
		t.Fatal("the body left early")
	}
	r.Seconds(2)
	if result := r.Anonymous().Try(&wire.InspectEntity{Entity: ada.Body}); r.World.Census().Players != 0 ||
		!strings.Contains(result.Error, "away") {
		t.Fatalf("the body did not leave: %+v", result)
	}
	for _, between := range []func(){func() {}, r.Restart} {
		between()
		if body := ada.Inspect(ada.Body).Components; body.Transform.Position != stood || body.Inventory.Slots != 32 {
			t.Errorf("it left at %v and came back at %v", stood, body.Transform.Position)
		}
	}
}

func TestALateCloseDoesNotEndAReconnect(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada := r.Join("ada")
	old := ada.Watch(false)
	r.Seconds(1)
	renewed := ada.Watch(false)
	r.Seconds(1)
	old.Detach()
	r.Seconds(310)
	if census := r.World.Census(); census.Players != 1 || census.Entities != 1 ||
		renewed.View().Entities[ada.Body] == nil {
		t.Errorf("the world holds %+v", census)
	}
}

func TestTheClockStandsStillWhileTheServerIsDown(t *testing.T) {
	r := testworld.New(t)
	r.Step(37)
	planet := r.World.Planet
	r.Restart()
	if r.World.Now() != 37 || r.World.Planet != planet {
		t.Errorf("the world reopened as %v at tick %d", r.World.Planet, r.World.Now())
	}
}
