package raster

import (
	"math"

	"github.com/throng/throng/internal/design/svg/markup"
)

// ramp is a gradient's colours from its start to its end.
type ramp [512]pixel

func (p *painter) ramp(gradient *markup.Node) *ramp {
	var colours []markup.Colour
	offsets := []float64{0}
	for _, stop := range gradient.Children {
		if !p.read(stop) || stop.Name != "stop" {
			continue
		}
		colour, ok := markup.ParseColour(stop.Attr["stop-color"])
		if !ok {
			colour = markup.Colour{3: 1}
		}
		colour[3] *= markup.Share(stop.Attr["stop-opacity"], 1)
		colours = append(colours, colour)
		offsets = append(offsets, max(markup.Share(stop.Attr["offset"], 0), offsets[len(offsets)-1]))
	}
	var r ramp
	if offsets = offsets[1:]; len(colours) == 0 || !p.spend(workPerShadedPixel*len(r)) {
		return &r
	}
	next := 0
	for i := range r {
		t := float64(i) / float64(len(r)-1)
		for next < len(offsets) && offsets[next] <= t {
			next++
		}
		colour := colours[max(next-1, 0)]
		if next > 0 && next < len(offsets) {
			for channel, to := range colours[next] {
				colour[channel] += (to - colour[channel]) * (t - offsets[next-1]) / (offsets[next] - offsets[next-1])
			}
		}
		r[i] = pixelOf(colour)
	}
	return &r
}

func (p *painter) gradient(n *markup.Node, at place, box markup.Box) func(point) pixel {
	units, whole := box.Unit(), point{X: 1, Y: 1}
	if n.Attr["gradientUnits"] == "userSpaceOnUse" {
		units, whole = markup.Identity, at.viewport
	} else if box.Size.X == 0 || box.Size.Y == 0 {
		return nil
	}
	along := linear(n, whole)
	if n.Name == "radialGradient" {
		along = radial(n, whole)
	}
	back := at.toPixels.Mul(units).Mul(markup.ParseTransform(n.Attr["gradientTransform"])).Inverse()
	colours, spread := p.ramp(n), n.Attr["spreadMethod"]
	return func(at point) pixel {
		t := along(back.Apply(at))
		switch {
		case math.IsNaN(t):
			return pixel{}
		case spread == "repeat":
			t -= math.Floor(t)
		case spread == "reflect":
			t = math.Abs(t - 2*math.Floor(t/2+0.5))
		}
		return colours[within(t*float64(len(colours)-1)+0.5, len(colours)-1)]
	}
}

func linear(n *markup.Node, whole point) func(point) float64 {
	from := n.Pair("x1", "y1", whole, point{})
	step := n.Pair("x2", "y2", whole, point{X: whole.X}).Sub(from)
	return func(at point) float64 {
		if step == (point{}) {
			return 1
		}
		return at.Sub(from).Dot(step) / step.Dot(step)
	}
}

// radial finds the last of the circles, from the focus to the edge, to pass through a point. There may be none.
func radial(n *markup.Node, whole point) func(point) float64 {
	centre := n.Pair("cx", "cy", whole, whole.Times(0.5))
	focus, inner := n.Pair("fx", "fy", whole, centre), markup.LengthOr(n.Attr["fr"], whole.Diagonal(), 0)
	step, growth := centre.Sub(focus), markup.LengthOr(n.Attr["r"], whole.Diagonal(), whole.Diagonal()/2)-inner
	a := step.Dot(step) - growth*growth
	return func(at point) float64 {
		at = at.Sub(focus)
		b, c := at.Dot(step)+inner*growth, at.Dot(at)-inner*inner
		t := c / (2 * b)
		if a != 0 {
			t = b/a + math.Sqrt(b*b-a*c)/math.Abs(a)
		}
		if inner+t*growth < -1e-9 {
			return math.NaN()
		}
		return t
	}
}
