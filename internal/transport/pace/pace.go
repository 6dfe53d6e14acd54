// Package pace charges each address for the work that it causes off the tick, and has one that is in debt wait.
// Waiting comes before refusing, so that a client that asks for much at once is only slowed.
package pace

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
)

// What work is not timed is charged by these, which are above what the cheap routes take.
const (
	requestCost     = 200 * time.Microsecond
	sentByteCost    = 20 * time.Nanosecond
	requestByteCost = 100 * time.Nanosecond
)

// burstSeconds is how many seconds' allowance may be spent at once.
const burstSeconds = 50

// Meter is every address's allowance. It is safe for concurrent use.
type Meter struct {
	microseconds *ratelimit.Buckets[ratelimit.Address]
	proxies      ratelimit.Networks
	perSecond    int           // milliseconds
	patience     time.Duration // the longest wait, which leaves time for the answer
}

// New returns a meter at which nobody owes anything.
func New(limits *config.Transport) *Meter {
	perSecond := 1000 * limits.WorkMillisecondsPerSecond
	return &Meter{
		microseconds: ratelimit.New[ratelimit.Address](ratelimit.Rate{
			Count: perSecond, Per: time.Second, Burst: burstSeconds * perSecond,
		}),
		proxies: ratelimit.ParseNetworks(limits.TrustedProxies), perSecond: limits.WorkMillisecondsPerSecond,
		patience: time.Duration(limits.IdleSeconds) * time.Second / 4,
	}
}

// Payer is an address at a meter. The zero Payer is never charged.
type Payer struct {
	meter   *Meter
	address ratelimit.Address
}

// Payer returns who pays for a peer, given as host:port.
func (m *Meter) Payer(remote string) Payer {
	if m.proxies.Hold(remote) {
		return Payer{}
	}
	return Payer{m, ratelimit.AddressOf(remote)}
}

type payerKey struct{}

// Of returns who pays for the request that a context belongs to.
func Of(ctx context.Context) Payer {
	payer, _ := ctx.Value(payerKey{}).(Payer)
	return payer
}

func (p Payer) charge(cost time.Duration) {
	if p.meter != nil {
		p.meter.microseconds.Charge(p.address, int(cost.Microseconds()), time.Now())
	}
}

// Work charges for the time until done is called, in which nothing should be waited for.
func (p Payer) Work() (done func()) {
	began := time.Now()
	return func() { p.charge(time.Since(began)) }
}

// Debt returns how long the payer must wait.
func (p Payer) Debt() time.Duration {
	if p.meter == nil {
		return 0
	}
	if over, ok := errors.AsType[*ratelimit.Exceeded](p.meter.microseconds.Solvent(p.address, time.Now())); ok {
		return over.Wait
	}
	return 0
}

// Check refuses a payer whose debt is too long to wait out.
func (p Payer) Check() error {
	debt := p.Debt()
	if debt == 0 || debt <= p.meter.patience {
		return nil
	}
	refusal := wire.Refuse(wire.RateLimited,
		"Your address is over Transport.WorkMillisecondsPerSecond (%d); try again in %.0f s.",
		p.meter.perSecond, debt.Seconds())
	refusal.RetryAfter = debt
	return refusal
}

// Charge has a handler's requests wait out their address's debt, and charges for each and for its bytes.
func (m *Meter) Charge(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		payer := m.Payer(r.RemoteAddr)
		if err := payer.Check(); err != nil {
			reply.Error(w, err)
			return
		}
		payer.charge(requestCost)
		if debt := payer.Debt(); debt > 0 {
			select {
			case <-time.After(debt):
			case <-r.Context().Done():
				return
			}
		}
		r = r.WithContext(context.WithValue(r.Context(), payerKey{}, payer))
		r.Body = body{r.Body, payer}
		next.ServeHTTP(answer{w, payer}, r)
	})
}

type body struct {
	io.ReadCloser
	payer Payer
}

func (b body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.payer.charge(time.Duration(n) * requestByteCost)
	return n, err
}

type answer struct {
	http.ResponseWriter
	payer Payer
}

func (a answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func (a answer) Write(p []byte) (int, error) {
	a.payer.charge(time.Duration(len(p)) * sentByteCost)
	return a.ResponseWriter.Write(p)
}
