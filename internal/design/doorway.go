package design

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// Lintel is the id or the tag of a part that has a doorway under it.
const Lintel = "lintel"

// Entrance is a doorway at the edge of a ground floor, in its design's frame.
type Entrance struct {
	// Outside is where a walker last stands on the terrain before stepping in. Its Y is the floor's.
	Outside components.Vec3
	LintelY float64 // of the underside
}

// Entrance returns the way in under the model's first lintel, if that leads from outside onto a ground floor.
func (m *Model) Entrance() (Entrance, bool) {
	for i := range m.Parts {
		if lintel := &m.Parts[i]; lintel.Part.ID == Lintel || lintel.Part.Tag == Lintel {
			return m.entranceUnder(lintel)
		}
	}
	return Entrance{}, false
}

func (m *Model) entranceUnder(lintel *Placed) (Entrance, bool) {
	const edgeMeters, clearMeters = 0.5, geom.WalkerRadius + 0.1
	middle, size := lintel.Bounds.Min.Add(lintel.Bounds.Max).Times(0.5), lintel.Bounds.Size()
	for i := range m.Parts {
		floor := m.Parts[i].Bounds
		if !m.Parts[i].Part.Solid || !geom.Between(floor.Min, floor.Max).Holds(middle.X, middle.Z) ||
			floor.Max.Y < 0 || floor.Max.Y > geom.StepHeight || lintel.Bounds.Min.Y-floor.Max.Y < geom.Headroom {
			continue
		}
		way := Entrance{components.Vec3{X: middle.X, Y: floor.Max.Y, Z: middle.Z}, lintel.Bounds.Min.Y}
		// The way through runs along the lintel's shorter side.
		through, low, high := &way.Outside.Z, floor.Min.Z, floor.Max.Z
		if size.X < size.Z {
			through, low, high = &way.Outside.X, floor.Min.X, floor.Max.X
		}
		switch {
		case high-*through <= edgeMeters:
			*through = high + clearMeters
			return way, true
		case *through-low <= edgeMeters:
			*through = low - clearMeters
			return way, true
		}
	}
	return Entrance{}, false
}
