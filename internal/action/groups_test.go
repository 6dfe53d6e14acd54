package action_test

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

var these, within = testworld.These, testworld.Within

func sending(members wire.Members) *wire.MoveGroup {
	return &wire.MoveGroup{Members: members, Target: testworld.At(midX, midZ+200)}
}

func round(members wire.Members, places ...wire.RoutinePlace) *wire.SetRoutine {
	return &wire.SetRoutine{Members: members, Places: places}
}

func stopAt(x, z float64) wire.RoutinePlace { return wire.RoutinePlace{Place: *testworld.At(x, z)} }

func unpowered(p *testworld.Player, x, z float64) components.EntityID {
	return p.Build(p.Design("Flat", 1, `"Components":{"movement":{"SpeedMetersPerSecond":1},"energy_consumer":{"Watts":5}}`),
		x, z)
}

func madeUp(count int) []components.EntityID {
	ids := make([]components.EntityID, count)
	for i := range ids {
		binary.BigEndian.PutUint32(ids[i][:], uint32(i+1))
	}
	return ids
}

func expectMembers(t *testing.T, r *testworld.Harness, result wire.Result, want ...components.EntityID) {
	t.Helper()
	want = slices.SortedFunc(slices.Values(want), components.EntityID.Compare)
	got := r.Following(result.OrderID)
	if result.OrderID.IsZero() || result.Sent != len(want) || !slices.Equal(got, want) {
		t.Fatalf("%d were sent, and %d follow order %v, want %d", result.Sent, len(got), result.OrderID, len(want))
	}
}

func TestANamedGroupGoesWholeOrNotAtAll(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Stand(midX, midZ-4)
	carts, others := ada.Carts(3, midX, midZ), bob.Carts(1, midX, midZ+4)
	and := func(id components.EntityID) wire.Members { return these(append(slices.Clone(carts), id)...) }
	flat := unpowered(ada, midX-8, midZ)

	ada.Refused(sending(and(others[0])), wire.Forbidden, "needs Control")
	ada.Refused(sending(and(bob.Body)), wire.Forbidden, "needs Control")
	ada.Refused(&wire.StopGroup{Members: and(others[0])}, wire.Forbidden, "needs Control")
	ada.Refused(sending(and(ada.Build(shipped.Crate, midX-4, midZ))), wire.Invalid, "cannot move")
	ada.Refused(sending(and(flat)), wire.Conflict, "has no power")
	ada.Refused(sending(and(madeUp(1)[0])), wire.NotFound, "There is no entity")
	ada.Refused(sending(and(components.EntityID{})), wire.Invalid, "Entities[3] is missing")
	ada.Refused(round(and(ada.Body), stopAt(midX, midZ)), wire.Invalid, "cannot be given a routine")

	expectMembers(t, r, ada.Must(sending(and(carts[0]))), carts...)
	sent := ada.Must(sending(and(ada.Body)))
	expectMembers(t, r, sent, and(ada.Body).Entities...)
	if stopped := ada.Must(&wire.StopGroup{Members: and(flat)}); stopped.Sent != 4 ||
		!slices.Equal(r.Following(sent.OrderID), []components.EntityID{ada.Body}) {
		t.Errorf("%d were stopped, and %v go on", stopped.Sent, r.Following(sent.OrderID))
	}
}

func TestACircleTakesOnlyTheCallersOwnThatCanMove(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Stand(midX, midZ-2)
	carts := ada.Carts(3, midX, midZ)
	ada.Carts(1, midX, midZ-11)
	bob.Carts(3, midX, midZ+2)
	ada.Build(shipped.Crate, midX-4, midZ)
	unpowered(ada, midX-7, midZ)
	ada.Must(&wire.CreateAgent{Name: "Tin", Script: "function think() end"})

	r.Join("cyd").Refused(sending(within(midX, midZ, 10)), wire.NotFound, "Nothing that you control")
	expectMembers(t, r, ada.Must(sending(within(midX, midZ, 10))), carts...)
	if stopped := ada.Must(&wire.StopGroup{Members: within(midX, midZ, 10)}).Sent; stopped != 4 {
		t.Errorf("%d were stopped", stopped)
	}
}

