package world

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
)

// GroupUsage is what a group counts against its payer's quotas.
type GroupUsage struct{ Things, ThingBytes, DiskBytes, Chunks, Processes int }

// tallyKey is where a group's own share is kept, in the counts and indexes that are otherwise by player. With it, a
// new payer is charged without a look at any thing. It is zero for any other owner.
func tallyKey(owner components.OwnerID) components.PlayerID {
	if owner.Kind != components.OwnerGroup {
		return components.PlayerID{}
	}
	return owner.ID
}

// charge adds to a player's count, and to that of the owner for which they pay if that is a group.
func charge(counts *tally[components.PlayerID], player components.PlayerID, owner components.OwnerID, n int) {
	if counts.add(player, n); owner.Kind == components.OwnerGroup {
		counts.add(tallyKey(owner), n)
	}
}

// UsageOfGroup counts all that a group has, in memory or not.
func (w *World) UsageOfGroup(g *PlayerGroup) GroupUsage {
	key := tallyKey(g.Owner())
	used := GroupUsage{
		Things: w.Owned(g.Owner()), ThingBytes: w.ThingBytes(key), DiskBytes: w.DiskUsed(key),
		Processes: len(w.processesOf(g, g.Payer)),
	}
	for _, held := range w.ClaimsOfGroup(g) {
		used.Chunks += len(held.Chunks)
	}
	return used
}

func (w *World) processesOf(g *PlayerGroup, payer components.PlayerID) []*Process {
	return slices.DeleteFunc(slices.Clone(w.Processes.runBy[payer]), func(p *Process) bool { return p.Group != g.ID })
}

// moveCharges takes a group's things off its last payer's counts, and puts them on its new one's.
func (w *World) moveCharges(g *PlayerGroup, from components.PlayerID) {
	used := w.UsageOfGroup(g)
	for player, sign := range map[components.PlayerID]int{from: -1, g.Payer: +1} {
		w.writes.owned.add(components.PlayerOwner(player), sign*used.Things)
		w.writes.weights.add(player, sign*used.ThingBytes)
		w.writes.written.add(player, sign*used.DiskBytes)
	}
}

// restartMachines starts a group's processes afresh, since each keeps whom it acts as and whose time it takes.
func (w *World) restartMachines(g *PlayerGroup, lastPayer components.PlayerID) {
	w.Spend(len(w.machines.byEntity))
	for _, m := range w.machines.byEntity {
		if m.owner == g.Owner() {
			w.dropOutput(m)
			m.owningPlayer = g.Payer
		}
	}
	for _, p := range w.processesOf(g, lastPayer) {
		w.EndProcess(p, components.ProcessStopped, components.ScriptNone, "")
		w.launch(&Process{Machine: p.Machine, Path: p.Path, OwningPlayer: g.Payer, Group: g.ID})
	}
}

// reviewAccess has walkers and watchers look again at all that a group owns or has been granted.
func (w *World) reviewAccess(group components.OwnerID) {
	for _, held := range w.Claims.concerning(group) {
		w.reviewThingsOn(held)
		if !held.Public.Has(components.PermitUse) {
			w.refence(held, func() {})
		}
	}
	for table := range w.entities.Tables(0) {
		if table.Len() == 0 || w.Kinds(table.Entities()[0])&components.PrivateKinds == 0 {
			continue
		}
		w.Spend(table.Len())
		for _, e := range table.Entities() {
			if w.concerns(e, group) {
				w.changes.unshown.Mark(e, regranted)
			}
		}
	}
}

func (w *World) concerns(e ecs.Entity, group components.OwnerID) bool {
	given := w.Ownerships.Get(e)
	return w.LabelOf(e).Owner == group ||
		given != nil && slices.ContainsFunc(given.Grants, func(g components.Grant) bool { return g.To == group })
}

// closeLapsedPrompts ends the questions of machines that a player or their agents may no longer use.
func (w *World) closeLapsedPrompts(player components.PlayerID) {
	asked := slices.Clone(w.Prompts.For(components.PlayerOwner(player)))
	for _, a := range w.Agents.OfPlayer(player) {
		asked = append(asked, w.Prompts.For(a.Owner())...)
	}
	for _, p := range asked {
		if e, inMemory := w.Lookup(p.Through); inMemory &&
			!access.Rights(w.Party(p.Addressee()), w.Subject(e, new(access.Property))).Has(components.PermitUse) {
			w.ClosePrompt(p, 0)
		}
	}
}

// CopyLists returns whose lists in [Copies] a player has an owner's rights over: their own, and some groups'.
func (w *World) CopyLists(player components.PlayerID) []components.PlayerID {
	lists := []components.PlayerID{player}
	for _, id := range slices.Concat(w.PlayerGroups.byPlayer[player], w.PlayerGroups.disbanded[player]) {
		if g := w.PlayerGroups.byID[id]; g.Payer == player || g.Role(player) >= components.RoleAdmin {
			lists = append(lists, tallyKey(g.Owner()))
		}
	}
	return lists
}
