package markup

import "math"

// maxChords bounds the straight pieces of one curve, however large it is drawn.
const maxChords = 48

// Line is a part of a path with its curves made straight.
type Line struct {
	Points []Point
	Closed bool
}

// Flatten cuts curves finely enough to be drawn at a number of pixels to the unit.
func (path Path) Flatten(zoom float64) (lines []Line) {
	var from Point
	for _, s := range path {
		if s.Op == 'M' {
			lines = append(lines, Line{Points: []Point{s.To}})
		} else {
			if lines[len(lines)-1].Closed {
				lines = append(lines, Line{Points: []Point{from}})
			}
			line := &lines[len(lines)-1]
			line.Points, line.Closed = append(s.appendBetween(line.Points, from, zoom), s.To), s.Op == 'Z'
		}
		from = s.To
	}
	return lines
}

// Chords returns how many straight pieces stay within a tenth of a pixel of a curve that bends by so many pixels.
func Chords(bendPixels float64) float64 {
	if n := math.Ceil(math.Sqrt(bendPixels * 1.5)); n < maxChords {
		return max(n, 1)
	}
	return maxChords
}

func (s Segment) appendBetween(points []Point, from Point, zoom float64) []Point {
	a, b := s.C1, s.C2
	switch s.Op {
	case 'A':
		return s.appendArc(points, from, zoom)
	case 'Q':
		a, b = from.Add(a.Times(2)).Times(1.0/3), s.To.Add(a.Times(2)).Times(1.0/3)
	case 'C':
	default:
		return points
	}
	n := Chords(6 * zoom * max(from.Add(b).Sub(a.Times(2)).Length(), a.Add(s.To).Sub(b.Times(2)).Length()))
	for i := 1.0; i < n; i++ {
		t, u := i/n, 1-i/n
		points = append(points, from.Times(u*u*u).Add(a.Times(3*u*u*t)).Add(b.Times(3*u*t*t)).Add(s.To.Times(t*t*t)))
	}
	return points
}

// appendArc works where the ellipse is a circle of radius 1.
func (s Segment) appendArc(points []Point, from Point, zoom float64) []Point {
	if s.C1.X == 0 || s.C1.Y == 0 || from == s.To {
		return points
	}
	out := Translate(from.Add(s.To).Times(0.5)).Mul(rotate(s.Degrees)).Mul(Scale(math.Abs(s.C1.X), math.Abs(s.C1.Y)))
	start := out.Inverse().Apply(from)
	half := start.Length()
	if half > 1 { // the radii grow until they reach
		out, start, half = out.Mul(Scale(half, half)), start.Times(1/half), 1
	}
	centre, turn := Point{start.Y, -start.X}.Times(math.Sqrt(1-half*half)/half), 2*math.Asin(half)
	if s.Large == s.Sweep {
		centre = centre.Times(-1)
	}
	if s.Large {
		turn = 2*math.Pi - turn
	}
	if !s.Sweep {
		turn = -turn
	}
	first, n := math.Atan2(start.Y-centre.Y, start.X-centre.X), Chords(2*turn*turn*out.Zoom()*zoom)
	for i := 1.0; i < n; i++ {
		sin, cos := math.Sincos(first + turn*i/n)
		points = append(points, out.Apply(centre.Add(Point{cos, sin})))
	}
	return points
}

// Bounds returns the least box round some lines.
func Bounds(lines []Line) Box {
	low, high := Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, line := range lines {
		for _, p := range line.Points {
			low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
		}
	}
	return Box{low, high.Sub(low)}
}

// Bounds is that of the flattened path, without the memory that flattening takes.
func (path Path) Bounds(zoom float64) Box {
	var box Box
	points := make([]Point, 0, maxChords+2)
	for i, s := range path {
		if points = append(points[:0], s.To); i > 0 {
			points = s.appendBetween(append(points, box.At, box.At.Add(box.Size)), path[i-1].To, zoom)
		}
		box = Bounds([]Line{{Points: points}})
	}
	return box
}