func TestAGroupsRequestIsRefusedByWhatIsWrongWithIt(t *testing.T) {
	r := testworld.New(t, "Limits.MaxGroupSize=3")
	ada := r.Join("ada")
	carts := ada.Carts(4, midX, midZ)
	one, here := these(carts[0]), stopAt(midX, midZ)
	spread := func(meters float64) wire.Action {
		return &wire.MoveGroup{Members: one, Target: mid, SpreadMeters: meters}
	}
	waiting := func(seconds, meters float64) wire.Action {
		return round(one, here, wire.RoutinePlace{Place: *mid, WaitSeconds: seconds, RadiusMeters: meters})
	}
	for _, c := range []struct {
		asked wire.Action
		code  wire.Code
		words string
	}{
		{sending(wire.Members{}), wire.Invalid, "No things are named"},
		{sending(wire.Members{Entities: []components.EntityID{}}), wire.Invalid, "No things are named"},
		{sending(wire.Members{Entities: carts[:1], Within: within(0, 0, 1).Within}), wire.Invalid, "not both"},
		{sending(wire.Members{Within: &wire.Circle{RadiusMeters: 1}}), wire.Invalid, "Within.Center is missing"},
		{sending(within(midX, midZ, 0)), wire.Invalid, "must be over 0"},
		{sending(within(midX, midZ, math.NaN())), wire.Invalid, "must be over 0"},
		{sending(within(midX, midZ, 256.5)), wire.OverLimit, "MaxWithinMeters (256)"},
		{sending(within(1e7, midZ, 5)), wire.OutOfBounds, "outside the world"},
		{sending(within(midX, midZ, 9)), wire.OverLimit, "MaxGroupSize (3)"},
		{sending(these(carts...)), wire.OverLimit, "MaxGroupSize (3)"},
		{&wire.StopGroup{Members: these(carts...)}, wire.OverLimit, "MaxGroupSize (3)"},
		{&wire.MoveGroup{Members: one}, wire.Invalid, "Target is missing"},
		{&wire.MoveGroup{Members: one, Target: testworld.At(math.Inf(1), 0)}, wire.Invalid, "must be finite"},
		{&wire.MoveGroup{Members: one, Target: testworld.At(midX, midZ+2049)}, wire.OverLimit, "MaxGroupMeters (2048)"},
		{spread(-1), wire.Invalid, "SpreadMeters must be 0 or more"},
		{spread(math.NaN()), wire.Invalid, "SpreadMeters must be 0 or more"},
		{spread(129), wire.OverLimit, "MaxSpreadMeters (128)"},
		{round(one), wire.Invalid, "stop_group"},
		{round(one, slices.Repeat([]wire.RoutinePlace{here}, 65)...), wire.OverLimit, "MaxStops (64)"},
		{round(one, here, stopAt(0, -1e7)), wire.OutOfBounds, "Places[1] is outside"},
		{round(one, stopAt(midX, midZ-1100), here, stopAt(midX, midZ+1100)), wire.OverLimit,
			"Places[2] is 2200 m from Places[0]"},
		{round(one, stopAt(midX, midZ+1500), stopAt(midX, midZ+2100)), wire.OverLimit, "m from Places[1]"},
		{waiting(-1, 0), wire.Invalid, "Places[1].WaitSeconds must be 0 or more"},
		{waiting(86_401, 0), wire.OverLimit, "MaxRoutineWaitSeconds (86400)"},
		{waiting(0, math.Inf(1)), wire.OverLimit, "Places[1].RadiusMeters is over MaxSpreadMeters"},
	} {
		ada.Refused(c.asked, c.code, c.words)
	}
	ada.Must(sending(these(carts[0], carts[1], carts[2], carts[0])))
	ada.Must(round(one, slices.Repeat([]wire.RoutinePlace{{Place: *mid, WaitSeconds: 86_400, RadiusMeters: 128}}, 64)...))
	ada.Must(&wire.MoveGroup{Members: these(carts[3]), Target: testworld.At(midX, midZ+2040)})
}

func TestAPlayerAtTheLimitOfOrdersCanStillReplaceOne(t *testing.T) {
	r := testworld.New(t, "Limits.MaxOrdersPerPlayer=2")
	ada, bob := r.Join("ada"), r.Join("bob")
	carts := ada.Carts(4, midX, midZ)
	ada.Must(sending(these(carts[:2]...)))
	ada.Must(round(these(carts[2]), stopAt(midX, midZ+50)))
	for _, id := range []components.EntityID{carts[0], carts[3]} {
		if result := ada.Try(sending(these(id))); result.Code != wire.OverLimit {
			t.Errorf("a third order gave %+v", result)
		}
	}
	ada.Must(sending(these(carts[2:]...)))
	bob.Must(sending(these(bob.Carts(1, midX, midZ-9)...)))
	ada.Must(&wire.StopGroup{Members: these(carts[:2]...)})
	ada.Must(sending(these(carts[0])))
}

func TestInspectingShowsTheOrderToThoseWhoMay(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	carts := ada.Carts(2, midX, midZ)
	seen := func(p *testworld.Player) *wire.Order { return p.Must(&wire.InspectEntity{Entity: carts[0]}).Order }
	asked := round(these(carts...),
		wire.RoutinePlace{Place: *testworld.At(midX, midZ+90), WaitSeconds: 7, RadiusMeters: 3},
		wire.RoutinePlace{Place: wire.Place{X: midX + 50, Y: new(1.0), Z: midZ}})
	asked.Random = true
	want := &wire.Order{
		ID: ada.Must(asked).OrderID, Places: asked.Places, Routine: true, Random: true, Sent: 2, Members: 2,
	}
	if got := seen(ada); !reflect.DeepEqual(got, want) || seen(bob) != nil {
		t.Errorf("its owner sees %+v, and a stranger %+v", got, seen(bob))
	}
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitInspect, AccessSubject: thing(carts[0])})
	if got := seen(bob); !reflect.DeepEqual(got, want) {
		t.Errorf("a grantee sees %+v", got)
	}
	if ada.Must(&wire.StopGroup{Members: these(carts[0])}); seen(ada) != nil {
		t.Errorf("a thing that was stopped has %+v", seen(ada))
	}
}

