package agent_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/model"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestAnAgentRecoversFromEveryFaultAndLosesNothing(t *testing.T) {
	const key = "sk-very-secret-key"
	t.Setenv("THRONG_MODELS_API_KEY", key)
	refusal := `{"error":{"message":"It went wrong with ` + key + `"}}`
	for name, c := range map[string]struct {
		answer fakemodel.Answer
		says   string
		billed bool
	}{
		"429":           {fakemodel.Answer{Status: 429, Body: refusal}, "is busy", false},
		"500":           {fakemodel.Answer{Status: 500, Body: refusal}, "has a fault", false},
		"a proxy's 502": {fakemodel.Answer{Status: 502, Body: "<html>"}, "has a fault", false},
		"401":           {fakemodel.Answer{Status: 401, Body: refusal}, "does not let this world in", false},
		"400":           {fakemodel.Answer{Status: 400, Body: refusal}, "refused the request", false},
		"cut off": {
			fakemodel.Answer{Content: `{"actions":[{"kind":"say","text":"Hel`, Finish: "length", Tokens: 900}, "cut off", true,
		},
		"babble":       {fakemodel.Answer{Content: "I am a { teapot " + key, Tokens: 900}, "not the JSON", true},
		"another form": {fakemodel.Answer{Content: `{"answer":"Hello"}`, Tokens: 900}, "not the JSON", true},
		"too deep":     {fakemodel.Answer{Content: strings.Repeat(`{"memory":`, 99) + "1" + strings.Repeat("}", 99)}, "not the JSON", true},
		"no choices":   {fakemodel.Answer{Status: 200, Body: `{"choices":[]}`}, "not the JSON", true},
		"half a body":  {fakemodel.Answer{Status: 200, Body: `{"choices":[{"mess`}, "could not be read", true},
		"no end":       {fakemodel.Answer{Content: strings.Repeat(" ", model.MaxResponseBytes)}, "could not be read", true},
	} {
		t.Run(name, func(t *testing.T) {
			n := newInn(t)
			n.api.Always(c.answer)
			for i := range 30 {
				speaks(n.Player, fmt.Sprint("line ", i))
			}
			n.run(60)
			if tries := len(n.news()); tries < 5 || tries > 11 {
				t.Errorf("it tried %d times in a minute", tries)
			}
			described, mind := n.mind()
			has(t, described.Trouble, c.says)
			is(t, "whether it was charged", n.World.TokensToday(n.ID) > 1000, c.billed)
			has(t, fmt.Sprint(described, mind, n.Log.Take()), "a thought of the model's failed", "!"+key)

			n.replies(saying("Back " + key))
			n.run(70)
			is(t, "the lines that it then heard", len(situationOf(n.news()[0]).Heard), 30)
			is(t, "what it said", n.said(), "Back (the key)")
			described, _ = n.mind()
			is(t, "its trouble", described.Trouble, "")
			var dump bytes.Buffer
			if err := world.Dump(t.Context(), n.Store, &dump); err != nil || bytes.Contains(dump.Bytes(), []byte(key)) {
				t.Errorf("the store holds the key, or cannot be read: %v", err)
			}
		})
	}
}

func TestADeadModelCostsNothingAndWhatWasHeardOutlastsACrash(t *testing.T) {
	n := newInn(t)
	bob, cyd := n.guest("bob"), n.guest("cyd")
	n.api.Close()
	n.Restart() // a request on a connection that was still open could have been billed
	speaks(bob, "Is anybody there?")
	for i := range 200 {
		speaks(cyd, fmt.Sprint("noise ", i))
	}
	n.run(30)
	described, mind := n.mind()
	has(t, described.Trouble, "could not be reached")
	is(t, "the lines that wait", len(mind.Unread), world.MaxUnreadLines)
	is(t, "the tokens", n.World.TokensToday(n.ID), 1000)

	n.api, n.seen = fakemodel.New(t), 0
	n.Set(n.api.Settings()...)
	n.crash()
	n.run(10)
	asked := n.news()
	has(t, asked[0].User, "Is anybody there?")
	has(t, asked[len(asked)-1].User, "noise 199")
}

