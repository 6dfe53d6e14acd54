// Package action is everything that anyone can do, a file a family. Every door goes through it, so that a rule and
// the words of its refusal exist once.
//
// An action has three steps. [Prepare] does what needs no world, off the tick. The [Action] that it returns checks
// all the rest and changes nothing. The [Change] that this returns cannot fail. So a refusal leaves no trace.
package action

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/ration"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Caller is who asks, as a door has established it.
type Caller struct {
	Player  components.PlayerID // zero if anonymous
	Address ration.Address
	Local   bool // from the machine that the world runs on
}

// Call is one attempt at an action, on the world's goroutine.
type Call struct {
	*world.World
	Caller
	WallTime time.Time
	Toll     world.Toll
	// Surcharge is what the action cost beyond the one token that every action does.
	Surcharge int

	account *account.Account // nil if anonymous
	body    ecs.Entity
}

// Action checks a request. An error is a refusal, or [world.ErrWait] to be tried again next pass.
type Action func(*Call) (Change, error)

// Change carries out what has been checked, and fills in what the action returns.
type Change func(*wire.Result)

// Check runs an action's checks for a caller. A player's body comes into the world first.
func (c *Call) Check(action Action) (change Change, err error) {
	if !c.Player.IsZero() {
		c.account = c.Accounts.ByID(c.Player)
		if c.body, err = c.Summon(c.account); err != nil {
			return nil, err
		}
	}
	return action(c)
}

// Prepare turns a request into an action. It uses only what any goroutine may read of the world.
func Prepare(w *world.World, caller Caller, request wire.Action) (Action, error) {
	switch r := request.(type) {
	case *wire.InspectEntity:
		return bind(r, inspect), nil
	case *wire.ListBlueprints:
		return listDesigns(w, r)
	}
	if caller.Player.IsZero() {
		return nil, wire.Refuse(wire.Anonymous, "An anonymous caller can only look. Sign in to use %s.", request.ActionName())
	}
	switch r := request.(type) {
	case *wire.MoveEntity:
		return bind(r, move), nil
	case *wire.StopEntity:
		return bind(r, stop), nil
	case *wire.SpawnBlueprint:
		return bind(r, spawn), nil
	case *wire.DemolishEntity:
		return bind(r, demolish), nil
	}
	return nil, wire.Refuse(wire.Malformed, "This world cannot do %s.", request.ActionName())
}

func bind[R any](request R, check func(*Call, R) (Change, error)) Action {
	return func(c *Call) (Change, error) { return check(c, request) }
}

// answer is an action whose result was worked out while it was prepared.
func answer(fill Change) Action {
	return func(*Call) (Change, error) { return fill, nil }
}

func nothing(*wire.Result) {}
