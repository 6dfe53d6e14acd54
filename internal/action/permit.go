package action

import (
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// ReachMeters is how near a body must be to a thing's bounds to use it, or to move items in or out of it.
const ReachMeters = 8

// rights returns what the caller may do with a thing.
func (c *Call) rights(e ecs.Entity) components.Permission {
	return access.Rights(c.actor, c.Subject(e, new(access.Property)))
}

// thing finds an entity over which the caller has some permissions.
func (c *Call) thing(field string, id components.EntityID, want components.Permission) (ecs.Entity, error) {
	if id.IsZero() {
		return ecs.Entity{}, wire.Refuse(wire.Invalid, "%s is missing: give an entity's id.", field)
	}
	if err := c.refuseWild(id, want); err != nil {
		return ecs.Entity{}, err
	}
	e, err := c.Find(id, c.LoadLimiter)
	if err != nil {
		return e, err
	}
	return e, c.require(e, want)
}

func (c *Call) require(e ecs.Entity, want components.Permission) error {
	if lacking := want &^ c.rights(e); lacking != 0 {
		return wire.Refuse(wire.Forbidden, "That needs %v on %s, which you do not have.", lacking, c.name(e))
	}
	return nil
}

// composite finds every piece of the thing that an id is part of, root first. Permissions given on the root itself
// cover all of it; those that come from a claim, or are given on other pieces, must cover each piece.
func (c *Call) composite(id components.EntityID, want components.Permission) ([]ecs.Entity, error) {
	if err := c.refuseWild(id, want); err != nil {
		return nil, err
	}
	root, err := c.thing("Entity", id, components.PermitNone)
	if err != nil {
		return nil, err
	}
	pieces := []ecs.Entity{root}
	if group := c.Groups.Get(root); group != nil {
		if pieces[0], err = c.Find(group.Root, c.LoadLimiter); err != nil {
			return nil, err
		}
		for _, id := range c.Groups.Get(pieces[0]).Pieces {
			piece, failed := c.Find(id, c.LoadLimiter) // each is asked for, so that all load at once
			pieces, err = append(pieces, piece), graver(err, failed)
		}
	}
	if err != nil {
		return nil, err
	}
	direct := c.Subject(pieces[0], new(access.Property))
	if direct.Claim = nil; access.Rights(c.actor, direct).Has(want) {
		return pieces, nil
	}
	for _, piece := range pieces {
		if err := c.require(piece, want); err != nil {
			return nil, err
		}
	}
	return pieces, nil
}

// graver returns a refusal before a wait, and a wait before nil.
func graver(a, b error) error {
	if _, refused := a.(*wire.Refusal); refused || b == nil { //nolint:errorlint // never wrapped
		return a
	}
	return b
}

// requireLand refuses unless the caller has some permissions on a chunk.
func (c *Call) requireLand(chunk components.Chunk, want components.Permission) error {
	if lacking := want &^ access.Rights(c.actor, c.Claims.Subject(chunk)); lacking != 0 {
		return wire.Refuse(wire.Forbidden, "That needs %v on chunk (%d, %d), which is %s.", lacking, chunk.X, chunk.Z,
			c.whose(c.Claims.At(chunk).Owner))
	}
	return nil
}

func (c *Call) whose(claimant components.OwnerID) string {
	if claimant.IsWorld() {
		return "the world's common"
	}
	return "claimed by " + c.NameOf(claimant)
}

// within refuses unless a body can reach a thing.
func (c *Call) within(body, e ecs.Entity) error { return c.reaches(body, c.Box(e), c.name(e)) }

func (c *Call) reaches(body ecs.Entity, box geom.Box, name string) error {
	if meters := components.Round(box.Distance(c.Position(body))); meters > ReachMeters {
		return wire.Refuse(wire.OutOfReach, "%s is %v m from %s, which is over ReachMeters (%d).", c.name(body), meters, name,
			ReachMeters)
	}
	return nil
}

func (c *Call) isBody(e ecs.Entity) bool {
	return c.Identities.Get(e).Persistence == components.PersistenceCritical
}

// name is how a refusal speaks of a thing.
func (c *Call) name(e ecs.Entity) string { return components.Quote(c.Identities.Get(e).Name) }

// somebody returns the other player or the agent whom To names: by OwnerId, or in any letter case by login name or
// else by the name of one of the caller's own agents.
func (c *Call) somebody(to string) (owner components.OwnerID, err error) {
	to = strings.TrimSpace(to)
	known := false
	if a := c.Accounts.ByName(to); a != nil {
		owner, known = a.Owner(), true
	} else if owner.UnmarshalText([]byte(strings.ToLower(to))) == nil {
		agent := c.Agents.ByOwner(owner)
		known = agent != nil && !agent.Removed || owner.Kind == components.OwnerPlayer && c.Accounts.ByID(owner.ID) != nil
	} else if named := c.agentsNamed(to); len(named) > 1 {
		return owner, wire.Refuse(wire.Conflict, "You have %d agents named %s. Give the id of the one that you mean.",
			len(named), components.Quote(to))
	} else if len(named) == 1 {
		owner, known = named[0].Owner(), true
	}
	switch {
	case to == "":
		return owner, wire.Refuse(wire.Invalid, "To is missing: give a login name or an OwnerId.")
	case !known:
		return owner, wire.Refuse(wire.NotFound, "There is no player %s.", components.Quote(to))
	case owner == c.actor.OwnerID && c.Caller != (Caller{}): // a script is no caller, and may speak to its owner
		return owner, wire.Refuse(wire.Invalid, "To is yourself: name somebody else.")
	}
	return owner, nil
}

func (c *Call) agentsNamed(name string) []*world.Agent {
	return slices.DeleteFunc(c.Agents.OfPlayer(c.actor.Player), func(a *world.Agent) bool {
		return !strings.EqualFold(a.Name, name)
	})
}

// somebodyHere is somebody, who if a player must be in the world.
func (c *Call) somebodyHere(to string) (components.OwnerID, error) {
	owner, err := c.somebody(to)
	if _, here := c.BodyOf(owner.ID); err == nil && owner.Kind == components.OwnerPlayer && !here {
		err = wire.Refuse(wire.NotFound, "%s is away.", c.NameOf(owner))
	}
	return owner, err
}
