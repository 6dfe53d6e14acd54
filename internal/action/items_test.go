package action_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// chest designs a 2 m cube with some slots, stocked with items and counts in turn.
func chest(p *testworld.Player, slots int, stock ...any) components.BlueprintID {
	var stacks []string
	for i := 0; i < len(stock); i += 2 {
		stacks = append(stacks, fmt.Sprintf(`{"Slot":%d,"Item":%q,"Count":%d}`, i/2, stock[i], stock[i+1]))
	}
	return p.Design(fmt.Sprintf("Chest %.50s", fmt.Sprint(slots, stock)), 2,
		fmt.Sprintf(`"Components":{"inventory":{"Slots":%d,"Stacks":[%s]}}`, slots, strings.Join(stacks, ",")))
}

// endow puts stacks in a body, as nothing but gathering could.
func endow(p *testworld.Player, stacks ...components.Stack) {
	body, _ := p.World.BodyOf(p.ID)
	p.World.SetInventory(body, components.Inventory{Slots: 32, Stacks: stacks})
}

func expectHolding(t *testing.T, r *testworld.Harness, id components.EntityID, want string) {
	t.Helper()
	if got := r.Holds(id); got != want {
		t.Errorf("it holds %q, want %q", got, want)
	}
}

func TestItemsMoveWholeOrNotAtAll(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	box, hut := ada.Build(chest(ada, 2, "nail", 5, "plank", 7), midX, midZ), ada.Build(shipped.Hut, midX, midZ+6)
	gone := ada.Build(chest(ada, 1), 2000, 0)
	ada.Must(&wire.DemolishEntity{Entity: gone})
	endow(ada, components.Stack{Slot: 1, Item: "plank", Count: components.MaxStackCount - 2},
		components.Stack{Slot: 3, Item: "wood", Count: 4})
	take := func(items wire.Items) wire.Action { return &wire.TransferItems{From: box, To: ada.Body, Items: items} }

	ada.Stand(midX+9.001, midZ)
	ada.Refused(take(wire.Items{"nail": 1}), wire.OutOfReach, "8.001 m")
	ada.Stand(midX+9, midZ)
	for words, items := range map[string]wire.Items{
		"nothing to move": {}, "at least 1, not 0": {"nail": 0}, "not -1": {"nail": -1}, "not 1.5": {"nail": 1.5},
		"MaxStackCount (1000000)": {"nail": 1 << 64}, "named twice": {"nail": 1, "NAIL": 1},
		"not an item name": {"a nail": 1},
	} {
		ada.Refused(take(items), wire.Invalid, words)
	}
	ada.Refused(take(wire.Items{"nail": 6}), wire.Conflict, "holds 5 nail, not 6")
	ada.Refused(take(wire.Items{"nail": 1, "rope": 1}), wire.Conflict, "holds no rope")
	ada.Refused(take(wire.Items{"nail": 1, "plank": 3}), wire.Conflict, "more plank than MaxStackCount")
	ada.Refused(&wire.TransferItems{To: box, Items: wire.Items{"wood": 1}}, wire.Conflict, "no free slot for wood")
	ada.Refused(&wire.TransferItems{From: box, To: box, Items: wire.Items{"nail": 1}}, wire.Invalid, "the same thing")
	ada.Refused(&wire.TransferItems{To: gone, Items: wire.Items{"wood": 1}}, wire.NotFound, "no entity")
	ada.Refused(&wire.TransferItems{To: hut, Items: wire.Items{"wood": 1}}, wire.Invalid, "no inventory")
	ada.Refused(&wire.ExchangeItems{To: box, Give: wire.Items{"wood": 1}, Take: wire.Items{"nail": 4}}, wire.Conflict,
		"no free slot")
	ada.Refused(&wire.ExchangeItems{To: box, Give: wire.Items{"nail": 1}, Take: wire.Items{"nail": 5}}, wire.Conflict,
		"holds no nail")

	ada.Must(&wire.ExchangeItems{To: box, Give: wire.Items{"Wood": 4}, Take: wire.Items{"nail": 5, "plank": 2}})
	if got := fmt.Sprint(ada.Inspect(ada.Body).Components.Inventory.Stacks,
		ada.Inspect(box).Components.Inventory.Stacks); got != "[{0 nail 5} {1 plank 1000000}] [{0 wood 4} {1 plank 5}]" {
		t.Errorf("the stacks are %s", got)
	}
}

