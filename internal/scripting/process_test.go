package scripting_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestAProcessLivesWhileItWaitsForSomething(t *testing.T) {
	y := newYard(t, "")
	for source, want := range map[string]components.LuaProcessState{
		`print(1)`: components.ProcessFinished, `events.on("x", print)`: components.ProcessWaiting,
		`schedule.after(9, print)`:                     components.ProcessWaiting,
		`schedule.after(0, print)`:                     components.ProcessFinished,
		`schedule.cancel(schedule.every(1, print))`:    components.ProcessFinished,
		`events.on("x", print) events.off("x", print)`: components.ProcessFinished,
		`for i = 1, 1e5 do end`:                        components.ProcessRunning,
		`schedule.every(0, error)`:                     components.ProcessFailed,
	} {
		if y.run(source); y.last().State != want {
			t.Errorf("%s is %+v, and not %v", source, y.last(), want)
		}
	}
}

func TestStartingIsRefusedByName(t *testing.T) {
	y := newYard(t, "", "Limits.MaxLuaProcessesPerPlayer=6", "Limits.MaxScriptedRegionsPerPlayer=2",
		"Limits.MaxScriptSizeBytes=900")
	refused := func(id components.EntityID, path string, code wire.Code, kind components.ScriptError, words string) {
		t.Helper()
		if got := y.ada.Refused(&wire.StartScript{Entity: id, Path: path}, code, words).ScriptError; got != kind {
			t.Errorf("%q is %v, and not %v", words, got, kind)
		}
	}
	y.ada.Must(&wire.ProgramEntity{Entity: y.machine, Path: "/bad", Source: "\nx = = 1"})
	y.ada.Must(&wire.ProgramEntity{Entity: y.machine, Path: "/big", Source: strings.Repeat(" ", 901)})
	refused(y.ada.Body, "/a", wire.Invalid, components.ScriptNoComputer, "no computer")
	refused(y.machine, "/a", wire.NotFound, components.ScriptNotFound, "There is no /a")
	refused(y.machine, "/bad", wire.Invalid, components.ScriptSyntax, "/bad:2:")
	refused(y.machine, "/big", wire.OverLimit, components.ScriptTooLarge, "MaxScriptSizeBytes (900)")
	refused(y.ada.Machine(990, 990, `"energy_consumer":{"Watts":5}`), "/a", wire.Conflict, components.ScriptUnpowered,
		"no power")
	y.run(`events.on("x", print)`)
	for range 3 {
		y.ada.Must(&wire.StartScript{Entity: y.machine, Path: "/main.lua"})
	}
	refused(y.machine, "/main.lua", wire.OverLimit, components.ScriptTooManyProcesses, "MaxLuaProcessesPerComputer (4)")
	y.ada.Build(shipped.Lamp, 3000, 0)
	if found := y.ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.Lamp, At: testworld.At(5000,
		0)}).Findings; len(found) != 1 || !strings.Contains(found[0].Message, "MaxScriptedRegionsPerPlayer (2)") {
		t.Errorf("a lamp in a third region gave %+v", found)
	}
	refused(y.ada.Build(shipped.Lamp, 3002, 0), "", wire.OverLimit, components.ScriptTooManyProcesses,
		"MaxLuaProcessesPerPlayer (6)")
}

func TestMachinesThatWalkApartAreHeldToTheRegionLimit(t *testing.T) {
	y := newYard(t, mobile, "Limits.MaxScriptedRegionsPerPlayer=1")
	y.ada.Build(shipped.Lamp, 1000, 1000)
	y.run(`events.on("x", print) world.moveTo(1040, 1008)`)
	y.Seconds(6)
	y.prints("*MaxScriptedRegionsPerPlayer (1).")
}

