package scripting_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/scripting"
	"github.com/throng/throng/internal/wire"
)

// The sandbox's own tests hold pure Lua to its limits. These are the runaways that need a world.
func TestEachRunawayEndsWithANamedLimitBesideABystander(t *testing.T) {
	const instructions, memory = "MaxLuaInstructionsPerExecution", "MaxLuaMemoryBytes"
	for source, limit := range map[string]string{
		`while true do pcall(function() while true do end end) end`:                       instructions,
		`local t={} schedule.every(0, function() t[#t+1]=("x"):rep(10000) end)`:           memory,
		`local function f(t) schedule.after(0, function() f({t, S:upper()}) end) end f()`: memory,
		`while true do world.nearby{} end`:                                                instructions,
		`while true do world.heightAt(math.random(1e4), 0) end`:                           instructions,
		`while true do world.moveTo(math.random(900, 1100), 1000) end`:                    instructions,
		`while true do world.setPart("box", {offset = {0, math.random(), 0}}) end`:        instructions,
		`while true do world.show{label = "a", text = S} end`:                             instructions,
		`while true do world.say(S) end`:                                                  instructions,
		`while true do world.ask(BOB, S, {S}) world.offer(BOB, {cake = 1}) end`:           instructions,
		`while true do fs.write("/a", S) end`:                                             instructions,
		`while true do fs.append("/a", "x") end`:                                          instructions,
		`while true do fs.list("/") end`:                                                  instructions,
		`while true do print(S) end`:                                                      "Max",
		`events.on("x", type) while true do events.emit("x", {S}) end`:                    instructions,
		`while true do schedule.cancel(schedule.after(1e9, print)) end`:                   instructions,
		`while true do events.on("x", print) events.off("x") end`:                         instructions,
		`while true do pcall(require, "none") end`:                                        instructions,
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			y := newYard(t, mobile+","+stocked, "Limits.MaxLuaInstructionsPerExecution=200000")
			lamp := y.bob.Build(shipped.Lamp, 1008, 1014)
			y.run(`local S = ("x"):rep(60000) ` + source)
			for lit, passes := true, 0; y.last().State != components.ProcessFailed; passes++ {
				before := y.World.Pass()
				y.bob.Must(&wire.UseEntity{Entity: lamp})
				if lit = !lit; y.World.Pass() != before+1 || (y.Entities()[lamp].Components.PartStates == nil) != lit ||
					passes > 300 {
					t.Fatalf("after %d passes the bystander's lamp is late, or the runaway is still %+v", passes, y.last())
				}
			}
			if !strings.Contains(y.last().Error, limit) || !strings.Contains(y.last().Error, "/main.lua:1:") {
				t.Errorf("it ended with %q", y.last().Error)
			}
		})
	}
}

func TestAPlayersManyRunawaysDelayNobodyElse(t *testing.T) {
	y := newYard(t, "", "Limits.LuaMillisecondsPerTick=1")
	for i := range 60 {
		y.bob.Run(y.bob.Machine(1000, 990+float64(i)/4, ""), `schedule.every(0, function() for i = 1, 4e5 do end end)`)
	}
	y.run(`local last, n = world.time(), 0
		schedule.every(0, function() if world.time() - last > 0.06 then print("late") end last, n = world.time(), n + 1 if n == 30 then print("done") end end)`)
	y.Step(30)
	y.prints("done")
}

func TestMemoryIsHeldForAPlayerAndForTheWorld(t *testing.T) {
	for _, limit := range []string{"MaxLuaMemoryBytesPerPlayer", "MaxLuaMemoryBytesTotal"} {
		y := newYard(t, "", "Limits."+limit+"=1500000")
		const hoard = `t = {} for i = 1, 12 do t[i] = ("x"):rep(50000) .. i end events.on("x", print) print("kept")`
		var last components.EntityID
		for i := range 3 {
			last = y.ada.Machine(1000, 1000+2*float64(i), "")
			y.ada.Run(last, hoard)
			y.Step(5)
		}
		if got := y.Printed(last); !strings.Contains(got, limit+" (1500000)") || y.Stats().ScriptBytes > 1_500_000 {
			t.Errorf("the third hoarder gave %q, and %d bytes are held", got, y.Stats().ScriptBytes)
		}
	}
}

func TestAProcessCannotCreepPastItsOwnersLimit(t *testing.T) {
	y := newYard(t, "", "Limits.MaxLuaMemoryBytesPerPlayer=300000")
	y.run(`local t = {} schedule.every(0, function() t[#t + 1] = ("x"):rep(4000) .. #t end)`)
	most := 0
	for range 300 {
		y.Step(1)
		most = max(most, y.Stats().ScriptBytes)
	}
	if got := y.Printed(y.machine); !strings.Contains(got, "MaxLuaMemoryBytesPerPlayer") || most > 300_000*9/8 {
		t.Errorf("it gave %q, after holding %d bytes", got, most)
	}
}

func TestWritingIsRationedByPlayer(t *testing.T) {
	y := newYard(t, "")
	y.run(`local S, n = ("x"):rep(60000), 0 schedule.every(0, function() n = n + 1 for i = 1, 3 do fs.write("/" .. i, S .. n) end end)`)
	before := y.Store.Stats().Bytes
	y.Step(100)
	if wrote := int(y.Store.Stats().Bytes - before); wrote > 100*scripting.WriteBytesPerTick+2*scripting.WriteBurstBytes ||
		wrote < 50*scripting.WriteBytesPerTick {
		t.Errorf("it wrote %d bytes in 100 ticks", wrote)
	}
}
