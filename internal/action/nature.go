package action

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
)

// A natural object is part of the ground, so the rights over it are those over its chunk. But a planted one counts
// against its planter's limit wherever it stands, so they may always fell it.

func (c *Call) plantedByCaller(t *wild.Thing) bool {
	return t.Planted() && t.Override().Planter == c.Player
}

func (c *Call) chunkOf(t *wild.Thing) components.Chunk { return c.Grid.ChunkAt(t.At.X, t.At.Z) }

func (c *Call) wildRights(t *wild.Thing) components.Permission {
	rights := access.Rights(c.actor, c.Claims.Subject(c.chunkOf(t)))
	if c.plantedByCaller(t) {
		rights |= components.PermitDestroy
	}
	return components.PermitInspect | rights&(components.PermitUse|components.PermitDestroy)
}

func inspectWild(c *Call, t *wild.Thing) Change {
	doc, rights, offered := t.Entity(c.Now()), c.wildRights(t), []wire.Affordance{}
	if water := doc.Components.Water; water != nil {
		*water = water.At(c.Now())
	}
	if use := doc.Components.Interactable; use != nil && rights.Has(components.PermitUse) && c.signedIn() {
		offered = append(offered, useAffordance(use))
	}
	if rights.Has(components.PermitDestroy) && c.signedIn() {
		verb := map[bool]string{true: "Fell", false: "Clear"}[t.Kind == components.NaturalTree]
		offered = append(offered, wire.Affordance{
			Verb: verb, Action: new(wire.RemoveNatural).ActionName(), Audience: components.AudienceEverything, Subject: "Entity",
		})
	}
	return func(result *wire.Result) {
		result.Entity, result.Permissions, result.Affordances = codec.AppendEntity(nil, &doc, components.AllKinds),
			&rights, offered
	}
}

func gather(c *Call, t *wild.Thing) (Change, error) {
	name := components.Quote(t.Name())
	if err := c.requireLand(c.chunkOf(t), components.PermitUse); err != nil {
		return nil, err
	}
	if err := c.reaches(c.body, t.Box(), name); err != nil {
		return nil, err
	}
	gained, override, err := t.Gather(c.Now())
	if err != nil {
		return nil, wire.Refuse(wire.Conflict, "%s %v.", name, err)
	}
	pockets, err := c.trade(c.body, nil, gained)
	return func(result *wire.Result) {
		c.SetInventory(c.body, pockets)
		c.Gathered(t, override)
		c.Collections.AddSpecies(c.Player, t.Natural)
		result.Gained = gained
	}, err
}

func removeNatural(c *Call, r *wire.RemoveNatural) (Change, error) {
	t, err := c.FindWild(r.Entity, c.LoadLimiter)
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, c.refuseBuilt(r.Entity)
	}
	if err := c.requireLand(c.chunkOf(t), components.PermitDestroy); err != nil && !c.plantedByCaller(t) {
		return nil, err
	}
	gained := goods.Bundle{}
	if c.reaches(c.body, t.Box(), "") == nil {
		gained = t.Remains(c.Now())
	}
	pockets, left := goods.Fill(*c.Inventories.Get(c.body), gained)
	if len(left) > 0 && !r.DiscardItems {
		return nil, refuseOverflow(left, "%s gives %v, which does not fit in your inventory. "+
			"Make room, or say DiscardItems.", components.Quote(t.Name()), gained)
	}
	return func(result *wire.Result) {
		for item, count := range left {
			if gained[item] -= count; gained[item] == 0 {
				delete(gained, item)
			}
		}
		if len(gained) > 0 {
			c.SetInventory(c.body, pockets)
			c.Collections.AddSpecies(c.Player, t.Natural)
		}
		c.Fell(*t)
		result.Gained, result.Discarded = gained, left
		c.record(history.Event{
			Kind: components.EventNaturalRemoved, Subject: t.ID.String(), Position: components.Some(t.At),
			Undo: withFelled(history.Undo{Gained: gained}, *t),
		}, "removed %s", components.Quote(t.Name()))
	}, nil
}

func (c *Call) refuseBuilt(id components.EntityID) error {
	e, err := c.thing("Entity", id, components.PermitNone)
	if err != nil {
		return err
	}
	if c.isBody(e) {
		return wire.Refuse(wire.Forbidden, "A body is never removed.")
	}
	refusal := wire.Refuse(wire.Invalid, "%s was built, and did not grow there.", c.name(e))
	refusal.Kind = components.RefusalIsBuilt
	return refusal
}

// refuseWild refuses an id that is a natural object's, for what is done only to other things.
func (c *Call) refuseWild(id components.EntityID, want components.Permission) error {
	t, err := c.FindWild(id, c.LoadLimiter)
	if t == nil {
		return err
	}
	refusal := wire.Refuse(wire.Invalid, "%s is natural, and was not built.", components.Quote(t.Name()))
	if want == components.PermitDestroy {
		refusal.Kind = components.RefusalIsNatural
	}
	return refusal
}

// clearing returns the natural objects that give way to things that stand still: those that the caller may remove.
func (c *Call) clearing(sites []site) (felled, spared []wild.Thing) {
	seen := map[components.EntityID]bool{}
	for _, s := range sites {
		if s.Design.Components.Movement != nil {
			continue
		}
		for _, t := range c.Under(s.box, s.Design.Model().Draped) {
			switch {
			case seen[t.ID] || c.earlier.felled[t.ID]:
			case c.wildRights(&t).Has(components.PermitDestroy):
				felled = append(felled, t)
			default:
				spared = append(spared, t)
			}
			seen[t.ID] = true
		}
	}
	return felled, spared
}

func idsOf(things []wild.Thing) (ids []components.EntityID) {
	for _, t := range things {
		ids = append(ids, t.ID)
	}
	return ids
}
