package svg

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/svg/markup"
)

// strokeShare is the weight of a shape's stroke against that of its fill.
const strokeShare = 0.15

// paint is what an element hands down to those inside it.
type paint struct{ fill, stroke string }

// swatch is a running average of a drawing's colours.
type swatch struct {
	width, height float64 // of the viewBox, which percentages refer to
	sum           [3]float64
	weight        float64
}

func (s *swatch) setViewBox(text string) bool {
	var numbers []float64
	for _, field := range markup.Fields(text) {
		n, ok := number(field, 0)
		if !ok {
			return false
		}
		numbers = append(numbers, n)
	}
	if len(numbers) != 4 {
		return false
	}
	s.width, s.height = numbers[2], numbers[3]
	return s.width > 0 && s.height > 0
}

// add counts one element, and returns the paint that it hands down.
func (s *swatch) add(name string, attributes map[string]string, inherited paint) paint {
	p := paint{cmp.Or(attributes["fill"], inherited.fill), cmp.Or(attributes["stroke"], inherited.stroke)}
	length := func(attribute string, whole float64) float64 {
		n, _ := number(strings.TrimSuffix(attributes[attribute], "px"), whole)
		return max(n, 0)
	}
	area := 1.0
	switch name {
	case "rect":
		area = length("width", s.width) * length("height", s.height)
	case "circle":
		area = math.Pi * math.Pow(length("r", math.Hypot(s.width, s.height)/math.Sqrt2), 2)
	case "ellipse":
		area = math.Pi * length("rx", s.width) * length("ry", s.height)
	case "line", "polyline", "polygon", "path":
	case "stop":
		s.count(cmp.Or(attributes["stop-color"], "black"), 1)
		return p
	default:
		return p
	}
	if name != "line" {
		s.count(p.fill, area)
	}
	s.count(p.stroke, area*strokeShare)
	return p
}

func (s *swatch) count(text string, weight float64) {
	colour, ok := markup.ParseColour(text)
	if !ok || colour[3] == 0 {
		return
	}
	for i, c := range colour[:3] {
		s.sum[i] += weight * markup.Linear(c)
	}
	s.weight += weight
}

// colour is white for a drawing that paints nothing, which leaves a part its own colour.
func (s *swatch) colour() components.PartColour {
	if s.weight == 0 {
		return components.PartColour{R: 1, G: 1, B: 1, A: 1}
	}
	return components.PartColour{R: s.sum[0] / s.weight, G: s.sum[1] / s.weight, B: s.sum[2] / s.weight, A: 1}
}

// number reads a figure, or a percentage of a whole. Its size is bounded, so that no sum of areas can overflow.
func number(text string, whole float64) (float64, bool) {
	digits, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || !(math.Abs(n) < 1e30) {
		return 0, false
	}
	if percent {
		n *= whole / 100
	}
	return n, true
}
