package action

import (
	"cmp"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
)

var errStanding = wire.Refuse(wire.Conflict, "It has been put back already.")

// demolished returns the pieces of a thing as they were when it was demolished, unless it is there again.
func (c *Call) demolished(undo *history.Undo) ([]components.Entity, error) {
	docs, err := piecesIn(undo)
	if err != nil {
		return nil, err
	}
	if _, err := c.Find(docs[0].ID, c.LoadLimiter); !refusedAs(err, wire.NotFound) {
		return nil, cmp.Or(err, error(errStanding))
	}
	return docs, nil
}

func piecesIn(undo *history.Undo) (docs []components.Entity, err error) {
	docs = make([]components.Entity, len(undo.Demolished))
	for i := 0; i < len(docs) && err == nil; i++ {
		docs[i], err = codec.DecodeEntity(undo.Demolished[i])
	}
	return docs, err
}

// restore puts back a thing that the caller has demolished. What it held comes out of the inventory that it went to, as
// far as it is still there and that is the caller's.
func (c *Call) restore(undo *history.Undo) (Change, error) {
	was, err := c.demolished(undo)
	if err != nil {
		return nil, err
	}
	owner := was[0].Owner
	d, exists := c.Designs.Get(was[0].BlueprintID)
	switch {
	case !exists:
		return nil, wire.Refuse(wire.NotFound, "Its design has since been deleted.")
	case owner.Kind == components.OwnerAgent && c.Agents.ByOwner(owner) == nil:
		return nil, wire.Refuse(wire.NotFound, "The agent that owned it has since been removed.")
	case owner.Kind == components.OwnerGroup && !c.sharesIn(owner):
		return nil, wire.Refuse(wire.Forbidden, "It belonged to %s, which you are not in.", c.NameOf(owner))
	}
	pockets, replace, err := c.pocketsOf(owner, c.OwningPlayer(owner))
	if err != nil {
		return nil, err
	}
	carried, received := goods.Bundle{}, goods.Bundle{}
	if c.sharesIn(owner) {
		carried.Collect(&pockets)
	}
	for i := range was {
		received.Collect(cmp.Or(was[i].Components.Inventory, &components.Inventory{}))
	}
	received = received.Less(undo.Discarded)
	taken := received.Less(received.Less(carried))
	plan := c.planRemake(was, undo.Machines, d, undo.Version == d.Version())
	taken = taken.Less(plan.fill(taken))
	pockets, err = goods.Trade(pockets, taken, nil)
	if err = cmp.Or(err, c.mayRemake(plan, nil)); err != nil {
		return nil, err
	}
	return func(result *wire.Result) {
		if len(taken) > 0 {
			replace(pockets)
		}
		c.remake(plan, nil, result)
	}, nil
}

// bringToRest ends the walk and the fall of a thing that is to be made again.
func (c *Call) bringToRest(set *components.Set) {
	if m := set.Movement; m != nil {
		*m = components.Movement{
			SpeedMetersPerSecond: m.SpeedMetersPerSecond, WanderRadiusMeters: m.WanderRadiusMeters, Home: m.Home,
			Since: c.Now(),
		}
	}
	if set.Physics != nil {
		set.Physics.Fall, set.Physics.VerticalSpeed = components.Optional[components.Fall]{}, 0
	}
}

// keptFiles returns the edit that gives a fresh disk the files of a machine that was kept.
func keptFiles(fresh *disk.Disk, kept history.Machine) disk.Edit {
	files := disk.Edit{}
	for path, row := range kept.Rows {
		files.Restore(disk.Path(path), row)
	}
	return fresh.Overlay(files)
}

// revive gives a machine that has been made again its files, and starts what was running.
func (c *Call) revive(kept history.Machine) {
	e, _ := c.Lookup(kept.Entity)
	m := c.Machine(e)
	c.EditDisk(m, keptFiles(m.Disk, kept))
	for _, path := range kept.Running {
		if m.Disk.At(disk.Path(path)).Kind == disk.File && c.mayStart(m, 0) == nil {
			c.StartProcess(m, disk.Path(path), nil)
		}
	}
}
