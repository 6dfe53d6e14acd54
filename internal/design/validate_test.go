package design

import (
	"fmt"
	"testing"

	"github.com/throng/throng/components"
)

func TestEachRuleOnBothSides(t *testing.T) {
	const drawing = `<svg viewBox='0 0 1 1'/>`
	materials := func(name, second, drawn string) string {
		return with(`"materials":[{"name":"` + name + `","svg":"` + drawing + `"},{"name":"` + second + `","svg":"` +
			drawn + `"}]`)
	}
	runs := func(path string) string {
		return with(`"capability":{"computer":true,"run":"` + path + `"},"scripts":[{"path":"/a.lua"}]`)
	}
	disk := func(bytes string) string {
		return `{"Name":"Test","Parts":[{}],"Components":{"computer":{"DiskBytes":` + bytes + `}},"Scripts":[{"Path":"/a","Source":"x=1"}]}`
	}
	shows := func(fields string) string { return `{"Name":"a","Parts":[{}],"Shows":[{` + fields + `}]}` }
	battery := func(joules string) string {
		return `{"Name":"a","Parts":[{}],"Shows":[{"Source":"Energy"}],
			"Components":{"energy_storage":{"CapacityJoules":` + joules + `}}}`
	}
	stacks := func(list string) string { return withComponents(`"inventory":{"Slots":2,"Stacks":[` + list + `]}`) }
	for _, c := range []struct{ good, bad, words string }{
		{`{"name":"\u200b a","parts":[{}]}`, `{"name":"\u200b ","parts":[{}]}`,
			"a name needs at least one visible character"},
		{with(`"entityType":"a9_"`), with(`"entityType":"9a"`), "is not an entity type"},
		{withParts(`{}`), withParts(``), "a design needs at least one part"},
		{withParts(`{"id":"A-z_9"}`), withParts(`{"id":"a b"}`), "is not a part id"},
		{withParts(`{"id":"` + times("a", 32) + `"}`), withParts(`{"id":"` + times("a", 33) + `"}`), "is not a part id"},
		{withParts(`{"id":"a"},{"id":"A"}`), withParts(`{"id":"a"},{"id":"a"}`), "an earlier part has the same id"},
		{withParts(`{"parent":"a"},{"id":"a"}`), withParts(`{"parent":"b"},{"id":"a"}`), `its parent "b" is not a part`},
		{withParts(`{"id":"a"}`), withParts(`{"id":"a","parent":"a"}`), "it is its own parent"},
		{withParts(`{"tag":"a b"}`), withParts(`{"tag":"a\tb"}`), "a tag may hold no control character"},
		{withParts(`{"scale":[1,1e-9,1]}`), withParts(`{"scale":[1,0,1]}`), "each side of its scale must be over 0"},
		{withParts(`{"rotation":[1e308,0,0]}`), withParts(`{"rotation":[1e309,0,0]}`), "a number that is not finite"},
		{withParts(`{"position":[1,0,0]}`), withParts(`{"position":[1e308,0,0]}`), "far beyond MaxSidewaysMeters (16)"},
		{withParts(`{"material":"wood"}`), withParts(`{"material":"cheese"}`), `"cheese" is not a member of AssetMaterial (Wood, DarkWood`},
		{withParts(`{"colour":{"r":1,"a":0}}`), withParts(`{"colour":{"r":1.001}}`),
			"each channel of a colour must be from 0 to 1"},
		{withParts(`{"colour":{"r":0}}`), withParts(`{"colour":{"a":-0.001}}`),
			"each channel of a colour must be from 0 to 1"},
		{withParts(`{"surface":" "}`), withParts(`{"surface":"brick"}`), `its surface "brick" is not a material that this design carries`},
		{withParts(`{"path":[]}`), withParts(`{"path":[[0,0,0]]}`), "only a Ribbon may have a path"},
		{withParts(`{"draped":false}`), withParts(`{"draped":true}`), "only a Ribbon may be draped"},
		{withParts(`{"shape":"ribbon","path":[[0,0,0],[1,0,0]]}`), withParts(`{"shape":"ribbon","path":[[0,0,0]]}`), "at least 2 points"},

		{materials("a", "b", drawing+" "), materials("a", "a", drawing+" "), `material "a" is carried twice`},
		{materials("a", "b", drawing+" "), materials("a", "b", drawing),
			`material "b" is carried twice: it is the same drawing as "a"`},
		{materials("a", "b", drawing+" "), materials("a", "", drawing+" "), "material 2: it needs a name"},
		{insideDrawing("<g/>"), insideDrawing("<script/>"), `material "m": 'script' is not an allowed element`},

		{withScript("/a", "x = 1"), withScript("/a", `x = 1\nx =`), `script "/a": it does not compile: /a:2:`},
		{withScript("/a", ""), withScript("a", ""), "it must start with /"},
		{withScript("/a", ""), withScript("/", ""), "/ is a folder"},
		{withScripts(`{"path":"/a"},{"path":"/A"}`), withScripts(`{"path":"/a"},{"path":"/a"}`), `script "/a" is carried twice`},
		{withScripts(`{"path":"/a"},{"path":"/ab/c"}`), withScripts(`{"path":"/a"},{"path":"/a/c"}`),
			"both a file and a folder"},
		{withCapability(`"computer":true,"run":"/a"`), withCapability(`"run":"/a"`), "a script needs a computer"},
		{withScript("/a", ""), with(`"scripts":[{"path":"/a"}]`), "a script needs a computer"},
		{withCapability(`"computer":true,"run":"/a.b"`), withCapability(`"computer":true,"run":"/a..b"`),
			"may not contain .."},
		{runs("/a.lua"), runs("/b.lua"), "is not one of the scripts that the design carries"},
		{disk("3"), disk("2"), "the scripts' 3 bytes do not fit its DiskBytes (2)"},

		{withCapability(`"stock":[{"item":"ann:coin"}]`), withCapability(`"stock":[{"item":"Coin"}]`), "is not an item name"},
		{stacks(`{"Item":"a"},{"Item":"b"}`), stacks(`{"Item":"a"},{"Item":"a"}`), "it is listed twice"},
		{stacks(`{"Item":"a","Slot":1}`), stacks(`{"Item":"a","Slot":2}`),
			"it is in slot 2, counting from 0, and the inventory has 2"},
		{stacks(`{"Item":"a","Slot":1},{"Item":"b","Slot":0}`), stacks(`{"Item":"a","Slot":1},{"Item":"b"}`), "another item is in slot 1"},
		{withComponents(`"energy_storage":{"Joules":0}`), withComponents(`"energy_storage":{"Joules":1}`),
			"a battery starts empty"},
		{withComponents(`"movement":{"Home":{"X":0}}`), withComponents(`"movement":{"Home":{"X":1}}`),
			"Home is the state of a built thing"},
		{withComponents(`"sensor":{}`), withComponents(`"wings":{}`), `"wings" is not a field; the fields are movement, physics`},

		{withCapability(`"shows":[{"label":"a"},{"label":"b"}]`), withCapability(`"shows":[{"label":"a"},{"label":"a"}]`), "an earlier readout has the label"},
		{withCapability(`"storesJoules":1,"shows":[{"source":"energy"}]`), withCapability(`"shows":[{"source":"energy"}]`), "it reads energy_storage, which the design does not declare"},
		{withCapability(`"shows":[{"source":"given"}]`), withCapability(`"shows":[{"source":"health"}]`),
			undeclarable[components.KindHealth]},
		{withCapability(`"shows":[{"source":"given"}]`), withCapability(`"shows":[{"source":"growth"}]`),
			undeclarable[components.KindGrowth]},
		{shows(`"Kind":"Number","Max":0`), shows(`"Kind":"Number","Max":-1`), "its maximum may not be under 0"},
		{shows(`"Max":1`), shows(`"Label":"a"`), "its bar would always be empty"},
		{shows(`"Value":0.5`), shows(`"Value":-1`), "its bar would always be empty"},
		{shows(`"RatePerSecond":0.1`), shows(`"RatePerSecond":-0.1`), "its bar would always be empty"},
		{withCapability(`"shows":[{"kind":"bar","max":1}]`), withCapability(`"shows":[{"kind":"bar"}]`), "be empty"},
		{battery("1"), battery("0"), "it reads a battery that holds nothing"},
	} {
		t.Run(c.words, func(t *testing.T) {
			admit(t, c.good)
			wantOnly(t, problemsOf(c.bad), c.words)
		})
	}
}

