package scripting_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/scripting"
	"github.com/throng/throng/internal/wire"
)

// Each example runs on a machine that has everything, and three followers. A visitor uses it, gives the first answer
// to whatever it asks, and says "hello". Its output must be the text after each "-->".
func TestTheManualsExamplesRunAndItNamesEveryCall(t *testing.T) {
	manual, err := os.ReadFile("../../docs/lua.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, call := range scripting.Calls() {
		if !strings.Contains(string(manual), "`"+call+"(") && !strings.Contains(string(manual), "`"+call+"{") {
			t.Errorf("the manual leaves out %s", call)
		}
	}
	examples := regexp.MustCompile("(?s)```lua\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	if len(examples) < 5 {
		t.Fatalf("only %d examples were found", len(examples))
	}
	for _, example := range examples {
		y := newYard(t, usable+","+mobile+","+stocked+`,"sensor":{"RangeMeters":20}`)
		y.bob.Must(&wire.DemolishEntity{Entity: y.bob.Build(shipped.Crate, 1000, 1000)})
		y.lead(3, 1040, 1008)
		y.ada.Run(y.machine, example[1])
		y.use(y.bob)
		for len(y.World.Prompts.For(y.bob.Owner())) > 0 {
			y.bob.Answer(y.bob.Question().Answers[0])
		}
		y.bob.Must(&wire.Say{Text: "hello"})
		y.Seconds(6)
		var want []string
		for _, found := range regexp.MustCompile(`--> (.*)`).FindAllStringSubmatch(example[1], -1) {
			want = append(want, found[1])
		}
		y.prints(want...)
	}
}
