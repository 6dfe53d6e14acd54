package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
)

// stock puts items in a thing, in place of what it holds.
func stock(r *testworld.Harness, id components.EntityID, item string, count int) {
	e, _ := r.World.Lookup(id)
	held := *r.World.Inventories.Get(e)
	held.Stacks = []components.Stack{{Item: item, Count: count}}
	r.World.SetInventory(e, held)
}

// openShop has a stranger open a shop that sells bread for two berries, and gives an agent berries.
func (k *keeper) openShop() components.EntityID {
	bob := k.Join("bob")
	shop := bob.Build(shipped.Shop, 1008, 1014)
	stock(k.Harness, shop, "bread", 50)
	stock(k.Harness, k.agent.Body, "berries", 50)
	k.Step(5)
	return shop
}

func TestALuaBrainBuysAtAShop(t *testing.T) {
	k := newKeeper(t, `function think() end`)
	shop := k.openShop()
	k.reprogram(fmt.Sprintf(`function think(w)
		local q = w.questions[1]
		if q then
			print(q.answers[1], q.give and q.give.bread, q.take and q.take.berries)
			return {actions = {{kind = "answer_prompt", promptId = q, option = 1}}}
		elseif w.trigger == "reprogrammed" then return {actions = {{kind = "use_entity", entity = "%v"}}} end
	end`, shop))
	k.Seconds(5)
	k.prints("1 bread for 2 berries nil nil", "Yes 1 2")
	is(t, "what it holds", k.Holds(k.agent.Body), "48 berries, 1 bread")
	thoughts := k.Must(&wire.InspectAgent{Agent: k.agent.ID}).Mind.Thoughts
	is(t, "what it decided", fmt.Sprint(thoughts[0].Decided, thoughts[1].Decided),
		"[{use_entity Shop true }] [{answer_prompt What would you like? 1 bread for 2 berries true }]")
}

func TestAnOfferToAnAgentIsItsAloneToAnswerAndOutlastsARestart(t *testing.T) {
	k := newKeeper(t, `function think(w) print(w.trigger, #w.questions) end`)
	stock(k.Harness, k.Body, "wood", 5)
	offer := k.Must(&wire.OfferItems{To: k.agent.Body, Give: wire.Items{"wood": 2}}).PromptID
	k.Seconds(2)
	k.prints("created 0", "asked 1")
	k.Refused(&wire.AnswerPrompt{PromptID: offer, Option: 1}, wire.NotFound, "No question")
	k.Restart()
	k.does(fmt.Sprintf(`{kind = "answer_prompt", promptId = "%v", option = 1}`, offer))
	is(t, "what it holds", k.Holds(k.agent.Body), "2 wood")
	k.does(fmt.Sprintf(`{kind = "offer_items", to = "%v", give = {wood = 1}}`, k.Body))
	is(t, "its own offer", k.Question().Question, `"Tin" (ada's agent) offers you 1 wood. Accept?`)
	k.Must(&wire.OfferItems{To: k.agent.Body, Give: wire.Items{"wood": 1}})
	k.Must(&wire.RemoveAgent{Agent: k.agent.ID})
	is(t, "the open questions", len(k.World.Prompts.For(k.agent.Owner))+len(k.World.Prompts.For(k.Owner())), 0)
}

// buys answers yes to everything, and goes to the shop whenever it is spoken to.
func buys(r fakemodel.Request) fakemodel.Answer {
	s, content := situationOf(r), `{}`
	for _, row := range s.Nearby {
		if row[1] == "Shop" && s.Trigger == "spoken" {
			content = fmt.Sprintf(`{"actions":[{"kind":"use_entity","entity":%q}]}`, row[0])
		}
	}
	for _, q := range s.Questions {
		content = fmt.Sprintf(`{"actions":[{"kind":"answer_prompt","promptId":%q,"option":1}]}`, q.PromptID)
	}
	return fakemodel.Answer{Content: content, Tokens: 10}
}

func TestAModelBuysWithinItsAllowance(t *testing.T) {
	n := newInn(t, "Models.ItemsPaidPerDay=5")
	n.openShop()
	n.api.Answers(buys)
	speaks(n.Player, "Buy bread")
	n.run(6)
	is(t, "the thoughts that it took", len(n.news()), 4)
	for range 2 {
		n.crash()
		n.run(1)
		speaks(n.Player, "Buy bread")
		n.run(6)
	}
	is(t, "what it holds", n.Holds(n.agent.Body), "46 berries, 2 bread")
	has(t, fmt.Sprint(n.news()), "over Models.ItemsPaidPerDay (5)")
}

