package review

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/route"
)

func designOf(t testing.TB, parts ...string) *design.Design {
	t.Helper()
	draft, problems := admit(parts...)
	if problems != nil {
		t.Fatal(problems)
	}
	return draft.Design()
}

func inn(t testing.TB) *design.Design {
	text, err := os.ReadFile("../../../docs/examples/inn.json")
	settings := config.Default()
	draft, problems := design.Admit(text, design.MCP, design.LimitsOf(&settings), design.NewCatalogue())
	if err != nil || problems != nil || len(text) >= 3000 {
		t.Fatalf("%d bytes: %v, %v", len(text), err, problems)
	}
	return draft.Design()
}

// routes reports whether the world's own search finds a way to a place, from outside.
func routes(shape *geom.Shape, to vec) bool {
	level, y := flat()
	ground := geom.NewGround(level, geom.OpenLand{}, chunkMeters, 1000)
	ground.Add(geom.Obstacle{Pose: geom.NewPose(vec{Y: y}, 0), Shape: shape})
	search := route.New(ground, route.Trip{From: vec{X: 1.3, Y: y, Z: 9.1}, To: to.Add(vec{Y: y}), Level: true})
	for over := false; !over; {
		if _, over = search.Run(10 * time.Millisecond); search.Places() > 5000 {
			search.GiveUp()
		}
	}
	return search.Found
}

func TestTheInnIsSoundAndAWalkerRoutesUpstairs(t *testing.T) {
	d := inn(t)
	report := Whole(d)
	if want := `Floors: y 0.2, 3.2 can be walked to with "hall--front--door" open.`; len(report.Findings) > 0 ||
		report.Floors.String() != want {
		t.Errorf("%v %v", report.Findings, report.Floors)
	}
	upstairs := vec{X: 2, Y: 3.2, Z: 2}
	opened := d.Posed([]components.PartState{{PartID: "hall--front--door", Hidden: true}})
	if !routes(opened.Shape(nil), upstairs) || routes(d.Model().Shape, upstairs) {
		t.Error("there should be a route when the door is open, and only then")
	}
}

func room(y, openings string) string {
	return `{"id":"r` + y + `","shape":"room","from":[-4,` + y + `,-4],"to":[4,4],"openings":[` + openings + `]}`
}

const (
	door   = `{"kind":"door"}`
	well   = `{"from":[-3.8,-2],"to":[-2.4,2]}`
	flight = `{"shape":"stairs","from":[-3.1,0.2,2],"to":[-3.1,3.2,-2]}`
)

func TestWhichFloorsCanBeWalkedTo(t *testing.T) {
	const both = "y 0.2, 3.2 can be walked to."
	const lower = "y 0.2 can be walked to; y 3.2 cannot be walked to (a walker gets to"
	slit := func(width float64) string {
		return room("0", fmt.Sprintf(`{"kind":"hole","x":0.27,"sill":0,"height":2,"width":%v}`, width))
	}
	for name, c := range map[string]struct{ parts, words []string }{
		"stairs":       {[]string{room("0", door), room("3", well), flight}, []string{both}},
		"no stairs":    {[]string{room("0", door), room("3", well)}, []string{lower, "cover the last 3 m"}},
		"no stairwell": {[]string{room("0", door), room("3", ""), flight}, []string{lower, `"r3--floor--1" is too low overhead`}},
		"no doorway":   {[]string{room("0", "")}, []string{"y 0.2 can", "is in the way"}},
		"a tight slit": {[]string{slit(0.62)}, []string{"y 0.2 can be walked to."}},
		"too tight":    {[]string{slit(0.58)}, []string{"y 0.2 cannot"}},
		"a step":       {[]string{piece("a", "0,0.25,0", "4,0.5,4")}, []string{"y 0.5 can be"}},
		"a high step":  {[]string{piece("a", "0,0.255,0", "4,0.51,4")}, []string{"y 0.51 cannot", "the last 0.51 m"}},
		"a shut room": {[]string{room("0", door), `{"id":"w","shape":"wall","from":[-4,0.2,0],"to":[4,0]}`},
			[]string{"only in part", `"w--1" is in the way`}},
		"a low lintel": {[]string{room("0", `{"kind":"hole","sill":0,"height":1.8}`)}, []string{"cannot", "too low overhead"}},
	} {
		got := Whole(designOf(t, c.parts...)).Floors.String()
		for _, words := range c.words {
			if !strings.Contains(got, words) {
				t.Errorf("%s: %q lacks %q", name, got, words)
			}
		}
	}
}

