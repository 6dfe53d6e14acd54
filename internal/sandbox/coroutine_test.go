package sandbox

import (
	"strings"
	"testing"
)

func TestAClosureKeepsOnlyItsOwnVariableOfADroppedCoroutine(t *testing.T) {
	host, program := newHost(t), compiled(t, `kept = {}
		for i = 1, 60 do
			kept[i] = coroutine.wrap(function()
				local big, n = ("x"):rep(100000), i
				coroutine.yield(function() return n end)
			end)()
		end`)
	before, s := liveHeapAndStacks(), started(host, untimed(), program)
	defer s.Close()
	outcome := s.finish()
	if held := liveHeapAndStacks() - before; outcome.Status != Finished || held > 1<<20 || s.Measure() > 50_000 {
		t.Errorf("it gave %+v, holds %d bytes, and is measured at %d", outcome, held, s.Measure())
	}
}

func TestACoroutineLastsBetweenExecutionsAndDiesWithOne(t *testing.T) {
	s := started(newHost(t), untimed(), compiled(t, `
		local co = coroutine.create(function() for i = 1, 2 do coroutine.yield(i) end while true do end end)
		function step() print(coroutine.resume(co)) end`))
	defer s.Close()
	s.finish()
	for range 4 {
		s.StartGlobal("step")
		if s.Step(); s.Busy() {
			s.Abandon()
		}
	}
	if got := s.output.String(); got != "true\t1\ntrue\t2\nfalse\tcannot resume dead coroutine\n" {
		t.Error(got)
	}
}

func TestAThreadIsNotData(t *testing.T) {
	got := transcript(newHost(t), untimed(), `print(json.encode{coroutine.create(function() end)})`)
	if !strings.Contains(got, "the value at [1] is a thread, which is not data") {
		t.Error(got)
	}
}

func TestOSReadsTheHostsClock(t *testing.T) {
	got := transcript(newHost(t), untimed(), `print(os.time(), os.clock(), os.date(), os.date("*t").yday)`)
	if got != "90061\t90061.5\tFri Jan  2 01:01:01 1970\t2\n" {
		t.Error(got)
	}
}

// BenchmarkCoroutine's ns/instruction shows whether each kind of work is charged what it takes.
func BenchmarkCoroutine(b *testing.B) {
	const generator = `local function f(n) if n > 0 then return 1 + f(n - 1) end while true do coroutine.yield(1) end end
		local step = coroutine.wrap(f) `
	for _, c := range []section{
		{"switch", generator + `host.hold(function() for _ = 1, 1000 do step(0) end end)`},
		{"switch 100 calls deep", generator + `host.hold(function() for _ = 1, 1000 do step(100) end end)`},
		{"create", generator + `host.hold(function() for _ = 1, 1000 do coroutine.wrap(f)(0) end end)`},
		{"date", `host.hold(function() for _ = 1, 1000 do os.date("%c %U") end end)`},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, instructions := started(newHost(b), DefaultLimits(), compiled(b, c.source)), 0
			defer s.Close()
			s.mustFinish(b)
			for b.Loop() {
				s.StartCallback(s.held[0])
				instructions += s.mustFinish(b)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/1000, "ns/op")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(instructions), "ns/instruction")
		})
	}
}
