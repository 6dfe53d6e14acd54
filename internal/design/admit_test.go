package design

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
)

func defaultLimits() Limits {
	settings := config.Default()
	return LimitsOf(&settings)
}

// withParts is a design in the MCP spelling that has these parts.
func withParts(parts string) string { return `{"name":"Test","parts":[` + parts + `]}` }

// with is a design in the MCP spelling that has one plain part and these fields.
func with(fields string) string { return `{"name":"Test","parts":[{}],` + fields + `}` }

func withCapability(fields string) string { return with(`"capability":{` + fields + `}`) }

// withComponents is a design in the socket's spelling.
func withComponents(fields string) string {
	return `{"Name":"Test","Parts":[{}],"Components":{` + fields + `}}`
}

// series joins n items, each made from its index.
func series(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

// numbered joins n items, each a format given its index.
func numbered(n int, format string) string {
	return series(n, func(i int) string { return strings.ReplaceAll(format, "#n", fmt.Sprint(i)) })
}

func spellingOf(text string) Spelling {
	if strings.HasPrefix(text, `{"Name"`) {
		return Socket
	}
	return MCP
}

func problemsOf(text string) Problems {
	_, problems := Admit([]byte(text), spellingOf(text), defaultLimits(), NewCatalogue())
	return problems
}

func admitTo(t *testing.T, catalogue *Catalogue, text string) *Draft {
	t.Helper()
	draft, problems := Admit([]byte(text), spellingOf(text), defaultLimits(), catalogue)
	if problems != nil {
		t.Fatalf("%.300s: %v", text, problems)
	}
	return draft
}

func admit(t *testing.T, text string) *Design {
	t.Helper()
	return admitTo(t, NewCatalogue(), text).Design()
}

// wantOnly checks that there is one problem, and that it holds some words.
func wantOnly(t *testing.T, problems Problems, words string) {
	t.Helper()
	if len(problems) != 1 || !strings.Contains(problems[0], words) {
		t.Errorf("the problems are %.600q, want one that holds %q", []string(problems), words)
	}
}

func vec(x, y, z float64) components.Vec3 { return components.Vec3{X: x, Y: y, Z: z} }

func TestEveryProblemIsListedAtOnce(t *testing.T) {
	got := problemsOf(`{"name":" ","entityType":"Big House","hue":1,"capability":{"speed":13},"parts":[
		{"id":"a","shape":"blob","scale":[1,0,1]},
		{"id":"b","parent":"c","position":"up","colour":"red"}]}`)
	want := []string{
		`part "a": "blob" is not a member of PrimitiveShape`,
		`part "b": position must be {x, y, z} or [x, y, z], not the text "up"`,
		`part "b": colour must be #rgb, #rrggbb, #rrggbbaa or {r, g, b, a}, not the text "red"`,
		`"hue" is not a field; the fields are name, entityType, parts, materials, includes, scripts, capability, designId`,
		`a name needs at least one visible character`,
		`"Big House" is not an entity type`,
		`part "a": each side of its scale must be over 0, and it is 1 by 0 by 1`,
		`part "b": its parent "c" is not a part of this design`,
		`movement: the speed is 13, which is over MaxSpeedMetersPerSecond (12)`,
	}
	if len(got) != len(want) {
		t.Fatalf("got %q", []string(got))
	}
	for i := range want {
		if !strings.HasPrefix(got[i], want[i]) {
			t.Errorf("problem %d is %q, want %q", i+1, got[i], want[i])
		}
	}
}

func TestProblemsAreBounded(t *testing.T) {
	got := problemsOf(withParts(numbered(256, `{"shape":"ribbon","path":[`+numbered(64, "1")+`]}`)))
	if len(got) != 2049 || !strings.Contains(got[2048], "MaxProblems (2048)") {
		t.Errorf("%d problems, ending in %q", len(got), got[len(got)-1])
	}
}

func TestSurfacesAreBoundToTheirDigests(t *testing.T) {
	painted := func(name string) *Design {
		return admit(t, `{"name":"Test","parts":[{"surface":"`+name+`","colour":"f0f"}],"materials":[
			{"name":"`+name+`","svg":"\ufeff<svg viewBox='0 0 1 1'>\r\n<rect width='1' height='1' fill='#f00'/></svg> "}]}`)
	}
	d := painted("brick")
	if want :=
		"\uFEFF<svg viewBox='0 0 1 1'>\r\n<rect width='1' height='1' fill='#f00'/></svg> "; d.Materials[0].SVG != want {
		t.Errorf("the drawing became %q", d.Materials[0].SVG)
	}
	if id := d.Materials[0].ID; len(id) != 64 || d.Parts[0].Surface != id {
		t.Errorf("the material is %q and the part's surface %q", id, d.Parts[0].Surface)
	}
	if painted("other").Digest() != d.Digest() {
		t.Error("a drawing's placeholder is part of the design's digest")
	}
	if got := d.Model().Parts[0].Colour; got != (components.PartColour{R: 1, A: 1}) {
		t.Errorf("magenta under a red drawing is %v", got)
	}
}
