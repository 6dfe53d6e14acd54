package design

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
)

// Plan is what saving a draft would do.
type Plan struct {
	Outcome components.DesignSaveOutcome
	Design  *Design   // the design to answer with; if Unchanged, its name may not be the one asked for
	Changed []*Design // each to be Put and stored, together
	Growth  int       // of the author's designs, in bytes
	Adds    bool      // the author will have one more design
	// Displaced is the author's designs, as they are now, whose content would be lost or whose name would be taken.
	Displaced []*Design
}

// PlanSave decides what becomes of a draft, and changes nothing. It is for the goroutine that changes the catalogue.
// newID is used only if a design is added. builtFrom reports whether any stored thing is built from a design.
// Its error is ErrForbidden, ErrLimit or Problems.
func (c *Catalogue) PlanSave(draft *Draft, author components.OwnerID, newID components.BlueprintID, maxDesigns int,
	builtFrom func(components.BlueprintID) bool,
) (Plan, error) {
	if author.IsWorld() {
		return Plan{}, refuse(ErrForbidden, "Only someone who is signed in can save a design.")
	}
	d, own := draft.design, c.byAuthor[author]
	hasName := func(o *Design) bool { return o.Name == d.Name && !o.Superseded }
	named := c.byID[d.ID]
	keepsName := draft.KeepName || named != nil
	if at := slices.IndexFunc(own, hasName); named == nil && at >= 0 {
		named = own[at]
	}
	candidates := own
	// A shipped design cannot stand in for one of the author's that is to be changed.
	if !keepsName || named == nil || named.Author != author {
		candidates = slices.Concat(own, c.byAuthor[components.OwnerID{}])
	}
	same := sameAs(d, candidates, keepsName)
	restores := same != nil && same.Superseded && same.Name == d.Name && same.Author == author
	if same != nil && !restores {
		return Plan{Outcome: components.DesignUnchanged, Design: same}, nil
	}
	// What it includes may have been replaced or deleted since it was admitted.
	if problems := c.checkIncludes(d); problems != nil {
		return Plan{}, problems
	}
	plan := Plan{Design: d.as(newID, author), Growth: d.Bytes()}
	switch {
	case restores:
		plan.Outcome, plan.Design.ID, plan.Growth = components.DesignRevised, same.ID, 0
	case named == nil:
		plan.Outcome = components.DesignCreated
	case named.Author != author || named.Hidden:
		plan.Outcome = components.DesignForked
	// Only the name changes, which is safe for whatever uses it.
	case named.Digest() == d.Digest():
		plan.Outcome, plan.Design.ID, plan.Growth = components.DesignReplaced, named.ID, 0
	case len(c.includers[named.ID]) > 0 || builtFrom(named.ID):
		plan.Outcome = components.DesignRevised
	// Nothing includes a design that is replaced, so this is the only way that a cycle could form.
	case slices.ContainsFunc(d.Includes, func(i Include) bool { return i.BlueprintID == named.ID }):
		return Plan{}, Problems{
			"it would replace " + components.Quote(named.Name) +
				" and also include it, which is a cycle: save it under another name",
		}
	default:
		plan.Outcome, plan.Design.ID = components.DesignReplaced, named.ID
		plan.Growth -= named.Bytes()
		plan.Displaced = []*Design{named}
	}
	plan.Adds = plan.Design.ID == newID
	if plan.Adds && len(own) >= maxDesigns {
		return Plan{}, TooMany(maxDesigns)
	}
	plan.Changed = []*Design{plan.Design}
	for _, other := range own {
		if hasName(other) && other.ID != plan.Design.ID {
			old := other.as(other.ID, author)
			old.Superseded = true
			plan.Changed, plan.Displaced = append(plan.Changed, old), append(plan.Displaced, other)
		}
	}
	return plan, nil
}

// TooMany refuses a design that would be one over the limit.
func TooMany(maxDesigns int) error {
	return refuse(ErrLimit,
		"Another design would be over MaxDesignsPerPlayer (%d). Delete one that nothing is built from.", maxDesigns)
}

// sameAs finds a design with the content of d: best the one that holds its name, then one that once did, and then,
// unless the name must be kept, any other.
func sameAs(d *Design, among []*Design, keepsName bool) *Design {
	var earlier, other *Design
	for _, o := range among {
		switch {
		case o.Hidden || o.Digest() != d.Digest():
		case o.Name == d.Name && !o.Superseded:
			return o
		case o.Name == d.Name:
			earlier = cmp.Or(earlier, o)
		case !keepsName:
			other = cmp.Or(other, o)
		}
	}
	return cmp.Or(earlier, other)
}

// as returns the same design under another id and author. The two share one model and digest.
func (d *Design) as(id components.BlueprintID, author components.OwnerID) *Design {
	same := d.content()
	same.ID, same.Name, same.Author, same.origin = id, d.Name, author, cmp.Or(d.origin, d)
	return same
}

// CheckDelete returns nil if the author may delete a design now. Its error is ErrNotFound, ErrForbidden or ErrInUse.
func (c *Catalogue) CheckDelete(id components.BlueprintID, author components.OwnerID,
	builtFrom func(components.BlueprintID) bool) error {
	d, exists := c.byID[id]
	switch {
	case !exists:
		return refuse(ErrNotFound, "There is no design with the id %v.", id)
	case d.Author.IsWorld():
		return refuse(ErrForbidden, "%s belongs to the world, and cannot be deleted.", components.Quote(d.Name))
	case d.Author != author:
		return refuse(ErrForbidden, "%s is somebody else's design, and only its author can delete it.",
			components.Quote(d.Name))
	case len(c.includers[id]) > 0:
		return refuse(ErrInUse, "%s is in use: the design %s includes it.", components.Quote(d.Name),
			components.Quote(c.includers[id][0].Name))
	case builtFrom(id):
		return refuse(ErrInUse, "%s is in use: something is built from it.", components.Quote(d.Name))
	}
	return nil
}
