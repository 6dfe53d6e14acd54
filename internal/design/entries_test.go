package design

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

var everyShorthand = []string{
	`{"id":"w","shape":"Wall","from":[-4,0],"to":[4,0],"openings":[{"kind":"door","leaf":true},{"kind":"window","x":[-2.5,2.5]}]}`,
	`{"id":"r","shape":"room","from":[-3,-3],"to":[3,3],"openings":[{"kind":"hole","side":"LEFT","z":1},{"from":[0,0],"to":[1,2]}]}`,
	`{"id":"f","shape":"floor","from":[0,3,0],"to":[4,4],"openings":[{"from":[0,1],"to":[1,3]}],"mirror":"xz"}`,
	`{"id":"s","shape":"stairs","from":[0,0,0],"to":[3,2,1],"repeat":{"count":2,"step":[0,0,3],"turn":10}}`,
	`{"id":"t","shape":"roof","from":[-3,3,-2],"to":[3,2],"ridge":"z","height":2,"overhang":0,"gable":"brick"}`,
	`{"id":"g","shape":"group","rotation":[0,30,0],"mirror":"z","parts":[{"id":"a"},{"parent":"a","text":"Inn\nÖl","ink":"#f00"}]}`,
}

const socketShorthand = `{"Name":"Test","Parts":[{"Id":"w","Shape":"Wall","From":{"X":-4},"To":{"X":4},
"Openings":[{"Kind":"Door","Leaf":true},{"Kind":"Window","X":[-2.5,2.5]}]}]}`

func partIDs(d *Design) string {
	var ids []string
	for _, p := range d.Parts {
		ids = append(ids, p.ID)
	}
	return strings.Join(ids, " ")
}

// extentOf returns the box round the parts that an id names, as its two corners.
func extentOf(d *Design, id string) string {
	var corners []components.Vec3
	for _, p := range d.Model().Parts {
		if p.Part.Names(id) {
			corners = append(corners, p.Bounds.Min, p.Bounds.Max)
		}
	}
	box := form.Around(corners...)
	return fmt.Sprint(box.Min.Rounded(), box.Max.Rounded())
}

func wantExtent(t *testing.T, d *Design, id string, low, high components.Vec3) {
	t.Helper()
	if got, want := extentOf(d, id), fmt.Sprint(low, high); got != want {
		t.Errorf("%s fills %s, want %s", id, got, want)
	}
}

func TestAWallIsWhatIsLeftRoundItsOpenings(t *testing.T) {
	d := admit(t, withParts(everyShorthand[0]))
	wantExtent(t, d, "w", vec(-4.1, 0, -0.1), vec(4.1, 2.8, 0.1))
	wantExtent(t, d, "w--door", vec(-0.8, 0, -0.05), vec(0.8, 2.4, 0.05))
	wantExtent(t, d, "w--pane_2", vec(1.9, 0.9, -0.02), vec(3.1, 2.1, 0.02))
	area, lintels := 0.0, 0
	for _, p := range d.Parts {
		if area += p.Scale.X * p.Scale.Y; p.Tag == Lintel {
			lintels++
		}
	}
	if math.Abs(area-8.2*2.8) > 1e-6 || lintels != 1 || len(d.Parts) != 12 {
		t.Errorf("%v m² and %d lintels in %s", area, lintels, partIDs(d))
	}
	if admit(t, socketShorthand).Digest() != d.Digest() {
		t.Error("the socket's spelling makes another wall")
	}
	backwards := admit(t, withParts(`{"id":"w","shape":"wall","from":[1,3,4],"to":[1,-4],"openings":[{"kind":"window","z":2}]}`))
	wantExtent(t, backwards, "w--pane", vec(0.98, 3.9, 1.4), vec(1.02, 5.1, 2.6))
}

func TestWallsFillTheirCornersAndDoNotOverlap(t *testing.T) {
	d := admit(t, withParts(`{"id":"a","shape":"wall","from":[-2,2],"to":[2,2]},
{"id":"b","shape":"wall","from":[2,2],"to":[2,-2],"mirror":"x"},{"id":"c","shape":"wall","from":[2,-2],"to":[-2,-2]},
{"id":"d","shape":"wall","from":[0,2],"to":[0,-2]},{"id":"e","shape":"wall","from":[2,2],"to":[5,2]}`))
	wantExtent(t, d, "a", vec(-2.1, 0, 1.9), vec(2.1, 2.8, 2.1))
	wantExtent(t, d, "b--1", vec(1.9, 0, -2.1), vec(2.1, 2.8, 1.9))
	wantExtent(t, d, "c", vec(-1.9, 0, -2.1), vec(1.9, 2.8, -1.9))
	wantExtent(t, d, "d", vec(-0.1, 0, -1.9), vec(0.1, 2.8, 1.9))
	wantExtent(t, d, "e", vec(2.1, 0, 1.9), vec(5.1, 2.8, 2.1))
}

func TestWhatTheShorthandMakesIsNamedAfterItsEntry(t *testing.T) {
	for entry, want := range map[string]string{
		`{"id":"a","repeat":{"count":2,"step":[1,0,0]},"mirror":"x"}`:     "a a--r2 a--mx a--mx--r2",
		`{"shape":"roof","from":[0,0],"to":[2,2]},{"id":"roof_1"}`:        "roof_3--1 roof_3--gable--1 roof_3--gable--2 roof_1",
		`{"id":"g","shape":"group","mirror":"z","parts":[{},{"id":"b"}]}`: "g--1 g--b g--mz--1 g--mz--b",
		`{"id":"r","shape":"room","from":[0,0],"to":[2,2]}`:               "r--floor--1 r--front--1 r--back--1 r--left--1 r--right--1",
	} {
		if got := partIDs(admit(t, withParts(entry))); got != want {
			t.Errorf("%s makes %s", entry, got)
		}
	}
}

