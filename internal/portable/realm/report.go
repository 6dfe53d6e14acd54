package realm

import (
	"fmt"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable/store"
)

func (e Exported) String() string {
	text := e.Summary.String()
	if !e.ForkedFrom.IsZero() {
		text += fmt.Sprintf("\nthis is a new character: the account arrived as %v, which this store lacks"+
			"\nif that one was imported, export into a store that has it to continue it", e.ForkedFrom)
	}
	for _, r := range e.Reused {
		text += fmt.Sprintf("\n%s: slot %d of %v held another item, and now holds %s", r.Answer, r.Slot, r.Holder, r.Identity)
	}
	return text
}

func (i Imported) String() string {
	text := i.Summary.String()
	if i.Unchanged {
		return text + "\nthe realm already has this revision, as " + i.Login + ": nothing changed"
	}
	text += fmt.Sprintf("\n%s as %s: %d stacks, %d pets, %d designs",
		map[bool]string{true: "would be imported", false: "imported"}[i.DryRun], i.Login, i.Items, i.Pets, i.Designs)
	if i.Diverged {
		text += "\nthis revision does not descend from the realm's copy, so it may lack what that had"
	}
	if i.Left != "" {
		text += "\nit leaves the account " + i.Left
	}
	for _, r := range i.Renamed {
		text += fmt.Sprintf("\nthe name %s is taken, so that design is %s", components.Quote(r.From), components.Quote(r.To))
	}
	for _, coin := range i.LocalCoins {
		text += "\nthe coin " + coin + " names no realm, so here it is the coin of this realm's login of that name"
	}
	for _, path := range i.Saved {
		text += "\nwhat it replaced is saved in " + path
	}
	return text
}

// Recovered is the imports that have just been committed or aborted, and all that need attention.
type Recovered struct {
	Settled       []store.Entry `json:"settled"`
	NeedAttention []store.Entry `json:"needAttention"`
}

func (r Recovered) String() string {
	return store.Lines(slices.Concat(r.Settled, r.NeedAttention), "no import was cut off")
}
