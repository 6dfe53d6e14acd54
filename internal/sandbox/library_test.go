package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

// sweep calls a function with every list of up to so many values from a pool, and prints all that each call gives.
// Tables are made afresh for each call, and shown after it.
//
//nolint:lll // a raw string cannot be broken
const sweep = `
local f, most, pool = %s, %d, {%s}
local quoted = {}
local function word(v)
  if type(v) == "table" then
    local items = "{"
    for i = -2, 6 do
      local item = v[i]
      if item ~= nil then items = items .. i .. "=" .. (type(item) == "table" and "table" or word(item)) .. "," end
    end
    return items .. "}"
  elseif type(v) == "string" then
    quoted[v] = quoted[v] or ("%%q"):format(v):gsub("[^ -~]", string.byte):gsub(": 0x%%x+", ": address")
    return quoted[v]
  end
  return type(v) == "function" and "function" or v ~= v and "nan" or v == 0 and "0" or tostring(v)
end
local function words(...)
  local all = {...}
  for i = 1, select("#", ...) do all[i] = word(all[i]) end
  return table.concat(all, " ")
end
local function try(...) print(words(...), "gives", words(pcall(f, ...)), "leaving", type((...)) == "table" and word((...))) end
local function fresh(i) if pool[i] == "list" then return {3, 1, "2"} end return pool[i] end
local function each(i, ...) if i then return fresh(i), each(...) end end
local function grow(...)
  try(each(...))
  if select("#", ...) < most then for i = 0, #pool do grow(i, ...) end end
end
grow()`

// libraryFunctions names every function that a state has of Lua's own.
func libraryFunctions(t *testing.T) (names []string) {
	host := NewHost(Library[int]{})
	defer host.Close()
	for name, value := range host.NewState(0, untimed(), 1).Global("_G").Pairs() {
		global, _ := name.Text()
		if value.Kind() == KindFunction {
			names = append(names, global)
		}
		for key, value := range value.Pairs() {
			if field, _ := key.Text(); value.Kind() == KindFunction && global != "_G" {
				names = append(names, global+"."+field)
			}
		}
	}
	if len(names) < 60 {
		t.Fatalf("there are only %v", names)
	}
	return names
}

func TestEveryFunctionAndOperatorTakesOddValuesAsLuaDoes(t *testing.T) {
	t.Parallel()
	const (
		anything = `false, 0, 2, -1.5, "", " 0x10", "a%d.", "list", type`
		figures  = `0, 1, -1, 0.5, -2.5, 7, 1000, 1/0, -1/0, "3", "x"`
		places   = `0, 2, -2, 5, "abc", "list"`
	)
	lua, host, limits := newOracle(t), newHost(t), untimed()
	limits.Instructions, limits.AllocatedBytes = 1<<30, 1<<30
	check := func(function string, most int, pool string) {
		source := fmt.Sprintf(sweep, function, most, pool)
		if got := lua.compare(t, host, limits, source); strings.Count(got, "gives") <= strings.Count(pool, ",") {
			t.Errorf("%s was hardly called: %s", function, got)
		}
	}
	for _, name := range libraryFunctions(t) {
		switch name {
		case "math.random":
			check("function(...) return type(math.random(...)) end", 3, `1, -3, "x"`)
		case "math.atan2", "math.fmod", "math.mod", "math.pow", "math.ldexp":
			// Which of two bad arguments Lua names is up to its C compiler.
			pool := figures
			if name == "math.ldexp" {
				pool = places
			}
			check("function(a, b) if tonumber(a) or tonumber(b) then return "+name+"(a, b) end end", 2, pool)
		case "string.sub", "string.byte", "string.find", "string.gsub", "table.insert", "table.concat", "unpack", "rawset":
			check(name, 3, places)
			check(name, 2, anything)
		default:
			if strings.HasPrefix(name, "math.") {
				check(name, 2, figures)
			} else {
				check(name, 2, anything)
			}
		}
	}
	for _, expression := range strings.Fields("a+b a-b a*b a/b a%b a^b a..b a==b a<b a<=b a>b a>=b -a #a a[b] a(b)") {
		check("function(a, b) return "+expression+" end", 2, anything)
	}
}

// The charge for each function is measured on a small input and on a large one: S is 64 bytes for each of n, and T
// has n numbers. A function is either in this table, or its time is known not to depend on its input.
func TestEveryLibraryFunctionIsCharged(t *testing.T) {
	t.Parallel()
	growing := map[string]string{
		"assert": "unpack(T)", "error": "S", "next": "holes", "pcall": "type, unpack(T)",
		"xpcall": "string.len, function() return S .. S end",
		"rawget": "T, S", "rawset": "T, S, 1", "rawequal": "S, twin", "select": "1, unpack(T)", "tonumber": "S",
		"unpack":   "T",
		"math.max": "unpack(T)", "math.min": "unpack(T)", "math.fmod": "2 ^ (#T / 2), 3", "math.mod": "2 ^ (#T / 2), 3",
		"string.byte": "S, 1, #T", "string.char": "unpack(T)", "string.find": "S, 'y'", "string.format": "'%s', S",
		"string.gsub":  "S, 'y', ''",
		"string.lower": "S", "string.upper": "S", "string.reverse": "S", "string.match": "S, '^.*y'", "string.rep": "'x', #S",
		"string.sub":    "S, 2",
		"string.gmatch": "S, 'y')(", "string.gfind": "S, 'y')(",
		"table.concat": "T", "table.foreach": "T, math.randomseed", "table.foreachi": "T, math.randomseed",
		"table.insert": "T, 1, 0",
		"table.remove": "T, 1", "table.sort": "T", "table.maxn": "keys",
		"coroutine.resume": "coroutine.create(other), unpack(T)", "coroutine.yield": "unpack(T)",
	}
	constant := " getmetatable setmetatable ipairs pairs tostring type string.len table.getn " +
		"coroutine.create coroutine.running coroutine.status coroutine.wrap "
	host := newHost(t)
	charge := func(call string, n int) (instructions int) {
		s := started(host, untimed(), compiled(t, fmt.Sprintf(`
			local S, twin, T, holes, keys = ("1"):rep(64 * %d), ("1"):rep(64 * %[1]d), {}, {}, {}
			for i = 1, %[1]d do T[i], holes[i], keys[-i] = i %% 200, 1, 1 end
			for i = 1, #T - 1 do holes[i] = nil end
			local function other() end
			host.hold(function() %s end)`, n, call)))
		defer s.Close()
		s.finish()
		for s.StartCallback(s.held[0]); s.Busy(); {
			instructions += s.Step().Instructions
		}
		return instructions
	}
	for _, name := range libraryFunctions(t) {
		arguments, grows := growing[name]
		if !grows {
			if !strings.HasPrefix(name, "math.") && !strings.Contains(constant, " "+name+" ") {
				t.Errorf("%s is not tested", name)
			}
			continue
		}
		// The function's own charge is what it adds to that of making its arguments.
		own := func(n int) int {
			made, _, _ := strings.Cut(arguments, ")(")
			return charge("local f = "+name+" f("+arguments+")", n) - charge("local f = "+name+" other("+made+")", n)
		}
		if small, large := own(1), own(1000); large < small+20 {
			t.Errorf("%s is charged %d instructions for a small input, and %d for a large one", name, small, large)
		}
	}
}
