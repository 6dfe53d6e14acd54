package action

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// remaking is a thing as a design would have it, with what it keeps of its former self. It holds no item until it is
// filled, so that making a thing again never makes one.
type remaking struct {
	sites    []site
	docs     []components.Entity // with no id, for a piece that is new
	held     []goods.Bundle      // what each held before
	machines []history.Machine
	same     bool // its design has not changed, so its scripts are not started afresh

	dropped   int      // pieces that the design no longer has
	lostFiles []string // that had been changed, on those or on a piece that no longer has a computer

	felled   []wild.Thing
	findings []wire.Finding
}

// planRemake lays a design where a thing is or was. It takes over the former pieces, which are root first.
func (c *Call) planRemake(was []components.Entity, machines []history.Machine, d *design.Design, same bool) *remaking {
	plan := &remaking{sites: c.lay(d, *was[0].Components.Transform), same: same, dropped: len(was)}
	computes := map[components.EntityID]bool{}
	for i, former := range c.pair(plan.sites, was, same) {
		s, held := &plan.sites[i], goods.Bundle{}
		doc := c.Instance(s.Design, was[0].Owner, s.where)
		if former != nil {
			plan.dropped--
			held.Collect(cmp.Or(former.Components.Inventory, &components.Inventory{}))
			doc = c.carryOver(former, doc, s.Design, same)
			s.where = *doc.Components.Transform
			s.box, s.chunk = posedBox(s.Design, &doc), c.Grid.ChunkAt(s.where.Position.X, s.where.Position.Z)
			computes[doc.ID] = doc.Components.Computer != nil
		}
		if stock := doc.Components.Inventory; stock != nil {
			stock.Stacks = nil
		}
		plan.docs, plan.held = append(plan.docs, doc), append(plan.held, held)
	}
	for _, m := range machines {
		if computes[m.Entity] {
			plan.machines = append(plan.machines, m)
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(m.Rows)) {
			if disk.Kind(m.Rows[path][0]) == disk.File {
				plan.lostFiles = append(plan.lostFiles, path)
			}
		}
	}
	return plan
}

func posedBox(d *design.Design, doc *components.Entity) geom.Box {
	pose := d.Posed(cmp.Or(doc.Components.PartStates, &components.PartStates{}).Parts)
	box := world.BoxOf(d, *doc.Components.Transform)
	return box.Including(pose.Min, pose.Max)
}

// pair finds the former piece for each site, if there is one: of any revision of the same design, best with the same
// tag and in the same place.
func (c *Call) pair(sites []site, was []components.Entity, same bool) []*components.Entity {
	pairs, taken := make([]*components.Entity, len(sites)), make([]bool, len(was))
	designs := make([]*design.Design, len(was))
	for i := range was {
		if designs[i], _ = c.Designs.Get(was[i].BlueprintID); i == 0 || same {
			pairs[i], taken[i] = &was[i], true
		}
	}
	for _, strict := range []struct{ tag, place bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		for i := range sites {
			for j, s := 1, &sites[i]; j < len(was) && pairs[i] == nil; j++ {
				if d, set := designs[j], &was[j].Components; !taken[j] && d != nil &&
					d.Author == s.Design.Author && d.Name == s.Design.Name && (!strict.tag || set.Group.Tag == s.Tag) &&
					(!strict.place || set.Transform.Position == s.where.Position) {
					pairs[i], taken[j] = &was[j], true
				}
			}
		}
	}
	return pairs
}

