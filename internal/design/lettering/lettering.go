// Package lettering draws text as a surface. A design's drawings may hold no text, so the letters are the outlines of
// the font Go Bold. It knows nothing of designs.
package lettering

import (
	"errors"
	"fmt"
	"image/color"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// In the drawing's units. Whole numbers of them are finer than a texture's pixels.
const (
	emUnits       = 80
	lineUnits     = 96
	baselineUnits = 74
	marginUnits   = 24
)

var typeface = sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(gobold.TTF) })

// Text is some lines, each centred.
type Text struct {
	Lines      int
	widthUnits int
	paths      string
}

// Set lays out text. Its error names a character that the font lacks.
func Set(text string) (*Text, error) {
	face, err := typeface()
	if err != nil {
		return nil, err
	}
	var set Text
	var paths strings.Builder
	var buffer sfnt.Buffer
	for line := range strings.SplitSeq(norm.NFC.String(text), "\n") {
		var outline strings.Builder
		var pen fixed.Int26_6
		for _, letter := range strings.TrimSpace(line) {
			glyph, err := face.GlyphIndex(&buffer, letter)
			if glyph == 0 || err != nil {
				return nil, fmt.Errorf("there is no letter for %q: use Latin, Greek or Cyrillic ones", letter)
			}
			advance, errAdvance := face.GlyphAdvance(&buffer, glyph, fixed.I(emUnits), font.HintingNone)
			segments, err := face.LoadGlyph(&buffer, glyph, fixed.I(emUnits), nil)
			if err := errors.Join(errAdvance, err); err != nil {
				return nil, err
			}
			if len(segments) > 0 {
				fmt.Fprintf(&outline, `<path d="%s"/>`, trace(segments, pen))
			}
			pen += advance
		}
		if outline.Len() > 0 {
			fmt.Fprintf(&paths, `<g transform="translate(%d %d)">%s</g>`, -pen.Round()/2,
				set.Lines*lineUnits+baselineUnits, &outline)
		}
		set.Lines, set.widthUnits = set.Lines+1, max(set.widthUnits, pen.Round())
	}
	set.paths = paths.String()
	return &set, nil
}

// trace writes a glyph as relative steps, which are shorter than places.
func trace(segments sfnt.Segments, pen fixed.Int26_6) string {
	path := new(strings.Builder)
	var x, y int
	for _, segment := range segments {
		if at := segment.Args[0]; segment.Op == sfnt.SegmentOpMoveTo {
			x, y = (at.X + pen).Round(), at.Y.Round()
			fmt.Fprintf(path, "M%d %d", x, y)
			continue
		}
		fromX, fromY, before := x, y, "?lqc"[segment.Op]
		for _, at := range segment.Args[:segment.Op] { // a line has one point, a quadratic two and a cubic three
			x, y = (at.X + pen).Round(), at.Y.Round()
			fmt.Fprintf(path, "%c%d %d", before, x-fromX, y-fromY)
			before = ' '
		}
	}
	return path.String()
}

func (t *Text) size() (width, height float64) {
	return float64(t.widthUnits + 2*marginUnits), float64(t.Lines*lineUnits + marginUnits)
}

// Aspect returns the width over the height of a board that just holds the text.
func (t *Text) Aspect() float64 {
	width, height := t.size()
	return width / height
}

// Colours are a sign's, in sRGB.
type Colours struct{ Board, Ink color.RGBA }

const fills = `fill="#%02x%02x%02x"/><g id="lettering" fill="#%02x%02x%02x">`

var writtenFills = regexp.MustCompile(strings.ReplaceAll(fills, "%02x", "[0-9a-f]{2}"))

func (c Colours) fills() string {
	return fmt.Sprintf(fills, c.Board.R, c.Board.G, c.Board.B, c.Ink.R, c.Ink.G, c.Ink.B)
}

// Drawing returns the text as large as fits, unstretched, on a board with some width over its height.
func (t *Text) Drawing(aspect float64, colours Colours) string {
	width, height := t.size()
	width, height = max(width, height*aspect), max(height, width/aspect)
	x, y := -width/2, (float64(t.Lines*lineUnits)-height)/2
	return fmt.Sprintf(
		`<svg viewBox="%.0f %.0f %.0f %.0f"><rect x="%.0[1]f" y="%.0f" width="%.0f" height="%.0f" %s%s</g></svg>`,
		x, y, width, height, colours.fills(), t.paths)
}

// ColoursOf returns the colours of a drawing that this package made, and false for any other.
func ColoursOf(drawing string) (c Colours, isLettering bool) {
	_, err := fmt.Sscanf(writtenFills.FindString(drawing), fills, &c.Board.R, &c.Board.G, &c.Board.B, &c.Ink.R, &c.Ink.G,
		&c.Ink.B)
	return c, err == nil
}

// Repaint gives other colours to a drawing that this package made.
func Repaint(drawing string, colours Colours) string {
	return writtenFills.ReplaceAllLiteralString(drawing, colours.fills())
}
