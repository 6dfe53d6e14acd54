package world

import (
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
)

const (
	// MaxPictureThings bounds the things of a vista, give or take one of each kind.
	MaxPictureThings = 4096
	// sweptThings is how many of the nearest have their heights exactly, which for a walker takes a sweep.
	sweptThings = 128
)

// Vista is what anybody may see on a site at one moment. It holds only what the world never changes in place, so any
// goroutine may draw it, and a thing takes the same room however many parts it has.
type Vista struct {
	Site    Site
	Now     components.Ticks
	Things  []Appearance // nearest to the middle first
	LeftOut Omission
	Claims  map[components.Chunk]*Claim
	Own     map[*Claim]bool // those that are the viewer's
	// Considered is how many things and chunks were looked at.
	Considered int

	Ground          *terrain.Terrain // the world's own, which may be shaped while it is drawn
	ChunkSizeMeters int
	bounds          geom.Rect
	overrides       map[components.Chunk]wild.NaturalOverrides
}

// Omission is the things that are past a bound.
type Omission struct {
	Count        int
	BeyondMeters float64 // none is nearer to the middle of the site
}

// Add counts some more things, which are at least some distance off.
func (o *Omission) Add(count int, meters float64) {
	if o.Count == 0 || meters < o.BeyondMeters {
		o.BeyondMeters = meters
	}
	o.Count += count
}

// Appearance is how a thing that was built from a design looks.
type Appearance struct {
	Label
	ID        components.EntityID
	Name      string
	Own       bool // it is the viewer's, or one of their agents'
	Design    *design.Design
	Transform components.Transform
	States    []components.PartState
	// Leg is the two ends of a walker's leg, if the height in its Transform is still that of the first.
	Leg components.Optional[[2]components.Vec3]
}

// IsPerson reports whether a thing is a player's body.
func (l Label) IsPerson() bool { return l.Body && l.Owner.Kind == components.OwnerPlayer }

// VistaOf looks about a site that is in memory. In a crowd, people, the viewer's things, other characters and all the
// rest have equal shares, so that none can hide another. The viewer is zero for somebody with no account.
func (w *World) VistaOf(site Site, viewer components.PlayerID) *Vista {
	owns := func(owner components.OwnerID) bool { return !viewer.IsZero() && w.OwningPlayer(owner) == viewer }
	kindOf := func(who Label) (string, bool) {
		switch {
		case who.IsPerson():
			return "person", true
		case owns(who.Owner):
			return "own", true
		case who.Type == "character":
			return who.Type, true
		}
		return "", true
	}
	around := w.Around(components.Vec3{X: site.X, Z: site.Z}, site.RadiusMeters,
		Sought{Made: true, Most: MaxPictureThings, Kind: kindOf})
	settings := &w.Config.World
	v := &Vista{
		Site: site, Now: w.now, Things: make([]Appearance, 0, len(around.Found)), Claims: map[components.Chunk]*Claim{},
		Considered: around.Considered, Ground: w.Terrain,
		ChunkSizeMeters: settings.ChunkSizeMeters, bounds: w.Bounds(),
		Own: map[*Claim]bool{}, overrides: map[components.Chunk]wild.NaturalOverrides{},
	}
	furthest := map[string]float64{}
	for _, g := range around.Found {
		if f, built := w.appearanceOf(g.Entity, len(v.Things) < sweptThings); built {
			kind, _ := kindOf(f.Label)
			f.Own, furthest[kind] = owns(f.Owner), g.DistanceMeters
			v.Things = append(v.Things, f)
		}
	}
	for kind, count := range around.Passed {
		v.LeftOut.Add(count, furthest[kind])
	}
	for chunk := range w.Chunks(site.Square().Grown(w.ChunkSize())) { // a border depends on the chunk beside it
		v.Considered++
		if claim := w.Claims.At(chunk); claim != nil {
			v.Claims[chunk], v.Own[claim] = claim, owns(claim.Owner)
		}
		if overrides := w.overrides[chunk]; overrides != nil {
			v.overrides[chunk] = overrides
		}
	}
	return v
}

func (w *World) appearanceOf(e ecs.Entity, swept bool) (f Appearance, built bool) {
	who := w.Identities.Get(e)
	if f.Design, built = w.Designs.Get(who.BlueprintID); !built {
		return f, false
	}
	f.Label, f.ID, f.Name, f.Transform = w.LabelOf(e), who.ID, shownName(who.Name, f.Design), *w.Transforms.Get(e)
	if at := &f.Transform.Position; swept || !w.Movements.Has(e) || !w.Movements.Target(e).Set {
		*at = w.Position(e)
	} else {
		f.Leg = components.Some([2]components.Vec3{*at, w.Movements.Target(e).Value})
		*at = w.Walkers.Over(e, w.now)
	}
	if states := w.PartStates.Get(e); states != nil {
		f.States = states.Parts // a change replaces the list
	}
	return f, true
}

// shownName hides a thing's name along with its design.
func shownName(name string, d *design.Design) string {
	if d.Hidden {
		return d.Name
	}
	return name
}

// ChunkRect is [World.ChunkRect].
func (v *Vista) ChunkRect(c components.Chunk) geom.Rect {
	return chunkRect(c, float64(v.ChunkSizeMeters))
}

// Wild yields the natural objects of a chunk on the site, which it works out from the ground.
func (v *Vista) Wild(ground *terrain.Terrain, chunk components.Chunk) iter.Seq[wild.Thing] {
	return func(yield func(wild.Thing) bool) {
		for t := range v.overrides[chunk].In(ground, v.ChunkRect(chunk)) {
			if v.bounds.Holds(t.At.X, t.At.Z) && v.Site.Holds(t.At.X, t.At.Z) && !yield(t) {
				return
			}
		}
	}
}
