package design

import (
	"fmt"
	"strings"
	"testing"
)

func quoted(n float64) string { return `"` + strings.Repeat("é", int(n)) + `"` }

func figure(format string, wrap func(string) string) func(float64) string {
	return func(n float64) string { return wrap(fmt.Sprintf(format, n)) }
}

func text(format string, wrap func(string) string) func(float64) string {
	return func(n float64) string { return wrap(fmt.Sprintf(format, quoted(n))) }
}

func list(format, item string, wrap func(string) string) func(float64) string {
	return func(n float64) string { return wrap(fmt.Sprintf(format, numbered(int(n), item))) }
}

func withDrawing(drawing string) string {
	return with(`"materials":[{"name":"m","svg":"` + drawing + `"}]`)
}

func insideDrawing(elements string) string {
	return withDrawing("<svg viewBox='0 0 1 1'>" + elements + "</svg>")
}

func withScripts(scripts string) string {
	return with(`"capability":{"computer":true},"scripts":[` + scripts + `]`)
}

func withScript(path, source string) string {
	return withScripts(`{"path":"` + path + `","source":"` + source + `"}`)
}

func times(text string, n float64) string { return strings.Repeat(text, int(n)) }

// edges gives, for each bound, the last figure that passes, the first that does not, and a design for a figure.
var edges = []struct {
	bound       string
	pass, fail  float64
	designGiven func(float64) string
}{
	{"MaxParts (256)", 256, 257, list("%s", "{}", withParts)},
	{"MaxDepth (16)", 16, 17, func(n float64) string {
		return withParts(`{"id":"p0"},` + series(int(n), func(i int) string {
			return fmt.Sprintf(`{"id":"p%d","parent":"p%d"}`, i+1, i)
		}))
	}},
	{"MaxPathPoints (64)", 64, 65, list(`{"shape":"ribbon","path":[%s]}`, "[0,#n,0]", withParts)},
	{"MinPathStepMeters (0.01)", 0.01, 0.009, figure(`{"shape":"ribbon","path":[[0,0,0],[%v,0,0]]}`, withParts)},
	{"MaxDrapedSolids (1024)", 1024, 1025, func(n float64) string {
		return withParts(numbered(16, `{"shape":"ribbon","draped":true,"path":[`+numbered(64, "[0,#n,0]")+`]}`) + "," +
			numbered(int(n)-16*63, "{}"))
	}},
	{"MaxSidewaysMeters (16)", 15.5, 15.501, figure(`{"position":[%v,0,0]}`, withParts)},
	{"MaxSidewaysMeters (16)", -15.5, -15.501, figure(`{"position":[0,0,%v]}`, withParts)},
	{"MaxSidewaysMeters (16)", 5.5, 5.501, figure(`{"id":"a","position":[10,0,0],"rotation":[0,90,0]},{"parent":"a","position":[0,0,%v]}`, withParts)},
	{"MaxSidewaysMeters (16)", 22.627, 22.63, figure(`{"rotation":[0,45,0],"scale":[%[1]v,1,%[1]v]}`, withParts)},
	{"MaxSidewaysMeters (16)", 32, 32.002,
		figure(`{"shape":"cylinder","rotation":[0,45,0],"scale":[%[1]v,1,%[1]v]}`, withParts)},
	{"MaxSidewaysMeters (16)", 14, 14.001,
		figure(`{"shape":"ribbon","scale":[4,1,1],"path":[[%[1]v,0,0],[%[1]v,0,5]]}`, withParts)},
	{"MaxHeightMeters (1024)", 1023.5, 1023.501, figure(`{"position":[0,%v,0]}`, withParts)},
	{"MaxBelowMeters (64)", -63.5, -63.501, figure(`{"position":[0,%v,0]}`, withParts)},
	{"MaxNameLength (64)", 64, 65, func(n float64) string { return `{"name":` + quoted(n) + `,"parts":[{}]}` }},
	{"MaxTagLength (32)", 32, 33, text(`{"tag":%s}`, withParts)},

	{"MaxGroupDepth (4)", 4, 5, func(n float64) string {
		return withParts(times(`{"shape":"group","parts":[`, n) + "{}" + times("]}", n))
	}},
	{"MaxOpenings (32)", 32, 33,
		list(`{"shape":"wall","from":[-4,0],"to":[4,0],"height":40,"openings":[%s]}`,
			`{"kind":"hole","sill":#n,"height":0.5}`, withParts)},
	{"MaxSignTextLength (48)", 48, 49, text(`{"text":%s}`, withParts)},

	{"SvgMaterial.MaxPerDesign (8)", 8, 9, list(`"materials":[%s]`, `{"name":"m#n","svg":"<svg id='s#n' viewBox='0 0 1 1'/>"}`, with)},
	{"SvgMaterial.MaxBytes (16384)", 16384, 16385, func(n float64) string { return insideDrawing(times(" ", n-29)) }},
	{"SvgMaterial.MaxElements (512)", 512, 513, func(n float64) string { return insideDrawing(times("<g/>", n-1)) }},
	{"SvgMaterial.MaxDepth (16)", 16, 17, func(n float64) string {
		return insideDrawing(times("<g>", n-1) + times("</g>", n-1))
	}},
	{"SvgMaterial.MaxAttributeBytes (8192)", 8192, 8193, func(n float64) string {
		return insideDrawing("<path d='" + times("z", n) + "'/>")
	}},

	{"MaxScripts (8)", 8, 9, list("%s", `{"path":"/s#n.lua"}`, withScripts)},
	{"MaxScriptSizeBytes (65536)", 65536, 65537, func(n float64) string { return withScript("/a", times(" ", n)) }},
	{"MaxSyntaxDepth (200)", 200, 201, func(n float64) string {
		return withScript("/a", times("do ", n)+times("end ", n))
	}},
	{"MaxFunctionConstants (1024)", 1024, 1025, func(n float64) string {
		return withScript("/a", "return {"+numbered(int(n), "#n")+"}")
	}},
	{"MaxPathLength (256)", 256, 257, func(n float64) string { return withScript("/"+times("a", n-1), "") }},
	{"MaxPathSegments (16)", 16, 17, func(n float64) string { return withScript(times("/a", n), "") }},

	{"MaxSpeedMetersPerSecond (12)", 12, 12.001, figure(`"speed":%v`, withCapability)},
	{"MaxSpeedMetersPerSecond (12)", 0.001, -0.001, figure(`"speed":%v`, withCapability)},
	{"MaxWanderRadiusMeters (64)", 64, 64.001, figure(`"wander":%v`, withCapability)},
	{"MaxSlots (64)", 64, 65, figure(`"slots":%v`, withCapability)},
	{"MaxStockItems (16)", 16, 17, list(`"slots":64,"stock":[%s]`, `{"item":"i#n"}`, withCapability)},
	{"MaxStockCount (1000)", 1000, 1001, figure(`"stock":[{"item":"i","count":%v}]`, withCapability)},
	{"MaxStockCount (1000)", 1, 0, figure(`"stock":[{"item":"i","count":%v}]`, withCapability)},
	{"MaxDiskBytes (1048576)", 1048576, 1048577, figure(`"computer":{"DiskBytes":%v}`, withComponents)},
	{"MaxLuaMemoryBytes (1048576)", 1048576, 1048577, figure(`"computer":{"MemoryBytes":%v}`, withComponents)},
	{"MaxSensorRangeMeters (64)", 64, 64.001, figure(`"sensorRange":%v`, withCapability)},
	{"MaxMassKilograms (100000)", 100000, 100000.1, figure(`"mass":%v`, withCapability)},
	{"MinGravity (0.1)", 0.1, 0.099, figure(`"physics":{"Gravity":%v}`, withComponents)},
	{"MaxGravity (30)", 30, 30.001, figure(`"physics":{"Gravity":%v}`, withComponents)},
	{"MaxWatts (10000)", 10000, 10000.1, figure(`"producesWatts":%v`, withCapability)},
	{"MaxWatts (10000)", 10000, 10000.1, figure(`"consumesWatts":%v`, withCapability)},
	{"MaxStoredJoules (100000000)", 100e6, 100e6 + 1, figure(`"storesJoules":%v`, withCapability)},
	{"MaxVerbLength (24)", 24, 25, text(`"verb":%s`, withCapability)},
	{"MaxHintLength (96)", 96, 97, text(`"hint":%s`, withCapability)},
	{"MaxReadouts (4)", 4, 5, list(`"shows":[%s]`, `{"label":"l#n"}`, withCapability)},
	{"MaxReadoutLabelLength (32)", 32, 33, text(`"shows":[{"label":%s}]`, withCapability)},
	{"MaxReadoutTextLength (96)", 96, 97, text(`"shows":[{"text":%s}]`, withCapability)},
}