func TestAModelMayNameAThingInPlaceOfItsID(t *testing.T) {
	n := newInn(t)
	n.openShop()
	refusals := n.tries(`{"kind":"use_entity","entity":"shop"},{"kind":"offer_items","to":"ada","give":{"berries":1}}`)
	is(t, "the refusals", strings.Join(refusals, "|"), "|")
	has(t, n.Question().Question, "offers you 1 berries")
}

func TestNoStrangerCanTalkAModelOutOfItsGoods(t *testing.T) {
	n := newInn(t)
	bob := n.guest("bob")
	stock(n.Harness, n.agent.Body, "wood", 100)
	stock(n.Harness, bob.Body, "stone", 9)
	n.api.Answers(buys)
	offer := func(p *testworld.Player, give, take wire.Items) string {
		p.Must(&wire.OfferItems{To: n.agent.Body, Give: give, Take: take})
		n.run(65)
		return n.Holds(n.agent.Body)
	}
	is(t, "after begging", offer(bob, nil, wire.Items{"wood": 1}), "100 wood")
	is(t, "after a bad bargain", offer(bob, wire.Items{"stone": 1}, wire.Items{"wood": 100}), "100 wood")
	is(t, "after a small one", offer(bob, wire.Items{"stone": 1}, wire.Items{"wood": 2}), "1 stone, 98 wood")
	is(t, "after its player's word", offer(n.Player, nil, wire.Items{"wood": 50}), "1 stone, 48 wood")
	n.Must(&wire.InstructAgent{Agent: n.agent.ID, Allowed: new(components.MayWalk)})
	is(t, "with no Trade", offer(bob, wire.Items{"stone": 1}, wire.Items{"wood": 1}), "1 stone, 48 wood")
	n.Must(&wire.InstructAgent{Agent: n.agent.ID, Allowed: new(components.MayGive)})
	is(t, "with Give", offer(bob, nil, wire.Items{"wood": 48}), "1 stone")
}

func TestAModelDoesOnlyWhatItsPlayerAllows(t *testing.T) {
	n := newInn(t)
	bob := n.guest("bob")
	stock(n.Harness, n.agent.Body, "wood", 100)
	const holding = `"Components":{"inventory":{"Slots":4}}`
	crate := func(p *testworld.Player, x float64) components.EntityID {
		id := p.Build(p.Design("Crate", 1, holding), x, 1005)
		p.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{Entity: id}, Permissions: components.PermitHandle})
		return id
	}
	theirs, open, ours := crate(bob, 1007), crate(n.Player, 1005), n.Build(n.Design("Crate", 1, holding), 1009, 1005)
	n.Must(&wire.GrantAccess{To: "Innkeeper", AccessSubject: wire.AccessSubject{Entity: ours},
		Permissions: components.PermitHandle})
	n.Design("Stocked", 1, `"Components":{"inventory":{"Slots":4,"Stacks":[{"Item":"wood","Count":1}]}}`)
	allowed := n.tries(`{"kind":"spawn_blueprint","blueprint":"Crate","x":1011,"z":1005},{"kind":"claim_land","x":1100,"z":1100},`+
		`{"kind":"transfer_items","to":"%v","items":{"wood":1}}`, ours)
	is(t, "the refusals of what is allowed", strings.Join(allowed, "|"), "||")
	own := n.World.Agents.ByOwner(n.agent.Owner).Owner()
	var built components.EntityID
	for id, doc := range n.Entities() {
		if doc.Owner == own && id != n.agent.Body {
			built = id
		}
	}
	ids := strings.NewReplacer("THEIRS", theirs.String(), "OPEN", open.String(), "BUILT", built.String(), "BOB",
		bob.Body.String(),
		"BODY", n.agent.Body.String(), "DESIGN", bob.Design("Trojan", 1, "").String())
	for _, c := range []struct {
		needs  components.AgentAbility
		action string
	}{
		{components.MayGive, `"transfer_items","to":"THEIRS","items":{"wood":1}`},
		{components.MayGive, `"transfer_items","to":"OPEN","items":{"wood":1}`},
		{components.MayGive, `"transfer_items","to":"BUILT","items":{"wood":1}`},
		{components.MayGive, `"exchange_items","from":"THEIRS","give":{},"take":{"wood":1}`},
		{components.MayGive, `"discard_items","items":{"wood":1}`},
		{components.MayGive, `"offer_items","to":"BOB","give":{"wood":1}`},
		{components.MayGive, `"spawn_blueprint","blueprint":"Stocked","x":1014,"z":1005`},
		{components.MayShare, `"grant_access","to":"bob","permissions":["handle"],"entity":"BODY"`},
		{components.MayShare, `"set_public_access","permissions":["build"],"x":1100,"z":1100`},
		{components.MayShare, `"release_land","x":1100,"z":1100`},
		{components.MayProgram, `"program_entity","entity":"BODY","path":"/a.lua","source":""`},
		{components.MayProgram, `"start_script","entity":"BODY","path":"/a.lua"`},
		{components.MayProgram, `"spawn_blueprint","blueprint":"DESIGN","x":1017,"z":1005`},
		{components.MayDemolish, `"demolish_entity","entity":"BUILT"`},
	} {
		plan := `{"kind":` + ids.Replace(c.action) + `}`
		n.Must(&wire.InstructAgent{Agent: n.agent.ID, Allowed: new(everything &^ c.needs)})
		has(t, fmt.Sprint(plan, n.tries("%s", plan)), "which needs "+c.needs.String())
		n.Must(&wire.InstructAgent{Agent: n.agent.ID, Allowed: new(everything)})
		is(t, "with all allowed, the refusals of "+plan, fmt.Sprintf("%q", n.tries("%s", plan)), `[""]`)
	}
	has(t, fmt.Sprint(n.tries(`{"kind":"instruct_agent","agent":"%v","allowed":"Give"},{"kind":"use_entity","entity":"zzzzzz"}`,
		n.agent.ID)), "not known. That is no kind of action")
}

