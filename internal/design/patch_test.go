package design

import (
	"fmt"
	"image/color"
	"os"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/lettering"
)

func innText(t testing.TB) []byte {
	text, err := os.ReadFile("../../docs/examples/inn.json")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func patched(t *testing.T, base *Design, patch string) *Design {
	t.Helper()
	draft, problems := AdmitPatch(base, []byte(patch), MCP, defaultLimits(), NewCatalogue())
	if problems != nil {
		t.Fatal(problems)
	}
	return draft.Design()
}

func partOf(d *Design, id string) Part { return d.Parts[indexParts(d.Parts)[id]] }

func TestAPatchEqualsTheDesignWrittenThatWay(t *testing.T) {
	const walls = `{"id":"a","shape":"wall","from":[-2,2],"to":[2,2]%s},{"id":"b","shape":"wall","from":[2,2],"to":[2,-2]}`
	const door = `,"openings":[{"kind":"door"}]`
	sign := func(more string) string { return withParts(`{"id":"s","scale":[3,1,0.1],` + more + `}`) }
	for _, c := range []struct{ before, patch, after string }{
		{withParts(fmt.Sprintf(walls, "")), `{"change":[{"id":"a","shape":"wall","from":[-2,2],"to":[2,2]` + door + `}]}`,
			withParts(fmt.Sprintf(walls, door))},
		{withParts(fmt.Sprintf(walls, door)), `{"change":[{"id":"a","material":"brick"}]}`,
			withParts(fmt.Sprintf(walls, door+`,"material":"brick"`))},
		{sign(`"text":"Old","colour":"#300","ink":"#ff0"`), `{"change":[{"id":"s","text":"New"}]}`,
			sign(`"text":"New","colour":"#300","ink":"#ff0"`)},
		{sign(`"text":"Old","ink":"#ff0"`), `{"change":[{"id":"s","colour":"#003"}]}`,
			sign(`"text":"Old","colour":"#003","ink":"#ff0"`)},
		{withParts(`{"id":"a"},{"id":"ab"},{"id":"s","text":"Gone"}`), `{"remove":["a","s"],"add":[{"id":"a","mirror":"x"}]}`,
			withParts(`{"id":"ab"},{"id":"a","mirror":"x"}`)},
		{withParts(`{"id":"g","shape":"group","parts":[{"id":"a"},{"parent":"a"}]}`), `{"change":[{"id":"g","move":[1,2,3]}]}`,
			withParts(`{"id":"g","shape":"group","position":[1,2,3],"parts":[{"id":"a"},{"parent":"a"}]}`)},
		{withCapability(`"verb":"Open","hint":"Push","mass":5,"slots":2`), `{"capability":{"verb":"Ring","mass":0}}`,
			withCapability(`"verb":"Ring","hint":"Push","slots":2`)},
		{withScripts(`{"path":"/a","source":"x=1"},{"path":"/b"},{"path":"/c"}`),
			`{"scripts":[{"path":"/a","source":"x=2"},{"path":"/d"}],"removeScripts":["/b"]}`,
			withScripts(`{"path":"/a","source":"x=2"},{"path":"/c"},{"path":"/d"}`)},
		{wholeMCP, `{"name":"Other"}`, wholeMCP},
	} {
		base := admit(t, c.before)
		if got := patched(t, base, c.patch); got.Digest() != admit(t, c.after).Digest() {
			t.Errorf("%s makes %+v", c.patch, got.content())
		}
		if base.content().Digest() != base.Digest() {
			t.Errorf("%s changed the design that was saved", c.patch)
		}
	}
}

func TestLooksSpareFittingsUnlessTheyAreNamed(t *testing.T) {
	d := patched(t, admit(t, string(innText(t))),
		`{"change":[{"id":"hall","material":"stone"},{"id":"hall--front--door","material":"gold"},{"id":"sign","ink":"#fff"}]}`)
	for id, want := range map[string]components.AssetMaterial{
		"hall--left--1": components.MaterialStone, "hall--back--pane_2": components.MaterialGlass,
		"hall--front--door": components.MaterialGold, "upper--left--1": components.MaterialPlaster,
	} {
		if got := partOf(d, id).Material; got != want {
			t.Errorf("%s is of %v", id, got)
		}
	}
	colours, _ := lettering.ColoursOf(d.Materials[0].SVG)
	if len(d.Materials) != 1 || colours.Ink != (color.RGBA{R: 255, G: 255, B: 255}) {
		t.Errorf("%d drawings, the first in %v", len(d.Materials), colours)
	}
}

func TestAPatchIsRefusedByName(t *testing.T) {
	inn := admit(t, string(innText(t)))
	for patch, words := range map[string]string{
		`{}`:                                                   "changes nothing",
		`{"parts":[]}`:                                         `"parts" is not a field`,
		`{"remove":["sing"]}`:                                  `remove: there is no part "sing"; the ids are hall, upper, stairs`,
		`{"change":[{"id":"hal","tag":"a"}]}`:                  `change 1: there is no part "hal"`,
		`{"change":[{"tag":"a"}]}`:                             "change 1: it needs the id",
		`{"change":[{"id":"hall","size":1}]}`:                  `part "hall": "size" is not a field`,
		`{"change":[{"id":"hall","material":"mud"}]}`:          `"mud" is not a member`,
		`{"change":[{"id":"hall","text":"Inn"}]}`:              "it has no sign",
		`{"change":[{"id":"stairs","scale":[1,1,1]}]}`:         "it is 10 parts, which have no one scale",
		`{"change":[{"id":"chimney","move":[20,0,0]}]}`:        "MaxSidewaysMeters",
		`{"add":[{"id":"chimney"}]}`:                           `part "chimney" is there already`,
		`{"add":[{"id":"hall"}]}`:                              `part "hall" is there already`,
		`{"add":[{"repeat":{"count":200,"turn":1}}]}`:          "would then have 284, which is over MaxParts",
		`{"removeScripts":["/mian.lua"]}`:                      `there is no script "/mian.lua"`,
		`{"scripts":[` + numbered(8, `{"path":"/s#n"}`) + `]}`: "9 scripts are over MaxScripts",
		`{"change":[` + numbered(52, `{"id":"stairs"}`) + `]}`: "MaxPatchedParts (512)",
	} {
		_, problems := AdmitPatch(inn, []byte(patch), MCP, defaultLimits(), NewCatalogue())
		wantOnly(t, problems, words)
	}
}

func BenchmarkAdmitTheInn(b *testing.B) {
	text, catalogue := innText(b), NewCatalogue()
	for b.Loop() {
		if _, problems := Admit(text, MCP, defaultLimits(), catalogue); problems != nil {
			b.Fatal(problems)
		}
	}
}

func BenchmarkTheMostLettering(b *testing.B) {
	draft, _ := Admit([]byte(withParts(`{"id":"s","text":"A","repeat":{"count":256,"turn":1}}`)), MCP, defaultLimits(),
		NewCatalogue())
	patch := []byte(`{"change":[` + numbered(2, `{"id":"s","text":"#n`+times("g", 40)+`"}`) + `]}`)
	for b.Loop() {
		if _, problems := AdmitPatch(draft.Design(), patch, MCP, defaultLimits(), NewCatalogue()); problems != nil {
			b.Fatal(problems)
		}
	}
}
