package tidy

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/design/svg"
	"github.com/throng/throng/internal/design/svg/raster"
)

// editors name the samples, which web/test/drawings.test.ts draws in a browser before and after.
var editors = []string{"inkscape", "illustrator", "figma", "sketch"}

func sample(t testing.TB, editor string) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/" + editor + ".svg")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// page is a file that the validator refuses, whatever is inside.
func page(inside string) string {
	return `<svg class="page" viewBox="0 0 100 100">` + inside + `</svg>`
}

func tidied(t *testing.T, file string) Result {
	t.Helper()
	result, err := Drawing([]byte(file))
	if err != nil {
		t.Fatalf("%.200s: %v", file, err)
	}
	if problems := svg.Check(result.SVG); problems != nil {
		t.Fatalf("%s: %v", result.SVG, problems)
	}
	return result
}

func repeated(count int, each func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(each(i))
	}
	return text.String()
}

func TestAnEditorsFileLosesNothingHoweverItIsEncoded(t *testing.T) {
	for _, editor := range editors {
		file := string(sample(t, editor))
		want := tidied(t, file)
		if !want.Changed || want.Dropped != nil {
			t.Errorf("%s: changed %v, dropped %q", editor, want.Changed, want.Dropped)
		}
		if again := tidied(t, want.SVG); again.Changed || again.SVG != want.SVG {
			t.Errorf("%s changed a second time", editor)
		}
		for _, e := range []encoding.Encoding{
			unicode.UTF8BOM, charmap.ISO8859_1, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
			unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		} {
			saved, err := e.NewEncoder().String(strings.ReplaceAll(file, "\n", "\r\n"))
			if err != nil || tidied(t, saved).SVG != want.SVG {
				t.Errorf("%s is another drawing in %v: %v", editor, e, err)
			}
		}
	}
}

func TestWhatIsWritten(t *testing.T) {
	const dot, red = `<circle id="a" class="b c" r="5"/>`, `<circle fill="#f00" r="5"/>`
	for inside, want := range map[string]string{
		`<style>#a{fill:red} .b.c{fill:blue} circle{fill:lime}</style>` + dot:                                    red,
		`<style>.c{fill:blue} .b{fill:red} g .b,g>*{fill:lime}</style>` + dot:                                    red,
		`<style>@font-face{font-family:a} ;;{} *{FILL : red ! important}</style><circle style="fill:0" r="5"/>`:  red,
		`<circle r="5" fill="blue" style="oops;fill:red;/* x */fill:oklch(1 0 0)"/>`:                             red,
		`<g color="hsl(360deg 100% 50%)"><circle r="5%" fill="currentcolor"/></g>`:                               red,
		`<circle r="5" fill="url(#gone) red"/>`:                                                                  red,
		`<g fill="red"><circle r="5" fill="nonsense"/></g>`:                                                      red,
		`<g id="a" fill="red"><circle r="5"/><use href="#a"/></g>`:                                               red,
		`<g visibility="hidden"><rect width="9" height="9"/><circle r="5" fill="red" visibility="visible"/></g>`: red,
		`<clipPath id="k"><circle r="900"/></clipPath><circle r="5" fill="red" clip-path="url(#k)"/>`:            red,
		`<circle r="3pt" fill="#ff000080"/>`:                                                                     `<circle fill="#f00" fill-opacity=".502" r="4"/>`,
		`<path d="M1.0000001,1 L5,1 L5,5 L1,1 Z oops"/>`:                                                         `<path d="m1 1h4v4z"/>`,
	} {
		got := tidied(t, page(inside)).SVG
		if _, got, _ = strings.Cut(strings.TrimSuffix(got, "</svg>"), ">"); got != want {
			t.Errorf("%s\n got %s\nwant %s", inside, got, want)
		}
	}
}

func TestAViewBoxIsFound(t *testing.T) {
	for file, want := range map[string]string{
		`<svg width="1in" height="36pt"><circle r="5"/></svg>`: "0 0 96 48",
		`<svg><circle cx="500" r="5"/></svg>`:                  "495 -5 10 10",
		`<svg width="100%" height="100%"><pattern id="a" patternUnits="userSpaceOnUse" width="8" height="4"
			patternTransform="scale(2)"><circle r="2"/></pattern><rect width="100%" height="100%" fill="url(#a)"/></svg>`: "0 0 16 8",
	} {
		if got := tidied(t, file).SVG; !strings.HasPrefix(got, `<svg viewBox="`+want+`"`) {
			t.Errorf("%s became %s", file, got)
		}
	}
}

