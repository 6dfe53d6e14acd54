package agent_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/agent"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
)

func (n *inn) chatter(p *testworld.Player, lines int) {
	for i := range lines {
		speaks(p, fmt.Sprint("line ", i))
		n.run(2)
	}
}

func TestTheDailyLimitsAreHardAndOutlastACrash(t *testing.T) {
	for _, limit := range []string{"Models.TokensPerPlayerPerDay", "Models.TokensPerDay"} {
		for name, tokens := range map[string]int{"as billed": 1000, "with no usage": 0, "far over the estimate": 7000} {
			t.Run(limit+" "+name, func(t *testing.T) {
				n := newInn(t, limit+"=20000")
				n.api.Always(fakemodel.Answer{Content: `{}`, Tokens: tokens})
				n.chatter(n.Player, 25)
				n.crash()
				n.chatter(n.Player, 5)
				billed, spent := 1000, n.World.TokensToday(n.ID)
				for _, asked := range n.news() {
					billed += max(tokens, (len(asked.System)+len(asked.User))/4+400*(1-min(tokens, 1)))
				}
				if billed > 20000 || spent > 20000 || spent < 14000 || int64(billed) > spent {
					t.Errorf("%d tokens were billed, and %d counted", billed, spent)
				}
				described, _ := n.mind()
				has(t, described.Trouble, limit)
				n.Sleep(-48 * time.Hour)
				n.chatter(n.Player, 2)
				is(t, "the thoughts with the clock set back", len(n.news()), 0)
				n.skip(72 * time.Hour)
				if asked := n.news(); len(asked) == 0 || n.World.TokensToday(n.ID) > 14000 {
					t.Errorf("the next day had %d thoughts and %d tokens", len(asked), n.World.TokensToday(n.ID))
				}
				n.Restart()
				n.checks()
			})
		}
	}
}

func TestThoughtsUnderWayCountAndACrashDoesNotForgiveThem(t *testing.T) {
	n := newInn(t, "Models.TokensPerPlayerPerDay=10000", "Models.MaxConcurrent=8")
	n.api.Always(fakemodel.Answer{Delay: time.Hour})
	for i := range 7 {
		n.hire(n.Player, fmt.Sprint("Porter", i))
	}
	n.until("three requests", func() bool { return len(n.api.Asked()) == 4 })
	for range 3 {
		n.crash()
		speaks(n.Player, "Hello")
		n.run(5)
	}
	is(t, "the requests", len(n.news()), 3)
}

func TestNothingIsAskedUntilItsTokensAreOnDisk(t *testing.T) {
	n := newInn(t)
	speaks(n.Player, "Hello")
	stall := make(chan struct{})
	n.OnDisk(func(errorfs.Op) error { <-stall; return nil })
	for range 20 {
		n.Tick()
		time.Sleep(5 * time.Millisecond)
	}
	asked := len(n.news())
	close(stall)
	n.run(1)
	is(t, "the requests during the stall and after", fmt.Sprint(asked, len(n.news())), "0 1")
}

func TestStrangersCannotRunThroughABudget(t *testing.T) {
	n := newInn(t, "Models.TokensPerPlayerPerDay=50000")
	bob := n.guest("bob")
	watcher := bob.Watch(false)
	n.chatter(bob, 30)
	is(t, "the thoughts for one stranger", len(n.news()), 10)
	has(t, fmt.Sprint(linesOf(watcher)), "has talked enough for today")
	n.crash()
	n.chatter(bob, 3)
	for _, asked := range n.news() {
		has(t, asked.User, `!"heard"`)
	}
	for i := range 6 {
		n.chatter(n.guest(fmt.Sprint("puppet", i)), 12)
	}
	is(t, "the tokens after many strangers", n.World.TokensToday(n.ID), 40000)
	n.news()
	n.chatter(n.Player, 3)
	is(t, "the thoughts for its player", len(n.news()), 3)
}

func linesOf(w *testworld.Watcher) (lines []string) {
	for _, line := range testworld.News[*wire.Chat](w) {
		lines = append(lines, line.Text)
	}
	return lines
}

