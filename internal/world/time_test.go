package world_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

const day = 24 * 60 * 60 * components.TicksPerSecond

// cart makes less than it draws: it stands for 100 s and goes for 50.
const cart = `"Components":{"movement":{"SpeedMetersPerSecond":0.5},"energy_producer":{"Watts":100},"energy_consumer":{"Watts":300},"energy_storage":{"CapacityJoules":10000}}`

// busyDay sets many things going while the clock stands still, and returns them.
func busyDay(t *testing.T, sets ...string) (*testworld.Player, []components.EntityID) {
	r := testworld.New(t, append([]string{"World.Terrain=Natural", "World.Speed=0"}, sets...)...)
	ada := r.Join("ada")
	bush, spring := r.Wild(components.NaturalBush), r.Wild(components.NaturalSpring)
	sapling := bush
	for o := range r.World.Terrain.Objects(-300, -300, 300, 300) {
		if o.Kind == components.NaturalTree && o.Maturity < sapling.Maturity {
			sapling = o
		}
	}
	deck := `{"Name":"Deck","Parts":[{"Position":{"X":0,"Y":-1,"Z":0},"Scale":{"X":32,"Y":2,"Z":8}}]}`
	deckID := ada.Must(&wire.CreateBlueprint{Design: []byte(deck)}).Design.ID
	aloft := func(id components.BlueprintID, x, y, z float64) components.EntityID {
		return r.EntityOf(ada.Must(&wire.SpawnBlueprint{BlueprintID: id, At: &wire.Place{X: x, Y: &y, Z: z}})).ID
	}
	z := 100.0
	for r.World.Terrain.BiomeAt(4400, z) != components.BiomeGrassland {
		z += 512
	}
	for x := 3000.0; x < 4400; x += 32 { // a causeway over three regions, and then a drop
		aloft(deckID, x, 600, z)
	}
	wain, robot, scout := aloft(ada.Design("Cart", 1, cart), 3000, 600, z+1), aloft(shipped.Robot, 3000, 600, z-1),
		ada.Build(shipped.Robot, 90, 90)
	ids := []components.EntityID{
		bush.ID, spring.ID, sapling.ID, wain, robot, scout, ada.Build(shipped.SolarPanel, -3000, 0),
		ada.Build(ada.Design("Trickle", 1, `"Components":{"energy_producer":{"Watts":7},"energy_storage":{"CapacityJoules":1e8}}`), -6000, 0),
		ada.Build(ada.Design("Beacon", 1, `"Components":{"energy_producer":{"Watts":3},"energy_consumer":{"Watts":10},"energy_storage":{"CapacityJoules":777}}`), 0, 6000),
	}
	ada.Build(shipped.House, 120, 120)
	r.World.Advance(100 * components.TicksPerSecond)
	ada.Must(&wire.MoveEntity{Entity: wain, Target: testworld.At(4300, z+1)})
	ada.Must(&wire.MoveEntity{Entity: robot, Target: testworld.At(4400, z-1)})
	ada.Must(&wire.MoveEntity{Entity: scout, Target: testworld.At(120, 120), Route: true})
	for _, o := range []components.EntityID{bush.ID, spring.ID} {
		at := ada.Inspect(o).Components.Transform.Position
		ada.Stand(at.X+1, at.Z)
		ada.Must(&wire.UseEntity{Entity: o})
	}
	return ada, ids
}

