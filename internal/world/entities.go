package world

import (
	"encoding/binary"
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
)

// Create puts a new entity in the world, on ground for which [World.Need] has returned nil.
// The components are copied, and the world takes over the slices in them.
func (w *World) Create(doc *components.Entity) ecs.Entity {
	w.count(doc.Identity, +1)
	e := w.appear(doc)
	w.chargeNew(e, doc)
	w.listCopy(e, true)
	w.save(e)
	return e
}

// Destroy removes an entity for good.
func (w *World) Destroy(e ecs.Entity) {
	w.unload(e)
	w.demolishMachine(e)
	who := w.Identities.Get(e)
	w.count(who, -1)
	w.listCopy(e, false)
	w.deleteRow(e)
	w.endPath(who.ID)
	w.Crowds.Leave(e)
	w.removeFromView(e)
}

// Replace destroys some things and then has others made, which may have the same ids. Whoever stands on the old ones
// does not fall between the two.
func (w *World) Replace(old []ecs.Entity, create func()) {
	var props []*geom.Standing
	for _, e := range old {
		if obstacle, solid := w.obstacleOf(e); solid {
			props = append(props, w.Ground.Add(obstacle))
		}
		w.Destroy(e)
	}
	create()
	for _, prop := range props {
		w.alterGround(prop.Reach(), func() { w.Ground.Remove(prop) })
		w.gravity.Unsettle(prop.Reach())
	}
}

// appear inserts an entity in the sight of watchers and in the way of walkers.
func (w *World) appear(doc *components.Entity) ecs.Entity {
	e := w.insert(doc)
	w.show(e)
	w.systems.loaded(e)
	w.setUp(e)
	w.gravity.WeighLater(e)
	return e
}

// setUp has a thing that is in place block walkers, or stroll.
func (w *World) setUp(e ecs.Entity) {
	if obstacle, solid := w.obstacleOf(e); solid {
		w.alterGround(obstacle.Reach(), func() { w.block(e, obstacle) })
		if w.gravity.AnyFalling() {
			w.gravity.Unsettle(obstacle.Reach())
		}
	}
	if w.Movements.Has(e) {
		w.Walkers.Rouse(e, w.now)
	}
}

// removeFromView undoes appear.
func (w *World) removeFromView(e ecs.Entity) {
	w.hide(e)
	w.clearAway(e)
	w.remove(e)
}

func (w *World) clearAway(e ecs.Entity) {
	if obstacle, solid := w.obstacles[e]; solid {
		w.alterGround(obstacle.Reach(), func() { w.unblock(e) })
		w.gravity.Unsettle(obstacle.Reach())
	}
}

// insert puts an entity in the tables and the grid.
func (w *World) insert(doc *components.Entity) ecs.Entity {
	set := &doc.Components
	kinds := set.Kinds()
	mask := ecs.Mask(kinds) | w.filings.Mask()
	if set.Movement != nil {
		mask |= w.Walkers.Mask()
	}
	e := w.entities.Create(mask)
	w.Identities.add(e, doc.Identity)
	for kind := range kinds.Each() {
		w.columns[kind.Index()].put(e, set)
	}
	if set.Extras != nil {
		w.plugins.put(e, *set.Extras, func(name string, err error) {
			w.log.Warn("a plugin cannot read its component, which is kept as it is", "entity", doc.ID, "component", name,
				"error", err)
		})
	}
	w.label(e)
	w.place(e)
	return e
}

// place files an entity in the grid, by its transform.
func (w *World) place(e ecs.Entity) {
	if !w.Movements.Has(e) {
		at := w.Transforms.Get(e).Position
		w.Grid.PutStill(e, at.X, at.Z)
		return
	}
	who := w.Identities.Get(e)
	w.Walkers.Enter(e, binary.BigEndian.Uint32(who.ID[:])*0x9e3779b1^binary.BigEndian.Uint32(who.ID[12:]))
	if w.Physics.Get(e) != nil {
		w.Walkers.Weigh(e)
	}
	if !who.Owner.IsWorld() {
		w.Walkers.WalkAs(e, who.Owner)
	}
	w.resumeOrder(e, who.Owner)
}

func (w *World) unplace(e ecs.Entity) {
	if w.Movements.Has(e) {
		w.Walkers.Leave(e)
		w.Crowds.Unload(e)
		w.endMoveOrder(e)
	} else {
		w.Grid.Remove(e)
	}
}

// remove undoes insert.
func (w *World) remove(e ecs.Entity) {
	w.systems.unloaded(e)
	w.unplace(e)
	delete(w.poses, e)
	w.forgetMachine(e)
	w.unlabel(e)
	w.destroy(e)
}

