package mcp

import (
	"cmp"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func playerGroupTools() []tool {
	return []tool{
		define("world_create_group", "Found a group", adds,
			"Founds a group of players. You are its owner, and what it has counts against your limits. group:NAME then goes "+
				"wherever a login name does in world_set_access, world_transfer_ownership and world_say. world_claim_land "+
				"takes a group. What a member builds on its land is the group's.",
			`{"name":"Oakham"}`, func(c *call, in *foundingArguments) (answer, error) {
				a, err := c.aboutGroups(&wire.CreateGroup{Name: in.Name})
				return a.then("Invite players with world_group, and claim land with world_claim_land and group."), err
			}),
		define("world_group", "Manage groups", destroys,
			"Lists, joins, leaves or runs groups. With no do it lists yours, with your invitations and whom you have muted. "+
				"invite, remove: a player. join, leave: yourself, which also answers an invitation. member, admin: gives a "+
				"player that role. owner: offers them the group, which they accept with take_over. give_land, take_land: the "+
				"claim at x and z, to the group or from it. disband: its land and things become yours.",
			`{"do":"invite","group":"Oakham","player":"bob"}`, manageGroup),
		define("world_mute", "Mute a player", adds,
			"Mutes a player. Their lines, offers and invitations, and those of their agents and machines, no longer reach you.",
			`{"player":"bob"}`, func(c *call, in *muteArguments) (answer, error) {
				result, err := c.act(&wire.MutePlayer{Player: in.Player, Unmute: in.Unmute})
				return tell(object{"muted": !in.Unmute}, "Done. Players whom you have muted: %d.", len(result.Muted)), err
			}),
	}
}

type foundingArguments struct {
	Name string `json:"name" is:"needed" about:"3 to 24 ASCII letters, digits, _ and -."`
}

type muteArguments struct {
	Player string `json:"player" is:"needed" about:"A login name."`
	Unmute bool   `json:"unmute"`
}

type manageArguments struct {
	Do     string `json:"do" about:"invite, join, leave, remove, member, admin, owner, take_over, give_land, take_land or disband."`
	Group  string `json:"group" about:"Its name. With no do, only this group is listed, with all its members."`
	Player string `json:"player" about:"A login name."`
	somewhere
}

func manageGroup(c *call, in *manageArguments) (answer, error) {
	at, err := in.place()
	if err = cmp.Or(err, c.needPlayer("have groups")); err != nil {
		return answer{}, err
	}
	var asked wire.Action
	switch role, noRole := components.ParseFold[components.GroupRole](in.Do); {
	case in.Do == "":
		return c.listGroups(in.Group)
	case noRole == nil:
		asked = &wire.SetGroupRole{Group: in.Group, Player: in.Player, Role: role}
	default:
		asked = map[string]wire.Action{
			"invite":    &wire.InviteToGroup{Group: in.Group, Player: in.Player},
			"join":      &wire.JoinGroup{Group: in.Group},
			"leave":     &wire.LeaveGroup{Group: in.Group},
			"remove":    &wire.RemoveFromGroup{Group: in.Group, Player: in.Player},
			"take_over": &wire.TakeOverGroup{Group: in.Group},
			"disband":   &wire.DisbandGroup{Group: in.Group},
			"give_land": &wire.TransferLand{At: at, To: world.GroupPrefix + action.GroupName(in.Group)},
			"take_land": &wire.TransferLand{At: at, To: c.Account.LoginName},
		}[strings.ToLower(in.Do)]
	}
	if asked == nil {
		return answer{}, invalid("do is one of invite, join, leave, remove, member, admin, owner, take_over, give_land, " +
			"take_land and disband.")
	}
	return c.aboutGroups(asked)
}

func (c *call) aboutGroups(asked wire.Action) (answer, error) {
	result, err := c.act(asked)
	if err != nil {
		return answer{}, err
	}
	a := tell(object{"done": asked.ActionName()}, "Done.")
	for _, g := range result.Groups {
		told := c.groupOf(g)
		a.data["group"] = told
		a.add("%v", told)
	}
	return a, nil
}

// playerGroup is a group as it stands to the caller, who has a Role in it or else an invitation.
type playerGroup struct {
	Name      string `json:"name"`
	Role      string `json:"role,omitzero"`
	InvitedBy string `json:"invitedBy,omitzero"`
	Offered   bool   `json:"offeredToYou,omitzero"`
	Members   int    `json:"memberCount"`
	Claims    int    `json:"claimCount"`
}

func (c *call) groupOf(g *wire.PlayerGroup) playerGroup {
	me := c.Account.LoginName
	told := playerGroup{Name: g.Name, Offered: g.Heir == me, Members: len(g.Members), Claims: len(g.Land)}
	for _, m := range g.Members {
		if m.Name == me {
			told.Role = word(m.Role)
		}
	}
	for _, i := range g.Invited {
		if i.Name == me {
			told.InvitedBy = i.By
		}
	}
	return told
}

func (g playerGroup) String() string {
	standing := "your role is " + g.Role
	if g.InvitedBy != "" {
		standing = g.InvitedBy + " invites you, and world_group with do join or leave answers"
	} else if g.Offered {
		standing += ", and take_over makes you its owner"
	}
	return say("%s%s (members: %d, claims: %d): %s.", world.GroupPrefix, g.Name, g.Members, g.Claims, standing)
}

func (c *call) listGroups(only string) (answer, error) {
	result, err := c.act(&wire.ListGroups{})
	if err != nil {
		return answer{}, err
	}
	for _, g := range result.Groups {
		if strings.EqualFold(g.Name, action.GroupName(only)) {
			return c.detailGroup(g), nil
		}
	}
	if only != "" {
		return answer{}, wire.Refuse(wire.NotFound, "You are in no group %s.", components.Quote(only))
	}
	all := len(result.Groups) + len(result.Muted)
	return c.fit(all, 0, func(n int) answer {
		groups, muted := []playerGroup{}, result.Muted[:max(0, n-len(result.Groups))]
		a := tell(object{"muted": muted}, "Groups and invitations: %d. Muted: %s.", len(result.Groups), listed(muted))
		for _, g := range result.Groups[:n-len(muted)] {
			groups = append(groups, c.groupOf(g))
			a.add("- %v", c.groupOf(g))
		}
		a.data["groups"] = groups
		a.leftOut(all-n, "answer some invitations, or unmute somebody.")
		return a
	}), nil
}

// detailGroup lists every member, and as many claims as fit.
func (c *call) detailGroup(g *wire.PlayerGroup) answer {
	var people []string
	for _, m := range g.Members {
		people = append(people, m.Name+": "+word(m.Role))
	}
	for _, i := range g.Invited {
		people = append(people, i.Name+": invited")
	}
	return c.fit(len(g.Land), 0, func(n int) answer {
		a, land := tell(object{"group": c.groupOf(g), "players": people}, "%v %s", c.groupOf(g), listed(people)), []spot{}
		for _, chunk := range g.Land[:n] {
			area := c.loop.World.ChunkRect(chunk)
			land = append(land, spot{area.MinX, area.MinZ})
			a.add("- a claim at x %v, z %v", area.MinX, area.MinZ)
		}
		a.data["claims"] = land
		a.leftOut(len(g.Land)-n, "world_picture with the view map shows them.")
		return a
	})
}
