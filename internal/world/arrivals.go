package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/intern"
	"github.com/throng/throng/internal/terrain"
)

// arrivals is a region's stored entities, decoded by a worker. One of a crowd takes no allocation and no pointer.
type arrivals struct {
	rows []arrival
	// order has each row's chunk above its index, and is sorted. So neighbours in the world are neighbours in the tables.
	order   []uint64
	taken   int
	alike   intern.Pool[likeness]
	others  []loneArrival
	patches map[components.Chunk]*terrain.Patch // each chunk's terrain, until its first entity is taken

	doc  components.Entity
	like likeness
}

// arrival is what one of a crowd does not share. Any other thing has only bytes and other.
type arrival struct {
	id    components.EntityID
	where components.Transform
	home  components.Vec3
	since components.Ticks
	bytes int32 // of its row
	like  intern.Ref
	other int32 // its place among the others, counted from 1
}

// likeness is a thing that has only a transform, a visual and perhaps a movement, with its arrival's fields zeroed.
type likeness struct {
	who      components.Identity
	visual   components.Visual
	movement components.Optional[components.Movement]
}

// loneArrival is a thing with more to it than a likeness holds.
type loneArrival struct {
	doc   components.Entity
	files disk.Edit
	pose  *design.Pose
	posed *design.Design // of which pose is one, and which may have been hidden since
}

// left returns how many have yet to be taken.
func (a *arrivals) left() int { return len(a.order) - a.taken }

// emptied returns arrivals that have only the arrays of some that have all been taken.
func (a *arrivals) emptied() *arrivals { return &arrivals{rows: a.rows[:0], order: a.order[:0]} }

// readRows runs on a worker.
func (w *World) readRows(at Region, rows int, into *arrivals) error {
	if cap(into.rows) < rows {
		into.rows, into.order = make([]arrival, 0, rows+rows/16), make([]uint64, 0, rows+rows/16)
	}
	into.patches = map[components.Chunk]*terrain.Patch{}
	var decoder codec.Decoder
	size := int32(w.Config.World.RegionSizeChunks)
	read := func(key, value []byte) error {
		doc, reused, err := decoder.Entity(value)
		if err != nil {
			return fmt.Errorf("row %x: %w", key, err)
		}
		chunk := w.Grid.ChunkAt(doc.Components.Transform.Position.X, doc.Components.Transform.Position.Z)
		if w.regionOf(chunk) != at {
			return errors.New("a row is filed under a region that it does not stand in")
		}
		if into.patches[chunk] == nil {
			into.patches[chunk] = new(terrain.Patch)
			w.Terrain.Fill(into.patches[chunk], chunk)
		}
		into.order = append(into.order, uint64((chunk.Z-at.Z*size)*size+chunk.X-at.X*size)<<32|uint64(len(into.rows)))
		if reused {
			into.addAlike(doc, len(value))
			return nil
		}
		return w.addOther(into, doc, len(value))
	}
	for _, s := range []space{stillRows, walkerRows} {
		if err := w.store.Scan(s.key(appendRegion(at, nil)), read); err != nil {
			return err
		}
	}
	slices.Sort(into.order)
	return nil
}

func (a *arrivals) addAlike(doc *components.Entity, bytes int) {
	row := arrival{id: doc.ID, where: *doc.Components.Transform, bytes: int32(bytes)}
	like := likeness{who: doc.Identity, visual: *doc.Components.Visual}
	like.who.ID = components.EntityID{}
	if doc.Components.Movement != nil {
		like.movement = components.Some(*doc.Components.Movement)
		m := &like.movement.Value
		row.home, row.since = m.Home, m.Since
		// A walker enters at rest.
		m.Home, m.Since, m.Target = components.Vec3{}, 0, components.Optional[components.Vec3]{}
	}
	row.like = a.alike.Hold(like)
	a.rows = append(a.rows, row)
}

func (w *World) addOther(into *arrivals, doc *components.Entity, bytes int) (err error) {
	other := loneArrival{doc: *doc}
	if states := doc.Components.PartStates; states != nil {
		if d, built := w.Designs.Get(doc.BlueprintID); built {
			other.pose, other.posed = d.Posed(states.Parts), d
		}
	}
	if doc.Components.Computer != nil {
		other.files, err = w.readFiles(doc.ID)
	}
	into.others = append(into.others, other)
	into.rows = append(into.rows, arrival{bytes: int32(bytes), other: int32(len(into.others))})
	return err
}

// take returns the next thing and the size of its row. The next call makes the thing's components stale.
func (a *arrivals) take() (thing loneArrival, bytes int) {
	row := &a.rows[uint32(a.order[a.taken])]
	a.taken++
	if row.other > 0 {
		thing, a.others[row.other-1] = a.others[row.other-1], loneArrival{}
		return thing, int(row.bytes)
	}
	a.like = *a.alike.Get(row.like)
	thing.doc.Identity, thing.doc.Components = a.like.who, components.Set{Transform: &row.where, Visual: &a.like.visual}
	thing.doc.ID = row.id
	if m := &a.like.movement; m.Set {
		m.Value.Home, m.Value.Since, thing.doc.Components.Movement = row.home, row.since, &m.Value
	}
	return thing, int(row.bytes)
}
