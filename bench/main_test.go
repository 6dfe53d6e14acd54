// Package bench holds the scenarios by which Throng's speed is judged. Each is a benchmark on the code that serve
// runs, with the store on. docs/performance.md has the method and the figures.
package bench

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"text/tabwriter"
)

var (
	guard    = flag.Bool("guard", false, "fail on a figure that is past its guard")
	withJSON = flag.Bool("json-feed", true, "run the plaza with the JSON feed too")
	ticks    = flag.Int("ticks", 400, "the ticks that a scenario measures")
)

// target is what a figure should come to, and how far past that the guard lets it go.
type target struct {
	value   float64
	atLeast bool
	slack   float64 // zero for a figure that moves with the machine, which is not guarded
}

// exactly is a target for a count or a size, which no machine's mood explains.
func exactly(most float64) target { return target{value: most, slack: 1} }

// ratio is a target for a time that is divided by another from the same run.
func ratio(most float64) target { return target{value: most, slack: 2} }

// guide is a target for a plain time.
func guide(most float64) target { return target{value: most} }

var rows []string

// record reports a figure, and holds it against its target if it has one. The unit is one word, for benchstat.
func record(b *testing.B, unit string, value float64, goal ...target) {
	b.Helper()
	b.ReportMetric(value, unit)
	row := fmt.Sprintf("%s\t%s\t%.2f\t", strings.TrimPrefix(b.Name(), "Benchmark"), unit, value)
	if goal == nil {
		row += "\t"
	}
	for _, t := range goal {
		sign, met, guarded := "≤", value <= t.value, value <= t.value*t.slack
		if t.atLeast {
			sign, met, guarded = "≥", value >= t.value, value*t.slack >= t.value
		}
		row += fmt.Sprintf("%s %g\t%s", sign, t.value, map[bool]string{true: "met", false: "MISSED"}[met])
		if *guard && t.slack > 0 && !guarded {
			b.Errorf("%s is %.4g, past its target of %g by more than a factor of %g", unit, value, t.value, t.slack)
		}
	}
	rows = append(rows, row)
}

func TestMain(m *testing.M) {
	status := m.Run()
	if len(rows) > 0 {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "\nscenario\tfigure\tmeasured\ttarget\t\n%s\n", strings.Join(rows, "\n"))
		table.Flush()
	}
	os.Exit(status)
}
