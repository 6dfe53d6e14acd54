package action

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

const (
	// MaxCopiesListed is how many things one list of copies holds.
	MaxCopiesListed = 1000
	// copiesPerAction is how many of them, or of the revisions that are looked under, cost one more action.
	copiesPerAction = 100
)

// designOf returns the design of a built thing.
func (c *Call) designOf(e ecs.Entity) *design.Design {
	d, _ := c.Designs.Get(c.Identities.Get(e).BlueprintID)
	return d
}

// outdated reports whether a thing, or the composite that it is part of, could be upgraded.
func (c *Call) outdated(e ecs.Entity) bool {
	inMemory := !c.isBody(e)
	if group := c.Groups.Get(e); group != nil {
		e, inMemory = c.Lookup(group.Root)
	}
	return inMemory && c.designOf(e).Superseded && c.Designs.Latest(c.designOf(e)) != nil
}

func upgrade(c *Call, r *wire.UpgradeEntity) (Change, error) {
	return c.redesign(r, c.recorder(components.EventEntityUpgraded, "upgraded"))
}

// redesign makes a built thing again from another design, and then reports what it would take to change it back.
func (c *Call) redesign(r *wire.UpgradeEntity, done func(root ecs.Entity, undo *history.Undo)) (Change, error) {
	pieces, err := c.built(r.Entity, components.PermitModify, "upgraded")
	if err != nil {
		return nil, err
	}
	from := c.designOf(pieces[0])
	to, err := c.upgradeOf(pieces[0], r.BlueprintID)
	if err != nil {
		return nil, err
	}
	kept, _ := c.keepsake(pieces)
	was, err := piecesIn(kept)
	if err != nil {
		return nil, err
	}
	plan := c.planRemake(was, kept.Machines, to, false)
	spare := plan.fill(c.contents(pieces))
	if _, err := c.composite(r.Entity, needsOf(plan, r, kept, from, to)); err != nil {
		return nil, err
	}
	if plan.lostFiles != nil && !r.DiscardFiles {
		refusal := wire.Refuse(wire.Conflict, "The new design has no computer for files that have been changed, such as %s. "+
			"Copy what you need, and say DiscardFiles.", plan.lostFiles[0])
		refusal.LostFiles = plan.lostFiles[:min(len(plan.lostFiles), maxFindings)]
		return nil, refusal
	}
	left, bequeath, err := c.bequest(pieces[0], was[0].Owner, spare, r.DiscardItems)
	return func(result *wire.Result) {
		undo := history.Undo{Design: from.ID, Owner: c.otherOwner(pieces[0])}
		root := c.remake(plan, pieces, result)
		if undo.Owner != nil {
			undo.Upgraded, undo.Demolished, undo.Discarded = to.ID, kept.Demolished, left
			undo.Machines = c.lostRows(kept.Machines)
		}
		bequeath()
		result.Discarded = left
		done(root, withFelled(undo, plan.felled...))
	}, cmp.Or(err, c.mayRemake(plan, pieces))
}

// upgradeOf returns the design that a thing is to have: the one named, or else its own design's latest revision.
func (c *Call) upgradeOf(root ecs.Entity, named components.BlueprintID) (to *design.Design, err error) {
	from := c.designOf(root)
	if to = c.Designs.Latest(from); !named.IsZero() {
		to, err = findDesign(c.World, named)
	}
	switch {
	case err != nil:
	case to == nil:
		err = wire.Refuse(wire.NotFound, "No design is called %s any more. Give the one that you mean as BlueprintId.",
			components.Quote(from.Name))
	case to == from && named.IsZero():
		err = wire.Refuse(wire.Conflict, "%s is built from its design's latest revision already.", c.name(root))
	case to == from:
		err = wire.Refuse(wire.Conflict, "%s is built from that design already.", c.name(root))
	}
	return to, err
}

// needsOf returns the permissions that an upgrade needs, so that it is no way round the others.
func needsOf(plan *remaking, r *wire.UpgradeEntity, kept *history.Undo, from, to *design.Design) components.Permission {
	needs := components.PermitModify
	if len(kept.Machines) > 0 || slices.ContainsFunc(plan.docs, func(doc components.Entity) bool {
		return doc.Components.Computer != nil
	}) {
		needs |= components.PermitProgram
	}
	if plan.dropped > 0 || from.Author != to.Author || from.Name != to.Name {
		needs |= components.PermitDestroy
	}
	if r.DiscardItems {
		needs |= components.PermitHandle
	}
	return needs
}

func prepareCopies(_ *world.World, r *wire.ListCopies) (Action, error) {
	var read world.FreshRead
	copies := []wire.Copy{}
	return func(c *Call) (Change, error) {
		d, err := findDesign(c.World, r.BlueprintID)
		if err != nil {
			return nil, err
		}
		if d.Author.IsWorld() {
			return nil, wire.Refuse(wire.Invalid, "Copies of the world's designs are not listed. Upgrade each by itself.")
		}
		lists, revisions := c.CopyLists(c.Player), slices.DeleteFunc(c.Designs.Revisions(d), func(one *design.Design) bool {
			return one.ID == r.Except
		})
		if err := c.ReadFresh(&read, func(store *storage.Store) error {
			for _, revision := range revisions {
				for _, list := range lists {
					ids, err := world.Copies(store, list, revision.ID, MaxCopiesListed-len(copies))
					if err != nil {
						return err
					}
					for _, id := range ids {
						copies = append(copies, wire.Copy{ID: id, BlueprintID: revision.ID})
					}
				}
			}
			return nil
		}); err != nil {
			return nil, err
		}
		c.Surcharge = (len(copies) + len(revisions)*len(lists)) / copiesPerAction
		return func(result *wire.Result) { result.Copies = copies }, nil
	}, nil
}
