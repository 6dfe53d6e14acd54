package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/storage"
)

// The bounds on an excerpt. Natural objects need none, since the terrain spaces them out.
const (
	MaxSceneRadiusMeters = 512
	MaxSceneThings       = 20_000
	MaxSceneParts        = 500_000
)

// Site is a disc of the world.
type Site struct {
	X, Z, RadiusMeters float64
	Still              bool // whatever can walk is left out
}

// Check refuses a site that could be in no world.
func (s Site) Check() error {
	if !(s.RadiusMeters >= 1 && s.RadiusMeters <= MaxSceneRadiusMeters) {
		return fmt.Errorf("the radius is %v m, and must be from 1 to MaxSceneRadiusMeters (%d)", s.RadiusMeters,
			MaxSceneRadiusMeters)
	}
	if sum := s.X + s.Z; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return fmt.Errorf("(%v, %v) is not a place", s.X, s.Z)
	}
	return nil
}

// Holds reports whether a place is on the site.
func (s Site) Holds(x, z float64) bool { return math.Hypot(x-s.X, z-s.Z) <= s.RadiusMeters }

// Square returns the least rectangle that holds the site.
func (s Site) Square() geom.Rect { return geom.Around(components.Vec3{X: s.X, Z: s.Z}, s.RadiusMeters) }

// Excerpt is what can be seen on a site, apart from players' bodies. With the seed, it is enough to draw that.
type Excerpt struct {
	Site            Site
	Terrain         terrain.Kind
	Seed            int64
	ChunkSizeMeters int
	Shaped          []*ShapedChunk   `json:",omitempty"`
	Designs         []*design.Design // only their looks
	Built, Natural  []Exhibit
}

// Ground returns the terrain of the excerpt's site.
func (e *Excerpt) Ground() *terrain.Terrain {
	ground := terrain.New(e.Terrain, e.Seed, e.ChunkSizeMeters)
	for _, s := range e.Shaped {
		ground.SetLifts(s.Chunk, s.LiftsMm)
	}
	return ground
}

// Exhibit is how one thing looks, where it was last stored.
type Exhibit struct {
	Name      string
	Design    int `json:",omitzero"` // of a built thing: an index into Designs
	Transform components.Transform
	Visual    components.Visual      `json:",omitzero"`
	States    []components.PartState `json:",omitempty"`
	Tag       string                 `json:",omitzero"` // as a piece of a composite
	Grown     float64                `json:",omitzero"` // from 0 to 1, of a natural object
}

type excerptReader struct {
	Excerpt
	world   World // only enough of one to place things
	designs map[components.BlueprintID]int
	seen    map[components.EntityID]bool
	parts   int
}

// ReadExcerpt reads only the store, so it serves a stopped world, and a running one on any goroutine.
func ReadExcerpt(ctx context.Context, store *storage.Store, site Site) (*Excerpt, error) {
	if err := site.Check(); err != nil {
		return nil, err
	}
	r := &excerptReader{designs: map[components.BlueprintID]int{}, seen: map[components.EntityID]bool{}}
	w := &r.world
	w.store, w.Config = store, config.Default()
	if _, made, err := adopt(store, &w.Config); err != nil || !made {
		return nil, cmp.Or(err, errors.New("the store holds no world: it has no charter"))
	}
	settings := &w.Config.World
	if !w.Bounds().Holds(site.X, site.Z) {
		return nil, fmt.Errorf("(%v, %v) is beyond World.RadiusMeters (%d)", site.X, site.Z, settings.RadiusMeters)
	}
	r.Site, r.Terrain, r.Seed, r.ChunkSizeMeters = site, settings.Terrain, settings.Seed, settings.ChunkSizeMeters
	w.Grid, w.overrides = grid.New(w.ChunkSize()), map[components.Chunk]wild.NaturalOverrides{}
	err := cmp.Or(
		store.Scan(clockRow.key(), func(_, value []byte) error { return codec.Decode(value, &w.now) }),
		scanRows(store, groundRows, func(s *ShapedChunk) {
			if w.ChunkRect(s.Chunk).Touches(site.Square().Grown(w.ChunkSize())) {
				r.Shaped = append(r.Shaped, &ShapedChunk{Chunk: s.Chunk, LiftsMm: s.LiftsMm})
			}
		}))
	if w.Terrain = r.Ground(); err != nil {
		return nil, err
	}
	for at := range w.regionsIn(site.Square()) {
		if err := r.region(ctx, at); err != nil {
			return nil, err
		}
	}
	for t := range w.Wild(site.Square()) {
		if site.Holds(t.At.X, t.At.Z) {
			r.Natural = append(r.Natural, ExhibitOf(&t, w.now))
		}
	}
	return &r.Excerpt, nil
}

// ExhibitOf returns how a natural object looks at a moment.
func ExhibitOf(t *wild.Thing, now components.Ticks) Exhibit {
	doc := t.Entity(now)
	has := &doc.Components
	grown := cmp.Or(has.Growth, &components.Growth{Progress: 1}).Progress
	return Exhibit{Name: doc.Name, Transform: *has.Transform, Visual: *has.Visual, Grown: grown}
}

func (r *excerptReader) region(ctx context.Context, at Region) error {
	overrides, err := r.world.readOverrides(at)
	maps.Copy(r.world.overrides, overrides)
	scan := func(s space) error {
		return r.world.store.Scan(s.key(appendRegion(at, nil)), func(key, value []byte) error {
			doc, err := codec.DecodeEntity(value)
			if err != nil {
				return fmt.Errorf("row %x: %w", key, err)
			}
			return cmp.Or(r.thing(&doc), context.Cause(ctx))
		})
	}
	if err == nil {
		err = scan(stillRows)
	}
	if err == nil && !r.Site.Still {
		err = scan(walkerRows)
	}
	return err
}

// thing allows for a running world, where one may cross to another region or be demolished while the rows are read.
func (r *excerptReader) thing(doc *components.Entity) error {
	has := &doc.Components
	if has.Transform == nil || !r.Site.Holds(has.Transform.Position.X, has.Transform.Position.Z) || r.seen[doc.ID] {
		return nil
	}
	r.seen[doc.ID] = true
	index, exists, err := r.design(doc.BlueprintID)
	if !exists {
		return err
	}
	d := r.Designs[index]
	e := Exhibit{Name: shownName(doc.Name, d), Design: index, Transform: *has.Transform}
	if has.PartStates != nil {
		e.States = has.PartStates.Parts
	}
	if has.Group != nil {
		e.Tag = has.Group.Tag
	}
	r.Built, r.parts = append(r.Built, e), r.parts+len(d.Parts)
	const advice = "give a smaller --radius, or leave out walkers with --still"
	if len(r.Built) > MaxSceneThings {
		return fmt.Errorf("more things are there than MaxSceneThings (%d): %s", MaxSceneThings, advice)
	} else if r.parts > MaxSceneParts {
		return fmt.Errorf("the things there have more parts than MaxSceneParts (%d): %s", MaxSceneParts, advice)
	}
	return nil
}

func (r *excerptReader) design(id components.BlueprintID) (index int, exists bool, err error) {
	if index, exists = r.designs[id]; exists {
		return index, true, nil
	}
	err = scanPrefix(r.world.store, designRows.key(id[:]), func(d *design.Design) {
		r.designs[id] = len(r.Designs)
		r.Designs = append(r.Designs,
			&design.Design{ID: d.ID, Name: d.Name, Parts: d.Parts, Materials: d.Materials, Hidden: d.Hidden})
	})
	index, exists = r.designs[id]
	return index, exists, err
}
