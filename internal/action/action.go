// Package action is everything that anyone can do, a file a family. Every transport goes through it, so that a rule and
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
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Caller is who asks, as a transport has established it.
type Caller struct {
	Player  components.PlayerID // zero if anonymous
	Agent   *world.Agent        // in place of a player
	Device  string              // the one of the player's that signed in
	Address ratelimit.Address
	Local   bool // from the machine that the world runs on
}

// Operator is the caller of the admin listener. It has a queue of its own, under an address that no peer has.
var Operator = Caller{Address: ratelimit.Address(netip.IPv6Unspecified().Next()), Local: true}

// Call is one attempt at an action, on the world's goroutine.
type Call struct {
	*world.World
	Caller
	RateLimits  *RateLimits
	WallTime    time.Time
	LoadLimiter world.RegionLoadLimiter
	// Surcharge is what the action cost beyond the one token that every action does.
	Surcharge int
	// Commanded is the members of the group that the action is for, if it is for one.
	Commanded []ecs.Entity

	account *account.Account // nil unless the caller is a player
	actor   access.Party
	body    ecs.Entity
	script  *ScriptAPI // if a script asks for a plugin's action, or for one on a group
	// In a batch of dry runs, earlier is what the others would have built, and rehearsed adds to that.
	earlier   Rehearsal
	rehearsed func(*building)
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
		if err := cmp.Or(Admitted(c.account), c.Stays.Frozen(c.Player)); err != nil {
			return nil, err
		}
		c.actor = c.Party(c.account.Owner())
		summon, err := c.PlanSummon(c.account)
		return func() { c.body = summon() }, err
	}
	return func() {}, err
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

// record adds the caller's deed to the history. The summary follows the caller's name. A deed on another's thing is
// charged for by its size.
func (c *Call) record(event history.Event, summary string, figures ...any) {
	event.Actor, event.Summary = c.actor.OwnerID, c.NameOf(c.actor.OwnerID)+" "+fmt.Sprintf(summary, figures...)+"."
	rowBytes := c.Record(event)
	if event.Undo != nil && event.Undo.Owner != nil {
		c.Surcharge += rowBytes / HistoryBytesPerAction
	}
}

// recorder returns what records a deed on a thing, with how to take it back. The summary ends with the thing's name.
func (c *Call) recorder(kind components.WorldEventKind, summary string) func(ecs.Entity, *history.Undo) {
	return func(e ecs.Entity, undo *history.Undo) {
		event := c.about(kind, e)
		event.Undo = undo
		c.record(event, "%s %s", summary, c.name(e))
	}
}

// about starts an event that concerns a thing.
func (c *Call) about(kind components.WorldEventKind, e ecs.Entity) history.Event {
	return history.Event{Kind: kind, Subject: c.Identities.Get(e).ID.String(), Position: components.Some(c.Position(e))}
}
