package render

import (
	"image"
	"testing"

	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
)

func landscapeOf(pieces []design.Piece, eye form.Frame) (*Landscape, *image.RGBA) {
	l := NewLandscape(Camera{Eye: eye, Width: 200, Height: 200, FieldDegrees: 90, Shadows: Ball{RadiusMeters: 12}})
	d, origin := pieces[0].Design, form.NewFrame(vec{}, vec{})
	for placed, frame := range d.Posed(nil).Parts() {
		l.Built(new(PartOf(d, placed, frame)), BallOf(&origin, placed.Bounds))
	}
	return l, l.Finish()
}

func TestADrawingRecedesOnAFloorThatReachesBehindTheEye(t *testing.T) {
	// The floor is red as far as z -3 and blue beyond, on the left, and green on the right.
	l, p := landscapeOf(piecesOf(t, `"parts":[{"shape":"plane","scale":[12,1,12],"colour":"fff","surface":"s"}],
		"materials":[{"name":"s","svg":"<svg viewBox='0 0 4 4'><path d='M0 0h2v1H0z' fill='blue'/>`+
		`<path d='M0 1h2v3H0z' fill='red'/><path d='M2 0h2v4H2z' fill='lime'/></svg>"}]`), Looking(vec{Y: 1, Z: 1}, 0, 0))
	for place, want := range map[vec]string{
		{X: -1, Z: -0.5}: "r", {X: -1, Z: -2.5}: "r", {X: -1, Z: -3.6}: "b", {X: 1, Z: -3}: "g",
	} {
		at, shows := l.Pixel(place, 1)
		if got := hue(p, float64(at.X)/200, float64(at.Y)/200); !shows || got != want {
			t.Errorf("the floor at %v is %q, want %q", place, got, want)
		}
	}
	if _, shows := l.Pixel(vec{Y: 1, Z: 5}, 1); shows {
		t.Error("a place behind the eye shows")
	}
}

func TestAShadowFallsAwayFromTheSun(t *testing.T) {
	l, p := landscapeOf(piecesOf(t, `"parts":[{"shape":"plane","scale":[16,1,16],"colour":"fff"},
		{"position":[0,2,0],"scale":[2,4,2]}]`), Looking(vec{Y: 12}, 0, 90))
	shaded, _ := l.Pixel(vec{X: -2.5, Z: -2.5}, 1)
	sunny, _ := l.Pixel(vec{X: 2.5, Z: 2.5}, 1)
	if dark, light := p.RGBAAt(shaded.X, shaded.Y).R, p.RGBAAt(sunny.X, sunny.Y).R; int(dark)+40 > int(light) {
		t.Errorf("the floor is %d behind the block and %d before it", dark, light)
	}
	if _, shows := l.Pixel(vec{}, 1); shows {
		t.Error("the floor shows under the block")
	}
}
