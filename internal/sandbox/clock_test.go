package sandbox

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTheClockEndsASlice(t *testing.T) {
	limits := DefaultLimits()
	limits.SliceTime = time.Nanosecond
	s := started(newHost(t), limits, compiled(t, "while true do pcall(function() while true do end end) end"))
	defer s.Close()
	if outcome := s.Step(); outcome.Status != Parked || outcome.Instructions >= limits.SliceInstructions {
		t.Errorf("%+v", outcome)
	}
}

func TestStallsEndSlicesAndNeverTheExecution(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := NewHost(Library[*script]{Print: func(*script, string) { time.Sleep(time.Minute) }})
		defer host.Close()
		s := started(host, DefaultLimits(), compiled(t, "for _ = 1, 1000 do print() for _ = 1, 100 do end end"))
		defer s.Close()
		outcome, parked := s.Step(), 0
		for ; outcome.Status == Parked; outcome = s.Step() {
			parked++
		}
		if outcome.Status != Finished || parked != 1000 {
			t.Errorf("after %d slices it gave %+v", parked, outcome)
		}
	})
}

// No clock ends an execution, so an instruction that does much work must be charged for it.
func TestAnInstructionIsChargedForTheSizeOfItsData(t *testing.T) {
	const data = `local S = ("x"):rep(60000) local copy, longer, many = S:upper():lower(), S .. "x", {S:byte(1, 7000)}
		local function pass(n, ...) if n > 0 then return pass(n - 1, ...) end end
		local function give(n) if n > 0 then return 1, give(n - 1) end return unpack(many) end
		local function idle(...) while true do coroutine.yield() end end `
	host := newHost(t)
	cost := func(source string) (instructions int) {
		s := started(host, untimed(), compiled(t, data+source))
		defer s.Close()
		for s.Busy() {
			instructions += s.Step().Instructions
		}
		return instructions
	}
	base := cost("")
	for source, isDear := range map[string]bool{
		"pass(100, unpack(many))": true, "pass(100, 1, 2, 3)": false, "give(100)": true,
		"local f = coroutine.wrap(idle) f(unpack(many)) for _ = 1, 100 do f() end": true,
		"local f = coroutine.wrap(idle) f(1, 2, 3) for _ = 1, 100 do f() end":      false,
		"for _ = 1, 50 do os.date(S) end":                                          true,
		"for _ = 1, 100 do os.date('%c') end":                                      false,
		"for _ = 1, 100 do local _ = S == copy end":                                true,
		"for _ = 1, 100 do local _ = S == S and S ~= longer end":                   false,
	} {
		if got := cost(source) - base; got > 40_000 != isDear {
			t.Errorf("%s was charged %d", source, got)
		}
	}
}