func TestFurnitureIsNoFloor(t *testing.T) {
	for name, furniture := range map[string]string{
		"a counter": piece("f", "0,0.75,-2", "5,1.1,0.8"), "a table": piece("f", "0,0.7,-1", "4,1,2"),
		"a shelf": piece("f", "0,1.15,-3.4", "3,0.1,0.8"), "a wardrobe": piece("f", "0,1.05,-3.4", "2,1.7,0.8"),
		"a high bed": piece("f", "0,0.7,-2", "2,1,2.2"),
	} {
		report := Whole(designOf(t, room("0", door), furniture, piece("ceiling", "0,3.1,0", "8,0.2,8")))
		if len(report.Findings) > 0 || report.Floors.String() != "Floors: y 0.2 can be walked to." {
			t.Errorf("%s: %v %v", name, report.Findings, report.Floors)
		}
	}
	loft := findingsOf(t, room("0", door), piece("f", "0,0.95,-2.8", "3,1.5,2"), piece("ceiling", "0,3.1,0", "8,0.2,8"))
	if got := gist(loft); got != "Warning headroom [ceiling f]" {
		t.Errorf("a loft: %s", got)
	}
}

func TestTheShorthandMakesNoFindingOfItsOwn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float64) float64 { return components.Round(low + (high-low)*random.Float64()) }
	for range 60 {
		x, z, height, thickness := between(4, 6), between(3.5, 6), between(2.7, 4), between(0.1, 0.4)
		window := func() string {
			return fmt.Sprintf(`"kind":"window","width":%v,"sill":%v`, between(0.5, 1.2), between(0.85, 0.95))
		}
		text := fmt.Sprintf(`{"id":"g","shape":"group","rotation":[0,%v,0],"parts":[
{"shape":"room","from":[-%[2]v,-%[3]v],"to":[%[2]v,%[3]v],"height":%[4]v,"thickness":%[5]v,"openings":[
 {"kind":"door","leaf":true},{%[6]s,"x":[-2,2]},{%[7]s,"side":"left","z":-1},{%[8]s,"side":"left","z":1}]},
{"shape":"room","from":[-%[2]v,%[4]v,-%[3]v],"to":[%[2]v,%[3]v],"openings":[{"from":[-0.7,-2],"to":[0.7,2]}]},
{"shape":"stairs","from":[0,0.2,2],"to":[0,%[9]v,-2]},
{"shape":"wall","from":[2,0.2,-%[3]v],"to":[2,0.2,0],"height":%[13]v},
{"shape":"roof","from":[-%[2]v,%[10]v,-%[3]v],"to":[%[2]v,%[3]v],"height":%[11]v,"overhang":%[12]v}]}`,
			float64(random.IntN(2))*between(0, 360), x, z, height, thickness, window(), window(), window(), height+0.2,
			height+3, between(0.3, 12), float64(random.IntN(2))*between(0.1, 1), height-0.2)
		report := Whole(designOf(t, text))
		if len(report.Findings) > 0 || len(report.Floors) != 2 || report.Floors[1].Reach != ReachAll {
			t.Fatalf("%s\n%v\n%v", text, report.Findings, report.Floors)
		}
	}
}

func TestWallsThatMeetAtAnyAngleMakeNoFinding(t *testing.T) {
	for sides := 3; sides <= 12; sides++ {
		var walls []string
		for i := range sides {
			z0, x0 := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
			z1, x1 := math.Sincos(2 * math.Pi * float64(i+1) / float64(sides))
			walls = append(walls, fmt.Sprintf(`{"shape":"wall","from":[%.2f,%.2f],"to":[%.2f,%.2f]}`, 5*x0, 5*z0, 5*x1, 5*z1))
		}
		if findings := findingsOf(t, walls...); len(findings) > 0 {
			t.Errorf("with %d sides: %v", sides, findings)
		}
	}
}

// tower is as much floor as a design can have, all of it joined by ramps.
const tower = `{"id":"t","shape":"group","repeat":{"count":50,"step":[0,2.2,0]},"parts":[
{"shape":"floor","from":[-15,-15],"to":[13,15]},
{"shape":"ribbon","scale":[2,0.2,1],"path":[[14,0.1,-9],[14,0.1,-6],[14,2.3,0],[14,2.3,3]]}]}`

func TestAWalkThatWouldTakeTooLongSaysSo(t *testing.T) {
	floors := Whole(designOf(t, tower)).Floors
	if len(floors) != maxFloors || floors[maxFloors-1].Reach != ReachUnknown {
		t.Errorf("%v", floors)
	}
}

func BenchmarkReview(b *testing.B) {
	for name, d := range map[string]*design.Design{
		"inn": inn(b), "tower": designOf(b, tower),
		"pile": designOf(b, `{"scale":[20,0.2,20],"position":[0,0.1,0],"repeat":{"count":256,"turn":1,"step":[0,0.001,0]}}`),
		"ribbons": designOf(b, `{"shape":"ribbon","scale":[2,0.1,1],"repeat":{"count":256,"turn":1,"step":[0,0.3,0]},"path":[`+
			strings.TrimSuffix(strings.Repeat("[-9,0,-9],[9,0,9],", 32), ",")+`]}`),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Whole(d)
			}
		})
	}
}
