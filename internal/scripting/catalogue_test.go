package scripting_test

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/wire"
)

func shippedYard(t *testing.T, id components.BlueprintID) *yard {
	t.Helper()
	y := newYard(t, "")
	y.ada.Must(&wire.DemolishEntity{Entity: y.machine})
	y.machine = y.ada.Build(id, 1008, 1008)
	return y
}

func TestTheDoorOpensShutsAndCanBeKeptForFriends(t *testing.T) {
	y := shippedYard(t, shipped.Door)
	passes := func() bool {
		y.bob.Stand(1008, 1011)
		return !y.bob.Walk(1008, 1005).Components.Movement.Blocked.Set
	}
	shut := passes()
	y.use(y.bob)
	open := passes()
	if y.Seconds(10); shut || !open || passes() {
		t.Errorf("bob passes: at first %v, after opening %v", shut, open)
	}
	door := wire.AccessSubject{Entity: y.machine}
	y.ada.Claim(1008, 1008)
	y.ada.Must(&wire.SetPublicAccess{AccessSubject: door, Sealed: new(true)})
	y.bob.Refused(&wire.UseEntity{Entity: y.machine}, wire.Forbidden, "needs Use")
	y.ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitUse, AccessSubject: door})
	if y.use(y.bob); !passes() {
		t.Errorf("a friend cannot pass")
	}
}

func TestTheLampRemembersThatItIsOff(t *testing.T) {
	y := shippedYard(t, shipped.Lamp)
	for _, lit := range []bool{false, true, false} {
		y.use(y.bob)
		if y.Step(3); (y.bob.Inspect(y.machine).Components.PartStates == nil) != lit {
			t.Errorf("it should be lit: %v", lit)
		}
		y.Restart()
	}
}

func TestTheWindmillTurnsAndChargesWithNoProcess(t *testing.T) {
	y := shippedYard(t, shipped.Windmill)
	y.Seconds(2)
	if set := y.bob.Inspect(y.machine).Components; set.PartStates.Parts[0].Motion == nil ||
		set.EnergyStorage.Joules < 4000 || y.Stats().Processes != 0 {
		t.Errorf("it is %+v, %+v", set.PartStates, set.EnergyStorage)
	}
}

func TestTheShopTrades(t *testing.T) {
	y := shippedYard(t, shipped.Shop)
	y.bob.Must(&wire.DemolishEntity{Entity: y.bob.Build(shipped.Crate, 1000, 1000)})
	y.use(y.bob)
	y.bob.Answer("1 bread for 2 plank")
	y.bob.Answer("Yes")
	y.prints("bob got 1 bread for 2 plank")
	if got := y.Holds(y.bob.Body); got != "1 bread, 8 plank" {
		t.Errorf("bob holds %q", got)
	}
}

func TestTheTramGoesThereAndBack(t *testing.T) {
	y := shippedYard(t, shipped.Tram)
	for _, z := range []float64{1056, 1008} {
		y.use(y.bob)
		y.bob.Answer("Ride")
		if y.Seconds(10); place(y.bob, y.bob.Body).Z != z || place(y.bob, y.bob.Body).Y != 1 {
			t.Errorf("bob is at %v", place(y.bob, y.bob.Body))
		}
	}
	y.prints()
}

func TestTheLiftReachesASecondFloor(t *testing.T) {
	y := shippedYard(t, shipped.Lift)
	y.ada.Build(y.ada.Design("Block", 3.5, ""), 1011, 1008)
	for _, ride := range []struct {
		floor string
		y     float64
	}{{"Third floor", 8.18}, {"Second floor", 4.5}, {"Ground floor", 1}} {
		y.use(y.bob)
		y.bob.Answer(ride.floor)
		if y.Seconds(5); place(y.bob, y.bob.Body).Y != ride.y {
			t.Errorf("at the %s, bob is at %v", ride.floor, place(y.bob, y.bob.Body))
		}
	}
	y.prints()
}

func TestTheTramCarriesItsRiderInsideAndStopsShortOfAHut(t *testing.T) {
	y := shippedYard(t, shipped.Tram)
	y.ada.Build(shipped.Hut, 1010.6, 1032) // only the tram's side would meet it
	y.use(y.bob)
	y.bob.Answer("Ride")
	if y.Seconds(1); place(y.bob, y.bob.Body).Y != 1.74 {
		t.Errorf("bob rides at %v", place(y.bob, y.bob.Body))
	}
	y.Seconds(5)
	if front := place(y.bob, y.machine).Z + 3.15; front > 1030 || front < 1029.5 {
		t.Errorf("the tram's front is at %v, and the hut's wall at 1030", front)
	}
	y.use(y.bob)
	y.bob.Answer("Ride")
	if y.Seconds(5); place(y.bob, y.machine).Z != 1008 {
		t.Errorf("it came back to %v", place(y.bob, y.machine))
	}
	y.prints()
}

func TestTheTowersLiftReachesEachGallery(t *testing.T) {
	y := shippedYard(t, shipped.Tower)
	y.machine = y.ada.Inspect(y.machine).Components.Group.Pieces[0]
	for _, ride := range []struct {
		floor string
		y     float64
	}{{"Third floor", 8}, {"Second floor", 4.5}, {"Ground floor", 1}} {
		y.use(y.bob)
		y.bob.Answer(ride.floor)
		y.Seconds(5)
		at := place(y.bob, y.bob.Body)
		if walked := y.bob.Walk(at.X, at.Z+2).Components.Transform.Position; walked.Y != ride.y || walked.Z != at.Z+2 {
			t.Errorf("at the %s, bob got from %v to %v", ride.floor, at, walked)
		}
	}
	y.prints()
}
