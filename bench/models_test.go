package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	modelAgents = 1000
	modelDelay  = 2 * time.Second
	// bytesPerToken is a little under what a real tokenizer makes of these prompts, as make test-model prints it.
	bytesPerToken = 3.0
)

// BenchmarkModels is what agents that think with a model add to the tick of the same town. The API is a fake in this
// process. Every agent wants to think all the time, and every answer speaks and remembers. One in four walks.
func BenchmarkModels(b *testing.B) {
	for _, pool := range []int{4, 64, 256} {
		b.Run(fmt.Sprint(pool, "-at-once"), func(b *testing.B) {
			for b.Loop() {
				benchmarkModels(b, pool)
			}
		})
	}
}

func benchmarkModels(b *testing.B, pool int) {
	api, answers := fakemodel.New(b), 0
	api.Answers(func(r fakemodel.Request) fakemodel.Answer {
		var walk string
		if answers++; answers%4 == 0 {
			walk = fmt.Sprintf(`,{"kind":"move_entity","x":%d,"z":%d}`, answers*37%256-128, answers*91%256-128)
		}
		content := fmt.Sprintf(`{"actions":[{"kind":"say","text":"There is a room free tonight, number %d.","nearby":true}%s],`+
			`"memory":{"guest %d":"asked for a room"},"thinkAgainIn":1,"note":"Keeping the inn"}`, answers, walk, answers%40)
		tokens := float64(len(r.System)+len(r.User)+len(content)) / bytesPerToken
		return fakemodel.Answer{Content: content, Tokens: int(tokens), Delay: modelDelay}
	})
	s := newScene(b, populate.Plan{Walkers: 6000, Buildings: 1200, SideMeters: 256}, api.Settings(
		"Transport.RegionWakesPerMinute=10000", fmt.Sprint("Models.MaxConcurrent=", pool), "Models.IdleSeconds=1",
		"Models.AloneSeconds=1", "Models.TokensPerPlayerPerDay=1000000000", "Models.TokensPerDay=1000000000")...)
	s.warm()
	before, _, _ := s.run()
	players := s.hire(modelAgents, wire.CreateAgent{
		Name: "Innkeeper", Brain: world.ModelBrain,
		Instructions: "You keep the Copper Kettle, an inn. You are warm and brief, and you remember your guests.",
	})
	speaker := 0
	s.beforeTick = func() { // four people's lines a second, each of which about a hundred agents store
		if speaker++; speaker%5 == 0 {
			s.Loop.Act(players[speaker/5%len(players)], &wire.Say{Scope: components.ChatLocal, Text: "Has anybody a room?"},
				func(wire.Result) {})
		}
	}
	for range 10 * world.PassesPerSecond {
		s.tick()
	}
	began := s.Loop.Stats()
	after, p99, spanned := s.run()
	ended, tokens := s.Loop.Stats(), int64(0)
	for _, a := range s.Loop.World.Agents.Living() {
		tokens += a.Tokens
	}
	thoughts := float64(ended.Model.Valid-began.Model.Valid) / spanned.Seconds()
	if ended.Agents != modelAgents || ended.Model.Failed > 0 || thoughts < float64(pool)/modelDelay.Seconds()/2 {
		b.Fatalf("%d agents had %.1f thoughts a second, and %d failed", ended.Agents, thoughts, ended.Model.Failed)
	}
	recordAgents(b, began, ended, after-before, p99)
	record(b, "thoughts/s", thoughts)
	record(b, "tokens/thought", float64(tokens)/float64(ended.Model.Valid), exactly(1500))
	s.close()
}
