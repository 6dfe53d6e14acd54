package wild

import (
	"iter"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

// PassageMeters is the room that a new trunk leaves to anything else that is solid. A group gets through that, so no
// ring of trees shuts anybody in, and none blocks a doorway.
const PassageMeters = 1.2

// Planted yields what has been planted in an area.
func (s NaturalOverrides) Planted(ground *terrain.Terrain, area geom.Rect) iter.Seq[Thing] {
	return func(yield func(Thing) bool) {
		for i := range s {
			if s[i].Planter.IsZero() {
				continue
			}
			if x, z, _ := terrain.PlantedAt(s[i].ID); area.Holds(x, z) {
				if o, _ := ground.Object(s[i].ID); !yield(Thing{o, s[i]}) {
					return
				}
			}
		}
	}
}

// CountPlanted returns how many of the chunk's objects were planted.
func (s NaturalOverrides) CountPlanted() (count int) {
	for i := range s {
		if !s[i].Planter.IsZero() {
			count++
		}
	}
	return count
}

// Sapling returns a tree or a bush that starts to grow at a moment. A wild one has no planter.
func Sapling(o terrain.Object, planter components.PlayerID, at components.Ticks) Thing {
	growth := &components.Growth{PlantedAt: at, SecondsToMature: treeSeconds}
	young := o.Kind == components.NaturalBush
	if young {
		growth.SecondsToMature = bushSeconds
	}
	return Thing{o, NaturalOverride{ID: o.ID, Growth: growth, Planter: planter, Young: young}}
}

// Grows reports whether an object is alive, and so can come back.
func Grows(o terrain.Object) bool {
	return o.Kind == components.NaturalTree || o.Kind == components.NaturalBush
}

// Override returns how the thing differs from what the seed made. Its ID is zero if it does not.
func (t *Thing) Override() NaturalOverride { return t.override }

// Solid reports whether the thing stops walkers.
func (t *Thing) Solid() bool { return kinds[t.Kind].solid }

// Crowds reports whether the thing would touch another, or leave no passage between two that are solid.
func (t *Thing) Crowds(other *Thing) bool {
	least := t.Box().Max.X + other.Box().Max.X
	if t.Solid() && other.Solid() {
		least += PassageMeters
	}
	return math.Hypot(t.At.X-other.At.X, t.At.Z-other.At.Z) < least
}
