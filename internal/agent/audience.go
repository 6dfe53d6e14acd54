package agent

import (
	"iter"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/world"
)

// audience is where the players who are listening stood, within the last half second, by squares of SightMeters.
type audience struct {
	bySquare map[[2]float64][]listener
	until    world.Passes
}

type listener struct {
	player components.PlayerID
	at     components.Vec3
}

func squareOf(at components.Vec3) [2]float64 {
	return [2]float64{math.Floor(at.X / SightMeters), math.Floor(at.Z / SightMeters)}
}

// sees reports whether a player who is listening is in sight of an agent.
func (u *audience) sees(w *world.World, a *world.Agent) bool {
	for range u.within(w, a, SightMeters) {
		return true
	}
	return false
}

// within yields the players who are listening and near an agent, up to SightMeters away.
func (u *audience) within(w *world.World, a *world.Agent, meters float64) iter.Seq[components.PlayerID] {
	return func(yield func(components.PlayerID) bool) {
		body, inMemory := w.Lookup(a.Body)
		if !inMemory {
			return
		}
		u.refresh(w)
		here := w.Walkers.Over(body, w.Now())
		square := squareOf(here)
		for i := range 9 {
			for _, l := range u.bySquare[[2]float64{square[0] + float64(i%3-1), square[1] + float64(i/3-1)}] {
				if world.Apart(l.at, here) <= meters && !yield(l.player) {
					return
				}
			}
		}
	}
}

func (u *audience) refresh(w *world.World) {
	if w.Pass() >= u.until {
		*u = audience{map[[2]float64][]listener{}, w.Pass() + lookPasses}
		w.Audience(func(player components.PlayerID, at components.Vec3) {
			u.bySquare[squareOf(at)] = append(u.bySquare[squareOf(at)], listener{player, at})
		})
	}
}
