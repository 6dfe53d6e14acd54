package config

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

func TestPrintedFileReadsBack(t *testing.T) {
	readBack := func(c Config) {
		var text strings.Builder
		if err := c.WriteTOML(&text); err != nil {
			t.Fatal(err)
		}
		got, err := load(t, text.String())
		wantConfig(t, got, err, c.WithoutSecrets())
	}
	readBack(Default())
	rapid.Check(t, func(r *rapid.T) {
		var sets []string
		for _, f := range rapid.SliceOfN(rapid.SampledFrom(fields), 1, 30).Draw(r, "settings") {
			values := []string{
				f.tag.Get("default"), fmt.Sprint(rapid.Int64Range(f.least, f.most).Draw(r, "number")),
				components.CleanLine(rapid.StringN(1, 64, -1).Draw(r, "text")), `"a\b" # c`, "flat", "minimal", "fastest",
				"a.example,b:1",
			}
			values = slices.DeleteFunc(values, func(text string) bool { return !f.set(new(Config), text) })
			sets = append(sets, f.name()+"="+rapid.SampledFrom(values).Draw(r, "value"))
		}
		c, err := load(t, "", sets...)
		if err != nil {
			r.Skip("the settings conflict")
		}
		readBack(c)
	})
}

func TestEverySettingIsDescribedAndBounded(t *testing.T) {
	for i, s := range Default().Settings() {
		f := fields[i]
		if !strings.HasSuffix(s.Help, ".") || s.Allowed == "" || strings.HasSuffix(s.Allowed, "from 0 to 0") {
			t.Errorf("%s lacks a tag: %+v", f.name(), s)
		}
		if f.tag.Get("range") == "" {
			continue
		}
		for n, want := range map[int64]bool{f.least - 1: false, f.least: true, f.most: true, f.most + 1: false} {
			if f.set(new(Config), fmt.Sprint(n)) != want {
				t.Errorf("%s is %s, so taking %d should be %v", f.name(), s.Allowed, n, want)
			}
		}
	}
}

func TestSettingsShowValueAndDefault(t *testing.T) {
	c := Default()
	c.World.Seed = 5
	if s := c.Settings()[0]; s.Section != "World" || s.Key != "Seed" || s.Value != "5" || s.Default != "random" ||
		!s.Fixed {
		t.Errorf("got %+v", s)
	}
}

func TestRefusalsNameEveryMember(t *testing.T) {
	for _, f := range fields {
		for _, set := range components.ClosedSets() {
			for _, member := range set.Members {
				if set.Name == f.typ.Name() && !strings.Contains(f.allowed(), member.Name) {
					t.Errorf("%s does not offer %s", f.name(), member.Name)
				}
			}
		}
	}
}
