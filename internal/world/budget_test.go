package world_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// ribbons saves a design of ribbons of 64 points that all cross its origin, and all hang on the first.
func ribbons(p *testworld.Player, count int, draped bool, more string) components.BlueprintID {
	var parts []string
	for i := range count {
		var path []string
		for j := range 64 {
			sin, cos := math.Sincos(float64(i) + 2.4*float64(j))
			path = append(path, fmt.Sprintf(`{"X":%.2f,"Y":0.2,"Z":%.2f}`, 10*sin, 10*cos))
		}
		parts = append(parts, fmt.Sprintf(`{"Id":"p%d","Parent":%q,"Shape":"Ribbon","Draped":%v,"Scale":{"X":0.3,"Y":0.05,"Z":1},"Path":[%s]}`,
			i, map[bool]string{true: "p0"}[i > 0], draped, strings.Join(path, ",")))
	}
	return p.Must(&wire.CreateBlueprint{Design: fmt.Appendf(nil, `{"Name":"Ribbons","Parts":[%s]%s}`,
		strings.Join(parts, ","), more)}).Design.ID
}

// many carries out an action for each of some numbers, with no pass between, and returns the things in the results.
func many(p *testworld.Player, count int, asked func(i int) wire.Action) (ids []components.EntityID) {
	results := make(chan wire.Result, count)
	for i := range count {
		p.Ask(asked(i), func(result wire.Result) { results <- result })
	}
	for len(results) < count {
		p.Step(1)
	}
	for range count {
		if result := <-results; !result.Success {
			panic(result.Error)
		} else if result.Entity != nil {
			ids = append(ids, p.EntityOf(result).ID)
		}
	}
	return ids
}

func pile(p *testworld.Player, id components.BlueprintID, count int, x, z float64) []components.EntityID {
	return many(p, count, func(int) wire.Action { return &wire.SpawnBlueprint{BlueprintID: id, At: testworld.At(x, z)} })
}

// mostWork makes some passes, and returns the work of the one that had most.
func mostWork(r *testworld.Harness, passes int) (most time.Duration) {
	for range passes {
		began := r.World.Work()
		r.Step(1)
		most = max(most, r.World.Work()-began)
	}
	return most
}

func TestRoutesAmongPilesKeepToTheBudgetAndDelayNobodyElse(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	pile(ada, ribbons(ada, 256, false, ""), 100, 1008, 1008)
	pile(ada, shipped.House, 400, 1040, 1008)
	for i := range 8 {
		p := r.Join(fmt.Sprint("pest", i))
		scouts := pile(p, shipped.Robot, action.MaxRoutesPlanning, 1024, 1030)
		many(p, len(scouts), func(j int) wire.Action {
			return &wire.MoveEntity{
				Entity: scouts[j], Target: &wire.Place{X: 1008 + 32*float64(i%2), Y: new(500.0), Z: 1008}, Route: j > 0,
			}
		})
	}
	if most := mostWork(r, 40); most > 2*world.TickWork {
		t.Errorf("a pass had %v of work", most)
	}
	ada.Stand(1100, 1100)
	ada.Must(&wire.MoveEntity{Target: testworld.At(1120, 1100), Route: true})
	r.Step(8)
	if m := ada.Inspect(ada.Body).Components.Movement; !m.Target.Set {
		t.Errorf("the ninth player has not set off: %+v", m)
	}
}

func TestBuildingLoadingAndPosingMakeNoSolids(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	turner := ada.Build(ribbons(ada, 256, false, `,"Components":{"computer":{}}`), 1008, 1008)
	draped := ribbons(bob, 16, true, "")
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()
	pile(bob, draped, 1000, 1040, 1008)
	if each := (heap() - before) / 1000; each > 10_000 {
		t.Errorf("a draped thing holds %d bytes", each)
	}
	ada.Run(turner, `schedule.every(0, function() assert(world.setPart("p0", {rotation = {0, math.random(90), 0}})) end)`)
	r.Restart()
	if most := mostWork(r, 20); most > world.TickWork || len(r.World.Processes.On(turner)) != 1 {
		t.Errorf("a pass had %v of work, and %d processes are left", most, len(r.World.Processes.On(turner)))
	}
}

