package bench

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/wire"
)

const (
	steadyProcesses, steadyOwners   = 5000, 20
	runawayProcesses, runawayOwners = 50, 5
)

// steady does so many rounds each second, and prints how many ticks late it is, if it is.
const steady = `
local due, sum = world.time() + 1, 0
schedule.every(1, function()
  for i = 1, %d do sum = sum + i %% 7 end
  local late = math.floor((world.time() - due) * 20 + 0.5)
  due = due + 1 + math.floor(late / 20)
  if late > 0 then print(late) end
end)`

// These rounds make a callback of 136 instructions, and one of 531.
const spreadRounds, bunchedRounds = 19, 98

var runaways = []string{
	`while true do pcall(function() while true do end end) end`,
	`local function f() return f() end f()`,
	`local function f() return 1+f() end f()`,
	`local s="x" while true do s=s..s end`,
	`return ("x"):rep(1e10)`,
	`local S=("x"):rep(60000) return S:gsub(".",S)`,
	`local t while true do local n={} n.p=t t=n end`,
	`return ("a"):rep(40):match(("a*"):rep(20).."b")`,
	`local S=("x"):rep(60000) while S<=S do end`,
	`local t={} schedule.every(0, function() t[#t+1]=("x"):rep(1000) end)`,
}

// BenchmarkMachines is well-behaved processes beside runaways that are restarted as they end, and a bystander.
// It runs twice: with timers that start as their machines are built, and with all of them ringing in one tick.
func BenchmarkMachines(b *testing.B) {
	for b.Loop() {
		spread := runMachines(b, spreadRounds, false)
		record(b, "p50-ms", milliseconds(spread.p50))
		record(b, "p99-ms", milliseconds(spread.p99), guide(25))
		record(b, "latest-timer-ticks", float64(spread.latestTicks), guide(2))
		record(b, "bystander-p99-ms", milliseconds(spread.bystanderP99))
		record(b, "restarts", float64(spread.restarts))
		record(b, "resident-MB", spread.residentBytes/1e6)
		together := runMachines(b, bunchedRounds, true)
		record(b, "bunched-p99-ms", milliseconds(together.p99), guide(25))
		record(b, "bunched-latest-timer-ticks", float64(together.latestTicks), guide(2))
	}
}

type machineFigures struct {
	p50, p99, bystanderP99 time.Duration
	latestTicks, restarts  int
	residentBytes          float64
}

func runMachines(b *testing.B, rounds int, bunched bool) (figures machineFigures) {
	s := newScene(b, populate.Plan{}, "World.Terrain=Flat", "Transport.ActionBurst=100000",
		"Transport.ActionsPerSecond=100000")
	defer s.close()
	w, source := s.Loop.World, fmt.Sprintf(steady, rounds)
	if bunched {
		// Timers that start while the world is paused start in one tick. Each process prints which.
		w.SetSpeed(0)
		source += " print(world.time())"
	}
	var good []components.EntityID
	for owner := range steadyOwners {
		good = append(good, s.machines(s.join(fmt.Sprint("steady", owner)), owner, source, steadyProcesses/steadyOwners)...)
	}
	if bunched {
		starts := s.firstLines(good)
		if len(starts) != 1 {
			b.Fatalf("the timers started at %v", starts)
		}
		w.SetSpeed(1)
	}
	type runaway struct {
		owner   action.Caller
		machine components.EntityID
	}
	var bad []runaway
	for owner := range runawayOwners {
		caller := s.join(fmt.Sprint("runaway", owner))
		for i := range runawayProcesses / runawayOwners {
			bad = append(bad, runaway{caller, s.machines(caller, steadyOwners+owner, runaways[i%len(runaways)], 1)[0]})
		}
	}
	bystander, answers := s.join("bystander"), make(chan time.Duration, *ticks)
	s.beforeTick = func() {
		for _, r := range bad {
			if len(w.Processes.On(r.machine)) == 0 {
				figures.restarts++
				s.Loop.Act(r.owner, &wire.StartScript{Entity: r.machine}, func(wire.Result) {})
			}
		}
		asked := time.Now()
		s.Loop.Act(bystander, &wire.StopEntity{}, func(wire.Result) { answers <- time.Since(asked) })
	}
	for _, id := range good { // being built is not part of the scenario
		e, _ := w.Lookup(id)
		w.Machine(e).Output = nil
	}
	figures.p50, figures.p99, _ = s.run()
	must(b, s.Store.Wait())
	for _, id := range good {
		e, _ := w.Lookup(id)
		if len(w.Processes.On(id)) != 1 {
			b.Fatalf("a well-behaved process has ended: %+v", w.Machine(e).Ended)
		}
		for _, line := range w.Machine(e).Output {
			late, err := strconv.Atoi(line.Text)
			must(b, err)
			figures.latestTicks = max(figures.latestTicks, late)
		}
	}
	waits := make([]time.Duration, *ticks)
	for i := range waits {
		waits[i] = <-answers
	}
	slices.Sort(waits)
	figures.bystanderP99, figures.residentBytes = waits[(len(waits)-1)*99/100], s.residentBytes()
	return figures
}

// firstLines ticks until each of some machines has printed, and counts them by their first lines.
func (s *scene) firstLines(machines []components.EntityID) map[string]int {
	const mostTicks = 10 * components.TicksPerSecond
	w, lines, waited := s.Loop.World, map[string]int{}, 0
	for _, id := range machines {
		e, _ := w.Lookup(id)
		for ; len(w.Machine(e).Output) == 0; s.tick() {
			if waited++; waited > mostTicks {
				s.b.Fatalf("a process has printed nothing in %d ticks: %+v", waited, w.Machine(e).Ended)
			}
		}
		lines[w.Machine(e).Output[0].Text]++
	}
	return lines
}

// join registers a player with no connection.
func (s *scene) join(loginName string) action.Caller {
	_, token := account.NewToken(time.Now())
	s.await(1, func(reply loop.Reply) { s.Loop.Do(action.Caller{}, action.Register(loginName, token), reply) })
	return action.Caller{Player: s.Loop.World.Accounts.ByName(loginName).ID}
}

// await ticks until some actions have succeeded.
func (s *scene) await(count int, ask func(loop.Reply)) (results []wire.Result) {
	answered := make(chan wire.Result, count)
	for ask(func(result wire.Result) { answered <- result }); len(answered) < count; {
		s.tick()
	}
	for range count {
		if results = append(results, <-answered); !results[len(results)-1].Success {
			s.b.Fatal(results[len(results)-1].Error)
		}
	}
	return results
}

// machines builds things that run a script, on a plot of their owner's.
func (s *scene) machines(owner action.Caller, plot int, source string, count int) (ids []components.EntityID) {
	text := fmt.Appendf(nil, `{"Name":"Machine","Parts":[{}],"Components":{"computer":{},"script":{"ScriptPath":"/main.lua","AutoStart":true}},
		"Scripts":[{"Path":"/main.lua","Source":%q}]}`, source)
	design := s.await(1, func(reply loop.Reply) {
		s.Loop.Act(owner, &wire.CreateBlueprint{Design: text}, reply)
	})[0].Design.ID
	for _, result := range s.await(count, func(reply loop.Reply) {
		for i := range count {
			s.Loop.Act(owner, &wire.SpawnBlueprint{
				BlueprintID: design, At: &wire.Place{X: float64(100 + 40*plot + i%16*2), Z: float64(100 + i/16*2)},
			}, reply)
		}
	}) {
		doc, err := codec.DecodeEntity(result.Entity)
		must(s.b, err)
		ids = append(ids, doc.ID)
	}
	return ids
}
