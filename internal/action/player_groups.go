package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The bounds on groups of players.
const (
	MaxMembersPerGroup      = 64 // with those who are invited
	MaxGroupsPerPlayer      = 16
	MaxInvitationsPerPlayer = 16 // that await their answer
	// MaxGroupGrants bounds the players of whom it must be asked, at each change, whether they may inspect a thing.
	MaxGroupGrants = 4
)

// cutGroupPrefix returns what follows "group:", in any letter case.
func cutGroupPrefix(text string) (rest string, found bool) {
	text = strings.TrimSpace(text)
	if n := len(world.GroupPrefix); len(text) >= n && strings.EqualFold(text[:n], world.GroupPrefix) {
		return text[n:], true
	}
	return text, false
}

// NamesGroup reports whether what could name a player names a group instead.
func NamesGroup(to string) bool {
	_, found := cutGroupPrefix(to)
	return found
}

// GroupName returns a group's name without the "group:" that may stand before it.
func GroupName(named string) string {
	name, _ := cutGroupPrefix(named)
	return name
}

// playerGroup finds a group by its name or its id, and refuses unless the caller has at least a role in it.
func (c *Call) playerGroup(named string, least components.GroupRole) (*world.PlayerGroup, error) {
	name := GroupName(named)
	g, id := c.PlayerGroups.ByName(name), components.GroupID{}
	if id.UnmarshalText([]byte(name)) == nil {
		g = c.PlayerGroups.ByOwner(components.OwnerID{Kind: components.OwnerGroup, ID: id})
	}
	switch {
	case name == "":
		return nil, wire.Refuse(wire.Invalid, "No group is named: give a group's name.")
	case g != nil && !g.Disbanded():
		return g, c.requireRole(g, least)
	case !id.IsZero():
		return nil, wire.Refuse(wire.NotFound, "There is no such group: it may have been disbanded.")
	}
	return nil, wire.Refuse(wire.NotFound, "There is no group %s. Check its spelling.", components.Quote(name))
}

func (c *Call) requireRole(g *world.PlayerGroup, least components.GroupRole) error {
	switch role := c.actor.RoleIn(g.Owner()); {
	case role >= least:
		return nil
	case role == components.RoleNone:
		return wire.Refuse(wire.Forbidden, "You are not in %s. Ask one of its admins for an invitation.", g.Name)
	case least == components.RoleAdmin:
		return wire.Refuse(wire.Forbidden, "Only an admin of %s may do that. Ask one of them.", g.Name)
	}
	return wire.Refuse(wire.Forbidden, "Only the owner of %s may do that. Ask %s.", g.Name, c.playerName(g.Payer))
}

func (c *Call) playerName(player components.PlayerID) string {
	return c.NameOf(components.PlayerOwner(player))
}

// otherPlayer is somebody, who must be a player.
func (c *Call) otherPlayer(named string) (components.PlayerID, error) {
	if strings.TrimSpace(named) == "" {
		return components.PlayerID{}, wire.Refuse(wire.Invalid, "No player is named: give a login name.")
	}
	who, err := c.somebody(named)
	if who == c.actor.OwnerID {
		err = wire.Refuse(wire.Invalid, "That is you: name somebody else.")
	} else if err == nil && who.Kind != components.OwnerPlayer {
		err = wire.Refuse(wire.Invalid, "That is an agent: name its player.")
	}
	return who.ID, err
}

// putGroup stores a group, and unless the summary is empty records that. The summary ends in the group's name.
func (c *Call) putGroup(g *world.PlayerGroup, summary string) Change {
	return func(result *wire.Result) {
		if c.PutGroup(g); summary != "" {
			c.recordGroup(g, summary)
		}
		if g.Role(c.Player) != components.RoleNone {
			result.Groups = []*wire.PlayerGroup{c.DescribeGroup(g)}
		}
	}
}

func (c *Call) recordGroup(g *world.PlayerGroup, summary string) {
	event := history.Event{Kind: components.EventGroupChanged, Subject: g.ID.String()}
	c.record(event, "%s %s%s", summary, world.GroupPrefix, g.Name)
}

// showGroup answers a request that has been carried out before, so that it can be repeated over a lost connection.
func (c *Call) showGroup(g *world.PlayerGroup) Change {
	return func(result *wire.Result) { result.Groups = []*wire.PlayerGroup{c.DescribeGroup(g)} }
}

// countGroups returns how many groups a player is in, and how many more have invited them.
func (c *Call) countGroups(player components.PlayerID) (joined, invited int) {
	all := c.PlayerGroups.OfPlayer(player)
	for _, g := range all {
		if g.Invites(player) {
			invited++
		}
	}
	return len(all) - invited, invited
}