func TestAWalkerOfAnySpeedGetsOverARegionsBorderAndIsThenLeftAlone(t *testing.T) {
	for _, c := range []struct{ speed, from, to float64 }{{0.005, 1024.002, 0}, {0.005, 1023.998, 2000}, {0.0001, 1024, 0},
		{0.019, 1024.002, 0}} {
		r := testworld.New(t)
		ada := r.Join("ada")
		id := ada.Build(ada.Design("Snail", 1, fmt.Sprintf(`"Components":{"movement":{"SpeedMetersPerSecond":%v}}`, c.speed)),
			c.from, 100)
		ada.Must(&wire.MoveEntity{Entity: id, Target: testworld.At(c.to, 100)})
		r.World.Advance(2000)
		r.Step(1)
		written := r.Store.Stats().Bytes
		r.Seconds(2)
		written = r.Store.Stats().Bytes - written
		if x := ada.Inspect(id).Components.Transform.Position.X; math.Abs(math.Abs(x-c.from)-102*c.speed) > 0.004 ||
			written > 1000 {
			t.Errorf("%+v is at %v, and %d bytes were written for it", c, x, written)
		}
	}
}

func TestAPlayersWalkersHoldFewRegionsAndTakeTurns(t *testing.T) {
	r := testworld.New(t, append(drowsy, "Limits.MaxWalkingRegionsPerPlayer=2")...)
	ada := r.Join("ada")
	var carts []components.EntityID
	for i := range 12 {
		carts = append(carts, ada.Build(shipped.Robot, 5376+1024*float64(i), 256))
		ada.Must(&wire.MoveEntity{Entity: carts[i], Target: testworld.At(5376+1024*float64(i), 316)}) // 20 s
	}
	walking := func(when string, want int) {
		t.Helper()
		if census := r.World.Census(); census.Walkers != want || census.Entities-census.Players != want {
			t.Errorf("%s: %+v", when, census)
		}
	}
	r.Seconds(6)
	walking("unwatched", 2)
	r.Restart()
	r.Seconds(1)
	walking("after a restart", 2)
	watcher := watchAt(t, r, 5376+1024*11, 256)
	r.Seconds(1)
	walking("with one more watched", 3)
	watcher.Detach()
	r.Seconds(90)
	for _, id := range carts {
		if set := ada.Inspect(id).Components; set.Transform.Position.Z != 316 {
			t.Errorf("a walker is at %v with %+v", set.Transform.Position, set.Movement)
		}
	}
}

func TestWalkersOverTheirOwnersShareAreLateButNeverPassAWall(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	crowd := pile(ada, shipped.Robot, 2000, 1100, 1100)
	many(ada, len(crowd), func(i int) wire.Action {
		return &wire.MoveEntity{Entity: crowd[i], Target: testworld.At(1130, 1100)}
	})
	bob.Stand(1100, 1101)
	bob.Must(&wire.MoveEntity{Target: testworld.At(1130, 1101)})
	r.Seconds(2)
	wall := bob.Design("Wall", 10, "")
	bob.Ask(&wire.SpawnBlueprint{BlueprintID: wall, At: testworld.At(1120, 1100)}, func(wire.Result) {})
	if most := mostWork(r, 200); most > 4*world.WalkingWorkPerTick {
		t.Errorf("a pass had %v of work", most)
	}
	all := r.Entities()
	for _, id := range append(crowd, bob.Body) {
		if set := all[id].Components; set.Movement.Blocked.Value.Reason != components.BlockSolid ||
			math.Abs(set.Transform.Position.X-1114.65) > 0.06 {
			t.Fatalf("%s is at %v with %+v", all[id].Name, set.Transform.Position, set.Movement)
		}
	}
}

func TestAChangeThatATickHasNoTimeForStillStopsWalkers(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	wall := ada.Design("Wall", 10, "")
	ada.Stand(1100, 1100)
	ada.Must(&wire.MoveEntity{Target: testworld.At(1130, 1100)})
	r.World.Spend(1_000_000)
	ada.Build(wall, 1120, 1100)
	if set := ada.AtRest(ada.Body).Components; set.Movement.Blocked.Value.Reason != components.BlockSolid ||
		set.Transform.Position.X > 1115 {
		t.Errorf("she is at %v with %+v", set.Transform.Position, set.Movement)
	}
}
