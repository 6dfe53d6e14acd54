package mcp

import (
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func visitTools() []tool {
	return []tool{
		define("world_overview", "About this world", reads,
			"Start here: the world, and what you hold. They are its name, size, clock and main limits, the brains "+
				"that agents can have, and, once you have "+
				"joined, your body, land and agents.",
			"", overview),
		define("world_join", "Join or sign in", signsIn,
			"Signs in or registers, and gives a session. A new loginName's token is shown only once. "+
				"Pass the answer's session to every other tool. Not needed if your client sends the X-World-Player and "+
				"X-World-Token headers.",
			`{"loginName":"ada"}`, join),
		define("world_guide", "Read the manual", reads,
			"The manual, by topic or tool name. With no topic it lists the topics. "+
				`Read "designs" before you design, "lua" before you write a script, and "agents" before a brain.`,
			`{"topic":"lua","section":"events"}`, guide),
	}
}

type joinArguments struct {
	LoginName string `json:"loginName" about:"3 to 24 letters, digits, _ or -."`
	Token     string `json:"token" about:"The token that you were given when you registered."`
	Ticket    string `json:"ticket" about:"From world_travel at another realm, in place of both."`
}

func join(c *call, in *joinArguments) (answer, error) {
	if err := c.pay(); err != nil {
		return answer{}, err
	}
	if in.LoginName == "" && in.Ticket == "" {
		return answer{}, wire.Refuse(wire.Invalid, "Give a loginName, or a ticket from another realm.")
	}
	if c.config.Mcp.ReadOnly && in.Ticket == "" && in.Token == "" && c.loop.World.Accounts.ByName(in.LoginName) == nil {
		return answer{}, wire.Refuse(wire.Forbidden, "Nobody can register over MCP here: Mcp.ReadOnly is true.")
	}
	s, secret, err := c.authenticator.Join(c.request.Context(), c.Caller, in.LoginName, in.Token, in.Ticket)
	if err != nil {
		return answer{}, err
	}
	c.become(s)
	key, who := c.sessions.start(s, c.loop.WallTime()), s.Account
	a := tell(object{sessionField: key, "loginName": who.LoginName, "owner": who.Owner(), "body": who.Body},
		"You are %s, and your body is %v.\nsession: %s", who.LoginName, who.Body, key)
	next := "Pass session to every call, and go on with world_look."
	if secret != "" {
		a.data["token"] = secret
		a.add("token: %s", secret)
		next = "The token is your only way back in and is not shown again: give it to your user to keep, and never say it " +
			"in the world. " + next
	}
	a.caution()
	return a.then("%s", next), nil
}

// holdings is what a player has in the world.
type holdings struct {
	self
	Things int     `json:"things"`
	Agents int     `json:"agents"`
	Claims []claim `json:"claims"`
	// Groups counts the groups of players that they are in, or are invited to.
	Groups int `json:"groups,omitzero"`
}

func overview(c *call, _ *struct{}) (answer, error) {
	settings, limits, stats := &c.config.World, &c.config.Limits, c.loop.Stats()
	mine, err := read(c, func(w *action.Call) (*holdings, error) {
		if c.Account == nil {
			return nil, nil
		}
		mine := &holdings{self: selfOf(w), Things: w.Owned(c.Account.Owner()), Agents: len(w.Agents.OfPlayer(c.Player))}
		mine.Groups = len(w.PlayerGroups.OfPlayer(c.Player))
		for _, held := range w.Claims.OfPlayer(c.Player) {
			mine.Claims = append(mine.Claims, c.claimOf(w.Describe(held), nil))
		}
		return mine, nil
	})
	if err != nil {
		return answer{}, err
	}
	common := world.CommonRadiusChunks * settings.ChunkSizeMeters
	general := func() answer {
		a := tell(object{
			"name": settings.Name, "time": stats.Ticks.String(), "speed": int(stats.Speed), "players": stats.Players,
			"entities":     stats.Entities,
			"radiusMeters": settings.RadiusMeters, "chunkSizeMeters": settings.ChunkSizeMeters, "commonRadiusMeters": common,
			"readOnly": c.config.Mcp.ReadOnly, "brains": action.BrainNames(c.config), "limits": object{
				"reachMeters": action.ReachMeters, "maxChunksPerClaim": limits.MaxChunksPerClaim,
				"maxClaimedChunksPerPlayer": limits.MaxClaimedChunksPerPlayer,
				"maxEntitiesPerPlayer":      limits.MaxEntitiesPerPlayer, "maxAgentsPerPlayer": limits.MaxAgentsPerPlayer,
			},
		}, "%s, at %v on its own clock, which runs at speed %d. Players here: %d. Things in memory: %d.", settings.Name,
			stats.Ticks, stats.Speed, stats.Players, stats.Entities)
		a.add("It reaches %d m from the origin along x and z. y is up, and sea level is 0. Land is claimed in chunks "+
			"of %d m.", settings.RadiusMeters, settings.ChunkSizeMeters)
		a.add("Newcomers appear on the common, which is x and z from -%d to %d. Nobody builds there; anybody may on "+
			"unclaimed land.", common, common)
		a.add("Building and claiming work at any distance. Using a thing or moving its items needs your body within %d m.",
			action.ReachMeters)
		if mine != nil && mine.Groups > 0 {
			a.add("Groups that you are in or invited to: %d. world_group lists them.", mine.Groups)
		}
		a.add("You may hold %d chunks (%d in one claim), %d things and %d agents. Brains for agents: %s, or your own Lua.",
			limits.MaxClaimedChunksPerPlayer, limits.MaxChunksPerClaim, limits.MaxEntitiesPerPlayer, limits.MaxAgentsPerPlayer,
			listed(action.BrainNames(c.config)))
		if c.config.Mcp.ReadOnly {
			a.add("Over MCP it is read-only.")
		}
		a.caution()
		return a
	}
	if mine == nil {
		return general().then(`You are anonymous, and can only look. Call world_join for a body; world_guide with topic "mcp" walks through a first visit.`), nil
	}
	return c.fit(len(mine.Claims), 0, func(n int) answer {
		a, shown := general(), *mine
		shown.Claims, a.data["you"] = mine.Claims[:n], &shown
		a.add("%v Things owned: %d. Agents: %d. Claims: %d.", mine.self, mine.Things, mine.Agents, len(mine.Claims))
		for _, held := range shown.Claims {
			a.add("- %v", held)
		}
		a.leftOut(len(mine.Claims)-n, `world_history with actor "me" and kind "land_claimed" finds them.`)
		return a
	}), nil
}