func TestRetryAfterHoldsEveryAgentBack(t *testing.T) {
	for name, header := range map[string]map[string]string{
		"seconds": {"Retry-After": "40"}, "milliseconds": {"Retry-After-Ms": "40000"},
		"a date": {"Retry-After": time.Now().Add(55 * time.Second).UTC().Format(http.TimeFormat)},
	} {
		t.Run(name, func(t *testing.T) {
			n := newInn(t)
			n.api.Always(fakemodel.Answer{Status: 429, Header: header})
			speaks(n.Player, "Hello")
			n.run(2)
			n.hire(n.Player, "Cook")
			n.replies(`{}`)
			n.run(25)
			is(t, "the requests within the wait", len(n.news()), 1)
			n.run(30)
			is(t, "the requests after it", len(n.news()), 2)
		})
	}
}

func TestAnAccountWithNoCreditIsTriedSeldom(t *testing.T) {
	n := newInn(t)
	n.api.Always(fakemodel.Answer{Status: 429, Body: `{"error":{"type":"insufficient_quota","message":"No credit"}}`})
	speaks(n.Player, "Hello")
	n.run(60)
	described, _ := n.mind()
	has(t, fmt.Sprint(len(n.news()), described.Trouble, n.Log.Take()), "1The model's service wants to be paid",
		"429: No credit")
	n.replies(saying("Back"))
	n.skip(5 * time.Minute)
	is(t, "what it said", n.said(), "Back")
}

func TestASlowModelIsGivenUpOnAndDelaysNobody(t *testing.T) {
	n := newInn(t, "Models.TimeoutSeconds=1")
	n.api.Always(fakemodel.Answer{Delay: time.Hour})
	speaks(n.Player, "Hello")
	n.until("the request", func() bool { return len(n.api.Asked()) == 2 })
	n.replies(saying("Sorry"))
	lua := n.Must(&wire.CreateAgent{Name: "Tin", Script: `function think() print("quick") end`}).Agent
	n.Step(2)
	n.Prints(lua.Body, "quick")
	n.run(5)
	is(t, "what it said", n.said(), "Sorry")
	_, mind := n.mind()
	if late := mind.Thoughts[1]; late.Failure != "The model took too long." || late.Tokens < 1000 {
		t.Errorf("the thought that timed out, and may have been billed, is %+v", late)
	}
}

func TestALineThatBreaksTheModelHoldsUpOnlyItsSpeaker(t *testing.T) {
	n := newInn(t)
	bob, cyd := n.guest("bob"), n.guest("cyd")
	n.api.Answers(func(r fakemodel.Request) fakemodel.Answer {
		if strings.Contains(r.User, "poison") {
			return fakemodel.Answer{Content: "{", Finish: "length", Tokens: 1000}
		}
		return fakemodel.Answer{Content: saying("Welcome"), Tokens: 1000}
	})
	speaks(bob, "poison")
	n.run(60)
	speaks(cyd, "Hello")
	n.run(2)
	is(t, "what it said", n.said(), "Welcome")
}

func TestPlayersTakeTurnsAtABoundedPool(t *testing.T) {
	n := newInn(t, "Models.MaxConcurrent=2", "Limits.MaxAgentsPerPlayer=30")
	release := make(chan struct{})
	n.api.Always(fakemodel.Answer{Content: `{}`, Tokens: 10, Until: release})
	for i := range 20 {
		n.hire(n.Player, fmt.Sprint("Porter", i))
	}
	n.hire(n.guest("bob"), "Lone")
	n.until("a full pool", func() bool { open, _ := n.api.Open(); return open == 2 })
	for asked := range 2 {
		release <- struct{}{}
		n.until("the next request", func() bool { return len(n.api.Asked()) == 4+asked })
	}
	close(release)
	n.run(5)
	asked := n.news()
	_, most := n.api.Open()
	is(t, "the thoughts, and the most at once", fmt.Sprint(len(asked), most), "21 2")
	has(t, asked[2].System+asked[3].System, "Lone")
}

func TestAnAgentThatIsRemovedInMidThoughtIsStillChargedAndStaysGone(t *testing.T) {
	n := newInn(t)
	release := make(chan struct{})
	n.api.Always(fakemodel.Answer{Content: saying("Boo"), Tokens: 700, Until: release})
	n.Must(&wire.Say{Scope: components.ChatDirect, To: "Innkeeper", Text: "Hello"})
	n.until("the request", func() bool { return len(n.api.Asked()) == 2 })
	n.Must(&wire.RemoveAgent{Agent: n.agent.ID})
	close(release)
	n.run(2)
	is(t, "what it said", n.said(), "")
	n.Restart()
	is(t, "the tokens", n.World.TokensToday(n.ID), 1700)
	is(t, "its record", n.record(), nil)
	n.checks()
}
