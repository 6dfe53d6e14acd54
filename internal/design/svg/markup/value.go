package markup

import (
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"
)

// scanner reads a list in which spaces and commas are optional.
type scanner []byte

func (s *scanner) skip() {
	for len(*s) > 0 && ((*s)[0] <= ' ' || (*s)[0] == ',') {
		*s = (*s)[1:]
	}
}

// number takes none so large that a product of a few could overflow.
func (s *scanner) number() (float64, bool) {
	s.skip()
	n, size := strconv.ParseFloat(*s)
	if size == 0 || !(math.Abs(n) < 1e20) {
		return 0, false
	}
	*s = (*s)[size:]
	return n, true
}

// Numbers reads a list as far as it holds numbers.
func Numbers(text string) (numbers []float64) {
	s := scanner(text)
	for n, ok := s.number(); ok; n, ok = s.number() {
		numbers = append(numbers, n)
	}
	return numbers
}

// Fields splits a list at its spaces and commas.
func Fields(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

var pixelsPer = map[string]float64{
	"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "rem": 16, "ex": 8,
}

// Length reads a figure with any unit, or a percentage of a whole.
func Length(text string, whole float64) (float64, bool) {
	s := scanner(strings.TrimSpace(text))
	n, ok := s.number()
	if string(s) == "%" {
		return n * whole / 100, ok
	}
	scale, known := pixelsPer[strings.ToLower(string(s))]
	return n * scale, ok && known
}

// LengthOr is Length with a value for what cannot be read.
func LengthOr(text string, whole, otherwise float64) float64 {
	if n, ok := Length(text, whole); ok {
		return n
	}
	return otherwise
}

// Share reads an opacity or an offset, within 0 and 1.
func Share(text string, otherwise float64) float64 {
	return min(max(LengthOr(text, 1, otherwise), 0), 1)
}

// Reference splits url(target) from what follows it. A target within the drawing starts with #.
func Reference(text string) (target, rest string, ok bool) {
	if len(text) < 4 || !strings.EqualFold(text[:4], "url(") {
		return "", "", false
	}
	end := strings.LastIndexByte(text, ')')
	if quoted := strings.IndexAny(text, `"'`) == 4; !quoted {
		end = strings.IndexByte(text, ')')
	}
	if end < 0 {
		return "", "", false
	}
	return strings.Trim(text[4:end], ` "'`), strings.TrimSpace(text[end+1:]), true
}
