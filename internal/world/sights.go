package world

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wild"
)

// Sight is what anybody may see of a thing nearby. It shares nothing with the world.
type Sight struct {
	components.Identity
	At             components.Vec3
	DistanceMeters float64 // along the ground
	Ripe           bool    // of a natural object
	Moves          bool
	Verb           string       // by which it is used
	Stock          goods.Bundle // nil, but for one who may inspect it
}

// Sought is which things a look about is for. What is left out matches all.
type Sought struct {
	Type  string // an entity type, or a kind of natural object
	Owner components.Optional[components.OwnerID]
	Not   ecs.Entity
	Made  bool // leaves out natural objects
	// Crowd, if over zero, leaves out things that move beyond where about that many things are within.
	Crowd int
	// Most is how many things the caller will use, as [Fairly] would pick them by Kind. It may be given more.
	Most int
	// Kind sorts what was made into kinds, and may leave some out. Without it, all are of one kind.
	Kind func(Label) (kind string, wanted bool)
}

func (s *Sought) kindOf(who Label) (kind string, wanted bool) {
	wanted = (s.Type == "" || s.Type == who.Type) && (!s.Owner.Set || s.Owner.Value == who.Owner)
	if wanted && s.Kind != nil {
		return s.Kind(who)
	}
	return "", wanted
}

// Surroundings is what a look about has found.
type Surroundings struct {
	Found      []Glimpse      // nearest first
	Passed     map[string]int // how many more of each Kind are sought, and lie further off
	Considered int
}

// Table is the thing as a script or a brain sees it.
func (s *Sight) Table() sandbox.Map {
	table := sandbox.Map{
		"id": sandbox.Text(s.ID), "type": sandbox.String(s.Type), "name": sandbox.String(s.Name),
		"owner": sandbox.Text(s.Owner),
		"x":     sandbox.Number(s.At.X), "y": sandbox.Number(s.At.Y), "z": sandbox.Number(s.At.Z),
		"distance": sandbox.Number(s.DistanceMeters),
	}
	if s.Natural.Set {
		table["natural"], table["ripe"] = sandbox.Word(s.Natural.Value.Kind), sandbox.Bool(s.Ripe)
	}
	if s.Stock != nil {
		table["inventory"] = sandbox.Counts(s.Stock)
	}
	return table
}

// StockSeenBy returns what a thing holds, if it can hold anything and somebody may inspect it.
func (w *World) StockSeenBy(who components.OwnerID, e ecs.Entity) goods.Bundle {
	held := w.Inventories.Get(e)
	if held == nil || !w.RightsOf(who, e).Has(components.PermitInspect) {
		return nil
	}
	stock := goods.Bundle{}
	stock.Collect(held)
	return stock
}

// Apart is the distance between two places, along the ground.
func Apart(a, b components.Vec3) float64 {
	return components.Round(math.Sqrt((a.X-b.X)*(a.X-b.X) + (a.Z-b.Z)*(a.Z-b.Z)))
}

// See describes a thing from a place.
func (w *World) See(e ecs.Entity, from components.Vec3) Sight {
	s := Sight{Identity: w.Identities.Get(e), At: w.Position(e), Moves: w.Movements.Has(e)}
	if use := w.Interactables.Get(e); use != nil {
		s.Verb = use.Verb
	}
	s.DistanceMeters = Apart(from, s.At)
	return s
}

// SeeWild is See for a natural object.
func SeeWild(t *wild.Thing, from components.Vec3, now components.Ticks) Sight {
	doc := t.Entity(now)
	s := Sight{Identity: doc.Identity, At: t.At, DistanceMeters: Apart(from, t.At), Ripe: t.Ripe(now)}
	if use := doc.Components.Interactable; use != nil {
		s.Verb = use.Verb
	}
	return s
}

// Glimpse is a thing within some distance, which has not been looked at yet.
type Glimpse struct {
	Entity         ecs.Entity // zero for a natural object
	Wild           *wild.Thing
	DistanceMeters float64
}

// Around lists what is in memory within a distance of a place.
func (w *World) Around(at components.Vec3, meters float64, sought Sought) Surroundings {
	word := strings.ToLower(sought.Type)
	sought.Type = word
	passed, considered := w.gather(at, meters, &sought)
	found := make([]Glimpse, 0, len(w.looks.near))
	for _, e := range w.looks.near {
		if _, wanted := sought.kindOf(w.LabelOf(e)); wanted && e != sought.Not {
			found = append(found, Glimpse{Entity: e, DistanceMeters: Apart(at, w.Walkers.Over(e, w.now))})
		}
	}
	kind, err := components.ParseFold[components.NaturalObjectKind](word)
	if !sought.Made && (word == "" || err == nil) && sought.Owner.Value.IsWorld() {
		for t := range w.Wild(geom.Around(at, meters)) {
			considered++
			apart := Apart(at, t.At)
			if apart <= meters && (word == "" || t.Kind == kind || t.Type() == word) &&
				w.Loaded(w.Grid.ChunkAt(t.At.X, t.At.Z)) {
				found = append(found, Glimpse{Wild: new(t), DistanceMeters: apart})
			}
		}
	}
	slices.SortFunc(found, func(a, b Glimpse) int { return cmp.Compare(a.DistanceMeters, b.DistanceMeters) })
	return Surroundings{found, passed, considered}
}

// Look describes what has been glimpsed.
func (w *World) Look(g Glimpse, from components.Vec3) Sight {
	if g.Wild != nil {
		return SeeWild(g.Wild, from, w.now)
	}
	s := w.See(g.Entity, from)
	s.DistanceMeters = g.DistanceMeters // by which it was put in order
	return s
}

// Fairly keeps at most some things of a list, in order, with as many of each kind as of any other. So a forest or a
// crowd cannot hide the one bush.
func Fairly[T any](things []T, limit int, kindOf func(*T) string) []T {
	if len(things) <= limit {
		return things
	}
	ranks, seen, atRank := make([]int, len(things)), map[string]int{}, make([]int, len(things))
	for i := range things {
		kind := kindOf(&things[i])
		ranks[i] = seen[kind]
		seen[kind]++
		atRank[ranks[i]]++
	}
	last := 0 // the rank at which the room runs out
	for ; atRank[last] <= limit; last++ {
		limit -= atRank[last]
	}
	kept := things[:0]
	for i, rank := range ranks {
		if rank == last {
			limit--
		}
		if rank < last || rank == last && limit >= 0 {
			kept = append(kept, things[i])
		}
	}
	return kept
}

// KindOf returns the entity type of what has been glimpsed, or the kind of a natural object.
func (w *World) KindOf(g *Glimpse) string {
	if g.Wild != nil {
		return strings.ToLower(g.Wild.Kind.String())
	}
	return w.Identities.Get(g.Entity).Type
}
