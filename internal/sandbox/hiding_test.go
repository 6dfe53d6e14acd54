package sandbox

import (
	"runtime"
	"strings"
	"testing"
)

func TestAMethodsObjectIsCountedWhileItsIndexRuns(t *testing.T) {
	got := transcript(newHost(t), untimed(), `
		local mt, root, fresh, o = {}
		local function keep(self) fresh.before, root, fresh = self, fresh, nil end
		mt.__index = function(t)
			t, o = nil, nil
			fresh = setmetatable({before = false, string.rep("x", 250000)}, mt)
			return keep
		end
		for i = 1, 20 do
			o, root = root or setmetatable({}, mt), nil
			o:m()
		end`)
	if !strings.Contains(got, "MaxLuaMemoryBytes") {
		t.Errorf("5 MB were kept: %s", got)
	}
}

func liveHeapAndStacks() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc + stats.StackInuse)
}

func TestAParkedScriptHoldsNoMoreThanItIsMeasuredAt(t *testing.T) {
	for name, source := range map[string]string{
		"in frames that have returned": `
			local function down(n)
				if n > 0 then down(n - 1) return end
				local big = string.rep("x", 240000)
				local function f() return big end
				f()
			end
			for i = 30, 1, -1 do down(i * 3) end
			print("in") while true do end`,
		"in nested iterators": `
			local n = 0
			local function it()
				n = n + 1
				if n < 990 then for _ in it do end else print("in") while true do end end
			end
			it()`,
	} {
		host, program, limits := newHost(t), compiled(t, source), untimed()
		limits.RetainedBytes = 4 << 20
		before := liveHeapAndStacks()
		s := started(host, limits, program)
		for s.output.Len() == 0 {
			if outcome := s.Step(); outcome.Status != Parked {
				t.Fatalf("%s: %+v", name, outcome)
			}
		}
		measured := s.Measure()
		if held := liveHeapAndStacks() - before; held > measured+400_000 {
			t.Errorf("%s it holds %d bytes, and is measured at %d", name, held, measured)
		}
		s.Close()
	}
}
