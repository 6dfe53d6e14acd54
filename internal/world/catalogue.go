package world

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
)

// PutDesign adds or replaces a design.
func (w *World) PutDesign(d *design.Design) {
	w.Designs.Put(d)
	w.batch.Set(designRows.key(d.ID[:]), codec.Append(nil, d))
}

// DeleteDesign removes a design that is not in use.
func (w *World) DeleteDesign(id components.BlueprintID) {
	w.Designs.Delete(id)
	w.batch.Delete(designRows.key(id[:]))
	w.batch.Delete(hiddenRows.key(id[:]))
}

// BoxOf returns the bounds of a design's own parts, put down at a place.
func BoxOf(d *design.Design, where components.Transform) geom.Box {
	return geom.Box{Pose: geom.NewPose(where.Position, where.Yaw), Min: d.Model().Min, Max: d.Model().Max}
}

// Box returns a thing's bounds where it now is.
func (w *World) Box(e ecs.Entity) geom.Box {
	where := components.Transform{Position: w.Position(e), Yaw: w.Transforms.Get(e).Yaw}
	if d, built := w.Designs.Get(w.Identities.Get(e).BlueprintID); built {
		return BoxOf(d, where)
	}
	return geom.Box{Pose: geom.NewPose(where.Position, 0)}
}
