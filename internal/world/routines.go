package world

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/geom"
)

// routines is which routines are running. One runs as a whole while any region of its round is Active, so that a street
// does not drain into the sleeping region next to it. When none is, its walkers stand where they are, and may leave
// memory with their ground. None of this is stored.
type routines struct {
	all  []*crowd.Group                   // oldest first
	held map[components.PlayerID][]Region // that are not Active: at most MaxWalkingRegionsPerPlayer
}

// fileRoutine notes a group, if it has a routine. Giving one counts as seeing it.
func (w *World) fileRoutine(g *crowd.Group) {
	if g.Routine {
		w.routines.all = append(w.routines.all, g)
		g.SeenUntil = int64(w.pass + seconds(w.Config.World.RegionIdleSeconds))
		w.holdRoutine(g)
	}
}

func (w *World) restoreOrder(order *crowd.Order) {
	if g := w.Crowds.Restore(order); g.Routine {
		w.routines.all = append(w.routines.all, g)
	}
}

// holdRoutines keeps in memory the ground of the routines that somebody sees, and rouses whoever may now go on.
func (w *World) holdRoutines() {
	var seen []geom.Rect
	if len(w.routines.all) > 0 && w.regions.active > 0 {
		for at, r := range w.regions.known {
			if r.active {
				seen = append(seen, w.regionRect(at))
			}
		}
	}
	if clear(w.routines.held); len(seen) > 0 || w.Crowds.Awake() {
		for _, g := range w.routines.all {
			if slices.ContainsFunc(seen, g.Span.Touches) {
				g.SeenUntil = max(g.SeenUntil, int64(w.pass+2*holdEvery))
			}
			if g.SeenUntil > int64(w.pass) {
				w.holdRoutine(g)
			}
		}
	}
	w.Crowds.Rouse()
}

// holdRoutine holds the regions that a routine's walkers are in. They ask for the ground ahead as they come to it.
func (w *World) holdRoutine(g *crowd.Group) {
	held := w.routines.held[g.Player]
	for _, at := range g.Regions {
		switch r := w.regions.known[at]; {
		case !g.In(at):
			continue
		case g.Player.IsZero() || r != nil && r.active || slices.Contains(held, at):
		case len(held) < w.Config.Limits.MaxWalkingRegionsPerPlayer:
			held = append(held, at)
			w.routines.held[g.Player] = held
		default:
			continue
		}
		w.holdRegion(at, components.TransitionTouched)
	}
}

func (w crowdHost) Running(g *crowd.Group, at Region) bool {
	r := w.regions.known[at]
	return r != nil && r.stage == resident && (!g.Routine || r.active ||
		g.SeenUntil > int64(w.pass) && (g.Player.IsZero() || slices.Contains(w.routines.held[g.Player], at)))
}
