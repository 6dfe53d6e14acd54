package agent

import (
	"cmp"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxLinesPerThought is how many of the lines that a thought prints are kept.
const MaxLinesPerThought = 16

// thought is one call of a brain. The thinker owns it from submit until finished, and never touches its mind.
type thought struct {
	mind    *mind
	edition int
	knowledge

	decision
	printed []wire.Line
	failure string
	took    time.Duration
}

// thinker makes thoughts on one goroutine, so that brains never take more than a core. The player whose agents have
// had least of its time goes next.
type thinker struct {
	world *world.World
	host  *sandbox.Host[*thought]

	mu      sync.Mutex
	waiting map[components.PlayerID][]*thought
	spent   map[components.PlayerID]time.Duration
	floor   time.Duration
	done    []*thought
	working bool
	worker  sync.WaitGroup
}

func newThinker(w *world.World) *thinker {
	host := sandbox.NewHost(sandbox.Library[*thought]{JSON: true, Print: func(t *thought, line string) {
		if len(t.printed) < MaxLinesPerThought {
			t.printed = append(t.printed, wire.Line{Level: wire.LevelInfo, Text: line})
		}
	}})
	return &thinker{world: w, host: host, waiting: map[components.PlayerID][]*thought{}, spent: map[components.PlayerID]time.Duration{}}
}

func (k *thinker) submit(t *thought) {
	k.mu.Lock()
	player, idle := t.agent.Master, !k.working
	k.waiting[player], k.spent[player], k.working = append(k.waiting[player], t), max(k.spent[player], k.floor), true
	k.mu.Unlock()
	if k.world.Inline() {
		k.work()
	} else if idle {
		k.worker.Go(k.work)
	}
}

func (k *thinker) work() {
	for t := k.next(); t != nil; t = k.next() {
		began := k.world.Clock()
		k.think(t)
		t.took = k.world.Clock().Sub(began)
		k.mu.Lock()
		k.spent[t.agent.Master] += t.took
		k.done = append(k.done, t)
		k.mu.Unlock()
	}
}

func (k *thinker) next() (t *thought) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for player, line := range k.waiting {
		if t == nil || k.spent[player] < k.floor {
			t, k.floor = line[0], k.spent[player]
		}
	}
	if k.working = t != nil; k.working {
		player := t.agent.Master
		if k.waiting[player] = slices.Delete(k.waiting[player], 0, 1); len(k.waiting[player]) == 0 {
			delete(k.waiting, player)
		}
	}
	return t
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
	clear(k.waiting)
	k.mu.Unlock()
	k.worker.Wait()
	k.host.Close()
}

// think runs a brain in a state of its own, so that nothing but its memory lasts to the next thought.
func (k *thinker) think(t *thought) {
	w := k.world
	defer func() {
		if cause := recover(); cause != nil {
			w.Log().Error("a thought met a fault of the server's", "cause", cause, "stack", string(debug.Stack()))
			t.failure = "The server met a fault of its own while running this."
		}
	}()
	if t.brain.Kind != disk.File {
		t.failure = "There is no " + string(world.BrainPath) + "."
		return
	}
	program, err := w.CompileScript(world.BrainPath, t.brain.Text)
	if err != nil {
		t.failure = err.Error()
		return
	}
	state := k.host.NewState(t, w.ScriptLimits(), t.seed)
	defer state.Close()
	state.Start(program)
	if t.failure = finish(state); t.failure == "" {
		state.StartGlobal("think", t.table(w))
		t.failure = finish(state)
	}
	if t.failure == "" {
		t.read(w, state.Result())
	}
}

func finish(state *sandbox.State) (failure string) {
	for {
		switch outcome := state.Step(); outcome.Status {
		case sandbox.Finished:
			return ""
		case sandbox.Failed:
			return cmp.Or(outcome.Message, "The brain raised an error with no message.")
		}
	}
}
