package offline

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/design/shipped"
)

const docs = "../../../docs"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func manual() string { return string(must(os.ReadFile(docs + "/designs.md"))) }

// TestTheManualsSession follows each command of the manual on copies of its examples, and compares what is printed.
func TestTheManualsSession(t *testing.T) {
	text, folder := manual(), t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(docs+"/examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	if !strings.Contains(text, "```json\n"+string(must(os.ReadFile("bench.json")))+"```") {
		t.Error("the manual's design is not examples/bench.json")
	}
	steps := regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`].*\n)*)").FindAllStringSubmatch(text, -1)
	if len(steps) != 7 {
		t.Fatalf("found %d commands", len(steps))
	}
	for _, step := range steps {
		command, printed := step[1], step[2]
		switch words := strings.Fields(command); {
		case words[0] == "sed":
			edited := string(must(os.ReadFile(words[len(words)-3])))
			for _, swap := range regexp.MustCompile(`'s/(.*?)/(.*?)/'`).FindAllStringSubmatch(command, -1) {
				edited = strings.ReplaceAll(edited, swap[1], swap[2])
			}
			if err := os.WriteFile(words[len(words)-1], []byte(edited), 0o600); err != nil {
				t.Fatal(err)
			}
		case words[2] == "check":
			want, _, refused := strings.Cut(printed, "throng: ")
			if got := must(Check(words[3])); got.String()+"\n" != want || got.Valid == refused {
				t.Errorf("%s printed:\n%v", command, got)
			}
		default:
			picture := filepath.Join(folder, strings.Fields(printed)[1])
			if err := Render(words[3], render.Front, render.Thumb, render.Options{}, picture); err != nil ||
				!strings.HasPrefix(string(must(os.ReadFile(picture))), "\x89PNG") {
				t.Errorf("%s: %v", command, err)
			}
		}
	}
}

func TestTheManualNamesEveryShapeMaterialAndShippedDesign(t *testing.T) {
	text := strings.NewReplacer("_", "", "\n", " ").Replace(strings.ToLower(manual()))
	var names []string
	for _, shape := range components.Members[components.PrimitiveShape]() {
		names = append(names, "`"+shape.String()+"`")
	}
	for _, material := range components.Members[components.AssetMaterial]() {
		names = append(names, "`"+material.String()+"`")
	}
	for _, d := range shipped.Catalogue(components.CatalogueFull) {
		names = append(names, d.Name)
	}
	for _, name := range names {
		if !strings.Contains(text, strings.ToLower(name)) {
			t.Errorf("the manual lacks %s", name)
		}
	}
}

func TestAFileIsBoundedLikeAPreview(t *testing.T) {
	const small = `{"name":"a","parts":[{}]}`
	path := filepath.Join(t.TempDir(), "design.json")
	for size, want := range map[int]string{262144: `"a" is valid.`,
		262145: "problem: it is larger than Mcp.MaxBodyBytes (262144)"} {
		if err := os.WriteFile(path, []byte(small+strings.Repeat(" ", size-len(small))), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := must(Check(path)).String(); !strings.HasPrefix(got, want) {
			t.Errorf("at %d bytes: %s", size, got)
		}
	}
}

func TestTheManualsShorthandIsSound(t *testing.T) {
	parts := regexp.MustCompile("(?s)```json\n(\\[.*?)```").FindStringSubmatch(manual())[1]
	path := filepath.Join(t.TempDir(), "design.json")
	for text, want := range map[string]string{
		parts: "Findings: 0.\nFloors: y 0.2, 3.2 can be walked to.",
		regexp.MustCompile(`\{ "kind": "stairwell".*?\}`).ReplaceAllString(parts, ""): regexp.MustCompile(
			"Floors: .*").FindString(manual()),
	} {
		if err := os.WriteFile(path, []byte(`{"name":"a","parts":`+text+`}`), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := must(Check(path)).String(); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}
