package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/internal/design"
)

func admit(parts ...string) (*design.Draft, design.Problems) {
	text := `{"name":"Test","parts":[` + strings.Join(parts, ",") + `]}`
	return design.Admit([]byte(text), design.MCP, design.Limits{ChunkSizeMeters: 32}, design.NewCatalogue())
}

func findingsOf(t *testing.T, parts ...string) []Finding {
	t.Helper()
	draft, problems := admit(parts...)
	if problems != nil {
		t.Fatal(problems)
	}
	return Of(draft.Design())
}

// gist gives the severity, code and parts of each finding.
func gist(findings []Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprint(f.Severity, " ", f.Code, " ", f.Parts))
	}
	return strings.Join(lines, "; ")
}

// piece writes a part. Any of its fields may hold the verb that a case's figure fills.
func piece(id, position, scale string, more ...string) string {
	return fmt.Sprintf(`{%s}`, strings.Join(append(more,
		fmt.Sprintf(`"id":%q,"position":[%s],"scale":[%s]`, id, position, scale)), ","))
}

const (
	sphere   = `"shape":"sphere"`
	cylinder = `"shape":"cylinder"`
	onA      = `"parent":"a"`
)

var (
	block   = piece("a", "0,0.5,0", "1,1,1")
	askew   = piece("a", "0,0.5,0", "1,1,1", `"rotation":[0,33,0]`)
	slab    = piece("a", "0,0.1,0", "4,0.2,4")
	wall    = piece("a", "0,1,0", "2,2,0.2")
	figured = []string{
		piece("a", "0,0.5,0", "1,1,1", `"tag":"torso"`), piece("b", "0,1,0", "0.5,0.5,0.5", `"tag":"head"`),
		piece("c", "0,0,0", "0.5,0.5,0.5", `"tag":"root"`),
		piece("d", "0.5,0.5,0", "0.5,0.5,0.5", `"tag":"upper_arm_left"`),
		piece("e", "-0.5,0.5,0", "0.5,0.5,0.5", `"tag":"upper_arm_right"`),
		piece("f", "0,0.5,0.5", "0.5,0.5,0.5", `"tag":"upper_leg_left"`),
		piece("g", "0,0.5,-0.5", "0.5,0.5,0.5", `"tag":"%[1]s"`),
	}
)

// doorway is a wall with an opening that is well off its middle. Its right jamb's inner side is at x = 2.
func doorway(leftX, lintelY string) []string {
	return []string{
		piece("a", "0,0.5,0", "0.2,1,0.4", `"rotation":[0,20,0]`, `"solid":false`),
		piece("left", leftX+",1,0", "6,3,0.2", onA), piece("right", "2.5,1,0", "1,3,0.2", onA),
		piece("lintel", "0,"+lintelY+",0", "6,0.4,0.18", onA),
	}
}

