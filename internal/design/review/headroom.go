package review

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/geom"
)

const (
	// crawlMeters is the least height that looks like a way through.
	crawlMeters = 1
	walkerWidth = 2 * geom.WalkerRadius
)

// floor is somewhere to stand: the level top of a solid part, or the ground, which has no part or facet.
type floor struct {
	part  *part
	facet *facet
	y     float64
}

func (in *inspection) headroom() {
	if in.isCharacter() { // nobody means to walk under its arms
		return
	}
	floors := in.floors()
	for i := range in.parts {
		if p := &in.parts[i]; p.Part.Solid {
			in.headroomUnder(p, floors)
		}
	}
}

func (in *inspection) floors() []floor {
	floors := []floor{{}}
	for _, s := range in.surfaces {
		if s.isFurniture() {
			continue
		}
		for _, top := range s.tops {
			if narrowest, _ := top.facet.outline.widths(top.facet.normal); top.y > slack && narrowest > walkerWidth-slack {
				floors = append(floors, top)
			}
		}
	}
	return floors
}

func (in *inspection) headroomUnder(p *part, floors []floor) {
	for i := range p.facets {
		ceiling := &p.facets[i]
		if ceiling.normal.Y > -parallel {
			continue
		}
		top := ceiling.outline.centre().Y
		for j := 0; j < len(floors) && in.spend(1); j++ {
			under := &floors[j]
			height := top - under.y
			if height < crawlMeters-slack || height > geom.Headroom-slack || !in.roomBetween(under, ceiling, top) {
				continue
			}
			parts, what := []*part{p}, "the ground"
			if under.part != nil {
				parts, what = append(parts, under.part), under.part.String()
			}
			in.report(headroom, parts,
				"There is %v m between %s and %v, and a walker needs %v m. Raise it, or make it not solid if nobody is to pass.",
				components.Round(height), what, p, geom.Headroom)
			return
		}
	}
}

// roomBetween reports whether a walker could stand between a floor and a ceiling, but for its height.
func (in *inspection) roomBetween(under *floor, ceiling *facet, top float64) bool {
	patch := ceiling.outline
	if under.facet != nil {
		if !ceiling.lump.bounds.Near(&under.facet.lump.bounds, geom.Headroom) {
			return false
		}
		patch = in.overlap(ceiling, under.facet)
	}
	if _, widest := patch.widths(ceiling.normal); widest < walkerWidth-slack || patch.span().Length() < slack {
		return false
	}
	// Short of both, by enough to clear a floor or a ceiling that is not quite level.
	const clearMeters = 0.02
	space := form.Around(patch...)
	space.Min = vec{X: space.Min.X - geom.WalkerRadius, Y: under.y + clearMeters, Z: space.Min.Z - geom.WalkerRadius}
	space.Max = vec{X: space.Max.X + geom.WalkerRadius, Y: top - clearMeters, Z: space.Max.Z + geom.WalkerRadius}
	walls, beside := in.solidsIn(&space)
	walker := form.Form{
		Shape: components.ShapeCylinder, Size: vec{X: walkerWidth - 10*slack, Y: space.Size().Y, Z: walkerWidth - 10*slack},
	}
	// A wall that stops one place is likely to stop the next, so it moves to the front.
	return slices.ContainsFunc(append(patch.samples(), beside...), func(at vec) bool {
		if !in.spend(stepsToReach*len(patch)) || !patch.covers(at, ceiling.normal) {
			return false
		}
		walker.Frame = form.NewFrame(vec{X: at.X, Y: space.Centre().Y, Z: at.Z}, vec{})
		standing := lump{form: &walker, bounds: walker.Bounds()}
		met := slices.IndexFunc(walls, func(wall *lump) bool { return in.near(wall, &standing, slack) })
		if met > 0 {
			walls[0], walls[met] = walls[met], walls[0]
		}
		return met < 0
	})
}

// solidsIn returns the solid lumps that may reach into a space, and the places at which a walker would brush past them.
func (in *inspection) solidsIn(space *form.Box) (lumps []*lump, beside []vec) {
	in.spend(len(in.parts))
	for i := range in.parts {
		p := &in.parts[i]
		if !p.Part.Solid || !p.Bounds.Near(space, 0) {
			continue
		}
		in.spend(stepsToReach * (len(p.lumps) + len(p.facets)))
		for j := range p.lumps {
			lumps = append(lumps, &p.lumps[j])
		}
		for j := range p.facets {
			if f := &p.facets[j]; f.normal.Y*f.normal.Y < 1-parallel {
				beside = append(beside, f.outline.centre().Add(f.normal.Times(geom.WalkerRadius)))
			}
		}
	}
	return lumps, beside
}
