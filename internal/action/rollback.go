package action

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
)

// Rollback is the undoing of one player's deeds, newest first. Each deed is one action, which marks it as undone in
// the same batch, so a rollback that is interrupted or repeated does nothing twice.
//
// No item is made or lost. What a thing holds goes to its owner when it comes down, as ever. So one that is put back
// has only what was discarded with it. What felling gave is taken back, as far as the player still carries it.
//
// Its actions are carried out in order: each [Rollback.Search], each [Rollback.Undo], and then [Rollback.Restarts].
type Rollback struct {
	Player components.PlayerID `json:"-"`
	DryRun bool                `json:"dryRun"`

	TakenDown int `json:"takenDown"`
	PutBack   int `json:"putBack"`
	Regrown   int `json:"regrown"`
	Released  int `json:"released"`
	Reshaped  int `json:"reshaped"`
	// These count deeds on what was somebody else's.
	ItemMoves     int `json:"itemMoves"`
	Placings      int `json:"placings"`
	Upgrades      int `json:"upgrades"`
	Renamings     int `json:"renamings"`
	FileChanges   int `json:"fileChanges"`
	ScriptChanges int `json:"scriptChanges"`
	// Left says what could not be undone, and why.
	Left     []string `json:"left"`
	Unlisted int      `json:"unlisted"`

	// A dry run leaves no trace in the world, so it keeps here what it would have made of each thing and each body.
	pieces  map[components.EntityID]piece
	holders map[holderKey]holder

	stashes  map[string][]components.EntityID // the player's own things, by each item that they hold
	short    map[holderKey]goods.Bundle       // what each should have been given back, and was not
	restarts map[components.EntityID]*restart
}

// put sets a key in a map that may not have been made yet.
func put[K comparable, V any](in *map[K]V, key K, value V) {
	if *in == nil {
		*in = map[K]V{}
	}
	(*in)[key] = value
}

func (r *Rollback) String() string {
	text := fmt.Sprintf("%d taken down, %d put back, %d regrown, %d claims released", r.TakenDown, r.PutBack, r.Regrown,
		r.Released)
	if r.Reshaped > 0 {
		text += fmt.Sprintf(", %d shapings of the ground taken back", r.Reshaped)
	}
	for _, undone := range []struct {
		count int
		what  string
	}{
		{r.ItemMoves, "moves of items"}, {r.Placings, "placings"}, {r.Upgrades, "upgrades"}, {r.Renamings, "renamings"},
		{r.FileChanges, "changes to files"}, {r.ScriptChanges, "starts and stops of scripts"},
	} {
		if undone.count > 0 {
			text += fmt.Sprintf(", %d %s taken back", undone.count, undone.what)
		}
	}
	if r.DryRun {
		text = "a dry run, which changed nothing: " + text
	}
	for _, line := range r.Left {
		text += "\nleft: " + line
	}
	if r.Unlisted > 0 {
		text += fmt.Sprintf("\nand %d more were left", r.Unlisted)
	}
	return text
}

// guestDeeds are undone only where they were done to somebody else's thing.
var guestDeeds = []components.WorldEventKind{
	components.EventItemsHandled, components.EventEntityMoved, components.EventEntityUpgraded,
	components.EventEntityRenamed, components.EventEntityProgrammed, components.EventDeedUndone,
}

// Undoes reports whether a kind of event is one that a rollback undoes.
func Undoes(kind components.WorldEventKind) bool {
	return slices.Contains(guestDeeds, kind) || slices.Contains([]components.WorldEventKind{
		components.EventEntityBuilt, components.EventEntityDemolished, components.EventNaturalRemoved,
		components.EventLandClaimed, components.EventTerrainShaped, components.EventNaturalPlanted,
	}, kind)
}

func (r *Rollback) leave(event *history.Event, why string, figures ...any) Change {
	return func(*wire.Result) {
		const mostListed = 100
		if len(r.Left) == mostListed {
			r.Unlisted++
		} else {
			r.Left = append(r.Left, event.Summary+" "+fmt.Sprintf(why, figures...))
		}
	}
}

// counted is a change that a dry run only counts.
func (r *Rollback) counted(count *int, change Change) Change {
	return func(result *wire.Result) {
		if *count++; !r.DryRun {
			change(result)
		}
	}
}

// Undo returns the action that undoes one deed.
func (r *Rollback) Undo(event *history.Event) Action {
	undo := cmp.Or(event.Undo, &history.Undo{})
	if slices.Contains(guestDeeds, event.Kind) {
		if undo.Owner == nil {
			return always(nothing)
		}
		return func(c *Call) (Change, error) { return r.undoGuestDeed(c, event) }
	}
	return func(c *Call) (Change, error) {
		felled, err := c.felledIn(undo)
		change := Change(nothing)
		switch {
		case err != nil:
		case event.Kind == components.EventEntityBuilt:
			change, err = r.takeDown(c, event, undo.Built[0])
		case event.Kind == components.EventNaturalPlanted:
			change, err = r.unplant(c, undo.Built[0])
		case event.Kind == components.EventEntityDemolished:
			change, err = r.rebuild(c, event)
		case event.Kind == components.EventTerrainShaped:
			change, err = r.unshape(c, event)
		case event.Kind == components.EventLandClaimed:
			at := event.Position.Value
			if held := c.Claims.At(c.Grid.ChunkAt(at.X, at.Z)); held != nil && held.ID.String() == event.Subject {
				change = r.counted(&r.Released, c.evict(held))
			}
		case len(undo.Gained) > 0:
			change, err = r.confiscate(c, event)
		}
		return func(result *wire.Result) {
			change(result)
			for _, o := range felled {
				if c.Regrow(&o, r.DryRun) {
					r.Regrown++
				}
			}
			r.mark(c, event.ID)
		}, err
	}
}