func TestADayEndsTheSameAtAnySpeedAsleepOrNotAndAcrossRestarts(t *testing.T) {
	// The early looks catch things half grown, half full and half way.
	looks := []components.Ticks{3000, 5000, 14_000, 60_000, day}
	live := func(sets []string, advance func(r *testworld.Harness, until components.Ticks)) (seen []components.Entity) {
		ada, ids := busyDay(t, sets...)
		defer ada.Stop()
		for _, until := range looks {
			advance(ada.Harness, until)
			ada.SetSpeed(components.SpeedPaused)
			for _, id := range ids {
				seen = append(seen, ada.Inspect(id))
			}
		}
		return seen
	}
	want := live([]string{"World.KeepAwake=true"}, func(r *testworld.Harness, until components.Ticks) {
		for r.World.Now() < until {
			if r.World.Advance(1); r.World.Now()%1000 == 0 {
				r.Step(1)
			}
		}
	})
	last := want[len(want)-9:]
	for i, goal := range map[int]float64{3: 4300, 4: 4400, 5: 120} {
		if set := last[i].Components; set.Transform.Position.X != goal {
			t.Errorf("%s ended at %v with %+v", last[i].Name, set.Transform.Position, set.Movement)
		}
	}
	if full, slow := last[6].Components.EnergyStorage, last[7].Components.EnergyStorage; full.Joules != 3.6e6 ||
		full.NetWatts != 0 || slow.Joules != 7*86400 {
		t.Errorf("the batteries hold %+v and %+v", full, slow)
	}
	for _, restartEvery := range []int{0, 3} {
		random := rand.New(rand.NewPCG(1, 2))
		got := live(drowsy, func(r *testworld.Harness, until components.Ticks) {
			for passes := 1; r.World.Now() < until; passes++ {
				r.World.SetSpeed(components.SpeedFastest)
				r.Step(1)
				if restartEvery > 0 && (passes < 20 && passes%restartEvery == 0 || passes%400 == 0) {
					if random.IntN(2) == 0 {
						r.Restart()
					} else {
						r.Recover(r.Wreck(random))
					}
				}
			}
		})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("restarting every %d passes:\n%s", restartEvery, diff)
		}
	}
}

var regionLine = regexp.MustCompile(`msg=region x=10 z=0 state=(\w+) reason=(\w+)`)

func transitions(r *testworld.Harness) string {
	var found []string
	for _, match := range regionLine.FindAllStringSubmatch(r.Log.Take(), -1) {
		found = append(found, match[1]+" "+match[2])
	}
	return strings.Join(found, ", ")
}

func TestADueEventWakesItsRegionOnceAcrossRestartsAndCrashes(t *testing.T) {
	for _, how := range []string{"running", "restart", "crash"} {
		r := testworld.New(t, drowsy...)
		r.Join("ada").Build(shipped.SolarPanel, 5376, 256)
		interrupt := func() {
			if r.Seconds(6); how == "restart" {
				r.Restart()
			} else if how == "crash" {
				r.Recover(r.Wreck(rand.New(rand.NewPCG(1, 2))))
			}
		}
		interrupt()
		r.World.Advance(8900 * components.TicksPerSecond)
		r.Log.Take()
		if interrupt(); transitions(r) != "" {
			t.Errorf("%s: it woke early", how)
		}
		r.World.Advance(200 * components.TicksPerSecond)
		interrupt()
		interrupt()
		if got, want := transitions(r), "Dormant EventDue, Active EventDue, Dormant Idle, Unloaded Evicted"; got != want {
			t.Errorf("%s: %s, want %s", how, got, want)
		}
	}
}

func TestACompositeIsOneCircuitAndIsRightAfterAMonthAsleep(t *testing.T) {
	r := testworld.New(t, drowsy...)
	ada := r.Join("ada")
	include := func(id components.BlueprintID, x int) string {
		return fmt.Sprintf(`{"BlueprintId":"%v","Offset":{"X":%d,"Y":0,"Z":0}}`, id, x)
	}
	motor := ada.Design("Motor", 1, `"Components":{"movement":{},"energy_consumer":{"Watts":500}}`)
	alone := ada.Build(motor, 5376, 256)
	ada.Refused(&wire.MoveEntity{Entity: alone, Target: testworld.At(5000, 0)}, wire.Conflict, "has no power")
	built := ada.Must(&wire.SpawnBlueprint{At: testworld.At(5376, 256), BlueprintID: ada.Design("Works", 1,
		`"Includes":[`+include(motor, 256)+","+include(shipped.SolarPanel, -256)+`]`)})
	pieces := r.EntityOf(built).Components.Group.Pieces
	r.SetSpeed(components.SpeedPaused)
	r.Seconds(6)
	r.Log.Take()
	// It fills for 9,000 s and runs for 36,000. This is 57 rounds, a filling and half a run.
	r.World.Advance(built.Ticks + 30*day - r.World.Now())
	if r.Seconds(1); transitions(r) != "" {
		t.Errorf("a circuit that goes round woke its region")
	}
	if drawing, stored := ada.Inspect(pieces[0]).Components.EnergyConsumer,
		ada.Inspect(pieces[1]).Components.EnergyStorage; !drawing.Powered || stored.Joules != 1.8e6 ||
		stored.NetWatts != -100 {
		t.Errorf("%+v and %+v", drawing, stored)
	}
}
