// Package geom answers one question: how far can a walker go in a straight line? It knows solids and terrain, and
// nothing of entities, time or storage.
//
//   - What a design blocks: [Solid], [Shape]. Things turn only about Y, so all things of one design share a Shape.
//   - Where things stand: [Obstacle], [Ground.Add], [Ground.Remove].
//   - Walking: [Ground.Sweep], [Ground.Surface]. In the open, and quickly: [Ground.Clear]. On other cores: [Scout].
//   - Where it need not be swept: [Ground.Rough].
//   - What holds a thing up: [Ground.Top].
//   - What it has all cost: [Ground.Work]. No call takes longer than a few times [MaxPlaceWork], whatever stands there.
package geom

import "github.com/throng/throng/components"

// Vec3 is the world's vector.
type Vec3 = components.Vec3

// The walker, in metres.
const (
	WalkerRadius = 0.3
	Headroom     = 1.9
	StepHeight   = 0.5
	WadeDepth    = 1.0
)

const (
	// steepest is the most that ground may rise in a metre: 45 degrees, with room for rounding.
	steepest = 1.0001
	// slack keeps a step of exactly 0.5 m and a lintel at exactly 1.9 m passable after rounding to the millimetre.
	slack = 0.002
)