func TestAMirrorImageHasEveryCornerReflected(t *testing.T) {
	for _, shape := range []string{`"wedge"`, `"pyramid"`, `"ribbon","path":[[0,0,0],[1,0,2],[3,1,2]]`} {
		for axis, flip := range map[string]components.Vec3{"x": vec(-1, 1, 1), "z": vec(1, 1, -1)} {
			parts := admit(t, withParts(`{"id":"g","shape":"group","position":[1,0,2],"rotation":[0,25,0],"mirror":"`+axis+
				`","parts":[{"id":"a","tag":"arm_left","position":[2,1,3],"rotation":[20,35,10],"scale":[1,0.5,3],"shape":`+shape+
				`},{"parent":"a","shape":"wedge","position":[1,1,0],"rotation":[5,6,7]}]}`)).Model().Parts
			for i := range 2 {
				image := parts[i+2].Form.AppendFaces(nil, 0)
				for _, face := range parts[i].Form.AppendFaces(nil, 0) {
					for _, corner := range face {
						nearest := math.Inf(1)
						for _, other := range image {
							for _, at := range other {
								nearest = min(nearest, at.Sub(vec(corner.X*flip.X, corner.Y, corner.Z*flip.Z)).Length())
							}
						}
						if nearest > 0.002 {
							t.Fatalf("%s along %s: part %d has no image of %v", shape, axis, i, corner)
						}
					}
				}
			}
			if parts[2].Part.Tag != "arm_right" {
				t.Errorf("the image is tagged %q", parts[2].Part.Tag)
			}
		}
	}
}

func TestASignIsOnePartWhoseCopiesShareItsDrawing(t *testing.T) {
	d := admit(t, withParts(`{"id":"s","text":"Inn","position":[2,1,3],"mirror":"xz"},{"text":"Inn"},{"text":"Bar"}`))
	if len(d.Parts) != 6 || len(d.Materials) != 2 || d.Parts[3].Surface != d.Parts[4].Surface || d.Parts[0].Solid {
		t.Errorf("%d drawings on %+v", len(d.Materials), d.Parts)
	}
	if size := d.Parts[0].Scale; size.Y != 0.5 || size.X < 0.6 || size.X > 1 {
		t.Errorf("three letters take %v", size)
	}
}

func TestProblemsNameTheEntryAsItWasWritten(t *testing.T) {
	wall := func(more string) string { return `{"id":"w","shape":"wall","from":[-2,0],"to":[2,0],` + more + `}` }
	million := `{"id":"a","shape":"group","repeat":{"count":100,"step":[1,0,0]},"parts":[
{"id":"b","shape":"group","repeat":{"count":100,"step":[1,0,0]},"parts":[{"repeat":{"count":100,"step":[1,0,0]}}]}]}`
	for entry, words := range map[string]string{
		million: `part "a": part "b": it makes 10000 parts, and the design would then have 10000, which is over MaxParts`,
		`{"repeat":{"count":1e300,"step":[1,0,0]},"mirror":"xz"}`: "over MaxParts (256)",
		`{"repeat":{"count":3}}`:                                  "part 1: repeat: it needs a step or a turn",
		`{"mirror":"y"}`:                                          `mirror is "y", and must be one of x, z, xz`,
		`{"shape":"wall","to":[1,1],"height":2}`:                  "part 1: it needs from",
		`{"shape":"walls"}`:                                       "or the shorthand wall, room",
		`{"shape":"wall","from":[1,1],"to":[1,1]}`:                "too near each other",
		`{"shape":"floor","from":[1e300,1],"to":[1,1]}`:           "from is far beyond",
		`{"shape":"group","parts":[]}`:                            "a group needs parts",
		`{"shape":"stairs","from":[0,0],"to":[0,4]}`:              "these do not rise",
		`{"shape":"stairs","from":[0,0],"to":[0,3,1]}`:            "needs its ends 2 m apart",
		`{"shape":"stairs","from":[0,0],"to":[0,9e4,9e4]}`:        "over MaxParts",
		`{"id":"s","shape":"stairs","from":[20,0],"to":[24,3,0]}`: `part "s", in "s--1": it ends up`,
		`{"text":"酒"}`:                                            "there is no letter for '酒'",
		`{"ink":"#fff"}`:                                          "so it needs text",
		numbered(9, `{"text":"#n"}`):                              "part 9: each different text takes a drawing",

		wall(`"position":[0,0,0]`):                                   `part "w": "position" is not a field`,
		wall(`"openings":[{"kind":"door","x":3}]`):                   "about x 3, and the wall runs only from x -2.1 to x 2.1",
		wall(`"openings":[{"kind":"door","z":0}]`):                   "as x alone on this wall",
		wall(`"openings":[{"kind":"door","height":1.5}]`):            "must be at least 1.9 m",
		wall(`"openings":[{"kind":"window","sill":2}]`):              "its top is 3.2 m up, and the wall is 2.8 m high",
		wall(`"openings":[{"kind":"door"},{"kind":"window","x":1}]`): `opening 2: it overlaps part "w": opening 1`,
		wall(`"openings":[{}]`):                                      `part "w": opening 1: it needs a kind`,
	} {
		wantOnly(t, problemsOf(withParts(entry)), words)
	}
	_, problems := Admit([]byte(withParts(`{},{"shape":"wall"}`)), Brain, defaultLimits(), NewCatalogue())
	if len(problems) != 2 {
		t.Errorf("a brain's wall with no ends: %v", problems)
	}
}
