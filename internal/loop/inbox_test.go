package loop_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestCallersTakeTurnsWithinTheBudget(t *testing.T) {
	r := testworld.New(t)
	var order []string
	for _, who := range []struct {
		player *testworld.Player
		asks   int
	}{{r.Join("ada"), 5}, {r.Join("bob"), 1}} {
		for range who.asks {
			r.Do(action.Caller{Player: who.player.ID}, func(*action.Call) (action.Change, error) {
				r.Sleep(10 * time.Millisecond)
				return func(*wire.Result) { order = append(order, who.player.LoginName) }, nil
			}, func(wire.Result) {})
		}
	}
	if r.Step(1); !slices.Equal(order, []string{"ada", "bob", "ada"}) {
		t.Errorf("one pass served %v", order)
	}
	if r.Step(1); len(order) != 6 {
		t.Errorf("two passes served %v", order)
	}
}

func TestTheInboxHasLessTimeWhileTheOtherPhasesAreLong(t *testing.T) {
	for others, want := range map[time.Duration]int{0: 28, 8 * time.Millisecond: 20, 25 * time.Millisecond: 15} {
		r := testworld.New(t)
		ada, served := r.Join("ada"), 0
		r.World.At(r.World.Now()+1, func() { r.Sleep(others) })
		r.Step(1)
		for range 40 {
			r.Do(action.Caller{Player: ada.ID}, func(*action.Call) (action.Change, error) {
				r.Sleep(time.Millisecond)
				return func(*wire.Result) { served++ }, nil
			}, func(wire.Result) {})
		}
		if r.Step(1); served != want {
			t.Errorf("after %v of other work, one pass served %d", others, served)
		}
	}
}

func TestAnActionOnUnloadedGroundParksOnlyItsCaller(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	hut := ada.Build(shipped.Hut, 9000, 9000)
	r.Restart()
	var order []string
	say := func(what string) func(wire.Result) {
		return func(result wire.Result) { order = append(order, what+result.Error) }
	}
	ada.Ask(&wire.DemolishEntity{Entity: hut}, say("ada far"))
	ada.Ask(&wire.StopEntity{}, say("ada near"))
	bob.Ask(&wire.StopEntity{}, say("bob"))
	if r.Step(5); !slices.Equal(order, []string{"bob", "ada far", "ada near"}) {
		t.Errorf("answers came as %q", order)
	}
}

func TestActionsAreRationedByAccount(t *testing.T) {
	r := testworld.New(t, "Transport.ActionsPerSecond=1", "Transport.ActionBurst=2")
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Must(&wire.StopEntity{})
	ada.Must(&wire.StopEntity{})
	if got := ada.Try(&wire.StopEntity{}); got.Code != wire.RateLimited || got.RetryAfterSeconds != 0.9 ||
		!strings.Contains(got.Error, "Transport.ActionsPerSecond") {
		t.Errorf("a third action gave %+v", got)
	}
	bob.Must(&wire.StopEntity{})
	r.Sleep(time.Second)
	ada.Must(&wire.StopEntity{})
}

func TestAPanicWhileCheckingIsAnsweredAndOneWhileChangingIsNot(t *testing.T) {
	r := testworld.New(t)
	var got wire.Result
	r.Do(action.Caller{}, func(*action.Call) (action.Change, error) { panic("in a check") }, func(result wire.Result) {
		got = result
	})
	if r.Step(1); got.Code != wire.Internal {
		t.Errorf("the answer was %+v", got)
	}
	r.Do(action.Caller{}, func(*action.Call) (action.Change, error) {
		return func(*wire.Result) { panic("in a change") }, nil
	}, func(result wire.Result) { t.Errorf("it was answered: %+v", result) })
	defer func() {
		if cause := recover(); cause != "in a change" {
			t.Errorf("the pass ended with %v", cause)
		}
	}()
	r.Tick()
}

func TestEachSpeedIsThatManyTicksAPassAndAPausedWorldStillAnswers(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	for _, speed := range components.Members[components.SimulationSpeed]() {
		r.SetSpeed(speed)
		before := r.Now()
		if ada.Must(&wire.StopEntity{}); r.Now()-before != components.Ticks(speed) {
			t.Errorf("at %v a pass was %d ticks", speed, r.Now()-before)
		}
	}
}

