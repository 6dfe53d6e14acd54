package action

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxWithinMeters is the largest radius of a circle that picks a group.
const MaxWithinMeters = 256

const (
	// soughtAtOnce is how many of a group's ids that are not in memory are looked up in the store in one pass. Each
	// either refuses the group or brings in a region, and with it the others that are there.
	soughtAtOnce = 8
	// The work of checking one member, and of looking an id up in the store, as a number of looks at a thing.
	memberLooks, searchLooks = 8, 1000
)

// group is which things a request is for, as far as that can be checked with no world.
type group struct {
	ids          []components.EntityID // none twice
	center       components.Vec3
	radiusMeters float64 // zero if it has no circle
	followers    bool    // all that are under the machine whose script asks

	mayLackPower bool
	noBody       string // if a body may not be named, what cannot be done with it
}

// readGroup is safe on any goroutine.
func readGroup(w *world.World, named wire.Members) (g group, err error) {
	switch within := named.Within; {
	case named.Followers:
		return group{followers: true}, nil
	case within != nil && named.Entities != nil:
		return g, wire.Refuse(wire.Invalid, "Give Entities or Within, and not both.")
	case within == nil && len(named.Entities) == 0:
		return g, wire.Refuse(wire.Invalid, "No things are named: give their ids in Entities, or a circle in Within.")
	case within == nil:
		g.ids, err = distinct(w, named.Entities)
		return g, err
	case !(within.RadiusMeters > 0):
		return g, wire.Refuse(wire.Invalid, "Within.RadiusMeters must be over 0.")
	case within.RadiusMeters > MaxWithinMeters:
		return g, wire.Refuse(wire.OverLimit, "Within.RadiusMeters is over MaxWithinMeters (%d).", MaxWithinMeters)
	}
	g.radiusMeters = named.Within.RadiusMeters
	g.center, err = Locate(w, "Within.Center", named.Within.Center)
	return g, err
}

func distinct(w *world.World, ids []components.EntityID) ([]components.EntityID, error) {
	room := min(len(ids), w.Config.Limits.MaxGroupSize)
	kept, seen := make([]components.EntityID, 0, room), make(map[components.EntityID]bool, room)
	for i, id := range ids {
		switch {
		case id.IsZero():
			return nil, wire.Refuse(wire.Invalid, "Entities[%d] is missing: give an entity's id.", i)
		case seen[id]:
		case len(kept) == room:
			return nil, tooLarge(w)
		default:
			kept, seen[id] = append(kept, id), true
		}
	}
	return kept, nil
}

func tooLarge(w *world.World) error {
	return wire.Refuse(wire.OverLimit, "That is more things than MaxGroupSize (%d). Split them into smaller groups.",
		w.Config.Limits.MaxGroupSize)
}

// members is the rule of which things a caller may command together. None comes twice.
func (c *Call) members(g group) (members []ecs.Entity, err error) {
	if g.radiusMeters > 0 || g.followers {
		members, err = c.membersFound(g)
	} else {
		members, err = c.membersNamed(g)
	}
	c.Commanded = members
	return members, err
}

// membersNamed takes all of some things, or none.
func (c *Call) membersNamed(g group) ([]ecs.Entity, error) {
	if c.script != nil {
		if err := c.script.leads(g.ids); err != nil {
			return nil, err
		}
	}
	members := make([]ecs.Entity, 0, len(g.ids))
	var absent []components.EntityID
	for _, id := range g.ids {
		e, inMemory := c.Lookup(id)
		if !inMemory {
			c.Spend(1)
			absent = append(absent, id)
			continue
		}
		c.Spend(memberLooks)
		if err := c.fit(e, g); err != nil {
			return nil, err
		}
		members = append(members, e)
	}
	return members, graver(c.needGround(members), c.seek(absent))
}

// fit refuses a thing that has been named, and cannot be a member.
func (c *Call) fit(e ecs.Entity, g group) error {
	if c.script == nil && !c.owns(e) {
		if err := c.require(e, components.PermitControl); err != nil {
			return err
		}
	}
	switch err := c.mobile(e); {
	case err != nil:
		return err
	case g.noBody != "" && c.LabelOf(e).Body:
		return wire.Refuse(wire.Invalid, "%s is somebody's body, which cannot %s.", c.name(e), g.noBody)
	case g.mayLackPower:
		return nil
	}
	return c.powered(e)
}

// owns reports whether the caller has an owner's rights over a thing. It is several times quicker than rights.
func (c *Call) owns(e ecs.Entity) bool { return c.actor.Holds(c.Party(c.LabelOf(e).Owner)) }

// needGround is Need for the ground under each of some things. A script only waits for ground that is on its way in or
// out: were it to keep all of it, its followers could hold any number of regions in memory.
func (c *Call) needGround(things []ecs.Entity) (err error) {
	seen := map[components.Chunk]bool{}
	for _, e := range things {
		if chunk, _ := c.Grid.ChunkOf(e); !seen[chunk] {
			seen[chunk] = true
			if c.Spend(memberLooks); c.script == nil || !c.Loaded(chunk) {
				err = graver(err, c.Need(c.ChunkRect(chunk), c.LoadLimiter))
			}
		}
	}
	return err
}

// seek asks for a few of some things that are not in memory, from all along the list. It returns nil only for none.
func (c *Call) seek(absent []components.EntityID) (err error) {
	sought := min(len(absent), soughtAtOnce)
	for i := range sought {
		c.Spend(searchLooks)
		_, failed := c.thing("Entities", absent[i*len(absent)/sought], components.PermitNone)
		err = graver(err, failed)
	}
	return err
}

// membersFound takes those that are fit of the things in a circle, or of a machine's followers.
func (c *Call) membersFound(g group) ([]ecs.Entity, error) {
	members, err := c.candidates(g)
	if err != nil {
		return nil, err
	}
	c.Spend(memberLooks * len(members))
	members = slices.DeleteFunc(members, func(e ecs.Entity) bool {
		return !c.Movements.Has(e) || c.LabelOf(e).Body || !g.mayLackPower && !c.Powered(e)
	})
	switch {
	case len(members) > c.Config.Limits.MaxGroupSize:
		return nil, tooLarge(c.World)
	case len(members) > 0:
		return members, c.needGround(members)
	case g.followers:
		return nil, wire.Refuse(wire.NotFound,
			"Nothing that can move is under this machine. Its owner can put things there with set_followers.")
	}
	return nil, wire.Refuse(wire.NotFound, "Nothing that you control and that can move is within %v m of X %v, Z %v.",
		g.radiusMeters, g.center.X, g.center.Z)
}

// candidates returns what the caller controls in a group's circle. For a script that is its machine's followers.
func (c *Call) candidates(g group) ([]ecs.Entity, error) {
	if c.script != nil {
		followers, err := c.script.followers(c)
		return slices.DeleteFunc(followers, func(e ecs.Entity) bool {
			return !g.followers && along(g.center, c.Walkers.Over(e, c.Now())) > g.radiusMeters
		}), err
	}
	if err := c.Need(geom.Around(g.center, g.radiusMeters), c.LoadLimiter); err != nil {
		return nil, err
	}
	near := c.Grid.Within(nil, g.center.X, g.center.Z, g.radiusMeters, int64(c.Now()))
	c.Spend(len(near))
	return slices.DeleteFunc(near, func(e ecs.Entity) bool { return !c.owns(e) }), nil // Control cannot be given
}
