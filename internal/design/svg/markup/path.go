package markup

import "strings"

// Segment is one step of a path, in absolute coordinates. Op is M, L, Q, C, A or Z.
type Segment struct {
	Op           byte
	C1, C2, To   Point // a Q has only C1, and an A keeps its radii there
	Degrees      float64
	Large, Sweep bool
}

// Path is an outline. It starts with an M.
type Path []Segment

// ParsePath reads path data as far as its first mistake, which is as far as a browser draws it.
func ParsePath(data string) (path Path) {
	r := pathReader{scanner: scanner(data)}
	var command byte
	for r.skip(); len(r.scanner) > 0; r.skip() {
		switch next := r.scanner[0]; {
		case strings.IndexByte("MLHVCSQTAZmlhvcsqtaz", next) >= 0:
			command, r.scanner = next, r.scanner[1:]
		case command == 'M' || command == 'm':
			command-- // further pairs are lines
		case command == 'Z' || command == 'z':
			return path
		}
		s := r.segment(command)
		if r.failed || len(path) == 0 && s.Op != 'M' {
			break
		}
		path, r.last = append(path, s), s
	}
	return path
}

type pathReader struct {
	scanner
	last   Segment
	start  Point
	failed bool
}

func (r *pathReader) figure() float64 {
	n, ok := r.number()
	r.failed = r.failed || !ok
	return n
}

// flag reads one digit, which needs nothing after it.
func (r *pathReader) flag() bool {
	if r.skip(); len(r.scanner) == 0 || r.scanner[0] != '0' && r.scanner[0] != '1' {
		r.failed = true
		return false
	}
	set := r.scanner[0] == '1'
	r.scanner = r.scanner[1:]
	return set
}

// Mirrored returns the first control point that a smooth curve of the kind op would have after this segment.
func (s Segment) Mirrored(op byte) Point {
	switch {
	case s.Op != op:
		return s.To
	case op == 'C':
		return s.To.Times(2).Sub(s.C2)
	default:
		return s.To.Times(2).Sub(s.C1)
	}
}

func (r *pathReader) segment(command byte) Segment {
	var origin Point
	if command >= 'a' {
		origin, command = r.last.To, command-'a'+'A'
	}
	point := func() Point { return Point{r.figure(), r.figure()}.Add(origin) }
	switch command {
	case 'M':
		r.start = point()
		return Segment{Op: 'M', To: r.start}
	case 'L':
		return Segment{Op: 'L', To: point()}
	case 'H':
		return Segment{Op: 'L', To: Point{origin.X + r.figure(), r.last.To.Y}}
	case 'V':
		return Segment{Op: 'L', To: Point{r.last.To.X, origin.Y + r.figure()}}
	case 'C':
		return Segment{Op: 'C', C1: point(), C2: point(), To: point()}
	case 'S':
		return Segment{Op: 'C', C1: r.last.Mirrored('C'), C2: point(), To: point()}
	case 'Q':
		return Segment{Op: 'Q', C1: point(), To: point()}
	case 'T':
		return Segment{Op: 'Q', C1: r.last.Mirrored('Q'), To: point()}
	case 'A':
		return Segment{
			Op: 'A', C1: Point{r.figure(), r.figure()}, Degrees: r.figure(), Large: r.flag(), Sweep: r.flag(), To: point(),
		}
	default:
		return Segment{Op: 'Z', To: r.start}
	}
}

// Outline returns the path of any shape, and nothing for another element or a shape of no size.
func (n *Node) Outline(viewport Point) (path Path) {
	switch n.Name {
	case "path":
		return ParsePath(n.Attr["d"])
	case "line":
		return Path{
			{Op: 'M', To: n.Pair("x1", "y1", viewport, Point{})}, {Op: 'L', To: n.Pair("x2", "y2", viewport, Point{})},
		}
	case "polyline", "polygon":
		var points []Point
		for v := Numbers(n.Attr["points"]); len(v) >= 2; v = v[2:] {
			points = append(points, Point{v[0], v[1]})
		}
		return Through(points, n.Name == "polygon")
	case "circle":
		r := LengthOr(n.Attr["r"], viewport.Diagonal(), 0)
		return ellipse(n.Pair("cx", "cy", viewport, Point{}), Point{r, r})
	case "ellipse":
		return ellipse(n.Pair("cx", "cy", viewport, Point{}), n.radii(viewport))
	case "rect":
		return rectangle(Box{n.Pair("x", "y", viewport, Point{}), n.Pair("width", "height", viewport, Point{})},
			n.radii(viewport))
	default:
		return nil
	}
}

// radii lets either stand for both.
func (n *Node) radii(viewport Point) Point {
	given := n.Pair("rx", "ry", viewport, Point{})
	return n.Pair("rx", "ry", viewport, Point{given.Y, given.X})
}

// Through returns the path of straight lines through some points.
func Through(points []Point, closed bool) (path Path) {
	if len(points) == 0 {
		return nil
	}
	for _, p := range points {
		path = append(path, Segment{Op: 'L', To: p})
	}
	if path[0].Op = 'M'; closed {
		path = append(path, Segment{Op: 'Z', To: points[0]})
	}
	return path
}

func ellipse(centre, r Point) Path {
	if r.X <= 0 || r.Y <= 0 {
		return nil
	}
	start := centre.Add(Point{X: r.X})
	return Path{
		{Op: 'M', To: start}, {Op: 'A', C1: r, Sweep: true, To: centre.Sub(Point{X: r.X})},
		{Op: 'A', C1: r, Sweep: true, To: start}, {Op: 'Z', To: start},
	}
}

func rectangle(box Box, r Point) (path Path) {
	if box.Size.X <= 0 || box.Size.Y <= 0 {
		return nil
	}
	corners := box.Corners()
	if r = (Point{min(r.X, box.Size.X/2), min(r.Y, box.Size.Y/2)}); r.X <= 0 || r.Y <= 0 {
		return Through(corners, true)
	}
	along := [4]Point{{X: r.X}, {Y: r.Y}, {X: -r.X}, {Y: -r.Y}}
	path = Path{{Op: 'M', To: box.At.Add(along[0])}}
	for i := range 4 {
		corner := corners[(i+1)%4]
		path = append(path, Segment{Op: 'L', To: corner.Sub(along[i])},
			Segment{Op: 'A', C1: r, Sweep: true, To: corner.Add(along[(i+1)%4])})
	}
	return append(path, Segment{Op: 'Z', To: path[0].To})
}
