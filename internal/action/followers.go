package action

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// followerLooks is the work of sorting, weighing and saving one entry of a machine's list, as looks at a thing.
const followerLooks = 8

func prepareFollowers(w *world.World, r *wire.SetFollowers) (_ Action, err error) {
	var g group
	if releases := r.Entities != nil && len(r.Entities) == 0 && r.Within == nil; !releases {
		g, err = readGroup(w, r.Members)
	}
	g.mayLackPower, g.noBody = true, "follow a machine"
	return func(c *Call) (Change, error) { return setFollowers(c, r.Machine, g) }, err
}

func setFollowers(c *Call, id components.EntityID, g group) (Change, error) {
	leader, err := c.thing("Machine", id, components.PermitControl)
	if err == nil {
		_, err = c.computerOf(leader)
	}
	if err != nil {
		return nil, err
	}
	members, err := c.members(g)
	if err != nil {
		return nil, err
	}
	before := c.ownership(leader)
	next, owner := before, c.Party(c.Identities.Get(leader).Owner)
	next.Followers = make([]components.Follower, 0, len(members))
	c.Spend(followerLooks * (len(members) + len(before.Followers)))
	for _, e := range members {
		who := c.Identities.Get(e)
		if !owner.Holds(c.Party(who.Owner)) {
			return nil, wire.Refuse(wire.Forbidden, "%s is an agent's, so only what that agent owns can follow it, and not %s.",
				c.name(leader), c.name(e))
		}
		if e != leader {
			next.Followers = append(next.Followers, components.Follower{ID: who.ID, Handovers: c.ownership(e).Handovers})
		}
	}
	slices.SortFunc(next.Followers, func(a, b components.Follower) int { return a.ID.Compare(b.ID) })
	return c.growing(func(result *wire.Result) {
		c.SetOwnership(leader, next)
		c.Machine(leader).Lost, result.Sent = nil, len(next.Followers)
	}, c.growthOf(leader, components.Set{Ownership: c.Ownerships.Get(leader)}, components.Set{Ownership: &next}))
}

func (c *Call) ownership(e ecs.Entity) components.Ownership {
	return *cmp.Or(c.Ownerships.Get(e), &components.Ownership{})
}