func TestEachFindingAndItsNearMiss(t *testing.T) {
	for _, c := range []struct {
		name      string
		want      string
		hit, miss string
		parts     []string
	}{
		{"a wire", "Warning vanishing [a]", "0.009", "0.01", []string{piece("a", "0,0.5,0", "0.001,1,%[1]s")}},
		{"a plane has no thickness", "Warning vanishing [a]", "0.009", "0.01",
			[]string{piece("a", "0,0,0", "%[1]s,1,1", `"shape":"plane"`)}},
		{"a thread", "Warning vanishing [a]", "0.009", "0.01",
			[]string{piece("a", "0,0,0", "%[1]s,0.001,0.001", `"shape":"ribbon","path":[[0,0,0],[5,0,0]]`)}},
		{"a mast", "Note enormous [a]", "64.001", "64", []string{piece("a", "0,30,0", "1,%[1]s,1")}},

		{"a hairline", "Warning crack [b a]", "1.002", "1.001", []string{askew, piece("b", "%[1]s,0,0", "1,1,1", onA)}},
		{"a gap that a strap spans", "Warning crack [b a]", "1.05", "1.051",
			[]string{askew, piece("b", "%[1]s,0,0", "1,1,1", onA), piece("c", "0.5,0.55,0", "1,0.1,0.1", onA)}},
		{"faces that barely meet", "Warning crack [b a]", "0.95", "0.951",
			[]string{askew, piece("b", "1.02,0,%[1]s", "1,1,1", onA)}},
		{"a gap that is stopped up", "Warning crack [b a]", "0.2", "1",
			[]string{block, piece("b", "1.04,0.5,0", "1,1,1"), piece("c", "0.52,0.5,0", "0.04,1,%[1]s")}},
		{"a drum on a block", "Warning crack [b a]", "1.51", "1.5",
			[]string{block, piece("b", "0,%[1]s,0", "1,1,1", cylinder, `"solid":false`)}},
		{"lengths of road", "Warning crack [b a]", "4.01", "4", []string{
			piece("a", "0,0,0", "4,0.2,1", `"shape":"ribbon","path":[[0,0,0],[0,0,2],[0,0,4]]`), piece("b", "0,0,%[1]s", "4,0.2,1", `"shape":"ribbon","path":[[0,0,0],[0,0,2],[0,0,4]]`),
		}},

		{"a pane in a wall", "Warning buried [b a]", "0.05", "0.051", []string{wall, piece("b", "0,1,%[1]s", "1,1,0.1")}},
		{"a ball in a box", "Warning buried [b a]", "0.3", "0.301",
			[]string{askew, piece("b", "%[1]s,0,0", "0.4,0.4,0.4", sphere, onA)}},
		{"a box in a ball", "Warning buried [b a]", "0.577", "0.578",
			[]string{piece("a", "0,0.5,0", "1,1,1", sphere), piece("b", "0,0,0", "%[1]s,%[1]s,%[1]s", onA)}},
		{"a box in glass", "Warning buried [b a]", "stone", "glass",
			[]string{piece("a", "0,0.5,0", "1,1,1", `"material":"%[1]s"`), piece("b", "0,0,0", "0.5,0.5,0.5", onA)}},
		{"a box in a ring", "Warning buried [b a]", "1.75", "1.5",
			[]string{piece("a", "0,0.25,0", "4,0.5,4", `"shape":"torus"`), piece("b", "%[1]s,0,0.2", "0.1,0.1,0.1", onA)}},
		{"twins", "Warning buried [b a]", "0", "0.001", []string{block, piece("b", "%[1]s,0.5,0", "1,1,1")}},
		{"a cellar", "Warning buried [a]", "-0.5", "-0.499", []string{piece("a", "0,%[1]s,0", "1,1,1")}},

		{"two balls", "Fault detached [b]", "0.743", "0.742",
			[]string{piece("a", "0,0.5,0", "1,1,1", sphere), piece("b", "%[1]s,%[1]s,0", "1,1,1", sphere, onA)}},
		{"a roof and what is on it", "Fault detached [b c]", "1.551", "1.55",
			[]string{block, piece("b", "0,%[1]s,0", "0.1,1,0.1"), piece("c", "0,2,0", "0.2,0.2,0.2")}},
		{"a ball in a ring", "Fault detached [b]", "2.8", "2.95", []string{piece("a", "0,0.25,0", "4,0.5,4",
			`"shape":"torus"`), piece("b", "0,0,0", "%[1]s,0.4,%[1]s", sphere, onA)}},
		{"a stray that is as low as the rest", "Fault detached [z]", "2", "0.55",
			[]string{piece("z", "%[1]s,0.05,0", "0.1,0.1,0.1"), block, piece("b", "0,1,0", "0.2,0.2,0.2")}},

		{"a peg", "Note protrudes [b a]", "0.351", "0.35",
			[]string{wall, piece("b", "0,1,%[1]s", "0.1,1,0.1", cylinder, `"rotation":[90,0,0]`)}},
		{"a peg that ends flush", "Note protrudes [b a]", "0.399", "0.4",
			[]string{wall, piece("b", "0,1,%[1]s", "0.1,0.1,1")}},
		{"a peg, and not a collar", "Note protrudes [b a]", "1", "2.2",
			[]string{wall, piece("b", "0,1,0.1", "%[1]s,0.1,0.44", `"solid":false`)}},

		{"a low doorway", "Warning headroom [lintel]", "1.599", "1.6", doorway("-2", "%[1]s")},
		{"a hatch", "Warning headroom [lintel]", "0.7", "0.699", doorway("-2", "%[1]s")},
		{"a slit", "Warning headroom [lintel]", "-1.6", "-1.599", doorway("%[1]s", "1.2")},
		{"a ceiling over a floor", "Warning headroom [c a]", "2.199", "2.2",
			[]string{slab, piece("b", "1.9,1.2,0", "0.2,2,4"), piece("c", "0,%[1]s,0", "3.7,0.2,3.7")}},
		{"a canopy", "Warning headroom [c a]", "true", "false",
			[]string{slab, piece("b", "1.9,1.2,0", "0.2,2,4"), piece("c", "0,2,0", "3.7,0.2,3.7", `"solid":%[1]s`)}},
		{"a sill is no floor", "Warning headroom [c a]", "0.6", "0.599", []string{
			piece("a", "0,0.15,0", "3,0.3,%[1]s"), piece("b", "1.25,1.15,0", "0.5,1.7,0.2"), piece("c", "0,2.1,0", "3,0.2,0.2"),
		}},
		{"nor is a bench", "Warning headroom [c a]", "0.3", "0.302", []string{
			piece("a", "0,0,0", "3,%[1]s,0.8", `"parent":"z"`), piece("b", "1.25,1.15,0", "0.5,1.7,0.2"),
			piece("c", "0,2.1,0", "3,0.2,0.2"), piece("z", "0,0.15,0", "3.2,0.1,0.1", `"solid":false`),
		}},

		{"a block in the air", "Warning hovers [a]", "0.551", "0.55", []string{piece("a", "0,%[1]s,0", "1,1,1")}},
		{"a lost leg", "Note limb_missing [a]", "lower_leg_right", "upper_leg_right", figured},
		{"a head and a torso alone", strings.Repeat("Note limb_missing [a]; ", 4) + "Note limb_missing [a]", "lower_arm_left",
			"leg", []string{figured[0], figured[1], figured[6]}},
	} {
		t.Run(c.name, func(t *testing.T) {
			parts := strings.Join(c.parts, ",")
			if got := gist(findingsOf(t, fmt.Sprintf(parts, c.hit))); got != c.want {
				t.Errorf("at %s: got %q, want %q", c.hit, got, c.want)
			}
			if got := gist(findingsOf(t, fmt.Sprintf(parts, c.miss))); got != "" {
				t.Errorf("at %s: got %q, want nothing", c.miss, got)
			}
		})
	}
}

