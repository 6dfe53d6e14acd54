//go:build linux

package sandbox

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// specified is how many of the first runaways meet the shipped limit of instructions. The others meet a lower one.
const specified = 11

func runawayProgram(tb testing.TB, runaway section) *Program {
	source := `local S = ("x"):rep(60000) `
	if strings.Contains(runaway.source, "many") {
		source += `local many = {S:byte(1, 7000)} `
	}
	return compiled(tb, source+"do "+runaway.source+"\nend")
}

// runAway runs the top level, and then the first callback as a timer would, until one of them fails.
func runAway(s *script, step func() Outcome) Outcome {
	for beats := 0; ; {
		outcome := step()
		if outcome.Status == Finished && len(s.held) > 0 && beats < 100_000 {
			beats++
			s.StartCallback(s.held[0])
		} else if outcome.Status != Parked {
			return outcome
		}
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestRunawaysEndWithANamedLimit(t *testing.T) {
	t.Parallel()
	runaways := sections(t, "testdata/runaways.lua")
	if os.Getenv("THRONG_CAPPED") == "" {
		// The capped process is built as the server is. The race detector's own memory would fill the cap.
		child := exec.Command("go", "test", "-race=false", "-vet=off", "-count=1", "-v", "-timeout=2m", "-run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "THRONG_CAPPED=1", "CGO_ENABLED=0")
		if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()+" ") {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	const capBytes = 192 << 20
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: capBytes, Max: capBytes}); err != nil {
		t.Fatal(err)
	}
	if _, err := syscall.Mmap(-1, 0, capBytes, syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON); err == nil {
		t.Fatal("this system does not hold a process to its memory cap")
	}
	host := newHost(t)
	for i, runaway := range runaways {
		limit, _, _ := strings.Cut(runaway.name, ":")
		limits, program := untimed(), runawayProgram(t, runaway)
		if i >= specified && limit == "MaxLuaInstructionsPerExecution" {
			limits.Instructions = 100_000
		}
		before := liveBytes()
		s := started(host, limits, program)
		steps, longest, most := 0, 0, 0
		outcome := runAway(s, func() Outcome {
			outcome := s.Step()
			if steps++; steps == 8 || steps == 64 || outcome.Status == Failed {
				most = max(most, liveBytes()-before-s.output.Cap())
			}
			longest = max(longest, outcome.Instructions)
			return outcome
		})
		if !strings.HasPrefix(outcome.Message, "/main.lua:") || !strings.Contains(outcome.Message, limit) {
			t.Errorf("%s: it ended with %q", runaway.name, outcome.Message)
		}
		if most > 2*limits.RetainedBytes {
			t.Errorf("%s: it held %d bytes", runaway.name, most)
		}
		// A host function is never parked, so one that is given the largest value makes the longest slice.
		if longest > limits.SliceInstructions+16*MaxValueNodes ||
			longest > 5*limits.SliceInstructions && !strings.Contains(runaway.source, "host.echo") {
			t.Errorf("%s: one slice was of %d instructions", runaway.name, longest)
		}
		s.Close()
		s.held, s.output = nil, strings.Builder{}
		if left := liveBytes() - before; left > 256<<10 {
			t.Errorf("%s: %d bytes are left after it is closed", runaway.name, left)
		}
		runtime.KeepAlive(s)
	}
}

func TestACallbackKeepsNothingOfAClosedState(t *testing.T) {
	host, program := newHost(t), compiled(t, `local s = ("x"):rep(200000) g = s host.hold(function() return s end)`)
	before, kept := liveBytes(), []Callback{}
	for range 50 {
		s := started(host, untimed(), program)
		s.finish()
		s.Close()
		kept = append(kept, s.held[0])
	}
	if left := liveBytes() - before; left > 2<<20 {
		t.Errorf("%d callbacks keep %d bytes", len(kept), left)
	}
	runtime.KeepAlive(kept)
}

// BenchmarkRunaways has the shipped limits, clocks and all. Its slice-µs is the longest slice of the median run.
func BenchmarkRunaways(b *testing.B) {
	host := newHost(b)
	for _, runaway := range sections(b, "testdata/runaways.lua") {
		_, name, _ := strings.Cut(runaway.name, ": ")
		b.Run(name, func(b *testing.B) {
			program := runawayProgram(b, runaway)
			var runs []time.Duration
			for b.Loop() {
				s, longest := started(host, DefaultLimits(), program), time.Duration(0)
				runAway(s, func() Outcome {
					defer func(began time.Time) { longest = max(longest, time.Since(began)) }(time.Now())
					return s.Step()
				})
				s.Close()
				runs = append(runs, longest)
			}
			slices.Sort(runs)
			b.ReportMetric(float64(runs[len(runs)/2].Microseconds()), "slice-µs")
		})
	}
}
