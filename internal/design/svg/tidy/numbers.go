package tidy

import (
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

// decimal writes a number to some decimal places, with no digit that it can do without.
func decimal(n float64, places int) string {
	text := strconv.FormatFloat(n, 'f', places, 64)
	if places > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	switch {
	case text == "-0":
		return "0"
	case strings.HasPrefix(text, "0.") || strings.HasPrefix(text, "-0."):
		return strings.Replace(text, "0.", ".", 1)
	default:
		return text
	}
}

// placesFor returns how many decimal places tell apart so many steps to the unit.
func placesFor(steps float64) int {
	if !(steps > 1) {
		return 0
	}
	return int(min(math.Ceil(math.Log10(steps)-1e-9), 12))
}

// figure writes a number to some significant digits.
func figure(n float64, digits float64) string {
	return decimal(n, placesFor(math.Pow(10, digits-1)/math.Abs(n)))
}

// exact writes a number as finely as a browser keeps it.
func exact(n float64) string { return figure(n, 7) }

func list(numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = exact(n)
	}
	return strings.Join(texts, " ")
}

func viewBox(b markup.Box) string { return list(b.At.X, b.At.Y, b.Size.X, b.Size.Y) }

func transformText(m matrix) string {
	switch linear, move := list(m[:4]...), list(m[4:]...); {
	case linear != "1 0 0 1" && move == "0 0" && linear == list(m[0], 0, 0, m[0]):
		return "scale(" + exact(m[0]) + ")"
	case linear != "1 0 0 1":
		return "matrix(" + linear + " " + move + ")"
	case move != "0 0":
		return "translate(" + move + ")"
	default:
		return ""
	}
}
