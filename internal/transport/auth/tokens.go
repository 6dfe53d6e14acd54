package auth

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// errSignedOut refuses a device that was signed in, and is no longer.
var errSignedOut = wire.SignedOut.Refuse("This device has been signed out.")

func signedIn(a *account.Account, device string) error {
	if !a.HasDevice(device) {
		return errSignedOut
	}
	return nil
}

// check refuses a session whose device is signed out, or whose player is banned.
func (g *Authenticator) check(s Session) error {
	a := g.loop.World.Accounts.ByID(s.Player)
	return cmp.Or(signedIn(a, s.Device), action.Admitted(a))
}

// Valid reports whether a session may go on.
func (g *Authenticator) Valid(s Session) bool { return g.check(s) == nil }

// WhyEnded words the end of a session that was attended. One that is still valid was dismissed.
func (g *Authenticator) WhyEnded(s Session) *wire.Refusal {
	return wire.AsRefusal(cmp.Or[error](g.check(s), wire.Kicked.Refuse(KickSentence+".")), wire.Denied)
}

// KickSentence starts what a dismissed player is told.
const KickSentence = "The operator has closed this connection"

// refresh checks a traveller's session against what the other realms know.
func (g *Authenticator) refresh(s Session) error {
	if g.loop.Link == nil || g.loop.World.Stays.OfPlayer(s.Player) == nil {
		return nil
	}
	if err := g.loop.Spend(s.Caller); err != nil {
		return err
	}
	g.loop.Link.Refresh(s.Player)
	return g.check(s)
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
func (g *Authenticator) Attend(s Session, end func()) (leave func()) {
	a, one := &g.attendance, &attendee{s, end}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byPlayer[s.Player] = append(a.byPlayer[s.Player], one); !g.Valid(s) {
		end()
	}
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.byPlayer[s.Player] = slices.DeleteFunc(a.byPlayer[s.Player], func(other *attendee) bool {
			return other == one
		}); len(a.byPlayer[s.Player]) == 0 {
			delete(a.byPlayer, s.Player)
		}
	}
}

// endRevoked ends a player's sessions that are no longer valid.
func (g *Authenticator) endRevoked(player components.PlayerID) {
	g.attendance.mu.Lock()
	defer g.attendance.mu.Unlock()
	for _, one := range g.attendance.byPlayer[player] {
		if !g.Valid(one.Session) {
			one.end()
		}
	}
}

// change is the one way in which an account's ways in are changed: durably, in every linked realm, and with an end to
// the sessions that it shuts out. It does not bring the player's body into the world.
func (g *Authenticator) change(
	ctx context.Context, by action.Caller, player components.PlayerID, edit func(*account.Account) error,
) (shared bool, err error) {
	apply := func() error {
		defer g.endRevoked(player)
		// A caller who hangs up must not leave a revoked token's connections open.
		return g.loop.Await(context.WithoutCancel(ctx), by, action.Amend(player, edit))
	}
	if g.loop.Link == nil {
		return true, apply()
	}
	return g.loop.Link.Amend(player, apply)
}

// amend is a change at the player's expense.
func (g *Authenticator) amend(
	ctx context.Context, visitor action.Caller, player components.PlayerID, edit func(*account.Account) error,
) error {
	if err := g.loop.Spend(action.Caller{Player: player}); err != nil {
		return err
	}
	_, err := g.change(ctx, action.Caller{Address: visitor.Address}, player, edit)
	return err
}

// mint gives an account a token, which is for a new device unless entitle names another. That is shown the account as
// it is by then, and may refuse.
func (g *Authenticator) mint(
	ctx context.Context, visitor action.Caller, a *account.Account, entitle func(*account.Account, *account.Token) error,
) (s Session, secret string, err error) {
	if err := action.Admitted(a); err != nil {
		return s, "", err
	}
	secret, token := account.NewToken(g.loop.WallTime())
	err = g.amend(ctx, visitor, a.ID, func(a *account.Account) error {
		if err := entitle(a, &token); err != nil {
			return err
		}
		a.AddToken(token)
		return nil
	})
	return newSession(visitor, a, token.ID), secret, err
}

// Revoke signs one device out, or with no id every device but the session's own.
func (g *Authenticator) Revoke(ctx context.Context, s Session, id string) error {
	return g.amend(ctx, s.Caller, s.Player, func(a *account.Account) error {
		if err := signedIn(a, s.Device); err != nil {
			return err
		}
		keys := a.Keyring()
		keys.Devices = slices.DeleteFunc(keys.Devices, func(d account.Device) bool {
			return d.ID == id || id == "" && d.ID != s.Device
		})
		switch {
		case id != "" && !a.HasDevice(id):
			return wire.Refuse(wire.NotFound, "You have no token with the id %s.", components.Quote(id))
		case keys.Locked():
			return wire.Refuse(wire.Conflict, "That is your only way in. Set a passphrase first.")
		}
		a.SetKeyring(keys)
		return nil
	})
}

// Reset is the operator's. It leaves an account one new token and no passphrase, since whoever stole it may have set
// one. It reports whether the linked realms have been told yet.
func (g *Authenticator) Reset(ctx context.Context, player components.PlayerID) (secret string, shared bool, err error) {
	secret, token := account.NewToken(g.loop.WallTime())
	shared, err = g.change(ctx, action.Operator, player, func(a *account.Account) error {
		a.Reset(token)
		return nil
	})
	return secret, shared, err
}

// Standing is what a player has to lose here, and whether their character is in another realm.
func (g *Authenticator) Standing(ctx context.Context, s Session) (held action.Holdings, away bool, err error) {
	if err := g.loop.Spend(s.Caller); err != nil {
		return held, false, err
	}
	// The wait outlasts a caller who hangs up, since the tick writes the count.
	count := action.CountHoldings(s.Player, &held)
	err = g.loop.Await(context.WithoutCancel(ctx), action.Caller{Address: s.Address}, count)
	return held, g.loop.World.Stays.Frozen(s.Player) != nil, err
}

// Dismiss ends all that a player has open.
func (g *Authenticator) Dismiss(player components.PlayerID) {
	g.attendance.mu.Lock()
	defer g.attendance.mu.Unlock()
	for _, one := range g.attendance.byPlayer[player] {
		one.end()
	}
}
