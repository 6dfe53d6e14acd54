package agent_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/agent"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestARetriedThoughtHasWhatWasHeard(t *testing.T) {
	k := newKeeper(t, `function think(w) if w.trigger == "spoken" then print(#w.heard) error("no") end end`)
	k.Seconds(1)
	k.Must(&wire.Say{Text: "one"})
	k.Step(25)
	k.prints("1", "*no", "1", "*no")
}

func TestReprogrammingClearsAFailureWhileScriptsAreOff(t *testing.T) {
	k := newKeeper(t, `function think() error("no") end`)
	if k.Seconds(6); k.record().State != components.AgentFailed {
		t.Fatalf("it is %v", k.record().State)
	}
	k.Set("World.Scripts=false")
	k.Restart()
	k.reprogram(`function think(w) print(w.trigger) end`)
	k.Set("World.Scripts=true")
	k.Restart()
	k.Seconds(1)
	k.prints("restarted")
}

func TestAPlanHoldsNoMoreTextThanItsBrainMay(t *testing.T) {
	k := newKeeper(t, `function think() end`, "Limits.MaxLuaMemoryBytes=200000")
	k.reprogram(`local long = ("-"):rep(60000)
		function think(w)
			local write = {kind = "program_entity", entity = w.self.body, path = "/a.lua", source = long}
			local say = {kind = "say", text = "done"}
			if w.trigger == "reprogrammed" then return {actions = {write, write, write, write, say}} end
		end`)
	var refused []bool
	for _, outcome := range k.record().Results {
		if outcome.Error != "" && !strings.Contains(outcome.Error, "MaxLuaMemoryBytes (200000)") {
			t.Error(outcome.Error)
		}
		refused = append(refused, outcome.Error != "")
	}
	if !slices.Equal(refused, []bool{false, false, false, true, false}) {
		t.Errorf("it came to %v", k.record().Results)
	}
}

func TestSlowStepsAreTakenOneAtATimeAndAfterOtherPlayers(t *testing.T) {
	const brain = `local say = {kind = "say", text = "hi"} function think() return {actions = {say, say, say}} end`
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	var made []*world.Agent
	for i, p := range []*testworld.Player{ada, ada, ada, ada, bob} {
		asked := &wire.CreateAgent{Name: "Tin" + string(rune('a'+i)), Script: "function think() end"}
		made = append(made, r.World.Agents.ByOwner(p.Must(asked).Agent.Owner))
	}
	r.Step(2)
	var steps string
	agents := agent.New(r.World, func(a *world.Agent, _ action.Action) (wire.Result, bool) {
		if steps += a.Name[3:]; a.Master == ada.ID {
			r.Sleep(20 * time.Millisecond)
		}
		return wire.Result{Success: true}, true
	})
	defer agents.Close()
	for _, a := range made {
		body, _ := r.World.Lookup(a.Body)
		r.World.EditDisk(r.World.Machine(body), disk.Edit{world.BrainPath: {Kind: disk.File, Text: brain}})
	}
	for range 4 {
		agents.Run(5 * time.Millisecond)
		steps += "|"
	}
	if want := "|a|eeeb|c|"; steps != want {
		t.Errorf("the steps were %s, want %s", steps, want)
	}
}
