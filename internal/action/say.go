package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func prepareSay(w *world.World, r *wire.Say) (Action, error) {
	if r.To != "" && r.Scope != components.ChatDirect {
		return nil, wire.Refuse(wire.Invalid, "Only a Direct line has a To, and this one is %v: others would hear it.", r.Scope)
	}
	line, err := chat.Line(r.Text, &w.Config.Chat)
	return func(c *Call) (Change, error) {
		message := &wire.Chat{Scope: r.Scope, From: c.actor.OwnerID, FromName: c.account.LoginName, Text: line, Ticks: c.Now()}
		notice := world.Notice{Message: message}
		if r.Scope == components.ChatDirect {
			hearer, err := c.somebodyHere(r.To)
			if err != nil {
				return nil, err
			}
			message.ToName, notice.Players = hearer.LoginName, []components.PlayerID{c.Player, hearer.ID}
		}
		return func(*wire.Result) {
			if message.ID = c.NewGUID(); r.Scope == components.ChatLocal {
				notice.Players = c.inEarshot()
			}
			c.Announce(notice)
		}, c.Rations.lines.Take(c.actor.OwnerID, c.WallTime)
	}, invalid(err)
}

// inEarshot returns the caller and the players whose bodies are near, measured along the ground.
func (c *Call) inEarshot() []components.PlayerID {
	at, players := c.Position(c.body), []components.PlayerID{c.Player}
	for _, e := range c.Grid.Within(nil, at.X, at.Z, float64(c.Config.Chat.LocalRadiusMeters), int64(c.Now())) {
		if c.isBody(e) {
			players = append(players, c.Steward(c.Identities.Get(e).Owner))
		}
	}
	return players
}
