package nav

import (
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// knownBytes is about what an atlas keeps for a square beside its tile.
const knownBytes = 240

// find returns the latest tile of a square for a walker, or nil.
func (a *Atlas) find(q Square, who components.OwnerID) *known {
	variants := a.tiles[q]
	if len(variants) == 0 {
		return nil
	}
	closed := a.land.Closed(q.Rect(), who)
	for _, k := range variants {
		if k.closed == closed && k.tile != nil {
			return k
		}
	}
	return nil
}

// lacks reports whether a square needs a survey for a field, and can have one.
func (a *Atlas) lacks(f *Field, q Square) bool {
	k := a.find(q, f.Who)
	return (k == nil || k.dirty) && a.land.Known(q.Rect())
}

// listSurveys returns the squares that a field's round surveys: those that have changed, and some that it wants.
func (a *Atlas) listSurveys(f *Field) (squares []Square) {
	f.stale = false
	if f.Level && f.cells != nil && f.goalArea == none && a.land.Known(f.goalSquare().Rect()) {
		a.suggest(f, f.goalSquare(), newSeed(f.goalSquare(), geom.Flat(f.At), f.At.Y-a.ground.Floor(f.At.X, f.At.Z).Y))
	}
	if a.lacks(f, f.goalSquare()) {
		squares = append(squares, f.goalSquare())
	}
	for i := range f.cells {
		if f.cells[i].known != nil && a.lacks(f, f.span.square(i)) {
			squares = append(squares, f.span.square(i))
		}
	}
	work := time.Duration(len(f.cells)+len(f.wanted)) * cellWork
	for room := roundTiles; room > 0 && len(f.wanted) > 0; f.wanted = f.wanted[1:] {
		delete(f.pending, f.wanted[0])
		if a.lacks(f, f.wanted[0]) {
			squares = append(squares, f.wanted[0])
			room--
		}
	}
	if len(f.wanted) == 0 {
		f.wanted, f.pending = nil, nil
	}
	a.spend(work)
	return squares
}

// surveyFor maps a square, unless another field's round has.
func (a *Atlas) surveyFor(f *Field, q Square) {
	if !a.lacks(f, q) {
		return
	}
	closed := a.land.Closed(q.Rect(), f.Who)
	at := slices.IndexFunc(a.tiles[q], func(k *known) bool { return k.closed == closed })
	if at < 0 {
		at, a.tiles[q] = len(a.tiles[q]), append(a.tiles[q], &known{closed: closed, payer: f.payer})
		a.charge(f.payer, knownBytes)
	}
	k := a.tiles[q][at]
	k.dirty, a.surveying = false, k // a change meanwhile makes it dirty again
	t := a.draw(q, f.Who, slices.Clone(k.seeds))
	if a.surveying = nil; t == nil {
		k.dirty = true
		return
	}
	a.extend(q, f.Who, k.tile, t)
	a.charge(k.payer, -knownBytes-k.tile.bytes())
	a.charge(f.payer, knownBytes+t.bytes())
	if k.tile == nil || !slices.Equal(k.tile.ports, t.ports) {
		k.traffic = make([]uint16, len(t.ports))
	}
	k.tile, k.payer, k.usedAt = t, f.payer, a.now
}

// draw returns a new tile, or nil if its ground has left memory.
func (a *Atlas) draw(q Square, who components.OwnerID, seeds []seed) *tile {
	s := a.survey
	s.who = who
	if a.spend(latticeWork / 30); !s.markBare(q) {
		return openTile
	}
	s.linkBare()
	a.spend(latticeWork)
	s.flood()
	s.seedTerrain()
	for _, at := range seeds {
		for corner := range 4 {
			s.seed(int(at.x)+corner%2, int(at.z)+corner/2, at.rise)
		}
	}
	for side := range headings {
		if beside := a.find(q.beside(side), who); beside != nil {
			for _, p := range beside.tile.portsOn(opposite(side)) {
				x, z := onSide(side, int(p.at))
				s.seed(x, z, p.rise)
			}
		}
	}
	if s.incomplete || !a.land.Known(q.Rect()) {
		return nil
	}
	return s.carve(a.local)
}

// seed is a place above the ground floor, such as a goal, from which a tile is surveyed though nothing may lead there.
type seed struct {
	x, z uint8
	rise rise
}

func newSeed(q Square, at geom.Vec2, height float64) seed {
	x, z := q.corner()
	return seed{uint8((at.X - x) / stepMeters), uint8((at.Z - z) / stepMeters), riseOf(height)}
}

// suggest has a tile surveyed again with a seed, unless it has been with one much like it.
func (a *Atlas) suggest(f *Field, q Square, at seed) {
	const maxSeeds, alikeSteps = 16, 8
	k := a.find(q, f.Who)
	if k == nil || at.rise <= riseOf(geom.StepHeight) || slices.ContainsFunc(k.seeds, func(old seed) bool {
		return old.x/alikeSteps == at.x/alikeSteps && old.z/alikeSteps == at.z/alikeSteps &&
			max(old.rise-at.rise, at.rise-old.rise) <= maxAreaRise
	}) {
		return
	}
	k.seeds = append(k.seeds[max(len(k.seeds)+1-maxSeeds, 0):], at)
	k.dirty, a.changed[q] = true, struct{}{}
}

// extend has the tiles beside a new one surveyed again, where it has found a bridge or an upper floor that leads into
// them. A survey looks above the ground floor only where something leads up, which spares it most roofs.
func (a *Atlas) extend(q Square, who components.OwnerID, old, t *tile) {
	for side := range headings {
		beside := a.find(q.beside(side), who)
		if beside == nil {
			continue
		}
		for _, p := range t.portsOn(side) {
			meets := func(other port) bool { return p.meets(&other, false) }
			if p.rise > 0 && !slices.ContainsFunc(beside.tile.portsOn(opposite(side)), meets) &&
				(old == nil || !slices.ContainsFunc(old.portsOn(side), meets)) {
				beside.dirty, a.changed[q.beside(side)] = true, struct{}{}
			}
		}
	}
}