func TestStockCannotForgeGatheredGoodsOrAnothersCoin(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("Ada"), r.Join("bob")
	till := chest(ada, 4, "ada:coin", 100, "nobody:coin", 5, "nail", 1)
	expectHolding(t, r, ada.Build(till, 100, 0), "100 ada:coin, 1 nail")
	expectHolding(t, r, bob.Build(till, 100, 0), "1 nail")

	pile := chest(ada, 4, "wood", 3, "berries", 1)
	two := ada.Design("Two piles", 1, fmt.Sprintf(`"Includes":[{"BlueprintId":"%v"},{"BlueprintId":"%[1]v"}]`, pile))
	endow(ada, components.Stack{Item: "wood", Count: 5}, components.Stack{Slot: 1, Item: "berries", Count: 2})
	ada.Refused(spawnAt(two, 100, 0, 0), wire.Conflict,
		"takes 2 berries, 6 wood out of your inventory, which holds 5 wood")
	expectHolding(t, r, ada.Build(pile, 100, 0), "1 berries, 3 wood")
	expectHolding(t, r, ada.Body, "1 berries, 2 wood")
}

func TestWhatADemolishedThingHeldGoesToItsOwnerEvenIfAway(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	first, second := ada.Build(shipped.Crate, 100, 0), ada.Build(shipped.Crate, 100, 5)
	for _, crate := range []components.EntityID{first, second} {
		ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitDestroy, AccessSubject: thing(crate)})
	}
	endow(ada, components.Stack{Item: "plank", Count: components.MaxStackCount - 14})
	r.Restart()
	bob.Must(&wire.DemolishEntity{Entity: first})
	bob.Refused(&wire.DemolishEntity{Entity: second}, wire.Conflict, "say DiscardItems")
	bob.Refused(&wire.DemolishEntity{Entity: second, DiscardItems: true}, wire.Forbidden, "needs Handle")
	r.Restart()
	if lost := ada.Must(&wire.DemolishEntity{Entity: second, DiscardItems: true}).Discarded; lost["plank"] != 6 {
		t.Errorf("%v was discarded", lost)
	}
	expectHolding(t, r, ada.Body, "1000000 plank")
}

