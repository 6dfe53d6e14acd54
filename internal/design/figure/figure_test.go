package figure_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/figure"
	"github.com/throng/throng/internal/design/review"
)

func proportions(each func(i int) float64) figure.Proportions {
	return figure.Proportions{
		HeightMeters: each(0), HeadRatio: each(1), ShoulderRatio: each(2), HipRatio: each(3), LegRatio: each(4),
		ArmRatio: each(5),
	}
}

func TestClamping(t *testing.T) {
	for asked, want := range map[float64][6]float64{
		0:           {1.2, 0.10, 0.18, 0.14, 0.38, 0.34},
		math.Inf(1): {1.9, 0.22, 0.34, 0.28, 0.54, 0.50},
		math.NaN():  {1.75, 0.13, 0.25, 0.19, 0.47, 0.42},
		0.2:         {1.2, 0.2, 0.2, 0.2, 0.38, 0.34},
	} {
		got := proportions(func(int) float64 { return asked }).Clamped()
		if got != proportions(func(i int) float64 { return want[i] }) || got.Clamped() != got {
			t.Errorf("%v became %+v, and then %+v", asked, got, got.Clamped())
		}
	}
}

func standsUp(t rapid.TB, asked figure.Proportions) {
	opaque := components.PartColour{A: 1}
	parts := figure.Parts(asked, figure.Outfit{Skin: opaque, Hair: opaque, Shirt: opaque, Trousers: opaque})
	sent, err := json.Marshal(&design.Design{Name: "Figure", EntityType: "character", Parts: parts})
	if err != nil {
		t.Fatal(err)
	}
	draft, problems := design.Admit(sent, design.Socket, design.Limits{ChunkSizeMeters: 8}, design.NewCatalogue())
	if problems != nil {
		t.Fatal(problems)
	}
	d := draft.Design()
	if m := d.Model(); math.Abs(m.Min.Y) > 0.005 || math.Abs(m.Max.Y-asked.Clamped().HeightMeters) > 0.005 ||
		design.CheckBody(d) != nil {
		t.Errorf("%+v reaches from %v to %v", asked, m.Min, m.Max)
	}
	for _, tag := range append(figure.Required(), figure.Limbs()...) {
		if !slices.ContainsFunc(parts, func(p design.Part) bool { return p.Tag == tag }) {
			t.Errorf("nothing is tagged %s", tag)
		}
	}
	if findings := review.Of(d); len(findings) > 0 && findings[0].Severity != components.SeverityNote {
		t.Errorf("%+v: %v", asked, findings)
	}
}

func TestEveryFigureStandsUp(t *testing.T) {
	for extremes := range 1 << 6 {
		standsUp(t, proportions(func(i int) float64 { return float64(extremes>>i&1) * 9 }))
	}
	rapid.Check(t, func(t *rapid.T) {
		usual := [6]float64{1.6, 0.16, 0.26, 0.21, 0.46, 0.42}
		standsUp(t, proportions(func(i int) float64 { return usual[i] * rapid.Float64Range(0.6, 1.4).Draw(t, "share") }))
	})
}
