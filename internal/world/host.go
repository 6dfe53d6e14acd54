package world

import (
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wild"
)

// host is the world as the systems and the ground see it.
type host struct{ *World }

func (w host) Known(chunk components.Chunk) bool { return w.loaded(w.regionOf(chunk)) }

func (w host) Fenced(chunk components.Chunk) bool {
	return !w.Barrier(chunk, components.OwnerID{}).IsZero()
}

func (w host) Barrier(chunk components.Chunk, who components.OwnerID) components.ClaimID {
	if access.Rights(w.Party(who), w.Claims.Subject(chunk)).Has(components.PermitUse) {
		return components.ClaimID{}
	}
	return w.Claims.byChunk[chunk].ID
}

func (w host) Wild(chunk components.Chunk) iter.Seq[geom.Obstacle] {
	return func(yield func(geom.Obstacle) bool) {
		for t := range w.World.Wild(w.ChunkRect(chunk).Grown(wild.ReachMeters)) {
			if obstacle, solid := t.Obstacle(); solid && !yield(obstacle) {
				return
			}
		}
	}
}

func (w host) Fall(e ecs.Entity, toY float64, at components.Ticks) { w.gravity.Fall(e, toY, at) }

func (w host) ChunksOver(area geom.Rect) iter.Seq[components.Chunk] {
	return w.Chunks(area.Grown(w.OverhangMeters()))
}

func (w host) PlayerOf(e ecs.Entity) components.PlayerID {
	return w.OwningPlayer(w.Identities.Get(e).Owner)
}
func (w host) IDOf(e ecs.Entity) components.EntityID      { return w.Identities.Get(e).ID }
func (w host) Riding(e ecs.Entity) bool                   { return w.rides.byRider[e] != nil }
func (w host) Pause(e ecs.Entity)                         { w.Walkers.Hold(e, true, w.now) }
func (w host) Restrain(e ecs.Entity, at components.Ticks) { w.restrain(e, at) }
func (w host) ClearAway(e ecs.Entity)                     { w.clearAway(e) }
func (w host) SetUp(e ecs.Entity)                         { w.setUp(e) }

func (w host) Drifted(e ecs.Entity, kind components.Kind, store bool) {
	w.changes.unshown.Mark(e, ecs.Mask(kind))
	if store {
		w.writes.unsaved.Mark(e, everything)
	}
}

func (w host) Revive(body ecs.Entity) bool {
	if w.Need(w.Common(), nil) != nil {
		return false
	}
	health := w.Healths.Get(body)
	health.Current, health.Since = health.Max, w.now
	w.Changed(body, components.KindHealth)
	w.Relocate(body, components.Transform{Position: w.SpotOnCommon(), Yaw: w.Transforms.Get(body).Yaw})
	return true
}

func (w host) Awake(chunk components.Chunk) bool {
	r := w.regions.known[w.regionOf(chunk)]
	return r != nil && r.active
}

func (w host) Approach(e ecs.Entity, area geom.Rect) components.OwnerID {
	w.orders.underWay[e] = struct{}{}
	_ = w.Need(area, nil) // until the ground is in, the walker waits at its edge
	return w.Identities.Get(e).Owner
}

func (w host) Moved(e ecs.Entity, promised bool) {
	w.changes.unshown.Mark(e, ecs.Mask(components.KindTransform|components.KindMovement))
	if promised {
		w.save(e)
		w.tread(e)
	}
}

// Crossed restarts a leg at a region's border, so that a row's Position is always in the region that holds both
// the row and the walker.
func (w host) Crossed(e ecs.Entity, from, to components.Chunk) bool {
	w.changes.unshown.Mark(e, crossed)
	if !w.Restarts(from, to) {
		return false
	}
	w.occupy(w.regionOf(to))
	left, entered := w.regionOf(from), w.regionOf(to)
	w.Crowds.Crossed(e, left, entered, w.regionRect(entered), w.ChunkRect(to))
	w.save(e)
	return true
}

func (w host) Prefetch(walkers []ecs.Entity) { w.changes.unshown.Prefetch(walkers) }

func (w host) Restarts(from, to components.Chunk) bool { return w.regionOf(from) != w.regionOf(to) }

// alterGround makes a change to what stops walkers within an area.
func (w *World) alterGround(area geom.Rect, change func()) {
	w.Walkers.Disturb(area, w.now, change)
	w.Crowds.Atlas.Changed(area)
}