func TestAGroupIsFetchedFromTheStoreInFewReads(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	carts := slices.Concat(ada.Carts(200, midX+600, midZ), ada.Carts(200, midX+600, midZ+600))
	slices.SortFunc(carts, components.EntityID.Compare)
	r.Restart()
	reads := 0
	r.Reads.Read = func() (world.Passes, error) {
		reads++
		return 1, nil
	}
	if result := ada.Try(sending(these(madeUp(5000)...))); result.Code != wire.NotFound || reads > 10 {
		t.Errorf("made-up ids took %d reads, and gave %q", reads, result.Error)
	}
	if _, inMemory := r.World.Lookup(carts[0]); inMemory {
		t.Fatal("the carts are not asleep")
	}
	reads = 0
	if expectMembers(t, r, ada.Must(sending(these(carts...))), carts...); reads > 30 {
		t.Errorf("the group took %d reads", reads)
	}
	ada.Must(&wire.StopGroup{Members: these(carts...)})
	r.Restart()
	if sent := ada.Must(sending(within(midX+650, midZ, 100))).Sent; sent != 200 {
		t.Errorf("a circle on sleeping ground took %d", sent)
	}
}

func TestTheLargestGroupIsChargedForAndCanBeSentTwiceRunning(t *testing.T) {
	r := testworld.New(t, "Transport.ActionBurst=200")
	ada := r.Join("ada")
	asked := sending(these(ada.Carts(5000, midX, midZ)...))

	check, err := action.Prepare(r.World, action.Caller{Player: ada.ID}, asked)
	call := &action.Call{World: r.World, Caller: action.Caller{Player: ada.ID}}
	if _, unknown := call.Identify(); err != nil || unknown != nil {
		t.Fatal(err, unknown)
	}
	began := r.World.Work()
	_, err = check(call)
	if work := r.World.Work() - began; err != nil || work < 500*time.Microsecond || work > 2*time.Millisecond {
		t.Errorf("its check counts as %v, and gave %v", work, err)
	}

	results := make(chan wire.Result, 2)
	for range cap(results) {
		ada.Ask(asked, func(result wire.Result) { results <- result })
	}
	for passes := 0; len(results) < cap(results) && passes < 200; passes++ {
		r.Step(1)
	}
	for range cap(results) {
		if len(results) == 0 {
			t.Fatal("an order was not answered")
		} else if result := <-results; result.Sent != 5000 {
			t.Errorf("an order gave %+v", result)
		}
	}
}

func TestFollowersArePrivateChargedAndTheOwnersToName(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	machine, carts := ada.Machine(midX, midZ-5, ""), ada.Carts(100, midX, midZ)
	under := func(members wire.Members) *wire.SetFollowers {
		return &wire.SetFollowers{Machine: machine, Members: members}
	}
	agent := ada.Must(&wire.CreateAgent{Name: "Tin", Script: "function think() end"}).Agent

	bob.Refused(under(these(bob.Carts(1, midX, midZ+5)...)), wire.Forbidden, "needs Control")
	ada.Refused(under(these(bob.Carts(1, midX, midZ+7)...)), wire.Forbidden, "needs Control")
	ada.Refused(under(these(ada.Body)), wire.Invalid, "cannot follow a machine")
	ada.Refused(under(wire.Members{}), wire.Invalid, "No things are named")
	ada.Refused(&wire.SetFollowers{Machine: carts[0], Members: these(carts...)}, wire.Invalid, "has no computer")
	ada.Refused(&wire.SetFollowers{Machine: agent.Body, Members: these(carts...)}, wire.Forbidden, "is an agent's")

	bare := r.World.ThingBytes(ada.ID)
	if sent := ada.Must(under(within(midX, midZ, 200))).Sent; sent != 100 || r.World.ThingBytes(ada.ID) < bare+100*40 {
		t.Errorf("%d followers weigh %d", sent, r.World.ThingBytes(ada.ID)-bare)
	}
	ada.Must(&wire.SetPublicAccess{Permissions: components.PermitUse, AccessSubject: thing(machine)})
	r.Restart()
	if own := ada.Inspect(machine).Components.Ownership; len(own.Followers) != 100 ||
		bob.Inspect(machine).Components.Ownership != nil {
		t.Errorf("after a restart it has %+v", own)
	}
	talliesAgree(t, r)

	none := wire.Members{Entities: []components.EntityID{}}
	if ada.Must(under(none)); ada.Inspect(machine).Components.Ownership.Followers != nil {
		t.Error("they were not released")
	}
	r.Set("Limits.MaxThingBytesPerPlayer=1024")
	r.Restart()
	if result := ada.Try(under(these(carts...))); result.Code != wire.OverLimit {
		t.Errorf("past the quota it gave %+v", result)
	}
}
