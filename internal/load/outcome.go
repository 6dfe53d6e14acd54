package load

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// Outcome is what the players met.
type Outcome struct {
	PlayersAsked int     `json:"playersAsked"`
	Players      int     `json:"players"`
	Dropped      int     `json:"dropped"`
	JoinSeconds  float64 `json:"joinSeconds"`
	Seconds      float64 `json:"seconds"`
	Actions      int     `json:"actions"`
	// LatencyMs runs from when a request was due to its durable result.
	LatencyMs               Percentiles    `json:"latencyMs"`
	BytesPerPlayerPerSecond float64        `json:"bytesPerPlayerPerSecond"`
	Errors                  map[string]int `json:"errors"`
}

// Percentiles sums up a distribution.
type Percentiles struct {
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

func (o Outcome) String() string {
	l := o.LatencyMs
	text := fmt.Sprintf("%d of %d players joined in %.1f s and played for %.1f s; %d dropped\n", o.Players, o.PlayersAsked,
		o.JoinSeconds, o.Seconds, o.Dropped) +
		fmt.Sprintf("%d actions: p50 %.1f ms, p90 %.1f ms, p99 %.1f ms, max %.1f ms\n", o.Actions, l.P50, l.P90, l.P99,
			l.Max) +
		fmt.Sprintf("%.1f kB/s received a player", o.BytesPerPlayerPerSecond/1000)
	for _, sentence := range slices.Sorted(maps.Keys(o.Errors)) {
		text += fmt.Sprintf("\n%d × %s", o.Errors[sentence], sentence)
	}
	return text
}

// Err says why the run did not measure what it was asked to, or is nil.
func (o Outcome) Err() error {
	for sentence := range o.Errors {
		if strings.Contains(sentence, "AccountApi.Registration") || strings.Contains(sentence, "Transport.MaxConnections") {
			return fmt.Errorf("the server's limits stopped the load; serve with --set AccountApi.RegistrationBurst=%[1]d "+
				"--set AccountApi.RegistrationsPerMinute=%[1]d --set Transport.MaxConnectionsPerAddress=%[1]d, and "+
				"Transport.MaxConnections no lower", o.PlayersAsked)
		}
	}
	if len(o.Errors) > 0 {
		return errors.New("some players met errors")
	}
	return nil
}

// maxKindsOfError bounds the report.
const maxKindsOfError = 20

type tally struct {
	mu        sync.Mutex
	latencies []time.Duration
	errors    map[string]int
	dropped   int
}

func (t *tally) answered(after time.Duration, refusal *wire.Refusal) {
	if refusal != nil {
		t.fail(refusal)
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latencies = append(t.latencies, after)
}

func (t *tally) drop(err error) {
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = failed.Err // without the port, which differs for each player
	}
	t.fail(err)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dropped++
}

func (t *tally) fail(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.errors == nil {
		t.errors = map[string]int{}
	}
	sentence := components.CleanLine(err.Error())
	if t.errors[sentence] == 0 && len(t.errors) >= maxKindsOfError {
		sentence = "other errors"
	}
	t.errors[sentence]++
}

func (t *tally) outcome(asked, joined int, played time.Duration, bytes int64) Outcome {
	o := Outcome{
		PlayersAsked: asked, Players: joined, Dropped: t.dropped, Seconds: played.Seconds(), Actions: len(t.latencies),
		Errors: t.errors,
	}
	if joined > 0 {
		o.BytesPerPlayerPerSecond = float64(bytes) / float64(joined) / played.Seconds()
	}
	if slices.Sort(t.latencies); len(t.latencies) > 0 {
		at := func(percent int) float64 {
			return float64(t.latencies[(len(t.latencies)-1)*percent/100].Microseconds()) / 1000
		}
		o.LatencyMs = Percentiles{at(50), at(90), at(99), at(100)}
	}
	return o
}
