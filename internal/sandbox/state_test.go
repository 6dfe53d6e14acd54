package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.uber.org/goleak"
)

//nolint:lll // a raw string cannot be broken
func TestAScriptSeesOnlyItsOwnState(t *testing.T) {
	host := newHost(t)
	transcript(host, untimed(), `x, string.rep, host.echo, getmetatable("").__index, math.pi = 1, nil, nil, {}, 3 setmetatable(_G, {__index = print})`)
	const look = `print(x, ("a"):rep(2), host.echo(1), math.pi > 3, getmetatable(_G), getmetatable(print), getmetatable(1))
		for name in ("dofile loadfile load loadstring getfenv setfenv module collectgarbage io debug package newproxy"):gmatch("%S+") do
			assert(_G[name] == nil, name)
		end
		for name in pairs(os) do assert(name == "time" or name == "clock" or name == "date" or name == "difftime", name) end`
	if got := transcript(host, untimed(), look); got != "nil\taa\t1\ttrue\tnil\tnil\tnil\n" {
		t.Error(got)
	}
}

func TestEveryKindOfWriteToTheLibraryStaysInItsState(t *testing.T) {
	host := newHost(t)
	const look = `for _, library in ipairs{_G, string, table, math, coroutine, os, host} do
		for name, v in pairs(library) do print(name, type(v), library[name] == v, library.new, library[2]) end
	end`
	want := transcript(host, untimed(), look)
	for _, write := range []string{
		`t[next(t)] = 1`, `t[next(t)] = nil`, `t.new = 1`, `t[2] = 1 t[1] = 1`, `rawset(t, next(t), 1)`,
		`for i = 1, 100 do t[-i] = i end`, `for name in next, t do t[name] = nil end`,
	} {
		source := `local next, rawset = next, rawset for _, t in ipairs{string, table, math, coroutine, os, host, _G} do ` + write + ` end`
		if failure := transcript(host, untimed(), source); failure != "" || transcript(host, untimed(), look) != want {
			t.Errorf("%s failed or reached another state: %s", write, failure)
		}
	}
}

func TestWhatACallHasDroppedIsNotHeld(t *testing.T) {
	s := started(newHost(t), untimed(), compiled(t, `local function f() local a, b = 1, ("x"):rep(200000) end
		f() while true do end local a, b, c, d`))
	defer s.Close()
	s.Step()
	if s.Measure() > 200_000 {
		t.Errorf("it holds %d bytes", s.Measure())
	}
}

func TestParkedExecutionsTakeTurnsAndLeaveNoGoroutine(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	host := newHost(t)
	defer host.Close()
	program := compiled(t, `local n = 0
		host.hold(function() n = n + 1 return n end)
		while true do pcall(table.sort, {1, 2}, function() while true do n = n + 1 seen = n end end) end`)
	var all []*script
	for range 2 * maxIdleThreads {
		all = append(all, started(host, untimed(), program))
	}
	for range 3 {
		for _, s := range all {
			if outcome := s.Step(); outcome.Status != Parked || outcome.Instructions > untimed().SliceInstructions+10 {
				t.Fatalf("%+v", outcome)
			}
		}
	}
	first, _ := all[0].Global("seen").Int()
	for _, s := range all[:maxIdleThreads] {
		s.Abandon()
		s.StartCallback(s.held[0])
		s.finish()
		if n, _ := s.Result().Int(); first == 0 || n != first+1 && n != first+2 {
			t.Errorf("it had counted to %d, and goes on with %d", first, n)
		}
	}
	for _, s := range all {
		s.Close()
	}
}

func TestARaisedInstructionLimitCanBeUsed(t *testing.T) {
	const sorts = `for _, order in ipairs{false, function(a, b) return a < b end} do
		local list = {}
		for i = 1, 30000 do list[i] = math.random() end
		table.sort(list, order or nil)
		for i = 2, #list do assert(list[i - 1] <= list[i]) end
	end`
	const garbage = `local s = ("x"):rep(60000) for _ = 1, 500 do local _ = s .. "y" end`
	host := newHost(t)
	for _, source := range []string{sorts, garbage} {
		if transcript(host, DefaultLimits(), source) == "" {
			t.Errorf("the shipped limits are enough for %s", source)
		}
		if got := transcript(host, LimitsFor(10_000_000), source); got != "" {
			t.Errorf("%s gave %s", source, got)
		}
	}
}

func TestAnAllowanceNamesItsLimitAndReleasingFreesMemory(t *testing.T) {
	s := started(newHost(t), untimed(), compiled(t, `local t = {} host.hold(function() return t end) for i = 1, 1e9 do t[i] = ("x"):rep(999) end`))
	defer s.Close()
	const allowance = 100_000
	s.Allow(allowance, "MaxPerOwner", 5)
	if outcome := s.finish(); outcome.Message != "/main.lua:1: the script holds more memory than MaxPerOwner (5) allows" {
		t.Errorf("%+v", outcome)
	}
	if held := s.Measure(); held < allowance*7/8 || held > allowance*5/4 {
		t.Errorf("it holds %d bytes", held)
	}
	if s.Release(s.held[0]); s.Measure() > allowance/5 {
		t.Errorf("it still holds %d bytes", s.Measure())
	}
}

