//go:build unix

package bench

import (
	"bufio"
	"bytes"
	"compress/flate"
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gobwas/ws"

	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/load"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/wire"
)

// loadVariable holds a plan, for a copy of this program that is to be the load and not the benchmarks. The load is a
// process of its own so that the server's use of the processors can be told from it.
const loadVariable = "THRONG_BENCH_LOAD"

func init() {
	var plan load.Plan
	var hostile bool
	if _, err := fmt.Sscan(os.Getenv(loadVariable), &plan.URL, &plan.Players, &plan.Time, &plan.SideMeters,
		&hostile); err != nil {
		return
	}
	if hostile {
		pester(plan.URL)
	}
	plan.Progress = func(time.Duration) { fmt.Println() }
	_ = json.MarshalWrite(os.Stdout, load.Run(context.Background(), plan)) // the parent reports what it cannot read
	os.Exit(0)
}

// played is what a load met, and how the server did from the load's first second of play to its last.
type played struct {
	load.Outcome
	cores, hertz float64
	stats        loop.Stats
}

// play runs the loop by itself, as serve does, beside a load. Each second of play it calls a function, if there is one.
func (s *scene) play(players int, sideMeters float64, hostile bool, each func(second int)) (p played) {
	ctx, stop := context.WithCancel(s.b.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	defer running.Wait()
	defer stop()
	child := exec.CommandContext(ctx, os.Args[0])
	child.Env, child.Stderr = append(os.Environ(), fmt.Sprintf("%s=%s %d %d %v %v", loadVariable, s.URL, players,
		time.Duration(*ticks)*loop.Period, sideMeters, hostile)), os.Stderr
	out, err := child.StdoutPipe()
	must(s.b, err)
	must(s.b, child.Start())
	var began time.Time
	var used time.Duration
	var passes int64
	for lines, second := bufio.NewScanner(out), 0; lines.Scan(); second++ {
		switch {
		case len(lines.Bytes()) > 0:
			must(s.b, json.Unmarshal(lines.Bytes(), &p.Outcome))
		case second == 0:
			began, used, passes = time.Now(), processorTime(s.b), s.Loop.Stats().Passes
		default:
			p.stats = s.Loop.Stats()
			p.cores, p.hertz = float64(processorTime(s.b)-used)/float64(time.Since(began)),
				float64(p.stats.Passes-passes)/time.Since(began).Seconds()
			if each != nil {
				each(second)
			}
		}
	}
	must(s.b, child.Wait())
	if len(p.Errors) > 0 {
		s.b.Log(p.Errors)
	}
	return p
}

func (p played) record(b *testing.B) {
	b.Helper()
	record(b, "Hz", p.hertz, target{value: 19.9, atLeast: true})
	record(b, "result-p99-ms", p.LatencyMs.P99, guide(150))
	record(b, "server-cores", p.cores, guide(1))
	record(b, "dropped", float64(p.Dropped+p.PlayersAsked-p.Players), exactly(0))
	record(b, "tick-p99-ms", milliseconds(p.stats.P99))
	record(b, "all-joined-s", p.JoinSeconds)
	record(b, "kB/s/player", p.BytesPerPlayerPerSecond/1000)
}

var plazaPlayers = flag.Int("players", 2000, "the players in the plaza's largest run")

// BenchmarkPlaza is players in sight of each other on natural terrain, who all arrive at once.
func BenchmarkPlaza(b *testing.B) {
	for _, c := range []struct {
		name       string
		players    int
		sideMeters float64
		hostile    bool
	}{
		{"100", 100, 100, false}, {"1000", 1000, 100, false}, {"1000-close", 1000, 12, false},
		{"1000-hostile", 1000, 100, true},
		{fmt.Sprint("aim-", *plazaPlayers), *plazaPlayers, 100, false},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				s := newScene(b, populate.Plan{}, "World.KeepAwake=false")
				s.play(c.players, c.sideMeters, c.hostile, nil).record(b)
				s.close()
			}
		})
	}
}

// pester runs one of each kind of ill-behaved client, until the process ends. Each comes straight back when it is
// thrown out.
func pester(url string) {
	var bomb bytes.Buffer
	packer, _ := flate.NewWriter(&bomb, flate.BestCompression)
	_, _ = packer.Write(bytes.Repeat([]byte{' '}, 256<<20))
	_ = packer.Flush()
	jumps, dribbled := 0.0, 0
	dribble, _ := ws.CompileFrame(ws.MaskFrame(ws.NewTextFrame(bytes.Repeat([]byte{' '}, 60000))))
	for i, nuisance := range []func(*client.Conn) error{
		func(c *client.Conn) error { return c.Send(&wire.ActionRequest{Action: &wire.ListBlueprints{}}) },
		func(c *client.Conn) error {
			time.Sleep(100 * time.Millisecond)
			_, err := c.Write(dribble[dribbled%len(dribble):][:1])
			dribbled++
			return err
		},
		func(c *client.Conn) error {
			frame := ws.NewTextFrame(bomb.Bytes())
			frame.Header.Rsv = ws.Rsv(true, false, false)
			return c.SendFrame(frame)
		},
		func(c *client.Conn) error {
			jumps++
			return c.Send(&wire.SetView{Center: &wire.Place{X: math.Mod(jumps*1777, 90000), Z: math.Mod(jumps*733, 90000)}})
		},
		func(*client.Conn) error { time.Sleep(time.Second); return nil }, // it never reads
	} {
		go func() {
			for ; ; time.Sleep(loop.Period) {
				c, err := client.Dial(context.Background(), url, nil)
				if err != nil {
					continue
				}
				if _, err = c.Hello("", ""); i < 4 {
					go func() { _, _ = io.Copy(io.Discard, c.Conn) }()
				}
				for err == nil {
					err = nuisance(c)
				}
				c.Close()
			}
		}()
	}
}
