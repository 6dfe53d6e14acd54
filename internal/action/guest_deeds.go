package action

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/world"
)

// What is done to somebody else's thing is recorded, with what a [Rollback] needs. A summary is public, so it names
// no item, path or setting.

// HistoryBytesPerAction is how much history, kept of a deed on another's thing, costs one more action. It is about
// the size of a plain event, so that large ones push old ones out little faster than those do.
const HistoryBytesPerAction = 512

// belongsTo reports whether an owner is a player or one of their agents. A group's things are no one member's.
func (c *Call) belongsTo(owner components.OwnerID, player components.PlayerID) bool {
	party := c.Party(owner)
	return party.Kind != components.OwnerGroup && party.Player == player
}

// otherOwner returns a thing's owner, or nil if it is the caller's own.
func (c *Call) otherOwner(e ecs.Entity) *components.OwnerID {
	if owner := c.Identities.Get(e).Owner; !c.belongsTo(owner, c.actor.Player) {
		return &owner
	}
	return nil
}

// recordGuestDeed records a deed on a thing that is not the caller's. The summary ends with the thing's name.
func (c *Call) recordGuestDeed(kind components.WorldEventKind, e ecs.Entity, undo history.Undo, summary string) {
	undo.Owner = c.otherOwner(e)
	c.recorder(kind, summary)(e, &undo)
}

// recordItems records a deal between two things, or with one a discarding.
func (c *Call) recordItems(deal world.Offer, ends ...ecs.Entity) {
	other := slices.IndexFunc(ends, func(e ecs.Entity) bool { return c.otherOwner(e) != nil })
	if other < 0 {
		return
	}
	items := &history.Items{From: c.asHolder(ends[0]), Give: deal.Give, Take: deal.Take}
	if len(ends) > 1 {
		items.To = new(c.asHolder(ends[1]))
	}
	c.recordGuestDeed(components.EventItemsHandled, ends[other], history.Undo{Items: items}, "handled the items of")
}

func (c *Call) asHolder(e ecs.Entity) history.Holder {
	who := c.Identities.Get(e)
	end := history.Holder{Owner: who.Owner, Player: c.OwningPlayer(who.Owner), Own: c.otherOwner(e) == nil}
	if !c.isBody(e) {
		end.Entity = who.ID
	}
	return end
}

// recordRename is called while the thing has its old name.
func (c *Call) recordRename(e ecs.Entity, name string) {
	if old := c.Identities.Get(e).Name; c.otherOwner(e) != nil && old != name {
		undo := history.Undo{Rename: &history.Rename{From: old, To: name}}
		c.recordGuestDeed(components.EventEntityRenamed, e, undo, "renamed")
	}
}

// reprogram makes the caller's edit, which is of at most one path and the folders above it.
func (c *Call) reprogram(m *world.Machine, edit disk.Edit) {
	if c.otherOwner(m.Entity) != nil && len(edit) > 0 {
		paths := slices.SortedFunc(maps.Keys(edit), func(a, b disk.Path) int { return cmp.Compare(len(b), len(a)) })
		if old, next := m.Disk.At(paths[0]), edit[paths[0]]; old != next {
			c.recordGuestDeed(components.EventEntityProgrammed, m.Entity, history.Undo{File: &history.File{
				Path: paths[0], Kind: old.Kind, Text: []byte(old.Text), Version: next.Version(), Folders: paths[1:],
			}}, "changed the files of")
		}
	}
	c.EditDisk(m, edit)
}

func (c *Call) processesOn(machine components.EntityID) (running []history.Process) {
	for _, p := range c.Processes.On(machine) {
		running = append(running, history.Process{ID: p.ID, Path: string(p.Path)})
	}
	return running
}

// recordScripts is called once the caller has started or stopped some processes.
func (c *Call) recordScripts(m *world.Machine, before []history.Process) {
	if after := c.processesOn(m.ID); c.otherOwner(m.Entity) != nil && !slices.Equal(before, after) {
		undo := history.Undo{Scripts: &history.Scripts{Before: before, After: after}}
		c.recordGuestDeed(components.EventEntityProgrammed, m.Entity, undo, "started or stopped a script of")
	}
}

// lostRows returns some machines from before an upgrade, with only the rows that they no longer have.
func (c *Call) lostRows(before []history.Machine) (lost []history.Machine) {
	for _, kept := range before {
		if e, stays := c.Lookup(kept.Entity); stays && c.Machine(e) != nil {
			kept.Rows = maps.Clone(kept.Rows)
			for _, path := range c.Machine(e).Disk.Rowed() {
				delete(kept.Rows, string(path))
			}
		}
		lost = append(lost, kept)
	}
	return lost
}