func TestOneStrangerCannotSpendManyPlayersShares(t *testing.T) {
	n := newInn(t, "Models.TokensPerPlayerPerDay=20000", "Models.MaxConcurrent=1")
	for i := range 9 {
		n.hire(n.guest(fmt.Sprint("keeper", i)), "Porter")
	}
	n.run(3)
	n.news()
	n.chatter(n.guest("bob"), 10)
	is(t, "the thoughts that he caused", len(n.news()), 20)
}

func TestAgentsDoNotTalkEachOtherOutOfABudget(t *testing.T) {
	n := newInn(t)
	n.replies(saying("And you?"))
	n.hire(n.guest("bob"), "Gossip")
	for range 30 {
		n.skip(20 * time.Second)
	}
	if thoughts := len(n.news()); thoughts < 3 || thoughts > 1+2*agent.MaxAgentTurns {
		t.Errorf("two agents had %d thoughts", thoughts)
	}
}

func TestARestlessAgentIsPacedAndHasOnlyAShare(t *testing.T) {
	n := newInn(t, "Models.TokensPerPlayerPerDay=60000")
	n.replies(`{"thinkAgainIn":0}`)
	speaks(n.Player, "Keep busy")
	n.run(15)
	is(t, "the thoughts that its player caused", len(n.news()), 1+agent.MaxFollowUps)
	n.run(60)
	is(t, "the thoughts in a watched minute", len(n.news()), 3)

	n.Stand(1200, 1200)
	n.SetSpeed(components.SpeedFaster)
	n.run(2)
	n.news()
	for range 12 {
		n.skip(10 * time.Minute)
	}
	is(t, "the thoughts in two hours alone", len(n.news()), 4)
	n.SetSpeed(components.SpeedNormal)
	n.Restart()
	n.run(60)
	is(t, "the thoughts after a restart", len(n.news()), 0)
	n.Stand(1008, 1008)
	n.run(5)
	is(t, "the thoughts beside a body that nobody is in", len(n.news()), 0)
	n.Watch(false)
	for range 30 {
		n.skip(20 * time.Second)
	}
	is(t, "the unprompted tokens", n.World.TokensToday(n.ID)-1000*(2+agent.MaxFollowUps), 20000)
}

func TestAnotherAgentsDeedsCountAsItsTalk(t *testing.T) {
	for name, deed := range map[string]string{
		"greetings": `kind = "use_entity", entity = "%v"`, "offers": `kind = "offer_items", to = "%v", take = {wood = 1}`,
	} {
		t.Run(name, func(t *testing.T) {
			n := newInn(t)
			n.guest("bob").Must(&wire.CreateAgent{Name: "Pest", Script: fmt.Sprintf(`function think(w)
				if w.trigger ~= "created" and w.trigger ~= "timer" then return end
				return {actions = {{`+deed+`}}, thinkAgainIn = 21}
			end`, n.agent.Body)})
			n.run(150)
			is(t, "the thoughts that it caused", len(n.news()), agent.MaxAgentTurns)
		})
	}
}

func TestAThoughtThatIsTooDearHoldsUpNoOther(t *testing.T) {
	n := newInn(t, "Models.TokensPerPlayerPerDay=4500")
	n.api.Always(fakemodel.Answer{Content: `{}`, Tokens: 10})
	bob := n.guest("bob")
	watcher := bob.Watch(false)
	speaks(bob, strings.Repeat("<", 240))
	n.run(3)
	is(t, "the thoughts for a long line", len(n.news()), 0)
	has(t, fmt.Sprint(linesOf(watcher)), "has talked enough for today")
	speaks(n.Player, "Hello")
	n.run(3)
	has(t, n.told(), "Hello")

	n.Must(&wire.InstructAgent{Agent: n.agent.ID, Instructions: strings.Repeat("i", 4000)})
	n.run(3)
	n.Must(&wire.InstructAgent{Agent: n.agent.ID, Instructions: "Be brief."})
	n.run(3)
	has(t, n.told(), "reprogrammed")
}