func TestACounterOutlivesRestartsCrashesAndIdleRegions(t *testing.T) {
	y := newYard(t, "", "World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1")
	y.ada.Stand(0, 0)
	y.bob.Stand(0, 0)
	y.run(`fs.append("/starts", "s")
		schedule.every(0, function() local n = (fs.read("/a") or 0) + 1 fs.write("/a", n) fs.write("/b", n) end)`)
	count := func() int {
		a, _ := strconv.Atoi(y.ada.File(y.machine, "/a"))
		if b, _ := strconv.Atoi(y.ada.File(y.machine, "/b")); b != a+1 { // reading takes a pass
			t.Fatalf("the files are %d and %d", a, b)
		}
		return a
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 8 {
		before := count()
		if y.Tick(); round%2 == 0 {
			y.Restart()
		} else {
			y.Recover(y.Wreck(random))
		}
		y.Seconds(5) // with nobody there
		if after, starts := count(), y.ada.File(y.machine, "/starts"); after < before+90 || after > before+104 ||
			len(starts) != round+2 {
			t.Fatalf("in round %d it went from %d to %d, and has started %d times", round, before, after, len(starts))
		}
	}
}

func TestMachinesThatMessageEachOtherForEverOutliveARestartAndCanBeSwitchedOff(t *testing.T) {
	y := newYard(t, "")
	other := y.ada.Machine(1010, 1010, "")
	const echo = `local function ping() for i = 1, 3 do events.send(%q, "ping") end end
		events.on("ping", function() fs.write("/heard", world.time()) ping() end) schedule.after(0.2, ping)`
	y.ada.Run(other, fmt.Sprintf(echo, y.machine))
	y.run(fmt.Sprintf(echo, other))
	for _, on := range []bool{true, false, true} {
		y.Set(fmt.Sprint("World.Scripts=", on))
		y.Restart()
		y.Seconds(1)
		heard := y.ada.File(other, "/heard")
		if y.Seconds(1); (y.ada.File(other, "/heard") != heard) != on {
			t.Errorf("with scripts %v, it last heard at %s and then at %s", on, heard, y.ada.File(other, "/heard"))
		}
		if !on {
			y.ada.Refused(&wire.StartScript{Entity: other, Path: "/main.lua"}, wire.Unavailable, "World.Scripts is false")
		}
	}
}

func TestAThousandPeriodsThroughPausesAndSpeedsNeverDriftOrDouble(t *testing.T) {
	y := newYard(t, "")
	y.run(`local start, last, n = world.time(), 0, 0
		schedule.every(0.73, function()
			local since = world.time() - start
			local beat = math.floor(since / 0.73 + 1e-6)
			if beat ~= last + 1 or since - beat * 0.73 > 0.5 then print("wrong", beat, last, since) end
			last, n = beat, n + 1
			if n == 1000 then print("done", beat) end
		end)`)
	for start := y.World.Now(); y.World.Now() < start+14_700; {
		for _, speed := range []components.SimulationSpeed{10, 0, 1} {
			y.SetSpeed(speed)
			y.Step(37)
		}
	}
	y.prints("done 1000")
}

func TestMissedBeatsAreSkipped(t *testing.T) {
	y := newYard(t, "")
	y.run(`schedule.every(1, function() print("beat") end)`)
	y.SetSpeed(1000)
	y.Step(1)
	y.SetSpeed(0)
	y.Step(50)
	y.prints("beat", "beat")
}

func TestScheduleAndEventsRefuseInTheirOwnWords(t *testing.T) {
	y := newYard(t, "")
	y.run(`print(schedule.after(1, 2)) print(schedule.after(-1, print)) print(schedule.every(0/0, print)) print(events.on(" ", print))
		for i = 1, 32 do assert(schedule.after(1e300, print)) end print(schedule.after(1, print))
		for i = 1, 64 do assert(events.on("x", print)) end print(events.on("x", print))
		for _, name in ipairs{"use", "answer", "chat", "traded", "declined", "arrived", "blocked", "sensed"} do
			assert(not events.emit(name) and not events.send(world.self(), name))
		end
		print(events.emit("answer"))`)
	y.Step(3)
	y.prints("nil schedule expects a function", "nil a delay must be a non-negative number of seconds",
		"nil a delay must be*", "nil an event needs a name",
		"nil this script already has 32 scheduled callbacks, which is the limit MaxScheduledEventsPerScript",
		"nil *MaxHandlersPerScript (64)", "nil only the world raises answer")
}

func TestEventsGoNextPassWithinRangeAndRights(t *testing.T) {
	y := newYard(t, "")
	near, shut, far := y.bob.Machine(1012, 1008, usable), y.bob.Machine(1004, 1008, ""), y.bob.Machine(1020, 1008, usable)
	y.bob.Run(near, `events.on("hello", function(data, from, owner) print(data.n, from, world.nameOf(owner)) end)`)
	y.run(fmt.Sprintf(`local at = world.time() events.on("again", function(n) print(n, world.time() > at) end) events.emit("again", 7)
		print(events.send(%q, "hello", {n = 1})) print(events.send(%q, "hello")) print(events.send(%q, "hello"))`, near, shut, far))
	y.prints("true", "nil That needs Use on*", "nil There is no * within 8 m of this.", "7 true")
	if got := y.Printed(near); got != fmt.Sprintf("1\t%v\tada", y.machine) {
		t.Errorf("the neighbour got %q", got)
	}
}

func TestAScriptWaitsWhileItsMachineHasNoPower(t *testing.T) {
	y := newYard(t, `"energy_producer":{"Watts":10},"energy_consumer":{"Watts":20},"energy_storage":{"CapacityJoules":100}`)
	e, _ := y.World.Lookup(y.machine)
	for !y.World.Powered(e) {
		y.Step(1)
	}
	y.run(`n = 0 schedule.every(1, function() assert(world.energy().powered) n = n + 1 fs.write("/n", n) end)`)
	y.Seconds(60)
	if n, _ := strconv.Atoi(y.ada.File(y.machine, "/n")); n < 25 || n > 38 || y.last().State != components.ProcessWaiting {
		t.Errorf("powered half the time, it ran %d times in 60 s, and is %+v", n, y.last())
	}
}

func TestOutputReachesOnlyThoseWhoReadItAndStillMay(t *testing.T) {
	y := newYard(t, "")
	y.ada.Must(&wire.GrantAccess{
		To: "bob", Permissions: components.PermitProgram, AccessSubject: wire.AccessSubject{Entity: y.machine},
	})
	y.run(`for i = 1, 300 do print(i) end schedule.every(0, function() print(("é"):rep(600)) end)`)
	y.Step(5)
	watcher := y.bob.Watch(false)
	sent := func() bool {
		y.Step(4)
		testworld.News[*wire.ScriptOutput](watcher)
		y.Step(4)
		return len(testworld.News[*wire.ScriptOutput](watcher)) > 0
	}
	if sent() {
		t.Errorf("output came unasked")
	}
	if kept := y.bob.Must(&wire.ReadMachine{Entity: y.machine}).Machine.Output; len(kept) != 200 ||
		len(kept[199].Text) != 1024+len("…") || !sent() {
		t.Errorf("%d lines are kept, or none came", len(kept))
	}
	if y.ada.Must(&wire.RevokeAccess{To: "bob", AccessSubject: wire.AccessSubject{Entity: y.machine}}); sent() {
		t.Errorf("output came after a revoke")
	}
}

func TestHandingOverStopsScriptsAndWithdrawsTheirOffers(t *testing.T) {
	y := newYard(t, usable+","+stocked)
	y.run(`events.on("use", function(who) world.offer(who, {cake = 5}) end)`)
	y.use(y.ada)
	offer := y.ada.Question()
	y.ada.Must(&wire.TransferOwnership{Entity: y.machine, To: "bob"})
	y.bob.Answer("Yes")
	y.ada.Refused(&wire.AnswerPrompt{PromptID: offer.PromptID, Option: 1}, wire.NotFound, "No question")
	y.Restart()
	if alive := y.bob.Must(&wire.ReadMachine{Entity: y.machine}).Machine.Processes; len(alive) > 0 {
		t.Errorf("%+v is still there", alive)
	}
}
