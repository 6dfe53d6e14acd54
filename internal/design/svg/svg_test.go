package svg

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func drawing(inside string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">` + inside + `</svg>`
}

var allowed = []string{
	`<svg viewBox="0,0,1,1"/>`,
	"\uFEFF<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<!-- a & b -->\r\n" + drawing("\r\n\t<!-- c -->") + "\r\n",
	drawing(`<title/><desc> </desc><defs><linearGradient id="a-1_b"><stop offset="0" stop-color="red"/></linearGradient><radialGradient/><pattern/></defs>
		<g transform="rotate(45)"><rect fill="url(#a-1_b)"/><circle fill="rgb(1, 2, 3)"/><ellipse/><line/><polyline/><polygon/><path d="M0 0z"/></g>`),
}

func TestWhatIsAllowed(t *testing.T) {
	for _, text := range allowed {
		if problems := Check(text); problems != nil {
			t.Errorf("%s: %q", text, problems)
		}
	}
}

func refused() map[string]string {
	cases := map[string]string{
		"":                               "the drawing is not readable as xml: it holds no element",
		`<svg viewBox="0 0 1 1">`:        "the drawing is not readable as xml: 'svg' is never closed",
		drawing(`<g></rect>`):            "the drawing is not readable as xml: 'rect' is closed where it is not open",
		drawing(`<g id="<"/>`):           "the drawing is not readable as xml: XML syntax error on line 1",
		`<g/>`:                           "the root element is 'g', and must be 'svg'",
		`<svg/>`:                         "'svg' must carry a 'viewBox'",
		`<svg viewBox="0 0 1 0"/>`:       "the 'viewBox' must be four numbers",
		drawing("") + drawing(""):        "the drawing has more than one root element",
		drawing("") + "x":                "there is text outside the drawing",
		drawing(`<title>x</title>`):      "'title' holds text",
		drawing(`<![CDATA[x]]>`):         "'svg' holds text",
		drawing(`&#32;`):                 "'svg' holds text",
		drawing(`<Rect/>`):               "'Rect' is not an allowed element",
		drawing(`<x:rect/>`):             "'x:rect' is not an allowed element",
		drawing(`<g xmlns="urn:x"/>`):    "'g' carries 'xmlns', which may only be",
		drawing(`<g id="a" id="b"/>`):    "'g' carries 'id' twice",
		drawing(`<?xml version="1.0"?>`): "the processing instruction 'xml' is not allowed",

		`<?xml-stylesheet href="a.css"?>` + drawing(""):        "the processing instruction 'xml-stylesheet' is not allowed",
		`<!DOCTYPE svg [<!ENTITY a "b">]>` + drawing(""):       "a DOCTYPE or an entity declaration is not allowed",
		`<?xml version="1.0" encoding="UTF-7"?>` + drawing(""): "the drawing declares the encoding 'UTF-7'",
	}
	for name := range strings.FieldsSeq("script handler foreignObject image use style text filter mask clipPath " +
		"animate a") {
		cases[drawing("<"+name+"/>")] = "'" + name + "' is not an allowed element"
	}
	for name := range strings.FieldsSeq("onload style class href xlink:href xmlns:xlink") {
		cases[drawing("<g "+name+`="a"/>`)] = "'g' carries '" + name + "', which is not an allowed attribute"
	}
	for _, value := range []string{"JavaScript:a", "java\tscript:a", "data:a", "http://a", "https://a", "//a", "&#106;",
		"&lt;", "expression(1)", `\75rl(a)`} {
		cases[drawing(`<g fill="`+value+`"/>`)] = "'g' carries 'fill', whose value may not contain"
	}
	for _, value := range []string{"url(a.svg#b)", "URL (a)", "url(#a) url(b)", "url(#a.b)", "url(#)"} {
		cases[drawing(`<g fill="`+value+`"/>`)] = "'g' carries 'fill', which is referencing something outside the drawing"
	}
	return cases
}

func TestWhatIsRefused(t *testing.T) {
	for text, want := range refused() {
		if problems := Check(text); len(problems) != 1 || !strings.HasPrefix(problems[0], want) {
			t.Errorf("%s: got %q, want %s", text, problems, want)
		}
	}
}

