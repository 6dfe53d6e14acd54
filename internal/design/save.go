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
	if same := c.withDigest(d.Digest(), author); same != nil {
		return Plan{Outcome: components.DesignUnchanged, Design: same}, nil
	}
	// What it includes may have been replaced or deleted since it was admitted.
	if problems := c.checkIncludes(d); problems != nil {
		return Plan{}, problems
	}
	named := c.byID[d.ID]
	if at := slices.IndexFunc(own, hasName); named == nil && at >= 0 {
		named = own[at]
	}
	plan := Plan{Design: d.as(newID, author), Growth: d.Bytes()}
	switch {
	case named == nil:
		plan.Outcome = components.DesignCreated
	case named.Author != author || named.Hidden:
		plan.Outcome = components.DesignForked
	case len(c.includers[named.ID]) > 0 || builtFrom(named.ID):
		plan.Outcome = components.DesignRevised
	// Nothing includes a design that is replaced, so this is the only way that a cycle could form.
	case slices.ContainsFunc(d.Includes, func(i Include) bool { return i.BlueprintID == named.ID }):
		return Plan{}, Problems{"it would replace " + components.Quote(named.Name) + " and also include it, which is a cycle: save it under another name"}
	default:
		plan.Outcome, plan.Design.ID = components.DesignReplaced, named.ID
		plan.Growth -= named.Bytes()
	}
	if plan.Outcome != components.DesignReplaced && len(own) >= maxDesigns {
		return Plan{}, TooMany(maxDesigns)
	}
	plan.Changed = []*Design{plan.Design}
	for _, other := range own {
		if hasName(other) && other.ID != plan.Design.ID {
			old := other.as(other.ID, author)
			old.Superseded = true
			plan.Changed = append(plan.Changed, old)
		}
	}
	return plan, nil
}

// TooMany refuses a design that would be one over the limit.
func TooMany(maxDesigns int) error {
	return refuse(ErrLimit, "Another design would be over MaxDesignsPerPlayer (%d). Delete one that nothing is built from.", maxDesigns)
}

func (c *Catalogue) withDigest(digest Digest, author components.OwnerID) *Design {
	for _, owner := range [...]components.OwnerID{author, {}} {
		for _, d := range c.byAuthor[owner] {
			if d.Digest() == digest {
				return d
			}
		}
	}
	return nil
}

// as returns the same design under another id and author. The two share one model and digest.
func (d *Design) as(id components.BlueprintID, author components.OwnerID) *Design {
	same := d.content()
	same.ID, same.Name, same.Author, same.origin = id, d.Name, author, cmp.Or(d.origin, d)
	return same
}

// CheckDelete returns nil if the author may delete a design now. Its error is ErrNotFound, ErrForbidden or ErrInUse.
func (c *Catalogue) CheckDelete(id components.BlueprintID, author components.OwnerID, builtFrom func(components.BlueprintID) bool) error {
	d, exists := c.byID[id]
	switch {
	case !exists:
		return refuse(ErrNotFound, "There is no design with the id %v.", id)
	case d.Author.IsWorld():
		return refuse(ErrForbidden, "%s belongs to the world, and cannot be deleted.", components.Quote(d.Name))
	case d.Author != author:
		return refuse(ErrForbidden, "%s is somebody else's design, and only its author can delete it.", components.Quote(d.Name))
	case len(c.includers[id]) > 0:
		return refuse(ErrInUse, "%s is in use: the design %s includes it.", components.Quote(d.Name), components.Quote(c.includers[id][0].Name))
	case builtFrom(id):
		return refuse(ErrInUse, "%s is in use: something is built from it.", components.Quote(d.Name))
	}
	return nil
}