// carryOver returns a fresh piece with what is its owner's doing, and not its design's.
func (c *Call) carryOver(former *components.Entity, fresh components.Entity, d *design.Design, same bool,
) components.Entity {
	old, set := &former.Components, &fresh.Components
	if same {
		c.bringToRest(old)
		return *former
	}
	fresh.ID, set.Extras = former.ID, old.Extras
	if from, exists := c.Designs.Get(former.BlueprintID); !exists || from.Name != former.Name {
		fresh.Name = former.Name
	}
	if old.Movement != nil && set.Movement != nil {
		if set.Transform = old.Transform; old.Movement.WanderRadiusMeters > 0 && set.Movement.WanderRadiusMeters > 0 {
			set.Movement.Home = old.Movement.Home
		}
	}
	if access := old.Ownership; access != nil {
		if old.Interactable == nil && set.Interactable != nil {
			access.Public |= components.PermitUse
		}
		if set.Ownership = access; set.Computer == nil {
			access.Followers = nil
		}
	}
	// A part that a script has moved may mean something else in the new shape. Its colour and its motion do no harm.
	for _, state := range cmp.Or(old.PartStates, &components.PartStates{}).Parts {
		if !design.Collides(state) && slices.ContainsFunc(d.Parts, func(p design.Part) bool { return p.ID == state.PartID }) {
			set.PartStates = cmp.Or(set.PartStates, &components.PartStates{})
			set.PartStates.Parts = append(set.PartStates.Parts, state)
		}
	}
	return fresh
}

// fill gives each piece back what it held, out of some items, and returns those that are left.
func (plan *remaking) fill(items goods.Bundle) goods.Bundle {
	for i := range plan.docs {
		if stock := plan.docs[i].Components.Inventory; stock != nil {
			share := plan.held[i].Less(plan.held[i].Less(items))
			var unplaced goods.Bundle
			*stock, unplaced = goods.Fill(*stock, share)
			items = items.Less(share.Less(unplaced))
		}
	}
	return items
}

// mayRemake holds a plan to the rules of building, and to its owner's quotas. leaving is what it takes the place of.
func (c *Call) mayRemake(plan *remaking, leaving []ecs.Entity) error {
	owner := c.OwningPlayer(plan.docs[0].Owner)
	weight, files := c.weighPieces(plan.docs, plan.sites), 0
	for _, m := range plan.machines {
		weight += len(m.Rows) * world.FileWeight
		for path, row := range m.Rows {
			files += len(path) + len(row)
		}
	}
	for _, e := range leaving {
		weight -= c.Weight(e)
	}
	err := cmp.Or(refuseHidden(plan.sites), c.thingRoom(owner, weight))
	if more := len(plan.docs) - len(leaving); more > 0 {
		err = cmp.Or(err, c.roomFor(components.PlayerOwner(owner), more))
	}
	if leaving == nil {
		err = cmp.Or(err, refuseFile(c.diskRoom(owner, files)))
	}
	if err = cmp.Or(err, c.mayBuild(plan.sites, leaving)); err != nil {
		return err
	}
	var spared []wild.Thing
	plan.felled, spared = c.clearing(plan.sites)
	plan.findings = c.survey(plan.sites, spared, leaving)
	c.Surcharge = len(plan.docs) + len(leaving) - 1 + files/bytesPerAction
	return nil
}

// remake carries out a plan, and returns the root.
func (c *Call) remake(plan *remaking, leaving []ecs.Entity, result *wire.Result) ecs.Entity {
	pieces := make([]ecs.Entity, len(plan.docs))
	c.clearFor(plan.docs[0].Name, plan.sites[0].where.Position, plan.felled)
	c.Replace(leaving, func() {
		c.join(plan.docs, plan.sites)
		for i := range plan.docs {
			pieces[i] = c.Create(&plan.docs[i])
		}
	})
	for _, kept := range plan.machines {
		c.revive(kept)
	}
	result.Findings, result.Cleared = plan.findings, len(plan.felled)
	for i, piece := range pieces {
		if run := c.Scripts.Get(piece); !plan.same && run != nil && !slices.ContainsFunc(c.Processes.On(plan.docs[i].ID),
			func(p *world.Process) bool { return string(p.Path) == run.ScriptPath }) {
			result.Findings = append(result.Findings, c.autoStart(piece)...)
		}
	}
	result.Findings = result.Findings[:min(len(result.Findings), 2*maxFindings)]
	result.Entity = c.describe(pieces[0])
	return pieces[0]
}