func TestEachBoundAtItsEdge(t *testing.T) {
	for _, edge := range edges {
		t.Run(edge.bound, func(t *testing.T) {
			admit(t, edge.designGiven(edge.pass))
			wantOnly(t, problemsOf(edge.designGiven(edge.fail)), edge.bound)
		})
	}
}

func TestEveryPublishedBoundHasAnEdge(t *testing.T) {
	// These need a catalogue, a body, a script or a flood of problems, and are tested with them.
	tested := map[string]bool{
		"MaxIncludes (64)": true, "MaxIncludeDepth (4)": true, "MaxEntitiesPerSpawn (256)": true,
		"MaxIncludeOffsetMeters (256)": true, "MaxBodySizeMeters (3)": true, "MaxProblems (2048)": true,
		"MaxPartStates (128)": true, "MaxMotionDegrees (3600)": true, "MinMotionPeriodSeconds (0.05)": true,
		"MaxPatchedParts (512)": true,
	}
	for _, edge := range edges {
		tested[edge.bound] = true
	}
	for _, bound := range Bounds(defaultLimits()) {
		if !tested[bound.String()] {
			t.Errorf("%v is not tested at its edge", bound)
		}
	}
}

func TestSidewaysFollowsTheChunk(t *testing.T) {
	limits := defaultLimits()
	limits.ChunkSizeMeters = 8
	_, problems := Admit([]byte(withParts(`{"scale":[8,1,8]},{"scale":[8.002,1,8]}`)), MCP, limits, NewCatalogue())
	wantOnly(t, problems, `part "part_2": it ends up 4.001 m sideways from the origin, which is over MaxSidewaysMeters (4)`)
}

func TestAPartIsJudgedWhereItEndsUp(t *testing.T) {
	d := admit(t, withParts(`{"id":"a","position":[15,0,0],"scale":[0.5,0.5,0.5]},{"parent":"a","position":[-30,0,0]}`))
	if got := d.Model().Parts[1].Bounds; got.Min != vec(-15.5, -0.5, -0.5) || got.Max != vec(-14.5, 0.5, 0.5) {
		t.Errorf("the child, which takes no scale from its parent, is at %v", got)
	}
}