func (c *Call) roomForGroup() error {
	if joined, _ := c.countGroups(c.Player); joined >= MaxGroupsPerPlayer {
		return wire.Refuse(wire.OverLimit, "You are in MaxGroupsPerPlayer (%d) groups. Leave one first.", MaxGroupsPerPlayer)
	}
	return nil
}

func createGroup(c *Call, r *wire.CreateGroup) (Change, error) {
	name := GroupName(r.Name)
	if err := components.GroupName.Check(name); err != nil {
		return nil, invalid(err)
	}
	switch g := c.PlayerGroups.ByName(name); {
	case g != nil && g.Payer == c.Player:
		return c.showGroup(g), nil
	case g != nil || strings.EqualFold(name, components.OwnerID{}.String()):
		return nil, wire.Refuse(wire.Conflict, "The group name %s is taken. Choose another.", components.Quote(name))
	}
	if err := cmp.Or(c.voiced(), c.roomForGroup()); err != nil {
		return nil, err
	}
	return func(result *wire.Result) {
		g := &world.PlayerGroup{ID: c.NewGUID(), Name: name}
		c.putGroup(g.WithRole(c.Player, components.RoleOwner), "founded")(result)
	}, c.RateLimits.memberships.Take(c.actor.OwnerID, c.WallTime)
}

func inviteToGroup(c *Call, r *wire.InviteToGroup) (Change, error) {
	g, err := c.playerGroup(r.Group, components.RoleAdmin)
	if err != nil {
		return nil, err
	}
	player, err := c.otherPlayer(r.Player)
	switch _, invited := c.countGroups(player); {
	case err != nil:
		return nil, err
	case g.Invites(player):
		return c.showGroup(g), nil
	case g.Role(player) != components.RoleNone:
		return nil, wire.Refuse(wire.Conflict, "%s is in %s already.", c.playerName(player), g.Name)
	case len(g.Members)+len(g.Invited) >= MaxMembersPerGroup:
		return nil, wire.Refuse(wire.OverLimit, "With its invitations, %s has MaxMembersPerGroup (%d) members. "+
			"Remove somebody first.", g.Name, MaxMembersPerGroup)
	case invited >= MaxInvitationsPerPlayer:
		return nil, wire.Refuse(wire.OverLimit, "%s has MaxInvitationsPerPlayer (%d) invitations. Ask them to answer one.",
			c.playerName(player), MaxInvitationsPerPlayer)
	}
	if err := cmp.Or(c.voiced(), c.heardBy(player)); err != nil {
		return nil, err
	}
	next := *g
	next.Invited = append(slices.Clip(g.Invited), world.Invitation{Player: player, By: c.Player})
	return func(result *wire.Result) {
		c.putGroup(&next, "")(result)
		c.Tell(player, fmt.Sprintf("%s invites you to join the group %s.", c.account.LoginName, g.Name))
	}, c.RateLimits.questions.Take(c.actor.OwnerID, c.WallTime)
}

func joinGroup(c *Call, r *wire.JoinGroup) (Change, error) {
	g, err := c.playerGroup(r.Group, components.RoleNone)
	switch {
	case err != nil:
		return nil, err
	case g.Role(c.Player) != components.RoleNone:
		return c.showGroup(g), nil
	case !g.Invites(c.Player):
		return nil, c.requireRole(g, components.RoleMember)
	}
	if err := c.roomForGroup(); err != nil {
		return nil, err
	}
	return c.putGroup(g.WithRole(c.Player, components.RoleMember), "joined"),
		c.RateLimits.memberships.Take(c.actor.OwnerID, c.WallTime)
}

func leaveGroup(c *Call, r *wire.LeaveGroup) (Change, error) {
	g, err := c.playerGroup(r.Group, components.RoleNone)
	switch {
	case err != nil:
		return nil, err
	case g.Invites(c.Player):
		return c.putGroup(g.WithRole(c.Player, components.RoleNone), ""), nil
	case g.Role(c.Player) == components.RoleNone:
		return nil, wire.Refuse(wire.NotFound, "You are not in %s.", g.Name)
	case len(g.Members) == 1:
		return c.disband(g), nil
	case g.Payer == c.Player:
		return nil, wire.Refuse(wire.Conflict, "You own %s. Have another member take it over first, or disband it.", g.Name)
	}
	return c.putGroup(g.WithRole(c.Player, components.RoleNone), "left"), nil
}

