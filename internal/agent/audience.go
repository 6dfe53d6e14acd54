package agent

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/world"
)

// audience is where the players who are listening stood, within the last second, by squares of SightMeters.
type audience struct {
	bySquare map[[2]float64][]components.Vec3
	until    world.Passes
}

func squareOf(at components.Vec3) [2]float64 {
	return [2]float64{math.Floor(at.X / SightMeters), math.Floor(at.Z / SightMeters)}
}

// sees reports whether a player who is listening is in sight of an agent.
func (u *audience) sees(w *world.World, a *world.Agent) bool {
	body, inMemory := w.Lookup(a.Body)
	if !inMemory {
		return false
	}
	if w.Pass() >= u.until {
		*u = audience{map[[2]float64][]components.Vec3{}, w.Pass() + world.PassesPerSecond}
		w.Audience(func(at components.Vec3) {
			u.bySquare[squareOf(at)] = append(u.bySquare[squareOf(at)], at)
		})
	}
	here := w.Walkers.Over(body, w.Now())
	square := squareOf(here)
	for i := range 9 {
		for _, at := range u.bySquare[[2]float64{square[0] + float64(i%3-1), square[1] + float64(i/3-1)}] {
			if world.Apart(at, here) <= SightMeters {
				return true
			}
		}
	}
	return false
}
