package review

import "math"

// within reports whether two lumps come within a distance of each other, by the method of Gilbert, Johnson and
// Keerthi: it closes in on the point of their difference that is nearest the origin.
func within(a, b *lump, meters float64) bool {
	const mostRounds = 48
	extreme := func(direction vec) vec { return a.furthest(direction).Sub(b.furthest(direction.Times(-1))) }
	nearest := extreme(b.bounds.Centre().Sub(a.bounds.Centre()))
	held := simplex{[4]vec{nearest}, 1}
	for range mostRounds {
		distance := nearest.Length()
		if distance <= meters {
			return true
		}
		next := extreme(nearest.Times(-1 / distance))
		if next.Dot(nearest) > meters*distance { // a plane parts them by more
			return false
		}
		if held, nearest = held.towardsOrigin(next); held.count == len(held.corners) {
			return true
		}
	}
	// The distance is the one asked about, as nearly as can be told.
	return true
}

// simplex is a point, a line, a triangle or a tetrahedron.
type simplex struct {
	corners [4]vec
	count   int
}

// towardsOrigin adds a corner to at most three, and returns the side that is nearest the origin and its nearest point.
func (s *simplex) towardsOrigin(added vec) (best simplex, nearest vec) {
	least := math.Inf(1)
	for kept := range 1 << s.count {
		side := simplex{[4]vec{added}, 1}
		for i := range s.count {
			if kept&(1<<i) != 0 {
				side.corners[side.count] = s.corners[i]
				side.count++
			}
		}
		if point, inside := side.underOrigin(); inside && point.Dot(point) < least {
			best, nearest, least = side, point, point.Dot(point)
		}
	}
	return best, nearest
}

// underOrigin projects the origin onto the simplex's line, plane or space, and reports whether it falls inside.
// A simplex that has collapsed divides by zero, and so holds nothing.
func (s *simplex) underOrigin() (vec, bool) {
	a := s.corners[0]
	ab, ac, ad := s.corners[1].Sub(a), s.corners[2].Sub(a), s.corners[3].Sub(a)
	var u, v, w float64
	switch s.count {
	case 2:
		u = -a.Dot(ab) / ab.Dot(ab)
	case 3:
		normal := ab.Cross(ac)
		u, v = ac.Cross(a).Dot(normal)/normal.Dot(normal), a.Cross(ab).Dot(normal)/normal.Dot(normal)
	case 4:
		volume := ab.Dot(ac.Cross(ad))
		if math.Abs(volume) < 1e-12 {
			return vec{}, false
		}
		u, v, w = -a.Dot(ac.Cross(ad))/volume, -a.Dot(ad.Cross(ab))/volume, -a.Dot(ab.Cross(ac))/volume
	}
	return a.Add(ab.Times(u)).Add(ac.Times(v)).Add(ad.Times(w)), u >= 0 && v >= 0 && w >= 0 && u+v+w <= 1
}
