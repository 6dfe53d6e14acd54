package world

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/portable"
)

// What the body of a player or an agent has.
const (
	BodySlots  = bodySlots
	BodyHealth = bodyHealth
)

// Passage marks the last arrival of a character in an account, and is written in the same batch. It never changes.
type Passage struct {
	Player      components.PlayerID
	Nonce       string
	Character   portable.CharacterID
	Revision    int
	ContentHash portable.Hash
	Pets        map[portable.PetID]components.AgentID `json:",omitempty"`
}

type passages map[components.PlayerID]*Passage

func (w *World) readPassages() error {
	w.passages = passages{}
	return scanRows(w.store, passageRows, func(p *Passage) { w.passages[p.Player] = p })
}

// Passage returns an account's marker, or nil.
func (w *World) Passage(player components.PlayerID) *Passage { return w.passages[player] }

// PassageOf returns the marker of the account that a character last arrived in, or nil. It looks at every marker.
func (w *World) PassageOf(character portable.CharacterID) *Passage {
	for _, p := range w.passages {
		if p.Character == character {
			return p
		}
	}
	return nil
}

// SetPassage replaces an account's marker, or with nil removes it.
func (w *World) SetPassage(player components.PlayerID, p *Passage) {
	if w.passages[player] = p; p != nil {
		w.writes.batch.Set(passageRows.key(player[:]), codec.Append(nil, p))
		return
	}
	delete(w.passages, player)
	w.writes.batch.Delete(passageRows.key(player[:]))
}

// Figure is the state of a body that goes with it from world to world.
type Figure struct {
	Health float64
	Stacks []components.Stack
}

// FigureOf returns a copy of a body's figure as of now.
func (w *World) FigureOf(body *components.Entity) Figure {
	return Figure{body.Components.Health.At(w.now).Current, slices.Clone(body.Components.Inventory.Stacks)}
}

func (w *World) fit(set *components.Set, f Figure) {
	set.Health.Current, set.Health.Since, set.Inventory.Stacks = f.Health, w.now, slices.Clone(f.Stacks)
}

// ViewBody describes a player's body, in the world or away, as [Tables.View] does. It brings none into the world.
func (w *World) ViewBody(a *account.Account) (components.Entity, error) {
	body, here := w.BodyOf(a.ID)
	if !here {
		return w.awayBody(a)
	}
	var doc Viewed
	w.View(body, components.AllKinds, &doc)
	return doc.Entity, nil
}

// Refit gives a player's body, of which [World.ViewBody] has given no error, other looks and another figure. If it is
// to start afresh it is also put down on the common, which must be loaded.
func (w *World) Refit(a *account.Account, looks *design.Design, f Figure, afresh bool) {
	if body, here := w.BodyOf(a.ID); here {
		if w.Reshape(body, looks); afresh {
			w.Relocate(body, components.Transform{Position: w.SpotOnCommon()})
		}
		w.fit(&components.Set{Health: w.Healths.Get(body), Inventory: w.Inventories.Get(body)}, f)
		w.Changed(body, components.KindHealth|components.KindInventory)
		return
	}
	doc, _ := w.awayBody(a)
	w.count(doc.Identity, -1)
	doc.BlueprintID = looks.ID
	w.count(doc.Identity, +1)
	set := &doc.Components
	if w.fit(set, f); afresh {
		w.endPath(a.Body)
		set.Transform, set.Movement = &components.Transform{Position: w.SpotOnCommon()}, &components.Movement{Since: w.now}
		set.Physics = &components.Physics{MassKilograms: set.Physics.MassKilograms, Gravity: set.Physics.Gravity}
	}
	set.Movement.SpeedMetersPerSecond = speedOf(looks)
	w.bodies.away[a.Body] = codec.AppendEntity(nil, &doc, components.AllKinds)
	w.writes.batch.Set(w.idKey(bodyRows, a.Body), w.bodies.away[a.Body])
}

// RefitAsNew is Refit to what a body starts with.
func (w *World) RefitAsNew(a *account.Account) {
	settler, _ := w.Designs.Get(shipped.Settler)
	w.Refit(a, settler, Figure{Health: bodyHealth}, false)
}

// AdoptAgent adds an agent from another world, on the common, which must be loaded. If this world has had it before,
// it takes the place of its old self, whose body must be in memory, and keeps its land and all that it owns.
// The caller writes its files and its memory.
func (w *World) AdoptAgent(a *Agent, f Figure) ecs.Entity {
	at := w.SpotOnCommon()
	if old := w.Agents.byID[a.ID]; old != nil {
		if body, alive := w.Lookup(old.Body); alive {
			at, _ = w.Ground.Surface(w.Position(body), old.Owner())
			w.Destroy(body)
			w.endAgent(old)
		}
		unlist(w.Agents.keptBy, old.Master, old)
	}
	a.Body = w.NewGUID()
	body := w.raiseAgent(a, components.TriggerRestarted, at)
	w.fit(&components.Set{Health: w.Healths.Get(body), Inventory: w.Inventories.Get(body)}, f)
	return body
}

// DesignsOf returns every design of a player and their agents, removed and superseded ones among them, by id.
func (w *World) DesignsOf(player components.PlayerID) []*design.Design {
	designs := w.Designs.AllBy(components.PlayerOwner(player))
	for _, a := range w.Agents.keptBy[player] {
		designs = append(designs, w.Designs.AllBy(a.Owner())...)
	}
	slices.SortFunc(designs, func(a, b *design.Design) int { return a.ID.Compare(b.ID) })
	return designs
}

// Builds returns how many stored things, bodies among them, are built from a design.
func (w *World) Builds(id components.BlueprintID) int { return w.writes.built.counts[id] }
