package action

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// What a machine may do to somebody for one use or answer of theirs: the questions that it may put, and the empty
// slots that it may fill without asking.
const (
	MaxQuestionsPerDealing = 4
	MaxGiftSlotsPerDealing = 4
)

// operate tells the machines that mind a thing that the caller has used it. That starts their dealings afresh.
func (c *Call) operate(e ecs.Entity, reaction *world.Reaction) {
	id, minders := c.Identities.Get(e).ID, c.Minders(e)
	if a := c.Embodied(e); a != nil {
		c.Approach(a, c.actor.OwnerID, wire.Greeted)
		c.Note(reaction, wire.Woke, e, "")
	} else if len(minders) == 0 {
		c.Note(reaction, wire.Unattended, e, "")
	}
	for _, m := range minders {
		for _, prompt := range slices.Clone(c.Prompts.For(c.actor.OwnerID)) {
			if prompt.Machine == m.ID {
				c.ClosePrompt(prompt, 0)
			}
		}
		c.GiveConsent(m, c.actor.OwnerID, world.Consent{Through: id})
		c.RaiseFor(reaction, m.ID, world.EventUse, sandbox.Text(c.actor.OwnerID), sandbox.Text(id))
	}
}

// answerScript checks the answer to a question that a script asked.
func (c *Call) answerScript(prompt *world.Prompt, r *wire.AnswerPrompt) (Change, error) {
	values, err := c.filledIn(prompt.Fields, r.Values)
	if err != nil {
		return nil, err
	}
	e, err := c.Find(prompt.Machine, c.LoadLimiter)
	if err != nil {
		return nil, err
	}
	through := cmp.Or(prompt.Through, prompt.From)
	// An answer goes on from a use, so it needs what that did. An offer can always be turned down.
	if prompt.Offer == nil || r.Option == yes {
		if _, err := c.thing("", through, components.PermitUse); err != nil {
			return nil, err
		}
	}
	who, id, trade := sandbox.Text(c.actor.OwnerID), sandbox.Text(prompt.PromptID), Change(nothing)
	event, told := world.EventAnswer, []sandbox.Value{who, sandbox.Number(r.Option), values, id}
	if deal := prompt.Offer; deal != nil {
		if event, told = world.EventDeclined,
			[]sandbox.Value{who, sandbox.Counts(deal.Give), sandbox.Counts(deal.Take), id}; r.Option == yes {
			event = world.EventTraded
			trade, err = c.acceptItems(prompt)
		}
	}
	return func(result *wire.Result) {
		trade(result)
		c.GiveConsent(c.Machine(e), c.actor.OwnerID, world.Consent{Through: through, Agreed: event != world.EventDeclined})
		c.RaiseFor(c.React(c.actor.OwnerID, result), prompt.Machine, event, told...)
	}, err
}

// filledIn checks the values that came with an answer. A field may be left out.
func (c *Call) filledIn(fields []wire.Field, given map[string]jsontext.Value) (sandbox.Map, error) {
	values := sandbox.Map{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(fields, func(f wire.Field) bool { return f.Name == name })
		if i < 0 {
			return nil, wire.Refuse(wire.Invalid, "This question has no field %s.", components.Quote(name))
		}
		text, kind := string(given[name]), given[name].Kind()
		if unquoted, err := jsontext.AppendUnquote(nil, given[name]); err == nil {
			text = components.CleanLine(string(unquoted))
		}
		number, err := strconv.ParseFloat(text, 64)
		switch limit := c.Config.Limits.MaxPromptValueLength; {
		case kind == 'n':
		case utf8.RuneCountInString(text) > limit:
			return nil, wire.Refuse(wire.OverLimit, "The value of %s is over MaxPromptValueLength (%d).", name, limit)
		case fields[i].Kind == components.InputText && (kind == '"' || kind == '0'):
			values[name] = sandbox.String(text)
		case fields[i].Kind == components.InputNumber && err == nil && !math.IsNaN(number) && !math.IsInf(number, 0):
			values[name] = sandbox.Number(number)
		default:
			return nil, wire.Refuse(wire.Invalid, "The value of %s must be a %v.", name, fields[i].Kind)
		}
	}
	return values, nil
}

