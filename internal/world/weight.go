package world

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// A thing's weight is what it counts against MaxThingBytesPerPlayer: the bytes of its row, and these for each entry
// that is larger in memory than in a row. Weights are summed in the store, so the figures are part of the format.
const (
	partStateExtraBytes = 80
	stackExtraBytes     = 16
	// FileWeight is for each path at which its machine differs from its design. MaxDiskBytesPerPlayer counts the text.
	FileWeight = 96
)

func weight(set *components.Set, rowBytes int) int {
	if set.PartStates != nil {
		rowBytes += len(set.PartStates.Parts) * partStateExtraBytes
	}
	if set.Inventory != nil {
		rowBytes += len(set.Inventory.Stacks) * stackExtraBytes
	}
	return rowBytes
}

// Payer returns the player whose quota a thing takes. A body takes nobody's, and nor does what the world owns.
func (w *World) Payer(who components.Identity) (player components.PlayerID, charged bool) {
	if who.Persistence == components.PersistenceCritical || who.Owner.IsWorld() {
		return player, false
	}
	return w.OwningPlayer(who.Owner), true
}

// ThingBytes returns the weight of all that a player and their agents own, in memory or not.
func (w *World) ThingBytes(player components.PlayerID) int { return w.writes.weights.counts[player] }

// Weight returns what a thing is charged at.
func (w *World) Weight(e ecs.Entity) int { return int(w.filings.Get(e).weight) }

// Weigh returns the weight of a thing, or of some components of one.
func (w *World) Weigh(doc *components.Entity) int {
	w.writes.row = codec.AppendEntity(w.writes.row[:0], doc, components.AllKinds)
	return weight(&doc.Components, len(w.writes.row))
}

// Charge adds to a thing's weight at once, so that the changes of one pass cannot pass the quota together.
// Writing its row replaces an estimate by the measure.
func (w *World) Charge(e ecs.Entity, bytes int) {
	if bytes == 0 {
		return
	}
	w.filings.Get(e).weight += int32(bytes)
	who := w.Identities.Get(e)
	if player, charged := w.Payer(who); charged {
		charge(&w.writes.weights, player, who.Owner, bytes)
	}
}

// chargeNew charges for a thing that has no row yet.
func (w *World) chargeNew(e ecs.Entity, doc *components.Entity) {
	if _, charged := w.Payer(doc.Identity); charged {
		w.Charge(e, w.Weigh(doc))
	}
}

// reassign gives a thing, and the charge for it, to another owner.
func (w *World) reassign(e ecs.Entity, to components.OwnerID) {
	bytes := w.Weight(e)
	w.Charge(e, -bytes)
	w.amend(e, func(who *components.Identity) { who.Owner = to })
	w.Charge(e, bytes)
}

// chargeRow settles a thing's charge by the row that is being written. The set points into the tables.
func (w *World) chargeRow(e ecs.Entity, set *components.Set, rowBytes int) {
	f := w.filings.Get(e)
	f.rowBytes = int32(rowBytes)
	w.Charge(e, weight(set, rowBytes)+w.weighFiles(e, set)-int(f.weight))
	compact(set)
}

// chargeLoaded notes what a thing that has been read from its row was charged at.
func (w *World) chargeLoaded(e ecs.Entity, rowBytes int) {
	set := components.Set{PartStates: w.PartStates.Get(e), Inventory: w.Inventories.Get(e), Computer: w.Computers.Get(e)}
	f := w.filings.Get(e)
	f.rowBytes, f.weight = int32(rowBytes), int32(weight(&set, rowBytes)+w.weighFiles(e, &set))
	compact(&set)
}

func (w *World) weighFiles(e ecs.Entity, set *components.Set) int {
	if set.Computer == nil || w.machines.byEntity[e] == nil {
		return 0
	}
	return w.machines.byEntity[e].Disk.Rows() * FileWeight
}

// compact frees the spare capacity of a thing's long lists, which its weight does not count.
func compact(set *components.Set) {
	if set.PartStates != nil {
		trim(&set.PartStates.Parts)
	}
	if set.Inventory != nil {
		trim(&set.Inventory.Stacks)
	}
}

func trim[T any](list *[]T) {
	if n := len(*list); cap(*list) > n+n/4+1 { // a clone is rounded up by less
		*list = slices.Clone(*list)
	}
}
