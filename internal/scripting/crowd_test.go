package scripting_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const farSighted = `"sensor":{"RangeMeters":64}`

// spiral places things about the yard, each nearer than the last, from 45 m to 5 m.
func spiral(count int) func(int) (x, z float64) {
	return func(i int) (x, z float64) {
		meters := 45 - 40*float64(i)/float64(count)
		return 1008 + meters*math.Cos(float64(i)), 1008 + meters*math.Sin(float64(i))
	}
}

func walkerOf(p *testworld.Player, entityType string) components.BlueprintID {
	text := fmt.Appendf(nil, `{"Name":%q,"EntityType":%[1]q,"Parts":[{"Id":"box"}],"Components":{"computer":{},%s}}`,
		entityType, mobile)
	return p.Must(&wire.CreateBlueprint{Design: text}).Design.ID
}

// crowded is a yard in which bob has put three crowds' worth of ants and bees.
func crowded(t *testing.T, sets ...string) *yard {
	t.Helper()
	const count = 3 * world.CrowdThings
	y := newYard(t, farSighted, sets...)
	y.bob.Crowd(count, spiral(count), walkerOf(y.bob, "ant"), walkerOf(y.bob, "bee"))
	return y
}

func TestAStrangersCrowdSlowsALookAndDoesNotEndIt(t *testing.T) {
	y := crowded(t, "Limits.MaxLuaInstructionsPerExecution=700000")
	y.run(`for _ = 1, 150 do assert(#world.nearby() == 100) end print("done")`)
	y.Step(140)
	y.prints()
	y.Step(20)
	y.prints("done")
}

func TestALookInACrowdFindsTheNearest(t *testing.T) {
	y := crowded(t)
	y.ada.Crowd(1, func(int) (x, z float64) { return 1068, 1008 }, walkerOf(y.ada, "ant"))
	y.run(`local bees = world.nearby{type = "Bee", limit = 40}
		for i, bee in ipairs(bees) do assert(math.abs(bee.distance - 5 - (2 * i - 1) * 40 / 3072) < 0.002) end
		print(#bees, world.nearest{type = "ant", owner = ADA}.distance, world.nearest().name, #world.nearby{limit = 0})`)
	y.Step(5)
	y.prints("40 60 ada 0")

	e, _ := y.World.Lookup(y.machine)
	y.World.HandOver(e, y.bob.Owner())
	if got := y.World.LabelOf(e).Owner; got != y.bob.Owner() {
		t.Errorf("what was handed over is looked for as %v's", got)
	}

	at, byType := place(y.ada, y.machine), func(who world.Label) (string, bool) { return who.Type, true }
	around := y.World.Around(at, 64, world.Sought{Made: true, Most: 100, Kind: byType})
	// Two bodies and the machine leave 97 places, which is 49 each for ants and bees.
	if len(around.Found) != 101 || around.Passed["ant"] != 1537-49 || around.Passed["bee"] != 1536-49 {
		t.Errorf("it described %d, and passed over %v", len(around.Found), around.Passed)
	}
}

func TestASensorFollowsABoundedCrowdAndStillSeesPeople(t *testing.T) {
	y := crowded(t)
	y.bob.Stand(1108, 1008)
	y.run(`local n = 0
		events.on("sensed", function(thing) n = n + 1 if thing.name == "bob" then print(n) end end)`)
	y.Seconds(60)
	y.bob.Stand(1068, 1008)
	y.Seconds(1)
	y.prints(fmt.Sprint(world.CrowdThings + 1))
}

func TestALocalLineInACrowdReachesOnlyThoseWhoCanHear(t *testing.T) {
	y := crowded(t)
	y.run(`events.on("chat", function(_, _, text) print(text) end)`)
	y.Join("far").Stand(1068, 1008)
	if near := y.World.Hearers(place(y.ada, y.machine), 48); len(near) != 3 {
		t.Errorf("%d things are looked at, for two bodies and a machine", len(near))
	}
	y.bob.Must(&wire.Say{Scope: components.ChatLocal, Text: "hello"})
	y.Step(2)
	y.prints("hello")
}

func TestPublicLinesWaitInOrderUntilTheQueueIsFull(t *testing.T) {
	y := newYard(t, usable, "Chat.PlayerBurst=100")
	y.run(`local heard = {}
		events.on("chat", function(_, _, text) heard[#heard + 1] = text end)
		events.on("use", function() print(#heard, heard[1], heard[#heard]) end)`)
	for i := range 40 {
		y.bob.Ask(&wire.Say{Text: fmt.Sprint("line", i)}, func(wire.Result) {})
	}
	y.use(y.bob)
	y.Step(3)
	y.prints("32 line0 line31")
}

// BenchmarkInACrowd is the pass in which one call is made among 160,000 walkers of 16 types.
func BenchmarkInACrowd(b *testing.B) {
	const count = 160_000
	r := testworld.New(b, "Limits.MaxLuaInstructionsPerExecution=1000000000")
	ada := r.Join("ada")
	machine := ada.Machine(1008, 1008, farSighted)
	ada.Stand(1010, 1008)
	var designs []components.BlueprintID
	for i := range 16 {
		designs = append(designs, walkerOf(ada, fmt.Sprint("kind", i)))
	}
	ada.Crowd(count, spiral(count), designs...)
	longest := func(name string, begin func()) {
		b.Run(name, func(b *testing.B) {
			var runs []time.Duration
			for b.Loop() {
				r.Sleep(time.Minute)
				begin()
				var worst time.Duration
				for range 22 {
					began := time.Now()
					r.Step(1)
					worst = max(worst, time.Since(began))
				}
				runs = append(runs, worst)
			}
			slices.Sort(runs)
			b.ReportMetric(float64(runs[len(runs)/2].Microseconds()), "pass-µs")
		})
	}
	script := func(body string) func() {
		return func() { ada.Run(machine, "schedule.after(0.5, function() "+body+" end)") }
	}
	longest("nothing", script(""))
	longest("nearby", script("world.nearby()"))
	longest("nearest of no such type", script(`world.nearest{type = "unicorn"}`))
	longest("sensor", script(`events.on("sensed", function() events.off("sensed") end)`))
	line := &wire.Say{Scope: components.ChatLocal, Text: "hello"}
	longest("local line", func() { ada.Ask(line, func(wire.Result) {}) })
	ada.Must(&wire.CreateAgent{Name: "Tin", Script: `function think() return {thinkAgainIn = 1} end`})
	longest("thought", func() {})
}
