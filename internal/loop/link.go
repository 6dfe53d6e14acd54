package loop

import (
	"context"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// Link is the other realms, as the transports see them. Nothing of it is called on the tick.
type Link interface {
	// Travel takes a player's character to a realm. It does not block.
	Travel(caller action.Caller, realm string, done func(wire.Onward, error))
	// Follow returns nil if a player's character may act here. Otherwise its refusal says where that is, with a ticket
	// for the caller's device if one can be had.
	Follow(ctx context.Context, caller action.Caller) error
	// Redeem spends a ticket. One that a realm on an earlier release asked for names no device.
	Redeem(ticket string) (player components.PlayerID, device string, ok bool)
	// Refresh brings an account's ways in up to date with the other realms', if they can be reached.
	Refresh(player components.PlayerID)
	// Amend runs a change to an account's ways in, and shares it with the other realms: now, or else once it can.
	Amend(player components.PlayerID, change func() error) (shared bool, err error)
	// OnKeyring has a function called after another realm has changed an account's ways in.
	OnKeyring(changed func(components.PlayerID))
	// Reclaim declares a realm gone for good, brings its characters to this one, and says what came of each.
	Reclaim(ctx context.Context, realm string) (report string, err error)
	Realms() wire.Realms
	// HostFault returns a refusal while this realm's embedded NATS cannot write.
	HostFault() error
}

// HostFault is that of the link, if there is one.
func (l *Loop) HostFault() error {
	if l.Link == nil {
		return nil
	}
	return l.Link.HostFault()
}

// Realms lists the linked realms, if there are any.
func (l *Loop) Realms() wire.Realms {
	if l.Link == nil {
		return wire.Realms{}
	}
	return l.Link.Realms()
}

// travel reports whether a request is a journey, which takes many ticks and so is no single action, and starts it.
func (l *Loop) travel(caller action.Caller, asked wire.Action, reply Reply) bool {
	journey, is := asked.(*wire.Travel)
	if !is || l.Link == nil || caller.Player.IsZero() {
		return false
	}
	l.Link.Travel(caller, journey.Realm, func(onward wire.Onward, err error) {
		if err != nil {
			reply(l.refuse(err))
		} else {
			reply(wire.Result{Success: true, Ticks: l.Now(), Details: wire.Details{Onward: onward}})
		}
	})
	return true
}
