package sandbox

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/components"
)

func FuzzParsePath(f *testing.F) {
	for _, seed := range []string{"", "/", "/a/b.lua", "/a/../b", "//", "/a/", "/...", `/a\b`, "/a\n", "/é",
		strings.Repeat("/a", 16), strings.Repeat("/a", 17)} {
		f.Add(seed)
	}
	f.Add("/" + strings.Repeat("a", components.MaxPathLength-1))
	f.Add("/" + strings.Repeat("a", components.MaxPathLength))
	spelling := regexp.MustCompile(`^/[\w./-]*$`)
	f.Fuzz(func(t *testing.T, text string) {
		fit := spelling.MatchString(text) && path.Clean(text) == text &&
			len(text) <= components.MaxPathLength && strings.Count(text, "/") <= MaxPathSegments
		if got, err := ParsePath(text); (err == nil) != fit || fit && string(got) != text {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	})
}

func literal(text string) string {
	var quoted strings.Builder
	for _, c := range []byte(text) {
		fmt.Fprintf(&quoted, `\%03d`, c)
	}
	return `"` + quoted.String() + `"`
}

// showing is a program that prints what each call gives, in ASCII.
func showing(calls ...string) string {
	return `local function show(...) for i = 1, select("#", ...) do local v = select(i, ...) print(type(v), tostring(v):byte(1, 400)) end end
show(pcall(` + strings.Join(calls, ")) show(pcall(") + "))"
}

// sameUnlessLimited keeps from the oracle what might not end there.
func sameUnlessLimited(t *testing.T, lua oracle, host *Host[*script], source string) {
	limits := untimed()
	limits.Instructions = 100_000
	if !strings.Contains(transcript(host, limits, source), "MaxLua") {
		lua.compare(t, host, limits, source)
	}
}

func FuzzPatterns(f *testing.F) {
	lua, host := newOracle(f), newHost(f)
	for _, pattern := range []string{"", "(%a+) (%d-)$", "^[^%s]*()", "%b()", "%f[%w].?", "(.)%1", "[a-c%]-]+",
		"((a*)b?)-%)", "[%a-z]", "[a-%%]"} {
		f.Add("aab (c) 12", pattern, "<%1%0>", int8(1))
	}
	f.Fuzz(func(t *testing.T, subject, pattern, template string, from int8) {
		// Lua 5.1 ends a pattern at a zero byte.
		if len(subject) > 100 || len(pattern) > 100 || len(template) > 20 || strings.Contains(pattern, "\x00") {
			t.Skip()
		}
		both := literal(subject) + "," + literal(pattern)
		sameUnlessLimited(t, lua, host, showing(
			fmt.Sprintf("string.find, %s, %d", both, from), fmt.Sprintf("string.find, %s, %d, true", both, from),
			"string.match,"+both,
			"string.gsub,"+both+","+literal(template), "function() for a, b in string.gmatch("+both+") do show(a, b) end end"))
	})
}

func FuzzNumbersAndFormats(f *testing.F) {
	lua, host := newOracle(f), newHost(f)
	for _, directive := range []string{"5d", "+.3e", "#x", "-9.2f", "#g", " 020.10G", "#.0o", "5.2s", "q"} {
		f.Add(directive, "12.5e1")
		f.Add(directive, " -0x1F")
	}
	f.Fuzz(func(t *testing.T, directive, number string) {
		// C ends text at a zero byte, and has more spellings of NaN.
		if len(directive) > 12 || len(number) > 40 || strings.ContainsAny(directive+number, "\x00cnN") {
			t.Skip()
		}
		n := literal(number)
		sameUnlessLimited(t, lua, host, showing("tonumber,"+n, "string.format,"+literal("%"+directive)+","+n))
	})
}

// FuzzCompile runs whatever compiles. The oracle only compiles, since a script may print what Lua leaves unspecified.
func FuzzCompile(f *testing.F) {
	lua, host := newOracle(f), newHost(f)
	for i, program := range corpus(f) {
		if i%5 == 0 {
			f.Add(program.source)
		}
	}
	located := regexp.MustCompile(`^/main\.lua:[1-9]\d*: `)
	// What docs/sandbox.md lists as refused here alone.
	listed := regexp.MustCompile(`goto|--\[=|[\f\v]|^#|(?i)0x[\da-f]*p`)
	limits := untimed()
	limits.Instructions, limits.SliceInstructions = 20_000, 500
	f.Fuzz(func(t *testing.T, source string) {
		source = strings.ReplaceAll(source, "crash", "echo")
		program, err := Compile("/main.lua", source)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Errorf("the refusal has no line: %v", err)
			} else if len(source) < 200 && !listed.MatchString(source) && lua.ask(t, "compile", source) == "" {
				t.Errorf("lua5.1 takes it: %v", err)
			}
			return
		}
		s := started(host, limits, program)
		defer s.Close()
		s.finish()
		if bound, bytes := s.Retained(), s.Measure(); bytes > 2*limits.RetainedBytes {
			t.Errorf("it retains %d bytes, and was thought to retain %d", bytes, bound)
		}
	})
}
