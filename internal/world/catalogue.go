package world

import (
	"math"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
)

// PutDesign adds or replaces a design, and counts the work of encoding it.
func (w *World) PutDesign(d *design.Design) {
	row := codec.Append(nil, d)
	w.budget.worked += rowByteWork * time.Duration(len(row))
	w.PutDesignRow(d, row)
}

// PutDesignRow is PutDesign for a design that has been encoded already.
func (w *World) PutDesignRow(d *design.Design, row []byte) {
	w.Designs.Put(d)
	w.writes.batch.Set(designRows.key(d.ID[:]), row)
}

// DeleteDesign removes a design that is not in use.
func (w *World) DeleteDesign(id components.BlueprintID) {
	w.Designs.Delete(id)
	w.writes.batch.Delete(designRows.key(id[:]))
	w.writes.batch.Delete(hiddenRows.key(id[:]))
}

// BoxOf returns the bounds of a design's own parts, put down at a place.
func BoxOf(d *design.Design, where components.Transform) geom.Box {
	return geom.Box{Pose: geom.NewPose(where.Position, where.Yaw), Min: d.Model().Min, Max: d.Model().Max}
}

// Box returns what a thing covers where it now is.
func (w *World) Box(e ecs.Entity) geom.Box {
	return w.BoxAt(e, components.Transform{Position: w.Position(e), Yaw: w.Transforms.Get(e).Yaw})
}

// BoxAt returns what a thing would cover at a place: its parts as they are now, and as they were designed, since its
// script may put them back at any time.
func (w *World) BoxAt(e ecs.Entity, where components.Transform) geom.Box {
	d, built := w.Designs.Get(w.Identities.Get(e).BlueprintID)
	if !built {
		return geom.Box{Pose: geom.NewPose(where.Position, 0)}
	}
	box, pose := BoxOf(d, where), w.poseOf(e, d)
	return box.Including(pose.Min, pose.Max)
}

// poseOf returns where the parts of a thing of some design are.
func (w *World) poseOf(e ecs.Entity, d *design.Design) *design.Pose {
	states := w.PartStates.Get(e)
	if states == nil {
		return d.Posed(nil)
	}
	if w.poses[e] == nil {
		w.poses[e] = d.Posed(states.Parts)
		w.budget.worked += time.Duration(len(d.Parts)) * posePartWork
	}
	return w.poses[e]
}

// OverhangMeters is the furthest along X or Z that a thing can reach from its position: half a chunk, turned.
func (w *World) OverhangMeters() float64 { return w.ChunkSize() / math.Sqrt2 }
