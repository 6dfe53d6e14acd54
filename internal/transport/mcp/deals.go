package mcp

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/wire"
)

func dealTools() []tool {
	return []tool{
		define("world_use", "Use a thing", adds,
			"Operates a thing within 8 m. It may be a door or a shop, and the answer says what came of it. The answer holds "+
				"any question that it asks you.",
			`{"entityId":"`+exampleID+`"}`, useThing),
		define("world_answer", "Answer a question", destroys,
			"Answers a question or offer; option counts from 1. They come from world_use and world_listen. "+
				"A yes to an offer hands over the items under take.",
			`{"promptId":"`+exampleID+`","option":1}`, answerPrompt),
		define("world_transfer_items", "Move items", destroys,
			"Moves items within 8 m; an end left out is you. It moves all or none, and "+
				"needs the handle permission on both. To give "+
				"to a player use world_offer_items.",
			`{"from":"`+exampleID+`","items":{"plank":3}}`, transfer),
		define("world_exchange_items", "Swap items", destroys,
			"Swaps items between two things within 8 m. It moves all or none. You need the handle permission "+
				"on both.",
			`{"to":"`+exampleID+`","give":{"wood":2},"take":{"plank":1}}`, exchange),
		define("world_discard_items", "Discard items", destroys,
			"Destroys items. You must carry them, or be allowed to take them from the thing.", "", discard),
		define("world_offer_items", "Offer a gift or trade", destroys,
			"Offers a gift or trade to a body within 8 m. Nothing moves unless they accept, and world_listen tells you "+
				"whether they did.",
			`{"to":"`+exampleID+`","give":{"berries":3},"take":{"stone":1}}`, offer),
	}
}

func useThing(c *call, in *subject) (answer, error) {
	return c.deal(&wire.UseEntity{Entity: in.EntityID}, "Used.")
}

type answerArguments struct {
	PromptID components.PromptID       `json:"promptId" is:"needed"`
	Option   int                       `json:"option" is:"needed" about:"Which of its answers, counting from 1."`
	Values   map[string]jsontext.Value `json:"values" about:"Text or a number for each of its fields, by name."`
}

func answerPrompt(c *call, in *answerArguments) (answer, error) {
	return c.deal(&wire.AnswerPrompt{PromptID: in.PromptID, Option: in.Option, Values: in.Values}, "Answered.")
}

// deal carries out an action to which a script may reply with a question. Scripts run later in the same pass.
func (c *call) deal(asked wire.Action, done string) (answer, error) {
	result, err := c.act(asked)
	if err != nil {
		return answer{}, err
	}
	open, err := c.openPrompts()
	if err != nil {
		return doneUnseen(err), nil
	}
	slices.Reverse(open) // the newest is the reply
	unread := c.inboxes.news(c.Player)
	effects := orZero(result.Reaction).Effects
	return c.fit(len(open)+len(effects), 0, func(n int) answer {
		a, questions := tell(object{}, "%s", done), min(n, len(open))
		a.cameOf(result, n-questions)
		if put(a.data, "unread", unread); unread > linesIn(effects[:n-questions]) {
			a.next = "Something has been said: world_listen."
		}
		a.asks(open[:questions])
		a.leftOut(len(open)+len(effects)-n, "world_listen has the open questions, and what was said.")
		return a
	}), nil
}

// ends is the two things that items move between.
type ends struct {
	From components.EntityID `json:"from" about:"An entityId. Your body if left out."`
	To   components.EntityID `json:"to" about:"An entityId. Your body if left out."`
}

type transferArguments struct {
	ends
	Items wire.Items `json:"items" is:"needed" about:"A count for each item's name."`
}

func transfer(c *call, in *transferArguments) (answer, error) {
	return c.moveItems(&wire.TransferItems{From: in.From, To: in.To, Items: in.Items}, "Moved")
}

type discardArguments struct {
	From  components.EntityID `json:"from" about:"An entityId. Your body if left out."`
	Items wire.Items          `json:"items" is:"needed" about:"A count for each item's name."`
}

func discard(c *call, in *discardArguments) (answer, error) {
	return c.moveItems(&wire.DiscardItems{From: in.From, Items: in.Items}, "Discarded")
}

type exchangeArguments struct {
	ends
	Give wire.Items `json:"give" about:"What leaves from: a count for each item's name."`
	Take wire.Items `json:"take" about:"What comes back."`
}

func exchange(c *call, in *exchangeArguments) (answer, error) {
	return c.moveItems(&wire.ExchangeItems{From: in.From, To: in.To, Give: in.Give, Take: in.Take}, "Moved")
}

func (c *call) moveItems(asked wire.Action, done string) (answer, error) {
	if _, err := c.act(asked); err != nil {
		return answer{}, err
	}
	carried, err := read(c, func(w *action.Call) (goods.Bundle, error) {
		carried := goods.Bundle{}
		carried.Collect(w.Inventories.Get(w.Body()))
		return carried, nil
	})
	if err != nil {
		return doneUnseen(err), nil
	}
	return tell(object{"carrying": carried}, "%s. You now carry %s.", done, counted(carried)), nil
}

type offerArguments struct {
	To   components.EntityID `json:"to" is:"needed" about:"The entityId of their body, from world_look."`
	Give wire.Items          `json:"give" about:"A count for each item's name."`
	Take wire.Items          `json:"take" about:"What you ask in return, if anything."`
}

func offer(c *call, in *offerArguments) (answer, error) {
	result, err := c.act(&wire.OfferItems{To: in.To, Give: in.Give, Take: in.Take})
	a := tell(object{"promptId": result.PromptID}, "The offer %v is made, and stands for %d s.", result.PromptID,
		c.config.Limits.PromptLifetime)
	return a.then("world_listen with waitSeconds tells you their answer."), err
}
