package action

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// onBehalf returns the group that is named, in which the caller must have a role, or else the caller.
func (c *Call) onBehalf(group string, least components.GroupRole) (components.OwnerID, error) {
	if group == "" {
		return c.actor.OwnerID, nil
	}
	g, err := c.playerGroup(group, least)
	if err != nil {
		return components.OwnerID{}, err
	}
	return g.Owner(), nil
}

// buildingFor returns who will own a new thing. What a member builds on their group's land is the group's, so that
// they take nothing of it with them when they leave.
func (c *Call) buildingFor(group string, on components.Chunk) (components.OwnerID, error) {
	if group == "" && c.memberOn(on) {
		return c.Claims.At(on).Owner, nil
	}
	return c.onBehalf(group, components.RoleMember)
}

// memberOn reports whether a chunk is on a claim of a group that the caller is in.
func (c *Call) memberOn(chunk components.Chunk) bool {
	held := c.Claims.At(chunk)
	return held != nil && c.actor.RoleIn(held.Owner) != components.RoleNone
}

// sharesIn reports whether the caller has an owner's rights, or is a member of the group that the owner is.
func (c *Call) sharesIn(owner components.OwnerID) bool {
	return c.actor.Holds(c.Party(owner)) || c.actor.RoleIn(owner) != components.RoleNone
}

// grantee is somebody, or a group. With a refusal it still returns an id that was given.
func (c *Call) grantee(to string) (owner components.OwnerID, err error) {
	if !NamesGroup(to) {
		return c.somebody(to)
	}
	g, err := c.playerGroup(to, components.RoleNone)
	if err != nil {
		_ = owner.UnmarshalText([]byte(strings.ToLower(strings.TrimSpace(to)))) // a name leaves it zero
		return owner, err
	}
	return g.Owner(), nil
}

func tooManyGroups(grants []components.Grant) error {
	groups := slices.DeleteFunc(slices.Clone(grants), func(g components.Grant) bool {
		return g.To.Kind != components.OwnerGroup
	})
	if len(groups) > MaxGroupGrants {
		return wire.Refuse(wire.OverLimit, "It is shared with MaxGroupGrants (%d) groups. Take one off first.",
			MaxGroupGrants)
	}
	return nil
}

// taker returns who gets something with no question asked: a group in which the caller has a role, or the caller from a
// group. For any other To it returns the world.
func (c *Call) taker(from components.OwnerID, to string, least components.GroupRole) (components.OwnerID, error) {
	if NamesGroup(to) {
		return c.onBehalf(to, least)
	}
	if who, _ := c.somebody(to); who == c.actor.OwnerID && from.Kind == components.OwnerGroup {
		return who, nil
	}
	return components.OwnerID{}, nil
}

// giveThing hands a thing to a group, or takes one from it.
func (c *Call) giveThing(pieces []ecs.Entity, to components.OwnerID) (Change, error) {
	root := pieces[0]
	from := c.Identities.Get(root).Owner
	if from == to {
		return nothing, nil
	}
	c.Surcharge = len(pieces) - 1
	return func(result *wire.Result) {
		for _, piece := range pieces {
			c.HandOver(piece, to)
		}
		result.Entity = c.describe(root)
		c.record(c.about(components.EventOwnerChanged, root), "passed %s from %s to %s", c.name(root), c.NameOf(from),
			c.NameOf(to))
	}, c.roomToOwn(c.OwningPlayer(to), pieces)
}

func transferLand(c *Call, r *wire.TransferLand) (Change, error) {
	held, err := c.ownClaim(r.At)
	if err != nil {
		return nil, err
	}
	to, err := c.taker(held.Owner, r.To, components.RoleAdmin)
	switch payer := c.OwningPlayer(to); {
	case err != nil:
	case to.IsWorld():
		err = wire.Refuse(wire.Invalid, "Land can go to a group that you run, or from one to you. Name one of those.")
	case to == held.Owner:
		return func(result *wire.Result) { c.showClaim(held, result) }, nil
	case payer != c.OwningPlayer(held.Owner):
		err = c.roomForLand(payer, len(held.Chunks))
	}
	return func(result *wire.Result) {
		passed := *held
		passed.Owner, passed.Ownership = to, components.Ownership{Public: held.Public & components.PermitUse}
		c.PutClaim(&passed)
		c.showClaim(&passed, result)
		c.record(c.aboutClaim(components.EventOwnerChanged, held), "passed %s from %s to %s", countChunks(held),
			c.NameOf(held.Owner), c.NameOf(to))
	}, err
}

// roomForUsage refuses unless the caller's quotas have room for all that a group has.
func (c *Call) roomForUsage(used world.GroupUsage) error {
	var things, land, processes error
	if used.Things > 0 {
		things = c.roomFor(c.actor.OwnerID, used.Things)
	}
	if used.Chunks > 0 {
		land = c.roomForLand(c.Player, used.Chunks)
	}
	if limit := c.Config.Limits.MaxLuaProcessesPerPlayer; used.Processes > 0 &&
		len(c.Processes.OfPlayer(c.Player))+used.Processes > limit {
		processes = wire.Refuse(wire.OverLimit, "With the group's, you would run more than MaxLuaProcessesPerPlayer (%d) "+
			"scripts. Stop some first.", limit)
	}
	return cmp.Or(things, land, processes, c.thingRoom(c.Player, used.ThingBytes),
		refuseFile(c.diskRoom(c.Player, used.DiskBytes)))
}
