package scripting_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestNobodyIsAskedGivenOrCarriedOutOfTheBlue(t *testing.T) {
	y := newYard(t, usable+","+stocked+","+mobile, "Limits.PromptLifetime=5")
	y.run(`events.on("use", type) events.on("chat", function()
		print(world.ask(BOB, "Hm?", {"Yes"})) print(world.offer(BOB, {cake = 1})) print(world.give(BOB, "cake", 1)) print(world.carry(BOB)) end)`)
	poke := func(refusal string) {
		t.Helper()
		y.ada.Must(&wire.Say{Text: "go"})
		y.prints(refusal, refusal, refusal, "nil bob has not agreed to go anywhere with this")
	}
	poke("nil they are not dealing with you*")
	y.use(y.bob)
	y.bob.Stand(1008, 1017)
	poke("nil bob is not standing within 8 m of this")
	y.bob.Stand(1008, 1011)
	y.Seconds(5)
	poke("nil they are not dealing with you*")
}

//nolint:lll // a raw string cannot be broken
func TestAQuestionIsHeldToItsBoundsAndAnAnswerIsSpentOnce(t *testing.T) {
	y := newYard(t, usable)
	y.run(`events.on("use", function(who)
			local function try(...) print(select(2, world.ask(who, ...))) end
			try("<b>", {"a"}) try(("x"):rep(241), {"a"}) try("q", {}) try("q", {1,2,3,4,5,6,7}) try("q", {"a","b","c","d","e","f","g"}) try("q", {("x"):rep(49)})
			try("q", {"a"}, {{name = "a"}, {name = "a"}}) try("q", {"a"}, {{name = "a", kind = "permissions"}})
			try("q", {"a"}, {{name = "a"}, {name = "b"}, {name = "c"}, {name = "d"}, {name = "e"}})
			for i = 1, 3 do assert(world.ask(who, "q", {"a"})) end
			asked = world.ask(who, " How\nmany? ", {"Go", "Stop"}, {{name = "n", kind = "number"}, {name = "why", label = "Why?"}})
			try("q", {"a"})
		end)
		events.on("answer", function(who, option, values, id) print(who == BOB, option, values.n + 1, values.why, id == asked) end)`)
	for range 2 { // a new use takes the place of the last
		y.use(y.bob)
		y.Step(2)
		y.prints("*may not hold < or >", "*MaxPromptQuestionLength (240)", "*at least one answer",
			"each answer must be a string", "*MaxPromptAnswers (6)", "*MaxPromptAnswerLength (48)",
			"two values have the name a", "*text or number", "*MaxPromptFields (4)", "*MaxQuestionsPerDealing (4)*")
	}
	asked := y.bob.Question()
	if asked.Question != "How many?" || asked.Fields[0].Label != "n" || len(y.World.Prompts.For(y.bob.Owner())) != 4 {
		t.Errorf("bob is asked %+v", y.World.Prompts.For(y.bob.Owner()))
	}
	answer := func(values string) *wire.AnswerPrompt {
		r := &wire.AnswerPrompt{PromptID: asked.PromptID, Option: 2}
		_ = json.Unmarshal([]byte(values), &r.Values)
		return r
	}
	y.ada.Refused(answer(`{}`), wire.NotFound, "No question")
	y.bob.Refused(answer(`{"n":"NaN"}`), wire.Invalid, "must be a Number")
	y.bob.Refused(answer(`{"why":[]}`), wire.Invalid, "must be a Text")
	y.bob.Refused(answer(`{"other":1}`), wire.Invalid, "no field")
	y.bob.Refused(answer(`{"why":"`+strings.Repeat("x", 241)+`"}`), wire.OverLimit, "MaxPromptValueLength (240)")
	y.bob.Must(answer(`{"n":"2","why":"so\u0000so"}`))
	y.prints("true 2 3 so so true")
	y.bob.Refused(answer(`{}`), wire.NotFound, "No question")
}

func TestATradeIsExactlyWhatTheQuestionSaid(t *testing.T) {
	y := newYard(t, usable+","+stocked)
	y.run(`events.on("use", function(who) local take = {plank = 4} world.offer(who, {cake = 2}, take) take.plank = 10 end)
		events.on("traded", function(who, give, take) print("traded", give.cake, take.plank) end)
		events.on("declined", function() print("declined") end) events.on("answer", print)`)
	y.use(y.bob)
	asked := y.bob.Question()
	if asked.Question != `"Machine" offers you 2 cake for your 4 plank. Accept?` || asked.Take["plank"] != 4 {
		t.Errorf("bob is asked %+v", asked)
	}
	y.bob.Refused(&wire.AnswerPrompt{PromptID: asked.PromptID, Option: 1}, wire.Conflict, "holds no plank")
	y.bob.Answer("No")
	y.prints("declined")
	y.bob.Must(&wire.DemolishEntity{Entity: y.bob.Build(shipped.Crate, 1000, 1000)})
	y.use(y.bob)
	y.Restart()
	y.bob.Answer("Yes")
	y.Step(3)
	y.prints("traded 2 4")
	if bob, machine := y.Holds(y.bob.Body), y.Holds(y.machine); bob != "2 cake, 6 plank" || machine != "3 cake, 4 plank" {
		t.Errorf("bob holds %q, and the machine %q", bob, machine)
	}
	y.use(y.bob)
	y.ada.Must(&wire.TransferItems{From: y.machine, Items: wire.Items{"cake": 2}})
	y.bob.Refused(&wire.AnswerPrompt{PromptID: y.bob.Question().PromptID, Option: 1}, wire.Conflict, "can no longer keep")
}

