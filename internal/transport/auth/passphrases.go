package auth

import (
	"cmp"
	"context"
	"time"

	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
)

const (
	// maxHashing leaves the tick a core.
	maxHashing = 1
	// hashingPatience is how long a caller waits for a turn.
	hashingPatience = 5 * time.Second
	// maxNamesakes is how many accounts one guess is tried against.
	maxNamesakes = 4
)

// Hashings is how often an address may have a passphrase hashed, rightly or wrongly.
var Hashings = ratelimit.Rate{Name: "PassphrasesPerMinute", Count: 30, Per: time.Minute, Burst: 30}

// inTurn runs a job that hashes.
func (g *Authenticator) inTurn(ctx context.Context, visitor action.Caller, job func() error) error {
	if err := g.hashings.Take(visitor.Address, g.loop.WallTime()); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, hashingPatience)
	defer cancel()
	select {
	case g.hashing <- struct{}{}:
		defer func() { <-g.hashing }()
		return job()
	case <-ctx.Done():
		return &wire.Refusal{
			Code: wire.Unavailable, Sentence: "Too many passphrases are waiting to be checked.", RetryAfter: hashingPatience,
		}
	}
}

// guess returns the first of some accounts that has a passphrase. Each try is judged and counted within its turn, so
// that many at once get no more than one after another.
func (g *Authenticator) guess(
	ctx context.Context, visitor action.Caller, text string, wrong error, among ...*account.Account,
) (found *account.Account, err error) {
	err = g.inTurn(ctx, visitor, func() error {
		if err := g.failures.Check(visitor.Address, g.loop.WallTime()); err != nil {
			return err
		}
		for i, a := range among {
			g.hashings.Charge(visitor.Address, min(i, 1), g.loop.WallTime()) // the turn has paid for the first
			if a.Passphrase != nil && a.Passphrase.Matches(text) {
				found = a
				return nil
			}
		}
		g.failures.Charge(visitor.Address, 1, g.loop.WallTime())
		return wrong
	})
	return found, err
}

var (
	errWrongPassphrase = wire.Refuse(wire.Denied, "That login name and passphrase do not match an account.")
	errWrongOld        = wire.Refuse(wire.Denied, "That is not your current passphrase.")
)

// SetPassphrase gives an account a passphrase, in place of any that it had. If the old one is given, it must be right.
func (g *Authenticator) SetPassphrase(ctx context.Context, s Session, text string, old *string) error {
	if err := account.CheckPassphrase(text); err != nil {
		return wire.AsRefusal(err, wire.Invalid)
	}
	if err := g.refresh(s); err != nil {
		return err
	}
	if a := g.loop.World.Accounts.ByID(s.Player); old != nil && a.Passphrase != nil {
		if _, err := g.guess(ctx, s.Caller, *old, errWrongOld, a); err != nil {
			return err
		}
	}
	var kept *account.Passphrase
	if err := g.inTurn(ctx, s.Caller, func() error { kept = account.NewPassphrase(text); return nil }); err != nil {
		return err
	}
	return g.amend(ctx, s.Caller, s.Player, func(a *account.Account) error {
		a.Passphrase = kept
		return signedIn(a, s.Device)
	})
}

// SignInByPassphrase mints a token for a new device. A traveller may give the name that they have at home.
func (g *Authenticator) SignInByPassphrase(
	ctx context.Context, visitor action.Caller, loginName, text string,
) (s Session, secret string, err error) {
	now := g.loop.WallTime()
	if err := cmp.Or(g.hashings.Check(visitor.Address, now), g.failures.Check(visitor.Address, now)); err != nil {
		return s, "", err
	}
	among := g.loop.World.Namesakes(loginName)
	among = among[:min(len(among), maxNamesakes)]
	for i, a := range among {
		if g.loop.Link != nil {
			g.loop.Link.Refresh(a.ID)
			among[i] = g.loop.World.Accounts.ByID(a.ID)
		}
	}
	found, err := g.guess(ctx, visitor, text, errWrongPassphrase, among...)
	if err != nil {
		return s, "", err
	}
	return g.mint(ctx, visitor, found, func(a *account.Account, _ *account.Token) error {
		if !a.Passphrase.Same(found.Passphrase) {
			return errWrongPassphrase
		}
		return nil
	})
}
