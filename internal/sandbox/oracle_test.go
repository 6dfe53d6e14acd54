package sandbox

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func corpus(tb testing.TB) (all []section) {
	files, _ := filepath.Glob("testdata/programs/*.lua")
	for _, file := range files {
		for _, s := range sections(tb, file) {
			all = append(all, section{strings.TrimSuffix(filepath.Base(file), ".lua") + "/" + s.name, s.source})
		}
	}
	if len(all) < 300 {
		tb.Fatalf("there are only %d programs", len(all))
	}
	return all
}

func TestProgramsRunAsUnderLua(t *testing.T) {
	t.Parallel()
	lua, host := newOracle(t), newHost(t)
	// Slices of a few instructions park each program in the middle of whatever it does.
	chopped := untimed()
	chopped.SliceInstructions = 7
	for _, program := range corpus(t) {
		t.Run(program.name, func(t *testing.T) {
			got := lua.compare(t, host, untimed(), program.source)
			if failed := strings.Contains("\n"+got, "\nerror: "); got == "" ||
				failed != strings.Contains(program.name, "uncaught") {
				t.Errorf("the program did not run as it was meant to: %q", got)
			}
			if again := transcript(host, chopped, program.source); again != got {
				t.Errorf("in short slices: %q, and not %q", again, got)
			}
		})
	}
}

// A walk clears the registers that the compiler says are dead, so one that it is wrong about changes the output.
func TestAWalkAtAnyInstructionChangesNothing(t *testing.T) {
	t.Parallel()
	const mostWalks = 1000
	host, limits, programs := newHost(t), untimed(), corpus(t)
	limits.SliceInstructions = 1
	for seed := range uint64(50) {
		programs = append(programs, section{fmt.Sprint("seed ", seed), generated(seed)})
	}
	for _, program := range programs {
		want := transcript(host, untimed(), program.source)
		// A slice ends at the second instruction, so one more at the start has the walks fall on the others.
		for _, start := range []string{"", "do local _ end "} {
			s := started(host, limits, compiled(t, start+program.source))
			for walks := 0; s.Busy(); walks++ {
				outcome := s.Step()
				if outcome.Status == Failed {
					s.output.WriteString("error: " + outcome.Message + "\n")
				} else if walks < mostWalks {
					s.Measure()
				}
			}
			s.Close()
			if s.output.String() != want {
				t.Errorf("%s gave %q, and not %q", program.name, s.output.String(), want)
			}
		}
	}
}

// These need no lua5.1. gopher-lua on its own gets each of them wrong.
func TestTheLibrarysWrongAnswersArePutRight(t *testing.T) {
	host := newHost(t)
	for source, want := range map[string]string{
		`local a,b=1,2 a,b=b,a return a,b`:                                       "2\t1",
		`local n=0 local function f() n=n+1 end pcall(error,"x") f() return n`:   "1",
		`local n=0 local function f() n=n+1 end xpcall(error,type) f() return n`: "1",
		`local function f() return 1,2 end return #{1,x=f()}`:                    "1",
		`return tonumber("1e3"), "010"+0, math.huge==1/0`:                        "1000\t10\ttrue",
		`return ("abc"):byte()`:                                                  "97",
		`local t={1,2,3} t[3]=nil return table.remove(t)`:                        "2",
		`return ("THE (quick)"):find("%f[%a]%a+")`:                               "1\t3",
	} {
		if got := transcript(host, untimed(), "print((function() "+source+" end)())"); got != want+"\n" {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestSyntaxErrorsAreOnLuasLine(t *testing.T) {
	lua := newOracle(t)
	for _, source := range []string{
		"x = 1\ny = = 2", "\n\nlocal 1", "x = 'open\ny = 2", "\nfor i = 1 do end", "\nx = }", "\nreturn 1\nx = 2",
		"\nx = 1 ~ 2", "\nx = 1 != 2",
		"\nf(\n1,\n)", "\nfunction f() return ... end", "\nx = 0x", "\nx = 1e", "\n\nx += 1", "\n::top::",
		"x = 1\r\n\r\nx = @", "\nif x then else else end",
	} {
		line := func(refusal string) []string { return strings.SplitN(refusal+":::", ":", 4)[:3] }
		got, want := transcript(nil, Limits{}, source), lua.ask(t, "compile", source)
		if strings.Join(line(got), ":") != strings.Join(line(want), ":") {
			t.Errorf("%q\n  here: %s\nlua5.1: %s", source, got, want)
		}
	}
}

// These are the differences that docs/sandbox.md lists. One that is put right comes off both lists.
func TestTheListedDifferencesAreReal(t *testing.T) {
	lua, host := newOracle(t), newHost(t)
	for source, want := range map[string]string{
		`local t = {z = 1, y = 2, x = 3} for k in pairs(t) do print(k) end`: "z\ny\nx\n",
		`local t = {1, 2, 3, 4} t[2] = nil t[4] = nil print(#t)`:            "3\n",
		`local zero = 0 print(zero * -1)`:                                   "0\n",
		`print((function(...) return type(arg) end)())`:                     "nil\n",
		`print(#("%s"):format("a\0b"), ("a\0b"):match("a\0."):byte(-1))`:    "3\t98\n",
		"local t\nt.x =\n1":                 "error: /main.lua:2: attempt to index local 't' (a nil value)\n",
		`local goto = 1`:                    `refused: /main.lua:1: syntax error near "goto"`,
		`print(1);; print(("\300"):byte())`: "1\n44\n",
	} {
		if got := transcript(host, untimed(), source); got != want || got == lua.ask(t, "run", source) {
			t.Errorf("%s: got %q, want %q, and lua5.1 gives %q", source, got, want, lua.ask(t, "run", source))
		}
	}
}