// exported has the furniture that a drawing editor adds to a file.
const exported = `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Created with an editor -->
<svg width="10mm" height="10mm" viewBox="0 0 10 10" version="1.1" xml:space="preserve" inkscape:version="1.3"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview pagecolor="#ffffff" inkscape:zoom="8"><inkscape:grid/><inkscape:grid/></sodipodi:namedview>
  <metadata><dc:format>image/svg+xml</dc:format></metadata>
  <g inkscape:label="Layer 1">
    <rect style="fill:#aa4400" width="4" height="2" inkscape:label="Brick"/>
    <rect style="fill:#aa4400" x="5" width="4" height="2"/>
    <path style="stroke:#cccccc" d="M 0,3 H 10" sodipodi:nodetypes="cc"/>
    <use xlink:href="#a"/><use xlink:href="#b"/>
  </g>
</svg>`

func TestAnEditorsExportHasEachFaultNamedOnce(t *testing.T) {
	want := []string{
		"'svg' carries 'xml:space', which is not an allowed attribute",
		"'svg' carries 'inkscape:version', which is not an allowed attribute",
		"'svg' carries 'xmlns:inkscape', which is not an allowed attribute",
		"'sodipodi:namedview' is not an allowed element",
		"'inkscape:grid' is not an allowed element",
		"'metadata' is not an allowed element",
		"'dc:format' is not an allowed element",
		"'g' carries 'inkscape:label', which is not an allowed attribute",
		"'rect' carries 'style', which is not an allowed attribute",
		"'path' carries 'sodipodi:nodetypes', which is not an allowed attribute",
		"'use' is not an allowed element",
	}
	if diff := cmp.Diff(want, Check(exported)); diff != "" {
		t.Error(diff)
	}
}

func TestTheDigestIsOfTheExactBytes(t *testing.T) {
	if got := Digest("abc"); got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" ||
		Digest("abc ") == got {
		t.Errorf("got %s", got)
	}
}

func TestSwatch(t *testing.T) {
	for inside, want := range map[string][3]float64{
		``: {1, 1, 1},
		`<rect width="3" height="1" fill="red"/><rect width="10%" height="1px" fill="#00F"/>`:    {0.75, 0, 0.25},
		`<circle r="2" fill="#f00"/><ellipse rx="1" ry="1" fill="rgb(0, 100%, 0)"/>`:             {0.8, 0.2, 0},
		`<g fill="red" stroke="blue"><rect width="5" height="5"/></g>`:                           {1 / 1.15, 0, 0.15 / 1.15},
		`<path fill="red"/><stop stop-color="lime"/><rect width="9" height="9" fill="url(#a)"/>`: {0.5, 0.5, 0},
		`<polygon fill="#808080"/><line fill="red"/><path fill="none"/>`:                         {0.21586, 0.21586, 0.21586},
	} {
		got := Swatch(drawing(inside))
		if !(math.Abs(got.R-want[0])+math.Abs(got.G-want[1])+math.Abs(got.B-want[2]) < 1e-4) {
			t.Errorf("%s: got %v, want %v", inside, got, want)
		}
	}
}

// FuzzCheck reads whatever is allowed a second time, as a browser would: with references and namespaces resolved.
func FuzzCheck(f *testing.F) {
	for _, text := range append(allowed, exported) {
		f.Add(text)
	}
	for text := range refused() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if Check(text) != nil {
			return
		}
		if c := Swatch(text); !(min(c.R, c.G, c.B) >= 0 && max(c.R, c.G, c.B) <= 1) {
			t.Fatalf("its swatch is %v", c)
		}
		for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			if tag, ok := token.(xml.StartElement); ok && !harmless(tag) {
				t.Fatalf("%v was allowed", tag)
			}
		}
	})
}

func harmless(tag xml.StartElement) bool {
	for _, a := range tag.Attr {
		if a.Name.Local != "xmlns" && (a.Name.Space != "" || !allowedAttributes[a.Name.Local] ||
			strings.Contains(a.Value, "//")) {
			return false
		}
	}
	return allowedElements[tag.Name.Local] && (tag.Name.Space == "" || tag.Name.Space == namespace)
}
