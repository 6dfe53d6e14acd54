package world

import (
	"strconv"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/storage"
)

const (
	// strollSavePasses is how long it takes to save every wanderer once. Nobody was promised a stroll.
	strollSavePasses = 5 * 60 * PassesPerSecond
	// clockSavePasses bounds how far a crash can set back the clock of a world in which nothing happens.
	clockSavePasses = 5 * PassesPerSecond
)

// pendingWrites is what the store has not been told. All of it goes in one batch, so the store only ever holds the
// world as it was at the end of some pass.
type pendingWrites struct {
	batch     *storage.Batch
	unsaved   ecs.Marks
	awaited   bool // somebody waits for the batch, even if it is empty
	committed uint64
	clockPass Passes
	clockAt   components.Ticks

	rowsIn  tally[Region]
	owned   tally[components.OwnerID]
	built   tally[components.BlueprintID]
	written tally[components.PlayerID]
	weights tally[components.PlayerID]
	plants  tally[components.PlayerID]

	key, row []byte
	doc      Viewed
}

func newPendingWrites(store *storage.Store) pendingWrites {
	return pendingWrites{
		batch:  store.NewBatch(),
		rowsIn: newTally(regionCounts, appendRegion, readRegion),
		owned: newTally(ownerCounts,
			appendOwner,
			func(b []byte) components.OwnerID {
				return components.OwnerID{Kind: components.OwnerKind(b[0]), ID: [16]byte(b[1:])}
			}),
		built: newIDTally[components.BlueprintID](designCounts), written: newIDTally[components.PlayerID](diskCounts),
		weights: newIDTally[components.PlayerID](weightCounts),
		plants:  newIDTally[components.PlayerID](plantCounts),
	}
}

// WhenDurable has a function called, on another goroutine, once the world as it is at the next Commit is on disk.
// Calls are made in the order that they were asked for.
func (w *World) WhenDurable(release func()) {
	w.writes.batch.Then(release)
	w.writes.awaited = true
}

// WriteBacklog reports whether the disk has fallen so far behind that the world should take no actions.
func (w *World) WriteBacklog() bool { return w.store.Behind() }

// Commit hands all that has changed to the store as one batch, and does not wait for it.
func (w *World) Commit() {
	w.closeReactions()
	w.markStrollers(int(w.pass%strollSavePasses), strollSavePasses)
	w.writes.unsaved.Drain(func(e ecs.Entity, _ ecs.Mask) {
		if w.entities.Alive(e) {
			w.writeRow(e)
		}
	})
	w.writeOrders()
	w.writes.rowsIn.write(w.writes.batch)
	w.writes.owned.write(w.writes.batch)
	w.writes.built.write(w.writes.batch)
	w.writes.written.write(w.writes.batch)
	w.writes.weights.write(w.writes.batch)
	w.writes.plants.write(w.writes.batch)
	w.writeFiles()
	w.eventLog.Seal(w.writes.batch)
	if w.now != w.writes.clockAt && (w.writes.batch.Len() > 0 || w.pass-w.writes.clockPass >= clockSavePasses) {
		w.writeClock()
	}
	if w.writes.batch.Len() > 0 || w.writes.awaited {
		w.writes.committed, w.writes.awaited = w.store.Commit(w.writes.batch), false
		w.writes.batch = w.store.NewBatch()
	}
}

// Close stops every stroll and every group's walker where it has got to, and commits. The caller then closes the store.
func (w *World) Close() {
	w.workers.wait()
	w.Crowds.Atlas.Close()
	w.gravity.Finish(2 * time.Second)
	for at, r := range w.regions.known {
		if r.stage == resident {
			w.resetAlarm(at)
		}
	}
	const rowsPerBatch = 2000
	for table := range w.entities.Tables(w.Walkers.Mask()) {
		for _, e := range table.Entities() {
			if m := w.Movements.Get(e); w.Crowds.Running(e) {
				w.Walkers.Hold(e, true, w.now)
				w.save(e)
			} else if m.WanderRadiusMeters > 0 && !m.Goal.Set && m.Order.IsZero() && w.strolling(e) {
				w.Walkers.Halt(e, w.now)
			}
			if w.writes.unsaved.Len() >= rowsPerBatch {
				w.Commit()
				w.DrainChanges(func(*Change) {}) // nobody is left to tell
				_ = w.store.Wait()               // a failure is the store's to report
			}
		}
	}
	w.writeClock()
	w.Commit()
}

