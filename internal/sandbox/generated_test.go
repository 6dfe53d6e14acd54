package sandbox

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// prelude is what generated programs call. Their variables hold numbers, and show hides the sign of a zero, which
// Lua 5.1 itself confuses among constants.
//
//nolint:lll // a raw string cannot be broken
const prelude = `
local function plain(v, ...) if v == 0 then v = 0 end if select("#", ...) > 0 then return v, plain(...) end return v end
function show(...) print(select("#", ...), plain(...)) end
function note(v) show(v) return v end
function some(n, ...) return unpack({...}, 1, n) end
kept, t, g, h = {}, {1, 2, 3, x = 4}, 5, 6
o = setmetatable({}, {__index = function(_, k) return #tostring(k) end, __newindex = function(_, k, v) show(k, v) end,
  __call = function(_, ...) return select("#", ...), ... end, __add = function() return 3 end, __concat = function() return 4 end})
function t:m(a) return a + self.x, 1 end
`

// author writes programs that end, and that use nothing which Lua leaves unspecified. So a function that assigns
// is called only by a statement of its own.
type author struct {
	*rand.Rand
	locals         []string
	depth          int
	inLoop, vararg bool
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

var hole = regexp.MustCompile(`\$[a-z]`)

// fill picks a form, and writes a number for each $n, a condition for $c, a list for $l, a variable for $v, a
// target for $t, a digit for $d, and a block for $b.
func (a *author) fill(forms ...string) string {
	a.depth++
	defer func() { a.depth-- }()
	return hole.ReplaceAllStringFunc(a.pick(forms...), func(kind string) string {
		switch kind {
		case "$n":
			return a.number()
		case "$c":
			return a.condition()
		case "$l":
			return a.list()
		case "$v":
			return a.pick(append([]string{"g", "h"}, a.locals...)...)
		case "$t":
			return a.fill("$v", "$v", "$v", "t.x", "t[1]", "t[2]", "o[$d]")
		case "$d":
			return fmt.Sprint(1 + a.IntN(9))
		}
		return a.block()
	})
}

func (a *author) number() string {
	if a.IntN(8) < a.depth {
		return a.fill("$v", "$v", "$v", "$d", "t.x", "t[1]", "t[3]")
	}
	return a.fill("$n + $n", "$n - $n", "($n * $n) % 97", "($n) % -$d", "($n) / 4", "-($n)", "($c and $n or $n)",
		"note($n)", "(t:m($n))",
		"#{$l}", "select('#', $l)", "(o($l))", "(o + $v)", "($v .. o)", "o.key", "#(1 + ($n) .. 'x' .. $d)",
		"({$n, k = $n}).k", "math.max($n, $l)",
		"(function(p, ...) return p + $v end)($n, $l)", "(nil or $v)")
}

func (a *author) condition() string {
	if a.IntN(8) < a.depth {
		return a.fill("$v < $v", "$v >= $d", "$d == $v", "true", "false", "nil", "$v")
	}
	return a.fill("$n < $n", "$n <= $n", "$n > $n", "$n ~= $n", "not ($c)", "$c and $c", "($c or $c)", "($c) == ($c)")
}

func (a *author) list() string {
	if a.vararg && a.IntN(3) == 0 {
		return a.fill("$n, ...")
	}
	return a.fill("$n", "$n, $n", "$v, $v, $v", "t:m($n)", "$n, some(0)", "some(2, $v, $v, $v)", "some(2, $v, $v), $n")
}

// scope writes something with more locals in sight.
func (a *author) scope(form string, inLoop, vararg bool, names ...string) string {
	outer := *a
	a.locals, a.inLoop, a.vararg = slices.Concat(a.locals, names), inLoop, vararg
	defer func() { *a = outer }()
	return a.fill(form)
}

func (a *author) block() string {
	defer func(locals []string) { a.locals = locals }(slices.Clone(a.locals))
	var block strings.Builder
	for range 1 + a.IntN(max(1, 8-3*a.depth)) {
		block.WriteString(a.statement() + ";\n")
	}
	return block.String()
}

func (a *author) statement() string {
	x, y := a.pick("a", "b", "c", "d"), a.pick("e", "f")
	kinds := 14
	if a.depth > 3 {
		kinds = 6
	}
	switch a.IntN(kinds) {
	case 0, 1:
		defer func() { a.locals = append(a.locals, x, y) }()
		return a.fill("local "+x+", "+y+" = $n, $l", "local "+x+", "+y+" = t:m($n)")
	case 2:
		return a.fill("$t = ($n) % 50", "$t, $t = $v, $v", "$t, $t, $t = $v, t:m($v)", "$t, $t = $v, ($n) % 50, $n")
	case 3:
		return a.fill("show($l)", "show($c, $c)")
	case 4:
		return a.scope("kept[$d] = function(...) $v = ($v + 1) % 50 return $l end", false, true)
	case 5:
		if a.inLoop {
			return a.fill("if $c then break end")
		}
		return a.fill("for i = 1, 9 do if kept[i] then show(kept[i](i)) end end")
	case 6:
		return a.fill("if $c then $b end", "if $c then $b elseif $c then $b else $b end", "do $b end")
	case 7:
		return a.fill("for "+x+" = 1, ($n) % 3 do ", "for "+x+" = 2, 1, -1 do ") + a.scope("$b end", true, a.vararg, x)
	case 8:
		return a.fill("for "+x+", "+y+" in ipairs{$v, $n + 0} do ") + a.scope("$b end", true, a.vararg, x, y)
	case 9:
		return a.scope(a.pick("do local n = 0 while n < 2 do n = n + 1 $b end end",
			"do local n = 0 repeat n = n + 1 $b until n > 1 or $c end"), true, a.vararg)
	case 10:
		return a.scope("show(pcall(function() $b "+a.pick("error('e')", "error(g + 100)", "t.no.x = 1", "g = g + t", "h()",
			"return $l")+" end))", false, false)
	case 11:
		return a.scope("xpcall(function() $b error() end, function() $b end)", false, false)
	default:
		return a.scope("do local function run("+x+", ...) $b return "+a.pick("$l", "some(2, $l)", "o($l)")+" end ", false,
			true, x) + a.fill("show(run($l)) end")
	}
}

func generated(seed uint64) string {
	a := author{Rand: rand.New(rand.NewPCG(seed, 0)), vararg: true}
	return prelude + a.block() + a.block() +
		"for i = 1, 9 do if kept[i] then show(kept[i](i)) end end show(g, h, t.x, unpack(t))"
}

func FuzzGeneratedPrograms(f *testing.F) {
	lua, host := newOracle(f), newHost(f)
	for seed := range uint64(150) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		limits := untimed()
		limits.SliceInstructions = 20 + int(seed%1000)
		if got := lua.compare(t, host, limits, generated(seed)); strings.Contains(got, "error: ") ||
			strings.HasPrefix(got, "refused") {
			t.Errorf("the program did not reach its end: %s\n%s", got[max(0, len(got)-200):], generated(seed))
		}
	})
}
