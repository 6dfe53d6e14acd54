package form

import (
	"math"

	"github.com/throng/throng/components"
)

// Sections is a ribbon or a torus as a run of cuts across it. What lies between two neighbouring cuts is a link,
// and is convex.
type Sections struct {
	Points []Vec3
	Each   int // points in a cut
}

// Links returns the number of links.
func (s Sections) Links() int { return len(s.Points)/s.Each - 1 }

// Link returns the corners of one link.
func (s Sections) Link(i int) []Vec3 { return s.Points[i*s.Each : (i+2)*s.Each] }

// Sections cuts a ribbon at each point of its path, and a torus finely enough to measure it.
func (f *Form) Sections() Sections {
	if f.Shape == components.ShapeTorus {
		return f.torus(24, 8)
	}
	return f.ribbon()
}

func (f *Form) torus(links, each int) Sections {
	h, tube := f.half(), f.tubeRadius()
	points, cut := make([]Vec3, 0, (links+1)*each), circle(each)
	for _, round := range circle(links) {
		for _, across := range cut {
			out := tube*across.cos - tube
			points = append(points, f.Frame.Place(Vec3{
				X: (h.X + out) * round.cos, Y: h.Y * across.sin, Z: (h.Z + out) * round.sin,
			}))
		}
	}
	return Sections{append(points, points[:each]...), each}
}

type angle struct{ sin, cos float64 }

func circle(steps int) []angle {
	angles := make([]angle, steps)
	for i := range angles {
		angles[i].sin, angles[i].cos = math.Sincos(2 * math.Pi * float64(i) / float64(steps))
	}
	return angles
}

// ribbon lays the width level in the ribbon's own frame, and mitres each bend.
func (f *Form) ribbon() Sections {
	points := make([]Vec3, 0, 4*len(f.Path))
	side, up := Vec3{X: 1}, Vec3{Y: 1}
	for i, at := range f.Path {
		sideBefore, upBefore := side, up
		if i+1 < len(f.Path) {
			ahead := Unit(f.Path[i+1].Sub(at))
			if level := Unit(Vec3{X: ahead.Z, Z: -ahead.X}); level != (Vec3{}) { // straight up keeps the side it had
				side = level
			}
			up = ahead.Cross(side)
		}
		if i == 0 {
			sideBefore, upBefore = side, up
		}
		centre := f.Frame.Place(at)
		across := f.Frame.Turn(mitre(sideBefore, side).Times(f.Size.X / 2))
		above := f.Frame.Turn(mitre(upBefore, up).Times(f.Size.Y / 2))
		low, high := centre.Sub(above), centre.Add(above)
		points = append(points, low.Add(across), high.Add(across), high.Sub(across), low.Sub(across))
	}
	return Sections{points, 4}
}

// mitre joins two unit offsets at a bend. A hairpin would reach without end, so it reaches at most twice as far.
func mitre(a, b Vec3) Vec3 {
	between := Unit(a.Add(b))
	if between == (Vec3{}) {
		return a
	}
	return between.Times(1 / max(between.Dot(a), 0.5))
}

// Draped cuts each link into lengths of at most stepMeters, and lifts every corner by the ground under it.
func (s Sections) Draped(stepMeters float64, groundAt func(x, z float64) float64) Sections {
	draped := Sections{Each: s.Each}
	add := func(p Vec3) { draped.Points = append(draped.Points, p.Add(Vec3{Y: groundAt(p.X, p.Z)})) }
	for _, p := range s.Points[:s.Each] {
		add(p)
	}
	for i := range s.Links() {
		link := s.Link(i)
		cuts := max(1, math.Ceil(s.linkLength(i)/stepMeters))
		for cut := 1.0; cut <= cuts; cut++ {
			for j, from := range link[:s.Each] {
				add(from.Add(link[s.Each+j].Sub(from).Times(cut / cuts)))
			}
		}
	}
	return draped
}

// Length returns how far the links run over the ground.
func (s Sections) Length() (meters float64) {
	for i := range s.Links() {
		meters += s.linkLength(i)
	}
	return meters
}

func (s Sections) linkLength(i int) float64 {
	link, opposite := s.Link(i), s.Each/2
	run := link[s.Each].Add(link[s.Each+opposite]).Sub(link[0].Add(link[opposite])).Times(0.5)
	return math.Hypot(run.X, run.Z)
}
