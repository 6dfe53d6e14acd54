// Package gate establishes who a caller is. Every door registers and signs in through one Gate, so that none is an
// unmetered way round another.
package gate

import (
	"context"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ration"
	"github.com/throng/throng/internal/wire"
)

// Gate holds the limits on registering and signing in. It is safe for concurrent use.
type Gate struct {
	loop          *loop.Loop
	registrations *ration.Buckets[ration.Address]
	failures      *ration.Buckets[ration.Address]
}

// New returns the gate of a world.
func New(l *loop.Loop) *Gate {
	limits := &l.World.Config.AccountApi
	return &Gate{
		loop: l,
		registrations: ration.New[ration.Address](ration.Rate{
			Name: "AccountApi.RegistrationsPerMinute", Count: limits.RegistrationsPerMinute, Per: time.Minute, Burst: limits.RegistrationBurst,
		}),
		failures: ration.New[ration.Address](ration.Rate{
			Name: "AccountApi.FailedSignInsPerMinute", Count: limits.FailedSignInsPerMinute, Per: time.Minute, Burst: limits.FailedSignInBurst,
		}),
	}
}

// Join signs in, or registers an unknown name that comes with no token. Only then does it return a secret.
// The player's body is in the world when it returns.
func (g *Gate) Join(ctx context.Context, caller action.Caller, loginName, token string) (a *account.Account, secret string, err error) {
	if token == "" && g.loop.World.Accounts.ByName(loginName) == nil {
		return g.Register(ctx, caller, loginName)
	}
	if a, err = g.SignIn(caller, loginName, token); err != nil {
		return nil, "", err
	}
	caller.Player = a.ID
	return a, "", g.loop.Await(ctx, caller, action.Arrive())
}

// Register makes an account, and returns once it is on disk. A malformed attempt is counted like any other.
func (g *Gate) Register(ctx context.Context, caller action.Caller, loginName string) (a *account.Account, secret string, err error) {
	if !g.loop.World.Config.AccountApi.OpenRegistration {
		return nil, "", wire.Refuse(wire.Forbidden, "This world takes no new players: AccountApi.OpenRegistration is false.")
	}
	if err := g.registrations.Take(caller.Address, g.loop.WallTime()); err != nil {
		return nil, "", err
	}
	secret, kept := account.NewToken(g.loop.WallTime())
	if err := g.loop.Await(ctx, caller, action.Register(loginName, kept)); err != nil {
		return nil, "", err
	}
	return g.loop.World.Accounts.ByName(loginName), secret, nil
}

// SignIn checks a token.
func (g *Gate) SignIn(caller action.Caller, loginName, token string) (*account.Account, error) {
	now := g.loop.WallTime()
	if err := g.failures.Check(caller.Address, now); err != nil {
		return nil, err
	}
	a := g.loop.World.Accounts.ByName(loginName)
	if a != nil && a.Accepts(token) {
		return a, nil
	}
	g.failures.Charge(caller.Address, 1, now)
	if a != nil && token == "" {
		return nil, wire.Refuse(wire.Denied, "The login name %s is taken. Give its token to sign in, or choose another.", components.Quote(loginName))
	}
	return nil, wire.Refuse(wire.Denied, "That login name and token do not match an account.")
}
