package markup

import (
	"math"
	"strings"
)

// Point is a place, a step or a size.
type Point struct{ X, Y float64 }

// Add returns the sum.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the difference.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns the point scaled.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross returns the signed area of the parallelogram.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// Diagonal is the whole that a percentage refers to, in a viewport of this size, when it has no direction.
func (p Point) Diagonal() float64 { return p.Length() / math.Sqrt2 }

// Box is an upright rectangle.
type Box struct{ At, Size Point }

// Corners returns the four corners in turn.
func (b Box) Corners() []Point {
	return []Point{b.At, b.At.Add(Point{X: b.Size.X}), b.At.Add(b.Size), b.At.Add(Point{Y: b.Size.Y})}
}

// Unit maps the unit square onto the box.
func (b Box) Unit() Matrix { return Matrix{b.Size.X, 0, 0, b.Size.Y, b.At.X, b.At.Y} }

// Matrix is an affine transform, in the order of SVG's matrix().
type Matrix [6]float64

// Identity changes nothing.
var Identity = Scale(1, 1)

// Scale stretches about the origin.
func Scale(x, y float64) Matrix { return Matrix{x, 0, 0, y, 0, 0} }

// Translate moves by a step.
func Translate(by Point) Matrix { return Matrix{1, 0, 0, 1, by.X, by.Y} }

func rotate(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Matrix{cos, sin, -sin, cos, 0, 0}
}

// Mul returns the transform that applies n and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	return Matrix{
		m[0]*n[0] + m[2]*n[1], m[1]*n[0] + m[3]*n[1], m[0]*n[2] + m[2]*n[3], m[1]*n[2] + m[3]*n[3],
		m[0]*n[4] + m[2]*n[5] + m[4], m[1]*n[4] + m[3]*n[5] + m[5],
	}
}

// Apply returns where a point goes.
func (m Matrix) Apply(p Point) Point {
	return Point{m[0]*p.X + m[2]*p.Y + m[4], m[1]*p.X + m[3]*p.Y + m[5]}
}

// Inverse is not finite for a transform that flattens.
func (m Matrix) Inverse() Matrix {
	d := m[0]*m[3] - m[1]*m[2]
	return Matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d, (m[2]*m[5] - m[3]*m[4]) / d, (m[1]*m[4] - m[0]*m[5]) / d}
}

// Stretch returns how much longer each axis gets.
func (m Matrix) Stretch() Point { return Point{math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3])} }

// Zoom returns the greater stretch.
func (m Matrix) Zoom() float64 { return max(m.Stretch().X, m.Stretch().Y) }

var cssUnits = strings.NewReplacer("px", "", "deg", "")

// ParseTransform reads a list of transforms, as an attribute or a style spells it.
func ParseTransform(text string) Matrix {
	m := Identity
	for call := range strings.SplitSeq(text, ")") {
		name, inside, ok := strings.Cut(call, "(")
		if !ok {
			continue
		}
		n := Numbers(cssUnits.Replace(inside))
		count := len(n)
		n = append(n, 0, 0, 0)
		switch name = strings.Trim(name, ", \t\r\n"); {
		case name == "matrix" && count == 6:
			m = m.Mul(Matrix(n))
		case name == "translate" || name == "translateX":
			m = m.Mul(Translate(Point{n[0], n[1]}))
		case name == "translateY":
			m = m.Mul(Translate(Point{Y: n[0]}))
		case name == "scale" && count > 0:
			m = m.Mul(Scale(n[0], n[count-1]))
		case name == "rotate":
			m = m.Mul(Translate(Point{n[1], n[2]})).Mul(rotate(n[0])).Mul(Translate(Point{-n[1], -n[2]}))
		case name == "skewX":
			m = m.Mul(Matrix{1, 0, math.Tan(n[0] * math.Pi / 180), 1, 0, 0})
		case name == "skewY":
			m = m.Mul(Matrix{1, math.Tan(n[0] * math.Pi / 180), 0, 1, 0, 0})
		default:
			return Identity
		}
	}
	return m
}

// ViewBox returns an element's viewBox, if it has one with an area.
func (n *Node) ViewBox() (Box, bool) {
	v := Numbers(n.Attr["viewBox"])
	if len(v) != 4 || v[2] <= 0 || v[3] <= 0 {
		return Box{}, false
	}
	return Box{Point{v[0], v[1]}, Point{v[2], v[3]}}, true
}

// Fit maps a viewBox into a size at the origin, as a preserveAspectRatio says.
func Fit(view Box, size Point, preserve string) Matrix {
	x, y := size.X/view.Size.X, size.Y/view.Size.Y
	if strings.Contains(preserve, "slice") && !strings.Contains(preserve, "none") {
		x, y = max(x, y), max(x, y)
	} else if !strings.Contains(preserve, "none") {
		x, y = min(x, y), min(x, y)
	}
	before := func(axis string, spare float64) float64 {
		switch {
		case strings.Contains(preserve, axis+"Min"):
			return 0
		case strings.Contains(preserve, axis+"Max"):
			return spare
		default:
			return spare / 2
		}
	}
	return Matrix{
		x, 0, 0, y, before("x", size.X-view.Size.X*x) - view.At.X*x, before("Y", size.Y-view.Size.Y*y) - view.At.Y*y,
	}
}

// Pair reads two attributes that measure across and down a viewport.
func (n *Node) Pair(x, y string, viewport, otherwise Point) Point {
	return Point{LengthOr(n.Attr[x], viewport.X, otherwise.X), LengthOr(n.Attr[y], viewport.Y, otherwise.Y)}
}

// Viewport returns the box of an svg or symbol within another viewport, the transform of what it holds, and the size
// that percentages in it refer to.
func (n *Node) Viewport(outer Point) (box Box, inward Matrix, inner Point) {
	box = Box{n.Pair("x", "y", outer, Point{}), n.Pair("width", "height", outer, outer)}
	if view, has := n.ViewBox(); has {
		return box, Translate(box.At).Mul(Fit(view, box.Size, n.Attr["preserveAspectRatio"])), view.Size
	}
	return box, Translate(box.At), box.Size
}
