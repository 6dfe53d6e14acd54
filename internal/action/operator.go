package action

import (
	"fmt"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// What the operator does needs no permission, and has no caller.

// moderate records what the operator has done. The history is public, so it holds no address and no reason.
func (c *Call) moderate(event history.Event, summary string, figures ...any) {
	event.Kind, event.Summary = components.EventModerated, "The operator "+fmt.Sprintf(summary, figures...)+"."
	c.Record(event)
}

// Sanction changes an account, and records that as a verb such as "banned".
func Sanction(player components.PlayerID, verb string, edit func(*account.Account)) Action {
	return func(c *Call) (Change, error) {
		changed := *c.Accounts.ByID(player)
		edit(&changed)
		return func(*wire.Result) {
			c.PutAccount(&changed)
			c.moderate(history.Event{Subject: player.String()}, "%s %s", verb, changed.LoginName)
		}, nil
	}
}

// Decide changes the world's policy. The edit may refuse.
func Decide(edit func(*world.Policy) error) Action {
	return func(c *Call) (Change, error) {
		policy := c.Policy()
		policy.Banned = slices.Clone(policy.Banned)
		err := edit(&policy)
		return func(*wire.Result) { c.SetPolicy(policy) }, err
	}
}

// Proclaim says a line to everybody, in the name that no player may have.
func Proclaim(text string) Action {
	return func(c *Call) (Change, error) {
		line, err := chat.Line(text, &c.Config.Chat)
		return func(*wire.Result) {
			c.Announce(world.Notice{Message: &wire.Chat{
				ID: c.NewGUID(), FromName: c.NameOf(components.OwnerID{}), Text: line, Ticks: c.Now(),
			}})
		}, invalid(err)
	}
}

// Raze demolishes anybody's thing.
func Raze(id components.EntityID) Action {
	return func(c *Call) (Change, error) {
		pieces, err := c.built(id, components.PermitNone, "demolished")
		if err != nil {
			return nil, err
		}
		return c.raze(pieces)
	}
}

// raze gives what a thing holds to its owner, and keeps for them whatever does not fit.
func (c *Call) raze(pieces []ecs.Entity) (Change, error) {
	owner := c.Identities.Get(pieces[0]).Owner
	left, bequeath, err := c.bequest(pieces[0], owner, c.contents(pieces), true)
	return func(*wire.Result) {
		c.moderate(c.about(0, pieces[0]), "took down a thing of %s", c.NameOf(owner))
		for _, piece := range pieces {
			c.Destroy(piece)
		}
		bequeath()
		c.Owe(c.OwningPlayer(owner), left)
	}, err
}

// Evict releases anybody's claim that covers a place.
func Evict(place *wire.Place) Action {
	return func(c *Call) (Change, error) {
		at, err := Locate(c.World, "The place", place)
		if err != nil {
			return nil, err
		}
		chunk := c.Grid.ChunkAt(at.X, at.Z)
		held := c.Claims.At(chunk)
		if held == nil || held.Owner.IsWorld() {
			return nil, wire.Refuse(wire.NotFound, "No player or agent has claimed chunk (%d, %d).", chunk.X, chunk.Z)
		}
		return c.evict(held), nil
	}
}

func (c *Call) evict(held *world.Claim) Change {
	return func(*wire.Result) {
		c.ReleaseClaim(held)
		c.moderate(c.aboutClaim(0, held), "released %s of %s", countChunks(held), c.NameOf(held.Owner))
	}
}

// HideDesign puts a blank in the place of a player's design. Given the design as it was, it puts that back.
func HideDesign(id components.BlueprintID, original *design.Design) Action {
	return func(c *Call) (Change, error) {
		d, err := findDesign(c.World, id)
		switch {
		case err != nil:
			return nil, err
		case d.Author.IsWorld():
			return nil, wire.Refuse(wire.Forbidden, "%s is one of the world's own designs.", components.Quote(d.Name))
		case original != nil:
			return func(*wire.Result) { c.ShowDesign(original) }, nil
		case d.Hidden:
			return nil, wire.Refuse(wire.Conflict, "That design is hidden already.")
		}
		return func(*wire.Result) {
			c.HideDesign(d)
			c.moderate(history.Event{Subject: id.String()}, "hid a design of %s", c.NameOf(d.Author))
		}, nil
	}
}
