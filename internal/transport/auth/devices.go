package auth

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"math/big"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
)

// An eight-digit code is safe only because few are live and the whole world may guess so seldom: with all in use, a
// guesser who never rests hits one about every two days, and with one in use, every six years. So no setting loosens
// these.
const (
	codeDigits     = 8
	MaxDeviceCodes = 1000
)

// WrongCodes is how often the whole world together may get a device code wrong.
var WrongCodes = ratelimit.Rate{Name: "WrongDeviceCodesPerMinute", Count: 30, Per: time.Minute, Burst: 60}

// codes is the device codes that are live. They are never stored.
type codes struct {
	mu    sync.Mutex
	live  map[string]code
	wrong *ratelimit.Buckets[struct{}]
}

type code struct {
	Session
	expires time.Time
}

// NewCode returns a code by which another device can sign in, once. It ends the account's last one.
func (g *Authenticator) NewCode(s Session) (digits string, lifetime time.Duration, err error) {
	if err := g.loop.Spend(s.Caller); err != nil {
		return "", 0, err
	}
	now, c := g.loop.WallTime(), &g.codes
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.live, func(_ string, old code) bool { return old.Player == s.Player || !now.Before(old.expires) })
	if len(c.live) >= MaxDeviceCodes {
		return "", 0, &wire.Refusal{
			Code: wire.Unavailable, RetryAfter: time.Minute,
			Sentence: fmt.Sprintf("The world is at MaxDeviceCodes (%d).", MaxDeviceCodes),
		}
	}
	for taken := true; taken; _, taken = c.live[digits] {
		n, _ := rand.Int(rand.Reader, big.NewInt(1e8)) // it never fails
		digits = fmt.Sprintf("%0*d", codeDigits, n)
	}
	lifetime = time.Duration(g.loop.World.Config.AccountApi.DeviceCodeSeconds) * time.Second
	c.live[digits] = code{s, now.Add(lifetime)}
	return digits, lifetime, nil
}

var codeSpacing = strings.NewReplacer(" ", "", "-", "")

// ClaimCode spends a code on a token for a new device.
func (g *Authenticator) ClaimCode(ctx context.Context, visitor action.Caller, typed string) (s Session, secret string,
	err error) {
	giver, err := g.spendCode(visitor, codeSpacing.Replace(strings.TrimSpace(typed)))
	if err != nil {
		return s, "", err
	}
	return g.mint(ctx, visitor, giver.Account, func(a *account.Account, _ *account.Token) error {
		return signedIn(a, giver.Device)
	})
}

func (g *Authenticator) spendCode(visitor action.Caller, digits string) (Session, error) {
	now, c := g.loop.WallTime(), &g.codes
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := g.failures.Check(visitor.Address, now); err != nil {
		return Session{}, err
	}
	if err := c.wrong.Check(struct{}{}, now); err != nil {
		return Session{}, err
	}
	found, ok := c.live[digits]
	if !ok || !now.Before(found.expires) || !g.Valid(found.Session) {
		g.failures.Charge(visitor.Address, 1, now)
		c.wrong.Charge(struct{}{}, 1, now)
		return Session{}, wire.Refuse(wire.Denied, "That code is wrong, used or expired.")
	}
	delete(c.live, digits)
	return found.Session, nil
}