func TestFindingsTravelGravestFirst(t *testing.T) {
	findings := findingsOf(t, piece("a", "0,1,0", "1,1,1"), piece("b", "3,3,0", "1,1,1"))
	socket, _ := json.Marshal(findings)
	want := `[{"Code":"detached","Severity":"Fault","Parts":["b"],"Message":"Nothing joins \"b\" to the lowest part, \"a\". Close the gap to 0.05 m or less, or add a part that spans it."},` +
		`{"Code":"hovers","Severity":"Warning","Parts":["a"],"Message":"The lowest part, \"a\", is 0.5 m above the ground. Lower the whole design by that much: a position is a part's centre."}]`
	if string(socket) != want {
		t.Errorf("got %s", socket)
	}
	if camel, _ := json.Marshal(Camel(findings)); !strings.HasPrefix(string(camel), `[{"code":"detached","severity":"Fault","parts":["b"],"message":"Nothing`) {
		t.Errorf("got %s", camel)
	}
}

func TestAGapBetweenTwoEntriesIsOneFinding(t *testing.T) {
	findings := findingsOf(t, `{"id":"wall","shape":"wall","from":[0,0,-3],"to":[0,3],"height":3}`,
		`{"id":"stairs","shape":"stairs","from":[0.83,0,1],"to":[0.83,1,-1]}`,
		`{"id":"sign","text":"Inn","position":[-0.15,2,0],"rotation":[0,90,0]}`)
	if got, want := gist(findings), "Warning crack [stairs--1 wall--1]; Warning crack [sign wall--1]"; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	if !strings.Contains(findings[0].Message, `"stairs" has that gap to "wall" in 4 places.`) ||
		strings.Contains(findings[1].Message, "places") {
		t.Errorf("got %v", findings)
	}
}

func TestFindingsOfOneKindAreBounded(t *testing.T) {
	findings := findingsOf(t, strings.Repeat(`{},`, 255)+`{}`)
	if len(findings) != maxPerKind ||
		!strings.HasSuffix(findings[0].Message, "There are 255 findings of this kind, and 64 are listed.") {
		t.Errorf("%d findings, the first of them %v", len(findings), findings[0])
	}
}

// Each of these ribbons zigzags through the bounds of every link of every other, and touches none.
func TestAReviewThatWouldNeverEndSaysThatItStopped(t *testing.T) {
	path := strings.TrimSuffix(strings.Repeat("[-10,0,-10],[10,0,10],", 32), ",")
	var parts []string
	for i := range 64 {
		parts = append(parts, piece(fmt.Sprint("r", i), fmt.Sprint(float64(i)*0.09, ",0,0"), "0.01,0.01,1",
			`"shape":"ribbon","path":[`+path+`]`))
	}
	if got := gist(findingsOf(t, parts...)); got != "Note unfinished []" {
		t.Errorf("got %s", got)
	}
}
