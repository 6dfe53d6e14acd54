package scripting_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

func TestSleepWorksWhereverAScriptRuns(t *testing.T) {
	y := newYard(t, usable)
	y.run(`function nap(where) local at = os.clock() assert(schedule.sleep(1)) print(where, math.floor(os.clock() - at + 0.01)) end
		nap("top") pcall(nap, "pcall")
		fs.write("/slow.lua", "nap('module')") require("slow")
		for n in coroutine.wrap(function() nap("coroutine") coroutine.yield(7) end) do print(n) end
		table.sort({1, 2}, function() if not sorted then sorted = true nap("sort") end end)
		schedule.after(0, function() nap("timer") events.emit("x") end)
		events.on("x", function() nap("event") events.off("x") end)`)
	y.Seconds(9)
	y.prints("top 1", "pcall 1", "module 1", "coroutine 1", "7", "sort 1", "timer 1", "event 1")
	if last := y.last(); last.State != components.ProcessFinished {
		t.Errorf("with nothing left to wait for, it is %+v", last)
	}
}

func TestASleeperKeepsItsProcessAliveAndListening(t *testing.T) {
	y := newYard(t, usable)
	y.run(`local uses = 0
		events.on("use", function() uses = uses + 1 local n = uses print("use", n) schedule.sleep(3 - n) print("done", n) end)
		schedule.after(3, function() print("timer", schedule.cancel(0), schedule.cancel()) events.off("use") end)
		schedule.sleep(5) print("woke", uses)`)
	y.use(y.bob)
	y.use(y.ada)
	y.Seconds(4)
	y.prints("use 1", "use 2", "done 2", "done 1", "timer false false")
	if last := y.last(); last.State != components.ProcessWaiting {
		t.Errorf("asleep, it is %+v", last)
	}
	y.Seconds(1)
	y.prints("woke 2")
}

func TestALoopThatSleepsRunsForEverAndOnceAPass(t *testing.T) {
	y := newYard(t, "", "Limits.MaxLuaInstructionsPerExecution=20000")
	y.run(`local last = -1
		for n = 1, 100 do
			assert(os.clock() > last) last = os.clock()
			for _ = 1, 1000 do end
			schedule.sleep(0)
		end
		print("done")`)
	y.Step(90)
	y.prints()
	y.Step(12)
	y.prints("done")
}

func TestSleepAndOSFollowTheWorldsSpeed(t *testing.T) {
	y := newYard(t, "")
	y.run(`local at = os.time() schedule.sleep(60)
		print(os.difftime(os.time(), at) >= 60, os.clock() == world.time(), os.date("%F %H:%M"))`)
	y.SetSpeed(0)
	y.Step(200)
	y.SetSpeed(10)
	y.Step(110)
	y.prints()
	y.Step(15)
	y.prints("true true 1970-01-01 00:01")
}

func TestASleeperEndsWithItsProcessAndStartsAgainFromTheTop(t *testing.T) {
	y := newYard(t, "")
	y.run(`fs.append("/log", "start ") pcall(schedule.sleep, 5) fs.append("/log", "woke ") schedule.sleep(5) fs.append("/log", "late")`)
	y.Seconds(2)
	y.Restart()
	y.Seconds(6)
	y.ada.Must(&wire.StopScript{Entity: y.machine})
	y.Seconds(10)
	if got := y.ada.File(y.machine, "/log"); got != "start start woke " || y.Stats().ScriptBytes != 0 {
		t.Errorf("it wrote %q, and %d bytes are held", got, y.Stats().ScriptBytes)
	}
}

func TestAnErrorAfterWakingEndsEverySleeper(t *testing.T) {
	y := newYard(t, "")
	y.run("schedule.after(0, function() schedule.sleep(2) print('late') end)\nschedule.sleep(1) error('woke')")
	y.Seconds(3)
	y.prints("*/main.lua:2: woke")
}

func TestASleeperWakesOnlyWithPower(t *testing.T) {
	y := newYard(t, `"energy_producer":{"Watts":10},"energy_consumer":{"Watts":20},"energy_storage":{"CapacityJoules":100}`)
	for e, _ := y.World.Lookup(y.machine); !y.World.Powered(e); {
		y.Step(1)
	}
	y.run(`for n = 1, 1e9 do assert(world.energy().powered) fs.write("/n", n) schedule.sleep(1) end`)
	y.Seconds(60)
	if n, _ := strconv.Atoi(y.ada.File(y.machine, "/n")); n < 25 || n > 38 || y.last().State != components.ProcessWaiting {
		t.Errorf("powered half the time, it woke %d times in 60 s, and is %+v", n, y.last())
	}
}

