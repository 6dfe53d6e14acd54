package nav

import (
	"slices"
	"time"

	"github.com/throng/throng/components"
)

// knownBytes is about what an atlas keeps for a square beside its tile.
const knownBytes = 160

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
	t := a.draw(q, f.Who)
	if a.surveying = nil; t == nil {
		k.dirty = true
		return
	}
	a.extend(q, f.Who, k.tile, t)
	a.charge(k.payer, -knownBytes-k.tile.bytes())
	a.charge(f.payer, knownBytes+t.bytes())
	k.tile, k.payer, k.usedAt = t, f.payer, a.now
}

// draw returns a new tile, or nil if its ground has left memory.
func (a *Atlas) draw(q Square, who components.OwnerID) *tile {
	s := a.survey
	s.who = who
	if a.spend(latticeWork / 30); !s.markBare(q) {
		return openTile
	}
	s.linkBare()
	a.spend(latticeWork)
	s.flood()
	s.seedTerrain()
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
