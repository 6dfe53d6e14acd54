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
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/load"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/throttle"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// loadVariable holds a plan, for a copy of this program that is to be the load and not the benchmarks. The load is a
// process of its own so that the server's use of the processors can be told from it.
const loadVariable = "THRONG_BENCH_LOAD"

func init() {
	var plan load.Plan
	var hostile bool
	if _, err := fmt.Sscan(os.Getenv(loadVariable), &plan.URL, &plan.Players, &plan.Time, &plan.SideMeters,
		&plan.Encoding, &hostile); err != nil {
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

// square is a load's players, and how they play.
type square struct {
	players    int
	sideMeters float64
	encoding   string
	hostile    bool
}

// play runs the loop by itself, as serve does, beside a load. Each second of play it calls a function, if there is one.
func (s *scene) play(q square, each func(second int)) (p played) {
	ctx, stop := context.WithCancel(s.b.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	defer running.Wait()
	defer stop()
	child := exec.CommandContext(ctx, os.Args[0])
	child.Env, child.Stderr = append(os.Environ(), fmt.Sprintf("%s=%s %d %d %v %s %v", loadVariable, s.URL, q.players,
		time.Duration(*ticks)*loop.Period, q.sideMeters, q.encoding, q.hostile)), os.Stderr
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

func (p played) record(b *testing.B, bytes ...target) {
	b.Helper()
	record(b, "Hz", p.hertz, target{value: 19.9, atLeast: true})
	record(b, "result-p99-ms", p.LatencyMs.P99, guide(150))
	record(b, "server-cores", p.cores, guide(1))
	record(b, "dropped", float64(p.Dropped+p.PlayersAsked-p.Players), exactly(0))
	record(b, "tick-p99-ms", milliseconds(p.stats.P99))
	record(b, "all-joined-s", p.JoinSeconds)
	record(b, "kB/s/player", p.BytesPerPlayerPerSecond/1000, bytes...)
}

var plazaPlayers = flag.Int("players", 5000, "the players in the plaza's largest run")

func newPlaza(b *testing.B) *scene { return newScene(b, populate.Plan{}, "World.KeepAwake=false") }

// BenchmarkPlaza is players in sight of each other on natural terrain, who all arrive at once. Each run is then made
// again with the JSON feed, for comparison.
func BenchmarkPlaza(b *testing.B) {
	for _, c := range []struct {
		name string
		square
		bytes []target
	}{
		{"100", square{players: 100, sideMeters: 100}, nil},
		{"1000", square{players: 1000, sideMeters: 100}, []target{exactly(8)}},
		{"1000-close", square{players: 1000, sideMeters: 12}, nil},
		{"1000-hostile", square{players: 1000, sideMeters: 100, hostile: true}, nil},
		{fmt.Sprint("aim-", *plazaPlayers), square{players: *plazaPlayers, sideMeters: 100}, []target{exactly(32)}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				s := newPlaza(b)
				c.encoding = wire.EncodingBinary
				p := s.play(c.square, nil)
				p.record(b, c.bytes...)
				for kind, bytes := range s.Loop.Feed.Traffic() {
					record(b, feed.Kind(kind).String()+"-kB/s/player", float64(bytes)/1000/float64(p.Players)/p.Seconds)
				}
				s.close()
				if !*withJSON {
					continue
				}
				s, c.encoding = newPlaza(b), wire.EncodingJSON
				p = s.play(c.square, nil)
				record(b, "json-kB/s/player", p.BytesPerPlayerPerSecond/1000)
				record(b, "json-result-p99-ms", p.LatencyMs.P99)
				record(b, "json-server-cores", p.cores)
				record(b, "json-dropped", float64(p.Dropped+p.PlayersAsked-p.Players))
				s.close()
			}
		})
	}
}

// BenchmarkSlowLinks is the plaza of a thousand, and one more player on each of three slow links with 100 ms of delay.
// The lossy one carries nothing for 2 s in every 10.
func BenchmarkSlowLinks(b *testing.B) {
	links := []struct {
		name string
		kbit int
		*throttle.Link
		load.Outcome
	}{{name: "lossy-256", kbit: 256}, {name: "256", kbit: 256}, {name: "48", kbit: 48}}
	for b.Loop() {
		s := newPlaza(b)
		var playing sync.WaitGroup
		for i := range links {
			var err error
			links[i].Link, err = throttle.Open(b.Context(), s.URL, links[i].kbit*125, 100*time.Millisecond)
			must(b, err)
		}
		seconds := *ticks / world.PassesPerSecond
		s.play(square{players: 1000, sideMeters: 100, encoding: wire.EncodingBinary}, func(second int) {
			for i := 0; i < len(links) && second == 1; i++ {
				playing.Go(func() {
					links[i].Outcome = load.Run(b.Context(), load.Plan{
						URL: links[i].URL, Players: 1, Time: time.Duration(seconds-5) * time.Second, SideMeters: 100,
						Encoding: wire.EncodingBinary,
					})
				})
			}
			if lossy := &links[0]; second%10 == 5 && second < seconds-5 {
				lossy.BytesPerSecond.Store(0)
			} else if second%10 == 7 {
				lossy.BytesPerSecond.Store(int64(lossy.kbit * 125))
			}
		}).record(b)
		playing.Wait()
		for _, l := range links {
			record(b, l.name+"-errors", float64(len(l.Errors)), exactly(0))
			record(b, l.name+"-kB/s", l.BytesPerPlayerPerSecond/1000)
			record(b, l.name+"-result-p50-ms", l.LatencyMs.P50)
			record(b, l.name+"-result-p99-ms", l.LatencyMs.P99)
			record(b, l.name+"-most-waiting-kB", float64(l.MostWaiting.Load())/1000)
		}
		s.close()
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
