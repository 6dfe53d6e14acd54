package tidy

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

// pathData writes outlines in relative steps. It rounds places and not steps, so errors do not add up.
type pathData struct {
	text    []byte
	places  int
	command byte           // which further numbers would repeat
	dotted  bool           // the last number has a decimal point
	last    markup.Segment // as it was rounded
}

func rounded(p point, places int) point {
	scale := math.Pow10(places)
	return point{X: math.Round(p.X*scale) / scale, Y: math.Round(p.Y*scale) / scale}
}

func (d *pathData) add(outline markup.Path) {
	places := d.places
	for i, s := range outline {
		if s.Op == 'A' && s.Large { // the nearer its ends are, the further an error in them moves its centre
			places = max(places, min(d.places+placesFor(s.C1.X/2/s.To.Sub(outline[i-1].To).Length()), 12))
		}
	}
	var from point // before rounding
	for i, exact := range outline {
		s := exact
		s.C1, s.C2, s.To = rounded(s.C1, places), rounded(s.C2, places), rounded(s.To, places)
		closes := i+1 < len(outline) && outline[i+1].Op == 'Z' && rounded(outline[i+1].To, places) == s.To
		switch {
		case s.Op == 'A':
			d.arc(exact, from, s.To.Sub(d.last.To))
		case s.Op == 'L' && d.last.Op != 'M' && (closes || s.To == d.last.To):
			from = exact.To
			continue
		default:
			d.segment(s)
		}
		d.last, from = s, exact.To
	}
}

func (d *pathData) segment(s markup.Segment) {
	a, b, to := s.C1.Sub(d.last.To), s.C2.Sub(d.last.To), s.To.Sub(d.last.To)
	smooth := d.last.Mirrored(s.Op).Sub(s.C1).Length() < math.Pow10(-d.places)/100
	switch {
	case s.Op == 'M':
		d.write('m', to.X, to.Y)
		d.command = 'l'
	case s.Op == 'Z':
		d.text, d.command = append(d.text, 'z'), 'z'
	case s.Op == 'L' && to.Y == 0:
		d.write('h', to.X)
	case s.Op == 'L' && to.X == 0:
		d.write('v', to.Y)
	case s.Op == 'L':
		d.write('l', to.X, to.Y)
	case s.Op == 'Q' && smooth:
		d.write('t', to.X, to.Y)
	case s.Op == 'Q':
		d.write('q', a.X, a.Y, to.X, to.Y)
	case smooth:
		d.write('s', b.X, b.Y, to.X, to.Y)
	default:
		d.write('c', a.X, a.Y, b.X, b.Y, to.X, to.Y)
	}
}

func (d *pathData) arc(s markup.Segment, from, step point) {
	radii, degrees, chord := rounded(s.C1, d.places+1), math.Round(s.Degrees*100)/100, s.To.Sub(from).Length()
	if s.C1.X == s.C1.Y && s.C1.X > 0 && chord > 0 {
		// The radius keeps its ratio to the chord, or a half circle would flatten. One too short grows to reach.
		r := s.C1.X * step.Length() / chord
		if radii, degrees = rounded(point{X: r, Y: r}, d.places+1), 0; s.C1.X < chord*0.50001 {
			r = math.Pow10(-placesFor(2 / step.Length()))
			radii = point{X: r, Y: r}
		}
	}
	flags := map[bool]float64{true: 1}
	d.write('a', radii.X, radii.Y, degrees, flags[s.Large], flags[s.Sweep], step.X, step.Y)
}

func (d *pathData) write(command byte, numbers ...float64) {
	bare := command != d.command
	if d.command = command; bare {
		d.text = append(d.text, command)
	}
	for _, n := range numbers {
		text := decimal(n, min(d.places+6, 12)) // it is rounded already, but for the error of a subtraction
		if !bare && text[0] != '-' && (text[0] != '.' || !d.dotted) {
			d.text = append(d.text, ' ')
		}
		d.text, d.dotted, bare = append(d.text, text...), strings.Contains(text, "."), false
	}
}