func TestEachPartOfACycleIsNamed(t *testing.T) {
	got := problemsOf(withParts(`{"id":"a","parent":"b"},{"id":"b","parent":"a"},{"id":"c","parent":"a"}`))
	want := `The design has 2 problems: part "a": its parents form a cycle that leads back to it; part "b": its parents form a cycle that leads back to it.`
	if got.Error() != want {
		t.Errorf("got %v", got)
	}
}

func TestTenComponentsAreAnAuthorsAndEachOtherHasItsReason(t *testing.T) {
	var declarable components.Kind
	reasons := map[string]bool{}
	for kind := range components.AllKinds.Each() {
		declared := fmt.Sprintf(`%q:{}`, kind)
		if kind == components.KindScript {
			declared = `"computer":{},"script":{"ScriptPath":"/a"}`
		}
		if problems := problemsOf(withComponents(declared)); problems != nil {
			wantOnly(t, problems, "a design may not declare "+kind.String()+": "+undeclarable[kind])
			reasons[undeclarable[kind]] = true
		} else {
			declarable |= admit(t, withComponents(declared)).Components.Kinds()
		}
	}
	if want := "movement, physics, energy_producer, energy_consumer, energy_storage, interactable, inventory, " +
		"computer, script, sensor"; declarable.String() != want {
		t.Errorf("a design may declare %v", declarable)
	}
	if len(reasons) != 9 {
		t.Errorf("transform and the eight others have %d reasons between them", len(reasons))
	}
}

func TestWhatCanBeABody(t *testing.T) {
	body := func(entityType, part string) error {
		return CheckBody(admit(t, `{"name":"Test","entityType":"`+entityType+`","parts":[`+part+`]}`))
	}
	if err := body("character", `{"position":[0,1.5,0],"scale":[3,3,3]}`); err != nil {
		t.Error(err)
	}
	composite := admit(t, `{"name":"Test","entityType":"character","parts":[{}]}`).content()
	composite.Includes = []Include{{BlueprintID: ShippedID(1)}}
	for _, c := range []struct {
		err   error
		words string
	}{
		{body("robot", `{}`), `must be "character"`},
		{body("character", `{"scale":[3.002,3,3]}`), "MaxBodySizeMeters (3)"},
		{body("character", `{"position":[0,0,2.501]}`), "MaxBodySizeMeters (3)"},
		{CheckBody(composite), "cannot include other designs"},
	} {
		wantOnly(t, asProblems(c.err), c.words)
	}
}
