package action

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// followersSoughtAtOnce is how many followers that are not in memory are looked up in the store in one pass. It is more
// than soughtAtOnce, since each was a thing once, and one that is gone is looked for only this once.
const followersSoughtAtOnce = 64

// callFor returns a call that is the script's own. The ground that it has read is charged to the machine's owner.
func (h *ScriptAPI) callFor() *Call {
	c := h.call
	c.script = h
	c.LoadLimiter = func() error {
		if err := c.RateLimits.scriptWakes.Take(c.actor.Player, c.Clock()); err != nil {
			return wire.AsRefusal(err, wire.RateLimited)
		}
		return nil
	}
	return &c
}

// Command carries out move_group, set_routine or stop_group for things that are under the machine, and returns them
// with the result. Its error may be [world.ErrWait].
func (h *ScriptAPI) Command(request wire.Action) (result wire.Result, members []ecs.Entity, err error) {
	c := h.callFor()
	check, err := builtInByName[request.ActionName()].admit(c.World, request)
	if err != nil {
		return result, nil, err
	}
	change, err := check(c)
	if err != nil {
		return result, nil, err
	}
	change(&result)
	return result, c.Commanded, nil
}

// Followers returns what is under the machine and can move: the other pieces of its composite, and then the things
// that its owner has put there. Its error may be [world.ErrWait].
func (h *ScriptAPI) Followers() ([]ecs.Entity, error) { return h.followers(h.callFor()) }

func (h *ScriptAPI) followers(c *Call) (found []ecs.Entity, err error) {
	pieces, listed, sought := h.pieces(), h.listed(), 0
	c.Spend(memberLooks * (len(pieces) + len(listed)))
	for _, id := range pieces {
		e, inMemory := c.Lookup(id)
		if !inMemory {
			c.Spend(searchLooks)
			_, failed := c.Find(id, c.LoadLimiter)
			err = graver(err, failed)
		} else if e != c.body && c.Movements.Has(e) {
			found = append(found, e)
		}
	}
	for _, f := range listed {
		e, inMemory := c.Lookup(f.ID)
		switch {
		case inMemory && h.follows(e, f) && !h.isPiece(e):
			found = append(found, e)
		case inMemory || h.machine.Lost[f.ID]:
		case sought == followersSoughtAtOnce:
			err = graver(err, world.ErrWait)
		default:
			sought++
			c.Spend(searchLooks)
			if _, failed := c.Find(f.ID, c.LoadLimiter); refusedAs(failed, wire.NotFound) {
				h.machine.Lose(f.ID)
			} else {
				err = graver(err, failed)
			}
		}
	}
	return found, err
}

// pieces returns the ids of all of the machine's composite.
func (h *ScriptAPI) pieces() []components.EntityID {
	c := &h.call
	group := c.Groups.Get(c.body)
	if group == nil {
		return []components.EntityID{h.machine.ID}
	}
	root, inMemory := c.Lookup(group.Root)
	if !inMemory {
		return []components.EntityID{group.Root, h.machine.ID}
	}
	return append([]components.EntityID{group.Root}, c.Groups.Get(root).Pieces...)
}

func (h *ScriptAPI) isPiece(e ecs.Entity) bool {
	own, other := h.call.Groups.Get(h.call.body), h.call.Groups.Get(e)
	return e == h.call.body || own != nil && other != nil && own.Root == other.Root
}

func (h *ScriptAPI) listed() []components.Follower { return h.call.ownership(h.call.body).Followers }

// follows reports whether an entry of the machine's list still holds for its thing.
func (h *ScriptAPI) follows(e ecs.Entity, f components.Follower) bool {
	c := &h.call
	return c.ownership(e).Handovers == f.Handovers && c.owns(e)
}

// leads refuses unless all of some things are under the machine. It reads nothing from the store, and takes one that
// is not in memory at the list's word.
func (h *ScriptAPI) leads(ids []components.EntityID) error {
	c, listed, pieces := &h.call, h.listed(), h.pieces()
	for _, id := range ids {
		c.Spend(memberLooks)
		e, inMemory := c.Lookup(id)
		i, isListed := slices.BinarySearchFunc(listed, id, func(f components.Follower, id components.EntityID) int {
			return f.ID.Compare(id)
		})
		if inMemory && (h.isPiece(e) || isListed && h.follows(e, listed[i])) ||
			!inMemory && (isListed || slices.Contains(pieces, id)) {
			continue
		}
		return wire.Refuse(wire.Forbidden, "%v is not under this machine. Its owner can put it there with set_followers.", id)
	}
	return nil
}
