package gate

import (
	"context"
	"time"

	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/ration"
	"github.com/throng/throng/internal/wire"
)

const (
	// maxHashing leaves the tick a core.
	maxHashing = 1
	// hashingPatience is how long a caller waits for a turn.
	hashingPatience = 5 * time.Second
)

// Hashings is how often an address may have a passphrase hashed, rightly or wrongly.
var Hashings = ration.Rate{Name: "PassphrasesPerMinute", Count: 30, Per: time.Minute, Burst: 30}

// inTurn runs a job that hashes.
func (g *Gate) inTurn(ctx context.Context, visitor action.Caller, job func() error) error {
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
		return &wire.Refusal{Code: wire.Unavailable, Sentence: "Too many passphrases are waiting to be checked.", RetryAfter: hashingPatience}
	}
}

// SetPassphrase gives an account a passphrase, in place of any that it had.
func (g *Gate) SetPassphrase(ctx context.Context, s Session, text string) error {
	if err := account.CheckPassphrase(text); err != nil {
		return wire.AsRefusal(err, wire.Invalid)
	}
	var kept *account.Passphrase
	if err := g.inTurn(ctx, s.Caller, func() error { kept = account.NewPassphrase(text); return nil }); err != nil {
		return err
	}
	return g.amend(ctx, s.Caller, s.Player, func(a *account.Account) error {
		a.Passphrase = kept
		return nil
	})
}

// SignInByPassphrase mints a token for a new device. The guess is judged and counted within its turn, so that many
// at once get no more tries than one after another.
func (g *Gate) SignInByPassphrase(ctx context.Context, visitor action.Caller, loginName, text string) (s Session, secret string, err error) {
	var a *account.Account
	err = g.inTurn(ctx, visitor, func() error {
		if err := g.failures.Check(visitor.Address, g.loop.WallTime()); err != nil {
			return err
		}
		if a = g.loop.World.Accounts.ByName(loginName); a != nil && a.Passphrase != nil && a.Passphrase.Matches(text) {
			return nil
		}
		g.failures.Charge(visitor.Address, 1, g.loop.WallTime())
		return wire.Refuse(wire.Denied, "That login name and passphrase do not match an account.")
	})
	if err != nil {
		return s, "", err
	}
	return g.mint(ctx, visitor, a, false)
}
