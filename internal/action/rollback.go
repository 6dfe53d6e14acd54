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
type Rollback struct {
	Player components.PlayerID `json:"-"`
	DryRun bool                `json:"dryRun"`

	TakenDown int `json:"takenDown"`
	PutBack   int `json:"putBack"`
	Regrown   int `json:"regrown"`
	Released  int `json:"released"`
	Reshaped  int `json:"reshaped"`
	// Left says what could not be undone, and why.
	Left     []string `json:"left"`
	Unlisted int      `json:"unlisted"`

	putBack map[components.EntityID]bool // by a dry run, which leaves no trace of them in the world
}

func (r *Rollback) String() string {
	text := fmt.Sprintf("%d taken down, %d put back, %d regrown, %d claims released", r.TakenDown, r.PutBack, r.Regrown,
		r.Released)
	if r.Reshaped > 0 {
		text += fmt.Sprintf(", %d shapings of the ground taken back", r.Reshaped)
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

// Undoes reports whether a kind of event is one that a rollback undoes.
func Undoes(kind components.WorldEventKind) bool {
	return slices.Contains([]components.WorldEventKind{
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
			if !r.DryRun {
				c.MarkUndone(event.ID, false)
			}
		}, err
	}
}

func (r *Rollback) takeDown(c *Call, event *history.Event, root components.EntityID) (Change, error) {
	pieces, err := c.composite(root, components.PermitNone)
	switch {
	case refusedAs(err, wire.NotFound) && r.putBack[root]:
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
	if r.DryRun && err == nil {
		if r.putBack == nil {
			r.putBack = map[components.EntityID]bool{}
		}
		r.putBack[docs[0].ID] = true
	}
	return r.counted(&r.PutBack, func(*wire.Result) {
		discarded := goods.Bundle(event.Undo.Discarded)
		for i := range docs {
			set := &docs[i].Components
			c.bringToRest(set)
			if set.Inventory != nil {
				*set.Inventory, discarded = goods.Fill(components.Inventory{Slots: set.Inventory.Slots}, discarded)
			}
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

func (r *Rollback) confiscate(c *Call, event *history.Event) (Change, error) {
	pockets, replace, err := c.pocketsOf(event.Actor, r.Player)
	if err != nil {
		return nil, err
	}
	carried, taken, missing := goods.Bundle{}, goods.Bundle{}, goods.Bundle{}
	carried.Collect(&pockets)
	for item, count := range event.Undo.Gained {
		if carried[item] > 0 {
			taken[item] = min(count, carried[item])
		}
		if count > carried[item] {
			missing[item] = count - carried[item]
		}
	}
	pockets, err = goods.Trade(pockets, taken, nil)
	return func(result *wire.Result) {
		if len(missing) > 0 {
			r.leave(event, "The %v that it gave is no longer carried.", missing)(result)
		}
		if !r.DryRun {
			replace(pockets)
		}
	}, err
}