var errNoConsent = errors.New("they are not dealing with you: somebody must have just used this, or answered it")

// customer returns somebody who is dealing with the machine, may still use the piece that they used, and stands by
// either.
func (h *ScriptAPI) customer(who components.OwnerID) (*world.Consent, ecs.Entity, error) {
	c := &h.call
	consent := c.Consent(h.machine, who)
	if consent == nil {
		return nil, ecs.Entity{}, errNoConsent
	}
	through, inMemory := c.Lookup(consent.Through)
	if !inMemory || !h.RightsOf(who, through).Has(components.PermitUse) {
		return nil, ecs.Entity{}, fmt.Errorf("%s may no longer use this", c.NameOf(who))
	}
	body, here := c.BodyOfOwner(who)
	if !here || c.within(body, c.body) != nil && c.within(body, through) != nil {
		return nil, ecs.Entity{}, h.notNear(who)
	}
	return consent, body, nil
}

func (h *ScriptAPI) notNear(who components.OwnerID) error {
	return fmt.Errorf("%s is not standing within %d m of this", h.call.NameOf(who), ReachMeters)
}

// put asks a customer a question that has been worded.
func (h *ScriptAPI) put(who components.OwnerID, consent *world.Consent, prompt *world.Prompt) (components.PromptID,
	error) {
	if consent.Asked >= MaxQuestionsPerDealing {
		return prompt.PromptID, fmt.Errorf("they have been asked MaxQuestionsPerDealing (%d) since they last used or "+
			"answered this", MaxQuestionsPerDealing)
	}
	consent.Asked++
	h.call.AddressPrompt(prompt, who)
	prompt.Asker, prompt.Machine, prompt.Process = h.call.actor.OwnerID, h.machine.ID, h.process.ID
	prompt.Through = consent.Through
	h.call.Ask(prompt)
	return prompt.PromptID, nil
}

// Ask puts a script's own question to somebody who is dealing with the machine.
func (h *ScriptAPI) Ask(who components.OwnerID, asked wire.Prompt) (id components.PromptID, err error) {
	consent, _, err := h.customer(who)
	if err == nil {
		err = h.clean(&asked)
	}
	if err != nil {
		return id, err
	}
	asked.From = consent.Through
	return h.put(who, consent, &world.Prompt{Prompt: asked})
}

func (h *ScriptAPI) clean(asked *wire.Prompt) (err error) {
	limits := &h.call.Config.Limits
	switch {
	case len(asked.Answers) == 0:
		return errors.New("a question needs at least one answer")
	case len(asked.Answers) > limits.MaxPromptAnswers:
		return fmt.Errorf("the answers are over MaxPromptAnswers (%d)", limits.MaxPromptAnswers)
	case len(asked.Fields) > limits.MaxPromptFields:
		return fmt.Errorf("the values are over MaxPromptFields (%d)", limits.MaxPromptFields)
	}
	asked.Question, err = chat.Question(asked.Question, limits)
	for i := 0; i < len(asked.Answers) && err == nil; i++ {
		asked.Answers[i], err = chat.Answer(asked.Answers[i], limits)
	}
	for i := 0; i < len(asked.Fields) && err == nil; i++ {
		f := &asked.Fields[i]
		switch {
		case components.PartID.Check(f.Name) != nil:
			return fmt.Errorf("a value's name is %s", components.PartID.Rule())
		case f.Kind != components.InputText && f.Kind != components.InputNumber:
			return errors.New("a value's kind is text or number")
		case slices.ContainsFunc(asked.Fields[:i], func(other wire.Field) bool { return other.Name == f.Name }):
			return fmt.Errorf("two values have the name %s", f.Name)
		}
		f.Label, err = chat.Answer(cmp.Or(strings.TrimSpace(f.Label), f.Name), limits)
	}
	return err
}

