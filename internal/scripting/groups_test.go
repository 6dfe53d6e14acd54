package scripting_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/scripting"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// lead puts down some carts, which are then all that is under the machine.
func (y *yard) lead(count int, x, z float64) []components.EntityID {
	y.t.Helper()
	carts := y.ada.Carts(count, x, z)
	y.ada.Must(&wire.SetFollowers{Machine: y.machine, Members: testworld.These(carts...)})
	return carts
}

func (y *yard) order(id components.EntityID) *wire.Order {
	y.t.Helper()
	return y.ada.Must(&wire.InspectEntity{Entity: id}).Order
}

func (y *yard) handOver(id components.EntityID, from, to *testworld.Player) {
	y.t.Helper()
	from.Must(&wire.TransferOwnership{Entity: id, To: to.LoginName})
	to.Must(&wire.AnswerPrompt{PromptID: to.Question().PromptID, Option: 1})
}

func TestAScriptSendsItsFollowersAndHearsThatTheyHaveArrived(t *testing.T) {
	y := newYard(t, "")
	carts := y.lead(5, 1020, 1020)
	y.run(`local order, sent = world.moveGroup{x = 1020, z = 1060, spreadMeters = 4}
		print(sent, #world.followers())
		events.on("groupArrived", function(id, arrived, blocked) print(id == order, arrived, blocked) end)
		print(events.emit("groupArrived"))`)
	y.prints("5 5", "nil only the world raises groupArrived")
	if order := y.order(carts[0]); order == nil || order.Machine != y.machine || order.Places[0].RadiusMeters != 4 {
		t.Fatalf("the order is %+v", order)
	}
	y.Seconds(30)
	y.prints("true 5 0")
	for _, id := range carts {
		if at := place(y.ada, id); world.Apart(at, components.Vec3{X: 1020, Z: 1060}) > 6 {
			t.Errorf("a cart is at %v", at)
		}
	}
}

func TestAScriptGivesAndEndsRoutines(t *testing.T) {
	y := newYard(t, usable)
	carts := y.lead(4, 1020, 1020)
	y.run(`print(select(2, world.setRoutine{
			within = {center = {x = 1020, z = 1020}, radiusMeters = 1.5}, random = true,
			places = {{x = 1020, z = 1090, waitSeconds = 3, radiusMeters = 2}, world.self()}}))
		events.on("use", function() print(world.stopGroup()) end)`)
	y.prints("2")
	following := slices.DeleteFunc(slices.Clone(carts), func(id components.EntityID) bool { return y.order(id) == nil })
	if len(following) != 2 {
		t.Fatalf("%d follow it", len(following))
	}
	if order := y.order(following[0]); !order.Routine || !order.Random || order.Places[0].WaitSeconds != 3 ||
		order.Places[1].X != 1008 {
		t.Errorf("the routine is %+v", order)
	}
	y.use(y.bob)
	y.Step(2)
	if y.prints("4"); y.order(following[0]) != nil {
		t.Error("it was not stopped")
	}
}

func TestAScriptCommandsNothingElse(t *testing.T) {
	y := newYard(t, "")
	loose := y.ada.Carts(1, 1020, 1024)[0]
	y.run(`print(world.moveGroup{x = 1000, z = 1000})`)
	y.prints("nil Nothing that can move is under this machine.*")
	carts := y.lead(1, 1020, 1020)
	for _, id := range []components.EntityID{loose, y.ada.Body, y.bob.Body, {1}} {
		y.run(fmt.Sprintf(`local both = {"%v", {id = "%v"}}
			print(world.moveGroup{entities = both, x = 1000, z = 1000})
			print(world.setRoutine{entities = both, places = {{x = 1000, z = 1000}}})
			print(world.stopGroup{entities = both})`, carts[0], id))
		y.prints(slices.Repeat([]string{fmt.Sprintf("nil %v is not under this machine.*", id)}, 3)...)
	}
	y.run(`print(select(2, world.moveGroup{within = {center = world.self(), radiusMeters = 99}, x = 1020, z = 1200}))`)
	if y.prints("1"); y.order(loose) != nil {
		t.Error("a circle took what is not under the machine")
	}
}

func TestAScriptIsToldWhatIsWrongWithItsOrder(t *testing.T) {
	y := newYard(t, "", "Limits.MaxOrdersPerPlayer=1")
	y.lead(2, 1020, 1020)
	for call, want := range map[string]string{
		`moveGroup()`:                                        "Target is missing*",
		`moveGroup(1, 2)`:                                    "expected a table*",
		`moveGroup{entites = {}, x = 1, z = 1}`:              `"entites" is not one of the fields*`,
		`moveGroup{entities = {}, x = 1, z = 1}`:             "No things are named*",
		`moveGroup{entities = world.self(), x = 1, z = 1}`:   "entities cannot be read: it is not a list.",
		`moveGroup{entities = {7}, x = 1, z = 1}`:            "entities cannot be read: its entry 1 is neither*",
		`moveGroup{within = {x = 1, z = 1}, x = 1, z = 1}`:   "within cannot be read: write it as*",
		`moveGroup{x = 1}`:                                   "target cannot be read: its z is not a number.",
		`moveGroup{x = 0/0, z = 1}`:                          "target cannot be read*",
		`moveGroup{x = 9000, z = 1}`:                         "*MaxGroupMeters (2048).",
		`setRoutine{places = {}}`:                            "Places is empty*",
		`setRoutine{places = {{x = 1, z = 1, wait = 2}}}`:    `*"wait" is not one of the fields*`,
		`setRoutine{places = {{x = 1, z = 1}, {z = 1}}}`:     "*in its entry 2, its x is not a number.",
		`setRoutine{places = {{1, 1, 1, waitSeconds = -1}}}`: "Places[0].WaitSeconds must be 0 or more.",
	} {
		y.run("print(world." + call + ")")
		y.prints("nil " + want)
	}
	y.run(`for _, id in ipairs(world.followers()) do print(select(2, world.moveGroup{entities = {id}, x = 1020, z = 1200})) end`)
	y.prints("1", "You are at MaxOrdersPerPlayer (1).*")
}