func removeFromGroup(c *Call, r *wire.RemoveFromGroup) (Change, error) {
	g, err := c.playerGroup(r.Group, components.RoleAdmin)
	if err != nil {
		return nil, err
	}
	player, err := c.otherPlayer(r.Player)
	switch role := g.Role(player); {
	case err != nil:
		return nil, err
	case g.Invites(player):
		return c.putGroup(g.WithRole(player, components.RoleNone), ""), nil
	case role == components.RoleNone:
		return nil, wire.Refuse(wire.NotFound, "%s is not in %s.", c.playerName(player), g.Name)
	case role == components.RoleOwner:
		return nil, wire.Refuse(wire.Forbidden, "Nobody can remove the owner of %s.", g.Name)
	case role == components.RoleAdmin:
		err = c.requireRole(g, components.RoleOwner)
	}
	return func(result *wire.Result) {
		c.putGroup(g.WithRole(player, components.RoleNone), "removed "+c.playerName(player)+" from")(result)
		c.Tell(player, fmt.Sprintf("%s removed you from the group %s.", c.account.LoginName, g.Name))
	}, err
}

func setGroupRole(c *Call, r *wire.SetGroupRole) (Change, error) {
	g, err := c.playerGroup(r.Group, components.RoleOwner)
	if err != nil {
		return nil, err
	}
	player, err := c.otherPlayer(r.Player)
	switch {
	case err != nil:
		return nil, err
	case r.Role == components.RoleNone:
		return nil, wire.Refuse(wire.Invalid, "No role is named: give Member, Admin or Owner.")
	case g.Role(player) == components.RoleNone:
		return nil, wire.Refuse(wire.NotFound, "%s is not in %s. Invite them first.", c.playerName(player), g.Name)
	case r.Role == g.Role(player): // which also withdraws the offer of the group
		return c.putGroup(g.WithRole(player, r.Role), ""), nil
	case r.Role != components.RoleOwner:
		made := map[components.GroupRole]string{components.RoleMember: "a member", components.RoleAdmin: "an admin"}
		return c.putGroup(g.WithRole(player, r.Role), fmt.Sprintf("made %s %s of", c.playerName(player), made[r.Role])), nil
	}
	if err := c.heardBy(player); err != nil {
		return nil, err
	}
	next := *g
	next.Heir = player
	return func(result *wire.Result) {
		c.putGroup(&next, "")(result)
		c.Tell(player, fmt.Sprintf("%s offers to make you the owner of the group %s.", c.account.LoginName, g.Name))
	}, c.RateLimits.questions.Take(c.actor.OwnerID, c.WallTime)
}

// takeOverGroup is for the heir. So that a ban does not strand a group, it is then also for those next in rank.
func takeOverGroup(c *Call, r *wire.TakeOverGroup) (Change, error) {
	g, err := c.playerGroup(r.Group, components.RoleMember)
	if err != nil {
		return nil, err
	}
	outranked := slices.ContainsFunc(g.Members, func(m world.Member) bool {
		return m.Role > g.Role(c.Player) && c.Accounts.ByID(m.Player).Ban == nil
	})
	switch {
	case g.Payer == c.Player:
		return c.showGroup(g), nil
	case g.Heir != c.Player && outranked:
		return nil, wire.Refuse(wire.Forbidden, "%s has not been offered to you. Ask %s.", g.Name, c.playerName(g.Payer))
	}
	if err := c.roomForUsage(c.UsageOfGroup(g)); err != nil {
		return nil, err
	}
	next := g.WithRole(g.Payer, components.RoleAdmin).WithRole(c.Player, components.RoleOwner)
	next.Heir = components.PlayerID{}
	return c.putGroup(next, "took over"), c.RateLimits.memberships.Take(c.actor.OwnerID, c.WallTime)
}

func disbandGroup(c *Call, r *wire.DisbandGroup) (Change, error) {
	g, err := c.playerGroup(r.Group, components.RoleOwner)
	return c.disband(g), err
}

func (c *Call) disband(g *world.PlayerGroup) Change {
	return func(*wire.Result) {
		c.Disband(g)
		c.recordGroup(g, "disbanded")
		for _, player := range g.Players() {
			if player != c.Player {
				c.Tell(player, fmt.Sprintf("%s disbanded the group %s.", c.account.LoginName, g.Name))
			}
		}
	}
}

func listGroups(c *Call, _ *wire.ListGroups) (Change, error) {
	return func(result *wire.Result) {
		result.Groups, result.Muted = []*wire.PlayerGroup{}, c.Mutes.Of(c.Player)
		for _, g := range c.PlayerGroups.OfPlayer(c.Player) {
			result.Groups = append(result.Groups, c.DescribeGroup(g))
			c.Spend(memberLooks * len(g.Members))
		}
	}, nil
}