func TestWhatChangesTheLookIsSaid(t *testing.T) {
	for inside, want := range map[string]string{
		`<text>a</text><text>b</text>`:            lostText,
		`<image href="data:image/png,a"/>`:        lostImage,
		`<circle r="1" style="filter:url(#f)"/>`:  lostFilter,
		`<script>alert(1)</script>`:               lostScript,
		`<foreignObject/>`:                        lostEmbedded,
		`<use href="other.svg#a"/>`:               lostLink,
		`<circle r="1"><animate/></circle>`:       lostAnimation,
		`<circle r="1" fill="oklch(1 0 0)"/>`:     lostPaint,
		`<style>a:hover{fill:red}</style>`:        lostStyle,
		`<g style="mix-blend-mode:multiply"/>`:    lostBlend,
		`<path d="M0 0h9" marker-end="url(#m)"/>`: lostMarker,
		`<mask id="m"><rect width="9" height="9" fill="gray"/></mask><circle r="20" mask="url(#m)"/>`: lostMask,
		`<clipPath id="c"><circle r="9"/></clipPath><circle r="20" clip-path="url(#c)"/>`:             lostClip,
	} {
		if got := tidied(t, page(`<circle r="9"/>`+inside)).Dropped; !slices.Equal(got, []string{want}) {
			t.Errorf("%s: %q", inside, got)
		}
	}
}

func TestARefusalNamesItsCauseAndSaysWhatToDo(t *testing.T) {
	clones := `<defs><g id="a0"/>` + repeated(30, func(i int) string {
		return fmt.Sprintf(`<g id="a%d"><use href="#a%d"/><use href="#a%[2]d"/></g>`, i+1, i)
	}) + `</defs><use href="#a30"/>`
	scribble := func(points int) string {
		return page(`<polygon points="` + repeated(points, func(i int) string {
			return fmt.Sprintf("%d,%d ", i*37%97, i*i%89)
		}) + `"/>`)
	}
	for _, c := range [][3]string{
		{"", "not an SVG", "Export"},
		{"\x1f\x8b\x08", "not an SVG", "uncompressed"},
		{"<html/>", "not an SVG", "Export"},
		{"<svg>\n<g></svg>", "line 2", "save it again"},
		{`<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]><svg>&a;</svg>`, "damaged", "save it again"},
		{page(`<text>a</text>`), "no shapes", "Convert it"},
		{strings.Repeat(" ", MaxBytes+1), "SvgImport.MaxBytes", "export"},
		{page(strings.Repeat("<g/>", MaxElements)), "SvgImport.MaxElements", "one tile"},
		{page(strings.Repeat("<g>", MaxDepth)), "SvgImport.MaxDepth", "Ungroup"},
		{page(clones), "SvgImport.MaxExpandedBytes", "one tile"},
		{`<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 1e4) + `">]>` + page(strings.Repeat("&a;", 1e4)),
			"SvgImport.MaxExpandedBytes", "one tile"},
		{page("<style>a" + strings.Repeat(" g", 30) + "{fill:red}</style>" + strings.Repeat("<g>", 60) +
			strings.Repeat("</g>", 60)), "SvgImport.MaxStyleSteps", "presentation attributes"},
		{scribble(MaxPoints), "SvgImport.MaxPoints", "simplify"},
		{scribble(9000), "9001 points", "simplify"},
		{scribble(5000), "SvgMaterial.MaxBytes", "simplify"},
		{scribble(2000), "SvgMaterial.MaxAttributeBytes", "break it apart"},
	} {
		if _, err := Drawing([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) ||
			!strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.60q: got %v, want %q and %q", c[0], err, c[1], c[2])
		}
	}
}

