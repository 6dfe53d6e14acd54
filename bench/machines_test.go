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

// steady does 202 instructions each second, and prints how many ticks late it is, if it is.
const steady = `
local due, sum = world.time() + 1, 0
schedule.every(1, function()
  for i = 1, 19 do sum = sum + i % 7 end
  local late = math.floor((world.time() - due) * 20 + 0.5)
  due = due + 1 + math.floor(late / 20)
  if late > 0 then print(late) end
end)`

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
func BenchmarkMachines(b *testing.B) {
	for b.Loop() {
		s := newScene(b, populate.Plan{}, "World.Terrain=Flat", "Transport.ActionBurst=100000",
			"Transport.ActionsPerSecond=100000")
		w := s.Loop.World
		var good []components.EntityID
		for owner := range steadyOwners {
			good = append(good, s.machines(s.join(fmt.Sprint("steady", owner)), owner, steady, steadyProcesses/steadyOwners)...)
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
		bystander, answers, restarts := s.join("bystander"), make(chan time.Duration, *ticks), 0
		s.beforeTick = func() {
			for _, r := range bad {
				if len(w.Processes.On(r.machine)) == 0 {
					restarts++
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
		p50, p99, _ := s.run()
		must(b, s.Store.Wait())
		latest, waits := 0, make([]time.Duration, *ticks)
		for _, id := range good {
			e, _ := w.Lookup(id)
			if len(w.Processes.On(id)) != 1 {
				b.Fatalf("a well-behaved process has ended: %+v", w.Machine(e).Ended)
			}
			for _, line := range w.Machine(e).Output {
				late, err := strconv.Atoi(line.Text)
				must(b, err)
				latest = max(latest, late)
			}
		}
		for i := range waits {
			waits[i] = <-answers
		}
		slices.Sort(waits)
		record(b, "p50-ms", milliseconds(p50))
		record(b, "p99-ms", milliseconds(p99), guide(25))
		record(b, "latest-timer-ticks", float64(latest), guide(2))
		record(b, "bystander-p99-ms", milliseconds(waits[(len(waits)-1)*99/100]))
		record(b, "restarts", float64(restarts))
		record(b, "resident-MB", s.residentBytes()/1e6)
		s.close()
	}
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
