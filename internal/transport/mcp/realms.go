package mcp

import "github.com/throng/throng/internal/wire"

func realmTools() []tool {
	return []tool{
		define("world_travel", "Travel to another realm", destroys,
			"Moves you to a linked realm, or lists them. A realm is another server. Your items, agents and designs go too. "+
				"Land and "+
				"buildings stay. "+
				"The answer has that realm's url, and a one-use ticket for world_join there. With no realm it lists the realms.",
			`{"realm":"north"}`, travel),
	}
}

type travelArguments struct {
	Realm string `json:"realm"`
}

func travel(c *call, in *travelArguments) (answer, error) {
	if list := c.loop.Realms(); in.Realm == "" && list.Here != "" {
		return c.fit(len(list.Realms), 0, func(n int) answer {
			a := tell(object{"realm": list.Here, "realms": list.Realms[:n]}, "This is the realm %s.", list.Here)
			for _, r := range list.Realms[:n] {
				a.add("- %s, %s: %d players%s", r.Name, quote(r.Title), r.Players, map[bool]string{false: ", not answering"}[r.Up])
			}
			a.leftOut(len(list.Realms)-n, "GET /realms has them all.")
			return a
		}), nil
	}
	result, err := c.act(&wire.Travel{Realm: in.Realm})
	return tell(object{"realm": result.Realm, "url": result.URL, "ticket": result.Ticket},
		"Your character is in %s, and can do nothing here.\nurl: %s\nticket: %s", result.Realm, result.URL, result.Ticket).
		then("Connect to %s/mcp and call world_join with the ticket. Signing in here again gives another.", result.URL), err
}
