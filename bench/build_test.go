package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/wire"
)

const (
	builders         = 200
	buildersPerGroup = 5
	groupGapMeters   = 320
	// cratesInHand is how many crates a builder has under way, so that it need not wait for each result.
	cratesInHand = 16
)

// builder builds crates, takes a plank from each and demolishes it, as fast as its account is allowed.
type builder struct {
	conn   *client.Conn
	x, z   float64
	toSend chan wire.Action
}

// BenchmarkBuild counts the durable actions of players on real sockets, whose clients share the server's cores.
// With the default rate limit that is the load that they may offer. With it lifted, it is what the server can take.
func BenchmarkBuild(b *testing.B) {
	b.Run("limited", func(b *testing.B) { countBuilds(b, 5000) })
	b.Run("unlimited", func(b *testing.B) {
		countBuilds(b, 20_000, "Transport.ActionsPerSecond=1000000000", "Transport.ActionBurst=1000000000",
			"Transport.BusySharePercent=100")
	})
}

func countBuilds(b *testing.B, wanted float64, sets ...string) {
	for b.Loop() {
		s := newScene(b, populate.Plan{}, append(sets, "World.Terrain=Flat")...)
		ctx, stop := context.WithCancel(b.Context())
		var running sync.WaitGroup
		running.Go(func() { s.Run(ctx) })
		var ready sync.WaitGroup
		var done atomic.Int64
		ready.Add(builders)
		for i := range builders {
			running.Go(func() {
				if err := build(ctx, s, i, sync.OnceFunc(ready.Done), &done); ctx.Err() == nil {
					b.Error(err)
				}
			})
		}
		ready.Wait()
		time.Sleep(time.Second)
		start, before := time.Now(), done.Load()
		time.Sleep(time.Duration(*ticks) * loop.Period)
		rate, stats := float64(done.Load()-before)/time.Since(start).Seconds(), s.Loop.Stats()
		stop()
		running.Wait()
		record(b, "actions/s", rate, target{value: wanted, atLeast: true})
		record(b, "p50-ms", milliseconds(stats.P50))
		record(b, "p99-ms", milliseconds(stats.P99))
		s.close()
	}
}

func build(ctx context.Context, s *scene, number int, ready func(), done *atomic.Int64) (err error) {
	defer ready()
	group, size := number/buildersPerGroup, s.Loop.World.ChunkSize()
	p := builder{
		x:      float64(group%8+1)*groupGapMeters + (float64(number%buildersPerGroup)+0.5)*size,
		z:      float64(group/8)*groupGapMeters + size/2,
		toSend: make(chan wire.Action, cratesInHand),
	}
	if p.conn, err = client.Dial(ctx, s.URL, nil); err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { p.conn.Close() })
	if _, err := p.conn.Hello(fmt.Sprint("builder", number), ""); err != nil {
		return err
	}
	if err := p.settle(s); err != nil {
		return err
	}
	ready()
	go p.send(ctx, time.Second/time.Duration(s.Loop.World.Config.Transport.ActionsPerSecond))
	for i := range cratesInHand {
		p.toSend <- p.crate(i)
	}
	for count := 0; ; count++ {
		result, err := p.result()
		if err != nil {
			return err
		}
		done.Add(1)
		if err := p.follow(result, count); err != nil {
			return err
		}
	}
}

// settle claims the builder's chunk and stands it there.
func (p *builder) settle(s *scene) error {
	for _, asked := range []wire.Action{
		&wire.ClaimLand{Chunks: []components.Chunk{s.Loop.World.Grid.ChunkAt(p.x, p.z)}},
		&wire.ReturnHome{At: &wire.Place{X: p.x, Z: p.z}},
	} {
		if err := p.conn.Send(&wire.ActionRequest{Action: asked}); err != nil {
			return err
		}
		if _, err := p.result(); err != nil {
			return err
		}
	}
	return nil
}

func (p *builder) crate(n int) wire.Action {
	return &wire.SpawnBlueprint{
		BlueprintID: shipped.Crate, At: &wire.Place{X: p.x + float64(n%4) + 1, Z: p.z + float64(n/4%4) + 1},
	}
}

// follow queues the next step for the crate that a result is about. A take carries its crate as its request's id.
func (p *builder) follow(result *wire.Result, count int) error {
	var crate struct {
		ID components.EntityID `json:"Id"`
	}
	switch {
	case result.Entity != nil:
		if err := json.Unmarshal(result.Entity, &crate); err != nil {
			return err
		}
		p.toSend <- &wire.TransferItems{From: crate.ID, Items: wire.Items{"plank": 1}}
	case result.RequestID != "":
		if err := crate.ID.UnmarshalText([]byte(result.RequestID)); err != nil {
			return err
		}
		p.toSend <- &wire.DemolishEntity{Entity: crate.ID}
	default:
		p.toSend <- p.crate(count)
	}
	return nil
}

// send keeps to a rate. Requests that are ready and due together go in one write.
func (p *builder) send(ctx context.Context, every time.Duration) {
	var ready []wire.Message
	for due := time.Now(); ; {
		time.Sleep(time.Until(due))
		select {
		case <-ctx.Done():
			return
		case asked := <-p.toSend:
			request := &wire.ActionRequest{Action: asked}
			if take, ok := asked.(*wire.TransferItems); ok {
				request.RequestID = take.From.String()
			}
			ready, due = append(ready, request), due.Add(every)
		}
		if len(p.toSend) == 0 || time.Until(due) > 0 {
			_ = p.conn.SendAll(ready) // a closed connection shows in the reading
			ready = ready[:0]
		}
	}
}

// result returns the next result, which must be a success. Updates are read, and not decoded.
func (p *builder) result() (*wire.Result, error) {
	for {
		message, err := p.conn.Next()
		if err != nil {
			return nil, err
		}
		if !message.Deflated && bytes.HasPrefix(message.Bytes, []byte(`{"type":"action_result"`)) {
			result := new(wire.Result)
			if err := json.Unmarshal(message.Bytes, result); err != nil || result.Success {
				return result, err
			}
			return nil, errors.New(result.Error)
		}
	}
}
