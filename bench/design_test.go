package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/design/review"
)

// fullDesign writes 256 solid parts, of every shape and material in turn, on a lattice of 8 by 4 by 8 places a metre
// apart. Two in three are turned.
func fullDesign(sideMeters float64) []byte {
	shapes, materials := components.Members[components.PrimitiveShape](), components.Members[components.AssetMaterial]()
	parts := make([]string, 256)
	for i := range parts {
		shape, path := shapes[i%len(shapes)], ""
		if shape == components.ShapeRibbon {
			path = `,"path":[[0,0,-1],[0.2,0,-0.6],[0.3,0.1,-0.2],[0.3,0.2,0.2],[0.2,0.1,0.6],[0,0,1]]`
		}
		parts[i] = fmt.Sprintf(`{"id":"p%d","shape":"%v","material":"%v","position":[%d,%v,%d],"rotation":[%d,%d,0],"scale":[%[9]v,%[9]v,%[9]v]%s}`,
			i, shape, materials[i%len(materials)], i%8-4, float64(i/64)+sideMeters/2, i/8%8-4, i%3*10, i%3*i, sideMeters, path)
	}
	return []byte(`{"name":"Full","parts":[` + strings.Join(parts, ",") + `]}`)
}

// BenchmarkDesign takes a design with the most parts from its JSON to a review, and from there to a 460-pixel PNG.
// In "stack" each part meets its neighbours, and in "heap" it overlaps about half of the design.
func BenchmarkDesign(b *testing.B) {
	settings, catalogue := config.Default(), design.NewCatalogue()
	for _, scenario := range []struct {
		name       string
		sideMeters float64
	}{{"stack", 1.1}, {"heap", 3.5}} {
		b.Run(scenario.name, func(b *testing.B) {
			raw := fullDesign(scenario.sideMeters)
			var d *design.Design
			var findings []review.Finding
			check := func() {
				draft, problems := design.Admit(raw, design.MCP, design.LimitsOf(&settings), catalogue)
				if problems != nil {
					b.Fatal(problems)
				}
				d = draft.Design()
				findings = review.Of(d)
			}
			for b.Loop() {
				medians := interleavedMedians(31, check, func() {
					render.PNG(catalogue.PiecesOf(d), render.Isometric, render.Full)
				})
				record(b, "check-ms", milliseconds(medians[0]), guide(20))
				record(b, "draw-ms", milliseconds(medians[1]), guide(50))
			}
			for _, f := range findings {
				if f.Code == "unfinished" {
					b.Error("the review stopped early, so its time means nothing")
				}
			}
		})
	}
}