// stall checks that a piece can deal in items with a customer.
func (h *ScriptAPI) stall(e ecs.Entity, who components.OwnerID) (*world.Consent, ecs.Entity, error) {
	consent, body, err := h.customer(who)
	if err == nil && h.call.within(body, e) != nil {
		err = h.notNear(who)
	}
	return consent, body, cmp.Or(err, h.call.holdsItems(e))
}

// Offer proposes a trade between a piece and somebody who is dealing with the machine. The world words it.
func (h *ScriptAPI) Offer(e ecs.Entity, who components.OwnerID, give, take wire.Items) (id components.PromptID,
	err error) {
	c := &h.call
	deal, err := parseDeal(give, take, "give or take")
	if err != nil {
		return id, err
	}
	consent, _, err := h.stall(e, who)
	if err != nil {
		return id, err
	}
	if _, err := c.trade(e, deal.Give, deal.Take); err != nil {
		return id, err
	}
	prompt, question := offerOf(`"`+noMarkup.Replace(c.Identities.Get(e).Name)+`"`, c.Identities.Get(e).ID, deal)
	if prompt.Question, err = chat.Question(question, &c.Config.Limits); err != nil {
		return id, err
	}
	return h.put(who, consent, prompt)
}

// Give moves items from a piece to somebody who is dealing with the machine.
func (h *ScriptAPI) Give(e ecs.Entity, who components.OwnerID, items wire.Items) error {
	deal, err := parseDeal(items, nil, "item")
	if err != nil {
		return err
	}
	consent, body, err := h.stall(e, who)
	if err != nil {
		return err
	}
	move, err := h.call.swap(e, body, deal)
	if err != nil {
		return err
	}
	held, slots := goods.Bundle{}, consent.Gifts
	held.Collect(h.call.Inventories.Get(body))
	for item := range deal.Give {
		if held[item] == 0 {
			slots++
		}
	}
	if slots > MaxGiftSlotsPerDealing {
		return fmt.Errorf("this has filled MaxGiftSlotsPerDealing (%d) of their slots since they last used or answered it: "+
			"offer the rest", MaxGiftSlotsPerDealing)
	}
	consent.Gifts = slots
	move(nil)
	h.Reaction.Gave(who, deal.Give)
	return nil
}

// Carry takes somebody who has just answered the machine wherever a piece is going, and returns how long that takes.
func (h *ScriptAPI) Carry(e ecs.Entity, who components.OwnerID) (seconds float64, err error) {
	c := &h.call
	if consent := c.Consent(h.machine, who); consent == nil || !consent.Agreed ||
		!c.Agents.ByOwner(who).May(components.MayWalk) {
		return 0, fmt.Errorf("%s has not agreed to go anywhere with this", c.NameOf(who))
	}
	consent, body, err := h.customer(who)
	if err = cmp.Or(err, c.mobile(e)); err != nil {
		return 0, err
	}
	if c.within(body, e) != nil {
		return 0, h.notNear(who)
	}
	seat := c.Seat(e, c.Now())
	if !c.Bounds().Holds(seat.X, seat.Z) ||
		!access.Rights(c.Party(who), c.Claims.Subject(c.Grid.ChunkAt(seat.X, seat.Z))).Has(components.PermitUse) {
		return 0, fmt.Errorf("this stands on land that is closed to %s", c.NameOf(who))
	}
	consent.Agreed = false
	if c.Board(body, e); h.reactsTo(who) {
		h.Note(wire.Carried, e, "")
	}
	m := c.Movements.Get(e)
	if !m.Goal.Set {
		return 0, nil
	}
	meters := world.Apart(c.Position(e), m.Goal.Value)
	if m.Flying {
		meters = m.Goal.Value.Sub(c.Position(e)).Length()
	}
	return components.Round(meters / m.SpeedMetersPerSecond), nil
}
