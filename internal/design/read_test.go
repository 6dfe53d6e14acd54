package design

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/components"
)

// One design that uses every field, in each spelling. The two share the figures that a test may spoil.
//
//nolint:lll // a raw string cannot be broken
const (
	wholeMCP = `{"name": "Kiosk", "entityType": "stall",
"parts": [
 {"id": "base", "tag": "root", "shape": "beveled_cube", "material": "dark_wood", "position": [0, 0.5, 0], "rotation": {"y": 45},
  "scale": [2, 1, 2], "color": "#ff000033", "surface": "stripes", "solid": false},
 {"parent": "base", "shape": "Ribbon", "path": [[0, 0, 0], {"z": 7}], "draped": true}],
"materials": [{"name": "stripes", "svg": "<svg viewBox='0 0 1 1'><g/></svg>"}],
"scripts": [{"path": "/main.lua", "source": "print(1)"}],
"capability": {"speed": 11, "wander": 3, "mass": 40, "slots": 4, "stock": [{"item": "tea", "count": 99}], "verb": "Buy", "hint": "Tea",
 "sensorRange": 6, "computer": true, "run": "/main.lua", "producesWatts": 5, "consumesWatts": 4, "storesJoules": 300,
 "shows": [{"label": "Charge", "kind": "bar", "source": "energy"}, {"label": "Sign", "text": "Open"},
  {"label": "Tea", "value": 8, "max": 9, "rate": -0.5, "colour": "#f00"}, {"label": "Sold", "value": 0}]}}`

	wholeSocket = `{"Name": "Kiosk", "EntityType": "stall",
"Parts": [
 {"Id": "base", "Tag": "root", "Shape": "BeveledCube", "Material": "DarkWood", "Position": {"Y": 0.5}, "Rotation": {"Y": 45},
  "Scale": {"X": 2, "Y": 1, "Z": 2}, "Colour": {"R": 1, "A": 0.2}, "Surface": "stripes", "Solid": false},
 {"Parent": "base", "Shape": "Ribbon", "Path": [{}, {"Z": 7}], "Draped": true}],
"Materials": [{"Id": "stripes", "Svg": "<svg viewBox='0 0 1 1'><g/></svg>"}],
"Scripts": [{"Path": "/main.lua", "Source": "print(1)"}],
"Components": {"movement": {"SpeedMetersPerSecond": 11, "WanderRadiusMeters": 3}, "physics": {"MassKilograms": 40},
 "inventory": {"Slots": 4, "Stacks": [{"Slot": 0, "Item": "tea", "Count": 99}]}, "interactable": {"Verb": "Buy", "Hint": "Tea"},
 "sensor": {"RangeMeters": 6}, "computer": {}, "script": {"ScriptPath": "/main.lua", "AutoStart": true},
 "energy_producer": {"Watts": 5}, "energy_consumer": {"Watts": 4}, "energy_storage": {"CapacityJoules": 300}},
"Shows": [{"Label": "Charge", "Kind": "Bar", "Source": "Energy"}, {"Label": "Sign", "Kind": "Text", "Text": "Open"},
 {"Label": "Tea", "Value": 8, "Max": 9, "RatePerSecond": -0.5, "Colour": {"R": 1}},
 {"Label": "Sold", "Kind": "Number"}]}`
)

func TestBothSpellingsGetOneVerdict(t *testing.T) {
	if admit(t, wholeMCP).Digest() != admit(t, wholeSocket).Digest() {
		t.Error("the two spellings read as different designs")
	}
	spoil := strings.NewReplacer(`"Kiosk"`, `""`, `"stall"`, `"Stall"`, `: 7}`, `: 70}`, `<g/>`, `<image/>`, `print(1)`, `print(`,
		`: 11,`, `: 13,`, `: 99}`, `: 9999}`, `"Buy"`, quoted(25), `: 300`, `: -1`, `"root"`, quoted(33), `"Ribbon"`, `"Ribbon", "x": 0`)
	mcp, socket := problemsOf(spoil.Replace(wholeMCP)), problemsOf(spoil.Replace(wholeSocket))
	// The first is the reader's, and lists each spelling's own fields.
	if len(mcp) != 11 || len(socket) != 11 || !slices.Equal(mcp[1:], socket[1:]) {
		t.Errorf("the verdicts differ:\n%q\n%q", []string(mcp), []string(socket))
	}
}

