package world

import (
	"fmt"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
)

// holding is a claim, with what is often asked of it worked out.
type holding struct {
	*Claim
	property access.Property
	text     []byte
}

// OwningPlayer returns the player who answers for an owner, or zero if no player does.
func (w *World) OwningPlayer(owner components.OwnerID) components.PlayerID {
	if owner.Kind == components.OwnerPlayer {
		return owner.ID
	}
	if a := w.Agents.ByOwner(owner); a != nil {
		return a.Master
	}
	if g := w.PlayerGroups.ByOwner(owner); g != nil {
		return g.Payer
	}
	return components.PlayerID{}
}

// Party returns an owner as the rules of access know it. A group that has disbanded is its last owner.
func (w *World) Party(owner components.OwnerID) access.Party {
	if g := w.PlayerGroups.ByOwner(owner); g != nil && g.Disbanded() {
		owner = components.PlayerOwner(g.Payer)
	}
	return access.Party{OwnerID: owner, Player: w.OwningPlayer(owner), Roster: w.PlayerGroups.roster}
}

// NameOf returns what people call an owner. It is safe on any goroutine.
func (w *World) NameOf(owner components.OwnerID) string {
	if a := w.Accounts.ByID(owner.ID); a != nil && owner.Kind == components.OwnerPlayer {
		return a.LoginName
	}
	if a := w.Agents.ByOwner(owner); a != nil { // its name is free text, so it never stands alone
		return fmt.Sprintf("%s (%s's agent)", components.Quote(a.Name), w.NameOf(components.PlayerOwner(a.Master)))
	}
	switch g := w.PlayerGroups.ByOwner(owner); {
	case g != nil && g.Disbanded():
		return fmt.Sprintf("%s%s (disbanded by %s)", GroupPrefix, g.Name, w.NameOf(components.PlayerOwner(g.Payer)))
	case g != nil:
		return GroupPrefix + g.Name
	case owner.Kind == components.OwnerGroup:
		return "a disbanded group"
	}
	return owner.String()
}

func (w *World) property(owner components.OwnerID, ownership *components.Ownership) access.Property {
	p := access.Property{Owner: w.Party(owner)}
	if ownership != nil {
		p.Ownership = *ownership
	}
	return p
}

// Subject returns a chunk's ground as a subject of [access.Rights].
func (l *Claims) Subject(chunk components.Chunk) access.Subject {
	if h := l.byChunk[chunk]; h != nil {
		return access.Subject{Claim: &h.property}
	}
	return access.Subject{}
}

// RightsOf returns what somebody may do with a thing.
func (w *World) RightsOf(who components.OwnerID, e ecs.Entity) components.Permission {
	return access.Rights(w.Party(who), w.Subject(e, new(access.Property)))
}

// Subject returns a thing, on the ground where it now stands, as a subject of [access.Rights]. The subject points
// to thing, which it fills in.
func (w *World) Subject(e ecs.Entity, thing *access.Property) access.Subject {
	who := w.Identities.Get(e)
	chunk, _ := w.Grid.ChunkOf(e)
	*thing = w.property(who.Owner, w.Ownerships.Get(e))
	return access.Subject{
		Thing: thing, Body: who.Persistence == components.PersistenceCritical, Claim: w.Claims.Subject(chunk).Claim,
	}
}
