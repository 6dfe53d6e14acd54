package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/design"
)

func paintedBlock(t *testing.T, inside string) []design.Piece {
	t.Helper()
	return piecesOf(t, `"parts":[{"position":[0,1,0],"colour":"fff","surface":"s"}],
		"materials":[{"name":"s","svg":"<svg viewBox='0 0 2 2'>`+inside+`</svg>"}]`)
}

// web/test/drawings.test.ts holds every shape to the browser's own mapping.
func TestASurfaceLiesUprightOnEverySide(t *testing.T) {
	pieces := paintedBlock(t, `<path d='M0 0h1v1H0z' fill='red'/><path d='M1 0h1v1H1z' fill='lime'/>`+
		`<path d='M0 1h1v1H0z' fill='blue'/>`)
	for _, view := range Views()[1:] {
		p, _ := (Options{}).draw(pieces, view, Thumb)
		if got := fmt.Sprint([]string{hue(p, 0.3, 0.3), hue(p, 0.7, 0.3), hue(p, 0.3, 0.7),
			hue(p, 0.7, 0.7)}); got != "[r g b rgb]" {
			t.Errorf("from the %s it is %s", view, got)
		}
	}
}

func TestADrawingThatIsTooMuchWorkShowsItsAverageColour(t *testing.T) {
	p, _ := (Options{}).draw(paintedBlock(t, `<path fill='none' stroke='red' stroke-dasharray='1e-9' d='M0 0h2'/>`), Top, Thumb)
	if got := hue(p, 0.5, 0.5); got != "r" {
		t.Errorf("it is %q", got)
	}
}

func TestTexturesAreBoundedInAPictureAndBetweenPictures(t *testing.T) {
	var pieces []design.Piece
	for i := range 2 * maxKeptTextures {
		pieces = append(pieces, paintedBlock(t, `<circle r='2'/>`+strings.Repeat(" ", i))...)
	}
	var made [2]int
	for turn := range made {
		s := surfaces{byID: map[string]*texture{}}
		for _, it := range newScene(pieces, Top, Options{}).items {
			s.of(new(it.placed()))
		}
		made[turn] = len(s.byID)
	}
	if made[0] != made[1] || made[0] < 8 || made[0] >= len(pieces) || len(kept.byDrawing) > maxKeptTextures {
		t.Errorf("two pictures had %v textures of %d, and %d are kept", made, len(pieces), len(kept.byDrawing))
	}
}
