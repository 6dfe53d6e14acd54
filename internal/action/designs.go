package action

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// DesignsPerPage is the length of a page of the catalogue.
const DesignsPerPage = 100

// supersededBytesPerAction is how much of a design that is superseded costs one more action: it is encoded on the tick.
const supersededBytesPerAction = 128 << 10

// maxReplaces bounds a list that is searched on the tick.
const maxReplaces = 16

func listDesigns(w *world.World, r *wire.ListBlueprints) (Action, error) {
	if utf8.RuneCountInString(r.Search) > components.MaxNameLength {
		return nil, wire.Refuse(wire.OverLimit, "Search is over MaxNameLength (%d).", components.MaxNameLength)
	}
	// In the queue, so that it sees what the same caller has just saved.
	return always(func(result *wire.Result) {
		page, next := w.Designs.List(components.CleanLine(r.Search), r.After, DesignsPerPage)
		result.Designs, result.Next = make([]wire.DesignSummary, len(page)), next
		for i, d := range page {
			result.Designs[i] = wire.DesignSummary{
				ID: d.ID, Name: d.Name, EntityType: d.EntityType, Author: d.Author, Superseded: d.Superseded,
			}
			if !d.Author.IsWorld() {
				result.Designs[i].AuthorName = w.NameOf(d.Author)
			}
		}
	}), nil
}

func findDesign(w *world.World, id components.BlueprintID) (*design.Design, error) {
	if id.IsZero() {
		return nil, wire.Refuse(wire.Invalid, "BlueprintId is missing: give a design's id.")
	}
	d, ok := w.Designs.Get(id)
	if !ok {
		return nil, wire.Refuse(wire.NotFound, "There is no design %v.", id)
	}
	return d, nil
}

func getDesign(c *Call, r *wire.GetBlueprint) (Change, error) {
	d, err := findDesign(c.World, r.BlueprintID)
	return func(result *wire.Result) { result.Blueprint, result.Version = d, d.Version() }, err
}

func prepareDesign(w *world.World, r *wire.CreateBlueprint) (Action, error) {
	if r.Design == nil {
		return nil, wire.Refuse(wire.Invalid, "Design is missing: give one with a Name and some Parts.")
	}
	if len(r.Replaces) > maxReplaces {
		return nil, wire.Refuse(wire.OverLimit, "Replaces lists more than %d versions.", maxReplaces)
	}
	draft, problems := design.Admit(r.Design, r.Spelling, design.LimitsOf(&w.Config), w.Designs)
	if problems != nil {
		return nil, refuseDesign(problems)
	}
	draft.KeepName = r.KeepName
	if r.Wear {
		if err := design.CheckBody(draft.Design()); err != nil {
			return nil, refuseDesign(err)
		}
	}
	report := review.Whole(draft.Design())
	return func(c *Call) (Change, error) { return saveDesign(c, r, draft, report) }, nil
}

// preparePatch changes a design off the tick, and then saves it unless anything that it was made from has changed.
func preparePatch(w *world.World, r *wire.PatchBlueprint) (Action, error) {
	base, err := findDesign(w, r.BlueprintID)
	if err != nil {
		return nil, err
	}
	if r.Patch == nil {
		return nil, wire.Refuse(wire.Invalid, "Patch is missing: give one with Change, Add or Remove.")
	}
	draft, problems := design.AdmitPatch(base, r.Patch, r.Spelling, design.LimitsOf(&w.Config), w.Designs)
	if problems != nil {
		return nil, refuseDesign(problems)
	}
	report := review.Whole(draft.Design())
	return func(c *Call) (Change, error) {
		now, err := findDesign(c.World, base.ID)
		if err != nil {
			return nil, err
		}
		if now.Version() != base.Version() || now.Name != base.Name {
			return nil, wire.Refuse(wire.Conflict, "%s was changed meanwhile, so this patch was not made. Send it again.",
				components.Quote(base.Name))
		}
		change, err := saveDesign(c, &wire.CreateBlueprint{Replaces: []string{base.Version()}}, draft, report)
		if refusal, ok := errors.AsType[*wire.Refusal](err); ok && refusal.Displaced != nil {
			other := refusal.Displaced[0]
			refusal.Sentence = fmt.Sprintf("The name %s is now that of your design %v, whose changes would be lost. Patch "+
				"that one, or give this another name.", components.Quote(other.Name), other.ID)
		}
		return change, err
	}, nil
}

