package geom

import (
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/prefetch"
)

// Scout sweeps a ground without changing it, so several may at once while nothing else does. It fails where the ground
// would first have to work something out, or where it has done more work than it is allowed. Until it has failed, its
// answers are the ground's.
type Scout struct {
	ground    *Ground
	near      [64]nearTile // by the low bits of their chunks
	nearSince uint32       // the ground's count of trims
	expected  []*tile
	contacts  []contact
	allowance int
	left      int // below zero once it has failed
}

type nearTile struct {
	chunk components.Chunk
	tile  *tile
}

// NewScout returns a scout whose sweeps may take some work between them, from each Begin.
func (g *Ground) NewScout(allowance time.Duration) *Scout {
	return &Scout{ground: g, allowance: min(int(allowance/workTime), maxCellWork)}
}

// Begin renews the allowance. Call it after any change to the ground.
func (s *Scout) Begin() {
	s.left = s.allowance
	if s.nearSince != s.ground.trims {
		s.near, s.nearSince = [len(s.near)]nearTile{}, s.ground.trims
	}
}

// Expect says that walks are about to start in a chunk. [Scout.Prefetch] follows.
func (s *Scout) Expect(chunk components.Chunk) {
	if t := s.find(chunk); t != nil && !slices.Contains(s.expected, t) {
		prefetch.All(t)
		s.expected = append(s.expected, t)
	}
}

// Prefetch makes the walks that are expected quicker.
func (s *Scout) Prefetch() {
	const mostObstacles = 8
	for _, t := range s.expected {
		for i := range t.cells {
			prefetch.Slice(t.cells[i].obstacles[:min(len(t.cells[i].obstacles), mostObstacles)])
		}
	}
	clear(s.expected)
	s.expected = s.expected[:0]
}

func (s *Scout) find(chunk components.Chunk) *tile {
	held := &s.near[chunk.Z&3<<4|chunk.X&15]
	if held.tile == nil || held.chunk != chunk {
		*held = nearTile{chunk, s.ground.tiles[chunk]}
	}
	return held.tile
}

// Failed reports whether any answer since Begin may be wrong.
func (s *Scout) Failed() bool { return s.left < 0 }

// Work returns about how long its answers since Begin should have taken.
func (s *Scout) Work() time.Duration { return time.Duration(s.allowance-max(s.left, 0)) * workTime }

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

// walkable returns a chunk's tile. If that is not ready for use as it is, the scout fails.
func (s *Scout) walkable(chunk components.Chunk) *tile {
	t := s.find(chunk)
	if t == nil || !t.current || t.patch == nil || t.ready && !t.planted {
		s.left = -1
		return nil
	}
	t.use()
	return t
}
