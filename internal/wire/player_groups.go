package wire

import "github.com/throng/throng/components"

// In these actions, Group is a group of players: its name in any letter case, with or without "group:", or its OwnerId.

// CreateGroup founds a group of players, whose owner is the caller.
type CreateGroup struct {
	Name string
}

// InviteToGroup asks a player to join. The invitation waits until it is answered or withdrawn.
type InviteToGroup struct {
	Group  string
	Player string
}

// JoinGroup accepts an invitation.
type JoinGroup struct {
	Group string
}

// LeaveGroup ends the caller's membership, or declines an invitation.
type LeaveGroup struct {
	Group string
}

// RemoveFromGroup ends another player's membership, or withdraws their invitation.
type RemoveFromGroup struct {
	Group  string
	Player string
}

// SetGroupRole changes a member's role. The role Owner is only offered: they accept it with TakeOverGroup.
type SetGroupRole struct {
	Group  string
	Player string
	Role   components.GroupRole
}

// TakeOverGroup makes the caller a group's owner, who is charged for all that it has.
type TakeOverGroup struct {
	Group string
}

// DisbandGroup ends a group, and leaves its land and things to its owner.
type DisbandGroup struct {
	Group string
}

// ListGroups returns the groups that the caller is in or is invited to, and whom they have muted.
type ListGroups struct{}

// TransferLand gives the claim that covers a place to a group, or a group's to the caller.
type TransferLand struct {
	At *Place
	To string
}

// MutePlayer stops all that a player says or offers from reaching the caller, or with Unmute lets it again.
type MutePlayer struct {
	Player string
	Unmute bool `json:",omitzero"`
}

// PlayerGroup is what its members, and those whom it has invited, know of a group of players.
type PlayerGroup struct {
	ID      components.OwnerID `json:"Id"`
	Name    string
	Members []GroupMember // in the order that they joined
	Invited []Invitation  `json:",omitempty"`
	// Heir is the member to whom the owner has offered the group.
	Heir string `json:",omitzero"`
	// Land is the first chunk of each of its claims.
	Land []components.Chunk `json:",omitempty"`
}

// GroupMember is a player in a group.
type GroupMember struct {
	Name   string
	Role   components.GroupRole
	Banned bool `json:",omitzero"`
}

// Invitation names a player who has been asked to join a group, and who asked.
type Invitation struct {
	Name, By string
}

// GroupUpdate is a group of the player's that is new or changed, or the id of one that they have no more to do with.
type GroupUpdate struct {
	Group *PlayerGroup       `json:",omitzero"`
	Gone  components.OwnerID `json:",omitzero"`
}

// MuteUpdate is the login names of all whom the player has muted.
type MuteUpdate struct {
	Muted []string
}

func (*CreateGroup) ActionName() string     { return "create_group" }
func (*InviteToGroup) ActionName() string   { return "invite_to_group" }
func (*JoinGroup) ActionName() string       { return "join_group" }
func (*LeaveGroup) ActionName() string      { return "leave_group" }
func (*RemoveFromGroup) ActionName() string { return "remove_from_group" }
func (*SetGroupRole) ActionName() string    { return "set_group_role" }
func (*TakeOverGroup) ActionName() string   { return "take_over_group" }
func (*DisbandGroup) ActionName() string    { return "disband_group" }
func (*ListGroups) ActionName() string      { return "list_groups" }
func (*TransferLand) ActionName() string    { return "transfer_land" }
func (*MutePlayer) ActionName() string      { return "mute_player" }

func (*GroupUpdate) MessageType() string { return "group_update" }
func (*MuteUpdate) MessageType() string  { return "mute_update" }
