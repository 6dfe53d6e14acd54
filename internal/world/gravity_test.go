package world_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// stairs saves a flight of half-metre steps that rises along +X from -14 to a landing from X = 10 to 14.
func stairs(p *testworld.Player, steps int) components.BlueprintID {
	box := func(x, width, top float64) string {
		return fmt.Sprintf(`{"Position":{"X":%v,"Y":%v,"Z":0},"Scale":{"X":%v,"Y":%v,"Z":3}}`, x, top/2, width, top)
	}
	parts, tread := []string{box(12, 4, float64(steps)/2)}, 24/float64(steps)
	for i := range steps {
		parts = append(parts, box(-14+tread*(float64(i)+0.5), tread, float64(i+1)/2))
	}
	return p.Must(&wire.CreateBlueprint{Design: fmt.Appendf(nil, `{"Name":"Stairs %d","Parts":[%s]}`, steps,
		strings.Join(parts, ","))}).Design.ID
}

func height(doc components.Entity) float64 { return doc.Components.Transform.Position.Y }

func TestAWalkerCrossesABridge(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Build(shipped.Bridge, 200, 0)
	ada.Stand(200, -10)
	if top, end := ada.Walk(200, 0), ada.Walk(200, 10); height(top) < 2.3 ||
		end.Components.Transform.Position != (components.Vec3{X: 200, Y: 1, Z: 10}) {
		t.Errorf("it went over %v to %v", top.Components.Transform, end.Components.Transform)
	}
}

func TestAWalkerClimbsStairsAndFallsWhenTheyAreDemolished(t *testing.T) {
	for _, walking := range []bool{false, true} {
		r := testworld.New(t)
		ada := r.Join("ada")
		flight := ada.Build(stairs(ada, 12), 208, 16)
		ada.Stand(190, 16)
		if y := height(ada.Walk(219, 16)); y != 7 {
			t.Fatalf("the landing is at %v", y)
		}
		if walking {
			ada.Must(&wire.MoveEntity{Target: testworld.At(221, 16)})
		}
		began := ada.Must(&wire.DemolishEntity{Entity: flight}).Ticks
		r.World.Advance(began + 10 - r.World.Now())
		if mid := ada.Inspect(ada.Body); height(mid) != 5.774 || mid.Components.Physics.Grounded ||
			mid.Components.Physics.VerticalSpeed != -4.905 {
			t.Errorf("after half a second it is at %v with %+v", height(mid), mid.Components.Physics)
		}
		r.Restart()
		r.World.Advance(began + 23 + 40 - r.World.Now())
		ada.Must(&wire.InspectEntity{Entity: ada.Body})
		end := ada.Inspect(ada.Body)
		if health := end.Components.Health.Current; height(end) != 1 || health != 82.05 ||
			walking != (end.Components.Transform.Position.X == 221) {
			t.Errorf("it ended at %v with health %v", end.Components.Transform, health)
		}
	}
}

func TestSteppingOffAHeightHurtsOnlyOverFourMetresAndAtWorstSendsABodyHome(t *testing.T) {
	for steps, hurt := range map[int]bool{8: false, 9: true, 30: false} {
		r := testworld.New(t)
		ada := r.Join("ada")
		ada.Must(&wire.DemolishEntity{Entity: ada.Build(shipped.Crate, 300, 0)})
		ada.Build(stairs(ada, steps), 208, 16)
		ada.Stand(190, 16)
		end := ada.Walk(224, 16).Components
		at := end.Transform.Position
		if fatal := steps == 30; hurt != (end.Health.Current < 100) || at.Y != 1 ||
			fatal != r.World.Common().Holds(at.X, at.Z) || !fatal && at.X != 224 || r.Holds(ada.Body) != "10 plank" {
			t.Errorf("from %d steps it ended at %v with %+v", steps, at, end.Health)
		}
	}
}

func TestAStackFallsAndLandsAsAStack(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	base, block := ada.Build(ada.Design("Base", 5, ""), 200, 16), ada.Design("Block", 1, `"Components":{"physics":{}}`)
	var stack []components.EntityID
	for i := range 4 {
		stack = append(stack, r.EntityOf(ada.Must(&wire.SpawnBlueprint{
			BlueprintID: block, At: &wire.Place{X: 200, Y: new(6 + float64(i)), Z: 16},
		})).ID)
	}
	floating := r.EntityOf(ada.Must(&wire.SpawnBlueprint{
		BlueprintID: shipped.Crate, At: &wire.Place{X: 202, Y: new(6.0), Z: 18},
	})).ID
	for round, bottom := range []float64{6, 1} {
		r.Seconds(3)
		for i, id := range stack {
			if y := height(ada.AtRest(id)); y != bottom+float64(i) {
				t.Errorf("round %d: block %d is at %v", round, i, y)
			}
		}
		ada.Try(&wire.DemolishEntity{Entity: base})
	}
	ada.Stand(195, 16)
	if blocked := ada.Walk(205, 16).Components.Movement.Blocked.Value; blocked.Reason != components.BlockSolid ||
		height(ada.Inspect(floating)) != 6 {
		t.Errorf("walking into the stack gave %+v, and a thing with no physics is at %v", blocked,
			height(ada.Inspect(floating)))
	}
}

func TestAHiddenOrMovedPartStopsBlockingWhereItWas(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	door := ada.Build(shipped.Door, 200, 16)
	ada.Must(&wire.StopScript{Entity: door}) // or it would shut itself at each restart
	for _, c := range []struct {
		state  components.PartState
		blocks bool
	}{
		{components.PartState{Hidden: true}, false},
		{components.PartState{Motion: &components.PartMotion{Amount: 90, PeriodSeconds: 1}}, true},
		{components.PartState{Offset: components.Vec3{Y: 2.2}}, false},
		{components.PartState{Offset: components.Vec3{Z: 1}}, true},
	} {
		ada.Stand(200, 12)
		e, _ := r.World.Lookup(door)
		c.state.PartID = "leaf"
		r.World.SetParts(e, []components.PartState{c.state})
		for range 2 {
			ada.Stand(200, 12)
			if blocked := ada.Walk(200, 20).Components.Movement.Blocked.Set; blocked != c.blocks {
				t.Errorf("with %+v, blocked is %v", c.state, blocked)
			}
			r.Restart()
		}
	}
}