// obstacleOf works out what an entity blocks. Things that move or fall block nothing.
func (w *World) obstacleOf(e ecs.Entity) (obstacle geom.Obstacle, solid bool) {
	if w.Movements.Has(e) || w.gravity.Falling(e) {
		return obstacle, false
	}
	d, built := w.Designs.Get(w.Identities.Get(e).BlueprintID)
	if !built {
		return obstacle, false
	}
	obstacle = w.posedObstacle(e, w.poseOf(e, d))
	obstacle.ShutDoor = d.Components.Interactable != nil && d.ShutLeaves(w.statesOf(e)) != nil
	return obstacle, obstacle.Shape != nil
}

func (w *World) posedObstacle(e ecs.Entity, parts *design.Pose) geom.Obstacle {
	where := w.Transforms.Get(e)
	pose := geom.NewPose(where.Position, where.Yaw)
	shape := parts.Shape(func(localX, localZ float64) float64 {
		at := pose.ToWorld(components.Vec3{X: localX, Z: localZ})
		return w.Terrain.HeightAt(at.X, at.Z) - at.Y
	})
	return geom.Obstacle{Pose: pose, Shape: shape, Entity: w.Identities.Get(e).ID}
}

func (w *World) block(e ecs.Entity, obstacle geom.Obstacle) {
	w.obstacles[e] = w.Ground.Add(obstacle)
}

func (w *World) unblock(e ecs.Entity) {
	if obstacle, solid := w.obstacles[e]; solid {
		delete(w.obstacles, e)
		w.Ground.Remove(obstacle)
	}
}

// count keeps the indexes of what each owner has and of which designs are in use. A body takes no one's quota.
func (w *World) count(who components.Identity, n int) {
	if who.Persistence != components.PersistenceCritical {
		if w.writes.owned.add(who.Owner, n); paidForByPlayer(who.Owner) {
			w.writes.owned.add(components.PlayerOwner(w.OwningPlayer(who.Owner)), n)
		}
	}
	w.writes.built.add(who.BlueprintID, n)
}

// paidForByPlayer reports whether an owner's things also count as those of the player who answers for it.
func paidForByPlayer(owner components.OwnerID) bool {
	return owner.Kind == components.OwnerAgent || owner.Kind == components.OwnerGroup
}

// Owned returns how many things an owner has, in memory or not. A player's count includes those that they pay for.
func (w *World) Owned(owner components.OwnerID) int { return w.writes.owned.counts[owner] }

// BuiltFrom reports whether anything stored is built from a design.
func (w *World) BuiltFrom(id components.BlueprintID) bool { return w.writes.built.counts[id] > 0 }

// In yields the entities of a chunk. Nothing may be created, destroyed or moved meanwhile.
func (w *World) In(chunk components.Chunk) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, list := range [...][]ecs.Entity{w.Grid.Still(chunk), w.Grid.Moving(chunk)} {
			for _, e := range list {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// Chunks yields the chunks that an area touches.
func (w *World) Chunks(area geom.Rect) iter.Seq[components.Chunk] {
	return func(yield func(components.Chunk) bool) {
		from, to := w.Grid.ChunkAt(area.MinX, area.MinZ), w.Grid.ChunkAt(area.MaxX, area.MaxZ)
		for z := from.Z; z <= to.Z; z++ {
			for x := from.X; x <= to.X; x++ {
				if !yield(components.Chunk{X: x, Z: z}) {
					return
				}
			}
		}
	}
}

// Room returns how many more things may be built in a chunk that is in memory.
func (w *World) Room(chunk components.Chunk) int {
	room := w.Config.Limits.MaxEntitiesPerChunk - len(w.Grid.Still(chunk))
	if w.Claims.At(chunk) == nil {
		return room - len(w.Grid.Moving(chunk))
	}
	var last components.OwnerID
	var takesRoom bool
	for i, e := range w.Grid.Moving(chunk) {
		if owner := w.Identities.Get(e).Owner; i == 0 || owner != last {
			last, takesRoom = owner, w.TakesRoom(e)
		}
		if takesRoom {
			room--
		}
	}
	return room
}

// TakesRoom reports whether a thing counts against its chunk's limit. A walker needs no leave to come, so it counts
// only where its owner may build: otherwise strangers could fill a claim against its holder.
func (w *World) TakesRoom(e ecs.Entity) bool {
	chunk, _ := w.Grid.ChunkOf(e)
	return !w.Movements.Has(e) || w.Claims.At(chunk) == nil ||
		access.Rights(w.Party(w.Identities.Get(e).Owner), w.Claims.Subject(chunk)).Has(components.PermitBuild)
}
