// Package wild makes entities of the terrain's natural objects: what each looks like, blocks and yields.
// An object is never stored. What has been done to one, planting included, is a [NaturalOverride], and the package is
// handed those.
package wild

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

const (
	treeSeconds           = 24 * 60 * 60
	bushSeconds           = 10 * 60
	berriesPerPicking     = 3
	springLitres          = 20
	springLitresPerSecond = 0.1
)

// NaturalOverride is how an object differs from what the seed made, as it is stored.
type NaturalOverride struct {
	ID     components.EntityID `json:"Id"`
	Gone   bool                `json:",omitzero"`
	Growth *components.Growth  `json:",omitzero"`
	Water  *components.Water   `json:",omitzero"`

	Since   components.Ticks    `json:",omitzero"` // when one that is gone began its wait to grow back
	Planter components.PlayerID `json:",omitzero"` // whose limit it counts against
	Young   bool                `json:",omitzero"` // it is a bush that has not been picked since it began to grow
}

// NaturalOverrides is those of one chunk. A list never changes, so any goroutine may read it.
type NaturalOverrides []NaturalOverride

func (s NaturalOverrides) find(id components.EntityID) (int, bool) {
	return slices.BinarySearchFunc(s, id, func(override NaturalOverride, id components.EntityID) int {
		return override.ID.Compare(id)
	})
}

// With returns the list with an override added or replaced, and whether it was added.
func (s NaturalOverrides) With(override NaturalOverride) (_ NaturalOverrides, added bool) {
	i, replaces := s.find(override.ID)
	if replaces {
		return slices.Concat(s[:i], NaturalOverrides{override}, s[i+1:]), false
	}
	return slices.Concat(s[:i], NaturalOverrides{override}, s[i:]), true
}

// Without returns the list without an object's override.
func (s NaturalOverrides) Without(id components.EntityID) NaturalOverrides {
	if i, found := s.find(id); found {
		return slices.Concat(s[:i], s[i+1:])
	}
	return s
}

// Thing is an object that still stands.
type Thing struct {
	terrain.Object
	override NaturalOverride
}

// Of applies the overrides of its chunk to an object, and reports whether it still stands.
func (s NaturalOverrides) Of(o terrain.Object) (Thing, bool) {
	t := Thing{Object: o}
	i, overridden := s.find(o.ID)
	if !overridden {
		return t, !o.Planted()
	}
	t.override = s[i]
	return t, !t.override.Gone
}

// In yields what stands in an area that lies within the overrides' chunk.
func (s NaturalOverrides) In(ground *terrain.Terrain, area geom.Rect) iter.Seq[Thing] {
	return func(yield func(Thing) bool) {
		for o := range ground.Objects(area.MinX, area.MinZ, area.MaxX, area.MaxZ) {
			if t, stands := s.Of(o); stands && !yield(t) {
				return
			}
		}
		s.Planted(ground, area)(yield)
	}
}

// kinds gives each kind's type, visual key and name, and its radius and height in metres at the usual size.
var kinds = [...]struct {
	entityType, key, name string
	radius, height        float64
	solid                 bool
}{
	components.NaturalTree:   {"tree", "tree.", "Tree", 0.3, 7, true},
	components.NaturalRock:   {"rock", "rock.", "Rock", 1, 1.2, true},
	components.NaturalBush:   {"tree", "bush.", "Berry bush", 0.6, 1, false},
	components.NaturalSpring: {"rock", "spring.", "Spring", 0.8, 0.4, false},
}

var treeNames = [...]string{
	terrain.Oak: "Oak", terrain.Pine: "Pine", terrain.Birch: "Birch", terrain.Palm: "Palm", terrain.Willow: "Willow",
	terrain.Cactus: "Cactus",
}

// ReachMeters is the furthest from its place that an object touches a walker.
const ReachMeters = 2

// Type returns the thing's entity type.
func (t *Thing) Type() string { return kinds[t.Kind].entityType }

// Name returns what people call the thing.
func (t *Thing) Name() string {
	if t.Kind == components.NaturalTree {
		return treeNames[t.Variant]
	}
	return kinds[t.Kind].name
}

func (t *Thing) scale() float64 { return float64(t.Size) / 10 }

// Box returns the bounds of the thing's trunk or body.
func (t *Thing) Box() geom.Box {
	radius := kinds[t.Kind].radius * t.scale()
	return geom.Box{
		Pose: geom.NewPose(t.At, 0),
		Min:  geom.Vec3{X: -radius, Z: -radius}, Max: geom.Vec3{X: radius, Y: kinds[t.Kind].height * t.scale(), Z: radius},
	}
}

// shapes holds an eight-sided post for each solid kind at each size.
var shapes = func() (all [len(kinds)][terrain.MaxSize + 1]*geom.Shape) {
	const side = math.Sqrt2 - 1
	for kind, k := range kinds {
		for size := terrain.MinSize; size <= terrain.MaxSize && k.solid; size++ {
			var corners []geom.Vec3
			for _, c := range [][2]float64{{1, side}, {side, 1}, {-side, 1}, {-1, side}} {
				foot := geom.Vec3{X: c[0] * k.radius, Y: -1, Z: c[1] * k.radius}.Times(float64(size) / 10)
				top := geom.Vec3{X: -foot.X, Y: k.height * float64(size) / 10, Z: -foot.Z}
				corners = append(corners, foot, top)
			}
			all[kind][size] = geom.NewShape([]geom.Solid{geom.NewSolid(corners, nil)})
		}
	}
	return all
}()

// Obstacle returns what the thing blocks, if it is solid.
func (t *Thing) Obstacle() (geom.Obstacle, bool) {
	shape := shapes[t.Kind][t.Size]
	return geom.Obstacle{Pose: geom.NewPose(t.At, 0), Shape: shape, Entity: t.ID, Wild: true}, shape != nil
}

// Entity describes the thing at a moment.
func (t *Thing) Entity(now components.Ticks) components.Entity {
	set := components.Set{
		Transform: &components.Transform{Position: t.At, Yaw: t.Yaw},
		Visual:    &components.Visual{Key: kinds[t.Kind].key + strconv.Itoa(t.Variant), Scale: t.scale()},
	}
	switch t.Kind {
	case components.NaturalTree:
		set.Growth = new(t.growth().At(now))
	case components.NaturalBush:
		set.Growth, set.Interactable = new(t.growth().At(now)), &components.Interactable{Verb: "Pick"}
	case components.NaturalSpring:
		set.Water, set.Interactable = new(t.water()), &components.Interactable{Verb: "Draw water"}
	case components.NaturalRock:
	}
	return components.Entity{
		Identity: components.Identity{
			ID: t.ID, Type: t.Type(), Name: t.Name(), Persistence: components.PersistenceAggregatable,
			Natural: components.Some(t.Natural),
		},
		Components: set,
	}
}
