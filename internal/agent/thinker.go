package agent

import (
	"cmp"
	"errors"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxLinesPerThought is how many of the lines that a thought prints are kept.
const MaxLinesPerThought = 16

const (
	// slicesPerTurn is how long a thought runs before another player's may. An ordinary one needs a single turn.
	slicesPerTurn = 16
	// maxUnfinished is how many thoughts may be under way at once, each with a script's memory.
	maxUnfinished = 32
	// ThinkingPerSecond is the time that one player's brains may take. They may take ten seconds' worth at once.
	ThinkingPerSecond = 20 * time.Millisecond
)

// thought is one call of a brain. The thinker owns it from submit until finished, and never touches its mind.
type thought struct {
	mind    *mind
	edition int
	knowledge
	// preparing is a step of a plan, to be prepared in place of a call of the brain.
	preparing *step

	state  *sandbox.State
	loaded bool // the top level has run

	decision
	printed []wire.Line
	failure string
	took    time.Duration
	decided []wire.Decision // the plan, as its player is told of it

	*consultation // nil unless a model makes it
}

// thinker makes thoughts on one goroutine, so that brains never take more than a core. The player whose agents have
// had least of its time has the next turn, and one who is over ThinkingPerSecond has none.
type thinker struct {
	world *world.World
	host  *sandbox.Host[*thought]
	share *ratelimit.Buckets[components.PlayerID] // in microseconds

	mu         sync.Mutex
	waiting    map[components.PlayerID][]*thought
	spent      map[components.PlayerID]time.Duration
	floor      time.Duration
	done       []*thought
	unfinished map[*thought]struct{} // those that have had a turn
	working    bool
	closed     bool
	worker     sync.WaitGroup
}

func newThinker(w *world.World) *thinker {
	host := sandbox.NewHost(sandbox.Library[*thought]{JSON: true, Print: func(t *thought, line string) {
		if len(t.printed) < MaxLinesPerThought {
			t.printed = append(t.printed, wire.Line{Level: wire.LevelInfo, Text: line})
		}
	}, Clock: func(t *thought) float64 { return t.now.Seconds() }})
	micros := int(ThinkingPerSecond.Microseconds())
	return &thinker{
		share: ratelimit.New[components.PlayerID](ratelimit.Rate{Count: micros, Per: time.Second, Burst: 10 * micros}),
		world: w, host: host, unfinished: map[*thought]struct{}{},
		waiting: map[components.PlayerID][]*thought{}, spent: map[components.PlayerID]time.Duration{},
	}
}

func (k *thinker) submit(t *thought) {
	k.mu.Lock()
	player := t.agent.Master
	k.waiting[player], k.spent[player] = append(k.waiting[player], t), max(k.spent[player], k.floor)
	k.mu.Unlock()
	k.resume()
}

// resume starts the goroutine if it has stopped and thoughts wait.
func (k *thinker) resume() {
	k.mu.Lock()
	start := !k.working && len(k.waiting) > 0
	k.working = k.working || start
	k.mu.Unlock()
	if start && k.world.Inline() {
		k.work()
	} else if start {
		k.worker.Go(k.work)
	}
}

func (k *thinker) work() {
	for t := k.next(); t != nil; t = k.next() {
		began := k.world.Clock()
		ended := k.think(t)
		k.endTurn(t, k.world.Clock().Sub(began), ended)
	}
}

// next returns the thought whose turn it is. That stays at the head of its player's line until it has ended.
func (k *thinker) next() (t *thought) {
	k.mu.Lock()
	defer k.mu.Unlock()
	now := k.world.Clock()
	for player, line := range k.waiting {
		mayRun := !k.closed && (line[0].state != nil || len(k.unfinished) < maxUnfinished)
		if mayRun && (t == nil || k.spent[player] < k.floor) && k.share.Solvent(player, now) == nil {
			t, k.floor = line[0], k.spent[player]
		}
	}
	k.working = t != nil
	return t
}

func (k *thinker) endTurn(t *thought, took time.Duration, ended bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	player := t.agent.Master
	t.took += took
	k.spent[player] += took
	k.share.Charge(player, int(took.Microseconds()), k.world.Clock())
	if !ended {
		k.unfinished[t] = struct{}{}
		return
	}
	delete(k.unfinished, t)
	k.done = append(k.done, t)
	if k.waiting[player] = slices.Delete(k.waiting[player], 0, 1); len(k.waiting[player]) == 0 {
		delete(k.waiting, player)
	}
}

// finished takes the thoughts that have been made.
func (k *thinker) finished() (done []*thought) {
	k.mu.Lock()
	defer k.mu.Unlock()
	done, k.done = k.done, nil
	return done
}

func (k *thinker) close() {
	k.mu.Lock()
	k.closed = true
	k.mu.Unlock()
	k.worker.Wait()
	for t := range k.unfinished {
		t.state.Close()
	}
	k.host.Close()
}

// think goes on with a thought for a turn, and reports whether it has ended. A brain runs in a state of its own, so
// that nothing but its memory lasts to the next thought.
func (k *thinker) think(t *thought) (ended bool) {
	defer func() {
		if cause := recover(); cause != nil {
			t.failure, ended = serverFault(k.world, cause), true
			if t.preparing != nil {
				t.preparing.refusal = errors.New(t.failure)
			}
		}
		if ended && t.state != nil {
			t.state.Close()
		}
	}()
	if t.preparing != nil {
		t.prepare(k.world, t.preparing)
		return true
	}
	if t.state == nil {
		if t.failure = k.begin(t); t.failure != "" {
			return true
		}
	}
	for range slicesPerTurn {
		switch outcome := t.state.Step(); {
		case outcome.Status == sandbox.Parked:
		case outcome.Status == sandbox.Failed:
			t.failure = cmp.Or(outcome.Message, "The brain raised an error with no message.")
			return true
		case t.loaded:
			t.read(k.world, t.state.Result())
			return true
		default:
			t.loaded = true
			t.state.StartGlobal("think", t.table(k.world))
		}
	}
	return false
}

// serverFault logs a panic that has just been recovered, and returns what its player is told.
func serverFault(w *world.World, cause any) string {
	w.Log().Error("a thought met a fault of the server's", "cause", cause, "stack", string(debug.Stack()))
	return "The server met a fault of its own while running this."
}

// begin readies the top level of a brain.
func (k *thinker) begin(t *thought) (failure string) {
	if t.brain.Kind != disk.File {
		return "There is no " + string(world.BrainPath) + "."
	}
	program, err := k.world.CompileScript(world.BrainPath, t.brain.Text)
	if err != nil {
		return err.Error()
	}
	t.state = k.host.NewState(t, k.world.ScriptLimits(), t.seed)
	t.state.Start(program)
	return ""
}