func TestALargeDrawingIsMergedUntilItFits(t *testing.T) {
	const cells = 32
	board := tidied(t, page(repeated(cells*cells, func(i int) string {
		return fmt.Sprintf(`<rect width="3.125" height="3.125" transform="translate(%f %f)" style="fill:%s"/>`,
			float64(i%cells)*3.125, float64(i/cells)*3.125, [2]string{"red", "blue"}[(i+i/cells)%2])
	})))
	picture := raster.Draw(board.SVG, 8*cells)
	for i := range cells * cells {
		if c := picture.NRGBAAt(i%cells*8+4, i/cells*8+4); (c.R == 255) != ((i+i/cells)%2 == 0) || c.G != 0 {
			t.Fatalf("square %d is %v", i, c)
		}
	}
}

func TestMergingKeepsOrderHolesAndOverlaps(t *testing.T) {
	// The specks force a merge. They are too many to draw as they stand, so they are not compared.
	specks := repeated(600, func(i int) string { return fmt.Sprintf(`<rect x="%d" y="%d" width="1" height="1"/>`, i%100, 94+i/100) })
	shapes := `<path fill="red" d="M0 0h30v30H0z"/><path fill="blue" d="M10 10h30v30H10z"/>
		<path fill="red" d="M31 20h20v30H31z"/><path fill="red" d="M35 25v9h9v-9z"/>
		<path fill-rule="evenodd" d="M60 0h30v30H60zM70 10h9v9h-9z"/>
		<g fill="none" stroke="green" stroke-opacity=".5" stroke-width="6"><path d="M0 60h40"/><path d="M20 52v20"/></g>
		<path stroke="teal" transform="translate(90 60) rotate(20) scale(-2 2)" d="M0 0a9 4 30 1 1 9 5z"/>`
	got := raster.Draw(tidied(t, page(shapes+specks)).SVG, 100)
	want := raster.Draw(`<svg viewBox="0 0 100 100">`+shapes+`</svg>`, 100)
	for i := range 90 * got.Stride {
		if math.Abs(float64(got.Pix[i])-float64(want.Pix[i])) > 40 {
			t.Fatalf("at %d, %d it is %d and was %d", i/4%100, i/400, got.Pix[i], want.Pix[i])
		}
	}
}

func FuzzDrawing(f *testing.F) {
	for _, editor := range editors {
		f.Add(sample(f, editor))
	}
	f.Add([]byte(page(`<style>g>.a,#b{fill:url(#p)}</style><pattern id="p" width="1" height="1"><use href="#b"/></pattern>
		<svg viewBox="1 2 3 4"><path id="b" transform="skewX(9)" d="M1 1a1 2 3 1 0 4 5t1 1s1 2 3 4z" stroke="red"/></svg>`)))
	f.Fuzz(func(t *testing.T, file []byte) {
		result, err := Drawing(file)
		if err != nil {
			if !strings.HasSuffix(err.Error(), ".") {
				t.Fatalf("the refusal is no sentence: %v", err)
			}
			return
		}
		if problems := svg.Check(result.SVG); problems != nil {
			t.Fatalf("%s: %v", result.SVG, problems)
		}
		if !raster.Draw(result.SVG, 16).Opaque() {
			t.Fatalf("%s is drawn with holes", result.SVG)
		}
	})
}

func BenchmarkDrawing(b *testing.B) {
	for name, file := range map[string][]byte{
		"inkscape": sample(b, "inkscape"),
		"colours": []byte(page(repeated(4000, func(i int) string {
			return fmt.Sprintf(`<path stroke="#%06x" stroke-width=".01" d="M%d %dh.1"/>`, i, i%100, i/100)
		}))),
		"specks": []byte(page(repeated(4000, func(i int) string {
			return fmt.Sprintf(`<path stroke="#%06x" stroke-width=".01" d="M%d %dh.1"/>`, i%500, i%100, i/100)
		}))),
		"curves": []byte(page(`<path d="M0 0` + strings.Repeat("t9 9t-9-9", MaxBytes/10) + `"/>`)),
		"clones": []byte(page(`<path id="a" d="M0 0` + strings.Repeat("t9 9t-9-9", 100) + `"/>` +
			strings.Repeat(`<use href="#a"/>`, MaxElements-2))),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Drawing(file) // a refusal is measured too
			}
		})
	}
}
