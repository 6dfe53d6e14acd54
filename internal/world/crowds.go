package world

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/geom"
)

// CrowdThings is how many things in range are listed and sorted. Among more, a look first picks those that it could
// return.
const CrowdThings = 1024

// lookBuffers is the buffers of a look about.
type lookBuffers struct {
	near  []ecs.Entity
	gaps  []grid.Gap
	sifts int
}

// shelf is the nearest things of one kind.
type shelf struct {
	kind    string
	count   int // in range
	nearest []grid.Gap
	full    bool // it has been trimmed, so nothing further than the last that it kept then can be wanted
}

func compareGaps(a, b grid.Gap) int {
	if a.Squared != b.Squared {
		return cmp.Compare(a.Squared, b.Squared)
	}
	return cmp.Compare(a.Entity.Index(), b.Entity.Index())
}

func (s *shelf) offer(gap grid.Gap, room int) {
	if s.full && compareGaps(gap, s.nearest[room-1]) > 0 {
		return
	}
	if s.nearest = append(s.nearest, gap); len(s.nearest) == 2*room {
		s.trim(room)
	}
}

// trim keeps the nearest, in order.
func (s *shelf) trim(room int) {
	slices.SortFunc(s.nearest, compareGaps)
	s.nearest, s.full = s.nearest[:min(room, len(s.nearest))], len(s.nearest) >= room
}

// sift leaves in w.looks.near the nearest of w.looks.gaps that are sought: an equal share of each kind, and sought.Most
// or a few more in all. It counts the rest by kind.
func (w *World) sift(sought *Sought) (passed map[string]int) {
	shelves := w.shelve(sought)
	room := 1 + sort.Search(sought.Most-1, func(i int) bool {
		kept := 0
		for _, s := range shelves {
			kept += min(s.count, i+1)
		}
		return kept >= sought.Most
	})
	// Taken in the grid's order, a crowd could be placed so that each is nearer than the last, and must be sorted.
	stride := 61 + int(w.pass%64)
	for first := range stride {
		for i := first; i < len(w.looks.gaps); i += stride {
			if s := w.labelled(w.looks.gaps[i].Entity).shelf; s != nil && w.looks.gaps[i].Entity != sought.Not {
				s.offer(w.looks.gaps[i], room)
			}
		}
	}
	w.looks.near, passed = w.looks.near[:0], make(map[string]int, len(shelves))
	for _, s := range shelves {
		s.trim(room)
		for _, gap := range s.nearest {
			w.looks.near = append(w.looks.near, gap.Entity)
		}
		if s.count > len(s.nearest) {
			passed[s.kind] = s.count - len(s.nearest)
		}
		s.nearest = nil // its labels outlast the look
	}
	return passed
}

// shelve returns a shelf for each kind that is sought among w.looks.gaps, and points their labels to it.
func (w *World) shelve(sought *Sought) (shelves []*shelf) {
	byKind := map[string]*shelf{}
	w.looks.sifts++
	for _, gap := range w.looks.gaps {
		l := w.labelled(gap.Entity)
		if l.siftedIn != w.looks.sifts {
			l.siftedIn, l.shelf = w.looks.sifts, nil
			if kind, wanted := sought.kindOf(l.Label); wanted {
				if byKind[kind] == nil {
					byKind[kind] = &shelf{kind: kind}
					shelves = append(shelves, byKind[kind])
				}
				l.shelf = byKind[kind]
			}
		}
		if l.shelf != nil && gap.Entity != sought.Not {
			l.shelf.count++
		}
	}
	return shelves
}

// Movers lists the things that move within a distance of one, and says how many it considered. Of more than
// CrowdThings it lists the nearest, and bodies have a share of their own. The next look makes the list stale.
func (w *World) Movers(self ecs.Entity, meters float64) (movers []ecs.Entity, considered int) {
	at := w.Position(self)
	w.looks.near = w.Grid.Within(w.looks.near[:0], at.X, at.Z, meters, int64(w.now))
	if considered = len(w.looks.near); considered <= CrowdThings {
		w.looks.near = slices.DeleteFunc(w.looks.near, func(e ecs.Entity) bool {
			return e == self || !w.Movements.Has(e)
		})
		return w.looks.near, considered
	}
	w.looks.gaps = w.Grid.Gaps(w.looks.gaps[:0], at.X, at.Z, -1, meters, int64(w.now))
	w.sift(&Sought{Not: self, Most: CrowdThings, Kind: func(who Label) (string, bool) {
		if who.Body {
			return "body", true
		}
		return "", true
	}})
	return w.looks.near, len(w.looks.gaps)
}

// Hearers lists the players' bodies, the agents and the running machines within a distance of a place, and perhaps
// other things. It looks through the things there or through the world's hearers, whichever are fewer.
func (w *World) Hearers(at components.Vec3, meters float64) (near []ecs.Entity) {
	w.looks.near = w.Grid.Within(w.looks.near[:0], at.X, at.Z, meters, int64(w.now))
	if len(w.looks.near) <= max(CrowdThings, len(w.bodies.present)+len(w.Agents.living)+len(w.Processes.running)) {
		return slices.Clone(w.looks.near)
	}
	add := func(e ecs.Entity, inMemory bool) {
		if inMemory && Apart(at, w.Walkers.Over(e, w.now)) <= meters {
			near = append(near, e)
		}
	}
	for _, p := range w.bodies.present {
		add(p.body, true)
	}
	for _, a := range w.Agents.living {
		add(w.Lookup(a.Body))
	}
	for machine := range w.Processes.running {
		add(w.Lookup(machine))
	}
	slices.SortFunc(near, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return slices.Compact(near)
}

// gather leaves in w.looks.near what a look must describe, and says how many things that took.
func (w *World) gather(at components.Vec3, meters float64, sought *Sought) (passed map[string]int, considered int) {
	w.looks.near = w.Grid.Within(w.looks.near[:0], at.X, at.Z, meters, int64(w.now))
	movingMeters := meters
	if sought.Crowd > 0 && len(w.looks.near) > sought.Crowd {
		movingMeters *= math.Sqrt(float64(sought.Crowd) / float64(len(w.looks.near)))
	}
	if len(w.looks.near) > CrowdThings {
		w.looks.gaps = w.Grid.Gaps(w.looks.gaps[:0], at.X, at.Z, meters, movingMeters, int64(w.now))
		return w.sift(sought), len(w.looks.gaps)
	}
	if movingMeters < meters {
		w.looks.near = w.Grid.Within(w.looks.near[:0], at.X, at.Z, movingMeters, int64(w.now))
		w.looks.near = slices.DeleteFunc(w.looks.near, func(e ecs.Entity) bool {
			return w.Kinds(e)&components.KindMovement == 0
		})
		for chunk := range w.Chunks(geom.Around(at, meters)) {
			for _, e := range w.Grid.Still(chunk) {
				if Apart(at, w.Transforms.Get(e).Position) <= meters {
					w.looks.near = append(w.looks.near, e)
				}
			}
		}
	}
	return nil, len(w.looks.near)
}
