package action

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
)

// piece is a copy of an entity, as a rollback has left it so far.
type piece struct {
	components.Entity
	files   *disk.Disk // nil if it has no computer
	running []history.Process
}

// piece returns an entity as the world has it, or as it would after what a dry run has passed.
func (r *Rollback) piece(c *Call, id components.EntityID) (p piece, err error) {
	p, rehearsed := r.pieces[id]
	if !rehearsed {
		e, err := c.Find(id, c.LoadLimiter)
		if err != nil {
			return p, err
		}
		p.Entity, p.running = c.Present(e, components.AllKinds), c.processesOn(id)
		if m := c.Machine(e); m != nil {
			p.files = m.Disk
		}
	}
	if p.files != nil {
		p.files = p.files.Clone()
	}
	p.running = slices.Clone(p.running)
	p.Entity, err = codec.DecodeEntity(codec.AppendEntity(nil, &p.Entity, components.AllKinds))
	return p, err
}

// whole returns the pieces of a root's composite, root first, and those of them that are in the world.
func (r *Rollback) whole(c *Call, root piece) (pieces []piece, present []ecs.Entity, err error) {
	pieces = []piece{root}
	for _, id := range cmp.Or(root.Components.Group, &components.Group{}).Pieces {
		p, failed := r.piece(c, id) // each is asked for, so that all load at once
		pieces, err = append(pieces, p), graver(err, failed)
	}
	for i := range pieces {
		if e, inMemory := c.Lookup(pieces[i].ID); inMemory {
			present = append(present, e)
		}
	}
	return pieces, present, err
}

// alter makes a change to an entity. A dry run keeps instead the piece, which is as the change would leave it.
func (r *Rollback) alter(c *Call, p piece, change func(ecs.Entity)) {
	if r.DryRun {
		put(&r.pieces, p.ID, p)
		return
	}
	e, _ := c.Lookup(p.ID)
	change(e)
}

// remade is counted, for a change that makes some pieces again and revives their machines.
func (r *Rollback) remade(c *Call, count *int, docs []components.Entity, machines []history.Machine, change Change,
) Change {
	return func(result *wire.Result) {
		r.counted(count, change)(result)
		for _, kept := range machines {
			r.restartOf(kept.Entity).revived = true
		}
		for i := 0; i < len(docs) && r.DryRun; i++ {
			put(&r.pieces, docs[i].ID, c.asRevived(&docs[i], machines))
		}
	}
}

// asRevived returns what a piece would be, once made again.
func (c *Call) asRevived(doc *components.Entity, machines []history.Machine) piece {
	p := piece{Entity: *doc}
	if d, exists := c.Designs.Get(doc.BlueprintID); exists && doc.Components.Computer != nil {
		p.files = disk.New(d.Disk())
		if at := slices.IndexFunc(machines, machineOf(doc.ID)); at >= 0 {
			p.files.Apply(keptFiles(p.files, machines[at]))
			for _, path := range machines[at].Running {
				p.running = append(p.running, history.Process{Path: path})
			}
		}
	}
	return p
}

func machineOf(id components.EntityID) func(history.Machine) bool {
	return func(m history.Machine) bool { return m.Entity == id }
}

func (r *Rollback) renameBack(c *Call, event *history.Event, p piece) Change {
	if p.Name != event.Undo.Rename.To {
		return r.leave(event, "It has since been renamed.")
	}
	return func(*wire.Result) {
		r.Renamings++
		p.Name = event.Undo.Rename.From
		r.alter(c, p, func(e ecs.Entity) { c.Rename(e, p.Name) })
	}
}

// restingPlace returns where a thing has been put. For one that strolls, that is its home.
func restingPlace(set *components.Set) components.Transform {
	where := *set.Transform
	if m := set.Movement; m != nil && m.WanderRadiusMeters > 0 {
		where.Position = m.Home
	}
	return where
}

// restsAt reports whether a thing is where it was put, but for how it has turned or fallen by itself.
func restsAt(set *components.Set, where components.Transform) bool {
	now := restingPlace(set)
	if set.Movement != nil {
		now.Yaw = where.Yaw
	}
	if set.Movement != nil || set.Physics != nil {
		now.Position.Y = where.Position.Y
	}
	return now == where
}