func TestAFileAsPeopleSaveItReadsAsTheCleanOne(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(wholeMCP)
	if err != nil {
		t.Fatal(err)
	}
	want := admit(t, wholeMCP).Digest()
	for name, saved := range map[string]string{
		"a byte-order mark": "\uFEFF" + wholeMCP,
		"CRLF":              strings.ReplaceAll(wholeMCP, "\n", "\r\n") + "\r\n",
		"UTF-16":            utf16,
		"other letter case": strings.NewReplacer("beveled_cube", "BEVELEDCUBE", "dark_wood", "Dark_Wood", "Ribbon",
			" rIBBON ", "ff0000", "FF0000").Replace(wholeMCP),
		"other numerals": strings.NewReplacer("[0, 0.5, 0]", "[-0, 5e-1, 0.0001]", `"slots": 4`,
			`"slots": 4.0`).Replace(wholeMCP),
	} {
		if admit(t, saved).Digest() != want {
			t.Errorf("with %s it reads as another design", name)
		}
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for text, words := range map[string]string{
		"":                                       "not readable as JSON: on line 1",
		"{\n\"name\": \"a\",\n}":                 "not readable as JSON: on line 2",
		"{\n\"name\": \"caf\xe9\"}":              "on line 2, invalid UTF-8",
		`{"name":"a","name":"b"}`:                "duplicate",
		times("[", 100_000):                      "depth",
		`[]`:                                     "the design must be an object, not a list of 0",
		withParts(`{},3`):                        "part 2: it must be an object, not 3",
		withParts(`{"id":"a","size":1}`):         `part "a": "size" is not a field; the fields are id, parent, tag, shape`,
		withParts(`{"Shape":"cube"}`):            `"Shape" is not a field`,
		withParts(`{"position":[1,2]}`):          "not a list of 2",
		withParts(`{"position":{"w":1}}`):        `part 1: position: "w" is not a field; the fields are x, y, z`,
		withParts(`{"scale":[1,"2",3]}`):         `y must be a number, not the text "2"`,
		withParts(`{"solid":"yes"}`):             "solid must be true or false",
		withParts(`{"colour":"0f0","color":{}}`): "give only one",
		withCapability(`"hint":"a\u0007"`):       "hint holds a control character",
		withCapability(`"slots":1.5`):            "slots must be a whole number",
		withCapability(`"fly":true`):             `capability: "fly" is not a field`,
		withCapability(`"shows":[{"min":1}]`):    `readout 1: "min" is not a field; the fields are label, text, source`,
		withScripts(`{"path":"/a","code":""}`):   `script 1: "code" is not a field`,
		with(`"includes":[{}]`):                  "include 1: it needs the id of the design to include",
		with(`"includes":[{"designId":"hut"}]`):  `"hut" is not a GUID`,
		with(numbered(40, `"f#n":0`)):            "and 8 more are not fields",

		withCapability(`"stock":[{"item":"a","slot":0}]`): `stock item 1: "slot" is not a field`,
		`{"Name":"a","Parts":[{"Shape":"cube"}]}`:         `"cube" is not a member of PrimitiveShape`,
		`{"Name":"a","Parts":[{"Scale":[1,1,1]}]}`:        "Scale must be {X, Y, Z}",
	} {
		wantOnly(t, problemsOf(text), words)
	}
}

func TestDefaults(t *testing.T) {
	d := admit(t, `{"name":"a","parts":[{},{"id":"part_1"}],"capability":{"wander":2,"computer":true}}`)
	got, err := json.Marshal(d.content())
	want := `"Parts":[{"Id":"part_3","Shape":"Cube","Material":"Wood","Position":{"X":0,"Y":0,"Z":0},"Rotation":{"X":0,"Y":0,"Z":0},"Scale":{"X":1,"Y":1,"Z":1},"Solid":true},`
	if err != nil || !strings.Contains(string(got), want) {
		t.Errorf("got %s, %v", got, err)
	}
	if d.EntityType != "building" || d.Components.Movement.SpeedMetersPerSecond != 1.4 ||
		d.Components.Computer.DiskBytes != 256<<10 {
		t.Errorf("got %s", got)
	}
}

func TestHexColours(t *testing.T) {
	for text, want := range map[string]components.PartColour{
		"#f30": {R: 1, G: 0.2, A: 1}, "F30": {R: 1, G: 0.2, A: 1}, "#336699": {R: 0.2, G: 0.4, B: 0.6, A: 1},
		"00000033": {A: 0.2},
	} {
		if got, ok := ParseColour(text); !ok || got != want {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"red", "#", "#ff", "#ffff", "#fffff", "#fffffff", "#fffffffff", "##fff", "#gg0000"} {
		if got, ok := ParseColour(text); ok {
			t.Errorf("%s is %v, want nothing", text, got)
		}
	}
}

// FuzzAdmit holds that a design is refused with a reason, or is admitted, stored and admitted again as the same design.
func FuzzAdmit(f *testing.F) {
	f.Add([]byte(wholeMCP), true)
	f.Add([]byte(wholeSocket), false)
	for _, entry := range everyShorthand {
		f.Add([]byte(withParts(entry)), true)
	}
	f.Add([]byte(socketShorthand), false)
	for _, shape := range components.Members[components.PrimitiveShape]() {
		f.Add([]byte(withParts(`{"id":"a","rotation":[10,20,30],"scale":[1,0.001,3],"shape":"`+shape.String()+`"},{"parent":"a"}`)), true)
	}
	limits, catalogue := defaultLimits(), NewCatalogue()
	f.Fuzz(func(t *testing.T, raw []byte, mcp bool) {
		draft, problems := Admit(raw, map[bool]Spelling{true: MCP, false: Socket}[mcp], limits, catalogue)
		if (draft == nil) == (len(problems) == 0) {
			t.Fatalf("got %v and %v", draft, problems)
		} else if draft == nil {
			return
		}
		d := draft.Design()
		stored, err := json.Marshal(d)
		if err != nil || !d.Model().Size().IsFinite() {
			t.Fatalf("admitted a design of size %v that cannot be stored: %v", d.Model().Size(), err)
		}
		var loaded Design
		if err := json.Unmarshal(stored, &loaded); err != nil || loaded.Digest() != d.Digest() {
			t.Fatalf("%s loads as another design: %v", stored, err)
		}
		if again, problems := Admit(stored, Socket, limits, catalogue); problems != nil ||
			again.Design().Digest() != d.Digest() {
			t.Fatalf("%s is another design when it is sent back: %v", stored, problems)
		}
	})
}