func TestRequireWaitsForItsModule(t *testing.T) {
	answer, asked := ErrNotReady, 0
	host := NewHost(Library[int]{Require: func(_ int, name string) (*Program, error) {
		asked++
		return compiled(t, map[string]string{"seven": "return 7", "circle": "require 'circle'"}[name]), answer
	}})
	defer host.Close()
	s := &script{State: host.NewState(0, untimed(), 1)}
	defer s.Close()
	s.Start(compiled(t, "return require 'seven' + require 'seven'"))
	if outcome := s.Step(); !outcome.Waiting {
		t.Errorf("%+v", outcome)
	}
	answer = nil
	outcome := s.Step()
	if n, _ := s.Result().Int(); outcome.Status != Finished || outcome.Waiting || n != 14 || asked != 2 {
		t.Errorf("%+v gave %d after %d askings", outcome, n, asked)
	}
	s.Start(compiled(t, "require 'circle'"))
	if outcome := s.finish(); !strings.Contains(outcome.Message, "'circle' requires itself") {
		t.Errorf("%+v", outcome)
	}
	answer = errors.New("no such file")
	s.Start(compiled(t, "\nrequire 'circle'"))
	if outcome := s.finish(); outcome.Message != "/main.lua:2: module 'circle' cannot be loaded: no such file" {
		t.Errorf("%+v", outcome)
	}
}

func TestNoScriptCatchesTheHostsPanic(t *testing.T) {
	s := started(newHost(t), untimed(), compiled(t, "pcall(host.crash) print('caught')"))
	defer func() {
		if crash, ok := recover().(*Crash); !ok || crash.Value != "the host's own fault" || s.output.Len() > 0 {
			t.Errorf("%v, after %q", crash, s.output.String())
		}
		s.Close()
	}()
	s.finish()
}

func TestValuesCrossAsPlainData(t *testing.T) {
	host := newHost(t)
	for expression, want := range map[string]string{
		`json.encode(host.echo{1, nil, {b = true, a = "é\n"}, 0.5})`: `[1,null,{"a":"é\n","b":true},0.5]`,
		`json.encode{json.decode("[]"), {}, {[100] = 1}}`:            `[[],{},{"100":1}]`,
		`json.decode('\239\187\191{"a": [1e2]}\r\n').a[1]`:           "100",
		`json.decode("[1] 2")`:                                       "nil\tnot JSON: more follows the value after byte 3",
		`json.encode{a = {0/0}}`:                                     "nil\tthe value at [\"a\"][1] is not a finite number",
		`json.encode{[1] = 1, ["1"] = 2}`:                            "nil\tthe value has two keys that are spelt 1",
		`host.echo{f = print}`: "nil\tbad argument #1 to 'host.echo' (the value at " +
			"[\"f\"] is a function, which is not data)",
		`json.encode((function(t) t.t = t return t end){})`: "nil\tthe value at [\"t\"] contains itself",
	} {
		if got := transcript(host, untimed(), "print("+expression+")"); got != want+"\n" {
			t.Errorf("%s: got %q, want %q", expression, got, want)
		}
	}
}

// Wherever in a protected call the frames or the values run out, the execution ends by name, or the call is whole.
func TestAProtectedCallAtTheBrinkOfTheStack(t *testing.T) {
	t.Parallel()
	host := newHost(t)
	for limit, sweep := range map[string]struct {
		source      string
		first, last int
	}{
		"MaxLuaCallDepth": {`local function f(n) if n == 0 then try() else f(n - 1) end end f(%d)`, 980, 1000},
		"MaxLuaStackValues": {`local function f(...) try() end
			local function g(...) f(unpack({}, 1, %d)) end
			local function h(...) g(unpack({}, 1, 5000)) end h(unpack({}, 1, 5000))`, 6290, 6380},
	} {
		whole, ended := 0, 0
		for n := sweep.first; n <= sweep.last; n++ {
			const try = `local function try() local ok, v = pcall(type, 1) print(select(2, xpcall(error, type)), ok, v) end `
			if got := transcript(host, untimed(), try+fmt.Sprintf(sweep.source, n)); got == "nil\ttrue\tnumber\n" {
				whole++
			} else if ended++; !strings.HasPrefix(got, "error: /main.lua:") || !strings.Contains(got, limit) {
				t.Errorf("%s at %d: %q", limit, n, got)
			}
		}
		if whole == 0 || ended == 0 {
			t.Errorf("%s: the sweep missed the brink: %d were whole and %d ended", limit, whole, ended)
		}
	}
}
