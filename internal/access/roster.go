package access

import "github.com/throng/throng/components"

// Roster is each member's role in each group of players. A world has one, which every Party shares, so a change to it
// holds at once for all of them.
type Roster map[components.GroupID]map[components.PlayerID]components.GroupRole

// RoleIn returns an actor's role in an owner that is a group. Only a player has one.
func (actor Party) RoleIn(group components.OwnerID) components.GroupRole {
	if actor.Kind != components.OwnerPlayer {
		return components.RoleNone
	}
	return actor.playersRoleIn(group)
}

func (actor Party) playersRoleIn(group components.OwnerID) components.GroupRole {
	if group.Kind != components.OwnerGroup {
		return components.RoleNone
	}
	return actor.Roster[group.ID][actor.Player]
}

// appendPlayers appends the members of a group, or else the owner's own id.
func (r Roster) appendPlayers(players []components.PlayerID, owner components.OwnerID) []components.PlayerID {
	if owner.Kind != components.OwnerGroup {
		return append(players, owner.ID)
	}
	for member := range r[owner.ID] {
		players = append(players, member)
	}
	return players
}
