package schema

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
)

var update = flag.Bool("update", false, "rewrite docs/reference.md")

type page struct{ strings.Builder }

func (p *page) table(title, intro string, header ...string) {
	fmt.Fprintf(p, "\n## %s\n\n%s\n\n", title, intro)
	p.row(header...)
	p.WriteString(strings.Repeat("| --- ", len(header)) + "|\n")
}

func (p *page) row(cells ...string) { p.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

func (p *page) shapes(title, intro string, all []shape) {
	p.table(title, intro, "name", "fields")
	for _, s := range all {
		var fields []string
		for _, f := range s.Fields {
			fields = append(fields, "`"+f.Name+"` "+f.Type+map[bool]string{true: " (derived)"}[f.Derived])
		}
		p.row("`"+s.Name+"`"+map[bool]string{true: " (private)"}[s.Private], strings.Join(fields, ", "))
	}
}

func (p *page) bounds(title, intro string, all []design.Bound) {
	p.table(title, intro, "name", "value", "of")
	for _, b := range all {
		p.row("`"+b.Name+"`", strconv.FormatFloat(b.Value, 'f', -1, 64), b.About)
	}
}

func reference(settings config.Config) string {
	s, p := Of(&settings, nil), new(page)
	p.WriteString("# Reference\n\n`make generate` writes this page from the code. A running world serves the same, " +
		"with its own limits, at `/schema.json`.\n")
	p.shapes("Client messages", "Each has a `type`, which is its name.", s.ClientMessages)
	p.shapes("Actions", "Each has an `action`, which is its name.", s.Actions)
	p.shapes("Server messages", "An `action_result` has only the fields that its action returns.", s.ServerMessages)
	p.shapes("Components",
		"A private one reaches only those with `Inspect`. A derived field is sent, and never read back.", s.Components)
	p.shapes("Shapes", "The objects inside the above. A field that is zero, false, null or empty may be left out.",
		s.Shapes)
	p.table("Refusal codes", "The `Code` of a refused action or an `error`.", "code", "meaning")
	for _, c := range s.RefusalCodes {
		p.row("`"+string(c.Code)+"`", c.About)
	}
	p.table("Closed sets", "Names travel. Flags are joined by a comma and a space.", "set", "is", "members")
	for _, set := range s.ClosedSets {
		var names []string
		for i, m := range set.Members {
			names = append(names, m.Name+map[bool]string{true: " " + strconv.Itoa(m.Number)}[set.Flags || m.Number != i ||
				set.Name == "SimulationSpeed"])
		}
		p.row("`"+set.Name+"`"+map[bool]string{true: " (flags)"}[set.Flags], set.About, strings.Join(names, ", "))
	}
	p.table("Words", "The identifiers that users choose.", "word", "rule")
	for _, w := range s.Words {
		p.row(w.Name, w.Rule)
	}
	p.table("Settings", "From `throng.toml` or `--set Section.Key=value`. A fixed one is settled when the world is made.",
		"setting", "default", "takes", "meaning")
	for _, s := range settings.Settings() {
		p.row("`"+s.Section+"."+s.Key+"`"+map[bool]string{true: " (fixed)"}[s.Fixed], "`"+s.Default+"`", s.Allowed, s.Help)
	}
	p.bounds("Fixed limits", "No setting changes these.", s.Limits)
	p.bounds("Bounds on a design", "With the default settings.", s.DesignBounds)
	return p.String()
}

func TestTheReferenceIsUpToDate(t *testing.T) {
	const path = "../../../docs/reference.md"
	want := reference(config.Default())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
		t.Errorf("run make generate: %v\n%s", err, diff)
	}
}

func TestTheSchemaGivesLiveLimitsAndNoHostNames(t *testing.T) {
	settings, err := config.Load("", t.TempDir(),
		[]string{"Chat.MaxLength=99", "World.ChunkSizeMeters=64", "Transport.PublicHosts=inner.example"})
	if err != nil {
		t.Fatal(err)
	}
	mux, answer := http.NewServeMux(), httptest.NewRecorder()
	Mount(mux, &settings, nil)
	mux.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/schema.json", nil))
	for part, want := range map[string]bool{
		`{"name":"Chat.MaxLength","value":99,`: true, `{"name":"inventory","private":true,`: true, `{"name":"Handle","number":256}`: true,
		`{"name":"Powered","type":"bool","derived":true}`: true, `{"name":"MaxParts","value":256,`: true, "inner.example": false,
	} {
		if strings.Contains(answer.Body.String(), part) != want {
			t.Errorf("the schema has %s: %v", part, !want)
		}
	}
}