func (r *Rollback) mark(c *Call, deed components.EventID) {
	if !r.DryRun {
		c.MarkUndone(deed, false)
	}
}

// undoGuestDeed undoes a deed on somebody else's thing. What a move or an upgrade felled has an event of its own.
func (r *Rollback) undoGuestDeed(c *Call, event *history.Event) (Change, error) {
	undo := r.changeBack
	if event.Undo.Items != nil {
		undo = r.returnItems
	}
	change, err := undo(c, event)
	return func(result *wire.Result) {
		change(result)
		if event.Undo.Scripts != nil {
			r.markLater(event)
		} else {
			r.mark(c, event.ID)
		}
	}, err
}

// changeBack undoes a deed on one thing, if that is still its owner's.
func (r *Rollback) changeBack(c *Call, event *history.Event) (Change, error) {
	id := subjectOf(event)
	p, err := r.piece(c, id)
	switch {
	case refusedAs(err, wire.NotFound):
		return r.leave(event, "It is no longer there."), nil
	case err != nil:
		return nil, err
	case p.Owner != *event.Undo.Owner:
		return r.leave(event, "It, %v, now belongs to %s.", id, c.NameOf(p.Owner)), nil
	case event.Undo.Move != nil:
		return r.moveBack(c, event, p)
	case !event.Undo.Upgraded.IsZero():
		return r.downgrade(c, event, p)
	case event.Undo.Rename != nil:
		return r.renameBack(c, event, p), nil
	case p.files == nil:
		return r.leave(event, "It no longer has a computer."), nil
	case event.Undo.Scripts != nil:
		return r.undoScripts(c, event, p), nil
	}
	return r.restoreFile(c, event, p), nil
}

// subjectOf returns the thing that a deed was done to.
func subjectOf(event *history.Event) (id components.EntityID) {
	_ = id.UnmarshalText([]byte(event.Subject)) // anything else leaves it zero, which is never found
	return id
}

func (r *Rollback) takeDown(c *Call, event *history.Event, root components.EntityID) (Change, error) {
	pieces, err := c.composite(root, components.PermitNone)
	switch _, putBack := r.pieces[root]; {
	case refusedAs(err, wire.NotFound) && putBack:
		return r.counted(&r.TakenDown, nothing), nil
	case refusedAs(err, wire.NotFound):
		return nothing, nil
	case err != nil:
		return nil, err
	}
	owner := c.Identities.Get(pieces[0]).Owner
	if c.OwningPlayer(owner) != r.Player && owner.Kind != components.OwnerGroup {
		return r.leave(event, "It, %v, now belongs to %s.", root, c.NameOf(owner)), nil
	}
	raze, err := c.raze(pieces)
	return r.counted(&r.TakenDown, raze), err
}

func (r *Rollback) rebuild(c *Call, event *history.Event) (_ Change, err error) {
	docs, err := c.demolished(event.Undo)
	if errors.Is(err, errStanding) { // its demolisher has just undone that
		return nothing, nil
	} else if err != nil {
		return nil, err
	}
	for i := range docs {
		if _, exists := c.Designs.Get(docs[i].BlueprintID); !exists {
			return r.leave(event, "Its design has since been deleted."), nil
		}
		err = graver(err, c.Need(geom.Around(docs[i].Components.Transform.Position, c.ChunkSize()/2), nil))
	}
	if len(c.Designs.Pieces(docs[0].BlueprintID)) != len(docs) {
		return r.leave(event, "Its design has since been replaced."), nil
	}
	owner := docs[0].Owner
	if owner.Kind == components.OwnerAgent && c.Agents.ByOwner(owner) == nil {
		return r.leave(event, "The agent that owned it has since been removed."), nil
	}
	if owner.Kind == components.OwnerGroup && c.PlayerGroups.ByOwner(owner) == nil {
		return r.leave(event, "The group that owned it has since been disbanded."), nil
	}
	for i := range docs {
		set := &docs[i].Components
		c.bringToRest(set)
		if set.Inventory != nil {
			set.Inventory.Stacks = nil
		}
	}
	discarded := stow(docs, event.Undo.Discarded)
	return r.remade(c, &r.PutBack, docs, event.Undo.Machines, func(*wire.Result) {
		for i := range docs {
			c.Create(&docs[i])
		}
		c.Owe(c.OwningPlayer(owner), discarded)
		for _, kept := range event.Undo.Machines {
			c.revive(kept)
		}
		c.moderate(history.Event{Subject: event.Subject, Position: event.Position}, "put back %s",
			components.Quote(docs[0].Name))
	}), err
}

// stow puts items into some pieces that are yet to be made, and returns those that do not fit.
func stow(docs []components.Entity, items goods.Bundle) goods.Bundle {
	for i := range docs {
		if stock := docs[i].Components.Inventory; stock != nil {
			*stock, items = goods.Fill(*stock, items)
		}
	}
	return items
}
