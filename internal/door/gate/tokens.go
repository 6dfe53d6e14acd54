package gate

import (
	"context"
	"slices"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// Valid reports whether a session's token is still one of its account's.
func (g *Gate) Valid(s Session) bool {
	a := g.loop.World.Accounts.ByID(s.Player)
	return a.Ban == nil && slices.ContainsFunc(a.Tokens, func(t account.Token) bool { return t.ID == s.TokenID })
}

// attendance is the sessions that last, and must be ended with their tokens.
type attendance struct {
	mu       sync.Mutex
	byPlayer map[components.PlayerID][]*attendee
}

type attendee struct {
	Session
	end func()
}

// Attend has end called if a session's token is taken away before leave is. It must not block.
func (g *Gate) Attend(s Session, end func()) (leave func()) {
	a, one := &g.attendance, &attendee{s, end}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byPlayer[s.Player] = append(a.byPlayer[s.Player], one); !g.Valid(s) {
		end()
	}
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.byPlayer[s.Player] = slices.DeleteFunc(a.byPlayer[s.Player], func(other *attendee) bool { return other == one }); len(a.byPlayer[s.Player]) == 0 {
			delete(a.byPlayer, s.Player)
		}
	}
}

// amend changes an account durably, and then ends the sessions of the tokens that it no longer has. It does not
// bring the player's body into the world.
func (g *Gate) amend(ctx context.Context, visitor action.Caller, player components.PlayerID, edit func(*account.Account) error) error {
	if err := g.loop.Spend(action.Caller{Player: player}); err != nil {
		return err
	}
	// A caller who hangs up must not leave a revoked token's connections open.
	err := g.loop.Await(context.WithoutCancel(ctx), action.Caller{Address: visitor.Address}, action.Amend(player, edit))
	g.attendance.mu.Lock()
	defer g.attendance.mu.Unlock()
	for _, one := range g.attendance.byPlayer[player] {
		if !g.Valid(one.Session) {
			one.end()
		}
	}
	return err
}

// mint gives an account a token for a new device. At the limit the oldest goes, so that a passphrase always gets in.
// Those given for tickets go first, so that travelling to and fro signs out no other device.
func (g *Gate) mint(ctx context.Context, visitor action.Caller, a *account.Account, ticketed bool) (s Session, secret string, err error) {
	if err := action.Admitted(a); err != nil {
		return s, "", err
	}
	secret, token := account.NewToken(g.loop.WallTime())
	return newSession(visitor, a, token.ID), secret, g.amend(ctx, visitor, a.ID, func(a *account.Account) error {
		if len(a.Tokens) >= account.MaxTokens {
			oldest := max(0, slices.IndexFunc(a.Tokens, func(t account.Token) bool { return t.Ticketed }))
			a.Tokens = slices.Delete(a.Tokens, oldest, oldest+1)
		}
		token.Ticketed = ticketed
		a.Tokens = append(a.Tokens, token)
		return nil
	})
}

// Revoke signs one device out, or with no id every device but the session's own.
func (g *Gate) Revoke(ctx context.Context, s Session, id string) error {
	return g.amend(ctx, s.Caller, s.Player, func(a *account.Account) error {
		had := len(a.Tokens)
		a.Tokens = slices.DeleteFunc(a.Tokens, func(t account.Token) bool { return t.ID == id || id == "" && t.ID != s.TokenID })
		switch {
		case id != "" && len(a.Tokens) == had:
			return wire.Refuse(wire.NotFound, "You have no token with the id %s.", components.Quote(id))
		case len(a.Tokens) == 0 && a.Passphrase == nil:
			return wire.Refuse(wire.Conflict, "That is your only way in. Set a passphrase first.")
		}
		return nil
	})
}

// Dismiss ends all that a player has open.
func (g *Gate) Dismiss(player components.PlayerID) {
	g.attendance.mu.Lock()
	defer g.attendance.mu.Unlock()
	for _, one := range g.attendance.byPlayer[player] {
		one.end()
	}
}