const ferry = `events.on("use", function(who) world.ask(who, "Go?", {"Yes"}) end)
	events.on("answer", function(who) world.moveTo(%s) print(world.carry(who)) print(world.carry(who)) end)`

func (y *yard) board(to string) {
	y.t.Helper()
	y.run(fmt.Sprintf(ferry, to))
	y.use(y.bob)
	y.bob.Answer("Yes")
}

func TestARiderKeepsToTheSeatAndStepsOff(t *testing.T) {
	y := newYard(t, usable+","+mobile)
	y.board("1108, 1008")
	y.prints("25", "nil bob has not agreed to go anywhere with this")
	rider, _ := y.World.Lookup(y.bob.Body)
	vehicle, _ := y.World.Lookup(y.machine)
	for range 490 {
		if y.Step(1); y.World.Position(rider).Sub(y.World.Position(vehicle)).Sub(components.Vec3{Y: 1}).Length() > 0.05 {
			t.Fatalf("the rider is at %v, and the machine at %v", y.World.Position(rider), y.World.Position(vehicle))
		}
	}
	y.Seconds(2)
	if body := y.bob.Inspect(y.bob.Body).Components; body.Transform.Position != (components.Vec3{X: 1108, Y: 1,
		Z: 1007}) || body.Movement.SpeedMetersPerSecond != 4 {
		t.Errorf("the rider ended at %+v, %+v", body.Transform, body.Movement)
	}
}

func TestHoweverARideEndsTheRiderIsUnhurtOnTheGround(t *testing.T) {
	for name, end := range map[string]func(*yard){
		"walking off": func(y *yard) { y.bob.Must(&wire.MoveEntity{Target: testworld.At(1000, 1000)}) },
		"demolished":  func(y *yard) { y.ada.Must(&wire.DemolishEntity{Entity: y.machine}) },
		"put down":    func(y *yard) { y.ada.Must(&wire.PlaceEntity{Entity: y.machine, At: testworld.At(3000, 0)}) },
		"a restart":   func(y *yard) { y.Restart() },
		"closed land": func(y *yard) {
			y.ada.Claim(1040, 1008)
			y.ada.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{At: testworld.At(1040, 1008)}})
		},
	} {
		y := newYard(t, usable+","+mobile)
		y.board("1040, 1008, 100")
		if y.Seconds(5); place(y.bob, y.bob.Body).Y < 15 {
			t.Fatalf("the rider is only at %v", place(y.bob, y.bob.Body))
		}
		end(y)
		y.bob.Inspect(y.bob.Body)
		y.Seconds(12)
		body := y.bob.Inspect(y.bob.Body).Components
		if at := body.Transform.Position; at.Y != 1 || at.X >= 1024 || at.X < 999 || body.Health.Current != 100 ||
			body.Movement.SpeedMetersPerSecond != 4 || body.Movement.Flying {
			t.Errorf("after %s the rider is %+v, %+v, %+v", name, body.Transform, body.Movement, body.Health)
		}
	}
}

func TestADealingEndsWhenUseIsTakenAway(t *testing.T) {
	y := newYard(t, usable+","+stocked)
	y.run(`events.on("use", function(who) world.ask(who, "Cake?", {"Please"}) world.offer(who, {cake = 1}) end)
		events.on("chat", function() print(world.give(BOB, "cake", 1)) print(world.ask(BOB, "More?", {"Yes"})) end)
		events.on("declined", function() print("declined") end)`)
	y.use(y.bob)
	y.ada.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{Entity: y.machine}})
	y.Restart()
	for _, open := range y.World.Prompts.For(y.bob.Owner()) {
		y.bob.Inspect(y.machine)
		y.bob.Refused(&wire.AnswerPrompt{PromptID: open.PromptID, Option: 1}, wire.Forbidden, "That needs Use")
	}
	y.bob.Answer("No")
	y.prints("declined")
	y.ada.Must(&wire.Say{Text: "go"})
	y.prints("nil bob may no longer use this", "nil bob may no longer use this")
	if got := y.Holds(y.bob.Body); got != "" {
		t.Errorf("bob holds %q", got)
	}
}

func TestOneUseFillsFewSlotsUnasked(t *testing.T) {
	var stock []string
	for i := range 16 {
		stock = append(stock, fmt.Sprintf(`{"Item":"junk%d","Count":2}`, i))
	}
	y := newYard(t, usable+`,"inventory":{"Slots":16,"Stacks":[`+strings.Join(stock, ",")+`]}`)
	y.run(`events.on("use", function(who)
		local why
		for i = 0, 15 do why = select(2, world.give(who, "junk" .. i, 1)) end
		print(why) print(world.give(who, "junk0", 1))
	end)`)
	y.use(y.bob)
	y.Step(2)
	y.prints("*MaxGiftSlotsPerDealing (4)*", "true")
	if got := y.Holds(y.bob.Body); got != "2 junk0, 1 junk1, 1 junk2, 1 junk3" {
		t.Errorf("bob holds %q", got)
	}
}