func TestSleepersCountAsTimersAndRefuseInWords(t *testing.T) {
	y := newYard(t, "", "Limits.MaxScheduledEventsPerScript=2")
	y.run(`print(schedule.sleep(-1)) print(schedule.sleep()) print(events.wait("")) print(events.wait("x", 0/0))
		print(events.wait("x", 1, 5))
		events.on("go", function()
			print(events.wait("never"))
			print(schedule.sleep(1)) print(schedule.after(1, print))
		end)
		events.emit("go") events.emit("go") schedule.sleep(100)`)
	y.Step(3)
	const delay, full = "nil a delay must be*", "nil this script already has 2 *MaxScheduledEventsPerScript"
	y.prints(delay, delay, "nil an event needs a name", delay, "nil *must be an id or a thing", full, full, full)
}

func TestSleepersAreHeldToTheirOwnersMemory(t *testing.T) {
	y := newYard(t, "", "Limits.MaxLuaMemoryBytesPerPlayer=300000")
	y.run(`schedule.every(0, function() schedule.sleep(1e6) end)`)
	y.Step(40)
	if got := y.last().Error; !strings.Contains(got, "MaxLuaMemoryBytesPerPlayer") {
		t.Errorf("it ended with %q", got)
	}
}

func TestEachConversationWaitsForItsOwnAnswer(t *testing.T) {
	y := newYard(t, usable)
	y.run(`events.on("use", function(who)
			local from, option = events.wait("answer", 10, assert(world.ask(who, "Tea?", {"Yes", "No"})))
			print(world.nameOf(who), from == who, option)
		end)`)
	y.use(y.ada)
	y.use(y.bob)
	y.bob.Answer("No")
	y.Step(2)
	y.prints("bob true 2")
	y.Seconds(10)
	y.prints("ada false nil")
}

func TestWaitHearsChatAndNobodyCanPoseAsAnother(t *testing.T) {
	y := newYard(t, "")
	y.run(`events.emit("x", ADA) print(events.wait("x", 0.1, BOB))
		events.emit("y", BOB) print(events.wait("y", 0.1, BOB))
		events.emit("z", 7) print((events.wait("z", nil, world.self())))
		for _ = 1, 2 do print((select(3, events.wait("chat", nil, BOB)))) end`)
	y.Seconds(1)
	y.ada.Must(&wire.Say{Text: y.bob.Owner().String()})
	y.bob.Must(&wire.Say{Text: "one"})
	y.bob.Must(&wire.Say{Text: "two"})
	y.Step(2)
	y.prints("nil", "nil", "7", "one", "two")
}

func TestWaitHearsASensor(t *testing.T) {
	y := newYard(t, `"sensor":{"RangeMeters":20}`)
	y.bob.Stand(1100, 1008)
	y.run(`local id = "` + y.bob.Body.String() + `" print(events.wait("sensed", nil, id).name)`)
	y.Seconds(2)
	y.prints()
	y.bob.Stand(1012, 1008)
	y.Seconds(1)
	y.prints("bob")
}

func TestAnEventGoesBeforeATimeoutOfTheSamePass(t *testing.T) {
	y := newYard(t, mobile)
	y.run(`world.moveTo(1000, 1008) print(events.wait("arrived", 5) == world.self().id)`)
	y.SetSpeed(1000)
	y.Step(3)
	y.prints("true")
}

func TestLuasOwnLibrariesCanBeRequiredUnlessAFileHasTheName(t *testing.T) {
	y := newYard(t, "")
	y.run(`fs.write("/lib/math.lua", "return 'mine'") fs.write("/slow.lua", "schedule.sleep(1)")
		print(require("os") == os, require("coroutine") == coroutine, require("math"), os.execute, os.getenv)
		schedule.after(0.5, function() print(pcall(require, "slow")) end) require("slow")`)
	y.Seconds(2)
	y.prints("true true mine nil nil", "false *is asleep in its top level")
}