func TestStoppingAnswersWhatIsQueued(t *testing.T) {
	r := testworld.New(t)
	var got wire.Result
	r.Join("ada").Ask(&wire.StopEntity{}, func(result wire.Result) { got = result })
	if r.Restart(); got.Code != wire.Unavailable {
		t.Errorf("the answer was %+v", got)
	}
}

func TestAPanicWhileABodyEntersIsNotAnsweredAsIfNothingChanged(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	r.World.Owe(ada.ID, goods.Bundle{"wood": 1})
	r.Step(1)
	// A body with no inventory gets as far as the tables before it is paid what it is owed.
	body := r.Entities()[ada.Body]
	body.Components.Inventory = nil
	r.World.Withdraw(ada.ID)
	r.Step(1)
	spoilt := r.Store.NewBatch()
	spoilt.Set(append([]byte("b"), ada.Body[:]...), codec.AppendEntity(nil, &body, components.AllKinds))
	r.Store.Commit(spoilt)
	r.Restart()
	ada.Ask(&wire.StopEntity{}, func(result wire.Result) { t.Errorf("it was answered: %+v", result) })
	defer func() {
		if _, entered := r.World.BodyOf(ada.ID); recover() == nil || !entered {
			t.Errorf("the pass went on, or the body had not entered (%v)", entered)
		}
	}()
	r.Step(2)
}

func TestWhoeverHasCostLeastGoesFirstAndWorkIsChargedToTheRate(t *testing.T) {
	r := testworld.New(t, "Transport.ActionBurst=20")
	ada, bob := r.Join("ada"), r.Join("bob")
	var order []string
	costing := func(p *testworld.Player, cost time.Duration) {
		r.Do(action.Caller{Player: p.ID}, func(*action.Call) (action.Change, error) {
			order = append(order, p.LoginName)
			r.Sleep(cost)
			return nil, wire.Refuse(wire.Conflict, "No.")
		}, func(wire.Result) {})
	}
	costing(ada, 80*time.Millisecond)
	r.Step(1)
	costing(ada, 0)
	costing(bob, 0)
	costing(bob, 0)
	r.Step(1)
	if got := strings.Join(order, " "); got != "ada bob bob ada" {
		t.Errorf("the order was %s", got)
	}
	if got := ada.Try(&wire.StopEntity{}); got.Code != wire.RateLimited {
		t.Errorf("after a costly refusal, ada got %+v", got)
	}
	bob.Must(&wire.StopEntity{})
}

func TestWhileTicksAreLateTheLargestGroupCanBeSentTwiceAndThenWaits(t *testing.T) {
	r := testworld.New(t, "Transport.ActionBurst=200")
	ada, bob := r.Join("ada"), r.Join("bob")
	order := &wire.MoveGroup{Members: testworld.These(ada.Carts(5000, 1000, 1000)...), Target: testworld.At(1000, 1500)}
	r.Seconds(6)
	r.Do(action.Caller{Player: bob.ID}, func(*action.Call) (action.Change, error) {
		r.Sleep(40 * time.Millisecond)
		return func(*wire.Result) {}, nil
	}, func(wire.Result) {})
	r.Step(1)
	ada.Must(order)
	ada.Must(order)
	if third := ada.Try(order); third.Code != wire.RateLimited || third.RetryAfterSeconds < 1.5 {
		t.Errorf("a third gave %q, for %v s", third.Error, third.RetryAfterSeconds)
	}
}

func TestWhileTicksAreLateAHeavyCallerWaitsAndAStalledOneDoesNot(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	served := map[*testworld.Player]int{}
	ask := func(p *testworld.Player, looks int, stall time.Duration) {
		r.Do(action.Caller{Player: p.ID}, func(c *action.Call) (action.Change, error) {
			served[p]++
			c.Spend(looks)
			r.Sleep(stall)
			return func(*wire.Result) {}, nil
		}, func(wire.Result) {})
	}
	ask(bob, 0, 40*time.Millisecond)
	ask(ada, 1_000_000, 0)
	ask(ada, 0, 0)
	r.Step(5)
	bob.Must(&wire.StopEntity{})
	ada.Refused(&wire.StopEntity{}, wire.RateLimited, "Transport.BusySharePercent (1)")
	if served[ada] != 1 {
		t.Errorf("%d of ada's actions were served at once", served[ada])
	}
	if r.Seconds(2); served[ada] != 2 {
		t.Error("her second was never served")
	}
	ada.Must(&wire.StopEntity{})
}
