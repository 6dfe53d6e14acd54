package raster

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/design/svg/markup"
)

// browserTexels is the side at which the browser draws a surface. A stroke that does not scale is measured in them.
const browserTexels = 256

// pen turns lines into the convex pieces of their stroke. All wind the same way, so overlaps are inked once.
type pen struct {
	*painter
	radius, miterLimit, zoom float64
	cap, join                string
	pieces                   []markup.Line
}

func (p *painter) stroke(n *markup.Node, at place, lines []markup.Line, with ink) {
	if n.Attr["vector-effect"] == "non-scaling-stroke" {
		fromTexels := markup.Scale(at.layer.size().X/browserTexels, at.layer.size().Y/browserTexels)
		toTexels := fromTexels.Inverse().Mul(at.toPixels)
		for _, line := range lines {
			for i, each := range line.Points {
				line.Points[i] = toTexels.Apply(each)
			}
		}
		at.toPixels = fromTexels
	}
	whole := at.viewport.Diagonal()
	k := pen{
		painter: p, radius: markup.LengthOr(p.inherited(n, "stroke-width"), whole, 1) / 2, zoom: at.toPixels.Zoom(),
		miterLimit: markup.LengthOr(p.inherited(n, "stroke-miterlimit"), 0, 4),
		cap:        p.inherited(n, "stroke-linecap"), join: p.inherited(n, "stroke-linejoin"),
	}
	if k.radius <= 0 {
		return
	}
	dashes, period := dashesOf(p.inherited(n, "stroke-dasharray"), whole)
	offset := markup.LengthOr(p.inherited(n, "stroke-dashoffset"), whole, 0)
	for _, line := range lines {
		switch {
		case len(line.Points) == 1: // only a move
		case period > 0:
			k.dash(line.Points, dashes, offset-period*math.Floor(offset/period))
		default:
			k.trace(line.Points, line.Closed)
		}
	}
	p.fill(at, k.pieces, false, with)
}

func dashesOf(text string, whole float64) (dashes []float64, period float64) {
	for _, field := range markup.Fields(text) {
		length := markup.LengthOr(field, whole, -1)
		if length < 0 {
			return nil, 0
		}
		dashes, period = append(dashes, length), period+length
	}
	return append(dashes, dashes...), 2 * period // an odd list takes two turns to repeat
}

func (k *pen) dash(points []point, dashes []float64, offset float64) {
	turn, left := 0, dashes[0]-offset
	for left < 0 && k.spend(1) {
		turn++
		left += dashes[turn%len(dashes)]
	}
	run := []point{points[0]}
	for i, to := range points[1:] {
		step := to.Sub(points[i])
		length := step.Length()
		for left < length && k.spend(workPerPoint) {
			cut := points[i].Add(step.Times(left / length))
			if turn%2 == 0 {
				k.trace(append(run, cut), false)
			}
			run, turn = append(run[:0], cut), turn+1
			left += dashes[turn%len(dashes)]
		}
		run, left = append(run, to), left-length
	}
	if turn%2 == 0 {
		k.trace(run, false)
	}
}

func (k *pen) trace(points []point, closed bool) {
	points = slices.CompactFunc(points, func(a, b point) bool { return a.Sub(b).Length()*k.zoom < 1e-6 })
	first, last := point{X: k.radius}, point{X: k.radius} // each as long as the radius
	for i := 0; i+1 < len(points) && k.work <= k.maxWork; i++ {
		a, b := points[i], points[i+1]
		ahead := b.Sub(a).Times(k.radius / b.Sub(a).Length())
		side := across(ahead)
		if k.add(a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)); i == 0 {
			first = ahead
		} else {
			k.corner(a, last, ahead)
		}
		last = ahead
	}
	if closed && len(points) > 1 {
		k.corner(points[0], last, first)
		return
	}
	k.end(points[0], first.Times(-1))
	k.end(points[len(points)-1], last)
}

func across(ahead point) point { return point{X: ahead.Y, Y: -ahead.X} }

func (k *pen) end(at, ahead point) {
	switch side := across(ahead); k.cap {
	case "round":
		k.fan(at, side, math.Pi)
	case "square":
		k.add(at.Add(side), at.Add(side).Add(ahead), at.Sub(side).Add(ahead), at.Sub(side))
	}
}

// corner fills the wedge on the outside of a bend.
func (k *pen) corner(at, before, after point) {
	if before.Cross(after) < 0 {
		before, after = after.Times(-1), before.Times(-1)
	}
	from, to, cos := across(before), across(after), before.Dot(after)/(k.radius*k.radius)
	switch {
	case k.join == "round":
		k.fan(at, from, math.Acos(min(max(cos, -1), 1)))
	case k.join != "bevel" && (1+cos)*k.miterLimit*k.miterLimit >= 2:
		k.add(at, at.Add(from), at.Add(from.Add(to).Times(1/(1+cos))), at.Add(to))
	default:
		k.add(at, at.Add(from), at.Add(to))
	}
}

func (k *pen) fan(centre, from point, radians float64) {
	points, n := []point{centre}, markup.Chords(2*radians*radians*k.radius*k.zoom)
	for i := 0.0; i <= n; i++ {
		sin, cos := math.Sincos(radians * i / n)
		points = append(points, centre.Add(from.Times(cos)).Sub(across(from).Times(sin)))
	}
	k.add(points...)
}

func (k *pen) add(points ...point) {
	if k.spend(workPerPoint * len(points)) {
		k.pieces = append(k.pieces, markup.Line{Points: points})
	}
}
