package agent_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// inn is a keeper whose agent thinks with a fake model. Its first thought is over.
type inn struct {
	*keeper
	api     *fakemodel.API
	watcher *testworld.Watcher
	seen    int // requests
}

func newInn(t *testing.T, sets ...string) *inn {
	t.Helper()
	n := &inn{api: fakemodel.New(t)}
	sets = append([]string{"Chat.PlayerBurst=100000"}, sets...)
	n.keeper = &keeper{Player: testworld.New(t, n.api.Settings(sets...)...).Join("ada"), t: t}
	n.Stand(1008, 1008)
	n.watcher = n.Watch(false)
	n.agent = n.hire(n.Player, "Innkeeper")
	n.run(1)
	n.news()
	return n
}

func (n *inn) hire(p *testworld.Player, name string) wire.Agent {
	n.t.Helper()
	return *p.Must(&wire.CreateAgent{Name: name, Brain: "model", Instructions: "You keep the inn."}).Agent
}

func (n *inn) guest(name string) *testworld.Player {
	p := n.Join(name)
	p.Stand(1010, 1010)
	return p
}

// run passes some seconds. Both clocks stand still while the model thinks.
func (n *inn) run(seconds int) {
	n.t.Helper()
	for range 20 * seconds {
		if n.Step(1); n.Stats().Model.UnderWay == 0 {
			continue
		}
		speed := n.World.Speed()
		n.World.SetSpeed(components.SpeedPaused)
		for began := time.Now(); n.Stats().Model.UnderWay > 0; time.Sleep(200 * time.Microsecond) {
			n.Sleep(-loop.Period)
			if n.Step(1); time.Since(began) > 30*time.Second {
				n.t.Fatal("a thought never ended")
			}
		}
		n.World.SetSpeed(speed)
	}
}

// checks holds the store to be sound.
func (n *inn) checks() {
	n.t.Helper()
	n.Step(1)
	if verdict, err := world.Check(n.t.Context(), n.Store, nil); err != nil || len(verdict.Problems) > 0 {
		n.t.Errorf("the check gave %+v, %v", verdict, err)
	}
}

// skip moves the wall clock on, and runs for long enough to see what comes of that.
func (n *inn) skip(d time.Duration) {
	n.Sleep(d)
	n.run(2)
}

// until steps the world while real time passes.
func (n *inn) until(what string, holds func() bool) {
	n.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if n.Step(1); time.Since(began) > 20*time.Second {
			n.t.Fatalf("never saw %s", what)
		}
	}
}

// news returns the requests since the last call.
func (n *inn) news() []fakemodel.Request {
	asked := n.api.Asked()[n.seen:]
	n.seen += len(asked)
	return asked
}

// told returns what the model was told, in the one request since the last look.
func (n *inn) told() string {
	n.t.Helper()
	asked := n.news()
	if len(asked) != 1 {
		n.t.Fatalf("the model was asked %d times, not once: %+v", len(asked), asked)
	}
	return asked[0].User
}

func (n *inn) replies(content string) {
	n.api.Always(fakemodel.Answer{Content: content, Tokens: 1000})
}

func saying(text string) string {
	return fmt.Sprintf(`{"actions":[{"kind":"say","text":%q,"nearby":true}]}`, text)
}

func speaks(p *testworld.Player, text string) {
	p.Must(&wire.Say{Scope: components.ChatLocal, Text: text})
}

// said returns what agents have said in ada's hearing since the last call.
func (n *inn) said() string {
	n.Step(2)
	var lines []string
	for _, line := range testworld.News[*wire.Chat](n.watcher) {
		if line.From.Kind == components.OwnerAgent {
			lines = append(lines, line.Text)
		}
	}
	return strings.Join(lines, "|")
}

func (n *inn) mind() (*wire.Agent, *wire.Mind) {
	result := n.Must(&wire.InspectAgent{Agent: n.agent.ID})
	return result.Agent, result.Mind
}

// tries has the model answer its player with some actions, and returns the refusal of each.
func (n *inn) tries(actions string, figures ...any) (refusals []string) {
	n.t.Helper()
	plan := `{"actions":[` + fmt.Sprintf(actions, figures...) + `]}`
	n.api.Answers(func(r fakemodel.Request) fakemodel.Answer {
		if strings.Contains(r.User, `"heard"`) {
			return fakemodel.Answer{Content: plan, Tokens: 10}
		}
		return fakemodel.Answer{Content: `{}`, Tokens: 10}
	})
	speaks(n.Player, "go")
	n.run(4)
	_, mind := n.mind()
	for _, thought := range mind.Thoughts {
		if thought.Heard != nil {
			refusals = nil
			for _, decided := range thought.Decided {
				refusals = append(refusals, decided.Error)
			}
		}
	}
	return refusals
}

// situation is what a test reads of the user's message.
type situation struct {
	Trigger   string
	Nearby    [][]any
	Questions []struct {
		PromptID string
		Options  []string
	}
	Heard []struct{ Role, From, Text, Did string }
}

func situationOf(r fakemodel.Request) (s situation) {
	if err := json.Unmarshal([]byte(r.User), &s, json.MatchCaseInsensitiveNames(true)); err != nil {
		panic(err)
	}
	return s
}

func has(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == negated {
			t.Errorf("wanted %s in %s", part, text)
		}
	}
}

func is[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func (n *inn) crash() {
	n.Step(1)
	n.Recover(n.Wreck(rand.New(rand.NewPCG(1, 2))))
	n.watcher = n.Watch(false)
}
