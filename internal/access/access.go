// Package access decides who may do what, for every door, script and agent. It is handed plain facts, and touches
// no world.
package access

import (
	"slices"

	"github.com/throng/throng/components"
)

const (
	// Grantable is what an owner can give away. None of it lets the receiver give anything further.
	Grantable = components.PermitAll &^ (components.PermitTransfer | components.PermitControl)
	// passing is the most that a claim gives over a body, or over a thing that is not its holder's.
	passing = components.PermitInspect | components.PermitUse
)

// Party is an owner or an actor, with the player who answers for it. As an actor, the zero Party is anonymous.
type Party struct {
	components.OwnerID
	Player components.PlayerID
	Roster Roster
}

// Holds reports whether an actor has an owner's rights: it is that owner, that agent's player, or an admin of that
// group. Nobody holds what is the world's.
func (actor Party) Holds(owner Party) bool {
	return actor.answersFor(owner) || actor.RoleIn(owner.OwnerID) >= components.RoleAdmin
}

func (actor Party) answersFor(owner Party) bool {
	return !actor.IsWorld() && (actor.OwnerID == owner.OwnerID ||
		actor.Kind == components.OwnerPlayer && actor.Player == owner.Player)
}

// Property is a thing or a claim: whose it is, and what they let others do.
type Property struct {
	Owner Party
	components.Ownership
}

// Subject is what rights are asked about.
type Subject struct {
	Thing *Property // nil for the ground itself
	Body  bool
	Claim *Property // nil on unclaimed land
}

// Rights returns what an actor may do with a subject.
func Rights(actor Party, subject Subject) components.Permission {
	thing, claim := subject.Thing, subject.Claim
	switch {
	case thing == nil && claim == nil && actor.IsWorld():
		return components.PermitUse
	case thing == nil && claim == nil:
		return components.PermitUse | components.PermitBuild | components.PermitDestroy
	case thing == nil && actor.Kind == components.OwnerAgent &&
		claim.Owner.OwnerID == components.PlayerOwner(actor.Player):
		return claim.given(actor) | components.PermitUse | components.PermitBuild
	case thing == nil && actor.Kind == components.OwnerAgent &&
		actor.playersRoleIn(claim.Owner.OwnerID) != components.RoleNone:
		return claim.given(actor) | components.PermitUse
	case thing == nil:
		return claim.given(actor)
	case claim == nil || thing.Sealed:
		return thing.given(actor)
	}
	reach := passing
	if !subject.Body && claim.Owner.answersFor(thing.Owner) {
		reach = Grantable
	}
	return thing.given(actor) | claim.given(actor)&reach
}

func (p *Property) given(actor Party) components.Permission {
	if actor.Holds(p.Owner) {
		return components.PermitAll
	}
	if actor.IsWorld() {
		return p.Public
	}
	given := p.Public
	if actor.RoleIn(p.Owner.OwnerID) != components.RoleNone {
		given |= Grantable
	}
	for i := range p.Grants {
		if g := &p.Grants[i]; g.To == actor.OwnerID || actor.RoleIn(g.To) != components.RoleNone {
			given |= g.Permissions
		}
	}
	return given
}

func (p *Property) grantTo(who components.OwnerID) int {
	return slices.IndexFunc(p.Grants, func(g components.Grant) bool { return g.To == who })
}

// Regranted returns the ownership with some of one grantee's permissions added and some taken away.
// It shares nothing with p.
func (p *Property) Regranted(to components.OwnerID, add, remove components.Permission) components.Ownership {
	next := p.Ownership
	next.Grants = slices.Clone(p.Grants)
	i := p.grantTo(to)
	if i < 0 {
		i, next.Grants = len(next.Grants), append(next.Grants, components.Grant{To: to})
	}
	if next.Grants[i].Permissions =
		(next.Grants[i].Permissions | add) &^ remove; next.Grants[i].Permissions == components.PermitNone {
		next.Grants = slices.Delete(next.Grants, i, i+1)
	}
	return next
}

// Inspectors appends, once each, every player who could have Inspect on a thing, and perhaps others. It also says
// whether anybody at all could.
func Inspectors(players []components.PlayerID, subject Subject) (_ []components.PlayerID, anybody bool) {
	for _, p := range [...]*Property{subject.Thing, subject.Claim} {
		if p == nil {
			continue
		}
		if anybody = p.Public.Has(components.PermitInspect); anybody {
			break
		}
		if players = append(players, p.Owner.Player); p.Owner.Kind == components.OwnerGroup {
			players = p.Owner.Roster.appendPlayers(players, p.Owner.OwnerID)
		}
		for _, grant := range p.Grants {
			players = p.Owner.Roster.appendPlayers(players, grant.To)
		}
	}
	slices.SortFunc(players, components.PlayerID.Compare)
	return slices.Compact(players), anybody
}
