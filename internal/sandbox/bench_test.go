package sandbox

import (
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/throng/throng/internal/sandbox/emit"
)

// lampSource is a process whose callback is of about 200 instructions.
const lampSource = `
local state = {beats = 0, level = 0, readings = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}}
host.hold(function()
  state.beats = state.beats + 1
  local sum = 0
  for _, reading in ipairs(state.readings) do
    if reading > 2 then sum = sum + reading end
  end
  state.level = math.floor(sum / #state.readings + state.beats % 7)
  host.echo({label = "level " .. state.level, lit = state.level > 5})
end)`

// brainSource reads what it is handed, and answers with actions.
//
//nolint:lll // a raw string cannot be broken
const brainSource = `
function think(world)
  local nearest
  for _, thing in ipairs(world.nearby) do
    if thing.type == "Tree" and (not nearest or thing.distance < nearest.distance) then nearest = thing end
  end
  return {actions = {{kind = "move_entity", x = nearest.x, z = nearest.z}}, memory = {last = nearest.id}, thinkAgainIn = 5}
end`

func (s *script) mustFinish(b *testing.B) (instructions int) {
	for s.Busy() {
		outcome := s.Step()
		if instructions += outcome.Instructions; outcome.Status == Failed {
			b.Fatal(outcome.Message)
		}
	}
	return instructions
}

func BenchmarkNewState(b *testing.B) {
	host := newHost(b)
	b.ReportAllocs()
	for b.Loop() {
		host.NewState(nil, DefaultLimits(), 1).Close()
	}
}

// BenchmarkCallback goes round 5,000 processes, so that each is as cold as it would be in a world.
func BenchmarkCallback(b *testing.B) {
	host, program, all := newHost(b), compiled(b, lampSource), make([]*script, 5000)
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for i := range all {
		all[i] = started(host, DefaultLimits(), program)
		all[i].mustFinish(b)
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	b.ReportAllocs()
	instructions := 0
	for i := 0; b.Loop(); i++ {
		s := all[i%len(all)]
		s.StartCallback(s.held[0])
		instructions = s.mustFinish(b)
	}
	b.ReportMetric(float64(instructions), "instructions")
	b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(all)), "B/process")
	b.ReportMetric(float64(all[0].Measure()), "measured-B/process")
}

// BenchmarkThought is a fresh state, its top level, one call with 50 things in sight, and a copy of the answer.
func BenchmarkThought(b *testing.B) {
	host, program, nearby := newHost(b), compiled(b, brainSource), List{}
	for i := range 50 {
		n := Number(i)
		nearby = append(nearby, Map{
			"id": n, "type": String("Tree"), "name": String("Oak"), "x": n, "y": n, "z": n, "distance": 64 - n,
			"natural": Bool(true),
		})
	}
	b.ReportAllocs()
	for b.Loop() {
		s := started(host, DefaultLimits(), program)
		s.mustFinish(b)
		s.StartGlobal("think", Map{"nearby": nearby})
		s.mustFinish(b)
		if _, err := s.Result().Value(); err != nil {
			b.Fatal(err)
		}
		s.Close()
	}
}

// BenchmarkAgainstStock runs each program here, in slices, and on a warm gopher-lua with no meter at all.
func BenchmarkAgainstStock(b *testing.B) {
	for _, program := range []section{
		{"arithmetic", `local x = 0 for i = 1, 20000 do x = x * 0.5 + i end`},
		{"calls", `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end fib(18)`},
		{"fields", `local p = {x = 0, y = 1} for i = 1, 10000 do p.x = p.x + p.y end`},
		{"methods", `local C = {} C.__index = C function C:add(n) self.n = self.n + math.abs(n) end
			local o = setmetatable({n = 0}, C) for i = 1, 5000 do o:add(i) end`},
		{"visits", `local list, map, n = {}, {}, 0 for i = 1, 100 do list[#list + 1], map["k" .. i] = i, i end
			for _ = 1, 50 do for _, v in ipairs(list) do n = n + v end for _, v in pairs(map) do n = n + v end end`},
		{"tables", `for i = 1, 3000 do local t = {x = i, y = i, i, i} end`},
		{"strings", `for i = 1, 1000 do (("item %d"):format(i) .. " x"):gsub("%a+", string.upper) end`},
		{"sort", `local t = {} for i = 1, 2000 do t[i] = i * 7919 % 2003 end table.sort(t, function(a, b) return a < b end)`},
	} {
		b.Run(program.name+"/metered", func(b *testing.B) {
			host, compiled, instructions := newHost(b), compiled(b, program.source), 0
			for b.Loop() {
				s := started(host, DefaultLimits(), compiled)
				instructions += s.mustFinish(b)
				s.Close()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(instructions), "ns/instruction")
		})
		b.Run(program.name+"/stock", func(b *testing.B) {
			l := lua.NewState()
			defer l.Close()
			function, err := l.LoadString(program.source)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				l.Push(function)
				l.Call(0, 0)
			}
		})
	}
}

// BenchmarkCompile has 64 KiB of ordinary source, and of the densest.
func BenchmarkCompile(b *testing.B) {
	for _, piece := range []section{{"ordinary", "do " + lampSource + " end "}, {"closures", "f=function()end "},
		{"tables", "f{}"}} {
		b.Run(piece.name, func(b *testing.B) {
			source := strings.Repeat(piece.source, 64<<10/len(piece.source))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := emit.Chunk("/main.lua", source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
