package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

func piecesOf(t *testing.T, fields string) []design.Piece {
	t.Helper()
	catalogue := design.NewCatalogue()
	draft, problems := design.Admit([]byte(`{"name":"Test",`+fields+`}`), design.MCP, design.Limits{ChunkSizeMeters: 32},
		catalogue)
	if problems != nil {
		t.Fatal(problems)
	}
	return catalogue.PiecesOf(draft.Design())
}

func pictureOf(t *testing.T, parts string, view View) *image.RGBA {
	t.Helper()
	picture, _ := (Options{}).draw(piecesOf(t, `"parts":[`+parts+`]`), view, Thumb)
	return picture
}

// hue names the channels that are lit, at a place given in shares of the picture.
func hue(picture *image.RGBA, x, y float64) (name string) {
	side := float64(picture.Rect.Dx())
	c := picture.RGBAAt(int(x*side), int(y*side))
	for i, channel := range []uint8{c.R, c.G, c.B} {
		if channel > 60 {
			name += "rgb"[i : i+1]
		}
	}
	return name
}

// die is a black block with a stud of its own colour on each side but the bottom.
const die = `{"id":"die","position":[0,1,0],"scale":[2,2,2],"colour":"000"},
	{"parent":"die","position":[0,0,1],"colour":"f00"}, {"parent":"die","position":[0,0,-1],"colour":"0f0"},
	{"parent":"die","position":[-1,0,0],"colour":"00f"}, {"parent":"die","position":[1,0,0],"colour":"ff0"},
	{"parent":"die","position":[0,1,0],"colour":"f0f"}`

func TestEachViewLooksFromItsSide(t *testing.T) {
	// What is in the middle, at the left and at the top. The stud at the back, drawn as it may be, must not show.
	for view, want := range map[View][3]string{
		Front: {"r", "b", "rb"}, Back: {"g", "rg", "rb"}, Left: {"b", "g", "rb"}, Right: {"rg", "r", "rb"},
		Top: {"rb", "b", "g"},
	} {
		p := pictureOf(t, die, view)
		if got := [3]string{hue(p, 0.5, 0.55), hue(p, 0.12, 0.55), hue(p, 0.5, 0.19)}; got != want {
			t.Errorf("from the %s it is %q, want %q", view, got, want)
		}
	}
	p := pictureOf(t, die, Isometric)
	if got := [3]string{hue(p, 0.25, 0.62), hue(p, 0.75, 0.62), hue(p, 0.5, 0.17)}; got != [3]string{"r", "rg", "rb"} {
		t.Errorf("the isometric view is %q", got)
	}
}

func TestEverySizeIsAPNGOfThatSize(t *testing.T) {
	for name, want := range map[string]int{"Thumb": 190, "256": 256, "460": 460} {
		var size Size
		if err := size.UnmarshalText([]byte(name)); err != nil {
			t.Fatal(err)
		}
		got, err := png.DecodeConfig(bytes.NewReader(PNG(piecesOf(t, `"parts":[{}]`), Top, size)))
		if err != nil || got.Width != want || got.Height != want {
			t.Errorf("%s is %d by %d: %v", name, got.Width, got.Height, err)
		}
	}
}

func TestFacesAreFlatAndEdgesSmooth(t *testing.T) {
	p := pictureOf(t, `{"position":[0,1,0],"scale":[1,2,1],"colour":"fff"}`, Isometric)
	counts := map[color.RGBA]int{}
	for i := range 190 * 190 {
		counts[p.RGBAAt(i%190, i/190)]++
	}
	areas := 0
	for _, count := range counts {
		if count > 300 {
			areas++
		}
	}
	if areas != 5 || len(counts) < 20 {
		t.Errorf("%d areas in %d colours, want three faces, a shadow and the ground, with blends between", areas, len(counts))
	}
}

func TestWhatShows(t *testing.T) {
	for _, c := range []struct {
		name, parts string
		view        View
		want        string
	}{
		{"through glass", `{"position":[0,1,1],"colour":"0000ff80"},{"position":[0,1,0],"colour":"f00"}`, Front, "rb"},
		{"a small part in the plane of a large", `{"position":[0,1,0.25],"scale":[0.5,0.5,0.5],"colour":"f00"},{"position":[0,1,0],"colour":"00f"}`, Front, "r"},
		{"a plane on the ground", `{"shape":"plane","colour":"f00"}`, Isometric, "r"},
		{"a design that is all underground", `{"position":[0,-9,0],"colour":"f00"}`, Top, "r"},
		{"a speck", `{"position":[15,1000,15],"scale":[0.001,0.001,0.001],"colour":"f00"}`, Right, "r"},
	} {
		if got := hue(pictureOf(t, c.parts, c.view), 0.5, 0.5); got != c.want {
			t.Errorf("%s is %q, want %q", c.name, got, c.want)
		}
	}
	for _, shape := range components.Members[components.PrimitiveShape]()[:components.ShapeRibbon] {
		if got := hue(pictureOf(t, `{"position":[0,1,0],"colour":"f00","shape":"`+shape.String()+`"}`, Top), 0.25,
			0.5); got != "r" {
			t.Errorf("a %v is %q", shape, got)
		}
	}
}

func TestASurfaceTintsItsPart(t *testing.T) {
	p, _ := (Options{}).draw(piecesOf(t, `"parts":[{"colour":"ff0","surface":"s"}],
		"materials":[{"name":"s","svg":"<svg viewBox='0 0 1 1'><rect width='1' height='1' fill='cyan'/></svg>"}]`), Top, Thumb)
	if got := hue(p, 0.5, 0.5); got != "g" {
		t.Errorf("yellow under cyan is %q", got)
	}
}

func TestPiecesAreDrawnWhereTheyStand(t *testing.T) {
	pieces := piecesOf(t, `"parts":[`+die+`]`)
	pieces = append(pieces, design.Piece{Design: pieces[0].Design, Offset: vec{X: 4}, YawDegrees: 180})
	if p, _ := (Options{}).draw(pieces, Front, Thumb); hue(p, 0.26, 0.53) != "r" || hue(p, 0.74, 0.53) != "g" {
		t.Errorf("the two dice show %q and %q", hue(p, 0.26, 0.53), hue(p, 0.74, 0.53))
	}
}

func TestWorkIsBoundedWhateverIsIncluded(t *testing.T) {
	var ribbon []string
	for i := range 64 {
		ribbon = append(ribbon, fmt.Sprintf("[%d,1,%d]", i%2*20-10, i%3*10-10))
	}
	part := `{"shape":"ribbon","solid":false,"scale":[4,4,1],"path":[` + strings.Join(ribbon, ",") + `]}`
	pieces := slices.Repeat(piecesOf(t, `"parts":[`+strings.Repeat(part+",", 255)+part+`]`), 256)
	// One more face may be under way as the bound is passed.
	if _, work := (Options{}).draw(pieces, Isometric, Full); work < maxWork || work > maxWork+1<<20 {
		t.Errorf("65,536 ribbons took %d, against a bound of %d", work, maxWork)
	}
}
