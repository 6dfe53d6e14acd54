package geom

import (
	"time"

	"github.com/throng/throng/components"
)

// Scout sweeps a ground without changing it, so several may at once while nothing else does. It fails where the ground
// would first have to work something out, or where it has done more work than it is allowed. Until it has failed, its
// answers are the ground's.
type Scout struct {
	ground    *Ground
	recent    *tile
	contacts  []contact
	allowance int
	left      int // below zero once it has failed
}

// NewScout returns a scout whose sweeps may take some work between them, from each Begin.
func (g *Ground) NewScout(allowance time.Duration) *Scout {
	return &Scout{ground: g, allowance: min(int(allowance/workTime), maxCellWork)}
}

// Begin renews the allowance. Call it after any change to the ground.
func (s *Scout) Begin() { s.left, s.recent = s.allowance, nil }

// Failed reports whether any answer since Begin may be wrong.
func (s *Scout) Failed() bool { return s.left < 0 }

// Sweep is [Ground.Sweep].
func (s *Scout) Sweep(walk Walk) Leg {
	if s.Failed() {
		return Leg{End: walk.From, Unknown: true}
	}
	run := sweep{Walk: walk, ground: s.ground, scout: s, at: walk.From, work: sweepStartWork, mostWork: s.left}
	leg := run.run()
	s.left -= run.work
	return leg
}

// walkable returns a chunk's tile, or nil if it is not ready for use as it is.
func (s *Scout) walkable(chunk components.Chunk) *tile {
	if s.recent != nil && s.recent.chunk == chunk {
		return s.recent
	}
	t := s.ground.tiles[chunk]
	if t == nil || !t.current || t.patch == nil || t.ready && !t.planted {
		return nil
	}
	if !t.used.Load() {
		t.used.Store(true)
	}
	s.recent = t
	return t
}
