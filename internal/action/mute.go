package action

import (
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/wire"
)

// MaxMutedPerPlayer is how many others one player may have muted.
const MaxMutedPerPlayer = 256

func mutePlayer(c *Call, r *wire.MutePlayer) (Change, error) {
	name := strings.TrimSpace(r.Player)
	// Somebody who speaks from a linked realm may never have been in this one.
	abroad := (c.Stays.Relay != nil || r.Unmute) && c.Accounts.ByName(name) == nil && account.CheckLoginName(name) == nil
	if !abroad {
		player, err := c.otherPlayer(name)
		if err != nil {
			return nil, err
		}
		name = c.playerName(player)
	}
	muted := slices.DeleteFunc(slices.Clone(c.Mutes.Of(c.Player)), func(other string) bool {
		return strings.EqualFold(other, name)
	})
	if !r.Unmute {
		muted = append(muted, name)
	}
	if len(muted) > MaxMutedPerPlayer {
		return nil, wire.Refuse(wire.OverLimit, "You have muted MaxMutedPerPlayer (%d) players. Unmute one first.",
			MaxMutedPerPlayer)
	}
	return func(result *wire.Result) {
		c.Spend(memberLooks * len(muted))
		c.SetMuted(c.Player, muted)
		result.Muted = muted
	}, nil
}

// heardBy refuses to put a question to a player who has muted the caller's. Unlike a line, it would wait for an answer.
func (c *Call) heardBy(player components.PlayerID) error {
	if c.MutersOf(c.actor.OwnerID)[player] {
		return wire.Refuse(wire.Forbidden, "%s is not taking offers or invitations from you.", c.playerName(player))
	}
	return nil
}