// checkDisplaced refuses a save that would displace a design whose version is not listed. With no list, any may be.
func checkDisplaced(displaced []*design.Design, versions []string) error {
	var unlisted []wire.DisplacedDesign
	for _, d := range displaced {
		if versions != nil && !slices.Contains(versions, d.Version()) {
			unlisted = append(unlisted, wire.DisplacedDesign{ID: d.ID, Name: d.Name, Version: d.Version()})
		}
	}
	if unlisted == nil {
		return nil
	}
	refusal := wire.Refuse(wire.Conflict, "It would take the place of %s, whose version is not in Replaces.",
		components.Quote(unlisted[0].Name))
	refusal.Displaced = unlisted
	return refusal
}

func saveDesign(c *Call, r *wire.CreateBlueprint, draft *design.Draft, report review.Report) (Change, error) {
	limit := c.Config.Limits.MaxDesignsPerPlayer
	plan, err := c.Designs.PlanSave(draft, c.actor.OwnerID, c.NewGUID(), limit, c.BuiltFrom)
	if err == nil && plan.Adds && c.DesignsKept(c.actor.Player) >= limit {
		err = design.TooMany(limit)
	}
	if err != nil {
		return nil, refuseDesign(err)
	}
	if err := checkDisplaced(plan.Displaced, r.Replaces); err != nil {
		return nil, err
	}
	if err := c.designByteRoom(c.actor.Player, plan.Growth); err != nil {
		return nil, err
	}
	for _, d := range plan.Changed {
		if d.Superseded {
			c.Surcharge += d.Bytes() / supersededBytesPerAction
		}
	}
	return func(result *wire.Result) {
		saved := plan.Design
		result.Design = &wire.SavedDesign{
			ID: saved.ID, Name: saved.Name, Outcome: plan.Outcome, Findings: report.Findings, Floors: report.Floors,
		}
		result.Version = saved.Version()
		if asked := draft.Design().Name; asked != saved.Name {
			result.Design.NameAsked = asked
		}
		for _, d := range plan.Changed {
			if d == saved {
				c.PutDesignRow(d, draft.Row(d))
			} else {
				c.PutDesign(d)
			}
		}
		if r.Wear {
			c.Reshape(c.body, saved)
		}
		switch plan.Outcome {
		case components.DesignUnchanged:
		case components.DesignReplaced:
			c.Announce(world.Notice{Message: &wire.DesignUpdate{ID: saved.ID}})
		default:
			c.record(history.Event{Kind: components.EventDesignCreated, Subject: saved.ID.String()}, "designed %s",
				components.Quote(saved.Name))
		}
	}, nil
}

// designByteRoom is the rule of MaxDesignBytesPerPlayer. What does not add to a player's designs is never refused.
func (c *Call) designByteRoom(player components.PlayerID, more int) error {
	if limit, total := c.Config.Limits.MaxDesignBytesPerPlayer, c.DesignBytes(player)+more; more > 0 && total > limit {
		return wire.Refuse(wire.OverLimit, "The designs of %s would take %d bytes, which is over "+
			"MaxDesignBytesPerPlayer (%d). Delete one that nothing is built from.",
			c.NameOf(components.PlayerOwner(player)), total, limit)
	}
	return nil
}

func deleteDesign(c *Call, r *wire.DeleteBlueprint) (Change, error) {
	d, err := findDesign(c.World, r.BlueprintID)
	if err != nil {
		return nil, err
	}
	author := c.actor.OwnerID
	if c.actor.Holds(c.Party(d.Author)) {
		author = d.Author
	}
	if err := c.Designs.CheckDelete(d.ID, author, c.BuiltFrom); err != nil {
		return nil, refuseDesign(err)
	}
	return func(result *wire.Result) {
		c.DeleteDesign(d.ID)
		c.Announce(world.Notice{Message: &wire.DesignUpdate{ID: d.ID}})
		result.Design = &wire.SavedDesign{ID: d.ID, Name: d.Name, Outcome: components.DesignDeleted}
	}, nil
}

func setBody(c *Call, r *wire.SetBody) (Change, error) {
	d, err := findDesign(c.World, r.BlueprintID)
	if err != nil {
		return nil, err
	}
	if err := design.CheckBody(d); err != nil {
		return nil, refuseDesign(err)
	}
	return func(*wire.Result) { c.Reshape(c.body, d) }, nil
}

func refuseDesign(err error) error {
	code := wire.Invalid
	for kind, fitting := range map[error]wire.Code{
		design.ErrNotFound: wire.NotFound, design.ErrForbidden: wire.Forbidden, design.ErrLimit: wire.OverLimit,
		design.ErrInUse: wire.Conflict,
	} {
		if errors.Is(err, kind) {
			code = fitting
		}
	}
	refusal := wire.AsRefusal(err, code)
	refusal.Problems, _ = errors.AsType[design.Problems](err)
	return refusal
}
