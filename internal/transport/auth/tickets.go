package auth

import (
	"cmp"
	"context"
	"strings"

	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// redeem spends a ticket from another realm on a token for its device. The body is in the world when it returns.
func (g *Authenticator) redeem(ctx context.Context, visitor action.Caller, ticket string) (s Session, secret string,
	err error) {
	if g.loop.Link == nil {
		return s, "", wire.ErrNotLinked
	}
	player, device, ok := g.loop.Link.Redeem(strings.TrimSpace(ticket))
	if !ok {
		if err := g.stale.Take(visitor.Address, g.loop.WallTime()); err != nil {
			return s, "", err
		}
		return s, "", wire.Refuse(wire.Denied,
			"That ticket is wrong, used or expired. Sign in at the realm that you came from for another.")
	}
	a, entered := g.loop.World.Accounts.ByID(player), make(chan error, 1)
	go func() { entered <- g.enter(ctx, newSession(visitor, a, device)) }() // in the same tick as the token
	s, secret, err = g.mint(ctx, visitor, a, func(a *account.Account, token *account.Token) error {
		if token.Ticketed = device == ""; token.Ticketed {
			return nil
		}
		if token.ID = device; !a.HasDevice(device) { // no exclusion, which would be about a token that the caller holds
			return wire.Refuse(wire.Denied, "That ticket is for a device that has been signed out.")
		}
		return nil
	})
	return s, secret, cmp.Or(err, <-entered)
}

// enter brings a player's body into the world, or says which realm has their character.
func (g *Authenticator) enter(ctx context.Context, s Session) error {
	if g.loop.Link != nil && g.loop.World.Stays.Frozen(s.Player) != nil {
		if err := g.loop.Spend(s.Caller); err != nil {
			return err
		}
		if err := g.loop.Link.Follow(ctx, s.Caller); err != nil {
			return err
		}
	}
	return g.loop.Await(ctx, s.Caller, action.Arrive())
}
