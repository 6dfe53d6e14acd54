package sandbox

import (
	"strings"
	"testing"

	"go.uber.org/goleak"
)

func (s *script) wakeFirst(results ...Value) {
	s.Wake(s.asleep[0], results...)
	s.asleep = s.asleep[1:]
}

// fillWithSleepers calls the global f until it fails.
func (s *script) fillWithSleepers() (last Outcome) {
	for last = s.finish(); last.Status != Failed && len(s.asleep) < 1000; last = s.finish() {
		s.StartGlobal("f")
	}
	return last
}

func TestOthersRunWhileAnExecutionSleeps(t *testing.T) {
	s := started(newHost(t), untimed(), compiled(t, `local n, co = 1
		function other() n = n + 1 print(coroutine.status(co), coroutine.running(), coroutine.resume(co)) end
		co = coroutine.create(function() local t = {"kept"} coroutine.yield(t, pcall(host.sleep)) end)
		local _, t, ok, a, b = coroutine.resume(co)
		print(t[1], ok, a, b, n)`))
	defer s.Close()
	if outcome := s.finish(); outcome.Status != Asleep || s.Busy() {
		t.Fatalf("%+v", outcome)
	}
	s.StartGlobal("other")
	s.finish()
	s.Measure()
	s.wakeFirst(String("a"), Number(2))
	s.finish()
	if got := s.output.String(); got != "normal\tnil\tfalse\tcannot resume normal coroutine\nkept\ttrue\ta\t2\t2\n" {
		t.Error(got)
	}
}

func TestWakingRenewsTheLimitsOfAnExecution(t *testing.T) {
	s := started(newHost(t), untimed(), compiled(t, `for _ = 1, 3 do
			for _ = 1, 600000 do end for _ = 1, 25 do local _ = ("x"):rep(200000) end host.sleep()
		end
		while true do end`))
	defer s.Close()
	for range 3 {
		if outcome := s.finish(); outcome.Status != Asleep {
			t.Fatalf("%+v", outcome)
		}
		s.wakeFirst()
	}
	if outcome := s.finish(); !strings.Contains(outcome.Message, "main.lua:4: the script ran more instructions") {
		t.Errorf("%+v", outcome)
	}
}

func TestSleepersAreChargedWhatTheyHoldAndEndWithTheirState(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for name, body := range map[string]string{
		"nothing":                  `host.sleep()`,
		"a string":                 `local s = ("x"):rep(100000) host.sleep()`,
		"a buffer":                 `(("x"):rep(100000) .. "y"):gsub("y", function() host.sleep() end)`,
		"calls that have returned": `local function g(n) if n > 0 then pcall(g, n - 1) end end g(190) host.sleep()`,
		"calls":                    `local function g(n) return n > 0 and 1 + g(n - 1) or host.sleep() end g(900)`,
		"coroutines":               `local function g(n) return n > 0 and coroutine.wrap(g)(n - 1) or host.sleep() end g(150)`,
		"protected calls":          `local function g(n) return n > 0 and pcall(g, n - 1) or host.sleep() end g(69)`,
		"metamethods": `local function g(n) return n > 0 and
			tostring(setmetatable({}, {__tostring = function() return g(n - 1) end})) or host.sleep() end g(106)`,
	} {
		host, limits := newHost(t), untimed()
		limits.RetainedBytes = 4 << 20
		before := liveHeapAndStacks()
		s := started(host, limits, compiled(t, "function f() "+body+" print('woke') end"))
		last := s.fillWithSleepers()
		held := liveHeapAndStacks() - before
		if !strings.Contains(last.Message, "MaxLuaMemoryBytes") || held > limits.RetainedBytes*5/4 {
			t.Errorf("%d sleepers with %s hold %d bytes, and the last gave %+v", len(s.asleep), name, held, last)
		}
		s.Close()
		if host.Close(); s.output.Len() > 0 {
			t.Errorf("a sleeper with %s ran as it was closed", name)
		}
	}
}

func TestAHostWorksOnAfterACrash(t *testing.T) {
	host := newHost(t)
	s := started(host, untimed(), compiled(t, "coroutine.resume(coroutine.create(function() host.crash() end))"))
	func() {
		defer s.Close()
		defer func() {
			if _, ok := recover().(*Crash); !ok {
				t.Error("resume caught the host's panic")
			}
		}()
		s.finish()
	}()
	next := started(host, untimed(), compiled(t, "return"))
	defer next.Close()
	if outcome := next.Step(); outcome.Status != Finished {
		t.Errorf("the next script gave %+v", outcome)
	}
}

// BenchmarkSleep goes round 5,000 processes that each sleep in a loop.
func BenchmarkSleep(b *testing.B) {
	host, program, all := newHost(b), compiled(b, `while true do host.sleep() end`), make([]*script, 5000)
	before := liveHeapAndStacks()
	for i := range all {
		all[i] = started(host, DefaultLimits(), program)
		defer all[i].Close()
		all[i].mustFinish(b)
	}
	held := liveHeapAndStacks() - before
	for i := 0; b.Loop(); i++ {
		s := all[i%len(all)]
		s.wakeFirst()
		s.mustFinish(b)
	}
	b.ReportMetric(float64(held)/float64(len(all)), "B/process")
	b.ReportMetric(float64(all[0].Measure()), "measured-B/process")
}