func (r *Rollback) moveBack(c *Call, event *history.Event, root piece) (Change, error) {
	if !restsAt(&root.Components, event.Undo.Move.To) {
		return r.leave(event, "It has since been moved."), nil
	}
	pieces, present, err := r.whole(c, root)
	if err != nil {
		return nil, err
	}
	d, _ := c.Designs.Get(root.BlueprintID)
	sites := c.lay(d, event.Undo.Move.From)[:len(pieces)]
	for i := range pieces {
		set := &pieces[i].Components
		if set.Transform = &sites[i].where; set.Movement != nil {
			set.Movement.Home = set.Transform.Position
		}
		sites[i].box = posedBox(sites[i].Design, &pieces[i].Entity)
	}
	if err = c.roomAt(sites, present); refusedAs(err, wire.OverLimit) {
		return r.leave(event, "%v", err), nil
	}
	return func(*wire.Result) {
		r.Placings++
		for i := range pieces {
			r.alter(c, pieces[i], func(e ecs.Entity) { c.Relocate(e, sites[i].where) })
		}
	}, err
}

// downgrade gives a thing its former design, and the pieces, files, processes and discarded items that went with that.
// It keeps what an upgrade does of all that has been done to the thing since.
func (r *Rollback) downgrade(c *Call, event *history.Event, root piece) (Change, error) {
	undo := event.Undo
	d, exists := c.Designs.Get(undo.Design)
	if root.BlueprintID != undo.Upgraded {
		return r.leave(event, "It has since been upgraded."), nil
	} else if !exists {
		return r.leave(event, "Its former design has since been deleted."), nil
	}
	pieces, present, err := r.whole(c, root)
	if err != nil {
		return nil, err
	}
	former, err := piecesIn(undo)
	if err != nil {
		return nil, err
	}
	held := goods.Bundle{}
	for i := range pieces {
		held.Collect(cmp.Or(pieces[i].Components.Inventory, &components.Inventory{}))
	}
	plan := c.planRemake(withDropped(pieces, former), withLost(pieces, undo.Machines), d, false)
	plan.same = true // so that only what ran before is started
	if plan.lostFiles != nil {
		return r.leave(event, "Its former design has no computer for %s, which has since been written.",
			components.Quote(plan.lostFiles[0])), nil
	}
	if err := c.roomAt(plan.sites, present); refusedAs(err, wire.OverLimit) {
		return r.leave(event, "%v", err), nil
	} else if err != nil {
		return nil, err
	}
	spare, books := plan.fill(held), r.ledger(c)
	owner := history.Holder{Owner: root.Owner}
	if !books.give(owner, spare) || !books.give(owner, stow(plan.docs, undo.Discarded)) {
		return r.leave(event, "There is no room for what it holds."), books.err
	}
	remake := r.remade(c, &r.Upgrades, joined(plan), plan.machines, func(result *wire.Result) {
		c.remake(plan, present, result)
	})
	return func(result *wire.Result) {
		remake(result)
		books.commit()
	}, books.err
}

// withDropped returns a thing's pieces, and then those that an upgrade dropped. What they held went to their owner.
func withDropped(pieces []piece, former []components.Entity) (all []components.Entity) {
	for i := range pieces {
		all = append(all, pieces[i].Entity)
	}
	for _, old := range former {
		if at := slices.IndexFunc(pieces, func(p piece) bool { return p.ID == old.ID }); at >= 0 {
			// Becoming usable again must not open it to the public, as becoming usable does.
			all[at].Components.Interactable = cmp.Or(all[at].Components.Interactable, old.Components.Interactable)
		} else {
			old.Components.Inventory = nil
			all = append(all, old)
		}
	}
	return all
}

// withLost returns a thing's machines, with the files and processes that an upgrade took from them, and without the
// script that it started.
func withLost(pieces []piece, lost []history.Machine) []history.Machine {
	all := slices.Clone(lost)
	for _, p := range pieces {
		if p.files == nil {
			continue
		}
		now, before := keptMachine(p.ID, p.files, p.running), history.Machine{}
		if at := slices.IndexFunc(all, machineOf(p.ID)); at >= 0 {
			before = all[at]
			all = slices.Delete(all, at, at+1)
		}
		rows := map[string][]byte{}
		maps.Copy(rows, before.Rows)
		maps.Copy(rows, now.Rows)
		since := slices.DeleteFunc(now.Running, func(path string) bool {
			run := p.Components.Script
			return slices.Contains(before.Running, path) || run != nil && run.ScriptPath == path
		})
		all = append(all, history.Machine{Entity: p.ID, Rows: rows, Running: slices.Concat(before.Running, since)})
	}
	return all
}

// joined returns those of a plan's pieces that have ids already, as one composite.
func joined(plan *remaking) (docs []components.Entity) {
	for i, doc := range plan.docs {
		if doc.ID.IsZero() {
			continue
		}
		doc.Components.Group = &components.Group{Root: plan.docs[0].ID, Tag: plan.sites[i].Tag}
		if docs = append(docs, doc); i > 0 {
			docs[0].Components.Group.Pieces = append(docs[0].Components.Group.Pieces, doc.ID)
		}
	}
	return docs
}
