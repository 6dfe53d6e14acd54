package gltf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/mesh"
)

// balls returns a design of spheres, no two of which are the same size.
func balls(count int, height float64) *design.Design {
	d := &design.Design{Name: "Balls"}
	for i := range count {
		d.Parts = append(d.Parts, design.Part{
			ID: fmt.Sprint("ball", i), Shape: components.ShapeSphere, Position: mesh.Vec3{X: float64(i) / 30, Y: 1.25},
			Rotation: mesh.Vec3{X: 10, Y: float64(i)}, Scale: mesh.Vec3{X: 2 + float64(i)/100, Y: height, Z: 2},
		})
	}
	return d
}

func TestLikePartsShareAMeshAndLikeShapesTheirVertices(t *testing.T) {
	f, painted := New(DesignLimits), []components.PartState{{PartID: "ball0", Colour: &components.PartColour{R: 1, A: 1}}}
	for _, thing := range []Thing{{Design: balls(2, 1)}, {Design: balls(2, 1)}, {Design: balls(2, 1), States: painted}} {
		f.Thing(thing)
	}
	if f.nodes.count != 6 || f.meshes.count != 3 || len(f.geometryOf) != 2 || f.materials.count != 2 {
		t.Errorf("there are %d nodes, %d meshes, %d geometries and %d materials", f.nodes.count, f.meshes.count,
			len(f.geometryOf), f.materials.count)
	}
}

func TestADrawingPastTheLimitIsItsAverageColour(t *testing.T) {
	f := New(Limits{MaxDrawings: 1})
	for _, fill := range []string{"red", "blue"} {
		f.Material(Paint{
			Colour:  components.PartColour{R: 1, G: 1, B: 1, A: 1},
			Drawing: `<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="` + fill + `"/></svg>`,
		})
	}
	if text := string(f.materials.text); f.images.count != 1 || strings.Count(text, "baseColorTexture") != 1 ||
		!strings.Contains(text, "[0,0,1,1]") {
		t.Errorf("with %d images, the materials are %s", f.images.count, text)
	}
}

func TestWorkStopsAtTheLimit(t *testing.T) {
	const limit, ballBytes = 100_000, 30_000
	f := New(Limits{Name: "Most", MaxBytes: limit})
	_, err := f.Encode(f.Node(f.Thing(Thing{Design: balls(256, 1)})))
	if err == nil || !strings.Contains(err.Error(), "Most (100000)") || f.size() > limit+ballBytes {
		t.Errorf("at %d bytes it gave %v", f.size(), err)
	}
}

// BenchmarkLargestComposite has as many parts as one build can: first in copies of one design, then all unlike.
func BenchmarkLargestComposite(b *testing.B) {
	var unlike []design.Piece
	for i := range 256 {
		unlike = append(unlike, design.Piece{Design: balls(256, 1+float64(i)/256)})
		unlike[i].Design.Model()
	}
	b.Run("copies", func(b *testing.B) {
		for b.Loop() {
			file, err := Design(slices.Repeat(unlike[:1], len(unlike)))
			if b.ReportMetric(float64(len(file)), "bytes"); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("refused", func(b *testing.B) {
		for b.Loop() {
			if _, err := Design(unlike); err == nil {
				b.Fatal("it was not refused")
			}
		}
	})
}
