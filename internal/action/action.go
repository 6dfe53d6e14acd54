// Package action is everything that anyone can do, a file a family. Every door goes through it, so that a rule and
// the words of its refusal exist once.
//
// An action has three steps. [Prepare] does what needs no world, off the tick. The [Action] that it returns checks
// all the rest and changes nothing. The [Change] that this returns cannot fail. So a refusal leaves no trace.
package action

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/ration"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Caller is who asks, as a door has established it.
type Caller struct {
	Player  components.PlayerID // zero if anonymous
	Agent   *world.Agent        // in place of a player
	Device  string              // the one of the player's that signed in
	Address ration.Address
	Local   bool // from the machine that the world runs on
}

// Operator is the caller of the admin listener. It has a queue of its own, under an address that no peer has.
var Operator = Caller{Address: ration.Address(netip.IPv6Unspecified().Next()), Local: true}

// Call is one attempt at an action, on the world's goroutine.
type Call struct {
	*world.World
	Caller
	Rations  *Rations
	WallTime time.Time
	Toll     world.Toll
	// Surcharge is what the action cost beyond the one token that every action does.
	Surcharge int

	account *account.Account // nil unless the caller is a player
	actor   access.Party
	body    ecs.Entity
}

// Action checks a request. An error is a refusal, or [world.ErrWait] to be tried again next pass.
type Action func(*Call) (Change, error)

// Change carries out what has been checked, and fills in what the action returns.
type Change func(*wire.Result)

// Identify checks that the caller may act, and changes nothing. What it returns brings a player's body into the world,
// and must be called before an action's checks.
func (c *Call) Identify() (enter func(), err error) {
	switch {
	case c.Agent != nil:
		c.actor = c.Party(c.Agent.Owner())
		c.body, err = c.Find(c.Agent.Body, nil)
	case !c.Player.IsZero():
		c.account = c.Accounts.ByID(c.Player)
		if err := cmp.Or(Admitted(c.account), c.Frozen(c.Player)); err != nil {
			return nil, err
		}
		c.actor = c.Party(c.account.Owner())
		summon, err := c.PlanSummon(c.account)
		return func() { c.body = summon() }, err
	}
	return func() {}, err
}

// Slow reports whether preparing a request may take many milliseconds.
func Slow(request wire.Action) bool {
	switch request.(type) {
	case *wire.CreateBlueprint, *wire.ProgramEntity, *wire.CreateAgent:
		return true
	}
	return false
}

// Prepare turns a request into an action. It uses only what any goroutine may read of the world.
func Prepare(w *world.World, caller Caller, request wire.Action) (Action, error) {
	switch r := request.(type) {
	case *wire.InspectEntity:
		return bind(r, inspect)
	case *wire.InspectLand:
		return bind(r, inspectLand)
	case *wire.ListBlueprints:
		return listDesigns(w, r)
	case *wire.GetBlueprint:
		return bind(r, getDesign)
	case *wire.SurveyRoute:
		return prepareSurvey(w, r)
	}
	if caller.Player.IsZero() && caller.Agent == nil {
		refusal := wire.Refuse(wire.Anonymous, "An anonymous caller can only look. Sign in to use %s.", request.ActionName())
		if _, claims := request.(*wire.ClaimLand); claims {
			refusal.ClaimRefusal = components.ClaimAnonymous
		}
		return nil, refusal
	}
	if _, reads := request.(*wire.ReadMachine); !reads && w.Starved() != nil {
		return nil, w.Starved()
	}
	switch r := request.(type) {
	case *wire.MoveEntity:
		return bind(r, move)
	case *wire.StopEntity:
		return bind(r, stop)
	case *wire.ReturnHome:
		return bind(r, returnHome)
	case *wire.SpawnBlueprint:
		return prepareSpawn(w, r)
	case *wire.PlaceEntity:
		return bind(r, placeAnew)
	case *wire.RenameEntity:
		return prepareRename(r)
	case *wire.DemolishEntity:
		return bind(r, demolish)
	case *wire.ReturnEntity:
		return bind(r, returnThing)
	case *wire.RemoveNatural:
		return bind(r, removeNatural)
	case *wire.UseEntity:
		return bind(r, use)
	case *wire.TransferOwnership:
		return bind(r, offerThing)
	case *wire.TransferItems:
		return prepareExchange(r.From, r.To, r.Items, nil, "Items")
	case *wire.ExchangeItems:
		return prepareExchange(r.From, r.To, r.Give, r.Take, "Give or Take")
	case *wire.DiscardItems:
		return prepareDiscard(r)
	case *wire.OfferItems:
		return prepareOffer(r)
	case *wire.AnswerPrompt:
		return bind(r, answerPrompt)
	case *wire.ClaimLand:
		return prepareClaim(w, r)
	case *wire.ReleaseLand:
		return bind(r, release)
	case *wire.GrantAccess:
		return bind(r, grant)
	case *wire.RevokeAccess:
		return bind(r, revoke)
	case *wire.SetPublicAccess:
		return bind(r, setPublic)
	case *wire.CreateBlueprint:
		return prepareDesign(w, r)
	case *wire.DeleteBlueprint:
		return bind(r, deleteDesign)
	case *wire.SetBody:
		return bind(r, setBody)
	case *wire.ProgramEntity:
		return prepareProgram(w, r)
	case *wire.DeleteFile:
		return bind(r, deleteFile)
	case *wire.StartScript:
		return bind(r, startScript)
	case *wire.StopScript:
		return bind(r, stopScript)
	case *wire.ReadMachine:
		return bind(r, readMachine)
	case *wire.CreateAgent:
		return prepareAgent(w, r)
	case *wire.RemoveAgent:
		return bind(r, removeAgent)
	case *wire.Say:
		return prepareSay(w, r)
	case *wire.Travel: // in a linked realm, the loop has taken it
		return nil, wire.ErrNotLinked
	}
	return nil, wire.Refuse(wire.Malformed, "This world cannot do %s.", request.ActionName())
}

func (c *Call) signedIn() bool { return !c.actor.IsWorld() }

// Actor returns who is acting.
func (c *Call) Actor() access.Party { return c.actor }

// Body returns the body of a caller who is signed in.
func (c *Call) Body() ecs.Entity { return c.body }

func (c *Call) bodyID() components.EntityID { return c.Identities.Get(c.body).ID }

func bind[R any](request R, check func(*Call, R) (Change, error)) (Action, error) {
	return func(c *Call) (Change, error) { return check(c, request) }, nil
}

// always is an action that has nothing to check.
func always(fill Change) Action {
	return func(*Call) (Change, error) { return fill, nil }
}

func nothing(*wire.Result) {}

// invalid makes a refusal of a rule's own error, and keeps nil as nil.
func invalid(err error) error {
	if err == nil {
		return nil
	}
	return wire.AsRefusal(err, wire.Invalid)
}

// refusedAs reports whether an error is a refusal with a code.
func refusedAs(err error, code wire.Code) bool {
	refusal, refused := errors.AsType[*wire.Refusal](err)
	return refused && refusal.Code == code
}

// record adds the caller's deed to the history. The summary follows the caller's name.
func (c *Call) record(event history.Event, summary string, figures ...any) {
	event.Actor, event.Summary = c.actor.OwnerID, c.NameOf(c.actor.OwnerID)+" "+fmt.Sprintf(summary, figures...)+"."
	c.Record(event)
}

// about starts an event that concerns a thing.
func (c *Call) about(kind components.WorldEventKind, e ecs.Entity) history.Event {
	return history.Event{Kind: kind, Subject: c.Identities.Get(e).ID.String(), Position: components.Some(c.Position(e))}
}
