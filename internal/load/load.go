// Package load plays real clients against a server, and reports what they met.
package load

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/wire"
)

const (
	maxPlayers = 100_000
	maxTime    = 24 * time.Hour
	// joiners is how many players register at once.
	joiners = 1000
	// One player in each decodeEvery decodes all that it is sent. The others only count the bytes of updates.
	decodeEvery = 250
	// patience is how long a player waits to be let in, or for its last answer.
	patience = 10 * time.Second
	// busyTries is how often a player asks to join a busy world. All come from one address, and so have one share of it.
	busyTries = 60
)

// Plan is a load to play.
type Plan struct {
	URL        string
	Players    int
	Time       time.Duration
	SideMeters float64
	Encoding   string                     // as a hello has it
	Progress   func(played time.Duration) // may be nil
}

// Check refuses a plan that cannot be played.
func (p Plan) Check() error {
	switch wide := p.SideMeters >= 1 && p.SideMeters <= 1e6; {
	case p.Players < 1 || p.Players > maxPlayers:
		return fmt.Errorf("--players must be from 1 to %d", maxPlayers)
	case p.Time <= 0 || p.Time > maxTime:
		return fmt.Errorf("--seconds must be over 0, and at most %.0f", maxTime.Seconds())
	case !wide:
		return errors.New("--side must be from 1 to 1000000")
	}
	if _, err := wire.IsBinary(p.Encoding); err != nil {
		return errors.New("--encoding must be binary or json")
	}
	_, err := client.SocketURL(p.URL)
	return err
}

// Run registers the players, plays them until the time is up or the context ends, and hangs up.
func Run(ctx context.Context, plan Plan) Outcome {
	var results tally
	var reading, playing sync.WaitGroup
	began := time.Now()
	players := join(ctx, plan, &results, &reading)
	start := time.Now()
	ctx, stop := context.WithDeadline(ctx, start.Add(plan.Time))
	defer stop()
	var bytes int64
	for i, p := range players {
		bytes -= p.conn.Received()
		playing.Go(func() {
			p.play(ctx, start.Add(turnEvery*time.Duration(i)/time.Duration(len(players))), plan.SideMeters)
		})
	}
	for ctx.Err() == nil && len(players) > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
			if plan.Progress != nil {
				plan.Progress(time.Since(start))
			}
		}
	}
	played := time.Since(start)
	for _, p := range players {
		bytes += p.conn.Received()
	}
	playing.Wait()
	reading.Wait()
	outcome := results.outcome(plan.Players, len(players), played, bytes)
	outcome.JoinSeconds = start.Sub(began).Seconds()
	return outcome
}

func busy(err error) bool {
	return err != nil && strings.Contains(err.Error(), "Transport.BusySharePercent")
}

// join stops at the first player who is not let in: the rest would meet the same limit.
func join(ctx context.Context, plan Plan, results *tally, reading *sync.WaitGroup) (players []*player) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var mu sync.Mutex
	var joining sync.WaitGroup
	turns, run := make(chan struct{}, joiners), rand.Text()[:8]
	for i := 0; i < plan.Players && ctx.Err() == nil; i++ {
		turns <- struct{}{}
		joining.Go(func() {
			defer func() { <-turns }()
			name := fmt.Sprintf("load-%s-%d", run, i)
			p, err := newPlayer(plan, name, results)
			for tries := 1; busy(err) && tries < busyTries && ctx.Err() == nil; tries++ {
				time.Sleep(time.Second)
				p, err = newPlayer(plan, name, results)
			}
			if err != nil {
				results.fail(fmt.Errorf("joining: %w", err))
				stop()
				return
			}
			reading.Go(func() { p.read(i%decodeEvery == 0) })
			mu.Lock()
			defer mu.Unlock()
			players = append(players, p)
		})
	}
	joining.Wait()
	return players
}
