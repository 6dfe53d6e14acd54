package action

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxOpenOffers is how many of one player's offers may await an answer. While the world is paused, none expires.
const MaxOpenOffers = 32

// yes is the option that accepts an offer.
const yes = 1

var yesOrNo = []string{"Yes", "No"}

// propose puts a question that the server has worded to somebody who did not ask for it.
func (c *Call) propose(prompt *world.Prompt, question string) (Change, error) {
	question, err := chat.Question(question, &c.Config.Limits)
	if err = cmp.Or(c.voiced(), err); err != nil {
		return nil, wire.AsRefusal(err, wire.OverLimit)
	}
	if err := c.heardBy(prompt.To); err != nil && prompt.Agent.IsZero() {
		return nil, err
	}
	if c.Prompts.CountBy(c.actor.OwnerID) >= MaxOpenOffers {
		return nil, wire.Refuse(wire.OverLimit, "You are at MaxOpenOffers (%d). Wait for one to be answered or to expire.",
			MaxOpenOffers)
	}
	return func(result *wire.Result) {
		prompt.Asker, prompt.Question, prompt.Answers = c.actor.OwnerID, question, yesOrNo
		prompt.OfferedBy = c.NameOf(c.actor.OwnerID)
		c.Ask(prompt)
		result.PromptID = prompt.PromptID
	}, c.RateLimits.questions.Take(c.actor.OwnerID, c.WallTime)
}

func prepareOffer(_ *world.World, r *wire.OfferItems) (Action, error) {
	deal, err := parseDeal(r.Give, r.Take, "Give")
	return func(c *Call) (Change, error) {
		other, err := c.thing("To", r.To, components.PermitNone)
		switch {
		case err != nil:
			return nil, err
		case other == c.body:
			return nil, wire.Refuse(wire.Invalid, "To is yourself: name somebody else's body.")
		case !c.isBody(other):
			return nil, wire.Refuse(wire.Invalid, "%s is not a player's body, or an agent's, so it cannot answer an offer.",
				c.name(other))
		}
		if err := c.within(c.body, other); err != nil {
			return nil, err
		}
		// Only the caller's own end is checked, or offers could be used to probe another's inventory.
		if _, err := c.trade(c.body, deal.Give, deal.Take); err != nil {
			return nil, err
		}
		to := c.Identities.Get(other).Owner
		pay, err := c.mayDeal(to, deal.Give, deal.Take)
		if err != nil {
			return nil, err
		}
		name := c.NameOf(c.actor.OwnerID)
		prompt, question := offerOf(noBrackets.Replace(name), c.bodyID(), deal)
		c.AddressPrompt(prompt, to)
		ask, err := c.propose(prompt, question)
		return func(result *wire.Result) {
			pay()
			ask(result)
		}, err
	}, err
}

// offerOf words a deal, so that what is agreed to is exactly what is done.
func offerOf(name string, from components.EntityID, deal world.Offer) (prompt *world.Prompt, question string) {
	terms := fmt.Sprintf("offers you %v for your %v", deal.Give, deal.Take)
	if len(deal.Take) == 0 {
		terms = "offers you " + deal.Give.String()
	} else if len(deal.Give) == 0 {
		terms = "asks for your " + deal.Take.String() + ", for nothing"
	}
	shown := wire.Prompt{From: from, Answers: yesOrNo, Give: deal.Give, Take: deal.Take}
	return &world.Prompt{Prompt: shown, Offer: &deal}, fmt.Sprintf("%s %s. Accept?", name, terms)
}

var (
	noBrackets = strings.NewReplacer("<", "‹", ">", "›")
	noMarkup   = strings.NewReplacer("<", "‹", ">", "›", `"`, "'")
)

func answerPrompt(c *Call, r *wire.AnswerPrompt) (Change, error) {
	prompt, then := c.Prompts.Get(r.PromptID), Change(nothing)
	var err error
	switch {
	case prompt == nil || prompt.Addressee() != c.actor.OwnerID:
		err = wire.Refuse(wire.NotFound, "No question %v awaits your answer: it may have been answered, or have expired.",
			r.PromptID)
	case r.Option < 1 || r.Option > len(prompt.Answers):
		err = wire.Refuse(wire.Invalid, "Option must be from 1 to %d.", len(prompt.Answers))
	case !prompt.Machine.IsZero():
		then, err = c.answerScript(prompt, r)
	case len(r.Values) > 0:
		err = wire.Refuse(wire.Invalid, "This question has no fields, so it takes no Values.")
	case r.Option == yes && prompt.Offer != nil:
		then, err = c.acceptItems(prompt)
	case r.Option == yes && prompt.Handover:
		then, err = c.acceptThing(prompt)
	}
	return func(result *wire.Result) {
		c.ClosePrompt(prompt, r.Option)
		then(result)
	}, err
}

// acceptItems checks an offer anew: nothing was set aside when it was made.
func (c *Call) acceptItems(prompt *world.Prompt) (Change, error) {
	giver, err := c.Find(prompt.From, c.LoadLimiter)
	if err == nil {
		err = c.within(c.body, giver)
	}
	if err != nil {
		return nil, err
	}
	pay, err := c.mayDeal(prompt.Asker, prompt.Offer.Take, prompt.Offer.Give)
	if err != nil {
		return nil, err
	}
	move, err := c.swap(giver, c.body, *prompt.Offer)
	return func(result *wire.Result) {
		pay()
		move(result)
		result.Gained, result.Paid = maps.Clone(prompt.Offer.Give), maps.Clone(prompt.Offer.Take)
	}, err
}
