package review

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/geom"
)

const (
	// levelMeters is the difference in height within which tops that touch are one surface, as a rug is with its floor.
	levelMeters = 0.1
	// Furniture's top is from a low bed's to a high counter's above what it stands on. Above that, it is narrow.
	lowestFurnitureMeters, highestFurnitureMeters = 0.3, 1.25
	narrowMeters                                  = 1
	largestFurnitureSquareMeters                  = 6
	smallestFloorSquareMeters                     = 2.5
)

// surface is the level tops of solid parts that lie side by side.
type surface struct {
	tops    []floor // the largest first
	bounds  form.Box
	area    float64
	rise    float64 // above the ground, or the broad surface under it
	indoors bool    // there is such a surface
	reached bool
}

func (s *surface) y() float64 { return s.tops[0].y }

// width is about how wide it is, however it bends.
func (s *surface) width() float64 { return s.area / max(s.bounds.Size().X, s.bounds.Size().Z) }

func (s *surface) isBroad() bool {
	return s.width() >= narrowMeters && s.area >= smallestFloorSquareMeters
}

// isFurniture reports whether it is a counter, a table, a shelf, a bed or the like, on which nobody means to stand.
// What is large enough for a stage is one if it is out of doors, or if a walker can get onto it.
func (s *surface) isFurniture() bool {
	switch {
	case s.rise < lowestFurnitureMeters+slack:
		return false
	case s.width() < narrowMeters:
		return true
	}
	return s.rise < highestFurnitureMeters+slack && (s.area < largestFurnitureSquareMeters || s.indoors && !s.reached)
}

// findSurfaces returns them from the lowest up.
func (in *inspection) findSurfaces() (all []*surface) {
	type top struct {
		floor
		bounds form.Box
	}
	var loose []top
	for i := range in.parts {
		p := &in.parts[i]
		for j := range p.facets {
			if f := &p.facets[j]; p.Part.Solid && f.normal.Y > parallel && f.outline[0].Y > -slack {
				loose = append(loose, top{floor{p, f, f.outline.centre().Y}, form.Around(f.outline...)})
			}
		}
	}
	slices.SortStableFunc(loose, func(a, b top) int { return cmp.Compare(b.facet.area, a.facet.area) })
	for len(loose) > 0 && in.spend(0) {
		s, joined := &surface{bounds: loose[0].bounds}, []top{loose[0]}
		loose = loose[1:]
		for i := 0; i < len(joined) && in.spend(len(loose)); i++ {
			one := joined[i]
			s.tops, s.bounds, s.area = append(s.tops, one.floor), s.bounds.Union(one.bounds), s.area+one.facet.area
			loose = slices.DeleteFunc(loose, func(other top) bool {
				joins := math.Abs(other.y-s.y()) < levelMeters+slack && other.bounds.Near(&one.bounds, levelMeters+slack)
				if joins {
					joined = append(joined, other)
				}
				return joins
			})
		}
		if len(s.tops) > 0 {
			all = append(all, s)
		}
	}
	slices.SortStableFunc(all, func(a, b *surface) int { return cmp.Compare(a.y(), b.y()) })
	for i, s := range all {
		s.rise = s.y()
		middle := s.tops[0].facet.outline.centre()
		for j := 0; j < i && in.spend(1); j++ {
			// The top of a wall that a ceiling rests on is narrow, and so is not what the floor above stands on.
			if under := all[j]; under.isBroad() && under.y() < s.y()-levelMeters &&
				geom.Between(under.bounds.Min, under.bounds.Max).Holds(middle.X, middle.Z) &&
				(under.rise < lowestFurnitureMeters+slack || under.area >= largestFurnitureSquareMeters) {
				s.rise, s.indoors = s.y()-under.y(), true
			}
		}
	}
	return all
}