// strolling reports whether a wanderer may be somewhere other than its row says.
func (w *World) strolling(e ecs.Entity) bool {
	chunk, _ := w.Grid.ChunkOf(e)
	return w.Movements.Get(e).Target.Set || host{w}.Awake(chunk)
}

func (w *World) writeClock() {
	w.writes.clockAt, w.writes.clockPass = w.now, w.pass
	w.writes.key, w.writes.row = append(w.writes.key[:0], byte(clockRow)),
		strconv.AppendInt(w.writes.row[:0], int64(w.now), 10)
	w.writes.batch.Set(w.writes.key, w.writes.row)
}

// markStrollers marks one of several equal shares of the wanderers as unsaved.
func (w *World) markStrollers(share, shares int) {
	for table := range w.entities.Tables(w.Walkers.Mask()) {
		for _, e := range table.Entities()[table.Len()*share/shares : table.Len()*(share+1)/shares] {
			if m := w.Movements.Get(e); m.Target.Set && !m.Goal.Set || w.Crowds.Running(e) {
				w.writes.unsaved.Mark(e, everything)
			}
		}
	}
}

func (w *World) writeRow(e ecs.Entity) {
	w.View(e, components.AllKinds, &w.writes.doc)
	w.writes.row = codec.AppendEntity(w.writes.row[:0], &w.writes.doc.Entity, components.AllKinds)
	id, movement := w.writes.doc.ID, w.writes.doc.Components.Movement
	ordered := w.underOrders(e, movement)
	if !ordered {
		w.endMoveOrder(e)
	}
	if len(w.paths.byID) > 0 {
		w.writePath(id, ordered && movement.Routed)
	}
	if playersBody(w.writes.doc.Identity) {
		w.writes.batch.Set(w.idKey(bodyRows, id), w.writes.row)
		return
	}
	f, at := w.filings.Get(e), w.regionAt(w.writes.doc.Components.Transform.Position)
	moved := !f.stored || f.storedIn != at
	if moved {
		w.unfile(e, f)
		w.writes.rowsIn.add(at, +1)
		w.occupy(at)
	}
	w.writes.batch.Set(w.rowKey(e, at), w.writes.row)
	w.chargeRow(e, &w.writes.doc.Components, len(w.writes.row))
	w.noteEvent(e, at)
	w.writes.row = appendRegion(at, w.writes.row[:0])
	if moved {
		w.writes.batch.Set(w.idKey(entityIndex, id), w.writes.row)
	}
	if ordered {
		w.writes.batch.Set(w.idKey(moveOrderIndex, id), w.writes.row)
	} else if f.ordered {
		w.writes.batch.Delete(w.idKey(moveOrderIndex, id))
	}
	f.stored, f.storedIn, f.ordered = true, at, ordered
}

// unfile deletes an entity's row from the region that holds it.
func (w *World) unfile(e ecs.Entity, f *filing) {
	if f.stored {
		w.writes.batch.Delete(w.rowKey(e, f.storedIn))
		w.writes.rowsIn.add(f.storedIn, -1)
	}
}

func (w *World) deleteRow(e ecs.Entity) {
	f, id := w.filings.Get(e), w.Identities.Get(e).ID
	w.unfile(e, f)
	w.Charge(e, -int(f.weight))
	if f.stored {
		w.writes.batch.Delete(w.idKey(entityIndex, id))
	}
	if f.ordered {
		w.writes.batch.Delete(w.idKey(moveOrderIndex, id))
	}
}

// idKey and rowKey return keys in a buffer that the next call reuses.
func (w *World) idKey(s space, id components.EntityID) []byte {
	w.writes.key = append(append(w.writes.key[:0], byte(s)), id[:]...)
	return w.writes.key
}

func (w *World) rowKey(e ecs.Entity, at Region) []byte {
	s := stillRows
	if w.Movements.Has(e) {
		s = walkerRows
	}
	id := w.Identities.Get(e).ID
	w.writes.key = append(appendRegion(at, append(w.writes.key[:0], byte(s))), id[:]...)
	return w.writes.key
}
