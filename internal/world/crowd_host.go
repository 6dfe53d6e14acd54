package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// crowdHost is the world as the crowds see it.
type crowdHost struct{ *World }

func (w crowdHost) Known(area geom.Rect) bool {
	for at := range w.regionsIn(area.Grown(w.ChunkSize())) { // a chunk's ground is known once its neighbours are loaded
		if !w.loaded(at) {
			return false
		}
	}
	return true
}

func (w crowdHost) Closed(area geom.Rect, who components.OwnerID) (closed uint64) {
	for chunk := range w.Chunks(area) {
		if closed <<= 1; w.Claims.At(chunk) != nil && !host(w).Barrier(chunk, who).IsZero() {
			closed |= 1
		}
	}
	return closed
}

func (w crowdHost) RegionAt(at components.Vec3) Region { return w.regionAt(at) }

func (w crowdHost) Stopped(e ecs.Entity, cause components.Blocked) { host(w).Ended(e, cause) }

func (w crowdHost) Approach(area geom.Rect) { _ = w.Need(area, nil) } // until the ground is in, the walker waits

func (w crowdHost) Riders(e ecs.Entity) []ecs.Entity { return w.rides.riders[e] }

func (w crowdHost) Bodies(to []ecs.Entity) []ecs.Entity {
	for _, p := range w.bodies.present {
		to = append(to, p.body)
	}
	return to
}
