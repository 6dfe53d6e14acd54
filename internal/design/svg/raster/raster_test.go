package raster

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/internal/design/svg"
)

func drawing(inside string) string { return `<svg viewBox="0 0 10 10">` + inside + `</svg>` }

// web/test/drawings.test.ts compares whole pictures with a browser's.
func TestHowMuchIsInked(t *testing.T) {
	const pen = `<path fill="none" stroke="black" stroke-width="2" `
	for inside, want := range map[string]float64{
		`<rect width="50%" height="4"/>`:                                       20,
		`<circle cx="5" cy="5" r="4"/>`:                                        16 * math.Pi,
		`<path d="M1 5a1 1 0 018 0"/>`:                                         8 * math.Pi,
		`<path d="M0 0h8v8H0zM2 2h4v4H2z"/>`:                                   64,
		`<path fill-rule="evenodd" d="M0 0h8v8H0zM2 2h4v4H2z"/>`:               48,
		`<g opacity=".5"><path d="M0 0h4v4H0z"/><path d="M0 0h4v4H0z"/></g>`:   8,
		`<svg width="2" height="3"><rect width="9" height="9"/></svg>`:         6,
		pen + `d="M2 2h6v6"/>`:                                                 24,
		pen + `d="M2 2h6v6" stroke-linejoin="bevel" stroke-linecap="square"/>`: 27.5,
		pen + `d="M5 5z" stroke-linecap="round"/>`:                             math.Pi,
		pen + `d="M0 5h10" stroke-dasharray="3" stroke-dashoffset="-1"/>`:      12,
		`<linearGradient id="a"><stop/><stop offset="1" stop-color="#fff"/></linearGradient>
			<rect width="4" height="4" fill="url(#a)"/>`: 8,
		`<pattern id="a" width=".5" height=".5"><rect width="1" height="2"/></pattern>
			<rect width="10" height="10" fill="url(#a)"/>`: 8,
		`<pattern id="a" width="1" height="1"><rect width="9" height="9" fill="url(#a)"/></pattern>
			<rect width="10" height="10" fill="url(#a)"/>`: 0,
	} {
		var inked float64
		for i, channel := range Draw(drawing(inside), 200).Pix {
			if i%4 == 0 {
				inked += (1 - float64(channel)/255) / 400
			}
		}
		if math.Abs(inked-want) > 0.2 {
			t.Errorf("%s inks %.2f, want %.2f", inside, inked, want)
		}
	}
}

func costly() map[string]string {
	var patterns strings.Builder
	for i := range 12 {
		fmt.Fprintf(&patterns, `<pattern id="p%d" width="1" height="1" viewBox="0 0 9 9"><g fill="url(#p%d)">`, i, i+1)
		for j := range 30 {
			fmt.Fprintf(&patterns, `<circle r="%d.%d"/>`, 1+j%7, j)
		}
		patterns.WriteString(`</g></pattern>`)
	}
	return map[string]string{
		"dashes":   `<path stroke="red" stroke-linecap="round" stroke-dasharray="1e-9" d="M0 0L1e9 1e9"/>`,
		"curves":   `<path stroke="red" stroke-linejoin="round" d="M0 0` + strings.Repeat("t9 9t-9-8", 900) + `"/>`,
		"zigzag":   `<path d="M0 0` + strings.Repeat("v10v-10", 1100) + `"/>`,
		"layers":   strings.Repeat(`<g opacity=".5"/>`, 500),
		"patterns": patterns.String() + `<rect width="10" height="10" fill="url(#p0)"/>`,
	}
}

func TestACostlyDrawingIsCutShort(t *testing.T) {
	for name, inside := range costly() {
		if problems := svg.Check(drawing(inside)); problems != nil {
			t.Fatal(name, problems)
		}
		if picture, work := DrawCounted(drawing(inside), 256); work != MaxWork(256)+1 || !picture.Opaque() {
			t.Errorf("%s took %d, against a bound of %d", name, work, MaxWork(256))
		}
	}
}

func FuzzDraw(f *testing.F) {
	f.Add(`<radialGradient id="a" fx="2" fr=".1" spreadMethod="repeat"><stop/></radialGradient>
		<pattern id="b" width="1" height=".1" patternTransform="scale(1e9 0)"><circle r="3" fill="url(#a)"/></pattern>
		<path opacity=".5" d="M1 1a1 2 3 1 0 4 5t1 1z" fill="url(#b)" stroke="url(#a)" stroke-dasharray="1 0"/>`)
	f.Fuzz(func(t *testing.T, inside string) {
		if !Draw(drawing(inside), 16).Opaque() {
			t.Error("the picture has holes")
		}
	})
}

func BenchmarkDraw(b *testing.B) {
	drawings := costly()
	drawings["stripes"] = `<rect width="10" height="10" fill="tan"/><path d="M0 2h10M0 7h10" stroke="red"/>`
	for name, inside := range drawings {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Draw(drawing(inside), 256)
			}
		})
	}
}