func TestAnOfferIsMadeWholeOnTheOthersYes(t *testing.T) {
	r := testworld.New(t, "Chat.PlayerBurst=100")
	ada, bob := r.Join("ada"), r.Join("bob")
	endow(ada, components.Stack{Item: "wood", Count: 5})
	endow(bob, components.Stack{Item: "stone", Count: 2})
	offer := func(wood, stone float64) wire.Action {
		return &wire.OfferItems{To: bob.Body, Give: wire.Items{"wood": wood}, Take: wire.Items{"stone": stone}}
	}
	yes := func(id components.PromptID) wire.Action { return &wire.AnswerPrompt{PromptID: id, Option: 1} }
	ada.Stand(0, 0)
	bob.Stand(20, 0)
	ada.Refused(offer(1, 1), wire.OutOfReach, "ReachMeters (8)")
	bob.Stand(2, 0)
	ada.Refused(offer(6, 1), wire.Conflict, "holds 5 wood")
	ada.Refused(&wire.OfferItems{To: ada.Body, Give: wire.Items{"wood": 1}}, wire.Invalid, "yourself")
	ada.Refused(&wire.TransferItems{To: bob.Body, Items: wire.Items{"wood": 1}}, wire.Forbidden, "make an offer")
	long := wire.Items{}
	for i := range 6 {
		long[fmt.Sprint(strings.Repeat("x", 40), i)] = 1
	}
	ada.Refused(&wire.OfferItems{To: bob.Body, Take: long}, wire.OverLimit, "MaxPromptQuestionLength (240)")
	greedy, fair, again := ada.Must(offer(1, 3)).PromptID, ada.Must(offer(3, 1)).PromptID, ada.Must(offer(3, 1)).PromptID

	r.Restart()
	his, hers := bob.Watch(false), ada.Watch(false)
	ada.Inspect(ada.Body)
	ada.Refused(yes(fair), wire.NotFound, "awaits your answer")
	if asked := testworld.News[*wire.Prompt](his); len(asked) != 3 ||
		asked[1].Question != "ada offers you 3 wood for your 1 stone. Accept?" || asked[1].From != ada.Body {
		t.Fatalf("on connecting he is asked %+v", asked)
	}
	bob.Inspect(bob.Body)
	bob.Refused(yes(greedy), wire.Conflict, "holds 2 stone, not 3")
	bob.Refused(&wire.AnswerPrompt{PromptID: fair, Option: 3}, wire.Invalid, "from 1 to 2")
	bob.Must(yes(fair))
	bob.Refused(yes(fair), wire.NotFound, "answered")
	bob.Refused(yes(again), wire.Conflict, `"ada" can no longer keep their side`)
	bob.Must(&wire.AnswerPrompt{PromptID: again, Option: 2})
	expectHolding(t, r, ada.Body, "1 stone, 2 wood")
	expectHolding(t, r, bob.Body, "1 stone, 3 wood")
	r.Seconds(60)
	if got, want := fmt.Sprint(dereference(testworld.News[*wire.PromptClosed](hers))),
		fmt.Sprint([]wire.PromptClosed{
			{PromptID: fair, Option: 1}, {PromptID: again, Option: 2}, {PromptID: greedy},
		}); got != want {
		t.Errorf("she was told %s, want %s", got, want)
	}
}

func dereference[T any](pointers []*T) (values []T) {
	for _, p := range pointers {
		values = append(values, *p)
	}
	return values
}

func TestHandingOverNeedsAYesAndIsRationed(t *testing.T) {
	r := testworld.New(t, "Chat.PlayerBurst=3", "Chat.PlayerPerMinute=6")
	ada, bob, cy := r.Join("ada"), r.Join("bob"), r.Join("cyd")
	w := bob.Watch(false)
	hut := r.EntityOf(ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.Hut, At: mid, Name: `<b>" for free`})).ID
	ada.Refused(&wire.TransferOwnership{Entity: hut, To: "Ada"}, wire.Invalid, "yourself")
	give := func(to string) components.PromptID {
		return ada.Must(&wire.TransferOwnership{Entity: hut, To: to}).PromptID
	}
	declined, late, accepted := give("bob"), give("bob"), give("cyd")
	ada.Refused(&wire.TransferOwnership{Entity: hut, To: "bob"}, wire.RateLimited, "Chat.PlayerPerMinute")
	if asked := testworld.News[*wire.Prompt](w); len(asked) != 2 || asked[0].Question != `ada offers to make you the owner of "‹b›' for free" (building, at X 1008, Z 1008). Accept?` {
		t.Errorf("he is asked %+v", dereference(asked))
	}
	if bob.Must(&wire.AnswerPrompt{PromptID: declined, Option: 2}); ada.Inspect(hut).Owner != ada.Owner() {
		t.Error("a no handed it over")
	}
	cy.Must(&wire.AnswerPrompt{PromptID: accepted, Option: 1})
	bob.Refused(&wire.AnswerPrompt{PromptID: late, Option: 1}, wire.Conflict, "ada no longer owns")
	ada.Refused(&wire.DemolishEntity{Entity: hut}, wire.Forbidden, "Destroy")
}
