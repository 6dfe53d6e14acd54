// Package auth establishes who a caller is. Every transport registers and signs in through one Authenticator, so that
// none is an unmetered way round another.
package auth

import (
	"context"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
)

// Authenticator holds the limits on registering and signing in. It is safe for concurrent use.
type Authenticator struct {
	loop          *loop.Loop
	registrations *ratelimit.Buckets[ratelimit.Address]
	failures      *ratelimit.Buckets[ratelimit.Address] // of passphrases and device codes, which could be guessed
	stale         *ratelimit.Buckets[ratelimit.Address] // wrong tokens and tickets
	hashings      *ratelimit.Buckets[ratelimit.Address]
	hashing       chan struct{}
	codes         codes
	proxies       ratelimit.Networks
	attendance    attendance
}

// New returns the authenticator of a world.
func New(l *loop.Loop) *Authenticator {
	limits := &l.World.Config.AccountApi
	failing := ratelimit.Rate{
		Name: "AccountApi.FailedSignInsPerMinute", Count: limits.FailedSignInsPerMinute, Per: time.Minute,
		Burst: limits.FailedSignInBurst,
	}
	g := &Authenticator{
		proxies: ratelimit.ParseNetworks(l.World.Config.Transport.TrustedProxies),
		loop:    l, hashings: ratelimit.New[ratelimit.Address](Hashings), hashing: make(chan struct{}, maxHashing),
		codes:      codes{live: map[string]code{}, wrong: ratelimit.New[struct{}](WrongCodes)},
		attendance: attendance{byPlayer: map[components.PlayerID][]*attendee{}},
		registrations: ratelimit.New[ratelimit.Address](ratelimit.Rate{
			Name: "AccountApi.RegistrationsPerMinute", Count: limits.RegistrationsPerMinute, Per: time.Minute,
			Burst: limits.RegistrationBurst,
		}),
		failures: ratelimit.New[ratelimit.Address](failing), stale: ratelimit.New[ratelimit.Address](failing),
	}
	if l.Link != nil {
		l.Link.OnKeyring(g.endRevoked)
	}
	return g
}

// Session is a caller who has signed in, on one device.
type Session struct {
	action.Caller
	Account *account.Account // as it was then
}

func newSession(visitor action.Caller, a *account.Account, device string) Session {
	visitor.Player, visitor.Device = a.ID, device
	return Session{visitor, a}
}

// Join signs in, redeems a ticket, or registers an unknown name that comes with no token. The last two return a secret.
// The player's body is in the world when it returns.
func (g *Authenticator) Join(ctx context.Context, visitor action.Caller, loginName, token, ticket string) (s Session,
	secret string, err error) {
	if ticket != "" {
		return g.redeem(ctx, visitor, ticket)
	}
	if token == "" && g.loop.World.Accounts.ByName(loginName) == nil {
		return g.Register(ctx, visitor, loginName, "")
	}
	if s, err = g.SignIn(visitor, loginName, token); err != nil {
		return s, "", err
	}
	if err := g.refresh(s); err != nil {
		return s, "", err
	}
	return s, "", g.enter(ctx, s)
}

// CountRegistration spends a try. A malformed one counts too, or rubbish would be the way round the limit.
func (g *Authenticator) CountRegistration(visitor action.Caller) error {
	return g.registrations.Take(visitor.Address, g.loop.WallTime())
}

// Register makes an account, and returns once it is on disk. A caller who brings a secret of their own may ask again
// if the answer is lost.
func (g *Authenticator) Register(
	ctx context.Context, visitor action.Caller, loginName, ownSecret string,
) (s Session, secret string, err error) {
	switch decided := g.loop.World.Policy().Registration; {
	case decided.Set && !decided.Value:
		return s, "", wire.Refuse(wire.Forbidden, "This world takes no new players: its operator has closed registration.")
	case !decided.Set && !g.loop.World.Config.AccountApi.OpenRegistration:
		return s, "", wire.Refuse(wire.Forbidden, "This world takes no new players: AccountApi.OpenRegistration is false.")
	}
	if err := g.CountRegistration(visitor); err != nil {
		return s, "", err
	}
	secret, kept := account.NewToken(g.loop.WallTime())
	if ownSecret != "" {
		secret = ownSecret
		if kept, err = account.OwnToken(secret, g.loop.WallTime()); err != nil {
			return s, "", wire.AsRefusal(err, wire.Invalid)
		}
	}
	if err := g.loop.Await(ctx, visitor, action.Register(loginName, kept)); err != nil {
		return s, "", err
	}
	a := g.loop.World.Accounts.ByName(loginName)
	device, _ := a.Accepts(secret)
	return newSession(visitor, a, device), secret, nil
}

// SignIn checks a token. None can be guessed, so a right one is taken however many wrong ones its address has sent.
func (g *Authenticator) SignIn(visitor action.Caller, loginName, token string) (Session, error) {
	a := g.loop.World.Accounts.ByName(loginName)
	if a != nil {
		if id, ok := a.Accepts(token); ok {
			return newSession(visitor, a, id), action.Admitted(a)
		}
	}
	if err := g.stale.Take(visitor.Address, g.loop.WallTime()); err != nil {
		return Session{}, err
	}
	if a != nil && token == "" {
		return Session{}, wire.Refuse(wire.Denied,
			"The login name %s is taken. Give its token to sign in, or choose another.", components.Quote(loginName))
	}
	return Session{}, wire.SignedOut.Refuse("That login name and token do not match an account.")
}
