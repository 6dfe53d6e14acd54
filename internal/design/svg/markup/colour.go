package markup

import (
	"encoding/hex"
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/image/colornames"
)

// Colour is red, green and blue in sRGB, and opacity, each from 0 to 1.
type Colour [4]float64

// ParseColour reads a name, hex digits, rgb() or hsl().
func ParseColour(text string) (Colour, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[text]; ok {
		return ofBytes(named.R, named.G, named.B, 255), true
	}
	switch {
	case text == "transparent":
		return Colour{}, true
	case text == "rebeccapurple": // younger than the table
		return ofBytes(0x66, 0x33, 0x99, 255), true
	case strings.HasPrefix(text, "#"):
		return hexColour(text[1:])
	default:
		return functionColour(text)
	}
}

func ofBytes(r, g, b, a byte) Colour {
	return Colour{float64(r) / 255, float64(g) / 255, float64(b) / 255, float64(a) / 255}
}

func hexColour(digits string) (Colour, bool) {
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 4 {
		return Colour{}, false
	}
	return ofBytes(b[0], b[1], b[2], b[3]), true
}

func functionColour(text string) (Colour, bool) {
	function, inside, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	fields := append(Fields(strings.NewReplacer("/", " ", "deg", "").Replace(inside)), "1")
	wholes, known := map[string]Colour{"rgb": {255, 255, 255, 1},
		"hsl": {360, 100, 100, 1}}[strings.TrimSuffix(function, "a")]
	var c Colour
	if !known || len(fields) < len(c) {
		return c, false
	}
	for i, whole := range wholes {
		n, ok := Length(fields[i], whole)
		if !ok {
			return c, false
		}
		if c[i] = min(max(n/whole, 0), 1); whole == 360 {
			c[i] = n/whole - math.Floor(n/whole)
		}
	}
	if function[0] == 'h' {
		c[0], c[1], c[2] = css.HSL2RGB(c[0], c[1], c[2])
	}
	return c, true
}

// Linear undoes sRGB for one channel.
func Linear(c float64) float64 {
	if c <= 0.04045 {
		return c / 12.92
	}
	return math.Pow((c+0.055)/1.055, 2.4)
}
