package world

import (
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
)

// MaxPictureThings bounds the things of a vista, give or take one of each kind.
const MaxPictureThings = 4096

// Vista is what anybody may see on a site at one moment. It holds only what the world never changes in place, so any
// goroutine may draw it, and a thing takes the same room however many parts it has.
type Vista struct {
	Site    Site
	Now     components.Ticks
	Things  []Appearance // nearest to the middle first
	LeftOut int          // things on the site that are further off than the Things of their kind
	Claims  map[components.Chunk]*Claim
	Own     map[*Claim]bool // those that are the viewer's
	// Considered is how many things and chunks were looked at.
	Considered int

	Terrain         terrain.Kind
	Seed            int64
	ChunkSizeMeters int
	bounds          geom.Rect
	overrides       map[components.Chunk]wild.NaturalOverrides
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
		Considered: around.Considered, Terrain: settings.Terrain, Seed: settings.Seed,
		ChunkSizeMeters: settings.ChunkSizeMeters, bounds: w.Bounds(),
		Own: map[*Claim]bool{}, overrides: map[components.Chunk]wild.NaturalOverrides{},
	}
	for _, count := range around.Passed {
		v.LeftOut += count
	}
	for _, g := range around.Found {
		if f, built := w.appearanceOf(g); built {
			f.Own = owns(f.Owner)
			v.Things = append(v.Things, f)
		}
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

func (w *World) appearanceOf(g Glimpse) (f Appearance, built bool) {
	doc := w.Present(g.Entity, components.KindPartStates)
	if f.Design, built = w.Designs.Get(doc.BlueprintID); !built {
		return f, false
	}
	f.Label, f.ID, f.Name, f.Transform = w.LabelOf(g.Entity), doc.ID, shownName(doc.Name, f.Design),
		*doc.Components.Transform
	if states := doc.Components.PartStates; states != nil {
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
