package sim_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
)

// grounds is every state that the ground has been in, in order. It may never go back past one that was acknowledged.
type grounds struct {
	states       []string
	acknowledged int
}

func (s *sim) groundState() string {
	var state strings.Builder
	for chunk := range s.World.Chunks(geom.Around(components.Vec3{}, 256)) {
		if lifts := s.World.Terrain.LiftsOf(chunk); lifts != nil {
			fmt.Fprint(&state, chunk, *lifts)
		}
	}
	return state.String()
}

// noteGround follows an action that may have moved the ground. The caller holds the lock.
func (s *sim) noteGround() (state int) {
	s.grounds.states = append(s.grounds.states, s.groundState())
	return len(s.grounds.states) - 1
}

// shape has the holder of the claim nearest to a place shape it, and otherwise somebody claim there.
func (s *sim) shape(at *wire.Place) {
	for tries := 0; tries < 4 && !s.heldByPlayer(at); tries++ {
		at = &wire.Place{X: at.X + 16, Z: at.Z}
	}
	if !s.heldByPlayer(at) {
		s.claim(pick(s, s.players...), at)
		return
	}
	caller := action.Caller{Player: s.World.OwningPlayer(s.World.Claims.At(s.World.Grid.ChunkAt(at.X, at.Z)).Owner)}
	prepared, err := action.Prepare(s.World, caller, &wire.ShapeTerrain{
		At: at, RadiusMeters: float64(1 + s.random.IntN(8)), Height: new(0.5 + 3*s.random.Float64()),
		Mode: new(pick(s, components.Members[components.TerrainMode]()...)),
	})
	if err != nil {
		return
	}
	opening, state := s.opening, 0
	s.Do(caller, func(c *action.Call) (action.Change, error) {
		change, err := prepared(c)
		return func(result *wire.Result) {
			change(result)
			s.mu.Lock()
			defer s.mu.Unlock()
			state = s.noteGround()
		}, err
	}, func(result wire.Result) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if result.Code == wire.Internal {
			s.faults = append(s.faults, s.Log.Take())
		}
		if result.Success && opening == s.opening {
			s.grounds.acknowledged = max(s.grounds.acknowledged, state)
		}
	})
}

func (s *sim) heldByPlayer(at *wire.Place) bool {
	held := s.World.Claims.At(s.World.Grid.ChunkAt(at.X, at.Z))
	return held != nil && !held.Owner.IsWorld()
}

func (s *sim) groundHolds() {
	if !slices.Contains(s.grounds.states[s.grounds.acknowledged:], s.groundState()) {
		s.t.Fatalf("the ground is in none of its states since the last that was acknowledged")
	}
	s.noteGround()
}
