package action

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
)

// Register makes a player, with a body on the common. With the name and the token of one who exists it is a retry,
// which succeeds and changes nothing.
func Register(loginName string, token account.Token) Action {
	return func(c *Call) (Change, error) {
		if err := account.CheckLoginName(loginName); err != nil {
			return nil, wire.AsRefusal(err, wire.Invalid)
		}
		if err := c.DiskLow(); err != nil {
			return nil, err
		}
		if a := c.Accounts.ByName(loginName); a != nil {
			if slices.ContainsFunc(a.Tokens, func(t account.Token) bool { return t.Hash == token.Hash }) {
				return nothing, Admitted(a)
			}
			return nil, wire.Refuse(wire.Conflict, "The login name %s is taken.", components.Quote(loginName))
		}
		if err := c.MemoryLow(); err != nil {
			return nil, err
		}
		if err := c.Need(c.Common(), nil); err != nil {
			return nil, err
		}
		return func(*wire.Result) {
			c.account = c.Enrol(loginName, token)
			c.actor = c.Party(c.account.Owner())
			c.record(history.Event{Kind: components.EventPlayerJoined, Subject: c.account.ID.String()}, "joined")
		}, nil
	}
}

// Amend replaces an account with a changed copy. The edit may refuse.
func Amend(player components.PlayerID, edit func(*account.Account) error) Action {
	return func(c *Call) (Change, error) {
		changed := *c.Accounts.ByID(player)
		changed.Tokens = slices.Clone(changed.Tokens)
		return func(*wire.Result) { c.PutAccount(&changed) }, edit(&changed)
	}
}

// Holdings is what a player has in this world.
type Holdings struct {
	Chunks int `json:"chunks"`
	Things int `json:"things"`
}

// CountHoldings does not bring the player's body into the world.
func CountHoldings(player components.PlayerID, into *Holdings) Action {
	return func(c *Call) (Change, error) {
		*into = Holdings{c.Claims.ChunksHeld(player), c.Owned(components.PlayerOwner(player))}
		return nothing, nil
	}
}

// Arrive does nothing but what every action of a player does, which is to bring the body into the world.
func Arrive() Action { return always(nothing) }

// SetSpeed changes the one clock.
func SetSpeed(multiplier int) Action {
	return func(c *Call) (Change, error) {
		if !c.Local {
			return nil, wire.Refuse(wire.Forbidden,
				"Only a connection from the machine that the world runs on may change its speed.")
		}
		speed := components.SimulationSpeed(multiplier)
		if int(speed) != multiplier || !slices.Contains(components.Members[components.SimulationSpeed](), speed) {
			return nil, wire.Refuse(wire.Invalid, "%d is not a SimulationSpeed (0, 1, 10, 100 or 1000).", multiplier)
		}
		return func(*wire.Result) { c.SetSpeed(speed) }, nil
	}
}

// Admitted refuses an account that is banned.
func Admitted(a *account.Account) error {
	if a.Ban != nil {
		return wire.Banned.Refuse(a.Ban.Explain(a.LoginName + " is banned from this world"))
	}
	return nil
}

// voiced refuses a caller whose player is muted.
func (c *Call) voiced() error {
	if a := c.Accounts.ByID(c.actor.Player); a != nil && a.Mute != nil {
		return wire.Refuse(wire.Forbidden, "%s", a.Mute.Explain(a.LoginName+" has been muted by the operator"))
	}
	return nil
}
