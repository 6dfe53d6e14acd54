package gate

import (
	"cmp"
	"context"
	"strings"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// redeem spends a ticket from another realm on a token for a new device. The body is in the world when it returns.
func (g *Gate) redeem(ctx context.Context, visitor action.Caller, ticket string) (s Session, secret string, err error) {
	if g.loop.Link == nil {
		return s, "", wire.ErrNotLinked
	}
	if err := g.failures.Check(visitor.Address, g.loop.WallTime()); err != nil {
		return s, "", err
	}
	player, ok := g.loop.Link.Redeem(strings.TrimSpace(ticket))
	if !ok {
		g.failures.Charge(visitor.Address, 1, g.loop.WallTime())
		return s, "", wire.Refuse(wire.Denied, "That ticket is wrong, used or expired. Sign in at the realm that you came from for another.")
	}
	a, entered := g.loop.World.Accounts.ByID(player), make(chan error, 1)
	go func() { entered <- g.enter(ctx, newSession(visitor, a, "")) }() // in the same tick as the token, not the next
	s, secret, err = g.mint(ctx, visitor, a, true)
	return s, secret, cmp.Or(err, <-entered)
}

// enter brings a player's body into the world, or says which realm has their character.
func (g *Gate) enter(ctx context.Context, s Session) error {
	if g.loop.Link != nil && g.loop.World.Frozen(s.Player) != nil {
		if err := g.loop.Spend(s.Caller); err != nil {
			return err
		}
		if err := g.loop.Link.Follow(ctx, s.Player); err != nil {
			return err
		}
	}
	return g.loop.Await(ctx, s.Caller, action.Arrive())
}
