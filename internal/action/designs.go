package action

import (
	"unicode/utf8"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// DesignsPerPage is the length of a page of the catalogue.
const DesignsPerPage = 100

func listDesigns(w *world.World, r *wire.ListBlueprints) (Action, error) {
	if utf8.RuneCountInString(r.Search) > components.MaxNameLength {
		return nil, wire.Refuse(wire.OverLimit, "Search is over MaxNameLength (%d).", components.MaxNameLength)
	}
	// In the queue, so that it sees what the same caller has just saved.
	return answer(func(result *wire.Result) {
		page, next := w.Designs.List(components.CleanLine(r.Search), r.After, DesignsPerPage)
		result.Designs, result.Next = make([]wire.DesignSummary, len(page)), next
		for i, d := range page {
			result.Designs[i] = wire.DesignSummary{ID: d.ID, Name: d.Name, EntityType: d.EntityType, Author: d.Author}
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
