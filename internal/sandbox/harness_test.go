package sandbox

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// untimed are the shipped limits but for the clock's, so that a busy machine changes no result.
func untimed() Limits {
	limits := DefaultLimits()
	limits.SliceTime = time.Hour
	return limits
}

// script is the owner of a state under test.
type script struct {
	*State
	output strings.Builder
	held   []Callback
	asleep []Sleeper
}

// newHost gives scripts print, json, os, the modules in testdata/lib, and host.hold, echo, sleep and crash.
func newHost(tb testing.TB) *Host[*script] {
	host := NewHost(Library[*script]{
		JSON: true, Clock: func(*script) float64 { return 90061.5 },
		Print: func(s *script, line string) {
			if s.output.Len() < 1<<20 {
				s.output.WriteString(line + "\n")
			}
		},
		Require: func(_ *script, name string) (*Program, error) {
			if name == "late" {
				return nil, ErrNotReady
			}
			source, err := os.ReadFile("testdata/lib/" + name + ".lua")
			if err != nil {
				return nil, errors.Join(err, ErrNotFound)
			}
			return Compile("/"+name+".lua", string(source))
		},
		Tables: map[string]map[string]Func[*script]{"host": {
			"hold":  func(s *script, c *Call) (Value, error) { s.held = append(s.held, c.Hold(1)); return nil, nil },
			"echo":  func(_ *script, c *Call) (Value, error) { return c.Value(1), nil },
			"sleep": func(s *script, c *Call) (Value, error) { s.asleep = append(s.asleep, c.Sleep()); return nil, nil },
			"crash": func(*script, *Call) (Value, error) { panic("the host's own fault") },
		}},
	})
	tb.Cleanup(host.Close)
	return host
}

func compiled(tb testing.TB, source string) *Program {
	tb.Helper()
	program, err := Compile("/main.lua", source)
	if err != nil {
		tb.Fatal(err)
	}
	return program
}

func started(host *Host[*script], limits Limits, program *Program) *script {
	s := &script{}
	s.State = host.NewState(s, limits, 1)
	s.Start(program)
	return s
}

func (s *script) finish() Outcome {
	for {
		if outcome := s.Step(); outcome.Status != Parked {
			return outcome
		}
	}
}

// transcript is what a program prints and how it fails, in the words of testdata/oracle.lua.
func transcript(host *Host[*script], limits Limits, source string) string {
	program, err := Compile("/main.lua", source)
	if err != nil {
		return "refused: " + err.Error()
	}
	s := started(host, limits, program)
	defer s.Close()
	if outcome := s.finish(); outcome.Status == Failed {
		s.output.WriteString("error: " + outcome.Message + "\n")
	}
	return s.output.String()
}

// oracle is the real Lua 5.1.
type oracle struct {
	in  io.Writer
	out *bufio.Reader
}

func newOracle(tb testing.TB) oracle {
	if _, err := exec.LookPath("lua5.1"); err != nil && os.Getenv("CI") != "" {
		tb.Fatal(err)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "SKIPPED", tb.Name(), "which compares with lua5.1: install it")
		tb.Skip(err)
	}
	command := exec.Command("lua5.1", "testdata/oracle.lua")
	command.Stderr, command.Env = os.Stderr, append(os.Environ(), "TZ=UTC")
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	return oracle{in, bufio.NewReader(out)}
}

// ask has a source "run", or only "compile"d.
func (o oracle) ask(tb testing.TB, verb, source string) string {
	for _, text := range []string{verb, "/main.lua", source} {
		fmt.Fprintf(o.in, "%d\n%s", len(text), text)
	}
	var length int
	if _, err := fmt.Fscanln(o.out, &length); err != nil {
		tb.Fatal("lua5.1 gave no answer: ", err)
	}
	answer := make([]byte, length)
	if _, err := io.ReadFull(o.out, answer); err != nil {
		tb.Fatal(err)
	}
	return string(answer)
}

// compare reports the first line in which the two Luas differ, and gives the transcript.
func (o oracle) compare(t *testing.T, host *Host[*script], limits Limits, source string) string {
	t.Helper()
	got, want := transcript(host, limits, source), o.ask(t, "run", source)
	gotLines, wantLines := strings.Split(got+"(end)", "\n"), strings.Split(want+"(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("line %d of the output\n  here: %q\nlua5.1: %q\n%s", i+1, gotLines[i], wantLines[i], source)
			break
		}
	}
	return got
}

// section is a named part of a file in testdata. It starts at a line "--- name".
type section struct{ name, source string }

func sections(tb testing.TB, file string) (all []section) {
	text, err := os.ReadFile(file)
	if err != nil {
		tb.Fatal(err)
	}
	for _, part := range strings.Split("\n"+string(text), "\n--- ")[1:] {
		name, source, _ := strings.Cut(part, "\n")
		all = append(all, section{name, source})
	}
	return all
}