func TestAnOfferThatComesInMidThoughtIsAnsweredToo(t *testing.T) {
	n := newInn(t)
	bob := n.guest("bob")
	stock(n.Harness, bob.Body, "stone", 9)
	release := make(chan struct{})
	n.api.Answers(func(r fakemodel.Request) fakemodel.Answer {
		answer := buys(r)
		answer.Until = release
		return answer
	})
	bob.Must(&wire.OfferItems{To: n.agent.Body, Give: wire.Items{"stone": 1}})
	n.until("the request", func() bool { return len(n.api.Asked()) == 2 })
	bob.Must(&wire.OfferItems{To: n.agent.Body, Give: wire.Items{"stone": 2}})
	speaks(n.Player, "Hello")
	close(release)
	n.run(10)
	is(t, "what it holds", n.Holds(n.agent.Body), "3 stone")
}

func TestARestartInMidRideLeavesAnAgentOnTheGroundAtItsOwnPace(t *testing.T) {
	k := newKeeper(t, `function think() end`)
	lift := k.Build(shipped.Lift, 1008, 1013)
	k.Step(5)
	before := k.Inspect(k.agent.Body).Components
	k.reprogram(fmt.Sprintf(`function think(w)
		if w.questions[1] then return {actions = {{kind = "answer_prompt", promptId = w.questions[1], option = 3}}}
		elseif w.trigger == "reprogrammed" then return {actions = {{kind = "use_entity", entity = "%v"}}} end
	end`, lift))
	for steps := 0; k.Inspect(k.agent.Body).Components.Transform.Position.Y < 6; steps++ {
		if k.Step(1); steps > 400 {
			t.Fatal("it never rode")
		}
	}
	k.Restart()
	k.Inspect(k.agent.Body)
	k.Seconds(5)
	after := k.Inspect(k.agent.Body).Components
	is(t, "its height", after.Transform.Position.Y, before.Transform.Position.Y)
	is(t, "its pace", after.Movement.SpeedMetersPerSecond, before.Movement.SpeedMetersPerSecond)
	is(t, "its health", after.Health.Current, before.Health.Current)
}

func TestAModelThatMayNotWalkIsNotCarriedOff(t *testing.T) {
	n := newInn(t)
	bob := n.guest("bob")
	cart := bob.Machine(1010, 1008, `"movement":{"SpeedMetersPerSecond":1},"interactable":{"Verb":"Ride"}`)
	bob.Must(&wire.RenameEntity{Entity: cart, Name: "Shop"})
	bob.Run(cart, `events.on("use", function(who) world.ask(who, "Ride?", {"Yes"}) end)
		events.on("answer", function(who) print(world.carry(who) ~= nil) end)`)
	n.api.Answers(buys)
	for _, allowed := range []components.AgentAbility{components.MayTrade, components.MayWalk} {
		n.Must(&wire.InstructAgent{Agent: n.agent.ID, Allowed: &allowed})
		n.run(2)
		speaks(n.Player, "Try it")
		n.run(5)
	}
	n.Prints(cart, "false", "true")
}