func TestAMachinesOwnPiecesAreUnderIt(t *testing.T) {
	y := newYard(t, "")
	cart := y.ada.Design("Pony", 1, `"Components":{`+mobile+`}`)
	y.machine = y.ada.Build(y.ada.Design("Stable", 1, fmt.Sprintf(`"Components":{"computer":{}},"Includes":[
		{"BlueprintId":"%v","Offset":{"X":3,"Y":0,"Z":0}},{"BlueprintId":"%[1]v","Offset":{"X":5,"Y":0,"Z":0}}]`, cart)),
		1040, 1040)
	y.run(`print(select(2, world.moveGroup{entities = world.followers(), x = 1040, z = 1090}))`)
	y.prints("2")
}

func TestAChangeOfOwnerEndsFollowingForGood(t *testing.T) {
	y := newYard(t, "")
	carts := y.lead(3, 1020, 1020)
	count := func(want string) {
		t.Helper()
		y.run(`print(#world.followers())`)
		y.prints(want)
	}
	y.handOver(carts[0], y.ada, y.bob)
	count("2")
	y.handOver(carts[0], y.bob, y.ada)
	count("2")
	y.run(fmt.Sprintf(`print(world.stopGroup{entities = {"%v"}})`, carts[0]))
	y.prints("nil *is not under this machine*")
	y.ada.Must(&wire.SetFollowers{Machine: y.machine, Members: testworld.These(carts...)})
	count("3")
	y.handOver(y.machine, y.ada, y.bob)
	y.handOver(y.machine, y.bob, y.ada)
	count("0")
}

func TestACallWaitsForFollowersThatAreAsleepAndForgetsThoseThatAreGone(t *testing.T) {
	y := newYard(t, usable)
	carts := y.lead(200, 2000, 1008)
	for _, id := range carts[:70] {
		y.ada.Must(&wire.DemolishEntity{Entity: id})
	}
	y.ada.Carts(1, 9000, 9000) // so that some ground stays in the store
	y.run(`events.on("use", function() print(select(2, world.moveGroup{x = 2000, z = 1300})) end)`)
	y.Restart()
	y.Step(5)
	if _, inMemory := y.World.Lookup(carts[199]); inMemory {
		t.Fatal("they are not asleep")
	}
	y.use(y.bob)
	y.Seconds(2)
	y.prints("130")
	reads := 0
	y.Reads.Read = func() (world.Passes, error) {
		reads++
		return 0, nil
	}
	y.run(`print(#world.followers())`)
	if y.prints("130"); reads > 0 {
		t.Errorf("those that are gone took %d more reads", reads)
	}
}

func TestAScriptsFetchingIsBounded(t *testing.T) {
	y := newYard(t, "")
	far := slices.Concat(y.ada.Carts(1, 5000, 5000), y.ada.Carts(1, 9000, 9000))
	y.ada.Must(&wire.SetFollowers{Machine: y.machine, Members: testworld.These(far...)})
	y.run(`events.on("use", print); schedule.after(1, function() print(world.followers()) end)`)
	y.Set("Transport.RegionWakesPerMinute=1")
	y.Restart()
	y.Seconds(2)
	y.prints("nil *RegionWakesPerMinute*")

	y.Restart()
	y.Step(5)
	y.Reads.Read = func() (world.Passes, error) { return 60 * world.PassesPerSecond, nil }
	y.Seconds(scripting.MaxFetchSeconds + 2)
	y.prints("nil *MaxFetchSeconds (30)")
}

func TestAScriptThatOrdersThousandsEveryTickIsMadeToWait(t *testing.T) {
	for _, source := range []string{
		`schedule.every(0.05, function() print(select(2, world.moveGroup{x = 1050, z = 1400})) end)`,
		`while true do print(select(2, world.moveGroup{entities = world.followers(), x = 1050, z = 1400})) end`,
	} {
		y := newYard(t, "")
		y.lead(5000, 1020, 1020)
		y.run(source)
		y.Seconds(5)
		if orders := strings.Fields(y.Printed(y.machine)); len(orders) > 1 || y.last().Error != "" {
			t.Errorf("in 5 s it gave the orders %v, and is %+v", orders, y.last())
		}
		y.Seconds(10)
		if orders := strings.Fields(y.Printed(y.machine)); !slices.Equal(orders, []string{"5000"}) {
			t.Errorf("in 10 s more it gave the orders %v", orders)
		}
	}
}
