package design

import (
	"cmp"
	"slices"
)

// sliverMeters is the narrowest strip that is left beside an opening. The review calls a narrower gap a crack.
const sliverMeters = 0.06

// sameMeters is the difference within which two edges are one.
const sameMeters = 1e-6

type span struct{ low, high float64 }

func (s span) size() float64         { return s.high - s.low }
func (s span) grown(by float64) span { return span{s.low - by, s.high + by} }
func (s span) holds(o span) bool     { return s.low <= o.low+sameMeters && o.high <= s.high+sameMeters }
func (s span) meets(o span) bool     { return s.low < o.high-sameMeters && o.low < s.high-sameMeters }

// rect is a span across a face, and one up it.
type rect [2]span

// hole is an opening in a face. No two of a face touch.
type hole struct {
	rect    rect
	kind    string
	hasLeaf bool
	where   string
}

// around cuts a face into a few rectangles that cover all of it but its holes. A design has no holes of its own.
// What is over a door is a rectangle by itself, since a doorway is known by its lintel.
func around(face rect, holes []hole) (pieces []rect) {
	edges := []float64{face[0].low, face[0].high}
	for _, h := range holes {
		if h.kind == "door" {
			edges = append(edges, h.rect[0].low, h.rect[0].high)
		}
	}
	for _, across := range between(edges) {
		var within []rect
		for _, h := range holes {
			if h.rect[0].meets(across) {
				within = append(within, rect{{max(h.rect[0].low, across.low), min(h.rect[0].high, across.high)}, h.rect[1]})
			}
		}
		section := rect{across, face[1]}
		best := strips(section, within, 0)
		if bands := strips(section, within, 1); len(bands) < len(best) {
			best = bands
		}
		pieces = append(pieces, best...)
	}
	return pieces
}

// between returns the spans between neighbouring edges.
func between(edges []float64) (spans []span) {
	slices.Sort(edges)
	for i := 1; i < len(edges); i++ {
		if edges[i]-edges[i-1] > sameMeters {
			spans = append(spans, span{edges[i-1], edges[i]})
		}
	}
	return spans
}

// strips cuts a face at every edge of a hole along one axis, and joins each piece to a like one in the strip before.
func strips(face rect, holes []rect, axis int) (pieces []rect) {
	other, edges := 1-axis, []float64{face[axis].low, face[axis].high}
	for _, h := range holes {
		edges = append(edges, h[axis].low, h[axis].high)
	}
	slices.SortFunc(holes, func(a, b rect) int { return cmp.Compare(a[other].low, b[other].low) })
	for _, strip := range between(edges) {
		keep := func(left span) {
			if left.size() <= sameMeters {
				return
			}
			at := slices.IndexFunc(pieces, func(r rect) bool {
				return r[other] == left && strip.low-r[axis].high <= sameMeters
			})
			if at < 0 {
				var r rect
				r[axis], r[other] = strip, left
				at, pieces = len(pieces), append(pieces, r)
			}
			pieces[at][axis].high = strip.high
		}
		from := face[other].low
		for _, h := range holes {
			if h[axis].meets(strip) {
				keep(span{from, h[other].low})
				from = h[other].high
			}
		}
		keep(span{from, face[other].high})
	}
	return pieces
}
